package judge

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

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

	// batches is true where the engine may answer several cases in one start.
	batches   bool
	questions queue[Question]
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
	s := &Session{Exercise: kata.ExerciseIn(here), digests: map[directory]string{}}
	s.cores, s.plainSpecs = make(chan struct{}, runtime.GOMAXPROCS(0)), make(chan struct{}, runtime.GOMAXPROCS(0))
	if s.Checkout, err = kata.Find(here); err != nil {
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
	if s.Seed, err = kata.Seed(); err != nil {
		return nil, err
	}
	if s.Engine, err = engine.Find(context.Background(), s.Checkout); err != nil {
		return nil, err
	}
	s.batches = os.Getenv("KATA_BATCH") != "off" && s.Engine.Batches()
	s.Learner = s.read(directory{tree, s.Exercise.Dir()})
	s.Module = sync.OnceValues(s.loadModule)
	return s, nil
}

// OnACore does work that starts engines, once a core is free for it.
func (s *Session) OnACore(work func()) {
	defer waiting()()
	s.cores <- struct{}{}
	defer func() { <-s.cores }()
	work()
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
		for _, name := range append(append(snapshot.Files.Names(), snapshot.Folders...), ".") {
			s.noteForCache(filepath.Join(dir.tree, dir.path, name))
		}
	}
	return snapshot
}

// noteForCache makes Go's test cache watch a file outside the Go module. The
// cache goes by how a path is spelt, so the file is opened by way of the checkout.
func (s *Session) noteForCache(absolute string) {
	const deeperThanAnyCheckout = 64
	detour := string(s.Checkout) + strings.Repeat(string(filepath.Separator)+"..", deeperThanAnyCheckout)
	if file, err := os.Open(detour + strings.TrimPrefix(absolute, filepath.VolumeName(absolute))); err == nil {
		file.Close()
	}
}

// FilesChanged reports a save since the session began. Go notes a file's size and
// time only after the run, so it would cache the old content's pass for the new.
func (s *Session) FilesChanged() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for dir, digest := range s.digests {
		if kata.ReadSnapshot(dir.tree, dir.path).Digest() != digest {
			return true
		}
	}
	return false
}
