package scenario

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A rig is a space with one load on a rope.
type rig struct {
	*crater.Space
	t     *testing.T
	load  crater.Thing
	seed  uint64
	strip scenes.Strip
	steps int
	jolt  float64 // by which a blow may stretch the rope for a step
	*rand.Rand
}

// eachRig plays a scene from some seeds and many nearby starts, and films the first.
func eachRig(t *testing.T, count int, o *crater.Options, solid func(x, y int) bool, scene func(r *rig), seeds ...uint64) {
	for _, seed := range andMore(count, seeds...) {
		r := &rig{Space: crater.NewSpace(scenes.Map(300, 220, solid), o), t: t, seed: seed, Rand: rand.New(rand.NewPCG(seed, 22))}
		scene(r)
		r.strip.Write(t, t.Name(), 6)
	}
}

func nowhere(int, int) bool { return false }
func roofed(_, y int) bool  { return y < 10 }
func floored(_, y int) bool { return y >= 200 }

func (r *rig) between(low, high float64) float64 { return low + r.Float64()*(high-low) }

func (r *rig) fatalf(format string, args ...any) {
	r.t.Helper()
	r.t.Fatalf("seed %d, step %d, rope %.2f: "+format, append([]any{r.seed, r.steps, r.points()}, args...)...)
}

// loadAt adds a ball for an even seed, and a walker for an odd one.
func (r *rig) loadAt(p collide.Vec) {
	if r.seed%2 == 0 {
		r.load = crater.Thing{Ball: scenes.Must(r.AddBall(crater.Ball{Ball: move.Ball{Position: p, Radius: 5}}))}
	} else {
		r.walkerAt(p)
	}
}

func (r *rig) walkerAt(p collide.Vec) {
	r.load = crater.Thing{Walker: scenes.Must(r.AddWalker(move.Walker{Body: image.Rect(-4, -7, 4, 7).Add(p.Pixel())}))}
}

func (r *rig) position() collide.Vec {
	if b, ok := r.Ball(r.load.Ball); ok {
		return b.Position
	}
	w, _ := r.Walker(r.load.Walker)
	return w.Box().Center()
}

func (r *rig) points() []collide.Vec { return r.Rope(r.load).AppendPoints(nil) }

func (r *rig) shoot(at collide.Vec) {
	r.t.Helper()
	if !scenes.Must(r.ShootRope(r.load, at.Sub(r.position()).Scale(1.5), terrain.Filter{})) {
		r.fatalf("the shot at %v missed", at)
	}
}

func lengthOf(points []collide.Vec) (length float64) {
	for i := 1; i < len(points); i++ {
		length += points[i].Sub(points[i-1]).Len()
	}
	return length
}

// depthInBodies returns how far a path runs inside any body.
func depthInBodies(s *crater.Space, points []collide.Vec) (deepest float64) {
	for _, b := range s.Bodies() {
		for i := 1; i < len(points); i++ {
			way := points[i].Sub(points[i-1])
			for gone := 0.0; gone < way.Len(); gone++ {
				deepest = max(deepest, depthIn(b.ToPiece(points[i-1].Add(way.Unit().Scale(gone))), b.Piece.Mask.Get))
			}
		}
	}
	return deepest
}

// step checks what holds of every rope: it stays out of the ground, and keeps to its length.
func (r *rig) step() {
	r.t.Helper()
	r.Step()
	points := r.points()
	if r.seed == 0 && r.steps%12 == 0 && r.steps < 18*12 {
		r.strip.Add(r.Space)
		r.strip.Mark(image.Rect(-4, -4, 4, 4).Add(r.position().Pixel()))
		r.strip.Line(points)
	}
	if r.steps++; r.steps > 600 {
		r.fatalf("the scene does not end")
	}
	for i := 1; i < len(points); i++ {
		if !r.Map().LineOfSight(points[i-1], points[i], terrain.Only(terrain.Ground, terrain.Rock)) && len(r.LastStep().Settled) == 0 {
			r.fatalf("it crosses the ground")
		}
	}
	if length := r.Rope(r.load).Length; lengthOf(points) > length+3.6+r.jolt {
		r.fatalf("it is %.2f long, and its Length is %.2f", lengthOf(points), length)
	}
}

