package scenario

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// withStrength gives Ground one, and a density of 1.
func withStrength(strength float64) *crater.Options {
	return &crater.Options{Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{terrain.Ground: {Strength: strength}}}
}

// blankShore returns a map of air that may hold sand and water.
func blankShore(width, height int) *terrain.Map {
	return scenes.Must(terrain.New(width, height, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{
		scenes.Sand: {Phase: terrain.Powder}, scenes.Water: {Phase: terrain.Liquid}, scenes.Iron: {},
	}}))
}

func build(m *terrain.Map, material terrain.Material, rects ...image.Rectangle) *terrain.Map {
	for _, r := range rects {
		scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Rect(r), Material: material}))
	}
	return m
}

// cutOut removes just some pixels of the map.
func cutOut(s *crater.Space, r image.Rectangle) crater.Report {
	return scenes.Must(s.Carve(terrain.Carve{Shape: bitmap.Rect(r), KeepCrumbs: true}))
}

// firstCracks returns those of the first step that has any, or nil.
func firstCracks(s *crater.Space, steps int) []crater.Crack {
	for range steps {
		if s.Step(); len(s.LastStep().Cracks) > 0 {
			return s.LastStep().Cracks
		}
	}
	return nil
}

func peakStress(s *crater.Space) (peak float64) {
	for p := range s.Map().Mask(s.Map().Bounds(), terrain.Filter{}).Points() {
		peak = max(peak, s.Stress(p.X, p.Y))
	}
	return peak
}

func TestACantileverBreaksAsBeamTheorySays(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 24))
	for n := range int(cases(120)) {
		thickness, strength := []int{2, 3, 4, 8, 16, 32, 47, 64}[n%8], []float64{150, 450, 1200}[n%3]
		limit := math.Sqrt(strength * float64(thickness) / (3 * scenes.Gravity.Y))
		wall, leftwards := []terrain.Material{terrain.Ground, terrain.Rock}[random.IntN(2)], random.IntN(2) == 0
		root, top := 300+random.IntN(64), 40+random.IntN(64)
		place := func(x0, y0, x1, y1 int) image.Rectangle {
			if leftwards {
				x0, x1 = 900-x0, 900-x1
			}
			return image.Rect(x0, y0, x1, y1)
		}
		for _, factor := range []float64{0.95, 1.05} {
			s := crater.NewSpace(build(blankShore(900, 256), wall, place(0, 20, root, 256)), withStrength(strength))
			length := int(math.Round(factor * limit))
			build(s.Map(), terrain.Ground, place(root, top, root+length, top+thickness))
			name := fmt.Sprintf("%d × %d at (%d, %d), strength %g", length, thickness, root, top, strength)
			switch cracks := firstCracks(s, 5); {
			case factor < 1:
				if want := float64(length*length) / (limit * limit); len(cracks) > 0 || n < 16 && !near(peakStress(s), want, 0.03) {
					t.Errorf("%s: cracks %v, and a stress of %g for %g", name, cracks, peakStress(s), want)
				}
			case len(cracks) != 1 || math.Abs(cracks[0].At.X-float64(place(root, 0, root, 0).Min.X)) > 2:
				t.Errorf("%s: cracks %v", name, cracks)
			case s.Len() != 1 || cracks[0].Body != 0 || cracks[0].Material != terrain.Ground || !near(cracks[0].Energy, strength*float64(thickness), 0.2):
				t.Errorf("%s: %d bodies, after %+v", name, s.Len(), cracks[0])
			}
		}
	}
}

