package stress

import (
	"image"
	"math"
	"math/bits"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
)

// A Load is a force and a torque on the map, at a point that is at or beside static ground or powder.
type Load struct {
	At, Force collide.Vec
	Torque    float64
}

// MaxLoads is the most that a burden has.
const MaxLoads = 6

// A Burden is the loads that one thing puts on the map. The zero value is none.
type Burden struct {
	Loads [MaxLoads]Load
	Count int
}

// Add adds a load. If there is no room, the two that are nearest each other become one, with the same effect.
func (b *Burden) Add(l Load) {
	if b.Count < MaxLoads {
		b.Loads[b.Count] = l
		b.Count++
		return
	}
	var all [MaxLoads + 1]Load
	copy(all[:], b.Loads[:])
	all[MaxLoads] = l
	least, kept, dropped := math.Inf(1), 0, 1
	for i := range all {
		for j := range i {
			if away := all[i].At.Sub(all[j].At); away.Dot(away) < least {
				least, kept, dropped = away.Dot(away), j, i
			}
		}
	}
	to, from := &all[kept], &all[dropped]
	to.Force, to.Torque = to.Force.Add(from.Force), to.Torque+from.Torque+from.At.Sub(to.At).Cross(from.Force)
	*from = all[MaxLoads]
	copy(b.Loads[:], all[:])
}

// Code lists the fields.
func (b *Burden) Code(c *coder.Coder) {
	coder.Int(c, &b.Count, 0, MaxLoads)
	for i := range b.Loads[:b.Count] {
		c.Vec(&b.Loads[i].At, coder.Farthest)
		c.Vec(&b.Loads[i].Force, coder.Strongest)
		c.Float(&b.Loads[i].Torque, coder.Strongest)
	}
}

// A load is a wrench on one pixel of a node, about that pixel's centre.
type load struct {
	wrench
	pixel image.Point
	next  int32
}

// press adds a load, unless the pixel is not in a node.
func (a *Analysis) press(pixel image.Point, w wrench) {
	if n := a.nodeOf(pixel); n != none {
		a.loads = append(a.loads, load{w, pixel, a.nodes[n].firstLoad})
		a.nodes[n].firstLoad = int32(len(a.loads) - 1)
	}
	a.charge(1, loadCost)
}

func (a *Analysis) addBurden(slot int) {
	b := a.in.Burdens.At(int32(slot))
	for _, l := range b.Loads[:b.Count] {
		if a.cellOf(l.At.Pixel()) == nil {
			continue
		}
		pixel, found := a.bearer(l.At)
		if !found {
			continue
		}
		w := wrench{l.Force.X, l.Force.Y, l.Torque}.from(l.At.Sub(geom.Middle(pixel)))
		for ; a.isPowder(pixel); pixel.Y++ { // which passes it straight down
			a.charge(1, visitCost)
		}
		seat := a.seatOf(pixel)
		a.press(seat, w.from(collide.VecFromPoint(pixel.Sub(seat))))
	}
	a.charge(1+b.Count, visitCost)
}

// seatOf climbs a few pixels from one into the bulk of the ground. A contact is one point only
// because bodies are rigid, and would otherwise break off each speck that it lands on.
func (a *Analysis) seatOf(pixel image.Point) image.Point {
	const steps, radius = 4, 2
	const reach = steps + radius
	var rows [2*reach + 1]uint32
	corner := pixel.Sub(image.Pt(reach, reach))
	for y := range rows {
		rows[y] = a.solidRow(corner.Add(image.Pt(0, y)))
	}
	bulk := func(p image.Point) (count int) {
		for _, row := range rows[p.Y-radius : p.Y+radius+1] {
			count += bits.OnesCount32(row >> (p.X - radius) & (1<<(2*radius+1) - 1))
		}
		return count * int(rows[p.Y]>>p.X&1)
	}
	seat := image.Pt(reach, reach)
	for range steps {
		from, most := seat, bulk(seat)
		for k := range 9 {
			if p := from.Add(image.Pt(k%3-1, k/3-1)); bulk(p) > most && a.nodeOf(corner.Add(p)) != none {
				seat, most = p, bulk(p)
			}
		}
	}
	a.charge(12*steps, visitCost)
	return corner.Add(seat)
}

func (a *Analysis) isPowder(p image.Point) bool {
	m := a.in.Pixels.At(p.X, p.Y)
	return m != store.Air && a.in.Pixels.Powder.Sees(m)
}

// bearer returns the static or powder pixel that is nearest a point. An outline strays a little from its pixels.
func (a *Analysis) bearer(at collide.Vec) (nearest image.Point, found bool) {
	const reach, side = 2, 5
	least, middle := math.Inf(1), at.Pixel()
	for k := range side * side {
		p := middle.Add(image.Pt(k%side-reach, k/side-reach))
		if away := geom.Middle(p).Sub(at); away.Dot(away) < least && (a.isSolid(p) || a.isPowder(p)) {
			nearest, found, least = p, true, away.Dot(away)
		}
	}
	a.charge(side*side, visitCost)
	return nearest, found
}
