package scenario

import (
	"bytes"
	"errors"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func TestABadJointIsAnErrorThatChangesNothing(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(200, 120, 110), falling())
	a, b := add(t, s, crater.Body{Piece: scenes.Block(20, 20), Position: vec(90, 100)}), add(t, s, crater.Body{Piece: scenes.Block(20, 20), Position: vec(110, 100)})
	gone := add(t, s, crater.Body{Piece: scenes.Block(4, 4)})
	s.Remove(gone)
	good := crater.Joint{A: a, B: b, AtA: vec(100, 100), AtB: vec(100, 100)}
	stale := join(t, s, good)
	s.Unjoin(stale)
	id := join(t, s, good)
	runToSleep(t, s, 100)
	hash := s.Hash()
	refuses := func(j crater.Joint, want error) {
		t.Helper()
		made, err := s.Join(j)
		for _, err := range []error{err, s.SetJoint(id, j)} {
			if err == nil || want != nil && !errors.Is(err, want) || made != 0 || s.Hash() != hash {
				t.Fatalf("%+v gave the error %v; the space changed: %t", j, err, s.Hash() != hash)
			}
		}
	}
	for _, bad := range []crater.ID{gone, a + 1, 1 << 40, math.MaxUint64} {
		refuses(crater.Joint{A: bad, B: b, AtA: good.AtA}, crater.ErrNoBody)
		refuses(crater.Joint{A: a, B: bad, AtA: good.AtA}, crater.ErrNoBody)
	}
	for kind := range everyKind {
		j := ofKind(kind, a, b, good.AtA, good.AtB)
		for _, number := range []*float64{
			&j.AtA.X, &j.AtA.Y, &j.AtB.X, &j.AtB.Y, &j.Axis.X, &j.Axis.Y, &j.Motor.Speed, &j.Motor.Max,
			&j.Limits.Min, &j.Limits.Max, &j.Spring.Period, &j.Spring.Damping, &j.Length, &j.BreakAt,
		} {
			was := *number
			*number = math.NaN()
			refuses(j, nil)
			*number = was
		}
	}
	for _, spoil := range []func(*crater.Joint){
		func(j *crater.Joint) { j.B = a },
		func(j *crater.Joint) { j.A, j.B = 0, 0 },
		func(j *crater.Joint) { j.Kind = crater.Drag + 1 },
		func(j *crater.Joint) { j.AtB.Y = 81 },
		func(j *crater.Joint) { j.AtA.X = math.Inf(1) },
		func(j *crater.Joint) { j.A, j.AtA.X = 0, 1e9 },
		func(j *crater.Joint) { j.BreakAt = -1 },
		func(j *crater.Joint) { j.Motor.Max = -1 },
		func(j *crater.Joint) { j.Spring.Period = -1 },
		func(j *crater.Joint) { j.Rope = true },
		func(j *crater.Joint) { j.Limits = crater.Limits{Min: 1, Max: -1} },
		func(j *crater.Joint) { j.Limits = crater.Limits{Min: -4, Max: 4} },
		func(j *crater.Joint) { j.Kind = crater.Slider },
		func(j *crater.Joint) {
			j.Kind, j.Limits = crater.Wheel, crater.Limits{Min: math.Inf(1), Max: math.Inf(1)}
		},
		func(j *crater.Joint) {
			j.Kind, j.Limits = crater.Wheel, crater.Limits{Min: math.Inf(-1), Max: math.Inf(-1)}
		},
		func(j *crater.Joint) { j.Kind, j.Motor.Max = crater.Weld, 1 },
		func(j *crater.Joint) { j.Kind, j.Limits.Max = crater.Link, 1 },
		func(j *crater.Joint) { j.Kind, j.Length = crater.Link, math.Inf(1) },
		func(j *crater.Joint) {
			j.Kind, j.Spring.Period, j.Limits = crater.Link, 9, crater.Limits{Min: -2, Max: -1}
		},
	} {
		j := good
		spoil(&j)
		refuses(j, nil)
	}
	for _, bad := range []crater.JointID{0, stale, id + 1, 1 << 40, math.MaxUint64} {
		_, exists := s.Joint(bad)
		if exists || s.Unjoin(bad) || !says(s.SetJoint(bad, good), "no joint") || !says(s.SetMotor(bad, crater.Motor{}), "no joint") || s.Hash() != hash {
			t.Errorf("%x is taken for a joint", bad)
		}
	}
}

