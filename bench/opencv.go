//go:build cgo

package main

import "github.com/crater2d/crater/bench/internal/opencv"

func init() {
	openCVBlasters = []blaster{opencv.BlastByFloodFill, opencv.BlastByComponents}
	openCVPieces = opencv.Pieces
}
