package move_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// stepWithObstacles steps a ball, and then moves the obstacles as a game would.
func stepWithObstacles(b *move.Ball, w *move.World) []move.Contact {
	contacts := b.Step(nil, w)
	for i, o := range w.Obstacles {
		w.Obstacles[i].Box = o.Box.Translate(o.Delta)
	}
	return contacts
}

// eachFeel calls test with balls of every sort of bounce and friction.
func eachFeel(b move.Ball, test func(move.Ball)) {
	for _, b.Bounce = range []float64{0, 0.5, 1} {
		for _, b.Friction = range []float64{0, 0.3, 2} {
			test(b)
		}
	}
}

func TestAWallHoldsABallWhileItsPlatformSlidesAway(t *testing.T) {
	eachFeel(move.Ball{Position: vec(40, 97), Velocity: vec(1, 0), Radius: 3}, func(b move.Ball) {
		w := &move.World{Gravity: vec(0, 0.15), Obstacles: []move.Obstacle{{Box: xywh(-200, 100, 300, 8), Delta: vec(1, 0)}, {Box: xywh(60, 0, 10, 99)}}}
		for range 80 {
			stepWithObstacles(&b, w)
		}
		held := b.Bounce == 0 || b.Bounce < 1 && b.Friction > 0
		if math.Abs(b.Position.Y-97) > 1e-6 || b.Position.X > 57 || held && !(near(b.Position, vec(57, 97)) && b.Resting) {
			t.Errorf("got %+v", b)
		}
	})
}

func TestAPistonLiftsABallOverAStep(t *testing.T) {
	for _, height := range []int{1, 4, 7} {
		eachFeel(move.Ball{Position: vec(68, 42), Radius: 8}, func(b move.Ball) {
			w := worldWhere(t, 0.15, func(x, y int) bool { return y >= 50 || x >= 80 && y >= 50-height })
			w.Obstacles = []move.Obstacle{{Box: xywh(40, 0, 20, 49), Delta: vec(1, 0)}}
			highest := b.Position.Y
			for range 60 {
				stepWithObstacles(&b, w)
				highest = min(highest, b.Position.Y)
			}
			if b.Position.X < 128 || b.Bounce == 0 && highest < 15 {
				t.Errorf("a step of %d: %+v, after rising to %v", height, b, highest)
			}
		})
	}
}

func TestAPistonPushesABallOfAnySizeUpASlope(t *testing.T) {
	for _, slope := range []float64{0.1, 0.5, 1} {
		ramp := worldWhere(t, 0, func(x, y int) bool { return float64(y) >= 180-slope*float64(max(x-100, 0)) })
		for _, radius := range []float64{0, 0.5, 1, 3, 8} {
			for _, speed := range []float64{0.4, 2, 10} {
				eachFeel(move.Ball{Position: vec(90, 180-radius), Radius: radius}, func(b move.Ball) {
					w := &move.World{Map: ramp.Map, Gravity: vec(0, 0.15), Obstacles: []move.Obstacle{{Box: xywh(60, -500, 20, 700), Delta: vec(speed, 0)}}}
					for w.Obstacles[0].Box.Max.X < 150 {
						if stepWithObstacles(&b, w); b.Position.X-radius < w.Obstacles[0].Box.Max.X-1e-6 {
							t.Fatalf("slope %v: %+v is behind %+v", slope, b, w.Obstacles[0])
						}
					}
				})
			}
		}
	}
}

func TestOnlyWhatClosesOnABallPassesOverIt(t *testing.T) {
	// The lift is faster, but it is the piston that leaves no way out.
	lift, piston := move.Obstacle{Box: xywh(-500, 100, 700, 8), Delta: vec(0, -3)}, move.Obstacle{Box: xywh(40, -200, 40, 400), Delta: vec(1, 0)}
	eachFeel(move.Ball{Position: vec(85, 97), Velocity: vec(0, -3), Radius: 3}, func(b move.Ball) {
		w := &move.World{Gravity: vec(0, 0.15), Obstacles: []move.Obstacle{lift, piston, {Box: xywh(90, -200, 1, 400)}}}
		for range 15 {
			stepWithObstacles(&b, w)
		}
		if b.Position.X > 87 || b.Position.Y+3 > w.Obstacles[0].Box.Min.Y+1e-6 {
			t.Errorf("%+v among %+v", b, w.Obstacles)
		}
	})
}

