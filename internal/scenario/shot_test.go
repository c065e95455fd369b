package scenario

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func (r *rig) fire(b crater.Ball) crater.BallID { return scenes.Must(r.AddBall(b)) }

// firstHit steps until a ball hits something.
func (r *rig) firstHit(steps int) (hit crater.BallHit) {
	r.t.Helper()
	for range steps {
		if r.Step(); len(r.LastStep().BallHits) > 0 {
			return r.LastStep().BallHits[0]
		}
	}
	r.fatalf("nothing was hit")
	return hit
}

func TestAnOwnedBallGoesAsAPlainOneAndAsPredicted(t *testing.T) {
	eachRig(t, 100, falling(), func(x, y int) bool { return y > 180-x%40/2 || x < 5 || x > 294 }, func(r *rig) {
		ball := crater.Ball{Wind: vec(r.between(-0.03, 0.03), 0)}
		ball.Ball = move.Ball{Position: vec(150, 80), Velocity: vec(r.between(-9, 9), r.between(-3, 9)), Radius: r.between(0, 5), Bounce: 0.5, Friction: 0.3}
		world, id, aim := r.World(), r.fire(ball), r.Predict(nil, ball, 100)
		world.Wind = ball.Wind
		for step := range 100 {
			r.Step()
			contacts := ball.Step(nil, &world)
			if got, _ := r.Ball(id); got != ball || len(contacts) != len(r.LastStep().BallHits) || aim[min(step, len(aim)-1)] != got.Position {
				r.fatalf("it is %+v, not %+v", got, ball)
			}
		}
	})
}

func TestAShotSkipsItsShooterUntilItIsClear(t *testing.T) {
	eachRig(t, 100, falling(), floored, func(r *rig) {
		shell := crater.Ball{Ball: move.Ball{Position: vec(150, 193), Velocity: vec(0, -r.between(3, 7)), Radius: r.between(0, 3), StopOnHit: true}, Tag: 7}
		if r.walkerAt(vec(150, 193)); r.seed%2 == 0 {
			r.RemoveWalker(r.load.Walker)
			r.load = crater.Thing{Body: add(t, r.Space, crater.Body{Piece: scenes.Block(20, 14), Position: vec(150, 193)})}
		}
		shell.Shooter = r.load
		aim, id := r.Predict(nil, shell, 200), r.fire(shell)
		hit := r.firstHit(200)
		end, _ := r.Ball(id)
		if hit.Ball != id || hit.Tag != 7 || hit.Walker != r.load.Walker || hit.Body != r.load.Body || hit.Velocity.Y < 2 || math.Abs(hit.Point.Y-186) > 0.5 ||
			aim[len(aim)-1].Sub(end.Position).Len() > 0.5 {
			r.fatalf("it did not come back down on %+v, at %v: %+v", r.load, aim[len(aim)-1], hit)
		}
	})
}

func TestPredictStepGivesTheHitAndChangesNothing(t *testing.T) {
	eachRig(t, 50, falling(), floored, func(r *rig) {
		r.walkerAt(vec(150, 193))
		r.Step()
		shell := crater.Ball{Shooter: r.load, Fuse: 500, Tag: 7}
		shell.Ball = move.Ball{Position: vec(150, 193), Velocity: vec(r.between(-0.2, 0.2), -r.between(3, 7)), Radius: 2, StopOnHit: true, Mass: 5}
		before, ahead := r.Hash(), shell
		var hits []crater.BallHit
		for len(hits) == 0 && ahead.Fuse > 0 {
			ahead, hits = r.PredictStep(nil, ahead)
		}
		if r.Hash() != before {
			r.fatalf("the space changed")
		}
		id := r.fire(shell)
		hit := r.firstHit(200)
		hit.Ball = 0
		if end, _ := r.Ball(id); end != ahead || len(hits) == 0 || hits[0] != hit {
			r.fatalf("predicted %+v and %+v, not %+v and %+v", ahead, hits, end, hit)
		}
	})
}

func TestOnlyAHardKnockTakesAWalkerOffItsFeet(t *testing.T) {
	eachRig(t, 20, falling(), floored, func(r *rig) {
		r.walkerAt(vec(150, 193))
		r.Step()
		heavy := r.seed%2 == 0
		shell := crater.Ball{Ball: move.Ball{Position: vec(120, 190), Velocity: vec(r.between(6, 12), 0), Radius: 2, StopOnHit: true}}
		if heavy {
			shell.Mass = 112
		}
		r.fire(shell)
		hit := r.firstHit(20)
		if w, _ := r.Walker(hit.Walker); w.Grounded == heavy || w.Velocity.X <= 0 {
			r.fatalf("a mass of %v left it %+v", shell.Mass, w)
		}
	})
}

