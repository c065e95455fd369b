package move_test

import (
	"encoding/json"
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func worldWhere(t testing.TB, gravity float64, solid func(x, y int) bool) *move.World {
	m, err := terrain.New(400, 200, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if solid(x, y) {
			return terrain.Ground
		}
		return terrain.Air
	}})
	if err != nil {
		t.Fatal(err)
	}
	return &move.World{Map: m, Gravity: vec(0, gravity)}
}

func thinFloor(_, y int) bool { return y == 100 }

func fill(t *testing.T, w *move.World, r image.Rectangle) {
	if _, err := w.Map.Fill(terrain.Fill{Shape: bitmap.Rect(r)}); err != nil {
		t.Fatal(err)
	}
}

func near(a, b collide.Vec) bool { return a.Sub(b).Len() < 1e-6 }

func xywh(x, y, w, h float64) collide.Box { return collide.BoxFromSize(vec(x, y), vec(w, h)) }

func TestBallBouncesOffAThinFloorAndSpendsTheRestOfTheStep(t *testing.T) {
	for _, radius := range []float64{0, 2} {
		b := move.Ball{Position: vec(50, 99-radius), Velocity: vec(3, 4), Radius: radius, Bounce: 1}
		got := b.Step(nil, worldWhere(t, 0, thinFloor))
		want := move.Contact{Obstacle: -1, Velocity: vec(3, 4), Speed: 4, Hit: terrain.Hit{
			Hit: collide.Hit{Fraction: 0.25, Point: vec(50.75, 100), Normal: vec(0, -1)}, Pixel: image.Pt(50, 100), Material: terrain.Ground,
		}}
		if len(got) != 1 || got[0] != want || b.Velocity != vec(3, -4) || b.Position != vec(53, 97-radius) {
			t.Errorf("%+v after %+v", b, got)
		}
	}
}

func TestBallFollowsAParabola(t *testing.T) {
	b, w := move.Ball{Velocity: vec(3, -8)}, &move.World{Gravity: vec(0, 0.5), Wind: vec(-0.25, 0)}
	if path := b.Predict(nil, w, 20); len(path) != 20 || path[19] != vec(3*20-0.25*200, -8*20+0.5*200) {
		t.Errorf("got %v", path)
	}
}

func TestBallBouncesAboutTheSmoothNormal(t *testing.T) {
	w := worldWhere(t, 0, func(x, y int) bool { return y > x })
	for x := 80.0; x < 81; x += 0.1 {
		b := move.Ball{Position: vec(x, 60), Velocity: vec(0, 30), Radius: 0.5, Bounce: 1}
		if b.Step(nil, w); b.Velocity.Sub(vec(30, 0)).Len() > 1 {
			t.Errorf("dropped at %v on a 45° slope, it leaves with %v", x, b.Velocity)
		}
	}
}

func TestABrickBreakersBallKeepsItsSpeed(t *testing.T) {
	w := worldWhere(t, 0, func(x, y int) bool {
		return math.Hypot(float64(x-200), float64(y-100)) > 90+8*math.Sin(float64(x)/3)*math.Cos(float64(y)/4) || x%31+y%29 == 0
	})
	b, total := move.Ball{Position: vec(200, 100), Velocity: vec(6, 8), Radius: 3, Bounce: 1}, 0
	for range 20_000 {
		if total += len(b.Step(nil, w)); math.Abs(b.Velocity.Len()-10) > 1e-9 {
			t.Fatalf("its speed is %v", b.Velocity.Len())
		}
	}
	if total < 2000 {
		t.Errorf("only %d bounces", total)
	}
}

