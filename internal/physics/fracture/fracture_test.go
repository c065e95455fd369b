package fracture

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

// picture is a solid, pixel by pixel.
type picture map[image.Point]store.Material

func (p picture) Material(x, y int) store.Material { return p[image.Pt(x, y)] }

func (p picture) ReadMaterials(dst []store.Material, r image.Rectangle) {
	for i := range dst {
		dst[i] = p.Material(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx())
	}
}

func (p picture) bounds() (r image.Rectangle) {
	for at := range p {
		r = r.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	}
	return r
}

// joinedTo returns the pixels that pass a test and are joined to one, by sides or corners.
func (p picture) joinedTo(start image.Point, passes func(image.Point) bool) map[image.Point]bool {
	found, todo := map[image.Point]bool{start: true}, []image.Point{start}
	for ; len(todo) > 0; todo = todo[1:] {
		for i := range 9 {
			if next := todo[0].Add(image.Pt(i%3-1, i/3-1)); p[next] != store.Air && !found[next] && passes(next) {
				found[next], todo = true, append(todo, next)
			}
		}
	}
	return found
}

var (
	densities   = [256]float64{1: 1, 2: 3, 3: 0.5}
	strengths   = [256]float64{1: 10, 2: 25}
	toughnesses = [256]float64{1: 1, 2: 2}
)

// drawBars returns bars of up to a thickness, each of which starts on an earlier one. Material 3 never breaks.
func drawBars(t *rapid.T, thickest int) picture {
	p, starts := picture{}, []image.Point{{rapid.IntRange(-70, 70).Draw(t, "x"), -9}}
	for range rapid.IntRange(1, 5).Draw(t, "bars") {
		at, way := rapid.SampledFrom(starts).Draw(t, "start"), rapid.SampledFrom([]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}}).Draw(t, "way")
		thickness, material := rapid.IntRange(1, thickest).Draw(t, "thickness"), rapid.SampledFrom([]store.Material{1, 1, 1, 2, 3}).Draw(t, "material")
		for range rapid.IntRange(12, 30).Draw(t, "length") {
			for i := range thickness * thickness {
				p[at.Add(image.Pt(i%thickness, i/thickness))] = material
			}
			starts, at = append(starts, at), at.Add(way)
		}
	}
	return p
}

func (p picture) pixels() (all []image.Point) {
	r := p.bounds()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if p.Material(x, y) != store.Air {
				all = append(all, image.Pt(x, y))
			}
		}
	}
	return all
}

func middleOf(p image.Point) collide.Vec {
	return collide.Vec{X: float64(p.X) + 0.5, Y: float64(p.Y) + 0.5}
}

func TestSectionForcesAreThoseOfTheFreeBody(t *testing.T) {
	var profiler Profiler
	var judge Judge
	judged := 0
	seeded.Check(t, func(t *rapid.T) {
		body := drawBars(t, 4)
		pixels := body.pixels()
		var mass, inertia float64
		var center collide.Vec
		profiler.Rows = profiler.Rows[:0]
		for _, p := range pixels {
			mass, center = mass+densities[body[p]], center.Add(middleOf(p).Scale(densities[body[p]]))
			profiler.Rows = append(profiler.Rows, Run{int32(p.Y), int32(p.X), int32(p.X + 1), body[p]})
		}
		center = center.Scale(1 / mass)
		for _, p := range pixels {
			arm := middleOf(p).Sub(center)
			inertia += densities[body[p]] * (arm.Dot(arm) + 1.0/6)
		}
		profile := profiler.Profile(body.bounds(), center, Matter{&densities, &strengths, &toughnesses})

		number, scale := rapid.Float64Range(-1, 1), math.Pow(10, float64(rapid.IntRange(-3, 1).Draw(t, "scale")))
		trial := Trial{Spin: 0.01 * number.Draw(t, "spin")}
		var force collide.Vec
		var torque float64
		for range rapid.IntRange(1, 4).Draw(t, "loads") {
			l := Load{middleOf(rapid.SampledFrom(pixels).Draw(t, "at")), collide.Vec{X: number.Draw(t, "x"), Y: number.Draw(t, "y")}.Scale(scale), scale * number.Draw(t, "torque")}
			trial.Loads, force, torque = append(trial.Loads, l), force.Add(l.Force), torque+l.Torque+l.At.Sub(center).Cross(l.Force)
		}
		weakest := judge.Weakest(profile, &trial, func(s *Section) float64 { return s.Strength }, func(_, _ collide.Vec, _ float64) (uint64, bool) { return 0, false })
		if weakest != nil && !profile.MayOverload(&trial) {
			t.Fatal("the quick test misses an overload")
		}
		for i := rapid.IntRange(0, 8).Draw(t, "first"); i < len(profile.sections); i += 9 {
			s := &profile.sections[i]
			across := s.Ends[1].Sub(s.Ends[0]).Unit()
			first, ahead := s.Ends[0].Add(across.Scale(0.5)), s.axis.Sub(across.Scale(s.axis.Dot(across)))
			free := body.joinedTo(first.Pixel(), func(p image.Point) bool { return middleOf(p).Sub(first).Dot(ahead) < 0.01 })
			var wantForce, sum collide.Vec
			var wantMoment, onLine float64
			for p := range free {
				if math.Abs(middleOf(p).Sub(first).Dot(ahead)) < 0.01 {
					sum, onLine = sum.Add(middleOf(p)), onLine+1
				}
			}
			pivot := sum.Scale(1 / onLine)
			for p := range free {
				arm, own := middleOf(p).Sub(center), densities[body[p]]
				needed := force.Scale(1 / mass).Add(collide.Vec{X: -arm.Y, Y: arm.X}.Scale(torque / inertia)).Sub(arm.Scale(trial.Spin * trial.Spin)).Scale(own)
				wantForce, wantMoment = wantForce.Add(needed), wantMoment+middleOf(p).Sub(pivot).Cross(needed)+own/6*torque/inertia
			}
			for _, l := range trial.Loads {
				if free[l.At.Pixel()] {
					wantForce, wantMoment = wantForce.Sub(l.Force), wantMoment-l.Torque-l.At.Sub(pivot).Cross(l.Force)
				}
			}
			if got := judge.forces[i]; got.force.Sub(wantForce).Len() > 1e-8 || math.Abs(got.moment-wantMoment) > 1e-7 {
				t.Fatalf("the section %v bears %v and %g, not %v and %g", s.Ends, got.force, got.moment, wantForce, wantMoment)
			}
			judged++
		}
	})
	if judged < seeded.Cases() {
		t.Errorf("only %d sections were judged", judged)
	}
}