// Whatever Join accepts must stay finite, and be saved and loaded.
func TestExtremeJointsStayFinite(t *testing.T) {
	t.Parallel()
	sizes, accepted := []float64{0, 0, 0, 0, 5e-324, 1e-9, 1, 1e6, 1e300, math.Inf(1)}, 0
	floor := scenes.Floor(64, 64, 60).Snapshot()
	for seed := range cases(400) {
		random, s := rand.New(rand.NewPCG(seed, 22)), crater.NewSpace(floor.Map(), falling())
		some := func() float64 { return sizes[random.IntN(len(sizes))] }
		var ids [3]crater.ID
		for i := range 2 {
			ids[i] = add(t, s, crater.Body{Piece: scenes.Block(1+random.IntN(9), 4), Position: vec(30+4*float64(i), 50), Kinematic: random.IntN(6) == 0, FixedRotation: random.IntN(4) == 0})
		}
		j := crater.Joint{Kind: crater.JointKind(seed % 6), A: ids[random.IntN(3)], B: ids[random.IntN(3)], AtA: vec(32, 50), AtB: vec(32, 50), Axis: vec(some(), some()), Spring: crater.Spring{Period: some(), Damping: some()}}
		if j.Kind == crater.Link {
			j.Length = some()
		} else if j.Kind != crater.Weld {
			j.Motor = crater.Motor{Speed: some(), Max: some()}
		}
		if random.IntN(3) == 0 {
			j.Limits = crater.Limits{Min: math.Copysign(some(), random.Float64()-0.7), Max: some()}
		}
		if _, err := s.Join(j); err != nil {
			continue
		}
		accepted++
		run(s, 20)
		for _, b := range s.Bodies() {
			if !b.Position.Valid() || !b.Velocity.Valid() {
				t.Fatalf("seed %d: %+v puts a body at %v", seed, j, b.Position)
			}
		}
		if loaded, err := crater.Load(bytes.NewReader(saved(t, s, nil)), nil); err != nil || loaded.Hash() != s.Hash() {
			t.Fatalf("seed %d: %+v is not loaded as it was saved: %v", seed, j, err)
		}
	}
	if accepted < int(cases(400))/4 {
		t.Errorf("only %d were accepted", accepted)
	}
}

func TestTheHashSeesEverySettingOfAJoint(t *testing.T) {
	seen := map[uint64]int{}
	for i, change := range []func(*crater.Joint){
		func(*crater.Joint) {},
		func(j *crater.Joint) { j.Kind = crater.Hinge },
		func(j *crater.Joint) { j.A, j.B = j.B, j.A },
		func(j *crater.Joint) { j.AtA.X += 1e-9 },
		func(j *crater.Joint) { j.AtB.X += 1e-9 },
		func(j *crater.Joint) { j.Axis.Y = 1e-9 },
		func(j *crater.Joint) { j.Motor.Speed = 1 },
		func(j *crater.Joint) { j.Motor.Max = 1 },
		func(j *crater.Joint) { j.Limits.Min = -1 },
		func(j *crater.Joint) { j.Limits.Max = 1 },
		func(j *crater.Joint) { j.Spring.Period = 1 },
		func(j *crater.Joint) { j.Spring.Damping = 1 },
		func(j *crater.Joint) { j.Collide = true },
		func(j *crater.Joint) { j.BreakAt = 1 },
		func(j *crater.Joint) { j.Tag = 1 },
		func(j *crater.Joint) { j.Kind = crater.Link },
		func(j *crater.Joint) { j.Kind, j.Length = crater.Link, 1 },
		func(j *crater.Joint) { j.Kind, j.Rope = crater.Link, true },
	} {
		s := sky(nil)
		j := crater.Joint{Kind: crater.Slider, B: add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(20, 20)}), AtA: vec(20, 20), AtB: vec(20, 20), Axis: vec(1, 0)}
		change(&j)
		join(t, s, j)
		if other, taken := seen[s.Hash()]; taken {
			t.Errorf("changes %d and %d give one hash", other, i)
		}
		seen[s.Hash()] = i
	}
}