func TestSurfacesScaleBounceAndFriction(t *testing.T) {
	w := worldWhere(t, 0, thinFloor)
	for surface, want := range map[move.Surface]collide.Vec{
		{BounceScale: 1, FrictionScale: 1}: vec(7, -4), {BounceScale: 3, FrictionScale: move.None}: vec(10, -12),
		{BounceScale: move.None, FrictionScale: 100}: {}, {BounceScale: move.Scale(math.NaN()), FrictionScale: -1}: vec(10, 0),
	} {
		w.Surfaces = map[terrain.Material]move.Surface{terrain.Ground: surface}
		b := move.Ball{Position: vec(50, 95), Velocity: vec(10, 8), Radius: 1, Bounce: 0.5, Friction: 0.25}
		if b.Step(nil, w); b.Velocity != want {
			t.Errorf("%v: leaves with %v, want %v", surface, b.Velocity, want)
		}
	}
}

func TestFrictionStopsASlideWhereTheTextbookSays(t *testing.T) {
	w := worldWhere(t, 0.2, thinFloor)
	b := move.Ball{Position: vec(10, 97), Velocity: vec(4.05, 0), Radius: 3, Friction: 0.5}
	path := b.Predict(nil, w, 100)
	if end := path[len(path)-1]; len(path) != 42 || !near(end, vec(10+4.05*4.05/(2*0.5*0.2), 97)) {
		t.Errorf("at %v after %d steps", end, len(path))
	}
}

func TestBallRestsAndWakes(t *testing.T) {
	for name, wake := range map[string]func(*move.Ball, *move.World){
		"its ground goes": func(b *move.Ball, w *move.World) { crater(t, w.Map, image.Pt(int(b.Position.X), 100), 8) },
		"it is knocked":   func(b *move.Ball, _ *move.World) { b.Velocity = move.Knockback(vec(40, 100), b.Position, 50, 5) },
		"a gale blows":    func(_ *move.Ball, w *move.World) { w.Wind.X = 1 },
		"it is buried":    func(_ *move.Ball, w *move.World) { fill(t, w, image.Rect(0, 98, 400, 100)) },
		"a box pushes it": func(_ *move.Ball, w *move.World) {
			w.Obstacles = []move.Obstacle{{Box: xywh(0, 0, 40, 99), Delta: vec(20, 0)}}
		},
	} {
		w := worldWhere(t, 0.2, thinFloor)
		b := move.Ball{Position: vec(50, 20), Radius: 3, Bounce: 0.6, Friction: 0.3}
		for range 300 {
			b.Step(nil, w)
		}
		if !b.Resting || !near(b.Position, vec(50, 97)) {
			t.Fatalf("not at rest: %+v", b)
		}
		wake(&b, w)
		if b.Step(nil, w); b.Resting || near(b.Position, vec(50, 97)) || w.Map.OverlapsCircle(b.Circle(), w.Filter) {
			t.Errorf("%s: %+v", name, b)
		}
	}
}

func TestBallRollsDownSlopes(t *testing.T) {
	for _, slope := range []float64{0.5, 1, 3} {
		w := worldWhere(t, 0.2, func(x, y int) bool { return float64(y) > min(20+slope*float64(x), 120) })
		path := move.Ball{Position: vec(10, 10), Radius: 4, Bounce: 0.3, Friction: 0.1}.Predict(nil, w, 400)
		if end := path[len(path)-1]; end.Y < 116 {
			t.Errorf("on a slope of %v it sticks at %v", slope, end)
		}
	}
}

func TestBallSlidesAlongASlotOfItsOwnWidth(t *testing.T) {
	w := worldWhere(t, 0, func(_, y int) bool { return y < 50 || y >= 54 })
	b := move.Ball{Position: vec(10, 52), Velocity: vec(3, 4), Radius: 2, Bounce: 1}
	if b.Step(nil, w); b.Position != vec(15, 52) || b.Velocity != vec(5, 0) {
		t.Errorf("got %+v", b)
	}
}

func TestBallRestsWedgedBetweenAWallAndACorner(t *testing.T) {
	for width := 5; width < 8; width++ {
		w := worldWhere(t, 0.5, func(x, y int) bool { return x < 330 || x >= 330+width && y >= 154 })
		for x := 334.0; x < 335; x += 0.1 {
			if path := (move.Ball{Position: vec(x, 140), Radius: 4, Friction: 0.5}).Predict(nil, w, 200); len(path) == 200 {
				t.Errorf("from %v over a gap of %d, it never rests", x, width)
			}
		}
	}
}

