package harness

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/allowlist"
	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// module is the learner's module, screened and ready to be copied.
type module struct {
	*allowlist.Module
	engine engine.Engine
	// loads is set once the engine has got past loading the module.
	loads    atomic.Bool
	validate func() *failure
	// halt is the failure after which no further case is worth trying.
	halt atomic.Pointer[failure]
}

func (s *step) loadModule() (*module, *failure) {
	screened, err := allowlist.Check(s.dir, s.work, func(dir string) kata.Snapshot {
		return s.read(folder{string(s.checkout), dir})
	})
	if err != nil {
		return nil, loadFailure(message.DoesNotLoad, err)
	}
	m := &module{Module: screened, engine: s.engine}
	m.validate = sync.OnceValue(func() *failure { return m.inScratch(m.findLoadError) })
	if len(m.Root().Calls) == 0 {
		return m, nil
	}
	return m, m.inScratch(m.link)
}

func loadFailure(headline message.Text, err error) *failure {
	problem, ok := errors.AsType[*safehcl.Problem](err)
	if !ok {
		return setupFailure(err)
	}
	return &failure{fault: verdict.Load, text: console.Row(message.Got, headline.String()+"\n"+console.Shorten(problem.Reason, maxErrorText)) +
		console.Row(message.Edit, problem.Place())}
}

func (m *module) inScratch(use func(dir string) *failure) *failure {
	root, err := os.MkdirTemp("", "tfkata-")
	if err == nil {
		defer os.RemoveAll(root)
		err = m.Files.Write(root)
	}
	dir := filepath.Join(root, m.Dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return setupFailure(message.NoScratch.Err(err.Error()))
	}
	return use(dir)
}

// link runs `get` once, and keeps its result for every scratch copy.
func (m *module) link(dir string) *failure {
	if err := m.engine.Get(context.Background(), dir); err != nil {
		if placed, found := outcome.FromText(err.Error()); found {
			return m.doesNotLoad(placed)
		}
		return m.blame(strings.ReplaceAll(err.Error(), dir, m.Dir))
	}
	const manifest = ".terraform/modules/modules.json"
	content, err := os.ReadFile(filepath.Join(dir, manifest))
	if err != nil {
		return setupFailure(err)
	}
	m.Files[path.Join(m.Dir, manifest)] = content
	return nil
}

func (m *module) findLoadError(dir string) *failure {
	errs, err := m.engine.Validate(context.Background(), dir)
	switch {
	case err != nil:
		return m.blame(err.Error())
	case len(errs) == 0:
		return nil
	case errs[0].File == "":
		return m.blame(errs[0].Text)
	default:
		return m.doesNotLoad(errs[0])
	}
}

func (m *module) doesNotLoad(err outcome.Error) *failure {
	return loadFailure(message.DoesNotLoad, &safehcl.Problem{File: path.Join(m.Dir, err.File), Line: err.Pos.Line, Reason: err.Text})
}

// blame settles whose fault it is when the engine gives no proper answer: the
// module's, only if the engine still manages a trivial one.
func (m *module) blame(complaint string) *failure {
	if _, err := m.engine.Trial(context.Background()); err != nil {
		return setupFailure(err)
	}
	reason := message.EngineGaveUp.With(engine.OneLine(complaint))
	if supervisor.Stopped(complaint) {
		reason = message.Runaway.With(strconv.Itoa(supervisor.CPUSeconds))
	}
	return &failure{fault: verdict.Load, text: console.Row(message.Got, reason) + console.Row(message.Edit, m.Dir)}
}

// halted records a failure that ends the step, if any, and gives the first one recorded.
func (m *module) halted(f *failure) *failure {
	m.halt.CompareAndSwap(nil, f)
	return m.halt.Load()
}
