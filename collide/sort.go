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
	digitBits  = 11
	radix      = 1 << digitBits
	fewToCount = 200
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

	// While sorting, the second slot moves up to close the gap between the two.
	width := uint(bits.Len(uint(limit - 1)))
	gap, shift := 32-width, 32+width-2*digitBits
	countDigits(pairs, minor, major, 1<<gap-1, shift)
	var minorStart, majorStart int32
	for i := range radix {
		minor[i], minorStart = minorStart, minorStart+minor[i]
		major[i], majorStart = majorStart, majorStart+major[i]
	}
	scatter(s.spare, pairs, minor, shift)
	scatter(pairs, s.spare, major, shift+digitBits)
	settleTies(pairs, shift)
	for i, p := range pairs {
		pairs[i] = p>>32<<32 | slotPair(p.high()>>(gap%32))
	}
}

func countDigits(pairs []slotPair, minor, major *[radix]int32, lift slotPair, shift uint) {
	for i, p := range pairs {
		p += slotPair(p.high()) * lift
		pairs[i] = p
		p >>= shift % 64
		minor[p%radix]++
		major[p/radix%radix]++
	}
}

// scatter copies src to dst in the order of one digit. It finds four places before
// it fills any, or the processor would wait for each store before the next load.
func scatter(dst, src []slotPair, starts *[radix]int32, shift uint) {
	place := func(p slotPair) int32 {
		start := &starts[p>>(shift%64)%radix]
		*start++
		return *start - 1
	}
	for ; len(src) >= 4; src = src[4:] {
		p, q, r, s := src[0], src[1], src[2], src[3]
		a, b, c, d := place(p), place(q), place(r), place(s)
		dst[a], dst[b], dst[c], dst[d] = p, q, r, s
	}
	for _, p := range src {
		dst[place(p)] = p
	}
}

// settleTies sorts the runs of pairs that are equal above a shift.
func settleTies(pairs []slotPair, shift uint) {
	for i := 1; i < len(pairs); i++ {
		if pairs[i] > pairs[i-1] {
			continue
		}
		from, to := i-1, i+1
		for from > 0 && pairs[from-1]>>shift == pairs[i]>>shift {
			from--
		}
		for to < len(pairs) && pairs[to]>>shift == pairs[i]>>shift {
			to++
		}
		slices.Sort(pairs[from:to])
		i = to
	}
}
