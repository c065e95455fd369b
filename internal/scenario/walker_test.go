package scenario

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A playground is a space with a floor at y = 200, and one walker of 8 × 16.
type playground struct {
	*crater.Space
	t      *testing.T
	world  move.World
	walker move.Walker
	stride move.Stride
	strip  scenes.Strip
	ticks  int
}

func newPlayground(t *testing.T, m *terrain.Map, left, feet int) *playground {
	if m == nil {
		m = scenes.Floor(400, 220, 200)
	}
	p := &playground{Space: crater.NewSpace(m, falling()), t: t}
	p.world, p.strip.View = p.World(), image.Rect(60, 110, 280, 210)
	p.walker = move.Walker{Body: image.Rect(left, feet-16, left+8, feet), StepUp: 4, StepDown: 4, Mass: 128, Sense: true}
	return p
}

// block adds a body by its size and its centre.
func (p *playground) block(width, height int, b crater.Body) crater.ID {
	b.Piece = scenes.Block(width, height)
	return add(p.t, p.Space, b)
}

func (p *playground) body(id crater.ID) crater.Body { return bodyOf(p.t, p.Space, id) }

// play steps until the walker is crushed, for at most a number of ticks.
func (p *playground) play(pace float64, ticks int) {
	p.t.Helper()
	for range ticks {
		p.Step()
		p.stride = p.walker.Step(&p.world, pace)
		if p.ticks++; p.ticks%20 == 1 || p.stride.Crushed {
			p.strip.Add(p.Space)
			p.strip.Mark(p.walker.Body)
		}
		if p.stride.Crushed {
			return
		}
		if mass := massInside(p.Space, p.walker); mass > 0 || p.Map().OverlapsBox(p.walker.Box(), terrain.Filter{}) {
			p.t.Fatalf("tick %d: %+v is inside the map, or bodies of mass %v", p.ticks, p.walker, mass)
		}
	}
}

// massInside sums the bodies that have the middle of a pixel more than half a pixel inside a walker.
func massInside(s *crater.Space, k move.Walker) (mass float64) {
	core := collide.Box{Min: k.Box().Min.Add(vec(0.5, 0.5)), Max: k.Box().Max.Sub(vec(0.5, 0.5))}
	for _, b := range s.Bodies() {
		if b.Position.Sub(core.Center()).Len() > float64(b.Piece.Mask.Bounds().Dx()+b.Piece.Mask.Bounds().Dy()+16) {
			continue
		}
		for q := range b.Piece.Mask.Points() {
			if core.Contains(b.ToMap(middle(q))) {
				mass += b.Mass
				break
			}
		}
	}
	return mass
}

func angleOf(b crater.Body) float64 {
	return math.Atan2(b.Rotation.Axes()[0].Y, b.Rotation.Axes()[0].X)
}

func TestAWalkerStandsStillOnCratesAndLetsThemSleep(t *testing.T) {
	for _, mass := range []float64{0, 128, 1000, 1e9} {
		for crates := 1; crates <= 3; crates++ {
			p := newPlayground(t, nil, 147, 170-16*crates)
			p.walker.Mass = mass
			var top crater.ID
			for i := range crates {
				top = p.block(16, 16, crater.Body{Position: vec(150, float64(192-16*i))})
			}
			p.play(0, 40)
			want := image.Rect(147, 184, 155, 200).Sub(image.Pt(0, 16*crates))
			for range 100 {
				if p.play(0, 1); p.walker.Body != want || !p.walker.Grounded || p.stride.Landed || p.stride.Ground.Body != top {
					t.Fatalf("mass %v on %d: %+v after %+v", mass, crates, p.walker, p.stride)
				}
			}
			if !allAsleep(p.Space) {
				t.Errorf("mass %v keeps %d crates awake", mass, crates)
			}
		}
	}
}

