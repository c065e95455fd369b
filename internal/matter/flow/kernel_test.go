package flow

import (
	"slices"
	"testing"

	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// The words outside the run are random too, as stale columns are, and must stay.
func TestKernelsMatchTheirPortableForms(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		for n := 1; n <= 20; n++ {
			run, stride := span{padding - 1, padding - 1 + n}, n+2*padding
			words := make([]uint64, 7*stride)
			for i := range words {
				bit := uint64(1) << random.IntN(64)
				words[i] = [...]uint64{0, 0, bit, random.Uint64(), random.Uint64() & random.Uint64()}[random.IntN(5)]
			}
			for i := range stride { // the row is mostly full, and is nowhere in a wall
				words[i] = ^(words[i] | words[2*stride+i])
			}
			first := 2*random.IntN(2) - 1
			outcome := func(move func(*masks, *drop) int, swap func(*masks, *plane, span, int)) (int, []uint64) {
				p, m := plane{words: slices.Clone(words), stride: stride}, newMasks(stride)
				moved := move(&m, &drop{run, p.row(0), p.row(1), p.row(2), p.row(3), p.row(4), first})
				swap(&m, &p, run, 5)
				return moved, p.words
			}
			moved, got := outcome((*masks).drop, (*masks).swap)
			if wantMoved, want := outcome((*masks).dropPortable, (*masks).swapPortable); moved != wantMoved || !slices.Equal(got, want) {
				t.Fatalf("%d words in direction %d: %d moves to %x, want %d to %x", n, first, moved, got, wantMoved, want)
			}
		}
	})
}
