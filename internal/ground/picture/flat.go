package picture

import (
	"encoding/binary"
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// A tile is flat if each of its pixels shows just the colour of its material. One with up to
// three materials is drawn as an image of two bit planes and a palette, in a single pass.

// An alphaForm says whether colours are multiplied by their alpha.
type alphaForm bool

const straight, premultiplied alphaForm = false, true

// A palette has four colours, as the bytes of a row. The first is air's.
type palette [4 * 4]uint8

// drawFlat overwrites a part of one tile, at the start of pix, if that is flat. It reports whether it is.
func (p *Picture) drawFlat(pix []uint8, stride int, s *store.State, part image.Rectangle, form alphaForm) bool {
	t := s.TileAt(store.PlaceOf(part.Min))
	if !p.isBare(s, part) {
		return false
	}
	var colors palette
	var odd, high store.Filter // hide the materials whose place in the palette has that bit
	index := 0
	for m := range t.Materials() {
		if index++; index == len(colors)/4 || s.Substances[m].Texture != nil {
			return false
		}
		if pixels.Put(colors[:], index, s.Substances[m].Color); index&1 != 0 {
			odd.Hide(m)
		}
		if index&2 != 0 {
			high.Hide(m)
		}
	}
	if form == premultiplied {
		pixels.Premultiply(colors[:], colors[:])
	}
	var buffers [2]store.Plane
	odd, high = odd.Not(), high.Not()
	top, bottom := store.RowsOf(part)
	lows, highs := t.Rows(&odd, top, bottom, &buffers[0])[top:bottom], t.Rows(&high, top, bottom, &buffers[1])[top:bottom]
	pairs, left, width := colors.pairs(), part.Min.X&store.TileMask, 4*part.Dx()
	var whole [4 * store.TileSize]uint8
	for y, low := range lows {
		if row := pix[y*stride:][:width]; width == len(whole) {
			expand((*[len(whole)]uint8)(row), low, highs[y], &pairs)
		} else {
			expand(&whole, low>>left, highs[y]>>left, &pairs)
			copy(row, whole[:])
		}
	}
	return true
}

// isBare reports whether a part of one tile is sure to show no art, paint, scorch, cloud or backdrop.
func (p *Picture) isBare(s *store.State, part image.Rectangle) bool {
	place := store.PlaceOf(part.Min)
	if s.PaintAt(place) != nil || p.mayScorch(s, place) {
		return false
	}
	if a := p.Art; a != nil {
		// Ground that coloured art has left transparent does not show its material.
		original := a.original.TileAt(place)
		if a.colors.At(place.X, place.Y) != nil || original != nil && (a.colored || p.Style.Backdrop != nil) {
			return false
		}
	}
	return !mayBeCloudy(s, part)
}

// pairs returns the bytes of two pixels, by their two low bits and then their two high ones.
func (p *palette) pairs() (pairs [16]uint64) {
	for i := range pairs {
		first, second := i&1|i>>1&2, i>>1&1|i>>2&2
		pairs[i] = uint64(binary.LittleEndian.Uint32(p[4*first:])) | uint64(binary.LittleEndian.Uint32(p[4*second:]))<<32
	}
	return pairs
}

// expand writes a row of pixels from the two bits of each one's place in a palette.
func expand(row *[4 * store.TileSize]uint8, low, high uint64, pairs *[16]uint64) {
	if low|high == 0 {
		clear(row[:])
		return
	}
	// Each nibble of these picks a pair: the first of four pixels, or the second.
	const alternate = 0x3333333333333333
	first, second := low&alternate|high&alternate<<2, low>>2&alternate|high&^alternate
	for i := 0; i < len(row); i, first, second = i+64, first>>16, second>>16 {
		sixteen := (*[64]uint8)(row[i : i+64])
		binary.LittleEndian.PutUint64(sixteen[0:], pairs[first&15])
		binary.LittleEndian.PutUint64(sixteen[8:], pairs[second&15])
		binary.LittleEndian.PutUint64(sixteen[16:], pairs[first>>4&15])
		binary.LittleEndian.PutUint64(sixteen[24:], pairs[second>>4&15])
		binary.LittleEndian.PutUint64(sixteen[32:], pairs[first>>8&15])
		binary.LittleEndian.PutUint64(sixteen[40:], pairs[second>>8&15])
		binary.LittleEndian.PutUint64(sixteen[48:], pairs[first>>12&15])
		binary.LittleEndian.PutUint64(sixteen[56:], pairs[second>>12&15])
	}
}
