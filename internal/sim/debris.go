package sim

import (
	"image"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

type dice struct{ mix.Dice }

func (d *dice) between(low, high float64) float64 { return low + float64((high-low)*d.Roll()) }

// diceAt returns dice that depend on a place and on the space's state.
func (s *Space) diceAt(p image.Point) dice {
	return dice{mix.Dice(mix.In(mix.In(s.clock, uint64(len(s.particles))), uint64(uint32(p.X))<<32|uint64(uint32(p.Y))))}
}

// A burst throws the pixels of one blast.
type burst struct {
	space  *Space
	blast  *terrain.Blast
	report *Report
	dice   dice
	speed  float64
	up     collide.Vec
}

func (s *Space) newBurst(b *terrain.Blast, push float64, report *Report) *burst {
	const slowest = 1 // so that debris clears the crater's floor
	return &burst{s, b, report, s.diceAt(b.Center), max(math.Abs(push), slowest), s.rules.Gravity.Neg().Unit()}
}

// run follows a blast whose report has its debris. It takes that out again unless the user asked for it.
func (b *burst) run(before map[ID]rigid.Body, asked bool) {
	done := func(change *terrain.Change) {
		if !asked {
			change.Debris, change.Crumbs = nil, nil
		}
	}
	b.throw(b.report.Terrain.Debris, nil)
	for i := range b.report.Cut {
		cut := &b.report.Cut[i]
		body := before[cut.Body]
		b.throw(cut.Change.Debris, &body)
		done(&cut.Change)
	}
	b.loosen(b.report.Terrain.Debris)
	done(&b.report.Terrain)
	b.splash()
}

// picks reports whether one more pixel flies.
func (b *burst) picks(share float64) bool {
	return b.dice.Roll() < share && len(b.space.particles) < particle.MaxCount
}

// velocity returns one for a pixel: away from the centre, and towards the open side.
func (b *burst) velocity(at, open collide.Vec) collide.Vec {
	const scatter = 0.35
	outwards := at.Sub(geom.Middle(b.blast.Center)).Scale(0.9 / float64(b.blast.Radius+1))
	jitter := collide.Vec{X: b.dice.between(-scatter, scatter), Y: b.dice.between(-scatter, scatter)}
	// It is rounded as a delta rounds it, so that clients fly the pixel along the very same path.
	return roundVec(outwards.Add(open).Add(jitter).Unit().Scale(float64(b.speed*b.dice.between(0.3, 1.1))), throwUnits)
}

// throw launches a share of the pixels that the blast took from the map, or from a body as it then was.
func (b *burst) throw(taken *terrain.Piece, from *rigid.Body) {
	s := b.space
	if taken == nil || s.rules.Debris.Share == 0 {
		return
	}
	frame, velocity := geom.Pose{Axis: collide.Vec{X: 1}}, collide.Vec{}
	if from != nil {
		frame, velocity = from.Frame(), from.Velocity
	}
	// The open side is opposite the bulk of what went. Where that is all round, it is up.
	bulk := frame.Apply(taken.Centroid).Sub(geom.Middle(b.blast.Center)).Scale(1 / float64(b.blast.Radius+1))
	open := b.up.Scale(0.7).Sub(bulk.Scale(3)).Unit().Scale(1.2)
	for pixel := range taken.Mask.Points() {
		if !b.picks(s.rules.Debris.Share) {
			continue
		}
		p := particle.Particle{Position: frame.Apply(geom.Middle(pixel)), Material: store.Material(taken.Material(pixel.X, pixel.Y))}
		// A body's pixel may lie just in the map's, and would not know which side it came from.
		if at := p.Position.Pixel(); !geom.InRange(p.Position) || s.terrain.Solid(at.X, at.Y) {
			continue
		}
		if taken.Colors != nil {
			p.Color = taken.Colors.NRGBAAt(pixel.X, pixel.Y)
		}
		p.Velocity = b.velocity(p.Position, open).Add(velocity)
		if powder := s.rules.Debris.Powder[p.Material]; powder != terrain.Air {
			p.Material = store.Material(powder)
			b.report.Added.add(p.Material, 1)
		} else {
			b.report.Removed.add(p.Material, -1)
		}
		s.Launch(p)
	}
}

// splash launches a share of the liquid within the blast's radius, but none from behind a wall.
func (b *burst) splash() {
	s, pixels := b.space, b.space.pixels
	if s.rules.Debris.Splash == 0 || len(pixels.Liquids) == 0 {
		return
	}
	var buffer store.Plane
	radius := int64(b.blast.Radius)
	for place := range store.TilesOver(geom.PixelRect(b.blast.Center).Inset(-b.blast.Radius).Intersect(pixels.Bounds())) {
		liquid := *pixels.TileAt(place).Rows(&pixels.Liquid, 0, store.TileSize, &buffer)
		for x, y := range store.EachBit(liquid[:]) {
			pixel := store.Corner(place).Add(image.Pt(x, y))
			at, dx, dy := geom.Middle(pixel), int64(pixel.X-b.blast.Center.X), int64(pixel.Y-b.blast.Center.Y)
			if dx*dx+dy*dy <= radius*radius && b.picks(s.rules.Debris.Splash) && s.Exposure(b.blast, at) > 0 {
				s.Launch(particle.Particle{Position: at, Velocity: b.velocity(at, b.up.Scale(1.8)), Material: pixels.Take(pixel.X, pixel.Y)})
			}
		}
	}
	pixels.CommitLoose()
}

// loosen crumbles the ground round a crater. It is a carve, so it leaves no crumbs
// and its islands become bodies, after which what it took comes back as powder.
func (b *burst) loosen(crater *terrain.Piece) {
	s, rules := b.space, &b.space.rules.Debris
	if crater == nil || rules.Loosen == 0 {
		return
	}
	var listed []terrain.Material
	for material, powder := range rules.Powder {
		if powder != terrain.Air {
			listed = append(listed, terrain.Material(material))
		}
	}
	ring := bitmap.New(crater.Mask.Bounds().Inset(-rules.Loosen).Intersect(s.terrain.Bounds()))
	grid.Of(ring).Grow(grid.Of(crater.Mask), rules.Loosen)
	ring.And(s.terrain.Mask(ring.Bounds(), terrain.Only(listed...)), image.Point{})
	change, err := s.terrain.Carve(terrain.Carve{
		Shape: bitmap.Stencil(ring, image.Point{}), Power: b.blast.Power, Thickness: b.blast.Thickness, Debris: true,
		Margin: min(max(b.blast.Outer-b.blast.Radius, 0), MaxLoosen), KeepCrumbs: b.blast.Outer != 0 && b.blast.Outer == b.blast.Radius,
	})
	if err != nil || change.Debris == nil {
		return // a ring that is past the limit of an edit's area stays firm
	}
	b.report.countChange(&change)
	s.liftIslands(b.report)
	sprite.EachRun(change.Debris, func(y, x0, x1 int, m terrain.Material) {
		if powder := rules.Powder[m]; powder != terrain.Air {
			for x := x0; x < x1; x++ {
				s.pixels.Put(x, y, store.Material(powder))
			}
			b.report.Added.add(store.Material(powder), x1-x0)
		}
	})
	s.pixels.CommitLoose()
}
