package terrain_test

import (
	"flag"
	"image"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/terrain"
)

var stressEdits = flag.Int("edits", 4000, "how many edits TestLongPlay makes")

// TestLongPlay mixes edits, falling islands, rollbacks and deltas, and checks
// that the counts, the hash, a follower and a redrawn picture all stay true, and
// that memory stays flat.
func TestLongPlay(t *testing.T) {
	type moment struct {
		snapshot *terrain.Snapshot
		solid    int
	}
	w, random := newModel(400, 260), rand.New(rand.NewPCG(5, 5))
	m := must(terrain.FromImage(gradient(400, 260), &terrain.Options{Materials: w.materials, Style: terrain.Style{ScorchWidth: 2}}))(t)
	solid, screen, follower := 400*260, image.NewRGBA(m.Bounds()), must(load(save(t, m, nil)))(t)
	start := moment{m.Snapshot(), solid}
	past, sent := []moment{start, start, start, start, start, start, start, start}, start.snapshot
	var seen terrain.Revision
	var early, late int64
	count := func(c terrain.Change) { solid += c.Added - c.Removed }
	for i := range breadth.Of(*stressEdits) {
		count(must(m.Apply(w.randomEdit(random)))(t))
		for _, island := range m.Islands(terrain.Anchors{}) {
			count(must(m.Detach(island))(t))
		}
		// The first moment is kept, or rock would slowly fill the map.
		if slot := random.IntN(8 * len(past)); slot < len(past) {
			if err := m.Restore(past[slot].snapshot); err != nil {
				t.Fatal(err)
			}
			solid = past[slot].solid
		} else if slot -= len(past); slot > 0 && slot < len(past) {
			past[slot] = moment{m.Snapshot(), solid}
		}
		if i%100 != 99 {
			continue
		}
		now := m.Snapshot()
		if err := follower.ApplyDelta(must(terrain.Delta(sent, now, nil))(t), nil); err != nil {
			t.Fatal(err)
		}
		checkSame(t, follower, m)
		for _, r := range merged(m.AppendChanges(nil, seen)) {
			m.Draw(screen.SubImage(r).(*image.RGBA))
		}
		sent, seen = now, m.Revision()
		fresh := image.NewRGBA(m.Bounds())
		if m.Draw(fresh); string(fresh.Pix) != string(screen.Pix) || m.Count(terrain.Filter{}) != solid ||
			must(load(save(t, m, physicsOnly)))(t).Hash() != m.Hash() {
			t.Fatalf("after %d edits the picture, the count or the hash is wrong", i+1)
		}
		if late = max(late, heapInUse()); i < 2000 {
			early = late
		}
	}
	// Ten states of this map, were they painted all over and shared nothing, would take 7 MB.
	if t.Logf("at most %d bytes in use early, and %d later", early, late); late > early+7e6 {
		t.Error("memory grew")
	}
}

// merged drops each rectangle that lies within an earlier one.
func merged(all []image.Rectangle) (kept []image.Rectangle) {
next:
	for _, r := range all {
		for _, k := range kept {
			if r.In(k) {
				continue next
			}
		}
		kept = append(kept, r)
	}
	return kept
}

// Run under the race detector, this shows that queries share no scratch.
func TestQueriesFromManyGoroutines(t *testing.T) {
	m := fixtureMap(t, 300, 150)
	fixtureEdits(t, m)
	ball := collide.Circle{Center: collide.Vec{X: 200.5, Y: 10}, Radius: 4}
	down, all, disc := collide.Vec{X: -7, Y: 120}, terrain.Filter{}, must(bitmap.FromShape(bitmap.Disc(image.Pt(150, 100), 30)))(t)
	type answers struct {
		ray, box, circle      terrain.Hit
		normal, push          collide.Vec
		area, pieces, crumbs  int
		removed, saved, shown int
		hash                  uint64
	}
	ask := func() (a answers) {
		a.ray, _ = m.Raycast(ball.Center, down, all)
		a.box, _ = m.SweepBox(ball.Bounds(), down, all)
		a.circle, _ = m.SweepCircle(ball, down, all)
		a.normal = m.SmoothNormal(a.circle, all)
		a.push, _ = m.FreeCircle(ball.Translate(collide.Vec{Y: 55}), 30, all)
		a.area, a.pieces, a.crumbs = m.OverlapArea(disc, image.Point{}, all), len(m.Pieces(all)), len(m.Crumbs(0))
		a.removed = must(m.Stages(terrain.Blast{Center: image.Pt(50, 60), Radius: 20}))(t).Removed.Count()
		a.saved, a.shown, a.hash = len(save(t, m, nil)), bitmap.FromImage(m.Image(m.Bounds()), 0).Count(), m.HashRect(m.Bounds())
		return a
	}
	want := ask()
	var askers sync.WaitGroup
	for range 8 {
		askers.Go(func() {
			if got := ask(); got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
	askers.Wait()
}

var awkwardSide = flag.Int("side", 192, "the side of the levels of TestAwkwardLevels")

// TestAwkwardLevels puts the worst patterns through everything that visits a whole map.
func TestAwkwardLevels(t *testing.T) {
	side, random := *awkwardSide, rand.New(rand.NewPCG(3, 3))
	for name, c := range map[string]struct {
		width      int
		materialAt func(x, y int) terrain.Material
	}{
		"noise":            {side, func(int, int) terrain.Material { return terrain.Material(random.IntN(2)) }},
		"checkerboard":     {side, func(x, y int) terrain.Material { return terrain.Material((x + y) % 2) }},
		"noise of all 255": {side / 2, func(int, int) terrain.Material { return terrain.Material(random.IntN(256)) }},
		"ten times a level": {10 * side, func(x, y int) terrain.Material {
			return terrain.Material(min(1, y/(side/8+x%97)))
		}},
	} {
		for _, connectivity := range []bitmap.Connectivity{bitmap.Eight, bitmap.Four} {
			began := time.Now()
			m := must(terrain.New(c.width, side/2, &terrain.Options{
				Connectivity: connectivity, Materials: allMaterials(), MaterialAt: c.materialAt, NoPicture: true,
			}))(t)
			start, solid := m.Snapshot(), m.Count(terrain.Filter{})
			for i := range 50 {
				at := image.Pt(random.IntN(c.width), random.IntN(side/2))
				solid -= must(m.Blast(terrain.Blast{Center: at, Radius: 30, Area: i%2 == 0}))(t).Removed
				for _, island := range m.Islands(terrain.Anchors{}) {
					solid -= must(m.Detach(island))(t).Removed
				}
			}
			solid -= must(m.RemoveCrumbs(0))(t).Removed
			for _, piece := range m.Pieces(terrain.Filter{}) {
				solid -= piece.Area
			}
			follower := start.Map()
			err := follower.ApplyDelta(must(terrain.Delta(start, m.Snapshot(), nil))(t), nil)
			if err != nil || solid != 0 || follower.Hash() != m.Hash() || must(load(save(t, m, nil)))(t).Hash() != m.Hash() {
				t.Errorf("%s: %d pixels astray, or a hash differs: %v", name, solid, err)
			}
			must(m.Blast(terrain.Blast{Radius: 1 << 24, Area: true}))(t)
			if left := m.Count(m.Destructible(0)); left != 0 {
				t.Errorf("%s: %d pixels outlast the largest blast", name, left)
			}
			t.Logf("%s, %v, connectivity %d: %v", name, m.Bounds().Size(), 8>>connectivity, time.Since(began).Round(time.Millisecond))
		}
	}
}
