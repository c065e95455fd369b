package immerse

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// cushion is how many grains directly on top of a body are never firm, so that it
// is free to rise in the step in which it wakes.
const cushion = 3

// slideDepth is how far below a grain a hole can be and still make it soft. So a
// stream up to that wide is soft all through, though it stands on its heap.
const slideDepth = 30

// AddFirm sets, in a window of 64 × 64 pixels, the powder that is ground to bodies.
//
// A grain is firm if powder reaches down from it, without a gap, to a static pixel,
// a closed bottom edge or a sleeping body, and it is not on the way to a hole. In a
// space at rest that is nearly every grain. The load of a body that is awake is soft,
// or it would pin the body that carries it.
//
//	. . s . . s .      s  soft
//	. . s . . . .      F  firm
//	. F F F . . .
//	# # # # # # #
func (m *Medium) AddFirm(window []uint64, corner image.Point) {
	r := image.Rect(0, 0, store.TileSize, len(window)+cushion).Add(corner)
	if !m.mayHold(r, &m.bearing) {
		return
	}
	m.read(&m.seen, r, &m.bearing)
	if m.seen.Empty() {
		return
	}
	held := m.heldAt(image.Pt(r.Min.X, r.Max.Y), m.columnsAt(r.Min.X, r.Max.Y-1))
	grains, base, covered := m.readColumns(r)
	seen := m.seen.Strip(0)
	var standing, sliding store.Plane
	var onBody [cushion]uint64 // the pixels of the row below with a body 0, 1 and 2 grains down
	for y := r.Dy() - 1; y >= 0; y-- {
		resting := grains[y] & held
		if y < len(window) {
			standing[y] = resting & seen[y] &^ (onBody[0] | onBody[1] | onBody[2])
		}
		held, onBody = resting|base[y], [cushion]uint64{covered[y], onBody[0] & resting, onBody[1] & resting}
	}
	if standing == store.ClearPlane {
		return
	}
	m.findSliding(&sliding, corner)
	for y := range window {
		window[y] |= standing[y] &^ sliding[y]
	}
}

// findSliding sets the grains of a window from which falls and slides lead to air or
// liquid within slideDepth rows, and those holes too.
func (m *Medium) findSliding(dst *store.Plane, corner image.Point) {
	const half = store.TileSize / 2
	r := image.Rect(-half, 0, store.TileSize+half, store.TileSize+slideDepth).Add(corner)
	m.read(&m.grains, r, &m.powder)
	m.read(&m.base, r, &m.store.Static)
	m.cover.Read(&m.covered, r)
	var grains, walls, soft [store.TileSize + slideDepth][2]uint64
	for c := range 2 {
		left := r.Min.X + c*store.TileSize
		inside, powder, static := grid.Span(-left, m.store.Width-left), m.grains.Strip(c), m.base.Strip(c)
		for y, covered := range m.covered.Strip(c) {
			grains[y][c], walls[y][c] = powder[y]&^covered, static[y]|covered
			if r.Min.Y+y < m.store.Height {
				soft[y][c] = inside &^ (powder[y] | walls[y][c])
			}
		}
	}
	// Each round goes from the top down, and so reaches one row further up. A row can
	// grow only if the one below it grew in the round before.
	var storage [len(soft) - 1]uint8
	rows := storage[:0]
	for y := range storage {
		if grains[y][0]|grains[y][1] != 0 {
			rows = append(rows, uint8(y))
		}
	}
	for round := 0; round < slideDepth && len(rows) > 0; round++ {
		next := rows[:0]
		for _, y := range rows {
			below := soft[y+1]
			a, b := below[0]&^walls[y][0], below[1]&^walls[y][1]
			left := grains[y][0] & (below[0] | a<<1 | a>>1 | b<<63) &^ soft[y][0]
			right := grains[y][1] & (below[1] | b<<1 | b>>1 | a>>63) &^ soft[y][1]
			soft[y][0], soft[y][1] = soft[y][0]|left, soft[y][1]|right
			if left|right != 0 && y > 0 {
				next = append(next, y-1)
			}
		}
		rows = next
	}
	for y := range dst {
		dst[y] = soft[y][0]>>half | soft[y][1]<<half
	}
}

// columnsAt returns the powder among 64 pixels from (x, y) rightwards.
func (m *Medium) columnsAt(x, y int) uint64 {
	m.read(&m.grains, image.Rect(x, y, x+store.TileSize, y+1), &m.powder)
	return m.grains.Strip(0)[0]
}

// readColumns returns the rows of r, which is a word wide: the powder outside
// bodies, what holds powder up, and the bodies.
func (m *Medium) readColumns(r image.Rectangle) (grains, base, covered []uint64) {
	m.read(&m.grains, r, &m.powder)
	m.read(&m.base, r, &m.store.Static)
	m.cover.Read(&m.covered, r)
	m.cover.AddAsleep(&m.base)
	grains, base, covered = m.grains.Strip(0), m.base.Strip(0), m.covered.Strip(0)
	for y, w := range covered {
		grains[y] &^= w
	}
	if floor := m.store.Height - r.Min.Y; !m.store.Open.Bottom && floor >= 0 && floor < len(base) {
		base[floor] = ^uint64(0)
	}
	return grains, base, covered
}

// heldAt returns which of some columns, among the 64 from a pixel rightwards, hold up a grain above that row.
func (m *Medium) heldAt(from image.Point, columns uint64) (held uint64) {
	for ; columns != 0; from.Y += store.TileSize {
		grains, base, _ := m.readColumns(image.Rect(0, 0, store.TileSize, store.TileSize).Add(from))
		for y := range grains {
			held |= columns & base[y]
			columns &= grains[y]
		}
	}
	return held
}

// Unsettled returns a rectangle outside which no powder becomes firm or soft when the
// pixels or the cover change in r: r grown over what stands on it or may slide into it.
// It is empty if no powder is near.
func (m *Medium) Unsettled(r image.Rectangle) image.Rectangle {
	near := image.Rect(r.Min.X-slideDepth, r.Min.Y-slideDepth, r.Max.X+slideDepth, r.Max.Y)
	if !m.mayHold(near, &m.powder) {
		return image.Rectangle{}
	}
	for x := r.Min.X; x < r.Max.X; x += store.TileSize {
		y := r.Min.Y
		for columns := grid.Span(0, r.Max.X-x) & m.columnsAt(x, y-1); columns != 0; {
			m.read(&m.grains, image.Rect(x, y-store.TileSize, x+store.TileSize, y), &m.powder)
			for i, rows := store.TileSize-1, m.grains.Strip(0); i >= 0 && columns != 0; i, y = i-1, y-1 {
				columns &= rows[i]
			}
		}
		near.Min.Y = min(near.Min.Y, y)
	}
	return near
}
