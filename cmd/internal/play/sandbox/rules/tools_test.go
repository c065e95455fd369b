package rules_test

import (
	"testing"

	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

func TestBlastAndSliceFellThePillar(t *testing.T) {
	for _, tool := range []rules.Tool{rules.Blast, rules.Slice} {
		y := newYard(t)
		y.drag(tool, v(48, 150), v(72, 120), 1)
		y.wait(200)
		if y.Space.Len() < 2 || y.newest().Position.Y < 120 || y.Space.Map().Solid(60, 75) {
			t.Errorf("tool %d: %d bodies, and the newest at %v", tool, y.Space.Len(), y.newest().Position)
		}
	}
}

func TestBeamIsHeldByGroundAndOtherwiseFalls(t *testing.T) {
	y := newYard(t)
	y.drag(rules.Build, v(62, 80), v(122, 80), 1)
	if y.Space.Len() != 1 || y.count(stock.Wood) != 60*8 {
		t.Fatalf("%d bodies, and %d pixels of timber in the map", y.Space.Len(), y.count(stock.Wood))
	}
	y.drag(rules.Build, v(170, 40), v(220, 40), 1)
	y.wait(150)
	near(t, "the loose beam", y.newest().Position, v(195, floor-4), 1)
}

func TestPouredMatterLands(t *testing.T) {
	for _, material := range []terrain.Material{stock.Sand, stock.Water, stock.Oil, stock.Gunpowder} {
		y := newYard(t)
		y.pour(material, v(28, 60), 31)
		y.wait(300)
		top, _ := y.Space.Map().GroundBelow(28, 0, terrain.Only(material))
		if y.count(material) < 300 || top.Y < 110 || !y.AtRest() {
			t.Errorf("material %d: %d pixels, up to y = %d, at rest: %v", material, y.count(material), top.Y, y.AtRest())
		}
	}
}

func TestSolidsPourAsLumpsOrDrawWhilePaused(t *testing.T) {
	y := newYard(t)
	y.pour(stock.Steel, v(100, 100), 40)
	if y.wait(60); y.Space.Len() < 4 || y.newest().Piece.Materials[0] != stock.Steel || y.newest().Position.Y < 120 {
		t.Errorf("%d bodies, and the newest at %v", y.Space.Len(), y.newest().Position)
	}
	y.TogglePause()
	y.pour(stock.Glass, v(60, 66), 1)
	y.TogglePause()
	if y.wait(10); y.count(stock.Glass) < 150 {
		t.Errorf("the pillar has a cap of %d pixels", y.count(stock.Glass))
	}
}

func TestCrateFloatsOnPouredWater(t *testing.T) {
	y := newYard(t)
	y.pour(stock.Water, v(100, 100), 261)
	y.wait(500)
	surface, _ := y.Space.Map().GroundBelow(70, 0, terrain.Only(stock.Water))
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
	grip, _ := y.Grip() // The blow may chip the crate.
	near(t, "its middle", grip, v(76, floor-10), 1.5)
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
	y.pour(stock.Sand, v(110, 30), 21)
	y.wait(30)
	near(t, "the crate", y.newest().Position, v(180, 30), 0.5)
	if top, ok := y.Space.Map().GroundBelow(110, 0, terrain.Only(stock.Sand)); !ok || top.Y > 30 {
		t.Errorf("the sand starts at %v", top)
	}
	y.TogglePause()
	y.wait(120)
	near(t, "the crate", y.newest().Position, v(180, floor-10), 1)
}

func TestFireTakesWoodInTheMapAndInABody(t *testing.T) {
	y := newYard(t)
	y.drag(rules.Build, v(200, floor), v(200, floor-30), 1)
	y.drag(rules.Ignite, v(200, floor-10), v(200, floor-10), 0)
	y.drag(rules.Ignite, v(150, floor-10), v(150, floor-10), 0)
	y.wait(900)
	left := y.count(stock.Wood)
	for _, b := range y.Space.Bodies() {
		left += b.Piece.Area
	}
	if left > 60 {
		t.Errorf("%d of 640 pixels are left", left)
	}
}

func TestRopeHoldsUntilItIsSliced(t *testing.T) {
	y := newYard(t)
	y.drag(rules.Rope, v(100, 20), v(120, 20), 1)
	y.drag(rules.Pin, v(60, 100), v(60, 100), 0)
	if _, length := y.Timeline(); length > 0 {
		t.Error("tying nothing made history")
	}
	y.TogglePause()
	y.drag(rules.Drag, v(150, floor-10), v(150, 80), 1)
	y.drag(rules.Rope, v(150, 20), v(150, 72), 1)
	y.TogglePause()
	y.drag(rules.Slice, v(160, 40), v(200, 40), 60)
	near(t, "the hanging crate", y.newest().Position, v(150, 80), 1)
	y.drag(rules.Slice, v(140, 40), v(200, 40), 1)
	if y.wait(40); y.joints() > 0 || y.newest().Position.Y < floor-20 {
		t.Errorf("%d joints hold the crate at %v", y.joints(), y.newest().Position)
	}
}

func TestPinJoinsTwoBodiesOrOneToTheMap(t *testing.T) {
	y := newYard(t)
	y.TogglePause()
	y.drag(rules.DropCrate, v(150, 50), v(150, 50), 0)
	y.drag(rules.DropCrate, v(150, 70), v(150, 70), 0)
	y.drag(rules.Pin, v(150, 42), v(150, 42), 0)
	y.drag(rules.Pin, v(150, 60), v(150, 60), 0)
	y.TogglePause()
	y.wait(60)
	near(t, "the lower crate", y.newest().Position, v(150, 70), 1)
	if y.hold(rules.Drag, v(150, 76), v(200, 60), 40); y.newest().Position.X < 165 || y.joints() != 2 {
		t.Errorf("it swung to %v, on %d joints", y.newest().Position, y.joints())
	}
}

func TestTheNewestCarDrivesBothWaysAndBrakes(t *testing.T) {
	for size := rules.Small; size <= rules.Large; size++ {
		y := newYard(t)
		for id := range y.Space.Bodies() {
			y.Space.Remove(id)
		}
		y.drag(rules.DropCar, v(29, floor-14), v(29, floor-14), 0)
		y.tick(rules.Hand{Tool: rules.DropCar, Size: size, At: v(115, floor-20), Clicked: true})
		y.wait(30)
		for _, way := range []int{1, -1} {
			from, _ := y.Vehicle()
			for range 30 {
				y.tick(rules.Hand{Throttle: way})
			}
			y.wait(120)
			if to, _ := y.Vehicle(); (to.X-from.X)*float64(way) < 25 || !y.AtRest() {
				t.Errorf("size %d, way %d: it went from %v to %v, at rest: %v", size, way, from, to, y.AtRest())
			}
		}
		for _, parked := range y.Space.Bodies() {
			near(t, "the older car", v(parked.Position.X, 0), v(29, 0), 1.5)
			break
		}
	}
}
