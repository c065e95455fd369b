package scenario

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// playBall steps a space and then a ball, checks that the ball is in nothing, and
// returns its contacts.
func playBall(t *testing.T, s *crater.Space, b *move.Ball, steps int) (contacts []move.Contact) {
	t.Helper()
	w := s.World()
	for step := range steps {
		s.Step()
		contacts = b.Step(contacts, &w)
		if id := bodyAround(s, *b); id != 0 || s.Map().OverlapsCircle(b.Circle(), terrain.Filter{}) {
			t.Fatalf("step %d: %+v is in the map or in body %d", step, *b, id)
		}
	}
	return contacts
}

// bodyAround returns a body that a ball is in by over an eighth of a pixel, testing every pixel.
func bodyAround(s *crater.Space, b move.Ball) crater.ID {
	for id, body := range s.Bodies() {
		core := collide.Circle{Center: body.ToPiece(b.Position), Radius: max(b.Radius-0.125, 0)}
		r := core.Bounds().Rect()
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if body.Piece.Mask.Get(x, y) && core.OverlapsBox(collide.BoxFromRect(image.Rect(x, y, x+1, y+1))) {
					return id
				}
			}
		}
	}
	return 0
}

func TestABallBouncesOffARotatedSpinningBody(t *testing.T) {
	for _, spin := range []float64{0, 0.01, -0.01} {
		s := crater.NewSpace(scenes.Floor(400, 400, 399), nil)
		id := add(t, s, crater.Body{Piece: scenes.Block(120, 6), Position: vec(200, 200), Rotation: collide.NewRotation(0.5), Spin: spin, Kinematic: true})
		b := move.Ball{Position: vec(230, 170), Velocity: vec(0, 5), Radius: 3, Bounce: 1}
		var contacts []move.Contact
		for step := 0; len(contacts) == 0 && step < 20; step++ {
			contacts = playBall(t, s, &b, 1)
		}
		if len(contacts) != 1 || contacts[0].Body != id || contacts[0].Obstacle != -1 {
			t.Fatalf("spin %v: %+v", spin, contacts)
		}
		// It is reflected in the frame of the surface where it hit.
		normal := bodyOf(t, s, id).Rotation.Then(collide.NewRotation(spin * (contacts[0].Fraction - 1))).Apply(vec(0, -1))
		arm := contacts[0].Point.Sub(vec(200, 200))
		surface := vec(-arm.Y, arm.X).Scale(spin)
		if want := vec(0, 5).Sub(surface).Bounce(normal).Add(surface); b.Velocity.Sub(want).Len() > 0.02 {
			t.Errorf("spin %v: it leaves with %v, want %v", spin, b.Velocity, want)
		}
	}
}

func TestABallRestsOnACrateAndLetsItSleep(t *testing.T) {
	for _, mass := range []float64{0, 30, 3000} {
		s, top := scenes.Tower(3, falling())
		start := bodyOf(t, s, top).Position
		b := move.Ball{Position: start.Add(vec(2, -16)), Radius: 3, Bounce: 0.5, Friction: 0.3, Mass: mass}
		playBall(t, s, &b, 400)
		rested, crate := b, bodyOf(t, s, top)
		if contacts := playBall(t, s, &b, 10); !b.Resting || b != rested || len(contacts) > 0 || !allAsleep(s) ||
			crate.Position.Sub(start).Len() > 1 || math.Abs(crate.Position.Y-b.Position.Y-11) > 0.1 {
			t.Errorf("mass %v: %+v on %+v", mass, b, crate)
		}
		s.Remove(top)
		if playBall(t, s, &b, 100); b.Position.Y < rested.Position.Y+15 {
			t.Errorf("mass %v: without its crate it is %+v", mass, b)
		}
	}
}

func TestABallRidesABody(t *testing.T) {
	for name, slab := range map[string]crater.Body{
		"a lift":         {Velocity: vec(0.4, -0.7), Kinematic: true},
		"a tilting beam": {Spin: 0.001, Kinematic: true},
		"a sliding slab": {Velocity: vec(1, 0)},
	} {
		s := crater.NewSpace(scenes.Floor(600, 400, 304), withMatter(0, 0))
		slab.Piece, slab.Position = scenes.Block(100, 8), vec(200, 300)
		id := add(t, s, slab)
		b := move.Ball{Position: vec(230, 293), Velocity: slab.Velocity, Radius: 3, Friction: 0.8, Mass: 20}
		playBall(t, s, &b, 200)
		if slab = bodyOf(t, s, id); slab.ToPiece(b.Position).Sub(vec(80, -3)).Len() > 1 || b.Position.Sub(vec(230, 293)).Len() < 5 {
			t.Errorf("%s: %+v is at %v on it", name, b, slab.ToPiece(b.Position))
		}
	}
}

