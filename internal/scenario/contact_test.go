package scenario

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func TestATableHasContactsAtEachLegWithItsMaterials(t *testing.T) {
	for i := range 20 {
		s := crater.NewSpace(scenes.Basin(200, 100, cork, image.Rect(0, 80, 200, 90)), &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
		scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 80, 100, 90)), Material: terrain.Rock, Replace: true}))
		width := 40 + 2*i
		table := scenes.Piece(width, 30, func(x, y int) bool { return y < 4 || x < 4 || x >= width-4 })
		table.Materials = slices.Repeat(slices.Concat(slices.Repeat([]terrain.Material{wood}, width/2), slices.Repeat([]terrain.Material{iron}, width/2)), 30)
		id := add(t, s, crater.Body{Piece: table, Position: vec(100+0.1*float64(i), 55-1.3*float64(i))})
		var borne [2]float64
		landed := false
		for range 80 {
			s.Step()
			borne = [2]float64{}
			for _, c := range s.LastStep().Contacts {
				leg := min(int(c.Point.X/100), 1)
				offset := math.Abs(c.Point.X - bodyOf(t, s, id).Position.X)
				if c.A != id || c.B != 0 || c.Normal.Sub(vec(0, -1)).Len() > 1e-3 || math.Abs(c.Point.Y-80) > 0.5 || math.Abs(offset-float64(width/2-2)) > 2.5 ||
					[2]terrain.Material{c.MaterialA, c.MaterialB} != [2][2]terrain.Material{{wood, terrain.Rock}, {iron, cork}}[leg] || !landed && !c.Began {
					t.Fatalf("a table %d wide has the contact %+v", width, c)
				}
				borne[leg] += c.Impulse
			}
			landed = landed || len(s.LastStep().Contacts) > 0
		}
		if half := bodyOf(t, s, id).Mass * scenes.Gravity.Y / 2; !near(borne[0], half, 0.01) || !near(borne[1], half, 0.01) {
			t.Errorf("the legs of a table %d wide bear %.2f, not %.2f each", width, borne, half)
		}
	}
}

func TestContactImpulsesAreTheMomentumThatBodiesExchange(t *testing.T) {
	for i := range 60 {
		s := crater.NewSpace(scenes.Floor(200, 200, 200), &crater.Options{Matter: map[terrain.Material]crater.Matter{3: {Friction: crater.Frictionless, Bounce: float64(i%3) / 2}, 4: {Density: float64(1 + i)}}})
		speed := 1 + float64(i)/7
		shot := add(t, s, crater.Body{Piece: madeOf(scenes.Disc(12), 3), Position: vec(80, 100), Velocity: vec(speed, 0)})
		target := add(t, s, crater.Body{Piece: madeOf(scenes.Block(20, 20), 4), Position: vec(110, 100)})
		var given collide.Vec
		fastest := 0.0
		for range 18 {
			s.Step()
			for _, c := range s.LastStep().Contacts {
				if c.A == shot {
					c.A, c.B, c.MaterialA, c.MaterialB, c.Normal = c.B, c.A, c.MaterialB, c.MaterialA, c.Normal.Neg()
				}
				if c.A != target || c.B != shot || c.MaterialA != 4 || c.MaterialB != 3 {
					t.Fatalf("case %d has the contact %+v", i, c)
				}
				given, fastest = given.Add(c.Normal.Scale(c.Impulse)), max(fastest, c.Speed)
			}
		}
		b := bodyOf(t, s, target)
		if momentum := b.Velocity.Scale(b.Mass); given.Sub(momentum).Len() > 0.01*momentum.Len() || !near(fastest, speed, 0.01) {
			t.Errorf("case %d: impulses of %.1f at a speed of %.2f, for a momentum of %.1f from %.2f", i, given, fastest, momentum, speed)
		}
	}
}

func TestWakingABodyBringsBackNoOldContact(t *testing.T) {
	s, top := scenes.Tower(3, falling())
	runToSleep(t, s, 100)
	add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(50, 72)})
	run(s, 3)
	before := slices.Collect(s.Contacts())
	if err := s.Push(top, vec(200, 40), vec(0, 1)); err != nil {
		t.Fatal(err)
	}
	for _, s := range []*crater.Space{s, s.Snapshot().Space(), scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))} {
		if after := slices.Collect(s.Contacts()); len(before) != 1 || !slices.Equal(before, after) {
			t.Errorf("the contacts were %+v, and are %+v", before, after)
		}
	}
}

func TestTheFloorBearsTheTrueWeightAtAnyRatioOfMasses(t *testing.T) {
	for _, gravity := range []float64{0.02, 0.15, 1} {
		for _, densities := range [][2]float64{{1000, 0.001}, {1, 0.25}, {1, 2.5}, {1, 8}, {1, 25}, {1, 80}, {1, 250}, {1, 1000}, {0.03, 1000}, {0.001, 1000}} {
			for crates := 1; crates <= 3; crates++ {
				s := crater.NewSpace(scenes.Floor(200, 120, 100), &crater.Options{
					Gravity: vec(0, gravity), NoSleep: true, Matter: map[terrain.Material]crater.Matter{3: {Density: densities[0]}, 4: {Density: densities[1]}},
				})
				for row := range crates {
					add(t, s, crater.Body{Piece: crateOf(3), Position: vec(100, float64(92-16*row))})
				}
				slab := add(t, s, crater.Body{Piece: madeOf(scenes.Block(64, 16), 4), Position: vec(100, float64(92-16*crates))})
				run(s, 120)
				borne, weight := 0.0, gravity*256*(float64(crates)*densities[0]+4*densities[1])
				for _, c := range s.LastStep().Contacts {
					if c.B == 0 {
						borne -= c.Impulse * c.Normal.Y
					}
				}
				if sunk := bodyOf(t, s, slab).Position.Y - float64(92-16*crates); !near(borne, weight, 0.01) || sunk > 0.5*float64(1+crates) {
					t.Errorf("gravity %g, densities %g, %d crates: the floor bears %.4f of the weight, and the slab sank %.2f", gravity, densities, crates, borne/weight, sunk)
				}
			}
		}
	}
}

func TestAQueryPassesThroughTheBodyThatItSkips(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(100, 100, 90), nil)
	upper := add(t, s, crater.Body{Piece: scenes.Block(10, 10), Position: vec(50, 20)})
	lower := add(t, s, crater.Body{Piece: scenes.Block(10, 10), Position: vec(50, 50), Layers: 2})
	probe, shaft := collide.Circle{Center: vec(50, 20), Radius: 2}.Shape(), collide.BoxFromRect(image.Rect(48, 0, 52, 100)).Shape()
	for filter, want := range map[crater.Filter][]crater.ID{
		{}:                       {upper, lower, 0},
		{Skip: upper}:            {lower, 0},
		{Skip: lower}:            {upper, 0},
		{Skip: upper + 1}:        {upper, lower, 0}, // a stale ID
		{Skip: upper, Ignore: 2}: {0},
	} {
		ray, rayHits := s.Raycast(vec(50, 20), vec(0, 100), filter)
		sweep, sweepHits := s.Sweep(probe, vec(0, 100), filter)
		overlapped := s.AppendOverlapping(nil, shaft, filter)
		if !rayHits || !sweepHits || ray.Body != want[0] || sweep.Body != want[0] || !slices.Equal(overlapped, slices.Sorted(slices.Values(want))) {
			t.Errorf("skipping %x: the ray hits %x, the sweep %x, and the shaft overlaps %x", filter.Skip, ray.Body, sweep.Body, overlapped)
		}
	}
}
