package crater

import (
	"errors"
	"fmt"
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A BallID names a ball of a space. It is never 0, and it goes stale when the ball is
// removed. The same calls give the same IDs on every platform.
type BallID uint64

var errNoBall = errors.New("crater: no ball has this ID")

// A Thing names a body, a walker or a ball, by the one field that is not 0. The zero value is nothing.
type Thing struct {
	Body   ID       `json:",omitzero"`
	Walker WalkerID `json:",omitzero"`
	Ball   BallID   `json:",omitzero"`
}

func thingOf(t sim.Thing) Thing { return Thing{t.Body, t.Walker, BallID(t.Ball)} }
func (t Thing) inside() sim.Thing {
	return sim.Thing{Body: t.Body, Walker: t.Walker, Ball: uint64(t.Ball)}
}

// A Ball is a shot, a grenade or a ball that a space moves. It meets the map, the bodies and
// the walkers, and exchanges momentum with those. It passes through other balls.
type Ball struct {
	// Here a Mass of 0 means its area, and at least 1.
	move.Ball

	// Wind is added to its velocity over each step, as gravity is. The opposite of gravity makes it fly straight.
	Wind collide.Vec

	// Filter hides more materials from it than Options.Filter does, as for a drill. The zero value hides none.
	Filter terrain.Filter

	// Shooter is a walker or a body that it passes through until it has been a pixel clear
	// of that one's bounds. A step then sets it to nothing.
	Shooter Thing

	// Fuse, unless it is 0, is how many more steps it lasts. The last of them removes it.
	Fuse int

	Tag uint64 // the game's own
}

func ballOf(b *sim.Ball) Ball {
	return Ball{b.Ball, b.Wind, b.Filter, thingOf(b.Shooter), b.Fuse, b.Tag}
}

func (b *Ball) inside() (sim.Ball, error) {
	inside := sim.Ball{Ball: b.Ball, Wind: b.Wind, Filter: b.Filter, Shooter: b.Shooter.inside(), Fuse: b.Fuse, Tag: b.Tag}
	if err := sim.CheckBall(&inside); err != nil {
		return inside, fmt.Errorf("crater: %w", err)
	}
	return inside, nil
}

// A BallHit is a place where a ball met the map, a body or a walker in a step. A ball
// that slides has a slow one or two in every step, and one that rests has none.
type BallHit struct {
	Ball   BallID
	Tag    uint64   // the ball's
	Walker WalkerID // that it met, or 0

	// Body is the body that it met, or 0. Pixel is always in the map's coordinates, and Obstacle is −1.
	move.Contact
}

// A SpentBall is a ball that a step removed, because its Fuse ended or it left the map.
type SpentBall struct {
	ID   BallID
	Ball Ball // as it ended

	// Left says that it was on no rope and wholly beyond an edge, where neither its
	// velocity nor gravity and its Wind led back. Otherwise its Fuse ended.
	Left bool
}

// AddBall adds a ball, which [Space.Step] then moves. One with StopOnHit stays where it hits, and
// reports a hit in each step that it spends there, until it is removed or changed.
//
// It is an error if a number is NaN or infinite, Position is beyond ±2^24, Radius is not from 0 to 512,
// Fuse is negative, or Shooter is a ball or two things. Velocity and Wind are cut down to 16,384 on
// each axis, and a negative Bounce, Friction or Mass becomes 0.
func (s *Space) AddBall(b Ball) (BallID, error) {
	inside, err := b.inside()
	if err != nil {
		return 0, err
	}
	id, err := engineOf(s).AddBall(inside)
	return BallID(id), err
}

// Ball returns a copy of a ball as it is now, or false for a stale ID.
func (s *Space) Ball(id BallID) (Ball, bool) {
	if b := engineOf(s).Ball(uint64(id)); b != nil {
		return ballOf(b), true
	}
	return Ball{}, false
}

// Balls yields every ball, in order of ID. The loop may change the space.
func (s *Space) Balls() iter.Seq2[BallID, Ball] {
	return func(yield func(BallID, Ball) bool) { s.eachBall(yield) }
}

func (s *Space) eachBall(yield func(BallID, Ball) bool) {
	for id, b := range engineOf(s).Balls() {
		if !yield(BallID(id), ballOf(b)) {
			return
		}
	}
}

// SetBall replaces a ball. It keeps its rope. It fails where [Space.AddBall] does, and for a stale ID.
func (s *Space) SetBall(id BallID, b Ball) error {
	if engineOf(s).Ball(uint64(id)) == nil {
		return errNoBall
	}
	inside, err := b.inside()
	if err == nil {
		engineOf(s).SetBall(uint64(id), inside)
	}
	return err
}

// RemoveBall takes a ball out, with its rope. It returns false for a stale ID.
func (s *Space) RemoveBall(id BallID) bool {
	if engineOf(s).Ball(uint64(id)) == nil {
		return false
	}
	engineOf(s).RemoveBall(uint64(id))
	return true
}

// Predict is [move.Ball.Predict] for a ball that need not have been added, to draw a line of aim. It
// takes the bodies to stay where they are and the walkers to keep their speed, and nothing to yield
// or break. It also ends with the Fuse. For a ball that [Space.AddBall] refuses, it appends nothing.
func (s *Space) Predict(dst []collide.Vec, b Ball, steps int) []collide.Vec {
	inside, err := b.inside()
	if err != nil {
		return dst
	}
	return engineOf(s).Predict(dst, inside, steps)
}

// PredictStep is one step of [Space.Predict], for a game that applies rules of its own between steps. It
// returns the ball as the step would leave it, and appends its hits, whose Ball is 0. The Fuse counts down,
// but nothing ends the flight. A ball that [Space.AddBall] refuses is returned as it is.
func (s *Space) PredictStep(dst []BallHit, b Ball) (Ball, []BallHit) {
	inside, err := b.inside()
	if err != nil {
		return b, dst
	}
	engineOf(s).PredictStep(&inside, func(h sim.BallHit) { dst = append(dst, BallHit{0, h.Tag, h.Walker, h.Contact}) })
	return ballOf(&inside), dst
}

func (s *Space) checkLoad(load Thing) error {
	switch {
	case load.Body != 0 || (load.Walker == 0) == (load.Ball == 0):
		return errors.New("crater: a rope's load is one walker or one ball")
	case load.Walker != 0 && engineOf(s).Walker(load.Walker) == nil:
		return errNoWalker
	case load.Ball != 0 && engineOf(s).Ball(uint64(load.Ball)) == nil:
		return errNoBall
	}
	return nil
}

// ShootRope casts a ray from the centre of a walker or a ball. If that hits a pixel of the map or of a
// body that f sees, it ties the load there with no slack, in place of any rope that it had, and reports true.
// The rope meets the bodies that the load's layers do. See [move.Rope] for how it behaves.
//
// It fails for a stale ID, for a load that is neither a walker nor a ball, and for a delta that is NaN or infinite.
func (s *Space) ShootRope(load Thing, delta collide.Vec, f terrain.Filter) (bool, error) {
	if err := s.checkLoad(load); err != nil {
		return false, err
	}
	if !delta.Valid() {
		return false, fmt.Errorf("crater: the rope's ray %v is NaN or infinite", delta)
	}
	return engineOf(s).Shoot(load.inside(), delta, f), nil
}

// Rope returns a copy of a load's rope, for its Length and its points. It is not attached if the
// load has none, or does not exist.
func (s *Space) Rope(load Thing) move.Rope {
	if s.checkLoad(load) == nil {
		if rope := engineOf(s).Rope(load.inside()); rope != nil {
			return *rope
		}
	}
	return move.Rope{}
}

// ReelRope sets the Length of a load's rope, cut down to the range from 0 to 65,536 pixels. It does nothing
// if the load has no rope. It fails where [Space.ShootRope] does, and for a length that is NaN or infinite.
func (s *Space) ReelRope(load Thing, length float64) error {
	if err := s.checkLoad(load); err != nil {
		return err
	}
	if !floats.IsFinite(length) {
		return fmt.Errorf("crater: the rope's length %v is NaN or infinite", length)
	}
	if engineOf(s).Rope(load.inside()) != nil {
		engineOf(s).Reel(load.inside(), min(max(length, 0), 1<<16))
	}
	return nil
}

// ReleaseRope lets go, and reports whether the load had a rope. The load keeps its velocity.
func (s *Space) ReleaseRope(load Thing) bool {
	return s.checkLoad(load) == nil && engineOf(s).Release(load.inside())
}

// ballEvents are what the latest step did to balls, ropes and sensors.
type ballEvents struct {
	hits          []BallHit
	spent         []SpentBall
	released      []Thing
	entered, left []Crossing
}

// list writes over the events with those of a report.
func (e *ballEvents) list(r *sim.Report) {
	e.hits, e.spent, e.released = e.hits[:0], e.spent[:0], e.released[:0]
	for i := range r.BallHits {
		h := &r.BallHits[i]
		e.hits = append(e.hits, BallHit{BallID(h.Ball), h.Tag, h.Walker, h.Contact})
	}
	for i := range r.Spent {
		e.spent = append(e.spent, SpentBall{BallID(r.Spent[i].ID), ballOf(&r.Spent[i].Ball), r.Spent[i].Left})
	}
	for _, load := range r.Released {
		e.released = append(e.released, thingOf(load))
	}
	e.entered, e.left = appendCrossings(e.entered[:0], r.Entered), appendCrossings(e.left[:0], r.Left)
}
