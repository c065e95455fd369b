package bitmap_test

import (
	"fmt"
	"hash/fnv"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// A pose is the arguments of Rotate.
type pose struct {
	rotation  collide.Rotation
	pivot, to collide.Vec
}

// randomPose draws whole numbers and divides them, so that it is the same on every platform.
func randomPose(random *rand.Rand) pose {
	number := func() float64 { return float64(random.IntN(200_000)-100_000) / 997 }
	return pose{collide.NewRotation(number()), collide.Vec{X: number(), Y: number()}, collide.Vec{X: number(), Y: number()}}
}

func (p pose) apply(t rapid.TB, m *bitmap.Mask) *bitmap.Mask {
	rotated, err := m.Rotate(p.rotation, p.pivot, p.to)
	if err != nil {
		t.Fatal(err)
	}
	return rotated
}

func maskOf(t rapid.TB, s bitmap.Shape) *bitmap.Mask {
	m, err := bitmap.FromShape(s)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// holes counts the enclosed areas of clear pixels, even those that are open at a corner.
func holes(t rapid.TB, m *bitmap.Mask) int {
	air := maskOf(t, bitmap.Rect(m.Bounds().Inset(-1)))
	air.Erase(m, image.Point{})
	return len(air.Pieces(bitmap.Four)) - 1
}

// trail returns the pixels that a square covers on a random walk.
func trail(t rapid.TB, random *rand.Rand, size int) *bitmap.Mask {
	m, square := bitmap.New(image.Rect(-50, -50, 50, 50)), image.Rect(0, 0, size, size)
	for range 40 {
		if err := m.Fill(bitmap.Rect(square)); err != nil {
			t.Fatal(err)
		}
		square = square.Add(randomPoint(random, 1))
	}
	return m
}

func TestRotationKeepsThickPartsJoined(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		for i, c := range []bitmap.Connectivity{bitmap.Eight, bitmap.Four} {
			size := 2 + i
			for _, m := range []*bitmap.Mask{maskOf(t, bitmap.Rect(image.Rect(0, 0, size, size))), trail(t, random, size)} {
				for range 50 {
					if rotated := randomPose(random).apply(t, m); len(rotated.Pieces(c)) != 1 {
						t.Fatalf("a shape %d thick came apart:\n%v\n%v", size, m, rotated)
					}
				}
			}
		}
	})
}

func TestRotationOpensNoHoles(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		a, b, c := randomPoint(random, 40), randomPoint(random, 40), randomPoint(random, 40)
		// A plate with one winding hole, 3 pixels wide.
		plate, cut := maskOf(t, bitmap.Rect(image.Rect(-50, -50, 50, 50))), trail(t, random, 3)
		plate.Erase(cut, image.Point{})
		for _, m := range []*bitmap.Mask{
			maskOf(t, bitmap.Rect(image.Rect(a.X, a.Y, b.X, b.Y))),
			maskOf(t, bitmap.Capsule(a, b, random.IntN(20))),
			maskOf(t, bitmap.Polygon(a, b, c)),
			plate,
		} {
			for range 10 {
				if rotated := randomPose(random).apply(t, m); holes(t, rotated) != holes(t, m) {
					t.Fatalf("%d holes became %d:\n%v", holes(t, m), holes(t, rotated), rotated)
				}
			}
		}
	})
}

func TestARotatedThinLineHasGapsOfTwoPixelsAtMost(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		step := reference.Neighbours(true)[random.IntN(8)]
		line := randomPose(random).apply(t, maskOf(t, bitmap.Capsule(image.Point{}, step.Mul(100), 0)))
		thickened := bitmap.New(line.Bounds().Inset(-2))
		for offset := range reference.Points(image.Rect(0, 0, 3, 3)) {
			thickened.Or(line, offset)
		}
		if line.Count() != 101 || len(thickened.Pieces(bitmap.Eight)) != 1 {
			t.Fatalf("a line along %v became\n%v", step, line)
		}
	})
}

func TestLayersRotatedAlikeStayAligned(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		whole, _ := randomMask(random)
		part := whole.Crop(image.Rect(0, 0, 30, 20).Add(randomPoint(random, 30)))
		rest := whole.Clone()
		rest.Erase(part, image.Point{})

		p := randomPose(random)
		want := p.apply(t, whole)
		got := p.apply(t, part).Crop(want.Bounds())
		got.Or(p.apply(t, rest), image.Point{})
		if !got.Equal(want) {
			t.Fatalf("the parts give\n%v\nand the whole\n%v", got, want)
		}
	})
}

func TestTransformsGiveTheSameBitsEverywhere(t *testing.T) {
	random, sum := rand.New(rand.NewPCG(1, 2)), fnv.New64a()
	m := maskOf(t, bitmap.Polygon(image.Pt(-9, 3), image.Pt(90, -20), image.Pt(30, 25), image.Pt(60, 70)))
	for range 200 {
		scaled := m.Scale(image.Rect(0, 0, 1+random.IntN(150), 1+random.IntN(150)))
		rotated := randomPose(random).apply(t, scaled.FlipX()).FlipY()
		fmt.Fprint(sum, rotated.Bounds(), rotated)
	}
	if got, want := sum.Sum64(), uint64(0x9cd89db84f3a1a13); got != want {
		t.Errorf("the results hash to %#x, want %#x", got, want)
	}
}

func TestRotateNamesWhatItRefuses(t *testing.T) {
	dot, tilt := maskOf(t, bitmap.Disc(image.Point{}, 0)), collide.NewRotation(0.8)
	far := dot.Clone()
	far.Shift(image.Pt(0, 1<<24))
	for _, c := range []struct {
		mask  *bitmap.Mask
		pose  pose
		cause string
	}{
		{dot, pose{rotation: collide.NewRotation(math.Inf(1))}, "angle is not finite"},
		{dot, pose{pivot: collide.Vec{Y: math.NaN()}}, "(0, NaN)"},
		{dot, pose{to: collide.Vec{X: -1e30}}, "(-1e+30, 0)"},
		{far, pose{}, "beyond ±2^24"},
		{maskOf(t, bitmap.Rect(image.Rect(0, 0, 30_000, 1))), pose{rotation: tilt}, "the limit is 2^28"},
	} {
		if _, err := c.mask.Rotate(c.pose.rotation, c.pose.pivot, c.pose.to); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want an error with %q", err, c.cause)
		}
	}
	// At the limits, nothing overflows.
	far.Shift(image.Pt(-1<<24, -1))
	limit := collide.Vec{X: 1 << 24, Y: -1 << 24}
	got := pose{tilt, limit, limit}.apply(t, far).Bounds().Min
	want := tilt.Apply(collide.Vec{X: 0.5 - 1<<24, Y: 1<<24 - 0.5}.Sub(limit)).Add(limit)
	if math.Hypot(float64(got.X)+0.5-want.X, float64(got.Y)+0.5-want.Y) >= 1.12 {
		t.Errorf("the far pixel is at %v, want %v", got, want)
	}
}

func BenchmarkRotate(b *testing.B) {
	for _, radius := range []int{32, 178} {
		m, r := maskOf(b, bitmap.Disc(image.Point{}, radius)), collide.NewRotation(2)
		b.Run(fmt.Sprint(m.Count(), " pixels"), func(b *testing.B) {
			for b.Loop() {
				pose{rotation: r}.apply(b, m)
			}
		})
	}
}
