package scenario

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// A vessel is a closed wall round the middle of a square. The pixels of a thin diamond or ring meet only by their corners.
type vessel struct {
	radius, wall float64
	norm         func(dx, dy float64) float64
}

func randomVessel(random *rand.Rand) vessel {
	norms := []func(dx, dy float64) float64{
		func(dx, dy float64) float64 { return max(math.Abs(dx), math.Abs(dy)) },
		func(dx, dy float64) float64 { return math.Abs(dx) + math.Abs(dy) },
		math.Hypot,
	}
	return vessel{float64(9 + random.IntN(10)), float64(1 + random.IntN(4)/3), norms[random.IntN(len(norms))]}
}

func (v vessel) distance(p image.Point) float64 {
	return v.norm(float64(p.X)-v.radius, float64(p.Y)-v.radius)
}

func (v vessel) piece() *terrain.Piece {
	side := 2*int(v.radius) + 1
	return madeOf(scenes.Piece(side, side, func(x, y int) bool {
		d := v.distance(image.Pt(x, y))
		return d <= v.radius && d > v.radius-v.wall
	}), iron)
}

// interior returns the pixels within its wall, in reading order, while it is upright with its middle on a pixel.
func (v vessel) interior(center image.Point) (pixels []image.Point) {
	side, corner := 2*int(v.radius)+1, center.Sub(image.Pt(int(v.radius), int(v.radius)))
	for i := range side * side {
		if p := image.Pt(i%side, i/side); v.distance(p) <= v.radius-v.wall {
			pixels = append(pixels, corner.Add(p))
		}
	}
	return pixels
}

// contents counts a material in a body of the vessel, in the map and in flight. What is in its wall counts if walls is set.
func (v vessel) contents(s *crater.Space, id crater.ID, m terrain.Material, walls bool) (n int) {
	b, _ := s.Body(id)
	count := func(p image.Point) {
		at := b.ToPiece(middle(p))
		if d := v.distance(at.Pixel()); d <= v.radius-v.wall || walls && v.norm(at.X-0.5-v.radius, at.Y-0.5-v.radius) <= v.radius+1.5 {
			n++
		}
	}
	for p := range s.Map().Mask(b.Bounds().Rect(), terrain.Only(m)).Points() {
		count(p)
	}
	for p := range s.Particles() {
		// One in the wall may be on its way out.
		if at := b.ToPiece(middle(p.Position.Pixel())); p.Material == m && (walls || v.norm(at.X-0.5-v.radius, at.Y-0.5-v.radius) < v.radius-v.wall-1) {
			count(p.Position.Pixel())
		}
	}
	return n
}

func walledYard(o *crater.Options, more ...scenes.Patch) *crater.Space {
	return patchwork(o, 200, 200, append([]scenes.Patch{patch(0, 0, 200, 200, rock), patch(5, 5, 195, 195, terrain.Air)}, more...)...)
}

func TestNothingPassesTheWallOfASealedBody(t *testing.T) {
	t.Parallel()
	for seed := range cases(24) {
		random, o := rand.New(rand.NewPCG(seed, 43)), liquids()
		o.Debris.Splash = 0.5
		// It holds oil, if anything, and is thrown about in water and sand.
		s := walledYard(o, patch(5, 120, 195, 195, water), patch(5, 195-int(seed%2)*40, 195, 195, sand))
		v := randomVessel(random)
		id := add(t, s, crater.Body{Piece: v.piece(), Position: vec(100.5, 50.5)})
		top := []float64{math.Inf(1), 50, 0}[seed/2%3]
		for _, p := range v.interior(image.Pt(100, 50)) {
			if float64(p.Y) >= top {
				fill(s, image.Rect(0, 0, 1, 1).Add(p), oil)
			}
		}
		for range 3 * int(seed/6%2) {
			scenes.Must(0, s.AddParticle(crater.Particle{Position: vec(100, 45), Velocity: vec(random.Float64(), -random.Float64()), Material: oil, Color: color.NRGBA{A: 255}}))
		}
		for i := range int(seed / 12 % 2 * 3) {
			add(t, s, crater.Body{Piece: crateOf(iron), Position: vec(float64(40+50*i), 100)})
		}
		before := census(s)
		each, done := filming(t, s, "vessel", 8)
		for step := range 150 {
			if speed := []float64{2, 15, 60}[random.IntN(3)]; step%25 == 0 {
				_ = s.SetVelocity(id, vec(2*random.Float64()-1, 1.5*random.Float64()-0.5).Scale(speed), random.Float64()-0.5)
			}
			each(step)
			s.Step()
			if in, kept := v.contents(s, id, water, false)+v.contents(s, id, sand, false), v.contents(s, id, oil, true); in > 0 || kept != before[oil] {
				t.Errorf("seed %d, step %d: %d pixels have got in, and %d of %d are kept", seed, step, in, kept, before[oil])
				break
			}
		}
		if done(); census(s)[water] != before[water] || census(s)[sand] != before[sand] {
			t.Errorf("seed %d: %v became %v", seed, before, census(s))
		}
	}
}

