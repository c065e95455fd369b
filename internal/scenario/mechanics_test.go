package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// turnedBy returns how far a body's rotation is from an angle.
func turnedBy(b crater.Body, angle float64) float64 {
	return b.Rotation.Axes()[0].Sub(vec(math.Cos(angle), math.Sin(angle))).Len()
}

func TestMassAndInertiaAreThoseOfThePlate(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(10, 10, 10), &crater.Options{Matter: map[terrain.Material]crater.Matter{3: {Density: 2.5}}})
	for width := 1; width < 400; width += 1 + width/2 {
		for _, height := range []int{1, 7, 150} {
			b := bodyOf(t, s, add(t, s, crater.Body{Piece: madeOf(scenes.Block(width, height), 3)}))
			w, h := float64(width), float64(height)
			if mass := 2.5 * w * h; b.Mass != mass || b.Center != vec(w/2, h/2) || !near(b.Inertia, mass*(w*w+h*h)/12, 1e-9) {
				t.Errorf("%d × %d has mass %g at %v, and inertia %g", width, height, b.Mass, b.Center, b.Inertia)
			}
		}
	}
}

func TestSetVelocityWakesAndDrivesAnyBody(t *testing.T) {
	for i := range 20 {
		s, v, spin := void(), collide.NewRotation(float64(i)).Apply(vec(0.1*float64(i), 0)), 0.02*float64(i-9)
		id := add(t, s, crater.Body{Piece: scenes.Block(9, 4), Position: vec(100, 100), Asleep: true, Kinematic: i%2 == 0})
		if err := s.SetVelocity(id, v, spin); err != nil {
			t.Fatal(err)
		}
		run(s, 40)
		if b := bodyOf(t, s, id); b.Position.Sub(vec(100, 100).Add(v.Scale(40))).Len() > 1e-9 || turnedBy(b, 40*spin) > 1e-6 {
			t.Errorf("at %v and %g it becomes %+v", v, spin, b)
		}
	}
}

func TestAForceAndATorqueAccelerateForOneStep(t *testing.T) {
	const steps = 30
	for i := range 20 {
		s, force, arm := void(), collide.NewRotation(float64(i)).Apply(vec(float64(1+i), 0)), vec(float64(i%5), -2)
		torque := float64(7 * (i - 10))
		id := add(t, s, crater.Body{Piece: scenes.Block(20, 10+i), Position: vec(100, 100), Asleep: true})
		for range steps {
			at := bodyOf(t, s, id).Position.Add(arm)
			if err := errors.Join(s.ApplyForce(id, at, force.Scale(0.25)), s.ApplyForce(id, at, force.Scale(0.75)), s.ApplyTorque(id, torque)); err != nil {
				t.Fatal(err)
			}
			s.Step()
		}
		b := bodyOf(t, s, id)
		v, spin := force.Scale(steps/b.Mass), steps*(torque+arm.Cross(force))/b.Inertia
		if b.Position.Sub(vec(100, 100).Add(v.Scale(steps/2))).Len() > 0.01*v.Len()*steps/2 || turnedBy(b, spin*steps/2) > 0.01*math.Abs(spin)*steps/2 {
			t.Errorf("case %d: it has come to %.3f, at an angle of %.3f", i, b.Position, angleOf(b))
		}
		run(s, 5)
		if b = bodyOf(t, s, id); b.Velocity.Sub(v).Len() > 1e-9 || !near(b.Spin, spin, 1e-9) {
			t.Errorf("case %d: it moves at %v and %g, not %v and %g", i, b.Velocity, b.Spin, v, spin)
		}
	}
}

func TestAForceOfItsWeightHoldsABodyStill(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(100, 100, 90), falling())
	id := add(t, s, crater.Body{Piece: scenes.Block(7, 9), Position: vec(50, 30)})
	for range 200 {
		if err := s.ApplyForce(id, bodyOf(t, s, id).Position, scenes.Gravity.Scale(-63)); err != nil {
			t.Fatal(err)
		}
		s.Step()
	}
	held := bodyOf(t, s, id).Position
	if run(s, 100); held.Sub(vec(50, 30)).Len() > 1e-9 || bodyOf(t, s, id).Position.Y < 85 {
		t.Errorf("it was held at %v, and then fell to %v", held, bodyOf(t, s, id).Position)
	}
}

func TestBadForcesChangeNothing(t *testing.T) {
	s, id := scenes.Tower(1, falling())
	runToSleep(t, s, 100)
	hash, nan, inf := s.Hash(), math.NaN(), math.Inf(1)
	for i, err := range []error{
		s.SetVelocity(id, vec(nan, 0), 0), s.SetVelocity(id, vec(0, 0), inf), s.ApplyTorque(id, nan), s.ApplyTorque(id, -inf),
		s.ApplyForce(id, vec(nan, 0), vec(1, 0)), s.ApplyForce(id, vec(0, 0), vec(0, 1e31)),
	} {
		if err == nil {
			t.Errorf("bad call %d did not fail", i)
		}
	}
	for _, err := range []error{s.SetVelocity(id+1, vec(1, 0), 0), s.ApplyTorque(0, 1), s.ApplyForce(id+1, vec(0, 0), vec(1, 0))} {
		if !errors.Is(err, crater.ErrNoBody) {
			t.Errorf("a stale ID gives %v", err)
		}
	}
	if s.Hash() != hash {
		t.Error("the space changed")
	}
}

