package stress

import (
	"image"
	"math"
	"math/bits"

	"github.com/crater2d/crater/collide"
)

// A wrench is a force along x and y and a torque, or the two moves and the turn that answer to those.
type wrench struct{ x, y, turn float64 }

func (w *wrench) add(o wrench) { w.x, w.y, w.turn = w.x+o.x, w.y+o.y, w.turn+o.turn }

func (w wrench) neg() wrench { return wrench{-w.x, -w.y, -w.turn} }

// from returns the same wrench about another point, from which its own lies at an arm.
func (w wrench) from(arm collide.Vec) wrench {
	return wrench{w.x, w.y, w.turn + (float64(arm.X*w.y) - float64(arm.Y*w.x))}
}

// A bond is a spring across a run of pixels' sides. A pin is one with no length, that holds one pixel in place.
type bond struct {
	nodes, next [2]int32 // on the low side and the high; and the next bond of each

	axis   axis
	first  image.Point // the run's first pixel on the high side; for a pin, its own
	length int
	at     collide.Vec

	stiffness wrench
	force     wrench // on the low side, about at
}

// side returns 0 if a node is on a bond's low side, and otherwise 1.
func (b *bond) side(n int32) int {
	if b.nodes[0] == n {
		return 0
	}
	return 1
}

// makeBonds makes those on the lines of a tile's cells.
func (a *Analysis) makeBonds(i int) {
	t := a.opened[i]
	if t.empty {
		return
	}
	for k := range t.cells {
		c, corner := &t.cells[k], t.cellCorner(k)
		if c.layers.from == c.layers.to {
			continue
		}
		c.bonds.from = int32(len(a.bonds))
		for ax := range 2 {
			if before := a.cellOf(corner.Sub(pointOn(ax, 1, 0))); before != nil {
				a.bondLine(before, c, corner, ax, 0)
			}
			for n := 1; n < CellSize && c.hasFixed && c.nodes.from < c.nodes.to; n++ {
				a.bondLine(c, c, corner, ax, n)
			}
		}
		c.bonds.to = int32(len(a.bonds))
	}
}

// bondLine makes the bonds on line n of the cell high, which has a corner.
func (a *Analysis) bondLine(low, high *cell, corner image.Point, ax axis, n int) {
	before, start := (n-1)&cellMask, corner.Add(pointOn(ax, n, 0))
	for i := low.nodes.from; i < low.nodes.to; i++ {
		face := a.nodes[i].mask[ax][before]
		for j := high.nodes.from; j < high.nodes.to && n == 0 && face != 0; j++ {
			if j != i {
				a.bondRuns(i, j, ax, start, face&a.nodes[j].mask[ax][0])
			}
		}
		if high.hasFixed {
			a.bondRuns(i, none, ax, start, face&a.layers[high.layers.to-1].mask[ax][n])
		}
	}
	for j := high.nodes.from; j < high.nodes.to && low.hasFixed; j++ {
		a.bondRuns(none, j, ax, start, a.layers[low.layers.to-1].mask[ax][before]&a.nodes[j].mask[ax][n])
	}
	a.charge(int(low.nodes.to-low.nodes.from+high.nodes.to-high.nodes.from), visitCost)
}

// bondRuns gives each run the stiffness of a beam that is as deep, and reaches from one centre to the other.
func (a *Analysis) bondRuns(low, high int32, ax axis, start image.Point, faces uint16) {
	for faces != 0 {
		run := firstRun(faces)
		faces &^= run
		b := bond{nodes: [2]int32{low, high}, axis: ax, first: start.Add(pointOn(ax, 0, bits.TrailingZeros16(run))), length: bits.OnesCount16(run)}
		b.at = collide.VecFromPoint(b.first.Mul(2).Add(pointOn(ax, 0, b.length))).Scale(0.5)
		var reach float64
		for _, n := range b.nodes {
			if n != none {
				reach += math.Abs(a.nodes[n].center.Sub(b.at).Dot(collide.VecFromPoint(pointOn(ax, 1, 0))))
			}
		}
		depth := float64(b.length)
		tension := depth / max(reach, 1)
		if b.stiffness = (wrench{tension, tension / 2, tension * depth * depth / 12}); ax == 1 {
			b.stiffness.x, b.stiffness.y = b.stiffness.y, b.stiffness.x
		}
		a.addBond(&b)
		if low != none && high != none {
			line, _ := split(ax, start)
			separator := &a.nodes[high] // either would do, and a large one does for several bonds
			if a.nodes[low].size > separator.size {
				separator = &a.nodes[low]
			}
			separator.level = max(separator.level, levelOf(ax, line))
			a.unite(low, high)
		}
	}
}

func (a *Analysis) addBond(b *bond) {
	for side, n := range b.nodes {
		if n != none {
			b.next[side], a.nodes[n].firstBond = a.nodes[n].firstBond, int32(len(a.bonds))
		} else {
			a.parts[b.nodes[1-side]].held = true
		}
	}
	a.bonds = append(a.bonds, *b)
	a.charge(1, bondCost)
}

// coupling returns the force on one node, about its centre, for each move of another, through a bond.
func (b *bond) coupling(on, of *node) block {
	p, q, k := b.at.Sub(on.center), b.at.Sub(of.center), &b.stiffness
	px, py := float64(k.y*p.X), float64(k.x*p.Y)
	return block{
		k.x, 0, -float64(k.x * q.Y),
		0, k.y, float64(k.y * q.X),
		-py, px, float64(py*q.Y) + float64(px*q.X) + k.turn,
	}
}

// stretchBond finds a bond's force from the displacements.
func (a *Analysis) stretchBond(i int) {
	b := &a.bonds[i]
	var moves [2]wrench
	for side, n := range b.nodes {
		if n != none && a.system.solves(&a.nodes[n]) {
			move, arm := a.system.rows[a.nodes[n].row].x, b.at.Sub(a.nodes[n].center)
			moves[side] = wrench{move.x - float64(move.turn*arm.Y), move.y + float64(move.turn*arm.X), move.turn}
		}
	}
	low, high, k := &moves[0], &moves[1], &b.stiffness
	b.force = wrench{float64(k.x * (high.x - low.x)), float64(k.y * (high.y - low.y)), float64(k.turn * (high.turn - low.turn))}
	a.charge(3, visitCost)
}
