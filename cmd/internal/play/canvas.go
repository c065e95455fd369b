package play

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/internal/tool/mesh"
)

// A Canvas draws in units that do not depend on the window, at the full
// resolution of the screen. It is a small value: [Canvas.Through] and
// [Canvas.Clip] return others on the same image.
type Canvas struct {
	dst    *ebiten.Image
	camera ebitenview.Camera
	unit   float64 // the screen's pixels in a stage unit
	batch  *Painter
}

// A Painter gathers the shapes of its canvases into few draw calls. The zero value is ready.
type Painter struct {
	mesh   mesh.Mesh
	dst    *ebiten.Image // what the mesh is for
	points []collide.Vec
	proof  *[]PlacedText // if set, it gathers the text, and neither that nor a shape is drawn
}

func (p *Painter) flush() {
	if p.proof != nil {
		p.mesh = mesh.Mesh{}
		return
	}
	p.mesh.Flush(p.dst)
}

// Paint calls draw with a canvas on dst whose units the camera gives. Its zoom must be set.
func (p *Painter) Paint(dst *ebiten.Image, camera ebitenview.Camera, draw func(Canvas)) {
	draw(Canvas{dst, camera, camera.Zoom, p})
	p.flush()
}

// V is short for a vector.
func V(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

// B is short for the box with its top left at (x, y).
func B(x, y, width, height float64) collide.Box {
	return collide.BoxFromSize(V(x, y), V(width, height))
}

// Through returns a canvas in map pixels, for a camera whose screen is c.
func (c Canvas) Through(camera ebitenview.Camera) Canvas {
	origin := c.camera.ToScreen(camera.ToScreen(collide.Vec{}))
	if camera.Zoom != 0 {
		c.camera.Zoom *= camera.Zoom
	}
	c.camera = c.camera.Place(collide.Vec{}, origin)
	return c
}

// Clip returns a canvas in the same units that draws only inside b.
func (c Canvas) Clip(b collide.Box) Canvas {
	c.dst = c.dst.SubImage(c.snap(b).Rect()).(*ebiten.Image)
	return c
}

// Target returns the image and the camera to draw with directly, over all that
// is on the canvas so far: view.Draw(c.Target()).
func (c Canvas) Target() (*ebiten.Image, ebitenview.Camera) {
	c.batch.flush()
	return c.dst, c.camera
}

// Image draws img stretched over b.
func (c Canvas) Image(img *ebiten.Image, b collide.Box) {
	dst, _ := c.Target()
	to, size := c.snap(b), collide.VecFromPoint(img.Bounds().Size())
	var o ebiten.DrawImageOptions
	if to.Size() != size {
		o.Filter = ebiten.FilterPixelated
		o.GeoM.Scale(to.Size().X/size.X, to.Size().Y/size.Y)
	}
	o.GeoM.Translate(to.Min.X, to.Min.Y)
	dst.DrawImage(img, &o)
}

// Fill covers the whole canvas with a colour, which may be translucent.
func (c Canvas) Fill(col color.NRGBA) { c.mesh().Box(collide.BoxFromRect(c.dst.Bounds()), col, col) }

// Box fills b, with its edges on whole screen pixels.
func (c Canvas) Box(b collide.Box, col color.NRGBA) { c.Gradient(b, col, col) }

// Gradient is [Canvas.Box], shaded from top to bottom.
func (c Canvas) Gradient(b collide.Box, top, bottom color.NRGBA) {
	c.mesh().Box(c.snap(b), top, bottom)
}

// RoundBox fills b with its corners rounded.
func (c Canvas) RoundBox(b collide.Box, radius float64, col color.NRGBA) {
	c.mesh().Fill(c.rounded(c.snap(b), radius*c.camera.Zoom), col)
}

// Frame draws a line just inside the edge of b. The radius may be 0.
func (c Canvas) Frame(b collide.Box, radius, width float64, col color.NRGBA) {
	b, width = c.snap(b), max(1, math.Round(width*c.camera.Zoom))
	b.Min, b.Max = b.Min.Add(V(width/2, width/2)), b.Max.Sub(V(width/2, width/2))
	c.mesh().Stroke(c.rounded(b, radius*c.camera.Zoom-width/2), true, width, col)
}

// Panel draws the backing for text that lies over a picture.
func (c Canvas) Panel(b collide.Box) {
	c.RoundBox(b, 8, Fade(Night, 0.85))
	c.Frame(b, 8, 1, Fade(White, 0.12))
}

// Disc fills a circle.
func (c Canvas) Disc(center collide.Vec, radius float64, col color.NRGBA) {
	c.mesh().Fill(c.circle(center, radius), col)
}

// Ring draws a line along a circle.
func (c Canvas) Ring(center collide.Vec, radius, width float64, col color.NRGBA) {
	c.mesh().Stroke(c.circle(center, radius), true, width*c.camera.Zoom, col)
}

// Glow fills a circle that fades to nothing at its rim.
func (c Canvas) Glow(center collide.Vec, radius float64, col color.NRGBA) {
	c.mesh().Glow(c.camera.ToScreen(center), c.circle(center, radius), col)
}

// Polygon fills a convex polygon.
func (c Canvas) Polygon(col color.NRGBA, points ...collide.Vec) {
	c.mesh().Fill(c.project(points), col)
}

// Line draws a line through the points.
func (c Canvas) Line(width float64, col color.NRGBA, points ...collide.Vec) {
	c.mesh().Stroke(c.project(points), false, width*c.camera.Zoom, col)
}

// Loop draws a line through the points and back to the first.
func (c Canvas) Loop(width float64, col color.NRGBA, points ...collide.Vec) {
	c.mesh().Stroke(c.project(points), true, width*c.camera.Zoom, col)
}

// Arrow draws a line with a head at its end.
func (c Canvas) Arrow(width float64, col color.NRGBA, from, to collide.Vec) {
	back := from.Sub(to).Unit().Scale(min(3+2.5*width, from.Sub(to).Len()))
	neck, side := to.Add(back), V(-back.Y, back.X).Scale(0.55)
	c.Line(width, col, from, neck)
	c.Polygon(col, to, neck.Add(side), neck.Sub(side))
}

// Texture returns an image for [Canvas.Image]. Make it once, not in each frame.
func Texture(img image.Image) *ebiten.Image { return ebiten.NewImageFromImage(img) }

func (c Canvas) mesh() *mesh.Mesh {
	if c.batch.dst != c.dst {
		c.batch.flush()
		c.batch.dst = c.dst
	}
	return &c.batch.mesh
}

func (c Canvas) snap(b collide.Box) collide.Box {
	return collide.Box{Min: round(c.camera.ToScreen(b.Min)), Max: round(c.camera.ToScreen(b.Max))}
}

func round(v collide.Vec) collide.Vec { return V(math.Round(v.X), math.Round(v.Y)) }

// project, circle and rounded return screen points that last until the next call.
func (c Canvas) project(points []collide.Vec) []collide.Vec {
	c.batch.points = c.batch.points[:0]
	for _, p := range points {
		c.batch.points = append(c.batch.points, c.camera.ToScreen(p))
	}
	return c.batch.points
}

func (c Canvas) circle(center collide.Vec, radius float64) []collide.Vec {
	c.batch.points = mesh.AppendArc(c.batch.points[:0], c.camera.ToScreen(center), radius*c.camera.Zoom, 0, 2*math.Pi)
	return c.batch.points
}

// rounded takes screen pixels.
func (c Canvas) rounded(b collide.Box, radius float64) []collide.Vec {
	radius = max(0, min(radius, b.Size().X/2, b.Size().Y/2))
	near, far := b.Min.Add(V(radius, radius)), b.Max.Sub(V(radius, radius))
	points := c.batch.points[:0]
	for i, center := range [...]collide.Vec{far, V(near.X, far.Y), near, V(far.X, near.Y)} {
		from, to := float64(i)*math.Pi/2, float64(i+1)*math.Pi/2
		if radius > 0 {
			points = mesh.AppendArc(points, center, radius, from, to)
		}
		points = append(points, center.Add(collide.NewRotation(to).Apply(V(radius, 0))))
	}
	c.batch.points = points
	return points
}
