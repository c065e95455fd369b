package main

import (
	"fmt"
	"image"
	"math/bits"
	"math/rand/v2"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{25, "overlap", "Overlap of a 64 × 64 mask", benchOverlap})
}

// rowMajor is the baseline: a mask as rows of words, with a clear word at the end of each.
type rowMajor struct {
	words          []uint64
	stride, height int
}

func newRowMajor(m *bitmap.Mask) *rowMajor {
	r := &rowMajor{stride: (m.Bounds().Dx()+63)/64 + 1, height: m.Bounds().Dy()}
	r.words = make([]uint64, r.stride*r.height)
	for p := range m.Points() {
		r.words[p.Y*r.stride+p.X/64] |= 1 << (p.X % 64)
	}
	return r
}

// overlaps and area take a sprite that lies within r, so they need not clip.
func (r *rowMajor) overlaps(sprite *rowMajor, at image.Point) bool {
	shift := uint(at.X & 63)
	for y := range sprite.height {
		row := r.words[(at.Y+y)*r.stride+at.X>>6:]
		for x, w := range sprite.words[y*sprite.stride:][:sprite.stride-1] {
			if w&(row[x]>>shift|row[x+1]<<(64-shift)) != 0 {
				return true
			}
		}
	}
	return false
}

func (r *rowMajor) area(sprite *rowMajor, at image.Point) (n int) {
	shift := uint(at.X & 63)
	for y := range sprite.height {
		row := r.words[(at.Y+y)*r.stride+at.X>>6:]
		for x, w := range sprite.words[y*sprite.stride:][:sprite.stride-1] {
			n += bits.OnesCount64(w & (row[x]>>shift | row[x+1]<<(64-shift)))
		}
	}
	return n
}

func benchOverlap(t *table) error {
	m, err := playLevels[0].load()
	if err != nil {
		return err
	}
	level := m.Mask(m.Bounds(), terrain.Filter{})
	sprite := must(bitmap.FromShape(bitmap.Disc(image.Pt(32, 32), 32))).Crop(image.Rect(0, 0, 64, 64))
	plainLevel, plainSprite := newRowMajor(level), newRowMajor(sprite)

	inside := image.Rectangle{Max: m.Bounds().Max.Sub(image.Pt(64, 64))}
	random := rand.New(rand.NewPCG(1, 1))
	var anywhere, surface, nearMisses []image.Point
	for len(nearMisses) < 2000 {
		p := image.Pt(random.IntN(inside.Dx()), random.IntN(inside.Dy()))
		area := plainLevel.area(plainSprite, p)
		anywhere = append(anywhere, p)
		if area > 0 && area < sprite.Count() {
			surface = append(surface, p)
		} else if area == 0 && level.Crop(sprite.Bounds().Add(p).Inset(-8)).Count() > 0 {
			nearMisses = append(nearMisses, p)
		}
	}

	t.header("A disc on "+playLevels[0].name, "Row-major loop", "Mask against mask", "Ratio", "Mask against map", "Ratio")
	overlaps := [3]func(image.Point) int{
		func(p image.Point) int { return oneIf(plainLevel.overlaps(plainSprite, p)) },
		func(p image.Point) int { return oneIf(level.Overlaps(sprite, p)) },
		func(p image.Point) int { return oneIf(m.OverlapsMask(sprite, p, terrain.Filter{})) },
	}
	areas := [3]func(image.Point) int{
		func(p image.Point) int { return plainLevel.area(plainSprite, p) },
		func(p image.Point) int { return level.OverlapArea(sprite, p) },
		func(p image.Point) int { return m.OverlapArea(sprite, p, terrain.Filter{}) },
	}
	for _, row := range []struct {
		name   string
		ways   [3]func(image.Point) int
		places []image.Point
	}{
		{"Overlaps, anywhere", overlaps, anywhere[:2000]},
		{"Overlaps, near misses", overlaps, nearMisses},
		{"Overlaps, hits on the surface", overlaps, surface[:2000]},
		{"Area, anywhere", areas, anywhere[:2000]},
		{"Area, on the surface", areas, surface[:2000]},
	} {
		ns, err := raceOverlaps(t, row.name, row.ways[:], row.places)
		if err != nil {
			return err
		}
		t.row(row.name, duration(ns[0]), duration(ns[1]), times(ns[0], ns[1]), duration(ns[2]), times(ns[0], ns[2]))
	}
	fmt.Fprintln(t.out)
	return benchSpritePair(t, sprite)
}

// benchSpritePair tests a sprite against itself, at offsets where the two boxes meet.
func benchSpritePair(t *table, sprite *bitmap.Mask) error {
	// The baseline does not clip, so it gets a copy in the middle of a larger mask.
	middle, padded := sprite.Bounds().Size(), bitmap.New(image.Rectangle{Max: sprite.Bounds().Size().Mul(3)})
	padded.Or(sprite, middle)
	plainPadded, plainSprite := newRowMajor(padded), newRowMajor(sprite)
	random, offsets := rand.New(rand.NewPCG(1, 1)), make([]image.Point, 2000)
	for i := range offsets {
		offsets[i] = image.Pt(random.IntN(127)-63, random.IntN(127)-63)
	}

	t.header("Two discs whose boxes meet", "Row-major loop", "Mask against mask", "Ratio")
	for _, row := range []struct {
		name string
		ways [2]func(image.Point) int
	}{
		{"Overlaps", [2]func(image.Point) int{
			func(p image.Point) int { return oneIf(plainPadded.overlaps(plainSprite, p.Add(middle))) },
			func(p image.Point) int { return oneIf(sprite.Overlaps(sprite, p)) },
		}},
		{"Area", [2]func(image.Point) int{
			func(p image.Point) int { return plainPadded.area(plainSprite, p.Add(middle)) },
			func(p image.Point) int { return sprite.OverlapArea(sprite, p) },
		}},
	} {
		ns, err := raceOverlaps(t, row.name, row.ways[:], offsets)
		if err != nil {
			return err
		}
		t.row(row.name, duration(ns[0]), duration(ns[1]), times(ns[0], ns[1]))
	}
	return nil
}

// raceOverlaps checks that each way agrees with the first at every place, and times them.
func raceOverlaps(t *table, name string, ways []func(image.Point) int, places []image.Point) ([]float64, error) {
	var contenders []contender
	for _, way := range ways {
		for _, p := range places {
			if got, want := way(p), ways[0](p); got != want {
				return nil, fmt.Errorf("%s at %v: %d, but the plain loop gives %d", name, p, got, want)
			}
		}
		contenders = append(contenders, contender{round: func() int {
			const passes = 5
			for range passes {
				for _, p := range places {
					way(p)
				}
			}
			return passes * len(places)
		}})
	}
	return t.race(contenders...), nil
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
