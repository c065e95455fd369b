package move_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func TestWalkersStayOutOfWalls(t *testing.T) {
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		k := move.Walker{StepUp: random.IntN(8), StepDown: random.IntN(8), Bounce: pick(random, 0, 0.5, 1), Skid: pick(random, 0, 0.8)}
		k.Body = image.Rect(0, 0, int(pick(random, 1, 4, 9)), int(pick(random, 1, 8, 14))).Add(freePlace(w.Map, random, 14))
		walk := 0.0
		for i := range perTrip {
			if i%50 == 0 {
				k.Velocity, walk = randomVelocity(random), randomVelocity(random).X
			}
			before := k
			s := k.Step(w, walk)
			if s.Stuck || !inPen(k.Body.Min) || anySolid(w.Map, k.Body, nil) || k.Body.Size() != before.Body.Size() {
				t.Fatalf("%+v walked %v and became %+v", before, walk, k)
			}
			if k.Grounded && !anySolid(w.Map, k.Body.Add(image.Pt(0, 1)), nil) {
				t.Fatalf("%+v stands on air", k)
			}
		}
	})
}

func TestPiecesStayOutOfWallsAndLoseNoPixel(t *testing.T) {
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		mask, err := bitmap.FromShape(bitmap.Capsule(image.Pt(3, 3), image.Pt(3+random.IntN(9), 3+random.IntN(9)), random.IntN(4)))
		if err != nil {
			t.Fatal(err)
		}
		p := move.FallingPiece{Piece: &terrain.Piece{Mask: mask}, Offset: freePlace(w.Map, random, 15)}
		for i := range perTrip {
			if i%10 == 0 {
				p.Velocity = randomVelocity(random)
			}
			before := p
			state := p.Step(w)
			for q := range mask.Points() {
				if q = q.Add(p.Offset); state == move.Lost || !inPen(q) || w.Map.Solid(q.X, q.Y) {
					t.Fatalf("%+v became %+v", before, p)
				}
			}
		}
		if change, err := w.Map.Snapshot().Map().Stamp(p.Stamp()); err != nil || change.Added != mask.Count() || change.Removed != 0 {
			t.Fatalf("stamping %d pixels added %d and removed %d: %v", mask.Count(), change.Added, change.Removed, err)
		}
	})
}

func randomCharacter(m *terrain.Map, random *rand.Rand) move.Walker {
	return move.Walker{
		Body:   image.Rect(0, 0, int(pick(random, 1, 4, 9)), int(pick(random, 1, 8, 14))).Add(freePlace(m, random, 14)),
		StepUp: random.IntN(8), StepDown: random.IntN(8), Bounce: pick(random, 0, 0.5), Skid: pick(random, 0, 0.8),
		MaxSlope: pick(random, 0, 0, 0.4, 1.2, math.NaN()), EvenSpeed: random.IntN(2) == 0, Sense: true,
		Grip: pick(random, 0, 0, 0.3, math.Inf(1), -1), AirControl: pick(random, 0, 0.2, math.NaN()),
	}
}

// aimedObstacle returns an obstacle that is under a box, or on its way to it.
func aimedObstacle(at collide.Box, random *rand.Rand) move.Obstacle {
	delta := randomVelocity(random).Scale(pick(random, 1, 0.13, 0.13))
	size := vec(pick(random, 0, 1, 7.3, 40), pick(random, 0, 1, 7.3, 40))
	box := collide.BoxFromCenter(at.Center().Sub(delta.Unit().Scale(25)).Sub(delta.Scale(random.Float64()*5)), size)
	if random.IntN(4) == 0 {
		box = collide.BoxFromSize(vec(at.Center().X-size.X/2, at.Max.Y+pick(random, 0, 0.4)), size)
	}
	return move.Obstacle{Box: box, Delta: delta, Stops: move.Targets(pick(random, 0, 0, 0, 0, 0, 0, 0, float64(move.BallsOnly))), OneWay: random.IntN(5) == 0}
}

