package collide

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Rotation and Group hide their fields, which encoders would silently drop.

// MarshalText encodes r exactly, as numbers with spaces between.
func (r Rotation) MarshalText() ([]byte, error) { return formatVecs(r.vecs()), nil }

// UnmarshalText replaces r with what [Rotation.MarshalText] wrote. On an error r is unchanged.
func (r *Rotation) UnmarshalText(text []byte) error {
	var parsed Rotation
	if err := parseVecs(parsed.vecs(), strings.Fields(string(text))); err != nil {
		return err
	}
	if parsed.stretches() {
		return errStretches
	}
	*r = parsed
	return nil
}

// GobEncode is [Rotation.MarshalText] for package encoding/gob.
func (r Rotation) GobEncode() ([]byte, error) { return r.MarshalText() }

// GobDecode is [Rotation.UnmarshalText] for package encoding/gob.
func (r *Rotation) GobDecode(data []byte) error { return r.UnmarshalText(data) }

// MarshalText encodes g exactly, parts and placing, as numbers with spaces between.
func (g Group) MarshalText() ([]byte, error) {
	parts := make([]Box, g.count)
	for i := range parts {
		parts[i] = g.given(i)
	}
	return formatVecs(g.vecs(parts)), nil
}

// UnmarshalText replaces g with what [Group.MarshalText] wrote. On an error g is unchanged.
func (g *Group) UnmarshalText(text []byte) error {
	var placing Group
	fields := strings.Fields(string(text))
	parts := make([]Box, max(0, len(fields)/dims-len(placing.vecs(nil)))/2)
	if err := parseVecs(placing.vecs(parts), fields); err != nil {
		return err
	}
	if placing.rotation.stretches() {
		return errStretches
	}
	*g = NewGroup(parts...)
	g.origin, g.scale, g.rotation = placing.origin, placing.scale, placing.rotation
	return nil
}

// GobEncode is [Group.MarshalText] for package encoding/gob.
func (g Group) GobEncode() ([]byte, error) { return g.MarshalText() }

// GobDecode is [Group.UnmarshalText] for package encoding/gob.
func (g *Group) GobDecode(data []byte) error { return g.UnmarshalText(data) }

// vecs lists g's placing and then parts, in the order of its text.
func (g *Group) vecs(parts []Box) []*Vec {
	vecs := append([]*Vec{&g.origin, &g.scale}, g.rotation.vecs()...)
	for i := range parts {
		vecs = append(vecs, &parts[i].Min, &parts[i].Max)
	}
	return vecs
}

var errStretches = errors.New("collide: the text's rotation would stretch or skew what it rotates")

// stretches reports whether r's axes are clearly not of length 1 and at right angles.
// One with a NaN is merely not valid, as it was when it was written.
func (r Rotation) stretches() bool {
	axes := r.Axes()
	for i, a := range axes {
		for j, b := range axes {
			if math.Abs(a.Dot(b)-float64(bit(i == j))) > 1e-9 {
				return true
			}
		}
	}
	return false
}

func formatVecs(vecs []*Vec) []byte {
	var text []byte
	for _, v := range vecs {
		for axis := range dims {
			text = strconv.AppendFloat(append(text, ' '), v.at(axis), 'g', -1, 64)
		}
	}
	return text[1:]
}

func parseVecs(vecs []*Vec, fields []string) error {
	if len(fields) != dims*len(vecs) {
		return fmt.Errorf("collide: the text has %d numbers, not %d", len(fields), dims*len(vecs))
	}
	for i, field := range fields {
		s, err := parseNumber(field)
		if err != nil {
			return err
		}
		*vecs[i/dims] = vecs[i/dims].with(i%dims, s)
	}
	return nil
}

func parseNumber(field string) (float64, error) {
	s, err := strconv.ParseFloat(field, 64)
	if err != nil {
		return 0, fmt.Errorf("collide: %.30q is not a number", field)
	}
	return s, nil
}
