package solver

import "math"

// The numbers of substeps in a step.
const (
	DefaultSubsteps = 8
	MaxSubsteps     = 64
)

const (
	// substepPhase is a constraint's frequency, in radians a substep. Warm starting makes
	// any stiffer than √2 unstable under a heavy load, so stiffness can only come from more substeps.
	substepPhase = 3 * math.Pi / 8

	// The damping ratios. Overlap is undone gently, and a joint is closed at once.
	contactDamping = 10
	jointDamping   = 2

	// pushOutSpeed and closingSpeed cap how fast overlap is undone, and a joint is closed.
	pushOutSpeed = 0.5
	closingSpeed = 16
)

// A softness is the coefficients of an implicit Euler step of a damped spring.
type softness struct {
	biasRate    float64 // the speed asked for, for each pixel of error
	massScale   float64
	impulseKept float64
}

// tuning is what follows from the number of substeps.
type tuning struct {
	substeps      int
	substep, rate float64 // its length, and the inverse of that
	stiffness     float64 // a constraint's force, for each unit of mass and of error
	contact       softness
	joint         softness
}

func newTuning(substeps int) tuning {
	rate := float64(substeps)
	frequency := float64(substepPhase * rate)
	soft := func(damping float64) softness {
		springRate := float64(2*damping) + substepPhase
		gain := float64(substepPhase * springRate)
		return softness{biasRate: frequency / springRate, massScale: gain / (1 + gain), impulseKept: 1 - 1/(1+gain)}
	}
	return tuning{substeps, 1 / rate, rate, float64(frequency * frequency), soft(contactDamping), soft(jointDamping)}
}
