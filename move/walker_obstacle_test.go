package move_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
)

// tick steps a walker, and then moves the obstacles.
func tick(k *move.Walker, w *move.World, pace float64) move.Stride {
	s := k.Step(w, pace)
	moveObstacles(w)
	return s
}

func moveObstacles(w *move.World) {
	for i, o := range w.Obstacles {
		w.Obstacles[i].Box = o.Box.Translate(o.Delta)
	}
}

func solidBox(x, y, w, h float64, delta collide.Vec) move.Obstacle {
	return move.Obstacle{Box: xywh(x, y, w, h), Delta: delta}
}

func openAir(obstacles ...move.Obstacle) *move.World {
	return &move.World{Gravity: vec(0, 0.15), Obstacles: obstacles}
}

func groundFrom100(_, y int) bool { return y >= 100 }

func TestAWalkerMeetsAllObstaclesButThoseForBalls(t *testing.T) {
	box := xywh(0, 50, 40, 5)
	for o, want := range map[move.Obstacle]int{
		{Box: box}: 50, {Box: box, OneWay: true}: 50, {Box: box, Stops: move.BallsOnly}: 100, {Box: box, Stops: move.BallsOnly, OneWay: true}: 100,
		{Box: xywh(0, 50.9, 40, 0)}: 50, {Box: xywh(-1e300, 50, 2e300, 1e300)}: 50,
		{Box: xywh(0, math.NaN(), 40, 5)}: 100, {Box: box, Delta: vec(math.Inf(1), 0)}: 100,
	} {
		for _, speed := range []float64{0, 1000} {
			w, k := worldWhere(t, 0.15, thinFloor), move.Walker{Body: image.Rect(10, 0, 16, 10), Velocity: vec(0, speed)}
			w.Obstacles = []move.Obstacle{o}
			if land(t, &k, w); k.Body.Max.Y != want || !k.Grounded {
				t.Errorf("%+v at speed %v: the walker is %+v", o, speed, k)
			}
		}
	}
}

func TestAPlatformCarriesAWalkerAtAnyVelocity(t *testing.T) {
	speeds := []float64{0, 0.1, -0.3, 1, -1, 2.7, -7.25, 40, -333.3}
	for _, x := range speeds {
		for _, y := range speeds {
			for _, left := range []int{-5, 10, 29} { // on each edge, and in the middle
				w := openAir(solidBox(0, 50, 30, 1, vec(x, y)))
				w.Obstacles[0].OneWay = left == 10
				k := move.Walker{Body: image.Rect(left, 40, left+6, 50)}
				for i := range 40 {
					s := tick(&k, w, 0)
					slip := k.Box().Min.Sub(w.Obstacles[0].Box.Min).Sub(vec(float64(left), -10))
					if s != (move.Stride{}) || !k.Grounded || k.Carried != vec(x, y) || math.Abs(slip.X) > 1 || slip.Y > 0 || slip.Y < -1 {
						t.Fatalf("at (%v, %v), step %d: %+v has slipped by %v, with %+v", x, y, i, k, slip, s)
					}
				}
			}
		}
	}
}

func TestAThinObstaclePushesAWalkerAtAnySpeed(t *testing.T) {
	for _, direction := range []collide.Vec{vec(1, 0), vec(-1, 0), vec(0, 1), vec(0, -1)} {
		for _, speed := range []float64{0.3, 1, 9.5, 1000, 3e5} {
			size := vec(math.Abs(direction.Y), math.Abs(direction.X)).Scale(20)
			w := &move.World{Obstacles: []move.Obstacle{{Box: collide.BoxFromCenter(direction.Scale(-4), size), Delta: direction.Scale(speed)}}}
			k := move.Walker{Body: image.Rect(-2, -2, 2, 2)}
			for range int(5/speed) + 2 {
				if tick(&k, w, 0).Crushed {
					t.Fatalf("%v: crushed in open air", w.Obstacles[0].Delta)
				}
			}
			if ahead := k.Box().Center().Sub(w.Obstacles[0].Box.Center()).Dot(direction); ahead < 2 || ahead > 3 {
				t.Errorf("%v: the walker is %v ahead", w.Obstacles[0].Delta, ahead)
			}
		}
	}
}

func TestAFastDiagonalObstacleHitsOnlyWhatIsInItsPath(t *testing.T) {
	for at, hit := range map[image.Point]bool{{50, 50}: true, {90, 0}: false, {0, 90}: false} {
		k := move.Walker{Body: image.Rect(0, 0, 4, 4).Add(at)}
		k.Step(&move.World{Obstacles: []move.Obstacle{solidBox(0, 0, 10, 10, vec(100, 100))}}, 0)
		if moved := k.Body.Min != at; moved != hit {
			t.Errorf("a walker at %v ends at %v", at, k.Body.Min)
		}
	}
}

