package scenario

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

const (
	sand, water      = scenes.Sand, scenes.Water
	wood, iron, cork = scenes.Wood, scenes.Iron, scenes.Cork
)

func crateOf(m terrain.Material) *terrain.Piece { return madeOf(scenes.Block(16, 16), m) }

func fill(s *crater.Space, r image.Rectangle, m terrain.Material) {
	scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(r), Material: m}))
}

// looseInBodies counts the pixels of powder and liquid whose centres are in a body.
func looseInBodies(s *crater.Space) (n int) {
	for _, b := range s.Bodies() {
		for p := range s.Map().Mask(b.Bounds().Rect(), terrain.Only(sand, water)).Points() {
			// Both ways of rounding a centre that is on the body's edge must agree.
			at := b.ToPiece(middle(p))
			if low, high := at.Sub(vec(1e-4, 1e-4)).Pixel(), at.Add(vec(1e-4, 1e-4)).Pixel(); low == high && b.Piece.Mask.Get(low.X, low.Y) {
				n++
			}
		}
	}
	return n
}

func atRest(s *crater.Space) bool { return allAsleep(s) && s.Flowing() == 0 && s.ParticleCount() == 0 }

// runToRest steps until nothing changes any more, and returns how long that took. Meanwhile
// nothing loose may be in a body, and the reports must account for every pixel. each may be nil.
func runToRest(t testing.TB, s *crater.Space, limit int, each func(step int)) int {
	t.Helper()
	ledger, quiet := newLedger(s), 0
	for step := range limit {
		if each != nil {
			each(step)
		}
		s.Step()
		ledger.note(s.LastStep())
		if n := looseInBodies(s); n > 0 {
			t.Fatalf("after step %d, %d loose pixels are in bodies", step, n)
		}
		if quiet++; !atRest(s) {
			quiet = 0
		}
		if quiet == 2 {
			if err := ledger.check(s); err != nil {
				t.Error(err)
			}
			return step
		}
	}
	t.Errorf("not at rest after %d steps: asleep %v, flowing %d, particles %d", limit, allAsleep(s), s.Flowing(), s.ParticleCount())
	return limit
}

// filming returns a function for runToRest that adds 11 frames, and one that adds the last and writes them.
func filming(t *testing.T, s *crater.Space, name string, every int) (each func(int), done func()) {
	var strip scenes.Strip
	each = func(step int) {
		if step%every == 0 && step/every < 11 {
			strip.Add(s)
		}
	}
	return each, func() { strip.Add(s); strip.Write(t, name, 4) }
}

func TestAStepIsTheMapsFlowAndReportsWhatSpills(t *testing.T) {
	level := func() *terrain.Map {
		return scenes.Shore(100, 80, terrain.Edges{Right: true}, func(p image.Point) terrain.Material {
			return []terrain.Material{terrain.Air, sand, terrain.Air, water}[p.X/25*min(p.Y/30, 1)]
		})
	}
	s, alone, spilled := crater.NewSpace(level(), nil), level(), 0
	for step := 0; step == 0 || s.Flowing() > 0; step++ {
		s.Step()
		moved := alone.Flow(step)
		if s.Map().Hash() != alone.Hash() || s.Flowing() != moved || s.LastStep().RemovedOf(water) != alone.Spilled(water) {
			t.Fatalf("step %d differs", step)
		}
		spilled += s.LastStep().Removed
	}
	hash := s.Hash()
	if allocations := testing.AllocsPerRun(5, s.Step); spilled < 500 || s.Hash() != hash || allocations != 0 {
		t.Errorf("%d pixels spilled; at rest a step allocates %v times, or changes the hash", spilled, allocations)
	}
}

func TestALoosePieceIsNoBody(t *testing.T) {
	s := crater.NewSpace(scenes.Basin(60, 60, sand, image.Rect(0, 40, 60, 50)), nil)
	_, added := s.Add(crater.Body{Piece: crateOf(water)})
	_, lifted := s.Lift(s.Map().CopyPiece(scenes.Must(bitmap.FromShape(bitmap.Disc(image.Pt(30, 50), 5)))))
	if added == nil || !strings.Contains(added.Error(), "liquid") || lifted == nil || !strings.Contains(lifted.Error(), "powder") || s.Len() > 0 {
		t.Errorf("adding gives %v, and lifting %v", added, lifted)
	}
}

