package particle

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

// A bucket keeps the drops that it is told of.
type bucket []Particle

func (b *bucket) Flows() bool                       { return len(*b)%2 == 0 }
func (b *bucket) Pour(p *Particle)                  { *b = append(*b, *p) }
func (b *bucket) Splash(p *Particle, _ image.Point) { *b = append(*b, *p) }

// The reference implementation walks every particle through every pixel.
func TestSkippingOpenAirChangesNothing(t *testing.T) {
	const sand, water = 3, 4
	rules, err := store.NewRules(150, 130, true, map[store.Material]store.Substance{sand: {Phase: store.Powder}, water: {Phase: store.Liquid}})
	if err != nil {
		t.Fatal(err)
	}
	plank := grid.New(image.Rect(0, 0, 50, 1))
	plank.SetRun(0, 0, 50)
	seeded.Check(t, func(t *rapid.T) {
		number := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "n") }
		gravity, bodies := collide.Vec{Y: float64(number(-1, 2)) / 5}, cover.New(rules)
		bodies.Place(0, plank, geom.Pose{Origin: collide.Vec{X: 40, Y: 40}, Axis: collide.Vec{X: 0.8, Y: 0.6}}, false)
		bodies.Flush(func(image.Rectangle) {})
		var fastSink, slowSink bucket
		fast, slow := NewFlight(edit.New(rules), bodies, &fastSink, gravity), NewFlight(edit.New(rules), bodies, &slowSink, gravity)
		var skipping []Particle
		for range 20 {
			x, y, material := number(0, 129), number(0, 129), store.Material(number(1, 4))
			for i := range 20 {
				fast.store.Put(x+i, y, material)
				slow.store.Put(x+i, y, material)
			}
			// Threes that land on each other, and are enough for the sky to be in use at first.
			skipping = append(skipping, slices.Repeat([]Particle{{
				Position: geom.Middle(image.Pt(number(0, 149), number(-5, 129))), Material: material,
				Velocity: collide.Vec{X: float64(number(-60, 60)) / 3, Y: float64(number(-60, 60)) / 3},
			}}, 3)...)
		}
		walking := slices.Clone(skipping)
		for step := range 60 {
			skipping = fast.Step(skipping, func(store.Material) {})
			var next []Particle
			for _, p := range walking {
				if p.Velocity, p.Age = Limit(p.Velocity.Add(gravity)), p.Age+1; slow.fly(&p) == flying {
					next = append(next, p)
				}
			}
			for i := range next {
				slow.unbury(&next[i])
			}
			slow.finish(func(store.Material) {})
			if walking = next; !slices.Equal(skipping, walking) || fast.store.Hash() != slow.store.Hash() || !slices.Equal(fastSink, slowSink) {
				t.Fatalf("step %d differs", step)
			}
		}
	})
}
