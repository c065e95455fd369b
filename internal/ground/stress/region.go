package stress

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	cellShift = 4
	cellMask  = CellSize - 1
	across    = store.TileSize / CellSize // cells in a tile's side

	// CellSize is the side of the squares that have one stress each.
	CellSize = 1 << cellShift
)

// An axis is 0 for x and 1 for y. A line of the axis x is vertical: it lies between two columns of pixels.
type axis = int

// pointOn returns the point that is at n on an axis, and at s along that axis's lines.
func pointOn(ax axis, n, s int) image.Point {
	if ax == 0 {
		return image.Pt(n, s)
	}
	return image.Pt(s, n)
}

// split undoes pointOn.
func split(ax axis, p image.Point) (n, s int) {
	if ax == 0 {
		return p.X, p.Y
	}
	return p.Y, p.X
}

// A tile is one of the map's, or one just beyond its edge.
type tile struct {
	place image.Point

	// solid is the static pixels, those that bridge their corners, and those beyond an edge that anchors.
	// fixed is the anchors among them, and filled is solid with powder and liquid.
	solid, fixed, filled store.Plane

	full     uint16 // the cells that are all solid, row by row
	empty    bool   // nothing is filled
	hasLoose bool

	// The rest is set once it is opened, which makes it part of the region.
	open      bool
	low, high [2]*tile // its neighbours on each axis
	cells     [across * across]cell
	firstPin  int32 // of a list in verdict.pins
	columns   int32 // in pools.columns
}

// A region is the tiles that are joined to a change by anything but anchors.
type region struct {
	index  store.Table[tile] // shifted by margin
	tiles  []*tile           // of which the first few are in use
	used   int
	opened []*tile

	buffers [2]store.Plane

	// Of the tile whose nodes are being made.
	strata   []stratum
	district int32
}

// margin is how many tiles beyond an edge are looked at: one holds the anchors, and has neighbours.
const margin = 2

func (r *region) forgetTiles(rules *store.Rules) {
	if r.tiles == nil {
		const more = 2 * margin * store.TileSize
		r.index = store.NewTable[tile](&store.Rules{Width: rules.Width + more, Height: rules.Height + more})
	}
	for _, t := range r.tiles[:r.used] {
		r.index.Set(t.place.Add(image.Pt(margin, margin)), nil, 0)
	}
	r.used, r.opened = 0, r.opened[:0]
}

// tileOf returns the tile of a pixel, or nil if that has not been read.
func (r *region) tileOf(p image.Point) *tile {
	return r.index.At(p.X>>store.TileShift+margin, p.Y>>store.TileShift+margin)
}

// cellOf returns the cell of a pixel, or nil outside the region.
func (r *region) cellOf(p image.Point) *cell {
	if t := r.tileOf(p); t != nil && t.open {
		return &t.cells[cellIndex(p)]
	}
	return nil
}

func cellIndex(p image.Point) int {
	return p.Y>>cellShift&(across-1)*across + p.X>>cellShift&(across-1)
}

func (t *tile) cellCorner(i int) image.Point {
	return store.Corner(t.place).Add(image.Pt(i%across, i/across).Mul(CellSize))
}

func has(plane *store.Plane, p image.Point) bool {
	return plane[p.Y&store.TileMask]>>(p.X&store.TileMask)&1 != 0
}

func (r *region) isSolid(p image.Point) bool {
	t := r.tileOf(p)
	return t != nil && has(&t.solid, p)
}

// seed opens a tile that has changed, and its neighbours, from which it may have been parted.
func (a *Analysis) seed(i int) {
	inMap := image.Rect(0, 0, store.TileCount(a.in.Pixels.Width), store.TileCount(a.in.Pixels.Height))
	for k := range 9 {
		if place := a.in.Changed[i].Add(image.Pt(k%3-1, k/3-1)); place.In(inMap) {
			a.openTile(a.read(place))
		}
	}
	a.charge(9, visitCost)
}

func (a *Analysis) openTile(t *tile) {
	if !t.open {
		t.open, t.firstPin = true, none
		a.opened = append(a.opened, t)
	}
}

// spread opens the neighbours that a tile can push on.
func (a *Analysis) spread(i int) {
	t := a.opened[i]
	for ax := range 2 {
		step := pointOn(ax, 1, 0)
		t.low[ax], t.high[ax] = a.read(t.place.Sub(step)), a.read(t.place.Add(step))
		if !t.low[ax].open && touch(ax, t.low[ax], t) {
			a.openTile(t.low[ax])
		}
		if !t.high[ax].open && touch(ax, t, t.high[ax]) {
			a.openTile(t.high[ax])
		}
	}
	if t.hasLoose {
		a.pools.tiles = append(a.pools.tiles, t)
	}
	a.charge(4, cellCost)
}

