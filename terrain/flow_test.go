package terrain_test

import (
	"image"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

// settle runs Flow until all is at rest, and returns the number of steps that moved something.
func settle(t *testing.T, m *terrain.Map, limit int) int {
	t.Helper()
	for step := range limit {
		if m.Flow(step) == 0 {
			return step
		}
	}
	t.Fatalf("it still moves after %d steps", limit)
	return limit
}

func pour(t *testing.T, m *terrain.Map, r image.Rectangle, material terrain.Material) {
	t.Helper()
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(r), Material: material}))(t)
}

func countIn(m *terrain.Map, r image.Rectangle, materials ...terrain.Material) int {
	return m.Mask(r, terrain.Only(materials...)).Count()
}

func TestFlowFollowsItsRule(t *testing.T) {
	for before, after := range map[string]string{
		"s s .":         ". s s",
		"s. s.":         ".. ss",
		"s# #.":         "s# #.",
		"~s s.":         "~. ss",
		"s ~ o":         "~ s o",
		"~~~... #####.": "~~.... #####~",
		"..~... .####.": "...... ~####.",
		"~.s. ###.":     "~... ###s",
	} {
		m := looseMap(t, before)
		m.Flow(0)
		checkLoose(t, m, after)
	}
}

func TestWaterLevelsAndRests(t *testing.T) {
	for _, left := range []int{0, 137, 200} {
		m := must(terrain.New(500, 120, looseOptions(nil)))(t)
		pour(t, m, image.Rect(left, 20, left+100, 120), water)
		t.Logf("from x = %d it took %d steps", left, settle(t, m, 600))
		if got := countIn(m, image.Rect(0, 100, 500, 120), water); got != 10000 {
			t.Errorf("%d pixels are in the bottom 20 rows, want all", got)
		}
		for step := range 20 {
			if revision := m.Revision(); m.Flow(-step) != 0 || m.Revision() != revision {
				t.Fatal("it moved again")
			}
		}
	}
}

func TestSandHeapsEvenly(t *testing.T) {
	m := must(terrain.New(301, 150, looseOptions(nil)))(t)
	pour(t, m, image.Rect(130, 0, 171, 100), sand)
	settle(t, m, 1000)
	left, right := countIn(m, image.Rect(0, 0, 150, 150), sand), countIn(m, image.Rect(151, 0, 301, 150), sand)
	peak, _ := m.GroundBelow(150, 0, terrain.Filter{})
	// 4,100 grains make a heap 64 high at 45°.
	if max(left-right, right-left) > 100 || peak.Y < 85 || peak.Y > 88 || m.Count(terrain.Filter{}) != 4100 {
		t.Errorf("%d grains are left and %d right of a peak at %v", left, right, peak)
	}
}

func TestAStreamPartsEvenlyOnAPeg(t *testing.T) {
	for _, material := range []terrain.Material{sand, water} {
		for _, stride := range []int{1, 2, 16} {
			m := must(terrain.New(129, 120, looseOptions(nil)))(t)
			pour(t, m, image.Rect(64, 2, 65, 120), terrain.Rock)
			for step := range 1600 {
				pour(t, m, image.Rect(64, 0, 65, 1), material)
				m.Flow(step * stride)
			}
			if left := countIn(m, image.Rect(0, 0, 64, 120), material); left < 720 || left > 880 {
				t.Errorf("%d of 1600 pixels of material %d went left, with steps %d apart", left, material, stride)
			}
		}
	}
}

func TestSandSinksAndWaterRises(t *testing.T) {
	m := must(terrain.New(70, 130, looseOptions(nil)))(t)
	pour(t, m, image.Rect(0, 100, 70, 130), water)
	pour(t, m, image.Rect(0, 0, 70, 10), sand)
	settle(t, m, 300)
	if countIn(m, image.Rect(0, 120, 70, 130), sand) != 700 || countIn(m, image.Rect(0, 90, 70, 120), water) != 2100 {
		t.Error("the sand is not all under the water")
	}
}