func TestAKnifeSortsEachPixelByItsSideOfTheCrack(t *testing.T) {
	var s Shatterer
	seeded.Check(t, func(t *rapid.T) {
		s.dice = randomDice{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))}
		s.zigzag(100, rapid.Bool().Draw(t, "rough"))
		way := collide.NewRotation(rapid.Float64Range(0, 7).Draw(t, "way")).Axes()[0]
		start := collide.Vec{X: rapid.Float64Range(10, 30).Draw(t, "x"), Y: 20}.Sub(way.Scale(50))
		var spans []span
		for y := range int32(40) {
			spans = append(spans, span{y, 0, y/2 + 1}, span{y, y/2 + 3, 40})
		}
		s.knife.cut(spans, start, way)
		for side, own := range s.knife.sides {
			area := 0
			for _, r := range own {
				for x := r.from; x < r.to; x++ {
					away := collide.Vec{X: float64(x), Y: float64(r.y)}.Sub(start)
					// The slack is for rounding, which may pick the next offset.
					beyond := way.Cross(away) - float64(s.knife.offsets[int(away.Dot(way))])/fixedOne
					if area++; beyond*float64(2*side-1) < -0.5 {
						t.Fatalf("(%d, %d) is %g beyond the crack, and on side %d", x, r.y, beyond, side)
					}
				}
			}
			if area != s.knife.areas[side] || s.knife.areas[0]+s.knife.areas[1] != 40*38 {
				t.Fatalf("side %d has %d pixels, and the areas are %v", side, area, s.knife.areas)
			}
		}
	})
}

type randomDice struct{ *rand.Rand }

func (d randomDice) Roll() float64 { return d.Float64() }

func TestAPatternPartsPixelsForTheEnergyOfItsCracks(t *testing.T) {
	var shatterer Shatterer
	var paid, owed float64
	seeded.Check(t, func(t *rapid.T) {
		body := drawBars(t, 14)
		struck := rapid.SampledFrom(body.pixels()).Draw(t, "at")
		body[struck] = 1
		solid := Solid{Pixels: body, Bounds: body.bounds(), Toughness: &toughnesses, Diagonal: true}
		if rapid.Bool().Draw(t, "is a body") {
			solid.Area = len(body)
			for _, m := range body {
				if solid.Toughest = max(solid.Toughest, toughnesses[m]); m == 3 {
					solid.Toughest = math.Inf(1)
				}
			}
		}
		way := collide.NewRotation(rapid.Float64Range(0, 7).Draw(t, "way")).Axes()[0]
		blow := Blow{At: middleOf(struck), Way: way, Energy: rapid.Float64Range(10, 600).Draw(t, "energy"), Toughness: 1, Shortest: 12}
		if radius := rapid.Float64Range(-4, 4).Draw(t, "radius"); radius >= 0 {
			blow.Shot = Shot{blow.At.Sub(way.Scale(radius)), way, radius, rapid.Bool().Draw(t, "crushes")}
		}
		pattern := shatterer.Shatter(&solid, &blow, randomDice{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))})
		if pattern.Energy > blow.Energy {
			t.Fatalf("it takes %g of %g", pattern.Energy, blow.Energy)
		}
		owner := map[image.Point]*grid.Grid{}
		for g := range pattern.Grids() {
			for p := range g.Points() {
				if owner[p] != nil || toughnesses[body[p]] == 0 {
					t.Fatalf("pixel %v is taken twice, or cannot crack", p)
				}
				owner[p] = g
			}
		}
		for _, g := range pattern.Shards {
			var first image.Point
			for first = range g.Points() {
				break
			}
			if joined := body.joinedTo(first, func(p image.Point) bool { return owner[p] == g }); len(joined) != g.Count() || g.Count() < speckArea || g.Extent() != g.Rect() {
				t.Fatalf("a shard has %d pixels, of which %d are joined", g.Count(), len(joined))
			}
		}
		if solid.Area == 0 || pattern.Bored {
			return
		}
		paid += pattern.Energy
		for p, m := range body {
			for _, next := range []image.Point{{p.X + 1, p.Y}, {p.X, p.Y + 1}} {
				if body[next] != store.Air && owner[next] != owner[p] {
					owed += math.Pi / 4 * max(toughnesses[m], toughnesses[body[next]])
				}
			}
		}
	})
	if !(paid > 0.85*owed && paid < 1.15*owed) {
		t.Errorf("the patterns took %g, and their cracks are worth %g", paid, owed)
	}
}
