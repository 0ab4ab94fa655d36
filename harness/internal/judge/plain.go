package judge

import (
	"os"
	"strings"
	"testing"
	"time"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// This file serves the plain specs, which call Terratest's own functions.

// PacePlainSpec keeps the specs that start engines themselves from all doing so
// at once. It gives up waiting in the end, since t's own parent may be in the way.
func (s *Session) PacePlainSpec(t *testing.T) {
	defer waiting()()
	select {
	case s.plainSpecs <- struct{}{}:
		t.Cleanup(func() { <-s.plainSpecs })
	case <-time.After(5 * time.Second):
	}
}

// PlainCommandFailed settles whose fault it is that a plain spec's command failed,
// although the module applies. The supervisor has already repeated that command.
func (m *Module) PlainCommandFailed(t *testing.T, complaint string) error {
	if strings.Contains(complaint, "signal: ") { // the supervisor itself was killed
		return message.EngineDoesNotRun.Err(m.session.Engine.Path, engine.OneLine(complaint))
	}
	if err := m.session.trialPlainCommands(t); err != nil {
		return err
	}
	return m.Fail(m.whoseFault(&NoAnswer{complaint}))
}

func (s *Session) trialPlainCommands(t *testing.T) error {
	root, err := s.Engine.Scratch(kata.Files{"main.tf": []byte(`output "trial" { value = true }`)})
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	options, err := s.Options(root)
	if err != nil {
		return err
	}
	printed := Start(t, options, "apply", "-auto-approve", "-no-color")
	if printed.ExitCode == 0 {
		printed = Start(t, options, "output", "-json", "trial")
	}
	if printed.ExitCode != 0 || !strings.Contains(printed.Stdout, "true") {
		return message.EngineDoesNotRun.Err(s.Engine.Path, engine.OneLine(printed.Stderr+printed.Stdout))
	}
	return nil
}
