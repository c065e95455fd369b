package sim

import (
	"bufio"
	"fmt"
	"io"
	"unicode"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// A loader reads the sections of one save.
type loader struct {
	sections codec.Sections
	file

	// bytesLeft is how much more the sections may inflate to, and tooLong the error past that.
	bytesLeft int64
	tooLong   error
	bytesRead int64
}

// Load reads a save, and returns the state of its game too, or nil.
func Load(r io.Reader, o terrain.LoadOptions) (s *Space, game []byte, err error) {
	limits, tags := codec.Limits{MaxPixels: o.MaxPixels, MaxBytes: o.MaxBytes}.WithDefaults(), []string{debrisTag, gameTag}
	for _, p := range parts {
		tags = append(tags, p.tag)
	}
	save, err := codec.Load(r, limits, tags...)
	if err != nil {
		return nil, nil, err
	}
	m := new(terrain.Map)
	*edit.Of(m) = *edit.Assemble(&save.Store, save.Picture)
	s, l := New(m, NewRules()), newLoader(save.Sections, limits, o.MaxPixels)
	switch {
	case save.Sections[bodiesTag] != nil:
		err = l.readParts(s)
	case save.Sections[codec.SpaceTag] != nil:
		err = l.readFormat1(s)
	default:
		err = fmt.Errorf("%w: this is the save of a map, not of a space; open it with terrain.Load", terrain.ErrFormat)
	}
	if err == nil {
		err = l.checkFirstStep(s, o.MaxPixels)
	}
	if err != nil {
		return nil, nil, err
	}
	if s.collapse.field == nil {
		s.AcceptAsDrawn()
	}
	s.edited = append(s.edited, s.pixels.Bounds()) // the map may have been edited after the last step
	return s, save.Sections[gameTag], nil
}

// newLoader takes the limit on pixels both with its default, and as it was given.
func newLoader(sections codec.Sections, limits codec.Limits, givenPixels int64) *loader {
	// A body of one pixel takes about this much, with its contacts.
	const bytesPerPixel, leastBytes = 1 << 10, 1 << 20
	l := &loader{sections: sections, file: file{maxPixels: limits.MaxPixels}, bytesLeft: limits.MaxBytes}
	l.tooLong = fmt.Errorf("%w: it takes over %d bytes (LoadOptions.MaxBytes)", terrain.ErrTooLarge, limits.MaxBytes)
	if givenPixels > 0 && givenPixels < (limits.MaxBytes-leastBytes)/bytesPerPixel {
		l.bytesLeft = leastBytes + bytesPerPixel*givenPixels
		l.tooLong = fmt.Errorf("%w: it takes over %d bytes, too many for %d pixels (LoadOptions.MaxPixels)", terrain.ErrTooLarge, l.bytesLeft, givenPixels)
	}
	return l
}

// read parses a section as it inflates, so memory follows what is sound in it.
func (l *loader) read(tag string, parse func(*coder.Coder)) error {
	return codec.InSection(tag, codec.ReadBlock(l.sections[tag], func(r *bufio.Reader) error {
		limited := &io.LimitedReader{R: r, N: l.bytesLeft}
		c := coder.NewReader(limited)
		parse(c)
		l.bytesLeft, l.bytesRead = limited.N, l.bytesRead+l.bytesLeft-limited.N
		if c.Err != nil && limited.N == 0 {
			return l.tooLong
		}
		return c.Err
	}))
}

func (l *loader) readParts(s *Space) error {
	for _, p := range parts {
		optional, version := unicode.IsLower(rune(p.tag[0])), uint64(0)
		if (optional || p.empty != nil) && l.sections[p.tag] == nil {
			continue
		}
		err := l.read(p.tag, func(c *coder.Coder) {
			if version = c.Word(0); version == 0 || version > p.version {
				c.Fail("it has no known version")
				return
			}
			p.code(s, c, &l.file)
		})
		switch {
		case version > p.version && optional:
		case version > p.version:
			return fmt.Errorf("%w: section %q has version %d, and this release reads up to %d", terrain.ErrNewer, p.tag, version, p.version)
		case err != nil:
			return err
		}
	}
	return nil
}

// checkFirstStep refuses a space whose first step would cost far more than its save and the caller's limit
// account for. Bodies that share a piece take little room in a file, and may all lie on one spot.
func (l *loader) checkFirstStep(s *Space, givenPixels int64) error {
	var area int64
	for b := range s.bodies.All() {
		size := SpriteOf(b).Bounds().Size()
		area += int64(size.X) * int64(size.Y)
	}
	if givenPixels > 0 && area > givenPixels {
		return sprite.ErrTooManyPixels
	}
	const leastCells, pixelsPerCell = 1 << 14, 16
	if limit := leastCells + l.bytesRead + givenPixels/pixelsPerCell; s.bodies.Crowding(limit) > limit {
		return fmt.Errorf("%w: its bodies lie on top of each other, so a step would be very slow; to open it, set a high LoadOptions.MaxPixels", terrain.ErrTooLarge)
	}
	return nil
}
