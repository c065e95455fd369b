package gas_test

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/gas"
	"github.com/crater2d/crater/internal/testkit/reference"
)

// A model is the reference implementation of the rule: a pixel at a time, and skipping nothing.
type model struct {
	*store.Rules
	pixels  []store.Material // with a border of one pixel
	blocked image.Rectangle
	held    map[image.Point]bool
	spilled store.Counts
}

func newModel(r *store.Rules) *model {
	return &model{Rules: r, pixels: make([]store.Material, (r.Width+2)*(r.Height+2))}
}

func (m *model) index(p image.Point) int { return (p.Y+1)*(m.Width+2) + p.X + 1 }

func (m *model) is(p image.Point, phase store.Phase) bool {
	return m.Substances[m.pixels[m.index(p)]].Phase == phase && (phase != store.Gas || !m.held[p])
}

func (m *model) isAir(p image.Point) bool {
	closed := p.X < 0 && !m.Open.Left || p.X >= m.Width && !m.Open.Right || p.Y < 0 && p.X >= 0 && p.X < m.Width && !m.Open.Top
	return !closed && m.pixels[m.index(p)] == store.Air
}

func (m *model) isFree(p image.Point) bool {
	return !p.In(m.blocked) && (m.isAir(p) || m.is(p, store.Liquid))
}

func (m *model) swap(p, q image.Point) {
	m.pixels[m.index(p)], m.pixels[m.index(q)] = m.pixels[m.index(q)], m.pixels[m.index(p)]
}

var up = image.Pt(0, -1)

const never = 1 << 20

// distanceToOpening is never if a wall comes first.
func (m *model) distanceToOpening(p image.Point, dx int) int {
	for distance := 1; ; distance++ {
		if p.X += dx; !m.isFree(p) && (!m.is(p, store.Gas) || p.In(m.blocked)) {
			return never
		}
		if m.isFree(p.Add(up)) {
			return distance
		}
	}
}

func (m *model) step(step int) (moved int) {
	before := *m
	before.pixels = append([]store.Material(nil), m.pixels...)
	risen, spent := map[image.Point]bool{}, map[image.Point]bool{}
	free := func(p image.Point) bool { return m.isFree(p) && !spent[p] }
	for p := range reference.Points(m.Bounds()) {
		if q := p.Add(up); m.is(p, store.Gas) && (p.In(m.blocked) && m.isAir(q) || !p.In(m.blocked) && free(q)) {
			m.swap(p, q)
			risen[q], spent[p] = true, m.is(p, store.Liquid)
			moved++
		}
	}
	wishes := map[image.Point][2]bool{} // to creep left, and right
	for p := range reference.Points(m.Bounds()) {
		if !before.is(p, store.Gas) || risen[p.Add(up)] || p.In(m.blocked) {
			continue
		}
		l, r := before.distanceToOpening(p, -1), before.distanceToOpening(p, 1)
		way := image.Pt(gas.DashLength, 0)
		if l < r {
			way = way.Mul(-1)
		}
		if q := p.Add(way); l != r && min(l, r) > gas.DashLength && before.is(p.Add(up), store.Gas) && before.isFree(q) && free(q) {
			m.swap(p, q)
			spent[p] = true
			moved++
			continue
		}
		wishes[p] = [2]bool{l <= r && l < never && before.isFree(p.Sub(image.Pt(1, 0))), r <= l && r < never && before.isFree(p.Add(image.Pt(1, 0)))}
	}
	claims := map[image.Point]image.Point{} // by target
	for p := range reference.Points(m.Bounds()) {
		if !m.is(p, store.Gas) || p.In(m.blocked) {
			continue
		}
		left, right := p.Add(image.Pt(-1, 0)), p.Add(image.Pt(1, 0))
		goesLeft, goesRight := wishes[p][0], wishes[p][1]
		if risen[p] {
			l, r := gas.Drift(step, p.X/64, p.Y)
			goesLeft, goesRight = l>>(p.X%64)&1 != 0, r>>(p.X%64)&1 != 0
		}
		goesLeft, goesRight = goesLeft && free(left), goesRight && free(right)
		if goesLeft && (!goesRight || gas.PrefersLeft(step, p.Y)) {
			if _, taken := claims[left]; !taken || gas.PrefersLeft(step, p.Y) {
				claims[left] = p
			}
		} else if goesRight {
			claims[right] = p
		}
	}
	for to, from := range claims {
		m.swap(from, to)
	}
	m.spilled, m.held = store.Counts{}, nil
	for p := range reference.Points(m.Bounds().Inset(-1)) {
		if pixel := &m.pixels[m.index(p)]; *pixel != store.Air && !p.In(m.Bounds()) {
			m.spilled.Add(*pixel, 1)
			*pixel = store.Air
		}
	}
	return moved + len(claims)
}