func TestBodiesRestOnSandAndDentIt(t *testing.T) {
	s := crater.NewSpace(scenes.Basin(300, 200, sand, image.Rect(0, 130, 300, 190)), scenes.ShoreOptions())
	laid := add(t, s, crater.Body{Piece: crateOf(iron), Position: vec(30, 122)})
	dropped := add(t, s, crater.Body{Piece: crateOf(iron), Position: vec(90, 10)})
	add(t, s, crater.Body{Piece: madeOf(scenes.Disc(30), iron), Position: vec(150, 20), Velocity: vec(1, 3)})
	add(t, s, crater.Body{Piece: scenes.Rock(rand.New(rand.NewPCG(1, 1)), 30), Position: vec(250, 60), Spin: 0.05})
	each, done := filming(t, s, "dents", 8)
	runToRest(t, s, 900, each)
	done()
	if y := bodyOf(t, s, laid).Position.Y; math.Abs(y-122) > 0.3 {
		t.Errorf("a crate that was laid on sand is at %v", y)
	}
	if y := bodyOf(t, s, dropped).Position.Y; y < 125 || y > 150 {
		t.Errorf("a crate that was dropped on sand is at %v", y)
	}
}

func TestFallingGrainsStopAndKickNothing(t *testing.T) {
	s := crater.NewSpace(scenes.Basin(200, 400, sand, image.Rect(30, 100, 70, 102)), scenes.ShoreOptions())
	boulder := add(t, s, crater.Body{Piece: madeOf(scenes.Disc(30), iron), Position: vec(50, 80)})
	crate := add(t, s, crater.Body{Piece: crateOf(cork), Position: vec(150, 382)})
	fill(s, image.Rect(135, 330, 158, 360), sand)
	for step := range 55 {
		if s.Step(); bodyOf(t, s, boulder).Velocity.Y < 0.15*float64(step+1)-1e-9 {
			t.Fatalf("at step %d the boulder is %+v", step, bodyOf(t, s, boulder))
		}
	}
	s.Remove(boulder)
	runToRest(t, s, 600, nil)
	if at := bodyOf(t, s, crate).Position; at.Sub(vec(150, 382)).Len() > 0.1 {
		t.Errorf("the crate has moved to %v", at)
	}
}

func TestAStreamIsNoPillar(t *testing.T) {
	s := crater.NewSpace(scenes.Basin(200, 300, sand, image.Rect(90, 0, 110, 290)), &crater.Options{})
	id := add(t, s, crater.Body{Piece: crateOf(wood), Position: vec(70, 150), Velocity: vec(0.8, 0)})
	run(s, 70)
	if b := bodyOf(t, s, id); b.Velocity != vec(0.8, 0) || b.Spin != 0 || s.Map().Material(100, 120) != sand {
		t.Errorf("the crate is %+v, or the stream has ended", b)
	}
}

func TestABuriedBodyStaysBuried(t *testing.T) {
	s := crater.NewSpace(scenes.Basin(240, 160, sand, image.Rectangle{}), scenes.ShoreOptions())
	random := rand.New(rand.NewPCG(2, 2))
	for i, piece := range []*terrain.Piece{crateOf(wood), scenes.Rock(random, 20), madeOf(scenes.Disc(15), cork), scenes.Rock(random, 16)} {
		add(t, s, crater.Body{Piece: piece, Position: vec(float64(75+30*i), 138)})
	}
	runToSleep(t, s, 600)
	before := s.Snapshot().Space()
	var strip scenes.Strip
	for step := range 1000 {
		if fill(s, image.Rect(116, 0, 124, 1), sand); step%100 == 0 {
			strip.Add(s)
		}
		s.Step()
	}
	runToRest(t, s, 600, nil)
	for _, b := range s.Bodies() {
		if s.Map().Material(int(b.Position.X), 120) != sand {
			t.Errorf("the body at %v is not buried", b.Position)
		}
	}
	onTop := add(t, s, crater.Body{Piece: crateOf(wood), Position: vec(120, 50)})
	strip.Add(s)
	runToRest(t, s, 900, nil)
	strip.Add(s)
	strip.Write(t, "buried", 4)
	for id, was := range before.Bodies() {
		if now := bodyOf(t, s, id); now.Position.Sub(was.Position).Len() > 1.5 {
			t.Errorf("a body went from %v to %v", was.Position, now.Position)
		}
	}
	if b := bodyOf(t, s, onTop); b.Position.Y > 143 {
		t.Errorf("a crate on the heap has sunk to %v", b.Position)
	}
}

