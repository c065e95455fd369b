package query

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// SmoothNormal returns the unit normal of the surface that the pixels at a hit
// stand for. It traces the contour each way from the pixel along pixel sides
// (crack following), stops at sharp corners, and fits a line to what it passed.
func (p *Probe) SmoothNormal(h *Hit) collide.Vec {
	if h.StartedInside || !h.Pixel.In(p.Bounds()) || !h.Normal.Valid() {
		return h.Normal
	}
	var s surface
	s.load(p, h.Pixel)
	side, ok := s.sideFacing(h.Normal)
	if !ok || !s.trace(side) {
		return h.Normal
	}
	first, last := s.face()
	if h.Normal.X != 0 && h.Normal.Y != 0 {
		// The hit is on one end of the side, which may be a true corner.
		ahead := h.Normal.Dot(collide.VecFromPoint(headings[side])) > 0
		if ahead && last == traced || !ahead && first == traced {
			return h.Normal
		}
	}
	along := s.tangent(first, last, h.Point.Sub(collide.VecFromPoint(h.Pixel)))
	normal := collide.Vec{X: float64(along.Y), Y: float64(-along.X)}.Unit()
	if along == (image.Point{}) || normal.Dot(h.Normal) < -0.25 {
		return h.Normal
	}
	return normal
}

const (
	smoothed   = 12 // pixel sides averaged each way
	cornerArm  = 5  // sides that show which way the surface runs, each side of a corner
	traced     = smoothed + cornerArm + 1
	windowHalf = traced + 2
)

