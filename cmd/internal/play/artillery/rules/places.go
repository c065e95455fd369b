package rules

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

const (
	leastWidth, leastHeight = 720, 400  // of a map
	fieldWidth, fieldHeight = 1150, 520 // within which the teams start, and so within range
	elbowRoom               = 2 * UnitWidth
	headroom                = GirderLength + 2*UnitHeight // above units that stand on top of a level
)

// widen puts air beside and above a level that is too small for a match, with at least
// some rows of sky, and returns where the level lies in the result.
func widen(level *terrain.Map, sky int) (*terrain.Map, image.Rectangle, error) {
	r := level.Bounds()
	size := image.Pt(max(r.Dx(), leastWidth), max(r.Dy()+sky, leastHeight))
	// A long, thin level would grow out of all proportion.
	if size == r.Max || max(size.X, size.Y) > 8192 {
		return level, r, nil
	}
	shift := image.Pt((size.X-r.Dx())/2, size.Y-r.Dy())
	options := terrain.Options{
		MaterialAt:   func(x, y int) terrain.Material { return level.Material(x-shift.X, y-shift.Y) },
		Materials:    map[terrain.Material]terrain.Substance{},
		Connectivity: level.Connectivity(),
	}
	for _, material := range level.Materials() {
		options.Materials[material] = level.Substance(material)
	}
	wide, err := terrain.FromImage(level.Image(image.Rectangle{Max: size}.Sub(shift)), &options)
	return wide, r.Add(shift), err
}

// survey returns a match with no units yet on a level with some sky added, and the spots to start on.
func survey(level *terrain.Map, sky int, seed uint64) (*Match, []spot, error) {
	ground, arena, err := widen(level, sky)
	if err != nil {
		return nil, nil, err
	}
	m := newMatch(newSpace(ground))
	m.random.Seed(seed, 0)
	m.Water = arena.Max.Y - min(arena.Dy()/10, 60)
	return m, m.busiest(m.spots(arena)), nil
}

// A spot is somewhere to stand.
type spot struct {
	body  image.Rectangle
	worth float64 // higher under open sky and on firm ground
}

// findPlaces returns a body for each unit, from left to right.
func (m *Match) findPlaces(spots []spot) ([]image.Rectangle, error) {
	places := spread(spots)
	if len(places) < len(m.Units) {
		return m.makePlaces()
	}
	slices.SortStableFunc(places, func(a, b image.Rectangle) int { return cmp.Compare(a.Min.X, b.Min.X) })
	return places, nil
}

func bodyAt(x, feet int) image.Rectangle {
	return image.Rect(x-UnitWidth/2, feet-UnitHeight, x+UnitWidth/2, feet)
}

// drop returns where a free body comes to stand, within a depth.
func (m *Match) drop(body image.Rectangle, depth int) (image.Rectangle, bool) {
	hit, ok := m.Map.SweepBox(collide.BoxFromRect(body), collide.Vec{Y: float64(depth)}, terrain.Filter{})
	return body.Add(image.Pt(0, hit.Pixel.Y-body.Max.Y)), ok && !hit.StartedInside
}

// spots looks down columns of the arena for dry floors with headroom.
func (m *Match) spots(arena image.Rectangle) (spots []spot) {
	const lift = 8 // lets a body settle on a slope
	left, right := arena.Min.X, arena.Max.X
	if spare := arena.Dx() - 4*fieldWidth; spare > 0 {
		left, right = left+spare/2, right-spare/2
	}
	for x := left + UnitWidth; x < right-UnitWidth; x += 6 {
		for y := arena.Min.Y; ; {
			floor, ok := m.Map.GroundBelow(x, y, terrain.Filter{})
			if !ok || floor.Y > m.Water-UnitHeight {
				break
			}
			if body, ok := m.drop(bodyAt(x, floor.Y-lift), 2*lift); ok && floor.Y > arena.Min.Y && !m.Map.OverlapsBox(collide.BoxFromRect(body), m.liquid) {
				spots = append(spots, spot{body, m.worth(body)})
			}
			for y = floor.Y; m.Map.Solid(x, y); {
				y++
			}
		}
	}
	return spots
}

func (m *Match) worth(body image.Rectangle) float64 {
	worth := float64(128 + m.random.Uint64()%64)
	// A first shot should not burst in the unit's face.
	overhead := image.Rect(body.Min.X-48, body.Min.Y-60, body.Max.X+48, body.Min.Y)
	if m.Map.OverlapsBox(collide.BoxFromRect(overhead), terrain.Filter{}) {
		worth /= 8
	}
	under := image.Rect(body.Min.X-24, body.Max.Y, body.Max.X+24, body.Max.Y+80)
	firm := float64(m.Map.Mask(under, terrain.Filter{}).Count()+1) / float64(under.Dx()*under.Dy())
	worth *= firm * firm * firm * firm * firm
	if m.Water-body.Max.Y < 3*UnitHeight {
		worth /= 4
	}
	return worth
}

// busiest returns the spots in the best of some fields of battle.
func (m *Match) busiest(spots []spot) (best []spot) {
	most := 0.0
	for range min(len(spots), 40) {
		middle := spots[m.random.Uint64()%uint64(len(spots))].body.Min
		field := image.Rect(-fieldWidth/2, -fieldHeight/2, fieldWidth/2, fieldHeight/2).Add(middle)
		var inside []spot
		total := 0.0
		for _, s := range spots {
			if s.body.Min.In(field) {
				inside, total = append(inside, s), total+s.worth
			}
		}
		if total > most {
			best, most = inside, total
		}
	}
	return best
}

// spread picks good spots that are far apart, up to one for each unit.
func spread(spots []spot) (places []image.Rectangle) {
	for range 2 * TeamSize {
		best, most := spot{}, 0.0
		for _, s := range spots {
			room := float64(fieldWidth)
			for _, p := range places {
				room = min(room, collide.VecFromPoint(p.Min.Sub(s.body.Min)).Len())
			}
			if score := (room - elbowRoom) * s.worth; score > most {
				best, most = s, score
			}
		}
		if most == 0 {
			break
		}
		places = append(places, best.body)
	}
	return places
}

// makePlaces drops the units in a row from above the map, and lays a girder under
// each that would reach the sea or a lake.
func (m *Match) makePlaces() (places []image.Rectangle, err error) {
	width := m.Map.Bounds().Dx()
	field := min(width, fieldWidth)
	if field < len(m.Units)*elbowRoom {
		return nil, fmt.Errorf("a level %d pixels wide and %d high has no room for %d units", width, m.Map.Bounds().Dy(), len(m.Units))
	}
	for i := range m.Units {
		x := (width-field)/2 + field*(2*i+1)/(2*len(m.Units))
		ledge := max(m.Water-90-i%2*40, 0)
		if lake, ok := m.Map.SweepBox(collide.BoxFromRect(bodyAt(x, -1)), collide.Vec{Y: float64(ledge + 1)}, m.liquid); ok {
			ledge = max(lake.Pixel.Y-UnitHeight, 0)
		}
		body, ok := m.drop(bodyAt(x, -1), ledge+1)
		if !ok {
			beam := Beam{collide.VecFromPoint(image.Pt(x-GirderLength/2, ledge+GirderWidth/2)), collide.Vec{X: 1}}
			if _, err := m.Map.Stamp(terrain.Stamp{Piece: beam.piece(image.Rectangle{})}); err != nil {
				return nil, err
			}
			body = bodyAt(x, ledge)
		}
		places = append(places, body)
	}
	return places, nil
}
