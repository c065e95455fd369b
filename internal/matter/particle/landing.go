package particle

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

const (
	// A bounce keeps these fractions of the speed into the surface and along it.
	restitution = 0.25
	slip        = 0.6

	// A solid particle that comes down faster than landingSpeed bounces first.
	landingSpeed = 2.5

	// One that cannot land where it has come down hops on, at least this fast upwards and sideways.
	hopSpeed = 0.6

	// What a bounce and a pixel of rolling add to the age.
	bounceAge = 60
	rollAge   = 4
)

// strike deals with a particle at a pixel, whose step into the next is stopped by a cell.
func (f *Flight) strike(p *Particle, at, step image.Point, by cell) fate {
	if p.Fades && (step == f.down || by == liquid || f.down == image.Point{}) {
		return lost
	}
	p.Position = geom.Middle(at)
	normal := collide.VecFromPoint(step)
	impact, weightless := p.Velocity.Dot(normal), f.down == image.Point{}
	alights := step == f.down && (impact < landingSpeed || f.store.Liquid.Sees(p.Material))
	if alights && !f.isLoose(p) && f.roll(p, at) {
		return flying
	}
	if (alights || weightless || by == liquid) && f.land(p, at) {
		return landed
	}
	along := p.Velocity.Sub(normal.Scale(impact)).Scale(slip)
	rebound := float64(impact * restitution)
	if alights || weightless {
		rebound = max(rebound, hopSpeed)
	}
	if side := collide.VecFromPoint(f.sideOf(p)); alights && math.Abs(along.Dot(side)) < hopSpeed {
		along = side.Scale(hopSpeed)
	}
	p.Velocity, p.Age = along.Sub(normal.Scale(rebound)), min(p.Age+bounceAge, MaxAge)
	return flying
}

// roll sends a static particle off a point or an edge, so that debris makes heaps and not needles.
func (f *Flight) roll(p *Particle, at image.Point) bool {
	side := f.sideOf(p)
	for _, step := range [...]image.Point{side, side.Mul(-1)} {
		if beside := at.Add(step); f.cellAt(p, beside) < body && f.cellAt(p, beside.Add(f.down)) < body {
			p.Position, p.Age = geom.Middle(beside), min(p.Age+rollAge, MaxAge)
			p.Velocity = collide.VecFromPoint(f.down).Scale(hopSpeed).Add(collide.VecFromPoint(step).Scale(hopSpeed / 4))
			return true
		}
	}
	return false
}

// land puts a particle in the map at a pixel that is not static, if it can.
func (f *Flight) land(p *Particle, at image.Point) bool {
	if f.dry {
		return true
	}
	s, loose, covered := f.store, f.isLoose(p), f.cover.Covers(at.X, at.Y)
	if !at.In(s.Bounds()) || !loose && (covered || !f.attaches(p.Material, at)) || !f.vacate(at) {
		return false
	}
	s.Put(at.X, at.Y, p.Material)
	f.sky.add(at.X, at.Y)
	if covered {
		f.sky.forget()
		f.editor.Displace(geom.PixelRect(at), func(place image.Point, area *store.Plane) {
			*area = *f.cover.Obstacles.Tile(place)
		}, s.Loose, &f.cover.Obstacles)
	}
	if loose {
		return true
	}
	f.built = true
	if f.editor.Picture().Art != nil {
		x, y := at.X&store.TileMask, at.Y&store.TileMask
		row := [1]uint64{1 << x}
		pixels.Put(s.Paint(store.PlaceOf(at), y, row[:]).Row(y), x, p.Color)
	}
	return true
}

// attaches reports whether a static pixel would be part of a larger piece, and so no crumb.
// A crumb is of destructible ground, so rock holds only rock.
func (f *Flight) attaches(m store.Material, at image.Point) bool {
	holds := &f.store.Destructible
	if !holds.Sees(m) {
		holds = &f.store.Static
	}
	for _, step := range [...]image.Point{{0, 1}, {-1, 0}, {1, 0}, {0, -1}} {
		if other := f.store.At(at.X+step.X, at.Y+step.Y); other != store.Air && holds.Sees(other) {
			return true
		}
	}
	return false
}

// vacate moves any loose pixel away from a place, and reports whether that is then air.
func (f *Flight) vacate(at image.Point) bool {
	s := f.store
	if s.At(at.X, at.Y) == store.Air {
		return true
	}
	if y, ok := f.cover.Surface(&s.State, at.X, at.Y); ok {
		s.Put(at.X, y, s.Take(at.X, at.Y))
		f.sky.add(at.X, y)
		return true
	}
	f.sky.forget()
	return f.editor.Displace(geom.PixelRect(at), func(place image.Point, area *store.Plane) {
		if place == store.PlaceOf(at) {
			area[at.Y&store.TileMask] = 1 << (at.X & store.TileMask)
		}
	}, s.Static.Not(), &f.cover.Obstacles) == 0
}
