package bitmap_test

import (
	"fmt"
	"image"
	"log"

	"github.com/crater2d/crater/bitmap"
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
