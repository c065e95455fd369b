package rules

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play/artillery/isles"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// mushroom returns a plain with a cap, 100 × 20, on a crooked stem that a level shot cuts.
func mushroom(t *testing.T) *Match {
	m := plain(t)
	fill(t, m, image.Rect(300, 265, 304, floor), terrain.Ground)
	fill(t, m, image.Rect(300, 265, 400, 269), terrain.Ground)
	fill(t, m, image.Rect(396, 230, 400, 269), terrain.Ground)
	fill(t, m, image.Rect(396, 210, 496, 230), terrain.Ground)
	return m
}

func TestCutGroundTopplesWithItsRider(t *testing.T) {
	m := mushroom(t)
	m.place(3, bodyAt(430, 210))
	seen := shoot(t, m, Shell, 1, -0.03, 1)
	repeat(t, m, Command{}, 100)
	top := largest(m)
	if tilt := top.Rotation.Axes()[0].Y; len(seen[Thudded]) == 0 || m.Map.Solid(450, 215) || !top.Asleep || tilt < 0.2 {
		t.Errorf("after %d thuds the cap is %+v", len(seen[Thudded]), top)
	}
	if rider := m.Units[3]; !rider.Still() || rider.Body.Max.Y < 230 || rider.Body.Max.Y >= floor || rider.Health != FullHealth {
		t.Errorf("the rider is at %v with health %d", rider.Body, rider.Health)
	}
}

func TestFallingGroundCrushesOnceAndItsVictimDigsOut(t *testing.T) {
	m := mushroom(t)
	fill(t, m, image.Rect(396, 150, 560, 269), terrain.Ground)
	m.place(3, bodyAt(480, floor))
	shoot(t, m, Shell, 1, -0.03, 1)
	repeat(t, m, Command{}, 100)
	if u := m.Units[3]; u.Health != FullHealth-crushDamage || u.Body.Max.Y != floor || largest(m).Bounds().Max.Y < floor-1 {
		t.Errorf("the victim is at %v with health %d, under %v", u.Body, u.Health, largest(m).Bounds())
	}
}

func TestCutGroundSinks(t *testing.T) {
	m := mushroom(t)
	dig(t, m, image.Rect(320, floor, 560, 600))
	seen := shoot(t, m, Shell, 1, -0.03, 1)
	if repeat(t, m, Command{}, 60); len(seen[Splashed]) != 1 || m.Space.Len() != 0 || m.Map.Solid(450, 215) {
		t.Errorf("%d splashes, and %d bodies left", len(seen[Splashed]), m.Space.Len())
	}
}

func TestRockShieldsFromABlast(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(580, 200, 584, floor), terrain.Rock)
	m.place(4, bodyAt(540, floor))
	if m.explode(collide.Vec{X: 570, Y: floor - 10}, Shell.charge()); m.Units[3].Health != FullHealth || m.Units[4].Health == FullHealth {
		t.Errorf("health %d behind the rock, and %d before it", m.Units[3].Health, m.Units[4].Health)
	}
}

func TestCratesArePushedAndThrown(t *testing.T) {
	m := plain(t)
	crate(t, m, 230)
	repeat(t, m, Command{Walk: 1}, 100)
	pushed := largest(m).Position.X
	if pushed < 250 {
		t.Errorf("pushed to x = %v", pushed)
	}
	m.explode(collide.Vec{X: pushed - 50, Y: floor}, Shell.charge())
	if repeat(t, m, Command{}, 100); largest(m).Position.X < pushed+30 {
		t.Errorf("thrown from x = %v to %v", pushed, largest(m).Position.X)
	}
}

func TestLevelsStartWithCratesAtRest(t *testing.T) {
	for seed := range 4 * *cases {
		m := begin(t, generated(t, seed), seed)
		for _, b := range m.Space.Bodies() {
			if !b.Asleep || math.Abs(b.Rotation.Axes()[0].Y) > 0.5 {
				t.Errorf("seed %d: a crate is %+v", seed, b)
			}
		}
		if m.Space.Len() < 3 {
			t.Errorf("seed %d has %d crates", seed, m.Space.Len())
		}
	}
}

func TestBlastThrowsSoilThatLandsWithinTheTurn(t *testing.T) {
	m := plain(t)
	shoot(t, m, Shell, 1, -1, 0.3)
	if soil := m.Map.Count(terrain.Only(isles.Soil)); soil < 100 || m.Space.ParticleCount() != 0 {
		t.Errorf("%d pixels of soil have landed, and %d fly", soil, m.Space.ParticleCount())
	}
}

func TestSandRunsOutAndDoesNotTrapAUnit(t *testing.T) {
	m := plain(t)
	fill(t, m, image.Rect(500, 100, 700, 110), terrain.Rock)
	fill(t, m, image.Rect(540, 110, 660, 200), terrain.Ground)
	fill(t, m, image.Rect(545, 110, 655, 195), isles.Sand)
	m.explode(collide.Vec{X: 600, Y: 205}, lastGasp)
	repeat(t, m, Command{}, 900)
	heap := m.Map.Mask(image.Rect(400, 220, 800, floor), terrain.Only(isles.Sand)).Count()
	if u := m.Units[3]; heap < 1000 || !u.Still() || m.Map.OverlapsBox(u.Box(), terrain.Filter{}) {
		t.Errorf("%d pixels ran out, and the unit is at %v", heap, u.Body)
	}
}
