// Package mesh draws smooth-edged lines and convex shapes in Ebitengine, as plain
// triangles with a fading rim. Any number of them share one draw call, which
// keeps them cheap even on a software renderer.
package mesh

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/collide"
)

// white is the middle texel of a white image, so that no sample strays off it.
var white = sync.OnceValue(func() *ebiten.Image {
	img := ebiten.NewImage(3, 3)
	img.Fill(color.White)
	return img.SubImage(image.Rect(1, 1, 2, 2)).(*ebiten.Image)
})

// A Mesh collects shapes, in screen pixels. The zero value is empty.
type Mesh struct {
	vertices []ebiten.Vertex
	indices  []uint32
}

// Flush draws the shapes over dst in the order they were added, and forgets them.
func (m *Mesh) Flush(dst *ebiten.Image) {
	if len(m.indices) > 0 {
		dst.DrawTriangles32(m.vertices, m.indices, white(), &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
	}
	m.vertices, m.indices = m.vertices[:0], m.indices[:0]
}

// Box adds a box with hard edges, shaded from one colour at the top to another at the bottom.
func (m *Mesh) Box(b collide.Box, top, bottom color.NRGBA) {
	n := m.next()
	m.vertex(b.Min, top)
	m.vertex(collide.Vec{X: b.Max.X, Y: b.Min.Y}, top)
	m.vertex(collide.Vec{X: b.Min.X, Y: b.Max.Y}, bottom)
	m.vertex(b.Max, bottom)
	m.quad(n, n+1, n+2, n+3)
}

// Fill adds a convex polygon, whose points may run either way round.
func (m *Mesh) Fill(points []collide.Vec, c color.NRGBA) {
	if len(points) < 3 {
		return
	}
	var area float64
	for i, p := range points {
		area += p.Cross(points[(i+1)%len(points)])
	}
	first, count := m.next(), uint32(len(points))
	for i, p := range points {
		out := mitre(points, i, true).Scale(math.Copysign(0.5, area))
		m.vertex(p.Sub(out), c)
		m.vertex(p.Add(out), color.NRGBA{})
	}
	for i := range count {
		a, b := first+2*i, first+2*((i+1)%count)
		m.quad(a, a+1, b, b+1)
		if 0 < i && i < count-1 {
			m.indices = append(m.indices, first, a, b)
		}
	}
}

// Glow adds a convex polygon that fades from c at center to nothing at its points.
func (m *Mesh) Glow(center collide.Vec, points []collide.Vec, c color.NRGBA) {
	first, count := m.next(), uint32(len(points))
	m.vertex(center, c)
	for i, p := range points {
		m.vertex(p, color.NRGBA{})
		m.indices = append(m.indices, first, first+1+uint32(i), first+1+uint32(i+1)%count)
	}
}

// Stroke adds a line through the points, and back to the first if it is closed.
func (m *Mesh) Stroke(points []collide.Vec, closed bool, width float64, c color.NRGBA) {
	if len(points) < 2 || !(width > 0) {
		return
	}
	if width < 1 {
		c.A, width = uint8(float64(c.A)*width), 1
	}
	first, count := m.next(), uint32(len(points))
	for i, p := range points {
		side := mitre(points, i, closed)
		inner, outer := side.Scale((width-1)/2), side.Scale((width+1)/2)
		m.vertex(p.Sub(outer), color.NRGBA{})
		m.vertex(p.Sub(inner), c)
		m.vertex(p.Add(inner), c)
		m.vertex(p.Add(outer), color.NRGBA{})
	}
	for i := range count {
		if i == count-1 && !closed {
			break
		}
		a, b := first+4*i, first+4*((i+1)%count)
		for band := range uint32(3) {
			m.quad(a+band, a+band+1, b+band, b+band+1)
		}
	}
}

// AppendArc appends points along a circle, from one angle to another in radians,
// close enough together to look round. It leaves out the last.
func AppendArc(dst []collide.Vec, center collide.Vec, radius, from, to float64) []collide.Vec {
	steps := 1
	if want := math.Abs(to-from) * math.Sqrt(radius); want > 0 {
		steps = int(min(want, 256)) + 2
	}
	arm := collide.NewRotation(from).Axes()[0].Scale(radius)
	turn := collide.NewRotation((to - from) / float64(steps))
	for range steps {
		dst = append(dst, center.Add(arm))
		arm = turn.Apply(arm)
	}
	return dst
}

// mitre returns the move from point i that takes both its edges one pixel to
// their left on the screen. At a sharp corner it falls short, rather than spike.
func mitre(points []collide.Vec, i int, closed bool) collide.Vec {
	n := len(points)
	in, out := points[i].Sub(points[(i+n-1)%n]).Unit(), points[(i+1)%n].Sub(points[i]).Unit()
	if !closed && i == 0 || in == (collide.Vec{}) {
		in = out
	}
	if !closed && i == n-1 || out == (collide.Vec{}) {
		out = in
	}
	sum := in.Add(out)
	return collide.Vec{X: sum.Y, Y: -sum.X}.Scale(2 / max(sum.Dot(sum), 1))
}

func (m *Mesh) next() uint32 { return uint32(len(m.vertices)) }

func (m *Mesh) quad(a, b, c, d uint32) { m.indices = append(m.indices, a, b, c, b, d, c) }

func (m *Mesh) vertex(p collide.Vec, c color.NRGBA) {
	alpha := float32(c.A) / 255
	scale := alpha / 255
	m.vertices = append(m.vertices, ebiten.Vertex{
		DstX: float32(p.X), DstY: float32(p.Y), SrcX: 1.5, SrcY: 1.5,
		ColorR: float32(c.R) * scale, ColorG: float32(c.G) * scale, ColorB: float32(c.B) * scale, ColorA: alpha,
	})
}
