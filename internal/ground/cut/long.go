package cut

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/raster"
)

// A LongCutter is a [Cutter] for a carve whose shape fills little of its bounds,
// such as a slanting beam. It removes the same pixels, but its window is only the
// columns that the shape comes near in each band of 64 rows:
//
//	[ \\   ]
//	    [ \\   ]
//	        [ \\   ]
//
// Dilating the shape would be most of the cost, so it starts with a rough outer
// shape that is too large, and dilates only where ground is then still loose. The
// zero value is ready.
type LongCutter struct {
	carve                Carve
	bands                []image.Rectangle
	held, loose, removed banded
	trimmed, outer       banded // only for a trim
	hitRock              bool
	flood                bandFlood

	// For one band at a time.
	ground, inner, rough, drawn, grown grid.Grid
	buffers                            [2]store.Plane
}

// The sizes between which a carve counts as long.
const (
	leastLongWords   = 4096    // of a grid over its bounds
	maxLongWords     = 1 << 22 // of its bands
	maxLongThickness = 64      // a thicker trim reads too far round each band
)

// reach returns how far from the shape the window must extend.
func (v *Carve) reach() int {
	if v.Thickness > 1 {
		return 2*v.Margin + 1 // a piece from the outer shape to there is no crumb
	}
	return v.Margin + 1
}

// near returns the columns, in the given rows, that are within reach of a shape.
func near(shape *raster.Shape, top, bottom, reach int) image.Rectangle {
	left, right := shape.Columns(top-reach, bottom+reach)
	if left >= right {
		return image.Rectangle{}
	}
	return image.Rect(left-reach, top, right+reach, bottom)
}

// EachBand yields, from the top down, the part of each row of tiles of a map that
// holds the pixels within reach of a shape, unless that is empty.
func EachBand(shape *raster.Shape, reach int, bounds image.Rectangle, yield func(image.Rectangle)) {
	r := shape.Bounds().Inset(-reach).Intersect(bounds)
	for y := r.Min.Y; y < r.Max.Y; y = store.NextTile(y) {
		if band := near(shape, y, min(store.NextTile(y), r.Max.Y), reach).Intersect(r); !band.Empty() {
			yield(band)
		}
	}
}

// Long reports whether v is for a [LongCutter]: its bands are under half its bounds, and of a bounded size.
func (v *Carve) Long(s *store.State) bool {
	whole := Words(v.Shape.Bounds().Inset(-v.reach()).Intersect(s.Bounds()))
	if whole < leastLongWords || v.Thickness > maxLongThickness {
		return false
	}
	var words int64
	EachBand(raster.Of(&v.Shape), v.reach(), s.Bounds(), func(band image.Rectangle) { words += Words(band) })
	return 2*words < whole && words <= maxLongWords
}

// Removed returns the pixels that the latest carve removes, band by band. They last until the next.
func (c *LongCutter) Removed() []grid.Grid { return c.removed.grids }

// CopyRemoved returns those pixels in one new grid, which has their extent.
func (c *LongCutter) CopyRemoved() *grid.Grid {
	var extent image.Rectangle
	for i := range c.removed.grids {
		extent = extent.Union(c.removed.grids[i].Extent())
	}
	g := new(grid.Grid)
	c.removed.copyTo(g, extent)
	return g
}

// HitRock reports whether the shape covers a pixel that the carve cannot destroy.
func (c *LongCutter) HitRock() bool { return c.hitRock }

func (c *LongCutter) shape() *raster.Shape { return raster.Of(&c.carve.Shape) }

// Carve works out what v removes.
func (c *LongCutter) Carve(s *store.State, v *Carve) {
	c.carve, c.bands, c.hitRock = *v, c.bands[:0], false
	EachBand(c.shape(), v.reach(), s.Bounds(), func(band image.Rectangle) { c.bands = append(c.bands, band) })
	c.held.reset(c.bands)
	c.loose.reset(c.bands)
	c.removed.reset(c.bands)
	for i := range c.bands {
		c.splitBand(s, i)
	}
	if v.Margin > 0 {
		c.flood.spread(&c.loose, &c.held, s.Diagonal)
		for i := range c.bands {
			c.holdBeyondOuter(i)
		}
		c.flood.spread(&c.loose, &c.held, s.Diagonal)
		c.flood.spread(&c.loose, &c.removed, s.Diagonal)
	}
	if v.Thickness > 1 {
		c.trim(s)
	}
}

// splitBand sorts the ground of a band into removed, which is in the shape; held,
// which one sweep reaches from beyond the rough outer shape; and loose.
func (c *LongCutter) splitBand(s *store.State, i int) {
	band, destroyed := c.bands[i], s.DestroyedBy(c.carve.Power)
	c.ground.Reshape(band)
	anyHard := s.Read(&c.ground, &destroyed, &c.buffers)
	if !anyHard && c.ground.Empty() {
		return
	}
	c.inner.Reset(band)
	c.shape().Draw(&c.inner)
	spared := s.Resisting(c.carve.Power)
	if anyHard && len(s.Powders) > 0 {
		addPowder(s, spared.Not(), &c.ground, &c.inner, &c.rough, &c.buffers)
	}
	c.removed.grids[i].SetBoth(&c.ground, &c.inner)
	if c.carve.Margin > 0 {
		const step = 16 // rows
		c.rough.Reset(band)
		for y := band.Min.Y; y < band.Max.Y; y += step {
			r := near(c.shape(), y, min(y+step, band.Max.Y), c.carve.Margin).Sub(band.Min)
			for k := range c.rough.Strips() {
				columns, rows := grid.Span(r.Min.X-64*k, r.Max.X-64*k)&c.rough.StripBits(k), c.rough.Strip(k)
				for row := r.Min.Y; row < r.Max.Y && columns != 0; row++ {
					rows[row] = columns
				}
			}
		}
		grid.SweepInwards(&c.held.grids[i], &c.loose.grids[i], &c.ground, &c.inner, &c.rough)
	}
	if anyHard && !c.hitRock {
		hard := &c.ground
		s.Read(hard, &spared, &c.buffers)
		c.hitRock = grid.Meets(hard.Words(), c.inner.Words(), c.inner.Words(), 0)
	}
}

// holdBeyondOuter moves to held the loose pixels of a band that lie outside the true outer shape.
func (c *LongCutter) holdBeyondOuter(i int) {
	loose, held := &c.loose.grids[i], &c.held.grids[i]
	if loose.Empty() {
		return
	}
	c.drawRound(loose.Extent())
	for k := range loose.Strips() {
		top, bottom := grid.Trim(loose.Strip(k))
		if top == bottom {
			continue
		}
		corner := loose.Rect().Min.Add(image.Pt(64*k, top))
		c.grown.Reset(image.Rectangle{corner, corner.Add(image.Pt(64, bottom-top))})
		c.grown.Grow(&c.drawn, c.carve.Margin)
		for y, outer := range c.grown.Strip(0) {
			held.Strip(k)[top+y] |= loose.Strip(k)[top+y] &^ outer
			loose.Strip(k)[top+y] &= outer
		}
	}
}

// drawRound draws all of the shape that is within the margin of r.
func (c *LongCutter) drawRound(r image.Rectangle) {
	c.drawn.Reset(r.Inset(-c.carve.Margin))
	c.shape().Draw(&c.drawn)
}

// trim is [Cutter.trim], band by band.
func (c *LongCutter) trim(s *store.State) {
	rest, thin, trimmed, diagonal := &c.held, &c.loose, &c.trimmed, s.Diagonal
	c.outer.reset(c.bands)
	trimmed.reset(c.bands)
	for i := range c.bands {
		c.findThin(s, i, &rest.grids[i], &thin.grids[i])
	}
	trimmed.add(&c.removed)
	c.flood.spread(thin, trimmed, diagonal)
	trimmed.setOnly(trimmed, &c.removed)
	if grid.Blank(trimmed.words) {
		return
	}

	// The pieces that the trimmed ground was joined to.
	beside := thin
	rest.setOnly(rest, trimmed)
	copy(beside.words, trimmed.words)
	c.flood.spread(rest, beside, diagonal)
	beside.setOnly(beside, trimmed)

	// Those that reach beyond outer stand, and the others are loose.
	standing, loose := rest, beside
	standing.setOnly(beside, &c.outer)
	loose.setOnly(beside, standing)
	c.flood.spread(loose, standing, diagonal)
	trimmed.add(loose)

	// A crumb keeps all that joined it to the cut.
	crumbs := loose
	clear(crumbs.words)
	for i, band := range c.bands {
		if !standing.grids[i].Empty() {
			standing.copyTo(&c.ground, band.Inset(-c.carve.Margin-1))
			addCrumbs(&crumbs.grids[i], &c.ground, c.carve.Margin, diagonal)
		}
	}
	c.flood.spread(trimmed, crumbs, diagonal)
	c.removed.add(trimmed)
}

// findThin draws a band's outer shape, the ground that the cut leaves, and the thin
// part of that inside the outer shape.
func (c *LongCutter) findThin(s *store.State, i int, rest, thin *grid.Grid) {
	band, destroyed := c.bands[i], s.DestroyedBy(c.carve.Power)
	s.Read(rest, &destroyed, &c.buffers)
	rest.SetOnly(rest, &c.removed.grids[i])
	clear(thin.Words())
	if rest.Empty() {
		return
	}
	c.drawRound(band)
	c.outer.grids[i].Grow(&c.drawn, c.carve.Margin)

	thick, gone, window := &c.ground, &c.inner, band.Inset(-c.carve.Thickness)
	thick.Reshape(window)
	s.Read(thick, &s.Static, &c.buffers)
	c.removed.copyTo(gone, window)
	thick.SetOnly(thick, gone)
	thick.Open(c.carve.Thickness, gone)
	thin.SetBoth(rest, &c.outer.grids[i])
	thin.Erase(thick, image.Point{})
}