// headings run along a pixel's top, right, bottom and left, with the solid on the right hand.
var headings = [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// A surface is the edge of the terrain each way from one side of a pixel.
type surface struct {
	rows    [store.TileSize]uint64 // with that pixel at (windowHalf, windowHalf)
	heading [2*traced + 1]uint8
	corner  [2*traced + 2]image.Point // side i runs from corner i to the next
}

func (s *surface) load(p *Probe, pixel image.Point) {
	x, start := pixel.X-windowHalf, pixel.Y-windowHalf
	for y, end := start, pixel.Y+windowHalf+1; y < end; y = store.NextTile(y) {
		top := y & store.TileMask
		bottom := min(store.TileSize, top+end-y)
		first, second := p.Tile(x>>store.TileShift, y>>store.TileShift), p.Tile(x>>store.TileShift+1, y>>store.TileShift)
		left, right := first.Stored(p.Filter), second.Stored(p.Filter)
		if left == nil || right == nil {
			left, right = first.Rows(p.Filter, top, bottom, new(store.Plane)), second.Rows(p.Filter, top, bottom, new(store.Plane))
		}
		grid.Funnel(s.rows[y-start:][:bottom-top], left[top:], right[top:], uint(x&store.TileMask), ^uint64(0))
	}
}

func (s *surface) solid(q image.Point) bool {
	return s.rows[q.Y&store.TileMask]>>(q.X&store.TileMask)&1 != 0
}

// sideFacing returns the open side of the pixel that best agrees with a normal.
func (s *surface) sideFacing(normal collide.Vec) (side int, ok bool) {
	pixel, best := image.Pt(windowHalf, windowHalf), 0.0
	for i := range headings {
		out := headings[(i+3)&3]
		if agreement := normal.Dot(collide.VecFromPoint(out)); agreement > best && !s.solid(pixel.Add(out)) {
			side, best = i, agreement
		}
	}
	return side, best > 0 && s.solid(pixel)
}

// turns gives the next heading from a heading and the pixels round the corner that
// it reaches: forwards, and then backwards. Pixels that meet at a corner are one surface.
var turns = func() (table [2][16][4]uint8) {
	// The pixel ahead on the left of each heading; the next one's is ahead on the right.
	ahead := [4]int{upRight, downRight, downLeft, upLeft}
	for quarters := range 16 {
		for h := range 4 {
			table[0][quarters][h], table[1][quarters][h] = uint8(h+1)&3, uint8(h+3)&3
			if quarters&ahead[h] != 0 {
				table[0][quarters][h] = uint8(h+3) & 3
			} else if quarters&ahead[(h+1)&3] != 0 {
				table[0][quarters][h] = uint8(h)
			}
			if quarters&ahead[(h+3)&3] != 0 {
				table[1][quarters][h] = uint8(h+1) & 3
			} else if quarters&ahead[(h+2)&3] != 0 {
				table[1][quarters][h] = uint8(h)
			}
		}
	}
	return table
}()

// around is Probe.around within the window.
func (s *surface) around(q image.Point) uint64 {
	shift := (q.X - 1) & store.TileMask
	return s.rows[(q.Y-1)&store.TileMask]>>shift&3 | s.rows[q.Y&store.TileMask]>>shift&3<<2
}

// trace follows the surface from a side of the pixel. It fails on a speck, where
// the two ways soon meet.
func (s *surface) trace(side int) bool {
	const speck = 6                                                    // half the sides of a 3×3 square
	back := image.Pt(windowHalf+((side+1)>>1&1), windowHalf+(side>>1)) // the corner where the side starts
	front := back.Add(headings[side])
	forwards, backwards := uint8(side), uint8(side)
	s.heading[traced], s.corner[traced], s.corner[traced+1] = forwards, back, front
	for i := 1; i <= traced; i++ {
		forwards, backwards = turns[0][s.around(front)][forwards&3], turns[1][s.around(back)][backwards&3]
		if i <= speck && front == back.Sub(headings[backwards&3]) && forwards == backwards {
			return false
		}
		front, back = front.Add(headings[forwards&3]), back.Sub(headings[backwards&3])
		s.heading[traced+i], s.corner[traced+1+i] = forwards, front
		s.heading[traced-i], s.corner[traced-i] = backwards, back
	}
	return true
}

// tangent sums the sides from first to last. Their weights fall as a parabola with
// the distance from a point of the pixel, which makes the sum a least-squares fit.
func (s *surface) tangent(first, last int, point collide.Vec) (sum image.Point) {
	const fine = 8 // parts of a pixel
	const radius = 10 * fine
	center := image.Pt(fine*windowHalf+clampToInt(fine*point.X, 0, fine), fine*windowHalf+clampToInt(fine*point.Y, 0, fine))
	for i := first; i <= last; i++ {
		offset := s.corner[i].Add(s.corner[i+1]).Mul(fine / 2).Sub(center)
		sum = sum.Add(s.corner[i+1].Sub(s.corner[i]).Mul(max(radius*radius-offset.X*offset.X-offset.Y*offset.Y, 0)))
	}
	return sum
}

// face returns the first and last sides to average: those that no sharp corner
// parts from the middle one.
func (s *surface) face() (first, last int) {
	first, last = traced, traced
	for first > traced-smoothed && !s.sharp(first) {
		first--
	}
	for last < traced+smoothed && !s.sharp(last+1) {
		last++
	}
	return first, last
}

// sharp reports whether the surface has a corner where side i starts, as against
// a step of a slope or a curve.
func (s *surface) sharp(i int) bool {
	if s.heading[i-1] == s.heading[i] {
		return false
	}
	if s.square(i) {
		return true
	}
	// A slanted corner: the point of greatest bend, unless a square one explains it.
	bend := s.bend(i)
	if bend > 0.3 {
		return false
	}
	for k := max(i-cornerArm+1, cornerArm); k < min(i+cornerArm, len(s.corner)-cornerArm); k++ {
		if s.bend(k) < bend || s.heading[k-1] != s.heading[k] && s.square(k) {
			return false
		}
	}
	return true
}

// square reports whether a turn at the start of side i is one that no slope and no
// large disc has: between straight runs of 2 and 3, or round an end 1 pixel wide.
func (s *surface) square(i int) bool {
	h := s.heading[i-3 : i+3] // a heading XOR 2 is its opposite
	before, after := h[1] == h[2], h[3] == h[4]
	return before && after && (h[0] == h[2] || h[5] == h[3]) ||
		before && h[4] == h[2]^2 && h[5] == h[4] ||
		after && h[1] == h[3]^2 && h[0] == h[1]
}

// bend returns the cosine of the angle by which the surface turns about corner i.
func (s *surface) bend(i int) float64 {
	in, out := s.corner[i].Sub(s.corner[i-cornerArm]), s.corner[i+cornerArm].Sub(s.corner[i])
	// An odd number of sides never ends where it began, so neither is zero.
	return float64(in.X*out.X+in.Y*out.Y) / math.Sqrt(float64((in.X*in.X+in.Y*in.Y)*(out.X*out.X+out.Y*out.Y)))
}
