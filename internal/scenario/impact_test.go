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
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// The floor of a glassworks is at y = worksFloor.
const worksWidth, worksFloor = 400, 280

func glassworks(o *crater.Options, material terrain.Material, walls ...image.Rectangle) *crater.Space {
	return crater.NewSpace(scenes.Glassworks(worksWidth, worksFloor+20, material, walls...), o)
}

func weightless() *crater.Options {
	o := scenes.BrittleOptions()
	o.Gravity = collide.Vec{}
	return o
}

func throw(t testing.TB, s *crater.Space, p *terrain.Piece, m terrain.Material, at, velocity collide.Vec) crater.ID {
	t.Helper()
	return add(t, s, crater.Body{Piece: madeOf(p, m), Position: at, Velocity: velocity})
}

// cracksIn runs a space, checks that every pixel is accounted for, and returns the cracks.
func cracksIn(t testing.TB, s *crater.Space, steps int) (cracks []crater.Crack) {
	t.Helper()
	pixels := newLedger(s)
	for range steps {
		s.Step()
		r := s.LastStep()
		pixels.note(r)
		cracks = append(cracks, r.Cracks...)
	}
	if err := pixels.check(s); err != nil {
		t.Error(err)
	}
	return cracks
}

func energyOfCracks(cracks []crater.Crack) (energy float64) {
	for _, c := range cracks {
		energy += c.Energy
	}
	return energy
}

// motionOf sums over the bodies, the balls and the particles. The angular momentum is about the map's corner.
func motionOf(s *crater.Space, o *crater.Options) (momentum collide.Vec, angular, energy float64) {
	count := func(mass float64, at, velocity collide.Vec) {
		momentum, angular = momentum.Add(velocity.Scale(mass)), angular+mass*at.Cross(velocity)
		energy += mass * (velocity.Dot(velocity)/2 - at.Dot(o.Gravity))
	}
	for _, b := range s.Bodies() {
		count(b.Mass, b.Position, b.Velocity)
		angular, energy = angular+b.Inertia*b.Spin, energy+b.Inertia*b.Spin*b.Spin/2
	}
	for _, b := range s.Balls() {
		count(b.Mass, b.Position, b.Velocity)
	}
	for p := range s.Particles() {
		count(o.Matter[p.Material].Density, p.Position, p.Velocity)
	}
	return momentum, angular, energy
}

func TestAFallBreaksABlockByItsEnergy(t *testing.T) {
	for _, c := range []struct {
		name         string
		material     terrain.Material
		fall         float64
		fewest, most int
	}{
		{"glass", scenes.Glass, 200, 14, 60}, {"stone", scenes.Granite, 130, 2, 8}, {"steel", scenes.Steel, 200, 1, 1}, {"no toughness", terrain.Ground, 200, 1, 1},
		{"gentle glass", scenes.Glass, 2, 1, 1}, {"gentle stone", scenes.Granite, 20, 1, 1},
	} {
		for i := range cases(12) {
			s, fall := glassworks(scenes.BrittleOptions(), 0), c.fall*(1+float64(i%12)/40)
			id := add(t, s, crater.Body{Piece: madeOf(scenes.Block(40, 40), c.material), Position: vec(200.3+float64(i), worksFloor-20-fall), Spin: float64(i%3) * 0.004})
			mass := bodyOf(t, s, id).Mass
			cracks := cracksIn(t, s, 70)
			if s.Len() < c.fewest || s.Len() > c.most || (len(cracks) > 0) != (c.most > 1) {
				t.Errorf("%s, case %d: %d cracks leave %d bodies", c.name, i, len(cracks), s.Len())
			}
			if len(cracks) == 0 {
				continue
			}
			if first := cracks[0]; first.Body != id || first.Material != c.material || math.Abs(first.At.Y-worksFloor) > 2 {
				t.Errorf("%s, case %d: the first crack is %+v", c.name, i, first)
			}
			if took, had := energyOfCracks(cracks), mass*scenes.Gravity.Y*(fall+20); took > had {
				t.Errorf("%s, case %d: the cracks took %g of %g", c.name, i, took, had)
			}
		}
	}
}

