package immerse

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// PushPowder moves the powder under a footprint, which has just moved by delta, out of all bodies.
func (m *Medium) PushPowder(body *grid.Grid, delta collide.Vec) {
	if !m.mayHold(body.Rect(), &m.powder) {
		return
	}
	m.read(&m.area, body.Rect(), &m.powder)
	m.area.SetBoth(&m.area, body)
	// Grains leave on the side where they were met, and cross the body only if that is full.
	if !m.area.Empty() && m.clearPowder(&m.area, body, delta) > 0 {
		m.evict(body, m.powder)
	}
}

// clearPowder moves the powder out of an area at a body, and returns how many grains
// found no room. They go ahead of a body that is heading sideways, and otherwise to both sides.
func (m *Medium) clearPowder(area, body *grid.Grid, heading collide.Vec) (stuck int) {
	middle, left := body.Rect().Min.X+body.Rect().Max.X, false // middle is doubled
	for p := range area.Points() {
		material := m.store.At(p.X, p.Y)
		if material == store.Air || !m.powder.Sees(material) {
			continue
		}
		side := 1
		if sideways := math.Abs(heading.X) > math.Abs(heading.Y); sideways && heading.X < 0 || !sideways && 2*p.X+1 < middle {
			side = -1
		}
		to, found := m.slipLine(area, p, side)
		if left = left || !found; !found {
			continue
		}
		m.store.Take(p.X, p.Y)
		if liquid := m.store.Take(to.X, to.Y); liquid != store.Air {
			m.store.Put(p.X, p.Y, liquid)
		}
		m.store.Put(to.X, to.Y, material)
	}
	m.store.CommitLoose()
	if left {
		return m.displace(area, m.powder)
	}
	return 0
}

// slipLine follows powder from a pixel to one side and upwards, as soil gives way
// before a blade, and returns the first air or liquid outside an area. The nearest
// room would be along the body's face, and the powder would climb that.
func (m *Medium) slipLine(area *grid.Grid, p image.Point, side int) (image.Point, bool) {
	const longest = 128
	open := func(p image.Point) bool {
		material := m.store.At(p.X, p.Y)
		return p.In(m.store.Bounds()) && (material == store.Air || m.store.Loose.Sees(material)) && (area.Get(p.X, p.Y) || !m.cover.Covers(p.X, p.Y))
	}
	for i := range longest {
		next, other := p.Add(image.Pt(side, 0)), p.Add(image.Pt(0, -1))
		if i%3 == 2 && !area.Get(p.X, p.Y) {
			next, other = other, next
		}
		if p = next; !open(p) {
			if p = other; !open(p) {
				break
			}
		}
		if material := m.store.At(p.X, p.Y); !area.Get(p.X, p.Y) && (material == store.Air || m.liquid.Sees(material)) {
			return p, true
		}
	}
	return p, false
}

const (
	// PloughSpeed is the speed, in pixels a step, up to which firm powder is as hard as ground.
	PloughSpeed = 1.0

	// deepestBite is the furthest that a body ploughs in a step.
	deepestBite = 12

	// Powder resists as Poncelet's law has it, with a term for inertia and one for
	// strength. A grain takes momentum for grainInertia grains, and a bite with the
	// body's whole width brakes at strength times gravity, so that nothing sinks for ever.
	grainInertia = 3
	strength     = 3
)

// A Plough is a body that is faster than PloughSpeed.
type Plough struct {
	Footprint *grid.Grid
	Velocity  collide.Vec
	Mass      float64
	Gravity   float64 // its size
}

// Plough clears the firm powder from a body's path for this step, and returns the fraction
// of its speed that the body keeps. It never brakes it below PloughSpeed.
func (m *Medium) Plough(p *Plough, density *[256]float64) (kept float64) {
	speed, body := p.Velocity.Len(), p.Footprint
	direction, reach := p.Velocity.Scale(1/speed), min(int(speed)+1, deepestBite)
	offset := func(distance int) image.Point {
		return image.Pt(int(math.Round(direction.X*float64(distance))), int(math.Round(direction.Y*float64(distance))))
	}
	r := body.Rect().Union(body.Rect().Add(offset(reach)))
	if body.Rect().Empty() || !m.mayHold(r, &m.bearing) {
		return 1
	}
	m.firm.Reset(r)
	for y := r.Min.Y; y < r.Max.Y; y += store.TileSize {
		for x := r.Min.X; x < r.Max.X; x += store.TileSize {
			var window store.Plane
			m.AddFirm(window[:], image.Pt(x, y))
			m.firm.OrColumn(window[:], x, y)
		}
	}
	if m.firm.Empty() {
		return 1
	}
	m.read(&m.base, r, &m.store.Static)
	m.cover.Read(&m.covered, r)
	m.area.Reset(r)

	width, walls := math.Sqrt(float64(max(body.Count(), 1))), m.base.Overlap(body, image.Point{}, false)
	left, grains, mass := speed, 0, 0.0
	for distance := 1; distance <= reach && float64(distance) < left+1; distance++ {
		if m.base.Overlap(body, offset(distance), false) > walls {
			break
		}
		m.seen.Reset(r)
		m.seen.Or(body, offset(distance))
		m.todo.Reshape(r)
		m.todo.SetBoth(&m.seen, &m.firm)
		for q := range m.todo.Points() {
			grains++
			mass += density[m.store.At(q.X, q.Y)]
		}
		slowed := speed * p.Mass / (p.Mass + float64(grainInertia*mass))
		square := float64(slowed*slowed) - 2*strength*p.Gravity*float64(grains)/width
		if square < PloughSpeed*PloughSpeed {
			break
		}
		left = math.Sqrt(square)
		m.firm.SetOnly(&m.firm, &m.seen)
		m.area.Or(&m.seen, image.Point{})
	}
	if left < speed && grains > 0 {
		m.area.SetOnly(&m.area, &m.covered)
		m.clearPowder(&m.area, body, p.Velocity)
		return left / speed
	}
	return 1
}
