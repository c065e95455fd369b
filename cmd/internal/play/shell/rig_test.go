package shell

import (
	"errors"
	"image"
	"io"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/levelflags"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

const (
	jump play.Action = iota + 3
	scrub
	renew
)

var (
	desktop  = Config{Size: image.Pt(Width, Height)}
	phone    = Config{Size: image.Pt(390, 844), Touch: true}
	sideways = Config{Size: image.Pt(844, 390), Touch: true}
)

// A recorder is a game that remembers what it was given.
type recorder struct {
	play.Setup
	screen play.Screen
	extra  []play.Control
	inputs []play.Input
}

func (r *recorder) Layout(s play.Screen) { r.screen = s }
func (*recorder) Draw(play.Canvas)       {}
func (r *recorder) last() play.Input     { return r.inputs[len(r.inputs)-1] }

func (r *recorder) Seed() uint64 { return r.Setup.Seed }

func (r *recorder) Picture() image.Image   { return r.Level.Image(r.Level.Bounds()) }
func (r *recorder) Save(w io.Writer) error { return r.Level.Save(w, nil) }

func (r *recorder) Controls() []play.Control {
	return append([]play.Control{
		play.Bind(jump, "Jump", ebiten.KeySpace), play.Bind(renew, "New", ebiten.KeyN), play.Hint("Click", "Fire"), play.Slider(scrub, "Time", 0),
	}, r.extra...)
}

func (r *recorder) Update(in *play.Input) error {
	if r.inputs = append(r.inputs, *in); in.Pressed.Has(renew) {
		next := &recorder{Setup: r.Setup}
		next.Setup.Seed++
		r.Replace(next)
	}
	return nil
}

// A rig plays a shell without a window.
type rig struct {
	*Shell
	t *testing.T
}

// newRig opens a recorder, which refuses a level one pixel wide.
func newRig(t *testing.T, config Config) rig {
	config.Scenes = []play.Scene{{Name: "test", Title: "Test", Start: func(setup play.Setup) (play.Game, error) {
		if setup.Level != nil && setup.Level.Bounds().Dx() == 1 {
			return nil, errors.New("too narrow")
		}
		return &recorder{Setup: setup}, nil
	}}}
	config.Scene = &config.Scenes[0]
	config.Read = new(levelflags.Flags).Read
	config.Reopen = func([]byte) (*play.Scene, error) { return nil, nil }
	s, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	r := rig{s, t}
	r.idle(1)
	return r
}

func (r rig) game() *recorder { return r.showing().game.(*recorder) }

func (r rig) tick(in reading) {
	r.t.Helper()
	if err := r.step(in); err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) idle(ticks int) {
	for range ticks {
		r.tick(reading{})
	}
}

func (r rig) key(a play.Action) {
	r.tick(reading{held: 1 << a, fresh: 1 << a})
	r.idle(1)
}

// hold puts a contact down, and keeps it there.
func (r rig) hold(id ebiten.TouchID, at collide.Vec, ticks int) {
	for i := range ticks {
		r.tick(reading{contacts: []contact{{id, at, i == 0}}})
	}
}

func (r rig) button(label string) button {
	r.t.Helper()
	for _, b := range r.buttons() {
		if b.Label == label {
			return b
		}
	}
	r.t.Fatalf("no button says %q; the notice is %q", label, r.notice.text)
	return button{}
}

func (r rig) tap(label string) {
	r.t.Helper()
	for i := 1; i < r.bar.pages && r.button(label).box == (collide.Box{}); i++ {
		r.tap(turnPage.Label)
	}
	r.hold(1, r.button(label).box.Center(), 2)
	r.idle(2)
}
