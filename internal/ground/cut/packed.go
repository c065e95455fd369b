package cut

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Packed is a set of pixels in little memory, such as what a large cut removed. A
// whole tile takes a few bytes, and none much more than a bit a pixel. The zero
// value is empty.
//
// Each tile is its place, and then its rows. A row is stored as its XOR with the
// row above, which is mostly clear: one byte for a stretch of unchanged rows, or a
// count and the positions where the XOR changes from bit to bit, or the raw word.
type Packed struct {
	data  []byte
	place image.Point // of the last tile
}

// The first byte of a row is a count of positions below rawRow, or rawRow, or
// sameRows plus a number of unchanged rows.
const (
	rawRow   = 8
	sameRows = rawRow
)

// Reset empties p, and frees its memory if that is over keep bytes.
func (p *Packed) Reset(keep int) {
	if cap(p.data) > keep {
		p.data = nil
	}
	p.data, p.place = p.data[:0], image.Point{}
}

// Add adds pixels of one tile. A place may come more than once.
func (p *Packed) Add(place image.Point, pixels *store.Plane) {
	data := binary.AppendVarint(binary.AppendVarint(p.data, int64(place.X-p.place.X)), int64(place.Y-p.place.Y))
	var above uint64
	for y := 0; y < store.TileSize; {
		start := y
		for y < store.TileSize && pixels[y] == above {
			y++
		}
		if y > start {
			data = append(data, byte(sameRows+y-start))
			continue
		}
		changed := pixels[y] ^ above
		edges := changed ^ changed<<1
		if n := bits.OnesCount64(edges); n < rawRow {
			data = append(data, byte(n))
			for x := range grid.Bits(edges) {
				data = append(data, byte(x))
			}
		} else {
			data = binary.LittleEndian.AppendUint64(append(data, rawRow), changed)
		}
		above, y = pixels[y], y+1
	}
	p.data, p.place = data, place
}

// AddGrid adds the set pixels of g that lie in the tiles over r. buffer is scratch.
func (p *Packed) AddGrid(g *grid.Grid, r image.Rectangle, buffer *store.Plane) {
	for place := range store.TilesOver(r) {
		if corner := store.Corner(place); g.Read(buffer[:], corner.X, corner.Y) != 0 {
			p.Add(place, buffer)
		}
	}
}

// Each unpacks the tiles into buffer one by one, in the order that they were added.
func (p *Packed) Each(buffer *store.Plane, yield func(place image.Point, pixels *store.Plane)) {
	var place image.Point
	for data := p.data; len(data) > 0; {
		dx, n := binary.Varint(data)
		dy, k := binary.Varint(data[n:])
		place = place.Add(image.Pt(int(dx), int(dy)))
		data = unpackRows(data[n+k:], buffer)
		yield(place, buffer)
	}
}

func unpackRows(data []byte, pixels *store.Plane) (rest []byte) {
	var row uint64
	for y := 0; y < store.TileSize; {
		head, repeats := int(data[0]), 1
		data = data[1:]
		switch {
		case head > sameRows:
			repeats = head - sameRows
		case head == rawRow:
			row, data = row^binary.LittleEndian.Uint64(data), data[8:]
		default:
			for _, x := range data[:head] {
				row ^= ^uint64(0) << x // flips every bit from x on
			}
			data = data[head:]
		}
		for range repeats {
			pixels[y] = row
			y++
		}
	}
	return data
}
