package determinism

import (
	"bytes"
	"encoding/binary"
	"hash"
	"hash/fnv"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/collide3"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

const (
	// goldenTerrain comes from integer edits alone, and must never change.
	goldenTerrain = 0xa586c705c9ee4259
	// goldenScene has floats in it. A release may change it, for all platforms alike.
	goldenScene = 0xb429b5d033ad89
)

const width, height, steel = 640, 400, terrain.Material(3)

type scene struct {
	t      *testing.T
	source *rand.PCG
	sum    hash.Hash64
	m      *terrain.Map
	events map[string]int
}

func newScene(t *testing.T) *scene {
	s := &scene{t: t, source: rand.NewPCG(7, 11), sum: fnv.New64a(), events: map[string]int{}}
	var err error
	s.m, err = terrain.New(width, height, &terrain.Options{
		Materials: map[terrain.Material]terrain.Substance{steel: {Hardness: 5}},
		Style:     terrain.Style{ScorchWidth: 4},
		MaterialAt: func(x, y int) terrain.Material {
			switch hill := (x%200 - 100) * (x%200 - 100) / 90; {
			case x < 4 || x >= width-4 || y >= height-4:
				return terrain.Rock
			case y < 120+hill && (x%32 > 3 || y < 60):
				return terrain.Air // but for posts, which are easily cut down
			case (x/9+y/7)%13 == 0:
				return steel
			}
			return terrain.Ground
		},
	})
	s.check(err)
	return s
}

func (s *scene) check(err error) {
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) below(n int) int { return int(s.source.Uint64() % uint64(n)) }

// between divides by a prime, so that its results use every bit and round.
func (s *scene) between(lo, hi int) float64 { return float64(lo*997+s.below((hi-lo)*997)) / 997 }

func (s *scene) pixel() image.Point { return image.Pt(s.below(width), s.below(height)) }

func (s *scene) vec(lo, hi int) collide.Vec {
	return collide.Vec{X: s.between(lo, hi), Y: s.between(lo, hi)}
}

func (s *scene) vec3(lo, hi int) collide3.Vec {
	return collide3.Vec{X: s.between(lo, hi), Y: s.between(lo, hi), Z: s.between(lo, hi)}
}

func (s *scene) note(values ...uint64) { s.check(binary.Write(s.sum, binary.LittleEndian, values)) }

func (s *scene) noteVecs(vecs ...collide.Vec) {
	for _, v := range vecs {
		s.note(math.Float64bits(v.X), math.Float64bits(v.Y))
	}
}

func (s *scene) noteHit(event string, h collide.Hit, ok bool) {
	if ok && !h.StartedInside {
		s.events[event]++
	}
	s.note(math.Float64bits(h.Fraction))
	s.noteVecs(h.Point, h.Normal)
}

// edit changes the terrain, and detaches and returns what that cuts off.
func (s *scene) edit() []*terrain.Piece {
	a := s.pixel()
	a.Y = 60 + a.Y/2
	b := a.Add(image.Pt(s.below(160)-80, s.below(160)-80))
	change, err := s.m.Apply([]terrain.Edit{
		{Blast: &terrain.Blast{Center: a, Radius: s.below(25), Power: 1}},
		{Blast: &terrain.Blast{Center: a, Radius: s.below(25), Area: true}},
		{Carve: &terrain.Carve{Shape: bitmap.Capsule(a, b, 3)}},
		{Fill: &terrain.Fill{Shape: bitmap.Polygon(a, b, b.Add(image.Pt(9, 14))), Material: steel}},
	}[s.below(4)])
	s.check(err)
	islands := s.m.Islands(terrain.Anchors{})
	for _, island := range islands {
		_, err := s.m.Detach(island)
		s.check(err)
		s.noteVecs(island.Centroid)
		s.events["island"]++
	}
	s.note(uint64(change.Removed), uint64(change.Added), s.m.Hash())
	return islands
}

func (s *scene) sweep() {
	from, delta, all := s.vec(0, 400), s.vec(-300, 300), terrain.Filter{}
	box := collide.BoxFromCenter(from, s.vec(1, 9))
	turned := box.Rotate(collide.NewRotation(s.between(-40, 40)))
	note := func(event string) func(terrain.Hit, bool) {
		return func(h terrain.Hit, ok bool) {
			if s.noteHit(event, h.Hit, ok); ok {
				s.noteVecs(s.m.SmoothNormal(h, all))
			}
		}
	}
	note("ray")(s.m.Raycast(from, delta, all))
	note("box")(s.m.SweepBox(box, delta, all))
	note("circle")(s.m.SweepCircle(collide.Circle{Center: from, Radius: s.between(1, 9)}, delta, all))
	group, ok := s.m.SweepGroup(turned.Group(), delta, all)
	note("group")(group.Hit, ok)

	target := collide.BoxFromCenter(from.Add(delta), s.vec(5, 40)).Rotate(collide.NewRotation(s.between(-4, 4)))
	hit, ok := turned.Sweep(delta, target)
	s.noteHit("rotated box", hit, ok)
	push, _ := turned.Translate(delta).Penetration(target)
	s.noteVecs(push)

	solid := func() collide3.RotatedBox {
		return collide3.BoxFromCenter(s.vec3(-9, 9), s.vec3(1, 6)).Rotate(collide3.NewRotation(s.vec3(-1, 1), s.between(-4, 4)))
	}
	h, ok := solid().Sweep(s.vec3(-20, 20), solid())
	s.noteHit("3D", collide.Hit{Fraction: h.Fraction, Normal: collide.Vec{X: h.Normal.X, Y: h.Normal.Z}}, ok)
}

func (s *scene) crowd() {
	var index collide.Index[int]
	for i := range 300 {
		index.Insert(collide.BoxFromSize(s.vec(0, 500), s.vec(4, 24)), i)
	}
	for range 5 {
		for id := range index.All() {
			end, contacts, _ := index.Move(nil, id, s.vec(-30, 30), func(_ collide.ID, i int) collide.Response { return collide.Response(i % 4) })
			s.noteVecs(end.Min)
			s.events["index contact"] += len(contacts)
		}
		for _, pair := range index.AppendPairs(nil) {
			s.note(uint64(pair[0]), uint64(pair[1]))
		}
	}
}

func (s *scene) play() {
	w := &move.World{Map: s.m, Gravity: collide.Vec{Y: 0.15}, Wind: collide.Vec{X: 0.007}}
	var balls []move.Ball
	var walkers []move.Walker
	var falling []move.FallingPiece
	for i := range 12 {
		balls = append(balls, move.Ball{Position: s.vec(20, 100), Velocity: s.vec(-9, 9), Radius: s.between(1, 7), Bounce: 0.8, Friction: 0.1})
		walkers = append(walkers, move.Walker{Body: image.Rect(0, 0, 6, 10).Add(image.Pt(20+50*i, 60)), StepUp: 4, StepDown: 4, Bounce: 0.3})
	}
	ropes := make([]move.Rope, len(balls))
	tracker := outline.NewTracker(s.m, terrain.Filter{}, 1.5)
	for tick := range 400 {
		if tick%4 == 0 {
			for _, island := range s.edit() {
				falling = append(falling, move.FallingPiece{Piece: island})
			}
		}
		s.sweep()
		for i := range balls {
			if i%2 == 0 && !ropes[i].Attached() && ropes[i].Attach(s.m, balls[i].Position, balls[i].Velocity.Scale(40), terrain.Filter{}) {
				s.events["rope"]++
			}
			s.events["bounce"] += len(ropes[i].StepBall(nil, w, &balls[i]))
			s.noteVecs(ropes[i].AppendPoints(nil)...)
			s.noteVecs(balls[i].Position, balls[i].Velocity)
		}
		for i := range walkers {
			if k := &walkers[i]; k.Step(w, s.between(-1, 2)).Blocked && k.Jump(s.vec(-4, -1)) {
				s.events["jump"]++
			}
			s.noteVecs(walkers[i].Box().Min, walkers[i].Velocity, walkers[i].Remainder)
		}
		for i := range falling {
			if p := &falling[i]; p.Step(w) == move.Landed {
				_, err := s.m.Stamp(p.Stamp())
				s.check(err)
				s.events["landing"]++
				p.Piece = nil
			}
		}
		falling = slices.DeleteFunc(falling, func(p move.FallingPiece) bool { return p.Piece == nil })
		_, chains := tracker.Update()
		for _, chain := range chains {
			s.noteVecs(chain.Points...)
			s.events["chain"]++
		}
	}
}

func TestEditsGiveOneHashForEver(t *testing.T) {
	s := newScene(t)
	for range 150 {
		s.edit()
	}
	var file bytes.Buffer
	s.check(s.m.Save(&file, nil))
	loaded, err := terrain.Load(&file, nil)
	s.check(err)
	if got := loaded.Hash(); got != goldenTerrain || s.events["island"] == 0 {
		t.Errorf("hash %#x after %d islands, want %#x", got, s.events["island"], uint64(goldenTerrain))
	}
}

func TestTheSceneGivesOneHash(t *testing.T) {
	s := newScene(t)
	s.play()
	s.crowd()
	s.check(binary.Write(s.sum, binary.LittleEndian, s.m.Image(s.m.Bounds()).Pix))
	for _, event := range []string{"island", "landing", "ray", "box", "circle", "group", "rotated box", "3D", "index contact", "bounce", "rope", "jump", "chain"} {
		if s.events[event] < 10 {
			t.Errorf("the scene has only %d of %q", s.events[event], event)
		}
	}
	if got := s.sum.Sum64(); got != goldenScene {
		t.Errorf("hash %#x, want %#x", got, uint64(goldenScene))
	}
}
