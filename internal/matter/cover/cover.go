// Package cover keeps which pixels of a map lie under rigid bodies, for the loose
// matter and the flying pixels that must not enter them. It is a cache: it follows
// from the bodies' pixels, poses and sleep alone, and its cost follows those that move.
package cover

import (
	"cmp"
	"image"
	"slices"

	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Cover is the footprints of bodies, which are numbered by slot, and their union.
type Cover struct {
	// Obstacles is the union, as package flow takes it.
	Obstacles displace.Obstacles

	bounds     image.Rectangle
	footprints []*footprint
	tiles      store.Table[tile]
	stale      []image.Point
	epoch      uint64 // a footprint or a tile of an earlier one is shared: see fork.go

	open  grid.Grid
	flood grid.Flood
}

type footprint struct {
	epoch   uint64
	covered grid.Grid
	pixels  *grid.Grid // nil if the slot is free
	border  []edge
	pinches []pinch
	pose    geom.Pose
	asleep  bool

	held, chambers grid.Grid
	holds, hollow  bool // each is not empty
	shut           bool
}

type tile struct {
	epoch   uint64
	covered store.Plane
	asleep  store.Plane // the part of that under sleeping bodies
	slots   []int32     // of the footprints whose rectangles reach into it
	hollow  bool        // some of those have chambers
	stale   bool
}

// New returns the cover of a map with no bodies.
func New(r *store.Rules) *Cover { return &Cover{bounds: r.Bounds(), tiles: store.NewTable[tile](r)} }

// Place puts a body's pixels, which never change, at a pose in the map. Nil pixels
// empty the slot. The union follows at the next [Cover.Flush].
func (c *Cover) Place(slot int32, pixels *grid.Grid, pose geom.Pose, asleep bool) {
	for len(c.footprints) <= int(slot) {
		c.footprints = append(c.footprints, &footprint{epoch: c.epoch})
	}
	f := c.footprints[slot]
	if f.pixels == pixels && f.pose == pose && f.asleep == asleep {
		return
	}
	f = c.ownFootprint(slot)
	for place := range store.TilesOver(f.covered.Rect()) {
		t := c.touch(place)
		i, last := slices.Index(t.slots, slot), len(t.slots)-1
		t.slots[i], t.slots = t.slots[last], t.slots[:last]
	}
	if pixels == nil {
		*f = footprint{epoch: c.epoch}
		return
	}
	if f.pixels != pixels {
		f.border, f.pinches = appendBorder(f.border[:0], pixels), appendPinches(f.pinches[:0], pixels)
	}
	f.pixels, f.pose, f.asleep = pixels, pose, asleep
	f.rasterize(c.bounds)
	f.holds = findHolds(&f.held, &f.covered)
	f.hollow = f.holds && c.findChambers(f)
	for place := range store.TilesOver(f.covered.Rect()) {
		t := c.touch(place)
		t.slots = append(t.slots, slot)
	}
}

// touch returns the tile at a place, and lists it for the next Flush.
func (c *Cover) touch(place image.Point) *tile {
	t := c.tiles.At(place.X, place.Y)
	if shared := t; t == nil || t.epoch != c.epoch {
		if t = new(tile); shared != nil {
			*t = *shared
			t.slots = slices.Clone(t.slots)
		}
		t.epoch = c.epoch
		c.tiles.Set(place, t, c.epoch)
	}
	if !t.stale {
		t.stale, c.stale = true, append(c.stale, place)
	}
	return t
}

// Flush brings the union up to date, and reports rectangles round what has changed in it.
func (c *Cover) Flush(changed func(image.Rectangle)) {
	var one store.Plane
	for _, place := range c.stale {
		t, corner := c.tiles.At(place.X, place.Y), store.Corner(place)
		flipped, wasAsleep := t.covered, t.asleep
		t.covered, t.asleep, t.hollow, t.stale = store.Plane{}, store.Plane{}, false, false
		for _, slot := range t.slots {
			f := c.footprints[slot]
			if t.hollow = t.hollow || f.hollow; f.shut {
				f.chambers.Read(one[:], corner.X, corner.Y)
				grid.Or(t.covered[:], t.covered[:], one[:])
			}
			top, bottom := store.RowsOf(f.covered.Rect().Intersect(store.TileBounds(place)))
			if f.covered.Read(one[top:bottom], corner.X, corner.Y+top) == 0 {
				continue
			}
			grid.Or(t.covered[top:bottom], t.covered[top:], one[top:])
			if f.asleep {
				grid.Or(t.asleep[top:bottom], t.asleep[top:], one[top:])
			}
		}
		if grid.Xor(flipped[:], flipped[:], t.covered[:])|grid.Xor(wasAsleep[:], wasAsleep[:], t.asleep[:]) != 0 {
			grid.Or(flipped[:], flipped[:], wasAsleep[:])
			c.Obstacles.Set(place, &t.covered)
			changed(flipped.Extent(place))
		}
	}
	c.stale = c.stale[:0]
}

// Footprint returns the pixels of the map whose centres lie in a body. It must not be written.
func (c *Cover) Footprint(slot int32) *grid.Grid { return &c.footprints[slot].covered }

// Tile returns the union in a tile, or nil if no body is near. It must not be written.
func (c *Cover) Tile(tx, ty int) *store.Plane {
	if t := c.tiles.At(tx, ty); t != nil && len(t.slots) > 0 {
		return &t.covered
	}
	return nil
}

// Covers reports whether a pixel lies in a body.
func (c *Cover) Covers(x, y int) bool {
	p := c.Tile(x>>store.TileShift, y>>store.TileShift)
	return p != nil && p[y&store.TileMask]>>(x&store.TileMask)&1 != 0
}

// SlotAt returns the lowest slot whose body covers a pixel, or -1.
func (c *Cover) SlotAt(x, y int) int32 {
	lowest := int32(-1)
	for _, slot := range c.SlotsIn(store.PlaceOf(image.Pt(x, y))) {
		if (lowest < 0 || slot < lowest) && c.footprints[slot].covered.Get(x, y) {
			lowest = slot
		}
	}
	return lowest
}

// SlotsIn returns, in no useful order, the slots of the footprints whose rectangles reach into a tile.
func (c *Cover) SlotsIn(place image.Point) []int32 {
	if t := c.tiles.At(place.X, place.Y); t != nil {
		return t.slots
	}
	return nil
}

// Read makes g the union over r.
func (c *Cover) Read(g *grid.Grid, r image.Rectangle) {
	g.Reshape(r)
	tx, shift := r.Min.X>>store.TileShift, uint(r.Min.X&store.TileMask)
	for y := r.Min.Y; y < r.Max.Y; y = store.NextTile(y) {
		top, ty := y&store.TileMask, y>>store.TileShift
		rows := min(store.TileSize-top, r.Max.Y-y)
		for i := range g.Strips() {
			left, right := cmp.Or(c.Tile(tx+i, ty), &store.ClearPlane), cmp.Or(c.Tile(tx+i+1, ty), &store.ClearPlane)
			grid.Funnel(g.Strip(i)[y-r.Min.Y:][:rows], left[top:], right[top:], shift, g.StripBits(i))
		}
	}
}

// AddAsleep sets the pixels of g that lie in sleeping bodies.
func (c *Cover) AddAsleep(g *grid.Grid) {
	for place := range store.TilesOver(g.Rect()) {
		if t, corner := c.tiles.At(place.X, place.Y), store.Corner(place); t != nil && len(t.slots) > 0 {
			g.OrColumn(t.asleep[:], corner.X, corner.Y)
		}
	}
}
