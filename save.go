package crater

import (
	"bufio"
	"cmp"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// Save writes the space, options included, in the format of docs/save-format.md.
// A space that is loaded from it goes on with the same bits. It only reads the
// space. To keep an old file safe, write a new one and rename it.
func (s *Space) Save(w io.Writer, o *terrain.SaveOptions) error { return s.save(w, o, nil) }

// stateTag is the section for the state of a [Game]. Its lower case lets other readers skip it.
const stateTag = "game"

func (s *Space) save(w io.Writer, o *terrain.SaveOptions, state []byte) error {
	colors := o == nil || !o.NoPicture
	c := rigid.NewWriter()
	s.write(c, colors)

	editor := edit.Of(s.terrain)
	var kept picture.Picture
	if colors {
		kept = *editor.Picture()
	}
	sections := append(codec.SaveSections(editor.Store(), kept), codec.Section{Tag: codec.SpaceTag, Data: codec.PackBlock(c.Data)})
	if s.needsDebrisSection() {
		c = rigid.NewWriter()
		s.writeDebris(c, colors)
		sections = append(sections, codec.Section{Tag: debrisTag, Data: codec.PackBlock(c.Data)})
	}
	if state != nil {
		sections = append(sections, codec.Section{Tag: stateTag, Data: state})
	}
	return codec.WriteContainer(w, codec.SaveMagic, sections)
}

func (s *Space) write(c *rigid.Coder, colors bool) {
	s.rules.code(c)
	rigid.Bits(c, &s.clock)
	s.bodies.Write(c, colors)
}

// Load reads what [Space.Save] wrote, and nothing beyond it. It fails as
// [terrain.Load] does. A map's own save is [terrain.ErrFormat], as it has no options.
//
// LoadOptions.MaxPixels also limits the area of all the bodies' bounds together,
// and LoadOptions.MaxBytes their data, or the particles', once it is decompressed.
func Load(r io.Reader, o *terrain.LoadOptions) (*Space, error) {
	s, _, err := load(r, o)
	return s, err
}

// loadSnapshot reads the save of a space or of a game.
func loadSnapshot(r io.Reader, o *terrain.LoadOptions) (*Snapshot, error) {
	s, state, err := load(r, o)
	if err != nil {
		return nil, err
	}
	snapshot := s.Snapshot()
	snapshot.state = state
	return snapshot, nil
}

func load(r io.Reader, o *terrain.LoadOptions) (s *Space, state []byte, err error) {
	o = cmp.Or(o, new(terrain.LoadOptions))
	limits := codec.Limits{MaxPixels: o.MaxPixels, MaxBytes: o.MaxBytes}.WithDefaults()
	save, err := codec.Load(r, limits, codec.SpaceTag, debrisTag, stateTag)
	if err != nil {
		return nil, nil, err
	}
	if _, found := save.Sections[codec.SpaceTag]; !found {
		return nil, nil, fmt.Errorf("%w: this is the save of a map, not of a space; open it with terrain.Load", terrain.ErrFormat)
	}
	s, err = decodeSpace(wrapMap(edit.Assemble(&save.Store, save.Picture)), save.Sections, limits)
	return s, save.Sections[stateTag], err
}

func decodeSpace(m *terrain.Map, sections codec.Sections, limits codec.Limits) (*Space, error) {
	materials := edit.Of(m).Store().Rules
	c, r := openSection(sections[codec.SpaceTag], limits), newRules(nil, materials)
	if r.code(c); c.Err != nil {
		return nil, codec.InSection(codec.SpaceTag, c.Err)
	}
	var debris *rigid.Coder
	if block, found := sections[debrisTag]; found {
		debris = openSection(block, limits)
		if r.debris.code(debris, materials); debris.Err != nil {
			return nil, codec.InSection(debrisTag, debris.Err)
		}
	}
	s := newSpace(m, r)
	rigid.Bits(c, &s.clock)
	s.bodies.Read(c, limits.MaxPixels)
	if err := c.Finish(); err != nil {
		return nil, codec.InSection(codec.SpaceTag, err)
	}
	if debris != nil {
		if s.readDebris(debris); debris.Finish() != nil {
			return nil, codec.InSection(debrisTag, debris.Err)
		}
	}
	return s, nil
}

// openSection decompresses a block. If it cannot, the reader has already failed.
func openSection(block []byte, limits codec.Limits) *rigid.Coder {
	c := rigid.NewReader(nil)
	c.Err = codec.ReadBlock(block, func(r *bufio.Reader) (err error) {
		if c.Data, err = io.ReadAll(io.LimitReader(r, limits.MaxBytes)); int64(len(c.Data)) == limits.MaxBytes {
			return fmt.Errorf("%w: it takes %d bytes or more (LoadOptions.MaxBytes)", terrain.ErrTooLarge, limits.MaxBytes)
		}
		return err
	})
	return c
}

// code lists the rules' fields, to hash, write or read them.
func (r *rules) code(c *rigid.Coder) {
	c.Vec(&r.Gravity, maxGravity)
	r.codeMatter(c)
	c.Filter(&r.Filter)
	a := &r.anchors
	for _, flag := range [...]*bool{&r.NoSleep, &a.NoRock, &a.NoBottom, &a.Top, &a.Left, &a.Right} {
		c.Flag(flag)
	}
	rigid.Int(c, &r.settleAfter, 0, math.MaxInt32)
	rigid.Int(c, &r.maxBodies, 0, rigid.MaxBodies)
	rigid.Int(c, &a.MaxIslands, -1, math.MaxInt32)
	rigid.Int(c, &a.MaxPixels, math.MinInt64, math.MaxInt64)
	if n := c.Count(len(a.Points), math.MaxInt32); n != len(a.Points) {
		a.Points = make([]image.Point, n)
	}
	for i := range a.Points {
		rigid.Int(c, &a.Points[i].X, math.MinInt32, math.MaxInt32)
		rigid.Int(c, &a.Points[i].Y, math.MinInt32, math.MaxInt32)
	}
}

// codeMatter lists the materials whose matter is not the default.
func (r *rules) codeMatter(c *rigid.Coder) {
	var listed []uint8
	for material, matter := range r.Matter {
		if matter != defaultMatter {
			listed = append(listed, uint8(material))
		}
	}
	if n := c.Count(len(listed), len(r.Matter)); n != len(listed) {
		listed = make([]uint8, n)
	}
	for _, material := range listed {
		rigid.Bits(c, &material)
		m := &r.Matter[material]
		c.Float(&m.Friction, rigid.MaxFriction)
		c.Float(&m.Bounce, 1)
		c.Float(&m.Density, maxDensity)
		if m.Friction < 0 || m.Bounce < 0 || m.Density < minDensity {
			c.Fail("a material's friction, bounce or density is too low")
		}
	}
}
