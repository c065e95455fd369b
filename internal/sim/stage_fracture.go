package sim

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/fracture"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// The solver takes everything to be unbreakable. judgeBodies then plans what breaks, and gives back the
// impulse that that could not have borne. breakBodies carries the plans out, once the walkers have moved.
//
//	fracture_apply.go  carries out a plan
//	fracture_load.go   snaps beams, under a steady load or a blow
//	fracture_ball.go   the blows of balls
//	fracture_blast.go  and of blasts

const (
	// gentlestBlow is the closing speed up to which nothing cracks, however heavy.
	gentlestBlow = 1

	// smallestStruck is the fewest pixels of a body that a blow cracks, so that rubble is not ground ever finer.
	smallestStruck = 48

	// spreadShare is the part of a blow's energy that drives the parts away from each other, at up to
	// fastestSpread times its speed.
	spreadShare, fastestSpread = 0.03, 0.25

	// A step plans breaks until they have cost fractureBudget, counted in pixels. The other blows come again in the next.
	fractureBudget, costOfShard = 1 << 16, 1 << 9
)

// breaking is the scratch of a space in which something can break.
type breaking struct {
	// By material. They are 0 for what is loose or indestructible.
	toughness, strength [256]float64
	tough, strong       bool // any is not

	shatterer fracture.Shatterer
	solid     fracture.Solid
	blow      fracture.Blow
	dice      dice
	blows     []rigid.Blow
	yields    []rigid.Yield
	plans     []plan
	cost      int

	beams
}

// A plan is how a body or the map is to break.
type plan struct {
	fracture.Pattern
	crack  Crack
	bounds image.Rectangle // of all its pixels

	// The blow's energy and speed, and the energy with which the parts fly apart.
	offered, speed, spread float64

	shot    ID          // the body that struck, if it has bored through
	heading collide.Vec // its velocity, in the map
}

// newBreaking returns nil if nothing can break.
func newBreaking(rules *Rules, materials *store.Rules) *breaking {
	var f breaking
	for m := 1; m < len(f.toughness); m++ {
		if materials.Destructible.Sees(store.Material(m)) {
			f.toughness[m], f.strength[m] = rules.Toughness[m], rules.Strength[m]
			f.tough, f.strong = f.tough || f.toughness[m] > 0, f.strong || f.strength[m] > 0
		}
	}
	if !f.tough && !f.strong {
		return nil
	}
	return &f
}

// judgeBodies runs once the bodies have moved, and before they sleep.
func (s *Space) judgeBodies() {
	f := s.breaking
	if f == nil {
		return
	}
	if f.listed = false; f.tough {
		s.judgeBlows()
	}
	if f.strong {
		s.judgeLoads()
	}
	s.bodies.FindChips()
}

func (s *Space) judgeBlows() {
	f := s.breaking
	f.blows, f.yields, f.cost = s.bodies.AppendBlows(f.blows[:0], gentlestBlow), f.yields[:0], 0
	f.blows = slices.DeleteFunc(f.blows, func(b rigid.Blow) bool {
		return b.Energy < min(s.toughnessOf(&b.Sides[0]), s.toughnessOf(&b.Sides[1])) || s.cushions(&b.Sides[1])
	})
	if len(f.blows) == 0 {
		return
	}
	s.bodies.WeighBlows(f.blows)
	slices.SortStableFunc(f.blows, func(a, b rigid.Blow) int { return cmp.Compare(b.Energy, a.Energy) })
	for i := range f.blows {
		if taken, yields := s.judgeBlow(&f.blows[i]); yields {
			f.yields = append(f.yields, rigid.Yield{Blow: &f.blows[i], Taken: taken})
		}
	}
	if len(f.yields) > 0 {
		s.bodies.GiveBack(f.yields)
	}
}

// cushions reports whether one side of a blow is powder, and more than a dusting on firm ground.
func (s *Space) cushions(side *rigid.Struck) bool {
	const dusting = 5
	if !s.pixels.Loose.Sees(side.Material) {
		return false
	}
	for depth := range dusting + 1 {
		if p := side.Hardest.Add(side.Inwards.Scale(float64(depth) + 0.5)).Pixel(); (firmPixels{&s.ground}).Material(p.X, p.Y) != store.Air {
			return false
		}
	}
	return true
}

// mayCrack is a quick test of one side of a blow.
func (s *Space) mayCrack(side *rigid.Struck, energy float64) bool {
	b := s.bodies.Body(side.ID)
	return energy >= s.toughnessOf(side) && (b == nil || !isRubble(b))
}

