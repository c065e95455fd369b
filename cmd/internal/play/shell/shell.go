// Package shell runs the scenes of crater-play in a window: the menu, the toolbar,
// input devices, files and screenshots.
package shell

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/level"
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
	actionLicences
	actionFullScreen
	actionTurnPage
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
	Saved    *play.Scene  // what Reopen found in the file of Level, or nil
	Warnings []string     // about Level

	// Read loads a file that the player drops or picks, and returns any warnings.
	Read func(name string, r io.Reader) (*terrain.Map, []level.Warning, error)

	// Reopen looks in a save that Read has accepted for a whole game. It returns that game's
	// scene, with a Start that goes on from it, or nil. Other scenes get only the level.
	Reopen func(save []byte) (*play.Scene, error)
}

// A Shell is the running program. It implements ebiten.Game.
type Shell struct {
	config   Config
	host     host
	level    *ownLevel
	sessions map[*play.Scene]*session
	session  *session // nil in the menu
	menu     *match
	demo     bool
	seed     *uint64 // that the page was last told of

	devices              devices
	pointerScale         float64 // Ebitengine's units of position in a pixel of the screen; 1 until a browser zooms
	keyboard             keyboard
	tracker              tracker
	touch, lastWasFinger bool // touch is the layout in force

	window  collide.Box // in stage units
	zoom    float64     // the screen's pixels in a stage unit
	bar     toolbar
	notice  notice
	painter play.Painter
}

