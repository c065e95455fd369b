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
	for _, config := range []Config{desktop, phone, sideways, {Size: image.Pt(320, 568), Touch: true}, {Size: image.Pt(320, 270)}, {Size: image.Pt(2560, 1080)}} {
		for n := range 12 {
			s := newRig(t, config)
			for i := range n {
				s.game().extra = append(s.game().extra, play.Bind(renew+1+play.Action(i), "Label"[:1+n%5], ebiten.KeyA))
			}
			if n%2 == 1 {
				s.notice = failure(errors.New(strings.Repeat("long", 20*n) + ".png: not a picture"))
				s.notice.choices = slices.Repeat([]choice{{label: "A choice"}}, n/2)
			}
			s.idle(1)
			var seen, want play.Actions
			for s.bar.page = range s.bar.pages {
				s.arrange()
				_, uncovered := play.CutTop(s.game().screen.Box(), s.notice.box.Max.Y)
				taken := []button{{box: uncovered}}
				for _, b := range s.buttons() {
					if b.Kind != play.HintControl {
						want = want.With(b.Action)
					}
					if b.box.Size().X == 0 {
						continue
					}
					size, overlaps := b.box.Size(), func(o button) bool { return play.Inset(o.box, 1e-6, 0).Overlaps(b.box) }
					if min(size.X, size.Y) < play.MinTarget || size.X < labelFont.Width(b.Label) || !s.window.ContainsBox(b.box) ||
						slices.ContainsFunc(taken, overlaps) || config.Touch && (b.Cap != "" || b.Kind == play.HintControl) {
						t.Fatalf("%v with %d more: %q %q is at %v", config.Size, n, b.Cap, b.Label, b.box)
					}
					taken, seen = append(taken, b), seen.With(b.Action)
				}
			}
			if want&^seen != 0 {
				t.Errorf("%v with %d more: the actions %b are on no page", config.Size, n, want&^seen)
			}
			if !s.game().screen.Box().ContainsBox(s.notice.box) {
				t.Errorf("%v: the notice at %v covers the toolbar", config.Size, s.notice.box)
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
	for _, size := range [][2]float64{{960, 540}, {390, 784}, {844, 330}, {667, 315}, {568, 260}, {320, 508}, {844, 270}, {568, 210}, {320, 210}} {
		screen := play.Screen{Width: size[0], Height: size[1], Touch: true}
		m := newMenu(make([]play.Scene, 5), nil, nil)
		m.Layout(screen)
		for i, c := range m.cards {
			overlaps := func(o *card) bool { return o.box.Overlaps(c.box) }
			if !screen.Box().ContainsBox(c.box) || c.box.Overlaps(m.header) || slices.ContainsFunc(m.cards[:i], overlaps) ||
				c.box.Size().Y < play.MinTarget || c.text.Size().X < 110 || c.text.Size().Y < 24 || c.text.Overlaps(c.preview) {
				t.Errorf("%v: card %d is at %v, with its text at %v", size, i, c.box, c.text)
			}
		}
	}
}

func TestTheGameIsInterruptedByWhatTakesThePlayersEyes(t *testing.T) {
	for name, c := range map[string]struct {
		do   func(rig)
		want bool
	}{
		"turning the phone": {func(s rig) { s.resize(play.V(844, 390), 1) }, true},
		"File":              {func(s rig) { s.tap("File") }, true},
		"a refused file":    {func(s rig) { s.dropFile("empty.png", nil) }, true},
		"news":              {func(s rig) { s.notice = news("Saved.") }, false},
	} {
		s := newRig(t, phone)
		s.game().inputs = nil
		c.do(s)
		s.idle(2)
		if slices.ContainsFunc(s.game().inputs, func(in play.Input) bool { return in.Interrupted }) != c.want || s.game().last().Interrupted {
			t.Errorf("%s: the game gets %+v", name, s.game().inputs)
		}
	}
}

func TestAPressOnANoticeDoesNotReachTheGame(t *testing.T) {
	s := newRig(t, desktop)
	s.key(actionFile)
	if s.hold(mouse, play.V(20, 20), 2); s.game().last().Pointer.Held {
		t.Error("it went through")
	}
}

func TestTheGameKnowsWhenTheMouseIsAway(t *testing.T) {
	s := newRig(t, desktop)
	for _, y := range []float64{100, 580, 100} {
		s.tick(reading{hover: new(play.V(100, y))})
		if s.idle(1); s.game().last().Pointer.Away != (y == 580) {
			t.Errorf("at %v it gets %+v", y, s.game().last().Pointer)
		}
	}
}

func TestLabelsNameTheKeysOfTheLayout(t *testing.T) {
	keys := []ebiten.Key{ebiten.KeyZ, ebiten.KeyQ, ebiten.KeyMinus, ebiten.KeyEqual, ebiten.Key1, ebiten.KeySpace}
	s := newRig(t, desktop)
	for i, key := range keys {
		s.game().extra = append(s.game().extra, play.Bind(renew+1+play.Action(i), key.String(), key))
	}
	s.idle(1)
	for _, layout := range [][2]string{
		{"z,q,-,=,1, ", "Z Q − + 1 Space"}, {"y,q,ß,´,1,", "Y Q ß ´ 1 Space"}, {"w,a,),=,&,", "W A ) + 1 Space"},
		{"я,й,-,=,1,", "Z Q − + 1 Space"}, {",,,,,", "Z Q − + 1 Space"},
	} {
		names := strings.Split(layout[0], ",")
		for range 120 {
			s.keyboard.update(s.bar.buttons, func(key ebiten.Key) string {
				if i := slices.Index(keys, key); i >= 0 {
					return names[i]
				}
				return ""
			})
		}
		s.idle(1)
		var caps []string
		for _, key := range keys {
			caps = append(caps, s.button(key.String()).Cap)
		}
		if got := strings.Join(caps, " "); got != layout[1] {
			t.Errorf("keys that type %s are called %s", layout[0], got)
		}
	}
}

func TestAButtonKeepsItsPlaceWhileOthersChangeOrGo(t *testing.T) {
	s := newRig(t, phone)
	last := play.Bind(renew+2, "Last")
	s.game().extra = []play.Control{play.Bind(renew+1, "← Walk"), last}
	s.idle(1)
	box, screen := s.button("Last").box, s.game().screen
	for _, label := range []string{"← Swing", "Go", "", "← Walk"} {
		s.game().extra[0].Label = label
		if s.idle(1); s.button("Last").box != box {
			t.Errorf("%q moved its neighbour", label)
		}
	}
	for i := range play.Action(20) {
		s.game().extra = append(s.game().extra, play.Bind(renew+3+i, "Added"))
	}
	s.idle(1)
	if s.tap("Menu"); s.session != nil || s.sessions[&s.config.Scenes[0]].current.screen != screen {
		t.Error("more buttons changed the stage")
	}
}
