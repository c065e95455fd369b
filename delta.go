package crater

import (
	"cmp"
	"errors"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// Delta returns the bytes with which [Space.ApplyDelta] takes a client from one snapshot to another, any
// number of steps apart. Its size and cost follow what differs. It only reads the snapshots, so any
// goroutine may call it. It fails unless they have the same options, and maps that [terrain.Delta] accepts.
//
// With NoPicture, or from a map that has none, it carries no colours, and a client that has the level's
// art colours the pieces itself. The state of a [Game] is not in it. A delta is for a client of the same
// release: to store a space, save it. docs/online.md has the details.
func Delta(from, to *Snapshot, o *terrain.SaveOptions) ([]byte, error) {
	if err := cmp.Or(from.check(), to.check()); err != nil {
		return nil, err
	}
	return sim.Delta(snapshotOf(from), snapshotOf(to), o == nil || !o.NoPicture)
}

// ApplyDelta applies what [Delta] returned, whole or not at all, in place of [Space.Step]. The space must be
// in the state that the delta starts from, by a load, a restore or earlier deltas.
//
// It then has the server's pixels, IDs, tags, walkers, balls, ropes and sensors exactly, and its joints with their
// loads within 1%. Each pixel of a body is within a quarter of a pixel of its place, or a hundredth once it
// sleeps, and its velocity within 1/64 of a pixel a step. It flies the particles itself, so most are within
// a pixel or two and a few stray. [Space.Hash] is not the server's.
//
// [Space.LastStep] sums up what the server's steps, blasts, carves, edits of bodies and calls of
// Settle reported between the two snapshots:
//
//   - IDs, tags and counts of pixels are exact, though an ID may have gone stale since. Places are
//     rounded to a quarter of a pixel, directions to within 3°, and speeds, impulses and energies
//     to within 2%.
//   - Terrain sums the craters, and Cut a body's cuts until one splits it. Neither has Debris.
//   - Contacts are only those of pairs that met at half a pixel a step or more, one for each.
//   - A delta has at least the latest 4,096 events of each kind since the previous snapshot, and
//     about 8,000 in all from before that. It has none if it goes back in time, or between spaces
//     that do not come from one snapshot. The state is complete in every case.
//
// If the space is in another state, errors.As finds a [*terrain.BaseError], and the client needs a new save.
// Any other error is one of those of [Load], whose limits hold: MaxPixels is for the pixels that the delta
// changes in the map, and for the bounds of all the bodies that the space then has.
func (s *Space) ApplyDelta(delta []byte, o *terrain.LoadOptions) error {
	if err := engineOf(s).ApplyDelta(delta, *cmp.Or(o, new(terrain.LoadOptions))); err != nil {
		return err
	}
	s.listContacts()
	return nil
}

// Interpolate makes the space show a moment between two snapshots of another, to draw smoothly between deltas or
// between steps. It is [Space.Restore] to the later one, with the bodies, walkers, balls and particles only a
// fraction of the way there from the earlier. The fraction is cut down to between 0 and 1. Pixels, ropes
// and whatever has come, gone or been put somewhere far off are as in the later one.
//
// Use it on a space that is kept for drawing, such as one from [Snapshot.Space]. Its cost follows
// what moves. It fails where Restore does, and for a fraction that is NaN.
func (s *Space) Interpolate(from, to *Snapshot, fraction float64) error {
	if err := cmp.Or(from.check(), to.check()); err != nil {
		return err
	}
	if math.IsNaN(fraction) {
		return errors.New("crater: the fraction is NaN")
	}
	if err := engineOf(s).Interpolate(snapshotOf(from), snapshotOf(to), fraction); err != nil {
		return err
	}
	s.listContacts()
	return nil
}

// A Forecast is a walker as [Space.PredictWalker] expects it to be.
type Forecast struct {
	Walker move.Walker
	Stride move.Stride // of the last step

	engine sim.Forecast
}

// PredictWalker returns a walker as it will be after some steps, or false for a stale ID. A client calls it
// with the inputs that the server has yet to play, so that its own walker answers at once. It only reads the
// space, and allocates a little.
//
// Before each step, counted from 0, steer may change the walker, as by [move.Walker.Jump], and returns its
// pace. If steer is nil, the walker keeps its pace. A walker or a pace that the space would refuse ends the steps.
//
// The result is exact while it meets only a map that does not change. Bodies are taken to keep their velocities
// and to carry it, but not to yield, and the other walkers to stand still.
func (s *Space) PredictWalker(id WalkerID, steps int, steer func(step int, w *move.Walker) (pace float64)) (Forecast, bool) {
	if engineOf(s).Walker(id) == nil {
		return Forecast{}, false
	}
	f := engineOf(s).PredictWalker(id, steps, steer)
	return Forecast{f.Walker, f.Stride, f}, true
}

// BoxIn returns where to draw the walker in a space that shows an earlier moment: the one that made the forecast,
// or one that [Space.Interpolate] shows on the way to that. A walker that rides a body is drawn on the body as it
// is shown, and not out ahead of it. For one that no body carries, it is the walker's own box.
func (f Forecast) BoxIn(shown *Space) collide.Box { return engineOf(shown).BoxOf(&f.engine) }
