package sim

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// walkerScene has a walker that pushes a crate, and another on its head.
func walkerScene(t testing.TB) *Space {
	m, err := terrain.New(64, 64, &terrain.Options{
		NoPicture: true, Materials: map[terrain.Material]terrain.Substance{3: {Phase: terrain.Powder}},
		MaterialAt: func(_, y int) terrain.Material { return terrain.Material(y / 60) },
	})
	if err != nil {
		t.Fatal(err)
	}
	rules := NewRules()
	rules.Gravity.Y = 0.15
	s, mask := New(m, rules.Seal(m)), bitmap.New(image.Rect(0, 0, 10, 10))
	if err := mask.Fill(bitmap.Rect(mask.Bounds())); err != nil {
		t.Fatal(err)
	}
	at := rigid.Placing{Pose: geom.Pose{Origin: collide.Vec{X: 25, Y: 55}, Axis: collide.Vec{X: 1}}, Traits: rigid.Traits{GravityScale: 1}}
	if _, err := s.Add(&terrain.Piece{Mask: mask, Materials: []terrain.Material{terrain.Ground}}, at, false); err != nil {
		t.Fatal(err)
	}
	for i := range 2 {
		id, err := s.AddWalker(move.Walker{Body: image.Rect(10, 48-12*i, 16, 60-12*i), StepUp: 2, Sense: true})
		if err != nil {
			t.Fatal(err)
		}
		s.Walk(id, float64(1-i))
	}
	for range 8 {
		s.Step()
	}
	return s
}

// loadWithWalkerWord loads a save in which one word of the walkers' section is replaced. What
// loads must step, and save as something that loads again. It reports whether the save was refused.
func loadWithWalkerWord(t testing.TB, from *Space, index int, word uint64) (refused bool) {
	sections := codec.SaveSections(from.pixels, picture.Picture{})
	for _, p := range parts {
		if p.empty != nil && p.empty(from) {
			continue
		}
		c := coder.NewWriter()
		c.Word(p.version)
		if p.code(from, c, new(file)); p.tag == "WALK" {
			binary.LittleEndian.PutUint64(c.Data[8*(index%(len(c.Data)/8)):], word)
		}
		sections = append(sections, codec.Section{Tag: p.tag, Data: codec.PackBlock(c.Data)})
	}
	var data bytes.Buffer
	if err := codec.WriteContainer(&data, codec.SaveMagic, sections); err != nil {
		t.Fatal(err)
	}
	s, _, err := Load(&data, terrain.LoadOptions{})
	if err != nil {
		return true
	}
	for range 4 {
		s.Step()
	}
	data.Reset()
	if err := s.Save(&data, false, nil); err != nil {
		t.Fatal(err)
	}
	if again, _, err := Load(&data, terrain.LoadOptions{}); err != nil || again.Hash() != s.Hash() {
		t.Fatalf("with word %d as %#x, the space does not load as it was saved: %v", index, word, err)
	}
	for _, w := range slices.Collect(s.Walkers()) {
		s.RemoveWalker(w.ID)
		s.Step()
	}
	return false
}

func TestAForgedWalkerIsRefusedOrHarmless(t *testing.T) {
	s, c := walkerScene(t), coder.NewWriter()
	for w := range s.Walkers() {
		w.code(c)
	}
	refused, tried := 0, 0
	for index := range len(c.Data)/8 + 8 {
		for _, word := range breadth.Share([]uint64{0, 1, 19, 1<<32 | 1, 2<<32 | 1, math.MaxInt32, math.MaxUint64, math.Float64bits(-256), math.Float64bits(1e60), math.Float64bits(math.NaN())}, index) {
			if tried++; loadWithWalkerWord(t, s, index, word) {
				refused++
			}
		}
	}
	if refused == 0 || refused == tried {
		t.Errorf("%d of %d were refused", refused, tried)
	}
}

func FuzzWalkerSection(f *testing.F) {
	s := walkerScene(f)
	f.Add(uint8(5), uint64(7))
	f.Fuzz(func(t *testing.T, index uint8, word uint64) { loadWithWalkerWord(t, s, int(index), word) })
}
