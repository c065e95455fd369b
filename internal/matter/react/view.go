package react

import (
	"image"

	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// sides are the steps to a pixel's neighbours. The first two give each pair of pixels once.
var sides = [4]image.Point{toRight: {1, 0}, downwards: {0, 1}, toLeft: {-1, 0}, upwards: {0, -1}}

const (
	toRight = iota
	downwards
	toLeft
	upwards
)

const lastRow = store.TileSize - 1

// A view is the tile that is being rolled.
type view struct {
	body  *Body
	place image.Point
	dice  dice

	materials []store.Material
	own, near Set // the second is with those of the four tiles round it
	beside    [4]Set
	outside   [4]bool // of a body's bounds

	layers [256]*layer // of the materials in loaded
	loaded Set
	spare  []*layer
	used   int
	buffer store.Plane
	others []store.Material
}

// A layer is the pixels of one material in the tile in view, and those that border on it.
type layer struct {
	material store.Material
	pixels   *store.Plane
	rows     uint64 // that have any

	border     [4]uint64 // by side: a bit for each row, or for each column
	hasBorder  bool
	besideRows uint64 // the rows with a pixel that has one of these for a neighbour

	buffer store.Plane
}

// look turns the view to a tile, and reports whether anything in it or beside it could react.
func (e *Engine) look(b *Body, place image.Point) bool {
	v := &e.view
	v.materials, v.own = b.Pixels.AppendMaterials(v.materials[:0], place), Set{}
	if b.isMap() { // a body has no air of its own: it touches the map's
		v.materials = append(v.materials, store.Air)
	}
	for _, m := range v.materials {
		v.own.Add(m)
	}
	if !v.own.meets(&e.live) {
		return false
	}
	v.body, v.place, v.dice = b, place, diceFor(mix.In(e.seed, uint64(b.ID)), place)
	v.near, v.loaded, v.used = v.own, Set{}, 0
	for i, side := range sides {
		next := place.Add(side)
		if v.beside[i], v.outside[i] = (Set{}), !b.isMap() && !store.TileBounds(next).Overlaps(b.Bounds); v.outside[i] {
			continue
		}
		v.others = b.Pixels.AppendMaterials(v.others[:0], next)
		for _, m := range v.others {
			v.beside[i].Add(m)
		}
		v.near.addAll(&v.beside[i])
	}
	return true
}

// layer returns the tile's pixels of a material. Air is, in a body, whatever is not part of it.
func (v *view) layer(m store.Material) *layer {
	if v.loaded.Has(m) {
		return v.layers[m]
	}
	if v.used == len(v.spare) {
		v.spare = append(v.spare, new(layer))
	}
	l := v.spare[v.used]
	l.material, l.pixels, l.rows, l.hasBorder = m, &store.ClearPlane, 0, false
	if m == store.Air || v.own.Has(m) {
		l.pixels = v.body.Pixels.Rows(v.place, m, 0, store.TileSize, &l.buffer)
		l.rows = l.pixels.Occupied()
	}
	v.loaded.Add(m)
	v.layers[m], v.used = l, v.used+1
	return l
}

// bordered is layer, with its border.
func (v *view) bordered(m store.Material) *layer {
	l := v.layer(m)
	if l.hasBorder {
		return l
	}
	for side := range sides {
		l.border[side] = v.borderOf(m, side)
	}
	l.hasBorder = true
	l.besideRows = l.rows | l.rows<<1 | l.rows>>1 | l.border[toLeft] | l.border[toRight] | min(l.border[upwards], 1) | min(l.border[downwards], 1)<<lastRow
	return l
}

func (v *view) borderOf(m store.Material, side int) uint64 {
	pixels, next := v.body.Pixels, v.place.Add(sides[side])
	switch {
	case m == store.Air && v.outside[side]:
		return ^uint64(0)
	case m != store.Air && !v.beside[side].Has(m):
		return 0
	case side == upwards:
		return pixels.Rows(next, m, lastRow, store.TileSize, &v.buffer)[lastRow]
	case side == downwards:
		return pixels.Rows(next, m, 0, 1, &v.buffer)[0]
	case side == toLeft:
		return grid.Column(pixels.Rows(next, m, 0, store.TileSize, &v.buffer)[:], store.TileMask)
	}
	return grid.Column(pixels.Rows(next, m, 0, store.TileSize, &v.buffer)[:], 0)
}

// around returns, for each side, the pixels of a row that have one of the layer's there.
func (l *layer) around(y int) (right, down, left, up uint64) {
	y &= store.TileMask // spares the bounds checks
	w, down, up := l.pixels[y], l.pixels[(y+1)&store.TileMask], l.pixels[(y-1)&store.TileMask]
	if y == lastRow {
		down = l.border[downwards]
	}
	if y == 0 {
		up = l.border[upwards]
	}
	return w>>1 | l.border[toRight]>>y<<store.TileMask, down, w<<1 | l.border[toLeft]>>y&1, up
}

// toward is around for one side.
func (l *layer) toward(side, y int) uint64 {
	right, down, left, up := l.around(y)
	return [...]uint64{toRight: right, downwards: down, toLeft: left, upwards: up}[side]
}
