package rules_test

import (
	"testing"

	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/terrain"
)

func TestBlastAndSliceFellThePillar(t *testing.T) {
	for _, tool := range []rules.Tool{rules.Blast, rules.Slice} {
		y := newYard(t)
		y.drag(tool, v(48, 150), v(72, 120), 1)
		y.wait(200)
		if y.Space.Len() != 2 || y.newest().Position.Y < 120 || y.Space.Map().Solid(60, 75) {
			t.Errorf("tool %d: %d bodies, and the newest at %v", tool, y.Space.Len(), y.newest().Position)
		}
	}
}

func TestBeamIsHeldByGroundAndOtherwiseFalls(t *testing.T) {
	y := newYard(t)
	y.drag(rules.Build, v(62, 80), v(122, 80), 1)
	if y.Space.Len() != 1 || y.count(rules.Timber) != 60*8 {
		t.Fatalf("%d bodies, and %d pixels of timber in the map", y.Space.Len(), y.count(rules.Timber))
	}
	y.drag(rules.Build, v(170, 40), v(220, 40), 1)
	y.wait(150)
	near(t, "the loose beam", y.newest().Position, v(195, floor-4), 1)
}

func TestPouredMatterLands(t *testing.T) {
	for tool, material := range map[rules.Tool]terrain.Material{rules.PourSand: rules.Sand, rules.PourWater: rules.Water} {
		y := newYard(t)
		y.drag(tool, v(28, 60), v(28, 60), 30)
		y.wait(300)
		top, _ := y.Space.Map().GroundBelow(28, 0, terrain.Only(material))
		if y.count(material) < 300 || top.Y < 110 || !y.AtRest() {
			t.Errorf("material %d: %d pixels, up to y = %d, at rest: %v", material, y.count(material), top.Y, y.AtRest())
		}
	}
}

func TestCrateFloatsOnPouredWater(t *testing.T) {
	y := newYard(t)
	y.drag(rules.PourWater, v(100, 100), v(100, 100), 260)
	y.wait(200)
	surface, _ := y.Space.Map().GroundBelow(70, 0, terrain.Only(rules.Water))
	if crate := y.newest().Position; surface.Y > floor-20 || crate.Y > float64(surface.Y+4) {
		t.Errorf("the water is up to %d, and the crate at %v", surface.Y, crate)
	}
}

func TestCrateIsDroppedClearOfTheGround(t *testing.T) {
	y := newYard(t)
	y.drag(rules.DropCrate, v(200, floor-2), v(200, floor-2), 0)
	near(t, "the crate", y.newest().Position, v(200, floor-10), 0.5)
	y.drag(rules.DropCrate, v(150, floor-10), v(150, 60), 40)
	if y.Space.Len() != 2 {
		t.Errorf("dragging a crate with the crate tool left %d bodies", y.Space.Len())
	}
}

func TestDraggedCrateFollowsAndDrops(t *testing.T) {
	y := newYard(t)
	y.hold(rules.Drag, v(143, floor-17), v(190, 40), 90)
	grip, _ := y.Grip()
	near(t, "the grip", grip, v(190, 40), 2)
	if y.wait(120); y.newest().Position.Y < floor-11 {
		t.Errorf("the crate stays at %v after the drag was cancelled", y.newest().Position)
	}
}

func TestDraggedCrateStopsAtAWall(t *testing.T) {
	y := newYard(t)
	y.hold(rules.Drag, v(150, floor-10), v(10, floor-10), 120)
	near(t, "the crate", y.newest().Position, v(76, floor-10), 1.5)
}

func TestCancelledDragCutsAndBuildsNothing(t *testing.T) {
	for _, tool := range []rules.Tool{rules.Slice, rules.Build} {
		y := newYard(t)
		before := y.Space.Map().Hash()
		y.hold(tool, v(40, 100), v(90, 100), 5)
		if y.wait(5); y.Space.Map().Hash() != before || y.Space.Len() != 1 {
			t.Errorf("tool %d changed the yard", tool)
		}
	}
}

func TestToolsWorkWhilePaused(t *testing.T) {
	y := newYard(t)
	y.TogglePause()
	y.drag(rules.Drag, v(150, floor-10), v(180, 30), 1)
	y.drag(rules.PourSand, v(110, 30), v(110, 30), 20)
	y.wait(30)
	near(t, "the crate", y.newest().Position, v(180, 30), 0.5)
	if top, ok := y.Space.Map().GroundBelow(110, 0, terrain.Only(rules.Sand)); !ok || top.Y > 30 {
		t.Errorf("the sand starts at %v", top)
	}
	y.TogglePause()
	y.wait(120)
	near(t, "the crate", y.newest().Position, v(180, floor-10), 1)
}