// toughnessOf is infinite for a side that never cracks.
func (s *Space) toughnessOf(side *rigid.Struck) float64 {
	if side.ID != 0 && (s.bodies.Body(side.ID) == nil || slices.Contains(s.lost, side.ID)) {
		return math.Inf(1)
	}
	return cmp.Or(s.breaking.toughness[side.Material], math.Inf(1))
}

// isRubble reports whether a body is too small to crack.
func isRubble(b *rigid.Body) bool { return SpriteOf(b).Area() < smallestStruck }

// judgeBlow returns the energy that a blow's cracks take, and whether it ends early. One that must wait takes none.
//
// The two sides share the energy inversely to their toughness. The weaker goes first, and if it gives
// way the other feels only what that took. So a stone is not shattered by the window that it breaks.
func (s *Space) judgeBlow(blow *rigid.Blow) (taken float64, yields bool) {
	f := s.breaking
	weak, strong := &blow.Sides[0], &blow.Sides[1]
	if s.toughnessOf(strong) < s.toughnessOf(weak) {
		weak, strong = strong, weak
	}
	if f.cost >= fractureBudget || weak.ID != 0 && f.isPlanned(weak.ID) {
		return 0, true
	}
	ratio, left := s.toughnessOf(weak)/s.toughnessOf(strong), blow.Energy
	if b := s.bodies.Body(weak.ID); b != nil && isRubble(b) { // it cushions the other
		left = float64(left*ratio) / (1 + ratio)
	}
	p, ok := s.planBlow(blow, weak, strong, blow.Energy/(1+ratio))
	if !ok && ratio > 0 { // one of them may break where both cannot
		p, ok = s.planBlow(blow, weak, strong, blow.Energy)
	}
	if ok {
		if !f.admit(&p) {
			return 0, true
		}
		taken = p.Energy + p.spread
		left = min(float64(p.Energy*ratio), blow.Energy-taken)
	}
	if p, ok = s.planBlow(blow, strong, weak, left); ok && f.admit(&p) {
		taken += p.Energy + p.spread
	}
	return taken, taken > 0
}

func (f *breaking) isPlanned(id ID) bool {
	return slices.ContainsFunc(f.plans, func(p plan) bool { return p.crack.Body == id })
}

// admit keeps a plan, unless an earlier one has the same body or the same part of the map.
func (f *breaking) admit(p *plan) bool {
	for i := range f.plans {
		if other := &f.plans[i]; other.crack.Body == p.crack.Body && (p.crack.Body != 0 || other.bounds.Overlaps(p.bounds)) {
			return false
		}
	}
	f.plans = append(f.plans, *p)
	return true
}

// planBlow plans what some energy does to one side of a blow.
func (s *Space) planBlow(blow *rigid.Blow, own, other *rigid.Struck, energy float64) (plan, bool) {
	if energy < s.toughnessOf(own) {
		return plan{}, false
	}
	b := fracture.Blow{At: own.Hardest, Way: own.Inwards, Energy: energy, Toughness: s.breaking.toughness[own.Material]}
	// A flat face lands on its two ends, and so does a table.
	if s.isNear(own.ID, own.Mean) && s.isNear(other.ID, other.Mean) {
		b.At = own.Mean
	}
	target, striker := s.bodies.Body(own.ID), s.bodies.Body(other.ID)
	if b.Coarseness = s.coarsenessOf(blow, own); target != nil && SpriteOf(target).Area() < b.Coarseness {
		return s.planCrushing(target, own, energy)
	} else if !s.mayCrack(own, energy) {
		return plan{}, false
	}
	area, frame := math.MaxInt, s.frameOf(own.ID)
	if target != nil {
		area = SpriteOf(target).Area()
		s.loadTrial(target)
		s.snapByBlow(target, blow.Impulse, &b)
	}
	if striker != nil {
		if area = min(area, SpriteOf(striker).Area()); target == nil || striker.Shape.Figure.Radius < target.Shape.Figure.Radius {
			b.Shot = shotOf(striker, other, &frame, own)
		}
	}
	if area < math.MaxInt {
		b.Shortest = math.Sqrt(float64(area)) / 2
	}
	p, ok := s.planCracks(own.ID, own.Material, &b, &s.breaking.toughness)
	p.speed, p.heading = geom.Length(own.Heading), frame.Rotate(own.Heading)
	if p.Bored {
		p.shot = other.ID
	}
	return p, ok
}

// coarsenessOf returns the fewest pixels that a blow leaves in a shard. A cliff on a bed of chips would
// be slow to solve and would never rest, so it breaks things into blocks, and crushes what is smaller.
func (s *Space) coarsenessOf(blow *rigid.Blow, side *rigid.Struck) int {
	const heaviestRatio = 400
	return int(min(blow.Driving/float64(heaviestRatio*s.rules.density[side.Material]), 1<<12))
}

