package fracture

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// smallestCell is the fewest pixels that a crack leaves on either side.
const smallestCell = 16

// A cell is some pixels that no crack has yet parted.
type cell struct {
	first, end int // in Shatterer.spans
	area       int
	center     collide.Vec
	xx, xy, yy float64 // the covariance of its pixels
	low, high  pixel   // the corners of its bounds
	failures   int     // of cracks that were tried in it
}

// A span is the pixels of a row of the window, from one column up to another.
type span struct{ y, from, to int32 }

// extent returns how long the cell is in a direction, were it a rectangle.
func (c *cell) extent(way collide.Vec) float64 {
	variance := float64(c.xx*float64(way.X*way.X)) + float64(2*c.xy*float64(way.X*way.Y)) + float64(c.yy*float64(way.Y*way.Y))
	return math.Sqrt(float64(12*max(variance, 0)) + 1)
}

// longWay returns the cell's principal axis.
func (c *cell) longWay() collide.Vec {
	half := float64((c.xx - c.yy) * 0.5)
	root := geom.Length(collide.Vec{X: half, Y: c.xy})
	if half >= 0 {
		return collide.Vec{X: half + root + 1e-9, Y: c.xy}.Unit()
	}
	return collide.Vec{X: c.xy, Y: root - half}.Unit()
}

func (s *Shatterer) smallest() int { return max(s.blow.Coarseness, smallestCell) }

func (s *Shatterer) nextLabel() uint8 { return firstCell + uint8(len(s.cells)) }

// addCell makes a cell of the pixels that have the next label, if there are any.
func (s *Shatterer) addCell() bool {
	first, label := len(s.spans), s.nextLabel()
	for y := range int32(s.window.Dy()) {
		row := s.labels[s.index(pixel{0, y}):][:s.window.Dx()]
		for x := 0; x < len(row); x++ {
			from := x
			for row[x] == label { // the border ends it
				x++
			}
			if x > from {
				s.spans = append(s.spans, span{y, int32(from), int32(x)})
			}
		}
	}
	if first < len(s.spans) {
		s.cells = append(s.cells, s.measure(first, len(s.spans)))
	}
	return first < len(s.spans)
}

func (s *Shatterer) measure(first, end int) cell {
	var area, x, y, xx, xy, yy int64
	low, high := pixel{math.MaxInt32, s.spans[first].y}, pixel{0, s.spans[end-1].y}
	for _, r := range s.spans[first:end] {
		from, row, n := int64(r.from), int64(r.y), int64(r.to-r.from)
		sum := n*from + n*(n-1)/2
		area, x, y, xy, yy = area+n, x+sum, y+n*row, xy+sum*row, yy+n*row*row
		xx += n*from*from + from*n*(n-1) + (n-1)*n*(2*n-1)/6
		low.x, high.x = min(low.x, r.from), max(high.x, r.to-1)
	}
	n := float64(area)
	mean := collide.Vec{X: float64(x) / n, Y: float64(y) / n}
	return cell{
		first: first, end: end, area: int(area), low: low, high: high, center: s.middle(pixel{}).Add(mean),
		xx: float64(xx)/n - float64(mean.X*mean.X), xy: float64(xy)/n - float64(mean.X*mean.Y), yy: float64(yy)/n - float64(mean.Y*mean.Y),
	}
}

// crackCells cracks one cell after another while the energy lasts, so that the shards grow with their distance from the blow.
func (s *Shatterer) crackCells() {
	const tries = 2
	area := 0
	for i := range s.cells {
		area += s.cells[i].area
	}
	near := math.Sqrt(float64(area)) / 3
	for len(s.cells) < mostCells && s.allowance() > s.blow.Toughness {
		next, most := -1, 0.0
		for i := range s.cells {
			c := &s.cells[i]
			distance := near + geom.Length(c.center.Sub(s.blow.At))
			if urge := float64(c.area) / float64(distance*distance); urge > most && c.area >= 3*s.smallest() && c.failures < tries {
				next, most = i, urge
			}
		}
		if next < 0 {
			return
		}
		through, way := s.chooseCrack(&s.cells[next])
		if !s.crack(next, through, way, s.spent == 0 || len(s.cells) < 3) {
			s.cells[next].failures++
		}
	}
}

// chooseCrack returns a line across a cell. Cracks run out from the blow, and then across the splinters that that leaves.
func (s *Shatterer) chooseCrack(c *cell) (through, way collide.Vec) {
	const lean = 0.5
	focus := s.blow.At.Sub(s.blow.Way.Scale(s.blow.Distance))
	long, outwards := c.longWay(), c.center.Sub(s.blow.At)
	length, width := c.extent(long), c.extent(geom.Perpendicular(long))
	if length < float64(s.slenderest(length)*width) && outwards != (collide.Vec{}) {
		side := geom.Perpendicular(c.center.Sub(focus).Unit())
		through = c.center.Add(side.Scale(float64(c.extent(side) * s.between(-0.15, 0.15))))
		return through, through.Sub(focus).Unit()
	}
	// In a long cell it stays near the blow.
	struck := -outwards.Dot(long)
	nearest := min(max(struck, -length/2), length/2)
	inwards := min(float64(length*s.between(0.3, 0.55)), float64(max(width, float64(s.smallest())/width)*s.between(1.3, 3)))
	if math.Abs(nearest) < float64(length/2)-inwards {
		inwards = 0
	}
	through = c.center.Add(long.Scale(nearest - math.Copysign(inwards, nearest)))
	return through, geom.Perpendicular(long).Add(long.Scale(s.between(-lean, lean))).Unit()
}

