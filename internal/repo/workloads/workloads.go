// Package workloads holds the jobs that scripts/compare.sh times in two versions of
// the library. It uses only the API of the first release, so that it builds with any.
package workloads

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A Job is a batch of operations that can be repeated.
type Job struct {
	Operations int
	Prepare    func()     // untimed, before each Run
	Run        func() int // returns a digest of the results
}

// A Workload makes a job from a level's picture.
type Workload struct {
	Name string
	New  func(level image.Image) Job
}

// All returns the workloads.
func All() []Workload {
	blast := func(radius int) func(*terrain.Map, image.Point) int {
		return func(m *terrain.Map, at image.Point) int {
			return must(m.Blast(terrain.Blast{Center: at, Radius: radius})).Removed
		}
	}
	var all terrain.Filter
	cross := collide.NewGroup(collide.BoxFromCenter(collide.Vec{}, collide.Vec{X: 3, Y: 1}), collide.BoxFromCenter(collide.Vec{}, collide.Vec{X: 1, Y: 3}))
	cross = cross.Rotate(collide.NewRotation(1))
	return slices.Concat([]Workload{
		{"blast 10", edits(blast(10))},
		{"blast 30", edits(blast(30))},
		{"blast 100", edits(blast(100))},
		{"blast 300", edits(blast(300))},
		{"blast 30 and islands", edits(func(m *terrain.Map, at image.Point) int {
			return blast(30)(m, at) + len(m.Islands(terrain.Anchors{}))
		})},
		{"blast 30 and rollback", edits(func(m *terrain.Map, at image.Point) int {
			undo := m.Snapshot()
			removed := blast(30)(m, at)
			return must(removed, m.Restore(undo))
		})},
		{"carve", edits(func(m *terrain.Map, at image.Point) int {
			return must(m.Carve(terrain.Carve{Shape: bitmap.Capsule(at, at.Add(image.Pt(40, 30)), 6)})).Removed
		})},
		{"fill", edits(func(m *terrain.Map, at image.Point) int {
			return must(m.Fill(terrain.Fill{Shape: bitmap.Disc(at, 20)})).Added
		})},
		{"material", shots(0, func(m *terrain.Map, from, _ collide.Vec) (terrain.Hit, bool) {
			return terrain.Hit{}, m.Solid(int(from.X), int(from.Y)+40)
		})},
		{"long ray", shots(1000, func(m *terrain.Map, from, delta collide.Vec) (terrain.Hit, bool) {
			return m.Raycast(from, delta, all)
		})},
		{"short ray", shots(30, func(m *terrain.Map, from, delta collide.Vec) (terrain.Hit, bool) {
			return m.Raycast(from, delta, all)
		})},
		{"box sweep", shots(30, func(m *terrain.Map, from, delta collide.Vec) (terrain.Hit, bool) {
			return m.SweepBox(collide.BoxFromCenter(from, collide.Vec{X: 3, Y: 3}), delta, all)
		})},
		{"circle sweep", shots(30, func(m *terrain.Map, from, delta collide.Vec) (terrain.Hit, bool) {
			return m.SweepCircle(collide.Circle{Center: from, Radius: 4}, delta, all)
		})},
		{"group sweep", shots(30, func(m *terrain.Map, from, delta collide.Vec) (terrain.Hit, bool) {
			hit, ok := m.SweepGroup(cross.Translate(from), delta, all)
			return hit.Hit, ok
		})},
		{"flying balls", balls(move.Ball{Radius: 3, Bounce: 0.9}, 30)},
		{"grenades", balls(move.Ball{Radius: 3, Bounce: 0.5, Friction: 0.3}, 180)},
		{"index update and pairs", index(movePairs)},
		{"index overlaps", index(overlaps)},
		{"index rays", index(rays)},
	}, tileWorkloads(), maskWorkloads())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newMap(level image.Image) *terrain.Map {
	return must(terrain.FromImage(level, &terrain.Options{NoPicture: true}))
}

// surface returns n solid pixels with air above them.
func surface(m *terrain.Map, n int) (points []image.Point) {
	for random := rand.New(rand.NewPCG(1, 1)); len(points) < n; {
		x, y := random.IntN(m.Bounds().Dx()), random.IntN(m.Bounds().Dy())
		if p, ok := m.GroundBelow(x, y, terrain.Filter{}); ok && p.Y > y {
			points = append(points, p)
		}
	}
	return points
}

// edits makes an edit at each of some surface pixels, on a fresh map that has its scratch space.
func edits(edit func(*terrain.Map, image.Point) int) func(image.Image) Job {
	return func(level image.Image) Job {
		m := newMap(level)
		ground, points := m.Mask(m.Bounds(), terrain.Filter{}), surface(m, 101)
		return Job{len(points) - 1, func() {
			m = must(terrain.FromMasks(ground, nil, &terrain.Options{NoPicture: true}))
			m.Hash()
			edit(m, points[0])
		}, func() (digest int) {
			for _, p := range points[1:] {
				digest += edit(m, p)
			}
			return digest + int(m.Hash())
		}}
	}
}

// launches returns starts just above the surface, and moves of a length in any direction.
func launches(m *terrain.Map, n int, length float64) (from, delta []collide.Vec) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, p := range surface(m, n) {
		from = append(from, collide.VecFromPoint(p).Add(collide.Vec{X: random.Float64(), Y: -12}))
		delta = append(delta, collide.Vec{X: random.NormFloat64(), Y: random.NormFloat64()}.Unit().Scale(length))
	}
	return from, delta
}

