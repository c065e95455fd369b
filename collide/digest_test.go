package collide

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"testing"
)

// The digest covers every bit of every result. If it changes, so do replays.
func TestResultsAreTheSameOnEveryPlatform(t *testing.T) {
	s, digest := source{Rand: rand.New(rand.NewPCG(7, 7))}, fnv.New64a()
	var x Index[int]
	var ids []ID
	for i := range 500 {
		a, b, delta := s.box(), s.box(), s.delta()
		queries(a, b, delta, s.rotation(), func(hit Hit, ok bool) { fmt.Fprintf(digest, "%v %v", hit, ok) })
		hit, _ := s.group().Sweep(delta, s.group())
		ids = append(ids, x.Insert(a.Translate(s.vec(0, 40)), i))
		end, contacts, _ := x.Move(nil, ids[s.Uint64N(uint64(len(ids)))], delta, func(_ ID, v int) Response { return Response(v % 5) })
		fmt.Fprint(digest, hit, end, contacts)
	}
	fmt.Fprint(digest, x.AppendPairs(nil))
	if got := digest.Sum64(); got != wantDigest {
		t.Errorf("digest %#x, want %#x", got, uint64(wantDigest))
	}
}
