package level

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A cellRow is a run of global tile IDs, and the column and row of the first.
type cellRow struct {
	x, y  int
	cells []uint32
}

func (r *tiledReader) drawsLeftward() bool { return strings.HasPrefix(r.RenderOrder, "left") }
func (r *tiledReader) drawsUpward() bool   { return strings.HasSuffix(r.RenderOrder, "up") }

// readRows returns a tile layer's cells in the map's render order, which runs across its chunks.
func (r *tiledReader) readRows(l *tiledLayer) ([]cellRow, error) {
	whole := valueOr(l.XMLData, tiledData{Data: l.Data, Chunks: l.Chunks, Compression: l.Compression})
	chunks := whole.Chunks
	if len(chunks) == 0 && (!r.Infinite || !whole.isEmpty()) {
		whole.X, whole.Y, whole.Width, whole.Height = 0, 0, cmp.Or(l.Width, r.Width), cmp.Or(l.Height, r.Height)
		chunks = []*tiledData{&whole}
	}
	for _, chunk := range chunks {
		if err := r.checkChunk(l, chunk); err != nil {
			return nil, err
		}
	}
	var rows []cellRow
	for _, chunk := range chunks {
		cells, err := chunk.cells(whole.Encoding, whole.Compression)
		if err != nil {
			return nil, err
		}
		for y := range chunk.Height {
			rows = append(rows, cellRow{l.X + chunk.X, l.Y + chunk.Y + y, cells[y*chunk.Width:][:chunk.Width]})
		}
	}
	slices.SortStableFunc(rows, func(a, b cellRow) int {
		down, right := cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)
		if r.drawsUpward() {
			down = -down
		}
		if r.drawsLeftward() {
			right = -right
		}
		return cmp.Or(down, right)
	})
	return rows, nil
}

func (r *tiledReader) checkChunk(l *tiledLayer, c *tiledData) error {
	if err := checkRange("its place or size", l.X, l.Y, c.X, c.Y, c.Width, c.Height); err != nil {
		return err
	}
	if min(c.Width, c.Height) < 0 {
		return fmt.Errorf("a size of %d × %d cells is not possible", c.Width, c.Height)
	}
	const leastPerRow = 16 // A cellRow itself takes about as much memory.
	if err := r.cells.spend(int64(max(c.Width, leastPerRow)) * int64(c.Height)); err != nil {
		return err
	}
	x, y, w, h := int64(l.X+c.X), int64(l.Y+c.Y), int64(r.TileWidth), int64(r.TileHeight)
	return checkRange("its extent in pixels", x*w, y*h, (x+int64(c.Width))*w, (y+int64(c.Height))*h)
}

func (d *tiledData) isEmpty() bool {
	return len(d.Data) == 0 && len(d.Tiles) == 0 && len(bytes.TrimSpace(d.Text)) == 0
}

// cells decodes a chunk. The encoding is XML's: in JSON the type of the value tells it.
func (d *tiledData) cells(encoding, compression string) ([]uint32, error) {
	count := d.Width * d.Height
	switch {
	case bytes.HasPrefix(d.Data, []byte(`"`)):
		var text string
		if err := json.Unmarshal(d.Data, &text); err != nil {
			return nil, err
		}
		return unpackCells([]byte(text), compression, count)
	case len(d.Data) > 0:
		return parseJSONCells(d.Data, count)
	case encoding == "base64":
		return unpackCells(d.Text, compression, count)
	case encoding == "csv":
		return parseCells(d.Text, count)
	case encoding != "":
		return nil, fmt.Errorf("the encoding %.20q is not supported: %s", encoding, layerFormatAdvice)
	case len(d.Tiles) != count:
		return nil, wrongCellCount(len(d.Tiles), count)
	}
	cells := make([]uint32, count)
	for i, tile := range d.Tiles {
		cells[i] = tile.GID
	}
	return cells, nil
}

const layerFormatAdvice = "in Tiled's Map > Map Properties, set Tile Layer Format to CSV or to Base64 with zlib"

// unpackCells reads exactly count little-endian numbers, and never unpacks more.
func unpackCells(text []byte, compression string, count int) ([]uint32, error) {
	data, err := decodeBase64(text)
	if err != nil {
		return nil, err
	}
	var in io.Reader = bytes.NewReader(data)
	switch compression {
	case "":
	case "zlib":
		in, err = zlib.NewReader(in)
	case "gzip":
		in, err = gzip.NewReader(in)
	default:
		return nil, fmt.Errorf("%.20q compression is not supported: %s", compression, layerFormatAdvice)
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(in, 4*int64(count)+1))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("damaged %s data (%w)", compression, err)
	case len(data) > 4*count:
		return nil, fmt.Errorf("it has more than the %d cells that its size needs", count)
	case len(data) < 4*count:
		return nil, wrongCellCount(len(data)/4, count)
	}
	cells := make([]uint32, count)
	for i := range cells {
		cells[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return cells, nil
}

// decodeBase64 ignores white space, as Tiled indents its data and other tools wrap it.
func decodeBase64(text []byte) ([]byte, error) {
	text = slices.DeleteFunc(slices.Clone(text), func(c byte) bool { return c <= ' ' })
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return nil, errors.New("damaged base64 data")
	}
	return data, nil
}
