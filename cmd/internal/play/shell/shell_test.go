package shell

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
)

func TestThePlayerTakesOverADemoOfAGameNotYetBegun(t *testing.T) {
	s := newRig(t, desktop)
	game, at := s.game(), play.V(300, 200)
	s.key(actionDemo)
	if s.tick(reading{hover: &at}); game.last() != (play.Input{Demo: true}) {
		t.Errorf("the demo gets %+v", game.last())
	}
	if s.hold(mouse, at, 1); s.game() != game || !game.last().Pointer.Pressed {
		t.Errorf("the game gets %+v", game.last())
	}
}

func TestAGameInProgressCanBeResumed(t *testing.T) {
	for name, keys := range map[string][2][]play.Action{
		"the menu":              {{actionMenu}, {choose}},
		"a demo":                {{actionDemo}, {actionDemo}},
		"a demo, left by a key": {{actionDemo}, {jump}},
		"a demo, then the menu": {{actionDemo, actionMenu}, {choose}},
		"a new game":            {{renew}, {actionResume}},
		"two new games":         {{renew, renew}, {actionResume}},
		"a new game and a demo": {{renew, actionDemo}, {actionResume}},
	} {
		s := newRig(t, desktop)
		s.key(jump)
		game := s.game()
		for _, a := range keys[0] {
			s.key(a)
		}
		ticks := len(game.inputs)
		if s.idle(3); s.showing().game == game || len(game.inputs) != ticks {
			t.Errorf("%s: the game goes on", name)
		}
		for _, a := range keys[1] {
			s.key(a)
		}
		if s.showing().game != game || game.last() != (play.Input{Interrupted: true}) {
			t.Errorf("%s: the game is lost, or gets %+v", name, game.last())
		}
	}
}

func TestTheMenuOffersTheSceneThatWasLeft(t *testing.T) {
	scenes := slices.Repeat(newRig(t, desktop).config.Scenes, 3)
	shell, err := New(Config{Scenes: scenes, Scene: &scenes[2]})
	if err != nil {
		t.Fatal(err)
	}
	s := rig{shell, t}
	s.idle(1)
	s.key(actionMenu)
	if s.key(choose); s.scene() != &scenes[2] {
		t.Error("another scene opened")
	}
}

func TestThePressThatOpensASceneDoesNothingInIt(t *testing.T) {
	s := newRig(t, desktop)
	s.key(actionMenu)
	s.hold(mouse, s.menu.game.(*menu).cards[0].box.Center(), 4)
	if s.idle(2); s.game().count() != [4]int{0, 0, 1, 0} {
		t.Errorf("pressed, released, cancelled and clicked %v times", s.game().count())
	}
}

func TestNothingOverlapsAndEveryTargetFitsAFinger(t *testing.T) {
	for _, config := range []Config{desktop, phone, sideways, {Size: image.Pt(320, 568), Touch: true}, {Size: image.Pt(2560, 1080)}} {
		for n := range 12 {
			s := newRig(t, config)
			s.game().extra = slices.Repeat([]play.Control{play.Bind(jump, "Label"[:1+n%5], ebiten.KeyA)}, n)
			if n%2 == 1 {
				s.notice = failure(errors.New(strings.Repeat("long", 20*n) + ".png: not a picture"))
				s.notice.choices = slices.Repeat([]choice{{label: "A choice"}}, n/2)
			}
			s.idle(1)
			taken := []button{{box: s.game().screen.Box()}}
			for _, b := range s.buttons() {
				if b.Kind == play.HintControl && b.box.Size().X == 0 {
					continue
				}
				size, overlaps := b.box.Size(), func(o button) bool { return o.box.Overlaps(b.box) }
				if min(size.X, size.Y) < play.MinTarget || size.X < labelFont.Width(b.Label) || !s.window.ContainsBox(b.box) ||
					slices.ContainsFunc(taken, overlaps) || config.Touch && (b.Cap != "" || b.Kind == play.HintControl) {
					t.Fatalf("%v with %d more: %q %q is at %v", config.Size, n, b.Cap, b.Label, b.box)
				}
				taken = append(taken, b)
			}
			if s.notice.box.Min.Y < s.game().screen.Height || s.notice.box.Max.Y > s.bar.box.Min.Y {
				t.Errorf("%v: the notice at %v covers something", config.Size, s.notice.box)
			}
			for _, line := range s.notice.lines {
				if noticeFont.Width(line) > s.window.Size().X-2*noticeMargin {
					t.Errorf("%v: %q does not fit", config.Size, line)
				}
			}
		}
	}
}

func TestTheLayoutFollowsTheDeviceAndTheWindow(t *testing.T) {
	s := newRig(t, desktop)
	if s.game().screen != play.Desktop() {
		t.Errorf("the default stage is %+v", s.game().screen)
	}
	if s.tap("Jump"); !s.game().screen.Touch {
		t.Error("a finger did not bring the layout for touch")
	}
	s.key(jump)
	if s.resize(play.V(1920, 1200), 2); s.game().screen != play.Desktop() || s.zoom != 4 {
		t.Errorf("a large, dense window gives %+v at zoom %v", s.game().screen, s.zoom)
	}
	if s.resize(play.V(390, 844), 3); s.game().screen.Width != 390 || s.zoom != 3 {
		t.Errorf("a phone gives %+v at zoom %v", s.game().screen, s.zoom)
	}
}

func TestTheMenuFitsAnyScreen(t *testing.T) {
	for _, size := range [][2]float64{{960, 540}, {390, 784}, {844, 330}, {667, 315}, {568, 260}, {320, 508}, {844, 270}} {
		screen := play.Screen{Width: size[0], Height: size[1], Touch: true}
		m := newMenu(make([]play.Scene, 5), nil, nil)
		m.Layout(screen)
		for i, c := range m.cards {
			overlaps := func(o *card) bool { return o.box.Overlaps(c.box) }
			if !screen.Box().ContainsBox(c.box) || c.box.Overlaps(m.header) || slices.ContainsFunc(m.cards[:i], overlaps) ||
				c.box.Size().Y < play.MinTarget || c.text.Size().X < 120 || c.text.Size().Y < 24 || c.text.Overlaps(c.preview) {
				t.Errorf("%v: card %d is at %v, with its text at %v", size, i, c.box, c.text)
			}
		}
	}
}
