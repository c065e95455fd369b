package stress

import (
	"image"
	"math"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
)

// compression is how many times its strength a material bears in that.
const compression = 4

// A section is a stretch of a line, with static pixels on both sides.
type section struct {
	from, to int // it is none if these are equal
	node     int32

	// Moments are about from.
	area, first, second float64
	normal, shear       float64 // forces
	bending             float64 // the first moment of the normal stress
	strength            float64 // summed over its pixels
}

// A sweep follows the lines of an axis through a row or a column of tiles.
type sweep struct {
	tile *tile // the next one, or nil between rows
	open [store.TileSize]section

	// The pieces of each line of the current cell, in order. A cell has no more than a piece for each pixel.
	pieces [CellSize][CellSize]piece
	counts [CellSize]int
	lines  uint // which have any
	pulls  []pull
	long   []*pull // those of several pixels
}

func (w *sweep) reset() { w.tile, w.open = nil, [store.TileSize]section{} }

func (w *sweep) put(n int, p piece) {
	list, i := &w.pieces[n], w.counts[n]
	for ; i > 0 && list[i-1].start() > p.start(); i-- {
		list[i] = list[i-1]
	}
	list[i], w.counts[n], w.lines = p, w.counts[n]+1, w.lines|1<<n
}

// sweepTile starts at a tile that is the first of an unbroken row or column, and takes one of those in each call.
func (a *Analysis) sweepTile(item int) {
	w, ax := &a.sweep, item%2
	t, along := w.tile, 1-ax
	if t == nil {
		if t = a.opened[item/2]; t.low[along].open {
			return
		}
	}
	for k := 0; k < len(t.cells) && !t.empty; k++ {
		p := pointOn(ax, k/across, k%across)
		if i := p.Y*across + p.X; t.cells[i].layers.from < t.cells[i].layers.to {
			a.sweepCell(&t.cells[i], t.cellCorner(i), ax)
		}
	}
	a.charge(2, cellCost)
	if w.tile = t.high[along]; w.tile.open {
		a.repeat()
		return
	}
	first, _ := split(ax, store.Corner(t.place))
	for n := range w.open {
		a.judge(&w.open[n], ax, first+n)
	}
	w.tile = nil
}

// sweepCell adds a cell's pieces to the open sections, and judges those that have ended.
func (a *Analysis) sweepCell(c *cell, corner image.Point, ax axis) {
	w := &a.sweep
	first, start := split(ax, corner)
	for i := c.bonds.from; i < c.bonds.to; i++ {
		if b := &a.bonds[i]; b.axis == ax {
			n, s := split(ax, b.first.Sub(corner))
			w.put(n, piece{uint16((1<<b.length - 1) << s), max(b.nodes[0], b.nodes[1]), local(b.force, b.at, ax, corner)})
		}
	}
	switch {
	case c.nodes.from == c.nodes.to:
	case a.nodes[c.nodes.from].size > CellSize:
		if depth, _ := split(ax, corner.Sub(a.nodes[c.nodes.from].corner)); depth > 0 && a.system.solves(&a.nodes[c.nodes.from]) {
			a.cutLargeNode(c.nodes.from, ax, corner)
		}
	case !c.thick[ax]:
		var skipped uint16 // the pixels at which a line goes on into a thick cell
		for _, s := range [...]int{-1, CellSize} {
			if next := a.cellOf(corner.Add(pointOn(ax, 0, s))); next != nil && next.thick[ax] {
				skipped |= 1 << min(max(s, 0), cellMask)
			}
		}
		for n := c.nodes.from; n < c.nodes.to; n++ {
			if a.system.solves(&a.nodes[n]) {
				a.cutNode(c, n, ax, skipped)
			}
		}
	}
	for ; w.lines != 0; w.lines &= w.lines - 1 {
		n, low := bits.TrailingZeros(w.lines), c
		if n == 0 {
			low = a.cellOf(corner.Sub(pointOn(ax, 1, 0)))
		}
		open := &w.open[(first+n)&store.TileMask]
		for i := range w.pieces[n][:w.counts[n]] {
			p := &w.pieces[n][i]
			if from := start + p.start(); open.from == open.to || from > open.to && !a.isSmallHole(ax, first+n, open.to, from) {
				a.judge(open, ax, first+n)
				*open = section{from: from, to: from, node: p.node}
			}
			open.extend(p, n, start)
			open.strength += a.strengthAcross(low, c, ax, n, p.faces)
		}
		a.charge(w.counts[n], pieceCost)
		w.counts[n] = 0
	}
	a.charge(1, cellCost)
}

// extend adds a piece of line n of a cell that starts at a place along that.
func (s *section) extend(p *piece, n, start int) {
	offset := float64(start - s.from)
	s.to = max(s.to, start+bits.Len16(p.faces))
	s.normal, s.shear = s.normal+p.force.x, s.shear+p.force.y
	s.bending += float64(offset*p.force.x) + float64(float64(n)*p.force.y) - p.force.turn
	for rest := p.faces; rest != 0; {
		run := firstRun(rest)
		rest &^= run
		low, high := offset+float64(bits.TrailingZeros16(run)), offset+float64(bits.Len16(run))
		length := high - low
		s.area += length
		s.first += float64(length * (low + high) / 2)
		s.second += float64(length * (float64(low*low) + float64(low*high) + float64(high*high)) / 3)
	}
}

