package scenario

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// A road runs from left to right at a height of roadLevel, with whatever is in the way between roughFrom and roughTo.
const roadLength, roadLevel, roughFrom, roughTo = 900, 150, 200, 600

func road(o *crater.Options, at func(p image.Point) terrain.Material) *crater.Space {
	return crater.NewSpace(scenes.Shore(roadLength, 220, terrain.Edges{}, func(p image.Point) terrain.Material {
		if at != nil && p.X >= roughFrom && p.X < roughTo && p.Y < 210 {
			return at(p)
		}
		return below(p, roadLevel, terrain.Ground)
	}), o)
}

func below(p image.Point, level float64, m terrain.Material) terrain.Material {
	if float64(p.Y) >= level {
		return m
	}
	return terrain.Air
}

// waves is 0 at both ends of the rough.
func waves(x, count int, height float64) float64 {
	return height * (1 - math.Cos(2*math.Pi*float64(count*(x-roughFrom))/(roughTo-roughFrom))) / 2
}

var roads = map[string]func(*testing.T, *rand.Rand) *crater.Space{
	"hills": func(_ *testing.T, random *rand.Rand) *crater.Space {
		count, slope := 1+random.IntN(3), 0.25+0.15*random.Float64()
		return road(falling(), func(p image.Point) terrain.Material {
			return below(p, roadLevel-waves(p.X, count, slope*(roughTo-roughFrom)/math.Pi/float64(count)), terrain.Ground)
		})
	},
	"craters": func(t *testing.T, random *rand.Rand) *crater.Space {
		s := road(falling(), nil)
		for x := roughFrom; x < roughTo; x += 50 + random.IntN(50) {
			radius := 10 + random.IntN(20)
			blast(t, s, terrain.Blast{Center: image.Pt(x, roadLevel-radius+4+random.IntN(3)), Radius: radius, Area: true}, 0)
		}
		return s
	},
	"rubble": func(t *testing.T, random *rand.Rand) *crater.Space {
		s := road(falling(), nil)
		for x := roughFrom; x < roughTo; x += 12 + random.IntN(20) {
			add(t, s, crater.Body{Piece: scenes.Rock(random, 4+random.IntN(2)), Position: vec(float64(x), roadLevel-5)})
		}
		return s
	},
	"sand": func(_ *testing.T, random *rand.Rand) *crater.Space {
		count, height := 1+random.IntN(3), 12*random.Float64()
		return road(falling(), func(p image.Point) terrain.Material {
			return below(p, roadLevel-waves(p.X, count, height), scenes.Sand)
		})
	},
}

// driveTo steps until the chassis has passed an x, and reports whether it did in time.
func driveTo(t *testing.T, s *crater.Space, car *scenes.Car, x, speed float64, limit int, each func(step int)) bool {
	t.Helper()
	start := bodyOf(t, s, car.Chassis).Velocity.X
	for step := range limit {
		car.Drive(s, min(speed, start+float64(step+1)/30)) // gently, so as not to throw a rider
		if s.Step(); each != nil {
			each(step)
		}
		if bodyOf(t, s, car.Chassis).Position.X > x {
			return true
		}
	}
	return false
}

func TestACarCarriesAWalkerOverRoughGround(t *testing.T) {
	t.Parallel()
	for name, build := range roads {
		for seed := range max(cases(4), 1) {
			random := rand.New(rand.NewPCG(seed, 24))
			s, speed := build(t, random), 1+random.Float64()
			car := scenes.AddCar(s, vec(80, roadLevel-10))
			rider := scenes.Must(s.AddWalker(hero(76, roadLevel-26)))
			var strip scenes.Strip
			strayed, offAxis := 0.0, 0.0
			arrived := driveTo(t, s, &car, roughTo+60, speed, int(2000/speed), func(step int) {
				k, _ := s.Walker(rider)
				strayed = max(strayed, bodyOf(t, s, car.Chassis).ToPiece(k.Box().Center()).Sub(vec(30, -7)).Len())
				for _, axle := range car.Axles {
					j := jointOf(t, s, axle)
					offAxis = max(offAxis, math.Abs(j.AtB.Sub(j.AtA).Cross(j.Axis)), math.Abs(j.Travel)-j.Limits.Max)
				}
				if step%80 == 0 {
					strip.Add(s)
				}
			})
			strip.Write(t, fmt.Sprint("car-", name, seed), 2)
			if !arrived || strayed > 10 || offAxis > 0.5 {
				t.Errorf("%s, seed %d: the car is at %.0f, its rider strayed by %.1f and a wheel by %.2f", name, seed, bodyOf(t, s, car.Chassis).Position, strayed, offAxis)
			}
		}
	}
}

func TestAParkedCarSagsSleepsAndDrivesOff(t *testing.T) {
	for gravity := 0.05; gravity < 0.6; gravity *= 1.4 {
		s := road(&crater.Options{Gravity: vec(0, gravity)}, nil)
		car := scenes.AddCar(s, vec(80, roadLevel-20))
		scenes.Must(s.AddWalker(hero(76, roadLevel-36)))
		car.Drive(s, 0)
		runToSleep(t, s, 400)
		car.Drive(s, 0)
		if sag := -jointOf(t, s, car.Axles[0]).Travel; sag < 1.5 || sag > 3 || !allAsleep(s) {
			t.Errorf("at gravity %.2f it sags by %.2f; asleep: %t", gravity, sag, allAsleep(s))
		}
		if !driveTo(t, s, &car, 200, 1, 200, nil) {
			t.Errorf("at gravity %.2f it got to %.0f", gravity, bodyOf(t, s, car.Chassis).Position)
		}
	}
}

