package stress

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

const (
	// safety is how many times its stress a level stands as it was drawn.
	safety = 2

	// With the worst section of a part, others break that are nearly as bad and far from it.
	// The rest wait for the next analysis, as the first cracks may relieve them.
	nearlyAsBad, farApart = 0.7, 96
	maxBreaks             = 8
)

// A Break is a section that bears too much.
type Break struct {
	// It lies on the low side of the column Line if Axis is 0, and otherwise of the row. It runs along that
	// from From up to To, and its stress is greatest at Origin.
	Axis, Line, From, To, Origin int

	// Force is that stress times its area.
	Force float64
}

// Pixel returns the one that is some way across a break's line, and at a place along it. Across 0 is the first on the high side.
func (b *Break) Pixel(across, along int) image.Point { return pointOn(b.Axis, b.Line+across, along) }

// An overload is a cell's worst section, if that is over its limit.
type overload struct {
	*cell
	ratio float32
	place image.Point
}

// verdict is what the last phases keep.
type verdict struct {
	result    *Result
	overloads []overload
	pins      []pin
	scratch   record
}

// protect makes a section, and all that is near it, strong enough for its stress.
func (a *Analysis) protect(ax axis, line, from, to int, ratio float64) {
	if ratio*safety <= 1 {
		return
	}
	var stalk uint8
	if ratio > 1 && to-from <= thickestStalk {
		stalk = uint8(to - from)
	}
	for s := from&^cellMask - CellSize; s < to+CellSize; s += CellSize {
		for n := line - CellSize; n <= line+CellSize; n += CellSize {
			if c := a.cellOf(pointOn(ax, n, s)); c != nil && float32(ratio) > c.drawn {
				c.drawn, c.stalk = float32(ratio), stalk
			}
		}
		a.charge(3, visitCost)
	}
}

// A stalk is a thin section that was drawn with more than its material bears. Safety alone would
// not let it stand a nick, so it also stands what the loss of up to deepestNick pixels adds.
const thickestStalk, deepestNick = 24, 6

// nickAllowance returns how much stronger a stalk of some thickness counts, once it has been cut to another.
func nickAllowance(drawn, now int) float32 {
	const spare = 1.25 // for the load, which the nick puts off centre
	thinner := float64(drawn) / float64(max(now, drawn-deepestNick, (drawn+2)/3, 1))
	return float32(max(thinner*thinner*spare/safety, 1))
}

// meanAllowance returns that along a section. One that passes under a stalk shares the stalk's load, and so must share its strength.
func (a *Analysis) meanAllowance(b *Break) float32 {
	var sum float64
	for low := b.From; low < b.To; low = low | cellMask + 1 {
		p := b.Pixel(0, low)
		allowance := max(a.in.Field.recordAt(store.PlaceOf(p)).allowance[cellIndex(p)], 1)
		sum += float64(float64(allowance) * float64(min(low|cellMask+1, b.To)-low))
		a.charge(1, visitCost)
	}
	return float32(sum / float64(b.To-b.From))
}

// recordTile gives the new field a tile's results, and notes its overloads.
func (a *Analysis) recordTile(i int) {
	t := a.opened[i]
	if a.charge(1, recordCost); !store.Corner(t.place).In(a.in.Pixels.Bounds()) {
		return
	}
	old, r := a.in.Field.recordAt(t.place), &a.scratch
	*r = record{digest: digestOf(a.in.Pixels, t.place), pins: r.pins[:0]}
	for k := range t.cells {
		c := &t.cells[k]
		if c.nodes.from == c.nodes.to {
			continue
		}
		if r.allowance[k], r.stalk[k] = old.allowance[k], old.stalk[k]; safety*c.drawn > max(r.allowance[k], 1) {
			r.allowance[k], r.stalk[k] = safety*c.drawn, c.stalk
		}
		ratio := c.peak / max(r.allowance[k], 1) / nickAllowance(int(r.stalk[k]), c.worst.To-c.worst.From)
		if ratio > 1 {
			ratio = min(ratio, c.peak/a.meanAllowance(&c.worst))
		}
		if r.ratio[k] = uint16(min(float64(float64(ratio)*ratioSteps), math.MaxUint16)); ratio > 1 {
			a.overloads = append(a.overloads, overload{c, ratio, t.place})
		}
	}
	for p := t.firstPin; p != none; p = a.pins[p].next {
		r.pins = append(r.pins, a.pins[p].pixel)
	}
	slices.SortFunc(r.pins, store.CompareReading)
	a.result.Field.set(t.place, r)
}

// recordUnjudged stands for recordTile in a region that is too large. What is to stand as drawn then stands anything.
func (a *Analysis) recordUnjudged(i int) {
	place := a.in.Changed[i]
	r := *a.in.Field.recordAt(place)
	r.digest, r.ratio = digestOf(a.in.Pixels, place), [len(r.ratio)]uint16{}
	for k := 0; k < len(r.allowance) && a.in.AsDrawn; k++ {
		r.allowance[k] = safety * greatestRatio
	}
	a.result.Field.set(place, &r)
	a.charge(1, recordCost)
}

// pickBreak takes the worst overload that is left, and drops those that must wait for its effect.
func (a *Analysis) pickBreak(int) {
	if len(a.overloads) == 0 {
		return
	}
	worst := a.overloads[0]
	for _, o := range a.overloads {
		if o.ratio > worst.ratio {
			worst = o
		}
	}
	a.charge(2*len(a.overloads), visitCost)
	b := &worst.worst
	a.result.Breaks = append(a.result.Breaks, *b)
	near := image.Rectangle{b.Pixel(0, b.From), b.Pixel(0, b.To)}.Inset(-farApart)
	a.overloads = slices.DeleteFunc(a.overloads, func(o overload) bool {
		return a.nodes[o.worstNode].parent == a.nodes[worst.worstNode].parent &&
			(o.ratio < nearlyAsBad*worst.ratio || o.worst.Pixel(0, o.worst.Origin).In(near))
	})
}

func (a *Analysis) listLeftOver() {
	for _, o := range a.overloads {
		if again := a.result.Again; len(again) == 0 || again[len(again)-1] != o.place {
			a.result.Again = append(again, o.place)
		}
	}
}
