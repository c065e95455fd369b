package collide

import (
	"math/bits"
	"slices"
)

// A slotPair holds two slots, the lower in the upper half, so pairs sort as numbers.
type slotPair uint64

func (p slotPair) low() uint32  { return uint32(p >> 32) }
func (p slotPair) high() uint32 { return uint32(p) }

// A pairSorter sorts by counting, on the two leading digits of each pair. They are
// wide enough to leave few pairs tied, and narrow enough for their counts to stay cached.
type pairSorter struct {
	spare  []slotPair
	counts []int32
}

const (
	digitBits  = 12
	radix      = 1 << digitBits
	fewToCount = 300
)

// sort sorts pairs of slots that are all below limit.
func (s *pairSorter) sort(pairs []slotPair, limit int) {
	if len(pairs) < fewToCount {
		slices.Sort(pairs)
		return
	}
	s.spare, s.counts = resized(s.spare, len(pairs)), resized(s.counts, 2*radix)
	clear(s.counts)
	minor, major := (*[radix]int32)(s.counts), (*[radix]int32)(s.counts[radix:])

	width := uint(bits.Len(uint(limit - 1)))
	key := sortKey{squeeze: 1<<32 - 1<<width, shift: max(2*width, 2*digitBits) - 2*digitBits}
	key.count(pairs, minor, major)
	var minorStart, majorStart int32
	for i := range radix {
		minor[i], minorStart = minorStart, minorStart+minor[i]
		major[i], majorStart = majorStart, majorStart+major[i]
	}
	key.scatter(s.spare, pairs, minor)
	sortKey{key.squeeze, key.shift + digitBits}.scatter(pairs, s.spare, major)
	key.settleTies(pairs)
}

// A sortKey closes the gap between the slots of a pair, and drops its last bits.
type sortKey struct {
	squeeze slotPair
	shift   uint
}

func (k sortKey) of(p slotPair) slotPair { return (p - p>>32*k.squeeze) >> (k.shift % 64) }

func (k sortKey) count(pairs []slotPair, minor, major *[radix]int32) {
	for _, p := range pairs {
		digits := k.of(p)
		minor[digits%radix]++
		major[digits/radix%radix]++
	}
}

// scatter copies src to dst in the order of the key's last digit. It finds four places
// before it fills any, or the processor would wait for each store before the next load.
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
