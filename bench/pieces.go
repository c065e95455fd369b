package main

import (
	"fmt"
	"image"

	"github.com/crater2d/crater/terrain"
)

func init() { register(section{30, "pieces", "All pieces of a 4096×2048 level", benchPieces}) }

// openCVPieces counts the 8-connected pieces of the non-zero pixels. It is nil without cgo.
var openCVPieces func(pixels []uint8, size image.Point) int

func benchPieces(t *table) error {
	t.header("Level", "Pieces", "Crater, with bounds, area and centroid", "OpenCV, labels only", "Ratio")
	for _, l := range append(playLevels[:3:3], hedgewars("portal", true)) {
		m, err := l.load()
		if err != nil {
			return err
		}
		pixels, count := bytesOf(m), len(m.Pieces(terrain.Filter{}))
		contenders := []contender{{round: func() int { m.Pieces(terrain.Filter{}); return 1 }}}
		if openCVPieces != nil {
			if theirs := openCVPieces(pixels, m.Bounds().Size()); theirs != count {
				return fmt.Errorf("%s: OpenCV finds %d pieces, and Crater %d", l.name, theirs, count)
			}
			contenders = append(contenders, contender{round: func() int { openCVPieces(pixels, m.Bounds().Size()); return 1 }})
		}
		ns := append(t.race(contenders...), 0)
		t.row(append([]string{l.name, fmt.Sprint(count), duration(ns[0])}, versus(ns[1], ns[0])...)...)
	}
	return nil
}
