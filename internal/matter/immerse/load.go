package immerse

import (
	"image"
	"math"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// HighestLoad is how far over a body powder weighs on it. In a deep heap the rest is borne by arches, as in a silo.
const HighestLoad = 128

// MayHoldPowder is false only if a rectangle has none.
func (m *Medium) MayHoldPowder(r image.Rectangle) bool { return m.mayHold(r, &m.store.Powder) }

// MayHoldLoose is false only if a rectangle has no powder and no liquid.
func (m *Medium) MayHoldLoose(r image.Rectangle) bool { return m.mayHold(r, &m.store.Loose) }

// Holds returns those of a body's holds that do not lie open under liquid, until the next call.
// It takes and returns nil for none.
func (m *Medium) Holds(body, held *grid.Grid) *grid.Grid {
	if held == nil {
		return nil
	}
	r := held.Rect()
	if !m.mayHold(r.Inset(-1), &m.liquid) {
		return held
	}
	m.read(&m.seen, r.Sub(image.Pt(0, 1)), &m.liquid)
	m.seen.Erase(body, image.Point{})
	m.kept.Copy(held)
	m.todo.Reset(r)
	for c := range held.Strips() {
		var above uint64
		for y, w := range held.Strip(c) {
			for from := range grid.Runs(w &^ above & m.seen.Strip(c)[y]) {
				m.flood.Add(&m.kept, r.Min.X+c<<6+from, r.Min.Y+y)
			}
			above = w
		}
	}
	if m.flood.Run(&m.kept, &m.todo, false); m.kept.Empty() {
		return nil
	}
	return &m.kept
}

// findLoad makes m.load the powder that stands on a body or on the powder in its holds, and reports whether there is any.
func (m *Medium) findLoad(body, holds *grid.Grid) bool {
	r := body.Rect()
	if r.Min.Y--; body.Rect().Empty() || !m.mayHold(r, &m.store.Powder) {
		return false
	}
	// Most bodies near powder bear none, so look just over them first.
	for _, height := range [...]int{1, HighestLoad} {
		r.Min.Y = body.Rect().Min.Y - height
		m.read(&m.load, r, &m.store.Powder)
		var any, top uint64
		for c := range m.load.Strips() {
			load, own := m.load.Strip(c), body.Strip(c)
			var under uint64
			for y := len(load) - 1; y >= 0; y-- {
				var solid, held uint64
				if y >= height {
					if solid = own[y-height]; holds != nil {
						held = holds.Strip(c)[y-height]
					}
				}
				standing := load[y] & under &^ solid
				load[y], under = standing&^held, standing|solid
				any |= load[y]
			}
			top |= load[0]
		}
		if top == 0 {
			return any != 0
		}
	}
	return true
}

// Surroundings returns a hash of what is in a rectangle round a body, plus the number of pixels there
// that it floats in. The hash also changes when the powder on the body does by about a tenth.
func (m *Medium) Surroundings(r image.Rectangle, body *grid.Grid) uint64 {
	if !m.mayHold(r, &m.store.Loose) {
		return m.store.HashDense(r)
	}
	ignored := m.store.Gas.Not().And(m.liquid.Not()).Not()
	m.read(&m.seen, r, &m.liquid)
	hash := m.store.HashWithout(r, &ignored) + uint64(m.seen.Count()) + m.Under(body)
	if m.findLoad(body, nil) {
		const dropped = 52 - 3 // of the bits of a float's fraction
		hash += store.Scramble(math.Float64bits(float64(m.load.Count())) >> dropped)
	}
	return hash
}

// Bed returns a hash of the static pixels in a rectangle plus the number there that a body floats in, and the powder.
// That is good until the next call.
func (m *Medium) Bed(r image.Rectangle) (hash uint64, powder *grid.Grid) {
	ignored := m.store.Gas.Not().And(m.store.Loose.Not()).Not()
	m.read(&m.seen, r, &m.liquid)
	m.read(&m.grains, r, &m.powder)
	return m.store.HashWithout(r, &ignored) + uint64(m.seen.Count()), &m.grains
}

// Weigh returns the mass of what is in a body's holds and of the powder on it, and the x of its centre.
func (m *Medium) Weigh(body, holds *grid.Grid, density *[256]float64) (mass, x float64) {
	add := func(where *grid.Grid, materials []store.Material) {
		for _, material := range materials {
			only := store.Only(material)
			if !m.mayHold(where.Rect(), &only) {
				continue
			}
			m.read(&m.seen, where.Rect(), &only)
			m.seen.SetBoth(&m.seen, where)
			if count, middle := centreOf(&m.seen); count > 0 {
				weight := float64(float64(count) * density[material])
				mass, x = mass+weight, x+float64(weight*middle)
			}
		}
	}
	if holds != nil {
		add(holds, m.store.Liquids)
		add(holds, m.store.Powders)
	}
	if m.findLoad(body, holds) {
		add(&m.load, m.store.Powders)
	}
	if mass > 0 {
		x /= mass
	}
	return mass, x
}

// centreOf returns the number of set pixels, and the mean x of their middles.
func centreOf(g *grid.Grid) (count int, x float64) {
	var sum int64 // of twice the middles
	for c := range g.Strips() {
		for _, w := range g.Strip(c) {
			count += bits.OnesCount64(w)
			for from, to := range grid.Runs(w) {
				sum += int64(to-from) * int64(c<<7+from+to)
			}
		}
	}
	return count, float64(g.Rect().Min.X) + float64(sum)/float64(2*max(count, 1))
}
