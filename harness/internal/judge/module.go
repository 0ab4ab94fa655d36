package judge

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"tfkata/harness/internal/judge/allowlist"
	"tfkata/harness/internal/judge/origin"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Module is the learner's module, checked and ready to be copied.
type Module struct {
	*allowlist.Module
	session *Session
	cases   queue[batchedCase]
	// loads is set once the engine has got past loading the module.
	loads    atomic.Bool
	validate func() error
	// outgrowsBatches is set once a batch has reached a limit.
	outgrowsBatches atomic.Bool
	// fatal is the error after which no further case is worth trying.
	fatal atomic.Pointer[error]
}

func (s *Session) loadModule() (*Module, error) {
	checked, err := allowlist.Check(s.Exercise.Dir(), s.Learner, func(dir string) kata.Snapshot {
		return s.read(directory{string(s.Checkout), dir})
	})
	if err != nil {
		return nil, NotLoading(message.DoesNotLoad, err)
	}
	m := &Module{Module: checked, session: s}
	m.validate = sync.OnceValue(func() error { return m.inScratch(m.findLoadError) })
	if len(m.Root().Calls) == 0 {
		return m, nil
	}
	return m, m.inScratch(m.link)
}

// Scratch copies the module, with more files by their paths in the kata, into a
// new temporary directory. The module is at Dir below root. The caller removes root.
func (m *Module) Scratch(more kata.Files) (root string, err error) {
	files := maps.Clone(m.Files)
	maps.Copy(files, more)
	return m.session.Engine.Scratch(files)
}

func (m *Module) inScratch(use func(dir string) error) error {
	root, err := m.Scratch(kata.Files{path.Join(m.Dir, InputFile): nil}) // so that an empty module has a directory
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	return use(filepath.Join(root, m.Dir))
}

// link runs `get` once, and keeps its result for every scratch copy.
func (m *Module) link(dir string) error {
	if err := m.session.Engine.Get(context.Background(), dir); err != nil {
		if placed, found := outcome.FromText(err.Error()); found {
			return m.doesNotLoad(placed)
		}
		return m.whoseFault(&NoAnswer{strings.ReplaceAll(err.Error(), dir, m.Dir)})
	}
	content, err := os.ReadFile(filepath.Join(dir, origin.Manifest))
	m.Files[path.Join(m.Dir, origin.Manifest)] = content
	return err
}

func (m *Module) findLoadError(dir string) error {
	var errs []outcome.Error
	err := repeat(func() (err error) {
		errs, err = m.session.Engine.Validate(context.Background(), dir)
		if err == nil && len(errs) > 0 && errs[0].File == "" {
			return &NoAnswer{errs[0].Text}
		}
		return err // the supervisor has repeated a run that gave no JSON
	})
	switch {
	case err != nil:
		return m.whoseFault(&NoAnswer{err.Error()})
	case len(errs) > 0:
		return m.doesNotLoad(errs[0])
	default:
		m.loads.Store(true)
		return nil
	}
}

// RequireLoad fails if the module is wrong whatever its input. Call it where the
// engine gave an error that was not expected.
func (m *Module) RequireLoad() error {
	if m.loads.Load() {
		return nil
	}
	return m.Fail(m.validate())
}

// RequireVariable fails if the module does not declare the variable at an address.
// Specs that do not need it go on, so that no verdict depends on which spec came first.
func (m *Module) RequireVariable(address string) error {
	if m.Variable(address) != nil {
		return nil
	}
	problem := &safehcl.Problem{File: path.Join(m.Dir, "variables.tf"), Reason: message.VariableMissing.With(address)}
	if strings.HasPrefix(address, "module.") {
		problem = &safehcl.Problem{File: m.Dir, Reason: message.ChildVariableMissing.With(address)}
	}
	return &LoadError{Headline: message.Incomplete, Problem: problem, Undeclared: address}
}

// Fail records an error that ends the exercise, unless it is nil, and gives the first one recorded.
func (m *Module) Fail(err error) error {
	if err != nil {
		m.fatal.CompareAndSwap(nil, &err)
	}
	return m.Failed()
}

// Failed gives the error that has ended the exercise, or nil.
func (m *Module) Failed() error {
	if first := m.fatal.Load(); first != nil {
		return *first
	}
	return nil
}
