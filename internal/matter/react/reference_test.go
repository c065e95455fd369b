package react

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// A model is the reference implementation of the rule on a map: a pixel at a time, and skipping
// nothing. It takes from the package only the random words, and the chances that TestChances checks.
type model struct {
	bounds, blocked image.Rectangle
	pixels          map[image.Point]store.Material
}

type happening struct {
	order   uint64
	changes map[image.Point]store.Material
}

// number gathers a pixel's random number from its bit of each word.
func number(d dice, p image.Point) (n chance) {
	for i := range uint64(64) {
		n = n<<1 | chance(fold(d.row(p.Y%64)+(i+1)*weylStep)>>(p.X%64)&1)
	}
	return n
}

func choose(g *group, d dice, p image.Point) outcome {
	for i, o := range g.outcomes {
		if number(d.fork(forOutcomes+uint64(i)), p) < o.share {
			return o
		}
	}
	panic("the last outcome is not certain")
}

func (m *model) is(p image.Point, material store.Material) bool {
	return p.In(m.bounds) && m.pixels[p] == material && (material != store.Air || !p.In(m.blocked))
}

// happenings returns what comes up at a pixel, and whether anything could have.
func (m *model) happenings(t *Table, step uint64, p image.Point) (list []happening, active bool) {
	own, tile := m.pixels[p], diceFor(mix.In(mix.In(0, step), 0), p.Div(64))
	try := func(g *group, d dice, c chance, other image.Point) {
		if active = true; number(d, p) >= c {
			return
		}
		o, h := choose(g, d, p), happening{d.fork(forOrder).single(p.X%64, p.Y%64), map[image.Point]store.Material{}}
		if o.into != own {
			h.changes[p] = o.into
		}
		if g.twoSided && o.besideInto != g.beside {
			h.changes[other] = o.besideInto
		}
		list = append(list, h)
	}
	if g := t.decays[own]; g != nil {
		try(g, tile.fork(g.number), g.chance[0], p)
	}
	for _, g := range t.pairs[own] {
		partners := 0
		for i, side := range []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if !m.is(p, g.of) || !m.is(p.Add(side), g.beside) {
				continue
			}
			if partners++; g.twoSided && (g.of != g.beside || i < 2) {
				try(g, tile.fork(g.number).fork(uint64(i)), g.chance[0], p.Add(side))
			}
		}
		if !g.twoSided && partners > 0 {
			try(g, tile.fork(g.number), g.chance[partners-1], p)
		}
	}
	return list, active
}

func (m *model) step(t *Table, step uint64) (counts map[[2]store.Material]int, active bool) {
	var all []happening
	for p := range reference.Points(m.bounds) {
		list, could := m.happenings(t, step, p)
		all, active = append(all, list...), active || could
	}
	slices.SortFunc(all, func(a, b happening) int { return cmp.Compare(a.order, b.order) })
	counts, changed := map[[2]store.Material]int{}, map[image.Point]bool{}
	for _, h := range all {
		free := true
		for p := range h.changes {
			free = free && !changed[p]
		}
		for p, into := range h.changes {
			if free {
				counts[[2]store.Material{m.pixels[p], into}]++
				m.pixels[p], changed[p] = into, true
			}
		}
	}
	return counts, active
}

