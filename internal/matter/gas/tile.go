package gas

import (
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A tile is the working copy of one of the map's, or of what lies just beyond its edges.
type tile struct {
	place   image.Point
	blocked *store.Plane

	// layers has a plane for each gas and liquid. Until the tile is saved, Flipped is what Now was at first.
	layers []store.Move

	gas, wasFree store.Plane // as the step found them
	air, liquid  store.Plane // that gas may enter now. Only the air may be covered.

	risen           store.Plane // the gas that has, where it is now
	stuck           store.Plane // the gas that could not rise
	toLeft, toRight store.Plane
	sideRows        uint64 // the rows of those two that may have a pixel; the others are clear

	woken, touched      bool
	hasRisen, hasStuck  bool
	firstSeen, lastSeen int // the columns of tiles that its moves depend on
}

// A band is the loaded tiles of one row of them.
type band struct {
	byColumn []*tile // from the column to the left of the map
	loaded   []*tile
}

// bands is a ring of those that are in use, which are never more than three.
type bands struct {
	ring  [4]band
	spare []*tile
}

func (b *bands) begin(s *store.Store) {
	for i := 0; i < len(b.ring) && b.ring[i].byColumn == nil; i++ {
		b.ring[i].byColumn = make([]*tile, store.TileCount(s.Width)+2)
	}
}

func (b *bands) at(ty int) *band { return &b.ring[ty&3] }

func (b *bands) empty() bool {
	return len(b.ring[0].loaded)+len(b.ring[1].loaded)+len(b.ring[2].loaded)+len(b.ring[3].loaded) == 0
}

func (b *bands) release(ty int) {
	row := b.at(ty)
	for _, t := range row.loaded {
		row.byColumn[t.place.X+1] = nil
	}
	b.spare, row.loaded = append(b.spare, row.loaded...), row.loaded[:0]
}

// tile returns the working copy of a tile, which it loads the first time.
func (f *Flow) tile(place image.Point) *tile {
	row := f.bands.at(place.Y)
	t := row.byColumn[place.X+1]
	if t != nil {
		return t
	}
	if last := len(f.bands.spare) - 1; last >= 0 {
		t, f.bands.spare = f.bands.spare[last], f.bands.spare[:last]
	} else {
		t = new(tile)
	}
	row.byColumn[place.X+1], row.loaded = t, append(row.loaded, t)
	f.load(t, place)
	return t
}

func (f *Flow) load(t *tile, place image.Point) {
	s, stored := f.store, f.store.TileAt(place)
	t.place, t.blocked, t.layers = place, f.obstacles.Tile(place), t.layers[:0]
	t.woken, t.touched, t.hasRisen, t.hasStuck = false, false, false, false
	if t.sideRows != 0 {
		t.toLeft, t.toRight, t.sideRows = store.Plane{}, store.Plane{}, 0
	}
	t.firstSeen, t.lastSeen = place.X-1, place.X+1
	t.gas, t.liquid = store.Plane{}, store.Plane{}
	for m := range stored.Materials() {
		if s.Solid.Sees(m) {
			continue
		}
		pixels, phase := stored.MaterialRows(m, 0, store.TileSize, &f.buffer), &t.liquid
		if s.Gas.Sees(m) {
			phase = &t.gas
		}
		layer := t.addLayer(m)
		layer.Now, layer.Flipped = *pixels, *pixels
		grid.Or(phase[:], phase[:], pixels[:])
	}
	if stored != nil {
		if held := f.held.index[store.KeyOf(place)]; held != nil {
			grid.AndNot(t.gas[:], t.gas[:], held[:])
		}
	}
	grid.AndNot(t.air[:], store.FullPlane[:], stored.Solid(&f.buffer)[:])
	if !store.TileBounds(place).In(s.Bounds()) {
		for y := range t.air {
			t.air[y] &= f.inside(place, y) | f.beyondOpenEdges(place, y)
		}
	}
	grid.Or(t.wasFree[:], t.air[:], t.liquid[:])
	if t.blocked != &store.ClearPlane {
		grid.AndNot(t.liquid[:], t.liquid[:], t.blocked[:])
		grid.AndNot(t.wasFree[:], t.wasFree[:], t.blocked[:])
	}
}

// inside returns the pixels of a tile's row that are in the map.
func (f *Flow) inside(place image.Point, y int) uint64 {
	corner := store.Corner(place)
	if y += corner.Y; y < 0 || y >= f.store.Height {
		return 0
	}
	return grid.Span(-corner.X, f.store.Width-corner.X)
}

// beyondOpenEdges returns the pixels of a tile's row that gas may leave the map for.
func (f *Flow) beyondOpenEdges(place image.Point, y int) (beyond uint64) {
	s, corner := f.store, store.Corner(place)
	if s.Open.Left {
		beyond |= grid.Span(0, -corner.X)
	}
	if s.Open.Right {
		beyond |= grid.Span(s.Width-corner.X, store.TileSize)
	}
	if s.Open.Top && corner.Y+y < 0 {
		beyond |= grid.Span(-corner.X, s.Width-corner.X)
	}
	return beyond
}

// addLayer appends a layer whose planes are stale.
func (t *tile) addLayer(m store.Material) *store.Move {
	t.layers = slices.Grow(t.layers, 1)[:len(t.layers)+1]
	layer := &t.layers[len(t.layers)-1]
	layer.Material = m
	return layer
}

// pixelsOf returns the plane of a material, which lasts until the next call.
func (t *tile) pixelsOf(m store.Material) *store.Plane {
	for i := range t.layers {
		if t.layers[i].Material == m {
			return &t.layers[i].Now
		}
	}
	layer := t.addLayer(m)
	layer.Now, layer.Flipped = store.Plane{}, store.Plane{}
	return &layer.Now
}

// free returns the pixels of a row that gas may move sideways into.
func (t *tile) free(y int) uint64 { return t.air[y]&^t.blocked[y] | t.liquid[y] }

// save writes what has changed back to the store, or else lets the tile sleep.
func (f *Flow) save(t *tile) {
	if !t.touched {
		if t.woken && t.hasStuck {
			f.putToSleep(t)
		}
		return
	}
	whollyInside := store.TileBounds(t.place).In(f.store.Bounds())
	moves := t.layers
	for i := len(moves) - 1; i >= 0; i-- {
		move := &moves[i]
		if !whollyInside {
			f.spill(t.place, move)
		}
		if move.Columns = grid.Xor(move.Flipped[:], move.Flipped[:], move.Now[:]); move.Columns == 0 {
			*move, moves = moves[len(moves)-1], moves[:len(moves)-1]
		}
	}
	if len(moves) > 0 {
		f.store.Rearrange(t.place, store.TileSize, moves)
	}
	// In a steady stream a tile may end a step as it began, and is not at rest.
	if store.Corner(t.place).In(f.store.Bounds()) {
		f.changed.Add(t.place)
	}
}

// spill clears and counts the pixels of a layer that are outside the map.
func (f *Flow) spill(place image.Point, layer *store.Move) {
	for y, w := range layer.Now {
		if lost := w &^ f.inside(place, y); lost != 0 {
			layer.Now[y] &^= lost
			f.spilled.Add(layer.Material, bits.OnesCount64(lost))
			f.anySpilled = true
		}
	}
}
