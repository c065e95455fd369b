package outline_test

import (
	"image"
	"maps"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

// An engine holds what a physics world would: the chains that updates told it of.
type engine struct {
	tracker *outline.Tracker
	chains  map[outline.ChainID]outline.Chain
	lastID  outline.ChainID
}

func newEngine(t failer, m *terrain.Map, f terrain.Filter, tolerance float64) *engine {
	e := &engine{tracker: outline.NewTracker(m, f, tolerance), chains: map[outline.ChainID]outline.Chain{}}
	e.update(t)
	return e
}

func (e *engine) update(t failer) (removed []outline.ChainID, added []outline.Chain) {
	t.Helper()
	removed, added = e.tracker.Update()
	for _, id := range removed {
		if _, ok := e.chains[id]; !ok || !slices.IsSorted(removed) {
			t.Fatalf("chain %d of %v does not exist, or is out of order", id, removed)
		}
		delete(e.chains, id)
	}
	for _, c := range added {
		if c.ID <= e.lastID {
			t.Fatalf("ID %d follows %d", c.ID, e.lastID)
		}
		e.chains[c.ID], e.lastID = c, c.ID
	}
	return removed, added
}

func sameShape(a, b outline.Chain) bool {
	return a.Before == b.Before && a.After == b.After && slices.Equal(a.Points, b.Points)
}

func (e *engine) segments() (segments []segment) {
	for c := range e.tracker.Chains() {
		segments = append(segments, segmentsOf(c.Points)[:len(c.Points)-1]...)
	}
	return segments
}

// check compares the engine's chains with those of a new tracker, and with the map.
func (e *engine) check(t failer, m *terrain.Map, f terrain.Filter, tolerance float64) {
	t.Helper()
	chains, listed := slices.Collect(e.tracker.Chains()), map[outline.ChainID]outline.Chain{}
	for _, c := range chains {
		listed[c.ID] = c
	}
	if !reflect.DeepEqual(listed, e.chains) {
		t.Fatalf("the updates do not add up to the tracker's chains")
	}
	if !slices.EqualFunc(chains, slices.Collect(newEngine(t, m, f, tolerance).tracker.Chains()), sameShape) {
		t.Fatalf("the chains differ from those of a new tracker")
	}

	// Each end must be one start, seen from the other side.
	joints := map[[3]collide.Vec]int{}
	for _, c := range chains {
		last := len(c.Points) - 1
		joints[[3]collide.Vec{c.Before, c.Points[0], c.Points[1]}]++
		joints[[3]collide.Vec{c.Points[last-1], c.Points[last], c.After}]--
	}
	if maps.DeleteFunc(joints, func(_ [3]collide.Vec, n int) bool { return n == 0 }); len(joints) > 0 {
		t.Fatalf("ghost vertices are not the neighbours' at %v", joints)
	}

	mask, segments := m.Mask(m.Bounds(), f), e.segments()
	exact := ringsOf(outline.Trace(mask, m.Connectivity(), 0))
	if n := countRings(chains); n != len(exact) {
		t.Fatalf("the chains make %d rings, not %d", n, len(exact))
	}
	checkNoCrossing(t, segments, mask)
	if tolerance == 0 {
		checkEncloses(t, segments, mask)
	} else if len(segments) < 2000 {
		checkNear(t, segments, segmentsOf(exact...), tolerance)
		checkNear(t, segmentsOf(exact...), segments, tolerance)
	}
}

func countRings(chains []outline.Chain) (rings int) {
	next := map[segment]segment{}
	for _, c := range chains {
		next[segment{c.Points[0], c.Points[1]}] = segment{c.Points[len(c.Points)-1], c.After}
	}
	for s := range next {
		rings++
		for following, ok := next[s]; ok; following, ok = next[s] {
			delete(next, s)
			s = following
		}
	}
	return rings
}

func newMap(t failer, ground, rock *bitmap.Mask, c bitmap.Connectivity) *terrain.Map {
	t.Helper()
	m, err := terrain.FromMasks(ground, rock, &terrain.Options{Connectivity: c})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return m
}

func blast(t failer, m *terrain.Map, center image.Point, radius int) terrain.Change {
	t.Helper()
	change, err := m.Blast(terrain.Blast{Center: center, Radius: radius, Area: true})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return change
}

func TestTrackerFollowsEditsAndRestores(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random, tolerance := reference.Rand(t), drawTolerance(t)
		bounds := image.Rect(0, 0, 60+random.IntN(80), 60+random.IntN(20))
		scribble := func(r image.Rectangle) *bitmap.Mask {
			m := bitmap.New(r)
			reference.Scribble(random, r, func(p image.Point, on bool) { m.Set(p.X, p.Y, on) })
			return m
		}
		m := newMap(t, scribble(bounds), scribble(image.Rect(50, 50, 70, 70)).Crop(bounds), drawConnectivity(t))
		f := rapid.SampledFrom([]terrain.Filter{{}, terrain.Only(terrain.Ground)}).Draw(t, "filter")
		e, saved := newEngine(t, m, f, tolerance), m.Snapshot()
		for range 2 {
			for range 1 + random.IntN(3) {
				var err error
				switch at := image.Pt(64, 64).Add(image.Pt(random.IntN(9)-4, random.IntN(9)-4).Mul(1 + random.IntN(2)*9)); random.IntN(5) {
				case 0:
					err = m.Restore(saved)
				case 1:
					blast(t, m, at, 1+random.IntN(20))
				case 2:
					_, err = m.Carve(terrain.Carve{Shape: bitmap.Disc(at, random.IntN(3)), KeepCrumbs: true})
				default:
					patch := scribble(image.Rectangle{at, at}.Inset(-1 - random.IntN(6)))
					_, err = m.Fill(terrain.Fill{Shape: bitmap.Stencil(patch, image.Point{}), Material: terrain.Ground})
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			e.update(t)
			e.check(t, m, f, tolerance)
		}
	})
}

// Every arrangement of the pixels where four cells meet, one after another.
func TestTrackerAtACornerOfCells(t *testing.T) {
	bounds := image.Rect(0, 0, 70, 70)
	for _, c := range []bitmap.Connectivity{bitmap.Eight, bitmap.Four} {
		m := newMap(t, bitmap.New(bounds), nil, c)
		e := newEngine(t, m, terrain.Filter{}, 2)
		for step := 1; step < 1<<12; step++ {
			i := 0
			for step>>i&1 == 0 { // A Gray code flips one pixel a step.
				i++
			}
			at := image.Pt(62+i%4, 63+i/4)
			var err error
			if pixel := bitmap.Disc(at, 0); m.Solid(at.X, at.Y) {
				_, err = m.Carve(terrain.Carve{Shape: pixel, KeepCrumbs: true})
			} else {
				_, err = m.Fill(terrain.Fill{Shape: pixel, Material: terrain.Ground})
			}
			if err != nil {
				t.Fatal(err)
			}
			e.update(t)
			e.check(t, m, terrain.Filter{}, 2)
		}
	}
}

func hills(t failer, width, height int) *terrain.Map {
	ground := bitmap.New(image.Rect(0, 0, width, height))
	for x := range width {
		for y := 100 + int(40*math.Sin(float64(x)/50)); y < height; y++ {
			ground.Set(x, y, true)
		}
	}
	return newMap(t, ground, nil, bitmap.Eight)
}

func TestBlastRetracesOnlyItsCrater(t *testing.T) {
	var allocations []float64
	for _, m := range []*terrain.Map{hills(t, 512, 256), hills(t, 4096, 2048)} {
		e, saved := newEngine(t, m, terrain.Filter{}, 1), m.Snapshot()
		original := slices.Collect(e.tracker.Chains())
		crater := collide.BoxFromRect(blast(t, m, image.Pt(300, 100), 30).Bounds.Inset(-129))
		removed, added := e.update(t)
		if len(removed) == 0 || len(removed) > 8 || len(added) == 0 || len(added) > 8 {
			t.Errorf("%d chains removed and %d added, of %d", len(removed), len(added), len(original))
		}
		for _, c := range added {
			if !crater.Contains(c.Points[0]) {
				t.Errorf("chain %v is far from the crater", c)
			}
		}
		restore := func() {
			if err := m.Restore(saved); err != nil {
				t.Fatal(err)
			}
			e.tracker.Update()
		}
		restore()
		if !slices.EqualFunc(slices.Collect(e.tracker.Chains()), original, sameShape) {
			t.Error("a rollback did not bring the old chains back")
		}
		allocations = append(allocations, testing.AllocsPerRun(5, func() {
			blast(t, m, image.Pt(300, 100), 30)
			e.tracker.Update()
			restore()
		}))
	}
	if allocations[1] > 1.5*allocations[0] {
		t.Errorf("allocations grow with the level: %v", allocations)
	}
}

// The beam's bounding box holds 20,480 cells, and the beam crosses about 400.
func TestSlantingBeamCostsItsLength(t *testing.T) {
	m, err := terrain.New(20480, 4096, nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := m.Fill(terrain.Fill{Shape: bitmap.Rect(m.Bounds())}); err != nil {
		t.Fatal(err)
	}
	e, saved := newEngine(t, m, terrain.Filter{}, 1.5), m.Snapshot()
	var allocations []uint64
	for _, ends := range [][2]image.Point{{{0, 2000}, {20480, 2000}}, {{0, 0}, {20480, 4096}}} {
		if err := m.Restore(saved); err != nil {
			t.Fatal(err)
		}
		e.update(t)
		if _, err := m.Carve(terrain.Carve{Shape: bitmap.Capsule(ends[0], ends[1], 3)}); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		e.tracker.Update()
		runtime.ReadMemStats(&after)
		allocations = append(allocations, after.Mallocs-before.Mallocs)
		fresh := newEngine(t, m, terrain.Filter{}, 1.5)
		if !slices.EqualFunc(slices.Collect(e.tracker.Chains()), slices.Collect(fresh.tracker.Chains()), sameShape) {
			t.Fatal("the updated outline differs from a new one")
		}
		e = fresh
	}
	if allocations[1] > 3*allocations[0] {
		t.Errorf("a horizontal and a slanting beam allocate %v times", allocations)
	}
}

func TestUndoneEditChangesNoChain(t *testing.T) {
	m := hills(t, 300, 200)
	e, saved := newEngine(t, m, terrain.Filter{}, 1), m.Snapshot()
	blast(t, m, image.Pt(128, 128), 50)
	if err := m.Restore(saved); err != nil {
		t.Fatal(err)
	}
	if removed, added := e.update(t); removed != nil || added != nil {
		t.Errorf("removed %v and added %v", removed, added)
	}
}

func TestTrackerFarBehind(t *testing.T) {
	m := hills(t, 600, 200)
	e := newEngine(t, m, terrain.Filter{}, 0)
	for x := range 600 {
		blast(t, m, image.Pt(x, 150+x%7*5), 2)
	}
	e.update(t)
	e.check(t, m, terrain.Filter{}, 0)
}

func TestIdleUpdateAllocatesNothing(t *testing.T) {
	e := newEngine(t, hills(t, 300, 200), terrain.Filter{}, 1)
	if n := testing.AllocsPerRun(10, func() { e.tracker.Update() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestChainsMayBeScaledInPlace(t *testing.T) {
	m := hills(t, 300, 200)
	e := newEngine(t, m, terrain.Filter{}, 1)
	for _, c := range e.chains {
		clear(c.Points)
	}
	if !slices.EqualFunc(slices.Collect(e.tracker.Chains()), slices.Collect(newEngine(t, m, terrain.Filter{}, 1).tracker.Chains()), sameShape) {
		t.Error("the tracker shares its points with the caller")
	}
}

func BenchmarkUpdateAfterBlast(b *testing.B) {
	m := hills(b, 4096, 512)
	e, saved := newEngine(b, m, terrain.Filter{}, 1), m.Snapshot()
	b.ReportAllocs()
	for x := 0; b.Loop(); x += 64 {
		if x%4096 == 0 {
			if err := m.Restore(saved); err != nil {
				b.Fatal(err)
			}
		}
		blast(b, m, image.Pt(x%4096, 120), 30)
		e.tracker.Update()
	}
}

// Chains must end at the borders of cells, but that must not leave a step on a
// slope for a body to catch on.
func TestSlopesHaveNoStepsAtJoints(t *testing.T) {
	bounds := image.Rect(0, 0, 300, 700)
	for rise := -20; rise <= 20; rise++ {
		ground := paint(bounds, func(x, y int) bool { return 20*y > 20*(340+rise)+rise*x })
		for _, s := range newEngine(t, newMap(t, ground, nil, bitmap.Eight), terrain.Filter{}, 1.5).segments() {
			if d := s.b.Sub(s.a); s.a.X > 0 && s.b.X < 300 && d.X == 0 && s.b.X > 0 && s.a.X < 300 {
				t.Errorf("a slope of %d in 20 has the step %v", rise, s)
			}
		}
	}
}
