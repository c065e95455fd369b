package contour

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// blotch fits a cell to some discs, far from the origin, where float32 would not tell pixels apart.
func blotch(random *rand.Rand) *Cell {
	var w Window
	for range 1 + random.IntN(40) {
		cx, cy, radius := random.IntN(WindowSize), random.IntN(WindowSize), 1+random.IntN(1+random.IntN(12))
		for y := range w {
			for x := range WindowSize {
				if (x-cx)*(x-cx)+(y-cy)*(y-cy) < radius*radius {
					w[y] |= 1 << x
				}
			}
		}
	}
	c := new(Cell)
	new(Fitter).fit(c, &w, image.Rect(0, 0, WindowSize, WindowSize).Inset(-cellBorder), collide.Vec{X: 1 << 23, Y: -1 << 22})
	return c
}

// mustPass tries the sieve's conditions at several moments of a vertex's move.
func mustPass(s *Sieve, v *Vertex, e *Edge) bool {
	in, out := s.Pose.Rotate(v.In), s.Pose.Rotate(v.Out)
	if min(in.Dot(e.Normal), out.Dot(e.Normal)) < -s.Lean || out.Sub(in).Cross(e.Normal) <= -1 {
		return false
	}
	overhang := func(turn float64) float64 { return max(shortestOverhang, min(-turn, LongestOverhang)) }
	var over, level bool
	for time := 0.0; time <= 1; time += 0.125 {
		at := s.Pose.Apply(v.At).Add(s.Move.Apply(v.At).Scale(time))
		height, along := e.Normal.Dot(at)-e.Offset, e.Tangent().Dot(at)
		level = level || height >= s.Lowest && height <= s.Highest
		over = over || along >= e.Low-overhang(e.LowTurn) && along <= e.High+overhang(e.HighTurn)
	}
	return over && level
}

func TestTheSieveKeepsAllThatCouldMeetAndLittleElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	around := func(size float64) float64 { return size * (2*random.Float64() - 1) }
	var needed, kept, all, crowded int
	for range 300 {
		from, to := blotch(random), blotch(random)
		s := Sieve{Pose: geom.Pose{Axis: geom.Axis(around(1.5)).Unit()}, Reach: 4 * random.Float64(), Lowest: -4, Highest: 0.6, Lean: 0.3}
		s.Pose.Origin = to.middle().Add(collide.Vec{X: around(30), Y: around(30)}).Sub(s.Pose.Rotate(from.middle()))
		s.Move.Axis = geom.Turning(around(0.1), s.Pose.Axis)
		s.Move.Origin = collide.Vec{X: around(5), Y: around(5)}.Sub(s.Move.Rotate(from.middle()))
		s.Sift(from, to)
		sifted := max(len(from.Vertices), len(to.Vertices)) <= mostSifted
		passed := map[int][]*Edge{}
		for i, edges := range s.Vertices() {
			passed[i] = slices.Collect(to.Among(edges))
			if sifted {
				kept += len(passed[i])
			}
		}
		if sifted {
			all += len(from.Vertices) * len(to.Edges)
		} else {
			crowded++
		}
		for i := range from.Vertices {
			at, area := s.Pose.Apply(from.Vertices[i].At), geom.Grow(to.Bounds, s.Reach)
			if math.Max(math.Max(area.Min.X-at.X, at.X-area.Max.X), math.Max(area.Min.Y-at.Y, at.Y-area.Max.Y)) > 0 {
				continue
			}
			edges, near := passed[i]
			if !near {
				t.Fatalf("vertex %d of %d is within reach, and was ruled out", i, len(from.Vertices))
			}
			for k := range to.Edges {
				if e := &to.Edges[k]; mustPass(&s, &from.Vertices[i], e) {
					if needed++; !slices.Contains(edges, e) {
						t.Fatalf("vertex %d may meet edge %d of %d, which was ruled out", i, k, len(to.Edges))
					}
				}
			}
		}
	}
	if needed < 500 || crowded == 0 || canSift && 10*kept > all {
		t.Errorf("%d pairs could meet, and %d of %d were kept; %d cells were too crowded to sift", needed, kept, all, crowded)
	}
}