// planCrushing plans to make dust of a whole body.
func (s *Space) planCrushing(b *rigid.Body, side *rigid.Struck, energy float64) (plan, bool) {
	pixels := SpriteOf(b)
	needed := float64(s.solidOf(b.ID, &s.breaking.toughness).Toughest*float64(pixels.Area())) / 2
	if needed > energy {
		return plan{}, false
	}
	return plan{
		Pattern: fracture.Pattern{Dust: pixels.Mask().Clone(), Energy: needed}, bounds: pixels.Bounds(), speed: geom.Length(side.Heading),
		crack: Crack{b.ID, b.ToMap(side.Hardest), terrain.Material(side.Material), needed},
	}, true
}

// shotOf returns a body as a shot at something in a frame.
func shotOf(b *rigid.Body, side *rigid.Struck, frame *geom.Pose, at *rigid.Struck) fracture.Shot {
	const largestBullet = 4 // the radius up to which it would be stopped by its own plug
	figure, way := b.Shape.Figure, at.Heading.Unit()
	across := geom.Perpendicular(b.Pose.Unrotate(frame.Rotate(way)))
	half := figure.Bounds.Max.Sub(figure.Bounds.Min).Scale(0.5)
	radius := min(math.Abs(float64(across.X*half.X))+math.Abs(float64(across.Y*half.Y)), figure.Radius)
	// It is placed by its contact, as the two may have moved since.
	from := at.Hardest.Add(frame.Unrotate(b.Pose.Rotate(figure.Center.Sub(side.Hardest))))
	return fracture.Shot{From: from, Way: way, Radius: radius, Crushes: radius <= largestBullet}
}

// frameOf places the pixels of a body, or of the map.
func (s *Space) frameOf(id ID) geom.Pose { return s.bodies.Frame(&rigid.Anchor{Body: id}) }

// isNear reports whether a body or the map has a pixel by a point. A walker is a box, so it has.
func (s *Space) isNear(id ID, at collide.Vec) bool {
	if id != 0 && s.bodies.Body(id) == nil {
		return true
	}
	_, found := s.nearestPixel(id, at, 1)
	return found
}

// firmPixels are the static pixels that bodies meet.
type firmPixels struct{ *ground }

// Material implements [fracture.Pixels].
func (p firmPixels) Material(x, y int) store.Material {
	if m := p.pixels.At(x, y); p.static.Sees(m) {
		return m
	}
	return store.Air
}

// ReadMaterials implements [fracture.Pixels].
func (p firmPixels) ReadMaterials(dst []store.Material, r image.Rectangle) {
	store.ReadMaterials(&p.pixels.State, r, dst)
	for i, m := range dst {
		if !p.static.Sees(m) {
			dst[i] = store.Air
		}
	}
}

// solidOf returns a body or the map, until the next call.
func (s *Space) solidOf(id ID, toughness *[256]float64) *fracture.Solid {
	solid := &s.breaking.solid
	*solid = fracture.Solid{Pixels: firmPixels{&s.ground}, Bounds: s.pixels.Bounds(), Toughness: toughness, Diagonal: s.pixels.Diagonal}
	if id != 0 {
		b := s.bodies.Body(id)
		pixels := SpriteOf(b)
		if b.Kinematic { // it is held all over, as the map is, so it is only chipped
			solid.Toughest = math.Inf(1)
		}
		solid.Pixels, solid.Bounds, solid.Area = pixels, pixels.Bounds(), pixels.Area()
		for m := range pixels.Counts() {
			solid.Toughest = max(solid.Toughest, cmp.Or(toughness[m], math.Inf(1)))
		}
	}
	return solid
}

// planCracks plans what a blow does to a body, or to the map.
func (s *Space) planCracks(id ID, struck store.Material, blow *fracture.Blow, toughness *[256]float64) (plan, bool) {
	const shortestChip = 12
	f, frame := s.breaking, s.frameOf(id)
	at := frame.Apply(blow.At)
	f.blow, f.dice = *blow, s.diceAt(at.Pixel())
	f.blow.Shortest = max(blow.Shortest, shortestChip)
	pattern := f.shatterer.Shatter(s.solidOf(id, toughness), &f.blow, &f.dice)
	f.cost += pattern.Examined + costOfShard*len(pattern.Shards)
	if blow.Snapped != nil {
		at = frame.Apply(blow.SnappedAt)
	}
	p := plan{Pattern: pattern, crack: Crack{id, at, terrain.Material(struck), pattern.Energy}, offered: blow.Energy}
	for g := range pattern.Grids() {
		p.bounds = p.bounds.Union(g.Extent())
	}
	p.spread = max(min(float64(spreadShare*blow.Energy), pattern.Energy, blow.Energy-pattern.Energy), 0)
	return p, !p.bounds.Empty()
}
