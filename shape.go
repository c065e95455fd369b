package crater

import (
	"errors"
	"fmt"
	"image"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// shapeOf checks a user's piece, and returns the shape of a copy of it.
func (s *Space) shapeOf(p *terrain.Piece) (*rigid.Shape, error) {
	const smallArea = 64 * 64

	// A stamp checks the piece against the materials.
	if _, err := s.blankMap(image.Pt(1, 1)).Stamp(terrain.Stamp{Piece: p}); err != nil {
		return nil, err
	}
	extent := p.Mask.Extent()
	if err := checkExtent(extent); err != nil {
		return nil, err
	}
	if err := s.checkStatic(p); err != nil {
		return nil, err
	}
	own := rigid.Part(p, p.Mask.Crop(extent), s.terrain)
	for _, shape := range s.recent {
		if shape != nil && rigid.SamePixels(shape.Piece, own) {
			return shape, nil
		}
	}
	shape := s.bodies.NewShape(own)
	if extent.Dx()*extent.Dy() <= smallArea {
		copy(s.recent[1:], s.recent[:])
		s.recent[0] = shape
	}
	return shape, nil
}

func checkExtent(r image.Rectangle) error {
	switch {
	case r.Empty():
		return errors.New("crater: the piece has no pixels")
	case max(r.Dx(), r.Dy()) > rigid.MaxSide:
		return fmt.Errorf("crater: the piece is %d×%d, over %d pixels a side: %w", r.Dx(), r.Dy(), rigid.MaxSide, terrain.ErrTooLarge)
	case max(-r.Min.X, -r.Min.Y, r.Min.X, r.Min.Y) > rigid.MaxCoordinate:
		return fmt.Errorf("crater: the piece's bounds %v are beyond ±2^24", r)
	}
	return nil
}

// blankMap returns a map of air with the space's materials, of a size that a body may have.
func (s *Space) blankMap(size image.Point) *terrain.Map {
	rules, err := edit.Of(s.terrain).Store().Resized(size.X, size.Y)
	if err != nil {
		panic(err) // checkExtent allows no such size
	}
	return wrapMap(edit.New(rules))
}

func wrapMap(e *edit.Editor) *terrain.Map {
	m := new(terrain.Map)
	*edit.Of(m) = *e
	return m
}

// mapOf returns a new map of a shape's piece, whose top left is the map's (0, 0).
// It lets a body be cut and queried by the same code as the terrain.
func (s *Space) mapOf(p *terrain.Piece) *terrain.Map {
	r := p.Mask.Bounds()
	m := s.blankMap(r.Size())
	if _, err := m.Stamp(terrain.Stamp{Piece: p, Offset: r.Min.Mul(-1)}); err != nil {
		panic(err) // the piece was checked when its shape was made
	}
	return m
}
