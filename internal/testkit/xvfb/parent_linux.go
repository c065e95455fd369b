package xvfb

import (
	"os/exec"
	"syscall"
)

// endWithParent keeps a test that is killed, or times out, from leaving cmd running.
func endWithParent(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM} }