func TestABallAndWhatItHitsKeepTheirMomentum(t *testing.T) {
	eachRig(t, 200, nil, nowhere, func(r *rig) {
		ball := crater.Ball{Ball: move.Ball{Position: vec(50, 100), Velocity: vec(r.between(1, 60), 0), Radius: 3, Bounce: r.Float64(), StopOnHit: r.seed%4 >= 2}}
		mass, id := 9*math.Pi, r.fire(ball)
		if r.seed%2 == 0 {
			r.load.Body = add(t, r.Space, crater.Body{Piece: scenes.Block(8, 14), Position: vec(100, 100)})
		} else {
			r.walkerAt(vec(100, 100))
		}
		r.firstHit(100)
		after, _ := r.Ball(id)
		walker, _ := r.Walker(r.load.Walker)
		body, _ := r.Body(r.load.Body)
		want := (1 + ball.Bounce) * ball.Velocity.X * mass / (mass + 112)
		if ball.StopOnHit {
			want /= 1 + ball.Bounce
		} else if left := ball.Velocity.X - want*112/mass; math.Abs(after.Velocity.X-left) > 1e-6 {
			r.fatalf("the ball goes at %v, not %v", after.Velocity, left)
		}
		if got := walker.Velocity.X + body.Velocity.X; math.Abs(got-want) > 1e-6 {
			r.fatalf("%+v goes at %v, not %v", r.load, got, want)
		}
	})
}

func TestABallObeysLayersAndItsFilter(t *testing.T) {
	eachRig(t, 4, nil, func(x, _ int) bool { return x >= 200 }, func(r *rig) {
		theirs, own := uint32(r.seed%2)*4, uint32(1-r.seed%2)*2
		add(t, r.Space, crater.Body{Piece: scenes.Block(10, 10), Position: vec(100, 100), Layers: 2, Ignore: theirs})
		scenes.Must(r.AddWalker(move.Walker{Body: image.Rect(150, 90, 160, 110), Layers: 2, Ignore: theirs}))
		ball := crater.Ball{Ball: move.Ball{Position: vec(50, 100), Velocity: vec(5, 0), Radius: 2, Layers: 4, Ignore: own, StopOnHit: true}}
		r.fire(ball)
		ball.Filter, ball.Position.X = terrain.Except(terrain.Ground), 190
		drill := r.fire(ball)
		if hit := r.firstHit(40); hit.Pixel.X != 200 || hit.Ball == drill {
			r.fatalf("%+v", hit)
		}
	})
}

func TestABallIsSpentByItsFuseOrByLeaving(t *testing.T) {
	eachRig(t, 100, falling(), nowhere, func(r *rig) {
		fuse := 1 + r.IntN(20)
		grenade := r.fire(crater.Ball{Ball: move.Ball{Position: vec(150, 50)}, Fuse: fuse})
		lob := r.fire(crater.Ball{Ball: move.Ball{Position: vec(150, 10), Velocity: vec(r.between(-1, 1), -r.between(3, 6)), Radius: 2}})
		var spent []crater.SpentBall
		for step := 1; step < 200; step++ {
			r.Step()
			spent = append(spent, r.LastStep().Spent...)
			if _, exists := r.Ball(grenade); exists != (step < fuse) {
				r.fatalf("a fuse of %d is wrong at step %d", fuse, step)
			}
		}
		if len(spent) != 2 || spent[0].ID != grenade || spent[0].Left || spent[1].ID != lob || !spent[1].Left || spent[1].Ball.Position.Y < 222 {
			r.fatalf("%+v", spent)
		}
	})
}

func TestABlastThrowsABallThatRests(t *testing.T) {
	eachRig(t, 20, falling(), floored, func(r *rig) {
		id := r.fire(crater.Ball{Ball: move.Ball{Position: vec(r.between(160, 180), 197), Radius: 3}})
		run(r.Space, 5)
		b := terrain.Blast{Center: image.Pt(150, 195), Radius: 12}
		blast(t, r.Space, b, 5)
		if ball, _ := r.Ball(id); ball.Velocity != r.Knockback(b, 5, ball.Position) || ball.Velocity.X <= 0 {
			r.fatalf("%+v", ball)
		}
	})
}

func TestABallFallsThroughFallingSandAndLandsOnAHeap(t *testing.T) {
	for seed := range cases(60) {
		s := crater.NewSpace(scenes.Basin(100, 200, scenes.Sand, image.Rect(2, 170, 98, 190)), falling())
		for i := range 40 {
			fill(s, image.Rect(0, 0, 1, 1).Add(image.Pt(45+i%10, 60+2*i)), scenes.Sand)
		}
		radius := float64(seed % 5)
		id := scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: vec(47.3+float64(seed)/10, 40), Velocity: vec(0, 8+float64(seed)), Radius: radius, StopOnHit: true}}))
		for step := 0; step < 30 && len(s.LastStep().BallHits) == 0; step++ {
			s.Step()
		}
		if ball, _ := s.Ball(id); math.Abs(ball.Position.Y+radius-170) > 1e-3 {
			t.Fatalf("seed %d: it stopped at %v", seed, ball.Position)
		}
	}
}

