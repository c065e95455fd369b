package crater

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/floats"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/terrain"
)

// An ID names a body. It is never 0, which stands for the map, and it goes stale
// when the body goes. The same calls give the same IDs on every platform.
type ID = collide.ID

// ErrNoBody is the error for an ID that is stale, or was never a body's.
var ErrNoBody = errors.New("crater: no body has this ID")

// A Body is a rigid piece of terrain, or a sprite. It is a copy: to change one in
// a space, pass it to [Space.Set].
type Body struct {
	// Piece is its pixels as they are now, in coordinates of their own that no cut changes.
	// For an island they are the map's. A space copies the piece that it is given. Do not
	// change one that it returns: a cut makes a new one. Its Colors are nil if it was
	// given none or came from a map without a picture. For a plain crate, a Mask and
	// one entry in Materials are enough; for a sprite, use [terrain.PieceFromImage].
	Piece *terrain.Piece

	Position collide.Vec      // of its centre of mass, in the map
	Rotation collide.Rotation // about that; the zero value is as the piece lies
	Velocity collide.Vec      // in pixels a step, cut down to 256
	Spin     float64          // in radians a step, cut down to 1.5

	// Asleep says that it is at rest, and costs nothing until it is disturbed. A
	// still body that is added asleep stays where it is until then, even in the air.
	Asleep bool

	// Kinematic makes it move by its velocity and spin alone, like a lift. It pushes
	// other bodies, and passes through the map and other kinematic ones.
	Kinematic bool

	// FixedRotation keeps it from turning: its Spin is always 0.
	FixedRotation bool

	// Damping and SpinDamping, from 0 to 1000, are drag: each step divides the velocity, or
	// the spin, by 1 plus that. So with 0.01 it loses half in 70 steps.
	Damping, SpinDamping float64

	// GravityScale, up to ±16, multiplies its weight. 0 means 1: for none, set Weightless.
	GravityScale float64
	Weightless   bool

	// Tag is the game's own. Its parts inherit it, as they do the fields above but for Kinematic.
	Tag uint64

	// Layers has a bit for each layer that the body is in; 0 means 1. Two bodies
	// pass through each other if either has one of the other's in Ignore.
	Layers, Ignore uint32

	// Center is its centre of mass in the piece's coordinates, and Inertia its moment of inertia
	// about that. They and Mass follow from the pixels' densities, and cannot be set. But a
	// kinematic body keeps its Center when its pixels change, to go on turning about the same point.
	Center        collide.Vec
	Mass, Inertia float64
}

// ToMap returns where a point of the body's piece is in the map.
func (b Body) ToMap(p collide.Vec) collide.Vec {
	return b.Rotation.Apply(p.Sub(b.Center)).Add(b.Position)
}

// ToPiece returns a point of the map in the coordinates of the body's piece.
func (b Body) ToPiece(p collide.Vec) collide.Vec {
	return b.Rotation.Inverse().Apply(p.Sub(b.Position)).Add(b.Center)
}

// Bounds returns a box round the body in the map. It is loose when the body is
// rotated, and the zero box if there is no piece.
func (b Body) Bounds() collide.Box {
	if b.Piece == nil {
		return collide.Box{}
	}
	own := collide.BoxFromRect(b.Piece.Mask.Bounds())
	rotated := own.Rotate(b.Rotation)
	rotated.Center = b.ToMap(own.Center())
	return rotated.Bounds()
}

func bodyOf(b *rigid.Body) Body {
	return Body{
		Piece: sim.SpriteOf(b).Piece(), Center: b.Shape.Figure.Center, Mass: b.Shape.Mass, Inertia: b.Shape.Inertia, Asleep: b.Asleep(),
		Position: b.Pose.Origin, Rotation: b.Pose.Rotation(), Velocity: b.Velocity, Spin: b.Spin,
		Kinematic: b.Kinematic, FixedRotation: b.FixedRotation, Layers: b.Layers, Ignore: b.Ignore, Tag: b.Tag,
		Damping: b.Damping, SpinDamping: b.SpinDamping, GravityScale: b.GravityScale, Weightless: b.GravityScale == 0,
	}
}

func (b *Body) placing() (rigid.Placing, error) {
	p := rigid.Placing{Pose: geom.Pose{Origin: b.Position, Axis: collide.RotationToward(b.Rotation.Axes()[0]).Axes()[0]}, Velocity: b.Velocity, Spin: b.Spin}
	p.Traits = rigid.Traits{
		Kinematic: b.Kinematic, FixedRotation: b.FixedRotation, Layers: b.Layers, Ignore: b.Ignore, Tag: b.Tag,
		Damping: clamp(b.Damping, 0, rigid.MaxDamping), SpinDamping: clamp(b.SpinDamping, 0, rigid.MaxDamping),
	}
	if !b.Weightless {
		p.GravityScale = clampOr(b.GravityScale, -rigid.MaxGravityScale, rigid.MaxGravityScale, 1)
	}
	switch {
	case !geom.InRange(b.Position):
		return p, fmt.Errorf("crater: the body's position %v is NaN or beyond ±2^24", b.Position)
	case !p.Pose.Axis.Valid():
		return p, errors.New("crater: the body's rotation is NaN")
	case math.IsNaN(b.Damping) || math.IsNaN(b.SpinDamping) || math.IsNaN(b.GravityScale):
		return p, errors.New("crater: the body's damping or gravity scale is NaN")
	}
	return p, checkMotion(b.Velocity, b.Spin)
}