// playWithJoints is play, with joints that are made, driven and removed. It returns how many it made, less those that it removed.
func playWithJoints(s *crater.Space, seed uint64, tick int) (made int) {
	random := rand.New(rand.NewPCG(seed, ^uint64(tick)))
	for id, j := range s.Joints() {
		switch random.IntN(300) {
		case 0:
			s.Unjoin(id)
			made--
		case 1, 2:
			_ = s.SetMotor(id, crater.Motor{Speed: 0.1 * random.Float64(), Max: 300}) // some kinds have none
		case 3:
			j.AtA.X++
			_ = s.SetJoint(id, j) // that may be out of reach
		}
	}
	if tick%150 >= 60 || random.IntN(4) > 0 {
		return made
	}
	at, last := vec(20+240*random.Float64(), 30+100*random.Float64()), crater.ID(0)
	for range 1 + random.IntN(3) {
		id := scenes.Must(s.Add(crater.Body{Piece: scenes.Block(16, 5), Position: at.Add(vec(8, 0))}))
		j := ofKind(random.IntN(6), last, id, at, at.Add(vec(1, 0)))
		j.BreakAt = float64(random.IntN(3)) * 150
		scenes.Must(s.Join(j))
		at, last, made = at.Add(vec(16, 0)), id, made+1
	}
	return made
}

func TestEveryWayBackGivesJointsTheSameFuture(t *testing.T) {
	t.Parallel()
	const ticks = 220
	causes := map[crater.BreakCause]int{}
	for seed := range max(cases(2), 2) {
		o := &crater.Options{Gravity: scenes.Gravity, SettleAfter: int(1+seed) % 3 * 10, MaxBodies: int(seed%2) * 20}
		straight, s := hills(seed, o), hills(seed, o)
		var hashes [ticks]uint64
		var breaks [ticks]int
		for tick := range ticks {
			playWithJoints(straight, seed, tick)
			play(straight, seed, tick)
			straight.Step()
			hashes[tick], breaks[tick] = straight.Hash(), len(straight.LastStep().Broken)
			for _, b := range straight.LastStep().Broken {
				causes[b.Cause]++
			}
		}
		random := rand.New(rand.NewPCG(seed, 5))
		var snapshots [ticks]*crater.Snapshot
		for tick := 0; tick < ticks; tick++ {
			playWithJoints(s, seed, tick)
			play(s, seed, tick)
			snapshots[tick] = s.Snapshot()
			switch back := max(tick-random.IntN(20), 0); random.IntN(100) {
			case 0, 1, 2:
				if err := s.Restore(snapshots[back]); err != nil {
					t.Fatal(err)
				}
				tick = back
			case 3:
				s, tick = snapshots[back].Space(), back
			case 4, 5, 6:
				s = scenes.Must(crater.Load(bytes.NewReader(saved(t, s, &terrain.SaveOptions{NoPicture: true})), nil))
			}
			if s.Step(); s.Hash() != hashes[tick] || len(s.LastStep().Broken) != breaks[tick] {
				t.Fatalf("seed %d: the hash or the breaks differ at tick %d", seed, tick)
			}
		}
		if got, want := maps.Collect(s.Joints()), maps.Collect(straight.Joints()); !maps.Equal(got, want) {
			t.Errorf("seed %d: the joints are %v, not %v", seed, got, want)
		}
	}
	if causes[crater.Overloaded] == 0 || causes[crater.BodyGone] == 0 {
		t.Errorf("the play is too tame: the causes of its breaks are %v", causes)
	}
}

func TestEveryJointThatGoesIsReported(t *testing.T) {
	t.Parallel()
	for seed := range max(cases(2), 1) {
		random, s := rand.New(rand.NewPCG(seed, 23)), beach(seed, &crater.Options{Gravity: scenes.Gravity, SettleAfter: 5})
		live := 0
		for tick := range 200 {
			if live += playWithJoints(s, seed, tick); tick%5 == 0 {
				live -= len(blast(t, s, terrain.Blast{Center: image.Pt(random.IntN(300), 40+random.IntN(140)), Radius: 14, Area: true}, 3).Broken)
			}
			s.Step()
			if live -= len(s.LastStep().Broken); live != countJoints(s) {
				t.Fatalf("seed %d, tick %d: there are %d joints, and by the reports %d", seed, tick, countJoints(s), live)
			}
		}
	}
}

