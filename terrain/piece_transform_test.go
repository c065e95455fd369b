package terrain_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
)

// labelledPiece returns a random piece in which each pixel's colour gives its place.
// Its Colors may be larger than its mask, and part of a larger image.
func labelledPiece(random *rand.Rand) *terrain.Piece {
	r := image.Rect(0, 0, 1+random.IntN(90), 2+random.IntN(70)).Add(image.Pt(10+random.IntN(50), 10+random.IntN(50)))
	atlas := image.NewNRGBA(r.Inset(-random.IntN(3)))
	p := &terrain.Piece{Mask: bitmap.New(r), Colors: atlas.SubImage(r.Inset(-random.IntN(2))).(*image.NRGBA)}
	reference.Scribble(random, r, func(q image.Point, on bool) { p.Mask.Set(q.X, q.Y, on) })
	for q := range reference.Points(r) {
		atlas.SetNRGBA(q.X, q.Y, color.NRGBA{uint8(q.X), uint8(q.Y), 0, 255})
		p.Materials = append(p.Materials, []terrain.Material{terrain.Air, terrain.Ground, terrain.Rock}[random.IntN(3)])
	}
	if random.IntN(3) == 0 {
		p.Materials = p.Materials[:random.IntN(2)]
	}
	return p
}

func TestTransformedPiecesKeepMaterialsAndColours(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		p, rotation := labelledPiece(random), collide.NewRotation(7*random.Float64())
		r, scaled := p.Mask.Bounds(), image.Rect(5, 9, 5+random.IntN(120), 9+random.IntN(120))
		pivot, to := collide.VecFromPoint(r.Min), collide.Vec{X: 150 + random.Float64(), Y: 150 + random.Float64()}

		// near says whether a pixel with the centre from may end with the centre at.
		check := func(name string, got *terrain.Piece, err error, mask *bitmap.Mask, near func(from, at collide.Vec) bool) {
			if err != nil || !got.Mask.Equal(mask) || got.Area != mask.Count() {
				t.Fatalf("%s: the mask or the area is wrong: %v", name, err)
			}
			m, err := terrain.New(300, 300, nil)
			if err != nil {
				t.Fatal(err)
			}
			if change, err := m.Stamp(terrain.Stamp{Piece: got}); err != nil || change.Added != got.Area {
				t.Fatalf("%s: stamping adds %d of %d pixels: %v", name, change.Added, got.Area, err)
			}
			picture, half := m.Image(mask.Bounds()), collide.Vec{X: 0.5, Y: 0.5}
			var sum collide.Vec
			for q := range mask.Points() {
				label, at := picture.NRGBAAt(q.X, q.Y), collide.VecFromPoint(q).Add(half)
				from := image.Pt(int(label.R), int(label.G))
				if m.Material(q.X, q.Y) != p.Material(from.X, from.Y) || !near(collide.VecFromPoint(from).Add(half), at) {
					t.Fatalf("%s: %v has the colour of %v and material %d", name, q, from, m.Material(q.X, q.Y))
				}
				sum = sum.Add(at)
			}
			if got.Centroid.Scale(float64(got.Area)).Sub(sum).Len() > 1e-6 {
				t.Fatalf("%s: the centroid is %v", name, got.Centroid)
			}
		}

		box := collide.BoxFromRect(r)
		got, err := p.FlipX()
		check("FlipX", got, err, p.Mask.FlipX(), func(from, at collide.Vec) bool { return at.Y == from.Y && at.X+from.X == 2*box.Center().X })
		got, err = p.FlipY()
		check("FlipY", got, err, p.Mask.FlipY(), func(from, at collide.Vec) bool { return at.X == from.X && at.Y+from.Y == 2*box.Center().Y })
		got, err = p.Scale(scaled)
		check("Scale", got, err, p.Mask.Scale(scaled), func(from, at collide.Vec) bool {
			x := box.Min.X + (at.X-5)*box.Size().X/float64(scaled.Dx())
			y := box.Min.Y + (at.Y-9)*box.Size().Y/float64(scaled.Dy())
			return max(math.Abs(x-from.X), math.Abs(y-from.Y)) < 0.5+1e-9
		})
		mask, err := p.Mask.Rotate(rotation, pivot, to)
		if err != nil || mask.Count() != p.Mask.Count() {
			t.Fatalf("%d pixels became %d: %v", p.Mask.Count(), mask.Count(), err)
		}
		got, err = p.Rotate(rotation, pivot, to)
		check("Rotate", got, err, mask, func(from, at collide.Vec) bool { return rotation.Apply(from.Sub(pivot)).Add(to).Sub(at).Len() < 1.12 })
	})
}

func TestTransformsNameWhatTheyRefuse(t *testing.T) {
	square, err := bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, 4, 4)))
	if err != nil {
		t.Fatal(err)
	}
	whole, errorOf := &terrain.Piece{Mask: square}, func(_ *terrain.Piece, err error) error { return err }
	for cause, err := range map[string]error{
		"is nil":            errorOf((*terrain.Piece)(nil).FlipX()),
		"has 2 materials":   errorOf((&terrain.Piece{Mask: square, Materials: make([]terrain.Material, 2)}).FlipY()),
		"do not fit":        errorOf((&terrain.Piece{Mask: square, Colors: &image.NRGBA{Rect: square.Bounds()}}).FlipY()),
		"cover only some":   errorOf((&terrain.Piece{Mask: square, Colors: image.NewNRGBA(image.Rect(0, 0, 4, 3))}).FlipX()),
		"the limit is 2^28": errorOf(whole.Scale(image.Rect(0, 0, 1<<20, 1<<20))),
		"beyond ±2^24":      errorOf(whole.Scale(image.Rect(math.MinInt, 0, math.MaxInt, 1))),
		"not finite":        errorOf(whole.Rotate(collide.NewRotation(math.NaN()), collide.Vec{}, collide.Vec{})),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	whole.Colors = image.NewNRGBA(image.Rect(9, 9, 12, 12))
	if got, err := whole.FlipX(); err != nil || got.Colors != nil {
		t.Errorf("colours that miss the mask should be dropped: %v", err)
	}
}

// BenchmarkRotateAndStamp settles a piece of 100,000 pixels, with two materials and colours.
func BenchmarkRotateAndStamp(b *testing.B) {
	r := image.Rect(0, 0, 400, 250)
	img := image.NewNRGBA(r)
	var materials []terrain.Material
	for q := range reference.Points(r) {
		img.SetNRGBA(q.X, q.Y, color.NRGBA{uint8(q.X), uint8(q.Y), 0, 255})
		materials = append(materials, []terrain.Material{terrain.Ground, terrain.Rock}[(q.X+q.Y)/100%2])
	}
	p := terrain.PieceFromImage(img, terrain.Ground)
	p.Materials = materials
	m, err := terrain.New(1024, 1024, nil)
	if err != nil {
		b.Fatal(err)
	}
	empty := m.Snapshot()
	for _, name := range []string{"rotate", "rotate and stamp"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				rotated, err := p.Rotate(collide.NewRotation(2), p.Centroid, collide.Vec{X: 500.3, Y: 500.7})
				if err != nil {
					b.Fatal(err)
				}
				if name == "rotate" {
					continue
				}
				if change, err := m.Stamp(terrain.Stamp{Piece: rotated}); err != nil || change.Added != p.Area || m.Restore(empty) != nil {
					b.Fatal(change.Added, err)
				}
			}
		})
	}
}
