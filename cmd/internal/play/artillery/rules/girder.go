package rules

import (
	"image"
	"image/color"
	"math"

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

// piece paints the beam: red steel with two flanges and a zigzag web.
func (b Beam) piece() *terrain.Piece {
	img := image.NewNRGBA(b.Box().Bounds().Rect())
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
// aim, as a bridge, a ramp or a wall. It is not ok if the team has none left, if it
// would leave the map, or if a unit is in the way.
func (m *Match) Beam() (b Beam, ok bool) {
	u := m.Unit()
	toe := u.Center().X + math.Copysign(UnitWidth/2+1, u.Aim.X)
	// Its upper face starts at the toe, so that the unit can walk straight on.
	below := collide.Vec{X: -u.Aim.Y, Y: u.Aim.X}.Scale(u.Facing() * GirderWidth / 2)
	b = Beam{collide.Vec{X: toe, Y: float64(u.Body.Max.Y)}.Add(below), u.Aim}
	box := b.Box()
	for i := range m.Units {
		if !m.Units[i].Gone && box.Overlaps(m.Units[i].Box().Rotate(collide.Rotation{})) {
			return b, false
		}
	}
	return b, m.Team().Girders > 0 && collide.BoxFromRect(m.Map.Bounds()).ContainsBox(box.Bounds())
}

func (m *Match) build() {
	beam, ok := m.Beam()
	piece := beam.piece()
	if !ok || m.Map.OverlapArea(piece.Mask, image.Point{}, terrain.Filter{}) == piece.Area {
		m.report(Event{Kind: Refused, At: m.Unit().Center()})
		return
	}
	m.remember()
	m.edited(m.Map.Stamp(terrain.Stamp{Piece: piece}))
	m.Team().Girders--
	m.Team().Weapon = Shell
	m.report(Event{Kind: Built, At: piece.Centroid})
}