func TestAHeavyWalkerOffCentreDoesNotShakeAStackApart(t *testing.T) {
	for left := 142; left <= 150; left += 2 {
		p := newPlayground(t, nil, left, 166)
		var top crater.ID
		for i := range 3 {
			top = p.block(8, 8, crater.Body{Position: vec(150, float64(196-8*i))})
		}
		if p.play(0, 80); !allAsleep(p.Space) || math.Abs(p.body(top).Position.X-150) > 0.25 {
			t.Errorf("under a walker at %d, the top crate is %+v", left, p.body(top))
		}
	}
}

func TestAWalkerWeighsOnACrate(t *testing.T) {
	p := newPlayground(t, nil, 146, 184)
	p.block(16, 16, crater.Body{Position: vec(150, 192)})
	p.play(0, 25)
	impulse := 0.0
	for c := range p.Contacts() {
		impulse += c.Impulse
	}
	if want := (256 + 128) * 0.15; math.Abs(impulse/want-1) > 0.03 {
		t.Errorf("the floor bears %v, not %v", impulse, want)
	}
}

func TestAWalkerWalksUpATiltedSlab(t *testing.T) {
	p := newPlayground(t, scenes.Map(400, 220, func(x, y int) bool { return y >= 200 || x >= 200 && y >= 160 }), 70, 200)
	defer p.strip.Write(t, "walker-slab", 5)
	p.walker.StepUp = 6
	slab := p.block(110, 4, crater.Body{Position: vec(156, 175), Rotation: collide.NewRotation(-0.4)})
	run(p.Space, 100)
	lay := p.body(slab)
	p.play(1, 50)
	for p.walker.Body.Max.X < 195 && p.ticks < 130 {
		before := p.walker.Body
		p.play(1, 1)
		off := math.Atan2(p.stride.Ground.Normal.X, -p.stride.Ground.Normal.Y) - angleOf(lay)
		if p.stride.Ground.Body != slab || math.Abs(off) > 0.02 || p.walker.Body.Min.Y > before.Min.Y || p.stride.Blocked {
			t.Fatalf("from %v: %+v after %+v", before, p.walker, p.stride)
		}
	}
	if p.play(1, 40); p.walker.Body.Max.Y != 160 || p.body(slab).Position.Sub(lay.Position).Len() > 1 {
		t.Errorf("the walker is at %v, and the slab went from %v to %v", p.walker.Body, lay.Position, p.body(slab).Position)
	}
}

func TestAWalkerRidesAKinematicBody(t *testing.T) {
	for _, velocity := range []collide.Vec{vec(0.3, 0), vec(-2, 0), vec(0, -0.7), vec(0, 2.6), vec(7.3, -9.1), vec(-1.5, 12)} {
		p := newPlayground(t, scenes.Map(10, 10, func(int, int) bool { return false }), 146, 100)
		raft := p.block(30, 4, crater.Body{Position: vec(150, 102), Velocity: velocity, Kinematic: true})
		for range 100 {
			p.play(0, 1)
			if slip := p.walker.Box().Center().Sub(p.body(raft).Position).Sub(vec(0, -10)); math.Abs(slip.X) > 1.01 || math.Abs(slip.Y) > 0.76 || !p.walker.Grounded {
				t.Fatalf("at %v, tick %d: %+v has slipped by %v", velocity, p.ticks, p.walker, slip)
			}
		}
	}
}

func TestAWalkerRidesATurningBeam(t *testing.T) {
	p := newPlayground(t, nil, 196, 158)
	defer p.strip.Write(t, "walker-beam", 5)
	beam := p.block(120, 4, crater.Body{Position: vec(150, 160), Spin: -0.004, Kinematic: true})
	for range 140 {
		p.play(0, 1)
		if foot := p.body(beam).ToPiece(p.walker.Box().Max); math.Abs(foot.X-114) > 3 || !p.walker.Grounded {
			t.Fatalf("tick %d: its foot is at %v of the beam: %+v", p.ticks, foot, p.walker)
		}
	}
}