// A block of 200 × 200 weighs 6,000, which takes 3.3 pixels to stand on and 13.3 to hang from.
func TestAMassOnAThinNeckFalls(t *testing.T) {
	for n := range int(cases(80)) {
		c := []struct {
			hangs       bool
			width, away int
			falls       bool
		}{
			{false, 1, 0, true}, {false, 2, 0, true}, {false, 4, 0, false}, {false, 20, 30, true},
			{false, 64, 30, false}, {true, 12, 0, true}, {true, 14, 0, false},
		}[n%7]
		x, y := 200+n*5%32, 250+n%23
		block, slit := image.Rect(x-100, y-200, x+100, y), image.Rect(x-100, y, x+100, y+1+n%4)
		support := image.Rect(0, slit.Max.Y, 448, 512)
		m := blankShore(448, 512)
		if c.hangs {
			block, support = block.Add(image.Pt(0, 200+slit.Dy())), image.Rect(0, 0, 448, y)
			build(m, terrain.Rock, image.Rect(0, 0, 448, y-20))
		}
		s := crater.NewSpace(build(m, terrain.Ground, block, slit, support), withStrength(450))
		left := x + c.away - c.width/2
		cutOut(s, image.Rect(0, slit.Min.Y, left, slit.Max.Y))
		cutOut(s, image.Rect(left+c.width, slit.Min.Y, 448, slit.Max.Y))
		if cracks := firstCracks(s, 5); (len(cracks) == 1 && s.Len() == 1) != c.falls {
			t.Errorf("%+v at (%d, %d): %d bodies, after %v", c, x, y, s.Len(), cracks)
		}
	}
}

func TestASliverOfCornersHoldsNoTower(t *testing.T) {
	for offset := range 16 {
		s := crater.NewSpace(build(blankShore(200, 200), terrain.Ground, image.Rect(0, 180, 200, 200)), withStrength(450))
		for k := range 6 {
			build(s.Map(), terrain.Ground, image.Rect(0, 0, 1, 1).Add(image.Pt(60+offset+k, 179-k)))
		}
		if cracks := firstCracks(s, 8); cracks != nil {
			t.Fatalf("the sliver alone cracked: %v", cracks)
		}
		build(s.Map(), terrain.Ground, image.Rect(50+offset, 74, 80+offset, 174))
		if cracks := firstCracks(s, 8); len(cracks) == 0 || s.Len() == 0 {
			t.Errorf("offset %d: %d bodies, after %v", offset, s.Len(), cracks)
		}
	}
}

// gorge returns a space with two cliffs that are 400 pixels apart.
func gorge(cliffs terrain.Material, o *crater.Options) *crater.Space {
	return crater.NewSpace(build(blankShore(640, 400), cliffs, image.Rect(0, 160, 120, 400), image.Rect(520, 160, 640, 400), image.Rect(0, 380, 640, 400)), o)
}

// buildSpan builds a parabola 12 pixels thick over a gorge.
func buildSpan(s *crater.Space, rise float64) {
	for x := 120; x < 520; x++ {
		along := (float64(x) - 319.5) / 200
		bottom := 185 - int(rise*(1-along*along))
		build(s.Map(), terrain.Ground, image.Rect(x, bottom-int(12*math.Hypot(1, rise*along/100)), x+1, bottom))
	}
}

func TestAnArchStandsWhereAFlatSpanFalls(t *testing.T) {
	flat, arch := gorge(terrain.Ground, withStrength(450)), gorge(terrain.Ground, withStrength(450))
	buildSpan(flat, 0)
	buildSpan(arch, 100)
	if cracks := firstCracks(arch, 30); cracks != nil || peakStress(arch) > 0.15 {
		t.Errorf("the arch has the cracks %v, and a stress of %g", cracks, peakStress(arch))
	}
	if cracks := firstCracks(flat, 30); len(cracks) != 2 || flat.Len() != 1 {
		t.Errorf("the flat span has the cracks %v, and made %d bodies", cracks, flat.Len())
	}

	// A beam with fixed ends has a moment of w L² / 12 there.
	strong := gorge(terrain.Rock, withStrength(2000))
	buildSpan(strong, 0)
	if run(strong, 3); !near(peakStress(strong), 0.15*400*400/2/12/2000, 0.03) {
		t.Errorf("a strong span has a stress of %g", peakStress(strong))
	}

	// Without its thrust, each half is a cantilever.
	var strip scenes.Strip
	ledger, count := newLedger(arch), 0
	ledger.note(blast(t, arch, terrain.Blast{Center: image.Pt(230, 98), Radius: 16}, 0))
	for step := range 600 {
		arch.Step()
		ledger.note(arch.LastStep())
		if count += len(arch.LastStep().Cracks); step%15 == 0 && step < 120 || step == 599 {
			strip.Add(arch)
		}
	}
	strip.Write(t, "arch", 3)
	if err := ledger.check(arch); err != nil || count == 0 || arch.Map().Solid(320, 80) || peakStress(arch) > 1 || !allAsleep(arch) {
		t.Errorf("after %d cracks the stress is %g: %v", count, peakStress(arch), err)
	}
}