// hold steps a rope that must stay attached, and out of the bodies.
func (r *rig) hold(steps int) {
	r.t.Helper()
	for range steps {
		if r.step(); !r.Rope(r.load).Attached() {
			r.fatalf("it let go")
		}
		if depth := depthInBodies(r.Space, r.points()); depth > 0.6 {
			r.fatalf("it is %.2f inside a body", depth)
		}
	}
}

func (r *rig) anyPiece() *terrain.Piece {
	return [...]*terrain.Piece{scenes.Block(16+r.IntN(10), 16+r.IntN(10)), scenes.Disc(16 + r.IntN(10)), scenes.Rock(r.Rand, 24)}[r.seed/2%3]
}

func (r *rig) anyRotation() collide.Rotation { return collide.NewRotation(r.between(0, 7)) }

func TestARopeThatIsShotAtABodyCatchesAndSwingsFromIt(t *testing.T) {
	eachRig(t, 120, falling(), nowhere, func(r *rig) {
		beam := add(t, r.Space, crater.Body{Piece: r.anyPiece(), Position: vec(150, 40), Rotation: r.anyRotation(), Kinematic: true})
		r.loadAt(vec(r.between(210, 250), r.between(70, 120)))
		start := r.position()
		if r.shoot(vec(150, 40)); r.Rope(r.load).Body(0) != beam {
			r.fatalf("it is not on the body")
		}
		leftmost := start
		for range 140 {
			if r.hold(1); r.position().X < leftmost.X {
				leftmost = r.position()
			}
		}
		if math.Abs(leftmost.Y-start.Y) > 3 || leftmost.X > 130 {
			r.fatalf("from %v it swung to %v", start, leftmost)
		}
	})
}

func TestALoadSwingsFromAHangingCrate(t *testing.T) {
	t.Parallel()
	eachRig(t, 60, falling(), roofed, func(r *rig) {
		side := 12 + r.IntN(16)
		crate := add(t, r.Space, crater.Body{Piece: scenes.Block(side, side), Position: vec(150, 60)})
		scenes.Must(r.Join(crater.Joint{Kind: crater.Link, A: crate, AtA: vec(150, 60.5-float64(side)/2), AtB: vec(150, 9.5)}))
		r.loadAt(vec(r.between(190, 220), r.between(120, 150)))
		r.shoot(vec(150, 60))
		mass := [...]float64{25 * math.Pi, 112}[r.seed%2]
		height := func() float64 {
			return -(r.position().Y*mass + bodyOf(t, r.Space, crate).Position.Y*float64(side*side)) / mass
		}
		start, swayed, leftmost := height(), 0.0, 300.0
		for range 400 {
			if r.hold(1); height() > start+2 {
				r.fatalf("the two have risen by %.1f", height()-start)
			}
			swayed, leftmost = max(swayed, math.Abs(bodyOf(t, r.Space, crate).Position.X-150)), min(leftmost, r.position().X)
		}
		if swayed < 3 || leftmost > 125 {
			r.fatalf("the crate swayed by %.1f, and the load got to %.1f", swayed, leftmost)
		}
	})
}

func TestARopeThatSwingsIntoABodyWrapsItAndUnwraps(t *testing.T) {
	t.Parallel()
	eachRig(t, 120, falling(), roofed, func(r *rig) {
		peg := add(t, r.Space, crater.Body{Piece: r.anyPiece(), Position: vec(r.between(135, 150), r.between(50, 70)), Rotation: r.anyRotation(), Kinematic: true})
		r.loadAt(vec(r.between(240, 260), r.between(95, 110)))
		start, wrapped := r.position(), false
		r.shoot(vec(170, 10))
		for back := start; ; {
			r.hold(1)
			wrapped = wrapped || r.Rope(r.load).Body(1) == peg
			if wrapped && r.position().X > 200 && r.position().X < back.X {
				break
			}
			if back = r.position(); r.steps > 300 {
				r.fatalf("it did not come back; wrapped: %v", wrapped)
			}
		}
		if len(r.points()) != 2 || math.Abs(r.position().Y-start.Y) > 4 {
			r.fatalf("it started at %v", start)
		}
	})
}

