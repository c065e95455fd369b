package bitmap

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/crater2d/crater/internal/pixel/raster"
)

// MarshalText encodes s for JSON and logs, as one of
//
//	rect X0 Y0 X1 Y1
//	disc X Y RADIUS
//	capsule X0 Y0 X1 Y1 RADIUS
//	polygon X Y X Y ...
//	stencil X Y MASK
//
// where MASK is the text of [Mask.MarshalText]. It fails if s is invalid.
func (s Shape) MarshalText() ([]byte, error) {
	if err := s.raster().Check(); err != nil {
		return nil, err
	}
	kind, points, radius, stencil := s.raster().Parts()
	name := [...]string{raster.IsRect: "rect", raster.IsCapsule: "capsule", raster.IsPolygon: "polygon", raster.IsStencil: "stencil"}[kind]
	if kind == raster.IsCapsule && points[0] == points[1] {
		name, points = "disc", points[:1]
	}
	text := []byte(name)
	for _, p := range points {
		text = fmt.Appendf(text, " %d %d", p.X, p.Y)
	}
	switch kind {
	case raster.IsCapsule:
		return fmt.Appendf(text, " %d", radius), nil
	case raster.IsStencil:
		mask, err := maskOf(stencil).MarshalText()
		return fmt.Appendf(text, " %s", mask), err
	}
	return text, nil
}

// UnmarshalText replaces s with what [Shape.MarshalText] wrote. On an error s is unchanged.
func (s *Shape) UnmarshalText(text []byte) error {
	var fields []string
	for field := range bytes.FieldsSeq(text) {
		if len(fields) > 2*raster.MaxCorners {
			return fmt.Errorf("bitmap: a shape's text has too many numbers: the limit is %d corners", raster.MaxCorners)
		}
		fields = append(fields, string(field))
	}
	if len(fields) == 0 {
		return errors.New("bitmap: a shape's text is empty")
	}
	name, fields := fields[0], fields[1:]
	var mask *Mask
	if name == "stencil" && len(fields) > 2 {
		mask = new(Mask)
		if err := mask.UnmarshalText([]byte(strings.Join(fields[2:], " "))); err != nil {
			return err
		}
		fields = fields[:2]
	}
	n, err := parseNumbers(fields)
	if err != nil {
		return err
	}
	points := make([]image.Point, len(n)/2)
	for i := range points {
		points[i] = image.Pt(n[2*i], n[2*i+1])
	}
	var shape Shape
	switch {
	case name == "rect" && len(n) == 4:
		shape = Rect(image.Rectangle{points[0], points[1]})
	case name == "disc" && len(n) == 3:
		shape = Disc(points[0], n[2])
	case name == "capsule" && len(n) == 5:
		shape = Capsule(points[0], points[1], n[4])
	case name == "polygon" && len(n)%2 == 0:
		shape = Polygon(points...)
	case mask != nil:
		shape = Stencil(mask, points[0])
	default:
		return fmt.Errorf("bitmap: no shape is written as %.20q with %d numbers", name, len(n))
	}
	if err := shape.raster().Check(); err != nil {
		return err
	}
	*s = shape
	return nil
}

// GobEncode is [Shape.MarshalText] for package encoding/gob.
func (s Shape) GobEncode() ([]byte, error) { return s.MarshalText() }

// GobDecode is [Shape.UnmarshalText] for package encoding/gob.
func (s *Shape) GobDecode(data []byte) error { return s.UnmarshalText(data) }

func parseNumbers(fields []string) ([]int, error) {
	numbers := make([]int, len(fields))
	for i, field := range fields {
		n, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("bitmap: %.20q is not a 32-bit integer", field)
		}
		numbers[i] = int(n)
	}
	return numbers, nil
}