// New starts the first scene. It needs no display.
func New(config Config) (*Shell, error) {
	s := &Shell{config: config, host: newHost(), sessions: map[*play.Scene]*session{}, pointerScale: 1, touch: config.Touch, lastWasFinger: config.Touch}
	if config.Level != nil {
		s.level = &ownLevel{config.Level.Snapshot(), config.Saved}
	}
	s.menu = newMatch(newMenu(config.Scenes, s.resumes, s.choose), nil)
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

// choose opens a scene. If that refuses the player's level, it offers the scene's own.
func (s *Shell) choose(scene *play.Scene) {
	if err := s.open(scene, s.level); err != nil {
		s.notice = failure(err)
		if s.level != nil {
			s.notice.choices = []choice{s.builtIn(scene)}
		}
	}
}

// scene returns the one that is open, or nil in the menu.
func (s *Shell) scene() *play.Scene {
	if s.session == nil {
		return nil
	}
	return s.session.scene
}

// resumes reports whether opening a scene would go back to a game in progress.
func (s *Shell) resumes(scene *play.Scene) bool {
	session := s.sessions[scene]
	return session != nil && session.current.level == s.level && session.current.played
}

// open shows a scene, or the menu for nil. The scene goes on from where it was
// left, unless the level is another. On an error nothing changes.
func (s *Shell) open(scene *play.Scene, level *ownLevel) error {
	next := s.sessions[scene]
	if scene != nil && (next == nil || next.current.level != level) {
		next = cmp.Or(next, &session{scene: scene})
		m, err := next.start(s.config.Seed, level)
		if err != nil {
			return err
		}
		next.replace(m)
		s.sessions[scene] = next
	}
	s.stopDemo()
	if next != s.session {
		s.bar, s.seed = toolbar{}, nil
	}
	s.session, s.level = next, level
	s.menu.game.(*menu).highlight(scene) // However it was opened, Esc and then Enter return to it.
	s.tracker.interrupt()
	if s.notice.isFiles {
		s.notice = notice{} // Its choices were for the last game.
	}
	if s.host.show != nil {
		s.host.show(cmp.Or(scene, &play.Scene{}).Name)
	}
	return nil
}

// showing returns the game that is on the stage.
func (s *Shell) showing() *match {
	if s.session == nil {
		return s.menu
	}
	return cmp.Or(s.session.demo, s.session.current)
}

// startDemo gives the computer a game of its own, if the player has begun this one, now or before saving it.
func (s *Shell) startDemo() (err error) {
	if s.session.current.played || s.level.holdsGameOf(s.scene()) {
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
	file := play.Bind(actionFile, "File", ebiten.KeyL).LitIf(s.notice.isFiles)
	if s.session == nil {
		if s.host.licences != nil {
			own = append(own, play.Bind(actionLicences, "Licences"))
		}
		return append(own, file, play.Bind(actionFullScreen, s.menu.screen.Say("Full screen", ""), ebiten.KeyF11))
	}
	resume := play.Bind(actionResume, "Resume", ebiten.KeyU).DimIf(s.session.earlier == nil)
	return append(own, resume, file, play.Bind(actionDemo, "Demo", ebiten.KeyTab).LitIf(s.demo), play.Bind(actionMenu, "Menu", ebiten.KeyEscape))
}

// resize takes the window's size in CSS pixels, and the screen's pixels in each.
func (s *Shell) resize(size collide.Vec, density float64) {
	scale := max(1, min(size.X/Width, size.Y/Height))
	window := play.B(0, 0, math.Round(size.X/scale), math.Round(size.Y/scale))
	if s.zoom = scale * density; window != s.window {
		s.window, s.bar = window, toolbar{}
		s.tracker.interrupt() // A phone that is being turned is not being played.
		s.arrange()
	}
}

// arrange divides the window into the stage and the toolbar. Only the window, the device
// and the scene decide how, so nothing moves as buttons and notices come and go.
func (s *Shell) arrange() {
	m := s.showing()
	// A game's controls may depend on its screen, so tell it of the device first.
	m.layout(play.Screen{Width: s.window.Max.X, Height: m.screen.Height, Touch: s.touch})
	s.bar.arrange(s.window, s.forDevice(m.game.Controls()), s.forDevice(s.ownControls()))
	m.layout(play.Screen{Width: s.window.Max.X, Height: max(s.bar.box.Min.Y, 1), Touch: s.touch})
	s.notice.arrange(m.screen.Box())
}

// forDevice returns controls with their keys named, or for fingers with no keys and no hints.
func (s *Shell) forDevice(controls []play.Control) (shown []play.Control) {
	for _, c := range controls {
		switch {
		case s.touch && c.Kind == play.HintControl:
			continue
		case s.touch:
			c.Cap = ""
		case c.Cap == "" && len(c.Keys) > 0:
			c.Cap = s.keyboard.name(c.Keys[0])
		}
		shown = append(shown, c)
	}
	return shown
}

func (s *Shell) buttons() []button { return slices.Concat(s.bar.buttons, s.notice.bar.buttons) }

// Update runs one tick.
func (s *Shell) Update() error {
	if files := ebiten.DroppedFiles(); files != nil {
		s.report(s.drop(files))
		s.arrange()
	}
	s.keyboard.update(s.bar.buttons, ebiten.KeyName)
	return s.step(s.devices.read(s.zoom*s.pointerScale, s.buttons()))
}

// listen handles the page's events, and reports whether one interrupts the player.
func (s *Shell) listen() (interrupted bool) {
	if s.host.poll == nil {
		return false
	}
	for _, e := range s.host.poll() {
		switch e.kind {
		case fileEvent:
			s.report(s.load(e.name, bytes.NewReader(e.content)))
		case unreadableEvent:
			s.report(cannotOpen(shorten(e.name), errors.New("the browser cannot read it")))
		case tooLargeEvent:
			s.report(cannotOpen(shorten(e.name), errors.New("it is too large for a browser")))
		case noFileEvent:
			s.report(errNoFile)
		case notOneFileEvent:
			s.report(errNotOneFile)
		case sceneEvent:
			var scene *play.Scene
			if i := slices.IndexFunc(s.config.Scenes, func(s play.Scene) bool { return s.Name == e.name }); i >= 0 {
				scene = &s.config.Scenes[i]
			}
			s.choose(scene)
		case restartEvent:
			s.notice = notice{text: "The browser reset its graphics, so the game has started again.", color: play.Amber}
		case interruptEvent:
			interrupted = true
		}
	}
	return interrupted
}

func (s *Shell) step(r reading) error {
	before := s.showing()
	r.interrupted = s.listen() || r.interrupted
	_, uncovered := play.CutTop(before.screen.Box(), s.notice.box.Max.Y)
	in := s.tracker.update(r, uncovered, s.buttons())
	s.followDevice(r)
	s.notice.update(s.tracker.clicked)
	acted := in.Pressed&(1<<play.MaxActions-1) != 0 || in.Pointer.Pressed
	switch {
	case in.Pressed.Has(actionFullScreen):
		ebiten.SetFullscreen(!ebiten.IsFullscreen())
	case s.tracker.clicked.Has(actionTurnPage):
		s.bar.page = (s.bar.page + 1) % s.bar.pages
	case in.Pressed.Has(actionMenu):
		s.choose(nil)
	case in.Pressed.Has(actionFile) && s.notice.isFiles:
		s.notice = notice{}
	case in.Pressed.Has(actionFile):
		s.notice = s.fileNotice()
	case s.tracker.clicked.Has(actionLicences): // A browser opens a tab only once the finger has lifted.
		s.host.licences()
	case s.session == nil: // The rest are for a scene, which the page may just have left.
	case in.Pressed.Has(actionResume) && s.session.earlier != nil:
		s.demo = false
		s.session.resume()
		s.level = s.session.current.level
		if s.notice.isFiles {
			s.notice = s.fileNotice()
		}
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
	if n := &s.notice; n.text != "" && n.ticks == 0 && !n.seen {
		n.seen = true
		s.tracker.interrupt() // It covers some of the game until it is answered.
	}
	s.showSeed()
	s.arrange()
	return err
}

// showSeed tells the page which level a reload should open.
func (s *Shell) showSeed() {
	game, ok := s.showing().game.(play.Seeded)
	if ok && s.host.seed != nil && (s.seed == nil || *s.seed != game.Seed()) {
		s.seed = new(game.Seed())
		s.host.seed(*s.seed)
	}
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
		s.touch, s.bar = s.lastWasFinger, toolbar{}
	}
}

// Draw draws the stage, the notice and the toolbar.
func (s *Shell) Draw(screen *ebiten.Image) {
	screen.Fill(play.Night)
	s.painter.Paint(screen, ebitenview.Camera{Zoom: s.zoom}, s.draw)
}

func (s *Shell) draw(c play.Canvas) {
	m := s.showing()
	m.game.Draw(c.Clip(m.screen.Box()))
	s.notice.draw(c, s.tracker.held)
	rule, _ := play.CutTop(s.bar.box, 1)
	c.Box(rule, play.Steel)
	s.bar.draw(c, s.tracker.held)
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
	if s.host.density != nil {
		now := s.host.density()
		density, s.pointerScale = now, density/now
	}
	s.resize(play.V(max(width, 1), max(height, 1)), density)
	return max(1, math.Round(width*density)), max(1, math.Round(height*density))
}
