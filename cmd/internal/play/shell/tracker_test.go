package shell

import (
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

// count returns in how many ticks a drag started, was released and was cancelled, and a click came.
func (r *recorder) count() (n [4]int) {
	for _, in := range r.inputs {
		for i, happened := range [...]bool{in.Pointer.Pressed, in.Pointer.Released, in.Pointer.Cancelled, in.Pointer.Clicked()} {
			if happened {
				n[i]++
			}
		}
	}
	return n
}

func TestAPinchZoomsAndPansButNeverClicks(t *testing.T) {
	for _, delay := range []int{0, 1, pinchGrace, 30} {
		s := newRig(t, phone)
		a, b := play.V(100, 200), play.V(200, 200)
		first := contact{1, a, delay == 0}
		s.hold(1, a, delay)
		s.tick(reading{contacts: []contact{first, {2, b, true}}})
		s.tick(reading{contacts: []contact{{1, play.V(60, 230), false}, {2, play.V(260, 230), false}}})
		camera := s.game().last().Pointer.Steer(ebitenview.Camera{Zoom: 1}, 0.1, 10)
		if at := camera.ToScreen(play.V(150, 200)); math.Abs(camera.Zoom-2) > 1e-9 || at != play.V(160, 230) {
			t.Errorf("after %d ticks: zoom %v, and what was between the fingers is at %v", delay, camera.Zoom, at)
		}
		for range 20 { // One finger lifts later than the other.
			s.tick(reading{contacts: []contact{{2, b, false}}})
		}
		s.idle(3)
		want := [4]int{}
		if delay > pinchGrace {
			want = [4]int{1, 0, 1, 0}
		}
		if got := s.game().count(); got != want {
			t.Errorf("after %d ticks: pressed, released, cancelled and clicked %v times", delay, got)
		}
	}
}

func TestATapOfAnyLengthClicksOnceWhereItEnds(t *testing.T) {
	for ticks := 1; ticks < 2*pinchGrace; ticks++ {
		s, from, to := newRig(t, phone), play.V(100, 200), play.V(140, 220)
		s.hold(1, from, ticks)
		s.tick(reading{contacts: []contact{{1, to, false}}})
		s.idle(3)
		if p := s.game().last().Pointer; s.game().count() != [4]int{1, 1, 0, 1} || p.From != from || p.At != to {
			t.Errorf("%d ticks: %v, from %v to %v", ticks, s.game().count(), p.From, p.At)
		}
	}
}

func TestLosingTheFocusCancelsADragAndAHeldKey(t *testing.T) {
	for _, stillDown := range []bool{false, true} {
		s, at := newRig(t, desktop), play.V(300, 200)
		s.tick(reading{held: 1 << jump, fresh: 1 << jump, contacts: []contact{{mouse, at, true}}})
		var after reading
		if stillDown {
			after = reading{held: 1 << jump, contacts: []contact{{mouse, at, false}}}
		}
		lost := after
		lost.interrupted = true
		if s.tick(lost); !s.game().last().Interrupted {
			t.Error("the game was not told")
		}
		s.tick(after)
		s.idle(2)
		released := slices.ContainsFunc(s.game().inputs, func(in play.Input) bool { return in.Released != 0 })
		if got := s.game().count(); got != [4]int{1, 0, 1, 1} || released {
			t.Errorf("pressed, released, cancelled and clicked %v times; key released: %v", got, released)
		}
	}
}

func TestOneFingerHoldsAButtonWhileAnotherDrags(t *testing.T) {
	s, onStage := newRig(t, phone), play.V(300, 200)
	onJump := s.button("Jump").box.Center()
	s.hold(1, onJump, 1)
	for i := range pinchGrace + 1 {
		s.tick(reading{contacts: []contact{{1, onJump, false}, {2, onStage, i == 0}}})
	}
	if in := s.game().last(); !in.Held.Has(jump) || !in.Pointer.Held || in.Pointer.At != onStage {
		t.Errorf("%+v", in)
	}
	// A drag onto the toolbar stays a drag, and a finger that slides off a button lets it go.
	s.tick(reading{contacts: []contact{{1, onStage, false}, {2, onJump, false}}})
	if in := s.game().last(); in.Held != 0 || !in.Released.Has(jump) || !in.Pointer.Held || in.Pointer.At != onJump {
		t.Errorf("%+v", in)
	}
}

func TestASliderKeepsHoldOfItsFinger(t *testing.T) {
	s := newRig(t, phone)
	box := s.button("Time").box
	s.hold(1, box.Center(), 1)
	for at, want := range map[collide.Vec]float64{box.Center(): 0.5, play.V(-50, 10): 0, play.V(900, 10): 1} {
		s.tick(reading{contacts: []contact{{1, at, false}}})
		if in := s.game().last(); in.Held != 1<<scrub || math.Abs(in.Slider-want) > 1e-9 || in.Pointer.Held {
			t.Errorf("at %v: %+v", at, in)
		}
	}
}

func TestAHeldKeyRepeats(t *testing.T) {
	var track tracker
	var ticks []int
	for tick, fresh := 0, play.Actions(1<<jump); tick < 30; tick, fresh = tick+1, 0 {
		if track.update(reading{held: 1 << jump, fresh: fresh}, collide.Box{}, nil).Repeated.Has(jump) {
			ticks = append(ticks, tick)
		}
	}
	if !slices.Equal(ticks, []int{0, 20, 24, 28}) {
		t.Errorf("it repeats at %v", ticks)
	}
}
