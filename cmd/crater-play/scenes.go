package main

import (
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery"
	"github.com/crater2d/crater/cmd/internal/play/blast"
	"github.com/crater2d/crater/cmd/internal/play/boxes"
	"github.com/crater2d/crater/cmd/internal/play/breaker"
	"github.com/crater2d/crater/cmd/internal/play/sandbox"
)

// scenes lists the games and labs, in the order of the menu.
func scenes() []play.Scene {
	return []play.Scene{
		sandbox.Scene(),
		breaker.Scene(),
		artillery.Scene(),
		boxes.Scene(),
		blast.Scene(),
	}
}
