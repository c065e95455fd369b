package crater

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/rigid"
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
	// Piece is its pixels as they are now, in coordinates of their own, which are
	// the map's for an island. A space copies the piece that it is given. Do not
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

	// Layers has a bit for each layer that the body is in; 0 means 1. Two bodies
	// pass through each other if either has one of the other's in Ignore.
	Layers, Ignore uint32

	// Center is its centre of mass in the piece's coordinates. It and Mass follow
	// from the pixels' densities, and a space ignores those that it is given.
	Center collide.Vec
	Mass   float64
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
		Piece: b.Shape.Piece, Center: b.Shape.Center, Mass: b.Shape.Mass, Asleep: b.Asleep(),
		Position: b.Position, Rotation: b.Rotation, Velocity: b.Velocity, Spin: b.Spin,
		Kinematic: b.Kinematic, Layers: b.Layers, Ignore: b.Ignore,
	}
}

func (b *Body) placing() (rigid.Placing, error) {
	p := rigid.Placing{
		Position: b.Position, Rotation: b.Rotation, Velocity: b.Velocity, Spin: b.Spin,
		Kinematic: b.Kinematic, Layers: b.Layers, Ignore: b.Ignore,
	}
	switch {
	case !inRange(b.Position):
		return p, fmt.Errorf("crater: the body's position %v is NaN or beyond ±2^24", b.Position)
	case !b.Rotation.Axes()[0].Valid():
		return p, errors.New("crater: the body's rotation is NaN")
	case !b.Velocity.Valid() || !isFinite(b.Spin):
		return p, fmt.Errorf("crater: the body's velocity %v or spin %v is NaN or infinite", b.Velocity, b.Spin)
	}
	return p, nil
}

func inRange(p collide.Vec) bool {
	return math.Abs(p.X) <= rigid.MaxCoordinate && math.Abs(p.Y) <= rigid.MaxCoordinate
}

func isFinite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// Body returns a body as it is now, or false for a stale ID.
func (s *Space) Body(id ID) (Body, bool) {
	if b := s.bodies.Body(id); b != nil {
		return bodyOf(b), true
	}
	return Body{}, false
}

// Bodies yields every body, in order of ID. The loop may change the space; whether
// it then meets a body that it added depends on that body's ID.
func (s *Space) Bodies() iter.Seq2[ID, Body] {
	return func(yield func(ID, Body) bool) {
		for b := range s.bodies.All() {
			if !yield(b.ID, bodyOf(b)) {
				return
			}
		}
	}
}

// Len returns the number of bodies.
func (s *Space) Len() int { return s.bodies.Len() }

// Add adds a body. Its piece may have holes, several materials, and parts that do
// not touch. If it overlaps something, it is eased out, or held fast if it is
// buried more than 24 pixels deep.
//
// It is an error if a number is NaN or infinite, the position is beyond ±2^24, or
// the piece is empty, malformed, over 16,384 pixels a side or of a material that
// is loose or that the map does not define.
func (s *Space) Add(b Body) (ID, error) {
	placing, err := b.placing()
	if err != nil {
		return 0, err
	}
	shape, err := s.shapeOf(b.Piece)
	if err != nil {
		return 0, err
	}
	if err := s.checkRoom(); err != nil {
		return 0, err
	}
	id := s.bodies.Add(shape, placing)
	if b.Asleep {
		s.bodies.MakeRoom(id)
		s.bodies.Rest(id, s.clock)
	}
	return id, nil
}

func (s *Space) checkRoom() error {
	if s.Len() == rigid.MaxBodies {
		return fmt.Errorf("crater: the space already holds %d bodies: %w", rigid.MaxBodies, terrain.ErrTooLarge)
	}
	return nil
}

// Lift takes a piece out of the map, as [terrain.Map.Detach] does, and adds it as
// a body in the same place. Use it for the islands of edits made on the map itself.
// It fails where Detach or [Space.Add] would, and then changes nothing.
func (s *Space) Lift(p *terrain.Piece) (ID, error) {
	shape, err := s.shapeOf(p)
	if err != nil {
		return 0, err
	}
	return s.lift(shape)
}

func (s *Space) lift(shape *rigid.Shape) (ID, error) {
	if err := s.checkRoom(); err != nil {
		return 0, err
	}
	if _, err := s.terrain.Detach(shape.Piece); err != nil {
		return 0, err
	}
	return s.bodies.Add(shape, rigid.Placing{Position: shape.Center}), nil
}

// Set replaces a body, to move it, drive it or change its pixels. A nil piece
// keeps those that it has. It wakes the body and what touched it. It fails where
// [Space.Add] does, and with [ErrNoBody].
func (s *Space) Set(id ID, b Body) error {
	old := s.bodies.Body(id)
	if old == nil {
		return ErrNoBody
	}
	placing, err := b.placing()
	if err != nil {
		return err
	}
	shape := old.Shape
	if b.Piece != nil && b.Piece != shape.Piece {
		if shape, err = s.shapeOf(b.Piece); err != nil {
			return err
		}
	}
	s.bodies.Replace(id, shape, placing)
	return nil
}

// Remove takes a body out, and wakes what touched it. It returns false for a stale ID.
func (s *Space) Remove(id ID) bool {
	if s.bodies.Body(id) == nil {
		return false
	}
	s.bodies.Remove(id)
	return true
}

// Push gives a body an impulse at a point of the map, and wakes it. At its centre
// of mass, an impulse of Mass times v adds v to its velocity. A kinematic body
// ignores it. It fails with [ErrNoBody], for a point beyond ±2^24, and for an
// impulse that is NaN or beyond ±10^30.
func (s *Space) Push(id ID, point, impulse collide.Vec) error {
	const strongest = 1e30
	b := s.bodies.Body(id)
	switch {
	case b == nil:
		return ErrNoBody
	case !inRange(point):
		return fmt.Errorf("crater: the point %v of a push is NaN or beyond ±2^24", point)
	case !(impulse.Len() <= strongest):
		return fmt.Errorf("crater: the impulse %v is NaN or beyond 10^30", impulse)
	}
	s.bodies.Push(id, point.Sub(b.Position), impulse)
	return nil
}
