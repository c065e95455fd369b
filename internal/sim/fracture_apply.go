package sim

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/fracture"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// breakBodies carries out the plans of [Space.judgeBodies].
func (s *Space) breakBodies() {
	if s.breaking != nil && len(s.breaking.plans) > 0 {
		s.carryOutPlans(&s.report)
	}
}

func (s *Space) carryOutPlans(report *Report) {
	f := s.breaking
	for i := range f.plans {
		p := &f.plans[i]
		plug := s.carryOut(p, report)
		if shot := s.bodies.Body(p.shot); shot != nil && len(plug) > 0 {
			s.bodies.ApplyImpulse(p.shot, s.driveOut(plug, p, shot.Shape.Mass).Neg(), 0)
		}
	}
	clear(f.plans)
	f.plans = f.plans[:0]
	s.liftIslands(report)
}

// carryOut breaks a body or the map, and returns the particles of any plug. The caller lifts the islands.
func (s *Space) carryOut(p *plan, report *Report) (plug []particle.Particle) {
	report.Cracks = append(report.Cracks, p.crack)
	if p.crack.Body == 0 {
		return s.breakGround(p, report)
	}
	return s.breakBody(p, report)
}

// scatter returns how fast the dust of a break flies from where it was.
func (p *plan) scatter() float64 {
	const slowest, fastest, share = 0.25, 1.5, 0.12
	return min(max(float64(share*p.speed), slowest), fastest)
}

// driveOut sends a plug on ahead of the shot that crushed it, and returns the momentum that that takes from a shot of some mass.
func (s *Space) driveOut(plug []particle.Particle, p *plan, shotMass float64) (momentum collide.Vec) {
	const fastest, mostLost = 0.6, 0.15 // as shares of the shot's speed
	var mass float64
	for i := range plug {
		mass += s.rules.density[plug[i].Material]
	}
	velocity := p.heading.Scale(min(fastest, float64(mostLost*shotMass)/mass) * math.Sqrt(max(1-p.Energy/p.offered, 0)))
	for i := range plug {
		plug[i].Velocity = particle.Limit(plug[i].Velocity.Add(velocity))
	}
	return velocity.Scale(mass)
}

func (s *Space) breakGround(p *plan, report *Report) (plug []particle.Particle) {
	made := len(report.Made)
	for _, shard := range p.Shards {
		s.addIsland(s.takeFromMap(shard), report)
	}
	s.swell(report.Made[made:], p.Bottom, p)
	// All is taken out before any flies, as a particle cannot start in the ground.
	var taken [3]*terrain.Piece
	for i, g := range [...]*grid.Grid{p.Kerf, p.Dust, p.Plug} {
		if g != nil {
			taken[i] = s.terrain.CopyPiece(maskOf(g))
			var counts store.Counts
			edit.Of(s.terrain).Detach(g, &counts)
			report.Removed.addAll(counts.All())
		}
	}
	d := s.diceAt(p.crack.At.Pixel())
	s.shed(taken[0], nil, s.rules.Debris.Share, p.scatter(), &d, report)
	s.shed(taken[1], nil, 1, p.scatter(), &d, report)
	first := len(s.particles)
	s.shed(taken[2], nil, 1, p.scatter(), &d, report)
	return s.particles[first:]
}

// swell parts every crack between some bodies, with a plan's spare energy. It adds to each a
// velocity of its offset from a point times a rate.
func (s *Space) swell(parts []ID, from collide.Vec, p *plan) {
	var inertia, furthest float64
	for _, id := range parts {
		b := s.bodies.Body(id)
		square := geom.DistanceSquared(b.Pose.Origin, from)
		inertia, furthest = inertia+b.Shape.Inertia+float64(b.Shape.Mass*square), max(furthest, math.Sqrt(square)+b.Shape.Figure.Radius)
	}
	if len(parts) == 0 || p.spread == 0 {
		return
	}
	rate := min(math.Sqrt(2*p.spread/inertia), float64(fastestSpread*p.speed)/furthest)
	for _, id := range parts {
		if b := s.bodies.Body(id); !b.Kinematic {
			s.bodies.SetVelocity(id, b.Velocity.Add(b.Pose.Origin.Sub(from).Scale(rate)), b.Spin)
		}
	}
}

