package scenario

import (
	"cmp"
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

func TestInterpolationShowsTheStepsThatDeltasSkip(t *testing.T) {
	const skip = 4
	s := crater.NewSpace(scenes.Floor(600, 400, 390), &crater.Options{Gravity: scenes.Gravity})
	throw := collide.Vec{X: 3, Y: -2}
	body := scenes.Must(s.Add(crater.Body{Piece: scenes.Block(20, 6), Position: collide.Vec{X: 50, Y: 50}, Velocity: throw, Spin: 1.1}))
	walker := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(150, 50, 158, 64), Velocity: throw}))
	ball := scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: collide.Vec{X: 250, Y: 50}, Velocity: throw, Radius: 2}}))
	scenes.Must(0, s.AddParticle(crater.Particle{Position: collide.Vec{X: 350, Y: 50}, Velocity: throw, Material: terrain.Ground}))
	places := func(s *crater.Space) []collide.Vec {
		b, _ := s.Body(body)
		w, _ := s.Walker(walker)
		shot, _ := s.Ball(ball)
		return []collide.Vec{b.ToMap(collide.Vec{}), w.Box().Min, shot.Position, slices.Collect(s.Particles())[0].Position}
	}
	f := newFeed(t, s)
	client := f.join(nil)
	shown := client.Snapshot().Space()
	for range 8 {
		before, truth := client.Snapshot(), [][]collide.Vec{places(s)}
		for range skip {
			s.Step()
			truth = append(truth, places(s))
		}
		f.send()
		for step, want := range truth {
			scenes.Must(0, shown.Interpolate(before, client.Snapshot(), float64(step)/skip))
			for i, got := range places(shown) {
				if tolerance := [...]float64{0.6, 1.5, 0.35, 0.35}[i]; got.Sub(want[i]).Len() > tolerance {
					t.Fatalf("after %d steps thing %d is at %v, not %v", step, i, got, want[i])
				}
			}
			b, _ := shown.Body(body)
			if found := shown.AppendOverlapping(nil, collide.Circle{Center: b.Position, Radius: 1}.Shape(), crater.Filter{}); !slices.Equal(found, []crater.ID{body}) {
				t.Fatalf("a query finds %v where the body is shown", found)
			}
		}
	}

	before := s.Snapshot()
	scenes.Must(0, s.SetWalker(walker, move.Walker{Body: image.Rect(0, 0, 8, 14)}))
	s.Step()
	scenes.Must(0, shown.Interpolate(before, s.Snapshot(), 0.5))
	if got, want := places(shown)[1], places(s)[1]; got != want {
		t.Errorf("a walker that was put at %v is shown on the way, at %v", want, got)
	}
	if shown.Interpolate(before, nil, 0) == nil || shown.Interpolate(before, before, math.NaN()) == nil {
		t.Error("no snapshot, or no fraction, is no error")
	}
}

// hopAbout is a player's input in a step.
func hopAbout(step int, w *move.Walker) (pace float64) {
	if step%45 == 30 {
		w.Jump(collide.Vec{Y: -2})
	}
	return [...]float64{0.7, 0, -0.7, 0}[step/20%4]
}

// playAhead plays a walker's inputs on a server. After each delta it gives check the client, a
// forecast of some steps, and the server's walker as it turned out after those.
func playAhead(t *testing.T, s *crater.Space, id crater.WalkerID, input func(int, *move.Walker) float64, check func(client, shown *crater.Space, f crater.Forecast, truth move.Walker)) {
	t.Helper()
	const steps, ahead = 240, 9
	f := newFeed(t, s)
	client := f.join(nil)
	var deltas [][]byte
	var truth []move.Walker
	for step := range steps + ahead {
		w, _ := s.Walker(id)
		truth = append(truth, w)
		pace := input(step, &w)
		scenes.Must(0, cmp.Or(s.SetWalker(id, w), s.Walk(id, pace)))
		if s.Step(); step%3 == 2 {
			deltas = append(deltas, f.next())
		}
	}
	shown := client.Snapshot().Space()
	for now := 3; now < steps; now += 3 {
		before := client.Snapshot()
		scenes.Must(0, client.ApplyDelta(deltas[now/3-1], nil))
		scenes.Must(0, shown.Interpolate(before, client.Snapshot(), 1.0/3))
		hash := client.Hash()
		forecast, _ := client.PredictWalker(id, ahead, func(step int, w *move.Walker) float64 { return input(now+step, w) })
		if check(client, shown, forecast, truth[now+ahead]); client.Hash() != hash {
			t.Fatal("a forecast has changed the space")
		}
	}
}

