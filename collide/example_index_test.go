package collide_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/crater2d/crater/collide"
)

func ExampleIndex_AppendPairChanges() {
	var world collide.Index[string]
	player := world.Insert(box(0, 0, 8, 16), "player")
	world.Insert(box(20, 0, 16, 16), "trigger")

	var began, ended [][2]collide.ID
	for frame := range 5 {
		world.Update(player, box(float64(10*frame), 0, 8, 16))
		began, ended = world.AppendPairChanges(began[:0], ended[:0], nil)
		for _, pair := range began {
			_, name, _ := world.Get(pair[1])
			fmt.Println("frame", frame, "entered", name) // frame 2 entered trigger
		}
		for range ended {
			fmt.Println("frame", frame, "left") // frame 4 left
		}
	}
	// Output:
	// frame 2 entered trigger
	// frame 4 left
}

func ExampleIndex_SetValue() {
	var world collide.Index[string]
	door := world.Insert(box(0, 0, 4, 16), "closed")
	world.SetValue(door, "open")
	fmt.Println(world.Get(door))
	// Output: {{0 0} {4 16}} open true
}

func ExampleIndex_Raycast_tiles() {
	var world collide.Index[string]
	world.Insert(box(0, 16, 16, 16), "floor")
	world.Insert(box(16, 16, 16, 16), "floor")

	from, down := collide.Vec{X: 16}, collide.Vec{Y: 64}
	hit, ok := world.Raycast(from, down, nil)
	fmt.Println(ok, hit.Point) // true {16 16}
	// Output: true {16 16}
}

func ExampleIndex_lateJoiner() {
	var server, client collide.Index[string]
	crate := server.Insert(box(0, 0, 8, 8), "crate")

	data, err := json.Marshal(&server)
	if err != nil {
		log.Fatal(err)
	}
	if err := json.Unmarshal(data, &client); err != nil {
		log.Fatal(err)
	}
	fmt.Println(client.Get(crate)) // {{0 0} {8 8}} crate true
	fmt.Println(string(data))
	// Output:
	// {{0 0} {8 8}} crate true
	// {"format":1,"boxes":[{"id":1,"box":"0 0 8 8","value":"crate"}]}
}

func ExampleIndex_SweepShape() {
	var world collide.Index[string]
	world.Insert(box(40, 0, 16, 16), "crate")

	ball := collide.Circle{Center: collide.Vec{Y: 8}, Radius: 4}.Shape()
	if hit, _, ok := world.SweepShape(ball, collide.Vec{X: 72}, nil); ok {
		fmt.Println(hit.Fraction, hit.Point) // 0.5 {40 8}
	}

	beam := collide.Capsule{B: collide.Vec{X: 100, Y: 20}, Radius: 1}.Shape()
	fmt.Println(len(world.AppendOverlappingShape(nil, beam, nil))) // 1
	// Output:
	// 0.5 {40 8}
	// 1
}
