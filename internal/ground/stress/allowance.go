package stress

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A level stands as it was drawn, and stands a nick. Where its material is too weak for that, a cell
// is allowed some times its strength. A nick raises the stress only by thinning a section, so
// what it needs is allowed only to sections that thin, and an intact beam gains little against loads.

const (
	// safety is how many times its stress a level stands as it was drawn.
	safety = 2

	// A section also stands the loss of up to deepestNick pixels from either face, if that leaves a
	// third of it. The loads shift meanwhile, for which there is nickSafety.
	deepestNick, nickSafety = 7, 1.5

	// A sliver that a nick leaves, or leaves alone, is allowed no more than this. So it holds a thorn, and no tower.
	sliverAllowance = 4
)

// longestOfClass divides sections into classes, by length.
var longestOfClass = [classes]int{1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 36, math.MaxInt}

const classes = 12

func classOf(length int) int {
	class, _ := slices.BinarySearch(longestOfClass[:], length)
	return class
}

// An allowance is how many times its strength a cell stands, by class of section. Each is the high half
// of a float32, or 0 for once, and none is more than the one before.
type allowance [classes]uint16

func (al *allowance) times(length int) float32 {
	if times := math.Float32frombits(uint32(al[classOf(length)]) << 16); times > 1 {
		return times
	}
	return 1
}

// raise makes sections of up to some length stand at least some times their strength.
func (al *allowance) raise(length int, times float64) {
	if times > 1 {
		roundedUp := uint16((math.Float32bits(float32(times)) + math.MaxUint16) >> 16)
		for class := classOf(length); class >= 0 && al[class] < roundedUp; class-- {
			al[class] = roundedUp
		}
	}
}

func (al *allowance) merge(o *allowance) {
	for class := range al {
		al[class] = max(al[class], o[class])
	}
}

// allowances are those of a tile's cells. Records share them, so they never change.
type allowances [across * across]allowance

var noAllowances allowances // never written

// shared returns a list to keep, which is an old one if that is the same.
func (all *allowances) shared(old *allowances) *allowances {
	switch *all {
	case *old:
		return old
	case noAllowances:
		return &noAllowances
	}
	kept := *all
	return &kept
}

func (all *allowances) code(c *coder.Coder) {
	var allowed uint16
	for k := range all {
		if all[k] != (allowance{}) {
			allowed |= 1 << k
		}
	}
	coder.Bits(c, &allowed)
	for k := range grid.Bits(uint64(allowed)) {
		codeQuarters(c, all[k][:])
	}
}

// protect makes a section, and all that is near it, strong enough for its stress, nicked or not.
func (a *Analysis) protect(s *section, ax axis, line, length int, sl slant, ratio float64) {
	var needed allowance
	needed.raise(math.MaxInt, safety*ratio)
	deepest := min(int(math.Ceil(deepestNick*math.Sqrt(1+float64(sl.slope*sl.slope)))), length-1)
	for left := length - deepest; left < length && classOf(left) < classes-1; left++ {
		nicked := nickSafety * max(s.ratioWithin(0, left, sl.slope), s.ratioWithin(length-left, length, sl.slope))
		if 3*left < length {
			nicked = min(nicked, sliverAllowance)
		}
		needed.raise(left, nicked)
		a.charge(1, judgeCost)
	}
	if length <= deepestNick {
		a.protectFromLoss(s, pointOn(ax, line, s.from))
	}
	if needed == (allowance{}) {
		return
	}
	for along := s.from&^cellMask - CellSize; along < s.from+length+CellSize; along += CellSize {
		for n := line - CellSize; n <= line+CellSize; n += CellSize {
			if c := a.cellOf(pointOn(ax, n, along)); c != nil {
				c.needed.merge(&needed)
			}
		}
		a.charge(3, visitCost)
	}
}

// protectFromLoss is for a prop that a nick can sever. The slivers near it must then bear its force, at an arm.
func (a *Analysis) protectFromLoss(s *section, at image.Point) {
	const reach, side, thickestSliver = 3, 7, 3 // the first two in cells
	perArm := 6 * max(math.Abs(s.normal), math.Abs(s.shear)) * s.area / s.strength
	for k := 0; k < side*side && perArm*reach*CellSize > 1; k++ {
		away := image.Pt(k%side-reach, k/side-reach).Mul(CellSize)
		if c := a.cellOf(at.Add(away)); c != nil {
			bending := perArm * geom.Length(collide.VecFromPoint(away))
			for length := 1; length <= thickestSliver; length++ {
				c.needed.raise(length, min(bending/float64(length*length), sliverAllowance))
			}
		}
		a.charge(2, visitCost)
	}
}

func (f *Field) allowanceAt(p image.Point) *allowance {
	return &f.recordAt(store.PlaceOf(p)).allowances[cellIndex(p)]
}

// meanAllowance returns that along a section. One that passes under a stalk shares the stalk's load, and so must share its strength.
func (a *Analysis) meanAllowance(b *Break) float32 {
	var sum float64
	for low := b.From; low < b.To; low = low | cellMask + 1 {
		times := a.in.Field.allowanceAt(b.Pixel(0, low)).times(b.To - b.From)
		sum += float64(float64(times) * float64(min(low|cellMask+1, b.To)-low))
		a.charge(1, visitCost)
	}
	return float32(sum / float64(b.To-b.From))
}
