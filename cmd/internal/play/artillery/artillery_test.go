package artillery

import (
	"slices"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/terrain"
)

func open(t testing.TB, setup play.Setup) *game {
	t.Helper()
	g, err := start(setup)
	if err != nil {
		t.Fatal(err)
	}
	return g.(*game)
}

func (g *game) run(t testing.TB, ticks int, in play.Input) {
	for range ticks {
		if err := g.Update(&in); err != nil {
			t.Fatal(err)
		}
		in.Pressed, in.Pointer.Pressed, in.Pointer.Released = 0, false, false
	}
}

func (g *game) hold(t testing.TB, a play.Action, ticks int) {
	keys := play.Actions(0).With(a)
	g.run(t, ticks, play.Input{Held: keys, Pressed: keys})
	g.run(t, 1, play.Input{Released: keys})
}

// drag is a finger's, which is nowhere until it comes down.
func (g *game) drag(t testing.TB, from, by collide.Vec) {
	g.run(t, 1, play.Input{Pointer: play.Pointer{At: from, From: from, Touch: true, Held: true, Pressed: true}})
	g.run(t, 5, play.Input{Pointer: play.Pointer{At: from.Add(by), From: from, Touch: true, Held: true}})
	g.run(t, 1, play.Input{Pointer: play.Pointer{At: from.Add(by), From: from, Touch: true, Released: true}})
}

func (g *game) await(t testing.TB, turn int) {
	t.Helper()
	for ticks := 0; g.match.Turn != turn; ticks++ {
		if g.run(t, 1, play.Input{}); ticks > 5000 {
			t.Fatalf("still in turn %d", g.match.Turn)
		}
	}
}

func (g *game) onStage(p collide.Vec) collide.Vec { return g.director.camera.ToScreen(p) }

func TestKeysAimChargeAndFire(t *testing.T) {
	g := open(t, play.Setup{Seed: 1})
	m := g.match
	g.hold(t, left, 1)
	g.hold(t, raise, 200)
	g.hold(t, nextWeapon, 1)
	if aim := m.Unit().Aim; aim.X >= 0 || aim.Y > -0.99 || m.Phase != rules.Aiming {
		t.Fatalf("aim %v in phase %d", aim, m.Phase)
	}
	if g.hold(t, fire, chargeTicks/2-1); m.Phase != rules.Flying || m.Power != 0.5 || m.Shot.Weapon != rules.Grenade {
		t.Errorf("a %v at power %v in phase %d", m.Shot.Weapon, m.Power, m.Phase)
	}
}

func TestFingerPicksPansCancelsAndFires(t *testing.T) {
	g := open(t, play.Setup{Seed: 1})
	m := g.match
	if g.drag(t, g.hud.slot(rules.Drill).Center(), collide.Vec{}); m.Team().Weapon != rules.Drill {
		t.Errorf("picked a %v", m.Team().Weapon)
	}
	before := g.onStage(m.Unit().Center())
	g.drag(t, play.V(480, 80), play.V(-40, 50))
	if moved := g.onStage(m.Unit().Center()).Sub(before); moved.Sub(play.V(-40, 50)).Len() > 4 {
		t.Errorf("the view moved by %v", moved)
	}
	if g.drag(t, g.onStage(m.Unit().Center()), play.V(5, 5)); m.Shots != 0 {
		t.Error("a tap fired")
	}
	g.drag(t, g.onStage(m.Unit().Center()), play.V(-120, -160))
	if m.Phase != rules.Flying || m.Power != 1 || m.Unit().Aim.Sub(play.V(-0.6, -0.8)).Len() > 0.01 {
		t.Errorf("aim %v at power %v in phase %d", m.Unit().Aim, m.Power, m.Phase)
	}
}

func TestZoomOutShowsTheWholeWidth(t *testing.T) {
	g := open(t, play.Setup{Seed: 28})
	g.hold(t, overview, 200)
	if seen := g.director.camera.Visible(play.Desktop().Rect()); seen.Min.X > 4 || seen.Max.X < g.match.Map.Bounds().Dx()-4 {
		t.Errorf("it shows %v", seen)
	}
}

