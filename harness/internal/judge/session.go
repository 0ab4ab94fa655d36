package judge

import (
	"context"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Session is what the specs of one exercise share.
type Session struct {
	Checkout kata.Checkout
	Exercise kata.Exercise
	Engine   engine.Engine
	Seed     int64
	// Learner is the learner's files, as they were when the session began.
	Learner kata.Snapshot
	// Module checks and links the learner's module, once.
	Module func() (*Module, error)
	// Tests checks the learner's test files, once.
	Tests func() (*Tests, error)

	experiments queue[Experiment]
	// cores holds a token for each engine that is running.
	cores chan struct{}
	// plainSpecs holds a token for each spec that calls Terratest itself.
	plainSpecs chan struct{}

	mutex sync.Mutex
	// digests holds every directory that was read, as it was then.
	digests map[directory]string
}

// directory is a slash-separated path inside a tree.
type directory struct{ tree, path string }

// Open begins the session of the exercise in the working directory. It must be
// called inside a test: Go's test cache does not note the files and variables
// that are read before.
func Open() (*Session, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	s := &Session{
		Exercise:   kata.ExerciseIn(here),
		cores:      make(chan struct{}, runtime.GOMAXPROCS(0)),
		plainSpecs: make(chan struct{}, runtime.GOMAXPROCS(0)),
		digests:    map[directory]string{},
	}
	s.Checkout, err = kata.Find(here)
	if err != nil {
		return nil, err
	}
	// go test runs in the exercise's directory, where scratch copies would count as the learner's files.
	if temp := os.TempDir(); !filepath.IsAbs(temp) {
		if err := os.Setenv("TMPDIR", s.Checkout.Path(temp)); err != nil {
			return nil, err
		}
	}
	tree, err := s.Checkout.Tree()
	if err != nil {
		return nil, err
	}
	s.Seed, err = kata.Seed()
	if err != nil {
		return nil, err
	}
	s.Engine, err = engine.Find(context.Background(), s.Checkout)
	if err != nil {
		return nil, err
	}
	// Even a brief's specs that run no test say so first, or an old engine's errors would look like the learner's.
	if err := s.requireTestCommand(); err != nil && s.Exercise.Track() == kata.Briefs {
		return nil, err
	}
	s.Learner = s.read(directory{tree, s.Exercise.Dir()})
	s.Module = sync.OnceValues(func() (*Module, error) {
		module, err := s.loadModule()
		if err != nil {
			return module, err
		}
		return module, module.requireRoom()
	})
	s.Tests = sync.OnceValues(s.loadTests)
	return s, s.addRefusals()
}

// addRefusals reads what `kata grade` has refused in a zip, of which it writes out only the usable files.
func (s *Session) addRefusals() error {
	file := os.Getenv("KATA_REFUSED")
	if file == "" {
		return nil
	}
	encoded, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, &s.Learner.Refused)
}

// OnACore does work that starts engines, once a core is free for it.
func (s *Session) OnACore(work func()) {
	s.cores <- struct{}{}
	defer func() { <-s.cores }()
	work()
}

// PacePlainSpec keeps the specs that call Terratest themselves from all starting engines
// at once. It gives up waiting in the end, since t's own parent may be in the way.
func (s *Session) PacePlainSpec(t *testing.T) {
	select {
	case s.plainSpecs <- struct{}{}:
		t.Cleanup(func() { <-s.plainSpecs })
	case <-time.After(5 * time.Second):
	}
}

// Parse reads one of the learner's files that is not part of the module. Its
// error is a [*safehcl.Problem].
func (s *Session) Parse(name string) ([]byte, *safehcl.File, error) {
	inKata := path.Join(s.Exercise.Dir(), name)
	for _, problem := range s.Learner.Refused {
		if problem.File == "." || strings.TrimSuffix(problem.File, ".txt") == name {
			problem.File = path.Join(s.Exercise.Dir(), problem.File)
			return nil, nil, &problem
		}
	}
	content, exists := s.Learner.Files[name]
	if !exists {
		return nil, nil, &safehcl.Problem{File: inKata, Reason: message.FileMissing.String()}
	}
	file, err := safehcl.Parse(inKata, content, kata.MaxFileBytes)
	return content, file, err
}

func (s *Session) read(dir directory) kata.Snapshot {
	snapshot := kata.ReadSnapshot(dir.tree, dir.path)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.digests[dir] = snapshot.Digest()
	if dir.tree != string(s.Checkout) {
		s.noteForCache(filepath.Join(dir.tree, dir.path), snapshot)
	}
	return snapshot
}

// noteForCache makes Go's test cache watch a snapshot's files in another tree. The cache ignores every path
// that is not spelt as one inside the Go module, so each file is opened once more as CHECKOUT/../elsewhere.
func (s *Session) noteForCache(dir string, snapshot kata.Snapshot) {
	// ".." leads up from where the checkout really is, not from a link to it.
	checkout, _ := filepath.EvalSymlinks(string(s.Checkout))
	for _, name := range slices.Concat(snapshot.Files.Names(), snapshot.Folders, []string{"."}) {
		relative, _ := filepath.Rel(checkout, filepath.Join(dir, name)) // another drive cannot be watched
		if file, err := os.Open(string(s.Checkout) + string(filepath.Separator) + relative); err == nil {
			file.Close()
		}
	}
}

// FilesChanged reports a save since the session began. Go notes a file's size and time only after
// the run, so it would cache the old content's pass for the new. The error is a failure to read.
func (s *Session) FilesChanged() (bool, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for dir, digest := range s.digests {
		now := kata.ReadSnapshot(dir.tree, dir.path)
		if now.Digest() == digest {
			continue
		}
		for _, problem := range now.Refused {
			if isTheMachines(&problem) {
				problem.File = path.Join(dir.path, problem.File)
				return false, &problem
			}
		}
		return true, nil
	}
	return false, nil
}
