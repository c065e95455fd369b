package collide

import (
	"math/bits"
	"slices"
)

// A slotPair holds two slots, the lower in the upper half, so pairs sort as numbers.
type slotPair uint64

func pairOf(a, b int32) slotPair { return slotPair(min(a, b))<<32 | slotPair(max(a, b)) }

func (p slotPair) low() uint32  { return uint32(p >> 32) }
func (p slotPair) high() uint32 { return uint32(p) }

// A pairSorter is an LSD radix sort on the three leading digits of each pair, followed by a
// comparison sort of each run that is still tied. The digits are wide enough to leave few
// ties, and narrow enough that the places being written stay in the nearest cache.
type pairSorter struct {
	spare []slotPair
}

const (
	digitBits  = 8
	digits     = 3
	radix      = 1 << digitBits
	fewToCount = 100
)

// sort returns the sorted pairs, whose slots are all below limit. It keeps pairs as its scratch.
func (s *pairSorter) sort(pairs []slotPair, limit int) []slotPair {
	if len(pairs) < fewToCount {
		slices.Sort(pairs)
		return pairs
	}
	width := uint(bits.Len(uint(limit - 1)))
	key := sortKey{squeeze: (1 << 32) - (1 << width), shift: max(2*width, digits*digitBits) - digits*digitBits}
	if cap(s.spare) < cap(pairs) { // the two change places, so they need the same room
		s.spare = make([]slotPair, cap(pairs))
	}
	var counts [digits][radix]int32
	for _, p := range pairs {
		k := key.of(p)
		counts[0][k%radix]++
		counts[1][k/radix%radix]++
		counts[2][k/radix/radix%radix]++
	}
	var sum0, sum1, sum2 int32 // prefix sums turn the counts into starts
	for i := range radix {
		counts[0][i], sum0 = sum0, sum0+counts[0][i]
		counts[1][i], sum1 = sum1, sum1+counts[1][i]
		counts[2][i], sum2 = sum2, sum2+counts[2][i]
	}
	spare := s.spare[:len(pairs)]
	for d := range uint(digits) {
		key.digit(d).scatter(spare, pairs, &counts[d])
		pairs, spare = spare, pairs
	}
	s.spare = spare
	key.settleTies(pairs)
	return pairs
}

// A sortKey closes the gap between the slots of a pair, and drops its last bits. A pair is
// low×2³² + high, so subtracting low×(2³² − 2^width) leaves low×2^width + high.
type sortKey struct {
	squeeze slotPair
	shift   uint
}

func (k sortKey) of(p slotPair) slotPair { return (p - (p>>32)*k.squeeze) >> (k.shift % 64) }

// digit returns the key whose last digit is digit d of k, counting from the last.
func (k sortKey) digit(d uint) sortKey { return sortKey{k.squeeze, k.shift + d*digitBits} }

// scatter is a counting sort: it copies src to dst in the order of the key's last digit.
// starts says where the pairs with each digit go; scatter uses it up.
//
// It finds four places before it fills any, or the processor would wait for each store
// before the next load.
func (k sortKey) scatter(dst, src []slotPair, starts *[radix]int32) {
	place := func(p slotPair) int32 {
		start := &starts[k.of(p)%radix]
		*start++
		return *start - 1
	}
	for ; len(src) >= 4; src = src[4:] {
		four := (*[4]slotPair)(src)
		a, b, c, d := place(four[0]), place(four[1]), place(four[2]), place(four[3])
		dst[a], dst[b], dst[c], dst[d] = four[0], four[1], four[2], four[3]
	}
	for _, p := range src {
		dst[place(p)] = p
	}
}

// settleTies sorts the runs of pairs that have the same key.
func (k sortKey) settleTies(pairs []slotPair) {
	for i := 1; i < len(pairs); i++ {
		if pairs[i] > pairs[i-1] {
			continue
		}
		from, to, tied := i-1, i+1, k.of(pairs[i])
		for from > 0 && k.of(pairs[from-1]) == tied {
			from--
		}
		for to < len(pairs) && k.of(pairs[to]) == tied {
			to++
		}
		slices.Sort(pairs[from:to])
		i = to
	}
}