func TestWhatACrackFreesFallsClear(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 24))
	for n := range int(cases(40)) {
		thickness, top := 2+random.IntN(63), 162+random.IntN(30)
		s := gorge([]terrain.Material{terrain.Ground, terrain.Rock}[n%2], withStrength(0.15*400*400/2/float64(thickness)/[]float64{2, 1.2}[n%2]))
		build(s.Map(), terrain.Ground, image.Rect(120, top, 520-n%3/2*100, top+thickness))
		ledger, cracks, dust := newLedger(s), 0, 0
		strip := scenes.Strip{View: image.Rect(100, 150, 540, 400)}
		for step := range 120 {
			s.Step()
			ledger.note(s.LastStep())
			if cracks, dust = cracks+len(s.LastStep().Cracks), max(dust, s.ParticleCount()); step%14 == 1 && step < 56 {
				strip.Add(s)
			}
		}
		strip.Write(t, fmt.Sprint("clear", n), 4)
		if err := ledger.check(s); err != nil || s.Len() > 2 || cracks > 3 || dust == 0 {
			t.Errorf("%d: %d thick: %d cracks, %d bodies, %d of dust: %v", n, thickness, cracks, s.Len(), dust, err)
		}
		for _, b := range s.Bodies() {
			if b.Position.Y < 375-float64(thickness) {
				t.Errorf("%d: %d thick: it is stuck at %v", n, thickness, b.Position)
			}
		}
	}
}

func TestACrackIsJagged(t *testing.T) {
	s := crater.NewSpace(build(blankShore(500, 300), terrain.Ground, image.Rect(0, 20, 200, 300)), withStrength(300))
	build(s.Map(), terrain.Ground, image.Rect(200, 50, 450, 114))
	firstCracks(s, 5)
	faces := map[int]bool{}
	for y := 50; y < 114; y++ {
		x := 200
		for !s.Map().Solid(x, y) {
			x--
		}
		faces[x] = true
	}
	if len(faces) < 4 {
		t.Errorf("the wall's face is at %v", faces)
	}
}

// A slab hangs by nine straps, and needs eight. Each that breaks leaves more to the rest.
func TestACollapseGoesOnUntilWhatIsLeftHolds(t *testing.T) {
	s := crater.NewSpace(build(blankShore(400, 400), terrain.Rock, image.Rect(0, 0, 400, 20), image.Rect(0, 390, 400, 400)), withStrength(450))
	build(s.Map(), terrain.Ground, image.Rect(30, 60, 370, 260))
	for k := range 9 {
		build(s.Map(), terrain.Ground, image.Rect(38+40*k, 20, 41+40*k, 60))
	}
	if cracks := firstCracks(s, 20); cracks != nil {
		t.Fatalf("it cracked at once: %v", cracks)
	}
	cutOut(s, image.Rect(30, 38, 50, 42))
	rounds := 0
	for firstCracks(s, 20) != nil {
		rounds++
	}
	if rounds < 3 || s.Map().Solid(200, 150) || peakStress(s) > 1 {
		t.Errorf("after %d rounds, the stress is %g", rounds, peakStress(s))
	}
}

