package terrain_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

// fromArt makes a map of ground from ASCII art.
func fromArt(art string) *terrain.Map {
	ground, err := bitmap.Parse(art)
	if err != nil {
		log.Fatal(err)
	}
	m, err := terrain.FromMasks(ground, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	return m
}

// meadow makes a map of 400×200 pixels whose lower half is ground.
func meadow() *terrain.Map {
	m, err := terrain.New(400, 200, nil)
	if err == nil {
		_, err = m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 100, 400, 200))})
	}
	if err != nil {
		log.Fatal(err)
	}
	return m
}

func ExampleMap_Blast() {
	m := meadow()
	change, err := m.Blast(terrain.Blast{Center: image.Pt(200, 100), Radius: 30})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(change.Removed, "pixels went from", change.Bounds)
	// Output: 1441 pixels went from (170,100)-(231,131)
}

// The outer radius takes the scrap that a plain disc would leave, and spares the long arm.
func ExampleMap_Blast_crumbs() {
	for _, outer := range []int{2, 5} {
		m := fromArt("############..")
		if _, err := m.Blast(terrain.Blast{Center: image.Pt(7, 0), Radius: 2, Outer: outer}); err != nil {
			log.Fatal(err)
		}
		fmt.Print(m.Mask(m.Bounds(), terrain.Filter{}))
	}
	// Output:
	// #####.....##..
	// #####.........
}

func ExampleMap_Carve() {
	m := meadow()
	tunnel := bitmap.Capsule(image.Pt(50, 100), image.Pt(120, 160), 6)
	change, err := m.Carve(terrain.Carve{Shape: tunnel})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(change.Bounds, m.Solid(85, 130))
	// Output: (44,100)-(127,167) false
}

// A digger stops short of what it cannot destroy.
func ExampleMap_OverlapsShape() {
	m := meadow()
	if _, err := m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(52, 130, 90, 140)), Material: terrain.Rock, Replace: true}); err != nil {
		log.Fatal(err)
	}
	x, y := 50, 100
	for ; y < m.Bounds().Dy(); y++ {
		bite := bitmap.Rect(image.Rect(x-4, y, x+4, y+1))
		if m.OverlapsShape(bite, m.Destructible(0).Not()) {
			break // steel
		}
		if _, err := m.Carve(terrain.Carve{Shape: bite, KeepCrumbs: true}); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("stopped at", y)
	// Output: stopped at 130
}

func ExampleMap_Fill() {
	m := meadow()
	girder := bitmap.Polygon(image.Pt(100, 100), image.Pt(160, 70), image.Pt(160, 76), image.Pt(100, 106))
	change, err := m.Fill(terrain.Fill{Shape: girder, Material: terrain.Rock, Color: color.NRGBA{200, 60, 40, 255}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(change.Added, "pixels of air became", m.Substance(m.Material(130, 88)).Name)
	// Output: 324 pixels of air became rock
}

func ExampleMap_Islands() {
	m := fromArt(`
		#####
		..#..
		..#..
		#####`)
	if _, err := m.Blast(terrain.Blast{Center: image.Pt(2, 2)}); err != nil {
		log.Fatal(err)
	}
	for _, island := range m.Islands(terrain.Anchors{}) {
		if _, err := m.Detach(island); err != nil {
			log.Fatal(err)
		}
		if _, err := m.Stamp(terrain.Stamp{Piece: island, Offset: image.Pt(0, 1)}); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Print(m.Mask(m.Bounds(), terrain.Filter{}))
	// Output:
	// .....
	// #####
	// ..#..
	// #####
}

func ExampleMap_AppendChanges() {
	m := meadow()
	var changed []image.Rectangle
	seen := m.Revision()
	if _, err := m.Blast(terrain.Blast{Center: image.Pt(200, 150), Radius: 10}); err != nil {
		log.Fatal(err)
	}

	changed = m.AppendChanges(changed[:0], seen)
	seen = m.Revision()
	fmt.Println(changed, m.AppendChanges(nil, seen))
	// Output: [(190,140)-(211,161)] []
}

func ExampleMap_Snapshot() {
	m := meadow()
	undo := m.Snapshot()
	if _, err := m.Blast(terrain.Blast{Center: image.Pt(200, 100), Radius: 30}); err != nil {
		log.Fatal(err)
	}
	if err := m.Restore(undo); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Solid(200, 100), m.Hash() == undo.Hash())
	// Output: true true
}

func ExampleDelta() {
	server, client := meadow(), meadow()
	before := server.Snapshot()
	if _, err := server.Blast(terrain.Blast{Center: image.Pt(200, 100), Radius: 30}); err != nil {
		log.Fatal(err)
	}
	delta, err := terrain.Delta(before, server.Snapshot(), nil)
	if err != nil {
		log.Fatal(err)
	}
	if err := client.ApplyDelta(delta, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Println(client.Hash() == server.Hash(), len(delta) < 200)
	// Output: true true
}

func ExampleLoad() {
	m := meadow()
	var file bytes.Buffer
	if err := m.Save(&file, nil); err != nil {
		log.Fatal(err)
	}
	loaded, err := terrain.Load(&file, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.Hash() == m.Hash())
	// Output: true
}

func ExampleEdit() {
	text := `{"Carve": {"Shape": "capsule 50 100 120 160 6"}}`
	var edit terrain.Edit
	if err := json.Unmarshal([]byte(text), &edit); err != nil {
		log.Fatal(err)
	}
	change, err := meadow().Apply(edit)
	fmt.Println(change.Bounds, err)
	// Output: (44,100)-(127,167) <nil>
}
