package sim

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/ground/stress"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// burdens are the steady loads that bodies and walkers put on the map, by the slots of the bodies and movers.
// One that sleeps keeps its own.
type burdens struct {
	loads  table.Table[stress.Burden]
	gauges table.Table[gauge]

	unweighed []ID // added asleep since the last step
}

// A gauge is the size of a burden in each of the latest steps, oldest first. Their median
// is steady through a blow, which is for toughness to judge, and through a bounce.
type gauge [5]float64

// leverage is the arm at which a torque counts as a force.
const leverage = stress.CellSize

func sizeOf(b *stress.Burden) (size float64) {
	for _, l := range b.Loads[:b.Count] {
		size += geom.Length(l.Force) + float64(math.Abs(l.Torque)/leverage)
	}
	return size
}

// weighBurdens follows the moves of the bodies and the walkers.
func (s *Space) weighBurdens() {
	c := &s.collapse
	if c.field == nil {
		return
	}
	if len(c.unweighed) > 0 {
		s.weighSleepers()
	}
	for b, bearing := range s.bodies.Bearings() {
		c.pendingOf(b).Add(stress.Load{At: bearing.At, Force: bearing.Force})
	}
	for b := range s.bodies.Stepped() {
		if !b.Asleep() {
			easeWedge(c.pendingOf(b))
			s.addJointLoads(c.pendingOf(b), b.ID)
			s.settleBurden(b)
		}
	}
	for b := range s.bodies.AwakeMovers() {
		s.addWalkerLoads(c.pendingOf(b), s.Walker(WalkerID(b.Tag)))
		s.settleBurden(b)
	}
}

func (c *collapse) pendingOf(b *rigid.Body) *stress.Burden {
	return c.pending.Edit(rigid.SlotOf(b.ID))
}

// easeWedge limits the part of a body's pushes that cancels out. A rigid slab that is jammed between
// two walls thrusts them apart with no limit, where a real one would bend, or chip at its corners.
func easeWedge(b *stress.Burden) {
	const mostThrust = 3 // times the net force
	var net collide.Vec
	for _, l := range b.Loads[:b.Count] {
		net = net.Add(l.Force)
	}
	if kept := mostThrust * geom.Length(net) / sizeOf(b); kept < 1 {
		for i := range b.Loads[:b.Count] {
			l := &b.Loads[i]
			l.Force, l.Torque = l.Force.Scale(kept).Add(net.Scale((1-kept)/float64(b.Count))), float64(l.Torque*kept)
		}
	}
}

func (s *Space) addJointLoads(to *stress.Burden, id ID) {
	s.jointIDs = s.bodies.AppendJointsOf(s.jointIDs[:0], id)
	for _, jointID := range s.jointIDs {
		j := s.bodies.Joint(jointID)
		for end, anchor := range &j.Anchors {
			if anchor.Body != 0 || !anchor.Held {
				continue
			}
			at, sign := geom.Middle(anchor.Pixel), float64(2*end-1) // the joint's force is that on B, at B's anchor
			torque := j.Torque + s.AnchorInMap(&j.Anchors[1]).Sub(at).Cross(j.Force)
			to.Add(stress.Load{At: at, Force: j.Force.Scale(sign), Torque: float64(torque * sign)})
		}
	}
}

func (s *Space) addWalkerLoads(to *stress.Burden, w *Walker) {
	weight := s.rules.Gravity.Scale(float64(w.mass() * max(1-float64(max(w.Buoyancy, 0)*w.Submerged), 0)))
	if w.onMap() {
		weight.Y = max(weight.Y, w.bracing.Borne(s.rules.Substeps))
		to.Add(stress.Load{At: s.foothold(w), Force: weight})
		return
	}
	rope := s.Rope(Thing{Walker: w.ID})
	if rope == nil || w.Grounded {
		return
	}
	s.points = rope.AppendPoints(s.points[:0])
	const slack = 2
	path, length := s.points, 0.0
	for i := range path[1:] {
		length += geom.Length(path[i+1].Sub(path[i]))
	}
	tension := weight.Dot(path[len(path)-1].Sub(path[len(path)-2]).Unit())
	for i := 0; i < len(path)-1 && tension > 0 && length > rope.Length-slack; i++ {
		if pull := path[i+1].Sub(path[i]).Unit().Add(path[max(i-1, 0)].Sub(path[i]).Unit()); rope.Body(i) == 0 {
			to.Add(stress.Load{At: path[i], Force: pull.Scale(tension)})
		}
	}
}

