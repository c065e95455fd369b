package immerse

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/store"
)

// PushPowder moves the powder under a footprint to the nearest room outside all bodies.
func (m *Medium) PushPowder(body *grid.Grid) {
	if !m.mayHold(body.Rect(), &m.powder) {
		return
	}
	m.read(&m.area, body.Rect(), &m.powder)
	m.area.SetBoth(&m.area, body)
	// Grains leave on the side where they were met, and cross the body only if that is full.
	if !m.area.Empty() && m.displace(&m.area, m.powder) > 0 {
		m.displace(body, m.powder)
	}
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
		m.displace(&m.area, m.powder)
		return left / speed
	}
	return 1
}
