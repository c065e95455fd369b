package move_test

import (
	"flag"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/testlevel"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

var steps = flag.Int("steps", 40_000, "steps that each kind of thing takes in the long property tests")

func longRun() int { return breadth.Of(*steps) }

const (
	pen     = 150 // the distance from the middle of a level to its wall
	rubble  = terrain.Material(3)
	perTrip = 250 // steps
)

var middle = image.Pt(200, 160)

// inPen reports whether a pixel is inside the wall, which has level, upright and diagonal stretches.
func inPen(p image.Point) bool {
	x, y := max(p.X-middle.X, middle.X-p.X), max(p.Y-middle.Y, middle.Y-p.Y)
	return max(x, y) < pen && x+y < pen*3/2
}

// crateredLevel has crumbs, and a rock wall 1 pixel thick whose diagonal pixels meet only at corners.
func crateredLevel(t testing.TB, seed uint64, random *rand.Rand) *terrain.Map {
	_, mask := testlevel.Hills(seed, 400, 320)
	m, err := terrain.New(400, 320, &terrain.Options{
		NoPicture: true,
		Materials: map[terrain.Material]terrain.Substance{rubble: {}},
		MaterialAt: func(x, y int) terrain.Material {
			switch {
			case !inPen(image.Pt(x, y)):
				if inPen(image.Pt(x-1, y)) || inPen(image.Pt(x+1, y)) || inPen(image.Pt(x, y-1)) || inPen(image.Pt(x, y+1)) {
					return terrain.Rock
				}
			case mask.ColorIndexAt(x, y) != 0:
				return []terrain.Material{terrain.Ground, rubble}[x/50%2]
			}
			return terrain.Air
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	for range random.IntN(100) {
		crater(t, m, image.Pt(random.IntN(400), random.IntN(320)), 2+random.IntN(25))
	}
	return m
}

func crater(t testing.TB, m *terrain.Map, at image.Point, radius int) {
	if _, err := m.Blast(terrain.Blast{Center: at, Radius: radius, Outer: radius, Area: true}); err != nil {
		t.Fatal(err)
	}
}

// eachTrip calls trip until there have been enough steps, on a new level now and then.
func eachTrip(t *testing.T, trip func(w *move.World, random *rand.Rand)) {
	random := rand.New(rand.NewPCG(1, 2))
	var m *terrain.Map
	for i := range longRun() / perTrip {
		if i%40 == 0 {
			m = crateredLevel(t, uint64(i), random)
		}
		trip(&move.World{Map: m, Gravity: vec(0, pick(random, 0, 0.15, 0.15, 0.5, 3))}, random)
	}
}

func pick(random *rand.Rand, values ...float64) float64 { return values[random.IntN(len(values))] }

func randomVelocity(random *rand.Rand) collide.Vec {
	speed := pick(random, 0, 1, 5, 30, 1000)
	direction := vec(random.NormFloat64(), random.NormFloat64()).Unit()
	if random.IntN(3) == 0 { // along the grid and its diagonals
		return vec(pick(random, -1, 0, 1), pick(random, -1, 0, 1)).Scale(math.Round(speed * 0.7))
	}
	return direction.Scale(speed)
}

// freePlace returns the corner of a free square in the pen.
func freePlace(m *terrain.Map, random *rand.Rand, side int) image.Point {
	for {
		p := image.Pt(random.IntN(400), random.IntN(320))
		if inPen(p) && !anySolid(m, image.Rect(0, 0, side, side).Add(p).Inset(-1), nil) {
			return p
		}
	}
}

// anySolid is the slow test of overlap: with every pixel of r that shape, if there is one, accepts.
func anySolid(m *terrain.Map, r image.Rectangle, shape func(collide.Box) bool) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if m.Solid(x, y) && (shape == nil || shape(collide.BoxFromRect(image.Rect(x, y, x+1, y+1)))) {
				return true
			}
		}
	}
	return false
}

func randomBall(m *terrain.Map, random *rand.Rand) move.Ball {
	b := move.Ball{Radius: pick(random, 0, 0.25, 0.5, 1, 2.3, 4, 9), Bounce: pick(random, 0, 0.5, 0.9, 1), Friction: pick(random, 0, 0.05, 0.3, 2)}
	offset := b.Radius + pick(random, 0, 0.5, random.Float64())
	b.Position = collide.VecFromPoint(freePlace(m, random, int(2*b.Radius)+2)).Add(vec(offset, offset))
	return b
}

func checkBall(t *testing.T, w *move.World, before, b move.Ball) {
	t.Helper()
	touched := collide.Circle{Center: b.Position, Radius: 1e-9}.Bounds().Rect()
	penned := inPen(touched.Min) || inPen(touched.Max.Sub(image.Pt(1, 1))) ||
		inPen(image.Pt(touched.Min.X, touched.Max.Y-1)) || inPen(image.Pt(touched.Max.X-1, touched.Min.Y))
	if !penned || anySolid(w.Map, b.Circle().Bounds().Rect().Inset(-1), b.Circle().OverlapsBox) || w.Map.OverlapsCircle(b.Circle(), w.Filter) {
		t.Fatalf("%+v became %+v, which is in or beyond a wall", before, b)
	}
}

func TestBallsStayOutOfWallsAndGainNoEnergy(t *testing.T) {
	var contacts []move.Contact
	total := 0
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		w.Surfaces = map[terrain.Material]move.Surface{rubble: {BounceScale: 0.7, FrictionScale: 2}}
		energy := func(b move.Ball) float64 { return b.Velocity.Dot(b.Velocity)/2 - w.Gravity.Dot(b.Position) }
		b := randomBall(w.Map, random)
		for i := range perTrip {
			if i%125 == 0 {
				b.Velocity = randomVelocity(random)
			}
			before := b
			contacts = b.Step(contacts[:0], w)
			total += len(contacts)
			checkBall(t, w, before, b)
			if gain := energy(b) - energy(before); gain > 1e-12*(1000+before.Velocity.Dot(before.Velocity)) {
				t.Fatalf("%+v became %+v, and gained %v, in gravity %v", before, b, gain, w.Gravity)
			}
			for _, c := range contacts {
				if c.StartedInside || c.Material != w.Map.Material(c.Pixel.X, c.Pixel.Y) || c.Material == terrain.Air {
					t.Fatalf("%+v had the contact %+v", before, c)
				}
			}
		}
	})
	if t.Logf("%d contacts in %d steps", total, longRun()); total < longRun()/10 {
		t.Error("too few contacts to show anything")
	}
}

