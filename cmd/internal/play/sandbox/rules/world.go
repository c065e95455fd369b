// Package rules is the sandbox without its drawing: a space, the tools that work
// on it, and a history to rewind.
package rules

import (
	"fmt"
	"time"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// maxRestSteps is how long a new level may take to come to rest, or one with a stream to get going.
const maxRestSteps = 300

// A World is a sandbox in play.
type World struct {
	Space *crater.Space

	// Paused stops the steps. The tools still work.
	Paused bool

	// Cost is how long the latest step took.
	Cost time.Duration

	start   *crater.Snapshot
	history history
	rewound bool // time waits where it was rewound to
	atRest  bool // nothing moved in the latest step
	grip    grip
	ticks   int
}

// New returns a world on a level's map, with the level's bodies at rest.
func New(level *Level) (*World, error) {
	w := &World{Space: crater.NewSpace(level.Map, Physics())}
	if err := level.Bodies.addTo(w.Space, collide.Vec{}); err != nil {
		return nil, fmt.Errorf("building %s: %w", level.Name, err)
	}
	for i := 0; i < maxRestSteps && w.Space.Len() > 0 && !w.atRest; i++ {
		w.step()
	}
	w.start = w.Space.Snapshot()
	return w, nil
}

// Resume returns a world that goes on from a space, in which things may be moving.
// Reset comes back to this moment.
func Resume(space *crater.Space) *World { return &World{Space: space, start: space.Snapshot()} }

// Tick applies what the hand does, and takes a step unless time is stopped. It
// returns the stroke that it made, if any.
func (w *World) Tick(h Hand) (Stroke, error) {
	w.ticks++
	stroke := w.strokeOf(h)
	_, drives := w.Vehicle()
	acts := stroke.Tool != None || drives && h.Throttle != 0 && !w.Paused
	w.rewound = w.rewound && !acts
	switch {
	case acts, !w.Stopped() && !w.atRest:
		// A blast takes the place of its tick's step: the two together might not fit in a frame.
		return stroke, w.record(frame{stroke: stroke, throttle: h.Throttle, steps: !w.Paused && stroke.Tool != Blast})
	case !w.Stopped():
		// Time at rest is left out of the history, so that the slider is all action.
		w.history.broken = true
		w.step()
	}
	return stroke, nil
}

// Reset puts the level back as it started. That too can be rewound.
func (w *World) Reset() error {
	w.rewound, w.grip = false, grip{}
	return w.record(frame{resets: true})
}

// Stopped reports whether time stands still, by a pause or after a rewind.
func (w *World) Stopped() bool { return w.Paused || w.rewound }

// TogglePause stops time, or starts it again.
func (w *World) TogglePause() { w.Paused, w.rewound = !w.Stopped(), false }

// AtRest reports whether nothing moved in the latest step.
func (w *World) AtRest() bool { return w.atRest }

// Awake counts the bodies that are not asleep.
func (w *World) Awake() (count int) {
	for _, b := range w.Space.Bodies() {
		if !b.Asleep {
			count++
		}
	}
	return count
}

// Flatten returns a copy of the map with the bodies stamped into it.
func (w *World) Flatten() *terrain.Map {
	fork := w.Space.Snapshot().Space()
	for id := range fork.Bodies() {
		_, _ = fork.Settle(id) // One that is too large to turn must not cost the player the rest.
	}
	return fork.Map()
}

// play applies a frame, for the first time or again.
func (w *World) play(f frame) error {
	w.atRest = false
	if f.resets {
		return w.Space.Restore(w.start)
	}
	if err := f.stroke.apply(w.Space, f.steps); err != nil {
		return err
	}
	if !f.steps {
		return nil
	}
	if err := drive(w.Space, f.throttle); err != nil {
		return err
	}
	if f.stroke.Tool == Drag {
		// The hand lets go after each step, so that it is in no snapshot or save.
		defer w.Space.Unjoin(f.stroke.hold(w.Space))
	}
	w.step()
	return nil
}

func (w *World) step() {
	began := time.Now()
	w.Space.Step()
	w.Cost = time.Since(began)
	w.atRest = w.Space.Flowing() == 0 && w.Space.ParticleCount() == 0 && len(w.Space.LastStep().Conversions) == 0 && w.Awake() == 0
}
