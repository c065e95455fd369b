package terrain_test

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

const smoke, lake terrain.Material = 8, 9

func smokyMap(t testing.TB, width, height int, open terrain.Edges) *terrain.Map {
	return must(terrain.New(width, height, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{smoke: {Phase: terrain.Gas, Core: color.NRGBA{A: 255}}, lake: {Phase: terrain.Liquid}}, OpenEdges: open,
	}))(t)
}

func TestGasLevelsUnderACeiling(t *testing.T) {
	for _, left := range []int{0, 137, 260} {
		m := smokyMap(t, 300, 100, terrain.Edges{})
		pour(t, m, image.Rect(0, 20, 300, 21), terrain.Ground)
		pour(t, m, image.Rect(left, 60, left+40, 90), smoke)
		settle(t, m, 2000)
		if got := countIn(m, image.Rect(0, 21, 300, 25), smoke); got != 1200 {
			t.Errorf("from %d: %d pixels are in the four rows under the ceiling, want all 1200", left, got)
		}
		if allocations := testing.AllocsPerRun(3, func() { m.Flow(7) }); allocations != 0 {
			t.Errorf("a step at rest allocates %v times", allocations)
		}
	}
}

func TestGasLeavesOnlyByAnOpenTop(t *testing.T) {
	for open, want := range map[terrain.Edges]int{{}: 0, {Bottom: true}: 0, {Top: true}: 400} {
		m := smokyMap(t, 200, 80, open)
		pour(t, m, image.Rect(0, 20, 190, 21), terrain.Ground)
		pour(t, m, image.Rect(10, 50, 30, 70), smoke)
		m = must(terrain.Load(bytes.NewReader(save(t, m, nil)), nil))(t)
		spilled := 0
		for step := 0; m.Flow(step) > 0; step++ {
			spilled += m.Spilled(smoke)
		}
		if left := m.Count(terrain.Only(smoke)); spilled != want || left != 400-want {
			t.Errorf("with %+v, %d pixels left the map and %d stayed", open, spilled, left)
		}
	}
}

func TestGasBubblesThroughLiquid(t *testing.T) {
	m := smokyMap(t, 40, 200, terrain.Edges{})
	pour(t, m, image.Rect(0, 40, 40, 200), lake)
	pour(t, m, image.Rect(15, 185, 25, 195), smoke)
	for step := range 40 {
		m.Flow(step)
	}
	if got := countIn(m, image.Rect(0, 90, 40, 180), smoke); got != 100 {
		t.Errorf("after 40 steps %d pixels are on their way up, want all 100", got)
	}
	settle(t, m, 1000)
	if gas, liquid := countIn(m, image.Rect(0, 0, 40, 3), smoke), countIn(m, image.Rect(0, 40, 40, 200), lake); gas != 100 || liquid != 6400 {
		t.Errorf("%d pixels of gas are at the top, and %d of liquid in the lake", gas, liquid)
	}
}

func TestQueriesAndBlastsPassThroughGas(t *testing.T) {
	m := smokyMap(t, 40, 40, terrain.Edges{})
	pour(t, m, m.Bounds(), smoke)
	ray := func(f terrain.Filter) bool {
		_, hit := m.Raycast(collide.Vec{X: -5, Y: 5}, collide.Vec{X: 30}, f)
		return hit
	}
	if m.Solid(5, 5) || m.Count(terrain.Filter{}) != 0 || ray(terrain.Except(lake)) || !ray(terrain.Only(smoke)) {
		t.Error("a query sees gas that it does not name, or misses gas that it does")
	}
	if change := must(m.Blast(terrain.Blast{Center: image.Pt(20, 20), Radius: 9}))(t); change.Removed != 0 {
		t.Errorf("a blast took %d pixels of gas", change.Removed)
	}
}

func TestOnlyAGasHasACore(t *testing.T) {
	core := color.NRGBA{1, 2, 3, 4}
	for s, allowed := range map[terrain.Substance]bool{
		{Phase: terrain.Gas, Core: core}: true, {Phase: terrain.Liquid, Core: core}: false,
		{Phase: terrain.Gas, Core: core, Texture: image.NewNRGBA(image.Rect(0, 0, 1, 1))}: false,
	} {
		m, err := terrain.New(1, 1, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{smoke: s}})
		if !allowed {
			checkError(t, err, "has a Core")
		} else if got := must(terrain.Load(bytes.NewReader(save(t, m, physicsOnly)), nil))(t).Substance(smoke); got.Core != core {
			t.Errorf("it loads as %+v", got)
		}
	}
}

func TestFillsPushGasAsideOrReportIt(t *testing.T) {
	for _, material := range []terrain.Material{terrain.Ground, lake} {
		for room, want := range map[int]int{0: 100, 1: 60, 10: 0} {
			m := smokyMap(t, 40, 40, terrain.Edges{})
			pour(t, m, image.Rect(0, room, 40, 40), smoke)
			before := m.Count(terrain.Only(smoke))
			change := must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(10, 20, 20, 30)), Material: material}))(t)
			if lost := before - m.Count(terrain.Only(smoke)); change.Added != 100 || change.Removed != want || lost != want {
				t.Errorf("with %d rows of air, a fill added %d and removed %d, and %d were lost", room, change.Added, change.Removed, lost)
			}
		}
	}
}
