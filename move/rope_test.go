package move_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// hall has a ceiling down to y = 10, a floor from y = 190, and whatever else is solid.
func hall(t testing.TB, pegs ...image.Rectangle) *move.World {
	return worldWhere(t, 0.15, func(x, y int) bool {
		for _, peg := range pegs {
			if image.Pt(x, y).In(peg) {
				return true
			}
		}
		return y < 10 || y >= 190
	})
}

// ropeTo returns a rope from a load to the ceiling of a hall, at x = 200.
func ropeTo(t testing.TB, w *move.World, load collide.Vec) (r move.Rope) {
	if !r.Attach(w.Map, load, vec(200, 10).Sub(load).Scale(2), terrain.Filter{}) {
		t.Fatalf("no rope from %v", load)
	}
	return r
}

func pathLength(path []collide.Vec) (length float64) {
	for i := 1; i < len(path); i++ {
		length += path[i].Sub(path[i-1]).Len()
	}
	return length
}

func ballEnergy(w *move.World, b move.Ball) float64 {
	return b.Velocity.Dot(b.Velocity)/2 - w.Gravity.Dot(b.Position)
}

func TestAPendulumKeepsItsPeriodAndItsHeight(t *testing.T) {
	w, b := hall(t), move.Ball{Position: vec(200+100*math.Sin(1), 10+100*math.Cos(1)), Radius: 3}
	r, start := ropeTo(t, w, b.Position), b
	crossings, last, highest := 0, 0, 200.0
	for step := range 3600 {
		before := b
		r.StepBall(nil, w, &b)
		if (b.Position.X < 200) != (before.Position.X < 200) {
			crossings, last = crossings+1, step
		}
		if step > 3400 {
			highest = min(highest, b.Position.Y)
		}
		if length := b.Position.Sub(vec(200, 10)).Len(); math.Abs(length-100) > 1e-3 {
			t.Fatalf("step %d: the rope is %v long", step, length)
		}
	}
	// An amplitude of 1 radian lengthens the period by 6.63%.
	period, want := 2*float64(last)/(float64(crossings)-0.5), 2*math.Pi*math.Sqrt(100/0.15)*1.0663
	if math.Abs(period/want-1) > 0.005 || highest > start.Position.Y+0.25 {
		t.Errorf("a period of %v, not %v; from y = %v it now reaches %v", period, want, start.Position.Y, highest)
	}
}

// Galileo's pendulum: a peg shortens the rope, and the ball rises as high all the same.
func TestARopeWrapsAPegAndUnwraps(t *testing.T) {
	w, b := hall(t, image.Rect(196, 80, 200, 84)), move.Ball{Position: vec(260, 90), Radius: 2}
	r := ropeTo(t, w, b.Position)
	left, right, most := 200.0, 200.0, 0
	for step := range 200 {
		r.StepBall(nil, w, &b)
		path := r.AppendPoints(nil)
		if most = max(most, len(path)); b.Position.X < 200 {
			left = min(left, b.Position.Y)
			if path[1] != vec(200, 84) {
				t.Fatalf("at %v the rope is %v", b.Position, path)
			}
		} else if step > 80 {
			right = min(right, b.Position.Y)
			if len(path) != 2 {
				t.Fatalf("at %v the rope is %v", b.Position, path)
			}
		}
	}
	if math.Abs(left-90) > 0.2 || math.Abs(right-90) > 0.2 || most != 3 {
		t.Errorf("it rises to %v and %v, with up to %d points", left, right, most)
	}
}

func TestARopeReelsInAndOut(t *testing.T) {
	w, b := hall(t), move.Ball{Position: vec(200, 110), Radius: 3}
	r := ropeTo(t, w, b.Position)
	for _, c := range []struct{ change, y, length float64 }{{-0.5, 60, 50}, {-2, 13, 3}, {1, 113, 103}, {2, 187, 303}, {-2, 113, 103}} {
		for step := range 150 {
			if step < 100 {
				r.Length += c.change
			}
			r.StepBall(nil, w, &b)
		}
		if !near(b.Position, vec(200, c.y)) || math.Abs(r.Length-c.length) > 1e-6 || !b.Resting {
			t.Errorf("reeling by %v: %+v on a rope of %v", c.change, b, r.Length)
		}
	}
}