// foothold returns the pixel under a walker that is nearest its middle.
func (s *Space) foothold(w *Walker) collide.Vec {
	foot := w.foot().Pixel()
	for k := range w.Body.Dx() + 1 {
		if x := foot.X + (k+1)/2*(1-k%2*2); s.terrain.Solid(x, foot.Y) {
			foot.X = x
			break
		}
	}
	return geom.Middle(foot)
}

// settleBurden takes a body's pending loads for its burden, unless they are much the same.
func (s *Space) settleBurden(b *rigid.Body) {
	c, slot := &s.collapse, rigid.SlotOf(b.ID)
	now := c.pendingOf(b)
	size := sizeOf(now)
	if size > 0 || slot < c.gauges.Slots() && *c.gauges.At(slot) != (gauge{}) {
		g := c.gauges.Edit(slot)
		copy(g[:], g[1:])
		g[len(g)-1] = size
		sorted := *g
		slices.Sort(sorted[:])
		const mostRaised = 2
		scale := min(sorted[len(sorted)/2]/size, mostRaised)
		if !(size > 0 && scale > 0) {
			*now = stress.Burden{}
		}
		for i := range now.Loads[:now.Count] {
			l := &now.Loads[i]
			l.Force, l.Torque = l.Force.Scale(scale), float64(l.Torque*scale)
		}
		s.setBurden(slot, now)
	}
	if now.Count > 0 {
		*now = stress.Burden{}
	}
}

func (s *Space) setBurden(slot int32, now *stress.Burden) {
	c, old := &s.collapse, &stress.Burden{}
	if slot < c.loads.Slots() {
		old = c.loads.At(slot)
	}
	if !alike(old, now) {
		s.replaceBurden(slot, now)
	}
}

func (s *Space) replaceBurden(slot int32, now *stress.Burden) {
	c := &s.collapse
	own := c.loads.Edit(slot)
	for _, b := range [...]*stress.Burden{own, now} {
		for _, l := range b.Loads[:b.Count] {
			at, size := l.At.Pixel(), s.pixels.Bounds().Max
			at.X, at.Y = min(max(at.X, 0), size.X-1), min(max(at.Y, 0), size.Y-1)
			c.due.add(store.PlaceOf(at))
		}
	}
	*own = *now
}

// alike reports whether two burdens differ too little to be worth an analysis.
func alike(a, b *stress.Burden) bool {
	const farthest, tolerance = 1, 0.02
	if a.Count != b.Count {
		return false
	}
	var difference float64
	for i, l := range a.Loads[:a.Count] {
		o := &b.Loads[i]
		if away := o.At.Sub(l.At); away.Dot(away) > farthest*farthest {
			return false
		}
		difference += geom.Length(o.Force.Sub(l.Force)) + float64(math.Abs(o.Torque-l.Torque)/leverage)
	}
	return difference <= tolerance*sizeOf(a)
}

// dropBurden hears of each slot that changes, and clears those that have lost their bodies.
func (s *Space) dropBurden(slot int32) {
	if c := &s.collapse; slot < c.gauges.Slots() && s.bodies.InSlot(slot) == nil {
		*c.gauges.Edit(slot) = gauge{}
		s.setBurden(slot, &stress.Burden{})
	}
}

func (all *burdens) share() burdens {
	return burdens{all.loads.Share(), all.gauges.Share(), slices.Clone(all.unweighed)}
}

func (all *burdens) restore(from *burdens) {
	all.loads.Become(&from.loads)
	all.gauges.Become(&from.gauges)
	all.unweighed = slices.Clone(from.unweighed)
}

func (g *gauge) code(c *coder.Coder) {
	for i := range g {
		c.Between(&g[i], 0, coder.Strongest)
	}
}

func hashOfBurden(b *stress.Burden) uint64 {
	var c coder.Coder
	b.Code(&c)
	return c.Hash
}

func hashOfGauge(g *gauge) uint64 {
	var c coder.Coder
	g.code(&c)
	return c.Hash
}

// codeSlots writes a table of things that belong to bodies, or reads into an empty one.
func codeSlots[T comparable](c *coder.Coder, t *table.Table[T], bodies *rigid.World, code func(*T, *coder.Coder)) {
	for slot := range c.Each(int(t.Slots()), int(bodies.Slots())) {
		if c.Reading() {
			t.Edit(int32(slot))
		}
		code(t.At(int32(slot)), c)
	}
}
