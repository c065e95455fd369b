package gas_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/gas"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// A trial is a map and its model, which get the same edits.
type trial struct {
	t         rapid.TB
	random    *rand.Rand
	model     *model
	store     store.Store
	flow      gas.Flow
	obstacles displace.Obstacles
	step      int
}

const smoke store.Material = 3

// newTrial defines smoke, and then a liquid, a powder and a gas in turn.
func newTrial(t rapid.TB, size image.Point, materials int, open store.Edges, seed uint64) *trial {
	custom := map[store.Material]store.Substance{}
	for i := range materials {
		custom[smoke+store.Material(i)] = store.Substance{Phase: store.Gas - store.Phase(i%3)}
	}
	rules, err := store.NewRules(size.X, size.Y, true, custom)
	if err != nil {
		t.Fatal(err)
	}
	rules = rules.WithOpenEdges(open)
	return &trial{t: t, random: rand.New(rand.NewPCG(seed, 0)), model: newModel(rules), store: store.New(rules)}
}

// fill covers one in sparseness of the pixels of r.
func (c *trial) fill(r image.Rectangle, m store.Material, sparseness int) {
	for p := range reference.Points(r.Intersect(c.store.Bounds())) {
		if c.random.IntN(sparseness) == 0 {
			c.model.pixels[c.model.index(p)] = m
			if c.store.Take(p.X, p.Y); m != store.Air {
				c.store.Put(p.X, p.Y, m)
			}
		}
	}
	c.store.Commit()
}

// somewhere favours the borders of tiles.
func (c *trial) somewhere() image.Rectangle {
	within := func(length int) int {
		v := c.random.IntN(length)
		if c.random.IntN(3) == 0 {
			v = v&^store.TileMask - c.random.IntN(2)
		}
		return v
	}
	p := image.Pt(within(c.store.Width), within(c.store.Height))
	return image.Rectangle{p, p.Add(image.Pt(1+c.random.IntN(70), 1+c.random.IntN(30)))}
}

// edit makes a long ceiling with gas under it, a shaft, a block, a cloud or an obstacle.
func (c *trial) edit() {
	box, m := c.somewhere(), c.store.Materials[c.random.IntN(len(c.store.Materials))]
	switch c.random.IntN(7) {
	case 0, 1:
		c.fill(image.Rect(0, box.Min.Y, c.store.Width, box.Min.Y+1), store.Ground, 1)
		c.fill(image.Rect(box.Min.X, box.Min.Y+1, box.Max.X, box.Min.Y+2), smoke, 1+c.random.IntN(2))
	case 2:
		c.fill(image.Rect(box.Min.X, 0, box.Min.X+1, c.store.Height), store.Air, 1)
	case 3:
		c.fill(box, m, 1)
	case 4, 5:
		c.fill(box, m, 2)
		c.fill(box, smoke, 1+c.random.IntN(4))
	default:
		c.obstruct(box.Intersect(c.store.Bounds()))
	}
}

func (c *trial) obstruct(box image.Rectangle) {
	c.flow.Wake(c.model.blocked)
	c.flow.Wake(box)
	c.model.blocked = box
	for place := range store.TilesOver(c.store.Bounds()) {
		var pixels store.Plane
		for q := range reference.Points(box.Intersect(store.TileBounds(place))) {
			pixels[q.Y&store.TileMask] |= 1 << (q.X & store.TileMask)
		}
		c.obstacles.Set(place, &pixels)
	}
}

func (c *trial) hold(box image.Rectangle) {
	c.model.held = map[image.Point]bool{}
	for p := range reference.Points(box) {
		if c.store.At(p.X, p.Y) == smoke {
			c.flow.Hold(store.PlaceOf(p))[p.Y&store.TileMask] |= 1 << (p.X & store.TileMask)
			c.model.held[p] = true
		}
	}
}

// run makes up to n steps, and then compares the pixels.
func (c *trial) run(n int) (moved int) {
	for range n {
		c.step++
		got, want := c.flow.Step(&c.store, c.step, &c.obstacles), c.model.step(c.step)
		if got != want || *c.flow.Spilled() != c.model.spilled {
			c.t.Fatalf("step %d made %d moves, want %d, or spilled something else", c.step, got, want)
		}
		if moved += got; got == 0 {
			break
		}
	}
	for p := range reference.Points(c.store.Bounds()) {
		if got, want := c.store.At(p.X, p.Y), c.model.pixels[c.model.index(p)]; got != want {
			c.t.Fatalf("after step %d, %v is %d, want %d", c.step, p, got, want)
		}
	}
	return moved
}

func TestStepMatchesTheReference(t *testing.T) {
	moved := 0
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		random := rand.New(rand.NewPCG(seed, 1))
		size := []image.Point{{1, 70}, {64, 64}, {70, 130}, {330, 12}, {130, 66}, {3, 330}}[random.IntN(6)]
		c := newTrial(t, size, []int{1, 2, 3, 10}[random.IntN(4)], store.EdgesFromBits(random.IntN(16)*random.IntN(2)), seed)
		snapshot, then := c.store.Snapshot(), slices.Clone(c.model.pixels)
		for i := range 8 {
			switch random.IntN(10) {
			case 0:
				snapshot, then = c.store.Snapshot(), slices.Clone(c.model.pixels)
			case 1:
				c.store.Restore(&snapshot, false)
				copy(c.model.pixels, then)
			default:
				c.edit()
			}
			if i > 2 {
				c.hold(c.somewhere())
				moved += c.run(1 + random.IntN(6))
			}
		}
	})
	if moved < 300*seeded.Cases() {
		t.Errorf("only %d moves were compared", moved)
	}
}

// Each scene comes to rest, and then one pixel is taken far from what that sets moving.
func TestSleepingTilesWakeInTheSameStep(t *testing.T) {
	for _, ceiling := range []int{62, 63, 64} {
		for _, ends := range [][2]int{{3, 300}, {316, 0}} {
			c := newTrial(t, image.Pt(320, 67), 1, store.Edges{}, 1)
			c.fill(image.Rect(0, ceiling, 320, ceiling+1), store.Ground, 1)
			c.fill(image.Rect(ends[1], ceiling+1, ends[1]+20, ceiling+2), smoke, 1)
			if moved := c.run(2); moved != 0 {
				t.Fatalf("%d pixels moved under a tight ceiling", moved)
			}
			c.fill(image.Rect(ends[0], ceiling, ends[0]+1, ceiling+1), store.Air, 1)
			if moved := c.run(1); moved != 1 {
				t.Errorf("%d pixels set out for a hole in row %d, want the nearest", moved, ceiling)
			}
		}
	}
	c := newTrial(t, image.Pt(1, 300), 1, store.Edges{}, 1)
	c.fill(image.Rect(0, 1, 1, 300), smoke, 1)
	c.obstruct(image.Rect(0, 0, 1, 1))
	c.run(2)
	if c.obstruct(image.Rectangle{}); c.run(1) != 299 {
		t.Error("a column did not rise as one when its lid went")
	}
}