// A brick-breaker's ball must not slow down or stick, in any nook.
func TestPerfectBallsKeepTheirSpeed(t *testing.T) {
	var contacts []move.Contact
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		b := randomBall(w.Map, random)
		w.Gravity, b.Velocity, b.Bounce, b.Friction = vec(0, 0), vec(random.NormFloat64(), random.NormFloat64()).Unit().Scale(20), 1, 0
		stuck := 0
		for range perTrip {
			before := b
			if contacts = b.Step(contacts[:0], w); math.Abs(b.Velocity.Len()-20) > 1e-6 {
				t.Fatalf("%+v became %+v after %d contacts", before, b, len(contacts))
			}
			if b.Position.Sub(before.Position).Len() > 0.001 {
				stuck = 0
			} else if stuck++; stuck > 3 && len(contacts) == 32 {
				t.Fatalf("%+v is stuck", b)
			}
		}
	})
}

func TestBallsStayOutOfWallsAmongMovingBoxes(t *testing.T) {
	var contacts []move.Contact
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		w.Wind = vec(pick(random, 0, -0.1, 0.3), 0)
		b := randomBall(w.Map, random)
		for i := range perTrip {
			if i%25 == 0 { // aim new boxes at it
				b.Velocity, w.Obstacles = randomVelocity(random), nil
				for range 3 {
					delta := randomVelocity(random)
					box := collide.BoxFromCenter(b.Position.Sub(delta.Scale(random.Float64()*20)), vec(20, 4))
					w.Obstacles = append(w.Obstacles, move.Obstacle{Box: box, Delta: delta})
				}
			}
			before := b
			contacts = b.Step(contacts[:0], w)
			checkBall(t, w, before, b)
			for k, o := range w.Obstacles {
				w.Obstacles[k].Box = o.Box.Translate(o.Delta)
			}
		}
	})
}

func TestBallsComeToRest(t *testing.T) {
	eachTrip(t, func(w *move.World, random *rand.Rand) {
		w.Gravity, w.Wind = vec(0, pick(random, 0.1, 0.5, 3)), vec(pick(random, 0, 0, 0.01), 0)
		b := randomBall(w.Map, random)
		b.Velocity, b.Bounce, b.Friction = randomVelocity(random), pick(random, 0, 0.5, 0.8), pick(random, 0.2, 0.5, 2)
		start, path := b, b.Predict(nil, w, 3000)
		for _, want := range path {
			if b.Step(nil, w); b.Position != want {
				t.Fatalf("%+v is at %v, but was predicted at %v", start, b.Position, want)
			}
		}
		rested := b
		if contacts := b.Step(nil, w); !rested.Resting || b != rested || len(contacts) > 0 {
			t.Fatalf("in %v, %v: %+v is %+v after %d steps, and then %+v", w.Gravity, w.Wind, start, rested, len(path), b)
		}
	})
}

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }
