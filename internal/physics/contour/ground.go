package contour

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// keptCells bounds the cache: past it, what has not been used lately is dropped.
const keptCells = 4096

// Pixels are what an outline is fitted to.
type Pixels interface {
	Bounds() image.Rectangle

	// ReadWindow fills w with the solid pixels from corner on. Outside the bounds there are none.
	ReadWindow(w *Window, corner image.Point)
}

// A Ground is the outline of a map. It fits cells when they are first asked for,
// and is a cache: it gives the same answers whatever it has kept.
type Ground struct {
	pixels Pixels
	places image.Rectangle // of all the cells
	cells  map[place]*groundCell
	recent []recentCell // by the low bits of their numbers: far quicker than the map
	spare  []*groundCell
	fitter Fitter
	limit  int
}

type place struct{ x, y int32 }

// A recentCell tells that a cell is blank, as most are, without a look at it.
type recentCell struct {
	cell  *groundCell
	at    place
	blank bool // and not stale
}

type groundCell struct {
	Cell
	at          place
	digest      uint64 // of the window
	stale, used bool
}

// NewGround returns the outline of pixels. Tell it of each change with [Ground.Invalidate].
func NewGround(pixels Pixels) *Ground {
	size := pixels.Bounds().Size()
	// A cell more on each side, for the fitted vertices that lie just outside.
	places := image.Rect(-1, -1, size.X/cellSize+1, size.Y/cellSize+1)
	return &Ground{pixels: pixels, places: places, recent: make([]recentCell, 1), cells: map[place]*groundCell{}, limit: keptCells}
}

// growRecent keeps that table far longer than the cells in use. At its full size it would be most of a fork's memory.
func (g *Ground) growRecent() {
	const room = 16
	if n := 1 << bits.Len(uint(min(room*len(g.cells), g.places.Dx()*g.places.Dy(), keptCells-1))); n > len(g.recent) {
		g.recent = make([]recentCell, n)
	}
}

// Bounds returns the map's pixels.
func (g *Ground) Bounds() image.Rectangle { return g.pixels.Bounds() }

// Invalidate notes that the pixels in r may have changed.
func (g *Ground) Invalidate(r image.Rectangle) {
	if r.Empty() {
		return
	}
	places := cellsOver(collide.BoxFromRect(r.Inset(-cellMargin)), g.places)
	if places.Dx()*places.Dy() > len(g.cells) {
		for at, c := range g.cells {
			if image.Pt(int(at.x), int(at.y)).In(places) {
				g.spoil(c)
			}
		}
		return
	}
	for y := places.Min.Y; y < places.Max.Y; y++ {
		for x := places.Min.X; x < places.Max.X; x++ {
			if c := g.cells[place{int32(x), int32(y)}]; c != nil {
				g.spoil(c)
			}
		}
	}
}

func (g *Ground) spoil(c *groundCell) {
	c.stale, g.recentAt(int(c.at.x), int(c.at.y)).blank = true, false
}

func (g *Ground) recentAt(x, y int) *recentCell {
	return &g.recent[(x+y*g.places.Dx())&(len(g.recent)-1)]
}

// isBlank reports whether a cell is known to touch nothing.
func (g *Ground) isBlank(x, y int) bool {
	r := g.recentAt(x, y)
	return r.blank && r.at == place{int32(x), int32(y)}
}

// areBlank is isBlank for some places. It is all that most bodies need, so it is kept free of calls.
func (g *Ground) areBlank(places image.Rectangle) bool {
	recent, width := g.recent, g.places.Dx()
	for y := places.Min.Y; y < places.Max.Y; y++ {
		for x := places.Min.X; x < places.Max.X; x++ {
			if r := &recent[(x+y*width)&(len(recent)-1)]; !r.blank || r.at != (place{int32(x), int32(y)}) {
				return false
			}
		}
	}
	return true
}

// Trim drops unused cells if there are many. No cell from before it may be used after it.
func (g *Ground) Trim() {
	if len(g.cells) <= g.limit {
		return
	}
	clear(g.recent)
	for at, c := range g.cells {
		if !c.used {
			delete(g.cells, at)
			if len(g.spare) < keptCells {
				g.spare = append(g.spare, c)
			}
		}
		c.used = false
	}
	g.limit = len(g.cells) + keptCells/2
}

func (g *Ground) cell(x, y int) *groundCell {
	at := place{int32(x), int32(y)}
	recent := g.recentAt(x, y)
	if c := recent.cell; c != nil && recent.at == at && !c.stale {
		return c
	}
	c := g.fitted(at)
	g.growRecent()
	*g.recentAt(x, y) = recentCell{c, at, c.Bounds.Min.X > c.Bounds.Max.X}
	return c
}

// fitted returns a cell that is not stale, and marks it as used.
func (g *Ground) fitted(at place) *groundCell {
	c := g.cells[at]
	known := c != nil
	if !known {
		if n := len(g.spare); n > 0 {
			c, g.spare = g.spare[n-1], g.spare[:n-1]
		} else {
			c = new(groundCell)
		}
		c.at, g.cells[at] = at, c
	}
	c.used = true
	if known && !c.stale {
		return c
	}
	corner := windowOf(int(at.x), int(at.y)).Min
	g.pixels.ReadWindow(&g.fitter.window, corner)
	if digest := g.fitter.window.digest(corner); !known || digest != c.digest {
		c.digest = digest
		g.fitter.fit(&c.Cell, &g.fitter.window, ownSquare, collide.VecFromPoint(corner))
	}
	c.stale = false
	return c
}

func (w *Window) digest(corner image.Point) uint64 {
	h := uint64(uint32(corner.X))<<32 | uint64(uint32(corner.Y))
	if grid.Blank(w[:]) { // as most of powder's are
		return h
	}
	for _, row := range w {
		h = mix.In(h, row)
	}
	return h
}

// AppendCells implements [Outline].
func (g *Ground) AppendCells(dst []*Cell, near collide.Box) []*Cell {
	places := cellsOver(near, g.places)
	for y := places.Min.Y; y < places.Max.Y; y++ {
		for x := places.Min.X; x < places.Max.X; x++ {
			if g.isBlank(x, y) {
				continue
			}
			if c := g.cell(x, y); c.Touches(near) {
				dst = append(dst, &c.Cell)
			}
		}
	}
	return dst
}

// Digest returns a number that changes when the cells that touch a box do. It is
// 0 if there are none.
func (g *Ground) Digest(near collide.Box) (digest uint64) {
	places := cellsOver(near, g.places)
	if g.areBlank(places) {
		return 0
	}
	for y := places.Min.Y; y < places.Max.Y; y++ {
		for x := places.Min.X; x < places.Max.X; x++ {
			if g.isBlank(x, y) {
				continue
			}
			if c := g.cell(x, y); c.Touches(near) {
				digest = mix.In(digest, c.digest) | 1
			}
		}
	}
	return digest
}

// Solid implements [Outline].
func (g *Ground) Solid(p collide.Vec) bool {
	at := cellsOver(collide.Box{Min: p, Max: p}, g.places).Min
	return g.cell(at.X, at.Y).Solid(p)
}