func TestABodyThatRunsIntoARopeIsCaughtByIt(t *testing.T) {
	eachRig(t, 120, falling(), roofed, func(r *rig) {
		r.loadAt(vec(150, 190))
		r.shoot(vec(150, 10))
		speed := r.between(1, 30)
		ram := add(t, r.Space, crater.Body{Piece: r.anyPiece(), Position: vec(110, 70), Rotation: r.anyRotation(), Velocity: vec(speed, 0), Spin: r.between(-0.1, 0.1), Kinematic: true})
		for bodyOf(t, r.Space, ram).Position.X < 170 {
			r.hold(1)
		}
		if r.Rope(r.load).Body(1) != ram || r.position().Y > 189 {
			r.fatalf("at %.1f pixels a step it went through", speed)
		}
	})
}

func TestARopeThatGoesTautConservesMomentum(t *testing.T) {
	eachRig(t, 200, nil, nowhere, func(r *rig) {
		side, mass, speed := 6+r.IntN(30), r.between(10, 2000), r.between(0.5, 3)
		crate := add(t, r.Space, crater.Body{Piece: scenes.Block(side, side), Position: vec(40, 100)})
		r.load.Ball = scenes.Must(r.AddBall(crater.Ball{Ball: move.Ball{Position: vec(90, 100), Velocity: vec(speed, 0), Radius: 3, Mass: mass}}))
		r.shoot(vec(40, 100))
		if err := r.ReelRope(r.load, r.Rope(r.load).Length+r.between(0, 10)); err != nil {
			t.Fatal(err)
		}
		r.hold(40)
		ball, _ := r.Ball(r.load.Ball)
		body := bodyOf(t, r.Space, crate)
		if want := speed * mass / (mass + body.Mass); math.Abs(ball.Velocity.X-want) > 0.01*speed || math.Abs(body.Velocity.X-want) > 0.01*speed {
			r.fatalf("masses %.0f and %.0f go at %v and %v, not %.3f", mass, body.Mass, ball.Velocity, body.Velocity, want)
		}
	})
}

func TestAWalkerTowsALightCrateAndNotAHeavyOne(t *testing.T) {
	eachRig(t, 100, falling(), floored, func(r *rig) {
		side, heavy := 10+r.IntN(10), r.seed%4 == 3
		if heavy {
			side = 50
		}
		crate := add(t, r.Space, crater.Body{Piece: scenes.Block(side, side), Position: vec(40, 200-float64(side)/2)})
		r.walkerAt(vec(r.between(80, 110), 193))
		r.shoot(vec(40, 195))
		start, pace := r.position().X, r.between(0.5, 1.5)
		if err := r.Walk(r.load.Walker, pace); err != nil {
			t.Fatal(err)
		}
		r.hold(100)
		walked, towed := r.position().X-start, bodyOf(t, r.Space, crate).Position.X-40
		if heavy && (towed > 0.5 || walked > 3) || !heavy && towed < 60*pace {
			r.fatalf("at a pace of %.2f it walked %.1f, and a crate of side %d came %.1f", pace, walked, side, towed)
		}
	})
}

func TestAWalkerReelsInALightCrate(t *testing.T) {
	eachRig(t, 50, falling(), floored, func(r *rig) {
		crate := add(t, r.Space, crater.Body{Piece: scenes.Block(12, 12), Position: vec(40, 194)})
		r.walkerAt(vec(r.between(150, 200), 193))
		r.Step()
		r.shoot(vec(40, 194))
		start, speed := r.position().X, r.between(0.3, 1.2)
		for range 60 {
			_ = r.ReelRope(r.load, r.Rope(r.load).Length-speed)
			r.hold(1)
		}
		if came := bodyOf(t, r.Space, crate).Position.X - 40; came < 55*speed || start-r.position().X > 3 {
			r.fatalf("reeling at %.2f, the crate came %.1f and the walker went %.1f", speed, came, start-r.position().X)
		}
	})
}

