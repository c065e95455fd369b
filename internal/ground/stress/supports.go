package stress

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// A floating platform has no anchor and yet stays up. It is held by a pin in its thickest part near
// its middle. The field keeps the pin for as long as that pixel lasts, so that a nick moves no support.

// A part is nodes that are bonded together. Its root's entry describes it.
type part struct {
	held  bool // by an anchor or a pin
	fresh bool // it has just been pinned, so it must stand as it is

	area   float64
	moment collide.Vec

	core      int32 // the best node for a pin so far
	coreMerit float64
}

// A pin is an entry in a tile's list.
type pin struct {
	pixel image.Point
	next  int32
}

func (a *Analysis) root(n int32) int32 {
	for a.nodes[n].parent != n {
		a.nodes[n].parent = a.nodes[a.nodes[n].parent].parent
		n = a.nodes[n].parent
	}
	return n
}

func (a *Analysis) unite(m, n int32) {
	m, n = a.root(m), a.root(n)
	a.nodes[max(m, n)].parent = min(m, n)
}

// hold fixes a pixel in place, and reports whether that is in a node.
func (a *Analysis) hold(pixel image.Point) bool {
	a.charge(1, visitCost)
	n := a.nodeOf(pixel)
	if n != none {
		a.addBond(&bond{nodes: [2]int32{n, none}, first: pixel, at: geom.Middle(pixel), stiffness: wrench{1, 1, CellSize * CellSize}})
	}
	return n != none
}

func (a *Analysis) holdAnchorPoint(i int) { a.hold(a.rules.Anchors.Points[i]) }

func (a *Analysis) addPin(pixel image.Point) {
	if a.hold(pixel) {
		t := a.tileOf(pixel)
		a.pins = append(a.pins, pin{pixel, t.firstPin})
		t.firstPin = int32(len(a.pins) - 1)
	}
}

func (a *Analysis) holdOldPins(i int) {
	for _, pixel := range a.in.Field.recordAt(a.opened[i].place).pins {
		a.addPin(pixel)
	}
	a.charge(1, visitCost)
}

func (a *Analysis) measurePart(i int) {
	n := &a.nodes[i]
	n.parent = a.root(int32(i))
	p := &a.parts[n.parent]
	p.held, p.area, p.moment = p.held || a.parts[i].held, p.area+n.area, p.moment.Add(n.center.Scale(n.area))
	a.system.perRank[n.rank()]++
	a.charge(2, visitCost)
}

func (a *Analysis) findCore(i int) {
	const nearEnough = 4 * CellSize
	n := &a.nodes[i]
	if p := &a.parts[n.parent]; !p.held {
		away := nearEnough + geom.Length(n.center.Sub(p.moment.Scale(1/p.area)))
		if merit := n.area / (away * away); merit > p.coreMerit {
			p.core, p.coreMerit = int32(i), merit
		}
	}
	a.charge(1, visitCost)
}

func (a *Analysis) pinCore(i int) {
	if p := &a.parts[i]; a.nodes[i].parent == int32(i) && !p.held {
		p.fresh = true
		a.addPin(a.nodes[p.core].middlePixel())
	}
	a.charge(1, visitCost/3)
}

// middlePixel returns one of a node's that is as near its centre as any.
func (n *node) middlePixel() (middle image.Point) {
	if n.size > CellSize {
		return n.center.Pixel()
	}
	least := float64(2 * CellSize * CellSize)
	for y, row := range n.mask[1] {
		for ; row != 0; row &= row - 1 {
			pixel := n.corner.Add(image.Pt(bits.TrailingZeros16(row), y))
			if away := geom.Middle(pixel).Sub(n.center); away.Dot(away) < least {
				middle, least = pixel, away.Dot(away)
			}
		}
	}
	return middle
}