func shots(length float64, query func(m *terrain.Map, from, delta collide.Vec) (terrain.Hit, bool)) func(image.Image) Job {
	return func(level image.Image) Job {
		m := newMap(level)
		from, delta := launches(m, 500, length)
		return Job{len(from), func() {}, func() (digest int) {
			for i := range from {
				if hit, ok := query(m, from[i], delta[i]); ok {
					digest += 1 + hit.Pixel.X + hit.Pixel.Y
				}
			}
			return digest
		}}
	}
}

// balls steps balls that have been in play for a while.
func balls(like move.Ball, warmUp int) func(image.Image) Job {
	return func(level image.Image) Job {
		w := &move.World{Map: newMap(level), Gravity: collide.Vec{Y: 0.15}}
		from, velocity := launches(w.Map, 1000, 5)
		all := make([]move.Ball, len(from))
		for i := range all {
			all[i] = like
			all[i].Position, all[i].Velocity = from[i], velocity[i]
		}
		var contacts []move.Contact
		step := func() (digest int) {
			for i := range all {
				contacts = all[i].Step(contacts[:0], w)
				digest += len(contacts)
			}
			return digest
		}
		for range warmUp {
			step()
		}
		start := slices.Clone(all)
		return Job{2 * len(all), func() { copy(all, start) }, func() int { return step() + step() }}
	}
}

// A swarm is an index of boxes that drift to and fro.
type swarm struct {
	index  collide.Index[int]
	ids    []collide.ID
	boxes  []collide.Box
	speeds []collide.Vec
	steps  int
	found  []collide.ID
	pairs  [][2]collide.ID
}

func index(run func(*swarm) int) func(image.Image) Job {
	return func(image.Image) Job {
		s, random := new(swarm), rand.New(rand.NewPCG(3, 3))
		vec := func(size float64) collide.Vec {
			return collide.Vec{X: random.Float64(), Y: random.Float64()}.Scale(size)
		}
		for i := range 5000 {
			b := collide.BoxFromCenter(vec(2000), vec(6).Add(collide.Vec{X: 2, Y: 2}))
			s.ids, s.boxes, s.speeds = append(s.ids, s.index.Insert(b, i)), append(s.boxes, b), append(s.speeds, vec(2).Sub(vec(2)))
		}
		return Job{len(s.ids), func() {}, func() int { return run(s) }}
	}
}

func movePairs(s *swarm) int {
	s.steps++
	direction := float64(s.steps/50%2*2 - 1)
	for i, id := range s.ids {
		s.boxes[i] = s.boxes[i].Translate(s.speeds[i].Scale(direction))
		s.index.Update(id, s.boxes[i])
	}
	s.pairs = s.index.AppendPairs(s.pairs[:0])
	return len(s.pairs)
}

func overlaps(s *swarm) (digest int) {
	for _, b := range s.boxes {
		s.found = s.index.AppendOverlapping(s.found[:0], b, nil)
		digest += len(s.found)
	}
	return digest
}

func rays(s *swarm) (digest int) {
	for i, b := range s.boxes {
		if hit, ok := s.index.Raycast(b.Max.Add(collide.Vec{X: 9, Y: 9}), s.speeds[i].Scale(200), nil); ok {
			digest += 1 + int(1000*hit.Fraction)
		}
	}
	return digest
}
