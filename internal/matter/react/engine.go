package react

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Pixels are those of the map or of a body, in tiles from (0, 0).
type Pixels interface {
	At(x, y int) store.Material

	// AppendMaterials appends those that a tile has, and perhaps others, but not Air.
	AppendMaterials(dst []store.Material, place image.Point) []store.Material

	// Rows is [store.Tile.MaterialRows], for a material that may be Air.
	Rows(place image.Point, m store.Material, top, bottom int, buffer *store.Plane) *store.Plane
}

// An Engine runs a table on one map and its bodies. It keeps scratch space and which tiles are
// awake, neither of which affects a result.
//
// A step is Begin, RollMap, RollBody for each body that may react, Resolve, WriteMap and EachChangedBody.
type Engine struct {
	table *Table
	store *store.Store
	level Body // the map
	seed  uint64

	// seen is the materials that there have been, and live those that could react among them.
	seen, live Set
	inMap      Set          // those of seen that the map has had
	held       store.Filter // the same, as the store last gave it

	awake, touched store.TileSet // the second is scratch, but for what Resume leaves in it
	changed, keys  []store.Key
	revision       uint64
	changes        []image.Rectangle

	view view
	ledger
	hits, taken store.Sparse
	pixels      []Change
}

// New returns the engine of a map. The air under obstacles, which may be nil, does not react.
func New(t *Table, s *store.Store, obstacles *displace.Obstacles) *Engine {
	e := &Engine{table: t, store: s, level: Body{Pixels: &mapPixels{&s.State, obstacles}}}
	e.index = map[sheetKey]*sheet{}
	e.held = store.Only()
	e.See(store.Air)
	return e
}

// See notes that a material is about, and reports whether it could react with any that has been.
// In each step, show it those of the bodies that have changed before any is rolled.
func (e *Engine) See(m store.Material) (live bool) {
	if !e.seen.Has(m) {
		e.seen.Add(m)
		if e.live.addAll(&e.table.partners[m]); e.table.decays[m] != nil {
			e.live.Add(m)
		}
	}
	return e.live.Has(m)
}

// AirReacts reports whether anything has been seen that reacts with air. Until then the obstacles need not be current.
func (e *Engine) AirReacts() bool { return e.live.Has(store.Air) }

// Wake notes that the obstacles in r, which is inside the map, have changed.
func (e *Engine) Wake(r image.Rectangle) {
	if e.AirReacts() {
		e.awake.AddRect(r.Inset(-1).Intersect(e.store.Bounds()))
	}
}

// Begin starts a step, whose number decides the rolls.
func (e *Engine) Begin(step uint64) {
	e.seed = mix.In(0, step)
	e.reset()
	if held := e.store.Held(); held != e.held {
		e.held = held
		for _, m := range e.store.Materials {
			if held.Sees(m) {
				e.See(m)
				e.inMap.Add(m)
			}
		}
	}
}

// findChanged lists the tiles that have changed since the last step, and those beside them.
func (e *Engine) findChanged() {
	// Whatever brings a material to life is a change itself, and wakes what is round it.
	if e.changed = e.changed[:0]; e.revision == e.store.Revision() || !e.inMap.meets(&e.live) {
		e.revision, e.changed = e.store.Revision(), e.touched.Drain(e.changed)
		return
	}
	e.changes, e.revision = e.store.AppendChanges(e.changes[:0], e.revision), e.store.Revision()
	if slices.Contains(e.changes, e.store.Bounds()) { // which may be vast, and mostly air
		e.changes = e.changes[:0]
		for place := range e.store.Occupied() {
			e.changes = append(e.changes, store.TileBounds(place))
		}
	}
	for _, r := range e.changes {
		e.touched.AddRect(r.Inset(-1).Intersect(e.store.Bounds()))
	}
	e.changed = e.touched.Drain(e.changed)
}

// RollMap makes the rolls within the map, and reports whether there were any. It calls
// changed for each tile where something may have come to react with a body.
func (e *Engine) RollMap(changed func(tile image.Rectangle)) (active bool) {
	e.findChanged()
	withAir := e.AirReacts()
	for _, key := range e.changed {
		holdsLive := false
		for m := range e.store.TileAt(key.Place()).Materials() {
			holdsLive = holdsLive || e.live.Has(m)
		}
		if holdsLive {
			changed(store.TileBounds(key.Place()))
		}
		if holdsLive || withAir {
			e.awake.Add(key.Place())
		}
	}
	e.keys = e.awake.Drain(e.keys[:0])
	for _, key := range e.keys {
		if e.look(&e.level, key.Place()) && e.rollTile() {
			e.awake.Add(key.Place())
			active = true
		}
	}
	return active
}

// mapPixels are those of a map. What is outside it is nothing, not even air.
type mapPixels struct {
	*store.State
	obstacles *displace.Obstacles
}

func (p *mapPixels) AppendMaterials(dst []store.Material, place image.Point) []store.Material {
	for m := range p.TileAt(place).Materials() {
		dst = append(dst, m)
	}
	return dst
}

func (p *mapPixels) Rows(place image.Point, m store.Material, top, bottom int, buffer *store.Plane) *store.Plane {
	t := p.TileAt(place)
	if m != store.Air {
		return t.MaterialRows(m, top, bottom, buffer)
	}
	inside := store.TileBounds(place).Intersect(p.Bounds())
	end := min(max(inside.Dy(), top), bottom)
	grid.AndNot(buffer[top:end], store.FullPlane[top:], t.Solid(buffer)[top:])
	if covered := p.obstacles.Tile(place); covered != &store.ClearPlane {
		grid.AndNot(buffer[top:end], buffer[top:], covered[top:])
	}
	for y := top; y < end && inside.Dx() < store.TileSize; y++ {
		buffer[y] &= grid.Span(0, inside.Dx())
	}
	clear(buffer[end:bottom])
	return buffer
}