func TestABlastedCornerFreesTheRopeAndABlastedAnchorReleasesIt(t *testing.T) {
	w, b := hall(t, image.Rect(196, 80, 200, 84), image.Rect(192, 50, 196, 54)), move.Ball{Position: vec(260, 90), Radius: 2}
	r := ropeTo(t, w, b.Position)
	for b.Position.X > 178 {
		r.StepBall(nil, w, &b)
	}
	crater(t, w.Map, image.Pt(198, 82), 5)
	if r.StepBall(nil, w, &b); len(r.AppendPoints(nil)) != 3 || r.AppendPoints(nil)[1] != vec(196, 54) || r.Length != 100 {
		t.Errorf("it should have caught on the other peg: %v, %v long", r.AppendPoints(nil), r.Length)
	}
	crater(t, w.Map, image.Pt(200, 8), 5)
	free := b
	free.Step(nil, w)
	if r.StepBall(nil, w, &b); r.Attached() || r != (move.Rope{}) || b != free {
		t.Errorf("%+v should be %+v, and is on %v", b, free, r.AppendPoints(nil))
	}
}

func TestGroundPutAcrossARopeCutsIt(t *testing.T) {
	w, b := hall(t), move.Ball{Position: vec(200, 110)}
	r := ropeTo(t, w, b.Position)
	fill(t, w, image.Rect(190, 50, 210, 51))
	if r.StepBall(nil, w, &b); r.Attached() {
		t.Errorf("it still runs along %v", r.AppendPoints(nil))
	}
}

func TestARopeHangsFromAOneWayPlatformAndPassesThroughOthers(t *testing.T) {
	w, b := hall(t, image.Rect(196, 40, 200, 44)), move.Ball{Position: vec(260, 90), Radius: 2}
	w.OneWay = []terrain.Material{terrain.Ground}
	r := ropeTo(t, w, b.Position)
	for range 80 {
		r.StepBall(nil, w, &b)
	}
	if len(r.AppendPoints(nil)) != 2 || b.Position.X > 150 {
		t.Errorf("got %v", r.AppendPoints(nil))
	}
}

func TestARopeThatWrapsTooManyCornersSnags(t *testing.T) {
	w := worldWhere(t, 0, func(x, y int) bool { return x == 200 && y == 100 })
	b := move.Ball{Position: vec(200.5, 300), Velocity: vec(50, 0)}
	var r move.Rope
	r.Attach(w.Map, b.Position, vec(0, -300), terrain.Filter{})
	for range 1000 {
		r.StepBall(nil, w, &b)
	}
	if n := len(r.AppendPoints(nil)); n != 130 || b.Velocity != vec(0, 0) {
		t.Errorf("%+v, with %d points", b, n)
	}
}

func TestOddRopesAndLoadsDoNoHarm(t *testing.T) {
	w := hall(t)
	var r move.Rope
	for _, ray := range [][2]collide.Vec{{vec(9, 99), vec(9, 0)}, {vec(9, 5), vec(0, -9)}, {vec(math.NaN(), 99), vec(0, -999)}, {vec(9, 1e6), vec(0, -2e6)}} {
		if r.Attach(w.Map, ray[0], ray[1], terrain.Filter{}) || r.Attach(nil, ray[0], ray[1], terrain.Filter{}) || r != (move.Rope{}) {
			t.Errorf("the ray %v attached it", ray)
		}
	}
	for _, length := range []float64{math.NaN(), -1, 0, math.Inf(1)} {
		for _, speed := range []float64{0, 1e4, 1e300} {
			b, k := move.Ball{Position: vec(250, 99), Velocity: vec(speed, speed)}, move.Walker{Body: image.Rect(247, 94, 253, 104), Velocity: vec(speed, speed)}
			ballRope := ropeTo(t, w, b.Position)
			ballRope.Length = length
			walkerRope := ballRope
			for range 5 {
				ballRope.StepBall(nil, w, &b)
				walkerRope.StepWalker(w, &k, speed)
			}
			for r, load := range map[*move.Rope]collide.Vec{&ballRope: b.Position, &walkerRope: k.Box().Center()} {
				if !r.Attached() || !(load.Sub(vec(200, 10)).Len() <= r.Length+2) || r.Length > 65536 {
					t.Errorf("length %v, speed %v: the load is at %v on %v, %v long", length, speed, load, r.AppendPoints(nil), r.Length)
				}
			}
		}
	}
}