func TestRewindTakesBackTheComputersReplyToo(t *testing.T) {
	g := open(t, play.Setup{Seed: 1})
	hash := g.match.Map.Hash()
	g.hold(t, fire, 30)
	g.await(t, 2)
	if g.match.Map.Hash() == hash {
		t.Fatal("no crater")
	}
	if g.hold(t, rewind, 1); g.match.Turn != 0 || g.match.Map.Hash() != hash || !g.listening() {
		t.Errorf("in turn %d", g.match.Turn)
	}
}

func TestTwoPlayersEachFireAndRewind(t *testing.T) {
	g := open(t, play.Setup{Seed: 1})
	g.hold(t, players, 1)
	g.hold(t, fire, 30)
	g.await(t, 1)
	if g.run(t, 600, play.Input{}); g.match.Shots != 1 {
		t.Fatal("the computer played")
	}
	g.hold(t, fire, 30)
	g.await(t, 2)
	if g.hold(t, rewind, 1); g.match.Turn != 1 {
		t.Errorf("in turn %d", g.match.Turn)
	}
}

func TestCameraFollowsTheDemoIntoTheNextMatch(t *testing.T) {
	breadth.OnlyFull(t)
	tall, err := terrain.New(3000, 4000, &terrain.Options{MaterialAt: func(_, y int) terrain.Material {
		if y/100 == 10 {
			return terrain.Ground
		}
		return terrain.Air
	}})
	if err != nil {
		t.Fatal(err)
	}
	for _, level := range []*terrain.Map{nil, tall} {
		g, stage := open(t, play.Setup{Seed: 1, Level: level}), collide.BoxFromRect(play.Desktop().Rect())
		for m := g.match; g.match == m; g.run(t, 1, play.Input{Demo: true}) {
			if at := g.onStage(m.Shot.Position); m.Phase == rules.Flying && !stage.Contains(at) && m.Shot.Position.X > 0 && m.Shot.Position.X < float64(m.Map.Bounds().Dx()) {
				t.Fatalf("in turn %d the shot is at %v", m.Turn, at)
			}
			if at := g.onStage(m.Unit().Center()); m.Phase == rules.Aiming && g.turnTicks > 90 && !stage.Contains(at) {
				t.Fatalf("in turn %d the unit is at %v", m.Turn, at)
			}
		}
	}
}

func TestOnlyAFinishedDragFires(t *testing.T) {
	g := open(t, play.Setup{Seed: 1})
	g.run(t, 200, play.Input{})
	unit := g.onStage(g.match.Unit().Center())
	for x := 0.0; x < gripRadius; x += 5 {
		if g.drag(t, unit.Add(play.V(x, -x/4)), play.V(3, 0)); g.match.Shots != 0 {
			t.Fatalf("a click %v from the puffin fired", x)
		}
	}
	far, space := unit.Add(play.V(80, -80)), play.Actions(0).With(fire)
	pressed := play.Input{Pointer: play.Pointer{At: unit, From: unit, Held: true, Pressed: true}}
	dragging := play.Input{Pointer: play.Pointer{At: far, From: unit, Held: true}}
	for name, inputs := range map[string][]play.Input{
		"lost focus":      {pressed, dragging, {Interrupted: true, Pointer: play.Pointer{At: far, From: unit, Cancelled: true}}},
		"a second finger": {pressed, dragging, {Pointer: play.Pointer{At: far, From: unit, Cancelled: true}}},
		"a charging key":  {{Pressed: space, Held: space}, {Held: space}, {Interrupted: true}},
	} {
		g.run(t, 1, inputs[0])
		if g.run(t, 1, inputs[1]); g.match.Power == 0 {
			t.Errorf("%s: no charge", name)
		}
		g.run(t, 1, inputs[2])
		if g.run(t, 5, play.Input{}); g.match.Shots != 0 || g.match.Power != 0 {
			t.Fatalf("%s: %d shots, and power %v", name, g.match.Shots, g.match.Power)
		}
	}
}

