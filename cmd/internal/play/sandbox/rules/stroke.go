package rules

import (
	"image"
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

const (
	blastPush = 7    // pixels a step
	pourRate  = 0.65 // the share of the pixels that a brush of radius 1 would fill in a tick
	maxBeam   = 600  // pixels
)

// A Stroke is one use of a tool. It holds all that is needed to do the same again.
type Stroke struct {
	Tool     Tool
	Size     Size
	From, To collide.Vec // only a slice and a beam have a From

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
		_, err = space.Carve(terrain.Carve{Shape: bitmap.Capsule(s.From.Pixel(), s.To.Pixel(), reach), Margin: 4})
	case Build:
		err = s.build(space)
	case PourSand:
		err = s.pour(space, Sand, running)
	case PourWater:
		err = s.pour(space, Water, running)
	case DropCrate:
		crate := Crate(square(collide.Vec{}, reach))
		crate.Materials = []terrain.Material{poured(space.Map(), Timber)}
		_, err = space.Add(crater.Body{Piece: crate, Position: s.To})
	case Drag:
		err = s.drag(space, running)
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
	beam, rotation := terrain.PieceFromImage(picture, poured(space.Map(), Timber)), collide.RotationToward(along)
	placed, err := beam.Rotate(rotation, beam.Centroid, middle)
	if err != nil {
		return err
	}
	if space.Map().OverlapsMask(placed.Mask, image.Point{}, terrain.Except(Sand, Soil, Rubble, stock.Sand, stock.Gunpowder)) {
		_, err = space.Map().Stamp(terrain.Stamp{Piece: placed, Replace: true})
	} else {
		_, err = space.Add(crater.Body{Piece: beam, Position: middle, Rotation: rotation})
	}
	return err
}

// pour scatters loose matter over the free part of the brush. It falls from there as
// particles, or while time is stopped, goes straight into the map.
func (s Stroke) pour(space *crater.Space, material terrain.Material, running bool) error {
	brush, err := bitmap.FromShape(bitmap.Disc(s.To.Pixel(), s.Tool.Reach(s.Size)))
	if err != nil {
		return err
	}
	grains, chance := bitmap.New(brush.Bounds()), art.Noise(s.seed)
	// The flow follows the brush's width. A heap sheds no more, and would grow into a tower.
	share := pourRate / float64(s.Tool.Reach(s.Size))
	if material == Water {
		share *= 2
	}
	material = poured(space.Map(), material)
	for p := range brush.Points() {
		if chance.Cell(p.X, p.Y) >= share || !p.In(space.Map().Bounds()) {
			continue
		}
		pixel := collide.BoxFromSize(collide.VecFromPoint(p), collide.Vec{X: 1, Y: 1})
		switch {
		case len(space.AppendOverlapping(nil, pixel.Shape(), crater.Filter{})) > 0:
		case running && space.Map().Material(p.X, p.Y) == terrain.Air:
			velocity := collide.Vec{X: 0.4 * ((chance+1).Cell(p.X, p.Y) - 0.5), Y: 1}
			if err := space.AddParticle(crater.Particle{Position: pixel.Center(), Velocity: velocity, Material: material}); err != nil {
				return err
			}
		default:
			grains.Set(p.X, p.Y, true)
		}
	}
	_, err = space.Map().Fill(terrain.Fill{Shape: bitmap.Stencil(grains, image.Point{}), Material: material})
	return err
}

// drag pulls the gripped point of a body towards the pointer, so that the body
// dangles from it and can be thrown. While time is stopped, it just moves the body.
func (s Stroke) drag(space *crater.Space, running bool) error {
	const (
		pace, topSpeed = 0.3, 12.0 // the share of the way, and the most pixels, in a step
		strength       = 2.5       // the most that a step changes the body's speed
		spinDamping    = 0.1
	)
	b, ok := space.Body(s.grip.body)
	if !ok {
		return nil // It has left the map.
	}
	at := b.ToMap(s.grip.point)
	if !running {
		b.Position, b.Velocity, b.Spin = b.Position.Add(s.To.Sub(at)), collide.Vec{}, 0
		return space.Set(s.grip.body, b)
	}
	arm, gyration := at.Sub(b.Position), gyration(b.Piece)
	tangent := collide.Vec{X: -arm.Y, Y: arm.X}
	missing := limit(s.To.Sub(at).Scale(pace), topSpeed).Sub(b.Velocity).Sub(tangent.Scale(b.Spin * (1 - spinDamping)))
	// Along the tangent the point gives more easily, as the body turns.
	change := missing.Sub(tangent.Scale(missing.Dot(tangent) / (gyration + arm.Dot(arm))))

	// Two opposite impulses, a pixel apart, damp the spin alone.
	couple := collide.Vec{Y: spinDamping * b.Spin * gyration * b.Mass}
	for _, push := range [...]struct{ at, impulse collide.Vec }{
		{at, limit(change, strength).Scale(b.Mass)}, {b.Position, couple}, {b.Position.Add(collide.Vec{X: 1}), couple.Neg()},
	} {
		if err := space.Push(s.grip.body, push.at, push.impulse); err != nil {
			return err
		}
	}
	return nil
}

// gyration returns the square of a piece's radius of gyration, as if it were all one material.
func gyration(p *terrain.Piece) float64 {
	sum := 0.0
	for pixel := range p.Mask.Points() {
		arm := collide.VecFromPoint(pixel).Add(collide.Vec{X: 0.5, Y: 0.5}).Sub(p.Centroid)
		sum += arm.Dot(arm)
	}
	return sum/float64(p.Area) + 1.0/6
}

func limit(v collide.Vec, length float64) collide.Vec {
	return v.Scale(length / math.Max(v.Len(), length))
}
