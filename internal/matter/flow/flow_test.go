package flow_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/flow"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// A trial is a map and its model, which get the same edits.
type trial struct {
	t         rapid.TB
	random    *rand.Rand
	model     *model
	store     *store.Store
	flow      flow.Flow
	obstacles *displace.Obstacles
	step      int
}

// newRules defines the powders from material 3 on, and then the liquids, and a gas for every two of those.
func newRules(t rapid.TB, size image.Point, powders, liquids int, open store.Edges) *store.Rules {
	custom := map[store.Material]store.Substance{}
	for i := range powders + liquids {
		custom[store.Material(3+i)] = store.Substance{Phase: store.Powder}
		if i >= powders {
			custom[store.Material(3+i)] = store.Substance{Phase: store.Liquid}
		}
	}
	for i := range liquids / 2 {
		custom[store.Material(3+powders+liquids+i)] = store.Substance{Phase: store.Gas}
	}
	rules, err := store.NewRules(size.X, size.Y, true, custom)
	if err != nil {
		t.Fatal(err)
	}
	return rules.WithOpenEdges(open)
}

func newTrial(t rapid.TB, rules *store.Rules, seed uint64) *trial {
	s := store.New(rules)
	return &trial{t: t, random: rand.New(rand.NewPCG(seed, 0)), model: newModel(rules), store: &s}
}

func (c *trial) set(p image.Point, m store.Material) {
	if !p.In(c.store.Bounds()) {
		return
	}
	c.model.pixels[c.model.index(p.X, p.Y)] = m
	if c.store.Take(p.X, p.Y); m != store.Air {
		c.store.Put(p.X, p.Y, m)
	}
}

func (c *trial) fill(r image.Rectangle, m store.Material) {
	for p := range reference.Points(r.Intersect(c.store.Bounds())) {
		c.set(p, m)
	}
	c.store.Commit()
}

// somewhere favours the borders of tiles.
func (c *trial) somewhere() image.Point {
	within := func(length int) int {
		v := c.random.IntN(length)
		if c.random.IntN(3) == 0 {
			v = v&^store.TileMask - c.random.IntN(2)
		}
		return v
	}
	return image.Pt(within(c.store.Width), within(c.store.Height))
}

func (c *trial) anyMaterial() store.Material {
	return c.store.Materials[c.random.IntN(len(c.store.Materials))]
}

// edit makes a long shelf with a film on it, a hole, a block, a slope or a cloud.
func (c *trial) edit() {
	p, m := c.somewhere(), c.anyMaterial()
	box := image.Rectangle{p, p.Add(image.Pt(1+c.random.IntN(70), 1+c.random.IntN(40)))}
	switch c.random.IntN(6) {
	case 0:
		c.fill(image.Rect(0, p.Y, c.store.Width, p.Y+1), store.Ground)
		c.fill(image.Rect(box.Min.X, p.Y-1, box.Max.X, p.Y), m)
	case 1:
		c.fill(image.Rect(p.X, 0, p.X+1, c.store.Height), store.Air)
	case 2:
		for p.Y < c.store.Height && c.store.At(p.X, p.Y) != store.Ground {
			p.Y++
		}
		c.set(p, store.Air)
	case 3:
		c.fill(box, m)
	case 4:
		dx := 2*c.random.IntN(2) - 1
		for i := range 130 {
			c.set(p.Add(image.Pt(i*dx, i)), store.Ground)
			c.set(p.Add(image.Pt(i*dx, i-1)), m)
		}
	default:
		for range 600 {
			c.set(p.Add(image.Pt(c.random.IntN(box.Dx()), c.random.IntN(box.Dy()))), c.anyMaterial())
		}
	}
	c.store.Commit()
}

// obstruct makes a box the only obstacle, in the same set or a new one, or leaves none.
func (c *trial) obstruct() {
	p := c.somewhere()
	box := image.Rectangle{p, p.Add(image.Pt(c.random.IntN(90), c.random.IntN(30)))}
	clear(c.model.blocked)
	if choice := c.random.IntN(5); choice == 0 {
		c.obstacles = nil
		return
	} else if choice == 1 || c.obstacles == nil {
		c.obstacles = new(displace.Obstacles)
	}
	for place := range store.TilesOver(c.store.Bounds()) {
		var pixels store.Plane
		for q := range reference.Points(box.Intersect(store.TileBounds(place))) {
			pixels[q.Y&store.TileMask] |= 1 << (q.X & store.TileMask)
			if q.In(c.store.Bounds()) {
				c.model.blocked[c.model.index(q.X, q.Y)] = true
			}
		}
		c.obstacles.Set(place, &pixels)
	}
}

// reload replaces the map by its save, which Load checks against the hash that was kept.
func (c *trial) reload() {
	var file bytes.Buffer
	if err := codec.WriteContainer(&file, codec.SaveMagic, codec.SaveSections(c.store, picture.Picture{})); err != nil {
		c.t.Fatal(err)
	}
	save, err := codec.Load(&file, codec.Limits{})
	if err != nil {
		c.t.Fatal(err)
	}
	c.store, c.flow = &save.Store, flow.Flow{}
}

