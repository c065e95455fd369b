package rules

import (
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// An Assembly is bodies and their joints, before they are in a space.
type Assembly struct {
	Pieces []*terrain.Piece // each of one material, and lying where its own coordinates say
	Joints []crater.Joint   // whose A and B count the pieces from 1
}

// Add adds a piece, and returns its number for a joint.
func (a *Assembly) Add(p *terrain.Piece) crater.ID {
	a.Pieces = append(a.Pieces, p)
	return crater.ID(len(a.Pieces))
}

func (a *Assembly) addTo(space *crater.Space, offset collide.Vec) (err error) {
	ids := make([]crater.ID, 1+len(a.Pieces))
	for i, piece := range a.Pieces {
		if ids[i+1], err = space.Add(crater.Body{Piece: piece, Position: piece.Centroid.Add(offset)}); err != nil {
			return err
		}
	}
	for _, j := range a.Joints {
		j.A, j.B, j.AtA, j.AtB = ids[j.A], ids[j.B], j.AtA.Add(offset), j.AtB.Add(offset)
		if _, err := space.Join(j); err != nil {
			return err
		}
	}
	return nil
}

// AddWheel puts a spoked wheel on a chassis. With a torque and the number of a vehicle, the throttle drives it.
func (a *Assembly) AddWheel(chassis crater.ID, hub image.Point, radius int, m terrain.Material, spokes color.NRGBA, vehicle uint64, torque float64) {
	picture := art.Texture(func(x, y int) color.NRGBA {
		dx, dy := float64(x-hub.X)+0.5, float64(y-hub.Y)+0.5
		switch depth := float64(radius) - math.Sqrt(dx*dx+dy*dy); {
		case depth < 0:
			return color.NRGBA{}
		case depth < float64(radius)/3.5:
			return art.RGB(0x2e2a33)
		case dx*dy > 0:
			return art.Shade(spokes, 0.5)
		}
		return spokes
	}).Image(image.Rectangle{Min: hub, Max: hub}.Inset(-radius))
	at := collide.VecFromPoint(hub)
	a.Joints = append(a.Joints, crater.Joint{
		Kind: crater.Wheel, A: chassis, B: a.Add(terrain.PieceFromImage(picture, m)), AtA: at, AtB: at, Motor: crater.Motor{Max: torque}, Tag: vehicle,
	})
}

// carSize returns half the width and height of a car with wheels of a radius.
func carSize(radius int) collide.Vec {
	return collide.Vec{X: 3.5 * float64(radius), Y: 2 * float64(radius)}
}

// car returns one whose middle is at the origin.
func car(radius int, vehicle uint64) *Assembly {
	paint := art.RGB([...]uint32{0x2f8fd8, 0xe2483d, 0xf2b632, 0x49b265}[vehicle%4])
	shell := art.Texture(func(px, py int) color.NRGBA {
		x, y := (float64(px)+0.5)/float64(radius), (float64(py)+0.5)/float64(radius)
		cabin := min(x+2.2+0.4*(y+2), 0.6+0.8*(y+2)-x) // how far within its ends
		switch {
		case y < -0.7 && cabin < 0, math.Abs(x)+max(y-0.1, -0.3-y, 0) > 3.5:
			return color.NRGBA{}
		case y < -0.8 && y > -1.7 && cabin > 0.35 && math.Abs(x+0.7) > 0.15:
			return art.RGB(0xcdeaf7)
		case x > 3 && y < 0:
			return art.RGB(0xffe9a0)
		}
		return art.Shade(paint, 0.9-0.2*y)
	}).Image(image.Rect(-4*radius, -2*radius, 4*radius, radius))
	a := &Assembly{}
	piece := terrain.PieceFromImage(shell, Tyre)
	chassis := a.Add(piece)
	for _, side := range [...]int{-1, 1} {
		// That is enough for a slope of 45°, and too little to turn it over on the level.
		a.AddWheel(chassis, image.Pt(side*radius*9/4, radius), radius, Tyre, art.RGB(0xdfe3ea), vehicle, 0.12*float64(piece.Area*radius))
	}
	return a
}

// Crate returns a wooden crate that fills a square.
func Crate(r image.Rectangle) *terrain.Piece {
	side, frame := r.Dx(), max(2, r.Dx()/7)
	wood := art.Texture(func(x, y int) color.NRGBA {
		x, y = x-r.Min.X, y-r.Min.Y
		c := art.Mix(art.RGB(0xc98a42), art.RGB(0xe3ad60), art.Noise(3).At(float64(x)/6, float64(y)))
		depth, offBrace := min(x, y, side-1-x, side-1-y), max(x+y-side+1, side-1-x-y)
		switch {
		case depth == 0:
			return art.Shade(c, 0.45)
		case depth <= frame, offBrace < frame:
			return c
		case depth == frame+1, offBrace == frame, x%4 == 0:
			return art.Shade(c, 0.58)
		}
		return art.Shade(c, 0.76)
	})
	return terrain.PieceFromImage(wood.Image(r), stock.Wood)
}
