package main

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"golang.org/x/image/draw"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/terrain"
)

// Under each side is a row of close-ups of the same places.
const (
	closeUps, closeUpZoom, closeUpGap = 4, 3, 8
	closeUpWidth, closeUpHeight       = 48, 36 // in the level's pixels
)

var crumbRingColor = color.NRGBA{0xe8, 0x1e, 0x3c, 255}

func (d *demo) draw(seed art.Noise) image.Image {
	const header = 46
	places, strip := d.closeUpPlaces(), 0
	if len(places) > 0 {
		strip = closeUpGap + closeUpHeight*closeUpZoom
	}
	f := newFigure(2*demoWidth+3*margin, header+demoHeight+strip+lineHeight+margin)
	sky := art.Sky(seed, demoHeight).Image(d.level.Bounds())
	for i, side := range []demoSide{d.Disc, d.TwoRadii} {
		scene := image.NewRGBA(sky.Rect)
		draw.Draw(scene, sky.Rect, sky, image.Point{}, draw.Src)
		draw.Draw(scene, sky.Rect, side.level.Image(sky.Rect), image.Point{}, draw.Over)

		corner := image.Pt(margin+i*(demoWidth+margin), header)
		showCrumbs(f, corner, scene, scene.Rect, 1, side.crumbs)
		for n, place := range places {
			at := corner.Add(image.Pt(n*(closeUpWidth*closeUpZoom+closeUpGap), demoHeight+closeUpGap))
			showCrumbs(f, at, scene, place, closeUpZoom, side.crumbs)
		}

		verdict := keptColor
		if side.Crumbs > 0 {
			verdict = removedColor
		}
		title := [...]string{"Plain disc: ", "Two radii: "}[i]
		f.text(f.text(corner.Sub(image.Pt(0, 14)), f.heading, inkColor, title), f.heading, verdict, plural(side.Crumbs, "crumb"))
		f.text(corner.Add(image.Pt(0, demoHeight+strip+lineHeight+3)), f.body, quietColor, [...]string{
			fmt.Sprintf("%s of radius %d. Each circled speck still stops a shot.", plural(d.Shots, "blast"), demoRadius),
			fmt.Sprintf("The same blasts, with an outer radius of %d that takes the loose scraps.", demoOuter),
		}[i])
	}
	return f.RGBA
}

// showCrumbs draws part of a scene, enlarged, and circles the crumbs in it.
func showCrumbs(f *figure, corner image.Point, scene *image.RGBA, part image.Rectangle, zoom int, crumbs []bitmap.Piece) {
	place := func(p image.Point) image.Point { return p.Sub(part.Min).Mul(zoom).Add(corner) }
	frame := image.Rectangle{corner, place(part.Max)}
	draw.NearestNeighbor.Scale(f.RGBA, frame, scene, part, draw.Src, nil)
	circle := func(thickness float64, c color.NRGBA) {
		for _, crumb := range crumbs {
			if r := (image.Rectangle{place(crumb.Bounds.Min), place(crumb.Bounds.Max)}); r.Overlaps(frame) {
				radius := 0.6*float64(max(r.Dx(), r.Dy())) + float64(5+2*zoom)
				f.ring(frame, float64(r.Min.X+r.Max.X)/2, float64(r.Min.Y+r.Max.Y)/2, radius, thickness, c)
			}
		}
	}
	circle(4.5, color.NRGBA{255, 255, 255, 220})
	circle(2.2, crumbRingColor)
}

// closeUpPlaces frames a few crumbs, from left to right. It prefers those with
// ground nearby, by which the place can be known once they are gone.
func (d *demo) closeUpPlaces() []image.Rectangle {
	frame := func(crumb bitmap.Piece) image.Rectangle {
		middle := crumb.Bounds.Min.Add(crumb.Bounds.Max).Div(2)
		x := max(0, min(demoWidth-closeUpWidth, middle.X-closeUpWidth/2))
		y := max(0, min(demoHeight-closeUpHeight, middle.Y-closeUpHeight/2))
		return image.Rect(x, y, x+closeUpWidth, y+closeUpHeight)
	}
	interest := func(crumb bitmap.Piece) int {
		return min(crumb.Area, 12) * min(d.TwoRadii.level.Mask(frame(crumb), terrain.Only(terrain.Ground)).Count(), 250)
	}
	var places []image.Rectangle
	for _, crumb := range slices.SortedStableFunc(slices.Values(d.Disc.crumbs), func(a, b bitmap.Piece) int { return interest(b) - interest(a) }) {
		if len(places) < closeUps && !slices.ContainsFunc(places, crumb.Bounds.Overlaps) {
			places = append(places, frame(crumb))
		}
	}
	slices.SortStableFunc(places, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	return places
}
