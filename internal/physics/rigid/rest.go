package rigid

import (
	"math"

	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/solver"
)

const (
	// A body is at rest once it has stayed within restTravel pixels for restSteps. Ripples keep one
	// that is in liquid, or on one that is, moving a little.
	restSteps     = 30
	restTravel    = 0.2
	wetRestTravel = 0.6

	// Outlines, whole pixels and liquid disagree by a little, so what is pinched between them may rattle for ever. So a body
	// is also at rest once it has stayed within rattleTravel for rattleSteps. A steady creep is judged alike by both rules.
	rattleSteps  = 600
	rattleTravel = 4

	// jointedRattleTravel takes the place of rattleTravel on a joint, where a swing may be meant to last.
	jointedRattleTravel = 1

	// chipRattleSteps takes the place of rattleSteps in rubble, where one chip would keep a whole cliff awake.
	chipRattleSteps = 120
)

// A stay is how many steps a body has kept close to a pose.
type stay struct {
	near  geom.Pose
	steps int
}

// stir starts its time at rest again.
func (b *Body) stir() { b.rest, b.rattle = stay{near: b.Pose}, stay{near: b.Pose} }

// rests counts a body's steps at rest, and reports whether they are enough.
func (w *World) rests(s *bodySim, solved *solver.Body) bool {
	b := s.body
	if b.Kinematic {
		return b.Velocity.X == 0 && b.Velocity.Y == 0 && b.Spin == 0
	}
	if w.rules.NoSleep {
		b.stir()
		return false
	}
	allowed, leeway, patience := restTravel, float64(rattleTravel), rattleSteps
	if b.Wet {
		allowed = wetRestTravel
	}
	if s.jointed {
		leeway = jointedRattleTravel
	} else if s.chip {
		patience = chipRattleSteps
	}
	b.rest.steps, b.rattle.steps = min(b.rest.steps+1, restSteps), min(b.rattle.steps+1, rattleSteps)
	// A mover's owner says when it has moved, and it may creep about within a pixel of that.
	if !s.isMover && geom.Travel(s.radius, &b.rest.near, &b.Pose) > allowed {
		b.noteMove(s.radius, leeway)
	}

	// With nothing to hold it, it drifts or falls, however slowly.
	const rounding = 1e-6
	still := b.rest.steps == restSteps || b.rattle.steps >= patience
	return still && (s.supported || b.Wet || s.isMover || solved.Acceleration.Len()+b.Velocity.Len()+math.Abs(b.Spin) < rounding)
}

// noteMove ends a body's rest, and its rattle too if it has gone beyond a leeway.
func (b *Body) noteMove(radius, leeway float64) {
	if b.rest = (stay{near: b.Pose}); geom.Travel(radius, &b.rattle.near, &b.Pose) > leeway {
		b.rattle = b.rest
	}
}
