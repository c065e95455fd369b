package contour

import (
	"image"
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

func middleOf(c *Cell) collide.Vec { return c.Bounds.Min.Add(c.Bounds.Max).Scale(0.5) }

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
	var needed, kept, all, crowded, buried int
	for range 300 {
		from, to := blotch(random), blotch(random)
		s := Sieve{Pose: geom.Pose{Axis: geom.Axis(around(1.5)).Unit()}, Reach: 4 * random.Float64(), Lowest: -4, Highest: 0.6, Lean: 0.3, Sweep: random.IntN(2) == 0}
		s.Pose.Origin = middleOf(to).Add(collide.Vec{X: around(30), Y: around(30)}).Sub(s.Pose.Rotate(middleOf(from)))
		s.Move.Axis = geom.Turning(around(0.1), s.Pose.Axis)
		s.Move.Origin = collide.Vec{X: around(5), Y: around(5)}.Sub(s.Move.Rotate(middleOf(from)))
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
			v := &from.Vertices[i]
			at := s.Pose.Apply(v.At)
			path := collide.Box{Min: at, Max: at}
			if s.Sweep {
				path = geom.Stretch(path, s.Move.Apply(v.At))
			}
			if !to.Touches(geom.Grow(path, s.Reach)) {
				continue
			}
			edges, found := passed[i]
			if !s.Sweep && to.Solid(s.Pose.Apply(v.Probe)) {
				if buried++; !found {
					t.Fatalf("vertex %d of %d is buried, and was ruled out", i, len(from.Vertices))
				}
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
	if needed < 500 || buried < 100 || crowded == 0 || canSift && 10*kept > all {
		t.Errorf("%d pairs could meet, and %d of %d were kept; %d vertices were buried; %d cells were too crowded to sift", needed, kept, all, buried, crowded)
	}
}
