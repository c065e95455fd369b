package move

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/crater2d/crater/collide"
)

// MarshalText encodes r exactly, as numbers with spaces between: its Length and, if it is
// attached, its anchor's pixel and its points. A semicolon and its filter follow those.
func (r Rope) MarshalText() ([]byte, error) {
	text := strconv.AppendFloat(nil, r.Length, 'g', -1, 64)
	if !r.attached {
		return text, nil
	}
	for _, p := range r.AppendPoints([]collide.Vec{collide.VecFromPoint(r.pixel)}) {
		text = fmt.Appendf(text, " %v %v", p.X, p.Y)
	}
	filter, err := r.filter.MarshalText()
	return fmt.Appendf(text, "; %s", filter), err
}

// UnmarshalText replaces r with what [Rope.MarshalText] wrote. On an error r is unchanged.
func (r *Rope) UnmarshalText(text []byte) error {
	const longest = 64 * maxRopeCorners
	if len(text) > longest {
		return fmt.Errorf("move: a rope of %d bytes is over the limit of %d", len(text), longest)
	}
	path, filter, attached := strings.Cut(string(text), ";")
	var numbers []float64
	for field := range strings.FieldsSeq(path) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return fmt.Errorf("move: %.30q in a rope is not a number", field)
		}
		numbers = append(numbers, number)
	}
	if len(numbers) == 0 || !attached && len(numbers) > 1 {
		return errors.New("move: a rope is a length alone, or a length, points, a semicolon and a filter")
	}
	parsed := Rope{Length: numbers[0], attached: attached}
	if attached {
		if err := parsed.setPath(numbers[1:]); err != nil {
			return err
		}
		if err := parsed.filter.UnmarshalText([]byte(filter)); err != nil {
			return fmt.Errorf("move: a rope's filter: %w", err)
		}
	}
	*r = parsed
	return nil
}

// setPath takes the coordinates of the anchor's pixel, the anchor, the corners and the end.
func (r *Rope) setPath(coordinates []float64) error {
	const furthest = 1 << 21 // beyond any map, by more than any rope
	r.count = len(coordinates)/2 - 3
	if len(coordinates)%2 != 0 || r.count < 0 || r.count > maxRopeCorners {
		return fmt.Errorf("move: a rope has %d coordinates, not an even number from 6 to %d", len(coordinates), 6+2*maxRopeCorners)
	}
	for i := range r.count + 3 {
		v := collide.Vec{X: coordinates[2*i], Y: coordinates[2*i+1]}
		pixel := v.Pixel()
		switch {
		case !(max(math.Abs(v.X), math.Abs(v.Y)) <= furthest):
			return fmt.Errorf("move: the point %v of a rope is beyond any map", v)
		case i == 1:
			r.anchor = toRopePoint(v)
		case i == r.count+2:
			r.end = toRopePoint(v)
		case collide.VecFromPoint(pixel) != v:
			return fmt.Errorf("move: the point %v of a rope is not the corner of a pixel", v)
		case i == 0:
			r.pixel = pixel
		default:
			r.corners[i-2] = ropeCorner{int32(pixel.X), int32(pixel.Y)}
		}
	}
	if span := r.span(r.end.vec()); span > 4*maxRopeLength {
		return fmt.Errorf("move: the points of a rope span %.0f pixels, and its limit is %d", span, maxRopeLength)
	}
	return nil
}

// GobEncode is [Rope.MarshalText] for package encoding/gob.
func (r Rope) GobEncode() ([]byte, error) { return r.MarshalText() }

// GobDecode is [Rope.UnmarshalText] for package encoding/gob.
func (r *Rope) GobDecode(data []byte) error { return r.UnmarshalText(data) }