// bridged has a gap from x = 130 to 170 in a shelf.
func bridged(x, y int) bool { return y >= 50 && y < 60 && (x < 130 || x >= 170) }

func TestALoadHangsFromAPlankWithItsWholeWeightAndLetsItSleep(t *testing.T) {
	eachRig(t, 60, falling(), bridged, func(r *rig) {
		plank, mass := add(t, r.Space, crater.Body{Piece: scenes.Block(70, 6), Position: vec(150, 47)}), r.between(50, 1000)
		x := r.between(140, 160)
		r.load.Ball = scenes.Must(r.AddBall(crater.Ball{Ball: move.Ball{Position: vec(x, 120), Radius: 4, Mass: mass}}))
		r.shoot(vec(x, 47))
		r.hold(25)
		borne := 0.0
		for _, c := range r.LastStep().Contacts {
			borne += c.Impulse
		}
		if want := (420 + mass) * 0.15; math.Abs(borne-want) > 0.03*want {
			r.fatalf("the shelf bears %.1f, not %.1f", borne, want)
		}
		if r.hold(200); !bodyOf(t, r.Space, plank).Asleep || math.Abs(r.position().Y-120) > 0.5 {
			r.fatalf("the plank is awake, or the ball has moved")
		}
	})
}

func TestTheHeavierOfALoadAndACrateOverAPegSinks(t *testing.T) {
	peg := func(x, y int) bool { return x >= 120 && x < 180 && y >= 30 && y < 36 }
	eachRig(t, 100, falling(), peg, func(r *rig) {
		// The rope is laid over the peg by carrying the ball round it, while the crate is held.
		crate := crater.Body{Piece: scenes.Block(16, 16), Position: vec(120, 128), Kinematic: true}
		id, ball := add(t, r.Space, crate), crater.Ball{Ball: move.Ball{Position: vec(119.9, 20), Mass: r.between(100, 600)}, Wind: scenes.Gravity.Neg()}
		r.load.Ball = scenes.Must(r.AddBall(ball))
		r.shoot(vec(119.9, 128))
		_ = r.ReelRope(r.load, 1000)
		for _, ball.Position = range []collide.Vec{{X: 183, Y: 20}, {X: 183, Y: 120}, {X: 180, Y: 120}} {
			_ = r.SetBall(r.load.Ball, ball)
			r.hold(1)
		}
		ball.Wind, crate.Kinematic = collide.Vec{}, false
		_, _, _ = r.ReelRope(r.load, lengthOf(r.points())), r.SetBall(r.load.Ball, ball), r.Set(id, crate)
		var heights [3]float64
		for i := range heights {
			r.hold(12)
			heights[i] = r.position().Y
		}
		// Atwood's machine.
		if got, want := (heights[2]-2*heights[1]+heights[0])/144, 0.15*(ball.Mass-256)/(ball.Mass+256); math.Abs(got-want) > 0.002 {
			r.fatalf("a mass of %.0f speeds up by %.4f, not %.4f", ball.Mass, got, want)
		}
	})
}

