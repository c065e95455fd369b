package store

import (
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/pixel/grid"
)

// The writes take the place of a tile and some of its rows, of which the first is
// row top of the tile. Set bits must lie inside the map. The pixels that a write
// removes are added to its Counts, which may be nil.

// Erase turns to air the set pixels of rows, which must all be solid.
func (s *Store) Erase(place image.Point, top int, rows []uint64, removed *Counts) {
	if top, rows = s.begin(place, top, rows); len(rows) == 0 {
		return
	}
	if s.erase(place, top, rows, removed) {
		s.discard(place, nil)
	}
}

// EraseGrid turns to air the set pixels of g, which must all be solid and lie
// within r. That is inside the map. buffer is scratch.
func (s *Store) EraseGrid(g *grid.Grid, r image.Rectangle, removed *Counts, buffer *Plane) {
	for place, part := range TilesOver(r) {
		rows := buffer[:part.Dy()]
		columns := g.Read(rows, place.X<<TileShift, part.Min.Y)
		if columns == 0 {
			continue
		}
		first, end := grid.Trim(rows)
		top := part.Min.Y&TileMask + first
		s.noteRows(place, top, end-first, columns)
		if s.erase(place, top, rows[first:end], removed) {
			s.tiles.Set(place, nil, s.epoch)
		}
	}
}

// erase reports whether the tile has lost its last pixel, and then leaves it to the caller to drop.
func (s *Store) erase(place image.Point, top int, rows []uint64, removed *Counts) (emptied bool) {
	t := s.TileAt(place)
	remaining := t.count - s.subtract(t, place, top, rows, removed)
	if remaining == 0 {
		return true
	}
	if t.epoch != s.epoch {
		t = s.copyTile(place, t)
	}
	t.count = remaining
	if t.solid == nil {
		for x, i := range EachBit(rows) {
			t.mix.cells[(top+i)*TileSize+x] = uint8(Air)
		}
		return false
	}
	solid := t.solid[top:][:len(rows)]
	grid.AndNot(solid, solid, rows)
	return false
}

// Write makes the set pixels of rows the material m, which is not Air, whatever
// they were. Where the tile already is the store's own and has held m, it
// allocates nothing.
func (s *Store) Write(place image.Point, top int, rows []uint64, m Material, removed *Counts) {
	if top, rows = s.begin(place, top, rows); len(rows) == 0 {
		return
	}
	s.unheld.Hide(m)
	t := s.TileAt(place)
	kept := int32(t.Count()) - s.subtractCovered(t, place, top, rows, removed)
	added := grid.Count(rows)
	s.edit.Added += added
	if s.hashing {
		s.sum += hashRows(m, rows, place.X<<TileShift, place.Y<<TileShift+top)
	}
	count, alone := kept+int32(added), kept == 0 || t.mix == nil && t.material == m
	switch {
	case alone && count == TileArea:
		s.discard(place, uniformTile(m))
		return
	case kept == 0:
		t = s.blankTile(m)
		s.discard(place, t)
	case t.epoch != s.epoch:
		t = s.copyTile(place, t)
	}
	t.count = count
	switch {
	case t.solid == nil:
		t.mix.writeCells(top, rows, m)
		return
	case alone:
	case t.mix != nil && (len(t.mix.materials) == maxPlanes && !s.HasLoose() || len(t.mix.materials) == maxMovingPlanes) && !slices.Contains(t.mix.materials, m):
		s.discard(place, s.repacked(t, top, rows, m))
		return
	default:
		s.ownMix(t).writePlanes(top, rows, m)
	}
	solid := t.solid[top:][:len(rows)]
	for i, w := range rows {
		solid[i] |= w
	}
}

// SetRows makes rows the pixels that the material m has in those rows of a tile.
// Pixels that m leaves become air, and those that it takes are replaced. To swap
// two materials, set the rows of each, in either order.
func (s *Store) SetRows(place image.Point, top int, rows []uint64, m Material) {
	var buffer, leaving, arriving Plane
	old := s.TileAt(place).MaterialRows(m, top, top+len(rows), &buffer)[top:]
	for i, w := range rows {
		leaving[i], arriving[i] = old[i]&^w, w&^old[i]
	}
	// In this order, a tile whose pixels all move is not emptied on the way.
	s.Write(place, top, arriving[:len(rows)], m, nil)
	s.Erase(place, top, leaving[:len(rows)], nil)
}

// WriteCells gives each set pixel of where the material that it has in cells, which is not Air.
func (s *Store) WriteCells(place image.Point, where *Plane, cells *Cells, removed *Counts) {
	top, rows := s.begin(place, 0, where[:])
	if len(rows) == 0 {
		return
	}
	t, corner := s.TileAt(place), Corner(place)
	s.subtractCovered(t, place, top, rows, removed)
	s.edit.Added += grid.Count(rows)
	var merged Cells
	t.Unpack(&merged)
	for y, w := range where {
		for from, to := range grid.Runs(w) {
			copy(merged.Row(y)[from:to], cells.Row(y)[from:])
		}
	}
	t = s.pack(&merged)
	if s.holdAll(t); s.hashing {
		var buffer Plane
		for m := range t.Materials() {
			own := t.MaterialRows(m, 0, TileSize, &buffer)
			for y := range buffer {
				buffer[y] = own[y] & where[y]
			}
			s.sum += hashRows(m, buffer[:], corner.X, corner.Y)
		}
	}
	s.discard(place, t)
}

