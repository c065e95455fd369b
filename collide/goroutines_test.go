package collide

import (
	"slices"
	"sync"
	"testing"
)

// Run under the race detector, this shows that an index's queries only read it.
func TestIndexQueriesFromManyGoroutines(t *testing.T) {
	var x Index[int]
	var ids []ID
	for i := range 500 {
		ids = append(ids, x.Insert(xywh(float64(i)*3, 0, 2, 2), i))
	}
	var askers sync.WaitGroup
	for i := range 8 {
		askers.Go(func() {
			probe := xywh(float64(i)*150, 0, 4, 2)
			hit, ok := x.Sweep(probe.Translate(xy(0, -9)), xy(0, 20), nil)
			if got := x.AppendOverlapping(nil, probe, nil); !slices.Equal(got, ids[i*50:i*50+2]) || !ok || hit.ID != got[0] {
				t.Errorf("probe %d meets %v, and hits %v", i, got, hit)
			}
		})
	}
	askers.Wait()
}
