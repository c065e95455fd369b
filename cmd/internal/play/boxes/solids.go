package boxes

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/boxes/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/collide3"
)

// The 3D scene is seen from above at a slant, without perspective.
const rise, slant = 0.87, 0.5 // what a unit of height, and one of depth, measure on the screen

var (
	floorMiddle = play.V(310, 370)
	yaw         = collide.NewRotation(0.5)
)

func project(p collide3.Vec) collide.Vec {
	flat := yaw.Apply(play.V(p.X, p.Z))
	return floorMiddle.Add(play.V(flat.X, slant*flat.Y-rise*p.Y))
}

// nearness grows towards the viewer.
func nearness(p collide3.Vec) float64 { return rise*yaw.Apply(play.V(p.X, p.Z)).Y + slant*p.Y }

// floorUnder returns the point of the floor below a hovering solid that shows at p.
func floorUnder(p collide.Vec) collide.Vec {
	p = p.Sub(floorMiddle)
	return yaw.Inverse().Apply(play.V(p.X, (p.Y+rise*rules.Hover)/slant))
}

func (g *game) drawSolids(c play.Canvas) ([]fact, rules.Verdict) {
	for i := -720.0; i <= 720; i += 60 {
		c.Line(1, play.Fade(play.Blue, 0.16), project(collide3.Vec{X: i, Z: -900}), project(collide3.Vec{X: i, Z: 900}))
		c.Line(1, play.Fade(play.Blue, 0.16), project(collide3.Vec{X: -900, Z: i}), project(collide3.Vec{X: 900, Z: i}))
	}
	fixed, moving := rules.Solids(g.ticks, floorUnder(g.pointer), g.angle)
	axis, gap := moving.Separation(fixed)
	penFixed, penMoving := pens(moving.Overlaps(fixed))
	all := slices.Concat(facesOf(fixed, penFixed), facesOf(moving, penMoving))
	for _, f := range all {
		if f.normal.Y > 0 {
			shadow := f.onScreen(0)
			c.Polygon(play.Fade(play.Night, 0.6), shadow[:]...)
		}
	}
	slices.SortStableFunc(all, func(a, b face) int { return cmp.Compare(nearness(a.middle), nearness(b.middle)) })
	for _, f := range all {
		corners, light := f.onScreen(1), 0.62+0.33*f.normal.Dot(collide3.Vec{X: -0.3, Y: 0.85, Z: 0.45})
		if nearness(f.normal) > 0 {
			c.Polygon(play.Fade(art.Shade(f.pen, light), 0.72), corners[:]...)
			c.Loop(2, art.Mix(f.pen, play.White, 0.3), corners[:]...)
		} else {
			c.Loop(1, f.pen, corners[:]...)
		}
	}
	if gap < 0 {
		c.Arrow(3, play.White, project(moving.Center), project(moving.Center.Sub(axis.Scale(gap))))
		return []fact{{"Rotated boxes", "hit", play.Red}, {"Shortest way out", fmt.Sprintf("%.0f", -gap), play.White}}, rules.Hit
	}
	return []fact{{"Rotated boxes", "apart", play.Green}, {"Gap on the axis", fmt.Sprintf("%.0f", gap), play.White}}, rules.Apart
}

type face struct {
	middle, normal collide3.Vec
	u, v           collide3.Vec // from the middle to two sides
	pen            color.NRGBA
}

func facesOf(box collide3.RotatedBox, pen color.NRGBA) (faces []face) {
	axes := box.Rotation.Axes()
	arms := [3]collide3.Vec{axes[0].Scale(box.Half.X), axes[1].Scale(box.Half.Y), axes[2].Scale(box.Half.Z)}
	for i, arm := range arms {
		for _, sign := range [...]float64{-1, 1} {
			faces = append(faces, face{box.Center.Add(arm.Scale(sign)), axes[i].Scale(sign), arms[(i+1)%3], arms[(i+2)%3], pen})
		}
	}
	return faces
}

// onScreen projects the corners with their heights scaled: by 0 for the shadow.
func (f face) onScreen(height float64) (corners [4]collide.Vec) {
	for i, arm := range [...]collide3.Vec{f.u.Add(f.v), f.u.Sub(f.v), f.u.Add(f.v).Neg(), f.v.Sub(f.u)} {
		p := f.middle.Add(arm)
		p.Y *= height
		corners[i] = project(p)
	}
	return corners
}
