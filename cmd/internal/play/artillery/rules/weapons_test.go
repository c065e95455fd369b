package rules

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play/artillery/isles"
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
	if m.Map.Material(at.X, at.Y+37) == terrain.Ground || !m.Map.Solid(at.X, at.Y+39) {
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
	m.place(3, bodyAt(260, floor))
	seen := shoot(t, m, Shell, 1, 0, 1)
	if x := seen[Exploded][0].At.X; math.Abs(x-(260-UnitWidth/2-shotRadius)) > 0.01 || m.Units[3].Health != 50 {
		t.Errorf("burst at x = %v, leaving health %d", x, m.Units[3].Health)
	}
}

func TestDirectHitThrowsFar(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(0, floor, 1200, floor+50), terrain.Rock) // or it would fly out of a crater anyway
	m.place(3, bodyAt(240, floor))
	if shoot(t, m, Shell, 1, -0.05, 1); m.Units[3].Center().X < 340 {
		t.Errorf("thrown to %v", m.Units[3].Body)
	}
}

func TestShotFallsBackOnItsOwner(t *testing.T) {
	m := plain(t)
	if seen := shoot(t, m, Shell, 0, -1, 0.3); seen[Exploded][0].At.Y > floor-UnitHeight || m.Units[1].Health != 50 {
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
	path, _ := m.Preview(nil, 0.7, 20)
	repeat(t, m, Command{Power: 0.7, Fire: true}, 20)
	if path[19] != m.Shot.Position {
		t.Errorf("previewed %v, flew to %v", path[19], m.Shot.Position)
	}
}

func TestGrenadeBouncesUntilItsFuseEnds(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(450, 100, 452, floor), terrain.Ground)
	hash := m.Map.Hash()
	seen := repeat(t, m, Command{Weapon: Grenade, Aim: collide.Vec{X: 1, Y: -0.5}, Power: 0.7, Fire: true}, fuseTicks-1)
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
	for earth, want := range map[int]float64{0: 330 - shotRadius, 30: 330 - boreRadius + 3} {
		m := plain(t)
		fill(t, m, image.Rect(330-earth, 100, 340, floor), terrain.Ground)
		fill(t, m, image.Rect(330, 100, 340, floor), terrain.Rock)
		seen := shoot(t, m, Drill, 1, -0.1, 1)
		if x := seen[Exploded][0].At.X; math.Abs(x-want) > boreSpeed || m.Map.Count(terrain.Only(terrain.Rock)) != 2000 {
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
			if _, refusal := m.Beam(); refusal != "" && rise <= 0 {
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
		"through a unit":  func(m *Match) { m.place(3, bodyAt(240, floor)) },
		"through a crate": func(m *Match) { crate(t, m, 230) },
		"on sand":         func(m *Match) { fill(t, m, image.Rect(150, floor, 250, floor+20), isles.Sand) },
		"with none left":  func(m *Match) { m.Team().Girders = 0 },
		"off the map":     func(m *Match) { m.place(m.Active, bodyAt(1190, floor)) },
		"inside a hill":   func(m *Match) { fill(t, m, image.Rect(208, 100, 400, floor), terrain.Ground) },
	} {
		m := plain(t)
		prepare(m)
		hash, girders := m.Map.Hash(), m.Team().Girders
		if seen := shoot(t, m, Girder, 1, -0.3, 0); len(seen[Refused]) != 1 || m.Map.Hash() != hash || m.Team().Girders != girders || m.CanRewind() {
			t.Errorf("%s: %v", name, seen)
		}
	}
}

// toward returns the aim at some degrees below the horizontal, to the left or the right.
func toward(way float64, degrees int) collide.Vec {
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
	return collide.Vec{X: way * cos, Y: sin}
}

func TestTunnelsCanBeWalkedAtEverySlope(t *testing.T) {
	for degrees := 10; degrees <= 70; degrees += 3 {
		m, aim := plain(t), toward(float64(degrees%2*2-1), degrees)
		m.place(3, bodyAt(1100, floor))
		m.place(1, bodyAt(600, floor))
		end := shoot(t, m, Drill, aim.X, aim.Y, 1)[Exploded][0].At
		m.Active = 1
		if repeat(t, m, Command{Walk: int(math.Copysign(1, aim.X))}, FullLegs); (m.Unit().Center().X-end.X)*aim.X < -UnitWidth || m.Unit().Body.Min.Y < floor {
			t.Errorf("at %d°, the tunnel ends at %v and the walk at %v", degrees, end, m.Unit().Center())
		}
	}
}

func TestShotClearsAUnitThatOverlapsItsOwner(t *testing.T) {
	for offset := 1 - UnitWidth; offset < UnitWidth; offset += 3 {
		for _, w := range []Weapon{Shell, Grenade, Drill} {
			m := plain(t)
			m.place(0, bodyAt(200+offset, floor))
			if seen := shoot(t, m, w, 1, -0.5, 0.6); m.Health(0) != 3*FullHealth || seen[Exploded][0].At.X < 400 {
				t.Errorf("with a teammate %d aside, a %v burst at %v", offset, w, seen[Exploded][0].At)
			}
		}
	}
}

func TestPreviewShowsAnEarlyBurst(t *testing.T) {
	for name, obstruct := range map[string]func(*Match){
		"teammate": func(m *Match) { m.place(0, bodyAt(200+UnitWidth, floor)) },
		"crate":    func(m *Match) { crate(t, m, 240) },
		"wall":     func(m *Match) { fill(t, m, image.Rect(260, 100, 270, floor), terrain.Ground) },
	} {
		m := plain(t)
		obstruct(m)
		repeat(t, m, Command{Aim: collide.Vec{X: 1, Y: -0.1}}, 60)
		path, burst := m.Preview(nil, 0.8, 24)
		if at := shoot(t, m, 0, 0, 0, 0.8)[Exploded][0].At; !burst || path[len(path)-1] != at {
			t.Errorf("%s: previewed %v (burst: %v), and it burst at %v", name, path, burst, at)
		}
	}
}

func TestGirderJoinsTheGroundAndFallsWhenCut(t *testing.T) {
	for _, way := range []float64{-1, 1} {
		for _, degrees := range []int{-89, -60, -30, -6, 0, 6, 45} {
			// The unit has only its heel on a pillar, so there is nothing under its toe.
			m, aim := plain(t), toward(way, degrees)
			heel := 200 - int(way)*8
			dig(t, m, image.Rect(80, floor, 320, 500))
			fill(t, m, image.Rect(heel-2, floor, heel+2, 500), terrain.Ground)
			seen := shoot(t, m, Girder, aim.X, aim.Y, 0)
			if pieces := m.Map.Pieces(terrain.Filter{}); len(seen[Built]) != 1 || len(pieces) != 1 {
				t.Fatalf("along %v: %v, and the map is %d pieces", aim, seen, len(pieces))
			}
			m.explode(collide.Vec{X: 200, Y: floor}, lastGasp)
			if repeat(t, m, Command{}, 200); largest(m).Mass < 400 || largest(m).Position.Y < floor+50 {
				t.Errorf("along %v, what fell is %+v", aim, largest(m))
			}
		}
	}
}

func TestRopeSwingsAcrossAGap(t *testing.T) {
	m := plain(t)
	dig(t, m, image.Rect(215, floor, 385, 600))
	fill(t, m, image.Rect(280, 100, 320, 110), terrain.Rock)
	if seen := shoot(t, m, Rope, -1, -1, 0); len(seen[Refused]) != 1 || m.Roped() || m.CanRewind() {
		t.Fatalf("thrown at the sky: %v", seen)
	}
	if seen := shoot(t, m, Rope, 100, -178, 0); len(seen[Hooked]) != 1 || !m.Roped() {
		t.Fatalf("thrown at rock: %v", seen)
	}
	repeat(t, m, Command{Climb: 1}, 15)
	for ticks := 0; m.Unit().Center().X < 390 && ticks < 200; ticks++ {
		repeat(t, m, Command{Walk: 1}, 1)
	}
	repeat(t, m, Command{Jump: true}, 1)
	if repeat(t, m, Command{}, 100); m.Roped() || m.Unit().Body.Min.X < 380 || m.Unit().Health != FullHealth || m.Turn != 0 {
		t.Errorf("at %v with health %d in turn %d", m.Unit().Body, m.Unit().Health, m.Turn)
	}
}

func TestRopeTowsACrate(t *testing.T) {
	m := plain(t)
	crate(t, m, 300)
	seen := shoot(t, m, Rope, 1, 0, 0)
	if repeat(t, m, Command{Climb: 1}, 100); len(seen[Hooked]) != 1 || largest(m).Position.X > 240 {
		t.Errorf("%v, leaving the crate at %v", seen, largest(m).Position)
	}
}

func TestShotFromTheRopeLetsGo(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(180, 150, 220, 160), terrain.Rock)
	shoot(t, m, Rope, 0, -1, 0)
	if repeat(t, m, Command{Climb: 1}, 500); m.Unit().Grounded || m.Rope().Length > shortestRope {
		t.Fatalf("at %v on %v of rope", m.Unit().Body, m.Rope().Length)
	}
	if seen := shoot(t, m, Shell, 1, 0, 1); len(seen[Exploded]) != 1 || m.Roped() || !m.Units[1].Grounded {
		t.Errorf("%v, leaving the unit at %v", seen, m.Units[1].Body)
	}
}

func TestGirderReachesFirmGroundUnderALittleSand(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(100, floor, 400, floor+8), isles.Sand)
	if seen := shoot(t, m, Girder, 1, -0.1, 0); len(seen[Built]) != 1 || len(m.Map.Pieces(m.firm)) != 1 {
		t.Errorf("%v, and the firm ground is %d pieces", seen, len(m.Map.Pieces(m.firm)))
	}
}

