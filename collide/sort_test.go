package collide

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestPairsSortAsNumbersDo(t *testing.T) {
	var sorter pairSorter
	forAll(t, 1, func(t *rapid.T, s source) {
		// Slots may be spread over the whole range, or crowd into its end.
		limit := 2 + s.IntN(1<<s.IntN(31))
		span := 1 + s.IntN(min(limit, 1<<s.IntN(31)))
		pairs := make([]slotPair, s.IntN(3000))
		for i := range pairs {
			pairs[i] = slotPair(limit-1-s.IntN(span))<<32 | slotPair(limit-1-s.IntN(span))
		}
		want := slices.Sorted(slices.Values(pairs))
		if !slices.Equal(sorter.sort(pairs, limit), want) {
			t.Fatalf("%d pairs below %d are out of order", len(pairs), limit)
		}
	})
}
