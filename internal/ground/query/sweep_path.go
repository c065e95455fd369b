package query

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A track is one axis of a moving box, widened enough to cover all rounding.
type track struct {
	back, front    float64 // the sides that trail and lead, at time 0
	speed, inverse float64
}

func (k *track) set(low, high, speed float64) {
	margin := float64((math.Abs(low) + math.Abs(high) + store.MaxSide) * roundingError)
	if math.Abs(speed) < 0x1p-100 {
		speed = 0x1p-100 // the margin hides it, and nothing divides by zero
	}
	k.back, k.front, k.speed, k.inverse = low-margin, high+margin, speed, 1/speed
	if speed < 0 {
		k.back, k.front = k.front, k.back
	}
}

// A period is a stretch of a move, in fractions of it. It is empty if start is after end.
type period struct{ start, end float64 }

// during returns the part of a period in which the box touches the pixels from one up to another.
func (k *track) during(t period, from, to int) period {
	if k.speed < 0 {
		from, to = to, from
	}
	if enter := float64((float64(from) - k.front) * k.inverse); enter > t.start {
		t.start = enter
	}
	if leave := float64((float64(to) - k.back) * k.inverse); leave < t.end {
		t.end = leave
	}
	return t
}

// covers returns the pixels, of those from one up to another, that the box touches in a period.
func (k *track) covers(t period, from, to int) (int, int) {
	low, high := k.back+float64(k.speed*t.start), k.front+float64(k.speed*t.end)
	if k.speed < 0 {
		low, high = high, low
	}
	return clampToInt(low, from, to), clampToInt(high+1, from, to)
}

// order returns the first of the numbers from one up to another in the direction
// of travel, the step to the next, and how many there are.
func (k *track) order(from, to int) (first, step, count int) {
	if k.speed < 0 {
		return to - 1, -1, to - from
	}
	return from, 1, to - from
}

// tiles is order for the tiles that hold those pixels.
func (k *track) tiles(from, to int) (first, step, count int) {
	return k.order(from>>store.TileShift, (to+store.TileMask)>>store.TileShift)
}

// A course is the way that a box takes across the map.
type course struct {
	x, y track
	period
}

// follow offers meet every solid run that b may touch as it moves by delta,
// roughly in order. meet returns the time after which no more are wanted. It is a
// conservative grid traversal, first of tiles and then of each tile's rows.
func (p *Probe) follow(b collide.Box, delta collide.Vec, meet func(run) (until float64)) {
	var c course
	c.x.set(b.Min.X, b.Max.X, delta.X)
	c.y.set(b.Min.Y, b.Max.Y, delta.Y)
	c.period = c.x.during(c.y.during(period{0, 1}, 0, p.Height), 0, p.Width)
	if c.start > c.end {
		return
	}
	// Bands of tiles run the way that the box moves most, so that there are few.
	slow, fast, slowSize, fastSize := &c.y, &c.x, p.Height, p.Width
	steep := math.Abs(delta.Y) > math.Abs(delta.X)
	if steep {
		slow, fast, slowSize, fastSize = fast, slow, fastSize, slowSize
	}
	for i, next, bands := slow.tiles(slow.covers(c.period, 0, slowSize)); bands > 0; i, bands = i+next, bands-1 {
		band := slow.during(c.period, i<<store.TileShift, (i+1)<<store.TileShift)
		if band.start > c.end {
			return
		}
		for k, step, n := fast.tiles(fast.covers(band, 0, fastSize)); n > 0; k, n = k+step, n-1 {
			tx, ty := k, i
			if steep {
				tx, ty = i, k
			}
			if t := p.Tile(tx, ty); t != nil && !p.followTile(&c, t, tx<<store.TileShift, ty<<store.TileShift, meet) {
				break
			}
		}
	}
}

// followTile is follow for the tile whose top left pixel is (left, top). It
// reports whether the tiles after it in its band can still matter.
func (p *Probe) followTile(c *course, t *store.Tile, left, top int, meet func(run) float64) bool {
	inTile := c.y.during(c.x.during(c.period, left, left+store.TileSize), top, top+store.TileSize)
	if inTile.start > c.end {
		return false
	}
	from, to := c.x.covers(inTile, left, left+store.TileSize)
	columns := grid.Span(from-left, to-left)
	if from, to = c.y.covers(inTile, top, top+store.TileSize); from >= to {
		return true
	}
	rows := t.Stored(p.Filter)
	if rows == nil {
		rows = t.Rows(p.Filter, from-top, to-top, new(store.Plane))
	}
	for y, down, n := c.y.order(from, to); n > 0; y, n = y+down, n-1 {
		for n > 4 && (rows[y&store.TileMask]|rows[(y+down)&store.TileMask]|rows[(y+2*down)&store.TileMask]|rows[(y+3*down)&store.TileMask])&columns == 0 {
			y, n = y+4*down, n-4
		}
		w := rows[y&store.TileMask] & columns
		if w == 0 {
			continue
		}
		inRow := c.y.during(c.period, y, y+1)
		if inRow.start > c.end {
			break
		}
		from, to := c.x.covers(inRow, left, left+store.TileSize)
		for from, to := range grid.Runs(w & grid.Span(from-left, to-left)) {
			if until := meet(run{y, left + from, left + to}); until < c.end {
				c.end = until
			}
		}
	}
	return true
}
