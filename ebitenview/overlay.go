package ebitenview

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/internal/tool/mesh"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

// The sizes of marks, in screen pixels.
const (
	lineWidth   = 1.5
	arrowLength = 14
	arrowHead   = 5
)

// An Overlay collects shapes in map pixels, and draws them as thin lines for
// debugging. Add to it wherever the game has something to show, Draw it last,
// and Clear it before the next tick. The zero value is empty. Shapes that are
// not valid are left out, and a nil colour means magenta.
type Overlay struct {
	marks   []mark
	points  []collide.Vec
	changes []image.Rectangle
	screen  []collide.Vec
	mesh    mesh.Mesh
}

type markKind uint8

const (
	line   markKind = iota
	loop            // a closed line
	shaded          // a loop that is lightly filled
	filled          // two corners of a box, which has no line round it
	circle          // its centre, then its radius as X
	arrow           // its foot, then its direction
)

type mark struct {
	kind     markKind
	from, to int // in points
	color    color.NRGBA
}

// Clear removes every shape, and keeps the memory.
func (o *Overlay) Clear() { o.marks, o.points = o.marks[:0], o.points[:0] }

// AddLine adds the line between two points, such as a ray or a move.
func (o *Overlay) AddLine(from, to collide.Vec, c color.Color) { o.add(line, c, from, to) }

// AddBox adds a box.
func (o *Overlay) AddBox(b collide.Box, c color.Color) {
	o.AddRotatedBox(b.Rotate(collide.Rotation{}), c)
}

// AddRotatedBox adds a rotated box.
func (o *Overlay) AddRotatedBox(r collide.RotatedBox, c color.Color) {
	if corners := r.Corners(); r.Valid() {
		o.add(loop, c, corners[:]...)
	}
}

// AddGroup adds each part of a group.
func (o *Overlay) AddGroup(g collide.Group, c color.Color) {
	for i := range g.Len() {
		o.AddRotatedBox(g.Part(i), c)
	}
}

// AddCircle adds a circle.
func (o *Overlay) AddCircle(shape collide.Circle, c color.Color) {
	if shape.Valid() {
		o.add(circle, c, shape.Center, collide.Vec{X: shape.Radius})
	}
}

// AddNormal adds an arrow from a point, such as a hit's Point and Normal. It is
// the same length on the screen at any zoom. A zero normal adds nothing.
func (o *Overlay) AddNormal(at, normal collide.Vec, c color.Color) {
	if normal != (collide.Vec{}) {
		o.add(arrow, c, at, normal.Unit())
	}
}

// AddOutlines adds the exact edge between solid and air inside r, which is
// usually [Camera.Visible]. It traces all of r at each call.
func (o *Overlay) AddOutlines(m *terrain.Map, r image.Rectangle, c color.Color) {
	for _, edge := range edges(m, r) {
		o.add(line, c, edge...)
	}
}

// AddSmoothNormals adds the map's [terrain.Map.SmoothNormal] along the edges
// that [Overlay.AddOutlines] gives: one for every so many sides of pixels, or
// for each side if spacing is under 1.
func (o *Overlay) AddSmoothNormals(m *terrain.Map, r image.Rectangle, spacing int, c color.Color) {
	spacing = min(max(spacing, 1), 1<<30)
	for _, edge := range edges(m, r) {
		next := spacing / 2 // in sides, from the start of the segment
		for i, from := range edge[:len(edge)-1] {
			segment := edge[i+1].Sub(from)
			along, sides := segment.Unit(), int(segment.Len())
			out := collide.Vec{X: along.Y, Y: -along.X}
			for ; next < sides; next += spacing {
				air := from.Add(along.Scale(float64(next) + 0.5)).Add(out.Scale(0.5))
				if hit, ok := m.Raycast(air, out.Neg(), terrain.Filter{}); ok {
					o.AddNormal(hit.Point, m.SmoothNormal(hit, terrain.Filter{}), c)
				}
			}
			next -= sides
		}
	}
}

// edges returns the lines between solid and air in r, with the solid on their right.
func edges(m *terrain.Map, r image.Rectangle) (lines [][]collide.Vec) {
	if r = r.Intersect(m.Bounds()); r.Empty() {
		return nil
	}
	// Cutting a part out makes edges that the map does not have. A margin keeps
	// them apart from the true ones.
	cut := collide.BoxFromRect(r.Inset(-1))
	isCut := func(a, b collide.Vec) bool {
		return a.X == b.X && (a.X == cut.Min.X || a.X == cut.Max.X) || a.Y == b.Y && (a.Y == cut.Min.Y || a.Y == cut.Max.Y)
	}
	for _, polygon := range outline.Trace(m.Mask(r.Inset(-1), terrain.Filter{}), m.Connectivity(), 0) {
		for _, ring := range append(polygon.Holes, polygon.Outer) {
			ring = append(slices.Clip(ring), ring[0])
			start := 0
			for i := 1; i <= len(ring); i++ {
				if i < len(ring) && !isCut(ring[i-1], ring[i]) {
					continue
				}
				if i-start > 1 {
					lines = append(lines, ring[start:i])
				}
				start = i
			}
		}
	}
	return lines
}

// AddChanges adds, shaded, the rectangles that [terrain.Map.AppendChanges] gives
// for a revision: what a view that last drew then would upload.
func (o *Overlay) AddChanges(m *terrain.Map, since terrain.Revision, c color.Color) {
	o.changes = m.AppendChanges(o.changes[:0], since)
	for _, r := range o.changes {
		corners := collide.BoxFromRect(r).Rotate(collide.Rotation{}).Corners()
		o.add(shaded, c, corners[:]...)
	}
}

func (o *Overlay) add(kind markKind, c color.Color, points ...collide.Vec) {
	for _, p := range points {
		if !p.Valid() {
			return
		}
	}
	m := mark{kind, len(o.points), len(o.points) + len(points), color.NRGBA{0xff, 0, 0xff, 0xff}}
	if c != nil {
		m.color = pixels.Straight(c)
	}
	o.marks, o.points = append(o.marks, m), append(o.points, points...)
}

// Draw draws the shapes over dst, in the order that they were added.
func (o *Overlay) Draw(dst *ebiten.Image, c Camera) {
	if !c.valid() {
		return
	}
	for _, m := range o.marks {
		points, on := o.points[m.from:m.to], o.screen[:0]
		switch m.kind {
		case circle:
			on = mesh.AppendArc(on, c.ToScreen(points[0]), points[1].X*c.zoom(), 0, 2*math.Pi)
		case arrow:
			foot, along := c.ToScreen(points[0]), points[1]
			neck, side := foot.Add(along.Scale(arrowLength-arrowHead)), collide.Vec{X: -along.Y, Y: along.X}.Scale(arrowHead/2.0)
			o.mesh.Fill(append(on, foot.Add(along.Scale(arrowLength)), neck.Add(side), neck.Sub(side)), m.color)
			on = append(on, foot, neck)
		default:
			for _, p := range points {
				on = append(on, c.ToScreen(p))
			}
		}
		if o.screen = on; m.kind == filled {
			o.mesh.Box(collide.Box{Min: on[0], Max: on[1]}, m.color, m.color)
			continue
		}
		if m.kind == shaded {
			o.mesh.Fill(on, color.NRGBA{m.color.R, m.color.G, m.color.B, m.color.A / 5})
		}
		o.mesh.Stroke(on, m.kind != line && m.kind != arrow, lineWidth, m.color)
	}
	o.mesh.Flush(dst)
}
