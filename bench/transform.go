package main

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{27, "rotate", "Rotating a disc by 2 radians", benchRotate})
}

// sampleRotated is the baseline: each new pixel looks up the old one under its
// centre, which loses some and doubles others. p lies within radius of the origin.
func sampleRotated(p *terrain.Piece, radius int, angle float64) *terrain.Piece {
	bounds := image.Rectangle{}.Inset(-radius - 1)
	out := &terrain.Piece{Mask: bitmap.New(bounds)}
	if p.Colors != nil {
		out.Colors, out.Materials = image.NewNRGBA(bounds), make([]terrain.Material, bounds.Dx()*bounds.Dy())
	}
	sin, cos := math.Sincos(angle)
	for y, i := bounds.Min.Y, 0; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x, i = x+1, i+1 {
			u, v := float64(x)+0.5, float64(y)+0.5
			fromX, fromY := int(math.Floor(u*cos+v*sin)), int(math.Floor(v*cos-u*sin))
			if !p.Mask.Get(fromX, fromY) {
				continue
			}
			out.Mask.Set(x, y, true)
			if p.Colors != nil {
				out.Materials[i] = p.Material(fromX, fromY)
				out.Colors.SetNRGBA(x, y, p.Colors.NRGBAAt(fromX, fromY))
			}
		}
	}
	return out
}

func benchRotate(t *table) error {
	const angle = 2
	rotation, m := collide.NewRotation(angle), must(terrain.New(512, 512, nil))
	empty := m.Snapshot()
	t.header("Pixels", "Mask", "Faster than sampling", "Piece of two materials, with colours", "Faster than sampling", "Rotate and stamp")
	for _, radius := range []int{32, 179} {
		mask := must(bitmap.FromShape(bitmap.Disc(image.Point{}, radius)))
		r := mask.Bounds()
		p := &terrain.Piece{Mask: mask, Colors: image.NewNRGBA(r), Materials: make([]terrain.Material, r.Dx()*r.Dy())}
		for q := range mask.Points() {
			p.Colors.SetNRGBA(q.X, q.Y, color.NRGBA{uint8(q.X), uint8(q.Y), 0, 255})
			p.Materials[(q.Y-r.Min.Y)*r.Dx()+q.X-r.Min.X] = terrain.Ground + terrain.Material(oneIf(q.Y > q.X/3))
		}
		once := func(do func()) contender { return contender{round: func() int { do(); return 1 }} }
		var added int
		stamp := once(func() {
			added = must(m.Stamp(terrain.Stamp{Piece: must(p.Rotate(rotation, collide.Vec{}, collide.Vec{X: 256.3, Y: 256.7}))})).Added
		})
		stamp.prepare = func() { must(0, m.Restore(empty)) }
		ns := t.race(
			once(func() { must(mask.Rotate(rotation, collide.Vec{}, collide.Vec{})) }),
			once(func() { sampleRotated(&terrain.Piece{Mask: mask}, radius+1, angle) }),
			once(func() { must(p.Rotate(rotation, collide.Vec{}, collide.Vec{})) }),
			once(func() { sampleRotated(p, radius+1, angle) }),
			stamp,
		)
		if added != mask.Count() {
			return fmt.Errorf("%d of %d pixels were stamped", added, mask.Count())
		}
		t.row(fmt.Sprint(added), duration(ns[0]), times(ns[1], ns[0]), duration(ns[2]), times(ns[3], ns[2]), duration(ns[4]))
	}
	return nil
}
