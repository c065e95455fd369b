// Package shell runs the scenes of crater-play in a window: the menu, the toolbar,
// input devices, files and screenshots.
package shell

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

// The size of the default window. In a larger one, everything is drawn larger.
const (
	Width  = 960
	Height = 600
)

// The shell's own actions follow those of the scenes.
const (
	actionMenu play.Action = play.MaxActions + iota
	actionDemo
	actionResume
	actionFile
	actionFullScreen
	actionClose
	actionChoice // the first of a notice's choices
)

// Config says what to run.
type Config struct {
	Scenes []play.Scene
	Scene  *play.Scene // to open first; nil means the menu
	Seed   uint64
	Demo   bool
	Touch  bool        // start with the layout for fingers; it then follows the device in use
	Size   image.Point // of the window or the screenshot; zero means one that suits

	Level    *terrain.Map // the player's own, or nil
	Warnings []string     // about Level

	// Read loads a file that is dropped on the window, and returns any warnings.
	Read func(name string, r io.Reader) (*terrain.Map, []string, error)
}

// A Shell is the running program. It implements ebiten.Game.
type Shell struct {
	config   Config
	level    *terrain.Snapshot // the player's own, or nil
	sessions map[*play.Scene]*session
	session  *session // nil in the menu
	menu     *match
	demo     bool

	devices              devices
	tracker              tracker
	touch, lastWasFinger bool // touch is the layout in force

	window  collide.Box // in stage units
	zoom    float64     // the screen's pixels in a stage unit
	bar     bar
	rows    int // of the toolbar; it never shrinks within a scene, so that the stage holds still
	notice  notice
	painter play.Painter
}

// New starts the first scene. It needs no display.
func New(config Config) (*Shell, error) {
	s := &Shell{config: config, sessions: map[*play.Scene]*session{}, touch: config.Touch, lastWasFinger: config.Touch}
	if config.Level != nil {
		s.level = config.Level.Snapshot()
	}
	s.menu = newMatch(newMenu(config.Scenes, s.resumes, func(scene *play.Scene) { s.report(s.open(scene, s.level)) }))
	if err := s.open(config.Scene, s.level); err != nil {
		return nil, err
	}
	s.demo = config.Demo && s.session != nil
	s.notice = notice{text: strings.Join(config.Warnings, ". "), color: play.Amber}
	s.resize(collide.VecFromPoint(cmp.Or(config.Size, image.Pt(Width, Height))), 1)
	return s, nil
}

func (s *Shell) report(err error) {
	if err != nil {
		s.notice = failure(err)
	}
}

// resumes reports whether opening a scene would go back to a game in progress.
func (s *Shell) resumes(scene *play.Scene) bool {
	session := s.sessions[scene]
	return session != nil && session.level == s.level && session.current.played
}

// open shows a scene, or the menu for nil. The scene goes on from where it was
// left, unless the level is another. On an error nothing changes.
func (s *Shell) open(scene *play.Scene, level *terrain.Snapshot) error {
	next := s.sessions[scene]
	if scene != nil && (next == nil || next.level != level) {
		next = cmp.Or(next, &session{scene: scene})
		m, err := next.start(s.config.Seed, level)
		if err != nil {
			return err
		}
		next.replace(m)
		next.level, s.sessions[scene] = level, next
	}
	s.stopDemo()
	s.session, s.level, s.rows = next, level, 0
	s.tracker.interrupt()
	return nil
}

// showing returns the game that is on the stage.
func (s *Shell) showing() *match {
	if s.session == nil {
		return s.menu
	}
	return cmp.Or(s.session.demo, s.session.current)
}

// startDemo gives the computer a game of its own, if the player has begun this one.
func (s *Shell) startDemo() (err error) {
	if s.session.current.played {
		s.session.demo, err = s.session.start(s.config.Seed, s.level)
	}
	s.demo = err == nil
	return err
}

func (s *Shell) stopDemo() {
	s.demo = false
	if s.session != nil {
		s.session.demo = nil
	}
}

// ownControls returns the shell's part of the toolbar.
func (s *Shell) ownControls() (own []play.Control) {
	if s.session == nil {
		return []play.Control{play.Bind(actionFullScreen, s.menu.screen.Say("Full screen", ""), ebiten.KeyF11)}
	}
	if s.session.earlier != nil {
		own = append(own, play.Bind(actionResume, "Resume", ebiten.KeyU))
	}
	return append(own, play.Bind(actionDemo, "Demo", ebiten.KeyTab).LitIf(s.demo), play.Bind(actionMenu, "Menu", ebiten.KeyEscape))
}

