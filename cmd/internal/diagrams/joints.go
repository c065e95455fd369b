package main

import (
	"fmt"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A rig is a panel with a space of 96 × 72 pixels, whose bodies are boxes and discs.
type rig struct {
	*panel
	space *crater.Space
	discs map[crater.ID]bool
}

func newRig(title string, walls ...collide.Box) *rig {
	r, m := &rig{panel: newPanel(title, 96), discs: map[crater.ID]bool{}}, must(terrain.New(96, 72, nil))
	for _, wall := range walls {
		must(m.Fill(terrain.Fill{Shape: bitmap.Rect(wall.Rect()), Material: terrain.Rock}))
		r.shape(ground, wall.Shape())
	}
	r.space = crater.NewSpace(m, &crater.Options{Gravity: vec(0, 0.15)})
	return r
}

func (r *rig) add(shape bitmap.Shape, at collide.Vec) crater.ID {
	return must(r.space.Add(crater.Body{Piece: &terrain.Piece{Mask: must(bitmap.FromShape(shape))}, Position: at}))
}

func (r *rig) block(b collide.Box) crater.ID { return r.add(bitmap.Rect(b.Rect()), b.Center()) }

func (r *rig) disc(at collide.Vec, radius int) crater.ID {
	id := r.add(bitmap.Disc(image.Point{}, radius), at)
	r.discs[id] = true
	return id
}

func (r *rig) bodies(style string) {
	for id, b := range r.space.Bodies() {
		own := collide.BoxFromRect(b.Piece.Mask.Extent())
		if r.discs[id] {
			r.circle(style, b.Position, own.Size().X/2)
			continue
		}
		turned := own.Rotate(b.Rotation)
		turned.Center = b.Position
		r.shape(style, turned.Shape())
	}
}

// play makes the joints, draws the bodies before and after some steps, and returns the first joint as it then is.
func (r *rig) play(steps int, joints ...crater.Joint) crater.Joint {
	var ids []crater.JointID
	for _, j := range joints {
		ids = append(ids, must(r.space.Join(j)))
	}
	r.bodies(atStart)
	for range steps {
		r.space.Step()
	}
	r.bodies(atEnd)
	for _, j := range r.space.Joints() {
		r.line(cord, j.AtA, j.AtB)
		r.dot(j.AtA)
		r.dot(j.AtB)
	}
	first, _ := r.space.Joint(ids[0])
	return first
}

func rigidJoints() []*panel {
	wall := box(0, 0, 14, 72)
	hinge := newRig("Hinge", wall)
	j := hinge.play(100, crater.Joint{Kind: crater.Hinge, B: hinge.block(box(18, 12, 60, 8)), AtA: vec(21, 16), Limits: crater.Limits{Max: 0.8}})
	hinge.caption = fmt.Sprintf("at its limit: Angle %.2f", j.Angle)

	weld := newRig("Weld", wall)
	weld.play(200,
		crater.Joint{Kind: crater.Weld, B: weld.block(box(16, 12, 60, 8)), AtA: vec(15, 16)},
		crater.Joint{Kind: crater.Weld, B: weld.block(box(16, 38, 60, 8)), AtA: vec(15, 42), Spring: crater.Spring{Period: 55, Damping: 1}})
	weld.caption = "rigid, and with a Spring"

	slider, from, axis := newRig("Slider"), vec(20, 54), vec(5, -3)
	slider.line(notMoved, from.Sub(axis.Scale(9)), from.Add(axis.Scale(20)))
	j = slider.play(60, crater.Joint{Kind: crater.Slider, B: slider.block(box(10, 47, 20, 14)), AtA: from, Axis: axis, Motor: crater.Motor{Speed: 1, Max: 500}})
	slider.caption = fmt.Sprintf("with a Motor: Travel %.0f", j.Travel)
	return []*panel{hinge.panel, weld.panel, slider.panel}
}

func looseJoints() []*panel {
	link := newRig("Link", box(0, 0, 96, 8))
	hang := func(x float64, j crater.Joint) crater.Joint {
		j.Kind, j.B, j.AtA, j.AtB = crater.Link, link.block(box(x-7, 24, 14, 12)), vec(x, 8), vec(x, 24)
		return j
	}
	link.play(200, hang(20, crater.Joint{}), hang(48, crater.Joint{Rope: true, Length: 44}), hang(76, crater.Joint{Spring: crater.Spring{Period: 70, Damping: 1}}))
	link.caption = "a rod, a Rope and a Spring"

	wheel := newRig("Wheel", box(0, 64, 96, 8), box(56, 56, 40, 8))
	chassis := wheel.block(box(16, 14, 64, 10))
	axle := func(x float64) crater.Joint {
		return crater.Joint{Kind: crater.Wheel, A: chassis, B: wheel.disc(vec(x, 36), 8), AtA: vec(x, 22), AtB: vec(x, 36), Motor: crater.Motor{Max: 900}}
	}
	j := wheel.play(200, axle(26), axle(70))
	wheel.caption = fmt.Sprintf("on its springs: Travel %.1f", j.Travel)

	drag := newRig("Drag", box(0, 64, 96, 8))
	drag.play(9, crater.Joint{Kind: crater.Drag, B: drag.block(box(6, 50, 26, 14)), AtA: vec(84, 10), AtB: vec(28, 53), Motor: crater.Motor{Max: 260}})
	drag.caption = "pulled towards AtA"
	return []*panel{link.panel, wheel.panel, drag.panel}
}
