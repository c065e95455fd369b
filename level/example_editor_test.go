package level_test

import (
	"embed"
	"errors"
	"fmt"
	"log"
	"strconv"

	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func ExampleOpen() {
	cave, err := level.Open("testdata/cave.tmx", "", nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range cave.Objects {
		fmt.Println(o.Class, o.Name, o.Position, o.Properties["lives"])
	}
	fmt.Println(cave.Map.Bounds(), cave.Map.Material(24, 40) == terrain.Rock)
	// Output:
	// Spawn player {24 32} 3
	// (0,0)-(64,48) true
}

//go:embed testdata/cave.tmx testdata/world.ldtk testdata/map.png
var assets embed.FS

func ExampleOpenFS() {
	cellar, err := level.OpenFS(assets, "testdata/world.ldtk", "", &level.Options{
		Level: "Cellar",
		Names: map[string]terrain.Material{"stone": terrain.Rock, "ladder": terrain.Air},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cellar.Map.Bounds(), cellar.Map.Solid(24, 8), cellar.Map.Material(8, 24) == terrain.Rock, cellar.Warnings)
	// Output: (0,0)-(48,32) false true []
}

// To list a project's levels, open it with no name.
func ExampleNameError() {
	_, err := level.Open("testdata/world.ldtk", "", nil)
	if several, ok := errors.AsType[*level.NameError](err); ok {
		fmt.Println(several.Levels)
	}
	// Output: [Cellar Attic]
}

// An infinite map is cut down to its tiles, so a place that a property names has to be moved with it.
func ExampleLevel_origin() {
	cave, err := level.Open("testdata/infinite.tmx", "", nil)
	if err != nil {
		log.Fatal(err)
	}
	lavaY, err := strconv.Atoi(cave.Properties["lavaY"])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cave.Map.Bounds(), lavaY+cave.Origin.Y)
	// Output: (0,0)-(256,256) 248
}
