package move_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// drifters are bodies that move freely, and meet nothing but balls.
type drifters []solids.Solid

func (d drifters) Next(_ collide.Box, after collide.ID) (solids.Solid, bool) {
	if int(after) == len(d) {
		return solids.Solid{}, false
	}
	return d[after], true
}

func (d drifters) ApplyImpulse(id collide.ID, arm, impulse collide.Vec) {
	s := &d[id-1]
	s.Velocity, s.Spin = s.Velocity.Add(impulse.Scale(s.InvMass)), s.Spin+arm.Cross(impulse)*s.InvInertia
}

func (d drifters) ApplyWeight(id collide.ID, arm, impulse collide.Vec) {
	d.ApplyImpulse(id, arm, impulse)
}

func (d drifters) step() {
	for i := range d {
		s := &d[i]
		s.Delta, s.Turn = s.Velocity, s.Spin
		s.Position, s.Rotation = s.Position.Add(s.Delta), s.Rotation.Then(collide.NewRotation(s.Turn))
	}
}

// drifter returns a world with one body, centred on the origin.
func drifter(t *testing.T, width, height int, solid func(x, y int) bool) (*move.World, drifters) {
	m, err := terrain.New(width, height, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if solid == nil || solid(x, y) {
			return terrain.Ground
		}
		return terrain.Air
	}})
	if err != nil {
		t.Fatal(err)
	}
	d := drifters{{ID: 1, Map: m, Pose: solids.Pose{Center: vec(float64(width)/2, float64(height)/2)}}}
	w := new(move.World)
	*solids.Of(&w.Bodies) = solids.NewSet(d)
	return w, d
}

func TestASpinningPlankBatsABall(t *testing.T) {
	w, d := drifter(t, 100, 2, nil)
	d[0].Spin = 0.01
	b := move.Ball{Position: vec(40, 5), Radius: 2, Bounce: 1}
	var contacts []move.Contact
	for range 10 {
		d.step()
		contacts = b.Step(contacts, w)
	}
	// They meet when the plank has turned by about 0.05, where its surface moves at 0.402.
	want := collide.NewRotation(0.05).Apply(vec(0, 0.804))
	if len(contacts) != 1 || contacts[0].Body != 1 || contacts[0].Obstacle != -1 || b.Velocity.Sub(want).Len() > 0.01 {
		t.Fatalf("%+v after %+v", b, contacts)
	}
	if c := contacts[0]; c.Point.Sub(vec(40.1, 3)).Len() > 0.05 || c.Pixel != vec(40.5, 2.5).Pixel() || c.StartedInside {
		t.Errorf("the contact is %+v", c)
	}
}

func TestABallStaysInATumblingDrum(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	square := func(x, y int) bool { return min(x, y) == 0 || max(x, y) == 79 }
	ring := func(x, y int) bool { return math.Abs(math.Hypot(float64(x)-39.5, float64(y)-39.5)-39) < 0.5 }
	contacts := make([]move.Contact, 0, 32)
	for trip := range longRun() / 100 {
		w, d := drifter(t, 80, 80, []func(x, y int) bool{square, ring}[trip%2])
		w.Gravity = vec(0, pick(random, 0, 0.15, 0.5))
		d[0].Spin, d[0].Velocity = pick(random, 0, 0.002, -0.03, 0.1, -0.4), vec(pick(random, 0, 0.3, -20), pick(random, 0, 0, 3))
		d[0].Rotation = collide.NewRotation(pick(random, 0, 0.3))
		b := move.Ball{Radius: pick(random, 0, 1, 3, 9), Bounce: pick(random, 0, 0.5, 1), Friction: pick(random, 0, 0.3, 2)}
		b.Velocity = vec(random.NormFloat64(), random.NormFloat64()).Scale(pick(random, 0, 3, 50))
		for step := range 60 {
			before := b
			d.step()
			contacts = b.Step(contacts[:0], w)
			local := collide.Circle{Center: d[0].ToLocal(b.Position), Radius: max(b.Radius-0.125, 0)}
			offset := local.Center.Sub(d[0].Center)
			if max(math.Abs(offset.X), math.Abs(offset.Y)) > 39 || trip%2 == 1 && offset.Len() > 39.5 || d[0].Map.OverlapsCircle(local, w.Filter) {
				t.Errorf("trip %d, step %d: %+v became %+v, at %v in %+v, after %d contacts", trip, step, before, b, offset, d[0], len(contacts))
				break
			}
		}
	}
}

func TestBallsAndBodiesShareMomentumAndGainNoEnergy(t *testing.T) {
	random, struck := rand.New(rand.NewPCG(9, 10)), 0
	const mass, inertia = 320, 320 * (40*40 + 8*8) / 12
	for range 300 {
		w, d := drifter(t, 40, 8, nil)
		plank := &d[0]
		plank.InvMass, plank.InvInertia, plank.Rotation = 1.0/mass, 1.0/inertia, collide.NewRotation(random.Float64()*7)
		b := move.Ball{Position: vec(-60, 10*random.NormFloat64()), Velocity: vec(pick(random, 2, 9), 0), Radius: 3, Mass: pick(random, 1, 300, 9000)}
		b.Bounce, b.Friction = pick(random, 0, 0.5, 1), pick(random, 0, 0.5)
		momentum, energy := b.Velocity.Scale(b.Mass), b.Mass*b.Velocity.Dot(b.Velocity)
		for range 50 {
			d.step()
			b.Step(nil, w)
		}
		if plank.Velocity != (collide.Vec{}) {
			struck++
		}
		after := b.Velocity.Scale(b.Mass).Add(plank.Velocity.Scale(mass))
		gain := (b.Mass*b.Velocity.Dot(b.Velocity) + mass*plank.Velocity.Dot(plank.Velocity) + inertia*plank.Spin*plank.Spin) / energy
		if after.Sub(momentum).Len() > 0.02*momentum.Len() || gain > 1.001 {
			t.Errorf("%+v and %+v: momentum %v became %v, and energy grew %v times", b, *plank, momentum, after, gain)
		}
	}
	if struck < 200 {
		t.Errorf("only %d were struck", struck)
	}
}

func TestABodyThatComesDownOnABallSqueezesItOut(t *testing.T) {
	for _, angle := range []float64{0, 0.005, 0.3} {
		bodies, d := drifter(t, 30, 30, nil)
		w := worldWhere(t, 0.15, thinFloor)
		w.Bodies = bodies.Bodies
		d[0].Position, d[0].Velocity, d[0].Rotation = vec(200, 65), vec(0, 2), collide.NewRotation(angle)
		b := move.Ball{Position: vec(203, 97), Radius: 3, Friction: 0.3}
		for step := range 20 {
			if step == 10 {
				d[0].Velocity = collide.Vec{}
			}
			d.step()
			b.Step(nil, w)
		}
		if b.Position.Y > 97 || d[0].Map.OverlapsCircle(collide.Circle{Center: d[0].ToLocal(b.Position), Radius: 2.99}, w.Filter) {
			t.Errorf("at an angle of %v: %+v", angle, b)
		}
	}
}

func (drifters) Covers(int, int) bool { return false }

func (d drifters) Body(id collide.ID) (solids.Solid, bool) {
	body, ok := d.Next(collide.Box{Min: vec(-1e9, -1e9), Max: vec(1e9, 1e9)}, id-1)
	return body, ok && body.ID == id
}

func (drifters) WalkerAt(collide.Vec) (collide.Box, bool) { return collide.Box{}, false }
