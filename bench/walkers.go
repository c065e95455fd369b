package main

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{38, "walkers", "A walker's step, among 1,000 distant obstacles and buried", benchWalkers})
}

func benchWalkers(t *table) error {
	m, err := playLevels[0].load()
	if err != nil {
		return err
	}
	bare := &move.World{Map: walled(m), Gravity: collide.Vec{Y: 0.15}}
	plain := move.Walker{Body: image.Rect(0, 0, 16, 32), StepUp: 4, StepDown: 4}
	standing := standingWalkers(bare, plain, 20)
	listed, indexed := withDistantObstacles(bare, standing, 1000)

	t.header("16 × 32, on "+playLevels[0].name, "No obstacles", "From an index", "Ratio", "From the slice", "Ratio")
	for _, row := range []struct {
		name string
		pace float64
		set  func(*move.Walker)
	}{
		{"Resting", 0, func(*move.Walker) {}},
		{"Walking", 1, func(*move.Walker) {}},
		{"Jumping", 0, func(k *move.Walker) { k.Jump(collide.Vec{X: 1, Y: -3}) }},
		{"Walking, with every option", 1, func(k *move.Walker) {
			k.MaxSlope, k.EvenSpeed, k.Grip, k.AirControl, k.Sense = 1.2, true, 0.3, 0.2, true
		}},
	} {
		start := slices.Clone(standing)
		for i := range start {
			row.set(&start[i])
		}
		ends := [3][]move.Walker{slices.Clone(start), slices.Clone(start), slices.Clone(start)}
		ns := t.race(stepping(bare, start, ends[0], row.pace), stepping(indexed, start, ends[1], row.pace), stepping(listed, start, ends[2], row.pace))
		if !slices.Equal(ends[0], ends[1]) || !slices.Equal(ends[0], ends[2]) {
			return errors.New("distant obstacles changed where a walker went")
		}
		t.row(row.name, duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]), duration(ns[2]), times(ns[2], ns[0]))
	}

	solid := &move.World{Map: must(terrain.New(1024, 1024, &terrain.Options{
		NoPicture: true, MaterialAt: func(int, int) terrain.Material { return terrain.Ground },
	}))}
	buried := slices.Repeat([]move.Walker{plain}, len(standing))
	for i := range buried {
		buried[i].Body = plain.Body.Add(image.Pt(100+37*i, 100+29*i))
	}
	ns := t.race(stepping(solid, buried, slices.Clone(buried), 0), stepping(bare, standing, slices.Clone(standing), 0))
	t.row("Buried deep", duration(ns[0])+", or "+times(ns[0], ns[1])+" resting", "", "", "", "")
	if err := benchOnCrates(t, plain, stepping(bare, standing, slices.Clone(standing), 0)); err != nil {
		return err
	}
	benchOwned(t, plain)
	return nil
}

// benchOwned adds the rows for the whole step of a space that owns its walkers.
func benchOwned(t *table, k move.Walker) {
	ns := t.race(crowd(k, 1000, 0, true), crowd(k, 1000, 0, false))
	t.row("A space with 1,000 at rest on bodies", duration(ns[0])+", or "+times(ns[0], ns[1])+" on the map", "", "", "", "")
	ns = t.race(crowd(k, 1000, 1, false), crowd(k, 100, 1, false))
	t.row("A space with 1,000 walking", duration(ns[0])+", or "+times(ns[0], ns[1])+" with 100", "", "", "", "")
}

