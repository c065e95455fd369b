package sim

import (
	"image"
	"iter"

	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// A changedTile is one in which static pixels have come, gone or changed their material.
type changedTile struct {
	place                 image.Point
	gained, lost, swapped store.Plane
}

func storeOf(m *terrain.Map) *store.Store { return edit.Of(m).Store() }

// eachTile codes a list of places in reading order, and yields each for its fields to follow it.
func (t *transfer) eachTile(places []image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		size := t.before.Bounds().Size()
		across, indexes := store.TileCount(size.X), make([]int32, len(places))
		for i, place := range places {
			indexes[i] = int32(place.Y*across + place.X)
		}
		for index := range t.eachIndex(indexes, across*store.TileCount(size.Y), 2) {
			if !t.spendTile() || !yield(image.Pt(int(index)%across, int(index)/across)) {
				return
			}
		}
	}
}

// sizeOfTile returns how much of a tile is in the map.
func (t *transfer) sizeOfTile(place image.Point) image.Point {
	return store.TileBounds(place).Intersect(t.before.Bounds()).Size()
}

func (t *transfer) codePixels() {
	before, after := storeOf(t.before), storeOf(t.after)
	var places []image.Point
	for _, place := range store.InReadingOrder(after.Unshared(&before.State)) {
		if store.Difference(before.TileAt(place), after.TileAt(place)) != store.ClearPlane {
			places = append(places, place)
		}
	}
	var m *codec.CellModel
	var cells *[2]store.Cells
	for place := range t.eachTile(places) {
		if m == nil {
			m, cells = &codec.CellModel{Kinds: codec.KindsOf(before.Rules)}, new([2]store.Cells)
		}
		old, now := &cells[0], &cells[1]
		before.TileAt(place).Unpack(old)
		after.TileAt(place).Unpack(now)
		changed := m.Code(t.Coder, old, now, t.sizeOfTile(place))
		if t.Reading() && t.spendPixels(grid.Count(changed[:])) {
			t.writeTile(place, &changed, now)
		}
		t.noteStatic(place, &changed)
	}
	after.Commit()
}

func (t *transfer) writeTile(place image.Point, changed *store.Plane, now *store.Cells) {
	pixels := storeOf(t.after)
	for x, y := range store.EachBit(changed[:]) {
		if m := store.Material(now.Row(y)[x]); m != store.Air && !pixels.Defines(m) {
			t.Fail("a pixel is of no material of the map")
			return
		}
	}
	pixels.WriteCells(place, changed, now, nil)
}

func (t *transfer) noteStatic(place image.Point, changed *store.Plane) {
	var buffers [2]store.Plane
	before, after := storeOf(t.before), storeOf(t.after)
	was := before.TileAt(place).Rows(&before.Static, 0, store.TileSize, &buffers[0])
	is := after.TileAt(place).Rows(&before.Static, 0, store.TileSize, &buffers[1])
	tile := changedTile{place: place}
	for y, w := range changed {
		tile.gained[y], tile.lost[y], tile.swapped[y] = is[y]&^was[y], was[y]&^is[y], w&was[y]&is[y]
	}
	if tile != (changedTile{place: place}) {
		t.tiles = append(t.tiles, tile)
	}
}
