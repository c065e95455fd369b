package ebitenview

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/collide"
)

// A Camera says which part of a map is on the screen. The zero value shows the
// map at its own size, with its top left at the screen's. A camera with a NaN,
// an infinity or a negative zoom shows nothing.
//
// It scrolls by whole screen pixels, so that the ground never shimmers. Its
// methods all round alike, and what they place stays fixed to the ground.
type Camera struct {
	Position collide.Vec // the point of the map at the screen's (0, 0)
	Zoom     float64     // screen pixels for each map pixel; 0 means 1
}

// Fit returns the camera that shows all of area, in map pixels, as large as it
// can be in the middle of screen. If either is empty, it is the zero Camera.
func Fit(area, screen image.Rectangle) Camera {
	if area.Empty() || screen.Empty() {
		return Camera{}
	}
	zoom := min(float64(screen.Dx())/float64(area.Dx()), float64(screen.Dy())/float64(area.Dy()))
	return Camera{Zoom: zoom}.Place(collide.BoxFromRect(area).Center(), collide.BoxFromRect(screen).Center())
}

// Place returns c moved so that the map's point p is at a point of the screen.
// That serves to follow a player, to drag the map, and to zoom about the pointer.
func (c Camera) Place(p, onScreen collide.Vec) Camera {
	c.Position = p.Sub(c.unzoom(onScreen))
	return c
}

// Clamp returns c moved as little as will keep screen from showing anything
// outside area, in map pixels. Along a side that is too short to fill the
// screen, area goes in the middle.
func (c Camera) Clamp(area, screen image.Rectangle) Camera {
	a, s := collide.BoxFromRect(area), collide.BoxFromRect(screen)
	least, most := a.Min.Sub(c.unzoom(s.Min)), a.Max.Sub(c.unzoom(s.Max))
	clamp := func(v, least, most float64) float64 {
		if least > most {
			return (least + most) / 2
		}
		return min(max(v, least), most)
	}
	c.Position = collide.Vec{X: clamp(c.Position.X, least.X, most.X), Y: clamp(c.Position.Y, least.Y, most.Y)}
	return c
}

// ToScreen returns where the map's point p is on the screen.
func (c Camera) ToScreen(p collide.Vec) collide.Vec { return p.Scale(c.zoom()).Sub(c.scroll()) }

// ToMap returns the point of the map that is at the screen's point p.
func (c Camera) ToMap(p collide.Vec) collide.Vec { return c.unzoom(p.Add(c.scroll())) }

// Visible returns the map pixels that show on screen, wholly or in part. They
// may lie outside the map.
func (c Camera) Visible(screen image.Rectangle) image.Rectangle {
	if screen.Empty() || !c.valid() {
		return image.Rectangle{}
	}
	s := collide.BoxFromRect(screen)
	return collide.Box{Min: c.ToMap(s.Min), Max: c.ToMap(s.Max)}.Rect()
}

// GeoM returns [Camera.ToScreen] as a matrix. To draw an image of your own,
// place it in map pixels and then Concat this.
func (c Camera) GeoM() ebiten.GeoM {
	var g ebiten.GeoM
	scroll := c.scroll()
	g.SetElement(0, 0, c.zoom())
	g.SetElement(1, 1, c.zoom())
	g.SetElement(0, 2, -scroll.X)
	g.SetElement(1, 2, -scroll.Y)
	return g
}

func (c Camera) zoom() float64 {
	if c.Zoom == 0 {
		return 1
	}
	return c.Zoom
}

func (c Camera) unzoom(v collide.Vec) collide.Vec {
	return collide.Vec{X: v.X / c.zoom(), Y: v.Y / c.zoom()}
}

// scroll is Position in whole screen pixels.
func (c Camera) scroll() collide.Vec {
	v := c.Position.Scale(c.zoom())
	return collide.Vec{X: math.Round(v.X), Y: math.Round(v.Y)}
}

// valid relies on an infinite zoom making scroll NaN or infinite.
func (c Camera) valid() bool { return c.Zoom >= 0 && c.scroll().Valid() }
