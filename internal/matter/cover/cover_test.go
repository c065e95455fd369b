package cover

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

type placement struct {
	pixels      *grid.Grid
	x, y, angle float64
}

// covers is the reference implementation. It is not sure of a centre on the edge of a body's pixel.
func (p placement) covers(x, y int) (covered, sure bool) {
	dx, dy := float64(x)+0.5-p.x, float64(y)+0.5-p.y
	sin, cos := math.Sincos(p.angle)
	u, v := cos*dx+sin*dy, cos*dy-sin*dx
	return p.pixels.Get(int(math.Floor(u)), int(math.Floor(v))), math.Abs(u-math.Round(u)) > 1e-6 && math.Abs(v-math.Round(v)) > 1e-6
}

// checkStaysFrozen freezes c. It returns a check that an heir of that still has the pixels that c has now.
func checkStaysFrozen(t *rapid.T, c *Cover, rules *store.Rules) (check func()) {
	var want grid.Grid
	c.Read(&want, rules.Bounds())
	frozen := c.Freeze()
	return func() {
		heir := New(rules)
		heir.Inherit(frozen)
		for i := range rules.Width * rules.Height {
			x, y := i%rules.Width, i/rules.Width
			obstacle := heir.Obstacles.Tile(store.PlaceOf(image.Pt(x, y)))[y%64]>>(x%64)&1 != 0
			if covered := want.Get(x, y); heir.Covers(x, y) != covered || obstacle != covered || (heir.SlotAt(x, y) >= 0) != covered {
				t.Fatalf("(%d, %d) has changed in a frozen cover", x, y)
			}
		}
	}
}

func TestTheCoverIsThePixelsWhoseCentresAreInBodies(t *testing.T) {
	rules, err := store.NewRules(140, 70, true, nil)
	if err != nil {
		t.Fatal(err)
	}
	seeded.Check(t, func(t *rapid.T) {
		c, bodies := New(rules), map[int32]placement{}
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
		for range 5 {
			slot := int32(number(0, 1))
			if delete(bodies, slot); number(0, 4) == 4 {
				c.Place(slot, nil, geom.Pose{}, false)
				continue
			}
			p := placement{grid.New(image.Rect(-5, 3, number(1, 90), number(4, 20))), float64(number(-200, 1500)) / 10.3, float64(number(-100, 700)) / 10.3, float64(number(0, 63)) / 10}
			for y := 3; y < p.pixels.Rect().Max.Y; y++ {
				p.pixels.SetRun(y, y%4-5, p.pixels.Rect().Max.X-y%3)
			}
			bodies[slot] = p
			c.Place(slot, p.pixels, geom.Pose{Origin: collide.Vec{X: p.x, Y: p.y}, Axis: collide.Vec{X: math.Cos(p.angle), Y: math.Sin(p.angle)}}, slot == 0)
			if number(0, 1) == 0 {
				c.Flush(func(image.Rectangle) {})
				if number(0, 1) == 0 {
					defer checkStaysFrozen(t, c, rules)()
				}
			}
		}
		var before grid.Grid
		c.Read(&before, rules.Bounds())
		var changed image.Rectangle
		c.Flush(func(r image.Rectangle) { changed = changed.Union(r) })
		for i := range 140 * 70 {
			x, y, want, sure := i%140, i/140, false, true
			for _, p := range bodies {
				covered, certain := p.covers(x, y)
				want, sure = want || covered, sure && certain
			}
			got, obstacle := c.Covers(x, y), c.Obstacles.Tile(store.PlaceOf(image.Pt(x, y)))[y%64]>>(x%64)&1 != 0
			if sure && got != want || obstacle != got || got && !before.Get(x, y) && !image.Pt(x, y).In(changed) {
				t.Fatalf("(%d, %d) is covered: %v, and an obstacle: %v; it should be %v, in %v", x, y, got, obstacle, want, changed)
			}
		}
	})
}
