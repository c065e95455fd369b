package main

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/matter/flow"
	"github.com/crater2d/crater/terrain"
)

// byteSand is the baseline for Map.Flow: the rule for one powder, on a byte a pixel.
// It makes one pass a row, has a border in place of bounds tests, and finds the grains
// among 64 pixels at once, so that air costs no branch.
type byteSand struct {
	size  image.Point // the width is a multiple of 64
	cells []uint8     // with a wall left, right and below
}

const grain, wall = uint8(sand), uint8(terrain.Rock)

func newByteSand(size image.Point, pixels []uint8) *byteSand {
	b := &byteSand{size, slices.Repeat([]uint8{wall}, (size.X+2)*(size.Y+1))}
	for y := range size.Y {
		copy(b.row(y)[1:], pixels[y*size.X:][:size.X])
	}
	return b
}

func (b *byteSand) row(y int) []uint8 { return b.cells[y*(b.size.X+2):][:b.size.X+2] }

func (b *byteSand) pixels() (pixels []uint8) {
	for y := range b.size.Y {
		pixels = append(pixels, b.row(y)[1:][:b.size.X]...)
	}
	return pixels
}

// grainsIn returns a bit for each grain among 64 cells. Only a grain's number is odd.
func grainsIn(cells []uint8) (found uint64) {
	for i := 0; i < 64; i += 8 {
		// The product gathers the low bits of eight bytes into its top byte.
		found |= (binary.LittleEndian.Uint64(cells[i:]) & 0x0101010101010101) * 0x0102040810204080 >> 56 << i
	}
	return found
}

func (b *byteSand) step(step int) {
	for y := b.size.Y - 1; y >= 0; y-- {
		row, below, dx := b.row(y), b.row(y+1), flow.FirstDirection(step, y)
		below = below[:len(row)]
		pushedAt := -1
		for i := 0; i < b.size.X; i += 64 {
			left := 1 + i
			if dx < 0 {
				left = 1 + b.size.X - 64 - i
			}
			grains, start := grainsIn(row[left:][:64]), left
			if dx < 0 {
				grains, start = bits.Reverse64(grains), left+63
			}
			for ; grains != 0; grains &= grains - 1 {
				x := start + dx*bits.TrailingZeros64(grains)
				to := x
				if x == pushedAt || below[x] != 0 {
					pushedAt = x + dx
					switch {
					case below[x+dx] == 0 && row[x+dx] != wall:
						to = x + dx
					case below[x] == 0:
					case below[x-dx] == 0 && row[x-dx] != wall:
						to = x - dx
					default:
						continue
					}
				}
				row[x], below[to] = 0, grain
			}
		}
	}
}
