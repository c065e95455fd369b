// Package shell runs the scenes of crater-play in a window: the menu, the bar of
// controls, input devices, dropped files and screenshots.
package shell

import (
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

// Height is that of the stage and the bar below it, in stage units.
const Height = play.Height + barHeight

// The shell's own actions follow those of the scenes.
const (
	actionMenu play.Action = 60 + iota
	actionDemo
	actionFullScreen
)

// Config says what to run.
type Config struct {
	Scenes []play.Scene
	Scene  *play.Scene // to open first; nil means the menu
	Seed   uint64
	Demo   bool
	Size   image.Point // of the window or the screenshot; zero means one that suits

	Level    *terrain.Map // the player's own, or nil
	Warnings []string     // about Level

	// Read loads a file that is dropped on the window, and returns any warnings.
	Read func(name string, r io.Reader) (*terrain.Map, []string, error)
}

// A Shell is the running program. It implements ebiten.Game.
type Shell struct {
	config Config
	level  *terrain.Snapshot
	scene  *play.Scene // nil in the menu
	game   play.Game
	menu   *menu
	demo   bool

	devices devices
	bar     bar
	notice  notice
	painter play.Painter
	screen  image.Rectangle
}

// New starts the first scene. It needs no display.
func New(config Config) (*Shell, error) {
	s := &Shell{config: config}
	if config.Level != nil {
		s.level = config.Level.Snapshot()
	}
	s.menu = newMenu(config.Scenes, func(scene *play.Scene) {
		if err := s.open(scene, s.level); err != nil {
			s.notice.show(err.Error(), play.Red)
		}
	})
	if err := s.open(config.Scene, s.level); err != nil {
		return nil, err
	}
	s.demo = config.Demo && s.scene != nil
	s.notice.show(strings.Join(config.Warnings, ". "), play.Amber)
	return s, nil
}

// open starts a scene, or shows the menu for nil. On an error nothing changes.
func (s *Shell) open(scene *play.Scene, level *terrain.Snapshot) error {
	var game play.Game = s.menu
	if scene != nil {
		setup := play.Setup{Seed: s.config.Seed}
		if level != nil {
			setup.Level = level.Map()
		}
		var err error
		if game, err = scene.Start(setup); err != nil {
			return fmt.Errorf("%s: %w", scene.Name, err)
		}
	}
	s.scene, s.game, s.level, s.demo = scene, game, level, false
	s.devices.tracker.restart()
	s.bar.arrange(s.controls())
	return nil
}

// controls returns the scene's controls and the shell's.
func (s *Shell) controls() (scene, own []play.Control) {
	if s.scene == nil {
		return s.game.Controls(), []play.Control{play.Bind(actionFullScreen, "Full screen", ebiten.KeyF11)}
	}
	return s.game.Controls(), []play.Control{
		play.Bind(actionDemo, "Demo", ebiten.KeyTab).LitIf(s.demo),
		play.Bind(actionMenu, "Menu", ebiten.KeyEscape),
	}
}

// Update runs one tick.
func (s *Shell) Update() error {
	if files := ebiten.DroppedFiles(); files != nil {
		s.drop(files)
	}
	in := s.devices.read(s.camera(), s.bar.buttons)
	if in.Pressed.Has(actionFullScreen) {
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	}
	return s.step(in)
}

func (s *Shell) step(in play.Input) error {
	s.notice.update()
	s.bar.held = in.Held
	switch {
	case in.Pressed.Has(actionMenu):
		return s.open(nil, s.level)
	case in.Pressed.Has(actionDemo):
		s.demo = !s.demo
	case in.Pressed&(1<<actionMenu-1) != 0 || in.Pointer.Pressed:
		s.demo = false
	}
	if s.demo {
		in = play.Input{Demo: true}
	}
	err := s.game.Update(&in)
	s.bar.arrange(s.controls())
	return err
}

// drop starts the scene again on a dropped level, or says why it cannot.
func (s *Shell) drop(files fs.FS) {
	name, m, warnings, err := s.read(files)
	if err == nil {
		err = s.open(s.scene, m.Snapshot())
	}
	switch {
	case err != nil:
		s.notice.show(err.Error(), play.Red)
	case len(warnings) > 0:
		s.notice.show(strings.Join(warnings, ". "), play.Amber)
	case s.scene == nil:
		s.notice.show("Loaded "+name+". Choose where to play it.", play.Green)
	default:
		s.notice.show("Loaded "+name+".", play.Green)
	}
}

func (s *Shell) read(files fs.FS) (name string, m *terrain.Map, warnings []string, err error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return "", nil, nil, fmt.Errorf("cannot read what was dropped: %w", err)
	}
	if len(entries) != 1 || entries[0].IsDir() {
		return "", nil, nil, errors.New("drop one picture, not a folder or several files")
	}
	name = entries[0].Name()
	f, err := files.Open(name)
	if err != nil {
		return "", nil, nil, err
	}
	defer func() { _ = f.Close() }()
	m, warnings, err = s.config.Read(name, f)
	return name, m, warnings, err
}

// camera takes stage units to the screen's pixels.
func (s *Shell) camera() ebitenview.Camera {
	return ebitenview.Fit(image.Rect(0, 0, play.Width, Height), s.screen)
}

// Draw draws the scene, as large as fits, with the bar below it.
func (s *Shell) Draw(screen *ebiten.Image) {
	s.screen = screen.Bounds()
	screen.Fill(play.Night)
	s.painter.Paint(screen, s.camera(), func(c play.Canvas) {
		stage := c.Clip(collide.BoxFromRect(play.Stage()))
		s.game.Draw(stage)
		s.notice.draw(stage)
		s.bar.draw(c)
	})
}

// Layout asks for every pixel that the window has, so that nothing is scaled twice.
func (s *Shell) Layout(width, height int) (int, int) {
	w, h := s.LayoutF(float64(width), float64(height))
	return int(w), int(h)
}

// LayoutF is Layout without rounding the window's size first.
func (s *Shell) LayoutF(width, height float64) (float64, float64) {
	scale := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		scale = monitor.DeviceScaleFactor()
	}
	return max(1, math.Round(width*scale)), max(1, math.Round(height*scale))
}
