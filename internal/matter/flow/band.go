package flow

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	// bandRows is a tile's rows, and the first of the tile below.
	bandRows = store.TileSize + 1

	// firstColumn is the band's column for the map's first. On each side of the map
	// is padding: a column for what lies beyond the edge, and room for a vector.
	firstColumn = padding
	padding     = 8
)

// A band is a row of tiles, copied out of the store so that each row of pixels is
// consecutive words. Only the columns that are needed are loaded, and the others
// hold stale words.
type band struct {
	store      *store.Store
	obstacles  *displace.Obstacles
	ty         int
	powderOnly bool
	first      int // the first direction of the row under way

	wall, powder, liquid plane
	roster

	low, high int // the first and last column that can hold anything but wall
	state     []columnState
	sources   []uint64 // for each column, not zero if a pixel has left its place
	loaded    []int
	runs      []span // of consecutive loaded columns; empty if loaded has grown since

	// floors has, for each band and column, a bit for each row that is known to be all air
	// on a floor. Whatever changes that wakes the tile, and loading it forgets them.
	floors [][]uint64

	undermined []int       // the columns whose top row has changed, which wakes the band above
	stirred    []store.Key // the tiles that are awake for the next step
	spilled    store.Counts
	anySpilled bool

	masks  masks
	ends   []end
	moves  []store.Move
	buffer store.Plane
}

type columnState uint8

const (
	absent columnState = iota
	margin             // loaded
	active             // loaded, and so are its neighbours
)

// A span is the columns from one up to another.
type span struct{ from, to int }

// begin readies b for a step, which appends to stirred.
func (b *band) begin(s *store.Store, obstacles *displace.Obstacles, stirred []store.Key) {
	b.store, b.obstacles, b.stirred = s, obstacles, stirred
	if b.state != nil {
		return
	}
	b.low, b.high = firstColumn, firstColumn+store.TileCount(s.Width)-1
	// An odd number of cache lines spreads the rows of a column over the whole cache.
	stride := 8 * (((b.high + 1 + padding + 7) / 8) | 1)
	if s.Open.Left {
		b.low--
	}
	if s.Open.Right {
		b.high++
	}
	b.wall, b.powder, b.liquid = newPlane(stride), newPlane(stride), newPlane(stride)
	b.wet = make([]bool, store.TileCount(s.Height))
	b.floors = make([][]uint64, store.TileCount(s.Height))
	b.state, b.sources, b.masks = make([]columnState, stride), make([]uint64, stride), newMasks(stride)
}

// rise moves b, which has been saved, to the band above, and loads what it undermined there.
func (b *band) rise() {
	b.ty--
	for _, column := range b.undermined {
		b.activate(column)
	}
	b.undermined = b.undermined[:0]
	b.holdRisenBubbles()
}

// activate loads a column and its neighbours.
func (b *band) activate(column int) {
	if b.state[column] == active {
		return
	}
	for c := max(column-1, b.low); c <= min(column+1, b.high); c++ {
		b.load(c)
	}
	b.state[column] = active
}

func (b *band) load(column int) {
	if b.state[column] != absent {
		return
	}
	b.state[column], b.sources[column] = margin, 0
	b.loaded, b.runs = append(b.loaded, column), b.runs[:0]
	if floors := b.floors[b.ty]; floors != nil {
		floors[column] = 0
	}
	b.enrol(column)
	b.loadRows(column, 0, store.TileSize)
	b.loadRows(column, store.TileSize, 1)
}

// placeOf returns the place of the tile that holds row y of a column.
func (b *band) placeOf(column, y int) image.Point {
	return image.Pt(column-firstColumn, b.ty+y>>store.TileShift)
}

