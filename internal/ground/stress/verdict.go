package stress

import (
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

const (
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
	allowed   allowances
}

// recordTile gives the new field a tile's results, and notes its overloads.
func (a *Analysis) recordTile(i int) {
	t := a.opened[i]
	if a.charge(1, recordCost); !store.Corner(t.place).In(a.in.Pixels.Bounds()) {
		return
	}
	old, r := a.in.Field.recordAt(t.place), &a.scratch
	*r = record{digest: digestOf(a.in.Pixels, t.place), pins: r.pins[:0]}
	a.allowed = allowances{}
	for k := range t.cells {
		c := &t.cells[k]
		if c.nodes.from == c.nodes.to {
			continue
		}
		a.allowed[k] = old.allowances[k]
		if c.needed[0] != 0 {
			a.allowed[k].merge(&c.needed)
		}
		ratio := c.peak
		if a.allowed[k][0] != 0 {
			ratio /= a.allowed[k].times(c.worst.To - c.worst.From)
		}
		if ratio > 1 {
			ratio = min(ratio, c.peak/a.meanAllowance(&c.worst))
		}
		if r.ratio[k] = uint16(min(float64(float64(ratio)*ratioSteps), math.MaxUint16)); ratio > 1 {
			a.overloads = append(a.overloads, overload{c, ratio, t.place})
		}
	}
	r.allowances = a.allowed.shared(old.allowances)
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
	if a.in.AsDrawn {
		for k := range a.allowed {
			a.allowed[k].raise(math.MaxInt, safety*greatestRatio)
		}
		r.allowances = a.allowed.shared(r.allowances)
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
