package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// showProgress says what the command is doing, once that has taken a while and
// only on a terminal. Call stop before printing anything else.
func showProgress(cmd *cobra.Command, task string) (stop func()) {
	file, ok := cmd.ErrOrStderr().(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return func() {}
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || width <= 0 {
		width = 80
	}
	ticker := time.NewTicker(300 * time.Millisecond)
	erase := spin(file, task, width, ticker.C)
	return func() {
		ticker.Stop()
		erase()
	}
}

// spin redraws one line on every tick, until erase is called. It uses no escape
// codes, which older Windows consoles print as they are.
func spin(w io.Writer, task string, width int, ticks <-chan time.Time) (erase func()) {
	start, quit, done := time.Now(), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for frame, drawn := 0, 0; ; frame++ {
			select {
			case now := <-ticks:
				line := []rune(fmt.Sprintf("%c %.0f s  %s", `|/-\`[frame%4], now.Sub(start).Seconds(), task))
				drawn = min(len(line), width-1)
				fmt.Fprintf(w, "\r%s", string(line[:drawn]))
			case <-quit:
				if drawn > 0 {
					fmt.Fprintf(w, "\r%*s\r", drawn, "")
				}
				return
			}
		}
	}()
	return func() {
		close(quit)
		<-done
	}
}
