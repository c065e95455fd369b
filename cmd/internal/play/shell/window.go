package shell

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/collide"
)

// Run opens the window, and returns when it is closed.
func (s *Shell) Run() error {
	size := s.config.Size
	if size == (image.Point{}) {
		size = image.Pt(Width, Height)
		if monitor := ebiten.Monitor(); monitor != nil {
			if w, h := monitor.Size(); w >= 1600 && h >= 1050 {
				size = size.Mul(3).Div(2)
			}
		}
	}
	ebiten.SetWindowTitle("Crater")
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	return run(s, s.Update)
}

// Screenshot lets the computer play for some ticks, and returns the picture
// that a window of the configured size would show. It needs a display.
func (s *Shell) Screenshot(ticks int) (*image.RGBA, error) {
	if m, ok := s.showing().game.(*menu); ok {
		for !m.prepare() {
		}
	}
	for range ticks {
		s.demo = s.session != nil
		if err := s.step(reading{}); err != nil {
			return nil, err
		}
	}
	s.demo = false
	s.arrange()

	picture := image.NewRGBA(image.Rectangle{Max: cmp.Or(s.config.Size, image.Pt(Width, Height))})
	ebiten.SetWindowVisible(false)
	return picture, run(s, func() error {
		if limit := ebiten.MaxImageSize(); max(picture.Rect.Dx(), picture.Rect.Dy()) > limit {
			return fmt.Errorf("this display draws at most %d pixels each way", limit)
		}
		screen := ebiten.NewImageWithOptions(picture.Rect, &ebiten.NewImageOptions{Unmanaged: true})
		s.resize(collide.VecFromPoint(picture.Rect.Size()), 1)
		s.Draw(screen)
		screen.ReadPixels(picture.Pix)
		return ebiten.Termination
	})
}

// A loop is a shell with another Update, and knows whether it ever ran.
type loop struct {
	*Shell
	update  func() error
	started bool
}

func (l *loop) Update() error {
	l.started = true
	return l.update()
}

func run(s *Shell, update func() error) error {
	l := &loop{Shell: s, update: update}
	err := ebiten.RunGame(l)
	switch {
	case err == nil || l.started:
		return err
	case usesX11() && os.Getenv("DISPLAY") == "":
		return errors.New("cannot open a window: there is no display (DISPLAY is not set). Run it on a desktop, or under xvfb-run")
	}
	return fmt.Errorf("cannot open a window: %w", err)
}

func usesX11() bool {
	return runtime.GOOS != "windows" && runtime.GOOS != "darwin" && runtime.GOOS != "js"
}
