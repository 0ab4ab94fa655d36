//go:build unix

package supervisor

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// startConfined gives the engine a process group, so that a wrapper script dies with its child.
func startConfined(cmd *exec.Cmd) error {
	cmd.SysProcAttr = processAttributes()
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	// This fails only where a lower limit is already in force.
	_ = syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: CPUSeconds, Max: CPUSeconds})
	if err := cmd.Start(); err != nil {
		return err
	}
	capMemory(cmd.Process.Pid)
	return nil
}

// awaitParentsEnd returns once the process that started us is gone.
func awaitParentsEnd() {
	for parent := os.Getppid(); os.Getppid() == parent; {
		time.Sleep(100 * time.Millisecond)
	}
}