func TestDeepSandCushionsAFallAndADustingDoesNot(t *testing.T) {
	for depth, breaks := range map[int]bool{2: true, 60: false} {
		s := crater.NewSpace(scenes.StockMap(200, 300, func(p image.Point) terrain.Material {
			return []terrain.Material{terrain.Air, stock.Sand, terrain.Rock}[min(p.Y/(280-depth), 1)+p.Y/280]
		}), stock.Options())
		throw(t, s, scenes.Block(40, 20), stock.Glass, vec(100, float64(280-depth-25)), vec(0, 0))
		if cracks := cracksIn(t, s, 40); (cracks != nil) != breaks {
			t.Errorf("on %d pixels of sand, the cracks are %v", depth, cracks)
		}
	}
}

// Whether a blow breaks must not depend on when in a step it lands.
func TestAStickBreaksAtTheEnergyOfOneCrack(t *testing.T) {
	const thickness, hammerMass = 6, 10 * 10 * 7.8
	for _, share := range []float64{0.8, 1.25} {
		for i := range 40 {
			o := weightless()
			s := glassworks(o, 0)
			stick := bodyOf(t, s, throw(t, s, scenes.Block(thickness, 120), scenes.Timber, vec(200, 150), collide.Vec{}))
			speed := math.Sqrt(2 * share * thickness * o.Matter[scenes.Timber].Toughness * (1/hammerMass + 1/stick.Mass))
			throw(t, s, scenes.Block(10, 10), scenes.Steel, vec(170+speed*float64(i)/40, 150), vec(speed, 0))
			if cracks := cracksIn(t, s, 12); (len(cracks) == 1) != (share > 1) || s.Len() != 2+len(cracks) {
				t.Errorf("with %g of the energy, case %d: the cracks are %+v", share, i, cracks)
			}
		}
	}
}

func TestAPlankBreaksAcrossItsWeakPlace(t *testing.T) {
	const length = 160
	flaws := map[string]func(dx, y int) bool{
		"a notch": func(dx, y int) bool { return dx*dx < 9 && y >= 4 },
		"a hole":  func(dx, y int) bool { return dx*dx < 9 && y >= 1 && y < 9 },
	}
	for name, flaw := range flaws {
		for weak := 45; weak <= 115; weak += 7 {
			s := glassworks(scenes.BrittleOptions(), terrain.Ground, image.Rect(110, 200, 130, worksFloor), image.Rect(270, 200, 290, worksFloor))
			throw(t, s, scenes.Piece(length, 10, func(x, y int) bool { return !flaw(x-weak, y) }), scenes.Timber, vec(200, 195), collide.Vec{})
			throw(t, s, scenes.Disc(12), scenes.Steel, vec(float64(200+(80-weak)/2), 140), vec(0, 1))
			cracks := cracksIn(t, s, 60)
			if len(cracks) == 0 || math.Abs(cracks[0].At.X-float64(200-length/2+weak)) > 4 || s.Len() < 3 {
				t.Errorf("with %s at %d, the cracks are %+v", name, weak, cracks)
			}
		}
	}
}

