package shell

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

const jump play.Action = 3

// A recorder is a scene that remembers what it was given.
type recorder struct {
	play.Setup
	last play.Input
}

func (*recorder) Controls() []play.Control {
	return []play.Control{play.Bind(jump, "Jump", ebiten.KeySpace), {Cap: "Click", Label: "Fire"}}
}
func (r *recorder) Update(in *play.Input) error { r.last = *in; return nil }
func (*recorder) Draw(play.Canvas)              {}

// newShell opens a recorder. A level is as wide as its file is long, and the scene refuses a width of 1.
func newShell(t *testing.T) *Shell {
	scenes := []play.Scene{{Name: "test", Start: func(setup play.Setup) (play.Game, error) {
		if setup.Level != nil && setup.Level.Bounds().Dx() == 1 {
			return nil, errors.New("too narrow")
		}
		return &recorder{Setup: setup}, nil
	}}}
	s, err := New(Config{Scenes: scenes, Scene: &scenes[0], Read: func(_ string, r io.Reader) (*terrain.Map, []string, error) {
		data, _ := io.ReadAll(r)
		m, err := terrain.New(len(data), 1, nil)
		return m, nil, err
	}})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestABadDropChangesNothing(t *testing.T) {
	s := newShell(t)
	s.drop(fstest.MapFS{"good.png": {Data: []byte("12345")}})
	game := s.game.(*recorder)
	if game.Level.Bounds().Dx() != 5 {
		t.Fatalf("the scene got %v", game.Level.Bounds())
	}
	for want, files := range map[string]fstest.MapFS{
		"terrain: ":        {"empty.png": {}},
		"test: too narrow": {"thin.png": {Data: []byte("1")}},
		"not a folder":     {"folder/a.png": {}},
		"several files":    {"a.png": {}, "b.png": {}},
	} {
		s.drop(files)
		if said := strings.Join(s.notice.lines, " "); !strings.Contains(said, want) || s.game != game || s.level.Hash() != game.Level.Hash() {
			t.Errorf("want %q and the old game, got %q", want, said)
		}
	}
}

func TestThePlayerTakesOverFromTheDemo(t *testing.T) {
	s := newShell(t)
	game := s.game.(*recorder)
	for i, c := range []struct {
		in   play.Input
		demo bool
	}{
		{play.Input{Pressed: 1 << actionDemo}, true},
		{play.Input{Pointer: play.Pointer{Moved: true}}, true},
		{play.Input{Pressed: 1 << jump}, false},
		{play.Input{Pressed: 1 << actionDemo}, true},
		{play.Input{Pointer: play.Pointer{Pressed: true}}, false},
	} {
		want := c.in
		if c.demo {
			want = play.Input{Demo: true}
		}
		if err := s.step(c.in); err != nil || game.last != want {
			t.Errorf("tick %d: the game got %+v, with error %v", i, game.last, err)
		}
	}
}

func TestOneFingerHoldsAButtonWhileAnotherAims(t *testing.T) {
	buttons := newShell(t).bar.buttons
	onJump, onHint, onStage := buttons[0].box.Center(), buttons[1].box.Center(), play.V(300, 200)
	var track tracker
	for i, c := range []struct {
		contacts []contact
		want     play.Input
	}{
		{[]contact{{1, onJump, true}}, play.Input{Held: 1 << jump, Pressed: 1 << jump, Repeated: 1 << jump}},
		{[]contact{{1, onJump, false}, {2, onStage, true}},
			play.Input{Held: 1 << jump, Pointer: play.Pointer{At: onStage, Moved: true, Touch: true, Held: true, Pressed: true}}},
		// A drag onto the bar stays a drag, and a finger that slides off a button lets it go.
		{[]contact{{1, onStage, false}, {2, onJump, false}},
			play.Input{Released: 1 << jump, Pointer: play.Pointer{At: onJump, Moved: true, Touch: true, Held: true}}},
		{[]contact{{3, onHint, true}}, play.Input{Pointer: play.Pointer{At: onJump, Touch: true, Released: true}}},
	} {
		if got := track.update(0, 0, c.contacts, nil, buttons); got != c.want {
			t.Errorf("tick %d: %+v, want %+v", i, got, c.want)
		}
	}
}

func TestThePressThatOpensASceneDoesNothingInIt(t *testing.T) {
	s, at := newShell(t), play.V(300, 200)
	track := &s.devices.tracker
	track.update(1<<jump, 1<<jump, []contact{{mouse, at, true}}, nil, nil)
	if err := s.open(s.scene, nil); err != nil {
		t.Fatal(err)
	}
	idle := play.Input{Pointer: play.Pointer{At: at}}
	if held, let := track.update(1<<jump, 0, []contact{{mouse, at, false}}, nil, nil), track.update(0, 0, nil, nil, nil); held != idle || let != idle {
		t.Errorf("the scene gets %+v and then %+v", held, let)
	}
	if again := track.update(1<<jump, 1<<jump, []contact{{mouse, at, true}}, nil, nil); !again.Held.Has(jump) || !again.Pointer.Pressed {
		t.Errorf("the next press gives %+v", again)
	}
}

func TestAHeldKeyRepeats(t *testing.T) {
	var track tracker
	var ticks []int
	for tick, fresh := 0, play.Actions(1<<jump); tick < 30; tick, fresh = tick+1, 0 {
		if track.update(1<<jump, fresh, nil, nil, nil).Repeated.Has(jump) {
			ticks = append(ticks, tick)
		}
	}
	if !slices.Equal(ticks, []int{0, 20, 24, 28}) {
		t.Errorf("it repeats at %v", ticks)
	}
}

func TestTheBarFitsAnyNumberOfControls(t *testing.T) {
	for n := range 20 {
		var b bar
		b.arrange(slices.Repeat([]play.Control{play.Bind(jump, "A long label", ebiten.KeyA)}, n), []play.Control{play.Bind(actionMenu, "Menu", ebiten.KeyEscape)})
		for i, button := range b.buttons {
			if !play.B(0, play.Height, play.Width, barHeight).ContainsBox(button.box) || button.box.Size() == (collide.Vec{}) ||
				i > 0 && button.box.Overlaps(b.buttons[i-1].box) {
				t.Fatalf("of %d, button %d is at %v", n, i, button.box)
			}
		}
	}
}
