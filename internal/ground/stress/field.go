package stress

import (
	"image"
	"iter"
	"slices"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/ground/store"
)

// A Field is what analyses have found for each tile of a map. It never changes.
type Field struct {
	records    store.Table[record]
	generation uint64 // the table's epoch
	hash       uint64 // the sum of the records'
}

// ratioSteps is how finely a ratio is kept.
const ratioSteps = 256

// A record is for one tile.
type record struct {
	digest uint64 // of the pixels that were analysed

	allowances *allowances
	ratio      [across * across]uint16 // by cell: its stress over what it stands

	pins []image.Point // in reading order
	hash uint64
}

var blankRecord = record{allowances: &noAllowances} // never written

// NewField returns the field of a map of air.
func NewField(r *store.Rules) *Field { return &Field{records: store.NewTable[record](r)} }

// fork returns a copy to write.
func (f *Field) fork() *Field { return &Field{store.Share(&f.records), f.generation + 1, f.hash} }

func (f *Field) recordAt(place image.Point) *record {
	if r := f.records.At(place.X, place.Y); r != nil {
		return r
	}
	return &blankRecord
}

func (r *record) equal(o *record) bool {
	return r.digest == o.digest && r.ratio == o.ratio && *r.allowances == *o.allowances && slices.Equal(r.pins, o.pins)
}

// set copies a record.
func (f *Field) set(place image.Point, r *record) {
	old := f.recordAt(place)
	if r.equal(old) {
		return
	}
	var kept *record
	if f.hash -= old.hash; !r.equal(&blankRecord) {
		kept = &record{digest: r.digest, allowances: r.allowances, ratio: r.ratio, pins: append([]image.Point(nil), r.pins...)}
		c := coder.Coder{Hash: uint64(place.Y)<<32 | uint64(place.X)}
		kept.code(&c, place)
		kept.hash, f.hash = c.Hash, f.hash+c.Hash
	}
	f.records.Set(place, kept, f.generation)
}

// Hash returns a hash of all that f holds.
func (f *Field) Hash() uint64 { return f.hash }

// Ratio returns the greatest stress in a pixel's cell, over what that stands.
func (f *Field) Ratio(pixel image.Point) float64 {
	return float64(f.recordAt(store.PlaceOf(pixel)).ratio[cellIndex(pixel)]) / ratioSteps
}

// Places yields those of the tiles that were not air, in no useful order.
func (f *Field) Places() iter.Seq[image.Point] { return store.Occupied(&f.records) }

// Current reports whether a tile has the pixels that were analysed.
func (f *Field) Current(pixels *store.State, place image.Point) bool {
	return f.recordAt(place).digest == digestOf(pixels, place)
}

// digestOf returns a hash of a tile's static pixels, powder and liquid. It is 0 for none.
func digestOf(pixels *store.State, place image.Point) (sum uint64) {
	var buffer store.Plane
	t := pixels.TileAt(place)
	for m := range t.Materials() {
		if m == store.Air || !pixels.Solid.Sees(m) && !pixels.Liquid.Sees(m) {
			continue
		}
		for y, row := range t.MaterialRows(m, 0, store.TileSize, &buffer) {
			if row != 0 {
				sum += store.Scramble(row + uint64(int(m)<<store.TileShift|y+1)*0x9e3779b97f4a7c15)
			}
		}
	}
	return sum
}

// codeQuarters codes numbers four to a word.
func codeQuarters(c *coder.Coder, list []uint16) {
	for four := range slices.Chunk(list, 4) {
		var word uint64
		for i, number := range four {
			word |= uint64(number) << (16 * i)
		}
		word = c.Word(word)
		for i := range four {
			coder.Assign(c, &four[i], uint16(word>>(16*i)))
		}
	}
}

func (r *record) code(c *coder.Coder, place image.Point) {
	coder.Bits(c, &r.digest)
	codeQuarters(c, r.ratio[:])
	r.allowances.code(c)
	area := store.TileBounds(place)
	for i := range c.Each(len(r.pins), store.TileArea) {
		pin := coder.Entry(&r.pins, i)
		coder.Int(c, &pin.X, area.Min.X, area.Max.X-1)
		coder.Int(c, &pin.Y, area.Min.Y, area.Max.Y-1)
	}
}

// Code writes a field, or reads into a new one.
func (f *Field) Code(c *coder.Coder, r *store.Rules) {
	places := store.InReadingOrder(f.Places())
	CodePlaces(c, &places, r)
	for _, place := range places {
		if !c.Reading() {
			f.recordAt(place).code(c, place)
			continue
		}
		read := record{allowances: new(allowances)}
		if read.code(c, place); c.Err != nil {
			return
		}
		if *read.allowances == noAllowances {
			read.allowances = &noAllowances
		}
		f.set(place, &read)
	}
}
