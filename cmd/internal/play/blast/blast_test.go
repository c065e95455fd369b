package blast

import (
	"image"
	"strings"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/blast/rules"
	"github.com/crater2d/crater/terrain"
)

var screens = []play.Screen{play.Desktop(), {Width: 390, Height: 740, Touch: true}, {Width: 844, Height: 330, Touch: true}, {Width: 320, Height: 416, Touch: true}}

type rig struct {
	*game
	t *testing.T
}

func newRig(t *testing.T, s play.Screen) rig {
	g, err := start(play.Setup{Seed: 3})
	if err != nil {
		t.Fatal(err)
	}
	g.Layout(s)
	return rig{g.(*game), t}
}

func (g rig) tick(in play.Input) {
	if err := g.Update(&in); err != nil {
		g.t.Fatal(err)
	}
}

func (g rig) press(a play.Action) { g.tick(play.Input{Pressed: 1 << a, Repeated: 1 << a}) }

func TestAFingerFiresAsItLiftsUnlessCancelled(t *testing.T) {
	for _, s := range screens[1:] {
		g := newRig(t, s)
		at := g.panes[1].box.Center()
		want := g.camera.ToMap(g.pane.Center()).Pixel()
		down := play.Input{Pointer: play.Pointer{At: at, Touch: true, Held: true, Pressed: true}}
		g.tick(down)
		if g.tick(play.Input{Pointer: play.Pointer{At: at, Touch: true, Cancelled: true}}); g.lab.Shots != 0 {
			t.Errorf("%+v: a cancelled press fired", s)
		}
		g.tick(down)
		if g.tick(play.Input{Pointer: play.Pointer{At: at, Touch: true, Released: true}}); g.lab.Shots != 1 || g.lab.Last.Center != want {
			t.Errorf("%+v: %d shots, the last at %v, want %v", s, g.lab.Shots, g.lab.Last.Center, want)
		}
	}
}

func TestTheStepsFollowTheRadiusAndTheZoom(t *testing.T) {
	g := newRig(t, screens[1])
	for range rules.Kept {
		g.press(step)
	}
	said, tint, zoom := g.explain().detail, g.tints[0].sprite, g.looking().camera.Zoom
	if g.press(larger); g.lab.Step != rules.Kept || g.explain().detail == said || g.tints[0].sprite == tint || g.looking().camera.Zoom >= zoom {
		t.Errorf("with a larger R, step %d says %q at zoom %v", g.lab.Step, g.explain().detail, g.looking().camera.Zoom)
	}
	zoom, level := g.looking().camera.Zoom, g.level
	g.tick(play.Input{Pointer: play.Pointer{At: g.panes[0].box.Center(), Touch: true, Pinch: 1}})
	if g.tick(play.Input{}); g.camera.Zoom < 1.99*zoom || g.level != level || g.lab.Step != rules.Kept {
		t.Errorf("a pinch took the zoom from %v to %v, in step %d", zoom, g.camera.Zoom, g.lab.Step)
	}
}

func TestEveryCaptionFitsAndNamesNoKeyOnTouch(t *testing.T) {
	for _, s := range screens {
		g := newRig(t, s)
		check := func(want string) {
			t.Helper()
			c := g.explain()
			title, detail := g.captionFonts()
			size, said := g.caption.Size(), c.title+". "+c.detail
			if title.Height(len(title.Wrap(c.title, size.X)))+detail.Height(len(detail.Wrap(c.detail, size.X))) > size.Y || !strings.Contains(said, want) ||
				s.Touch && (strings.Contains(said, "key") || strings.Contains(said, "Click")) {
				t.Errorf("%+v: want %q in %v, got %q", s, want, size, said)
			}
		}
		check("either picture")
		for _, c := range []struct {
			action play.Action
			want   string
		}{{wider, "R and R2"}, {switchMode, "Area mode"}, {switchMode, "Connected mode"}, {debug, "normals"}, {step, "1 of 5"}, {step, "2 of 5"}, {step, "3 of 5"}, {step, "4 of 5"}, {step, "5 of 5"}, {step, "same shot"}} {
			g.press(c.action)
			check(c.want)
		}
		for at, want := range map[image.Point]string{{230, 0}: "that is air", {20, levelHeight - 1}: "ock"} {
			if err := g.fire(at); err != nil {
				t.Fatal(err)
			}
			check(want)
		}
	}
}

func TestBlastingRoundASpotLeavesNoSpeck(t *testing.T) {
	g := newRig(t, play.Desktop())
	g.lab.Area = true
	for _, at := range []image.Point{{186, 337}, {160, 337}, {212, 337}, {186, 311}, {186, 363}} {
		if err := g.fire(at); err != nil {
			t.Fatal(err)
		}
	}
	for _, p := range g.lab.TwoRadii.Map.Pieces(terrain.Filter{}) {
		if p.Bounds.Dx() < 13 && p.Bounds.Dy() < 13 {
			t.Errorf("a speck is left at %v", p.Bounds)
		}
	}
}

func TestASpriteIsEnlargedAndTakesACrater(t *testing.T) {
	sprite, err := terrain.New(16, 16, &terrain.Options{MaterialAt: func(_, y int) terrain.Material { return terrain.Material(min(y/4, 1)) }})
	if err != nil {
		t.Fatal(err)
	}
	started, err := start(play.Setup{Level: sprite})
	if err != nil {
		t.Fatal(err)
	}
	g := rig{started.(*game), t}
	g.Layout(play.Desktop())
	g.tick(play.Input{Pointer: play.Pointer{At: g.panes[1].box.Center(), Pressed: true}})
	const whole = 256 * 192
	if side := g.lab.TwoRadii; side.Removed == 0 || side.Removed > whole/10 || side.Map.Count(terrain.Filter{}) != whole-side.Removed {
		t.Errorf("%d pixels went, and %d are left", side.Removed, side.Map.Count(terrain.Filter{}))
	}
}

func TestResetLeavesTheShotsToBeResumed(t *testing.T) {
	g := newRig(t, play.Desktop())
	var next *game
	g.replace = func(with play.Game) { next = with.(*game) }
	whole := g.lab.TwoRadii.Map.Hash()
	g.press(larger)
	if err := g.fire(image.Pt(186, 337)); err != nil {
		t.Fatal(err)
	}
	shot := g.lab.TwoRadii.Map.Hash()
	if g.press(reset); shot == whole || g.lab.TwoRadii.Map.Hash() != shot || g.panes[1].side != &g.lab.TwoRadii {
		t.Error("the shots are lost")
	}
	if next == nil || next.panes[1].side.Map.Hash() != whole || next.lab.Shots != 0 || next.lab.Radius != g.lab.Radius {
		t.Error("the new game is not whole, or has other settings")
	}
}