func TestPartsKeepMomentumAndGainNoEnergy(t *testing.T) {
	t.Parallel()
	broken := uint64(0)
	for seed := range cases(150) {
		random, o := rand.New(rand.NewPCG(seed, 24)), weightless()
		glass := o.Matter[scenes.Glass]
		glass.Bounce, glass.Toughness = float64(seed%3)*0.4, 20+200*random.Float64()
		o.Matter[scenes.Glass] = glass
		s := crater.NewSpace(scenes.Glassworks(1000, 1000, 0), o)
		piece := []*terrain.Piece{scenes.Block(5, 90), scenes.Block(40, 50), scenes.Rock(random, 50), scenes.Disc(36)}[seed%4]
		add(t, s, crater.Body{Piece: madeOf(piece, scenes.Glass), Position: vec(500, 500), Rotation: collide.NewRotation(random.Float64() - 0.5), Spin: 0.02 * random.Float64()})
		at, velocity := vec(440+5*random.Float64(), 490+20*random.Float64()), vec(6+8*random.Float64(), 0)
		if seed%5 == 0 {
			scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: at, Velocity: velocity, Radius: 3, Mass: 300}}))
		} else {
			throw(t, s, scenes.Disc(6+random.IntN(14)), []terrain.Material{scenes.Steel, scenes.Granite}[seed%2], at, velocity)
		}
		momentum, _, energy := motionOf(s, o)
		for step := range 20 {
			s.Step()
			r := s.LastStep()
			nowMomentum, _, nowEnergy := motionOf(s, o)
			// Dust bounces off bodies, and does not push them. So only the step of a break is judged.
			if len(r.Cracks) > 0 {
				if nowMomentum.Sub(momentum).Len() > 0.06*momentum.Len() || nowEnergy+0.8*energyOfCracks(r.Cracks) > energy {
					t.Errorf("seed %d, step %d: momentum %v became %v, and energy %g became %g with %g in cracks", seed, step, momentum, nowMomentum, energy, nowEnergy, energyOfCracks(r.Cracks))
				}
				broken++
				break
			}
			momentum, energy = nowMomentum, nowEnergy
		}
	}
	if broken < cases(150)*3/4 {
		t.Errorf("only %d broke", broken)
	}
}

func TestPartsKeepTheirArtTagsAndJoints(t *testing.T) {
	for _, size := range []image.Point{{60, 60}, {300, 260}} { // one cracks right across, and one is chipped
		s := crater.NewSpace(scenes.Glassworks(800, 600, 0), weightless())
		pane := madeOf(scenes.Block(size.X, size.Y), scenes.Glass)
		pane.Colors = gradient(pane.Mask.Bounds())
		id := add(t, s, crater.Body{Piece: pane, Position: vec(400, 300), Tag: 7, Layers: 5, Damping: 0.001})
		left, anchors := 400-float64(size.X)/2, map[crater.JointID]image.Point{}
		for _, pixel := range []image.Point{{12, size.Y/2 - 9}, {size.X - 3, 3}, {size.X - 3, size.Y - 3}} {
			at := bodyOf(t, s, id).ToMap(middle(pixel))
			anchors[join(t, s, crater.Joint{Kind: crater.Hinge, B: id, AtA: at, AtB: at})] = pixel
		}
		shot := throw(t, s, scenes.Disc(16), scenes.Steel, vec(left-30, 300), vec(12, 0))
		for len(s.LastStep().Cracks) == 0 && bodyOf(t, s, shot).Velocity.X == 12 {
			s.Step()
		}
		r := s.LastStep()
		if len(r.Cut) != 1 || len(r.Cut[0].Parts) < 6 || r.Cut[0].Parts[0] != id || len(r.Made) != len(r.Cut[0].Parts)-1 {
			t.Fatalf("%v: the cuts are %+v, and it made %v", size, r.Cut, r.Made)
		}
		area, last := r.Cut[0].Change.Removed, math.MaxInt
		for _, part := range r.Cut[0].Parts {
			b := bodyOf(t, s, part)
			if area += b.Piece.Area; b.Tag != 7 || b.Layers != 5 || b.Damping != 0.001 || b.Piece.Area > last {
				t.Errorf("%v: a part is %+v", size, b)
			}
			last = b.Piece.Area
			for p := range b.Piece.Mask.Points() {
				if b.Piece.Colors.NRGBAAt(p.X, p.Y) != pane.Colors.NRGBAAt(p.X, p.Y) {
					t.Fatalf("%v: pixel %v has changed its colour", size, p)
				}
			}
		}
		if area != size.X*size.Y {
			t.Errorf("%v: the parts and the dust have %d pixels", size, area)
		}
		for j, pixel := range anchors {
			if !bodyOf(t, s, jointOf(t, s, j).B).Piece.Mask.Get(pixel.X, pixel.Y) {
				t.Errorf("%v: the joint at %v is on a part without that pixel", size, pixel)
			}
		}
	}
}