func TestNothingLeaksThroughADiagonalWall(t *testing.T) {
	m := must(terrain.New(200, 140, looseOptions(func(x, y int) terrain.Material {
		switch depth := 100 - max(x-100, 100-x); {
		case y == depth:
			return terrain.Ground
		case y < depth && y < 60:
			return [...]terrain.Material{sand, water, oil, gravel}[(x/3+y)%4]
		}
		return terrain.Air
	})))(t)
	settle(t, m, 2000)
	if got := countIn(m, image.Rect(0, 101, 200, 140), sand, water, oil, gravel); got != 0 {
		t.Errorf("%d pixels leaked", got)
	}
}

func TestWhatLeavesOverAnOpenEdgeIsReported(t *testing.T) {
	for _, c := range []struct {
		open terrain.Edges
		left int
	}{{terrain.Edges{}, 600}, {terrain.Edges{Bottom: true}, 0}, {terrain.Edges{Left: true}, 0}, {terrain.Edges{Right: true}, 0}} {
		o := looseOptions(nil)
		o.OpenEdges = c.open
		m := must(terrain.New(128, 64, o))(t)
		pour(t, m, image.Rect(50, 0, 80, 20), water)
		spilled := 0
		for step := 0; m.Flow(step) > 0; step++ {
			spilled += m.Spilled(water)
		}
		if left := m.Count(terrain.Only(water)); left != c.left || left+spilled != 600 || m.Spilled(water) != 0 {
			t.Errorf("with %+v, %d pixels are left and %d were spilled", c.open, left, spilled)
		}
	}
}

func TestAReplicaFollowsAFlowingMap(t *testing.T) {
	m := must(terrain.New(200, 150, looseOptions(nil)))(t)
	pour(t, m, image.Rect(20, 90, 150, 95), terrain.Ground)
	pour(t, m, image.Rect(40, 0, 100, 40), sand)
	pour(t, m, image.Rect(70, 45, 140, 80), water)
	replica, screen, seen := m.Snapshot().Map(), image.NewRGBA(m.Bounds()), terrain.Revision(0)
	for step := range 120 {
		before := m.Snapshot()
		if step == 60 {
			must(m.Blast(terrain.Blast{Center: image.Pt(70, 90), Radius: 15, Area: true}))(t)
		}
		m.Flow(step)
		// The replica takes a delta at some steps, and flows by itself at the others.
		if step%3 != 0 {
			replica.Flow(step)
		} else if err := replica.ApplyDelta(must(terrain.Delta(before, m.Snapshot(), nil))(t), nil); err != nil {
			t.Fatal(err)
		}
		if replica.Hash() != m.Hash() {
			t.Fatalf("the hashes differ after step %d", step)
		}
		for _, r := range m.AppendChanges(nil, seen) {
			m.Draw(screen.SubImage(r).(*image.RGBA))
		}
		seen = m.Revision()
	}
	whole := image.NewRGBA(m.Bounds())
	if m.Draw(whole); string(whole.Pix) != string(screen.Pix) {
		t.Error("the reported changes do not cover what moved")
	}
}

func TestIslandsAreFoundAfterAFlow(t *testing.T) {
	m := looseMap(t, "##s #.. #..")
	must(m.Blast(terrain.Blast{Center: image.Pt(0, 1)}))(t)
	if m.Flow(0) != 1 || len(m.Islands(terrain.Anchors{})) != 1 {
		t.Error("the grain did not fall, or the island was forgotten")
	}
}

func TestFlowAllocatesNothingInSteadyState(t *testing.T) {
	o := looseOptions(nil)
	o.OpenEdges.Bottom = true
	m := must(terrain.New(300, 200, o))(t)
	pour(t, m, image.Rect(90, 100, 170, 104), terrain.Rock)
	m.Hash()
	step := 0
	run := func() {
		for range 400 {
			if step++; step%100 < 20 {
				x := 100 + step/100%2*40
				must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(x, 0, x+30, 1)), Material: sand + terrain.Material(step%4)}))(t)
			}
			m.Flow(step)
		}
	}
	for range 5 {
		run()
	}
	if allocations := testing.AllocsPerRun(1, func() {
		for range 100 {
			step++
			m.Flow(step)
		}
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
