package terrain

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/grid"
)

// SmoothNormal returns the unit normal of the surface that the pixels at a hit
// stand for, where the hit's own is that of one pixel. Pass the query's filter.
//
// It follows the surface for about 10 pixels each way, but not round a sharp
// corner. So it is within 5° on a straight slope and on a disc of radius 20 or
// more, and exact on a level or upright face, however thin. It is the hit's own
// normal on the tip of a corner, on a speck, after StartedInside, and if the
// pixel has gone since.
//
// At a glancing hit, a move reflected in it may still head into the pixel:
// package move then reflects it in the hit's normal too.
func (m *Map) SmoothNormal(h Hit, f Filter) collide.Vec {
	if h.StartedInside || !h.Pixel.In(m.bounds()) || !h.Normal.Valid() {
		return h.Normal
	}
	var s surface
	s.load(probe{&m.state, &f}, h.Pixel)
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
	rows    [tileSize]uint64 // with that pixel at (windowHalf, windowHalf)
	heading [2*traced + 1]uint8
	corner  [2*traced + 2]image.Point // side i runs from corner i to the next
}

func (s *surface) load(p probe, pixel image.Point) {
	x, start := pixel.X-windowHalf, pixel.Y-windowHalf
	for y, end := start, pixel.Y+windowHalf+1; y < end; y = y | tileMask + 1 {
		top := y & tileMask
		bottom := min(tileSize, top+end-y)
		first, second := p.tiles.at(x>>tileShift, y>>tileShift), p.tiles.at(x>>tileShift+1, y>>tileShift)
		left, right := p.plain(first), p.plain(second)
		if left == nil || right == nil {
			left, right = first.rows(p.filter, top, bottom, new(plane)), second.rows(p.filter, top, bottom, new(plane))
		}
		grid.Funnel(s.rows[y-start:][:bottom-top], left[top:], right[top:], uint(x&tileMask), ^uint64(0))
	}
}

func (s *surface) solid(q image.Point) bool { return s.rows[q.Y&tileMask]>>(q.X&tileMask)&1 != 0 }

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

// around is probe.around within the window.
func (s *surface) around(q image.Point) uint64 {
	shift := (q.X - 1) & tileMask
	return s.rows[(q.Y-1)&tileMask]>>shift&3 | s.rows[q.Y&tileMask]>>shift&3<<2
}

// trace follows the surface from a side of the pixel. It fails on a speck, where
// the two ways soon meet.
func (s *surface) trace(side int) bool {
	const speck = 6 // half the sides of a 3×3 square
	back := image.Pt(windowHalf+(side+1)>>1&1, windowHalf+side>>1)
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
	h := s.heading[i-3 : i+3]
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
