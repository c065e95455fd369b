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
	first, end int // in Shatterer.pixels
	center     collide.Vec
	xx, xy, yy float64 // the covariance of its pixels
	low, high  pixel   // the corners of its bounds
	failures   int     // of cracks that were tried in it
}

func (c *cell) area() int { return c.end - c.first }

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

// addCell makes a cell of the pixels from first on, which have the next label, if there are any.
func (s *Shatterer) addCell(first int) bool {
	if first < len(s.pixels) {
		s.cells = append(s.cells, s.measure(first, len(s.pixels)))
	}
	return first < len(s.pixels)
}

func (s *Shatterer) measure(first, end int) cell {
	var x, y, xx, xy, yy int64
	low, high := s.pixels[first], s.pixels[first]
	for _, p := range s.pixels[first:end] {
		px, py := int64(p.x), int64(p.y)
		x, y, xx, xy, yy = x+px, y+py, xx+px*px, xy+px*py, yy+py*py
		low, high = pixel{min(low.x, p.x), min(low.y, p.y)}, pixel{max(high.x, p.x), max(high.y, p.y)}
	}
	n := float64(end - first)
	mean := collide.Vec{X: float64(x) / n, Y: float64(y) / n}
	return cell{
		first: first, end: end, low: low, high: high, center: s.middle(pixel{}).Add(mean),
		xx: float64(xx)/n - float64(mean.X*mean.X), xy: float64(xy)/n - float64(mean.X*mean.Y), yy: float64(yy)/n - float64(mean.Y*mean.Y),
	}
}

// crackCells cracks one cell after another while the energy lasts, so that the shards grow with their distance from the blow.
func (s *Shatterer) crackCells() {
	const tries = 2
	near := math.Sqrt(float64(len(s.pixels))) / 3
	for len(s.cells) < mostCells && s.allowance() > s.blow.Toughness {
		next, most := -1, 0.0
		for i := range s.cells {
			c := &s.cells[i]
			distance := near + geom.Length(c.center.Sub(s.blow.At))
			if urge := float64(c.area()) / float64(distance*distance); urge > most && c.area() >= 3*s.smallest() && c.failures < tries {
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
	if math.Abs(nearest) < length/2-inwards {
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
	for along, offset := range s.offsets {
		at := start.Add(way.Scale(float64(along))).Add(side.Scale(float64(offset) / fixedOne)).Add(collide.Vec{X: 0.5, Y: 0.5}).Pixel()
		if p := (pixel{int32(at.X), int32(at.Y)}); p.x >= c.low.x && p.x <= c.high.x && p.y >= c.low.y && p.y <= c.high.y && s.labels[s.index(p)] == label {
			energy += s.solid.Toughness[s.materials[s.index(p)]]
		}
	}
	if energy > max(s.allowance(), 0) {
		return false
	}
	own := s.pixels[c.first:c.end]
	kept := partition(own, start, way, s.offsets)
	if min(kept, len(own)-kept) < s.smallest() || energy == 0 && s.spent == 0 {
		return false
	}
	label = s.nextLabel()
	for _, p := range own[kept:] {
		s.labels[s.index(p)] = label
	}
	s.cells[index], s.spent = s.measure(c.first, c.first+kept), s.spent+energy
	s.cells = append(s.cells, s.measure(c.first+kept, c.end))
	return true
}

// fixedOne is a pixel, in the fixed point of a crack's offsets.
const fixedOne = 1 << 16

// partition puts first the pixels that are to the left of a crack, and counts them. Most of a
// pattern's time goes here, so it is in whole numbers and has no branch to mispredict.
func partition(pixels []pixel, start, way collide.Vec, offsets []int32) (left int) {
	dx, dy := int32(way.X*fixedOne), int32(way.Y*fixedOne)
	firstAlong, firstAcross := int64(start.Dot(way)*fixedOne), int64(way.Cross(start)*fixedOne)
	for i, p := range pixels {
		along := int64(p.x)*int64(dx) + int64(p.y)*int64(dy) - firstAlong
		across := int64(p.y)*int64(dx) - int64(p.x)*int64(dy) - firstAcross
		pixels[i], pixels[left] = pixels[left], p
		left += int(uint64(across-int64(offsets[along/fixedOne])) >> 63)
	}
	return left
}

// zigzag sets how far a crack is to the side of its line, at each pixel of its length. It leans
// too little for the two faces to lock.
func (s *Shatterer) zigzag(length int, rough bool) {
	const sway, shortest, longest = 1.6, 7, 14
	s.offsets = s.offsets[:0]
	for from := 0.0; len(s.offsets) < length; {
		to, stretch := 0.0, length
		if rough {
			to, stretch = s.between(-sway, sway), int(s.between(shortest, longest))
		}
		for i := range stretch {
			s.offsets = append(s.offsets, int32(fixedOne*(from+float64((to-from)*float64(i))/float64(stretch))))
		}
		from = to
	}
	s.offsets = s.offsets[:length]
}
