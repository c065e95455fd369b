package move

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// The reference for a rope's path is its definition. Just one path is clear of the ground,
// bends only round ground, and can be reached from the path before without crossing any.

// cutsPixel reports whether a segment enters a pixel, by the separating axis test. The
// coordinates in these tests are short enough for it to be exact.
func cutsPixel(a, b collide.Vec, pixel image.Point) bool {
	low := collide.VecFromPoint(pixel)
	if max(a.X, b.X) <= low.X || min(a.X, b.X) >= low.X+1 || max(a.Y, b.Y) <= low.Y || min(a.Y, b.Y) >= low.Y+1 {
		return false
	}
	left, right := false, false
	for _, corner := range []collide.Vec{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
		side := b.Sub(a).Cross(low.Add(corner).Sub(a))
		left, right = left || side < 0, right || side > 0
	}
	return left && right
}

func winding(loop []collide.Vec, p collide.Vec) (turns int) {
	for i, a := range loop {
		b := loop[(i+1)%len(loop)]
		switch side := b.Sub(a).Cross(p.Sub(a)); {
		case a.Y <= p.Y && b.Y > p.Y && side > 0:
			turns++
		case a.Y > p.Y && b.Y <= p.Y && side < 0:
			turns--
		}
	}
	return turns
}

// faultIn says what is wrong with a path, if anything, given the one before.
func faultIn(m *terrain.Map, before, path []collide.Vec) string {
	loop := slices.Clone(path)
	slices.Reverse(loop)
	loop = append(loop, before...)
	for pixel := range m.Mask(m.Bounds(), terrain.Filter{}).Points() {
		if winding(loop, collide.VecFromPoint(pixel).Add(collide.Vec{X: 0.5, Y: 0.5})) != 0 {
			return "it jumped over " + pixel.String()
		}
		for i := range len(path) - 1 {
			if cutsPixel(path[i], path[i+1], pixel) {
				return "it cuts " + pixel.String()
			}
		}
	}
	for i := 1; i < len(path)-1; i++ {
		back, on := path[i-1].Sub(path[i]).Unit(), path[i+1].Sub(path[i]).Unit()
		inBend := path[i].Add(back.Add(on).Scale(0.25)).Pixel()
		if back.Cross(on) == 0 || !m.Solid(inBend.X, inBend.Y) {
			return "it bends round nothing at " + path[i].Pixel().String()
		}
	}
	return ""
}

func TestARopeTakesTheShortestPathThatCrossesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	wraps, unwraps, freed := 0, 0, 0
	for trip := range 300 {
		density := []int{8, 25, 100}[trip%3]
		m, err := terrain.New(24, 24, &terrain.Options{
			Connectivity: []bitmap.Connectivity{bitmap.Eight, bitmap.Four}[trip/3%2],
			MaterialAt: func(x, y int) terrain.Material {
				if y == 0 || random.IntN(density) == 0 || (x-8)*(x-8)+(y-12)*(y-12) < 15 {
					return terrain.Ground
				}
				return terrain.Air
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		// On a coarse grid the end passes through corners and along sides, and much is in line.
		grid := []float64{1, 0.5, 1.0 / 64}[trip/6%3]
		w, at := &World{Map: m}, collide.Vec{X: 16, Y: 6}
		var r Rope
		if !r.Attach(m, at, collide.Vec{X: float64(random.IntN(3) - 1), Y: -1}.Scale(8), terrain.Filter{}) {
			continue
		}
		for step := range 200 {
			before, to := r.AppendPoints(nil), at
			if step%20 == 19 && r.count > 0 {
				corner := before[1+random.IntN(r.count)].Pixel()
				if _, err := m.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(-1, -1, random.IntN(2), random.IntN(2)).Add(corner))}); err != nil {
					t.Fatal(err)
				}
			} else {
				reach := int(4 / grid)
				to = at.Add(collide.VecFromPoint(image.Pt(random.IntN(2*reach+1)-reach, random.IntN(2*reach+1)-reach)).Scale(grid))
			}
			if !m.LineOfSight(at, to, terrain.Filter{}) || !to.Pixel().In(m.Bounds()) {
				continue
			}
			anchored := m.Solid(r.pixel.X, r.pixel.Y)
			if tether := newTether(&r, w, ropeLoad{}); !tether.tie(to) {
				if anchored {
					t.Fatalf("trip %d: %v broke on the way to %v", trip, before, to)
				}
				break
			}
			path := r.AppendPoints(nil)
			if fault := faultIn(m, before, path); fault != "" {
				t.Fatalf("trip %d: %v became %v: %s\n%v", trip, before, path, fault, m.Mask(m.Bounds(), terrain.Filter{}))
			}
			switch {
			case to == at && !slices.Equal(before, path):
				freed++
			case len(path) > len(before):
				wraps++
			case len(path) < len(before):
				unwraps++
			}
			at = to
		}
	}
	if t.Logf("%d wraps, %d unwraps, %d freed", wraps, unwraps, freed); min(wraps, unwraps, 5*freed) < 1000 {
		t.Error("too few to show anything")
	}
}