func TestProjectileStopsAtTheFirstHit(t *testing.T) {
	w := worldWhere(t, 0.2, func(x, _ int) bool { return x == 300 || x == 350 })
	b := move.Ball{Position: vec(0, 50), Velocity: vec(1000, 0), Bounce: 1, StopOnHit: true}
	path, got := b.Predict(nil, w, 10), b.Step(nil, w)
	if len(got) != 1 || got[0].Pixel != image.Pt(300, 50) || b.Position.X != 300 || b.Velocity != vec(0, 0) || len(path) != 1 || path[0] != b.Position {
		t.Errorf("%+v after %+v, and predicted %v", b, got, path)
	}
	drill := *w
	drill.Filter = terrain.Except(terrain.Ground)
	if b.Velocity = vec(1000, 0); len(b.Step(nil, &drill)) != 0 || b.Position.X != 1300 {
		t.Errorf("the drill is at %v", b.Position)
	}
}

// A shell fired from inside a wall must say so at every step, or it would never go off.
func TestProjectileReportsStartingInside(t *testing.T) {
	w, b := worldWhere(t, 0.2, thinFloor), move.Ball{Position: vec(50.5, 100.5), StopOnHit: true}
	for range 3 {
		if got := b.Step(nil, w); len(got) != 1 || !got[0].StartedInside || got[0].Pixel != image.Pt(50, 100) || b.Position != vec(50.5, 100.5) {
			t.Fatalf("%+v after %+v", b, got)
		}
	}
}

func TestBuriedBallRests(t *testing.T) {
	b := move.Ball{Position: vec(200, 100), Velocity: vec(5, 5), Radius: 2}
	if path := b.Predict(nil, worldWhere(t, 0.2, func(int, int) bool { return true }), 9); len(path) != 2 || path[1] != b.Position {
		t.Errorf("got %v", path)
	}
}

func TestPaddlePushesAStillBall(t *testing.T) {
	w := &move.World{Obstacles: []move.Obstacle{{}, {Box: xywh(0, 100, 40, 8), Delta: vec(10, 0), Material: 9}}}
	for bounce, want := range map[float64]move.Ball{0: {Position: vec(52, 104), Velocity: vec(10, 0)}, 1: {Position: vec(58, 104), Velocity: vec(20, 0)}} {
		b := move.Ball{Position: vec(46, 104), Radius: 2, Bounce: bounce}
		got := b.Step(nil, w)
		if len(got) != 1 || math.Abs(got[0].Fraction-0.4) > 1e-12 || got[0].Obstacle != 1 || got[0].Material != 9 || got[0].Normal != vec(1, 0) ||
			!near(b.Position, want.Position) || b.Velocity != want.Velocity || b.Circle().OverlapsBox(xywh(10, 100, 40, 8)) {
			t.Errorf("bounce %v: %+v after %+v", bounce, b, got)
		}
	}
}

func TestBallRidesALift(t *testing.T) {
	for _, delta := range []collide.Vec{vec(0.3, -0.7), vec(-1.1, 0.3), {}} {
		w := &move.World{Gravity: vec(0, 0.2), Obstacles: []move.Obstacle{{Box: xywh(0, 100, 40, 8), Delta: delta}}}
		b, lift := move.Ball{Position: vec(20, 95), Radius: 2, Bounce: 0.3, Friction: 0.5}, &w.Obstacles[0]
		for range 200 {
			b.Step(nil, w)
			if lift.Box = lift.Box.Translate(delta); b.Circle().OverlapsBox(lift.Box) {
				t.Fatalf("%+v is in %v", b, lift.Box)
			}
		}
		if !near(b.Velocity, delta) || math.Abs(b.Position.Y+2-lift.Box.Min.Y) > 1e-6 {
			t.Errorf("%+v has left %+v", b, lift)
		}
	}
}

