package immerse

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	// A row is judged by up to sampleWidth pixels on each side of the body, beyond any
	// other bodies that abut it, and within soundingMargin.
	sampleWidth    = 32
	soundingMargin = 56

	// The rows over and under the body that are sampled too.
	overRows  = 4
	underRows = 2

	// A narrower gap than this, as between a body and a wall, says nothing of the level on that side.
	narrowestSide = 8

	// hidden is the wetness of a row with a wall or bodies on both sides.
	hidden = -1
)

// A Sounding says how a body lies in liquid.
type Sounding struct {
	Waterline   float64        // a y in the map, at most a few pixels above the body
	Density     float64        // the mean of the liquid beside it
	Liquid      store.Material // one of those
	Left, Right float64        // how many of its rows are wet on each side, of those open on both
}

// A sample is some pixels beside a body, and how many of them are liquid.
type sample struct{ open, wet int }

// wetness is from 0 to 1. It is 0 up to half liquid, so that a waterfall or spray lifts nothing.
func (s sample) wetness() float64 { return max(float64(2*s.wet-s.open)/float64(s.open), 0) }

// Sound measures the liquid round a footprint, and reports whether there is any to speak of.
//
// No liquid is left under a body, so the waterline is inferred from the pixels beside it.
func (m *Medium) Sound(body *grid.Grid, density *[256]float64) (s Sounding, ok bool) {
	extent := m.extentNearLiquid(body)
	if extent.Empty() {
		return s, false
	}
	r := image.Rect(extent.Min.X-soundingMargin, extent.Min.Y-overRows, extent.Max.X+soundingMargin, extent.Max.Y+underRows)
	m.readLiquid(r.Intersect(m.store.Bounds()))
	m.wet.SetOnly(&m.wet, &m.covered)
	m.rows = m.rows[:0]
	samples := 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		first, last, found := rowEnds(body, extent, y)
		var sides [2]sample
		for i, from := range [...]int{first - 1, last + 1} {
			var liquid int
			if sides[i], liquid = m.sampleRow(from, y, 2*i-1); sides[i].wet > 0 {
				s.Liquid = m.store.At(liquid, y)
				s.Density += density[s.Liquid]
				samples++
			}
		}
		both := sample{sides[0].open + sides[1].open, sides[0].wet + sides[1].wet}
		if both.open == 0 {
			m.rows = append(m.rows, hidden)
			continue
		}
		m.rows = append(m.rows, both.wetness())
		if found && min(sides[0].open, sides[1].open) >= narrowestSide {
			s.Left, s.Right = s.Left+sides[0].wetness(), s.Right+sides[1].wetness()
		}
	}
	if samples == 0 {
		return s, false
	}
	guessHidden(m.rows)
	s.Waterline, s.Density = float64(r.Max.Y), s.Density/float64(samples)
	for i, wetness := range m.rows {
		if i >= len(m.rows)-underRows {
			wetness = max(wetness, m.rows[len(m.rows)-underRows-1]) // air under a wet body takes nothing away
		}
		s.Waterline -= wetness
	}
	return s, true
}

// rowEnds returns a footprint's first and last pixel in a row. If it has none there,
// they are those of its extent.
func rowEnds(body *grid.Grid, extent image.Rectangle, y int) (first, last int, found bool) {
	if y >= extent.Min.Y && y < extent.Max.Y {
		if first, found = body.Next(extent.Min.X, y); found {
			last, _ = body.Previous(extent.Max.X-1, y)
			return first, last, true
		}
	}
	return extent.Min.X, extent.Max.X - 1, false
}

// sampleRow looks from (x, y) in a direction, −1 or 1. It also returns the x of the nearest liquid.
func (m *Medium) sampleRow(x, y, direction int) (s sample, liquid int) {
	ahead := func(g *grid.Grid) uint64 {
		if direction < 0 {
			return bits.Reverse64(g.Word(x-63, y))
		}
		return g.Word(x, y)
	}
	x += direction * bits.TrailingZeros64(^ahead(&m.covered))
	wet := ahead(&m.wet)
	s.open = min(bits.TrailingZeros64(^(wet | ahead(&m.free))), sampleWidth)
	s.wet = bits.OnesCount64(wet & grid.Span(0, s.open))
	return s, x + direction*bits.TrailingZeros64(wet)
}

// guessHidden gives each hidden row the mean of the nearest known rows above and below.
// Above the first there is air, and below the last it is as that one.
func guessHidden(rows []float64) {
	above := 0.0
	for i := 0; i < len(rows); {
		end := i
		for end < len(rows) && rows[end] == hidden {
			end++
		}
		below := above
		if end < len(rows) {
			below = rows[end]
		}
		for ; i < end; i++ {
			rows[i] = (above + below) / 2
		}
		above, i = below, end+1
	}
}
