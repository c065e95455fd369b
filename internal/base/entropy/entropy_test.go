package entropy

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/testkit/seeded"
)

func TestEveryFieldComesBack(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.Uint64()).Draw(t, "values")
		code := func(c *Coder, values []uint64) (out []uint64) {
			var flag, rare Bit
			var whole, signed Number
			for i, v := range values {
				switch i % 5 {
				case 0:
					v = c.Uint(&whole, v, i%9)
				case 1:
					v = uint64(c.Int(&signed, int64(v), i%9))
				case 2:
					v = c.Raw(v, 64)
				case 3:
					v = c.Raw(v>>20, 44)<<20 | uint64(c.Below(int(v&(1<<20-1)), 1<<20+i))
				case 4:
					low, high := c.Flag(&flag, v&1 != 0), c.Rare(&rare, v&2 != 0)
					if v = c.Raw(v>>2, 62) << 2; low {
						v |= 1
					}
					if high {
						v |= 2
					}
				}
				out = append(out, v)
			}
			return out
		}
		w := NewWriter(nil)
		code(w, values)
		data := w.Finish()
		r := NewReader(data)
		got := code(r, make([]uint64, len(values)))
		if r.Finish(); r.Err != nil || !slices.Equal(got, values) {
			t.Fatalf("read %v: %v", got, r.Err)
		}
		r = NewReader(append(data, 0))
		code(r, make([]uint64, len(values)))
		if r.Finish(); r.Err == nil {
			t.Fatal("a byte too many went unnoticed")
		}
	})
}

func TestLengthIsNearTheEntropy(t *testing.T) {
	const count, chance = 100000, 0.03
	random, w := rand.New(rand.NewPCG(1, 1)), NewWriter(nil)
	var m Bit
	for range count {
		w.Flag(&m, random.Float64() < chance)
	}
	ideal := -count * (chance*math.Log2(chance) + (1-chance)*math.Log2(1-chance)) / 8
	if got := float64(len(w.Finish())); math.Abs(got/ideal-1) > 0.05 {
		t.Errorf("%v bytes, for an entropy of %v", got, ideal)
	}
}
