package play

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

// The least sizes, in stage units.
const (
	MinText   = 12 // a canvas draws no text smaller, whatever its camera
	MinTarget = 44 // each way, for anything that a finger must hit
)

// A Screen is what a game lays itself out for: the stage, which is the window less
// the toolbar, with (0, 0) at its top left. A stage unit is a CSS pixel, or more in
// a window larger than 960 × 600. A phone's stage is about 390 × 730 or 844 × 330,
// and the smallest that a scene must suit is 320 × 210.
type Screen struct {
	Width, Height float64 // whole numbers
	Touch         bool    // the player uses fingers, so name no key and no mouse
}

// Desktop returns the screen of the default window, and of the menu's previews.
func Desktop() Screen { return Screen{Width: 960, Height: 540} }

// Box returns the stage.
func (s Screen) Box() collide.Box { return B(0, 0, s.Width, s.Height) }

// Rect returns the stage, for the methods of a camera.
func (s Screen) Rect() image.Rectangle { return s.Box().Rect() }

// Center returns the middle of the stage.
func (s Screen) Center() collide.Vec { return s.Box().Center() }

// Portrait reports whether the stage is taller than it is wide.
func (s Screen) Portrait() bool { return s.Height > s.Width }

// Say returns the wording that suits the player's device.
func (s Screen) Say(mouse, touch string) string {
	if s.Touch {
		return touch
	}
	return mouse
}

// Split divides the stage into a main area and a panel. The panel is on the
// right with the given width, or in portrait at the bottom with the given height.
func (s Screen) Split(width, height float64) (main, panel collide.Box) {
	if s.Portrait() {
		return CutTop(s.Box(), max(s.Height-height, s.Height/2))
	}
	return CutLeft(s.Box(), max(s.Width-width, s.Width/2))
}

// CutTop divides b into a strip of the given height, or all of b if that is less, and the rest.
func CutTop(b collide.Box, height float64) (top, rest collide.Box) {
	y := min(b.Min.Y+max(height, 0), b.Max.Y)
	return collide.Box{Min: b.Min, Max: V(b.Max.X, y)}, collide.Box{Min: V(b.Min.X, y), Max: b.Max}
}

// CutLeft is [CutTop] from the left.
func CutLeft(b collide.Box, width float64) (left, rest collide.Box) {
	x := min(b.Min.X+max(width, 0), b.Max.X)
	return collide.Box{Min: b.Min, Max: V(x, b.Max.Y)}, collide.Box{Min: V(x, b.Min.Y), Max: b.Max}
}

// Inset returns b with a margin taken off each side, as far as there is room.
func Inset(b collide.Box, x, y float64) collide.Box {
	margin := V(min(x, b.Size().X/2), min(y, b.Size().Y/2))
	return collide.Box{Min: b.Min.Add(margin), Max: b.Max.Sub(margin)}
}

// Grid divides b into equal cells with gaps between them, and returns them row by row.
func Grid(b collide.Box, columns, rows int, gap float64) []collide.Box {
	pitch := V((b.Size().X+gap)/float64(columns), (b.Size().Y+gap)/float64(rows))
	cells := make([]collide.Box, columns*rows)
	for i := range cells {
		corner := b.Min.Add(V(pitch.X*float64(i%columns), pitch.Y*float64(i/columns)))
		far := corner.Add(V(max(pitch.X-gap, 0), max(pitch.Y-gap, 0)))
		cells[i] = collide.Box{Min: round(corner), Max: round(far)}
	}
	return cells
}

// Fit returns the camera that shows all of area as large as it can be in the
// middle of a box of the stage. Its zoom is always set.
func Fit(area, into collide.Box) ebitenview.Camera {
	zoom := min(max(into.Size().X, 1)/area.Size().X, max(into.Size().Y, 1)/area.Size().Y)
	return ebitenview.Camera{Zoom: zoom}.Place(area.Center(), into.Center())
}
