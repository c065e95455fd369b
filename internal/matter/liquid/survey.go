package liquid

import (
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	// voidDepth is how far below the map the floor is taken to be, beyond an open edge.
	voidDepth = 64

	// Liquid over a hole drains through it if there is a solid within widestDrain pixels on each side.
	// Over a wider one it falls whole.
	widestDrain = 63
)

// A gap is the pixels of a column between one solid and the next. Its liquid lies on its floor.
type gap struct {
	x, floor, ceiling int32
	depth             int32          // how many pixels of liquid that is
	inert             int32          // how many pixels of inclusions lie among them
	material          store.Material // of its lowest pixel, or Air
	mixed             bool           // it has others too
	leaky             bool           // its floor is the air over a hole
	linked            bool           // beside is known
	reach             int8           // above 0 if it is in the network

	node     int32
	pool     int32 // from 1; 0 if it is dry, or has yet to be asked
	zone     int32 // the latest search to reach it
	owned    int32 // pixels: its depth, with what has come and gone in this step
	amounts  int32 // where those are listed by material, from 1; 0 if they are all of its material
	boundary int32 // the height of the one between two liquids that is being levelled
	level    int32 // its state, from 1; 0 if it has none

	offset float64 // how far its surface stands over its pool's, as its liquid is lighter

	beside     [2][]*gap // those that it overlaps, to the left and to the right
	falls      []run     // of liquid with air under them, from the bottom up
	runs       []run     // of its liquid, likewise
	inclusions []run     // likewise
}

// A run is some pixels of a column that are all of one liquid.
type run struct {
	bottom, top int32
	material    store.Material
	extra       int32 // what a falling one has gained in this step
}

// base is where its floor would be if its inclusions lay on that.
func (g *gap) base() int32 { return g.floor + g.inert }
func (g *gap) top() int32  { return g.base() + g.depth }
func (g *gap) full() bool  { return g.top() == g.ceiling }
func (g *gap) void() bool  { return g.floor < 0 }

// room returns the depth that its liquid can have.
func (g *gap) room() int32 {
	switch {
	case g.void():
		return 0
	case len(g.falls) > 0:
		return g.falls[0].bottom - g.base()
	}
	return g.ceiling - g.base()
}

// A survey is the gaps of the strips of the map that a step has needed so far.
type survey struct {
	strips  []*strip // from the one left of the map; nil if it is not surveyed
	taken   []int32  // indexes of those that are
	unused  []*strip
	fenced  []bool // those that may be surveyed, while the liquid is not driven; the rest count as solid
	falling []span // the plunges in each strip

	changes [store.TileSize][]change
	buffers [3]store.Plane
}

// A strip is a column of tiles.
type strip struct {
	columns    [store.TileSize]column
	gaps       []gap
	listed     []*gap  // all of them, for the columns to slice
	ceilings   []int32 // theirs, to search
	runs       []run
	inclusions []run

	unreached []*gap // those with liquid, less some that the network has
}

type column struct {
	gaps     []*gap // from the bottom up
	ceilings []int32
	streams  span
}

// A change is where a column's pixels begin to be something else, going up.
type change struct {
	z    int32
	into int32 // a liquid, Air, or solid
}

const solid = -1

// columnAt returns a column of the map, or one of the two just outside it.
func (l *System) columnAt(x int32) *column {
	i := x>>store.TileShift + 1
	s := l.strips[i]
	if s == nil {
		s = l.surveyStrip(i)
	}
	return &s.columns[x&store.TileMask]
}

// gapAt returns the gap that has a pixel, or nil.
func (l *System) gapAt(x, z int32) *gap {
	if x < -1 || int(x) > l.store.Width {
		return nil
	}
	c := l.columnAt(x)
	if i := c.firstAbove(z); i < len(c.gaps) && c.gaps[i].floor <= z {
		return c.gaps[i]
	}
	return nil
}