func checkMotion(velocity collide.Vec, spin float64) error {
	if !velocity.Valid() || !floats.IsFinite(spin) {
		return fmt.Errorf("crater: the body's velocity %v or spin %v is NaN or infinite", velocity, spin)
	}
	return nil
}

// Body returns a body as it is now, or false for a stale ID. It allocates only for the
// piece of a large body, the first time after an edit.
func (s *Space) Body(id ID) (Body, bool) {
	if b := engineOf(s).Bodies().Body(id); b != nil {
		return bodyOf(b), true
	}
	return Body{}, false
}

// Bodies yields every body, in order of ID. The loop may change the space; whether
// it then meets a body that it added depends on that body's ID.
func (s *Space) Bodies() iter.Seq2[ID, Body] {
	return func(yield func(ID, Body) bool) { s.eachBody(yield) }
}

func (s *Space) eachBody(yield func(ID, Body) bool) {
	for b := range engineOf(s).Bodies().All() {
		if !yield(b.ID, bodyOf(b)) {
			return
		}
	}
}

// Len returns the number of bodies.
//
//go:noinline
func (s *Space) Len() int { return engineOf(s).Bodies().Len() }

func (s *Space) checkID(id ID) error {
	if engineOf(s).Bodies().Body(id) == nil {
		return ErrNoBody
	}
	return nil
}

// Add adds a body. Its piece may have holes, several materials, and parts that do
// not touch. If it overlaps something, it slides out the shortest way.
//
// It is an error if a number is NaN, a speed is infinite, the position is beyond ±2^24, or
// the piece is empty, malformed, over 16,384 pixels a side or of a material that
// is loose or that the map does not define.
func (s *Space) Add(b Body) (ID, error) {
	placing, err := b.placing()
	if err != nil {
		return 0, err
	}
	return engineOf(s).Add(b.Piece, placing, b.Asleep)
}

// Lift takes a piece out of the map, as [terrain.Map.Detach] does, and adds it as
// a body in the same place. It fails where Detach or [Space.Add] would, and then changes nothing.
func (s *Space) Lift(p *terrain.Piece) (ID, error) { return engineOf(s).Lift(p) }

// Set replaces a body, to move it, drive it or change its pixels. A nil piece keeps those
// that it has. The powder and liquid that it holds go with it. It wakes the body and what touched
// it, unless b is just as [Space.Body] gives it. It fails where [Space.Add] does, and with [ErrNoBody].
//
// If b's Center is still the body's, a new piece is taken for an edit of the old one. The pixels
// that are left stay where they were, those with a new material get its look, and if they have come
// apart they become several bodies, which the next step reports. [Space.EditBody] is quicker for
// that. Otherwise, or if the two pieces' bounds do not overlap, the new centre of mass is put at Position.
func (s *Space) Set(id ID, b Body) error {
	placing, err := b.placing()
	if err = cmp.Or(s.checkID(id), err); err != nil {
		return err
	}
	old := engineOf(s).Bodies().Body(id)
	if b.Piece != nil && b.Piece == sim.SpriteOf(old).Piece() {
		b.Piece = nil
	}
	sameFrame := b.Center == old.Shape.Figure.Center
	if b.Piece == nil && sameFrame && placing == old.Placing && b.Asleep == old.Asleep() {
		return nil
	}
	return engineOf(s).Set(id, b.Piece, placing, sameFrame)
}

// Remove takes a body out, and wakes what touched it. Its joints break, which the next step reports. It returns false for a stale ID.
func (s *Space) Remove(id ID) bool {
	if s.checkID(id) != nil {
		return false
	}
	engineOf(s).Remove(id)
	return true
}

// Settle turns a body into terrain where it lies, at its angle and in its colours. Each of
// its pixels lands on a pixel of its own. Powder and liquid are pushed aside. The pixels that
// still find their place taken, or are off the map, are reported as removed. So is a tip of up to
// four that pokes through a wall. A sleeping body may be moved by one pixel, to stand on the ground
// and not just in or over it. If it lies on powder or liquid, and joins no terrain, it becomes a
// body again when that moves.
//
// It fails with [ErrNoBody], and where [terrain.Piece.Rotate] does.
func (s *Space) Settle(id ID) (Report, error) {
	if err := s.checkID(id); err != nil {
		return Report{}, err
	}
	var r sim.Report
	return s.record(&r, engineOf(s).Settle(id, &r))
}
