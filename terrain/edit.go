package terrain

import "fmt"

// An Edit is one edit at a place, as a value to send, log and replay. It survives
// encoding/json and encoding/gob, and gives the same pixels on every platform
// and in every release. Exactly one field is set.
//
// An image is sent with all of its Pix, so copy a small part of an atlas first.
//
// An edit that works on over 2^28 pixels is an [ErrTooLarge]. Its area is:
//
//   - for a blast or a carve, the bounding rectangle of the terrain that it reads; but for a
//     slanting beam or a similar carve without Debris, the band that follows the shape
//   - for a fill or paint on a map with a picture, that band; but a rectangle or a capsule filled
//     in one colour has no limit
//   - for a stamp, its bounding rectangle, clipped to the map
//   - for a plot on a map with a picture, the tiles of 64 × 64 pixels that it touches
type Edit struct {
	Blast  *Blast `json:",omitempty"`
	Carve  *Carve `json:",omitempty"`
	Fill   *Fill  `json:",omitempty"`
	Stamp  *Stamp `json:",omitempty"`
	Detach *Piece `json:",omitempty"`
	Paint  *Paint `json:",omitempty"`
	Plot   *Plot  `json:",omitempty"`
}

// Apply calls the method that e's field is named after. An Edit with no field
// set, or with several, is an error and changes nothing.
func (m *Map) Apply(e Edit) (Change, error) {
	set := 0
	for _, isSet := range [...]bool{e.Blast != nil, e.Carve != nil, e.Fill != nil, e.Stamp != nil, e.Detach != nil, e.Paint != nil, e.Plot != nil} {
		if isSet {
			set++
		}
	}
	switch {
	case set != 1:
		return Change{}, fmt.Errorf("terrain: an Edit needs exactly one field set, and this has %d", set)
	case e.Blast != nil:
		return m.Blast(*e.Blast)
	case e.Carve != nil:
		return m.Carve(*e.Carve)
	case e.Fill != nil:
		return m.Fill(*e.Fill)
	case e.Paint != nil:
		return m.Paint(*e.Paint)
	case e.Plot != nil:
		return m.Plot(*e.Plot)
	case e.Stamp != nil:
		return m.Stamp(*e.Stamp)
	}
	return m.Detach(e.Detach)
}
