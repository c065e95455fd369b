package sim

import (
	"image"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A perch is a place where settled bodies are joined to no terrain, as on a heap of sand. The
// map would take them for a floating platform, so they are lifted again when anything there changes.
type perch struct {
	bounds       image.Rectangle
	surroundings uint64 // a hash of the pixels, or 0 if those have already changed
}

func (p *perch) area() image.Rectangle { return p.bounds.Inset(-surroundingsMargin) }

func (s *Space) hashPerch(p *perch) uint64 { return s.pixels.HashDense(p.area()) | 1 }

// perchFor returns the perch of a body that is about to settle in some bounds. That takes
// in the perches that it is near, as it may rest on them.
func (s *Space) perchFor(bounds image.Rectangle) perch {
	p := perch{bounds.Intersect(s.pixels.Bounds()), 1}
	for i := range s.perches {
		if near := &s.perches[i]; near.area().Overlaps(bounds) {
			if p.bounds = p.bounds.Union(near.bounds); near.surroundings != s.hashPerch(near) {
				p.surroundings = 0
			}
		}
	}
	return p
}

// addPerch keeps a perch in place of those within it, if anything there is not held.
func (s *Space) addPerch(p perch) {
	s.perches = slices.DeleteFunc(s.perches, func(old perch) bool { return old.bounds.In(p.bounds) })
	if p.bounds.Empty() || len(s.unheldOn(&p)) == 0 {
		return
	}
	if p.surroundings != 0 {
		p.surroundings = s.hashPerch(&p)
	}
	s.perches = append(s.perches, p)
}

// unheldOn returns the static pieces that lie wholly in a perch's area, and have no anchor but rock.
func (s *Space) unheldOn(p *perch) (pieces []*grid.Grid) {
	var static bitmap.Mask
	*grid.Of(&static) = *s.pixels.Grid(p.area().Inset(-1), s.pixels.Static)
	for _, piece := range static.Pieces(s.terrain.Connectivity()) {
		if !piece.Bounds.In(p.area()) || s.rules.Anchors.AtEdge(piece.Bounds, s.pixels.Rules) {
			continue
		}
		mask := static.Crop(piece.Bounds).Flood(piece.Start, s.terrain.Connectivity())
		if !slices.ContainsFunc(s.rules.Anchors.Points, func(at image.Point) bool { return mask.Get(at.X, at.Y) }) {
			pieces = append(pieces, grid.Of(mask))
		}
	}
	return pieces
}

// liftFromPerches makes bodies again of what has been disturbed on its perch.
func (s *Space) liftFromPerches(report *Report) {
	if len(s.edited) == 0 {
		return
	}
	var disturbed []perch
	s.perches = slices.DeleteFunc(s.perches, func(p perch) bool {
		changed := slices.ContainsFunc(s.edited, p.area().Overlaps) && s.hashPerch(&p) != p.surroundings
		if changed {
			disturbed = append(disturbed, p)
		}
		return changed
	})
	for i := range disturbed {
		for _, g := range s.unheldOn(&disturbed[i]) {
			s.liftIsland(g, report)
		}
	}
}

func (p *perch) code(c *coder.Coder, within image.Rectangle) {
	codePoint(c, &p.bounds.Min)
	codePoint(c, &p.bounds.Max)
	if coder.Bits(c, &p.surroundings); p.bounds.Empty() || !p.bounds.In(within) {
		c.Fail("a perch is not in the map")
	}
}