func TestAWalkerRidesASlidingSlab(t *testing.T) {
	p := newPlayground(t, nil, 96, 192)
	slab := p.block(60, 8, crater.Body{Position: vec(100, 196), Velocity: vec(5, 0)})
	p.play(0, 150)
	if b := p.body(slab); b.Position.X < 180 || math.Abs(p.walker.Box().Center().X-b.Position.X) > 1.5 || !b.Asleep {
		t.Errorf("the slab is at %v, and the walker at %v", b.Position, p.walker.Body)
	}
}

func TestAWalkerPushesALightCrateButNotAHugeOne(t *testing.T) {
	for _, c := range []struct {
		side       int
		mass, grip float64
		least      float64 // and the most is 1 more than 1.2 times it
	}{{16, 128, 0, 84}, {16, 128, 0.3, 84}, {8, 128, 0, 84}, {48, 128, 0, 0}, {48, 1000, 0, 84}, {16, 0, 0, 0}} {
		p := newPlayground(t, nil, 80, 200)
		p.walker.Mass, p.walker.Grip = c.mass, c.grip
		start := vec(100, 200).Add(vec(0.5, -0.5).Scale(float64(c.side)))
		crate := p.block(c.side, c.side, crater.Body{Position: start})
		run(p.Space, 50)
		p.play(1, 112)
		b := p.body(crate)
		if moved := b.Position.X - start.X; moved < c.least-0.1 || moved > 1.2*c.least+1 || math.Abs(angleOf(b)) > 0.02 || p.walker.Body.Max.Y != 200 {
			t.Errorf("%+v: it moved by %v and turned by %v, and the walker is at %v", c, moved, angleOf(b), p.walker.Body)
		}
	}
}

func TestAWalkerTipsASeesaw(t *testing.T) {
	m := scenes.Map(400, 220, func(x, y int) bool { return y >= 200 || x >= 147 && x < 153 && y >= 184 })
	p := newPlayground(t, m, 146, 180)
	defer p.strip.Write(t, "walker-seesaw", 5)
	plank := p.block(120, 4, crater.Body{Position: vec(150, 182)})
	if p.play(0, 60); !p.body(plank).Asleep || math.Abs(angleOf(p.body(plank))) > 0.01 {
		t.Fatalf("with the walker in the middle it is %+v", p.body(plank))
	}
	p.play(1, 40)
	if p.play(0, 100); angleOf(p.body(plank)) < 0.2 || !p.body(plank).Asleep || p.stride.Ground.Body != plank {
		t.Fatalf("with the walker on the right it is at %v, under %+v", angleOf(p.body(plank)), p.walker)
	}
	p.play(-1, 85)
	if p.play(0, 100); angleOf(p.body(plank)) > -0.2 || p.stride.Ground.Body != plank {
		t.Errorf("with the walker on the left it is at %v, under %+v", angleOf(p.body(plank)), p.walker)
	}
}

func TestAFallingSlabCrushesAWalker(t *testing.T) {
	for _, speed := range []float64{0, 10, 90} {
		for _, thickness := range []int{5, 20} {
			p := newPlayground(t, nil, 146, 200)
			p.block(100, thickness, crater.Body{Position: vec(150, 60), Velocity: vec(0, speed)})
			if p.play(0, 100); !p.stride.Crushed || p.walker.Body.Min != image.Pt(146, 184) {
				t.Errorf("%d thick at speed %v: %+v after %+v", thickness, speed, p.walker, p.stride)
			}
			p.strip.Write(t, "walker-crush", 5)
		}
	}
}

func TestALightBodyCrushesNobody(t *testing.T) {
	p := newPlayground(t, nil, 146, 200)
	defer p.strip.Write(t, "walker-hat", 5)
	hat := p.block(12, 12, crater.Body{Position: vec(150, 140)})
	if p.play(0, 100); p.stride.Crushed || p.walker.Body.Min != image.Pt(146, 184) || math.Abs(p.body(hat).Position.Y-178) > 1 {
		t.Fatalf("the crate is at %v, on %+v", p.body(hat).Position, p.walker)
	}
	if p.play(1, 100); p.stride.Crushed || p.body(hat).Position.Y < 190 {
		t.Errorf("after the walker has left, the crate is at %v", p.body(hat).Position)
	}
}

