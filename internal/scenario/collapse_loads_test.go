package scenario

import (
	"bytes"
	"image"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A diving board is 8 pixels thick, from x = 100 to 200 and at y = 100, and weighs next to nothing.
// So a weight on it at some distance gives a stress of boardStress times the two.
const (
	boardStrength = 2500
	boardStress   = 6.0 / (8 * 8) / boardStrength
)

func divingBoard() *crater.Space {
	o := falling()
	o.Matter = map[terrain.Material]crater.Matter{terrain.Ground: {Strength: boardStrength, Density: 0.001}, scenes.Sand: {Density: 1.5}}
	m := build(blankShore(300, 300), terrain.Rock, image.Rect(0, 0, 100, 300), image.Rect(0, 290, 300, 300))
	return crater.NewSpace(build(m, terrain.Ground, image.Rect(100, 100, 200, 108)), o)
}

func ironBlock(side int, x, y float64) crater.Body {
	return crater.Body{Piece: madeOf(scenes.Block(side, side), scenes.Iron), Position: vec(x, y)}
}

// addAsleep returns the last one's ID.
func addAsleep(t *testing.T, s *crater.Space, bodies ...crater.Body) (id crater.ID) {
	t.Helper()
	for _, b := range bodies {
		b.Asleep = true
		id = add(t, s, b)
	}
	return id
}

func standing(x, bottom int) move.Walker {
	return move.Walker{Body: image.Rect(x-4, bottom-14, x+4, bottom), Mass: 400}
}

func TestEachKindOfLoadBendsABoardByItsMoment(t *testing.T) {
	const weight = 400 * 0.15
	for name, c := range map[string]struct {
		moment float64
		load   func(s *crater.Space)
	}{
		"a body":            {80 * weight, func(s *crater.Space) { add(t, s, ironBlock(20, 180, 90)) }},
		"a body that falls": {80 * weight, func(s *crater.Space) { add(t, s, ironBlock(20, 180, 10)) }},
		"a stack": {2 * 60 * weight, func(s *crater.Space) {
			add(t, s, ironBlock(20, 160, 90))
			add(t, s, ironBlock(20, 160, 40))
		}},
		"a body that is added asleep": {80 * weight, func(s *crater.Space) { addAsleep(t, s, ironBlock(20, 180, 90)) }},
		"a sleeper in the air":        {0, func(s *crater.Space) { addAsleep(t, s, ironBlock(20, 180, 80)) }},
		"a lintel on two sleepers, added from the top down": {(54*4 + 30 + 80) * weight, func(s *crater.Space) {
			addAsleep(t, s, ironBlock(40, 154, 60), ironBlock(20, 130, 90), ironBlock(20, 180, 90))
		}},
		"a sleeper on a body that has come to rest": {2 * 60 * weight, func(s *crater.Space) {
			add(t, s, ironBlock(20, 160, 90))
			run(s, 60)
			addAsleep(t, s, ironBlock(20, 160, 70))
		}},
		"sleepers, of which the top one goes": {60 * weight, func(s *crater.Space) {
			top := addAsleep(t, s, ironBlock(20, 160, 90), ironBlock(4, 160, 78))
			run(s, 10)
			s.Remove(top)
		}},
		"a walker": {70 * weight, func(s *crater.Space) { scenes.Must(s.AddWalker(standing(170, 100))) }},
		"a walker with a body on its head": {70 * (weight + 100*0.15), func(s *crater.Space) {
			scenes.Must(s.AddWalker(standing(170, 100)))
			add(t, s, ironBlock(10, 170, 80))
		}},
		"a walker on a rope": {90 * weight, func(s *crater.Space) {
			id := scenes.Must(s.AddWalker(standing(190, 180)))
			scenes.Must(s.ShootRope(crater.Thing{Walker: id}, vec(0, -100), terrain.Filter{}))
		}},
		"a body on a link": {90 * weight, func(s *crater.Space) {
			join(t, s, crater.Joint{Kind: crater.Link, B: add(t, s, ironBlock(20, 190, 160)), AtA: vec(190, 108), AtB: vec(190, 160)})
		}},
		"a body on a weld": {112 * weight, func(s *crater.Space) {
			join(t, s, crater.Joint{Kind: crater.Weld, A: add(t, s, ironBlock(20, 212, 104)), AtA: vec(203, 104), AtB: vec(203, 104)})
		}},
		"a cup of sand":  {79 * 38 * 30 * 1.5 * 0.15, func(s *crater.Space) { buildCup(s, scenes.Sand) }},
		"a cup of water": {79 * 38 * 30 * 0.15, func(s *crater.Space) { buildCup(s, scenes.Water) }},
		"a body on sand": {79 * (38*30*1.5 + 100) * 0.15, func(s *crater.Space) {
			buildCup(s, scenes.Sand)
			add(t, s, ironBlock(10, 179, 65))
		}},
		"a flood, which lifts it": {50 * 800 * 0.15, func(s *crater.Space) {
			build(s.Map(), scenes.Water, image.Rect(100, 10, 300, 100), image.Rect(200, 100, 300, 108), image.Rect(100, 108, 300, 290))
		}},
	} {
		s := divingBoard()
		c.load(s)
		var peak float64
		for range 150 {
			s.Step()
			peak = max(peak, s.Stress(100, 100))
		}
		if want := c.moment * boardStress; !near(s.Stress(100, 100), want, 0.05) || peak > 1.3*want {
			t.Errorf("%s: the stress is %g and was %g at most, not %g", name, s.Stress(100, 100), peak, want)
		}
	}
}

func buildCup(s *crater.Space, filling terrain.Material) {
	build(s.Map(), terrain.Ground, image.Rect(158, 50, 200, 100))
	cutOut(s, image.Rect(160, 50, 198, 100))
	build(s.Map(), filling, image.Rect(160, 70, 198, 100))
}

func TestALoadGoesWithItsBody(t *testing.T) {
	s := divingBoard()
	id := add(t, s, ironBlock(20, 180, 90))
	runToSleep(t, s, 100)
	s.Remove(id)
	if run(s, 10); s.Stress(100, 100) != 0 {
		t.Errorf("the stress is %g", s.Stress(100, 100))
	}
}

func TestASleeperBreaksABoardHoweverItsSpaceIsCopied(t *testing.T) {
	s := divingBoard()
	addAsleep(t, s, ironBlock(60, 170, 70))
	for way, copied := range []*crater.Space{s.Snapshot().Space(), scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil)), s} {
		if firstCracks(copied, 10) == nil {
			t.Errorf("way %d: nothing cracks", way)
		}
	}
}