// strengthAcross sums over some pixels of a line the strength of the weaker side.
func (a *Analysis) strengthAcross(low, high *cell, ax axis, n int, faces uint16) (sum float64) {
	lows, highs := a.layersOf(low), a.layersOf(high)
	for i := range lows {
		before := faces & lows[i].mask[ax][(n-1)&cellMask]
		for j := 0; j < len(highs) && before != 0; j++ {
			if count := bits.OnesCount16(before & highs[j].mask[ax][n]); count > 0 {
				sum += float64(float64(count) * min(lows[i].strength, highs[j].strength))
			}
		}
	}
	return sum
}

// An end is what lies just beyond a section.
type end int

const (
	inAir      end = iota
	anchored       // a crack would free nothing, but a small hole would change that
	unfinished     // its line goes on into a thick cell, or a node that is held
)

func (a *Analysis) endAt(ax axis, line, at int) end {
	low, high := pointOn(ax, line-1, at), pointOn(ax, line, at)
	switch {
	case !a.isSolid(low) || !a.isSolid(high):
		return inAir
	case has(&a.tileOf(low).fixed, low) && has(&a.tileOf(high).fixed, high):
		return anchored
	}
	return unfinished
}

// judge closes a section. If that runs from air to air, it notes its stress in the cells that it crosses.
func (a *Analysis) judge(s *section, ax axis, line int) {
	from, to := s.from, s.to
	if from == to {
		return
	}
	s.to = s.from
	end, asDrawn := max(a.endAt(ax, line, from-1), a.endAt(ax, line, to)), a.in.AsDrawn || a.parts[a.nodes[s.node].parent].fresh
	if a.charge(2, visitCost); math.IsInf(s.strength, 1) || end == unfinished || end == anchored && !asDrawn {
		return
	}
	middle, sl := s.first/s.area, square
	inertia := s.second - float64(s.first*middle)
	spread := s.stressOn(s.area, middle, inertia, sl)
	if spread.worst(0, to-from) > a.worthFollowing {
		sl = a.slantAt(ax, line, from, to)
		spread = s.stressOn(s.area, middle, inertia, sl)
	}
	atLow, worst := spread.at(0), spread.worst(0, to-from)
	if a.charge(1, judgeCost); asDrawn {
		a.protect(s, ax, line, to-from, sl, worst)
	}
	const worthChecking = 0.5
	if end != inAir || worst > worthChecking && (a.endsInHole(ax, line, from-1, -1) || a.endsInHole(ax, line, to, 1)) {
		return
	}
	for low := from; low < to; {
		high := min(low|cellMask+1, to)
		atHigh, c := spread.at(high-from), a.cellOf(pointOn(ax, line, low))
		if c.nodes.from == c.nodes.to { // it is on the face of an anchor
			c = a.cellOf(pointOn(ax, line-1, low))
		}
		if peak := float32(max(atLow, atHigh)); peak > c.peak {
			origin := low
			if atHigh > atLow {
				origin = high - 1
			}
			c.peak, c.worstNode = peak, s.node
			c.worst = Break{Axis: ax, Line: line, From: from, To: to, Origin: origin, Force: float64(float64(peak) * s.strength)}
		}
		low, atLow = high, atHigh
		a.charge(1, visitCost)
	}
}

// A distribution is the stress along a section, over its strength. Places are from the section's start.
type distribution struct{ middle, mean, gradient, shear float64 }

// stressOn applies beam theory to a section's forces, for an area with a middle and a second moment about that.
func (s *section) stressOn(area, middle, inertia float64, sl slant) distribution {
	perStrength := s.area / float64(s.strength*sl.widens)
	along, athwart := s.normal+float64(sl.slope*s.shear), s.shear-float64(sl.slope*s.normal)
	bending := float64((s.bending - float64(s.normal*middle)) * (1 + float64(sl.slope*sl.slope)))
	// A slanted section reaches along the beam, and the moment is greatest at one of its ends.
	bending += math.Copysign(athwart*sl.slope*area/2, bending)
	return distribution{middle, float64(along / area * perStrength), bending / sl.widens / inertia * perStrength, math.Abs(athwart) / area * perStrength}
}

func (d *distribution) at(place int) float64 {
	stress := d.mean + float64(d.gradient*(float64(place)-d.middle))
	return usable(max(stress, -stress/compression, d.shear))
}

func (d *distribution) worst(from, to int) float64 { return max(d.at(from), d.at(to)) }

// ratioWithin returns the worst if only a stretch of a section were left to bear its forces.
func (s *section) ratioWithin(from, to int, slope float64) float64 {
	length := float64(to - from)
	spread := s.stressOn(length, float64(float64(from+to)/2), length*length*length/12, slant{slope, 1})
	return spread.worst(from, to)
}

const greatestRatio = 1e30

// usable makes a ratio of stress to strength finite.
func usable(ratio float64) float64 {
	if ratio > 0 {
		return min(ratio, greatestRatio)
	}
	return 0
}