// Ice has next to no friction, so its chips would rattle for ever.
func TestACollapsedCliffComesToRest(t *testing.T) {
	breadth.OnlyFull(t)
	t.Parallel()
	for n := range int(cases(2)) {
		material, phase := []terrain.Material{stock.Ice, stock.Stone}[n%2], float64(n)
		s := crater.NewSpace(scenes.StockMap(500, 300, func(p image.Point) terrain.Material {
			if x, y := float64(p.X), float64(p.Y); y > 250+8*math.Sin(x/30+phase) || y > 60 && x < 260+12*math.Sin(y/23+phase) {
				return material
			}
			return terrain.Air
		}), stock.Options())
		for x := 260; x > 30; x -= 30 {
			blast(t, s, terrain.Blast{Center: image.Pt(x, 200), Radius: 24, Area: true}, 4)
			run(s, 4)
		}
		if runToSleep(t, s, 900); s.Map().Solid(150, 100) || s.Len() < 30 {
			t.Errorf("%d: the cliff has not collapsed into rubble: %d bodies", n, s.Len())
		}
	}
}

func TestNothingBreaksWithoutAStrength(t *testing.T) {
	o := withStrength(1)
	s := crater.NewSpace(build(blankShore(640, 100), terrain.Rock, image.Rect(0, 0, 20, 100)), o)
	build(s.Map(), scenes.Iron, image.Rect(20, 10, 620, 11))
	if cracks := firstCracks(s, 10); cracks != nil || peakStress(s) != 0 {
		t.Errorf("cracks %v, and a stress of %g", cracks, peakStress(s))
	}
	// It is still a load on what is weak, and a crack takes none of it.
	cutOut(s, image.Rect(20, 10, 22, 11))
	build(s.Map(), scenes.Iron, image.Rect(22, 50, 320, 54))
	build(s.Map(), terrain.Ground, image.Rect(20, 50, 22, 54))
	if cracks := firstCracks(s, 10); len(cracks) != 1 || s.LastStep().RemovedOf(scenes.Iron) != 0 || s.Map().Solid(100, 52) {
		t.Errorf("cracks %v", cracks)
	}
}

// caverns returns a level with overhangs, thin necks, floating rocks and a lake, enlarged some times.
func caverns(seed uint64, scale int) *terrain.Map {
	phase := float64(seed)
	return scenes.Shore(420*scale, 260*scale, terrain.Edges{}, func(p image.Point) terrain.Material {
		x, y := float64(p.X)/float64(scale), float64(p.Y)/float64(scale)
		switch p = p.Div(scale); {
		case p.Y >= 250 && p.X%100 < 50:
			return terrain.Rock
		case p.Y >= 240 || p.Y > 30 && math.Sin(x*0.04+phase+2*math.Sin(y*0.03))+math.Sin(y*0.06+2*math.Sin(x*0.02+phase))+0.3*math.Sin(x*0.14+y*0.1) < -0.1:
			return terrain.Ground
		case p.Y >= 225:
			return scenes.Water
		}
		return terrain.Air
	})
}

// nickRate returns how many small nicks, of some tries, crack anything: half at the surface, and half anywhere.
func nickRate(t *testing.T, s *crater.Space, tries, steps int) (cracked int) {
	m, start, random := s.Map(), s.Snapshot(), rand.New(rand.NewPCG(3, 24))
	for n := 0; n < tries; {
		x, y := random.IntN(m.Bounds().Dx()), random.IntN(m.Bounds().Dy())
		if !m.Solid(x, y) || n%2 == 0 && m.Solid(x-4, y) && m.Solid(x+4, y) && m.Solid(x, y-4) && m.Solid(x, y+4) {
			continue
		}
		n++
		scenes.Must(s.Carve(terrain.Carve{Shape: bitmap.Disc(image.Pt(x, y), 3), KeepCrumbs: true}))
		if firstCracks(s, steps) != nil {
			cracked++
		}
		if err := s.Restore(start); err != nil {
			t.Fatal(err)
		}
	}
	return cracked
}

func TestALevelStandsAsItWasDrawn(t *testing.T) {
	for seed := range cases(12) {
		s := crater.NewSpace(caverns(seed, 1), withStrength([]float64{1e-300, 30, 150, 450}[seed%4]))
		if cracks := firstCracks(s, 60); cracks != nil || s.Len() > 0 || peakStress(s) > 0.6 {
			t.Errorf("seed %d: cracks %v, and a stress of %g", seed, cracks, peakStress(s))
		}
	}
}