func TestAnAnchorFollowsItsPixel(t *testing.T) {
	// A slab hangs from the roof by a stalk, just over a shelf with a gap.
	hung := func(x, y int) bool {
		return y < 10 || x >= 148 && x < 152 && y < 36 || x >= 100 && x < 200 && y >= 36 && y < 46 || bridged(x, y)
	}
	eachRig(t, 100, falling(), hung, func(r *rig) {
		r.loadAt(vec(r.between(145, 155), r.between(100, 150)))
		r.shoot(vec(r.between(145, 155), 46))
		r.hold(r.IntN(20))
		on := func(when string, body bool) crater.ID {
			t.Helper()
			if r.hold(30); (r.Rope(r.load).Body(0) != 0) != body || math.Abs(r.points()[0].Y-50) > 1.1 {
				r.fatalf("after %s it is on body %x", when, r.Rope(r.load).Body(0))
			}
			return r.Rope(r.load).Body(0)
		}
		carve(t, r.Space, bitmap.Rect(image.Rect(140, 20, 160, 36)))
		on("the lift", true)
		carve(t, r.Space, bitmap.Rect(image.Rect(90, 43, 210, 46)))
		carve(t, r.Space, bitmap.Rect(image.Rect(110, 30, 113, 50)))
		slab := on("the cuts", true)
		scenes.Must(r.Settle(slab))
		on("settling", false)
		blast(t, r.Space, terrain.Blast{Center: r.points()[0].Pixel(), Radius: 4}, 0)
		if r.step(); r.Rope(r.load).Attached() || !slices.Equal(r.LastStep().Released, []crater.Thing{r.load}) {
			r.fatalf("its pixel is gone, and the report lists %v", r.LastStep().Released)
		}
	})
}

func TestAnAnchorGoesWithTheSmallerPartOfASplit(t *testing.T) {
	eachRig(t, 100, nil, nowhere, func(r *rig) {
		bar := add(t, r.Space, crater.Body{Piece: scenes.Block(80, 10), Position: vec(150, 60), Velocity: vec(r.between(-1, 1), r.between(-1, 1))})
		r.loadAt(vec(180, 120))
		r.shoot(vec(180, 60))
		r.hold(r.IntN(5))
		parts := scenes.Must(r.EditBody(bar, terrain.Edit{Carve: &terrain.Carve{Shape: bitmap.Rect(image.Rect(55, -5, 60, 15))}})).Cut[0].Parts
		if r.hold(3); r.Rope(r.load).Body(0) != parts[1] {
			r.fatalf("it is on %x, of %x", r.Rope(r.load).Body(0), parts)
		}
		r.Remove(parts[1])
		if r.step(); r.Rope(r.load).Attached() {
			r.fatalf("it holds on to nothing")
		}
	})
}

func TestARopeStaysRoundABodyThatSettles(t *testing.T) {
	eachRig(t, 120, falling(), roofed, func(r *rig) {
		peg := add(t, r.Space, crater.Body{Piece: r.anyPiece(), Position: vec(150, 60), Rotation: r.anyRotation(), Kinematic: true})
		r.loadAt(vec(r.between(240, 260), r.between(95, 110)))
		if r.shoot(vec(175, 10)); r.seed%4 >= 2 {
			r.shoot(vec(150, 60))
		}
		for r.position().X > 140 {
			r.hold(1)
		}
		length := lengthOf(r.points())
		scenes.Must(r.Settle(peg))
		if r.hold(1); math.Abs(lengthOf(r.points())-length) > 3 {
			r.fatalf("it was %.1f long", length)
		}
		r.hold(40)
	})
}

func TestARopeObeysItsLoadsLayers(t *testing.T) {
	eachRig(t, 10, falling(), roofed, func(r *rig) {
		add(t, r.Space, crater.Body{Piece: scenes.Block(60, 20), Position: vec(170, 50), Kinematic: true, Ignore: 1})
		r.loadAt(vec(r.between(200, 220), 100))
		r.shoot(vec(150, 10))
		for range 100 {
			if r.step(); len(r.points()) != 2 || r.points()[0].Y != 10 {
				r.fatalf("it met the body")
			}
		}
	})
}

