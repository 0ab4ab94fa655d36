//go:build unix && !linux

package supervisor

import "syscall"

func processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// Only Linux lets one process cap another's memory.
func capMemory(int) {}
