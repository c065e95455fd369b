package rigid

import "testing"

// A crate slides on a floor with no friction. Trapped liquid pushes it back to the middle, by where it was some steps ago.
func TestAWetBodyRestsOnASpringThatItFeelsLate(t *testing.T) {
	const middle, stiffness = 150, 0.01
	for lag := 1; lag <= 3; lag++ {
		w := newTestWorld()
		w.rules.Matter[w.crate.Sole].Friction = 0
		id := w.put(middle+0.6, floorTop-side/2)
		w.Immerse(SlotOf(id), Immersion{Wet: true, Density: 1})
		past := make([]float64, lag)
		for range 1000 {
			past = append(past, w.Body(id).Pose.Origin.X-middle)
			w.step(func(b *Body) Load { return Load{Force: vec(-stiffness*b.Shape.Mass*past[len(past)-1-lag], 0)} })
		}
		if b := w.Body(id); !b.Asleep() {
			t.Errorf("with a lag of %d it is awake, at %.2f", lag, b.Pose.Origin)
		}
	}
}