func TestABallPushesALightCrateAndBouncesOffAHeavyOne(t *testing.T) {
	for _, c := range []struct{ mass, bounce, ball, crate float64 }{
		{0, 1, -4, 0}, {256, 1, 0, 4}, {256, 0, 2, 2}, {768, 1, 2, 6}, {25_344, 0, 3.96, 3.96}, {1, 1, -4 * 255.0 / 257, 8.0 / 257},
		{math.NaN(), 1, -4, 0}, {-1, 1, -4, 0}, {5e-324, 1, -4, 0}, {math.Inf(1), 1, 4, 8},
	} {
		s := crater.NewSpace(scenes.Floor(900, 400, 399), nil)
		id := add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(200, 200), Asleep: true})
		b := move.Ball{Position: vec(150, 200), Velocity: vec(4, 0), Radius: 3, Bounce: c.bounce, Mass: c.mass}
		playBall(t, s, &b, 20)
		if crate := bodyOf(t, s, id); !(b.Velocity.Sub(vec(c.ball, 0)).Len()+crate.Velocity.Sub(vec(c.crate, 0)).Len() < 1e-6) {
			t.Errorf("%+v: the ball has %v, and the crate %v", c, b.Velocity, crate.Velocity)
		}
	}
}

func TestAHeavyBallShovesACrateAlongTheGround(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(900, 300, 200), falling())
	id := add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(200, 192)})
	b := move.Ball{Position: vec(150, 194), Velocity: vec(3, 0), Radius: 6, Mass: 2000}
	playBall(t, s, &b, 50)
	speed := b.Velocity.X
	// The crate's friction slows them both.
	playBall(t, s, &b, 100)
	if lost, want := speed-b.Velocity.X, 100*0.6*0.15*256/2256; math.Abs(lost/want-1) > 0.02 {
		t.Errorf("it lost a speed of %v, want %v", lost, want)
	}
	playBall(t, s, &b, 350)
	if crate := bodyOf(t, s, id); crate.Position.X < 400 || b.Position.X > crate.Position.X || !b.Resting || !crate.Asleep {
		t.Errorf("%+v left the crate at %v", b, crate.Position)
	}
}

func TestAProjectileSaysWhichBodyItHit(t *testing.T) {
	s, top := scenes.Tower(4, falling())
	runToSleep(t, s, 300)
	w, target := s.World(), bodyOf(t, s, top)
	shell := move.Ball{Position: target.Position.Sub(vec(60, 0)), Velocity: vec(500, 0), StopOnHit: true, Mass: 1}
	before := s.Hash()
	if aim := shell.Predict(nil, &w, 10); len(aim) != 1 || s.Hash() != before {
		t.Fatalf("the prediction is %v, or it changed the space", aim)
	}
	contacts := playBall(t, s, &shell, 1)
	if len(contacts) != 1 || contacts[0].Body != top || contacts[0].Material != terrain.Ground || contacts[0].Normal.Sub(vec(-1, 0)).Len() > 0.01 {
		t.Fatalf("got %+v", contacts)
	}
	if got := bodyOf(t, s, top).Velocity.X; math.Abs(got-500.0/257) > 0.01 {
		t.Errorf("the crate has the speed %v", got)
	}
	report, err := s.Blast(terrain.Blast{Center: contacts[0].Pixel, Radius: 3}, 0)
	if err != nil || len(report.Cut) != 1 || report.Cut[0].Body != top || report.Removed == 0 {
		t.Errorf("a blast at its pixel gave %+v, %v", report, err)
	}
}

func TestNoBallPassesThroughAThinBody(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	choose := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	m, hits := scenes.Floor(3000, 3000, 2999), 0
	for range 300 * *moreCases {
		s := crater.NewSpace(m, nil)
		turn := collide.NewRotation(random.Float64() * 7)
		id := add(t, s, crater.Body{
			Piece: scenes.Block(2000, 1), Position: vec(1500, 1500), Rotation: turn, Kinematic: random.IntN(2) == 0,
			Velocity: turn.Apply(vec(choose(0, 1), -choose(0, 3, 100))), Spin: choose(0, 0.002, -0.02),
		})
		b := move.Ball{Position: vec(1500, 1500).Add(turn.Apply(vec(choose(0, 50), -30))), Radius: choose(0, 1, 5), Bounce: choose(0, 1), Mass: choose(0, 10, 1e4)}
		b.Velocity = turn.Apply(vec(random.NormFloat64(), choose(0, 8, 100, 1000)))
		for range 6 {
			hits += len(playBall(t, s, &b, 1))
			plank, ok := s.Body(id)
			if !ok {
				break
			}
			if at := plank.ToPiece(b.Position); at.X < 0 || at.X > 2000 {
				break
			} else if at.Y > 0 {
				t.Fatalf("%+v is beyond %+v", b, plank)
			}
		}
	}
	if hits < 200 {
		t.Errorf("only %d hits", hits)
	}
}

func TestBallsInAFallingPileStayInTheBowlAndReplay(t *testing.T) {
	for seed := range 3 * *moreCases {
		ballsInAPile(t, uint64(seed))
	}
}