// Whether the wall is terrain or an obstacle, it wins over the paddle.
func TestSqueezedBallStaysOnItsSideOfTheWall(t *testing.T) {
	wall := move.Obstacle{Box: xywh(100, 0, 1, 200)}
	paddle := move.Obstacle{Box: xywh(40, 90, 40, 20), Delta: vec(7, 0)}
	inTerrain := worldWhere(t, 0, func(x, _ int) bool { return x == 100 })
	inTerrain.Obstacles = []move.Obstacle{paddle}
	for i, w := range []*move.World{inTerrain, {Obstacles: []move.Obstacle{paddle, wall}}, {Obstacles: []move.Obstacle{wall, paddle}}} {
		b := move.Ball{Position: vec(90, 100), Radius: 3, Bounce: 1}
		for range 12 {
			if b.Step(nil, w); b.Position.X > 97 || b.Velocity.Len() > 50 {
				t.Fatalf("world %d: %+v", i, b)
			}
			for k, o := range w.Obstacles {
				w.Obstacles[k].Box = o.Box.Translate(o.Delta)
			}
		}
	}
}

func TestPredictionMovesTheObstacles(t *testing.T) {
	w := &move.World{Obstacles: []move.Obstacle{{Box: xywh(100, 0, 10, 10), Delta: vec(-5, 0)}}}
	path := move.Ball{Position: vec(0, 5), Velocity: vec(3, 0), StopOnHit: true}.Predict(nil, w, 50)
	if len(path) != 13 || !near(path[12], vec(37.5, 5)) || w.Obstacles[0].Box.Min.X != 100 {
		t.Errorf("got %v", path)
	}
}

func TestBallThatIsNotFiniteStays(t *testing.T) {
	w := worldWhere(t, 0.2, thinFloor)
	for _, b := range []move.Ball{{Velocity: vec(math.Inf(1), 0)}, {Velocity: vec(0, math.NaN())}, {Radius: -1}, {Radius: math.NaN()}} {
		if got := b.Step(nil, w); len(got) != 0 || b.Position != vec(0, 0) {
			t.Errorf("%+v after %+v", b, got)
		}
	}
}

func TestKnockback(t *testing.T) {
	for at, want := range map[collide.Vec]collide.Vec{vec(3, 4): vec(3, 4), {}: vec(0, -10), vec(10, 0): {}, vec(math.NaN(), 0): {}} {
		if got := move.Knockback(collide.Vec{}, at, 10, 10); !near(got, want) {
			t.Errorf("at %v: got %v, want %v", at, got, want)
		}
	}
}

func TestStateSurvivesJSON(t *testing.T) {
	type state struct {
		Ball   move.Ball
		Walker move.Walker
	}
	w := worldWhere(t, 0.13, thinFloor)
	s := state{move.Ball{Velocity: vec(1.1, 0), Radius: 2, Bounce: 0.5}, move.Walker{Body: image.Rect(0, 0, 4, 8)}}
	for range 100 {
		s.Ball.Step(nil, w)
		s.Walker.Step(w, 0.3)
		var read state
		if text, err := json.Marshal(s); err != nil || json.Unmarshal(text, &read) != nil || read != s {
			t.Fatalf("%+v came back as %+v: %v", s, read, err)
		}
	}
}

func TestStepsAllocateNothing(t *testing.T) {
	w := worldWhere(t, 0.2, thinFloor)
	w.Obstacles = []move.Obstacle{{Box: xywh(60, 0, 5, 100), Delta: vec(-1, 0)}}
	contacts, path, piece := make([]move.Contact, 0, 32), make([]collide.Vec, 0, 50), block(t, image.Rect(0, 0, 9, 9))
	if n := testing.AllocsPerRun(3, func() {
		b := move.Ball{Position: vec(50, 99), Velocity: vec(9, 5), Radius: 2, Bounce: 0.5}
		k, p := move.Walker{Body: image.Rect(0, 95, 4, 103)}, move.FallingPiece{Piece: piece}
		b.Predict(path, w, 50)
		for range 50 {
			b.Step(contacts, w)
			k.Step(w, 1)
			p.Step(w)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