func TestABallRidesInACageOfItsOwnSize(t *testing.T) {
	for _, delta := range []collide.Vec{vec(0.3, 0.7), vec(-1.1, -0.1), vec(0, -2.3)} {
		eachFeel(move.Ball{Position: vec(50, 97), Radius: 3}, func(b move.Ball) {
			w := &move.World{Gravity: vec(0, 0.15)}
			for _, bar := range []collide.Box{xywh(40, 100, 20, 1), xywh(40, 93, 20, 1), xywh(46, 90, 1, 20), xywh(53, 90, 1, 20)} {
				w.Obstacles = append(w.Obstacles, move.Obstacle{Box: bar, Delta: delta})
			}
			for range 200 {
				stepWithObstacles(&b, w)
			}
			if b.Position.Sub(vec(50, 97).Add(delta.Scale(200))).Len() > 1e-5 {
				t.Errorf("moving by %v: %+v", delta, b)
			}
		})
	}
}

func TestAFastObstacleMeetsABallThatRestsInACrack(t *testing.T) {
	w := worldWhere(t, 0.15, func(x, y int) bool { return y >= 100 && (x < 49 || x >= 51) })
	b := move.Ball{Position: vec(50.2, 96), Radius: 4, Friction: 0.1}
	for range 100 {
		b.Step(nil, w)
	}
	rested := b.Resting
	w.Obstacles = []move.Obstacle{{Box: xywh(20, 0, 1, 99), Delta: vec(60, 0)}}
	if b.Step(nil, w); !rested || b.Position.X < 85 {
		t.Errorf("got %+v", b)
	}
}

// yard has walls, steps, slopes and an overhang, all within 60 pixels of (200, 100).
func yard(t *testing.T, random *rand.Rand) *move.World {
	left, right, step := pick(random, 0.2, 0.5, 1, 3), pick(random, 0, 0.1, 1, 100), pick(random, 1, 2, 5, 12)
	roof := pick(random, 0, 0.3, 1)
	return worldWhere(t, 0, func(px, py int) bool {
		x, y := float64(px-200), float64(py-100)
		return math.Abs(x) > 60 || y < -60+roof*math.Abs(x) || y >= 30 || x < -20 && y >= 30+left*(x+20) || x > 15 && y >= 30-step-right*max(x-30, 0)
	})
}

// hasWayOut looks round a ball, at a time in a step, for a place near by where it
// would be clear of everything once an obstacle with this speed has gone a distance.
func hasWayOut(w *move.World, obstacles []move.Obstacle, c collide.Circle, time, speed, distance float64) bool {
	for _, leverage := range []float64{8, 2} {
		for i := range 360 {
			degrees := float64(i * 137) // every one, well spread
			tried := c.Translate(collide.NewRotation(degrees * math.Pi / 180).Apply(vec(leverage*distance, 0)))
			hits := func(o move.Obstacle) bool {
				return tried.OverlapsBox(o.Box.Translate(o.Delta.Scale(time + distance/speed)))
			}
			if !w.Map.OverlapsCircle(tried, w.Filter) && !slices.ContainsFunc(obstacles, hits) {
				return true
			}
		}
	}
	return false
}