func TestCrushing(t *testing.T) {
	wall := func(x, y int) bool { return y >= 100 || x == 130 }
	for _, c := range []struct {
		name      string
		solid     func(x, y int) bool
		obstacles []move.Obstacle
		crushedAt int // the step, or 0
		end       image.Point
	}{
		{"against a thin wall", wall, []move.Obstacle{solidBox(50, 0, 50, 100, vec(1, 0))}, 27, image.Pt(126, 92)},
		{"against it at speed", wall, []move.Obstacle{solidBox(50, 0, 50, 100, vec(500, 0))}, 1, image.Pt(126, 92)},
		{"under a press", wall, []move.Obstacle{solidBox(80, 0, 40, 90, vec(0, 0.5))}, 5, image.Pt(100, 92)},
		{"between two pistons", groundFrom100, []move.Obstacle{solidBox(40, 0, 50, 100, vec(2, 0)), solidBox(114, 0, 50, 100, vec(-2, 0))}, 6, image.Pt(100, 92)},
		{"on a lift under a roof", func(_, y int) bool { return y == 80 }, []move.Obstacle{solidBox(80, 100, 40, 4, vec(0, -1))}, 12, image.Pt(100, 81)},
		{"pushed up a step", func(x, y int) bool { return y >= 100 || x >= 110 && y >= 96 }, []move.Obstacle{solidBox(50, 0, 50, 100, vec(1, 0))}, 0, image.Pt(140, 88)},
		{"pushed up a slope", func(x, y int) bool { return y >= min(100, 210-x) }, []move.Obstacle{solidBox(50, 0, 50, 100, vec(1, 0))}, 0, image.Pt(140, 59)},
		{"scraped off a platform", func(x, y int) bool { return y >= 150 || x == 110 && y < 99 }, []move.Obstacle{solidBox(100, 100, 90, 4, vec(0.25, 0))}, 0, image.Pt(106, 92)},
		{"left on a ledge", groundFrom100, []move.Obstacle{solidBox(80, 100, 40, 4, vec(0, 3))}, 0, image.Pt(100, 92)},
		{"in a cage that just fits", func(int, int) bool { return false }, []move.Obstacle{
			solidBox(90, 100, 30, 1, vec(3, -2)), solidBox(90, 91, 30, 1, vec(3, -2)), solidBox(99, 91, 1, 9, vec(3, -2)), solidBox(104, 91, 1, 9, vec(3, -2)),
		}, 0, image.Pt(220, 12)},
	} {
		w, k := worldWhere(t, 0.15, c.solid), walkerAt(100, 92)
		w.Obstacles = c.obstacles
		crushedAt := 0
		for i := 1; i <= 40 && crushedAt == 0; i++ {
			if tick(&k, w, 0).Crushed {
				crushedAt = i
			}
		}
		if crushedAt != c.crushedAt || k.Body.Min != c.end {
			t.Errorf("%s: crushed at step %d, and at %v", c.name, crushedAt, k.Body.Min)
		}
	}
}

func TestACrushedWalkerIsNotSqueezedThroughAWall(t *testing.T) {
	w, k := worldWhere(t, 0.15, func(x, y int) bool { return y == 100 || x == 104 }), walkerAt(100, 92)
	w.Obstacles = []move.Obstacle{solidBox(70, 0, 30, 100, vec(1, 0))}
	crushed := 0
	for range 50 {
		if tick(&k, w, 0).Crushed {
			crushed++
		}
		if k.Body.Max.X > 104 || k.Body.Max.Y > 100 {
			t.Fatalf("got %+v", k)
		}
	}
	if s := tick(&k, w, -1); crushed < 20 || s.Crushed || s.Blocked {
		t.Errorf("crushed for %d steps, and then %+v", crushed, s)
	}
}

func TestAJumpKeepsThePlatformsVelocity(t *testing.T) {
	for _, control := range []float64{0, 0.5} {
		w, k := openAir(solidBox(0, 50, 8, 4, vec(2, -4))), walkerAt(2, 42)
		k.AirControl = control
		tick(&k, w, 0)
		k.Jump(vec(0, -3))
		steps := 1
		for ; !tick(&k, w, 0).Landed && steps < 100; steps++ {
		}
		if offset := k.Box().Min.Sub(w.Obstacles[0].Box.Min); steps < 38 || steps > 42 || offset.Sub(vec(2, -8)).Len() > 2 || k.Velocity != vec(0, 0) {
			t.Errorf("after %d steps it is %v from the platform: %+v", steps, offset, k)
		}
	}
}

