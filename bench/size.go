package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"runtime"
	"slices"

	"github.com/crater2d/crater/terrain"
)

func init() { register(section{70, "size", "Memory and file size of the physics", benchSize}) }

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// measure returns a new map and the bytes that it holds.
func measure(build func() (*terrain.Map, error)) (*terrain.Map, float64, error) {
	before := heapInUse()
	m, err := build()
	return m, float64(heapInUse() - before), err
}

func benchSize(t *table) error {
	t.header("Level", "Size", "Bits a pixel in memory", "Save, bytes", "Smallest PNG of its mask", "Save ÷ PNG")
	for _, l := range allLevels {
		m, held, err := measure(l.load)
		if err != nil {
			return err
		}
		var saved, picture bytes.Buffer
		encoder := png.Encoder{CompressionLevel: png.BestCompression}
		if err := cmp.Or(m.Save(&saved, nil), encoder.Encode(&picture, withoutUnusedColors(m.MaskImage()))); err != nil {
			return err
		}
		if loaded, err := terrain.Load(bytes.NewReader(saved.Bytes()), nil); err != nil || loaded.Hash() != m.Hash() {
			return fmt.Errorf("%s does not load as it was saved: %w", l.name, err)
		}
		size := m.Bounds().Size()
		t.row(l.name, fmt.Sprintf("%d×%d", size.X, size.Y), fmt.Sprintf("%.2f", held*8/float64(size.X*size.Y)),
			fmt.Sprint(saved.Len()), fmt.Sprint(picture.Len()), fmt.Sprintf("%.2f", float64(saved.Len())/float64(picture.Len())))
	}

	noise := &terrain.Options{NoPicture: true, Materials: map[terrain.Material]terrain.Substance{}}
	for m := 3; m <= math.MaxUint8; m++ {
		noise.Materials[terrain.Material(m)] = terrain.Substance{}
	}
	noise.MaterialAt = func(x, y int) terrain.Material { return terrain.Material(x + 65*y) }
	_, mixed, err := measure(func() (*terrain.Map, error) { return terrain.New(2048, 2048, noise) })
	if err != nil {
		return err
	}
	_, empty, err := measure(func() (*terrain.Map, error) { return terrain.New(65536, 65536, nil) })
	fmt.Fprintf(t.out, "\nAll 255 materials mixed everywhere take %.2f bits a pixel. An empty 65536×65536 map takes %.2f MB.\n",
		mixed*8/(2048*2048), empty/1e6)
	return err
}

// withoutUnusedColors lets the PNG encoder choose the least depth.
func withoutUnusedColors(img *image.Paletted) *image.Paletted {
	var palette color.Palette
	var indices [256]uint8
	for i, c := range img.Palette {
		if indices[i] = uint8(len(palette)); slices.Contains(img.Pix, uint8(i)) {
			palette = append(palette, c)
		}
	}
	for i, old := range img.Pix {
		img.Pix[i] = indices[old]
	}
	img.Palette = palette
	return img
}