// firstAbove returns the index of the lowest gap whose ceiling is over an elevation.
func (c *column) firstAbove(z int32) int {
	low, high := 0, len(c.ceilings)
	for low < high {
		if middle := (low + high) >> 1; c.ceilings[middle] <= z {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func (c *column) overlapping(floor, ceiling int32) []*gap {
	from := c.firstAbove(floor)
	to := from
	for to < len(c.gaps) && (c.ceilings[to] <= ceiling || c.gaps[to].floor < ceiling) {
		to++
	}
	return c.gaps[from:to]
}

// besides returns the gaps that one overlaps, to its left and to its right.
func (l *System) besides(g *gap) *[2][]*gap {
	if !g.linked {
		l.link(g)
	}
	return &g.beside
}

func (l *System) link(g *gap) {
	g.linked = true
	if g.x >= 0 {
		g.beside[0] = l.columnAt(g.x-1).overlapping(g.floor, g.ceiling)
	}
	if int(g.x) < l.store.Width {
		g.beside[1] = l.columnAt(g.x+1).overlapping(g.floor, g.ceiling)
	}
}

func (l *System) forgetSurvey() {
	slices.Sort(l.taken)
	for _, i := range slices.Backward(l.taken) { // so that a strip tends to get the same storage again
		l.unused, l.strips[i] = append(l.unused, l.strips[i]), nil
	}
	l.taken, l.reached = l.taken[:0], 0
}

func (l *System) surveyStrip(i int32) *strip {
	if len(l.unused) == 0 {
		l.unused = append(l.unused, new(strip))
	}
	s, left := l.unused[len(l.unused)-1], (i-1)<<store.TileShift
	l.unused, l.strips[i], l.taken = l.unused[:len(l.unused)-1], s, append(l.taken, i)

	// Gaps and runs are pointed to as they are made, so their lists must not grow.
	gaps, runs, admitted := 1, 0, l.gravity > 0 || l.fenced[i]
	if admitted {
		l.findChanges(int(i - 1))
		gaps, runs = l.countChanges()
	}
	s.gaps, s.listed, s.ceilings = slices.Grow(s.gaps[:0], gaps), slices.Grow(s.listed[:0], gaps), slices.Grow(s.ceilings[:0], gaps)
	s.runs, s.inclusions, s.unreached = slices.Grow(s.runs[:0], runs), slices.Grow(s.inclusions[:0], runs), s.unreached[:0]
	open := l.store.Open
	for c := range s.columns {
		x, first := left+int32(c), len(s.gaps)
		switch {
		case !admitted:
		case x >= 0 && int(x) < l.store.Width:
			l.addGaps(s, x, l.changes[c])
		case x == -1 && open.Left, int(x) == l.store.Width && open.Right:
			s.addGap(x, -voidDepth).ceiling = l.height
		}
		for _, g := range s.listed[first:] {
			if s.ceilings = append(s.ceilings, g.ceiling); g.depth > 0 || len(g.falls) > 0 {
				s.unreached = append(s.unreached, g)
			}
		}
		s.columns[c] = column{gaps: s.listed[first:], ceilings: s.ceilings[first:]}
	}
	return s
}

func (s *strip) addGap(x, floor int32) *gap {
	s.gaps = s.gaps[:len(s.gaps)+1]
	g := &s.gaps[len(s.gaps)-1]
	*g = gap{}
	g.x, g.floor = x, floor
	s.listed = append(s.listed, g)
	return g
}

// findChanges lists those of each column of a strip, from solid under the map to solid over it.
func (l *System) findChanges(tx int) {
	s, inside := l.store, grid.Span(-tx<<store.TileShift, l.store.Width-tx<<store.TileShift)
	for c := range l.changes {
		l.changes[c] = l.changes[c][:0]
	}
	if inside == 0 {
		return
	}
	wallsBelow, wetBelow, several := ^uint64(0), uint64(0), len(s.Liquids) > 1
	var liquidBelow store.Material // of the tile below, if it has just one
	for ty := store.TileCount(s.Height) - 1; ty >= 0; ty-- {
		t, bodies, rows := s.Tile(tx, ty), l.cover.Tile(tx, ty), min(store.TileSize, s.Height-ty<<store.TileShift)
		walls, wet := t.Rows(&s.Solid, 0, rows, &l.buffers[0]), t.Rows(&s.Liquid, 0, rows, &l.buffers[1])
		liquid, borders := s.Liquids[0], &store.ClearPlane
		if several && wet != &store.ClearPlane {
			liquid, borders = l.findBorders(t, rows)
		}
		last := 0
		if bodies == nil {
			if bodies = &store.ClearPlane; borders == bodies && isUniform(walls) && isUniform(wet) {
				last = rows - 1
			}
		}
		for y := rows - 1; y >= last; y-- {
			wall := walls[y] | bodies[y] | ^inside
			pool := wet[y] &^ wall
			changed := (wall ^ wallsBelow) | (pool ^ wetBelow) | borders[y]&pool
			if y == rows-1 && (liquid != liquidBelow || liquid == store.Air) {
				changed |= pool
			}
			wallsBelow, wetBelow = wall, pool
			for z := l.zOf(ty<<store.TileShift + y); changed != 0; changed &= changed - 1 {
				c, into := bits.TrailingZeros64(changed)&store.TileMask, int32(store.Air)
				switch {
				case wall>>c&1 != 0:
					into = solid
				case pool>>c&1 == 0:
				case liquid != store.Air:
					into = int32(liquid)
				default:
					into = int32(t.At(c, y))
				}
				if list := l.changes[c]; len(list) == 0 || list[len(list)-1].into != into {
					l.changes[c] = append(list, change{z, into})
				}
			}
		}
		liquidBelow = liquid
	}
	for c := range l.changes {
		if wallsBelow>>c&1 == 0 {
			l.changes[c] = append(l.changes[c], change{l.height, solid})
		}
	}
}

// countChanges returns the most gaps and runs of liquid that the changes can make.
func (l *System) countChanges() (gaps, runs int) {
	gaps = 1 // beyond an open edge
	for _, changes := range l.changes {
		for i, c := range changes {
			if c.into > 0 {
				runs++
			}
			// A gap ends at a solid, or under liquid that drains.
			if c.into == solid || c.into > 0 && (i == 0 || changes[i-1].into == int32(store.Air)) {
				gaps++
			}
		}
	}
	return gaps, runs
}

func isUniform(p *store.Plane) bool { return p == &store.ClearPlane || p == store.FullPlane }

// findBorders returns a tile's only liquid, or else Air and the pixels whose liquid differs from that below.
func (l *System) findBorders(t *store.Tile, rows int) (only store.Material, borders *store.Plane) {
	borders = &store.ClearPlane
	for m := range t.Materials() {
		switch {
		case m == store.Air || !l.store.Liquid.Sees(m):
		case only == store.Air && borders == &store.ClearPlane:
			only = m
		default:
			if only != store.Air {
				only, borders, l.buffers[2] = store.Air, &l.buffers[2], store.Plane{}
			}
			var buffer store.Plane
			own := t.MaterialRows(m, 0, rows, &buffer)
			for y := range rows - 1 {
				borders[y] |= own[y] ^ own[y+1]
			}
		}
	}
	return only, borders
}

// addGaps turns the changes of a column into gaps.
func (l *System) addGaps(s *strip, x int32, changes []change) {
	var g *gap
	for i, c := range changes {
		if c.into == solid && !l.includes(g, changes[i:]) {
			g.ceiling, g = c.z, nil
			continue
		}
		if g == nil {
			if g = s.addGap(x, c.z); c.z == 0 && l.store.Open.Bottom {
				g.floor = -voidDepth
			}
		}
		if c.into == solid || c.into == int32(store.Air) && l.includes(g, changes[i:]) {
			s.inclusions = append(s.inclusions, run{bottom: c.z, top: changes[i+1].z})
			g.inclusions, g.inert = s.inclusions[len(s.inclusions)-1-len(g.inclusions):], g.inert+changes[i+1].z-c.z
		}
		if c.into <= 0 {
			continue
		}
		r := run{bottom: c.z, top: changes[i+1].z, material: store.Material(c.into)}
		if r.bottom > g.top() && (i == 0 || changes[i-1].into <= 0) && l.drains(x, &r) {
			g.ceiling = r.bottom
			g = s.addGap(x, r.bottom)
			g.leaky = true
		}
		s.runs = append(s.runs, r)
		if r.bottom > g.top() {
			g.falls = s.runs[len(s.runs)-1-len(g.falls):]
			continue
		}
		if g.depth == 0 {
			g.material = r.material
		}
		g.mixed = g.mixed || r.material != g.material
		g.runs, g.depth = s.runs[len(s.runs)-1-len(g.runs):], r.top-g.base()
		g.owned = g.depth
	}
}

// drains reports whether a run with air under it lies over a hole, and is not falling.
func (l *System) drains(x int32, r *run) bool {
	if l.gravity <= 0 || r.top-r.bottom <= longestDrip || l.plungeAt(x, r.bottom) != nil {
		return false
	}
	for _, y := range [...]int{l.yOf(r.bottom) + 1, l.yOf(r.bottom)} {
		if l.solidsFrom(image.Pt(int(x)-widestDrain, y))&grid.Span(0, widestDrain) != 0 && l.solidsFrom(image.Pt(int(x)+1, y))&grid.Span(0, widestDrain) != 0 {
			return true
		}
	}
	return false
}

// solidsFrom returns which of the 64 pixels from a place rightwards are walls to liquid.
func (l *System) solidsFrom(p image.Point) (word uint64) {
	place, row, shift := store.PlaceOf(p), p.Y&store.TileMask, p.X&store.TileMask
	var words [2]uint64
	for i := range words {
		words[i] = l.store.Tile(place.X+i, place.Y).Rows(&l.store.Solid, row, row+1, &l.buffers[0])[row]
		if bodies := l.cover.Tile(place.X+i, place.Y); bodies != nil {
			words[i] |= bodies[row]
		}
	}
	return words[0]>>shift | words[1]<<(store.TileSize-shift)
}
