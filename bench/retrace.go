package main

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{35, "retrace", "A blast of radius 30, its islands and its new outlines, as the level grows", benchRetrace})
}

const retraceTolerance = 1.5

// A trackedLevel is a map with its outline, and what its blasts have cost.
type trackedLevel struct {
	m       *terrain.Map
	fresh   *terrain.Snapshot
	tracker *outline.Tracker

	wholeTrace float64   // in nanoseconds, as costs are
	costs      []float64 // one for each blast
	removed    int       // pixels, by all blasts
	islands    int
}

func newTrackedLevel(m *terrain.Map) *trackedLevel {
	l := &trackedLevel{m: m, fresh: m.Snapshot(), tracker: outline.NewTracker(m, terrain.Filter{}, retraceTolerance)}
	start := time.Now()
	l.tracker.Update()
	l.wholeTrace = float64(time.Since(start))
	return l
}

// shoot times a blast on fresh ground, the finding and detaching of its islands, and the update.
func (l *trackedLevel) shoot(at image.Point) error {
	if err := l.m.Restore(l.fresh); err != nil {
		return err
	}
	l.tracker.Update()
	start := time.Now()
	change, err := l.m.Blast(terrain.Blast{Center: at, Radius: 30})
	if err != nil {
		return err
	}
	for _, island := range l.m.Islands(terrain.Anchors{}) {
		if _, err := l.m.Detach(island); err != nil {
			return err
		}
		l.islands++
	}
	l.tracker.Update()
	l.costs, l.removed = append(l.costs, float64(time.Since(start))), l.removed+change.Removed
	return nil
}

// check compares the outline with one that is traced afresh.
func (l *trackedLevel) check() error {
	afresh := outline.NewTracker(l.m, terrain.Filter{}, retraceTolerance)
	afresh.Update()
	if !slices.EqualFunc(slices.Collect(l.tracker.Chains()), slices.Collect(afresh.Chains()), func(a, b outline.Chain) bool {
		return a.Before == b.Before && a.After == b.After && slices.Equal(a.Points, b.Points)
	}) {
		return errors.New("the updated outline differs from a new one")
	}
	return nil
}

// shootBoth takes turns between a level and its tenfold, with aim giving a place on each.
func shootBoth(t *table, moulds [2]mould, minShots int, aim func() [2]image.Point) (levels [2]*trackedLevel, err error) {
	for i, s := range moulds {
		levels[i] = newTrackedLevel(s.cast())
	}
	for began, n := time.Now(), 0; n < minShots || time.Since(began) < t.budget; n++ {
		for i, at := range aim() {
			if err := levels[i].shoot(at); err != nil {
				return levels, err
			}
		}
	}
	return levels, errors.Join(levels[0].check(), levels[1].check())
}

func benchRetrace(t *table) error {
	t.header("Level", "Pixels a blast", "Median", "Median, repeated 5 × 2", "Ratio", "99th percentile", "99th, repeated", "Tracing it whole")
	for _, l := range playLevels {
		m, err := l.load()
		if err != nil {
			return err
		}
		size, targets := m.Bounds().Size(), surfacePoints(m, 2000, 8)
		random := rand.New(rand.NewPCG(1, 1))
		levels, err := shootBoth(t, [2]mould{newMould(m, 1, 1), newMould(m, 5, 2)}, 1000, func() [2]image.Point {
			at := targets[random.IntN(len(targets))]
			return [2]image.Point{at, at.Add(image.Pt(random.IntN(5)*size.X, random.IntN(2)*size.Y))}
		})
		if err != nil {
			return err
		}
		one, ten := levels[0], levels[1]
		a, b, shots := median(one.costs), median(ten.costs), len(one.costs)
		t.row(fmt.Sprintf("%s, %d × %d", l.name, size.X, size.Y), fmt.Sprint(one.removed/shots), duration(a), duration(b), times(b, a),
			duration(one.costs[shots*99/100]), duration(ten.costs[shots*99/100]), duration(one.wholeTrace))
	}
	fmt.Fprintln(t.out)
	return benchHalves(t)
}

// benchHalves blasts the only bridge between two blocks: the case whose cost must grow.
func benchHalves(t *table) error {
	t.header("A cut between two solid halves", "2048 × 1024", "10240 × 2048", "Ratio")
	for islands, name := range []string{"Both stand on the bottom edge", "One hangs, and is detached"} {
		var moulds [2]mould
		var bridges [2]image.Point
		for i, size := range []image.Point{{2048, 1024}, {10240, 2048}} {
			bridges[i] = image.Pt(size.X/2, 10)
			moulds[i].ground = maskWhere(image.Rectangle{Max: size}, func(x, y int) bool {
				return y < 20 || x < size.X/2-10 || x >= size.X/2+10 && y < size.Y-islands
			})
		}
		levels, err := shootBoth(t, moulds, 5, func() [2]image.Point { return bridges })
		if err != nil {
			return err
		}
		for _, l := range levels {
			if l.islands != islands*len(l.costs) {
				return fmt.Errorf("%s: %d islands in %d blasts", name, l.islands, len(l.costs))
			}
		}
		a, b := median(levels[0].costs), median(levels[1].costs)
		t.row(name, duration(a), duration(b), times(b, a))
	}
	return nil
}
