package rules

import (
	"bytes"
	"image"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

func TestWalkingIsRationed(t *testing.T) {
	m := plain(t)
	if repeat(t, m, Command{Walk: 1, Jump: true}, 2*FullLegs); m.Legs != 0 {
		t.Errorf("jumping left %d", m.Legs)
	}
	m = plain(t)
	if repeat(t, m, Command{Walk: 1}, 2*FullLegs); m.Unit().Body != bodyAt(200+FullLegs, floor) {
		t.Errorf("walked to %v", m.Unit().Body)
	}
}

// Otherwise a unit could shove an enemy into the sea, and still have its shot.
func TestUnitsPassEachOther(t *testing.T) {
	m := plain(t)
	m.place(3, bodyAt(240, floor))
	if repeat(t, m, Command{Walk: 1}, 100); m.Unit().Body != bodyAt(300, floor) || m.Units[3].Body != bodyAt(240, floor) {
		t.Errorf("they are at %v and %v", m.Unit().Body, m.Units[3].Body)
	}
}

func TestJumpClearsWhatStopsAWalk(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(220, floor-30, 400, floor), terrain.Ground)
	if repeat(t, m, Command{Walk: 1}, 40); m.Unit().Body.Max.X != 220 {
		t.Fatalf("walked to %v", m.Unit().Body)
	}
	repeat(t, m, Command{Jump: true}, 1)
	if repeat(t, m, Command{}, 80); m.Unit().Body.Max.Y != floor-30 || m.Unit().Health != FullHealth {
		t.Errorf("jumped to %v with health %d", m.Unit().Body, m.Unit().Health)
	}
}

func TestFallsHurtAndWaterDrowns(t *testing.T) {
	m := plain(t)
	dig(t, m, image.Rect(180, floor, 220, 500))
	if repeat(t, m, Command{}, 100); m.Unit().Health == FullHealth || m.Unit().Health < FullHealth-worstFall {
		t.Errorf("a fall left health %d", m.Unit().Health)
	}
	dig(t, m, image.Rect(180, floor, 220, 600))
	if seen := repeat(t, m, Command{}, 150); !m.Units[1].Gone || m.Units[1].Health != 0 || len(seen[Splashed]) != 1 || m.Turn != 1 {
		t.Errorf("%+v in turn %d", m.Units[1], m.Turn)
	}
}

func TestShotSinks(t *testing.T) {
	m := plain(t)
	hash := m.Map.Hash()
	if seen := shoot(t, m, Shell, -1, -1, 1); len(seen[Splashed]) != 1 || len(seen[Exploded]) != 0 || m.Map.Hash() != hash {
		t.Errorf("%v", seen)
	}
}

func TestTurnsGoRoundTheLiving(t *testing.T) {
	m := plain(t)
	m.Units[5].Health = 0
	m.remove(&m.Units[5])
	var order []int
	for range 7 {
		order = append(order, m.Active)
		shoot(t, m, Shell, -m.Unit().Facing(), -1, 1)
	}
	if want := []int{1, 4, 2, 3, 0, 4, 1}; !slices.Equal(order, want) {
		t.Errorf("got %v, want %v", order, want)
	}
}

func TestBeatenUnitBurstsAndEndsTheMatch(t *testing.T) {
	m := plain(t)
	m.Units[3].Health = 1
	for _, i := range []int{4, 5} {
		m.Units[i].Health = 0
		m.remove(&m.Units[i])
	}
	if seen := shoot(t, m, Shell, 1, -1, atEnemy); len(seen[Exploded]) != 2 || m.Phase != Over || m.Winner != 0 {
		t.Errorf("%d explosions, phase %d, winner %d", len(seen[Exploded]), m.Phase, m.Winner)
	}
}

func TestTideEndsAStalemate(t *testing.T) {
	m := plain(t)
	for m.Phase != Over && m.Turn < 100 {
		shoot(t, m, Grenade, math.Copysign(1, m.Unit().Center().X-601), -1, 1)
	}
	if m.Phase != Over || m.Winner != Nobody || m.Turn < FloodTurn {
		t.Errorf("phase %d and winner %d in turn %d", m.Phase, m.Winner, m.Turn)
	}
}

func TestWildCommandsAreHarmless(t *testing.T) {
	m := plain(t)
	aim := m.Unit().Aim
	repeat(t, m, Command{Walk: 1000, Weapon: 99, Aim: collide.Vec{X: math.NaN(), Y: math.Inf(1)}, Power: math.NaN()}, 1)
	if u := m.Unit(); u.Aim != aim || m.Power != 0 || m.Team().Weapon != Shell || u.Body != bodyAt(201, floor) {
		t.Errorf("%+v", m.State)
	}
}