func TestAClientPredictsItsWalkerExactlyOnTheMap(t *testing.T) {
	s := crater.NewSpace(scenes.Arena(terrain.Options{NoPicture: true}), scenes.MatchOptions())
	id := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(130, 130, 138, 144), StepUp: 4, StepDown: 4, AirControl: 0.1, Grip: 0.2, Tag: 5}))
	playAhead(t, s, id, hopAbout, func(_, shown *crater.Space, f crater.Forecast, truth move.Walker) {
		if f.Walker != truth || f.BoxIn(shown) != truth.Box() {
			t.Fatalf("the forecast is\n%+v, not\n%+v", f.Walker, truth)
		}
	})
	if _, ok := s.PredictWalker(id+1, 1, nil); ok {
		t.Error("a stale ID has a forecast")
	}
}

func TestAClientPredictsItsWalkerOnABody(t *testing.T) {
	for name, deck := range map[string]crater.Body{
		"a ferry":      {Kinematic: true, Velocity: collide.Vec{X: 1.3}},
		"a lift":       {Kinematic: true, Velocity: collide.Vec{Y: -0.7}},
		"a cable car":  {Kinematic: true, Velocity: collide.Vec{X: -0.9, Y: 0.6}},
		"a drawbridge": {Kinematic: true, Spin: 0.001},
		"a sledge":     {Velocity: collide.Vec{X: 1.1}},
	} {
		t.Run(name, func(t *testing.T) {
			floor := 700
			if deck.Piece, deck.Position = scenes.Block(160, 20), (collide.Vec{X: 400, Y: 310}); !deck.Kinematic {
				floor, deck.Piece.Materials = 320, []terrain.Material{3}
			}
			s := crater.NewSpace(scenes.Floor(1000, 720, floor), &crater.Options{Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{
				terrain.Ground: {Friction: crater.Frictionless}, 3: {Density: 20},
			}})
			body, id := scenes.Must(s.Add(deck)), scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(420, 286, 428, 300), StepUp: 3, StepDown: 3}))
			for range 20 {
				s.Step()
			}
			rides := 0
			playAhead(t, s, id, hopAbout, func(client, shown *crater.Space, f crater.Forecast, truth move.Walker) {
				if off := f.Walker.Body.Min.Sub(truth.Body.Min); max(off.X, -off.X, off.Y, -off.Y) > 1 {
					t.Fatalf("the forecast is %v, not %v", f.Walker.Body, truth.Body)
				}
				// It is drawn on the deck where it will be on the deck.
				later, _ := client.Body(body)
				later.Position, later.Rotation = later.Position.Add(deck.Velocity.Scale(9)), later.Rotation.Then(collide.NewRotation(9*deck.Spin))
				drawn, _ := shown.Body(body)
				if got, want := drawn.ToPiece(f.BoxIn(shown).Center()), later.ToPiece(truth.Box().Center()); got.Sub(want).Len() > 2 {
					t.Fatalf("it is drawn at %v on the deck, not %v", got, want)
				}
				if truth.Grounded && truth.Carried != (collide.Vec{}) {
					rides++
				}
			})
			if rides < 20 {
				t.Errorf("it rode in only %d forecasts", rides)
			}
		})
	}
}

func TestAForecastMeetsOtherWalkersAndSwingsOnItsRope(t *testing.T) {
	s := crater.NewSpace(scenes.Map(200, 200, func(_, y int) bool { return y < 10 || y >= 190 }), &crater.Options{Gravity: scenes.Gravity})
	walker := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(20, 176, 28, 190), Sense: true}))
	other := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(40, 176, 48, 190)}))
	swinger := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(150, 60, 158, 74)}))
	scenes.Must(s.ShootRope(crater.Thing{Walker: swinger}, collide.Vec{X: -60, Y: -70}, terrain.Filter{}))
	scenes.Must(0, s.Walk(walker, 1))
	s.Step()
	if f, _ := s.PredictWalker(walker, 30, nil); f.Walker.Body.Max.X != 40 || f.Stride.Right.Walker != other {
		t.Errorf("it ends at %v, beside %+v", f.Walker.Body, f.Stride.Right)
	}
	f, _ := s.PredictWalker(swinger, 40, nil)
	for range 40 {
		s.Step()
	}
	if truth, _ := s.Walker(swinger); f.Walker != truth || truth.Body.Min.X > 120 {
		t.Errorf("it swings to\n%+v, not\n%+v", f.Walker, truth)
	}
	if f, _ := s.PredictWalker(swinger, 5, func(int, *move.Walker) float64 { return math.NaN() }); !f.Walker.Velocity.Valid() {
		t.Error("a pace of NaN has reached the walker")
	}
}
