//go:build !purego

package collide

import (
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/internal/base/simd"
)

// A processor that has both kernels uses only one, so the other tests miss the other.
func TestEachKernelGivesThePortableEntryTimes(t *testing.T) {
	if !hasSIMD() {
		t.Skip("the processor has no AVX2")
	}
	kernels := []func(*[leafSize]entryTime, *[leafSize]int32, int, *Box, *slabRay) uint64{entryTimesAVX2}
	if simd.FastAVX512() {
		kernels = append(kernels, entryTimesAVX512)
	}
	random := rand.New(rand.NewPCG(1, 1))
	vec := func(from, to int) Vec {
		return Vec{float64(from + random.IntN(to-from)), float64(from + random.IntN(to-from))}
	}
	for range 2000 {
		var boxes [leafSize]Box
		var slots [leafSize]int32
		for i := range boxes {
			boxes[i], slots[i] = BoxFromSize(vec(-8, 8), vec(0, 5)), random.Int32N(leafSize)
		}
		var r slabRay
		r.aim(BoxFromSize(vec(-8, 8), vec(0, 3)), vec(-9, 10))
		r.shorten(2 * random.Float64())
		n := 1 + random.IntN(leafSize-1)
		var want, got [leafSize]entryTime
		wantMask := entryTimes(&want, slots[:n], boxes[:], &r)
		for k, kernel := range kernels {
			if mask := kernel(&got, &slots, n, &boxes[0], &r) & (1<<n - 1); mask != wantMask {
				t.Fatalf("kernel %d passes %b, want %b", k, mask, wantMask)
			}
			for i := range n {
				if wantMask>>i&1 != 0 && got[i] != want[i] {
					t.Fatalf("kernel %d enters box %d at %x, want %x", k, i, got[i], want[i])
				}
			}
		}
	}
}
