package stress

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// A node is rigid, yet statics gives the force across any line that cuts it in two: the sum of all
// that acts on one side. So a neck is found however much thinner and shorter than a cell it is.
//
// In this file and in sections.go, coordinates are n across the lines of an axis and s along them, from
// a cell's corner. A wrench is the forces along n and s, and the torque from n towards s about that corner.

// A pull is a wrench on some pixels of a node, from (n, s) on along n.
type pull struct {
	wrench
	n, s, length int

	// One of several pixels is a stress that varies linearly. It acts on their face, at s or s + 1.
	face, bending float64
}

// share returns the part of a pull that is on its first few pixels.
func (p *pull) share(count int) wrench {
	if count >= p.length {
		return p.wrench
	}
	part, rest := float64(count), float64(p.length-count)
	fraction, tilt := part/float64(p.length), float64(p.bending*part)
	w := wrench{float64(p.x * fraction), float64(p.y*fraction) - float64(6*tilt*rest), float64(tilt * part * part)}
	return w.from(collide.Vec{X: float64(p.n) + float64(part/2), Y: p.face})
}

// local returns a wrench that acts at a point of the map, in the coordinates of an axis and a corner.
func local(w wrench, at collide.Vec, ax axis, corner image.Point) wrench {
	if w = w.from(at.Sub(collide.VecFromPoint(corner))); ax == 1 {
		return wrench{w.y, w.x, -w.turn}
	}
	return w
}

// weightAt returns that of a mass with a first moment.
func (a *Analysis) weightAt(ax axis, mass float64, moment collide.Vec) wrench {
	g := a.rules.Gravity
	if ax == 1 {
		g.X, g.Y = g.Y, g.X
	}
	return wrench{float64(g.X * mass), float64(g.Y * mass), moment.Cross(g)}
}

// listPulls lists all that acts on a node but its weight.
func (a *Analysis) listPulls(self int32, ax axis) []pull {
	node, pulls := &a.nodes[self], a.sweep.pulls[:0]
	corner := node.corner
	for i := node.firstLoad; i != none; i = a.loads[i].next {
		l := &a.loads[i]
		n, s := split(ax, l.pixel.Sub(corner))
		pulls = append(pulls, pull{wrench: local(l.wrench, geom.Middle(l.pixel), ax, corner), n: n, s: s, length: 1})
	}
	for i := node.firstBond; i != none; i = a.bonds[i].next[a.bonds[i].side(self)] {
		b := &a.bonds[i]
		force, pixel := b.force, b.first
		if b.side(self) == 1 {
			force = force.neg()
		} else if b.length > 0 {
			pixel = pixel.Sub(pointOn(b.axis, 1, 0))
		}
		n, s := split(ax, pixel.Sub(corner))
		pulls = append(pulls, pull{wrench: local(force, b.at, ax, corner), n: n, s: s, length: 1})
		if b.axis != ax && b.length > 1 {
			p, length := &pulls[len(pulls)-1], float64(b.length)
			_, face := split(ax, b.first.Sub(corner))
			p.length, p.face, p.bending = b.length, float64(face), float64(force.turn*float64(1-2*ax))/(length*length*length)
		}
	}
	a.sweep.pulls = pulls
	a.charge(len(pulls), visitCost)
	return pulls
}

// cutNode adds the pieces of the lines inside a cell's node, but for those that have a pixel of skipped.
func (a *Analysis) cutNode(c *cell, self int32, ax axis, skipped uint16) {
	node := &a.nodes[self]
	slices, wanted := &node.mask[ax], uint(0)
	for n := 1; n < CellSize; n++ {
		if joined := slices[n-1] & slices[n]; joined != 0 && (joined&skipped == 0 || joined != fillRuns(joined, joined&skipped)) {
			wanted |= 1 << n
		}
	}
	if a.charge(2, cellCost); wanted == 0 {
		return
	}
	var onSlices [CellSize]wrench // the pulls that end in each
	pulls, long := a.listPulls(self, ax), a.sweep.long[:0]
	for i := range pulls {
		if onSlices[(pulls[i].n+pulls[i].length-1)&cellMask].add(pulls[i].wrench); pulls[i].length > 1 {
			long = append(long, &pulls[i])
		}
	}
	a.sweep.long = long
	var onLowSide wrench
	layers := a.layersOf(c)
	for n := 1; wanted>>n != 0; n++ {
		onLowSide.add(onSlices[n-1])
		for i := range layers {
			count, along := moments(slices[n-1] & layers[i].mask[ax][n-1])
			moment := collide.Vec{X: float64(count * (float64(n) - 0.5)), Y: along}
			onLowSide.add(a.weightAt(ax, float64(count*layers[i].density), moment.Scale(layers[i].density)))
		}
		if a.charge(len(layers), visitCost); wanted>>n&1 == 0 {
			continue
		}
		force := onLowSide
		for _, p := range long {
			if p.n < n && n < p.n+p.length {
				force.add(p.share(n - p.n))
			}
		}
		a.charge(len(long), visitCost)
		whole := piece{slices[n-1] & slices[n], self, force.neg()}
		if whole.faces != firstRun(whole.faces) {
			a.peel(c, &whole, ax, n, pulls)
		}
		a.sweep.put(n, whole)
	}
}

// peel takes out of a piece each run that alone joins some part of the node to the rest. The runs
// that remain are joined at both ends, and are judged as one section with gaps.
func (a *Analysis) peel(c *cell, whole *piece, ax axis, n int, pulls []pull) {
	slices, all := &a.nodes[whole.node].mask[ax], whole.faces
	for rest := all; rest != 0 && whole.faces != firstRun(whole.faces); {
		run := firstRun(rest)
		rest &^= run
		a.charge(1, peelCost)
		side, low := slices.flood(n, CellSize, n, run), false
		if side[n]&all != run {
			if side, low = slices.flood(0, n, n-1, run), true; side[n-1]&all != run {
				continue
			}
		}
		mass, moment := a.weigh(c, ax, &side)
		force := a.weightAt(ax, mass, moment)
		for i := range pulls {
			p := &pulls[i]
			first, last := side[p.n]>>p.s&1 != 0, side[p.n+p.length-1]>>p.s&1 != 0
			switch {
			case first && last:
				force.add(p.wrench)
			case first:
				force.add(p.share(n - p.n))
			case last:
				force.add(p.wrench)
				force.add(p.share(n - p.n).neg())
			}
		}
		if low {
			force = force.neg()
		}
		a.sweep.put(n, piece{run, whole.node, force})
		whole.faces &^= run
		whole.force.add(force.neg())
	}
}

// cutLargeNode adds the piece of a cell's first line, which lies inside a node of several cells.
// The first cell along that line takes the whole of the force.
func (a *Analysis) cutLargeNode(self int32, ax axis, corner image.Point) {
	node, cut := &a.nodes[self], piece{faces: fullLine, node: self}
	if depth, along := split(ax, corner.Sub(node.corner)); along == 0 {
		mass := node.mass * float64(depth) / float64(node.size)
		force, pulls := a.weightAt(ax, mass, collide.Vec{X: float64(depth / 2), Y: float64(node.size / 2)}.Scale(mass)), a.listPulls(self, ax)
		for i := range pulls {
			if pulls[i].n < depth {
				force.add(pulls[i].wrench)
			}
		}
		cut.force = force.from(collide.Vec{X: float64(-depth)}).neg()
	}
	a.sweep.put(0, cut)
}

// A piece is the part of a line in one cell that one bond or node has.
type piece struct {
	faces uint16
	node  int32
	force wrench // on the low side
}

func (p *piece) start() int { return bits.TrailingZeros16(p.faces) }
