package scenes

import (
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A Rig is blocks and the hinges between them, as plain data, so that another engine can build it too.
type Rig struct {
	Map    *terrain.Map
	Blocks []RigBlock
	Hinges []RigHinge
}

// A RigBlock is an upright rectangle.
type RigBlock struct {
	Size     image.Point
	Position collide.Vec
}

// A RigHinge joins two blocks, numbered from 1. 0 is the map.
type RigHinge struct {
	A, B   int
	At     collide.Vec
	Limits crater.Limits
}

func (r *Rig) block(width, height int, x, y float64) int {
	r.Blocks = append(r.Blocks, RigBlock{image.Pt(width, height), collide.Vec{X: x, Y: y}})
	return len(r.Blocks)
}

func (r *Rig) hinge(a, b int, x, y, limit float64) {
	r.Hinges = append(r.Hinges, RigHinge{a, b, collide.Vec{X: x, Y: y}, crater.Limits{Min: -limit, Max: limit}})
}

// Build returns a space with the rig in it.
func (r *Rig) Build(o *crater.Options) *crater.Space {
	s, ids := crater.NewSpace(r.Map.Snapshot().Map(), o), []crater.ID{0}
	for _, b := range r.Blocks {
		ids = append(ids, Must(s.Add(crater.Body{Piece: Block(b.Size.X, b.Size.Y), Position: b.Position})))
	}
	for _, h := range r.Hinges {
		Must(s.Join(crater.Joint{Kind: crater.Hinge, A: ids[h.A], B: ids[h.B], AtA: h.At, AtB: h.At, Limits: h.Limits}))
	}
	return s
}

// Chain returns links of 16 × 4 pixels that start level, and a square load at their end unless its side is 0.
func Chain(links, load int) *Rig {
	reach := 16*links + 2*load + 50
	r, x, last := &Rig{Map: Floor(2*reach, reach+100, reach+100)}, float64(reach), 0
	for range links {
		link := r.block(16, 4, x+8, 100)
		r.hinge(last, link, x, 100, 0)
		x, last = x+16, link
	}
	if load > 0 {
		r.hinge(last, r.block(load, load, x+float64(float64(load)/2), 100), x, 100, 0)
	}
	return r
}

// Net returns a grid of knots with 1,000 hinges. It hangs from a part of its top row, so its sides swing down.
func Net() *Rig {
	const columns, rows, pitch, held = 25, 21, 16, 9
	r := &Rig{Map: Floor(1000, 900, 900)}
	for y := range rows {
		for x := range columns {
			at := collide.Vec{X: float64(300 + pitch*x), Y: float64(100 + pitch*y)}
			knot := r.block(8, 8, at.X, at.Y)
			if x > 0 && (y < rows-1 || x <= columns-1-13) {
				r.hinge(knot-1, knot, at.X-pitch/2, at.Y, 0)
			}
			if y > 0 {
				r.hinge(knot-columns, knot, at.X, at.Y-pitch/2, 0)
			} else if max(2*x-(columns-1), columns-1-2*x) < held {
				r.hinge(0, knot, at.X, at.Y-pitch/2, 0)
			}
		}
	}
	return r
}

// Ragdolls returns figures of 10 parts, with limited hinges, to drop into a pit.
func Ragdolls(count int) *Rig {
	const columns, pitch, wall = 5, 64, 20
	width, floor := columns*pitch+2*wall, (count/columns+2)*pitch
	r := &Rig{Map: Map(width, floor+wall, func(x, y int) bool { return y >= floor || x < wall || x >= width-wall })}
	for i := range count {
		x, y := float64(wall+pitch/2+i%columns*pitch+i*7%5), float64(floor-(i/columns+1)*pitch)
		trunk := r.block(12, 18, x, y)
		r.hinge(trunk, r.block(8, 8, x, y-13), x, y-9, 0.6)
		for _, side := range [...]float64{-1, 1} {
			arm, thigh := r.block(10, 4, x+float64(11*side), y-7), r.block(4, 12, x+float64(3.5*side), y+15)
			r.hinge(trunk, arm, x+float64(6*side), y-7, 1.5)
			r.hinge(arm, r.block(10, 4, x+float64(21*side), y-7), x+float64(16*side), y-7, 1.2)
			r.hinge(trunk, thigh, x+float64(3.5*side), y+9, 0.9)
			r.hinge(thigh, r.block(4, 12, x+float64(3.5*side), y+27), x+float64(3.5*side), y+21, 1)
		}
	}
	return r
}

// WidestGap returns the greatest distance between the anchors of a hinge.
func WidestGap(s *crater.Space) (widest float64) {
	for _, j := range s.Joints() {
		if j.Kind == crater.Hinge {
			widest = max(widest, j.AtA.Sub(j.AtB).Len())
		}
	}
	return widest
}

// A Car is a chassis of 60 × 12 pixels on two wheels of 20.
type Car struct {
	Chassis crater.ID
	Wheels  [2]crater.ID
	Axles   [2]crater.JointID
}

// AddCar adds one whose wheels' centres are level with a point.
func AddCar(s *crater.Space, at collide.Vec) (c Car) {
	c.Chassis = Must(s.Add(crater.Body{Piece: Block(60, 12), Position: at.Add(collide.Vec{Y: -10})}))
	for i, x := range [...]float64{-22, 22} {
		hub := at.Add(collide.Vec{X: x})
		c.Wheels[i] = Must(s.Add(crater.Body{Piece: Disc(20), Position: hub}))
		c.Axles[i] = Must(s.Join(crater.Joint{Kind: crater.Wheel, A: c.Chassis, B: c.Wheels[i], AtA: hub, AtB: hub}))
	}
	return c
}

// Drive sets the motors of the wheels that are left, for a speed in pixels a step.
func (c *Car) Drive(s *crater.Space, speed float64) {
	for _, axle := range c.Axles {
		_ = s.SetMotor(axle, crater.Motor{Speed: speed / 10, Max: 900}) // it fails only if the wheel is off
	}
}
