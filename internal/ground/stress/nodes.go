package stress

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// none ends a list, and stands for the anchors in a bond.
const none = -1

// A span is a stretch of one of an analysis's lists.
type span struct{ from, to int32 }

// A cell is a square of pixels, with the lines on its low sides and inside it.
type cell struct {
	nodes, layers, bonds span
	hasFixed             bool // its last layer

	// thick says, by axis, that each of its lines is part of a long section. Those change
	// so little from one to the next that only the first is judged.
	thick [2]bool

	peak      float32 // the greatest stress over strength
	worst     Break
	worstNode int32
	needed    allowance // to stand as drawn
}

// A layer is the pixels of one material in a cell, or its anchors.
type layer struct {
	mask
	density, strength float64
}

// A node is a rigid part of the map: a connected piece of a cell, or a square of cells deep in the ground.
type node struct {
	mask   // in each of its cells
	corner image.Point
	size   int

	center     collide.Vec
	mass, area float64

	firstBond, firstLoad int32
	parent               int32 // for union-find
	row, district        int32 // in the system
	level                uint8 // in the nested dissection
}

// A stratum is the pixels of one material in a tile, but for anchors.
type stratum struct {
	store.Plane
	material store.Material
}

// makeNodes cuts a tile into cells, and those into nodes.
func (a *Analysis) makeNodes(i int) {
	t := a.opened[i]
	clear(t.cells[:])
	if t.empty {
		a.charge(1, cellCost)
		return
	}
	deep := t.markThick()
	a.district = a.system.districtOf(store.Corner(t.place))
	a.findStrata(t)
	free := &a.buffers[0]
	grid.AndNot(free[:], t.solid[:], t.fixed[:])
	deep &= fullCells(free)
	anyFixed := !grid.Blank(t.fixed[:])
	for k := range t.cells {
		a.makeLayers(t, k, anyFixed)
	}
	for k := range t.cells {
		if c := &t.cells[k]; c.nodes.to == 0 && !a.mergeDeep(t, k, deep) {
			c.nodes.from = int32(len(a.nodes))
			a.splitCell(t, k, free)
			c.nodes.to = int32(len(a.nodes))
		}
	}
}

// markThick finds the thick cells, and returns those that are so both ways and have full neighbours.
func (t *tile) markThick() (deep uint16) {
	const fewest = across + 1 // full cells in a row
	deep = t.full
	for along := range 2 {
		for strip := range across {
			var full uint
			for k, next := range [...]*tile{t.low[along], t, t.high[along]} {
				for n := range across {
					p := pointOn(along, n, strip)
					full |= uint(next.full>>(p.Y*across+p.X)&1) << (k*across + n)
				}
			}
			var starts, thick uint = full, 0
			for n := range fewest {
				starts &= full >> n
			}
			for n := range fewest {
				thick |= starts << n
			}
			inner := thick & (full << 1) & (full >> 1)
			for n := range across {
				p := pointOn(along, n, strip)
				t.cells[p.Y*across+p.X].thick[1-along] = thick>>(across+n)&1 != 0
				deep &^= uint16(^inner>>(across+n)&1) << (p.Y*across + p.X)
			}
		}
	}
	return deep
}

// findStrata lists a tile's static materials in ascending order, so that sums do not depend on its history.
func (a *Analysis) findStrata(t *tile) {
	pixels := a.in.Pixels
	var present [4]uint64
	for dy := range 2 { // a bridge in the top row is made of the tile above
		for m := range pixels.Tile(t.place.X, t.place.Y-dy).Materials() {
			present[m/64] |= 1 << (m % 64)
		}
	}
	a.strata = a.strata[:0]
	for i, word := range present {
		for bit := range grid.Bits(word) {
			m := store.Material(64*i + bit)
			if m == store.Air || !pixels.Static.Sees(m) {
				continue
			}
			a.strata = append(a.strata, stratum{material: m})
			plane, only := &a.strata[len(a.strata)-1].Plane, store.Only(m)
			a.withBridges(plane, t, &only)
			if grid.AndNot(plane[:], plane[:], t.fixed[:]); grid.Blank(plane[:]) {
				a.strata = a.strata[:len(a.strata)-1]
			}
		}
	}
	a.charge(2+len(a.strata), planeCost)
}

