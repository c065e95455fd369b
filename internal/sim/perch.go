package sim

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A perch is a place where settled bodies are joined to no terrain, as on a heap of sand. The
// map would take them for a floating platform, so they are lifted again when their support may have changed.
type perch struct {
	bounds       image.Rectangle
	surroundings uint64 // a hash of the static pixels plus the number of liquid ones, or 0 if it is already upset

	// pieces are the bodies' pixels, as the level may have platforms of its own among them. The list never changes.
	pieces []perchedPiece
}

type perchedPiece struct {
	runs   []perchRun
	grains int // the powder that was under it when it settled
}

type perchRun struct {
	from   image.Point
	length int
}

func (p *perch) paint(dst *grid.Grid) {
	for _, piece := range p.pieces {
		for _, r := range piece.runs {
			dst.SetRun(r.from.Y, r.from.X, r.from.X+r.length)
		}
	}
}

func (p *perch) take(piece *grid.Grid) {
	var runs []perchRun
	for y, r := piece.Rect().Min.Y, piece.Rect(); y < r.Max.Y; y++ {
		for x, more := piece.Next(r.Min.X, y); more; {
			end := piece.NextClear(x, y)
			runs = append(runs, perchRun{image.Pt(x, y), end - x})
			x, more = piece.Next(end, y)
		}
	}
	if len(runs) > 0 {
		p.pieces = append(p.pieces, perchedPiece{runs: runs})
	}
}

func (p *perch) area() image.Rectangle { return p.bounds.Inset(-surroundingsMargin) }

// surroundingsOfPerch returns those as they are now, and the powder there. That is nil if the map defines none.
func (s *Space) surroundingsOfPerch(p *perch) (surroundings uint64, powder *grid.Grid) {
	if s.ground.medium == nil {
		return s.pixels.HashDense(p.area()), nil
	}
	return s.ground.medium.Bed(p.area())
}

// grainsUnder counts the powder just under each run of a piece.
func (s *Space) grainsUnder(piece *perchedPiece, powder *grid.Grid) (count int) {
	down := particle.Down(s.rules.Gravity)
	for depth := 1; depth <= surroundingsMargin && powder != nil; depth++ {
		for _, r := range piece.runs {
			from := r.from.Add(down.Mul(depth))
			end := from.X + r.length + 1
			for x, more := powder.Next(from.X-1, from.Y); more && x < end; {
				gap := min(powder.NextClear(x, from.Y), end)
				count += gap - x
				x, more = powder.Next(gap, from.Y)
			}
		}
	}
	return count
}

// isUpset reports whether the ground round a perch has changed, a row of liquid has ebbed, or a piece has lost a quarter of the powder
// under it. Settling itself shifts a little loose matter. If that counted, a body would settle and be lifted for ever.
func (s *Space) isUpset(p *perch) bool {
	now, powder := s.surroundingsOfPerch(p)
	if change, size := int64(now-p.surroundings), p.area().Size(); p.surroundings == 0 || change < -int64(size.X) || change > int64(size.X)*int64(size.Y) {
		return true
	}
	for i := range p.pieces {
		if piece := &p.pieces[i]; s.grainsUnder(piece, powder) < piece.grains-piece.grains/4 {
			return true
		}
	}
	return false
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
	if len(p.pieces) == 0 {
		return
	}
	surroundings, powder := s.surroundingsOfPerch(&p)
	if p.surroundings != 0 {
		p.surroundings = surroundings - uint64(displaced)
	}
	for i := range p.pieces {
		p.pieces[i].grains = s.grainsUnder(&p.pieces[i], powder)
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
	for i := range c.Each(len(p.pieces), math.MaxInt32) {
		if c.Reading() {
			p.pieces = append(p.pieces, perchedPiece{})
		}
		p.pieces[i].code(c, p.bounds)
	}
}

func (p *perchedPiece) code(c *coder.Coder, within image.Rectangle) {
	coder.Int(c, &p.grains, 0, math.MaxInt32)
	for i := range c.Each(len(p.runs), math.MaxInt32) {
		r := coder.Entry(&p.runs, i)
		coder.Int(c, &r.from.X, within.Min.X, within.Max.X-1)
		coder.Int(c, &r.from.Y, within.Min.Y, within.Max.Y-1)
		coder.Int(c, &r.length, 1, within.Max.X-r.from.X)
	}
}
