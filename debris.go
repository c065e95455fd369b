package crater

import (
	"image"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// Debris says what [Space.Blast] throws and loosens. The zero value is nothing.
// docs/debris.md has the details.
type Debris struct {
	// Share, from 0 to 1, is the fraction of the pixels that a blast takes from the map
	// and from bodies that fly as a [Particle], at up to about the blast's push.
	Share float64

	// Splash, from 0 to 1, is the fraction that flies of the liquid within a blast's
	// radius, and of that which a fast body pushes to the surface.
	Splash float64

	// Powder names the powder that a static material crumbles to, when it flies or is
	// loosened. One that is not listed lands as itself, attached to the ground. An
	// entry that is not from a static material of the map to a powder is ignored.
	Powder map[terrain.Material]terrain.Material

	// Loosen is how far round its crater, from 0 to 256 pixels, a blast crumbles the
	// map's materials that are listed in Powder and that it could destroy.
	Loosen int
}

const maxLoosen = 256

// debrisRules are Debris with its limits applied.
type debrisRules struct {
	share, splash float64
	loosen        int
	powder        [256]terrain.Material // Air for a material that does not crumble
}

func newDebrisRules(d *Debris, m *store.Rules) debrisRules {
	r := debrisRules{share: clamp(d.Share, 0, 1), splash: clamp(d.Splash, 0, 1), loosen: min(max(d.Loosen, 0), maxLoosen)}
	for from, to := range d.Powder {
		if crumbles(m, from, to) {
			r.powder[from] = to
		}
	}
	return r
}

func crumbles(m *store.Rules, from, to terrain.Material) bool {
	static := from != terrain.Air && m.CheckDefined(store.Material(from)) == nil && m.Static.Sees(store.Material(from))
	return static && to != terrain.Air && m.Powder.Sees(store.Material(to))
}

// dice gives numbers that depend on its seed alone.
type dice uint64

// roll returns a number from 0 up to 1.
func (d *dice) roll() float64 {
	*d++
	return float64(float64(mix.In(uint64(*d), 0)>>11) / (1 << 53))
}

func (d *dice) between(low, high float64) float64 { return low + float64((high-low)*d.roll()) }

// diceAt returns dice that depend on a place and on the space's state.
func (s *Space) diceAt(p image.Point) dice {
	return dice(mix.In(mix.In(s.clock, uint64(len(s.particles))), uint64(uint32(p.X))<<32|uint64(uint32(p.Y))))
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
func (b *burst) run(before map[ID]Body, asked bool) {
	done := func(change *terrain.Change) {
		if !asked {
			change.Debris, change.Crumbs = nil, nil
		}
	}
	b.throw(b.report.Terrain.Debris, Body{})
	for i := range b.report.Cut {
		cut := &b.report.Cut[i]
		b.throw(cut.Change.Debris, before[cut.Body])
		done(&cut.Change)
	}
	b.loosen(b.report.Terrain.Debris)
	done(&b.report.Terrain)
	b.splash()
}

// picks reports whether one more pixel flies.
func (b *burst) picks(share float64) bool {
	return b.dice.roll() < share && len(b.space.particles) < particle.MaxCount
}

// velocity returns one for a pixel: away from the centre, and towards the open side.
func (b *burst) velocity(at, open collide.Vec) collide.Vec {
	const scatter = 0.35
	outwards := at.Sub(middleOf(b.blast.Center)).Scale(0.9 / float64(b.blast.Radius+1))
	jitter := collide.Vec{X: b.dice.between(-scatter, scatter), Y: b.dice.between(-scatter, scatter)}
	return outwards.Add(open).Add(jitter).Unit().Scale(float64(b.speed * b.dice.between(0.3, 1.1)))
}

// throw launches a share of the pixels that the blast took from the map, or from a body as it then was.
func (b *burst) throw(taken *terrain.Piece, from Body) {
	s := b.space
	if taken == nil || s.rules.debris.share == 0 {
		return
	}
	// The open side is opposite the bulk of what went. Where that is all round, it is up.
	bulk := from.ToMap(taken.Centroid).Sub(middleOf(b.blast.Center)).Scale(1 / float64(b.blast.Radius+1))
	open := b.up.Scale(0.7).Sub(bulk.Scale(3)).Unit().Scale(1.2)
	for pixel := range taken.Mask.Points() {
		if !b.picks(s.rules.debris.share) {
			continue
		}
		p := Particle{Position: from.ToMap(middleOf(pixel)), Material: taken.Material(pixel.X, pixel.Y)}
		// A body's pixel may lie just in the map's, and would not know which side it came from.
		if at := p.Position.Pixel(); !inRange(p.Position) || s.terrain.Solid(at.X, at.Y) {
			continue
		}
		if taken.Colors != nil {
			p.Color = taken.Colors.NRGBAAt(pixel.X, pixel.Y)
		}
		p.Velocity = b.velocity(p.Position, open).Add(from.Velocity)
		if powder := s.rules.debris.powder[p.Material]; powder != terrain.Air {
			p.Material = powder
			b.report.countAdded(powder, 1)
		} else {
			b.report.count(p.Material, -1)
		}
		s.launch(p)
	}
}

// splash launches a share of the liquid within the blast's radius, but none from behind a wall.
func (b *burst) splash() {
	s, pixels := b.space, b.space.store()
	if s.rules.debris.splash == 0 || len(pixels.Liquids) == 0 {
		return
	}
	var buffer store.Plane
	radius := int64(b.blast.Radius)
	for place := range store.TilesOver(pixelRect(b.blast.Center).Inset(-b.blast.Radius).Intersect(pixels.Bounds())) {
		liquid := *pixels.TileAt(place).Rows(&pixels.Liquid, 0, store.TileSize, &buffer)
		for x, y := range store.EachBit(liquid[:]) {
			pixel := store.Corner(place).Add(image.Pt(x, y))
			at, dx, dy := middleOf(pixel), int64(pixel.X-b.blast.Center.X), int64(pixel.Y-b.blast.Center.Y)
			if dx*dx+dy*dy <= radius*radius && b.picks(s.rules.debris.splash) && s.Exposure(*b.blast, at) > 0 {
				s.launch(Particle{Position: at, Velocity: b.velocity(at, b.up.Scale(1.8)), Material: terrain.Material(pixels.Take(pixel.X, pixel.Y))})
			}
		}
	}
	pixels.CommitLoose()
}

// splashFrom launches a drop up and away from the body that has hit the liquid.
func (s *Space) splashFrom(b *rigid.Body, drop immerse.Drop) {
	at, dice := middleOf(drop.From), s.diceAt(drop.From)
	direction := collide.Vec{X: math.Copysign(dice.between(0.05, 0.7), at.X-b.Position.X), Y: -1}
	velocity := direction.Scale(float64(b.Delta.Len() * dice.between(0.25, 0.85)))
	s.launch(Particle{Position: at, Velocity: velocity, Material: terrain.Material(drop.Material)})
}

// loosen crumbles the ground round a crater. It is a carve, so it leaves no crumbs
// and its islands become bodies, after which what it took comes back as powder.
func (b *burst) loosen(crater *terrain.Piece) {
	s, rules := b.space, &b.space.rules.debris
	if crater == nil || rules.loosen == 0 {
		return
	}
	var listed []terrain.Material
	for material, powder := range rules.powder {
		if powder != terrain.Air {
			listed = append(listed, terrain.Material(material))
		}
	}
	ring := bitmap.New(crater.Mask.Bounds().Inset(-rules.loosen).Intersect(s.terrain.Bounds()))
	grid.Of(ring).Grow(grid.Of(crater.Mask), rules.loosen)
	ring.And(s.terrain.Mask(ring.Bounds(), terrain.Only(listed...)), image.Point{})
	change, err := s.terrain.Carve(terrain.Carve{
		Shape: bitmap.Stencil(ring, image.Point{}), Power: b.blast.Power, Thickness: b.blast.Thickness, Debris: true,
		Margin: min(max(b.blast.Outer-b.blast.Radius, 0), maxLoosen), KeepCrumbs: b.blast.Outer != 0 && b.blast.Outer == b.blast.Radius,
	})
	if err != nil || change.Debris == nil {
		return // a ring that is past the limit of an edit's area stays firm
	}
	b.report.countChange(&change)
	s.liftAll(s.terrain.Islands(s.rules.anchors), b.report)
	rigid.EachRun(change.Debris, func(y, x0, x1 int, m terrain.Material) {
		if powder := rules.powder[m]; powder != terrain.Air {
			for x := x0; x < x1; x++ {
				s.store().Put(x, y, store.Material(powder))
			}
			b.report.countAdded(powder, x1-x0)
		}
	})
	s.store().CommitLoose()
}
