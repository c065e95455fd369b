package grid

import (
	"image"
	"math/bits"
	"slices"
	"testing"

	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

func TestKernelsMatchTheirPortableFormsAndTheDefinition(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		for n := range 70 {
			column := func() []uint64 {
				words := make([]uint64, n)
				for range random.IntN(n + 1) {
					words[random.IntN(n)] = random.Uint64() & random.Uint64()
				}
				return words
			}
			m, a, b, shift, keep := column(), column(), column(), random.UintN(64), random.Uint64()
			want, all, shared := make([]uint64, n), uint64(0), 0
			for i := range want {
				w := a[i]>>shift | b[i]<<(64-shift)
				want[i], all, shared = w&keep, all|w&keep, shared+bits.OnesCount64(w&m[i])
			}
			for _, funnel := range []func(dst, a, b []uint64, shift uint, keep uint64) uint64{Funnel, funnelPortable} {
				if got := make([]uint64, n); funnel(got, a, b, shift, keep) != all || !slices.Equal(got, want) {
					t.Fatalf("funnel of %d rows by %d: %x, want %x", n, shift, got, want)
				}
			}
			if some := a[:min(n, 64)]; gatherBits(some, shift) != gatherBitsPortable(some, shift) {
				t.Fatalf("bit %d of %x: %x", shift, some, gatherBits(some, shift))
			}
			fast, portable := slices.Clone(a), slices.Clone(a)
			andWords(fast, fast, b, keep)
			if andWordsPortable(portable, portable, b, keep); !slices.Equal(fast, portable) {
				t.Fatalf("and of %d rows: %x, want %x", n, fast, portable)
			}
			if Xor(fast, fast, m) != xorPortable(portable, portable, m) || !slices.Equal(fast, portable) {
				t.Fatalf("xor of %d rows: %x, want %x", n, fast, portable)
			}
			Or(fast, fast, a)
			if orPortable(portable, portable, a); !slices.Equal(fast, portable) {
				t.Fatalf("or of %d rows: %x, want %x", n, fast, portable)
			}
			if CountShared(m, a, b, shift) != shared || countSharedPortable(m, a, b, shift) != shared ||
				Meets(m, a, b, shift) != (shared > 0) || meetsPortable(m, a, b, shift) != (shared > 0) {
				t.Fatalf("%d rows by %d: the kernels do not all find %d shared bits", n, shift, shared)
			}
		}
	})
}

func TestNonzeroFindsEachWord(t *testing.T) {
	for i := range 64 {
		var words [64]uint64
		words[i], words[63-i/2] = 1<<i, 1
		if want := uint64(1)<<i | 1<<(63-i/2); Nonzero(&words) != want || nonzeroPortable(&words) != want {
			t.Errorf("got %x and %x, want %x", Nonzero(&words), nonzeroPortable(&words), want)
		}
	}
}

func TestGrowAndWithinMatchDistances(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		g := New(image.Rect(-5, 3, random.IntN(140), 4+random.IntN(40)))
		var points []image.Point
		for range random.IntN(8) {
			p := g.rect.Min.Add(image.Pt(random.IntN(g.rect.Dx()), random.IntN(g.rect.Dy())))
			g.Set(p.X, p.Y, true)
			points = append(points, p)
		}
		var widest int64
		for _, a := range points {
			for _, b := range points {
				widest = max(widest, reference.Distance2(a, b))
			}
		}
		if d := int(Sqrt(widest)); !g.Within(d+1) || g.Within(d) != (int64(d*d) == widest) {
			t.Fatalf("Within is wrong about %v", points)
		}

		grown := New(g.rect.Inset(random.IntN(20) - 15))
		radius := random.IntN(50)
		grown.Grow(g, radius)
		want := reference.Where(grown.rect, func(p image.Point) bool {
			return slices.ContainsFunc(points, func(q image.Point) bool { return reference.Distance2(p, q) <= int64(radius*radius) })
		})
		if grown.Count() != len(want) || slices.ContainsFunc(slices.Collect(grown.Points()), func(p image.Point) bool { return !want[p] }) {
			t.Fatalf("%v grown by %d has %d pixels, want %d", points, radius, grown.Count(), len(want))
		}
	})
}
