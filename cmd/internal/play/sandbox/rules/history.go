package rules

import (
	"slices"

	"github.com/crater2d/crater"
)

const (
	keyInterval = 4       // frames from one snapshot to the next
	maxFrames   = 60 * 60 // a minute of action
)

// A history is the recent frames. Only some keep a snapshot: a space is
// deterministic, so playing on from one gives the same bits again.
type history struct {
	frames   []frame
	position int  // how many of them the space has been through
	broken   bool // it has taken steps since, at rest, which are not in the history
}

// A frame is what happened in one tick.
type frame struct {
	before        *crater.Snapshot // nil but for a keyframe
	stroke        Stroke
	throttle      int
	steps, resets bool
}

// keyframe returns the latest keyframe that is not after frame i.
func (h *history) keyframe(i int) int {
	for h.frames[i].before == nil {
		i--
	}
	return i
}

// record plays a new frame, which replaces all that was rewound.
func (w *World) record(f frame) error {
	h := &w.history
	h.frames = slices.Delete(h.frames, h.position, len(h.frames))
	if h.broken || h.position == 0 || h.position-h.keyframe(h.position-1) >= keyInterval {
		f.before = w.Space.Snapshot()
	}
	h.frames = append(h.frames, f)
	if excess := len(h.frames) - maxFrames; excess > 0 {
		h.frames = slices.Delete(h.frames, 0, h.keyframe(excess))
	}
	h.position, h.broken = len(h.frames), false
	return w.play(f)
}

// Timeline returns the frame that the world is at, from 0 to the number in its history.
func (w *World) Timeline() (position, length int) {
	return w.history.position, len(w.history.frames)
}

// Skim is [World.Seek] for winding fast. It may stop a few frames early, so that it has only one step to take.
func (w *World) Skim(position int) error {
	if h := &w.history; position > 0 && position < len(h.frames) {
		position = h.keyframe(position-1) + 1
	}
	return w.Seek(position)
}

// Seek takes the world to a frame of its history, or the nearest one. Time then waits
// there, and may be wound either way, until a tool is used or play goes on. At the end
// of the history it does not wait.
func (w *World) Seek(position int) error {
	h := &w.history
	position = min(max(position, 0), len(h.frames))
	if len(h.frames) == 0 || position == h.position && !h.broken {
		return nil
	}
	if key := h.keyframe(max(position-1, 0)); position <= h.position || key >= h.position {
		if err := w.Space.Restore(h.frames[key].before); err != nil {
			return err
		}
		h.position = key
	}
	for ; h.position < position; h.position++ {
		if err := w.play(h.frames[h.position]); err != nil {
			return err
		}
	}
	h.broken, w.atRest, w.grip = false, false, grip{}
	w.rewound = position < len(h.frames)
	return nil
}
