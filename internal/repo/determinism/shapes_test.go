package determinism

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/collide3"
	"github.com/crater2d/crater/terrain"
)

// goldenShapes covers every bit of the results below.
const goldenShapes = 0x155cd9168f6a5735

func TestShapesGiveTheSameBitsOnEveryPlatform(t *testing.T) {
	random, digest := rand.New(rand.NewPCG(3, 3)), fnv.New64a()
	number := func(reach float64) float64 { return float64((float64(random.Float64()) - 0.5) * 2 * reach) }
	vec := func(reach float64) collide.Vec { return collide.Vec{X: number(reach), Y: number(reach)} }
	record := func(results ...any) { fmt.Fprintln(digest, results...) }

	m, err := terrain.New(64, 64, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		return terrain.Material(min(max(3*y+x*x%7-x-90, 0), 1))
	}})
	if err != nil {
		t.Fatal(err)
	}
	box := collide.BoxFromCenter(vec(2), collide.Vec{X: 5, Y: 3})
	triangle, err := collide.NewPolygon(vec(9), vec(9), vec(9))
	if err != nil {
		t.Fatal(err)
	}
	shapes := []collide.Shape{
		box.Shape(), collide.Circle{Radius: 4}.Shape(), collide.Capsule{A: vec(6), B: vec(6), Radius: 2}.Shape(),
		collide.Capsule{A: vec(9), B: vec(9)}.Shape(), triangle.Shape(), collide.NewGroup(box, box.Translate(vec(8))).Shape(),
	}
	compound, err := collide.NewCompound(shapes...)
	if err != nil {
		t.Fatal(err)
	}
	shapes = append(shapes, compound)
	placed := func() collide.Shape {
		s := shapes[random.Uint64N(uint64(len(shapes)))]
		return s.Rotate(collide.NewRotation(max(number(6), 0)), vec(3)).Mirror(16).Translate(vec(12).Add(collide.Vec{Y: 28}))
	}
	crate := collide3.BoxFromCenter(collide3.Vec{}, collide3.Vec{X: 5, Y: 3, Z: 2})
	crates := collide3.NewGroup(crate, crate.Translate(collide3.Vec{X: 3, Y: 3, Z: 3}))
	for range 300 {
		a, b, delta := placed(), placed(), vec(30)
		record(a.Distance(b))
		record(a.Penetration(b))
		record(a.Sweep(delta, b))
		record(m.Sweep(a, delta, terrain.Filter{}))
		record(m.Free(a, 3, terrain.Filter{}))
		record(m.MoveBox(nil, a.Bounds(), delta, terrain.Filter{}, nil))

		from := collide3.Vec{X: number(9), Y: number(9), Z: number(9)}
		ball, rotated := collide3.Sphere{Center: from, Radius: 2}, crates.Rotate(collide3.NewRotation(collide3.Vec{X: 1, Y: 2, Z: 3}, number(3)))
		record(ball.PenetrationGroup(rotated))
		record(ball.SweepGroup(from.Neg(), rotated))
	}
	if got := digest.Sum64(); got != goldenShapes {
		t.Errorf("digest %#x, want %#x", got, uint64(goldenShapes))
	}
}