// resize takes the window's size in CSS pixels, and the screen's pixels in each.
func (s *Shell) resize(size collide.Vec, density float64) {
	scale := max(1, min(size.X/Width, size.Y/Height))
	window := play.B(0, 0, math.Round(size.X/scale), math.Round(size.Y/scale))
	if s.zoom = scale * density; window != s.window {
		s.window, s.rows = window, 0
		s.arrange()
	}
}

// arrange divides the window, from the bottom up, into the toolbar, the notice and the stage.
func (s *Shell) arrange() {
	m := s.showing()
	// A game's controls may depend on its screen, so tell it of the device first.
	m.layout(play.Screen{Width: s.window.Max.X, Height: m.screen.Height, Touch: s.touch})
	s.rows = s.bar.arrange(s.window, s.touch, s.rows, m.game.Controls(), s.ownControls())
	above, _ := play.CutTop(s.window, s.bar.box.Min.Y)
	s.notice.arrange(above, s.touch)
	m.layout(play.Screen{Width: s.window.Max.X, Height: max(math.Floor(s.notice.box.Min.Y), 1), Touch: s.touch})
}

func (s *Shell) buttons() []button { return slices.Concat(s.bar.buttons, s.notice.bar.buttons) }

// Update runs one tick.
func (s *Shell) Update() error {
	if files := ebiten.DroppedFiles(); files != nil {
		s.drop(files)
	}
	return s.step(s.devices.read(s.zoom, s.buttons()))
}

func (s *Shell) step(r reading) error {
	in := s.tracker.update(r, s.showing().screen.Box(), s.buttons())
	s.followDevice(r)
	s.notice.update(s.tracker.clicked, in.Pointer.Held)
	acted := in.Pressed&(1<<play.MaxActions-1) != 0 || in.Pointer.Pressed
	before := s.showing()
	switch {
	case in.Pressed.Has(actionFullScreen):
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	case in.Pressed.Has(actionMenu):
		s.report(s.open(nil, s.level))
	case in.Pressed.Has(actionResume):
		s.demo = false
		s.session.resume()
	case s.demo && (acted || in.Pressed.Has(actionDemo)):
		s.stopDemo()
	case in.Pressed.Has(actionDemo):
		s.report(s.startDemo())
	}
	if s.demo {
		in = play.Input{Demo: true}
	}
	var err error
	if s.showing() == before {
		err = before.game.Update(&in)
		// The press that asks for a new game does not count as playing the old one.
		before.played = before.played || acted && s.showing() == before
	}
	if s.showing() != before {
		s.tracker.interrupt() // The press that changes the game does nothing in the next.
	}
	s.arrange()
	return err
}

// followDevice switches between the layouts for fingers and for keys, once nothing is
// down: the switch moves the buttons.
func (s *Shell) followDevice(r reading) {
	if r.fresh != 0 {
		s.lastWasFinger = false
	}
	for _, c := range r.contacts {
		s.lastWasFinger = c.id != mouse
	}
	if len(r.contacts) == 0 && s.touch != s.lastWasFinger {
		s.touch, s.rows = s.lastWasFinger, 0
	}
}

// drop starts the scene again on a dropped level, or says why it cannot.
func (s *Shell) drop(files fs.FS) {
	name, m, warnings, err := s.read(files)
	var scene *play.Scene
	if s.session != nil {
		scene = s.session.scene
	}
	if err == nil {
		err = s.open(scene, m.Snapshot())
	}
	switch {
	case err != nil:
		s.notice = failure(err)
	case len(warnings) > 0:
		s.notice = notice{text: strings.Join(warnings, ". "), color: play.Amber}
	case scene == nil:
		s.notice = news("Loaded " + name + ". Choose where to play it.")
	default:
		s.notice = news("Loaded " + name + ".")
	}
	s.arrange()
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

// Draw draws the stage, the notice and the toolbar.
func (s *Shell) Draw(screen *ebiten.Image) {
	screen.Fill(play.Night)
	s.painter.Paint(screen, ebitenview.Camera{Zoom: s.zoom}, func(c play.Canvas) {
		m := s.showing()
		m.game.Draw(c.Clip(m.screen.Box()))
		s.notice.draw(c, s.tracker.held)
		rule, _ := play.CutTop(s.bar.box, 1)
		c.Box(rule, play.Steel)
		s.bar.draw(c, s.tracker.held)
	})
}

// Layout asks for every pixel that the window has, so that nothing is scaled twice.
func (s *Shell) Layout(width, height int) (int, int) {
	w, h := s.LayoutF(float64(width), float64(height))
	return int(w), int(h)
}

// LayoutF is Layout without rounding the window's size first.
func (s *Shell) LayoutF(width, height float64) (float64, float64) {
	density := 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		density = monitor.DeviceScaleFactor()
	}
	s.resize(play.V(max(width, 1), max(height, 1)), density)
	return max(1, math.Round(width*density)), max(1, math.Round(height*density))
}
