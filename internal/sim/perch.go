package sim

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A perch is a place where settled bodies are joined to no terrain, as on a heap of sand. The
// map would take them for a floating platform, so they are lifted again when their support may have changed.
type perch struct {
	bounds       image.Rectangle
	surroundings uint64 // a hash of the solid pixels plus the number of liquid ones, or 0 if those have already changed

	// runs are the bodies' pixels, as the level may have platforms of its own among them. The list never changes.
	runs []perchRun
}

type perchRun struct {
	from   image.Point
	length int
}

func (p *perch) paint(dst *grid.Grid) {
	for _, r := range p.runs {
		dst.SetRun(r.from.Y, r.from.X, r.from.X+r.length)
	}
}

func (p *perch) take(piece *grid.Grid) {
	for y, r := piece.Rect().Min.Y, piece.Rect(); y < r.Max.Y; y++ {
		for x, more := piece.Next(r.Min.X, y); more; {
			end := piece.NextClear(x, y)
			p.runs = append(p.runs, perchRun{image.Pt(x, y), end - x})
			x, more = piece.Next(end, y)
		}
	}
}

func (p *perch) area() image.Rectangle { return p.bounds.Inset(-surroundingsMargin) }

func (s *Space) surroundingsOfPerch(p *perch) uint64 {
	if s.ground.medium == nil {
		return s.pixels.HashDense(p.area())
	}
	return s.ground.medium.Contents(p.area())
}

// isUpset reports whether anything solid has changed round a perch, or liquid has ebbed by more than a row. The liquid
// that fills the hollows of a body once it has settled must not count, or it would settle and be lifted for ever.
func (s *Space) isUpset(p *perch) bool {
	change, size := int64(s.surroundingsOfPerch(p)-p.surroundings), p.area().Size()
	return p.surroundings == 0 || change < -int64(size.X) || change > int64(size.X)*int64(size.Y)
}

// perchFor returns the perch of a body that is about to settle in some bounds. That takes
// in the perches that it is near, as it may rest on them.
func (s *Space) perchFor(bounds image.Rectangle) perch {
	p := perch{bounds: bounds.Intersect(s.pixels.Bounds()), surroundings: 1}
	for i := range s.perches {
		if near := &s.perches[i]; near.area().Overlaps(bounds) {
			if p.bounds = p.bounds.Union(near.bounds); s.isUpset(near) {
				p.surroundings = 0
			}
		}
	}
	return p
}

// addPerch keeps a perch in place of those within it, if anything there is not held. It takes the pixels that have
// just settled, at an offset, and how much liquid they displaced, which has yet to run off.
func (s *Space) addPerch(p perch, added *grid.Grid, offset image.Point, displaced int) {
	if p.bounds.Empty() {
		return
	}
	settled := grid.New(p.bounds)
	settled.Or(added, offset)
	s.perches = slices.DeleteFunc(s.perches, func(old perch) bool {
		if old.bounds.In(p.bounds) {
			old.paint(settled)
		}
		return old.bounds.In(p.bounds)
	})
	for _, piece := range s.unheldOn(&p, settled) {
		// A piece with other pixels has joined the level, unless those have only just come.
		if p.surroundings == 0 || piece.Overlap(settled, image.Point{}, false) == piece.Count() {
			piece.And(settled, image.Point{})
			p.take(piece)
		}
	}
	if len(p.runs) == 0 {
		return
	}
	if p.surroundings != 0 {
		p.surroundings = s.surroundingsOfPerch(&p) - uint64(displaced)
	}
	s.perches = append(s.perches, p)
}

// unheldOn returns the static pieces that lie wholly in a perch's area, have some of its settled pixels, and no anchor but rock.
func (s *Space) unheldOn(p *perch, settled *grid.Grid) (pieces []*grid.Grid) {
	var static bitmap.Mask
	*grid.Of(&static) = *s.pixels.Grid(p.area().Inset(-1), s.pixels.Static)
	for _, piece := range static.Pieces(s.terrain.Connectivity()) {
		if !piece.Bounds.In(p.area()) || s.rules.Anchors.AtEdge(piece.Bounds, s.pixels.Rules) {
			continue
		}
		mask := static.Crop(piece.Bounds).Flood(piece.Start, s.terrain.Connectivity())
		anchored := slices.ContainsFunc(s.rules.Anchors.Points, func(at image.Point) bool { return mask.Get(at.X, at.Y) })
		if !anchored && settled.Overlap(grid.Of(mask), image.Point{}, true) > 0 {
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
		changed := slices.ContainsFunc(s.edited, p.area().Overlaps) && s.isUpset(&p)
		if changed {
			disturbed = append(disturbed, p)
		}
		return changed
	})
	for i := range disturbed {
		settled := grid.New(disturbed[i].bounds)
		disturbed[i].paint(settled)
		for _, g := range s.unheldOn(&disturbed[i], settled) {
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
	for i := range c.Each(len(p.runs), math.MaxInt32) {
		r := coder.Entry(&p.runs, i)
		coder.Int(c, &r.from.X, p.bounds.Min.X, p.bounds.Max.X-1)
		coder.Int(c, &r.from.Y, p.bounds.Min.Y, p.bounds.Max.Y-1)
		coder.Int(c, &r.length, 1, p.bounds.Max.X-r.from.X)
	}
}