func TestACarLimpsOnWhenAWheelIsShotOff(t *testing.T) {
	for i := range int(cases(10)) {
		s, lost := road(falling(), nil), i%2
		car := scenes.AddCar(s, vec(80, roadLevel-10))
		driveTo(t, s, &car, 150+float64(i), 1.5, 200, nil)
		j := jointOf(t, s, car.Axles[lost])
		r := blast(t, s, terrain.Blast{Center: j.AtB.Pixel().Add(image.Pt(0, 2)), Radius: 4 + i%3}, 1)
		wantBreak(t, s, r, car.Axles[lost], j, crater.AnchorDestroyed, r.Broken[0].At)
		s.Remove(car.Wheels[lost]) // what is left of it would chock the other
		var strip scenes.Strip
		arrived := driveTo(t, s, &car, 400, 1.5, 900, func(step int) {
			if step%60 == 0 {
				strip.Add(s)
			}
		})
		strip.Write(t, fmt.Sprint("limp", i), 2)
		if !arrived || countJoints(s) != 1 {
			t.Errorf("case %d: it got to %.0f, with %d axles", i, bodyOf(t, s, car.Chassis).Position, countJoints(s))
		}
	}
}

// plankBridge spans a gorge with planks that are tied end to end, and to both banks. It returns the ropes from left to right.
func plankBridge(t *testing.T, planks, thickness int) (s *crater.Space, ropes []crater.JointID) {
	const length, gap = 18, 2
	end := roughFrom + planks*(length+gap) + gap
	s = crater.NewSpace(scenes.Map(roadLength, 700, func(x, y int) bool { return y >= roadLevel && (x < roughFrom || x >= end) || y >= 690 }), falling())
	last, y := crater.ID(0), roadLevel+float64(thickness)/2
	for i := range planks + 1 {
		x, plank := float64(roughFrom+i*(length+gap)), crater.ID(0)
		if i < planks {
			plank = add(t, s, crater.Body{Piece: scenes.Block(length, thickness), Position: vec(x+gap+length/2, y)})
		}
		ropes = append(ropes, join(t, s, crater.Joint{Kind: crater.Link, Rope: true, A: last, B: plank, AtA: vec(x-1, y), AtB: vec(x+gap+1, y)}))
		last = plank
	}
	return s, ropes
}

func TestAPlankBridgeCarriesACarAndFallsWhenARopeIsCut(t *testing.T) {
	for i := range int(max(cases(12), 1)) {
		planks := 6 + i%7
		s, ropes := plankBridge(t, planks, 3+i%4)
		runToSleep(t, s, 600)
		car := scenes.AddCar(s, vec(120, roadLevel-10))
		strip, stretch, sag := scenes.Strip{View: image.Rect(80, 100, 560, 300)}, 0.0, 0.0
		watch := func(step int) {
			for _, j := range s.Joints() {
				if j.Rope {
					stretch, sag = max(stretch, j.AtA.Sub(j.AtB).Len()-j.Length), max(sag, j.AtA.Y-roadLevel)
				}
			}
			if step%30 == 0 {
				strip.Add(s)
			}
		}
		span, speed := float64(20*planks), 1+float64(i%5)/2
		driveTo(t, s, &car, roughFrom+span/2, speed, 400, watch)
		halfway := s.Snapshot()
		arrived := driveTo(t, s, &car, roughFrom+span+60, speed, 400, watch)
		if !arrived || stretch > 1 || sag > span/6 {
			t.Errorf("case %d: the car got to %.0f, a rope stretched by %.2f, and the bridge sagged by %.1f", i, bodyOf(t, s, car.Chassis).Position, stretch, sag)
		}

		s = halfway.Space()
		car.Drive(s, 0)
		j := jointOf(t, s, ropes[0])
		wantBreak(t, s, carve(t, s, bitmap.Disc(j.AtA.Pixel(), 2)), ropes[0], j, crater.AnchorDestroyed, j.AtA)
		for step := range 120 {
			s.Step()
			watch(step)
		}
		strip.Write(t, fmt.Sprint("bridge", i), 3)
		if at := bodyOf(t, s, car.Chassis).Position; at.Y < roadLevel+span || sag < span*0.8 || countJoints(s) != planks+2 {
			t.Errorf("case %d: after the cut the car is at %.0f, the bridge hangs %.0f down, and %d joints are left", i, at, sag, countJoints(s))
		}
	}
}

// Light planks pass to the direct solver and back as the car crosses them.
func TestATautBridgeDoesNotThrowACar(t *testing.T) {
	t.Parallel()
	for i := range int(max(cases(20), 1)) {
		planks := 6 + i%7
		s, _ := plankBridge(t, planks, 2)
		run(s, 30+i)
		car := scenes.AddCar(s, vec(120, roadLevel-10))
		energy := func() (sum float64) {
			for _, b := range s.Bodies() {
				sum += b.Mass*(b.Velocity.Dot(b.Velocity)/2-scenes.Gravity.Dot(b.Position)) + b.Inertia*b.Spin*b.Spin/2
			}
			return sum
		}
		const motorsWork = 1500 // at most, in a step
		before := energy()
		driveTo(t, s, &car, roughFrom+20*float64(planks)+60, 2+float64(i%5)/2, 400, func(step int) {
			if energy()-before > motorsWork {
				t.Fatalf("case %d: step %d gains %.0f", i, step, energy()-before)
			}
			before = energy()
		})
	}
}
