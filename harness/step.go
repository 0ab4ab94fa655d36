package harness

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gruntwork-io/terratest/modules/logger"
	"github.com/gruntwork-io/terratest/modules/terraform"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/hidepath"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

func init() {
	hidepath.Restore()
	if _, err := exec.LookPath(terraform.TerraformDefaultPath); err == nil {
		terraform.DefaultExecutable = terraform.TerraformDefaultPath // what Terratest would have found
	}
	logger.Default = logger.Discard // its retry lines ignore Options.Logger
}

// step is what the specs of one step share.
type step struct {
	checkout kata.Checkout
	// tree holds the learner's files: the kata itself, unless KATA_TREE is set.
	tree   string
	dir    string
	engine engine.Engine
	seed   int64
	work   kata.Snapshot

	mutex sync.Mutex
	// digests holds every folder that was read, as it was then.
	digests map[folder]string
	changed *failure

	module      func() (*module, *failure)
	predictions func() (guesses, *failure)
}

type folder struct{ tree, dir string }

// currentStep must first be called inside a test: Go's test cache does not note
// the files and variables that are read before.
var currentStep = sync.OnceValues(func() (*step, *failure) {
	s, err := openStep()
	if err != nil {
		return nil, setupFailure(err)
	}
	return s, nil
})

func openStep() (*step, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	s := &step{dir: kata.ExerciseIn(here).Dir(), digests: map[folder]string{}}
	if s.checkout, err = kata.Find(here); err != nil {
		return nil, err
	}
	if s.tree, err = s.checkout.Tree(); err != nil {
		return nil, err
	}
	if s.seed, err = kata.Seed(); err != nil {
		return nil, err
	}
	if s.engine, err = engine.Find(context.Background(), s.checkout); err != nil {
		return nil, err
	}
	s.work = s.read(folder{s.tree, s.dir})
	s.changed = &failure{fault: verdict.Changed, text: console.Row(message.Setup, message.ChangedDuringRun.String())}
	s.module = sync.OnceValues(s.loadModule)
	s.predictions = sync.OnceValues(s.loadGuesses)
	return s, nil
}

func (s *step) read(f folder) kata.Snapshot {
	work := kata.ReadSnapshot(f.tree, f.dir)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.digests[f] = work.Digest()
	if f.tree != string(s.checkout) {
		for _, name := range append(append(work.Files.Names(), work.Folders...), ".") {
			s.noteForCache(filepath.Join(f.tree, f.dir, name))
		}
	}
	return work
}

// noteForCache makes Go's test cache watch a file outside the Go module. The
// cache goes by how a path is spelt, so the file is opened by way of the kata.
func (s *step) noteForCache(absolute string) {
	const deeperThanAnyKata = 64
	detour := string(s.checkout) + strings.Repeat(string(filepath.Separator)+"..", deeperThanAnyKata)
	if file, err := os.Open(detour + strings.TrimPrefix(absolute, filepath.VolumeName(absolute))); err == nil {
		file.Close()
	}
}

// isStale reports a save during the run. Go notes a file's size and time only
// afterwards, so it would cache the old content's pass for the new content.
func (s *step) isStale() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for f, digest := range s.digests {
		if kata.ReadSnapshot(f.tree, f.dir).Digest() != digest {
			return true
		}
	}
	return false
}
