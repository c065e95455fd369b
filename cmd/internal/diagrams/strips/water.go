package main

import (
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

func holedTank(out *sheet) {
	s := stage(image.Rect(90, 24, 98, 84), image.Rect(90, 88, 98, 160), image.Rect(250, 130, 256, 160))
	build(s, stock.Water, image.Rect(0, 30, 90, 160))
	out.add(run(s, 34), "A jet, by Torricelli's law", false)
}

func flood(out *sheet) {
	s := stage()
	build(s, stock.Water, image.Rect(0, 70, 90, 160))
	for i := range 6 {
		put(s, stock.Wood, bitmap.Rect(image.Rect(0, 0, 14, 14).Add(image.Pt(130+i%3*22+i/3*5, 146-i/3*14))), collide.Vec{})
	}
	out.add(run(s, 32), "A flood takes crates away", false)
}

func vessels(out *sheet) {
	s := stage(image.Rect(60, 24, 76, 148), image.Rect(130, 24, 138, 160))
	build(s, stock.Water, image.Rect(0, 110, 60, 160), image.Rect(60, 148, 76, 160), image.Rect(76, 110, 130, 160), image.Rect(138, 110, 300, 160))
	build(s, stock.Oil, image.Rect(0, 60, 60, 110))
	boat := bitmap.Polygon(image.Pt(180, 88), image.Pt(184, 88), image.Pt(194, 106), image.Pt(246, 106), image.Pt(256, 88), image.Pt(260, 88), image.Pt(249, 109), image.Pt(191, 109))
	put(s, terrain.Ground, boat, collide.Vec{})
	out.add(run(s, 900), "Oil stands higher; a boat floats", false)
}