func TestABodyAddedInSandStaysThereAndHoldsUpWhatIsAbove(t *testing.T) {
	s := crater.NewSpace(scenes.Basin(160, 160, sand, image.Rect(0, 70, 160, 150)), scenes.ShoreOptions())
	plank := add(t, s, crater.Body{Piece: madeOf(scenes.Block(80, 6), wood), Position: vec(80, 120), Rotation: collide.NewRotation(0.2)})
	runToRest(t, s, 400, nil)
	crate := add(t, s, crater.Body{Piece: crateOf(iron), Position: vec(80, 50)})
	runToRest(t, s, 400, nil)
	if p, c := bodyOf(t, s, plank).Position, bodyOf(t, s, crate).Position; p.Sub(vec(80, 120)).Len() > 1.5 || c.Y > 75 {
		t.Errorf("the plank is at %v, and the crate at %v", p, c)
	}
}

func TestSandDoesNotPinTheBodyThatCarriesIt(t *testing.T) {
	for _, depth := range []int{1, 3, 8} {
		s := crater.NewSpace(scenes.Basin(300, 210, sand, image.Rect(93, 86-depth, 167, 86)), scenes.ShoreOptions())
		for _, r := range []image.Rectangle{image.Rect(100, 90, 108, 200), image.Rect(90, 86, 170, 90), image.Rect(90, 70, 93, 86), image.Rect(167, 70, 170, 86)} {
			fill(s, r, terrain.Ground)
		}
		tower := scenes.Must(s.Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(95, 198, 115, 200)), KeepCrumbs: true})).Made[0]
		if run(s, 250); bodyOf(t, s, tower).Rotation.Axes()[0].Y < 0.3 {
			t.Errorf("with %d rows of sand in its tray, a lopsided tower stands as %+v", depth, bodyOf(t, s, tower))
		}
	}
}

func TestABodyGoesDownWithItsHeap(t *testing.T) {
	s := crater.NewSpace(scenes.Shore(100, 300, terrain.Edges{Bottom: true}, func(p image.Point) terrain.Material {
		return []terrain.Material{terrain.Air, sand, sand, sand, sand, terrain.Ground}[p.Y/50]
	}), scenes.ShoreOptions())
	crate := add(t, s, crater.Body{Piece: madeOf(scenes.Block(24, 16), wood), Position: vec(50, 42)})
	runToRest(t, s, 100, nil)
	scenes.Must(s.Map().Carve(terrain.Carve{Shape: bitmap.Rect(image.Rect(45, 250, 55, 300))}))
	each, done := filming(t, s, "drain", 150)
	runToRest(t, s, 6000, each)
	done()
	if b := bodyOf(t, s, crate); b.Position.Y < 200 {
		t.Errorf("the crate is at %v", b.Position)
	}
}

func TestAKinematicBodyPloughsAndKeepsClear(t *testing.T) {
	s := crater.NewSpace(scenes.Basin(200, 100, sand, image.Rect(30, 84, 190, 90)), scenes.ShoreOptions())
	blade := add(t, s, crater.Body{Piece: madeOf(scenes.Block(6, 80), iron), Position: vec(10, 50), Velocity: vec(1, 0), Kinematic: true})
	each, done := filming(t, s, "blade", 10)
	defer done()
	runToRest(t, s, 600, func(step int) {
		if each(step); step == 100 {
			_ = s.Set(blade, crater.Body{Position: vec(110, 50), Kinematic: true})
		}
	})
	if ahead := s.Map().Mask(image.Rect(110, 0, 200, 90), terrain.Only(sand)).Count(); ahead != 960 {
		t.Errorf("only %d of 960 grains are ahead of the blade", ahead)
	}
	fill(s, image.Rect(100, 45, 120, 50), water)
	runToRest(t, s, 1000, nil)
}
