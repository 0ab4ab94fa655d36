package supervisor

import (
	"syscall"

	"golang.org/x/sys/unix"
)

func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// capMemory needs both limits: an engine overshoots the first alone, and starts
// erratically when the second is any lower. A call fails only where the engine
// has already ended, or a lower limit is in force.
func capMemory(pid int) {
	_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: 512 << 20, Max: 512 << 20}, nil)
	_ = unix.Prlimit(pid, unix.RLIMIT_AS, &unix.Rlimit{Cur: 2 << 30, Max: 2 << 30}, nil)
}
