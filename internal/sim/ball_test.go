package sim

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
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

var ballTags = [...]string{"BALL", "ROPE", "SENS"}

// ropeScene has a ball in a sensor, on a rope that is tied to a body and bends round it.
func ropeScene(t testing.TB) *Space {
	m, err := terrain.New(100, 100, &terrain.Options{NoPicture: true})
	mask, maskErr := bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, 10, 10)))
	if err != nil || maskErr != nil {
		t.Fatal(err, maskErr)
	}
	s := New(m, NewRules().Seal(m))
	piece := &terrain.Piece{Mask: mask, Area: 100, Materials: []terrain.Material{terrain.Ground}}
	_, err = s.Add(piece, rigid.Placing{Pose: geom.Pose{Origin: collide.Vec{X: 50, Y: 30}, Axis: collide.Vec{X: 1}}, Spin: 0.3}, false)
	ball, ballErr := s.AddBall(Ball{Ball: move.Ball{Position: collide.Vec{X: 50, Y: 70}, Radius: 2, Mass: 1}})
	_, sensorErr := s.AddSensor(Sensor{Shape: collide.Circle{Center: collide.Vec{X: 50, Y: 50}, Radius: 40}.Shape()})
	if err != nil || ballErr != nil || sensorErr != nil || !s.Shoot(Thing{Ball: ball}, collide.Vec{Y: -50}, terrain.Filter{}) {
		t.Fatal(err, ballErr, sensorErr)
	}
	for range 10 {
		s.Step()
	}
	if s.Rope(Thing{Ball: ball}).Body(1) == 0 || len(s.sensors.visits) != 2 {
		t.Fatal("the rope does not bend, or the sensor is empty")
	}
	return s
}

// loadForged loads a save in which one word of a section is replaced, if it has that many. What loads
// must step, and save as something that loads again.
func loadForged(t testing.TB, from *Space, tag string, index int, word uint64) (exists, refused bool) {
	sections := codec.SaveSections(from.pixels, picture.Picture{})
	for _, p := range parts {
		if p.empty != nil && p.empty(from) {
			continue
		}
		c := coder.NewWriter()
		c.Word(p.version)
		if p.code(from, c, new(file)); p.tag == tag {
			if 8*index >= len(c.Data) {
				return false, false
			}
			binary.LittleEndian.PutUint64(c.Data[8*index:], word)
		}
		sections = append(sections, codec.Section{Tag: p.tag, Data: codec.PackBlock(c.Data)})
	}
	var data bytes.Buffer
	if err := codec.WriteContainer(&data, codec.SaveMagic, sections); err != nil {
		t.Fatal(err)
	}
	s, _, err := Load(&data, terrain.LoadOptions{})
	if err != nil {
		return true, true
	}
	for range 4 {
		s.Step()
	}
	data.Reset()
	if err := s.Save(&data, false, nil); err != nil {
		t.Fatal(err)
	}
	if again, _, err := Load(&data, terrain.LoadOptions{}); err != nil || again.Hash() != s.Hash() {
		t.Fatalf("with word %d of %s as %#x, the space does not load as it was saved: %v", index, tag, word, err)
	}
	return true, false
}

func TestAForgedBallRopeOrSensorIsRefusedOrHarmless(t *testing.T) {
	s := ropeScene(t)
	words := []uint64{0, 1, 1<<32 | 1, 1 << 28, math.MaxUint64, math.Float64bits(-16384), math.Float64bits(1e12), math.Float64bits(math.NaN())}
	for _, tag := range ballTags {
		refusals, tries := 0, 0
		for index := range 45 { // only free slots follow
			for _, word := range breadth.Share(words, index) {
				exists, refused := loadForged(t, s, tag, index, word)
				if exists {
					tries++
				}
				if refused {
					refusals++
				}
			}
		}
		if refusals == 0 || refusals == tries {
			t.Errorf("%s: %d of %d were refused", tag, refusals, tries)
		}
	}
}

func FuzzBallSections(f *testing.F) {
	s := ropeScene(f)
	f.Add(uint8(1), uint8(12), uint64(7))
	f.Fuzz(func(t *testing.T, tag, index uint8, word uint64) {
		loadForged(t, s, ballTags[int(tag)%len(ballTags)], int(index), word)
	})
}
