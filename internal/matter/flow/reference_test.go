package flow_test

import (
	"cmp"
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/flow"
)

// beyond is how far outside the map the reference keeps pixels during a step.
const beyond = flow.SpreadRate + 2

// A model is the reference implementation of the rule: a pixel at a time, and skipping nothing.
type model struct {
	*store.Rules
	pixels  []store.Material
	blocked []bool
	risen   []bool // gas that liquid has lifted in this step
	spilled store.Counts
}

type kind int

const (
	air kind = iota
	liquid
	powder
	wall
)

func newModel(r *store.Rules) *model {
	n := (r.Width + 2*beyond) * (r.Height + 1)
	return &model{Rules: r, pixels: make([]store.Material, n), blocked: make([]bool, n), risen: make([]bool, n)}
}

func (m *model) index(x, y int) int { return y*(m.Width+2*beyond) + x + beyond }

func (m *model) kind(x, y int) kind {
	open := x < 0 && m.Open.Left || x >= m.Width && m.Open.Right || y >= m.Height && m.Open.Bottom
	if x < -beyond || x >= m.Width+beyond || !open && !image.Pt(x, y).In(m.Bounds()) || m.blocked[m.index(x, y)] || m.risen[m.index(x, y)] {
		return wall
	}
	material := m.pixels[m.index(x, y)]
	if material == store.Air {
		return air
	}
	return [...]kind{store.Static: wall, store.Powder: powder, store.Liquid: liquid, store.Gas: air}[m.Substances[material].Phase]
}

// lower exchanges (x, y) and (to, y+1).
func (m *model) lower(x, to, y int) {
	a, b := m.index(x, y), m.index(to, y+1)
	m.pixels[a], m.pixels[b] = m.pixels[b], m.pixels[a]
}

func (m *model) step(step int) (moved int) {
	for y := m.Height - 1; y >= 0; y-- {
		first := flow.FirstDirection(step, y)
		for _, own := range []kind{powder, liquid} {
			moved += m.drop(y, first, own)
		}
		moved += m.spread(y, first)
	}
	clear(m.risen)
	m.spilled = store.Counts{}
	for y := range m.Height + 1 {
		for x := -beyond; x < m.Width+beyond; x++ {
			if p := &m.pixels[m.index(x, y)]; *p != store.Air && !image.Pt(x, y).In(m.Bounds()) {
				m.spilled.Add(*p, 1)
				*p = store.Air
			}
		}
	}
	return moved
}

// inOrder returns the i-th x of a row, going in the direction dx.
func (m *model) inOrder(i, dx int) int {
	if dx < 0 {
		return m.Width - 1 - i
	}
	return i
}

func (m *model) drop(y, first int, own kind) (moved int) {
	try := func(x, dx int) {
		if m.kind(x+dx, y+1) < own && m.kind(x+dx, y) <= own {
			m.lower(x, x+dx, y)
			m.risen[m.index(x, y)] = own == liquid && m.pixels[m.index(x, y)] != store.Air
			moved++
		}
	}
	var pixels, pushed []int
	pushing := false
	for i := range m.Width {
		x := m.inOrder(i, first)
		if m.kind(x, y) != own {
			pushing = false
			continue
		}
		pixels = append(pixels, x)
		if pushing = pushing || m.kind(x, y+1) >= own; pushing {
			pushed = append(pushed, x)
		}
	}
	for _, x := range pushed {
		try(x, first)
	}
	for _, dx := range []int{0, -first} {
		for _, x := range pixels {
			if m.kind(x, y) == own {
				try(x, dx)
			}
		}
	}
	return moved
}

// nearestDrop looks along the air beside x.
func (m *model) nearestDrop(x, y, dx int) (int, bool) {
	for x += dx; m.kind(x, y) == air; x += dx {
		if m.kind(x, y+1) == air {
			return x, true
		}
	}
	return 0, false
}

func (m *model) spread(y, first int) (moved int) {
	type end struct{ x, dx, distance int }
	var ends []end
	for _, dx := range []int{first, -first} {
		for i := range m.Width {
			x := m.inOrder(i, dx)
			if m.kind(x, y) != liquid {
				continue
			}
			if to, ok := m.nearestDrop(x, y, dx); ok {
				ends = append(ends, end{x, dx, (to - x) * dx})
			}
		}
	}
	slices.SortStableFunc(ends, func(a, b end) int { return cmp.Compare(a.distance, b.distance) })
	for _, e := range ends {
		for i := range flow.SpreadRate {
			x := e.x - i*e.dx
			to, ok := m.nearestDrop(x, y, e.dx)
			if !ok || m.kind(x, y) != liquid {
				break
			}
			m.lower(x, to, y)
			moved++
		}
	}
	return moved
}