// slenderest returns how many times as long as wide a cell of some length may be, and still be split
// lengthwise. A blow that is strong for the material makes splinters, and a weak one blocks.
func (s *Shatterer) slenderest(length float64) float64 {
	const splinter, block, strong = 2.2, 1.3, 6
	if s.blow.Energy > float64(strong*length)*s.blow.Toughness {
		return splinter
	}
	return block
}

// crack parts a cell along a line, if the energy allows and neither side is too small. A rough crack zigzags.
func (s *Shatterer) crack(index int, through, way collide.Vec, rough bool) bool {
	c, label, side := s.cells[index], firstCell+uint8(index), geom.Perpendicular(way)

	// The line starts before the cell's bounds, and is in the window's coordinates.
	low, high := collide.Vec{X: float64(c.low.x), Y: float64(c.low.y)}, collide.Vec{X: float64(c.high.x), Y: float64(c.high.y)}
	reach := math.Ceil(geom.Length(high.Sub(low))/2) + 2
	through = through.Sub(s.middle(pixel{}))
	start := through.Add(way.Scale(low.Add(high).Scale(0.5).Sub(through).Dot(way) - reach))
	s.zigzag(2*int(reach)+1, rough)

	var energy float64
	for along, offset := range s.knife.offsets {
		at := start.Add(way.Scale(float64(along))).Add(side.Scale(float64(offset) / fixedOne)).Add(collide.Vec{X: 0.5, Y: 0.5}).Pixel()
		if p := (pixel{int32(at.X), int32(at.Y)}); p.x >= c.low.x && p.x <= c.high.x && p.y >= c.low.y && p.y <= c.high.y && s.labels[s.index(p)] == label {
			energy += s.solid.Toughness[s.materials[s.index(p)]]
		}
	}
	if energy > max(s.allowance(), 0) {
		return false
	}
	s.knife.cut(s.spans[c.first:c.end], start, way)
	if min(s.knife.areas[0], s.knife.areas[1]) < s.smallest() || energy == 0 && s.spent == 0 {
		return false
	}
	label = s.nextLabel()
	for _, r := range s.knife.sides[1] {
		row := s.labels[s.index(pixel{r.from, r.y}):][:r.to-r.from]
		for x := range row {
			row[x] = label
		}
	}
	first, middle := len(s.spans), len(s.spans)+len(s.knife.sides[0])
	s.spans = append(append(s.spans, s.knife.sides[0]...), s.knife.sides[1]...)
	s.cells[index], s.spent = s.measure(first, middle), s.spent+energy
	s.cells = append(s.cells, s.measure(middle, len(s.spans)))
	return true
}

// fixedOne is a pixel, in a knife's fixed point.
const fixedOne = 1 << 16

// A knife sorts spans to the two sides of a crack.
type knife struct {
	// offsets are how far the crack is to the side of its line, at each pixel of its length, and sway the most of them.
	offsets []int32
	sway    int64

	dx, dy, firstAlong, firstAcross int64

	sides [2][]span
	areas [2]int
}

func (k *knife) cut(spans []span, start, way collide.Vec) {
	k.dx, k.dy, k.firstAlong, k.firstAcross = int64(way.X*fixedOne), int64(way.Y*fixedOne), int64(start.Dot(way)*fixedOne), int64(way.Cross(start)*fixedOne)
	k.sides, k.areas = [2][]span{k.sides[0][:0], k.sides[1][:0]}, [2]int{}
	for _, r := range spans {
		k.bisect(r)
	}
}

// bisect halves a span until each part is clear of the crack, or is one pixel.
func (k *knife) bisect(r span) {
	first := int64(r.y)*k.dx - int64(r.from)*k.dy - k.firstAcross
	last, side := first-int64(r.to-1-r.from)*k.dy, 0
	switch {
	case max(first, last) < -k.sway:
	case min(first, last) >= k.sway:
		side = 1
	case r.to-r.from > 1:
		middle := (r.from + r.to) / 2
		k.bisect(span{r.y, r.from, middle})
		k.bisect(span{r.y, middle, r.to})
		return
	case first >= int64(k.offsets[(int64(r.from)*k.dx+int64(r.y)*k.dy-k.firstAlong)/fixedOne]):
		side = 1
	}
	own := k.sides[side]
	if k.areas[side] += int(r.to - r.from); len(own) > 0 && own[len(own)-1].y == r.y && own[len(own)-1].to == r.from {
		own[len(own)-1].to = r.to
	} else {
		k.sides[side] = append(own, r)
	}
}

// zigzag shapes the knife. It leans too little for the two faces of a crack to lock.
func (s *Shatterer) zigzag(length int, rough bool) {
	const sway, shortest, longest = 1.6, 7, 14
	if s.knife.offsets, s.knife.sway = s.knife.offsets[:0], 0; rough {
		s.knife.sway = int64(math.Ceil(sway * fixedOne))
	}
	for from := 0.0; len(s.knife.offsets) < length; {
		to, stretch := 0.0, length
		if rough {
			to, stretch = s.between(-sway, sway), int(s.between(shortest, longest))
		}
		for i := range stretch {
			s.knife.offsets = append(s.knife.offsets, int32(fixedOne*(from+float64((to-from)*float64(i))/float64(stretch))))
		}
		from = to
	}
	s.knife.offsets = s.knife.offsets[:length]
}
