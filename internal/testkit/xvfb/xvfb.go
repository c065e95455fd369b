// Package xvfb starts a virtual X display, for screenshots and for tests of the real window.
package xvfb

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

const startLimit = 2 * time.Minute

// A Display is a running Xvfb.
type Display struct {
	Name   string // the value for DISPLAY
	server *exec.Cmd
}

// Start starts Xvfb on a free display, with a screen of the given size. Any
// more arguments are passed on.
func Start(width, height int, args ...string) (*Display, error) {
	// Xvfb finds the display itself, and writes its number when it is ready.
	server := exec.Command("Xvfb", append([]string{
		"-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx24", width, height), "-nolisten", "tcp", "-noreset",
	}, args...)...)
	endWithParent(server)
	var log bytes.Buffer
	server.Stderr = &log
	out, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, fmt.Errorf("cannot start a virtual display: %w", err)
	}
	d := &Display{server: server}
	defer time.AfterFunc(startLimit, func() { _ = server.Process.Kill() }).Stop()
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		d.Stop()
		return nil, fmt.Errorf("the virtual display did not start: %s", bytes.TrimSpace(log.Bytes()))
	}
	d.Name = ":" + strings.TrimSpace(number)
	return d, nil
}

// Command is exec.Command for a program that uses the display.
func (d *Display) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+d.Name)
	endWithParent(cmd)
	return cmd
}

// Stop ends the display and waits until it has gone.
func (d *Display) Stop() {
	_ = d.server.Process.Signal(os.Interrupt) // Unlike a kill, this lets it remove its socket.
	defer time.AfterFunc(10*time.Second, func() { _ = d.server.Process.Kill() }).Stop()
	_ = d.server.Wait()
}