func TestNoGirderFloatsOnGeneratedLevels(t *testing.T) {
	for _, seed := range []uint64{1, 3} {
		start := begin(t, generated(t, seed), seed).now()
		for unit := range start.state.Units {
			start.state.Active = unit
			m := start.fork()
			way := m.Unit().Facing()
			aim := toward(way, -6)
			if shoot(t, m, Girder, aim.X, aim.Y, 0); len(m.Map.Pieces(m.firm)) > len(start.fork().Map.Pieces(m.firm)) {
				t.Errorf("seed %d: the girder of unit %d floats", seed, unit)
			}
		}
	}
}

func TestTunnelIntoAGeneratedHillCanBeWalked(t *testing.T) {
	m, aim := begin(t, generated(t, 1), 1), toward(1, 19)
	end := shoot(t, m, Drill, aim.X, aim.Y, 1)[Exploded][0].At
	m.Active = 1
	start := m.Unit().Center()
	if repeat(t, m, Command{Walk: 1}, 200); end.X < start.X+3*UnitWidth || m.Unit().Center().X < end.X-UnitWidth {
		t.Errorf("from %v, the tunnel ends at %v and the walk at %v", start, end, m.Unit().Center())
	}
}

func TestAShotInMidJumpIsRefusedAloud(t *testing.T) {
	m := plain(t)
	repeat(t, m, Command{}, 2)
	repeat(t, m, Command{Jump: true}, 1)
	repeat(t, m, Command{}, 5)
	if seen := repeat(t, m, Command{Fire: true, Power: 1}, 1); len(seen[Refused]) != 1 || seen[Refused][0].Refusal != InMidAir || m.Shots != 0 {
		t.Errorf("%d shots, and %+v", m.Shots, seen)
	}
}