func TestNothingTurnsABodyOfFixedRotation(t *testing.T) {
	for i := range 12 {
		s, angle := crater.NewSpace(scenes.Floor(300, 100, 90), falling()), 0.1+float64(i)/4
		id := add(t, s, crater.Body{Piece: scenes.Block(30, 8), Position: vec(150, 50), Rotation: collide.NewRotation(angle), Spin: 0.1, FixedRotation: true})
		add(t, s, crater.Body{Piece: scenes.Block(10, 10), Position: vec(160, 10)})
		if err := errors.Join(s.SetVelocity(id, vec(0, 0), 1), s.Push(id, vec(150, 0), vec(24, 0)), s.ApplyTorque(id, 1e4)); err != nil {
			t.Fatal(err)
		}
		if v := bodyOf(t, s, id).Velocity; !near(v.X, 0.1, 1e-9) {
			t.Errorf("a push off its centre moves it at %v", v)
		}
		runToSleep(t, s, 400)
		b := bodyOf(t, s, id)
		if lowest := b.Bounds().Max.Y; turnedBy(b, angle) > 1e-9 || b.Spin != 0 || math.Abs(lowest-90) > 0.5 {
			t.Errorf("from an angle of %.2f it turned to %.2f, with a corner at y = %.2f", angle, angleOf(b), lowest)
		}
	}
}

func TestDampingDividesTheSpeedsInEachStep(t *testing.T) {
	for _, damping := range []float64{0, 0.001, 0.01, 0.2, 5} {
		s := void()
		id := add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(50, 50), Velocity: vec(3, 4), Spin: 0.5, Damping: damping, SpinDamping: 2 * damping})
		run(s, 10)
		if b := bodyOf(t, s, id); !near(b.Velocity.Len(), 5/math.Pow(1+damping, 10), 1e-9) || !near(b.Spin, 0.5/math.Pow(1+2*damping, 10), 1e-9) {
			t.Errorf("with %g it moves at %v and %g", damping, b.Velocity, b.Spin)
		}
	}
}

func TestABodyFallsByItsGravityScaleWhateverTheSubsteps(t *testing.T) {
	const steps = 20
	for _, substeps := range []int{0, 1, 3, 16, 64} {
		for scale, b := range map[float64]crater.Body{1: {}, 0.1: {GravityScale: 0.1}, 3: {GravityScale: 3}, -1: {GravityScale: -1}, 0: {Weightless: true, GravityScale: 2}} {
			s := crater.NewSpace(scenes.Floor(200, 200, 200), &crater.Options{Gravity: scenes.Gravity, Substeps: substeps})
			b.Piece, b.Position, b.Velocity = scenes.Block(8, 8), vec(50, 60), vec(1, 0)
			id := add(t, s, b)
			run(s, steps)
			b = bodyOf(t, s, id)
			// Each substep moves at the speed that it ends with.
			speed, lead := scale*scenes.Gravity.Y*steps, 1/float64(cmp.Or(substeps, 8))
			if b.Velocity.Sub(vec(1, speed)).Len() > 1e-9 || b.Position.Sub(vec(50+steps, 60+speed*(steps+lead)/2)).Len() > 1e-9 {
				t.Errorf("%d substeps, scale %g: it is at %v, moving at %v", substeps, scale, b.Position, b.Velocity)
			}
		}
	}
}

func TestTwiceTheSubstepsAreFourTimesAsStiff(t *testing.T) {
	sinking := func(substeps int) float64 {
		s, top := scenes.Tower(2, &crater.Options{Gravity: scenes.Gravity, Substeps: substeps, NoSleep: true})
		s, start := scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil)), bodyOf(t, s, top).Position.Y
		run(s, 100)
		return bodyOf(t, s, top).Position.Y - start
	}
	for _, substeps := range []int{4, 8, 16, 32} {
		if soft, stiff := sinking(substeps), sinking(2*substeps); stiff <= 0 || !near(soft/stiff, 4, 0.1) {
			t.Errorf("a stack sinks %.5f pixels with %d substeps, and %.5f with twice as many", soft, substeps, stiff)
		}
	}
	for given, meant := range map[int]int{0: 8, -3: 1, 1000: 64} {
		if sinking(given) != sinking(meant) {
			t.Errorf("%d substeps are not %d", given, meant)
		}
	}
}

func TestAColumnOfSixtyCratesStands(t *testing.T) {
	for _, height := range []int{22, 40, 60} {
		for _, nudge := range []float64{0, 0.02} {
			s, top := scenes.Tower(height, falling())
			start := bodyOf(t, s, top).Position
			if err := s.SetVelocity(top, vec(nudge, 0), 0); err != nil {
				t.Fatal(err)
			}
			runToSleep(t, s, 1000)
			if moved := bodyOf(t, s, top).Position.Sub(start); moved.Len() > 4 {
				t.Errorf("the top of %d, nudged at %g, moved by %.2f", height, nudge, moved)
			}
		}
	}
}
