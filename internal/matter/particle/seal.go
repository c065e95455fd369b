package particle

import (
	"image"

	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
)

// Particles do not meet, so static ones could land all round a loose one, whose only way on would be through the ground.

// pocketReach is the radius of the largest pocket that a landing pixel looks for.
const pocketReach = 16

// A filling is a pixel in which a static particle has landed in this step, and a side neighbour that was then open.
type filling struct{ at, exit image.Point }

// ring is the neighbours of a pixel in order round it. The even ones are at its sides.
var ring = [...]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// exitFrom returns an open side neighbour of a pixel. It fails if a static pixel there would seal a small pocket.
func (f *Flight) exitFrom(at image.Point) (exit image.Point, found bool) {
	s := f.store
	var open [len(ring)]bool
	for i, step := range ring {
		p := at.Add(step)
		open[i] = p.In(s.Bounds()) && !s.HasAt(p, &s.Static)
	}
	ways := make([]image.Point, 0, len(ring)/2) // one for each stretch of the ring
	for i := 0; i < len(ring); i += 2 {
		if open[i] && (!open[i+1] || !open[(i+2)%len(ring)]) {
			ways = append(ways, at.Add(ring[i]))
		}
	}
	if len(ways) == 0 {
		return at.Add(ring[0]), open[0]
	}
	for i := 0; len(ways) > 1 && i < len(ways); i++ {
		if f.readOpen(at, &s.Static); f.isPocket(ways[i], at) {
			return exit, false
		}
	}
	return ways[0], true
}

// wouldTrapLiquid reports whether a static pixel might leave liquid with nowhere to go: that in a
// small, full pocket, or that which has just been poured near it and has yet to take up its room.
func (f *Flight) wouldTrapLiquid(at image.Point) bool {
	const near, latest = 3, 16
	for i := max(len(f.poured)-latest, 0); i < len(f.poured); i++ {
		if f.poured[i].Position.Pixel().In(geom.PixelRect(at).Inset(-near)) {
			return true
		}
	}
	s := f.store
	if !s.HasAt(at, &s.Liquid) {
		return false
	}
	if f.readOpen(at, &s.Solid); !f.isPocket(at) {
		return false
	}
	s.Read(&f.room, &s.Dense, &f.buffers)
	return f.pocket.Overlap(&f.room, image.Point{}, false) == f.pocket.Count()
}

// readOpen makes f.room the pixels near a place that a filter does not see.
func (f *Flight) readOpen(at image.Point, walls *store.Filter) {
	f.room.Reshape(geom.PixelRect(at).Inset(-pocketReach))
	f.store.Read(&f.room, walls, &f.buffers)
	for y, solid := range f.room.Strip(0) {
		f.room.Strip(0)[y] = f.room.StripBits(0) &^ solid
	}
}

// isPocket makes f.pocket the part of f.room that has a pixel, once some are shut, and reports whether that is closed.
func (f *Flight) isPocket(from image.Point, shut ...image.Point) bool {
	for _, p := range shut {
		f.room.Set(p.X, p.Y, false)
	}
	f.pocket.Reset(f.room.Rect())
	f.flood.Add(&f.room, from.X, from.Y)
	f.flood.Run(&f.room, &f.pocket, false)
	return f.pocket.Extent().In(f.room.Rect().Inset(1))
}

// unbury moves a loose particle out of the pixels that have been filled in this step.
func (f *Flight) unbury(p *Particle) {
	at := pixelOf(p.Position)
	if len(f.filled) == 0 || !f.isLoose(p) || !f.store.HasAt(at, &f.store.Static) {
		return
	}
	for _, pixel := range f.filled {
		if pixel.at == at {
			at, p.Position = pixel.exit, geom.Middle(pixel.exit)
		}
	}
}