func (a *Analysis) makeLayers(t *tile, k int, anyFixed bool) {
	c := &t.cells[k]
	c.layers.from = int32(len(a.layers))
	for i := range a.strata {
		if rows, found := rowsOf(&a.strata[i].Plane, k); found {
			m := a.strata[i].material
			strength := a.rules.Strength[m]
			if strength == 0 || !a.in.Pixels.Destructible.Sees(m) {
				strength = math.Inf(1)
			} else {
				a.anyWeak = true
			}
			a.layers = append(a.layers, layer{maskOf(&rows), a.rules.Density[m], strength})
		}
	}
	if anyFixed {
		var rows slicing
		if rows, c.hasFixed = rowsOf(&t.fixed, k); c.hasFixed {
			a.layers = append(a.layers, layer{maskOf(&rows), 0, math.Inf(1)})
		}
	}
	c.layers.to = int32(len(a.layers))
	a.charge(1+len(a.strata), cellCost)
}

func (a *Analysis) layersOf(c *cell) []layer { return a.layers[c.layers.from:c.layers.to] }

// mergeDeep makes one node of the largest square of deep cells that starts at one, and reports whether there is such.
func (a *Analysis) mergeDeep(t *tile, k int, deep uint16) bool {
	const quarter, quarterStarts = 0b0011_0011, 0b0101_0000_0101
	var cells uint16
	size := store.TileSize
	switch {
	case deep == math.MaxUint16:
		cells = deep
	case quarterStarts>>k&1 != 0 && deep>>k&quarter == quarter:
		cells, size = quarter<<k, size/2
	default:
		return false
	}
	n := a.addNode(mask{fullSlicing(), fullSlicing()}, t.cellCorner(k), size)
	n.center, n.area = collide.VecFromPoint(n.corner.Add(image.Pt(size/2, size/2))), float64(size*size)
	for k := range grid.Bits(uint64(cells)) {
		c := &t.cells[k]
		c.nodes = span{n.parent, n.parent + 1}
		if layers := a.layersOf(c); len(layers) == 1 {
			n.mass += float64(CellSize * CellSize * layers[0].density)
		} else {
			mass, _ := a.weigh(c, 1, &n.mask[1])
			n.mass += mass
		}
	}
	return true
}

func (a *Analysis) addNode(m mask, corner image.Point, size int) *node {
	a.nodes = append(a.nodes, node{mask: m, corner: corner, size: size, firstBond: none, firstLoad: none, parent: int32(len(a.nodes)), district: a.district})
	a.parts = append(a.parts, part{})
	a.charge(1, nodeCost)
	return &a.nodes[len(a.nodes)-1]
}

// splitCell makes a node of each connected piece of a cell.
func (a *Analysis) splitCell(t *tile, k int, free *store.Plane) {
	c := &t.cells[k]
	if c.layers.from == c.layers.to {
		return
	}
	rest, _ := rowsOf(free, k)
	for y := range rest {
		for rest[y] != 0 {
			rows := rest
			if c.hasFixed || t.full>>k&1 == 0 {
				rows = rest.flood(y, CellSize, y, rest[y]&-rest[y])
			}
			n := a.addNode(maskOf(&rows), t.cellCorner(k), CellSize)
			for i, row := range rows {
				rest[i] &^= row
			}
			mass, moment := a.weigh(c, 1, &rows)
			n.mass, n.area = mass, rows.count()
			n.center = collide.VecFromPoint(n.corner).Add(collide.Vec{X: moment.Y / mass, Y: moment.X / mass})
		}
	}
}

// weigh returns the mass of some pixels of a cell that are sliced across an axis, and its
// first moment about the cell's corner: along that axis as X, and along the slices as Y.
func (a *Analysis) weigh(c *cell, ax axis, pixels *slicing) (mass float64, moment collide.Vec) {
	layers := a.layersOf(c)
	for i := range layers {
		var area float64
		var sum collide.Vec
		for n, slice := range pixels {
			if slice &= layers[i].mask[ax][n]; slice != 0 {
				count, along := moments(slice)
				area, sum = area+count, sum.Add(collide.Vec{X: float64(count * (float64(n) + 0.5)), Y: along})
			}
		}
		mass, moment = mass+float64(area*layers[i].density), moment.Add(sum.Scale(layers[i].density))
	}
	a.charge(len(layers), 2*cellCost)
	return mass, moment
}

// nodeOf returns the node that has a pixel, or none.
func (a *Analysis) nodeOf(p image.Point) int32 {
	if c := a.cellOf(p); c != nil {
		for i := c.nodes.from; i < c.nodes.to; i++ {
			if a.nodes[i].mask[1][p.Y&cellMask]>>(p.X&cellMask)&1 != 0 {
				return i
			}
		}
	}
	return none
}
