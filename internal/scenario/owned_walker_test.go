package scenario

import (
	"image"
	"math"
	"sync"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A yard is a space that owns its walkers. By default it has a floor at y = 200.
type yard struct {
	*crater.Space
	t     testing.TB
	strip scenes.Strip
	every int // steps between the strip's frames
	ticks int
	hits  []crater.WalkerHit // of all steps

	rigged int // bodies that do not count towards a brawl's limit on rocks
}

var yardFloor = sync.OnceValue(func() *terrain.Snapshot { return scenes.Floor(1000, 220, 200).Snapshot() })

func newYard(t testing.TB, m *terrain.Map, o *crater.Options) *yard {
	if m == nil {
		m = yardFloor().Map()
	}
	return &yard{Space: crater.NewSpace(m, o), t: t, every: 10, strip: scenes.Strip{View: image.Rect(60, 110, 280, 210)}}
}

// hero is 8 × 14, and so has a mass of 112 in a space.
func hero(left, feet int) move.Walker {
	return move.Walker{Body: image.Rect(left, feet-14, left+8, feet), StepUp: 4, StepDown: 4}
}

const heroMass = 112

func (y *yard) must(err error) {
	y.t.Helper()
	if err != nil {
		y.t.Fatal(err)
	}
}

func (y *yard) enter(k move.Walker, pace float64) crater.WalkerID {
	y.t.Helper()
	id, err := y.AddWalker(k)
	y.must(err)
	y.must(y.Walk(id, pace))
	return id
}

func (y *yard) block(width, height int, b crater.Body) crater.ID {
	b.Piece = scenes.Block(width, height)
	return add(y.t, y.Space, b)
}

func (y *yard) body(id crater.ID) crater.Body { return bodyOf(y.t, y.Space, id) }

func (y *yard) walker(id crater.WalkerID) move.Walker {
	y.t.Helper()
	k, ok := y.Walker(id)
	if !ok {
		y.t.Fatalf("walker %x is gone", id)
	}
	return k
}

func (y *yard) play(steps int) {
	for range steps {
		y.Step()
		y.hits = append(y.hits, y.LastStep().WalkerHits...)
		if y.ticks++; y.ticks%y.every == 0 {
			y.strip.Add(y.Space)
		}
	}
}

// isAtRest reports whether a step changes nothing.
func (y *yard) isAtRest() bool {
	before := y.Hash()
	y.Step()
	return y.Hash() == before
}

// velocityOf is relative to the map.
func velocityOf(k move.Walker) collide.Vec {
	if k.Grounded {
		return k.Velocity.Add(k.Carried)
	}
	return k.Velocity
}

func TestASquareThatFallsOnAWalkerRestsRollsOffOrCrushes(t *testing.T) {
	t.Parallel()
	for side := 6; side <= 30; side++ {
		for off := -12; off <= 12; off += 2 {
			y := newYard(t, nil, falling())
			id := y.enter(hero(146, 200), 0)
			square := y.block(side, side, crater.Body{Position: vec(150.3+float64(off), 16-float64(side)/2)})
			crushed := false
			for range 250 {
				before := y.walker(id)
				y.play(1)
				k := y.walker(id)
				crushed = crushed || y.Stride(id).Crushed
				if moved := k.Body.Min.Sub(before.Body.Min); math.Abs(float64(moved.X)) > 4+math.Abs(before.Velocity.X) || k.Body.Max.Y > 200 {
					t.Fatalf("side %d at %d, step %d: it went from %v to %v", side, off, y.ticks, before.Body, k.Body)
				}
				if !y.Stride(id).Crushed && depthOfBodiesIn(y.Space, k) > 1.5 {
					t.Fatalf("side %d at %d, step %d: the square is in %v, and nothing says so", side, off, y.ticks, k.Body)
				}
			}
			if side == 16 && off == 6 {
				y.strip.Write(t, "owned-square", 5)
			}
			heavy, at := side*side > 3*heroMass, y.body(square)
			if crushed && !heavy || off == 0 && crushed != heavy {
				t.Errorf("side %d at %d: crushed is %v", side, off, crushed)
			}
			if off == 0 && !heavy && (math.Abs(at.Position.Y+float64(side)/2-186) > 0.3 || !at.Asleep || !y.isAtRest()) {
				t.Errorf("side %d: it is at %v, and does not rest on the walker's head", side, at.Position)
			}
			if off == 0 && (len(y.hits) == 0 || y.hits[0].Body != square || y.hits[0].Normal.Y < 0.99) {
				t.Errorf("side %d: the hits are %+v", side, y.hits)
			}
		}
	}
}

// depthOfBodiesIn returns how far the middle of any pixel of a body that a walker meets is inside it.
func depthOfBodiesIn(s *crater.Space, k move.Walker) (depth float64) {
	box := k.Box()
	for _, id := range s.AppendOverlapping(nil, box.Shape(), crater.Filter{Ignore: k.Ignore}) {
		b, ok := s.Body(id)
		if !ok {
			continue
		}
		for q := range b.Piece.Mask.Points() {
			p := b.ToMap(middle(q))
			depth = max(depth, min(p.X-box.Min.X, box.Max.X-p.X, p.Y-box.Min.Y, box.Max.Y-p.Y))
		}
	}
	return depth
}

func TestARockThrowsAWalkerAndTheHitIsReported(t *testing.T) {
	for speed := 4.0; speed <= 40; speed += 4 {
		for gap := 0.0; gap < 12; gap += 0.7 {
			y := newYard(t, nil, falling())
			y.every = 3
			id := y.enter(hero(146, 200), 0)
			y.play(40)
			rock := y.block(40, 39, crater.Body{Position: vec(120-gap, 179), Velocity: vec(speed, 0), Weightless: true})
			y.play(8)
			mass, k, impulse := y.body(rock).Mass, y.walker(id), 0.0
			for _, hit := range y.hits {
				if impulse += hit.Impulse; hit.Walker != id || hit.Body != rock || hit.Normal.X < 0.99 || hit.Material != terrain.Ground {
					t.Fatalf("speed %v from %v: %+v", speed, gap, hit)
				}
			}
			want := speed * mass / (mass + heroMass)
			if k.Grounded || math.Abs(k.Velocity.X/want-1) > 0.12 || math.Abs(impulse/(heroMass*want)-1) > 0.25 {
				t.Fatalf("speed %v from %v: after an impulse of %v it is %+v", speed, gap, impulse, k)
			}
			if first := y.hits[0]; math.Abs(first.Speed-speed) > 0.2 || math.Abs(first.Point.X-146) > speed || first.Point.Y < 185 || first.Point.Y > 201 {
				t.Fatalf("speed %v from %v: %+v", speed, gap, first)
			}
			if speed == 8 && gap == 0 {
				y.strip.Write(t, "owned-thrown", 5)
			}
		}
	}
}

func TestMomentumIsConservedBetweenAWalkerAndABody(t *testing.T) {
	void := scenes.Must(terrain.New(4000, 4000, &terrain.Options{NoPicture: true}))
	for _, side := range []int{4, 10, 20, 40} {
		for _, along := range []collide.Vec{vec(1, 0), vec(-1, 0), vec(0, 1), vec(0, -1)} {
			for _, speeds := range [][2]float64{{0.4, 0}, {3, 0}, {8, 0}, {30, 0}, {0, -0.6}, {0, -4}, {0, -11}, {5, -3}, {6, 2}} {
				for gap := 12.0; gap < 15; gap += 1.1 {
					y := newYard(t, void, nil)
					k := hero(1996, 2007)
					k.Velocity = along.Scale(speeds[1])
					id := y.enter(k, 0)
					rock := y.block(side, side, crater.Body{Position: vec(2000, 2000).Sub(along.Scale(gap + float64(side)/2)), Velocity: along.Scale(speeds[0])})
					momentum := func() collide.Vec {
						return y.body(rock).Velocity.Scale(y.body(rock).Mass).Add(velocityOf(y.walker(id)).Scale(heroMass))
					}
					before := momentum()
					for len(y.hits) == 0 && y.ticks < 60 {
						y.play(1)
					}
					y.play(6)
					closing := y.body(rock).Velocity.Sub(velocityOf(y.walker(id))).Dot(along)
					if lost := momentum().Sub(before).Len(); lost > 0.02*heroMass*(speeds[0]-speeds[1])+5 || closing > 0.1 || y.Stride(id).Crushed {
						t.Errorf("side %d along %v at %v from %.1f: momentum %v became %v, closing at %v", side, along, speeds, gap, before, momentum(), closing)
					}
				}
			}
		}
	}
}

func TestAnOwnedWalkerWeighsOnWhatItStandsOn(t *testing.T) {
	for walkers := 1; walkers <= 3; walkers++ {
		y := newYard(t, nil, &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
		y.block(16, 16, crater.Body{Position: vec(150, 192)})
		for i := range walkers {
			y.enter(hero(146, 183-15*i), 0)
		}
		y.play(60)
		impulse := 0.0
		for c := range y.Contacts() {
			impulse += c.Impulse
		}
		if want := float64(256+walkers*heroMass) * 0.15; math.Abs(impulse/want-1) > 0.02 || y.Len() != 1 {
			t.Errorf("under %d walkers the floor bears %v, not %v", walkers, impulse, want)
		}
	}
}

func TestAnOwnedWalkerSleepsOnCrates(t *testing.T) {
	for _, mass := range []float64{0, 1, 40, 400} {
		for crates := 1; crates <= 3; crates++ {
			for left := 144; left <= 148; left++ {
				y := newYard(t, nil, falling())
				k := hero(left, 180-16*crates)
				k.Mass, k.Sense = mass, true
				id, top, landings := y.enter(k, 0), crater.ID(0), 0
				for i := range crates {
					top = y.block(16, 16, crater.Body{Position: vec(150, float64(192-16*i))})
				}
				for range 120 {
					if y.play(1); y.Stride(id).Landed {
						if landings++; math.Abs(y.Stride(id).Speed-2.45) > 0.6 {
							t.Errorf("mass %v on %d: it lands at %v", mass, crates, y.Stride(id).Speed)
						}
					}
				}
				if k = y.walker(id); k.Body != hero(left, 200-16*crates).Body || landings != 1 || y.Stride(id).Ground.Body != top || !y.isAtRest() {
					t.Errorf("mass %v at %d on %d: %+v after %d landings", mass, left, crates, k, landings)
				}
				y.Remove(top)
				if y.play(30); y.walker(id).Body.Max.Y != 216-16*crates {
					t.Errorf("mass %v on %d: with the top crate gone it is at %v", mass, crates, y.walker(id).Body)
				}
			}
		}
	}
}

func TestAnOwnedWalkerPushesALightCrateButNotAHugeOne(t *testing.T) {
	for _, side := range []int{8, 12, 16, 20, 48} {
		for _, pace := range []float64{0.3, 0.5, 1, 1.7, -1} {
			for _, grip := range []float64{0, 0.3} {
				y := newYard(t, nil, falling())
				k := hero(296, 200)
				k.Grip = grip
				start := vec(300+math.Copysign(8+float64(side)/2, pace), 200-float64(side)/2)
				crate := y.block(side, side, crater.Body{Position: start})
				y.play(40)
				id := y.enter(k, pace)
				y.play(150)
				b := y.body(crate)
				share := (b.Position.X - start.X) / (150*pace - math.Copysign(4, pace))
				if side == 48 && (math.Abs(share) > 0.01 || !y.Stride(id).Blocked && pace >= 1) || side < 48 && (share < 0.8 || share > 1.05) || math.Abs(angleOf(b)) > 0.02 || y.walker(id).Body.Max.Y != 200 {
					t.Errorf("side %d, pace %v, grip %v: it went %.2f of the way and turned by %v, before %v", side, pace, grip, share, angleOf(b), y.walker(id).Body)
				}
			}
		}
	}
}

func TestAnOwnedWalkerStepsAndJumpsOnToBodies(t *testing.T) {
	for _, pace := range []float64{0.4, 1, 2.5} {
		for height := 1; height <= 4; height++ {
			y := newYard(t, nil, falling())
			start := vec(150, 200-float64(height)/2)
			plank, id := y.block(60, height, crater.Body{Position: start}), y.enter(hero(100, 200), pace)
			if y.play(int(46 / pace)); y.walker(id).Body.Max.Y != 200-height || y.body(plank).Position.Sub(start).Len() > 2 {
				t.Errorf("pace %v, height %d: the walker is at %v, and the plank at %v", pace, height, y.walker(id).Body, y.body(plank).Position)
			}
		}
	}
	y := newYard(t, nil, falling())
	y.block(60, 20, crater.Body{Position: vec(150, 190)})
	id := y.enter(hero(112, 200), 0)
	y.play(50)
	if ok, err := y.Jump(id, vec(1, -3)); !ok || err != nil {
		t.Fatal(ok, err)
	}
	if y.play(60); y.walker(id).Body.Max.Y != 180 {
		t.Errorf("it jumped to %v", y.walker(id).Body)
	}
}

func TestAnOwnedWalkerWalksUpASlabAndTipsASeesaw(t *testing.T) {
	y := newYard(t, scenes.Map(400, 220, func(x, y int) bool { return y >= 200 || x >= 147 && x < 153 && y >= 184 }), falling())
	defer y.strip.Write(t, "owned-seesaw", 5)
	y.every = 25
	id, plank := y.enter(hero(146, 180), 0), y.block(120, 4, crater.Body{Position: vec(150, 182)})
	if y.play(60); !y.isAtRest() || math.Abs(angleOf(y.body(plank))) > 0.01 {
		t.Fatalf("with the walker in the middle it is %+v", y.body(plank))
	}
	for _, leg := range []struct {
		pace  float64
		steps int
	}{{1, 40}, {-1, 85}} {
		y.must(y.Walk(id, leg.pace))
		y.play(leg.steps)
		y.must(y.Walk(id, 0))
		if y.play(150); angleOf(y.body(plank))*leg.pace < 0.2 || !y.isAtRest() || y.walker(id).Body.Max.Y >= 199 {
			t.Fatalf("after %+v it is at %v, under %+v", leg, angleOf(y.body(plank)), y.walker(id))
		}
	}
}

func TestAnOwnedWalkerRidesBodies(t *testing.T) {
	for _, velocity := range []collide.Vec{vec(0.3, 0), vec(-2, 0), vec(0, -0.7), vec(0, 2.6), vec(7.3, -9.1), vec(-1.5, 12)} {
		y := newYard(t, scenes.Map(10, 10, func(int, int) bool { return false }), falling())
		k := hero(146, 100)
		k.Grounded, k.Carried = true, velocity
		id, raft := y.enter(k, 0), y.block(30, 4, crater.Body{Position: vec(150, 102), Velocity: velocity, Kinematic: true})
		for range 100 {
			y.play(1)
			if slip := y.walker(id).Box().Center().Sub(y.body(raft).Position).Sub(vec(0, -9)); math.Abs(slip.X) > 1.01 || math.Abs(slip.Y) > 0.76 || !y.walker(id).Grounded {
				t.Fatalf("at %v, step %d: %+v has slipped by %v", velocity, y.ticks, y.walker(id), slip)
			}
		}
	}
}

func TestWalkingOnASledPushesItBack(t *testing.T) {
	y := newYard(t, nil, withMatter(0, 0))
	id, sled := y.enter(hero(120, 196), 0), y.block(112, 4, crater.Body{Position: vec(150, 198)})
	y.play(10)
	y.must(y.Walk(id, 1))
	if y.play(40); math.Abs(y.body(sled).Velocity.X+0.2) > 0.02 {
		t.Errorf("a sled of 4 times the walker's mass goes at %v", y.body(sled).Velocity)
	}
}

func TestASlabCrushesAWalkerWhateverItStandsOn(t *testing.T) {
	for _, speed := range []float64{0, 10, 90} {
		for _, crate := range []int{0, 16} {
			y := newYard(t, nil, falling())
			id := y.enter(hero(146, 200-crate), 0)
			if crate > 0 {
				y.block(40, crate, crater.Body{Position: vec(150, 192)})
			}
			y.play(50)
			slab := y.block(100, 20, crater.Body{Position: vec(150, 60), Velocity: vec(0, speed)})
			for !y.Stride(id).Crushed && y.ticks < 150 {
				y.play(1)
			}
			if !y.Stride(id).Crushed || y.walker(id).Body != hero(146, 200-crate).Body || y.body(slab).Velocity.Y < speed*0.9 && crate > 0 {
				t.Errorf("speed %v on %d: %+v after %+v, under %v", speed, crate, y.walker(id), y.Stride(id), y.body(slab).Position)
			}
			y.Remove(slab)
			if y.play(60); y.Stride(id).Crushed || !y.isAtRest() {
				t.Errorf("speed %v on %d: with the slab gone it is %+v", speed, crate, y.Stride(id))
			}
		}
	}
}

func TestARamPushesWalkersUpAStepAndCrushesThemOnlyAtAWall(t *testing.T) {
	for walkers := 1; walkers <= 3; walkers++ {
		y := newYard(t, scenes.Map(400, 220, func(x, y int) bool { return y >= 200 || x >= 190 && y >= 197 || x == 260 }), falling())
		var ids []crater.WalkerID
		for i := range walkers {
			ids = append(ids, y.enter(hero(146+10*i, 200), 0))
		}
		ram := y.block(20, 60, crater.Body{Position: vec(130, 170), Velocity: vec(0.7, 0), Kinematic: true})
		for !y.Stride(ids[0]).Crushed && y.ticks < 300 {
			y.play(1)
		}
		if face := y.body(ram).Position.X + 10; math.Abs(face-float64(261-8*walkers)) > 2 || y.walker(ids[walkers-1]).Body != hero(252, 197).Body {
			t.Errorf("%d walkers: the ram is at %v, and the last at %v", walkers, face, y.walker(ids[walkers-1]).Body)
		}
	}
}

func TestWalkersPushBlockAndCarryEachOther(t *testing.T) {
	for _, pace := range []float64{0.5, 1, 2, -1} {
		for _, c := range []struct {
			name        string
			mass, share float64 // the other's; its pace, for each of the first's
			least, most float64 // of the way that the first would go
		}{{"an idle one", 0, 0, 0.8, 1}, {"a giant", 5000, 0, 0, 0.06}, {"one that pushes back", 0, -1, -0.06, 0.06}, {"a quicker one", 0, 1.5, 0.98, 1}} {
			y := newYard(t, nil, falling())
			other := hero(500+int(math.Copysign(10, pace)), 200)
			other.Mass = c.mass
			a, b := y.enter(hero(500, 200), pace), y.enter(other, c.share*pace)
			for range 100 {
				if y.play(1); y.walker(a).Body.Overlaps(y.walker(b).Body) || y.walker(a).Body.Max.Y != 200 {
					t.Fatalf("at %v into %s: %v and %v", pace, c.name, y.walker(a).Body, y.walker(b).Body)
				}
			}
			if share := float64(y.walker(a).Body.Min.X-500) / (100 * pace); share < c.least || share > c.most {
				t.Errorf("at %v into %s it went %v of the way", pace, c.name, share)
			}
		}

		y := newYard(t, scenes.Map(1000, 220, func(x, y int) bool { return y >= 200-max(x-520, 480-x, 0)/4 }), falling())
		rider := hero(498, 170)
		rider.Sense = true
		top, bottom := y.enter(rider, 0), y.enter(hero(496, 200), 0)
		y.play(80)
		y.must(y.Walk(bottom, pace))
		y.play(60)
		if off := y.walker(top).Body.Min.Sub(y.walker(bottom).Body.Min); off != image.Pt(2, -14) || y.Stride(top).Ground.Walker != bottom || y.walker(bottom).Body.Min.X != 496+int(60*pace) {
			t.Errorf("at %v the rider is off by %v from %v, after %+v", pace, off, y.walker(bottom).Body, y.Stride(top))
		}
	}
}

func TestAThrownWalkerSharesItsMomentumWithAnother(t *testing.T) {
	void := scenes.Floor(10, 10, 10)
	for speed := 1.0; speed < 20; speed += 1.3 {
		y := newYard(t, void, nil)
		thrown := hero(100, 200)
		thrown.Throw(vec(speed, 0))
		a, b := y.enter(thrown, 0), y.enter(hero(130, 200), 0)
		y.play(40)
		if math.Abs(y.walker(a).Velocity.X-speed/2) > 0.02*speed || math.Abs(y.walker(b).Velocity.X-speed/2) > 0.02*speed {
			t.Errorf("at %v they go on at %v and %v", speed, y.walker(a).Velocity, y.walker(b).Velocity)
		}
		if len(y.hits) < 2 || y.hits[0].Walker != y.hits[1].Other || y.hits[0].Other != y.hits[1].Walker || y.hits[0].Body != 0 {
			t.Errorf("at %v the hits are %+v", speed, y.hits)
		}
	}
}

func TestLayersChooseWhatAWalkerMeets(t *testing.T) {
	const all = math.MaxUint32
	for _, c := range []struct {
		own, other [2]uint32 // Layers and Ignore
		passes     bool
	}{{passes: false}, {other: [2]uint32{0, all}, passes: true}, {own: [2]uint32{0, 1}, passes: true},
		{[2]uint32{2, 0}, [2]uint32{4, 1}, false}, {[2]uint32{2, 4}, [2]uint32{4, 0}, true}, {[2]uint32{2, 0}, [2]uint32{4, 2}, true}} {
		k, giant := hero(100, 200), hero(130, 200)
		k.Layers, k.Ignore, giant.Layers, giant.Ignore, giant.Mass = c.own[0], c.own[1], c.other[0], c.other[1], 1e6
		y, z := newYard(t, nil, falling()), newYard(t, nil, falling())
		crate := y.block(48, 48, crater.Body{Position: vec(150, 176), Layers: c.other[0], Ignore: c.other[1]})
		z.enter(giant, 0)
		a, b, world := y.enter(k, 1), z.enter(k, 1), y.World()
		for range 100 {
			y.play(1)
			z.play(1)
			k.Step(&world, 1)
		}
		for name, k := range map[string]move.Walker{"a body": y.walker(a), "a walker": z.walker(b), "a body, as a plain value": k} {
			if passed := k.Body.Min.X == 200; passed != c.passes || math.Abs(y.body(crate).Position.X-150) > 0.5 {
				t.Errorf("%+v: meeting %s, it ends at %v", c, name, k.Body)
			}
		}
	}
}

func TestABlastThrowsTheWalkersThatItReaches(t *testing.T) {
	y := newYard(t, scenes.Map(400, 220, func(x, y int) bool { return y >= 200 || x >= 120 && x < 124 }), falling())
	near, shielded, far := y.enter(hero(160, 200), 0), y.enter(hero(112, 200), 0), y.enter(hero(300, 200), 0)
	y.play(50)
	blast := terrain.Blast{Center: image.Pt(140, 180), Radius: 14}
	scenes.Must(y.Blast(blast, 6))
	want := y.Knockback(blast, 6, vec(164, 193))
	if y.play(1); y.walker(near).Velocity.X != want.X || want.X < 2 || y.walker(near).Grounded {
		t.Errorf("a knockback of %v left %+v", want, y.walker(near))
	}
	if y.play(5); y.walker(shielded).Body.Min.X != 112 || y.walker(far).Body.Min.X != 300 {
		t.Errorf("the others are at %v and %v", y.walker(shielded).Body, y.walker(far).Body)
	}
}

func TestQueriesSeeWalkers(t *testing.T) {
	y := newYard(t, nil, falling())
	ghost := hero(120, 200)
	ghost.Layers = 2
	a, b := y.enter(hero(100, 200), 0), y.enter(ghost, 0)
	crate := y.block(16, 16, crater.Body{Position: vec(150, 192)})
	y.play(3)
	from, delta := vec(50, 190), vec(200, 0)
	for _, c := range []struct {
		filter crater.Filter
		walker crater.WalkerID
		body   crater.ID
		x      float64
		inside int
	}{{crater.Filter{}, a, 0, 100, 2}, {crater.Filter{SkipWalker: a}, b, 0, 120, 1}, {crater.Filter{SkipWalker: a, Ignore: 2}, 0, crate, 142, 0}} {
		ray, _ := y.Raycast(from, delta, c.filter)
		ball, _ := y.Sweep(collide.Circle{Center: from, Radius: 2}.Shape(), delta, c.filter)
		for _, hit := range []crater.Hit{ray, ball} {
			if hit.Walker != c.walker || hit.Body != c.body || math.Abs(hit.Point.X-c.x) > 0.01 || hit.Pixel.X != int(c.x) || hit.Normal.X > -0.99 {
				t.Errorf("%+v: %+v", c, hit)
			}
		}
		area := collide.BoxFromRect(image.Rect(90, 180, 200, 195)).Shape()
		if walkers, bodies := y.AppendOverlappingWalkers(nil, area, c.filter), y.AppendOverlapping(nil, area, c.filter); len(walkers) != c.inside || len(bodies) != 1 {
			t.Errorf("%+v: it overlaps walkers %x and bodies %x", c, walkers, bodies)
		}
	}
}

func TestAnOwnedWalkerMovesOverTheMapAsAPlainOneDoes(t *testing.T) {
	const planks, ice = scenes.Wood, scenes.Iron
	m := scenes.Shore(400, 220, terrain.Edges{}, func(p image.Point) terrain.Material {
		switch {
		case p.X < 2 || p.X >= 398 || p.X < 200 && p.Y >= 200-max(0, 30-max(p.X-100, 100-p.X)/2):
			return terrain.Ground
		case p.Y >= 200:
			return ice
		case p.X > 150 && p.Y/2 == 90:
			return planks
		}
		return terrain.Air
	})
	o := &crater.Options{Gravity: scenes.Gravity, OneWay: []terrain.Material{planks}, Matter: map[terrain.Material]crater.Matter{ice: {Friction: 0.3}}}
	for variant := range 32 {
		y, k := newYard(t, m, o), hero(10+11*variant, 100)
		k.Grip, k.AirControl, k.MaxSlope, k.Skid, k.Sense = float64(variant&1)*0.3, float64(variant&2)*0.05, float64(variant&4)*0.3, float64(variant&8)*0.1, variant&16 != 0
		id, world := y.enter(k, 0), y.World()
		world.Surfaces = map[terrain.Material]move.Surface{ice: {FrictionScale: 0.5}}
		for step := range 900 {
			pace := []float64{1.3, 0, -0.4, 2, 0, -3}[(step/70+variant)%6]
			y.must(y.Walk(id, pace))
			if step%110 == 0 && scenes.Must(y.Jump(id, vec(pace, -3))) != k.Jump(vec(pace, -3)) {
				t.Fatalf("variant %d, step %d: only one could jump", variant, step)
			}
			y.Step()
			if stride := k.Step(&world, pace); k != y.walker(id) || stride != y.Stride(id) {
				t.Fatalf("variant %d, step %d: it is\n%+v, not\n%+v", variant, step, y.walker(id), k)
			}
		}
	}
}

// Light bodies may rest deeper in a walker than heavy ones, so it can run out of room with nothing moving.
func TestAWalkerThatIsWedgedAmongLightBodiesDoesNotLeapWhenTheyTurnHeavy(t *testing.T) {
	y := newYard(t, nil, falling())
	id := y.enter(hero(146, 200), 0)
	y.play(2)
	for _, at := range []collide.Vec{vec(144.9, 194), vec(155.1, 194)} {
		scenes.Must(y.Join(crater.Joint{Kind: crater.Weld, B: y.block(6, 12, crater.Body{Position: at}), AtA: at, AtB: at}))
	}
	y.must(y.Walk(id, 0.01))
	if y.play(1); y.Stride(id).Crushed || depthOfBodiesIn(y.Space, y.walker(id)) < 1 {
		t.Fatalf("%+v is crushed, or only %v deep", y.walker(id), depthOfBodiesIn(y.Space, y.walker(id)))
	}
	for body, b := range y.Bodies() {
		b.Kinematic, b.Velocity = true, collide.Vec{}
		y.must(y.Set(body, b))
	}
	if y.play(1); y.walker(id).Body != hero(146, 200).Body || !y.Stride(id).Crushed {
		t.Errorf("it is at %v, after %+v", y.walker(id).Body, y.Stride(id))
	}
}
