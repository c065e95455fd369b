package outline_test

import (
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

func ExampleBoxes() {
	sprite, err := bitmap.Parse(`
		...##...
		...##...
		########
		########
		...##...
		..####..`)
	if err != nil {
		log.Fatal(err)
	}
	boxes := outline.Boxes(sprite, 3)
	ship := outline.Group(boxes, collide.Vec{X: 4, Y: 3}) // once, at load time

	placed := ship.Translate(collide.Vec{X: 100, Y: 50}) // every frame
	shot := collide.BoxFromSize(collide.Vec{X: 96, Y: 47}, collide.Vec{X: 2, Y: 1})
	fmt.Println(placed.Bounds().Overlaps(shot), placed.Overlaps(shot.Group())) // true false
	// Output: true false
}

func ExampleExactBoxes() {
	sprite, err := bitmap.Parse(`
		#..#
		####
		#..#`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(outline.ExactBoxes(sprite))
	// Output: [(0,0)-(1,3) (3,0)-(4,3) (1,1)-(3,2)]
}

func ExampleTrace() {
	mask, err := bitmap.Parse(`
		###
		#.#
		###`)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range outline.Trace(mask, bitmap.Eight, 0) {
		fmt.Println(p.Outer, p.Outer.Area()) // [{0 0} {3 0} {3 3} {0 3}] 9
		fmt.Println(p.Holes, p.Area())       // [[{1 1} {1 2} {2 2} {2 1}]] 8
	}
	// Output:
	// [{0 0} {3 0} {3 3} {0 3}] 9
	// [[{1 1} {1 2} {2 2} {2 1}]] 8
}

func ExampleConvexParts() {
	debris, err := bitmap.Parse(`
		##....
		##....
		######
		######`)
	if err != nil {
		log.Fatal(err)
	}
	for _, part := range outline.ConvexParts(debris, bitmap.Eight, 0) {
		fmt.Println(part)
	}
	// Output:
	// [{0 0} {2 0} {2 2} {0 4}]
	// [{2 2} {6 2} {6 4} {0 4}]
}

func ExampleCompound() {
	boot, err := bitmap.Parse(`
		##....
		##....
		######
		######`)
	if err != nil {
		log.Fatal(err)
	}
	shape, err := outline.Compound(outline.ConvexParts(boot, bitmap.Eight, 0), collide.Vec{X: 3, Y: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shape.Len(), shape.Bounds())
	// Output: 2 {{-3 -2} {3 2}}
}

func ExampleThicken() {
	blade, err := bitmap.Parse(`##########`)
	if err != nil {
		log.Fatal(err)
	}
	const pixelsPerMetre = 80
	parts := outline.Thicken(outline.ConvexParts(blade, bitmap.Eight, 1.5), 0.025*pixelsPerMetre)
	fmt.Println(parts) // [[{0 -0.5} {10 -0.5} {10 1.5} {0 1.5}]]
	// Output: [[{0 -0.5} {10 -0.5} {10 1.5} {0 1.5}]]
}

// A world stands in for a physics engine.
type world struct {
	chains map[outline.ChainID][]collide.Vec
}

func (w world) createChain(id outline.ChainID, points []collide.Vec, _, _ collide.Vec) {
	w.chains[id] = points
}

func (w world) destroyChain(id outline.ChainID) { delete(w.chains, id) }

func ExampleTracker() {
	level, err := terrain.New(1024, 256, nil)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := level.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 100, 1024, 256)), Material: terrain.Ground}); err != nil {
		log.Fatal(err)
	}
	physics := world{map[outline.ChainID][]collide.Vec{}}

	tracker := outline.NewTracker(level, terrain.Filter{}, 1.5)
	beforeEachStep := func() {
		removed, added := tracker.Update()
		for _, id := range removed {
			physics.destroyChain(id)
		}
		for _, c := range added {
			physics.createChain(c.ID, c.Points, c.Before, c.After)
		}
	}

	beforeEachStep()
	fmt.Println(len(physics.chains), "chains")
	if _, err := level.Blast(terrain.Blast{Center: image.Pt(480, 100), Radius: 20}); err != nil {
		log.Fatal(err)
	}
	removed, added := tracker.Update()
	fmt.Println("the blast removes", len(removed), "and adds", len(added))
	// Output:
	// 34 chains
	// the blast removes 3 and adds 3
}
