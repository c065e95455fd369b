package main

import (
	"errors"
	"fmt"

	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{60, "history", "Rollback and deltas, with blasts (30, 50)", benchHistory})
}

func benchHistory(t *table) error {
	small, large, err := tenfold()
	if err != nil {
		return err
	}
	rollback := func(v *volley) contender {
		m := v.cast()
		want := m.Hash()
		return contender{round: func() int {
			for _, at := range v.centers {
				s := m.Snapshot()
				change, _ := m.Blast(terrain.Blast{Center: at, Radius: 30})
				if change.Removed == 0 || m.Hash() == want || m.Restore(s) != nil || m.Hash() != want {
					err = errors.New("a rollback did not bring the hash back")
				}
			}
			return len(v.centers)
		}}
	}
	ns := t.race(small.contender(), rollback(small), rollback(large))
	if err != nil {
		return err
	}
	held, sizes, err := snapshotCosts(small.cast())
	if err != nil {
		return err
	}
	t.header("Measure", "Result")
	t.row("Snapshot, blast, hash and restore on 4096×2048", duration(ns[1])+", or "+times(ns[1], ns[0])+" a blast")
	t.row("The same on 20480×4096", duration(ns[2])+", or "+times(ns[2], ns[1])+" that")
	t.row("Memory for 600 snapshots, a blast apart", fmt.Sprintf("%.2f MB", float64(held)/1e6))
	t.row("Physics delta of one blast, median and largest", fmt.Sprintf("%.0f and %.0f bytes", median(sizes), sizes[len(sizes)-1]))
	return nil
}

// snapshotCosts returns the memory that 600 snapshots add, and the size of each delta between them.
func snapshotCosts(m *terrain.Map) (held int64, sizes []float64, err error) {
	centers, follower := surfacePoints(m, 600, 31), m.Snapshot().Map()
	if len(centers) < 600 {
		return 0, nil, fmt.Errorf("only %d places to blast", len(centers))
	}
	var snapshots []*terrain.Snapshot
	before := heapInUse()
	for _, at := range centers {
		snapshots = append(snapshots, m.Snapshot())
		must(m.Blast(terrain.Blast{Center: at, Radius: 30}))
	}
	held = heapInUse() - before
	for i, to := range append(snapshots[1:], m.Snapshot()) {
		delta := must(terrain.Delta(snapshots[i], to, &terrain.SaveOptions{NoPicture: true}))
		if err := follower.ApplyDelta(delta, nil); err != nil {
			return 0, nil, err
		}
		sizes = append(sizes, float64(len(delta)))
	}
	return held, sizes, nil
}
