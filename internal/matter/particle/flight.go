package particle

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// mediumDrag is the fraction of its speed that a particle keeps each step in liquid or powder.
const mediumDrag = 0.85

// A Sink takes the liquid that comes down, or that a landing pixel pushes away.
type Sink interface {
	// Flows reports whether it takes every drop. If not, one that lands in air becomes a pixel there.
	Flows() bool

	Pour(p *Particle)

	// Splash is told of a drop that strikes a body at a pixel, before it lands or bounces.
	Splash(p *Particle, at image.Point)
}

// A Flight steps particles over one map. It holds no state.
type Flight struct {
	editor  *edit.Editor
	store   *store.Store
	cover   *cover.Cover
	sink    Sink
	gravity collide.Vec
	down    image.Point

	// ceiling is the least y of a move that needs no look at the top edge.
	ceiling int

	sky    sky
	filled []filling
	dry    bool // see preview.go

	poured []Particle // the drops that have come down in this step, which ground may yet land on

	searched   int              // words, for room, in this step
	crowdedOut []store.Material // gas that had nowhere to go

	room, pocket grid.Grid
	covered      grid.Grid
	flood        grid.Flood
	buffers      [2]store.Plane
}

// NewFlight returns the flight of particles over a map, whose bodies keep c current.
func NewFlight(e *edit.Editor, c *cover.Cover, sink Sink, gravity collide.Vec) *Flight {
	f := &Flight{editor: e, store: e.Store(), cover: c, sink: sink, gravity: gravity, down: Down(gravity)}
	if gravity.Y > 0 {
		f.ceiling = math.MinInt32 // what flies over the top comes back
	}
	return f
}

// A fate is how a particle's step ends.
type fate uint8

const (
	flying fate = iota
	landed
	lost
)

// Step moves the particles in order, and returns those still in flight, in the same
// storage. It commits those that land, and reports those that are lost.
func (f *Flight) Step(particles []Particle, lose func(store.Material)) []Particle {
	f.sky.survey(&f.store.State, f.cover, len(particles))
	kept, unmoved := 0, 0 // the survivors from unmoved on have yet to close up
	for i := 0; ; i++ {
		if i += f.sky.glide(particles[i:], f.gravity); i == len(particles) {
			break
		}
		p := &particles[i]
		p.Velocity = Limit(p.Velocity.Add(f.gravity))
		p.Age++
		if to := p.Position.Add(p.Velocity); p.Age < MaxAge && f.isOpen(pixelOf(p.Position), pixelOf(to)) {
			p.Position = to
		} else if end := f.fly(p); end != flying {
			if end == lost {
				lose(p.Material)
			}
			kept, unmoved = kept+copy(particles[kept:], particles[unmoved:i]), i+1
		}
	}
	kept += copy(particles[kept:], particles[unmoved:])
	for i := 0; i < kept && len(f.filled) > 0; i++ {
		f.unbury(&particles[i])
	}
	f.finish(lose)
	return particles[:kept]
}

// finish commits what has landed.
func (f *Flight) finish(lose func(store.Material)) {
	for i := range f.poured {
		f.unbury(&f.poured[i])
		f.sink.Pour(&f.poured[i])
	}
	for _, gas := range f.crowdedOut {
		lose(gas)
	}
	if len(f.filled) > 0 {
		f.store.Commit()
	} else {
		f.store.CommitLoose()
	}
	f.filled, f.poured, f.searched, f.crowdedOut = f.filled[:0], f.poured[:0], 0, f.crowdedOut[:0]
}

// isOpen reports whether the rectangle with two pixels at its corners is surely all air, outside bodies.
func (f *Flight) isOpen(a, b image.Point) bool {
	left, right, top, bottom := min(a.X, b.X), max(a.X, b.X), min(a.Y, b.Y), max(a.Y, b.Y)
	if left < 0 || right >= f.store.Width || top < f.ceiling || bottom >= f.store.Height {
		return false
	}
	for ty := top >> store.TileShift; ty <= bottom>>store.TileShift; ty++ {
		for tx := left >> store.TileShift; tx <= right>>store.TileShift; tx++ {
			t, bodies := f.store.Tile(tx, ty), f.cover.Tile(tx, ty)
			if t == nil && bodies == nil {
				continue
			}
			solid := t.Stored(new(store.Filter))
			if solid == nil {
				return false
			}
			if bodies == nil {
				bodies = solid
			}
			x, y := tx<<store.TileShift, ty<<store.TileShift
			var taken uint64
			for row := max(top-y, 0); row <= min(bottom-y, store.TileMask); row++ {
				taken |= solid[row] | bodies[row]
			}
			if taken&grid.Span(left-x, right+1-x) != 0 {
				return false
			}
		}
	}
	return true
}

