// Package displace moves powder and liquid out of the way of what is built or placed in it.
package displace

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// The sizes up to which a Displacer keeps its storage.
const (
	keptTiles  = 64
	keptPixels = 1 << 16
)

// An Area is a set of pixels, given a tile at a time. It sets those of a tile in
// pixels, which is clear. It may be asked for any tile of the map.
type Area func(place image.Point, pixels *store.Plane)

// A Displacer pushes loose pixels out of an area. The zero value is ready.
//
// It is a breadth-first search outwards from the area, by way of side neighbours, so
// nothing passes through a wall. The search adopts each pixel to be moved that it
// meets, and gives them, in that order, the free places that it meets.
type Displacer struct {
	store     *store.Store
	moving    store.Filter
	obstacles *Obstacles

	tiles   []*searchTile // the first len(index) are in use
	index   map[image.Point]*searchTile
	last    *searchTile
	inside  []pixel // the queue of the area's pixels, which go first
	outside []pixel
	adopted []pixel
	buffer  store.Plane
}

type pixel struct{ x, y int32 }

type searchTile struct {
	place   image.Point
	area    store.Plane
	open    store.Plane // what the search may enter, and has not
	free    store.Plane // what may be given away
	waiting store.Plane // to be moved, and not yet adopted
}

// Displace moves each pixel of area that moving sees, which must be loose, to the
// nearest air that is outside area and obstacles. The way there leads through air,
// liquid, gas and what moving sees, and crosses obstacles only within area. Liquid or gas that
// moving does not see serves as well as air, and takes the moved pixel's place; but gas is not
// put in liquid. Pixels that find no room stay, and it returns their number.
//
// Only pixels in the tiles over bounds are sure to be moved. The result depends on
// the arguments and the map's pixels alone. The caller commits the writes.
func (d *Displacer) Displace(s *store.Store, bounds image.Rectangle, area Area, moving store.Filter, obstacles *Obstacles) (stuck int) {
	d.store, d.moving, d.obstacles = s, moving, obstacles
	others := moving.Not()
	for place := range store.TilesOver(bounds.Intersect(s.Bounds())) {
		if !s.TileAt(place).Hides(&others) {
			continue
		}
		d.buffer = store.Plane{}
		if area(place, &d.buffer); d.buffer == store.ClearPlane {
			continue
		}
		t, corner := d.tile(place, area), store.Corner(place)
		for y := range t.waiting {
			for x := range grid.Bits(t.waiting[y]) {
				if t.waiting[y]>>x&1 != 0 { // a search may have adopted it since
					stuck += d.search(pixel{int32(corner.X + x), int32(corner.Y + y)}, area)
				}
			}
		}
	}
	d.release()
	return stuck
}

func (d *Displacer) release() {
	if len(d.tiles) > keptTiles || cap(d.inside)+cap(d.outside) > keptPixels {
		*d = Displacer{}
	}
	clear(d.index)
	d.store, d.obstacles, d.last = nil, nil, nil
}

// search moves the pixel start and all that it adopts, and returns how many found no room.
func (d *Displacer) search(start pixel, area Area) (stuck int) {
	d.inside, d.outside, d.adopted = d.inside[:0], d.outside[:0], d.adopted[:0]
	d.visit(start, area)
	nextInside, nextOutside, placed := 0, 0, 0
	for {
		for ; nextInside < len(d.inside); nextInside++ {
			d.expand(d.inside[nextInside], area)
		}
		if placed == len(d.adopted) || nextOutside == len(d.outside) {
			break
		}
		p := d.outside[nextOutside]
		nextOutside++
		if t, y, bit := d.locate(p, area); t.free[y]&bit != 0 {
			t.free[y] &^= bit
			d.exchange(d.adopted[placed], p)
			placed++
		}
		d.expand(p, area)
	}
	for _, queue := range [...][]pixel{d.inside, d.outside} {
		for _, p := range queue {
			t, y, bit := d.locate(p, area)
			t.open[y] |= bit
		}
	}
	return len(d.adopted) - placed
}

func (d *Displacer) exchange(from, to pixel) {
	s := d.store
	moving, fluid := s.Take(int(from.x), int(from.y)), s.At(int(to.x), int(to.y))
	s.Put(int(to.x), int(to.y), moving)
	if fluid != store.Air {
		s.Put(int(from.x), int(from.y), fluid)
	}
}

func (d *Displacer) expand(p pixel, area Area) {
	for _, q := range [...]pixel{{p.x, p.y + 1}, {p.x - 1, p.y}, {p.x + 1, p.y}, {p.x, p.y - 1}} {
		if uint(q.x) < uint(d.store.Width) && uint(q.y) < uint(d.store.Height) {
			d.visit(q, area)
		}
	}
}

func (d *Displacer) visit(p pixel, area Area) {
	t, y, bit := d.locate(p, area)
	if t.open[y]&bit == 0 {
		return
	}
	t.open[y] &^= bit
	if t.area[y]&bit == 0 {
		d.outside = append(d.outside, p)
		return
	}
	d.inside = append(d.inside, p)
	if t.waiting[y]&bit != 0 {
		t.waiting[y] &^= bit
		d.adopted = append(d.adopted, p)
	}
}

func (d *Displacer) locate(p pixel, area Area) (t *searchTile, row int, bit uint64) {
	if place := store.PlaceOf(image.Pt(int(p.x), int(p.y))); d.last == nil || d.last.place != place {
		d.last = d.tile(place, area)
	}
	return d.last, int(p.y & store.TileMask), 1 << (p.x & store.TileMask)
}

// tile returns the search's view of a tile, which it reads from the map the first time.
func (d *Displacer) tile(place image.Point, area Area) *searchTile {
	if t := d.index[place]; t != nil {
		return t
	}
	if d.index == nil {
		d.index = map[image.Point]*searchTile{}
	}
	if len(d.index) == len(d.tiles) {
		d.tiles = append(d.tiles, new(searchTile))
	}
	t := d.tiles[len(d.index)]
	d.index[place] = t
	t.place, t.area = place, store.Plane{}
	area(place, &t.area)

	tile, blocked := d.store.TileAt(place), d.obstacles.Tile(place)
	unyielding := d.store.Solid.Not().And(d.moving.Not()).Not()
	if d.moving.And(d.store.Dense) == store.Only() {
		unyielding = store.Filter{}
	}
	for y, occupied := range tile.Rows(&unyielding, 0, store.TileSize, &d.buffer) {
		t.free[y] = ^(occupied | t.area[y] | blocked[y])
	}
	for y, moving := range tile.Rows(&d.moving, 0, store.TileSize, &d.buffer) {
		t.waiting[y] = moving & t.area[y]
	}
	walls := d.store.Solid.And(d.moving.Not())
	for y, wall := range tile.Rows(&walls, 0, store.TileSize, &d.buffer) {
		t.open[y] = ^(wall | (blocked[y] &^ t.area[y]))
	}
	return t
}
