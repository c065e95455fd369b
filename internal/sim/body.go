package sim

import (
	"cmp"
	"fmt"

	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// Add adds a body of a copy of a piece.
func (s *Space) Add(p *terrain.Piece, placing rigid.Placing, asleep bool) (ID, error) {
	shape, err := s.shapeOf(p, nil)
	if err = cmp.Or(err, s.checkRoom()); err != nil {
		return 0, err
	}
	id := s.bodies.Add(shape, placing)
	if asleep {
		if s.ground.medium != nil { // it will take part in no step
			s.cover()
			s.ground.medium.Clear(s.footprintOf(s.bodies.Body(id)))
		}
		s.bodies.PutToSleep(id, s.clock, s.surroundings)
		if c := &s.collapse; c.field != nil {
			c.unweighed = append(c.unweighed, id)
		}
	}
	return id, nil
}

func (s *Space) checkRoom() error {
	if s.bodies.Full() {
		return fmt.Errorf("crater: the space already holds %d bodies and walkers: %w", rigid.MaxBodies, terrain.ErrTooLarge)
	}
	return nil
}

// Set gives a body a placing, and a new piece unless that is nil. If sameFrame is set, the
// placing is that of the body's present centre, and otherwise of its centre of mass.
func (s *Space) Set(id ID, p *terrain.Piece, placing rigid.Placing, sameFrame bool) error {
	b := s.bodies.Body(id)
	old, shape := SpriteOf(b), b.Shape
	if p != nil {
		sameFrame = sameFrame && p.Mask.Bounds().Overlaps(old.Bounds())
		var original *terrain.Piece
		if sameFrame {
			original = old.Piece()
		}
		var err error
		if shape, err = s.shapeOf(p, original); err != nil {
			return err
		}
	}
	var report Report
	defer s.reportLater(&report)
	if !sameFrame {
		if p == nil {
			s.place(id, s.balanced(shape), placing)
		} else {
			s.bodies.Replace(id, s.balanced(shape), placing)
		}
		s.handOnAnchors(id, []ID{id}, &report)
		return nil
	}
	s.place(id, b.Shape, placing)
	shapes := []*rigid.Shape{shape}
	if p != nil && spriteOf(shape).PartCount() > old.PartCount() {
		shapes = shapes[:0]
		for _, part := range spriteOf(shape).Split() {
			shapes = append(shapes, s.newShape(part))
		}
	}
	if p == nil && (placing.Kinematic || s.balanced(shape) == shape) {
		return nil
	}
	if parts := s.reshape(id, shapes, &report); len(parts) > 1 {
		s.splits = append(s.splits, Cut{Body: id, Parts: parts})
	}
	return nil
}

// Remove takes a body out.
func (s *Space) Remove(id ID) {
	var report Report
	s.remove(id, &report)
	s.reportLater(&report)
}

func (s *Space) remove(id ID, report *Report) {
	s.moveAnchors(id, BodyGone, report, func(*rigid.Anchor) bool { return false })
	s.bodies.Remove(id)
}

func (s *Space) reportLater(r *Report) { s.breaks = append(s.breaks, r.Broken...) }

// reshape is the one way in which a body's pixels change. It becomes a body for each of some shapes
// in its own coordinates, and it returns their IDs. The first keeps its ID, and with none it is gone.
// Each part lies and moves as its pixels did, and inherits the body's traits and the joints at its pixels.
func (s *Space) reshape(id ID, shapes []*rigid.Shape, report *Report) (parts []ID) {
	whole := *s.bodies.Body(id)
	if len(shapes) == 0 {
		s.handOnAnchors(id, nil, report)
		s.bodies.Remove(id)
		report.Gone = append(report.Gone, id)
		return nil
	}
	// A kinematic body goes on turning about the same point.
	if whole.Kinematic {
		s.bodies.Replace(id, about(shapes[0], whole.Shape.Figure.Center), whole.Placing)
	} else {
		first := s.balanced(shapes[0])
		s.bodies.Replace(id, first, whole.PlacingFor(first))
	}
	parts, whole.Kinematic = append(parts, id), false
	for _, shape := range shapes[1:] {
		if made := s.addPart(shape, whole.PlacingFor(shape), report); made != 0 {
			parts = append(parts, made)
		}
	}
	s.handOnAnchors(id, parts, report)
	return parts
}