func TestAStalkThatWasDrawnTooWeakStandsANickAndNoMore(t *testing.T) {
	for _, c := range []struct {
		cut, load int
		falls     bool
	}{{0, 0, false}, {7, 0, false}, {9, 0, true}, {0, 20, false}, {0, 40, true}} {
		m := build(blankShore(400, 200), terrain.Rock, image.Rect(0, 0, 40, 200))
		s := crater.NewSpace(build(m, terrain.Ground, image.Rect(40, 60, 290, 72)), withStrength(450))
		if c.load > 0 {
			add(t, s, ironBlock(c.load+2, 268, float64(59-c.load/2)))
		} else if c.cut > 0 {
			cutOut(s, image.Rect(50, 60, 54, 60+c.cut))
		}
		if cracks := firstCracks(s, 30); (cracks != nil) != c.falls {
			t.Errorf("%+v: cracks %v", c, cracks)
		}
	}
}

func TestANickSeldomCracksAnything(t *testing.T) {
	t.Parallel()
	for scale, levels := range map[int]uint64{1: cases(6), 3: cases(1)} {
		tries, cracked := 0, 0
		for seed := range levels {
			tries, cracked = tries+150, cracked+nickRate(t, crater.NewSpace(caverns(seed, scale), withStrength(450)), 150, 5)
		}
		if t.Logf("at scale %d, %d of %d nicks cracked something", scale, cracked, tries); cracked*100 > tries {
			t.Error("that is over one in 100")
		}
	}
}

func TestRealLevelsStandAsTheyWereDrawn(t *testing.T) {
	t.Parallel()
	tries, cracked := 0, 0
	for _, files := range realLevels[:min(cases(10), 4)] {
		s := crater.NewSpace(realLevel(t, files[0], files[1]), withStrength(450))
		if cracks := firstCracks(s, 30); cracks != nil || s.Len() > 0 {
			t.Errorf("%s: cracks %v", files[0], cracks)
		}
		tries, cracked = tries+int(cases(25)), cracked+nickRate(t, s, int(cases(25)), 20)
	}
	if t.Logf("%d of %d nicks cracked something", cracked, tries); cracked*100 > tries {
		t.Error("that is over one in 100")
	}
}

func TestAFloatingIslandStaysAndLosesWhatItCannotHold(t *testing.T) {
	island, pendant := image.Rect(100, 20, 400, 120), image.Rect(300, 120, 380, 240)
	s := crater.NewSpace(build(blankShore(500, 400), terrain.Ground, island, pendant), withStrength(450))
	build(s.Map(), terrain.Ground, image.Rect(10, 300, 490, 303)) // a girder that is built in the air
	if cracks := firstCracks(s, 20); cracks != nil {
		t.Fatalf("cracks %v", cracks)
	}
	cutOut(s, image.Rect(300, 130, 339, 133))
	cutOut(s, image.Rect(341, 130, 380, 133))
	if cracks := firstCracks(s, 5); len(cracks) != 1 || s.Map().Solid(340, 200) || !s.Map().Solid(110, 30) {
		t.Errorf("cracks %v", cracks)
	}
}

func TestEveryWayBackInACollapseGivesTheSameFuture(t *testing.T) {
	breadth.OnlyFull(t)
	t.Parallel()
	goBackEveryWay(t, func(seed uint64, o *crater.Options) *crater.Space {
		o.Matter[terrain.Ground] = crater.Matter{Strength: 120}
		return crater.NewSpace(caverns(seed, 1), o)
	}, cases(2))
}