// replace puts t in place of a whole tile. It leaves the edit's Summary alone.
func (s *Store) replace(place image.Point, t *Tile) {
	old := s.TileAt(place)
	if old == t {
		return
	}
	if s.holdAll(t); s.losses != nil {
		s.noteLoss(old, place, 0, FullPlane[:])
	}
	if s.hashing {
		s.sum += t.hash(TileBounds(place)) - old.hash(TileBounds(place))
	}
	s.note(TileBounds(place).Intersect(s.Bounds()))
	s.tiles.Set(place, t, s.epoch)
}

// begin drops the clear rows at both ends of a write, and notes where the rest lies.
func (s *Store) begin(place image.Point, top int, rows []uint64) (int, []uint64) {
	first, end := grid.Trim(rows)
	top, rows = top+first, rows[first:end]
	var columns uint64
	for _, w := range rows {
		columns |= w
	}
	if columns != 0 {
		s.noteRows(place, top, len(rows), columns)
	}
	return top, rows
}

// noteRows adds to the journal and the Summary the given rows and columns of a tile.
func (s *Store) noteRows(place image.Point, top, height int, columns uint64) {
	x, y := place.X<<TileShift, place.Y<<TileShift+top
	r := image.Rectangle{image.Pt(x+bits.TrailingZeros64(columns), y), image.Pt(x+bits.Len64(columns), y+height)}
	s.note(r)
	if s.edit.Bounds.Max.X == 0 {
		s.edit.Bounds = r
	} else {
		s.edit.Bounds = union(s.edit.Bounds, r)
	}
}

// subtractCovered is subtract for rows that may also cover air.
func (s *Store) subtractCovered(t *Tile, place image.Point, top int, rows []uint64, removed *Counts) int32 {
	if t == nil || t.solid != nil && !grid.Meets(rows, t.solid[top:], t.solid[top:], 0) {
		return 0
	}
	var buffer Plane
	solid, covered := t.Solid(&buffer)[top:], buffer[:len(rows)]
	for i, w := range rows {
		covered[i] = w & solid[i]
	}
	return s.subtract(t, place, top, covered, removed)
}

// subtract takes some solid pixels of t out of the hash, counts them as removed,
// and returns their number. It does not change t.
func (s *Store) subtract(t *Tile, place image.Point, top int, rows []uint64, removed *Counts) int32 {
	if s.losses != nil {
		s.noteLoss(t, place, top, rows)
	}
	x, y, total := place.X<<TileShift, place.Y<<TileShift+top, 0
	take := func(m Material, own []uint64) {
		n := grid.Count(own)
		total += n
		removed.Add(m, n)
		if s.hashing {
			s.sum -= hashRows(m, own, x, y)
		}
	}
	switch {
	case t.mix == nil:
		take(t.material, rows)
	case t.solid == nil:
		for dx, dy := range EachBit(rows) {
			m := t.At(dx, top+dy)
			total++
			removed.Add(m, 1)
			s.sum -= hashRun(m, y+dy, x+dx, x+dx+1)
		}
	default:
		var restBuffer, ownBuffer Plane
		rest, own := restBuffer[:copy(restBuffer[:], rows)], ownBuffer[:len(rows)]
		for i, m := range t.mix.materials[1:] {
			if plane := t.mix.planes[i][top:]; grid.Meets(rows, plane, plane, 0) {
				for row := range own {
					own[row] = rest[row] & plane[row]
					rest[row] &^= plane[row]
				}
				take(m, own)
			}
		}
		take(t.material, rest)
	}
	s.edit.Removed += total
	return int32(total)
}

// writePlanes makes the mix say m for the set pixels of rows. It has room for m.
func (x *mix) writePlanes(top int, rows []uint64, m Material) {
	if !slices.Contains(x.materials, m) {
		x.materials, x.planes = append(x.materials, m), append(x.planes, Plane{})
	}
	for i, other := range x.materials[1:] {
		if plane := x.planes[i][top:][:len(rows)]; other == m {
			grid.Or(plane, plane, rows)
		} else {
			grid.AndNot(plane, plane, rows)
		}
	}
}

// writeCells is writePlanes for a mix with a byte a pixel.
func (x *mix) writeCells(top int, rows []uint64, m Material) {
	if !slices.Contains(x.materials, m) {
		x.materials = append(x.materials, m)
	}
	x.cells.setRows(top, rows, m)
}

func (c *Cells) setRows(top int, rows []uint64, m Material) {
	for i, w := range rows {
		for from, to := range grid.Runs(w) {
			c.setRun(top+i, from, to, m)
		}
	}
}

// repacked returns t with the set pixels of rows made m, for a tile that has no
// plane to spare. Packing drops the materials that have gone, or turns to bytes.
func (s *Store) repacked(t *Tile, top int, rows []uint64, m Material) *Tile {
	var cells Cells
	t.Unpack(&cells)
	cells.setRows(top, rows, m)
	return s.pack(&cells)
}
