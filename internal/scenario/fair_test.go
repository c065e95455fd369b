package scenario

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// fairground is a cave with a heap of sand, for playFair.
func fairground() *crater.Space {
	o := falling()
	o.SettleAfter = 30
	return crater.NewSpace(scenes.Shore(240, 160, terrain.Edges{}, func(p image.Point) terrain.Material {
		switch {
		case p.Y < 14+p.X%30/3 || p.Y > 140 || p.X < 4:
			return terrain.Ground
		case p.In(image.Rect(100, 40, 112, 60)):
			return scenes.Sand
		}
		return terrain.Air
	}), o)
}

// playFair does one thing at random with balls, ropes and sensors, by what the space holds, and steps it.
func playFair(s *crater.Space, seed uint64, tick int) {
	r := rand.New(rand.NewPCG(seed, uint64(tick)))
	at, way := vec(20+200*r.Float64(), 35+90*r.Float64()), collide.NewRotation(7*r.Float64()).Apply(vec(1, 0))
	var load crater.Thing
	for id := range s.Balls() {
		if r.IntN(3) == 0 {
			load = crater.Thing{Ball: id}
		}
	}
	for id := range s.Walkers() {
		if r.IntN(3) == 0 {
			load = crater.Thing{Walker: id}
		}
	}
	zone := crater.Sensor{Shape: collide.Circle{Center: at, Radius: 30}.Shape()}
	switch tick % 3 {
	case 1:
		zone.Shape = collide.BoxFromCenter(at, vec(40, 15)).Shape().Rotate(collide.RotationToward(way), at)
	case 2:
		wedge := scenes.Must(collide.NewPolygon(vec(0, 0), vec(60, 10), vec(5, 40))).Shape().Translate(at)
		zone.Shape = scenes.Must(collide.NewCompound(zone.Shape, wedge)).Rotate(collide.RotationToward(way), at)
	}
	switch r.IntN(24) {
	case 0, 1:
		scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: at, Velocity: way.Scale(6), Radius: 3, Bounce: 0.5}, Fuse: r.IntN(200), Shooter: crater.Thing{Walker: load.Walker}}))
	case 2:
		scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(0, 0, 8, 14).Add(at.Pixel()), StepUp: 2}))
	case 3, 4:
		scenes.Must(s.Add(crater.Body{Piece: scenes.Rock(r, 18), Position: at, Velocity: way}))
	case 5, 6, 7, 8:
		_, _ = s.ShootRope(load, way.Scale(200), terrain.Filter{})
	case 9, 10:
		_ = s.ReelRope(load, s.Rope(load).Length-3)
	case 11:
		scenes.Must(s.Blast(terrain.Blast{Center: at.Pixel(), Radius: 14}, 3))
	case 12:
		_ = s.Walk(load.Walker, way.X)
	case 13:
		_, _ = s.RemoveBall(load.Ball), r.IntN(3) == 0 && s.RemoveWalker(load.Walker)
	case 14:
		scenes.Must(s.AddSensor(zone))
	case 15:
		for id := range s.Sensors() {
			if s.RemoveSensor(id); r.IntN(3) != 0 {
				scenes.Must(s.AddSensor(zone))
			}
			break
		}
	}
}

func eventsOf(s *crater.Space) string {
	r := s.LastStep()
	return fmt.Sprint(s.Hash(), r.BallHits, r.Spent, r.Released, r.Entered, r.Left)
}

func TestBallsRopesAndSensorsComeBackFromSnapshotsForksAndSaves(t *testing.T) {
	t.Parallel()
	const span = 25
	for _, seed := range andMore(2, 7) { // in 7, a walker falls asleep against something
		s := fairground()
		for tick := 0; tick < 300; tick += span {
			playFair(s, seed, tick)
			from, file := s.Snapshot(), saved(t, s, nil)
			replay := func(s *crater.Space) (log []string) {
				for i := 1; i <= span; i++ {
					log = append(log, fmt.Sprint(s.Hash()))
					s.Step()
					if log = append(log, eventsOf(s)); i < span {
						playFair(s, seed, tick+i)
					}
				}
				return log
			}
			want := replay(s)
			if err := s.Restore(from); err != nil {
				t.Fatal(err)
			}
			for i, other := range []*crater.Space{s, from.Space(), scenes.Must(crater.Load(bytes.NewReader(file), nil))} {
				for k, got := range replay(other) {
					if got != want[k] {
						t.Fatalf("seed %d, tick %d: the %s has\n%s\nand not\n%s", seed, tick+k/2, [...]string{"restore", "fork", "load"}[i], got, want[k])
					}
				}
			}
		}
	}
}