func TestShardsComeApartAndRest(t *testing.T) {
	for seed := range max(cases(3), 1) {
		s := glassworks(scenes.BrittleOptions(), 0)
		add(t, s, crater.Body{Piece: madeOf(scenes.Block(60, 60), scenes.Glass), Position: vec(200, 100), Rotation: collide.NewRotation(0.3 * float64(seed))})
		cracksIn(t, s, 60)
		runToSleep(t, s, 1500)
		var width, moment, mass float64
		for _, b := range s.Bodies() {
			if b.Piece.Area < 10 {
				t.Errorf("seed %d: a speck of %d pixels is a body", seed, b.Piece.Area)
			}
			width, moment, mass = max(width, math.Abs(b.Position.X-200)), moment+b.Mass*(worksFloor-b.Position.Y), mass+b.Mass
		}
		if overlap := deepestOverlap(s); overlap > 2 || s.Len() < 20 || width < 45 || moment/mass > 25 {
			t.Errorf("seed %d: %d shards reach %g from the middle at a mean height of %g, and overlap by %g", seed, s.Len(), width, moment/mass, overlap)
		}
	}
}

// Glass breaks again where it lands, but only down to rubble.
func TestShardsThatLandBreakOnlySoFar(t *testing.T) {
	t.Parallel()
	for _, speed := range []float64{20, 200} {
		s := glassworks(scenes.BrittleOptions(), 0)
		throw(t, s, scenes.Block(100, 100), scenes.Glass, vec(200, 60), vec(0, 0))
		throw(t, s, scenes.Block(10, 10), scenes.Steel, vec(130, 60), vec(speed, 0))
		most := 0
		for range 210 {
			s.Step()
			most = max(most, s.Len())
		}
		if late := cracksIn(t, s, 60); most < 40 || most > 100*100/36 || len(late) > 0 {
			t.Errorf("a shot at %g makes %d bodies, and %d late cracks", speed, most, len(late))
		}
	}
}

func TestAShotGoesOnThroughAPane(t *testing.T) {
	window := image.Rect(200, 180, 204, worksFloor)
	frame := func() *crater.Space {
		return glassworks(weightless(), terrain.Rock, image.Rect(190, 0, 214, window.Min.Y))
	}
	panes := map[string]func() *crater.Space{
		"of the map": func() *crater.Space { return glassworks(weightless(), scenes.Glass, window) },
		"in a frame": func() *crater.Space {
			s := frame()
			throw(t, s, scenes.Block(4, 100), scenes.Glass, vec(202, 230), collide.Vec{})
			return s
		},
		"that is kinematic": func() *crater.Space {
			s := frame()
			add(t, s, crater.Body{Piece: madeOf(scenes.Block(4, 100), scenes.Glass), Position: vec(202, 230), Kinematic: true})
			return s
		},
	}
	type whereAndHowFast func() (at, velocity collide.Vec)
	body := func(p *terrain.Piece, m terrain.Material) func(*crater.Space, collide.Vec, collide.Vec) whereAndHowFast {
		return func(s *crater.Space, at, velocity collide.Vec) whereAndHowFast {
			id := throw(t, s, p, m, at, velocity)
			return func() (collide.Vec, collide.Vec) { return bodyOf(t, s, id).Position, bodyOf(t, s, id).Velocity }
		}
	}
	ball := func(b move.Ball) func(*crater.Space, collide.Vec, collide.Vec) whereAndHowFast {
		return func(s *crater.Space, at, velocity collide.Vec) whereAndHowFast {
			b.Position, b.Velocity = at, velocity
			id := scenes.Must(s.AddBall(crater.Ball{Ball: b}))
			return func() (collide.Vec, collide.Vec) { b, _ := s.Ball(id); return b.Position, b.Velocity }
		}
	}
	shots := map[string]func(*crater.Space, collide.Vec, collide.Vec) whereAndHowFast{
		"a stone": body(scenes.Disc(14), scenes.Granite), "a brick": body(scenes.Block(14, 10), scenes.Granite), "a slug": body(scenes.Block(4, 4), scenes.Steel),
		"a shell": ball(move.Ball{Radius: 3, Mass: 100, StopOnHit: true}), "a point": ball(move.Ball{Mass: 60, Bounce: 0.5}),
	}
	for paneName, pane := range panes {
		for shotName, shot := range shots {
			for i := range max(cases(8), 1) {
				s, velocity := pane(), vec(9+float64(i%8*(i%8))/2, float64(i%3)-1)
				state := shot(s, vec(160+math.Mod(float64(i)*0.73, 9), 228), velocity)
				var cracks []crater.Crack
				at, now := state()
				for step := 0; step < 30 && at.X < 225; step++ {
					s.Step()
					cracks = append(cracks, s.LastStep().Cracks...)
					at, now = state()
				}
				if at.X < 225 || now.Len() >= velocity.Len() || now.X < velocity.X/3 {
					t.Errorf("%s at %v through a pane %s is at %v, and goes at %v", shotName, velocity, paneName, at, now)
				}
				for _, c := range cracks {
					if c.Material != scenes.Glass {
						t.Errorf("%s at %v through a pane %s has itself cracked", shotName, velocity, paneName)
					}
				}
			}
			s := pane()
			state := shot(s, vec(180, 228), vec(1.2, 0))
			if cracks := cracksIn(t, s, 30); len(cracks) > 0 {
				at, _ := state()
				t.Errorf("%s that is slow has cracked a pane %s, and is at %v", shotName, paneName, at)
			}
		}
	}
}