func ballsInAPile(t *testing.T, seed uint64) {
	m, rocks := scenes.Pile(25, seed)
	s := scenes.Fill(m, rocks, falling())
	w := s.World()
	balls := make([]move.Ball, 15)
	for i := range balls {
		balls[i] = move.Ball{Position: vec(float64(m.Bounds().Dx())*(0.3+float64(i)/38), 0), Radius: float64(i % 5), Bounce: 0.4, Friction: 0.3, Mass: float64(i % 3 * 100)}
		ground, _ := m.GroundBelow(int(balls[i].Position.X), 0, terrain.Filter{})
		balls[i].Position.Y = float64(ground.Y - 20)
	}
	play := func(steps int) {
		for range steps {
			s.Step()
			for i := range balls {
				b := &balls[i]
				if b.Step(nil, &w); m.OverlapsCircle(b.Circle(), w.Filter) || b.Position.Y > float64(m.Bounds().Dy()) || b.Velocity.Len() > 40 {
					t.Fatalf("ball %d is %+v", i, *b)
				}
			}
		}
	}
	play(60)
	snapshot, saved := s.Snapshot(), slices.Clone(balls)
	play(140)
	hash, first := s.Hash(), slices.Clone(balls)
	if err := s.Restore(snapshot); err != nil {
		t.Fatal(err)
	}
	copy(balls, saved)
	if play(140); s.Hash() != hash || !slices.Equal(balls, first) {
		t.Error("the replay differs")
	}
	for step := 0; !allAsleep(s); step++ {
		if play(1); step > 1500 {
			t.Fatalf("seed %d: the balls keep the pile awake", seed)
		}
	}

	// A ball may be crushed into a rock, but leaves it once the others have gone.
	for i := range balls {
		b, id := balls[i], bodyAround(s, balls[i])
		if id == 0 {
			continue
		}
		alone := s.Snapshot().Space()
		for other := range s.Bodies() {
			if other != id {
				alone.Remove(other)
			}
		}
		w := alone.World()
		if b.Step(nil, &w); bodyAround(alone, b) != 0 {
			t.Errorf("seed %d: %+v stays in its rock", seed, b)
		}
	}
}

// shutIn returns a space with a ball in a crate that is walled in by others.
func shutIn(t testing.TB) (s *crater.Space, b move.Ball, lid crater.ID) {
	s = crater.NewSpace(scenes.Floor(400, 300, 200), falling())
	for _, at := range []collide.Vec{vec(200, 192), vec(184, 192), vec(216, 192), vec(184, 176), vec(216, 176), vec(200, 176)} {
		lid = add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: at, Asleep: true})
	}
	return s, move.Ball{Position: vec(200, 197), Radius: 3}, lid
}

func TestABallShutInABodyRestsUntilThereIsAWayOut(t *testing.T) {
	s, b, lid := shutIn(t)
	w := s.World()
	for range 5 {
		b.Step(nil, &w)
	}
	if !b.Resting || b.Position != vec(200, 197) {
		t.Fatalf("got %+v", b)
	}
	s.Remove(lid)
	if b.Step(nil, &w); b.Position.Sub(vec(200, 181)).Len() > 0.1 {
		t.Errorf("with the lid off: %+v", b)
	}
}

func BenchmarkBallAmongCrates(b *testing.B) {
	for name, y := range map[string]float64{"resting": 165, "shut in": 197} {
		b.Run(name, func(b *testing.B) {
			s, ball, _ := shutIn(b)
			w, contacts := s.World(), make([]move.Contact, 0, 32)
			ball.Position.Y = y
			for b.Loop() {
				ball.Step(contacts, &w)
			}
		})
	}
}

func TestAWreckingBallTopplesATower(t *testing.T) {
	m := scenes.Map(500, 300, func(_, y int) bool { return y < 10 || y >= 200 })
	s := crater.NewSpace(m, falling())
	var top crater.ID
	for i := range 5 {
		top = add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(250, float64(192-16*i))})
	}
	w, b := s.World(), move.Ball{Position: vec(120, 70), Radius: 8, Bounce: 0.2, Mass: 3000}
	var rope move.Rope
	rope.Attach(m, b.Position, vec(260, -120), terrain.Filter{})
	furthest := 0.0
	for range 120 {
		s.Step()
		rope.StepBall(nil, &w, &b)
		furthest = max(furthest, b.Position.X)
	}
	if crate, ok := s.Body(top); ok && crate.Position.Y < 160 || !rope.Attached() || furthest < 330 || furthest > 378 {
		t.Errorf("the ball swung to %v, and the top crate is %+v", furthest, crate)
	}
}

func TestABallAmongBodiesAllocatesNothing(t *testing.T) {
	s, top := scenes.Tower(3, falling())
	w, start, contacts := s.World(), bodyOf(t, s, top).Position, make([]move.Contact, 0, 32)
	if n := testing.AllocsPerRun(3, func() {
		b := move.Ball{Position: start.Add(vec(0, -20)), Radius: 3, Bounce: 0.5, Mass: 10}
		for range 50 {
			b.Step(contacts, &w)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
