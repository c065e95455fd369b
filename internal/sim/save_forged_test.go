package sim_test

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// ropeScene has a ball in a sensor, on a rope that is tied to a body and bends round it.
func ropeScene(t testing.TB) *sim.Space {
	m, err := terrain.New(100, 100, &terrain.Options{NoPicture: true})
	mask, maskErr := bitmap.FromShape(bitmap.Rect(image.Rect(0, 0, 10, 10)))
	if err != nil || maskErr != nil {
		t.Fatal(err, maskErr)
	}
	s := sim.New(m, sim.NewRules().Seal(m))
	piece := &terrain.Piece{Mask: mask, Area: 100, Materials: []terrain.Material{terrain.Ground}}
	_, err = s.Add(piece, rigid.Placing{Pose: geom.Pose{Origin: collide.Vec{X: 50, Y: 30}, Axis: collide.Vec{X: 1}}, Spin: 0.3}, false)
	ball, ballErr := s.AddBall(sim.Ball{Ball: move.Ball{Position: collide.Vec{X: 50, Y: 70}, Radius: 2, Mass: 1}})
	sensor, sensorErr := s.AddSensor(sim.Sensor{Shape: collide.Circle{Center: collide.Vec{X: 50, Y: 50}, Radius: 40}.Shape()})
	if err != nil || ballErr != nil || sensorErr != nil || !s.Shoot(sim.Thing{Ball: ball}, collide.Vec{Y: -50}, terrain.Filter{}) {
		t.Fatal(err, ballErr, sensorErr)
	}
	for range 10 {
		s.Step()
	}
	if s.Rope(sim.Thing{Ball: ball}).Body(1) == 0 || len(slices.Collect(s.Inside(sensor))) != 2 {
		t.Fatal("the rope does not bend, or the sensor is empty")
	}
	return s
}

// walkerScene has a walker that pushes a crate, and another on its head.
func walkerScene(t testing.TB) *sim.Space {
	m, err := terrain.New(64, 64, &terrain.Options{
		NoPicture: true, Materials: map[terrain.Material]terrain.Substance{3: {Phase: terrain.Powder}},
		MaterialAt: func(_, y int) terrain.Material { return terrain.Material(y / 60) },
	})
	if err != nil {
		t.Fatal(err)
	}
	rules := sim.NewRules()
	rules.Gravity.Y = 0.15
	s, mask := sim.New(m, rules.Seal(m)), bitmap.New(image.Rect(0, 0, 10, 10))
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

// A forger replaces words in one section of a save.
type forger struct {
	sections []codec.Section
	target   int    // among those
	content  []byte // of the target, unpacked
}

func newForger(s *sim.Space, tag string) (f forger) {
	var file bytes.Buffer
	scenes.Must(0, s.Save(&file, false, nil))
	for file.Next(len(codec.SaveMagic) + 2); !bytes.HasPrefix(file.Bytes(), []byte("END ")); {
		section := codec.Section{Tag: string(file.Next(4))}
		section.Data = file.Next(int(binary.LittleEndian.Uint32(file.Next(4))))
		f.sections = append(f.sections, section)
	}
	f.target = slices.IndexFunc(f.sections, func(s codec.Section) bool { return s.Tag == tag })
	scenes.Must(0, codec.ReadBlock(f.sections[f.target].Data, func(r *bufio.Reader) (err error) {
		f.content, err = io.ReadAll(r)
		return err
	}))
	return f
}

// forgers returns one for each section of the things that a space moves besides its bodies.
func forgers(t testing.TB) []forger {
	ropes := ropeScene(t)
	return []forger{newForger(walkerScene(t), "WALK"), newForger(ropes, "BALL"), newForger(ropes, "ROPE"), newForger(ropes, "SENS")}
}

// refuses reports whether a save with another word is refused. If not, it must step, and save as something that loads again.
func (f forger) refuses(t testing.TB, index int, word uint64) bool {
	const stored = 0 // the method of a block that is not compressed
	block, sections := append([]byte{stored}, f.content...), slices.Clone(f.sections)
	binary.LittleEndian.PutUint64(block[1+8*index%len(f.content):], word)
	sections[f.target].Data = block
	var file bytes.Buffer
	scenes.Must(0, codec.WriteContainer(&file, codec.SaveMagic, sections))
	s, _, err := sim.Load(&file, terrain.LoadOptions{})
	if err != nil {
		return true
	}
	for range 4 {
		s.Step()
	}
	file.Reset()
	scenes.Must(0, s.Save(&file, false, nil))
	if again, _, err := sim.Load(&file, terrain.LoadOptions{}); err != nil || again.Hash() != s.Hash() {
		t.Fatalf("with word %d of %s as %#x, the space does not load as it was saved: %v", index, sections[f.target].Tag, word, err)
	}
	for _, w := range slices.Collect(s.Walkers()) {
		s.RemoveWalker(w.ID)
		s.Step()
	}
	return false
}

func TestAForgedWalkerBallRopeOrSensorIsRefusedOrHarmless(t *testing.T) {
	words := []uint64{
		0, 1, 19, 1<<32 | 1, 2<<32 | 1, 1 << 28, math.MaxInt32, math.MaxUint64, math.Float64bits(math.NaN()),
		math.Float64bits(-256), math.Float64bits(-16384), math.Float64bits(1e12), math.Float64bits(1e60),
	}
	for _, f := range forgers(t) {
		refused, tried := 0, 0
		used := len(bytes.TrimRight(f.content, "\x00"))/8 + 8 // only free slots follow
		for index := range min(used, len(f.content)/8) {
			for _, word := range breadth.Share(words, index) {
				if tried++; f.refuses(t, index, word) {
					refused++
				}
			}
		}
		if refused == 0 || refused == tried {
			t.Errorf("%s: %d of %d were refused", f.sections[f.target].Tag, refused, tried)
		}
	}
}

func FuzzForgedSection(f *testing.F) {
	all := forgers(f)
	f.Add(uint8(0), uint8(5), uint64(7))
	f.Add(uint8(2), uint8(12), uint64(7))
	f.Fuzz(func(t *testing.T, section, index uint8, word uint64) {
		all[int(section)%len(all)].refuses(t, int(index), word)
	})
}
