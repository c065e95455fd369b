package sim

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/move"
)

// This file says which walkers a space admits, and lists their fields to hash, write or read them.

const (
	longestWalker = 1 << 10
	heaviest      = 1e12
)

func inRange(r image.Rectangle) bool {
	return r.In(image.Rect(-geom.MaxCoordinate, -geom.MaxCoordinate, geom.MaxCoordinate, geom.MaxCoordinate))
}

// settingsOf lists the numbers of a walker that may be anything finite.
func settingsOf(k *move.Walker) [6]*float64 {
	return [...]*float64{&k.Bounce, &k.Skid, &k.MaxSlope, &k.Grip, &k.AirControl, &k.Buoyancy}
}

// CheckWalker returns why a space cannot hold a walker, or nil.
func CheckWalker(k *move.Walker) error {
	switch {
	case k.Body.Empty() || !inRange(k.Body) || max(k.Body.Dx(), k.Body.Dy()) > longestWalker:
		return fmt.Errorf("the walker's Body %v is empty, over %d pixels a side or beyond ±2^24", k.Body, longestWalker)
	case !k.Velocity.Valid() || !k.Remainder.Valid() || !k.Carried.Valid():
		return errors.New("the walker's Velocity, Remainder or Carried is NaN or infinite")
	case !floats.IsFinite(k.Mass) || !floats.IsFinite(k.Submerged):
		return errors.New("the walker's Mass or Submerged is NaN or infinite")
	}
	for _, setting := range settingsOf(k) {
		if !floats.IsFinite(*setting) {
			return errors.New("a setting of the walker is NaN or infinite")
		}
	}
	return nil
}

func tameSpeed(v float64) float64 { return min(max(v, -solver.MaxSpeed), solver.MaxSpeed) + 0 }

func tameVelocity(v collide.Vec) collide.Vec {
	return collide.Vec{X: tameSpeed(v.X), Y: tameSpeed(v.Y)}
}

// tamed cuts a walker's numbers down to what a save holds.
func tamed(k move.Walker) move.Walker {
	k.Velocity, k.Remainder, k.Carried = tameVelocity(k.Velocity), tameVelocity(k.Remainder), tameVelocity(k.Carried)
	k.StepUp, k.StepDown = min(max(k.StepUp, 0), math.MaxInt32), min(max(k.StepDown, 0), math.MaxInt32)
	k.Submerged = min(max(k.Submerged, 0), 1)
	if k.Mass = min(max(k.Mass, 0), heaviest); k.Mass > 0 {
		k.Mass = max(k.Mass, MinDensity)
	}
	return k
}

func (w *Walker) code(c *coder.Coder) {
	codePoint(c, &w.Body.Min)
	codePoint(c, &w.Body.Max)
	for _, v := range [...]*collide.Vec{&w.Velocity, &w.Remainder, &w.Carried} {
		c.Vec(v, solver.MaxSpeed)
	}
	coder.Int(c, &w.StepUp, 0, math.MaxInt32)
	coder.Int(c, &w.StepDown, 0, math.MaxInt32)
	for _, setting := range settingsOf(&w.Walker) {
		c.Float(setting, math.MaxFloat64)
	}
	c.Between(&w.Mass, 0, heaviest)
	c.Between(&w.Submerged, 0, 1)
	for _, flag := range [...]*bool{&w.Grounded, &w.EvenSpeed, &w.DropThrough, &w.Sense} {
		c.Flag(flag)
	}
	coder.Int(c, &w.Tag, math.MinInt, math.MaxInt)
	coder.Bits(c, &w.Layers)
	coder.Bits(c, &w.Ignore)
	c.Float(&w.Pace, solver.MaxSpeed)
	codeStride(c, &w.Stride)
	coder.Bits(c, &w.mover)
	coder.Bits(c, &w.ground)
	c.Float(&w.drive, solver.MaxSpeed)
	c.Flag(&w.pushing)
	c.Flag(&w.leanedOn)
	c.Flag(&w.trapped)
	coder.Int(c, &w.strain, 0, recovery-1)
	w.bracing.Code(c)
}

func codeStride(c *coder.Coder, s *move.Stride) {
	for _, flag := range [...]*bool{&s.Blocked, &s.Landed, &s.Stuck, &s.Crushed} {
		c.Flag(flag)
	}
	c.Float(&s.Speed, coder.Farthest)
	for _, t := range [...]*move.Touch{&s.Ground, &s.Ceiling, &s.Left, &s.Right} {
		if c.Flag(&t.Met); t.Met {
			coder.Assign(c, &t.Obstacle, -1)
			coder.Bits(c, &t.Material)
			coder.Bits(c, &t.Body)
			coder.Bits(c, &t.Walker)
			c.Vec(&t.Normal, coder.AboutOne)
		}
	}
}

func hashOfWalker(w *Walker) uint64 {
	c := coder.Coder{Hash: uint64(w.ID)}
	if w.exists() {
		w.code(&c)
	}
	return c.Hash
}

// codeWalkers writes or reads every slot.
func (s *Space) codeWalkers(c *coder.Coder) {
	all, shapes := &s.walkers, map[*rigid.Shape]*rigid.Shape{}
	for i := range c.Each(int(all.table.Slots()), rigid.MaxBodies) {
		var w Walker
		if !c.Reading() {
			w = *all.table.At(int32(i))
		}
		generation, exists := uint32(w.ID), w.exists()
		coder.Bits(c, &generation)
		if c.Flag(&exists); exists {
			w.code(c)
		}
		if !c.Reading() || c.Err != nil {
			continue
		}
		if generation != 0 {
			w.ID = WalkerID(i)<<32 | WalkerID(generation)
		}
		if exists && (generation == 0 || CheckWalker(&w.Walker) != nil || w.Walker != tamed(w.Walker)) {
			c.Fail("a walker has no ID, or is out of range")
			return
		}
		if exists && !s.claimMover(&w, shapes) {
			c.Fail("a walker has no body that fits it")
			return
		}
		*all.table.Edit(int32(i)) = w
		all.reindex(int32(i), &w)
	}
}

// claimMover makes a mover again of the body that a walker's was saved as. shapes has those made so far, by the saved ones.
func (s *Space) claimMover(w *Walker, shapes map[*rigid.Shape]*rigid.Shape) bool {
	b, box := s.bodies.Body(w.mover), image.Rectangle{Max: w.Body.Size()}
	if b == nil || w.ground == w.mover || b.Tag != uint64(w.ID) || b.Kinematic || !b.FixedRotation || b.Spin != 0 ||
		b.Pose.Axis != (collide.Vec{X: 1}) || SpriteOf(b).Bounds() != box || SpriteOf(b).Area() != box.Dx()*box.Dy() {
		return false
	}
	if shape := shapes[b.Shape]; shape == nil || shape.Mass != w.mass() {
		shapes[b.Shape] = asMover(b.Shape, w.mass())
	}
	s.bodies.MakeMover(w.mover, shapes[b.Shape])
	return true
}
