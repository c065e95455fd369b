package collide

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The text of a Shape is the name of its kind, and then numbers:
//
//	none
//	box       min max
//	circle    center radius
//	rotated   center half rotation
//	capsule   a b radius
//	polygon   origin scale rotation corner...
//	group     origin scale rotation min max...
//	compound  origin scale rotation; part; part...

var kindNames = [...]string{"none", "box", "circle", "rotated", "capsule", "polygon", "group", "compound"}

// MarshalText encodes p exactly, as its corners' coordinates with spaces between.
func (p Polygon) MarshalText() ([]byte, error) {
	if p.geometry == nil {
		return []byte{}, nil
	}
	return formatVecs(pointersTo(p.geometry.corners)), nil
}

// UnmarshalText replaces p with what [Polygon.MarshalText] wrote. It refuses what
// [NewPolygon] would, and then p is unchanged.
func (p *Polygon) UnmarshalText(text []byte) error {
	fields := strings.Fields(string(text))
	if len(fields) == 0 {
		*p = Polygon{}
		return nil
	}
	parsed, err := parsePolygon(fields)
	if err == nil {
		*p = parsed
	}
	return err
}

// GobEncode is [Polygon.MarshalText] for package encoding/gob.
func (p Polygon) GobEncode() ([]byte, error) { return p.MarshalText() }

// GobDecode is [Polygon.UnmarshalText] for package encoding/gob.
func (p *Polygon) GobDecode(data []byte) error { return p.UnmarshalText(data) }

// MarshalText encodes s exactly, as the name of its kind and numbers with spaces between.
// It refuses a group of more than 4,096 parts, as UnmarshalText does.
func (s Shape) MarshalText() ([]byte, error) {
	if s.count() > maxParts {
		return nil, errTooManyParts
	}
	return s.appendText(nil), nil
}

// UnmarshalText replaces s with what [Shape.MarshalText] wrote. It refuses what
// [NewPolygon] and [NewCompound] would, and then s is unchanged. Other shapes that were not
// valid come back so.
func (s *Shape) UnmarshalText(text []byte) error {
	head, rest, hasParts := strings.Cut(string(text), ";")
	parsed, err := parseShape(head)
	switch {
	case err != nil:
		return err
	case parsed.kind == compoundKind:
		if parsed.geometry, err = parseParts(rest); err != nil {
			return err
		}
	case hasParts:
		return fmt.Errorf("collide: a shape of kind %s has no parts after a semicolon", kindNames[parsed.kind])
	}
	*s = parsed
	return nil
}

// GobEncode is [Shape.MarshalText] for package encoding/gob.
func (s Shape) GobEncode() ([]byte, error) { return s.MarshalText() }

// GobDecode is [Shape.UnmarshalText] for package encoding/gob.
func (s *Shape) GobDecode(data []byte) error { return s.UnmarshalText(data) }

// String returns the text of [Shape.MarshalText].
func (s Shape) String() string { return string(s.appendText(nil)) }

var errTooManyParts = fmt.Errorf("collide: a shape has at most %d parts", maxParts)

// vecs lists the fields that s's kind uses, but for a radius, in the order of its text.
func (s *Shape) vecs() []*Vec {
	switch s.kind {
	case noKind:
		return nil
	case boxKind, capsuleKind:
		return []*Vec{&s.a, &s.b}
	case circleKind:
		return []*Vec{&s.a}
	}
	return []*Vec{&s.a, &s.b, &s.c}
}

func (s *Shape) appendText(text []byte) []byte {
	text = append(text, kindNames[s.kind]...)
	vecs := s.vecs()
	switch s.kind {
	case noKind:
		return text
	case polygonKind:
		vecs = append(vecs, pointersTo(s.geometry.corners)...)
	case groupKind:
		g := s.group()
		vecs = g.vecs(s.geometry.boxes)
	}
	text = append(append(text, ' '), formatVecs(vecs)...)
	switch s.kind {
	case circleKind, capsuleKind:
		text = strconv.AppendFloat(append(text, ' '), s.c.X, 'g', -1, 64)
	case compoundKind:
		for _, part := range s.geometry.parts {
			text = part.appendText(append(text, "; "...))
		}
	}
	return text
}

// parseShape reads all of a shape but a compound's parts.
func parseShape(text string) (s Shape, err error) {
	const mostFields = 7 + 4*maxParts // of a group
	var fields []string
	for field := range strings.FieldsSeq(text) {
		if fields = append(fields, field); len(fields) > mostFields {
			return s, errTooManyParts
		}
	}
	if len(fields) == 0 {
		return s, errors.New("collide: the text of a shape, or of one of its parts, is empty")
	}
	k := slices.Index(kindNames[:], fields[0])
	if k < 0 {
		return s, fmt.Errorf("collide: %.30q is not a kind of shape", fields[0])
	}
	s.kind, fields = kind(k), fields[1:]
	switch s.kind {
	case groupKind:
		var g Group
		err = g.UnmarshalText([]byte(strings.Join(fields, " ")))
		return g.Shape(), err
	case circleKind, capsuleKind:
		n := dims * len(s.vecs())
		if len(fields) != n+1 {
			return s, fmt.Errorf("collide: a %s has %d numbers, not %d", kindNames[s.kind], n+1, len(fields))
		}
		if s.c.X, err = parseNumber(fields[n]); err != nil {
			return s, err
		}
		fields = fields[:n]
	case polygonKind:
		placing := min(len(fields), dims*len(s.vecs()))
		polygon, err := parsePolygon(fields[placing:])
		if err != nil {
			return s, err
		}
		s.geometry, fields = polygon.geometry, fields[:placing]
	}
	if err := parseVecs(s.vecs(), fields); err != nil {
		return s, err
	}
	return s, s.checkPlacing()
}

// checkPlacing refuses fields that no Shape could have had.
func (s *Shape) checkPlacing() error {
	scaled := s.kind == polygonKind || s.kind == compoundKind
	switch {
	case scaled && (math.Abs(s.b.X) != 1 || s.b.Y != 1):
		return fmt.Errorf("collide: a %s may be mirrored, but not scaled by %v", kindNames[s.kind], s.b)
	case (scaled || s.kind == rotatedKind) && s.rotation().stretches():
		return errStretches
	}
	return nil
}

func parseParts(text string) (*geometry, error) {
	if strings.Count(text, ";") >= maxParts {
		return nil, errTooManyParts
	}
	var parts []Shape
	for text := range strings.SplitSeq(text, ";") {
		part, err := parseShape(text)
		if err != nil {
			return nil, fmt.Errorf("%w (in part %d)", err, len(parts))
		}
		if !part.convex() {
			return nil, fmt.Errorf("collide: part %d of the compound has parts of its own", len(parts))
		}
		parts = append(parts, part)
	}
	compound, err := NewCompound(parts...)
	return compound.geometry, err
}

func parsePolygon(fields []string) (Polygon, error) {
	if len(fields) > dims*maxCorners {
		return Polygon{}, fmt.Errorf("collide: a polygon has at most %d points, not %d", maxCorners, len(fields)/dims)
	}
	points := make([]Vec, len(fields)/dims)
	if err := parseVecs(pointersTo(points), fields); err != nil {
		return Polygon{}, err
	}
	return NewPolygon(points...)
}

func pointersTo(points []Vec) []*Vec {
	pointers := make([]*Vec, len(points))
	for i := range points {
		pointers[i] = &points[i]
	}
	return pointers
}