func insideSolid(b collide.Box, obstacles []move.Obstacle) bool {
	return slices.ContainsFunc(obstacles, func(o move.Obstacle) bool { return o.Stops == move.Everything && !o.OneWay && o.Box.Overlaps(b) })
}

func indexed(w move.World) *move.World {
	w.Index = new(collide.Index[int])
	w.Index.Insert(xywh(0, 0, 400, 400), -1) // not an obstacle
	for i, o := range slices.Backward(w.Obstacles) {
		w.Index.Insert(o.Bounds(), i)
	}
	return &w
}

func TestWalkersAmongObstaclesAreInsideNothingUnlessCrushed(t *testing.T) {
	crushed, carried := 0, 0
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		solid := terrain.Filter{}
		if random.IntN(3) == 0 {
			w.OneWay, solid = []terrain.Material{rubble}, terrain.Except(rubble)
		}
		k, pace := randomCharacter(w.Map, random), 0.0
		for i := range perTrip {
			if i%25 == 0 {
				w.Obstacles, pace, k.DropThrough = nil, pick(random, 0, 0, 0.7, -1, 30), random.IntN(8) == 0
				for range int(pick(random, 1, 2, 3, 3, 20)) {
					w.Obstacles = append(w.Obstacles, aimedObstacle(k.Box(), random))
				}
				k.Throw(randomVelocity(random).Scale(pick(random, 0, 0, 1)))
			}
			before, twin, obstacles := k, k, slices.Clone(w.Obstacles)
			twinStride := twin.Step(indexed(*w), pace)
			s := tick(&k, w, pace)
			switch {
			case s.Stuck || !inPen(k.Body.Min) || w.Map.OverlapsBox(k.Box(), solid) || k.Body.Size() != before.Body.Size():
				t.Fatalf("%+v among %+v is in or beyond a wall, at %v", before, obstacles, k.Body)
			case !s.Crushed && insideSolid(k.Box(), w.Obstacles):
				t.Fatalf("%+v among %+v is inside one, at %v", before, obstacles, k.Body)
			case !s.Crushed && k.Grounded && !s.Ground.Met:
				t.Fatalf("%+v among %+v stands on air, at %v", before, obstacles, k.Body)
			case s != twinStride || k.Body != twin.Body || k.Velocity != twin.Velocity || !k.Velocity.Valid():
				t.Fatalf("%+v among %+v is %+v, and with an index %+v", before, obstacles, k, twin)
			case s.Crushed:
				crushed++
			case k.Carried != vec(0, 0):
				carried++
			}
		}
	})
	if t.Logf("crushed in %d steps and carried in %d", crushed, carried); min(crushed, carried) < longRun()/100 {
		t.Error("too few to show anything")
	}
}

// On ground that it can walk over, and with only air behind it, a walker always has a way out.
func TestOnePistonNeverCrushesAWalkerOnOpenGround(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range longRun() / 400 {
		var tops [400]int
		for x, top := 0, 150; x < len(tops); x++ {
			top = min(max(top+int(pick(random, 0, 0, 0, 0, 1, -1, 3, -3)), 100), 190)
			tops[x] = top
		}
		w := worldWhere(t, 0.15, func(x, y int) bool { return y >= tops[x] })
		k := move.Walker{Body: image.Rect(200, 0, 201+random.IntN(9), 12), StepUp: 90, StepDown: random.IntN(4)}
		if random.IntN(2) == 0 { // no step on the way is higher than this
			k.StepUp = 3
		}
		land(t, &k, w)
		delta := vec(pick(random, 0.3, 1, 2.6, 31)*pick(random, 1, -1), pick(random, 0, 0.4, -3))
		w.Obstacles = []move.Obstacle{solidBox(205-math.Copysign(12, delta.X), -5000, pick(random, 0.5, 3), 10000, delta)}
		for range int(min(150/math.Abs(delta.X), 200)) {
			before := k
			s := tick(&k, w, pick(random, 0, 1, -1))
			if ahead := (k.Box().Center().X - w.Obstacles[0].Box.Center().X) * delta.X; s.Crushed || ahead < 0 || insideSolid(k.Box(), w.Obstacles) {
				t.Fatalf("%+v became %+v, with %+v, at %+v", before, k, s, w.Obstacles)
			}
		}
	}
}