func TestAWalkerSwingsAndWalksToTheEndOfItsRope(t *testing.T) {
	w := hall(t)
	k := move.Walker{Body: image.Rect(277, 65, 283, 75), AirControl: 0.05, StepUp: 2, StepDown: 2}
	r := ropeTo(t, w, k.Box().Center())
	reach := func(steps int, pace func() float64) (left int) {
		left = 400
		for step := range steps {
			if r.StepWalker(w, &k, pace()); step > steps-200 {
				left = min(left, k.Body.Min.X+3)
			}
			if length := pathLength(r.AppendPoints(nil)); length > r.Length+1.5 {
				t.Fatalf("%+v is %v from the anchor", k, length)
			}
		}
		return left
	}
	if left := reach(2000, func() float64 { return 0 }); left < 119 || left > 122 {
		t.Errorf("from 280 it swings to %d", left)
	}
	if left := reach(400, func() float64 { return math.Copysign(5, k.Velocity.X) }); left > 110 {
		t.Errorf("pumping, it swings only to %d", left)
	}

	r.Length = 185 // 175 up and 60 across, on the floor
	reach(600, func() float64 { return 0 })
	k.Body, k.Velocity = image.Rect(197, 180, 203, 190), vec(0, 0)
	reach(100, func() float64 { return 1 })
	if stride := r.StepWalker(w, &k, 1); !stride.Blocked || !k.Grounded || k.Box().Center() != vec(260, 185) && k.Box().Center() != vec(259, 185) {
		t.Errorf("%+v after %+v", k, stride)
	}
	reach(300, func() float64 { r.Length -= 0.3; return 0 })
	if k.Grounded || math.Abs(r.Length-95) > 1e-6 {
		t.Errorf("%+v, reeled in to %v", k, r.Length)
	}
}

// swingAbout makes swings of balls and walkers from random places, and checks every step.
// A quarter of them reel, and another quarter have their corners blasted.
func swingAbout(t *testing.T, original *terrain.Map, swings int) {
	random, size := rand.New(rand.NewPCG(11, 12)), original.Bounds().Size()
	snapshot := original.Snapshot()
	var path []collide.Vec
	wrapped, mostPoints, stopped := 0, 0, 0
	for swing := 0; swing < swings; {
		w := &move.World{Map: snapshot.Map(), Gravity: vec(0, pick(random, 0.15, 0.15, 0.5))}
		k := move.Walker{Body: image.Rect(-4, -5, 4, 5).Add(image.Pt(random.IntN(size.X), random.IntN(size.Y))), StepUp: 3, StepDown: 3, Bounce: pick(random, 0, 0.5)}
		b := move.Ball{Position: k.Box().Center(), Radius: pick(random, 0, 1, 4), Bounce: pick(random, 0, 0.5, 1), Friction: pick(random, 0, 0.3)}
		b.Velocity = vec(random.NormFloat64(), random.NormFloat64()).Scale(pick(random, 0, 3, 8, 40))
		k.Velocity = b.Velocity
		var r move.Rope
		if w.Map.OverlapsBox(k.Box(), w.Filter) || !r.Attach(w.Map, b.Position, vec(random.NormFloat64(), -1).Unit().Scale(500), terrain.Filter{}) {
			continue
		}
		swing++
		walks, reels, blasts, points := swing%3 == 0, swing%4 == 1, swing%4 == 2, 0
		firstEnergy := ballEnergy(w, b)
		for step := range 200 {
			if reels {
				r.Length += []float64{-2, 0, 3, -0.5}[step/50]
			}
			if blasts && step%40 == 39 && len(path) > 2 {
				if corner := path[1+random.IntN(len(path)-2)]; corner.Sub(path[0]).Len() > 15 {
					crater(t, w.Map, corner.Pixel(), 1+random.IntN(10))
				}
			}
			var load collide.Vec
			before, length, slack := b, r.Length, 1e-2
			if walks {
				r.StepWalker(w, &k, 0)
				load, slack = k.Box().Center(), 1.5
			} else {
				r.StepBall(nil, w, &b)
				load = b.Position
			}
			previous := path
			path = r.AppendPoints(nil)
			points = max(points, len(path))
			switch gain := ballEnergy(w, b) - ballEnergy(w, before); {
			case !r.Attached():
				t.Fatalf("swing %d, step %d: the rope %v broke, with %+v and %+v", swing, step, previous, before, k)
			case path[len(path)-1].Sub(load).Len() > 1.0/4096 || pathLength(path) > r.Length+slack || !reels && !walks && r.Length != length:
				t.Fatalf("swing %d, step %d: %v to %v is %v long, not %v or %v", swing, step, path, load, pathLength(path), length, r.Length)
			case !reels && gain > 1e-9*(1+before.Velocity.Dot(before.Velocity)):
				t.Fatalf("swing %d, step %d: %+v became %+v, and gained %v", swing, step, before, b, gain)
			case walks && !reels && ballEnergy(w, move.Ball{Position: load, Velocity: k.Velocity}) > firstEnergy+4*w.Gravity.Y:
				t.Fatalf("swing %d, step %d: %+v has more energy than %+v and a few pixels", swing, step, k, b)
			case !walks && w.Map.OverlapsCircle(b.Circle(), w.Filter) || walks && w.Map.OverlapsBox(k.Box(), w.Filter):
				t.Fatalf("swing %d, step %d: the load is in the ground at %v", swing, step, load)
			case before.Velocity.Len() > 2 && b.Velocity == collide.Vec{} && b.Position == before.Position && b.Bounce == 1:
				stopped++
			}
			for i := 1; i < len(path); i++ {
				if !w.Map.LineOfSight(path[i-1], path[i], w.Filter) {
					t.Fatalf("swing %d, step %d: %v passes through ground", swing, step, path)
				}
			}
		}
		if mostPoints = max(mostPoints, points); points > 2 {
			wrapped++
		}
	}
	t.Logf("%d of %d swings wrapped, with up to %d points; %d bouncy balls stopped dead", wrapped, swings, mostPoints, stopped)
	if wrapped < swings/4 || stopped > swings/100 {
		t.Error("too few wrapped, or too many stopped")
	}
}

