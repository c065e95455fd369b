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
	if by == body && f.store.Liquid.Sees(p.Material) {
		f.sink.Splash(p, at.Add(step))
	}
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
	if s.Liquid.Sees(p.Material) && (f.sink.Flows() || covered || s.At(at.X, at.Y) != store.Air) {
		p.Position = geom.Middle(at)
		f.poured = append(f.poured, *p)
		return true
	}
	if covered {
		return loose && f.searched <= searchBudget && f.lodge(p.Material, at)
	}
	exit, fits := at, at.In(s.Bounds()) && (loose || f.attaches(p.Material, at) && !f.wouldTrapLiquid(at))
	if fits && !loose {
		exit, fits = f.exitFrom(at)
	}
	if !fits || !f.vacate(at) {
		return false
	}
	s.Put(at.X, at.Y, p.Material)
	f.sky.add(at.X, at.Y)
	if loose {
		return true
	}
	f.filled = append(f.filled, filling{at, exit})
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
	if f.drain(at) {
		return true
	}
	for above := at.Sub(image.Pt(0, 1)); above.Y >= 0 && !f.cover.Covers(above.X, above.Y); above.Y-- {
		if f.drain(above) {
			s.Put(above.X, above.Y, s.Take(at.X, at.Y))
			f.sky.add(above.X, above.Y)
			return true
		}
		if s.Static.Sees(s.At(above.X, above.Y)) {
			break
		}
	}
	// This search ends at the nearest liquid too, so it stays within the heap.
	f.sky.forget()
	f.editor.Displace(geom.PixelRect(at), func(place image.Point, area *store.Plane) {
		if place == store.PlaceOf(at) {
			area[at.Y&store.TileMask] = 1 << (at.X & store.TileMask)
		}
	}, s.Static.Not().And(s.Liquid.Not()), &f.cover.Obstacles)
	return f.drain(at)
}

// drain gives the sink any liquid at a place, and reports whether that is then air.
func (f *Flight) drain(at image.Point) bool {
	m := f.store.At(at.X, at.Y)
	if m != store.Air && f.store.Liquid.Sees(m) {
		f.poured = append(f.poured, Particle{Position: geom.Middle(at), Material: f.store.Take(at.X, at.Y)})
		return true
	}
	return m == store.Air
}

// Rebuff sends a drop that has found no room on with a hop, to the side that a number from 0 to 1
// chooses. One that has grown too old goes to the nearest room instead.
func Rebuff(p *Particle, side float64) {
	p.Velocity, p.Age = collide.Vec{X: float64(hopSpeed * (float64(4*side) - 2)), Y: -hopSpeed}, min(p.Age+bounceAge, MaxAge)
}
