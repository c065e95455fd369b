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

// pourRate is the share of the pixels that a brush of radius 1 would fill in a tick.
const pourRate = 0.65

// pour scatters matter over the free part of the brush. It falls from there as
// particles, or lumps if it is solid. Gas goes straight into the map, and so does anything while time is stopped.
func (s Stroke) pour(space *crater.Space, material terrain.Material, running bool) error {
	reach := s.Tool.Reach(s.Size)
	brush, err := bitmap.FromShape(bitmap.Disc(s.To.Pixel(), reach))
	if err != nil {
		return err
	}
	grains, chance := bitmap.New(brush.Bounds()), art.Noise(s.seed)
	// The flow follows the brush's width. A heap sheds no more, and would grow into a tower.
	share, phase := pourRate/float64(reach), space.Map().Substance(material).Phase
	switch {
	case phase == terrain.Liquid:
		share *= 2
	case phase == terrain.Gas:
		share *= 4
	case phase == terrain.Static && running:
		return s.dropLump(space, material)
	case phase == terrain.Static:
		share = 1 // to draw with
	}
	for p := range brush.Points() {
		if chance.Cell(p.X, p.Y) >= share || !p.In(space.Map().Bounds()) {
			continue
		}
		pixel := collide.BoxFromSize(collide.VecFromPoint(p), collide.Vec{X: 1, Y: 1})
		switch {
		case len(space.AppendOverlapping(nil, pixel.Shape(), crater.Filter{})) > 0:
		case running && phase != terrain.Gas && space.Map().Material(p.X, p.Y) == terrain.Air:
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

// dropLump adds a rough lump, if the one before it has fallen clear.
func (s Stroke) dropLump(space *crater.Space, material terrain.Material) error {
	radius, chance := s.Tool.Reach(s.Size), art.Noise(s.seed)
	room := collide.Circle{Center: s.To, Radius: float64(radius)}
	if len(space.AppendOverlapping(nil, room.Shape(), crater.Filter{})) > 0 {
		return nil
	}
	var corners []image.Point
	for i, way := range [...]collide.Vec{{X: 1}, {X: 0.5, Y: 0.9}, {X: -0.5, Y: 0.9}, {X: -1}, {X: -0.5, Y: -0.9}, {X: 0.5, Y: -0.9}} {
		corners = append(corners, s.To.Add(way.Scale(room.Radius*art.Lerp(0.6, 1, chance.Cell(i, 0)))).Pixel())
	}
	mask, err := bitmap.FromShape(bitmap.Polygon(corners...))
	if err == nil {
		_, err = space.Add(crater.Body{Piece: &terrain.Piece{Mask: mask, Materials: []terrain.Material{material}}, Position: s.To, Velocity: collide.Vec{Y: 1}})
	}
	return err
}

// ignite pours flames, and lights the wood right under the pointer, which they may not reach.
func (s Stroke) ignite(space *crater.Space, running bool) error {
	const radius = 4
	embers := func(at collide.Vec, material func(x, y int) terrain.Material) (plot terrain.Plot) {
		center := at.Pixel()
		for y := -radius; y <= radius; y++ {
			for x := -radius; x <= radius; x++ {
				if p := center.Add(image.Pt(x, y)); x*x+y*y <= radius*radius && material(p.X, p.Y) == stock.Wood {
					plot.Pixels = append(plot.Pixels, terrain.Pixel{At: p, Material: stock.BurningWood})
				}
			}
		}
		return plot
	}
	for _, id := range bodiesNear(space, s.To) {
		b, _ := space.Body(id)
		if plot := embers(b.ToPiece(s.To), b.Piece.Material); len(plot.Pixels) > 0 {
			if _, err := space.EditBody(id, terrain.Edit{Plot: &plot}); err != nil {
				return err
			}
		}
	}
	if _, err := space.Map().Plot(embers(s.To, space.Map().Material)); err != nil {
		return err
	}
	return s.pour(space, stock.Fire, running)
}
