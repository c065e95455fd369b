package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"runtime"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/internal/tool/atomicfile"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

func megabytesAllocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return (after.TotalAlloc - before.TotalAlloc) >> 20
}

func TestCornersAreThePointsOfTheOutline(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		side := rapid.SampledFrom([]int{1, 2, 63, 64, 65, 128})
		random, percent := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.IntRange(0, 100).Draw(t, "percent")
		m, err := terrain.New(side.Draw(t, "width"), side.Draw(t, "height"), &terrain.Options{MaterialAt: func(int, int) terrain.Material {
			if random.IntN(100) < percent {
				return terrain.Ground
			}
			return terrain.Air
		}})
		if err != nil {
			t.Fatal(err)
		}
		points := 0
		for _, p := range outline.Trace(m.Mask(m.Bounds(), terrain.Filter{}), m.Connectivity(), 0) {
			for _, ring := range append(p.Holes, p.Outer) {
				points += len(ring)
			}
		}
		if got := countCorners(m, terrain.Filter{}); got != int64(points) {
			t.Fatalf("%d corners, but %d points", got, points)
		}
	})
}

func TestMillionsOfDotsAreRefusedCheaply(t *testing.T) {
	breadth.OnlyFull(t)
	inFolder(t, "specks.png", "R#R#R.")
	dots := image.NewPaletted(image.Rect(0, 0, 4096, 2048), color.Palette{color.Transparent, color.White})
	for y := 0; y < 2048; y += 2 {
		for x := 0; x < 4096; x += 2 {
			dots.SetColorIndex(x, y, 1)
		}
	}
	check(t, atomicfile.Write(pngFile("dots.png", dots)))
	succeed(t, words("convert dots.png dots.crater --no-picture")...)
	for _, line := range []string{"info", "outline", "clean -o out.png", "boxes --exact"} {
		if used := megabytesAllocated(func() { fail(t, 1, "has 8388608 corners", words(line+" dots.crater")...) }); used > 64 {
			t.Errorf("%s allocated %d MB", line, used)
		}
	}
	// Specks of ground in rock are crumbs, though the solid outline is simple.
	fail(t, 1, "--max-corners", words("info specks.png --rock red --max-corners 7")...)
	succeed(t, words("info specks.png --rock red --max-corners 8")...)
}

func TestExplainingAHugeBlastDrawsOnlyWhatItShows(t *testing.T) {
	const side = 8192
	m, err := terrain.New(side, side, nil)
	check(t, err)
	drawing := newExplanation(1)
	used := megabytesAllocated(func() { check(t, drawing.add(0, m, terrain.Blast{Radius: 1 << 20})) })
	if wholePicture := uint64(4 * side * side >> 20); used > wholePicture/2 {
		t.Errorf("it allocated %d MB, and the whole picture has %d", used, wholePicture)
	}
}

func TestBandedPictureEncodesAsTheWholeOne(t *testing.T) {
	picture, mask := art.Landscape(1, 150, 100)
	m, err := terrain.FromImage(picture, &terrain.Options{Mask: mask, Style: terrain.Style{ScorchWidth: 5}})
	check(t, err)
	_, err = m.Blast(terrain.Blast{Center: image.Pt(70, 60), Radius: 25, Area: true})
	check(t, err)
	var whole, banded bytes.Buffer
	check(t, png.Encode(&whole, m.Image(m.Bounds())))
	check(t, png.Encode(&banded, newBandedPicture(m, m.Bounds(), 7)))
	if !bytes.Equal(whole.Bytes(), banded.Bytes()) {
		t.Error("the files differ")
	}
}
