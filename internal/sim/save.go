package sim

import (
	"io"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// A save is that of the map, and a section for each other part of the state. Each of those
// is a block of words, of which the first is its version. docs/save-format.md defines them.

// A part is one such section.
type part struct {
	tag     string
	version uint64 // that is written, and the latest that is read

	// empty, unless it is nil, reports that the part holds nothing. A save then leaves it out.
	empty func(*Space) bool

	// code writes or reads it. A release that raises the version must still read the older ones here.
	code func(s *Space, c *coder.Coder, f *file)
}

// file is what the parts of one save share.
type file struct {
	colors    bool  // in writing
	maxPixels int64 // in reading
	shapes    []*rigid.Shape
}

// parts are in the order in which they must be read. A tag in lower case may be skipped.
var parts = [...]part{
	{codec.SpaceTag, 1, nil, func(s *Space, c *coder.Coder, _ *file) {
		if s.rules.code(c); c.Reading() && c.Err == nil {
			s.adopt(s.rules.Seal(s.terrain))
		}
	}},
	{"CHEM", 1, func(s *Space) bool { return s.rules.Chemistry.table == nil }, func(s *Space, c *coder.Coder, _ *file) { s.codeReactions(c) }},
	{"TIME", 1, nil, func(s *Space, c *coder.Coder, _ *file) { s.codeClock(c) }},
	{"EDIT", 1, nil, func(s *Space, c *coder.Coder, _ *file) {
		losses := s.pixels.AppendLosses(nil)
		if s.codeEdits(c, &losses); c.Reading() {
			s.pixels.TrackLosses(losses)
		}
	}},
	{"SHAP", 1, nil, func(s *Space, c *coder.Coder, f *file) {
		if c.Reading() {
			f.shapes = s.readShapes(c, f.maxPixels, true)
		} else {
			s.writeShapes(c, f.colors)
		}
	}},
	{"LAGS", 1, (*Space).nothingLags, (*Space).codeBases},
	{bodiesTag, 1, nil, func(s *Space, c *coder.Coder, f *file) {
		if c.Reading() {
			s.bodies.Read(c, f.shapes, f.maxPixels)
		} else {
			s.bodies.Write(c)
		}
	}},
	{"WALK", 1, nil, func(s *Space, c *coder.Coder, _ *file) { s.codeWalkers(c) }},
	{"JOIN", 1, nil, func(s *Space, c *coder.Coder, _ *file) { s.bodies.CodeJoints(c) }},
	{"warm", 1, nil, func(s *Space, c *coder.Coder, _ *file) { s.bodies.CodeCache(c) }},
	{"BALL", 1, nil, func(s *Space, c *coder.Coder, _ *file) { s.balls.code(c, (*Ball).code) }},
	{"ROPE", 1, nil, func(s *Space, c *coder.Coder, _ *file) { s.codeRopes(c) }},
	{"SENS", 1, nil, func(s *Space, c *coder.Coder, _ *file) { s.sensors.code(c) }},
	{"BEND", 1, func(s *Space) bool { return len(s.strains) == 0 }, func(s *Space, c *coder.Coder, _ *file) { s.codeStrains(c) }},
	{"STRS", 1, func(s *Space) bool { return s.collapse.field == nil }, func(s *Space, c *coder.Coder, _ *file) { s.codeCollapse(c) }},
	{"LIQD", 1, (*Space).liquidRests, func(s *Space, c *coder.Coder, _ *file) { s.codeLiquid(c) }},
	{"PART", 1, nil, func(s *Space, c *coder.Coder, f *file) { s.codeParticles(c, f.colors) }},
}

// bodiesTag is a section that format 1 does not have.
const bodiesTag = "BODY"

// gameTag is the section for the state of a game, which is not in words.
const gameTag = "game"

// Save writes the space, and the state of a game unless that is nil. It only reads the space.
func (s *Space) Save(w io.Writer, colors bool, game []byte) error {
	var kept picture.Picture
	if colors {
		kept = *edit.Of(s.terrain).Picture()
	}
	sections := codec.SaveSections(s.pixels, kept)
	for _, p := range parts {
		if p.empty != nil && p.empty(s) {
			continue
		}
		c := coder.NewWriter()
		c.Word(p.version)
		p.code(s, c, &file{colors: colors})
		sections = append(sections, codec.Section{Tag: p.tag, Data: codec.PackWords(c.Data)})
	}
	if game != nil {
		sections = append(sections, codec.Section{Tag: gameTag, Data: game})
	}
	return codec.WriteContainer(w, codec.SaveMagic, sections)
}
