package art_test

import (
	"bytes"
	"hash/crc32"
	"image"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
)

func TestNoiseIsSmoothAndInRange(t *testing.T) {
	n, low, high := art.Noise(3), 1.0, 0.0
	for i := -5000; i < 5000; i++ {
		x, y := float64(i)/100, float64(i)/-170
		v := n.Fractal(x, y, 3)
		low, high = min(low, v), max(high, v)
		if step := n.Fractal(x+0.001, y, 3) - v; step > 0.005 || step < -0.005 {
			t.Fatalf("the noise jumps by %g at %g, %g", step, x, y)
		}
	}
	if low < 0 || low > 0.25 || high < 0.75 || high >= 1 {
		t.Errorf("the noise runs from %g to %g", low, high)
	}
}

func TestTexturesAreOpaqueAndFollowTheSeed(t *testing.T) {
	sky := func(n art.Noise) art.Texture { return art.Sky(n, 40) }
	r := image.Rect(-40, -40, 40, 40)
	for i, texture := range []func(art.Noise) art.Texture{art.Earth, art.Sand, art.Stone, art.Brick, art.Wood, art.Grass, sky} {
		a, b := texture(1).Image(r), texture(2).Image(r)
		if !a.Opaque() || bytes.Equal(a.Pix, b.Pix) {
			t.Errorf("texture %d: opaque %t, same for two seeds %t", i, a.Opaque(), bytes.Equal(a.Pix, b.Pix))
		}
	}
}

func TestLandscapeMaskAgreesWithPicture(t *testing.T) {
	for seed, size := range []image.Point{{0, 0}, {1, 1}, {0, 9}, {200, 0}, {3, 200}, {300, 5}, {640, 360}} {
		picture, mask := art.Landscape(art.Noise(seed), size.X, size.Y)
		for i, material := range mask.Pix {
			if alpha := picture.Pix[4*i+3]; (alpha >= 128) != (material != 0) {
				t.Fatalf("%v: pixel %d has alpha %d and material %d", size, i, alpha, material)
			}
		}
	}
}

func TestLandscapeHasNoTinyRocks(t *testing.T) {
	const rock = 2
	for seed := range art.Noise(30) {
		_, mask := art.Landscape(seed, 320, 280)
		rocks := bitmap.New(mask.Rect)
		for i, material := range mask.Pix {
			rocks.Set(i%320, i/320, material == rock)
		}
		pieces := rocks.Pieces(bitmap.Four)
		if len(pieces) == 0 || slices.ContainsFunc(pieces, func(p bitmap.Piece) bool { return p.Area < 100 || max(p.Bounds.Dx(), p.Bounds.Dy()) < 20 }) {
			t.Errorf("seed %d: the rocks are %v", seed, pieces)
		}
	}
}

func TestLandscapeIsTheSameOnEveryPlatform(t *testing.T) {
	picture, mask := art.Landscape(1, 480, 300)
	got := [2]uint32{crc32.ChecksumIEEE(picture.Pix), crc32.ChecksumIEEE(mask.Pix)}
	if want := [2]uint32{0xdfc15f9c, 0x57fc7070}; got != want {
		t.Errorf("checksums %#v, want %#v", got, want)
	}
}

func BenchmarkLandscape(b *testing.B) {
	for b.Loop() {
		art.Landscape(1, 1280, 720)
	}
}