func TestPlatformsPassOverOnlyBallsWithNoWayOut(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var w *move.World
	pushes, crushes := 0, 0
	for trip := range longRun() / 20 {
		if trip%100 == 0 {
			w = yard(t, random)
		}
		w.Gravity, w.Obstacles = vec(0, pick(random, 0, 0.15, 0.15, 0.5)), nil
		b := move.Ball{Radius: pick(random, 0.5, 2, 3, 8), Bounce: pick(random, 0, 0, 0.5, 1), Friction: pick(random, 0, 0, 0.3, 2)}
		b.Position = vec(200, 100)
		slide := vec(random.NormFloat64(), random.NormFloat64()+0.5).Scale(60)
		if hit, ok := w.Map.SweepCircle(b.Circle(), slide, w.Filter); ok {
			b.Position = b.Position.Add(slide.Scale(hit.Fraction * pick(random, 1, 1, 0.9)))
		}
		for len(w.Obstacles) < 1+trip%3 {
			delta := collide.NewRotation(pick(random, 0, 1, 2, 3, 4*random.Float64(), 4*random.Float64()) * math.Pi / 2).Apply(vec(pick(random, 0, 0.3, 1, 4, 15), 0))
			half := vec(pick(random, 1, 10, 60), pick(random, 1, 10, 60))
			box := collide.BoxFromCenter(b.Position.Add(vec((half.X+b.Radius)*pick(random, -1, -0.9, 0, 1, 1.2), (half.Y+b.Radius)*pick(random, -1, 0, 0.9, 1, 1.2))), half)
			if !b.Circle().OverlapsBox(box) {
				w.Obstacles = append(w.Obstacles, move.Obstacle{Box: box, Delta: delta})
			}
		}
		for crushed, step := false, 0; step < 60 && !crushed; step++ {
			b.Resting = false // or it would report no contacts
			before, obstacles := b, slices.Clone(w.Obstacles)
			contacts := stepWithObstacles(&b, w)
			if w.Map.OverlapsCircle(b.Circle(), w.Filter) || !b.Position.Pixel().In(image.Rect(140, 40, 261, 130)) {
				t.Fatalf("trip %d: %+v became %+v, in or beyond a wall", trip, before, b)
			}
			core := collide.Circle{Center: b.Position, Radius: b.Radius - 1e-6}
			for _, c := range contacts {
				if c.Obstacle >= 0 && obstacles[c.Obstacle].Delta.Dot(c.Normal) > 0 {
					pushes++
					speed := obstacles[c.Obstacle].Delta.Len()
					at := collide.Circle{Center: c.Point.Add(c.Normal.Scale(b.Radius)), Radius: b.Radius}
					for _, distance := range []float64{1e-5, 0.02, 0.06} {
						crushed = crushed || !hasWayOut(w, obstacles, at, c.Fraction, speed, distance)
					}
				}
			}
			if crushed {
				crushes++
			} else if slices.ContainsFunc(w.Obstacles, func(o move.Obstacle) bool { return core.OverlapsBox(o.Box) }) {
				if len(contacts) == 32 { // the crush may be among those that are not reported
					break
				}
				t.Errorf("trip %d, gravity %v: %+v had a way out from %+v, but became %+v after %d contacts", trip, w.Gravity.Y, before, obstacles, b, len(contacts))
				break
			}
		}
	}
	if t.Logf("%d pushes and %d crushes", pushes, crushes); crushes < longRun()/400 || pushes < 20*crushes {
		t.Error("too few to show anything")
	}
}

func TestABounceAboveOneReachesATopSpeed(t *testing.T) {
	w := worldWhere(t, 0.15, func(x, y int) bool { return x == 0 || x == 99 || y == 0 || y == 99 })
	b := move.Ball{Position: vec(50, 50), Velocity: vec(3, 1), Radius: 3, Bounce: 1.05}
	for range 3000 {
		if b.Step(nil, w); !xywh(4, 4, 92, 92).Contains(b.Position) || !(b.Velocity.Len() < 16385) {
			t.Fatalf("got %+v", b)
		}
	}
	if b.Velocity.Len() < 16383 {
		t.Errorf("its speed is only %v", b.Velocity.Len())
	}
}

func TestAPerfectBallKeepsItsHeight(t *testing.T) {
	for _, gravity := range []float64{0.05, 0.15, 0.5, 1} {
		w, b := worldWhere(t, gravity, thinFloor), move.Ball{Position: vec(50, 77), Radius: 3, Bounce: 1}
		highest := 0.0
		for step := range 3600 {
			if b.Step(nil, w); step > 3400 {
				highest = max(highest, 97-b.Position.Y)
			}
		}
		if highest < 19.8 || highest > 20+1e-6 {
			t.Errorf("in gravity %v it reaches %v", gravity, highest)
		}
	}
}

