package crater

import (
	"bytes"
	"errors"
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/codec"
	"github.com/crater2d/crater/internal/rigid"
	"github.com/crater2d/crater/terrain"
)

// FuzzLoad feeds the space's own section, past the checksum and the compression.
// Whatever loads must step without a panic or a NaN, and save again.
func FuzzLoad(f *testing.F) {
	floor, err := terrain.New(96, 64, &terrain.Options{MaterialAt: func(_, y int) terrain.Material { return terrain.Material(y / 48) }})
	if err != nil {
		f.Fatal(err)
	}
	s := NewSpace(floor, &Options{Gravity: collide.Vec{Y: 0.2}})
	for i, shape := range []bitmap.Shape{bitmap.Disc(image.Point{}, 5), bitmap.Rect(image.Rect(0, 0, 9, 3)), bitmap.Rect(image.Rect(0, 0, 4, 4))} {
		mask, _ := bitmap.FromShape(shape)
		piece := terrain.PieceFromImage(mask.Image(), terrain.Ground)
		if _, err := s.Add(Body{Piece: piece, Position: collide.Vec{X: float64(20 + i/2*40), Y: float64(42 - 7*i)}}); err != nil {
			f.Fatal(err)
		}
		for range 25 {
			s.Step()
		}
		c := rigid.NewWriter()
		s.write(c, i == 0)
		f.Add(c.Data)
	}
	level := floor.Snapshot()
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := decodeSpace(level.Map(), codec.Sections{codec.SpaceTag: append([]byte{0}, data...)}, codec.Limits{MaxPixels: 1 << 16, MaxBytes: 1 << 20})
		if err != nil {
			return
		}
		for range 4 {
			s.Step()
		}
		for id, b := range s.Bodies() {
			if !b.Position.Valid() || !b.Velocity.Valid() || math.IsNaN(b.Spin) {
				t.Fatalf("body %x is %+v", id, b)
			}
		}
		var file bytes.Buffer
		if err := s.Save(&file, nil); err != nil {
			t.Fatal(err)
		}
		// Forged impulses may grow past what a reader allows.
		if again, err := Load(&file, nil); err != nil && !errors.Is(err, terrain.ErrDamaged) || err == nil && again.Hash() != s.Hash() {
			t.Fatalf("it does not load again: %v", err)
		}
	})
}