// stepCrowd steps walkers that have the obstacles with their own indices, lowest first.
func stepCrowd(w *move.World, walkers []move.Walker, paces ...float64) (crushed bool) {
	order := make([]int, len(walkers))
	for i, k := range walkers {
		order[i], walkers[i].Tag = i, i+1
		w.Obstacles[i] = move.Obstacle{Box: k.Box(), Tag: i + 1}
	}
	slices.SortStableFunc(order, func(a, b int) int { return walkers[b].Body.Max.Y - walkers[a].Body.Max.Y })
	for _, i := range order {
		crushed = walkers[i].Step(w, paces[i]).Crushed || crushed
		w.Obstacles[i].Delta = walkers[i].Box().Min.Sub(w.Obstacles[i].Box.Min)
	}
	moveObstacles(w)
	return crushed
}

func TestATowerOfWalkersGoesOverAHillAndUpALift(t *testing.T) {
	w := worldWhere(t, 0.15, func(x, y int) bool { return y >= min(100, 80+max(x-60, 60-x)) })
	w.Obstacles = []move.Obstacle{3: solidBox(120, 100, 30, 4, vec(0, 0))}
	tower := []move.Walker{walkerAt(10, 76), walkerAt(11, 92), walkerAt(12, 84)}
	for i := range 160 {
		pace := 1.0
		if i >= 120 {
			pace, w.Obstacles[3].Delta = 0, vec(0, -1.5)
		}
		crushed := stepCrowd(w, tower, 0, pace, 0)
		if base := tower[1].Body.Min; crushed || tower[2].Body.Min != base.Add(image.Pt(1, -8)) || tower[0].Body.Min != base.Add(image.Pt(-1, -16)) {
			t.Fatalf("step %d: %v, %v, %v", i, tower[1].Body, tower[2].Body, tower[0].Body)
		}
	}
	if tower[1].Body.Min != image.Pt(131, 32) {
		t.Errorf("the lowest is at %v", tower[1].Body)
	}
}

func TestAWalkerCannotLiftAnotherIntoARoof(t *testing.T) {
	w := worldWhere(t, 0.15, func(x, y int) bool { return y >= 100 || y == 83 || x >= 20 && y == 99 })
	w.Obstacles = make([]move.Obstacle, 2)
	pair := []move.Walker{walkerAt(10, 92), walkerAt(10, 84)}
	for range 20 {
		if stepCrowd(w, pair, 1, 0) {
			t.Fatal("one was crushed")
		}
	}
	if pair[0].Body.Min != image.Pt(16, 92) || pair[1].Body.Min != image.Pt(16, 84) {
		t.Errorf("they are at %v and %v", pair[0].Body, pair[1].Body)
	}
}

func TestAPieceLandsOnObstaclesAndIsLifted(t *testing.T) {
	for _, oneWay := range []bool{false, true} {
		w := worldWhere(t, 0.15, thinFloor)
		w.Obstacles = []move.Obstacle{{Box: xywh(0, 40, 400, 4), Stops: move.BallsOnly}, {Box: xywh(189, 80.5, 20, 1), OneWay: oneWay}}
		p := move.FallingPiece{Piece: block(t, image.Rect(50, 10, 190, 20)), Velocity: vec(0, 500)}
		if state := p.Step(w); state != move.Landed || p.Bounds().Max.Y != 80 {
			t.Fatalf("%v at %v", state, p.Bounds())
		}
		w.Obstacles[1].Delta = vec(0, -30)
		if state := p.Step(w); state != move.Landed || p.Bounds() != image.Rect(50, 40, 190, 50) {
			t.Errorf("on the lift it is %v at %v", state, p.Bounds())
		}
	}
}

func TestAWalkerThatGetsOutOfTheGroundDoesNotEndInTheOneRisingUnderIt(t *testing.T) {
	w := worldWhere(t, 0.15, func(x, y int) bool { return x >= 16 && x < 40 && y >= 49 && y < 60 })
	w.Obstacles = []move.Obstacle{{Box: xywh(6, 50, 8, 14), Delta: vec(0, -2), Tag: 1}}
	rider := move.Walker{Body: image.Rect(11, 36, 19, 50), Grounded: true, Tag: 2}
	if stride := tick(&rider, w, 0); stride.Crushed || stride.Stuck || rider.Body.Max.Y != 48 {
		t.Errorf("%+v, after %+v", rider, stride)
	}
}
