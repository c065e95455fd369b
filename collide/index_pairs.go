package collide

import (
	"cmp"
	"slices"
)

// AppendPairs appends each pair of boxes that overlap, once. A pair has its lower
// ID first; pairs are sorted by that, and then by the other. It counts as an edit,
// since it works in memory that the index keeps.
//
// If few boxes have changed since pairs were last listed, the cost follows those boxes and
// the number of pairs, not the size of the index.
func (x *Index[T]) AppendPairs(dst [][2]ID) [][2]ID { return x.AppendPairsFunc(dst, nil) }

// AppendPairsFunc is [Index.AppendPairs] for just the pairs that keep accepts. It
// gets their values, that of the lower ID first. However many pairs it rejects, they
// take no more memory than a few for each box.
func (x *Index[T]) AppendPairsFunc(dst [][2]ID, keep func(a, b T) bool) [][2]ID {
	var filter pairFilter
	if keep != nil {
		filter = func(kept, pairs []slotPair) []slotPair {
			values := x.values
			for _, pair := range pairs {
				if keep(values[pair.low()], values[pair.high()]) {
					kept = append(kept, pair)
				}
			}
			return kept
		}
	}
	return x.tree.appendIDs(dst, x.pairs.list(&x.tree, filter))
}

// AppendPairChanges appends the pairs that have begun to overlap since it was last called,
// and those that have ended, each in the order of [Index.AppendPairs]. Call it once a frame
// for triggers. At the first call every pair begins.
//
// keep is that of [Index.AppendPairsFunc]. A pair also ends when keep no longer accepts it,
// or when one of its boxes is removed: that ID is then stale. An overlap that begins and
// ends between two calls is not reported.
//
// The index remembers one list of pairs, which is copied and encoded with it.
func (x *Index[T]) AppendPairChanges(began, ended [][2]ID, keep func(a, b T) bool) (_, _ [][2]ID) {
	x.current = x.AppendPairsFunc(x.current[:0], keep)
	before, now := x.reported, x.current
	for len(before) > 0 && len(now) > 0 {
		switch {
		case before[0] == now[0]:
			before, now = before[1:], now[1:]
		case comparePairs(before[0], now[0]) < 0:
			ended, before = append(ended, before[0]), before[1:]
		default:
			began, now = append(began, now[0]), now[1:]
		}
	}
	x.reported, x.current = x.current, x.reported
	return append(began, now...), append(ended, before...)
}

func comparePairs(a, b [2]ID) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }

// appendIDs appends the IDs of the boxes in pairs of slots.
func (t *tree) appendIDs(dst [][2]ID, pairs []slotPair) [][2]ID {
	dst = slices.Grow(dst, len(pairs))
	out, versions := dst[len(dst):][:len(pairs)], t.versions
	for i, pair := range pairs {
		out[i][0] = ID(pair.low())<<32 | ID(versions[pair.low()])
		out[i][1] = ID(pair.high())<<32 | ID(versions[pair.high()])
	}
	return dst[:len(dst)+len(out)]
}