func TestACrowdOfWalkersNeverOverlaps(t *testing.T) {
	stacked, crushes := 0, 0
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		corner, crowd, paces := freePlace(w.Map, random, 18), make([]move.Walker, 6), make([]float64, 6)
		for i := range crowd {
			crowd[i] = walkerAt(corner.X+i%3*5, corner.Y+i/3*9)
		}
		w.Obstacles = make([]move.Obstacle, len(crowd))
		for range perTrip / 2 {
			if i := random.IntN(40); i < len(crowd) {
				paces[i] = pick(random, 0, 0, 0.5, -0.5, 2, -2)
				crowd[i].Jump(vec(paces[i], pick(random, 0, -3)))
			}
			before := slices.Clone(crowd)
			if stepCrowd(w, crowd, paces...) {
				crushes++ // rarely, one climbs into the room that another needs to be lifted into
				return
			}
			for i, k := range crowd {
				if anySolid(w.Map, k.Body, nil) || insideSolid(k.Box(), w.Obstacles[:i]) {
					t.Fatalf("%+v became %+v", before, crowd)
				}
				if k.Grounded && insideSolid(k.Box().Translate(vec(0, 1)), w.Obstacles[:i]) {
					stacked++
				}
			}
		}
	})
	if stacked < longRun()/100 || crushes > longRun()/100_000 {
		t.Errorf("stacked %d times, and crushed %d", stacked, crushes)
	}
}

func TestPiecesAmongObstaclesStayOutOfWalls(t *testing.T) {
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		p := move.FallingPiece{Piece: block(t, image.Rect(0, 0, 9, 5)), Offset: freePlace(w.Map, random, 9)}
		for i := range perTrip / 10 {
			if i%10 == 0 {
				w.Obstacles = []move.Obstacle{aimedObstacle(collide.BoxFromRect(p.Bounds()), random)}
			}
			before := p
			state := p.Step(w)
			moveObstacles(w)
			if !inPen(p.Offset) || anySolid(w.Map, p.Bounds(), nil) || state != move.Landed && insideSolid(collide.BoxFromRect(p.Bounds()), w.Obstacles) {
				t.Fatalf("%+v became %+v at %+v", before, p, w.Obstacles)
			}
		}
	})
}

func TestCharactersAllocateNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	w := &move.World{Map: crateredLevel(t, 1, random), Gravity: vec(0, 0.15), OneWay: []terrain.Material{rubble}}
	w.Surfaces = map[terrain.Material]move.Surface{rubble: {BounceScale: move.None, FrictionScale: move.None}}
	var walkers []move.Walker
	for i := range 30 {
		k := randomCharacter(w.Map, random)
		k.Body = k.Body.Add(image.Pt(0, i%2*30)) // some are buried
		walkers, w.Obstacles = append(walkers, k), append(w.Obstacles, aimedObstacle(k.Box(), random))
	}
	piece := block(t, image.Rect(0, 0, 9, 5))
	for _, w := range []*move.World{w, indexed(*w)} {
		if n := testing.AllocsPerRun(1, func() {
			for _, k := range walkers {
				p := move.FallingPiece{Piece: piece, Offset: k.Body.Min}
				local := *w // which must stay on the stack
				p.Step(&local)
				for range 10 {
					k.Step(&local, 1)
				}
			}
		}); n != 0 {
			t.Errorf("%v allocations", n)
		}
	}
}