func TestBadBallsRopesAndSensorsChangeNothing(t *testing.T) {
	s, nan := crater.NewSpace(scenes.Floor(100, 100, 90), falling()), math.NaN()
	ball := scenes.Must(s.AddBall(crater.Ball{}))
	scenes.Must(s.AddSensor(crater.Sensor{Shape: collide.Circle{Radius: 5}.Shape()}))
	load := crater.Thing{Ball: ball}
	scenes.Must(s.ShootRope(load, vec(1, 200), terrain.Filter{}))
	before := s.Hash()
	for _, b := range []crater.Ball{
		{Ball: move.Ball{Position: vec(nan, 0)}}, {Ball: move.Ball{Position: vec(1e9, 0)}}, {Ball: move.Ball{Velocity: vec(0, math.Inf(1))}},
		{Ball: move.Ball{Radius: -1}}, {Ball: move.Ball{Radius: nan}}, {Ball: move.Ball{Bounce: nan}}, {Ball: move.Ball{Friction: nan}},
		{Ball: move.Ball{Mass: nan}}, {Wind: vec(nan, 0)}, {Fuse: -1}, {Shooter: load}, {Shooter: crater.Thing{Body: 1, Walker: 1}},
	} {
		if _, err := s.AddBall(b); err == nil || s.SetBall(ball, b) == nil || s.Predict(nil, b, 5) != nil {
			t.Errorf("%+v was taken", b)
		}
		if _, hits := s.PredictStep(nil, b); hits != nil {
			t.Errorf("%+v hit %v", b, hits)
		}
	}
	for _, shape := range []collide.Shape{{}, collide.Circle{Radius: nan}.Shape(), collide.Circle{Radius: 1e9}.Shape()} {
		if _, err := s.AddSensor(crater.Sensor{Shape: shape}); err == nil {
			t.Errorf("%v was taken", shape)
		}
	}
	for _, stale := range []uint64{0, 2, 1 << 32, 1<<40 | 1, math.MaxUint64} {
		if !says(s.SetBall(crater.BallID(stale), crater.Ball{}), "no ball") || s.RemoveBall(crater.BallID(stale)) ||
			s.RemoveSensor(crater.SensorID(stale)) {
			t.Errorf("the ID %x was taken", stale)
		}
		for _, bad := range []crater.Thing{{Ball: crater.BallID(stale)}, {Walker: crater.WalkerID(stale)}, {Body: 1, Ball: ball}, {Walker: 1, Ball: ball}} {
			if _, err := s.ShootRope(bad, vec(0, 200), terrain.Filter{}); err == nil || s.ReelRope(bad, 5) == nil || s.ReleaseRope(bad) || s.Rope(bad).Attached() {
				t.Errorf("the load %+v was taken", bad)
			}
		}
	}
	if _, err := s.ShootRope(load, vec(nan, 0), terrain.Filter{}); err == nil || s.ReelRope(load, nan) == nil || scenes.Must(s.ShootRope(load, vec(0, -5), terrain.Filter{})) {
		t.Error("a bad ray or length was taken")
	}
	if s.Hash() != before {
		t.Error("the space has changed")
	}
	if s.RemoveBall(ball); s.Rope(crater.Thing{Ball: scenes.Must(s.AddBall(crater.Ball{}))}).Attached() {
		t.Error("a new ball has the old one's rope")
	}
}

func TestASensorReportsWhatGoesRightThroughIt(t *testing.T) {
	eachRig(t, 150, nil, nowhere, func(r *rig) {
		gate := crater.Sensor{Shape: collide.BoxFromRect(image.Rect(150, 0, 151, 220)).Shape(), Tag: 9}
		id, velocity := scenes.Must(r.AddSensor(gate)), vec(r.between(3, 90), 0)
		gate.Ignore = 1
		scenes.Must(r.AddSensor(gate))
		switch r.seed % 3 {
		case 0:
			r.load.Ball = r.fire(crater.Ball{Ball: move.Ball{Position: vec(100, 100), Velocity: velocity, Radius: float64(r.seed % 2)}})
		case 1:
			r.load.Walker = scenes.Must(r.AddWalker(move.Walker{Body: image.Rect(96, 93, 104, 107), Velocity: velocity}))
		case 2:
			r.load.Body = add(t, r.Space, crater.Body{Piece: scenes.Disc(8), Position: vec(100, 100), Velocity: velocity})
		}
		var entered, left []crater.Crossing
		for range 25 {
			r.Step()
			entered, left = append(entered, r.LastStep().Entered...), append(left, r.LastStep().Left...)
		}
		if want := []crater.Crossing{{Sensor: id, Tag: 9, Thing: r.load}}; !slices.Equal(entered, want) || !slices.Equal(left, want) {
			t.Fatalf("seed %d at %v: %+v entered and %+v left", r.seed, velocity, entered, left)
		}
	})
}
