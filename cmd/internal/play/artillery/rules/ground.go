package rules

import (
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const (
	smallestIsland = 120 // pixels; anything less crumbles
	crushDamage    = 20
)

func (m *Match) carve(shape bitmap.Shape, at collide.Vec) {
	if change := m.edited(m.Map.Carve(terrain.Carve{Shape: shape, Debris: true})); change.Removed > 0 {
		m.report(Event{Kind: Crumbled, At: at, Piece: change.Debris})
		m.loosen()
	}
}

// digOut makes room round a unit that a piece has buried.
func (m *Match) digOut(u *Unit) {
	m.carve(bitmap.Disc(u.Center().Pixel(), UnitHeight*3/4), u.Center())
}

// loosen lets fall whatever the latest edit cut off.
func (m *Match) loosen() {
	for _, island := range m.Map.Islands(terrain.Anchors{}) {
		m.edited(m.Map.Detach(island))
		if island.Area < smallestIsland {
			m.report(Event{Kind: Crumbled, At: island.Centroid, Piece: island})
		} else {
			m.Pieces = append(m.Pieces, move.FallingPiece{Piece: island})
		}
	}
}

func (m *Match) stepPieces() {
	world := m.world()
	for i := 0; i < len(m.Pieces); {
		p := &m.Pieces[i]
		dry := p.Bounds().Max.Y <= m.Water
		state := p.Step(&world)
		if bounds := p.Bounds(); dry && bounds.Max.Y > m.Water {
			m.splash(collide.BoxFromRect(bounds).Center().X, bounds.Dx())
		}
		if state == move.Landed {
			m.land(p)
		}
		if state == move.Falling {
			i++
		} else {
			m.Pieces = slices.Delete(m.Pieces, i, i+1)
		}
	}
}

// land makes a piece ground again, on top of anyone who stands there.
func (m *Match) land(p *move.FallingPiece) {
	m.edited(m.Map.Stamp(p.Stamp()))
	box := collide.BoxFromRect(p.Bounds())
	m.report(Event{Kind: Thudded, At: collide.Vec{X: box.Center().X, Y: box.Max.Y}, Size: p.Bounds().Dx()})
	for i := range m.Units {
		if u := &m.Units[i]; !u.Gone && u.Grounded && u.Body.Overlaps(p.Bounds()) && m.Map.OverlapsBox(u.Box(), terrain.Filter{}) {
			m.hurt(i, min(p.Piece.Area/smallestIsland*2, crushDamage))
		}
	}
}
