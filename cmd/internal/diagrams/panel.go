package main

import (
	"fmt"
	"html"
	"strings"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A panel's drawing area, and the room for text above and below it.
const panelWidth, panelHeight, gap, titleHeight, captionHeight = 192, 144, 14, 30, 32

// Styles, as SVG attributes.
const (
	solid    = `fill="#d9c3a0" stroke="#7a6240"`
	ground   = `fill="#d9c3a0" shape-rendering="crispEdges"`
	atStart  = `fill="none" stroke="#1f66c1" stroke-dasharray="3 2"`
	atEnd    = `fill="#1f66c1" fill-opacity="0.3" stroke="#1f66c1"`
	moved    = `fill="none" stroke="#1f66c1" stroke-width="2"`
	notMoved = `fill="none" stroke="#777" stroke-dasharray="3 3"`
	normal   = `fill="none" stroke="#d22" stroke-width="2"`
	cord     = `fill="none" stroke="#222" stroke-width="1.5"`
)

// A panel is one drawing, with a title and a caption.
type panel struct {
	title, caption string
	scale          float64 // SVG units in a pixel of the scene
	svg            strings.Builder
}

// newPanel returns a panel that shows a scene of that width, from (0, 0).
func newPanel(title string, width float64) *panel {
	return &panel{title: title, scale: panelWidth / width}
}

func (p *panel) points(points []collide.Vec) string {
	var pairs []string
	for _, v := range points {
		pairs = append(pairs, fmt.Sprintf("%.1f,%.1f", v.X*p.scale, v.Y*p.scale))
	}
	return strings.Join(pairs, " ")
}

func (p *panel) line(style string, points ...collide.Vec) {
	fmt.Fprintf(&p.svg, "<polyline points=\"%s\" %s/>\n", p.points(points), style)
}

// arrow is a line with a head, which the last two points must be apart to aim.
func (p *panel) arrow(style string, points ...collide.Vec) {
	p.line(style, points...)
	tip := points[len(points)-1]
	back := points[len(points)-2].Sub(tip).Unit().Scale(7 / p.scale)
	p.line(style, tip.Add(collide.NewRotation(0.45).Apply(back)), tip, tip.Add(collide.NewRotation(-0.45).Apply(back)))
}

func (p *panel) circle(style string, center collide.Vec, radius float64) {
	fmt.Fprintf(&p.svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" %s/>\n", center.X*p.scale, center.Y*p.scale, radius*p.scale, style)
}

func (p *panel) dot(at collide.Vec) { p.circle(`fill="#d22"`, at, 3/p.scale) }

// shape draws a circle, or a shape with sharp corners.
func (p *panel) shape(style string, s collide.Shape) {
	if s.Radius() > 0 {
		p.circle(style, s.Bounds().Center(), s.Radius())
		return
	}
	var corners []collide.Vec
	for corner := range s.Corners() {
		corners = append(corners, corner)
	}
	fmt.Fprintf(&p.svg, "<polygon points=\"%s\" %s/>\n", p.points(corners), style)
}

// pixels draws each solid pixel of a map as a square.
func (p *panel) pixels(m *terrain.Map) {
	for at := range m.Mask(m.Bounds(), terrain.Filter{}).Points() {
		p.shape(solid, box(float64(at.X), float64(at.Y), 1, 1).Shape())
	}
}

// hit draws a point of contact and its normal.
func (p *panel) hit(h collide.Hit) {
	p.dot(h.Point)
	p.arrow(normal, h.Point, h.Point.Add(h.Normal.Scale(24/p.scale)))
}

// ray draws a ray as far as it gets, and the rest of it dashed.
func (p *panel) ray(from, delta, end collide.Vec, hit bool) {
	if !hit {
		p.arrow(moved, from, from.Add(delta))
		p.caption = "no hit"
		return
	}
	p.line(notMoved, end, from.Add(delta))
	p.arrow(moved, from, end)
	p.dot(end)
	p.caption = fmt.Sprintf("hit at (%.0f, %.0f)", end.X, end.Y)
}

// render puts panels side by side, on white so that they show on a dark page too.
func render(panels []*panel) string {
	var out strings.Builder
	width, height := gap+len(panels)*(panelWidth+gap), titleHeight+panelHeight+captionHeight
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `, width, height)
	fmt.Fprintln(&out, `font-family="sans-serif" font-size="13" text-anchor="middle">`)
	fmt.Fprintln(&out, `<rect width="100%" height="100%" fill="#fff"/>`)
	for i, p := range panels {
		left := gap + i*(panelWidth+gap)
		fmt.Fprintf(&out, "<text x=\"%d\" y=\"20\" font-weight=\"bold\">%s</text>\n", left+panelWidth/2, html.EscapeString(p.title))
		fmt.Fprintf(&out, "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">\n", left, titleHeight, panelWidth, panelHeight)
		fmt.Fprintf(&out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#f2f6fa\"/>\n%s</svg>\n", &p.svg)
		fmt.Fprintf(&out, "<text x=\"%d\" y=\"%d\">%s</text>\n", left+panelWidth/2, height-13, html.EscapeString(p.caption))
	}
	return out.String() + "</svg>\n"
}
