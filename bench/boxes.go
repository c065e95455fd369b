package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/internal/tool/boxfit"
	"github.com/crater2d/crater/outline"
)

func init() {
	register(section{55, "boxes", "Boxes from a sprite, against repeated best straight cuts", benchBoxes})
}

// spriteMasks loads the real sprites that have a solid pixel, in order of name.
func spriteMasks() (masks []*bitmap.Mask, err error) {
	dir, err := realdata.Dir()
	if err != nil {
		return nil, err
	}
	names, _ := filepath.Glob(filepath.Join(dir, "sprites", "*.png"))
	if len(names) == 0 {
		return nil, fmt.Errorf("no sprites in %s", dir)
	}
	for _, name := range names {
		m, err := readMask(name)
		if err != nil {
			return nil, err
		}
		if m.Count() > 0 {
			masks = append(masks, m)
		}
	}
	return masks, nil
}

func readMask(name string) (*bitmap.Mask, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return bitmap.FromImage(img, 128), nil
}

// maskWhere returns a mask of the pixels of r that pass the test.
func maskWhere(r image.Rectangle, test func(x, y int) bool) *bitmap.Mask {
	m := bitmap.New(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			m.Set(x, y, test(x, y))
		}
	}
	return m
}

func benchBoxes(t *table) error {
	sprites, err := spriteMasks()
	if err != nil {
		return err
	}
	t.header(fmt.Sprint(len(sprites), " real sprites"), "Air left of one box's, mean", "By straight cuts", "Ratio, all air", "Ratio, mean", "Ratio, worst sprite")
	for _, limit := range []int{2, 4, 8, 16} {
		var ours, theirs, ourShares, theirShares, ratios, worst, counted float64
		for i, m := range sprites {
			air, missed := boxfit.Air(m, outline.Boxes(m, limit))
			if missed > 0 {
				return fmt.Errorf("%d boxes miss %d pixels of sprite %d", limit, missed, i)
			}
			cut, _ := boxfit.Air(m, boxfit.StraightCuts(m, limit))
			one, _ := boxfit.Air(m, boxfit.StraightCuts(m, 1))
			a, b := float64(air), float64(cut)
			ours, theirs = ours+a, theirs+b
			ourShares, theirShares = ourShares+a/float64(max(one, 1)), theirShares+b/float64(max(one, 1))
			if cut > 0 {
				ratios, worst, counted = ratios+a/b, max(worst, a/b), counted+1
			}
		}
		n := float64(len(sprites))
		t.row(fmt.Sprint(limit, " boxes"), fmt.Sprintf("%.1f%%", 100*ourShares/n), fmt.Sprintf("%.1f%%", 100*theirShares/n),
			fmt.Sprintf("%.2f", ours/theirs), fmt.Sprintf("%.2f", ratios/counted), fmt.Sprintf("%.2f", worst))
	}

	fmt.Fprintln(t.out)
	t.header("Time a sprite", "8 boxes", "64 boxes", "Exact")
	random, square := rand.New(rand.NewPCG(1, 1)), image.Rect(-256, -256, 256, 256)
	for _, scene := range []struct {
		name string
		mask *bitmap.Mask
	}{
		{"The largest real one", slices.MaxFunc(sprites, func(a, b *bitmap.Mask) int { return a.Count() - b.Count() })},
		{"512 × 512 disc", maskWhere(square, func(x, y int) bool { return x*x+y*y < 256*256 })},
		{"512 × 512 noise, half set", maskWhere(square, func(int, int) bool { return random.IntN(2) == 0 })},
		{"512 × 512 noise, 1 in 500 set", maskWhere(square, func(int, int) bool { return random.IntN(500) == 0 })},
	} {
		ns := t.race(
			contender{round: func() int { outline.Boxes(scene.mask, 8); return 1 }},
			contender{round: func() int { outline.Boxes(scene.mask, 64); return 1 }},
			contender{round: func() int { outline.ExactBoxes(scene.mask); return 1 }},
		)
		t.row(scene.name, duration(ns[0]), duration(ns[1]), duration(ns[2]))
	}
	return nil
}
