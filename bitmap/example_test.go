package bitmap_test

import (
	"fmt"
	"image"
	"log"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
)

func ExampleMask_Overlaps() {
	cup, err := bitmap.Parse(`
		#...#
		#...#
		#####`)
	if err != nil {
		log.Fatal(err)
	}
	ball, err := bitmap.FromShape(bitmap.Disc(image.Pt(0, 0), 1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cup.Overlaps(ball, image.Pt(2, 0)))
	fmt.Println(cup.FirstOverlap(ball, image.Pt(2, 1)))
	// Output:
	// false
	// (2,2) true
}

func ExampleMask_Pieces() {
	m, err := bitmap.Parse(`
		##..#
		..#.#`)
	if err != nil {
		log.Fatal(err)
	}
	for _, piece := range m.Pieces(bitmap.Eight) {
		fmt.Println(piece.Area, "pixels in", piece.Bounds)
	}
	// Output:
	// 3 pixels in (0,0)-(3,2)
	// 2 pixels in (4,0)-(5,2)
}

func ExampleCapsule() {
	m, err := bitmap.FromShape(bitmap.Capsule(image.Pt(0, 0), image.Pt(8, 2), 1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(m)
	// Output:
	// .#.........
	// ######.....
	// .#########.
	// .....######
	// .........#.
}

// A sword swings about its hilt, and is tested against a target pixel for pixel.
func ExampleMask_Rotate() {
	sword, err := bitmap.Parse(`
		..#.........
		############
		############
		..#.........`)
	if err != nil {
		log.Fatal(err)
	}
	target, err := bitmap.FromShape(bitmap.Disc(image.Pt(107, 58), 2))
	if err != nil {
		log.Fatal(err)
	}
	hilt, hand := collide.Vec{X: 0, Y: 2}, collide.Vec{X: 100, Y: 50}
	for _, angle := range []float64{0, math.Pi / 4, math.Pi / 2} {
		swung, err := sword.Rotate(collide.NewRotation(angle), hilt, hand)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(swung.Count(), swung.Overlaps(target, image.Point{}))
	}
	// Output:
	// 26 false
	// 26 true
	// 26 false
}

func ExampleMask_Scale() {
	arrow, err := bitmap.Parse(`
		#.
		##`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(arrow.FlipX().Scale(image.Rect(0, 0, 6, 4)))
	// Output:
	// ...###
	// ...###
	// ######
	// ######
}

func ExampleMask_FlipY() {
	stalagmite, err := bitmap.Parse(`
		.#.
		###`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(stalagmite.FlipY())
	// Output:
	// ###
	// .#.
}