// A view is all that can be seen of a match.
type view struct {
	state   State
	hash    uint64
	picture []byte
}

func look(m *Match) view { return view{m.State, m.Space.Hash(), m.Map.Image(m.Map.Bounds()).Pix} }

func (v view) equal(o view) bool {
	return v.state == o.state && v.hash == o.hash && bytes.Equal(v.picture, o.picture)
}

func TestRewindUndoesEachWeaponAndReplaysAlike(t *testing.T) {
	for w := Shell; w <= Girder; w++ {
		m := mushroom(t)
		repeat(t, m, Command{Weapon: w, Aim: collide.Vec{X: 1, Y: -0.1}}, 1)
		before := look(m)
		shoot(t, m, 0, 0, 0, 0.9)
		after := look(m)
		if after.hash == before.hash || bytes.Equal(after.picture, before.picture) {
			t.Fatalf("a %v changed nothing", w)
		}
		if must(t, m.Rewind()); !look(m).equal(before) {
			t.Errorf("a %v was not undone", w)
		}
		if shoot(t, m, 0, 0, 0, 0.9); !look(m).equal(after) {
			t.Errorf("a %v went otherwise the second time", w)
		}
	}
}

func TestRewindPutsAUnitBackOnItsRope(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(180, 150, 220, 160), terrain.Rock)
	shoot(t, m, Rope, 0, -1, 0)
	repeat(t, m, Command{Climb: 1, Walk: 1, Weapon: Shell}, 40)
	before := look(m)
	shoot(t, m, 0, 0, 0, 1)
	if must(t, m.Rewind()); !m.Roped() || !look(m).equal(before) {
		t.Errorf("roped: %v, at %v", m.Roped(), m.Unit().Body)
	}
}

func TestRewindWhileAnIslandFalls(t *testing.T) {
	m := mushroom(t)
	repeat(t, m, Command{Aim: collide.Vec{X: 1, Y: -0.03}}, 1)
	before := look(m)
	if repeat(t, m, Command{Power: 1, Fire: true}, 15); m.Space.Len() != 1 || largest(m).Asleep {
		t.Fatalf("%d bodies", m.Space.Len())
	}
	if must(t, m.Rewind()); !look(m).equal(before) {
		t.Error("not undone")
	}
}

func TestRewindAWholeMatch(t *testing.T) {
	m := begin(t, generated(t, 2), 2)
	before, crates := look(m), maps.Collect(m.Space.Bodies())
	playOut(t, m, NewComputer(2, Shake))
	for range len(m.history) + 1 { // One too many does nothing.
		must(t, m.Rewind())
	}
	if now := look(m); !maps.Equal(maps.Collect(m.Space.Bodies()), crates) || !bytes.Equal(now.picture, before.picture) || m.Health(0)+m.Health(1) != 6*FullHealth || m.Water != before.state.Water {
		t.Errorf("%+v", m.State)
	}
}

func TestRewindOutOfTheSea(t *testing.T) {
	for name, stray := range map[string]func(*Match){
		"walking": func(m *Match) { repeat(t, m, Command{Walk: 1}, 60) },
		"jumping": func(m *Match) { repeat(t, m, Command{Jump: true}, 1) },
		"off a rope": func(m *Match) {
			repeat(t, m, Command{Weapon: Rope, Aim: collide.Vec{X: 1, Y: -1}, Fire: true}, 1)
			repeat(t, m, Command{Climb: 1}, 60)
			repeat(t, m, Command{Jump: true}, 1)
		},
	} {
		m := plain(t)
		dig(t, m, image.Rect(215, floor, 560, 600))
		fill(t, m, image.Rect(300, 150, 400, 160), terrain.Rock)
		stray(m)
		if repeat(t, m, Command{}, 300); !m.Units[1].Gone || m.Turn != 1 {
			t.Fatalf("%s: at %v in turn %d", name, m.Units[1].Body, m.Turn)
		}
		must(t, m.Rewind())
		if repeat(t, m, Command{}, 100); m.Turn != 0 || m.Unit().Body != bodyAt(200, floor) || m.Health(0) != 3*FullHealth || m.Legs != FullLegs {
			t.Errorf("%s: at %v in turn %d with health %d", name, m.Unit().Body, m.Turn, m.Health(0))
		}
	}
}

func TestRewindUndoesAShotAndThenTheWalkBeforeIt(t *testing.T) {
	m := plain(t)
	repeat(t, m, Command{Walk: 1}, 30)
	shoot(t, m, Shell, 1, -1, atEnemy)
	for _, x := range []int{230, 200} {
		if must(t, m.Rewind()); m.Unit().Body != bodyAt(x, floor) || m.Turn != 0 {
			t.Errorf("at %v in turn %d, want x = %d", m.Unit().Body, m.Turn, x)
		}
	}
}
