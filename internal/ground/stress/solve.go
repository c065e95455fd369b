package stress

import (
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/base/geom"
)

// The stiffness matrix is factored directly, as conjugate gradients need hundreds of iterations
// on a slender level. The method is the up-looking LDLᵀ of Davis, with blocks for numbers. The order
// is a nested dissection of the grid of cells: the rounder the line that a node is bonded across, the later it comes.

// maxBlocks limits the factor to about 150 MB. The nodes that there is no room for are held in
// place. They are the last, so they lie on the lines of a coarse grid.
const maxBlocks = 1 << 21

// levelOf returns the level of a line between cells, from 1.
func levelOf(ax axis, line int) uint8 {
	return uint8(2*(bits.TrailingZeros(uint(line))-cellShift) + 2 - ax)
}

// A row is one node's three equations, and the column of L under them.
type row struct {
	x       wrench // the load, and in the end the displacement
	pivot   block  // D, and then its inverse
	pending block  // this column's part in the row that is being factored
}

// A branch is a row's place in the elimination tree and in the factor.
type branch struct {
	node, parent, visitor int32
	column                span
}

// A system is the equations of equilibrium.
type system struct {
	perRank   []int32 // the count of nodes, and then the next row
	districts map[image.Point]int32

	rows   []row
	tree   []branch
	solved int // how many of the rows, from the first

	blocks, mostBlocks int
	factor             []block
	factorRow          []int32

	// pattern has at its end the columns that are yet to be eliminated from the current row.
	pattern []int32
	next    int
	begun   bool
}

func (s *system) reset() {
	if s.districts == nil {
		s.districts = map[image.Point]int32{}
	}
	clear(s.districts)
	s.perRank, s.blocks, s.begun = append(s.perRank[:0], make([]int32, levels)...), 0, false
}

// The nodes inside each district come together, which keeps the work on a large map in the cache.
const (
	districtShift = 8
	innerLevels   = 2*(districtShift-cellShift) + 1
	levels        = 64
)

// districtOf returns the first of the ranks of a pixel's district. Those before any are for the levels between districts.
func (s *system) districtOf(p image.Point) int32 {
	place := image.Pt(p.X>>districtShift, p.Y>>districtShift)
	first, found := s.districts[place]
	if !found {
		first = int32(len(s.perRank))
		s.districts[place], s.perRank = first, append(s.perRank, make([]int32, innerLevels)...)
	}
	return first
}

func (n *node) rank() int32 {
	if n.level < innerLevels {
		return n.district + int32(n.level)
	}
	return int32(n.level)
}

func (s *system) solves(n *node) bool { return int(n.row) < s.solved }

// resized returns a list of some length, with room to spare if it must grow, whose entries may be anything.
func resized[T any](list []T, length int) []T {
	if length > cap(list) {
		list = slices.Grow([]T(nil), length+length/4)
	}
	return list[:length]
}

// startOrder begins a counting sort by rank.
func (a *Analysis) startOrder(int) {
	s := &a.system
	s.solved = 0
	for _, ranks := range [...][]int32{s.perRank[levels:], s.perRank[:levels]} {
		for i, count := range ranks {
			ranks[i], s.solved = int32(s.solved), s.solved+int(count)
		}
	}
	a.charge(len(s.perRank), 1)
	s.rows, s.tree, s.pattern = resized(s.rows, s.solved), resized(s.tree, s.solved), resized(s.pattern, s.solved)
}

func (a *Analysis) placeInOrder(i int) {
	s, n := &a.system, &a.nodes[i]
	n.row = s.perRank[n.rank()]
	s.perRank[n.rank()]++
	s.tree[n.row] = branch{node: int32(i), parent: none, visitor: n.row}
	a.charge(1, visitCost)
}

// countRow extends the elimination tree by a row, and counts its blocks in their columns.
func (a *Analysis) countRow(k int) {
	s, self := &a.system, a.system.tree[k].node
	before := s.blocks
	for i := a.nodes[self].firstBond; i != none; i = a.bonds[i].next[a.bonds[i].side(self)] {
		other := a.bonds[i].nodes[1-a.bonds[i].side(self)]
		if a.charge(3, visitCost); other == none || a.nodes[other].row > int32(k) {
			continue
		}
		for j := &s.tree[a.nodes[other].row]; j.visitor != int32(k); j = &s.tree[j.parent] {
			if j.parent == none {
				j.parent = int32(k)
			}
			j.visitor = int32(k)
			j.column.to++
			s.blocks++
		}
	}
	if s.blocks > s.mostBlocks {
		s.solved = k + 1
	}
	a.charge(s.blocks-before, visitCost/2)
}

func (a *Analysis) placeColumn(k int) {
	s := &a.system
	if k == 0 {
		s.blocks = 0
	}
	b, start := &s.tree[k], int32(s.blocks)
	s.blocks += int(b.column.to)
	b.column, b.visitor = span{start, start}, none
	a.charge(1, visitCost/3)
}

