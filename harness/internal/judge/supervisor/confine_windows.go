package supervisor

import "os/exec"

// On Windows the deadline and the cap on output are the only limits.
func startConfined(cmd *exec.Cmd) error { return cmd.Start() }