func TestSandCutsNoRopeAndStopsNoBall(t *testing.T) {
	for seed := range cases(40) {
		m := scenes.Shore(300, 400, terrain.Edges{Bottom: true}, func(p image.Point) terrain.Material {
			if p.Y < 10 {
				return terrain.Rock
			}
			return terrain.Air
		})
		rigs := [2]*rig{{Space: crater.NewSpace(m, falling())}, {Space: crater.NewSpace(m.Snapshot().Map(), falling())}}
		for _, r := range rigs {
			r.t, r.seed = t, 2*seed+2
			r.loadAt(vec(60+float64(seed), 100))
			r.shoot(vec(150, 10))
		}
		for step := range 250 {
			fill(rigs[0].Space, image.Rect(0, 10, 1+int(seed%3), 11).Add(image.Pt(130+step*7%40, 0)), scenes.Sand)
			rigs[0].hold(1)
			if rigs[1].hold(1); !slices.Equal(rigs[0].points(), rigs[1].points()) {
				rigs[0].fatalf("with no sand it is %.2f", rigs[1].points())
			}
		}
	}
}

func TestAPlainRopeTowsABodyThroughTheSpacesWorld(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(300, 220, 200), falling())
	crate := add(t, s, crater.Body{Piece: scenes.Block(14, 14), Position: vec(40, 193)})
	world, hero := s.World(), move.Walker{Body: image.Rect(90, 186, 98, 200), Mass: 112}
	var rope move.Rope
	if !rope.Shoot(&world, hero.Box().Center(), vec(-100, 0), terrain.Filter{}) {
		t.Fatal("it missed")
	}
	for range 100 {
		s.Step()
		rope.StepWalker(&world, &hero, 1)
		var text, words move.Rope
		if text.UnmarshalText(scenes.Must(rope.MarshalText())) != nil || words.UnmarshalBinary(scenes.Must(rope.AppendBinary(nil))) != nil || text != rope || words != rope {
			t.Fatalf("%s did not come back", scenes.Must(rope.MarshalText()))
		}
	}
	if x := bodyOf(t, s, crate).Position.X; x < 120 {
		t.Errorf("the crate is at %v", x)
	}
}

func TestARopeAmongFallingRocksHoldsAndGainsNoSpeed(t *testing.T) {
	t.Parallel()
	hall := func(x, y int) bool { return y < 10 || y >= 200 || x < 4 || x >= 296 || x >= 200 && x < 230 && y >= 120 }
	steps, inside := 0, 0
	eachRig(t, 60, falling(), hall, func(r *rig) {
		for i := range 10 {
			add(t, r.Space, crater.Body{Piece: scenes.Rock(r.Rand, 10+r.IntN(16)), Position: vec(25+float64(i)*27, r.between(30, 70)), Spin: r.between(-0.1, 0.1)})
		}
		r.jolt = 10
		r.loadAt(vec(r.between(20, 180), 150))
		for step := range 300 {
			if step%100 == 0 {
				r.shoot(r.position().Add(collide.NewRotation(r.between(-1.5, 1.5)).Apply(vec(0, -300))))
			}
			if step%100 > 50 {
				_ = r.ReelRope(r.load, max(r.Rope(r.load).Length-1, 20))
			}
			if r.step(); !r.Rope(r.load).Attached() {
				r.fatalf("it let go")
			}
			// A rock that crushes a walker passes into it, and so over the end of its rope.
			if !r.Stride(r.load.Walker).Crushed {
				if r.load.Walker != 0 && depthInBodies(r.Space, []collide.Vec{r.position(), r.position().Add(vec(0, 1))}) > 0 {
					r.fatalf("the walker is in a body, and not crushed")
				}
				if steps++; depthInBodies(r.Space, r.points()) > 1 {
					inside++
				}
			}
			ball, _ := r.Ball(r.load.Ball)
			walker, _ := r.Walker(r.load.Walker)
			for _, b := range r.Bodies() {
				if load := ball.Velocity.Add(walker.Velocity); max(b.Velocity.Len(), load.Len()) > 20 {
					r.fatalf("a body goes at %v, and the load at %v", b.Velocity, load)
				}
			}
		}
	}, 426)
	// A rope that is pinched between two things has to give way to one of them.
	if t.Logf("the rope was in a body in %d of %d steps", inside, steps); inside > steps/20 {
		t.Fail()
	}
}
