package runs

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

func decodeAll(data []byte, width, height int) ([]Row, error) {
	rows := make([]Row, height)
	return rows, Decode(bytes.NewReader(data), width, height, width, func(y int, row Row) error {
		rows[y] = slices.Clone(row)
		return nil
	})
}

func checkRoundTrip(t rapid.TB, rows []Row, width int) {
	var e Encoder
	for y, row := range rows {
		if len(row) > 0 {
			e.Row(y, row)
		}
	}
	got, err := decodeAll(e.Finish(len(rows)), width, len(rows))
	if err != nil || !slices.EqualFunc(got, rows, slices.Equal) {
		t.Fatalf("%v came back as %v: %v", rows, got, err)
	}
}

func TestImagesSurvive(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		bounds, values := image.Rect(0, 0, 1+random.IntN(600), 1+random.IntN(30)), map[image.Point]uint16{}
		for _, value := range []uint16{1, 2, MaxValue, 0} {
			reference.Scribble(random, bounds, func(p image.Point, _ bool) { values[p] = value })
		}
		rows := make([]Row, bounds.Dy())
		for p := range reference.Points(bounds) {
			rows[p.Y] = rows[p.Y].Extend(p.X, values[p])
		}
		checkRoundTrip(t, rows, bounds.Dx())
	})
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte{fresh, 3, 1, fresh, 9, 0, end, follow + 1, rest, skip, end, repeat, 5})
	f.Fuzz(func(t *testing.T, data []byte) {
		const width = 300
		rows, err := decodeAll(data, width, 8)
		for _, row := range rows {
			for i, e := range row {
				if e.X < 0 || e.X >= width || e.Value > MaxValue || i > 0 && e.X <= row[i-1].X {
					t.Fatalf("malformed row %v", row)
				}
			}
		}
		if err == nil {
			checkRoundTrip(t, rows, width)
		}
	})
}