// run makes up to n steps, and then compares the pixels.
func (c *trial) run(n int) (moved int) {
	for range n {
		if c.step++; c.step%16 < 12 {
			c.store.Hash() // or else moves stop keeping it
		}
		got, want := c.flow.Step(c.store, c.step, c.obstacles), c.model.step(c.step)
		if got != want || *c.flow.Spilled() != c.model.spilled {
			c.t.Fatalf("step %d made %d moves, want %d, or spilled something else", c.step, got, want)
		}
		if moved += got; got == 0 {
			break
		}
	}
	occupied := 0
	for p := range reference.Points(c.store.Bounds()) {
		want := c.model.pixels[c.model.index(p.X, p.Y)]
		if got := c.store.At(p.X, p.Y); got != want {
			c.t.Fatalf("after step %d, %v is %d, want %d", c.step, p, got, want)
		}
		occupied += int(min(want, 1))
	}
	if got := c.store.Count(new(store.Filter)); got != occupied {
		c.t.Fatalf("the tiles count %d pixels, want %d", got, occupied)
	}
	return moved
}

func TestStepMatchesTheReference(t *testing.T) {
	moved := 0
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		random := rand.New(rand.NewPCG(seed, 1))
		size := []image.Point{{1, 70}, {64, 64}, {128, 130}, {450, 20}, {321, 70}, {640, 9}}[random.IntN(6)]
		counts := [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, 1}, {2, 3}, {9, 2}, {1, 6}}[random.IntN(7)]
		c := newTrial(t, newRules(t, size, counts[0], counts[1], store.EdgesFromBits(random.IntN(8)*random.IntN(2))), seed)
		var snapshot store.Snapshot
		var then []store.Material
		for range 5 {
			c.edit()
		}
		for range 8 {
			switch choice := random.IntN(10); {
			case choice == 0:
				snapshot, then = c.store.Snapshot(), slices.Clone(c.model.pixels)
			case choice == 1 && then != nil:
				c.store.Restore(&snapshot, false)
				copy(c.model.pixels, then)
			case choice == 2:
				c.reload()
			case choice == 3:
				c.obstruct()
			default:
				c.edit()
			}
			moved += c.run(1 + random.IntN(8))
		}
		c.reload()
	})
	if moved < 1000*seeded.Cases() {
		t.Errorf("only %d moves were compared", moved)
	}
}

// Each scene comes to rest, and then one pixel is taken far from what that sets moving.
func TestSleepingTilesWakeInTheSameStep(t *testing.T) {
	const sand, water = 3, 4
	for _, mirrored := range []bool{false, true} {
		start := func() (*trial, func(x0, y0, x1, y1 int, m store.Material)) {
			c := newTrial(t, newRules(t, image.Pt(448, 132), 1, 1, store.Edges{}), 1)
			return c, func(x0, y0, x1, y1 int, m store.Material) {
				if mirrored {
					x0, x1 = 448-x1, 448-x0
				}
				c.fill(image.Rect(x0, y0, x1, y1), m)
			}
		}
		for _, floor := range []int{63, 64, 65} {
			c, fill := start()
			fill(0, floor, 448, floor+1, store.Ground)
			fill(420, floor-1, 448, floor, water)
			fill(430, floor-3, 448, floor-1, water)
			c.run(9)
			fill(200, floor, 201, floor+1, store.Air) // in a stretch that the water has looked along
			if floor == 65 {
				c.store.Invalidate() // the journal now gives just the whole map
			}
			c.run(1)
			fill(200, floor, 201, floor+1, store.Ground)
			c.run(9)
			fill(3, floor, 4, floor+1, store.Air)
			if c.run(1) == 0 {
				t.Errorf("water stayed on row %d", floor-1)
			}
			c.run(9)
		}
		c, fill := start() // a puddle that holds up a drop in the next column of tiles
		fill(0, 30, 448, 31, store.Ground)
		fill(382, 28, 386, 30, store.Ground)
		fill(380, 29, 384, 30, water)
		fill(383, 28, 384, 29, store.Air)
		fill(384, 28, 385, 29, water)
		c.run(1)
		fill(3, 30, 4, 40, store.Air)
		fill(4, 30, 9, 31, store.Air)
		if moved := c.run(1); moved != 5 {
			t.Errorf("%d pixels moved, want the puddle and the drop", moved)
		}

		c, fill = start() // a heap whose side crosses three columns of tiles
		for i := range 132 {
			fill(63+i, 131-i, 448, 132-i, sand)
		}
		c.run(1)
		fill(63, 131, 64, 132, store.Air)
		if moved := c.run(1); moved != 131 {
			t.Errorf("%d grains slid, want one in each row above the foot", moved)
		}
	}
}