// The level is large enough for an analysis to take several steps.
func TestASaveInTheMiddleOfAnAnalysisHasTheSameFuture(t *testing.T) {
	m := build(blankShore(1000, 400), terrain.Ground, image.Rect(0, 40, 1000, 400))
	for k := range 90 {
		scenes.Must(m.Carve(terrain.Carve{Shape: bitmap.Disc(image.Pt(40+k%15*63, 80+k/15*50), 18)}))
	}
	s := crater.NewSpace(build(m, terrain.Ground, image.Rect(400, 0, 800, 40)), withStrength(450))
	add(t, s, crater.Body{Piece: scenes.Block(20, 20), Position: vec(100, 30)})
	run(s, 3)
	cutOut(s, image.Rect(420, 10, 800, 40))
	tick := func(s *crater.Space, n int) {
		build(s.Map(), []terrain.Material{scenes.Water, scenes.Sand, scenes.Iron}[n%3], image.Rect(0, 30, 9, 40).Add(image.Pt(810+10*n, 0)))
		s.Step()
	}
	var snapshots []*crater.Snapshot
	var files [][]byte
	for len(s.LastStep().Cracks) == 0 && len(files) < 30 {
		snapshots, files = append(snapshots, s.Snapshot()), append(files, saved(t, s, &terrain.SaveOptions{NoPicture: true}))
		tick(s, len(files))
	}
	if len(files) < 4 || len(files) == 30 {
		t.Fatalf("it took %d steps", len(files))
	}
	want, stress := s.Hash(), s.Stress(410, 20)
	for from := len(files) - 1; from >= 0; from -= 3 {
		if err := s.Restore(snapshots[from]); err != nil {
			t.Fatal(err)
		}
		for way, copied := range []*crater.Space{s, snapshots[from].Space(), scenes.Must(crater.Load(bytes.NewReader(files[from]), nil))} {
			for n := from; n < len(files); n++ {
				tick(copied, n+1)
			}
			if copied.Hash() != want || copied.Stress(410, 20) != stress || len(copied.LastStep().Cracks) == 0 {
				t.Errorf("way %d from step %d has another future", way, from)
			}
		}
	}
}

func TestStressAtRestCostsNothing(t *testing.T) {
	s := gorge(terrain.Ground, withStrength(2000))
	buildSpan(s, 0)
	add(t, s, crater.Body{Piece: scenes.Block(20, 20), Position: vec(300, 160)})
	build(s.Map(), scenes.Water, image.Rect(120, 360, 520, 380))
	runToSleep(t, s, 200)
	run(s, 120)
	hash := s.Hash()
	if allocations := testing.AllocsPerRun(20, s.Step); allocations != 0 || s.Hash() != hash {
		t.Errorf("a step allocates %g times, and changes the hash: %v", allocations, s.Hash() != hash)
	}
}

// midAnalysis returns the section for stress of a small space, with something in each of its lists.
func midAnalysis(t testing.TB) spaceSection {
	m := scenes.Shore(100, 70, terrain.Edges{}, func(p image.Point) terrain.Material {
		if p.Y > 25 && (p.X%2 == 0 || p.Y%9 == 0) || p.In(image.Rect(0, 2, 60, 4)) {
			return terrain.Ground
		}
		return terrain.Air
	})
	s := crater.NewSpace(m, withStrength(20))
	add(t, s, crater.Body{Piece: scenes.Block(4, 4), Position: vec(50, 24)})
	run(s, 20)
	cutOut(s, image.Rect(10, 30, 14, 34))
	s.Step()
	build(m, scenes.Water, image.Rect(70, 20, 74, 30))
	stresses := func() spaceSection {
		sections := spaceSectionsOf(saved(t, s, nil))
		return sections[slices.IndexFunc(sections, func(s spaceSection) bool { return s.tag() == "STRS" })]
	}
	during := stresses()
	if run(s, 300); len(during.words) < len(stresses().words)+1000 {
		t.Fatal("no analysis was under way")
	}
	return during
}

// FuzzLoadStress is FuzzLoad for the section that only a space with strengths has.
func FuzzLoadStress(f *testing.F) { fuzzSections(f, []spaceSection{midAnalysis(f)}) }

func TestForgedStressesAreRefusedOrStep(t *testing.T) {
	t.Parallel()
	section, random, loaded := midAnalysis(t), rand.New(rand.NewPCG(4, 24)), uint64(0)
	for range cases(100) {
		if checkForgery(t, section.patched(8*random.IntN(len(section.words)/8), wordBytes(oddWords[random.IntN(len(oddWords))]))) {
			loaded++
		}
	}
	if loaded == 0 || loaded == cases(100) {
		t.Errorf("%d forgeries loaded", loaded)
	}
}