func TestRewindAfterWalkingIntoTheSea(t *testing.T) {
	ledges, err := terrain.New(1000, 500, nil) // With nowhere to stand, each unit gets a girder.
	if err != nil {
		t.Fatal(err)
	}
	g := open(t, play.Setup{Seed: 1, Level: ledges})
	before := g.match.Units
	g.hold(t, right, 80)
	if g.await(t, 2); !g.match.Units[1].Gone {
		t.Fatal("it did not drown")
	}
	if g.hold(t, rewind, 1); g.match.Turn != 0 || g.match.Units != before || !g.listening() {
		t.Errorf("in turn %d: %+v", g.match.Turn, g.match.Units)
	}
}

func TestNewMatchLeavesTheOldOneToResume(t *testing.T) {
	var next *game
	g := open(t, play.Setup{Seed: 1, Replace: func(with play.Game) { next = with.(*game) }})
	g.hold(t, fire, 30)
	g.await(t, 1)
	state, hash := g.match.State, g.match.Space.Hash()
	g.run(t, 1, play.Input{Pressed: play.Actions(0).With(restart)})
	next.run(t, 600, play.Input{Demo: true})
	if g.match.State != state || g.match.Space.Hash() != hash || !g.match.CanRewind() || next.match.Shots == 0 {
		t.Errorf("the old match is in turn %d, and the new one has had %d shots", g.match.Turn, next.match.Shots)
	}
}

// phones are the stages of 390 × 844 and 844 × 390, and of a smaller phone.
var phones = []play.Screen{{Width: 390, Height: 740, Touch: true}, {Width: 844, Height: 334, Touch: true}, {Width: 320, Height: 464, Touch: true}}

func TestHUDFitsEveryScreen(t *testing.T) {
	for _, s := range append([]play.Screen{play.Desktop()}, phones...) {
		h := newHUD(s)
		boxes := []collide.Box{h.teams[0], h.teams[1], h.wind, h.tray, h.legs, h.hint}
		for i, b := range boxes {
			if !s.Box().ContainsBox(b) || slices.ContainsFunc(boxes[:i], b.Overlaps) {
				t.Errorf("on %v, box %d at %v is off the stage or over another", s, i, b)
			}
		}
		for w := rules.Shell; w <= rules.Rope; w++ {
			if picked, _ := h.weaponAt(h.slot(w).Center()); picked != w || min(h.slot(w).Size().X, h.slot(w).Size().Y) < play.MinTarget {
				t.Errorf("on %v, the %v at %v picks the %v", s, w, h.slot(w), picked)
			}
		}
	}
}

func TestFingersPinchAndReachFullPowerOnAPhone(t *testing.T) {
	for _, s := range phones {
		g := open(t, play.Setup{Seed: 1})
		g.Layout(s)
		g.run(t, 200, play.Input{})
		unit := g.onStage(g.match.Unit().Center())
		zoom, drag := g.director.zoom, play.V(0.8, -0.6).Scale(fullDrag(s)+1)
		if !g.hud.open.Contains(unit) || !s.Box().Contains(unit.Add(drag)) {
			t.Errorf("on %v the puffin is at %v", s, unit)
		}
		if g.run(t, 1, play.Input{Pointer: play.Pointer{At: unit, Touch: true, Pinch: 1}}); g.director.zoom != 2*zoom || g.match.Shots != 0 {
			t.Errorf("on %v a pinch zoomed from %v to %v, with %d shots", s, zoom, g.director.zoom, g.match.Shots)
		}
		if g.drag(t, g.onStage(g.match.Unit().Center()), drag); g.match.Shots != 1 || g.match.Power != 1 {
			t.Errorf("on %v: %d shots, at power %v", s, g.match.Shots, g.match.Power)
		}
	}
}