// A cell is what a pixel is to a particle.
type cell uint8

const (
	air cell = iota
	liquid
	powder
	body
	wall    // a static pixel, or a closed edge
	outside // beyond an open edge; all are open to a static particle
)

func (f *Flight) isLoose(p *Particle) bool { return !f.store.Static.Sees(p.Material) }

func (f *Flight) cellAt(p *Particle, at image.Point) cell {
	s := f.store
	if at.X < 0 || at.X >= s.Width || at.Y < f.ceiling || at.Y >= s.Height {
		if !f.isLoose(p) || at.X < 0 && s.Open.Left || at.X >= s.Width && s.Open.Right || at.Y >= s.Height && s.Open.Bottom {
			return outside
		}
		return wall
	}
	switch m := s.At(at.X, at.Y); {
	case m != store.Air && s.Static.Sees(m):
		return wall
	case f.cover.Covers(at.X, at.Y):
		return body
	case m == store.Air || s.Gas.Sees(m):
		return air
	case s.Liquid.Sees(m):
		return liquid
	}
	return powder
}

// stops reports whether a particle cannot go from one cell into the next. A static
// one sinks through all that is loose, and a loose one rises through liquid. One
// that a body has overtaken flies on out of it.
func (f *Flight) stops(p *Particle, from, into cell) bool {
	switch into {
	case wall:
		return true
	case body:
		return from != body
	case powder:
		return f.isLoose(p)
	case liquid:
		return f.isLoose(p) && p.Velocity.Dot(f.gravity) >= 0
	case air, outside:
	}
	return false
}

// fly takes a particle through the pixels of its step, as Amanatides and Woo walk a grid.
func (f *Flight) fly(p *Particle) fate {
	f.unbury(p)
	at := pixelOf(p.Position)
	here := f.cellAt(p, at)
	if here == wall {
		at, here = f.stepOut(p, at)
		p.Position = geom.Middle(at)
	}
	switch {
	case here == outside:
		return lost
	case here == wall, p.Age >= MaxAge && f.store.Liquid.Sees(p.Material): // the sink may have sent it back
		return f.strand(p, at)
	case p.Age >= MaxAge || f.stops(p, here, here):
		if f.land(p, at) {
			return landed
		}
		return f.strand(p, at)
	case here == liquid || here == powder:
		p.Velocity = p.Velocity.Scale(mediumDrag)
	}
	to := p.Position.Add(p.Velocity)
	for end := pixelOf(to); at != end; {
		step := image.Pt(0, sign(p.Velocity.Y))
		if at.Y == end.Y || at.X != end.X && crossing(at.X, p.Position.X, p.Velocity.X) < crossing(at.Y, p.Position.Y, p.Velocity.Y) {
			step = image.Pt(sign(p.Velocity.X), 0)
		}
		next := f.cellAt(p, at.Add(step))
		if next == outside {
			return lost
		}
		if here == body && next < body && f.entersChamber(at, at.Add(step)) {
			next = wall
		}
		if f.stops(p, here, next) {
			return f.strike(p, at, step, next)
		}
		at, here = at.Add(step), next
	}
	p.Position = to
	return flying
}

// entersChamber reports whether a step leads from a body's wall into a chamber of that body.
func (f *Flight) entersChamber(from, to image.Point) bool {
	slot := f.cover.ChamberAt(to.X, to.Y)
	return slot >= 0 && f.cover.Footprint(slot).Get(from.X, from.Y)
}

// crossing returns when a move along one axis leaves a pixel.
func crossing(pixel int, start, speed float64) float64 {
	if speed > 0 {
		pixel++
	}
	return (float64(pixel) - start) / speed
}

// stepOut finds a place beside a pixel that has been filled while a particle was in
// it. That is on the particle's own side of any wall. Failing that, it stays in the wall.
func (f *Flight) stepOut(p *Particle, at image.Point) (image.Point, cell) {
	side := f.sideOf(p)
	up := image.Pt(side.Y, -side.X)
	if f.down != (image.Point{}) {
		up = f.down.Mul(-1)
	}
	for _, step := range [...]image.Point{up, side, side.Mul(-1), up.Mul(-1)} {
		if c := f.cellAt(p, at.Add(step)); c != wall {
			return at.Add(step), c
		}
	}
	return at, wall
}

// sideOf returns the step across gravity that a particle is heading in.
func (f *Flight) sideOf(p *Particle) image.Point {
	side := image.Pt(1, 0)
	if f.down.X != 0 {
		side = image.Pt(0, 1)
	}
	if speed := p.Velocity.Dot(collide.VecFromPoint(side)); speed < 0 || speed == 0 && p.Age&1 == 0 {
		return side.Mul(-1)
	}
	return side
}
