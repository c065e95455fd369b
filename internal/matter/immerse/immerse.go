// Package immerse is where rigid bodies meet powder and liquid, pixel by pixel. A
// body comes to it as its footprint: the pixels of the map that it covers.
//
//	firm.go      which powder is ground to bodies
//	powder.go    pushing powder out of a body, and out of a fast one's way
//	shed.go      which powder falls freely
//	cargo.go     what a body holds and bears, and carrying that with it
//	hull.go      how much a body displaces below a waterline
//
// Nothing here is state: each result follows from the map's pixels and the cover.
package immerse

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/batch"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Medium is the loose matter of one map, and scratch space to work on it.
type Medium struct {
	editor *edit.Editor
	store  *store.Store
	cover  *cover.Cover

	// A liquid that bodies meet counts as a powder here.
	powder, liquid store.Filter
	bearing        store.Filter // the powders that bodies meet

	// Windows on the map.
	grains, base, covered, seen grid.Grid
	todo, area, firm            grid.Grid
	kept, load                  grid.Grid

	side    cover.Side
	flood   grid.Flood
	buffers [2]store.Plane
	writes  *batch.Batch
	misfits []item
	ousted  []item
}

// New returns the medium of a map, in which bodies meet what a resolved filter sees.
func New(e *edit.Editor, c *cover.Cover, met store.Filter) *Medium {
	s := e.Store()
	m := &Medium{editor: e, store: s, cover: c, liquid: s.Liquid.And(met.Not()), bearing: s.Loose.And(met)}
	m.powder, m.writes = s.Loose.And(m.liquid.Not()), batch.New(s)
	return m
}

// Yielding returns the liquids that bodies float in.
func (m *Medium) Yielding() store.Filter { return m.liquid }

// Floats reports whether a material is one of those.
func (m *Medium) Floats(material store.Material) bool {
	return material != store.Air && m.liquid.Sees(material)
}

// read makes g the pixels of r that f sees.
func (m *Medium) read(g *grid.Grid, r image.Rectangle, f *store.Filter) {
	g.Reshape(r)
	m.store.Read(g, f, &m.buffers)
}

// mayHold is false only if r has no pixel that f sees. As a tile may list materials
// that it has lost, it can spare work but must not decide a result.
func (m *Medium) mayHold(r image.Rectangle, f *store.Filter) bool {
	others := f.Not()
	for place := range store.TilesOver(r) {
		if m.store.TileAt(place).Hides(&others) {
			return true
		}
	}
	return false
}

// Under returns a hash of where a footprint covers loose pixels, or 0 if it covers none.
func (m *Medium) Under(body *grid.Grid) (hash uint64) {
	if !m.mayHold(body.Rect(), &m.store.Loose) {
		return 0
	}
	m.read(&m.area, body.Rect(), &m.store.Loose)
	m.area.SetBoth(&m.area, body)
	for p := range m.area.Points() {
		hash += store.Scramble(uint64(p.Y)<<32 | uint64(p.X+1))
	}
	return hash
}

// Clear moves all that is loose out of a footprint, to the nearest room. It is for a body that takes part in no step.
func (m *Medium) Clear(body *grid.Grid) {
	if m.PushPowder(body, collide.Vec{}); m.mayHold(body.Rect(), &m.liquid) {
		m.evict(body, m.liquid)
	}
}

// evict moves what f sees out of a footprint. The search floods all of the body that it
// may cross, so it first tries only the part near each pixel, which is nearly always enough.
func (m *Medium) evict(body *grid.Grid, f store.Filter) {
	for _, reach := range [...]int{2, 8} {
		m.read(&m.seen, body.Rect(), &f)
		m.seen.SetBoth(&m.seen, body)
		m.area.Reset(body.Rect())
		for p := range m.seen.Points() {
			for y := p.Y - reach; y <= p.Y+reach; y++ {
				m.area.SetRun(y, p.X-reach, p.X+reach+1)
			}
		}
		m.area.SetBoth(&m.area, body)
		if m.displace(&m.area, f) == 0 {
			return
		}
	}
	m.displace(body, f)
}

// displace moves what f sees out of an area, and returns how many pixels found no room.
func (m *Medium) displace(area *grid.Grid, f store.Filter) (stuck int) {
	return m.editor.Displace(area.Extent(), func(place image.Point, pixels *store.Plane) {
		corner := store.Corner(place)
		area.Read(pixels[:], corner.X, corner.Y)
	}, f, &m.cover.Obstacles)
}