func TestSetTakesABodysContentsAlong(t *testing.T) {
	bucket := madeOf(scenes.Piece(24, 24, func(x, y int) bool { return x < 2 || x >= 22 || y >= 22 }), iron)
	for _, m := range []terrain.Material{oil, sand} {
		for _, c := range []struct {
			piece *terrain.Piece
			move  collide.Vec
			turn  float64
			times int
		}{
			{bucket, vec(90, -10), 0, 1}, {bucket, vec(1.3, 0.4), 0, 40}, {bucket, vec(0, -7), 0.1, 2},
			{casket(24, 1, iron), vec(70, 20), math.Pi, 1}, {casket(24, 2, iron), vec(0, 100), 1, 1}, {casket(24, 1, iron), vec(2.5, 4), 0.3, 25},
		} {
			s := walledYard(liquids(), patch(5, 120, 195, 195, water))
			id := add(t, s, crater.Body{Piece: c.piece, Position: vec(50, 50), Kinematic: true})
			fill(s, image.Rect(2, 12, 22, 22).Add(bodyOf(t, s, id).ToMap(vec(0.5, 0.5)).Pixel()), m)
			runToRest(t, s, 500, nil)
			before := census(s)
			for i := range c.times {
				b := bodyOf(t, s, id)
				b.Position, b.Rotation = b.Position.Add(c.move), collide.NewRotation(c.turn*float64(i+1))
				fork := s.Snapshot().Space()
				for _, each := range []*crater.Space{s, fork} {
					scenes.Must(0, each.Set(id, b))
					each.Step()
				}
				if s.Hash() != fork.Hash() {
					t.Fatalf("by %v: a fork differs", c.move)
				}
			}
			if b := bodyOf(t, s, id); heldBy(s, b, m) != 200 || heldBy(s, b, water) != 0 || census(s)[water] != before[water] {
				t.Errorf("by %v: it has %d of 200 pixels and %d of water, and %v became %v", c.move, heldBy(s, b, m), heldBy(s, b, water), before, census(s))
			}
		}
	}
}

func TestPowderAndLiquidWithNowhereToGoAreNotLost(t *testing.T) {
	for name, patches := range map[string][]scenes.Patch{
		"under a shelf in sand": {patch(10, 30, 90, 100, sand), patch(40, 55, 60, 57, rock)},
		"in a full pocket":      {patch(40, 50, 60, 70, water)},
		"in a pocket of sand":   {patch(40, 50, 60, 70, sand)},
		"in a pocket of air":    {patch(49, 59, 52, 62, terrain.Air)},
		"walled in":             nil,
	} {
		for _, m := range []terrain.Material{water, sand} {
			s := patchwork(liquids(), 100, 100)
			for i := range 30 {
				scenes.Must(0, s.AddParticle(crater.Particle{Position: vec(50.5, 60.5), Velocity: vec(float64(i%5-2), float64(i%3-1)), Material: m}))
			}
			// The ground is built round them.
			built := scenes.Patchwork(100, 100, append([]scenes.Patch{patch(0, 30, 100, 100, rock)}, patches...)...)
			for _, of := range []terrain.Material{rock, sand, water} {
				for p := range built.Mask(built.Bounds(), terrain.Only(of)).Points() {
					fill(s, image.Rect(0, 0, 1, 1).Add(p), of)
				}
			}
			before := census(s)
			if rest(t, s, "nowhere", 10, 4000); census(s)[water] != before[water] || census(s)[sand] != before[sand] {
				t.Errorf("%s: %v became %v", name, before, census(s))
			}
			if name == "in a pocket of air" && amountIn(s, image.Rect(49, 59, 52, 62), m) != 9 {
				t.Errorf("material %d has left a pocket that is not full", m)
			}
		}
	}
}
