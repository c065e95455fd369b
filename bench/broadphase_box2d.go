//go:build cgo

package main

import (
	"github.com/crater2d/crater/bench/internal/b2tree"
	"github.com/crater2d/crater/collide"
)

// box2dScale, in pixels to the metre, sets how much Box2D fattens a box.
const box2dScale = 32

func init() {
	newBroadPeer = func(boxes []collide.Box) broadPeer { return b2tree.New(boxes, box2dScale) }
}