// crowd steps a space of walkers that go to and fro at a pace, on floors or on crates.
func crowd(k move.Walker, count int, pace float64, crates bool) contender {
	const perFloor, spacing, storey, steps = 100, 40, 70, 16
	m := scenes.Map(spacing*(perFloor+2), storey*(count/perFloor+1), func(_, y int) bool { return y%storey >= storey-4 })
	space := crater.NewSpace(m, &crater.Options{Gravity: scenes.Gravity})
	var ids []crater.WalkerID
	for i := range count {
		corner, placed := image.Pt(spacing*(i%perFloor+1), storey*(i/perFloor)), k
		if crates {
			must(space.Add(crater.Body{Piece: scenes.Block(24, 24), Position: collide.VecFromPoint(corner.Add(image.Pt(8, storey-16)))}))
		}
		placed.Body = k.Body.Add(corner.Add(image.Pt(0, 8)))
		ids = append(ids, must(space.AddWalker(placed)))
	}
	for range 100 {
		space.Step()
	}
	return contender{round: func() int {
		if pace = -pace; pace != 0 {
			for _, id := range ids {
				_ = space.Walk(id, pace) // the ID and the pace are sound
			}
		}
		for range steps {
			space.Step()
		}
		return steps
	}}
}

// benchOnCrates adds the row for walkers that rest on sleeping bodies.
func benchOnCrates(t *table, k move.Walker, onTerrain contender) error {
	const count, spacing = 20, 50
	space := crater.NewSpace(scenes.Floor(count*spacing, 120, 100), &crater.Options{Gravity: scenes.Gravity})
	world, walkers := space.World(), slices.Repeat([]move.Walker{k}, count)
	for i := range walkers {
		must(space.Add(crater.Body{Piece: scenes.Block(24, 24), Position: collide.Vec{X: float64(spacing*i + 20), Y: 88}}))
		walkers[i].Body, walkers[i].Mass = k.Body.Add(image.Pt(spacing*i+12, 40)), 512
	}
	for range 100 {
		space.Step()
		for i := range walkers {
			walkers[i].Step(&world, 0)
		}
	}
	if walkers[0].Body.Max.Y != 76 {
		return fmt.Errorf("%+v is not on its crate", walkers[0])
	}
	ns := t.race(stepping(&world, walkers, slices.Clone(walkers), 0), onTerrain)
	t.row("Resting on a rigid body", duration(ns[0])+", or "+times(ns[0], ns[1])+" resting", "", "", "", "")
	return nil
}

// stepping takes walkers through 16 steps from start, and leaves them in end.
func stepping(w *move.World, start, end []move.Walker, pace float64) contender {
	const steps, repeats = 16, 10
	return contender{round: func() int {
		for range repeats {
			copy(end, start)
			for range steps {
				for i := range end {
					end[i].Step(w, pace)
				}
			}
		}
		return repeats * steps * len(end)
	}}
}

// standingWalkers returns copies of k that have dropped to the ground from seeded places.
func standingWalkers(w *move.World, k move.Walker, count int) (walkers []move.Walker) {
	random, size := rand.New(rand.NewPCG(1, 1)), w.Map.Bounds().Size().Sub(k.Body.Size())
	for len(walkers) < count {
		dropped := k
		dropped.Body = k.Body.Add(image.Pt(random.IntN(size.X), random.IntN(size.Y)))
		if w.Map.OverlapsBox(dropped.Box(), w.Filter) {
			continue
		}
		for !dropped.Grounded {
			dropped.Step(w, 0)
		}
		walkers = append(walkers, dropped)
	}
	return walkers
}

// withDistantObstacles returns copies of w with moving solid obstacles all over the map,
// but none within 64 pixels of a walker. The second copy has an index.
func withDistantObstacles(w *move.World, walkers []move.Walker, count int) (listed, indexed *move.World) {
	random, size := rand.New(rand.NewPCG(2, 2)), w.Map.Bounds().Size()
	listed, indexed = new(*w), new(*w)
	indexed.Index = new(collide.Index[int])
	for len(listed.Obstacles) < count {
		r := image.Rect(0, 0, 16, 16).Add(image.Pt(random.IntN(size.X), random.IntN(size.Y)))
		if !slices.ContainsFunc(walkers, func(k move.Walker) bool { return k.Body.Inset(-64).Overlaps(r) }) {
			o := move.Obstacle{Box: collide.BoxFromRect(r), Delta: collide.Vec{X: 1}}
			indexed.Index.Insert(o.Bounds(), len(listed.Obstacles))
			listed.Obstacles = append(listed.Obstacles, o)
		}
	}
	indexed.Obstacles = listed.Obstacles
	return listed, indexed
}