func TestATruckBreaksAWeakBridge(t *testing.T) {
	for thickness, breaks := range map[int]bool{8: true, 20: false} {
		o := falling()
		o.Matter = map[terrain.Material]crater.Matter{scenes.Iron: {Strength: 600, Density: 0.1}}
		s := gorge(terrain.Rock, o)
		build(s.Map(), scenes.Iron, image.Rect(120, 160, 520, 160+thickness))
		walker := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(300, 146, 308, 160)}))
		if cracks := firstCracks(s, 60); cracks != nil {
			t.Fatalf("a walker cracked it: %v", cracks)
		}
		s.RemoveWalker(walker)
		car := scenes.AddCar(s, vec(50, 150))
		car.Drive(s, 2)
		var strip scenes.Strip
		cracks := 0
		for step := range 290 {
			s.Step()
			if cracks += len(s.LastStep().Cracks); step%32 == 31 {
				strip.Add(s)
			}
		}
		if at := bodyOf(t, s, car.Chassis).Position; (cracks > 0) != breaks || (at.Y > 200) != breaks || !breaks && at.X < 540 {
			t.Errorf("%d thick: %d cracks, and the truck is at %v", thickness, cracks, at)
		}
		if breaks {
			strip.Write(t, "truck", 3)
		}
	}
}

// Water h deep has a moment of g h³ / 6 about the foot of a dam, which then needs to be 15 pixels thick.
func TestAThinnedDamBursts(t *testing.T) {
	for _, c := range []struct {
		thickness int
		filling   terrain.Material
		bursts    bool
	}{{17, scenes.Water, false}, {13, scenes.Water, true}, {13, scenes.Sand, false}, {7, scenes.Sand, true}, {4, terrain.Air, false}} {
		m := build(blankShore(400, 200), terrain.Rock, image.Rect(0, 180, 400, 200))
		if build(m, terrain.Ground, image.Rect(150, 70, 200, 180)); c.filling != terrain.Air {
			build(m, c.filling, image.Rect(0, 80, 150, 180))
		}
		s := crater.NewSpace(m, withStrength(650))
		ledger, cracks := newLedger(s), 0
		ledger.note(cutOut(s, image.Rect(150+c.thickness, 0, 200, 180)))
		var strip scenes.Strip
		for step := range 270 {
			s.Step()
			ledger.note(s.LastStep())
			if cracks += len(s.LastStep().Cracks); step%30 == 2 {
				strip.Add(s)
			}
		}
		spilt := m.Mask(image.Rect(200, 0, 400, 200), terrain.Only(scenes.Water)).Count()
		if err := ledger.check(s); err != nil || (cracks > 0) != c.bursts || c.filling == scenes.Water && (spilt > 100) != c.bursts {
			t.Errorf("%+v: %d cracks, and %d pixels beyond the dam: %v", c, cracks, spilt, err)
		}
		if c.bursts && c.filling == scenes.Water {
			strip.Write(t, "dam", 3)
		}
	}
}