func TestAHardBlowBreaksTheGround(t *testing.T) {
	last := 0
	for _, speed := range []float64{1.5, 6, 12, 24} {
		s := glassworks(weightless(), scenes.Granite, image.Rect(0, 150, worksWidth, worksFloor))
		before := s.Map().Count(terrain.Only(scenes.Granite))
		throw(t, s, scenes.Disc(24), scenes.Steel, vec(200, 130), vec(0, speed))
		cracks := cracksIn(t, s, 15)
		lost := before - s.Map().Count(terrain.Only(scenes.Granite))
		if speed < 2 {
			if len(cracks) > 0 || lost != 0 {
				t.Errorf("a gentle blow made %+v", cracks)
			}
			continue
		}
		if len(cracks) == 0 || cracks[0].Body != 0 || cracks[0].At.Sub(vec(200, 150)).Len() > 2 || lost <= last || s.Len() < 2 {
			t.Errorf("at %g it broke %d pixels into %d bodies, with %+v", speed, lost, s.Len()-1, cracks)
		}
		last = lost
	}
}

func TestWhatCannotCrackIsSpared(t *testing.T) {
	o := weightless()
	o.Matter[terrain.Rock] = crater.Matter{Toughness: 1, Strength: 1}
	s := glassworks(o, terrain.Rock, image.Rect(0, 150, worksWidth, worksFloor))
	throw(t, s, scenes.Disc(24), scenes.Steel, vec(200, 130), vec(0, 10))
	if cracks := cracksIn(t, s, 10); len(cracks) > 0 {
		t.Errorf("rock has cracked: %+v", cracks)
	}

	// A pane in a frame of a material with no toughness, open to the left.
	s = glassworks(o, 0)
	window := scenes.Block(60, 60)
	window.Materials = make([]terrain.Material, 60*60)
	for p := range window.Mask.Points() {
		if window.Materials[p.Y*60+p.X] = terrain.Ground; p.In(image.Rect(0, 5, 55, 55)) {
			window.Materials[p.Y*60+p.X] = scenes.Glass
		}
	}
	id := add(t, s, crater.Body{Piece: window, Position: vec(200, 150)})
	throw(t, s, scenes.Disc(16), scenes.Steel, vec(140, 150), vec(14, 0))
	cracks, frame := cracksIn(t, s, 10), 0
	for _, b := range s.Bodies() {
		own := 0
		for p := range b.Piece.Mask.Points() {
			if b.Piece.Material(p.X, p.Y) == terrain.Ground {
				own++
			}
		}
		frame = max(frame, own)
	}
	if len(cracks) == 0 || cracks[0].Body != id || frame != 60*60-55*50 || s.Len() < 6 {
		t.Errorf("the frame has %d pixels in one piece, among %d bodies, after %+v", frame, s.Len(), cracks)
	}
}