// loadRows loads the first n rows of a tile into a column, from row top down.
func (b *band) loadRows(column, top, n int) {
	s, place := b.store, b.placeOf(column, top)
	t, blocked := s.TileAt(place), b.obstacles.Tile(place)
	// movable returns the pixels that f sees and no obstacle covers.
	movable := func(f *store.Filter) []uint64 {
		rows := t.Rows(f, 0, n, &b.buffer)[:n]
		if blocked == &store.ClearPlane {
			return rows
		}
		for y, w := range rows {
			b.buffer[y] = w &^ blocked[y]
		}
		return b.buffer[:n]
	}
	walls := t.Rows(&s.Static, 0, n, &b.buffer)[:n]
	if blocked != &store.ClearPlane || !b.whollyInside(place) {
		for y, w := range walls {
			b.buffer[y] = b.withEdges(w|blocked[y], place, y)
		}
		walls = b.buffer[:n]
	}
	b.wall.scatter(column, top, walls)
	if len(b.powders) > 0 {
		b.powder.scatter(column, top, movable(&s.Powder))
	}
	if len(b.liquids) > 0 {
		b.liquid.scatter(column, top, movable(&s.Liquid))
	}
	for i := range b.tags {
		tagged := b.tagged(t, i)
		b.tags[i].scatter(column, top, movable(&tagged))
	}
}

// tagged returns a filter that sees those of t's materials whose tag has the given bit.
func (b *band) tagged(t *store.Tile, bit int) store.Filter {
	var others store.Filter
	for m := range t.Materials() {
		if b.ranks[m]>>bit&1 != 0 {
			others.Hide(m)
		}
	}
	return others.Not()
}

func (b *band) whollyInside(place image.Point) bool {
	return place.X >= 0 && place.X < b.store.Width>>store.TileShift && place.Y < b.store.Height>>store.TileShift
}

// inside returns the pixels of a tile's row that are in the map.
func (b *band) inside(place image.Point, y int) uint64 {
	corner := store.Corner(place)
	if corner.Y+y >= b.store.Height {
		return 0
	}
	return grid.Span(-corner.X, b.store.Width-corner.X)
}

// withEdges returns a tile's row with the pixels outside the map set, but for those
// beyond an open edge, which are clear.
func (b *band) withEdges(row uint64, place image.Point, y int) uint64 {
	s, corner, inside := b.store, store.Corner(place), b.inside(place, y)
	outside := ^inside
	if s.Open.Bottom && corner.Y+y >= s.Height || s.Open.Left && place.X < 0 {
		outside = 0
	} else if s.Open.Right {
		outside &= grid.Span(0, s.Width-corner.X)
	}
	return (row & inside) | outside
}

// loadedRuns returns the stretches of loaded columns, from left to right.
func (b *band) loadedRuns() []span {
	if len(b.runs) > 0 {
		return b.runs
	}
	slices.Sort(b.loaded)
	for _, column := range b.loaded {
		if last := len(b.runs) - 1; last >= 0 && b.runs[last].to == column {
			b.runs[last].to++
		} else {
			b.runs = append(b.runs, span{column, column + 1})
		}
	}
	return b.runs
}

// step applies the rule to the band's rows, and returns the number of moves.
func (b *band) step(step int) (moved int) {
	s, top := b.store, b.ty<<store.TileShift
	for y := min(store.TileSize, s.Height-top) - 1; y >= 0; y-- {
		b.first = FirstDirection(step, top+y)
		for _, run := range b.loadedRuns() {
			if len(b.powders) > 0 {
				moved += b.dropPowder(run, y)
			}
			if len(b.liquids) > 0 && !b.powderOnly {
				moved += b.dropLiquid(run, y)
			}
		}
		if b.wet[b.ty] {
			moved += b.spread(y)
		}
	}
	return moved
}

// FirstDirection returns -1 if row y tries the left first in a step, and 1 if the right.
//
// To a row that stays, that is random. A row that falls keeps its y - step, and gets each
// direction once in a pair of steps, so the sides of a falling mass do not fray.
func FirstDirection(step, y int) int {
	n := uint64(step)
	coin := store.Scramble((n>>1)*0x9e3779b97f4a7c15+uint64(y)-n) >> 63
	return 2*int(coin^(n&1)) - 1
}
