package rules

import (
	"image"

	"github.com/crater2d/crater/terrain"
)

// A Level is what a sandbox starts from.
type Level struct {
	Name   string
	Own    bool         // it is a player's picture, and not a generated scene
	Map    *terrain.Map // made with [Terrain]
	Bodies Assembly
	Focus  image.Rectangle // the part of the map to show first
	Script []Gesture       // what the computer does to it

	// Sky is stretched over the map. Walls, which may be nil, lies between the two,
	// and shows at the back of caves and craters.
	Sky, Walls *image.NRGBA
}
