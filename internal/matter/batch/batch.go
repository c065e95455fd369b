// Package batch gathers scattered writes of loose pixels, and gives them to a store a tile at a time.
package batch

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A Batch is writes that the store has yet to see. A later one to a pixel overrides an earlier.
type Batch struct {
	store *store.Store
	index store.Table[tile]
	tiles []*tile // the first used have writes
	used  int

	gas, vacated []pixel
	buffer       store.Plane
}

type tile struct {
	place   image.Point
	listed  bool
	written store.Plane
	layers  []layer // what is written and in none of them becomes air
}

type layer struct {
	material store.Material
	pixels   store.Plane
}

type pixel struct {
	at       image.Point
	material store.Material
}

// New returns an empty batch for a store.
func New(s *store.Store) *Batch { return &Batch{store: s, index: store.NewTable[tile](s.Rules)} }

func (b *Batch) tileAt(place image.Point) *tile {
	t := b.index.At(place.X, place.Y)
	if t != nil && t.listed && t.place == place {
		return t
	}
	if b.used == len(b.tiles) {
		b.tiles = append(b.tiles, new(tile))
	}
	t = b.tiles[b.used]
	b.used++
	t.place, t.listed, t.written, t.layers = place, true, store.Plane{}, t.layers[:0]
	b.index.Set(place, t, 0)
	return t
}

// set writes some columns of the rows from top up to bottom.
func (t *tile) set(top, bottom int, columns uint64, m store.Material) {
	known := m == store.Air
	for i := range t.layers {
		l := &t.layers[i]
		if l.material != m {
			for y := top; y < bottom; y++ {
				l.pixels[y] &^= columns
			}
			continue
		}
		for y := top; y < bottom; y++ {
			l.pixels[y] |= columns
		}
		known = true
	}
	if !known {
		t.layers = append(t.layers, layer{material: m})
		t.set(top, bottom, columns, m)
		return
	}
	for y := top; y < bottom; y++ {
		t.written[y] |= columns
	}
}

// Column gives a material, which may be Air, to the pixels of column x from row top up to bottom. They are in the map.
func (b *Batch) Column(x, top, bottom int, m store.Material) {
	for y := top; y < bottom; y = store.NextTile(y) {
		rows := min(bottom, store.NextTile(y)) - y
		b.tileAt(store.PlaceOf(image.Pt(x, y))).set(y&store.TileMask, y&store.TileMask+rows, 1<<(x&store.TileMask), m)
	}
}

// Commit applies the writes. Gas that they cover takes the places that they clear, or else rises
// to the nearest air. lose is told of any that finds none.
func (b *Batch) Commit(lose func(store.Material)) {
	s, tiles := b.store, b.tiles[:b.used]
	if b.used == 0 {
		return
	}
	slices.SortFunc(tiles, func(a, b *tile) int { return store.CompareReading(a.place, b.place) })
	b.gas, b.vacated = b.gas[:0], b.vacated[:0]
	if len(s.Gases) > 0 {
		for _, t := range tiles {
			b.noteGas(t)
		}
	}
	for _, t := range tiles {
		b.apply(t)
	}
	for i, p := range b.gas {
		if i < len(b.vacated) {
			s.Put(b.vacated[i].at.X, b.vacated[i].at.Y, p.material)
		} else if !b.raise(p) {
			lose(p.material)
		}
	}
	b.used = 0
	s.CommitLoose()
}

func (b *Batch) noteGas(t *tile) {
	old := b.store.TileAt(t.place)
	gas := old.Rows(&b.store.Gas, 0, store.TileSize, &b.buffer)
	if gas == &store.ClearPlane {
		return
	}
	for y := range gas {
		var filled uint64
		for i := range t.layers {
			filled |= t.layers[i].pixels[y]
		}
		for x := range grid.Bits(gas[y] & filled) {
			b.gas = append(b.gas, pixel{store.Corner(t.place).Add(image.Pt(x, y)), old.At(x, y)})
		}
		t.written[y] &^= gas[y] &^ filled
	}
}

func (b *Batch) apply(t *tile) {
	s := b.store
	for i := range t.layers {
		l := &t.layers[i]
		grid.AndNot(t.written[:], t.written[:], l.pixels[:])
		grid.AndNot(l.pixels[:], l.pixels[:], s.TileAt(t.place).MaterialRows(l.material, 0, store.TileSize, &b.buffer)[:])
		s.Write(t.place, 0, l.pixels[:], l.material, nil)
	}
	grid.And(t.written[:], t.written[:], s.TileAt(t.place).Solid(&b.buffer)[:])
	s.Erase(t.place, 0, t.written[:], nil)
	s.EndArea()
	if t.listed = false; len(b.vacated) < len(b.gas) {
		for x, y := range store.EachBit(t.written[:]) {
			b.vacated = append(b.vacated, pixel{at: store.Corner(t.place).Add(image.Pt(x, y))})
		}
	}
}

func (b *Batch) raise(p pixel) bool {
	for y := p.at.Y - 1; y >= 0; y-- {
		switch m := b.store.At(p.at.X, y); {
		case m == store.Air:
			b.store.Put(p.at.X, y, p.material)
			return true
		case b.store.Solid.Sees(m):
			return false
		}
	}
	return false
}
