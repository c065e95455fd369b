package crater

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// addForgeries seeds f with a section, and with copies that each have one word replaced.
// Random changes are slow to reach the fields deep in a section.
func addForgeries(f *testing.F, section []byte) {
	f.Add(section)
	for at := 0; at+8 <= len(section); at += 8 {
		for _, word := range []uint64{0, 1, 48, 1<<32 | 1, math.MaxUint64, math.Float64bits(-1e6)} {
			forged := bytes.Clone(section)
			binary.LittleEndian.PutUint64(forged[at:], word)
			f.Add(forged)
		}
	}
}

// refused reports whether a section failed to load, which must be for a documented cause.
func refused(t *testing.T, err error) bool {
	t.Helper()
	if err != nil && !errors.Is(err, terrain.ErrDamaged) && !errors.Is(err, terrain.ErrTooLarge) {
		t.Fatalf("an error of no known kind: %v", err)
	}
	return err != nil
}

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
		addForgeries(f, c.Data)
	}
	level := floor.Snapshot()
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := decodeSpace(level.Map(), codec.Sections{codec.SpaceTag: append([]byte{0}, data...)}, codec.Limits{MaxPixels: 1 << 16, MaxBytes: 1 << 20})
		if refused(t, err) {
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