func TestJoinedBodiesSleepAndWakeTogether(t *testing.T) {
	for i := range int(cases(72)) {
		// They hang from a hook, too far apart to touch.
		s := sky(falling())
		hook := add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(400, 100), Kinematic: true})
		ids, joints := []crater.ID{hook}, []crater.JointID(nil)
		for k := range 2 + i%3 {
			y := 114 + 14*float64(k)
			ids = append(ids, add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(400, y)}))
			joints = append(joints, join(t, s, ofKind(i/6+k, ids[k], ids[k+1], vec(400, y-7), vec(400, y-7))))
		}
		asleep := func() (n int) {
			for _, id := range ids[1:] {
				if bodyOf(t, s, id).Asleep {
					n++
				}
			}
			return n
		}
		for step := 0; asleep() == 0 && step < 1000; step++ {
			s.Step()
		}
		hash, last := s.Hash(), ids[len(ids)-1]
		err := s.SetJoint(joints[0], jointOf(t, s, joints[0]))
		if s.Step(); err != nil || asleep() != len(joints) || s.Hash() != hash {
			t.Fatalf("case %d: %d of %d sleep, with the error %v", i, asleep(), len(joints), err)
		}
		switch i % 6 {
		case 0:
			err = s.Push(last, bodyOf(t, s, last).Position, vec(64, 0))
		case 1:
			err = s.SetVelocity(hook, vec(0, -1), 0)
		case 2:
			err = s.Set(hook, crater.Body{Position: vec(400, 90), Kinematic: true})
		case 3:
			s.Remove(hook)
		case 4:
			s.Unjoin(joints[len(joints)-1])
		case 5:
			add(t, s, crater.Body{Piece: scenes.Block(4, 4), Position: bodyOf(t, s, last).Position.Sub(vec(8, 0)), Velocity: vec(3, 0)})
		}
		if s.Step(); err != nil || asleep() > 0 {
			t.Fatalf("case %d: %d still sleep, with the error %v", i, asleep(), err)
		}
	}
}

func TestShortLinksStopSwinging(t *testing.T) {
	for _, length := range []float64{0, 1e-9, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 4} {
		for _, rope := range []bool{false, true} {
			s, last := sky(falling()), crater.ID(0)
			for i := range 3 {
				top := 100 + float64(i)*(8+length)
				id := add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(400, top+length+4), Velocity: vec(0.1, 0)})
				join(t, s, crater.Joint{Kind: crater.Link, Rope: rope, A: last, B: id, AtA: vec(400, top), AtB: vec(400, top+length)})
				last = id
			}
			runToSleep(t, s, 1500)
			for _, j := range s.Joints() {
				if math.Abs(j.AtA.Sub(j.AtB).Len()-length) > 0.3 {
					t.Errorf("length %g, rope %t: it is from %.2f to %.2f", length, rope, j.AtA, j.AtB)
				}
			}
		}
	}
}

func TestJoinedBodiesMeetOnlyIfAsked(t *testing.T) {
	for _, meet := range []bool{false, true} {
		s := crater.NewSpace(scenes.Floor(200, 120, 110), falling())
		under, over := add(t, s, crater.Body{Piece: scenes.Block(40, 20), Position: vec(100, 100)}), add(t, s, crater.Body{Piece: scenes.Block(10, 10), Position: vec(100, 85)})
		runToSleep(t, s, 100)
		join(t, s, crater.Joint{Kind: crater.Slider, A: under, B: over, AtA: vec(100, 90), Axis: vec(0, 1), Collide: meet})
		if run(s, 60); (bodyOf(t, s, over).Position.Y < 86) != meet {
			t.Errorf("with Collide %t, it is at %.1f", meet, bodyOf(t, s, over).Position)
		}
	}
}
