package terrain

import "fmt"

// An Edit is one edit at a place, as a value to send, log and replay. It survives
// encoding/json and encoding/gob, and gives the same pixels on every platform
// and in every release. Exactly one field is set.
//
// An image is sent with all of its Pix, so copy a small part of an atlas first.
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