func TestSensorsEventsAddUpToWhatOverlapsThem(t *testing.T) {
	t.Parallel()
	events := 0
	for seed := range cases(10) {
		s, inside := fairground(), map[crater.Crossing]int{}
		for tick := range 300 {
			playFair(s, seed, tick)
			s.Step()
			for _, c := range s.LastStep().Entered {
				inside[c]++
			}
			for _, c := range s.LastStep().Left {
				inside[c]--
				events++
			}
			want := map[crater.Crossing]int{}
			for id, zone := range s.Sensors() {
				var things []crater.Thing
				for _, body := range s.AppendOverlapping(nil, zone.Shape, crater.Filter{}) {
					if body != 0 {
						things = append(things, crater.Thing{Body: body})
					}
				}
				for walker, w := range s.Walkers() {
					if zone.Shape.Overlaps(w.Box().Shape()) {
						things = append(things, crater.Thing{Walker: walker})
					}
				}
				for ball, b := range s.Balls() {
					if zone.Shape.Overlaps(b.Circle().Shape()) {
						things = append(things, crater.Thing{Ball: ball})
					}
				}
				if got := s.AppendInside(nil, id); !slices.Equal(got, things) {
					t.Fatalf("seed %d, tick %d: it holds %v, not %v", seed, tick, got, things)
				}
				for _, thing := range things {
					want[crater.Crossing{Sensor: id, Thing: thing}] = 1
				}
			}
			sensors := maps.Collect(s.Sensors())
			maps.DeleteFunc(inside, func(c crater.Crossing, n int) bool {
				_, exists := sensors[c.Sensor]
				return n == 0 || !exists
			})
			if !maps.Equal(inside, want) {
				t.Fatalf("seed %d, tick %d: the events add up to %v, not %v", seed, tick, inside, want)
			}
		}
	}
	if events < 30*int(cases(10)) {
		t.Errorf("only %d things left", events)
	}
}

// swingingYard has ropes that wrap a body, balls that bounce for ever, and a sensor that they all cross.
func swingingYard() *crater.Space {
	s := crater.NewSpace(scenes.Map(300, 220, func(_, y int) bool { return y < 10 || y >= 200 }), falling())
	scenes.Must(s.Add(crater.Body{Piece: scenes.Disc(20), Position: vec(150, 60), Kinematic: true}))
	scenes.Must(s.AddSensor(crater.Sensor{Shape: collide.Circle{Center: vec(150, 130), Radius: 40}.Shape()}))
	scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: vec(160, 150), Radius: 3, Bounce: 1, Ignore: 1}}))
	for _, load := range []crater.Thing{
		{Ball: scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: vec(250, 100), Radius: 3}}))},
		{Walker: scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(240, 60, 248, 74)}))},
	} {
		scenes.Must(s.ShootRope(load, vec(-160, -180), terrain.Filter{}))
	}
	return s
}

func TestAStepOfBallsRopesAndSensorsAllocatesNothing(t *testing.T) {
	s := swingingYard()
	run(s, 1000)
	if n := testing.AllocsPerRun(1, func() { run(s, 300) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkSensorsAtRest(b *testing.B) {
	for _, count := range []int{0, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s, _ := scenes.Pyramid(10, falling())
			for i := range count {
				scenes.Must(s.AddSensor(crater.Sensor{Shape: collide.Circle{Center: vec(float64(i%40*10), float64(i/40*10)), Radius: 9}.Shape()}))
			}
			runToSleep(b, s, 1000)
			for b.Loop() {
				s.Step()
			}
		})
	}
}