// centerOf returns the centre of mass of some bodies.
func (s *Space) centerOf(parts []ID) (center collide.Vec) {
	var mass float64
	for _, id := range parts {
		b := s.bodies.Body(id)
		mass += b.Shape.Mass
		center = center.Add(b.Pose.Origin.Sub(center).Scale(b.Shape.Mass / mass))
	}
	return center
}

func maskOf(g *grid.Grid) *bitmap.Mask {
	var mask bitmap.Mask
	*grid.Of(&mask) = *g
	return &mask
}

func (s *Space) breakBody(p *plan, report *Report) (plug []particle.Particle) {
	whole := *s.bodies.Body(p.crack.Body)
	pixels := SpriteOf(&whole)
	var shapes []*rigid.Shape
	var dust []*sprite.Sprite
	for _, g := range p.Shards {
		shapes = append(shapes, s.newShape(pixels.Select(g)))
	}
	rest, changed := s.restOf(pixels, p)
	for i, part := range rest {
		switch {
		case fracture.IsSpeck(part.Area(), part.Bounds()):
			dust = append(dust, part)
		case i == 0:
			shapes = append(shapes, s.refit(whole.Shape, changed, part))
		default:
			shapes = append(shapes, s.newShape(part))
		}
	}
	slices.SortStableFunc(shapes, func(a, b *rigid.Shape) int { return cmp.Compare(spriteOf(b).Area(), spriteOf(a).Area()) })
	if whole.Kinematic && len(shapes) > 0 && !slices.Contains(rest, spriteOf(shapes[0])) { // a shard is held by nothing
		loose := whole.Placing
		loose.Kinematic = false
		s.bodies.Replace(whole.ID, whole.Shape, loose)
	}
	for _, g := range [...]*grid.Grid{p.Dust, p.Plug} {
		if g != nil {
			dust = append(dust, pixels.Select(g))
		}
	}
	cut := Cut{Body: whole.ID, Change: terrain.Change{Bounds: p.bounds.Union(changed)}, Parts: s.reshape(whole.ID, shapes, report)}

	s.swell(cut.Parts, s.centerOf(cut.Parts), p) // which then has no momentum and no spin
	d := s.diceAt(p.crack.At.Pixel())
	for _, part := range dust {
		for m, count := range part.Counts() {
			cut.Change.Removed += count
			store.CountsOf(&cut.Change.RemovedCounts).Add(m, count)
			report.Removed.add(m, count)
		}
		first := len(s.particles)
		s.shed(part.Piece(), &whole, 1, p.scatter(), &d, report)
		plug = s.particles[first:]
	}
	if report.Cut = append(report.Cut, cut); p.Plug == nil {
		return nil
	}
	return plug
}

// restOf returns the connected parts that a plan leaves of a sprite, largest first, and where the first has changed.
func (s *Space) restOf(pixels *sprite.Sprite, p *plan) ([]*sprite.Sprite, image.Rectangle) {
	area := 0
	for g := range p.Grids() {
		area += g.Count()
	}
	if area == pixels.Area() {
		return nil, image.Rectangle{}
	}
	taken := grid.New(p.bounds)
	for g := range p.Grids() {
		taken.Or(g, image.Point{})
	}
	if s.shapes.editor == nil {
		s.shapes.editor = sprite.NewEditor(s.terrain)
	}
	edited, err := s.shapes.editor.Apply(pixels, terrain.Edit{Carve: &terrain.Carve{Shape: bitmap.Stencil(maskOf(taken), image.Point{}), KeepCrumbs: true}})
	if err != nil {
		panic(err) // these are its own pixels
	}
	return edited.Parts, edited.Changed
}