func TestABlastCracksWhatIsBrittleBeyondItsCrater(t *testing.T) {
	shell := terrain.Blast{Center: image.Pt(200, 152), Radius: 20, Area: true}
	shardsOf := func(material terrain.Material, asBody bool, b terrain.Blast) int {
		s := glassworks(scenes.BrittleOptions(), material, image.Rect(0, 150, worksWidth, worksFloor))
		if asBody {
			s = glassworks(scenes.BrittleOptions(), 0)
			throw(t, s, scenes.Block(90, 50), material, vec(200, 175), collide.Vec{})
		}
		pixels, before := newLedger(s), s.Len()
		r := blast(t, s, b, 3)
		if pixels.note(r); pixels.check(s) != nil {
			t.Error(pixels.check(s))
		}
		if len(r.Made) != s.Len()-before || len(r.Cracks) != min(len(r.Made), 1) || len(r.Made) > 0 && (r.Cracks[0].Material != material || (r.Cracks[0].Body != 0) != asBody) {
			t.Errorf("material %d: it made %d bodies, and reports %v and %+v", material, s.Len()-before, r.Made, r.Cracks)
		}
		return len(r.Made)
	}
	for _, asBody := range []bool{false, true} {
		glass, stone := shardsOf(scenes.Glass, asBody, shell), shardsOf(scenes.Granite, asBody, shell)
		if stone == 0 || glass < 2*stone || glass < 10 {
			t.Errorf("it leaves %d shards of glass and %d of stone", glass, stone)
		}
		weak := shell
		weak.Power = 1
		if n := shardsOf(scenes.Steel, asBody, shell) + shardsOf(terrain.Ground, asBody, shell) + shardsOf(scenes.Granite, asBody, weak); n > 0 {
			t.Errorf("it leaves %d shards of what it cannot crack", n)
		}
	}

	// A window that the crater does not reach breaks, unless a wall shields it.
	for _, shielded := range []bool{false, true} {
		s := glassworks(scenes.BrittleOptions(), scenes.Glass, image.Rect(235, 120, 239, worksFloor))
		if shielded {
			fill(s, image.Rect(228, 60, 231, worksFloor), terrain.Rock)
		}
		if r := blast(t, s, shell, 3); r.Terrain.Removed != 0 || (len(r.Cracks) == 0) != shielded {
			t.Errorf("shielded is %t, and the cracks are %+v", shielded, r.Cracks)
		}
	}
}

func TestBlowsPastAStepsBudgetWaitTheirTurn(t *testing.T) {
	const panes = 12
	s, ids, most := crater.NewSpace(scenes.Glassworks(120*panes, 200, 0), scenes.BrittleOptions()), map[crater.ID]bool{}, 0
	for i := range panes {
		ids[throw(t, s, scenes.Block(100, 100), scenes.Glass, vec(float64(60+120*i), 120), vec(0, 6))] = true
	}
	for range 4 + panes {
		s.Step()
		most = max(most, len(s.LastStep().Made))
	}
	for id := range ids {
		if b, ok := s.Body(id); ok && b.Piece.Area > 100*100/3 {
			t.Errorf("a pane still has %d pixels", b.Piece.Area)
		}
	}
	if most > 150 {
		t.Errorf("one step made %d bodies", most)
	}
}

func TestACliffBreaksIntoBlocksAndDust(t *testing.T) {
	if testing.Short() {
		t.Skip("it has half a million pixels")
	}
	s := crater.NewSpace(scenes.Glassworks(1200, 600, 0), scenes.BrittleOptions())
	cliff := scenes.Piece(1000, 500, func(x, y int) bool { return y < 470+int(25*math.Sin(float64(x)/40)) })
	throw(t, s, cliff, scenes.Granite, vec(600, 290), vec(0, 6))
	if cracks := cracksIn(t, s, 30); len(cracks) == 0 || s.Len() < 6 || s.Len() > 120 || s.ParticleCount() == 0 {
		t.Errorf("%d cracks leave %d bodies and %d particles", len(cracks), s.Len(), s.ParticleCount())
	}
}
