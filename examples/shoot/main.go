// Shoot blasts the foot of a tower, and lets the tower fall.
package main

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

func main() {
	m, _ := terrain.New(400, 200, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if y >= 180 || x >= 190 && x < 210 && y >= 40 { // a floor and a tower
			return terrain.Ground
		}
		return terrain.Air
	}})
	space := crater.NewSpace(m, &crater.Options{Gravity: collide.Vec{Y: 0.15}})
	report, _ := space.Blast(terrain.Blast{Center: image.Pt(190, 160), Radius: 24}, 4)
	for range 300 {
		space.Step()
	}
	top, _ := space.Body(report.Made[0])
	fmt.Println(top.Piece.Area, "pixels fell. At rest:", top.Asleep)
}