func rulesOf(t rapid.TB, size image.Point, materials int) *store.Rules {
	custom := map[store.Material]store.Substance{}
	for m := 3; m < materials; m++ {
		custom[store.Material(m)] = store.Substance{Phase: store.Phase(m % 4)}
	}
	rules, err := store.NewRules(size.X, size.Y, true, custom)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func randomTable(t rapid.TB, random *rand.Rand, rules *store.Rules) *Table {
	material := func() store.Material { return store.Material(random.IntN(len(rules.Substances))) }
	solid := func() store.Material { return rules.Materials[random.IntN(len(rules.Materials))] }
	chance := func() float64 { return []float64{1, 0.5, 0.03, random.Float64()}[random.IntN(4)] }
	reactions, decays := []Reaction{{1, 2, 0, 2, 0.1}}, []Decay(nil)
	for range random.IntN(2 * len(rules.Materials)) {
		r := Reaction{solid(), material(), material(), material(), chance()}
		switch random.IntN(6) {
		case 0, 1:
			r.Into = r.Of
		case 2:
			r.BesideInto = r.Beside
		case 3:
			decays = append(decays, Decay{r.Of, r.Into, r.Chance})
			continue
		}
		reactions = append(reactions, r)
	}
	table, err := NewTable(reactions, decays, rules)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestMapMatchesTheReference(t *testing.T) {
	converted := 0
	seeded.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		size := []image.Point{{1, 70}, {66, 66}, {200, 5}, {3, 130}, {64, 9}}[random.IntN(5)]
		rules := rulesOf(t, size, []int{3, 5, 12, 40}[random.IntN(4)])
		table, s, obstacles := randomTable(t, random, rules), store.New(rules), new(displace.Obstacles)
		e, m := New(table, &s, obstacles), model{bounds: s.Bounds(), pixels: map[image.Point]store.Material{}}
		s.Snapshot()
		for step := range uint64(6) {
			box := image.Rect(-8, -8, 8, 8).Add(image.Pt(min(64*random.IntN(4), size.X), min(64*random.IntN(3), size.Y)))
			box = image.Rectangle{box.Min.Add(image.Pt(random.IntN(2)*8, random.IntN(2)*8)), box.Max}.Intersect(s.Bounds())
			switch choice := random.IntN(4); {
			case choice == 0 && step > 0:
				e.Wake(m.blocked)
				e.Wake(box)
				m.blocked = box
				for place := range store.TilesOver(s.Bounds()) {
					var pixels store.Plane
					for p := range reference.Points(box.Intersect(store.TileBounds(place))) {
						pixels[p.Y%64] |= 1 << (p.X % 64)
					}
					obstacles.Set(place, &pixels)
				}
			case choice != 1:
				for p := range reference.Points(box) {
					m.pixels[p] = rules.Materials[random.IntN(1+random.IntN(len(rules.Materials)))]
					s.Put(p.X, p.Y, m.pixels[p])
				}
				s.Commit()
			}
			want, wantActive := m.step(table, step)
			e.Begin(step)
			if active := e.RollMap(func(image.Rectangle) {}); active != wantActive {
				t.Fatalf("step %d is active: %v", step, active)
			}
			e.Resolve()
			e.WriteMap(func(_ image.Point, from, into store.Material, _ *store.Sparse, pixels int) {
				want[[2]store.Material{from, into}] -= pixels
				converted += pixels
			})
			for pair, missing := range want {
				if missing != 0 {
					t.Fatalf("step %d counted %d too few from %d into %d", step, missing, pair[0], pair[1])
				}
			}
		}
		for p := range reference.Points(s.Bounds()) {
			if got := s.At(p.X, p.Y); got != m.pixels[p] {
				t.Fatalf("%v is %d, want %d", p, got, m.pixels[p])
			}
		}
		fresh := store.New(rules)
		for p, material := range m.pixels {
			if material != store.Air {
				fresh.Put(p.X, p.Y, material)
			}
		}
		if s.Hash() != fresh.Hash() || s.Count(new(store.Filter)) != fresh.Count(new(store.Filter)) {
			t.Fatal("the hash or the count that was kept is not that of the pixels")
		}
	})
	if converted < 10*seeded.Cases() {
		t.Errorf("only %d conversions were compared", converted)
	}
}

func TestChances(t *testing.T) {
	table, err := NewTable([]Reaction{{3, 4, 3, 1, 0.1}, {4, 3, 2, 3, 0.3}, {1, 1, 0, 2, 0.5}}, []Decay{{3, 0, 0.9}, {3, 1, 0.6}}, rulesOf(t, image.Pt(1, 1), 5))
	if err != nil {
		t.Fatal(err)
	}
	catalysed, alike, decay := table.pair(3, 4), table.pair(1, 1), table.decays[3]
	if catalysed.of != 4 || catalysed.twoSided || !alike.twoSided {
		t.Errorf("the groups are %+v and %+v", catalysed, alike)
	}
	for i, c := range []struct {
		got  chance
		want float64
	}{
		{catalysed.chance[0], 0.4}, {catalysed.chance[1], 0.64}, {catalysed.chance[2], 0.784}, {catalysed.chance[3], 0.8704},
		{catalysed.outcomes[0].share, 0.25}, {catalysed.outcomes[1].share, 1}, {catalysed.outcomes[0].upTo, 0.1}, {catalysed.outcomes[1].upTo, 0.4},
		{alike.chance[0], 0.5}, {alike.outcomes[0].share, 0.5},
		{decay.chance[0], 1}, {decay.outcomes[0].share, 0.6}, {decay.outcomes[0].upTo, 0.6},
	} {
		if got := float64(c.got) / (1 << 64); max(got-c.want, c.want-got) > 1e-12 {
			t.Errorf("chance %d is %v, want %v", i, got, c.want)
		}
	}
}
