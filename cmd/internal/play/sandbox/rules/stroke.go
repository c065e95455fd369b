package rules

import (
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

const (
	blastPush = 7   // pixels a step
	leastDrag = 3   // pixels, for a slice or a rope
	maxBeam   = 600 // pixels
)

// A Stroke is one use of a tool. It holds all that is needed to do the same again.
type Stroke struct {
	Tool     Tool
	Size     Size
	Material terrain.Material // to pour
	From, To collide.Vec      // only a slice, a beam and a rope have a From

	grip grip
	seed int
}

// apply makes the stroke. Running says that a step will follow.
func (s Stroke) apply(space *crater.Space, running bool) (err error) {
	reach := s.Tool.Reach(s.Size)
	switch s.Tool {
	case Blast:
		// The narrow outer radius leaves the halves of the blocks that it cuts, to fly.
		_, err = space.Blast(terrain.Blast{Center: s.To.Pixel(), Radius: reach, Outer: reach + 6, Area: true}, blastPush)
	case Slice:
		s.cutTies(space)
		_, err = space.Carve(terrain.Carve{Shape: bitmap.Capsule(s.From.Pixel(), s.To.Pixel(), reach), Margin: 4})
	case Build:
		err = s.build(space)
	case Pin, Rope:
		if j, ok := s.joint(space); ok {
			_, err = space.Join(j)
		}
	case Pour:
		err = s.pour(space, s.Material, running)
	case Ignite:
		err = s.ignite(space, running)
	case DropCrate:
		_, err = space.Add(crater.Body{Piece: Crate(square(collide.Vec{}, reach)), Position: s.To})
	case DropCar:
		err = car(reach, newestAxle(space).Tag+1).addTo(space, s.To)
	case Drag:
		if !running {
			err = s.carry(space)
		}
	}
	return err
}

// Beam returns the middle line of the beam that a drag builds. A mere click gives a short one.
func Beam(from, to collide.Vec, s Size) (start, end collide.Vec) {
	least, along := float64(2*Build.Reach(s)), to.Sub(from)
	if along.Len() < least {
		return from.Sub(collide.Vec{X: 2 * least}), from.Add(collide.Vec{X: 2 * least})
	}
	return from, from.Add(along.Unit().Scale(min(along.Len(), maxBeam)))
}

// build adds a beam: to the map if it touches firm ground, and otherwise as a body.
func (s Stroke) build(space *crater.Space) error {
	start, end := Beam(s.From, s.To, s.Size)
	along, middle := end.Sub(start), start.Add(end).Scale(0.5)
	r := image.Rect(0, 0, int(along.Len()), 2*Build.Reach(s.Size))
	picture := art.Wood(art.Noise(s.seed)).Image(r)
	for y := range r.Dy() {
		for x := range r.Dx() {
			light := 1.35
			if !image.Pt(x, y).In(r.Inset(1)) {
				light = 0.75
			}
			picture.SetNRGBA(x, y, art.Shade(picture.NRGBAAt(x, y), light))
		}
	}
	beam, rotation := terrain.PieceFromImage(picture, stock.Wood), collide.RotationToward(along)
	placed, err := beam.Rotate(rotation, beam.Centroid, middle)
	if err != nil {
		return err
	}
	if space.Map().OverlapsMask(placed.Mask, image.Point{}, terrain.Except(Soil, Rubble, stock.Sand, stock.Gunpowder, stock.BurningGunpowder, stock.Slag)) {
		_, err = space.Map().Stamp(terrain.Stamp{Piece: placed, Replace: true})
	} else {
		_, err = space.Add(crater.Body{Piece: beam, Position: middle, Rotation: rotation})
	}
	return err
}
