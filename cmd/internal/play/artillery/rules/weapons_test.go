package rules

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// atEnemy is the power that lands a shot at 45° just short of a plain's enemy.
const atEnemy = 0.475

func TestShellCratersHurtsAndThrows(t *testing.T) {
	m := plain(t)
	seen := shoot(t, m, Shell, 1, -1, atEnemy)
	if len(seen[Exploded]) != 1 {
		t.Fatalf("explosions: %v", seen[Exploded])
	}
	at, enemy := seen[Exploded][0].At.Pixel(), m.Units[3]
	if m.Map.Solid(at.X, at.Y+37) || !m.Map.Solid(at.X, at.Y+39) {
		t.Errorf("no crater of radius 38 at %v", at)
	}
	if enemy.Health < 50 || enemy.Health > 75 || enemy.Center().X < 640 {
		t.Errorf("a burst at %v left the enemy at %v with health %d", at, enemy.Center(), enemy.Health)
	}
	if m.Health(0) != 3*FullHealth || m.Unit().Team != 1 || m.Turn != 1 {
		t.Errorf("health %d, team %d, turn %d", m.Health(0), m.Unit().Team, m.Turn)
	}
}

func TestShellBurstsOnAUnit(t *testing.T) {
	m := plain(t)
	m.Units[3].Body = bodyAt(260, floor)
	seen := shoot(t, m, Shell, 1, 0, 1)
	if x := seen[Exploded][0].At.X; math.Abs(x-(260-UnitWidth/2-shotRadius)) > 0.01 || m.Units[3].Health > 50 {
		t.Errorf("burst at x = %v, leaving health %d", x, m.Units[3].Health)
	}
}

func TestShotFallsBackOnItsOwner(t *testing.T) {
	m := plain(t)
	if seen := shoot(t, m, Shell, 0, -1, 0.3); seen[Exploded][0].At.Y > floor-UnitHeight || m.Units[1].Health > 50 {
		t.Errorf("burst at %v, leaving health %d", seen[Exploded][0].At, m.Units[1].Health)
	}
}

func TestWindBlowsAllButGrenades(t *testing.T) {
	for _, w := range []Weapon{Shell, Grenade, Drill} {
		calm, windy := plain(t), plain(t)
		windy.Wind = MaxWind
		drift := shoot(t, windy, w, 1, -2, 0.3)[Exploded][0].At.X - shoot(t, calm, w, 1, -2, 0.3)[Exploded][0].At.X
		if w == Grenade && drift != 0 || w != Grenade && drift < 50 {
			t.Errorf("a %v drifts %v", w, drift)
		}
	}
}

func TestPreviewIsThePath(t *testing.T) {
	m := plain(t)
	m.Wind = -MaxWind
	path := m.Preview(nil, 0.7, 20)
	repeat(t, m, Command{Power: 0.7, Fire: true}, 21)
	if path[19] != m.Shot.Position {
		t.Errorf("previewed %v, flew to %v", path[19], m.Shot.Position)
	}
}

func TestGrenadeBouncesUntilItsFuseEnds(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(450, 100, 452, floor), terrain.Ground)
	hash := m.Map.Hash()
	seen := repeat(t, m, Command{Weapon: Grenade, Aim: collide.Vec{X: 1, Y: -0.5}, Power: 0.7, Fire: true}, fuseTicks)
	if len(seen[Bounced]) < 2 || m.Phase != Flying || m.Map.Hash() != hash || m.Shot.Position.X > 440 {
		t.Fatalf("%d bounces, phase %d, at %v", len(seen[Bounced]), m.Phase, m.Shot.Position)
	}
	if seen = repeat(t, m, Command{}, 1); len(seen[Exploded]) != 1 || m.Map.Hash() == hash {
		t.Error("it did not burst on time")
	}
}

func TestDrillLeavesATunnelThatAUnitCanWalk(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(230, 100, 330, floor), terrain.Ground)
	fill(t, m, image.Rect(230, 100, 330, 110), terrain.Rock) // or the hill would fall
	seen := shoot(t, m, Drill, 1, -0.01, 1)
	if x := seen[Exploded][0].At.X; x < 360 {
		t.Fatalf("it burst at x = %v", x)
	}
	m.Active = 1
	if repeat(t, m, Command{Walk: 1}, 140); m.Unit().Center().X < 335 || !m.Map.Solid(280, 260) {
		t.Errorf("walked to %v", m.Unit().Center())
	}
}

func TestRockStopsADrill(t *testing.T) {
	for _, earth := range []int{0, 30} {
		m := plain(t)
		fill(t, m, image.Rect(330-earth, 100, 340, floor), terrain.Ground)
		fill(t, m, image.Rect(330, 100, 340, floor), terrain.Rock)
		seen := shoot(t, m, Drill, 1, -0.1, 1)
		if x := seen[Exploded][0].At.X; math.Abs(x-327) > 0.01 || m.Map.Count(terrain.Only(terrain.Rock)) != 2000 {
			t.Errorf("behind %d of earth, it burst at x = %v", earth, x)
		}
	}
}

func TestGirderBridgesAGap(t *testing.T) {
	m := plain(t)
	dig(t, m, image.Rect(215, floor, 295, 600))
	if seen := shoot(t, m, Girder, 1, 0, 0); len(seen[Built]) != 1 || m.Team().Girders != girdersEach-1 || m.Turn != 0 {
		t.Fatalf("%v, with %d girders left in turn %d", seen, m.Team().Girders, m.Turn)
	}
	if repeat(t, m, Command{Walk: 1}, 120); m.Unit().Body != bodyAt(320, floor) {
		t.Errorf("walked to %v", m.Unit().Body)
	}
}

func TestGirderFitsAtEveryAngleAndMakesARamp(t *testing.T) {
	m := plain(t)
	for _, way := range []float64{-1, 1} {
		for rise := -20.0; rise <= 20; rise += 0.25 {
			m.Unit().Aim = collide.Vec{X: way, Y: rise}.Unit()
			if _, ok := m.Beam(); !ok && rise <= 0 {
				t.Errorf("no girder along %v", m.Unit().Aim)
			}
		}
	}
	shoot(t, m, Girder, 1, -0.6, 0)
	if repeat(t, m, Command{Walk: 1}, 70); m.Unit().Body.Max.Y > floor-35 {
		t.Errorf("walked to %v", m.Unit().Body)
	}
}

func TestGirderIsRefused(t *testing.T) {
	for name, prepare := range map[string]func(*Match){
		"through a unit": func(m *Match) { m.Units[3].Body = bodyAt(240, floor) },
		"with none left": func(m *Match) { m.Team().Girders = 0 },
		"off the map":    func(m *Match) { m.Unit().Body = bodyAt(1190, floor) },
		"inside a hill":  func(m *Match) { fill(t, m, image.Rect(208, 100, 400, floor), terrain.Ground) },
	} {
		m := plain(t)
		prepare(m)
		hash, girders := m.Map.Hash(), m.Team().Girders
		if seen := shoot(t, m, Girder, 1, -0.3, 0); len(seen[Refused]) != 1 || m.Map.Hash() != hash || m.Team().Girders != girders || m.Shots() != 0 {
			t.Errorf("%s: %v", name, seen)
		}
	}
}