func (a *Analysis) reserveFactor(int) {
	s := &a.system
	s.factor, s.factorRow = resized(s.factor, s.blocks), resized(s.factorRow, s.blocks)
}

// assembleRow sets a row from its node's bonds and loads, and lists the columns in which it has blocks.
func (a *Analysis) assembleRow(k int) {
	s, self := &a.system, a.system.tree[k].node
	n, r := &a.nodes[self], &s.rows[k]
	weight := a.rules.Gravity.Scale(n.mass)
	*r, s.tree[k].visitor, s.next = row{x: wrench{weight.X, weight.Y, 0}}, int32(k), len(s.pattern)
	for i := n.firstLoad; i != none; i = a.loads[i].next {
		r.x.add(a.loads[i].from(geom.Middle(a.loads[i].pixel).Sub(n.center)))
		a.charge(1, visitCost)
	}
	for i := n.firstBond; i != none; i = a.bonds[i].next[a.bonds[i].side(self)] {
		b := &a.bonds[i]
		own, other := b.coupling(n, n), b.nodes[1-b.side(self)]
		r.pivot.add(&own)
		if a.charge(4, visitCost); other == none || a.nodes[other].row > int32(k) {
			continue
		}
		j, coupling := a.nodes[other].row, b.coupling(&a.nodes[other], n)
		for e := range coupling {
			s.rows[j].pending[e] -= coupling[e]
		}
		path := 0
		for ; s.tree[j].visitor != int32(k); j = s.tree[j].parent {
			s.pattern[path], s.tree[j].visitor = j, int32(k)
			path++
		}
		s.next -= path
		copy(s.pattern[s.next:], s.pattern[:path])
	}
}

// factorRow finds a row of L and its pivot, and substitutes forwards. A long one takes several calls.
func (a *Analysis) factorRow(k int) {
	const mostWork = 2000 * blockCost
	s := &a.system
	if !s.begun {
		a.assembleRow(k)
	}
	r := &s.rows[k]
	for stop := a.work + mostWork; s.next < len(s.pattern); s.next++ {
		if a.work > stop {
			s.begun = true
			a.repeat()
			return
		}
		earlier, column := &s.rows[s.pattern[s.next]], &s.tree[s.pattern[s.next]].column
		y, factor := &earlier.pending, s.factor[column.from:column.to]
		eliminate(s.rows, s.factorRow[column.from:column.to], factor, y)
		l := &s.factor[column.to]
		l.setTransposedProduct(y, &earlier.pivot)
		r.pivot.subtractProduct(l, y)
		r.x.add(l.times(earlier.x).neg())
		*y, s.factorRow[column.to] = block{}, int32(k)
		column.to++
		a.charge(len(factor)+4, blockCost)
	}
	r.pivot, s.begun = r.pivot.inverse(), false
	a.charge(3, blockCost)
}

// eliminate takes a column's blocks times y from the pending blocks of their rows. Most of the time
// is spent here, so it is subtractProduct with y in registers.
func eliminate(rows []row, below []int32, column []block, y *block) {
	y0, y1, y2, y3, y4, y5, y6, y7, y8 := y[0], y[1], y[2], y[3], y[4], y[5], y[6], y[7], y[8]
	for i, at := range below[:len(column)] {
		m, l := &rows[at].pending, &column[i]
		p, q, r := l[0], l[1], l[2]
		m[0] -= float64(p*y0) + float64(q*y3) + float64(r*y6)
		m[1] -= float64(p*y1) + float64(q*y4) + float64(r*y7)
		m[2] -= float64(p*y2) + float64(q*y5) + float64(r*y8)
		p, q, r = l[3], l[4], l[5]
		m[3] -= float64(p*y0) + float64(q*y3) + float64(r*y6)
		m[4] -= float64(p*y1) + float64(q*y4) + float64(r*y7)
		m[5] -= float64(p*y2) + float64(q*y5) + float64(r*y8)
		p, q, r = l[6], l[7], l[8]
		m[6] -= float64(p*y0) + float64(q*y3) + float64(r*y6)
		m[7] -= float64(p*y1) + float64(q*y4) + float64(r*y7)
		m[8] -= float64(p*y2) + float64(q*y5) + float64(r*y8)
	}
}

func (a *Analysis) substituteBack(item int) {
	s := &a.system
	k := s.solved - 1 - item
	r, column := &s.rows[k], s.tree[k].column
	x := r.pivot.times(r.x)
	for i := column.from; i < column.to; i++ {
		x.add(s.factor[i].transposeTimes(s.rows[s.factorRow[i]].x).neg())
	}
	r.x = x
	a.charge(int(column.to-column.from)+8, blockCost*2/3)
}