// touch reports whether two tiles that follow each other on an axis meet at any pixels but anchors.
func touch(ax axis, low, high *tile) bool {
	const last = store.TileMask
	if low.empty || high.empty {
		return false
	}
	if ax == 1 {
		return low.filled[last]&high.filled[0]&^(low.fixed[last]&high.fixed[0]) != 0
	}
	for y := range store.TileSize {
		if (low.filled[y]>>last)&high.filled[y]&^((low.fixed[y]>>last)&high.fixed[y]) != 0 {
			return true
		}
	}
	return false
}

// read returns the tile at a place, which it takes from the map the first time.
func (a *Analysis) read(place image.Point) *tile {
	if t := a.tileOf(store.Corner(place)); t != nil {
		return t
	}
	if a.used == len(a.tiles) {
		a.tiles = append(a.tiles, new(tile))
	}
	t, pixels := a.tiles[a.used], a.in.Pixels
	a.used++
	a.index.Set(place.Add(image.Pt(margin, margin)), t, 0)
	own := pixels.TileAt(place)
	t.place, t.open, t.hasLoose = place, false, false
	t.solid, t.fixed = *own.Rows(&pixels.Static, 0, store.TileSize, &a.buffers[0]), store.Plane{}
	if pixels.Diagonal && (own != nil || pixels.Tile(place.X, place.Y-1) != nil) {
		a.bridgeCorners(t)
	}
	if !a.rules.Anchors.NoRock {
		a.withBridges(&t.fixed, t, &pixels.Anchoring)
	}
	a.anchorEdges(t)
	t.filled = t.solid
	if pixels.HasLoose() {
		for _, f := range [...]*store.Filter{&pixels.Powder, &pixels.Liquid} {
			loose := own.Rows(f, 0, store.TileSize, &a.buffers[0])
			t.hasLoose = t.hasLoose || !grid.Blank(loose[:])
			grid.Or(t.filled[:], t.filled[:], loose[:])
		}
	}
	t.full, t.empty = fullCells(&t.solid), grid.Blank(t.filled[:])
	a.charge(1, tileCost)
	return t
}

// bridgeCorners adds a pixel under each one that is held only by a lower corner, so that sides alone carry force.
func (a *Analysis) bridgeCorners(t *tile) {
	const last = store.TileMask
	if t.solid == *store.FullPlane {
		return
	}
	pixels := a.in.Pixels
	rows := func(dx, dy, top int, buffer *store.Plane) *store.Plane {
		return pixels.Tile(t.place.X+dx, t.place.Y+dy).Rows(&pixels.Static, top, store.TileSize, buffer)
	}
	up := rows(0, -1, last, &a.buffers[0])[last]
	upLeft, upRight := up<<1|rows(-1, -1, last, &a.buffers[0])[last]>>last, up>>1
	upRight |= rows(1, -1, last, &a.buffers[1])[last] << last
	lefts, rights := rows(-1, 0, 0, &a.buffers[0]), rows(1, 0, 0, &a.buffers[1])
	for y, row := range t.solid {
		left, right := row<<1|lefts[y]>>last, row>>1|rights[y]<<last
		t.solid[y] |= up & (left&^upLeft | right&^upRight)
		up, upLeft, upRight = row, left, right
	}
}

// withBridges sets dst to a tile's static pixels that a filter sees. One that bridges a corner is made of the one above it.
func (a *Analysis) withBridges(dst *store.Plane, t *tile, f *store.Filter) {
	const last = store.TileMask
	pixels := a.in.Pixels
	own := pixels.TileAt(t.place)
	seen := own.Rows(f, 0, store.TileSize, &a.buffers[0])
	up := pixels.Tile(t.place.X, t.place.Y-1).Rows(f, last, store.TileSize, &a.buffers[1])[last]
	if *dst = *seen; !pixels.Diagonal || seen == &store.ClearPlane && up == 0 {
		return
	}
	static := own.Rows(&pixels.Static, 0, store.TileSize, &a.buffers[1])
	for y, row := range seen {
		dst[y] |= up & t.solid[y] &^ static[y]
		up = row
	}
}

// anchorEdges fills with anchors what lies beyond an edge that holds things up.
func (a *Analysis) anchorEdges(t *tile) {
	anchors, inside := a.rules.Anchors, a.in.Pixels.Bounds().Sub(store.Corner(t.place))
	if image.Rect(0, 0, store.TileSize, store.TileSize).In(inside) {
		return
	}
	var sides uint64
	if anchors.Left {
		sides |= grid.Span(0, inside.Min.X)
	}
	if anchors.Right {
		sides |= grid.Span(inside.Max.X, store.TileSize)
	}
	for y := range store.TileSize {
		row := sides
		if anchors.Top && y < inside.Min.Y || !anchors.NoBottom && y >= inside.Max.Y {
			row = ^uint64(0)
		}
		t.solid[y], t.fixed[y] = t.solid[y]|row, t.fixed[y]|row
	}
}

func fullCells(p *store.Plane) (full uint16) {
	for cy := range across {
		all := ^uint64(0)
		for _, row := range p[cy*CellSize:][:CellSize] {
			all &= row
		}
		for cx := range across {
			if uint16(all>>(cx*CellSize)) == fullLine {
				full |= 1 << (cy*across + cx)
			}
		}
	}
	return full
}
