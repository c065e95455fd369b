package terrain_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"runtime"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/pixel/runs"
	"github.com/crater2d/crater/terrain"
)

// allocated returns the bytes that f allocates, whether or not it keeps them.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// forgedDelta returns a delta that leaves m's hash as it is, with the given runs.
func forgedDelta(t *testing.T, m *terrain.Map, pixels, paint *runs.Encoder, colors int) []byte {
	base := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, m.Hash()), m.Hash())
	where := codec.PackBlock(paint.Finish(m.Bounds().Dy()))
	coat := append(append(codec.AppendNumbers(nil, len(where)), where...), codec.PackBlock(make([]byte, 4*colors))...)
	var out bytes.Buffer
	if err := codec.WriteContainer(&out, codec.DeltaMagic, []codec.Section{
		{Tag: "BASE", Data: base}, {Tag: "PIXL", Data: codec.PackBlock(pixels.Finish(m.Bounds().Dy()))}, {Tag: "coat", Data: coat},
	}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestADeltaThatColoursAPixelInEachTileIsRefused(t *testing.T) {
	m := must(terrain.New(20480, 4096, nil))(t)
	var paint runs.Encoder
	var row runs.Row
	for x := 0; x < 20480; x += 64 {
		row = row.Extend(x, 2).Extend(x+1, 0)
	}
	for y := 0; y < 4096; y += 64 {
		paint.Row(y, row)
	}
	delta := forgedDelta(t, m, new(runs.Encoder), &paint, 20480)
	var err error
	used := allocated(func() { err = m.ApplyDelta(delta, &terrain.LoadOptions{MaxPixels: 20480}) })
	if checkError(t, err, "scattered over more than 296 tiles"); !errors.Is(err, terrain.ErrTooLarge) || used > 10e6 {
		t.Errorf("%v, after allocating %d bytes", err, used)
	}
}

func TestADeltaOfRunsThatChangeNothingIsRefused(t *testing.T) {
	m := must(terrain.New(20480, 4096, nil))(t)
	for _, edges := range []int{1, 20480} {
		var pixels runs.Encoder
		row := make(runs.Row, edges)
		for x := range row {
			row[x].X = int32(x)
		}
		for y := range 4096 {
			pixels.Row(y, row)
		}
		delta := forgedDelta(t, m, &pixels, new(runs.Encoder), 0)
		var err error
		if used := allocated(func() { err = m.ApplyDelta(delta, &terrain.LoadOptions{MaxPixels: 1}) }); !errors.Is(err, terrain.ErrTooLarge) || used > 100e3 {
			t.Errorf("%d edges a row: %v, after allocating %d bytes", edges, err, used)
		}
	}
}

func TestAThinDeltaPassesALimitOfJustItsPixels(t *testing.T) {
	m := must(terrain.New(8192, 4096, nil))(t)
	from := m.Snapshot()
	added := must(m.Fill(terrain.Fill{Shape: bitmap.Capsule(image.Pt(0, 0), image.Pt(8000, 4000), 0)}))(t).Added
	client := from.Map()
	err := client.ApplyDelta(must(terrain.Delta(from, m.Snapshot(), nil))(t), &terrain.LoadOptions{MaxPixels: int64(added)})
	if err != nil || client.Hash() != m.Hash() {
		t.Errorf("a line of %d pixels: %v", added, err)
	}
}