func TestAKinematicBodyPushesAWalkerUpAStepAndIntoAWall(t *testing.T) {
	p := newPlayground(t, scenes.Map(400, 220, func(x, y int) bool { return y >= 200 || x >= 170 && y >= 197 || x == 220 }), 146, 200)
	ram := p.block(20, 60, crater.Body{Position: vec(130, 170), Velocity: vec(1.7, 0), Kinematic: true})
	if p.play(0, 100); !p.stride.Crushed || p.walker.Body.Min != image.Pt(212, 181) || p.body(ram).Position.X > 205 {
		t.Errorf("%+v after %+v, with the ram at %v", p.walker, p.stride, p.body(ram).Position)
	}
}

func TestWalkersInAFallingPileStayInTheBowlAndReplay(t *testing.T) {
	for seed := range uint64(*moreCases) {
		m, rocks := scenes.Pile(40, seed)
		s, random := scenes.Fill(m, rocks, falling()), rand.New(rand.NewPCG(seed, 1))
		world := s.World()
		var walkers [6]move.Walker
		for i := range walkers {
			at, _ := m.GroundBelow(m.Bounds().Dx()/2+12*i-10, 0, terrain.Filter{})
			walkers[i] = move.Walker{Body: image.Rect(0, -30, 8, -14).Add(at), StepUp: 4, StepDown: 4, Mass: 128, AirControl: 0.1, MaxSlope: float64(i % 2), Sense: true}
			walkers[i].Body = walkers[i].Body.Sub(image.Pt(0, i/2*700)) // so that some land on top
		}
		var paces [20]float64
		for i := range paces {
			paces[i] = 3*random.Float64() - 1.5
		}
		onRocks, crushed := 0, 0
		tick := func(step int) {
			s.Step()
			for i := range walkers {
				k := &walkers[i]
				stride := k.Step(&world, paces[(step/40+3*i)%len(paces)]*float64(min(step/100, 1)))
				if stride.Blocked {
					k.Jump(vec(0, -3))
				}
				if stride.Ground.Body != 0 {
					onRocks++
				}
				if stride.Crushed {
					crushed++
				} else if step%4 == 0 && massInside(s, *k) > 3*k.Mass {
					t.Fatalf("seed %d, step %d: %+v is inside rocks, and not crushed", seed, step, *k)
				}
				if stride.Stuck || m.OverlapsBox(k.Box(), terrain.Filter{}) || k.Body.Min.Y > m.Bounds().Max.Y {
					t.Fatalf("seed %d, step %d: %+v", seed, step, *k)
				}
			}
		}
		for step := range 150 {
			tick(step)
		}
		saved, savedWalkers := s.Snapshot(), walkers
		finish := func() (uint64, [6]move.Walker) {
			for step := 150; step < 350; step++ {
				tick(step)
			}
			return s.Hash(), walkers
		}
		hash, ends := finish()
		if err := s.Restore(saved); err != nil {
			t.Fatal(err)
		}
		walkers = savedWalkers
		if again, endsAgain := finish(); again != hash || endsAgain != ends || onRocks < 300 || crushed == 0 || s.Len() != len(rocks) {
			t.Errorf("seed %d: hashes %x and %x, with %d steps crushed and %d on %d rocks", seed, hash, again, crushed, onRocks, s.Len())
		}
	}
}

func TestAWalkerAmongBodiesAllocatesNothing(t *testing.T) {
	p := newPlayground(t, nil, 80, 192)
	p.block(300, 8, crater.Body{Position: vec(200, 196)})
	p.block(16, 16, crater.Body{Position: vec(100, 184)})
	p.play(1, 30)
	if n := testing.AllocsPerRun(50, func() {
		p.Step()
		world := p.World()
		p.stride = p.walker.Step(&world, 1)
	}); n != 0 || p.stride.Ground.Body == 0 || p.walker.Body.Min.X < 140 {
		t.Errorf("%v allocations, and %+v", n, p.walker)
	}
}
