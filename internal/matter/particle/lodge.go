package particle

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// searchBudget is how many words of pixels the searches for room may read in a step, before no more are started.
const searchBudget = 1 << 15

// A resort is how far a pixel of powder or liquid goes for room. Each is tried only if those before it find none.
type resort uint8

const (
	roundBodies   resort = iota // through loose matter alone
	pastBodies                  // by their seams
	underBodies                 // where it waits, as in a sealed and full tank
	throughGround               // its pocket is sealed and full
	throughRock                 // and so is all that indestructible walls enclose
	resorts
)

// strand deals with a particle that can neither fly on nor land at a pixel. Powder and liquid go to the
// nearest room, or past the budget wait for the next step. They are lost only if all the map is full.
func (f *Flight) strand(p *Particle, at image.Point) fate {
	switch {
	case !f.isLoose(p) || p.Fades || f.dry:
		return lost
	case f.searched > searchBudget:
		p.Velocity, p.Age = collide.Vec{}, MaxAge
		return flying
	case f.lodge(p.Material, at):
		return landed
	}
	return lost
}

// Lodge puts particles of powder and liquid in the nearest room at once.
func (f *Flight) Lodge(particles []Particle, lose func(store.Material)) {
	for i := range particles {
		if p := &particles[i]; !f.lodge(p.Material, pixelOf(p.Position)) {
			lose(p.Material)
		}
	}
	f.finish(lose)
}

// lodge puts a loose pixel in the room nearest to a place, and reports whether there is any.
func (f *Flight) lodge(m store.Material, from image.Point) bool {
	s := f.store
	from = image.Pt(min(max(from.X, 0), s.Width-1), min(max(from.Y, 0), s.Height-1))
	for how := range resorts {
		if how == pastBodies && f.cover.ChamberAt(from.X, from.Y) >= 0 {
			continue
		}
		taken := &s.Dense
		if how <= pastBodies && !s.Liquid.Sees(m) {
			taken = &s.Solid // a grain takes the place of liquid
		}
		if at, found := f.findRoom(from, how, taken); found {
			if !f.vacate(at) {
				f.crowdedOut = append(f.crowdedOut, s.Take(at.X, at.Y))
			}
			s.Put(at.X, at.Y, m)
			f.sky.add(at.X, at.Y)
			return true
		}
	}
	return false
}

// findRoom looks in ever larger windows for a pixel that is not taken, and in no chamber but that of the start.
func (f *Flight) findRoom(from image.Point, how resort, taken *store.Filter) (at image.Point, found bool) {
	s := f.store
	for reach := 4; ; reach *= 4 {
		window := geom.PixelRect(from).Inset(-reach)
		r := window.Intersect(s.Bounds())
		f.cover.Read(&f.covered, r)
		f.floodFrom(from, how)
		f.searched += len(f.pocket.Words())
		whole := r == s.Bounds() || f.pocket.Extent().In(window.Inset(1))

		s.Read(&f.room, taken, &f.buffers)
		f.pocket.SetOnly(&f.pocket, &f.room)
		switch slot := f.cover.ChamberAt(from.X, from.Y); {
		case how != underBodies:
			f.pocket.SetOnly(&f.pocket, &f.covered)
		case slot >= 0:
			cover.Lining(&f.room, f.cover.Chambers(slot), f.cover.Footprint(slot))
			f.pocket.And(&f.room, image.Point{})
		default:
			f.pocket.SetBoth(&f.pocket, &f.covered)
		}
		f.cover.EraseChambers(&f.pocket, from)
		if at, found = nearest(&f.pocket, from); found || whole {
			return at, found
		}
	}
}

// floodFrom makes f.pocket what can be reached from a pixel, within the rectangle of f.covered.
func (f *Flight) floodFrom(from image.Point, how resort) {
	r := f.covered.Rect()
	walls := f.store.Static
	if how == throughGround {
		walls = walls.And(f.store.Destructible.Not())
	}
	if f.room.Reset(r); how != throughRock {
		f.store.Read(&f.room, &walls, &f.buffers)
	}
	if how == roundBodies {
		f.room.Or(&f.covered, image.Point{})
	}
	for c := range f.room.Strips() {
		strip, columns := f.room.Strip(c), f.room.StripBits(c)
		for y, walls := range strip {
			strip[y] = columns &^ walls
		}
	}
	f.room.Set(from.X, from.Y, true)
	f.pocket.Reset(r)
	f.flood.Add(&f.room, from.X, from.Y)
	f.flood.Run(&f.room, &f.pocket, false)
}

// nearest returns the set pixel that is nearest to a place, and of several the first in reading order.
func nearest(g *grid.Grid, to image.Point) (at image.Point, found bool) {
	least := int64(math.MaxInt64)
	try := func(x, y int) {
		if dx, dy := int64(x-to.X), int64(y-to.Y); dx*dx+dy*dy < least {
			at, found, least = image.Pt(x, y), true, dx*dx+dy*dy
		}
	}
	r := g.Extent()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if x, set := g.Previous(to.X, y); set {
			try(x, y)
		}
		if x, set := g.Next(to.X, y); set {
			try(x, y)
		}
	}
	return at, found
}
