package flow

import (
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// save writes what has changed back to the store, notes what that wakes, and unloads the band.
func (b *band) save() {
	for _, run := range b.loadedRuns() {
		for column := run.from; column < run.to; column++ {
			b.state[column] = absent
			// A pixel arrives from its own column or the next, or else it has marked this one.
			if !grid.Blank(b.sources[max(column-1, run.from):min(column+2, run.to)]) {
				b.saveColumn(column)
			}
		}
		b.store.EndArea()
	}
	b.disband()
	b.loaded, b.runs = b.loaded[:0], b.runs[:0]
}

func (b *band) saveColumn(column int) {
	place := b.placeOf(column, 0)
	changed := b.saveRows(column, 0, store.TileSize)
	// In a steady stream a tile may end a step as it began, and is not at rest.
	if changed || b.sources[column] != 0 && store.Corner(place).In(b.store.Bounds()) {
		b.stirred = append(b.stirred, store.KeyOf(place))
	}
	for i := range b.moves {
		if b.moves[i].Flipped[0] != 0 && b.ty > 0 {
			b.undermined = append(b.undermined, column)
			break
		}
	}
	if b.saveRows(column, store.TileSize, 1) {
		b.stirred = append(b.stirred, store.KeyOf(place.Add(image.Pt(0, 1))))
	}
}

// saveRows is the inverse of loadRows. It reports whether the tile changed, and leaves how in b.moves.
func (b *band) saveRows(column, top, n int) bool {
	s, place := b.store, b.placeOf(column, top)
	b.moves = b.moves[:0]
	b.findMoves(&b.powder, b.powders, column, top, n)
	b.findMoves(&b.liquid, b.liquids, column, top, n)
	b.findGasMoves(column, top, n)
	if len(b.moves) == 0 {
		return false
	}
	s.Rearrange(place, n, b.moves)
	return true
}

// findMoves appends to b.moves the changes of one phase's materials.
func (b *band) findMoves(phase *plane, materials []store.Material, column, top, n int) {
	place := b.placeOf(column, top)
	if len(materials) == 1 {
		phase.gather(column, top, b.nextMove(materials[0]).Now[:n])
		b.finishMove(place, n)
		return
	}
	if len(materials) == 0 {
		return
	}
	var rest store.Plane
	phase.gather(column, top, rest[:n])
	b.findTaggedMoves(&rest, materials, column, top, n)
}

// findTaggedMoves is findMoves for the pixels of a phase whose materials are told apart by their tags.
func (b *band) findTaggedMoves(rest *store.Plane, materials []store.Material, column, top, n int) {
	place := b.placeOf(column, top)
	var done store.Filter
	// Each pass takes out of rest the material of its first pixel.
	for y := range n {
		for rest[y] != 0 {
			x, rank := bits.TrailingZeros64(rest[y]), 0
			for i := range b.tags {
				rank |= int(*b.tags[i].at(column, top+y)>>x&1) << i
			}
			b.takeRank(b.nextMove(materials[rank]).Now[:n], rest[:n], rank, column, top)
			b.finishMove(place, n)
			done.Hide(materials[rank])
		}
	}
	for m := range b.store.TileAt(place).Materials() {
		if done.Sees(m) && slices.Contains(materials, m) { // all of it has left
			clear(b.nextMove(m).Now[:n])
			b.finishMove(place, n)
		}
	}
}

// takeRank moves from rest to dst the pixels whose tags spell rank.
func (b *band) takeRank(dst, rest []uint64, rank, column, top int) {
	copy(dst, rest)
	for i := range b.tags {
		tag := b.buffer[:len(rest)]
		if b.tags[i].gather(column, top, tag); rank>>i&1 != 0 {
			grid.And(dst, dst, tag)
		} else {
			grid.AndNot(dst, dst, tag)
		}
	}
	grid.Xor(rest, rest, dst)
}

// nextMove appends a move whose planes are stale.
func (b *band) nextMove(m store.Material) *store.Move {
	b.moves = slices.Grow(b.moves, 1)[:len(b.moves)+1]
	move := &b.moves[len(b.moves)-1]
	move.Material = m
	return move
}

// finishMove completes the last move, whose Now is as the band has it, or drops it if it changes nothing.
func (b *band) finishMove(place image.Point, n int) {
	move := &b.moves[len(b.moves)-1]
	now, flipped := move.Now[:n], move.Flipped[:n]
	if !b.whollyInside(place) {
		b.spill(move.Material, place, now)
	}
	before := b.store.TileAt(place).MaterialRows(move.Material, 0, n, &b.buffer)[:n]
	if blocked := b.obstacles.Tile(place); blocked != &store.ClearPlane {
		for y, w := range before {
			now[y] |= w & blocked[y]
		}
	}
	if move.Columns = grid.Xor(flipped, before, now); move.Columns == 0 {
		b.moves = b.moves[:len(b.moves)-1]
	}
}

// spill clears and counts the pixels of a tile's rows that are outside the map.
func (b *band) spill(m store.Material, place image.Point, rows []uint64) {
	for y, w := range rows {
		if w == 0 {
			continue
		}
		if lost := w &^ b.inside(place, y); lost != 0 {
			rows[y] &^= lost
			b.spilled.Add(m, bits.OnesCount64(lost))
			b.anySpilled = true
		}
	}
}