func TestABuriedBallStaysAboveARockFloor(t *testing.T) {
	m, err := terrain.New(200, 100, &terrain.Options{MaterialAt: func(_, y int) terrain.Material {
		if y == 99 {
			return terrain.Rock
		}
		return terrain.Air
	}})
	if err != nil {
		t.Fatal(err)
	}
	w, b := &move.World{Map: m, Gravity: vec(0, 0.15)}, move.Ball{Position: vec(100, 96), Radius: 3}
	fill(t, w, image.Rect(50, 60, 150, 99))
	for range 5 {
		b.Step(nil, w)
	}
	if b.Position != vec(100, 96) || !b.Resting {
		t.Fatalf("got %+v", b)
	}
	crater(t, m, image.Pt(108, 91), 7)
	if b.Step(nil, w); b.Position.X < 103 || b.Position.Y > 96 || m.OverlapsCircle(b.Circle(), w.Filter) {
		t.Errorf("with a hollow in reach: %+v", b)
	}
}

func TestBallsLandOnOneWayPlatformsAndPassUpThroughThem(t *testing.T) {
	boxes := &move.World{Gravity: vec(0, 0.15), Obstacles: []move.Obstacle{
		{Box: xywh(0, 100, 400, 4), OneWay: true}, {Box: xywh(0, 140, 400, 4), OneWay: true},
	}}
	pixels := worldWhere(t, 0.15, func(_, y int) bool { return y/4 == 25 || y/4 == 35 })
	pixels.OneWay = []terrain.Material{terrain.Ground}
	for name, w := range map[string]*move.World{"boxes": boxes, "pixels": pixels} {
		for _, radius := range []float64{0, 3} {
			for _, c := range []struct{ y, speed, lands float64 }{{50, 0, 100}, {50, 500, 100}, {160, -5, 100}, {160, -3.5, 140}, {102, 0, 140}, {102, 500, 140}} {
				b := move.Ball{Position: vec(50, c.y), Velocity: vec(0.5, c.speed), Radius: radius}
				for range 200 {
					b.Step(nil, w)
				}
				if b.Position.Sub(vec(150, c.lands-radius)).Len() > 1e-5 {
					t.Errorf("%s, %+v: %+v", name, c, b)
				}
			}
		}
	}
}

func TestABallRidesAOneWayLift(t *testing.T) {
	for _, delta := range []collide.Vec{vec(0.3, -0.7), vec(-0.1, 0.3)} {
		w := &move.World{Gravity: vec(0, 0.15), Obstacles: []move.Obstacle{{Box: xywh(0, 100, 40, 8), Delta: delta, OneWay: true}}}
		b := move.Ball{Position: vec(20, 95), Radius: 2, Friction: 0.5}
		for range 500 {
			stepWithObstacles(&b, w)
		}
		if !near(b.Velocity, delta) || math.Abs(b.Position.Y+2-w.Obstacles[0].Box.Min.Y) > 1e-6 {
			t.Errorf("%+v has left %+v", b, w.Obstacles[0])
		}
	}
}

func TestAnIndexOfObstaclesChangesNoResult(t *testing.T) {
	random, met := rand.New(rand.NewPCG(5, 6)), 0
	for range 100 {
		plain := move.World{Gravity: vec(0, 0.15)}
		var index collide.Index[int]
		for range 60 { // on a grid, so that there are ties
			box := xywh(float64(16*random.IntN(12)), float64(16*random.IntN(12)), 16, 16)
			plain.Obstacles = append(plain.Obstacles, move.Obstacle{Box: box, Delta: vec(pick(random, 0, 0, -2, 3), pick(random, 0, 0, 0, -1)), OneWay: random.IntN(5) == 0})
		}
		for _, i := range random.Perm(60) {
			index.Insert(plain.Obstacles[i].Bounds(), i)
		}
		indexed := plain
		indexed.Index = &index
		a := move.Ball{Position: vec(96, 96), Velocity: randomVelocity(random), Radius: 3, Bounce: 0.8}
		if !slices.Equal(a.Predict(nil, &plain, 40), a.Predict(nil, &indexed, 40)) {
			t.Fatalf("%+v has two paths", a)
		}
		b := a
		want, got := a.Step(nil, &plain), b.Step(nil, &indexed)
		if met += len(got); a != b || !slices.Equal(got, want) {
			t.Fatalf("got %+v after %+v, want %+v after %+v", b, got, a, want)
		}
	}
	if met < 100 {
		t.Errorf("only %d contacts", met)
	}
}
