package move

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/store"
)

// furthestNode is beyond any map and any body, by more than any rope.
const furthestNode = 1 << 28

// MarshalText encodes r exactly, as numbers with spaces between: its Length and, if it is
// attached, its anchor's pixel and its points. A semicolon and its filter follow those.
// If it is on any body, another semicolon follows, and numbers that say where.
func (r Rope) MarshalText() ([]byte, error) {
	text := strconv.AppendFloat(nil, r.Length, 'g', -1, 64)
	if !r.attached {
		return text, nil
	}
	for _, p := range r.AppendPoints([]collide.Vec{collide.VecFromPoint(r.pixel)}) {
		text = fmt.Appendf(text, " %v %v", p.X, p.Y)
	}
	filter, err := r.filter.MarshalText()
	text = fmt.Appendf(text, "; %s", filter)
	var hosts []byte
	for i, n := range r.nodes[:r.count+1] {
		if n.body != 0 {
			hosts = fmt.Appendf(hosts, " %d %d %d %d", i, uint64(n.body), n.local.x, n.local.y)
		}
	}
	if pull, seat := r.tension, r.seat; hosts != nil || pull != (ropeTension{}) {
		text = fmt.Appendf(text, "; %v %v %v %d %d %d%s", pull.owed, pull.woken.X, pull.woken.Y, seat.middle.x, seat.middle.y, seat.ground, hosts)
	}
	return text, err
}

// UnmarshalText replaces r with what [Rope.MarshalText] wrote. On an error r is unchanged.
func (r *Rope) UnmarshalText(text []byte) error {
	const longest = 128 * maxRopeCorners
	if len(text) > longest {
		return fmt.Errorf("move: a rope of %d bytes is over the limit of %d", len(text), longest)
	}
	path, rest, attached := strings.Cut(string(text), ";")
	filter, hosts, onBodies := strings.Cut(rest, ";")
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
		if onBodies {
			if err := parsed.setHosts(hosts); err != nil {
				return fmt.Errorf("move: a rope's bodies: %w", err)
			}
		}
		if err := parsed.check(); err != nil {
			return err
		}
	}
	*r = parsed
	return nil
}

// setPath takes the coordinates of the anchor's pixel, the anchor, the corners and the end.
func (r *Rope) setPath(coordinates []float64) error {
	r.count = len(coordinates)/2 - 3
	if len(coordinates)%2 != 0 || r.count < 0 || r.count > maxRopeCorners {
		return fmt.Errorf("move: a rope has %d coordinates, not an even number from 6 to %d", len(coordinates), 6+2*maxRopeCorners)
	}
	for i := range r.count + 3 {
		switch v := (collide.Vec{X: coordinates[2*i], Y: coordinates[2*i+1]}); {
		case !(max(math.Abs(v.X), math.Abs(v.Y)) <= furthestNode):
			return fmt.Errorf("move: the point %v of a rope is beyond any map", v)
		case i > 0:
			r.nodes[i-1].at = toRopePoint(v)
		case collide.VecFromPoint(v.Pixel()) != v:
			return fmt.Errorf("move: the point %v of a rope is not the corner of a pixel", v)
		default:
			r.pixel = v.Pixel()
		}
	}
	return nil
}

func (r *Rope) setHosts(text string) error {
	in := strings.NewReader(strings.TrimSpace(text))
	_, err := fmt.Fscan(in, &r.tension.owed, &r.tension.woken.X, &r.tension.woken.Y, &r.seat.middle.x, &r.seat.middle.y, &r.seat.ground)
	for err == nil && in.Len() > 0 {
		var i int
		var n ropeNode
		if _, err = fmt.Fscan(in, &i, &n.body, &n.local.x, &n.local.y); err == nil && (i < 0 || i > r.count || n.body == 0) {
			return fmt.Errorf("there is no point %d on body %d", i, n.body)
		} else if err == nil {
			r.nodes[i].body, r.nodes[i].local = n.body, n.local
		}
	}
	return err
}

func (p ropePoint) inRange() bool {
	return max(p.x, p.y) <= furthestNode*ropeUnit && min(p.x, p.y) >= -furthestNode*ropeUnit
}

// check returns what is wrong with a rope that has been decoded, or nil.
func (r *Rope) check() error {
	for i, n := range r.nodes[:r.count+2] {
		switch {
		case !n.at.inRange() || !n.local.inRange():
			return fmt.Errorf("move: point %d of a rope is beyond any map", i)
		case n.body == 0 && i > 0 && i <= r.count && !n.at.isCorner():
			return fmt.Errorf("move: the point %v of a rope is not the corner of a pixel", n.at.vec())
		}
	}
	if span := r.wrapped() + r.end().sub(r.pivot()).vec().Len(); span > 4*maxRopeLength {
		return fmt.Errorf("move: the points of a rope span %.0f pixels, and its limit is %d", span, maxRopeLength)
	}
	if !r.seat.middle.inRange() || r.nodes[0].body == 0 && r.seat != (ropeSeat{}) || limit(r.tension.owed) != r.tension.owed || !r.tension.woken.Valid() {
		return errors.New("move: a rope's hold on its bodies is out of range")
	}
	return nil
}

// GobEncode is [Rope.MarshalText] for package encoding/gob.
func (r Rope) GobEncode() ([]byte, error) { return r.MarshalText() }

// GobDecode is [Rope.UnmarshalText] for package encoding/gob.
func (r *Rope) GobDecode(data []byte) error { return r.UnmarshalText(data) }

// AppendBinary appends r exactly, as words of 8 bytes. It never fails, and allocates only to grow dst.
func (r *Rope) AppendBinary(dst []byte) ([]byte, error) {
	c := coder.NewWriter()
	c.Data = dst
	r.code(c)
	return c.Data, nil
}

// UnmarshalBinary replaces r with what [Rope.AppendBinary] wrote. On an error r is unchanged.
func (r *Rope) UnmarshalBinary(data []byte) error {
	var parsed Rope
	in := bytes.NewReader(data)
	c := coder.NewReader(in)
	if parsed.code(c); in.Len() > 0 {
		c.Fail("more follows its end")
	}
	if c.Err != nil {
		return fmt.Errorf("move: a rope: %w", c.Err)
	}
	if err := parsed.check(); err != nil {
		return err
	}
	*r = parsed
	return nil
}

func (r *Rope) code(c *coder.Coder) {
	if length := c.Word(math.Float64bits(r.Length)); c.Reading() {
		r.Length = math.Float64frombits(length)
	}
	if c.Flag(&r.attached); !r.attached {
		return
	}
	store.FilterOf(&r.filter).Code(c)
	codePixel(c, &r.pixel)
	coder.Int(c, &r.count, 0, maxRopeCorners)
	for i := range r.count + 1 {
		n := &r.nodes[i]
		n.at.code(c)
		if coder.Bits(c, &n.body); n.body != 0 {
			n.local.code(c)
		}
	}
	r.nodes[r.count+1].at.code(c)
	r.seat.middle.code(c)
	coder.Bits(c, &r.seat.ground)
	c.Float(&r.tension.owed, maxSpeed)
	c.Vec(&r.tension.woken, math.MaxFloat64)
}

func (p *ropePoint) code(c *coder.Coder) {
	coder.Int(c, &p.x, math.MinInt64, math.MaxInt64)
	coder.Int(c, &p.y, math.MinInt64, math.MaxInt64)
}

func codePixel(c *coder.Coder, p *image.Point) {
	coder.Int(c, &p.X, -furthestNode, furthestNode)
	coder.Int(c, &p.Y, -furthestNode, furthestNode)
}