func TestSwingsStayOutOfCrateredGround(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	swingAbout(t, crateredLevel(t, 1, random), longRun()/400)
}

// With -steps 2000000 this makes 10,000 swings.
func TestSwingsStayOutOfTheRopesLevel(t *testing.T) {
	m, _, err := level.Load(realdata.Path(t, "levels", "hedgewars-ropes-map.png"), "", &level.Options{Terrain: terrain.Options{Alpha: 1, NoPicture: true}})
	if err != nil {
		t.Fatal(err)
	}
	swingAbout(t, m, longRun()/200)
}

func TestRopesAmongMovingObstaclesStayOutOfTheGround(t *testing.T) {
	random, trips, held := rand.New(rand.NewPCG(13, 14)), longRun()/200, 0
	m := hall(t, image.Rect(150, 80, 160, 84), image.Rect(230, 120, 231, 190), image.Rect(260, 40, 300, 41)).Map
	for trip := range trips {
		w := &move.World{Map: m, Gravity: vec(0, 0.15)}
		k := move.Walker{Body: image.Rect(197, 135, 203, 145), StepUp: 2, AirControl: pick(random, 0, 0.1), Grip: pick(random, 0, 0.2)}
		b := move.Ball{Position: k.Box().Center(), Radius: pick(random, 0, 3), Bounce: pick(random, 0, 0.8), Friction: pick(random, 0, 0.5)}
		r, load, reel, pace := ropeTo(t, w, b.Position), b.Position, 0.0, 0.0
		for step := 0; step < 150 && r.Attached(); step++ {
			if step%30 == 0 { // aim a new box at the load
				delta := vec(random.NormFloat64(), random.NormFloat64()).Unit().Scale(pick(random, 0.5, 2, 6))
				box := collide.BoxFromCenter(load.Sub(delta.Unit().Scale(25)), vec(15, 6))
				w.Obstacles = []move.Obstacle{{Box: box, Delta: delta, OneWay: random.IntN(4) == 0}}
				reel, pace = pick(random, 0, 0, -1, 2), pick(random, 0, -1.5, 2)
			}
			r.Length += reel
			if trip%2 == 0 {
				r.StepBall(nil, w, &b)
				load = b.Position
			} else {
				r.StepWalker(w, &k, pace)
				load = k.Box().Center()
			}
			w.Obstacles[0].Box = w.Obstacles[0].Box.Translate(w.Obstacles[0].Delta)
			path := r.AppendPoints(nil)
			if m.OverlapsCircle(b.Circle(), w.Filter) || m.OverlapsBox(k.Box(), w.Filter) || pathLength(path) > r.Length+1.5 {
				t.Fatalf("trip %d, step %d: %+v or %+v, on %v of length %v", trip, step, b, k, path, r.Length)
			}
			for i := 1; i < len(path); i++ {
				if !m.LineOfSight(path[i-1], path[i], w.Filter) {
					t.Fatalf("trip %d, step %d: %v passes through ground", trip, step, path)
				}
			}
		}
		if r.Attached() {
			held++
		}
	}
	if held < trips {
		t.Errorf("only %d of %d ropes held", held, trips)
	}
}

func TestRopeStepsAllocateNothing(t *testing.T) {
	w, path := hall(t, image.Rect(196, 80, 200, 84)), make([]collide.Vec, 0, 130)
	contacts := make([]move.Contact, 0, 32)
	if n := testing.AllocsPerRun(3, func() {
		b, k := move.Ball{Position: vec(260, 90), Radius: 2}, move.Walker{Body: image.Rect(258, 86, 262, 94)}
		var ballRope move.Rope
		ballRope.Attach(w.Map, b.Position, vec(-120, -160), terrain.Filter{})
		walkerRope := ballRope
		for range 100 {
			ballRope.StepBall(contacts, w, &b)
			walkerRope.StepWalker(w, &k, 0)
			ballRope.AppendPoints(path)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkRope(b *testing.B) {
	w, ball := hall(b, image.Rect(196, 80, 200, 84)), move.Ball{Position: vec(260, 90), Radius: 2}
	r := ropeTo(b, w, ball.Position)
	for b.Loop() {
		r.StepBall(nil, w, &ball)
	}
}
