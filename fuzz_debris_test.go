package crater

import (
	"bytes"
	"errors"
	"image"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// FuzzLoadDebris is FuzzLoad for the section of particles and waterlines.
func FuzzLoadDebris(f *testing.F) {
	const sand, water = 3, 4
	pond, err := terrain.New(96, 64, &terrain.Options{
		Materials:  map[terrain.Material]terrain.Substance{sand: {Phase: terrain.Powder}, water: {Phase: terrain.Liquid}},
		MaterialAt: func(_, y int) terrain.Material { return [...]terrain.Material{0, 0, water, terrain.Ground}[y/16] },
	})
	if err != nil {
		f.Fatal(err)
	}
	s := NewSpace(pond, &Options{Gravity: collide.Vec{Y: 0.2}, Debris: Debris{Share: 0.2, Splash: 0.2, Powder: map[terrain.Material]terrain.Material{1: sand}}})
	mask, _ := bitmap.FromShape(bitmap.Disc(image.Point{}, 5))
	if _, err := s.Add(Body{Piece: &terrain.Piece{Mask: mask}, Position: collide.Vec{X: 20, Y: 32}}); err != nil {
		f.Fatal(err)
	}
	if _, err := s.Blast(terrain.Blast{Center: image.Pt(60, 48), Radius: 3, Area: true}, 3); err != nil {
		f.Fatal(err)
	}
	s.Step()
	for _, colors := range []bool{false, true} {
		c := rigid.NewWriter()
		s.writeDebris(c, colors)
		addForgeries(f, c.Data)
	}
	bodies, level := rigid.NewWriter(), pond.Snapshot()
	s.write(bodies, false)
	f.Fuzz(func(t *testing.T, data []byte) {
		sections := codec.Sections{codec.SpaceTag: append([]byte{0}, bodies.Data...), debrisTag: append([]byte{0}, data...)}
		s, err := decodeSpace(level.Map(), sections, codec.Limits{MaxPixels: 1 << 16, MaxBytes: 1 << 20})
		if refused(t, err) {
			return
		}
		for range 4 {
			s.Step()
		}
		var file bytes.Buffer
		if err := s.Save(&file, nil); err != nil {
			t.Fatal(err)
		}
		for p := range s.Particles() {
			if !p.Position.Valid() || !p.Velocity.Valid() {
				t.Fatalf("a particle is %+v", p)
			}
		}
		// A forged particle may fly past what a reader allows.
		if again, err := Load(&file, nil); err != nil && !errors.Is(err, terrain.ErrDamaged) || err == nil && again.Hash() != s.Hash() {
			t.Fatalf("it does not load again: %v", err)
		}
	})
}
