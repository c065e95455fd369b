package rules

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// The size of a girder.
const (
	GirderLength = 96
	GirderWidth  = 8
)

// A Beam is the place of a girder.
type Beam struct {
	Start, Along collide.Vec // the middle of one end, and the direction from there
}

// Box returns the beam's shape.
func (b Beam) Box() collide.RotatedBox {
	middle := b.Start.Add(b.Along.Scale(GirderLength / 2))
	return collide.BoxFromCenter(middle, collide.Vec{X: GirderLength / 2, Y: GirderWidth / 2}).Rotate(collide.RotationToward(b.Along))
}

// piece paints the beam: red steel with two flanges and a zigzag web, on a plate that may be empty.
func (b Beam) piece(plate image.Rectangle) *terrain.Piece {
	img := image.NewNRGBA(b.Box().Bounds().Rect().Union(plate))
	draw.Draw(img, plate, image.NewUniform(color.NRGBA{0xcf, 0x4a, 0x30, 0xff}), image.Point{}, draw.Src)
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			p := collide.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(b.Start)
			along, down := p.Dot(b.Along), float64(b.Along.Cross(p)*math.Copysign(1, b.Along.X))
			switch zigzag := math.Abs(math.Mod(along, 12)-6) - 3; {
			case along < 0 || along > GirderLength || math.Abs(down) > GirderWidth/2:
			case down < -2.2:
				img.SetNRGBA(x, y, color.NRGBA{0xf5, 0x82, 0x4c, 0xff})
			case down > 2.2 || math.Abs(zigzag-down) < 1.2:
				img.SetNRGBA(x, y, color.NRGBA{0xcf, 0x4a, 0x30, 0xff})
			default:
				img.SetNRGBA(x, y, color.NRGBA{0x55, 0x22, 0x26, 0xff})
			}
		}
	}
	return terrain.PieceFromImage(img, terrain.Ground)
}

// Beam returns where the active unit's girder would go: from its feet along its
// aim, as a bridge, a ramp or a wall. It also returns why it cannot be built, if so.
func (m *Match) Beam() (Beam, Refusal) {
	u := m.Unit()
	toe := u.Center().X + math.Copysign(UnitWidth/2+1, u.Aim.X)
	// Its upper face starts at the toe, so that the unit can walk straight on.
	below := collide.Vec{X: -u.Aim.Y, Y: u.Aim.X}.Scale(u.Facing() * GirderWidth / 2)
	b := Beam{collide.Vec{X: toe, Y: float64(u.Body.Max.Y)}.Add(below), u.Aim}
	_, footed := m.plate()
	switch {
	case m.Team().Girders == 0:
		return b, NoGirders
	case !footed:
		return b, NoFooting
	case !m.hasRoom(b.Box()):
		return b, NoRoom
	}
	return b, ""
}

// plate returns the strip that joins the start of a girder to the firm ground under the
// active unit. Without it a girder over a slope or a ledge would touch nothing, and
// so could never be cut off.
func (m *Match) plate() (image.Rectangle, bool) {
	const thickness, overlap, deepestSand = 3, 4, 12
	u := m.Unit()
	toe, way := u.Body.Max.X, 1
	if u.Facing() < 0 {
		toe, way = u.Body.Min.X-1, -1
	}
	feet, end := u.Body.Max.Y, toe+way*overlap
	for back := 1; back <= UnitWidth; back++ {
		x := toe - way*back
		for y := feet; y <= feet+deepestSand && m.Map.Solid(x, y); y++ {
			if m.Map.Sees(m.firm, m.Map.Material(x, y)) {
				return image.Rect(min(x, end), feet, max(x, end)+1, max(y, feet+thickness)), true
			}
		}
	}
	return image.Rectangle{}, false
}

// hasRoom reports whether a girder would be inside the map, and clear of units and bodies.
func (m *Match) hasRoom(box collide.RotatedBox) bool {
	isBody := func(id crater.ID) bool { return id != 0 }
	return collide.BoxFromRect(m.Map.Bounds()).ContainsBox(box.Bounds()) && !m.meetsUnit(box.Shape(), 0) &&
		!slices.ContainsFunc(m.Space.AppendOverlapping(nil, box.Shape(), crater.Filter{}), isBody)
}

func (m *Match) build() {
	beam, refusal := m.Beam()
	if refusal != "" {
		m.refuse(refusal)
		return
	}
	plate, _ := m.plate()
	piece := beam.piece(plate)
	// It goes behind firm ground, but through sand, which would leave a gap when it ran out.
	piece.Mask.Erase(m.Map.Mask(piece.Mask.Bounds(), m.firm), image.Point{})
	if piece.Mask.Count() == 0 {
		m.refuse(NoRoom)
		return
	}
	m.remember()
	_, err := m.Map.Stamp(terrain.Stamp{Piece: piece, Replace: true})
	m.fail(err)
	m.Team().Girders--
	m.Team().Weapon, m.Shots, m.moved = Shell, m.Shots+1, false
	m.report(Event{Kind: Built, At: piece.Centroid})
}
