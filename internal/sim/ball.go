package sim

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A BallID names a ball.
type BallID = uint64

// A Thing is a body, a walker or a ball. At most one of its fields is set.
type Thing struct {
	Body   ID
	Walker WalkerID
	Ball   BallID
}

// A Ball is one that a space owns.
type Ball struct {
	move.Ball
	Wind    collide.Vec
	Filter  terrain.Filter
	Shooter Thing
	Fuse    int
	Tag     uint64
}

// mass is never 0.
func (b *Ball) mass() float64 { return cmp.Or(b.Mass, max(math.Pi*float64(b.Radius*b.Radius), 1)) }

// Ball returns a ball to read until the space next changes, or nil for a stale ID.
func (s *Space) Ball(id BallID) *Ball { return s.balls.get(id) }

// Balls yields the balls in order of ID. The loop may change the space.
func (s *Space) Balls() iter.Seq2[BallID, *Ball] { return s.balls.all() }

// AddBall adds a ball that has passed [CheckBall].
func (s *Space) AddBall(b Ball) (BallID, error) {
	b.tame()
	id, err := s.balls.add(b, "balls")
	if err == nil {
		s.sensors.note(ballKind, slotOf(id))
	}
	return id, err
}

// SetBall replaces a ball with one that has passed [CheckBall].
func (s *Space) SetBall(id BallID, b Ball) {
	if b.tame(); s.balls.set(id, &b) {
		s.lulls.balls.end(slotOf(id))
		s.sensors.note(ballKind, slotOf(id))
	}
}

// RemoveBall takes a ball out, with its rope.
func (s *Space) RemoveBall(id BallID) {
	s.Release(Thing{Ball: id})
	s.balls.remove(id)
	s.lulls.balls.end(slotOf(id))
	s.sensors.note(ballKind, slotOf(id))
}

// throwBalls gives the balls round a blast their push.
func (s *Space) throwBalls(blast *terrain.Blast, push float64) {
	for id, b := range s.balls.all() {
		if kick := s.Knockback(blast, push, b.Position); kick != (collide.Vec{}) {
			thrown := *b
			thrown.Velocity = thrown.Velocity.Add(kick)
			s.SetBall(id, thrown)
		}
	}
}

const (
	largestBall = 1 << 9
	fastestBall = 1 << 14
)

// CheckBall returns why a space cannot hold a ball, or nil.
func CheckBall(b *Ball) error {
	switch {
	case !geom.InRange(b.Position):
		return fmt.Errorf("the ball's Position %v is NaN or beyond ±2^24", b.Position)
	case !(b.Radius >= 0 && b.Radius <= largestBall):
		return fmt.Errorf("the ball's Radius %v is not from 0 to %d", b.Radius, largestBall)
	case !b.Velocity.Valid() || !b.Wind.Valid():
		return errors.New("the ball's Velocity or Wind is NaN or infinite")
	case !floats.IsFinite(b.Bounce) || !floats.IsFinite(b.Friction) || !floats.IsFinite(b.Mass):
		return errors.New("the ball's Bounce, Friction or Mass is NaN or infinite")
	case b.Fuse < 0 || b.Fuse > math.MaxInt32:
		return fmt.Errorf("the ball's Fuse %d is not from 0 to 2^31 − 1", b.Fuse)
	case b.Shooter.Ball != 0 || b.Shooter.Body != 0 && b.Shooter.Walker != 0:
		return errors.New("the ball's Shooter is not one body or one walker")
	}
	return nil
}

// tame cuts a ball's numbers down to what a save holds. It leaves no −0, which == would not tell from 0.
func (b *Ball) tame() {
	const lightest = 1e-6
	for _, v := range [...]*float64{&b.Velocity.X, &b.Velocity.Y, &b.Wind.X, &b.Wind.Y} {
		*v = min(max(*v, -fastestBall), fastestBall) + 0
	}
	for _, v := range [...]*float64{&b.Radius, &b.Bounce, &b.Friction, &b.Mass} {
		*v = min(max(*v, 0), heaviest)
	}
	if b.Position = b.Position.Add(collide.Vec{}); b.Mass > 0 {
		b.Mass = max(b.Mass, lightest)
	}
}

// code lists a ball's fields, to hash, write or read them.
func (b *Ball) code(c *coder.Coder) {
	c.Vec(&b.Position, geom.MaxCoordinate)
	c.Vec(&b.Velocity, fastestBall)
	c.Vec(&b.Wind, fastestBall)
	for _, v := range [...]*float64{&b.Radius, &b.Bounce, &b.Friction, &b.Mass} {
		c.Between(v, 0, heaviest)
	}
	c.Flag(&b.StopOnHit)
	c.Flag(&b.Resting)
	coder.Bits(c, &b.Layers)
	coder.Bits(c, &b.Ignore)
	store.FilterOf(&b.Filter).Code(c)
	coder.Bits(c, &b.Shooter.Body)
	coder.Bits(c, &b.Shooter.Walker)
	coder.Int(c, &b.Fuse, 0, math.MaxInt32)
	coder.Bits(c, &b.Tag)
	if c.Reading() {
		if err := CheckBall(b); err != nil {
			c.Fail(err.Error())
		}
		b.tame()
	}
}

func hashOfBall(b *Ball) uint64 {
	var c coder.Coder
	b.code(&c)
	return c.Hash
}
