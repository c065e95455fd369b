package scenario

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// The materials of a laboratory. The first four are static.
const (
	red terrain.Material = iota + 3
	green
	blue
	white
	dust
	brine
	fume
)

var inks = map[terrain.Material]color.NRGBA{red: {255, 0, 0, 255}, green: {0, 255, 0, 255}, blue: {0, 0, 255, 255}, white: {255, 255, 255, 255}}

func laboratory(width, height int, at func(p image.Point) terrain.Material) *terrain.Map {
	materials := map[terrain.Material]terrain.Substance{dust: {Phase: terrain.Powder}, brine: {Phase: terrain.Liquid}, fume: {Phase: terrain.Gas}}
	for m, c := range inks {
		materials[m] = terrain.Substance{Color: c}
	}
	return scenes.Must(terrain.New(width, height, &terrain.Options{
		Materials: materials, OpenEdges: terrain.Edges{Top: true}, MaterialAt: func(x, y int) terrain.Material { return at(image.Pt(x, y)) },
	}))
}

func vacuum(image.Point) terrain.Material { return terrain.Air }

// sample returns a piece with bounds from (0, 0), which is all grey.
func sample(width, height int, at func(p image.Point) terrain.Material) *terrain.Piece {
	p := scenes.Piece(width, height, func(x, y int) bool { return at(image.Pt(x, y)) != terrain.Air })
	p.Materials, p.Colors = nil, image.NewNRGBA(p.Mask.Bounds())
	for q := range reference.Points(p.Mask.Bounds()) {
		p.Materials = append(p.Materials, at(q))
		p.Colors.SetNRGBA(q.X, q.Y, color.NRGBA{9, 9, 9, 255})
	}
	return p
}

func uniform(m terrain.Material) func(image.Point) terrain.Material {
	return func(image.Point) terrain.Material { return m }
}

// pin adds a kinematic body of a rectangle of the map.
func pin(t testing.TB, s *crater.Space, r image.Rectangle, at func(image.Point) terrain.Material) crater.ID {
	return add(t, s, crater.Body{Piece: sample(r.Dx(), r.Dy(), at), Position: collide.VecFromPoint(r.Min.Add(r.Max)).Scale(0.5), Kinematic: true})
}

// headcount counts each material in the map, the bodies and the particles.
func headcount(s *crater.Space) (counts [256]int) {
	for _, m := range s.Map().Materials() {
		counts[m] = s.Map().Count(terrain.Only(m))
	}
	for _, b := range s.Bodies() {
		for p := range b.Piece.Mask.Points() {
			counts[b.Piece.Material(p.X, p.Y)]++
		}
	}
	for p := range s.Particles() {
		counts[p.Material]++
	}
	return counts
}

// checkRate fails unless a count is within 4.5 standard deviations of the binomial's mean.
func checkRate(t *testing.T, what string, got, trials int, chance float64) {
	t.Helper()
	if mean := float64(trials) * chance; math.Abs(float64(got)-mean) > 4.5*math.Sqrt(mean*(1-chance)) {
		t.Errorf("%s: %d of %d, want about %.0f", what, got, trials, mean)
	}
}

// In each cell of 4 × 4, one pixel has the other material on all four sides.
func TestReactionsKeepTheirRatesAndFavourNoDirection(t *testing.T) {
	const side, cells = 256, 64 * 64
	dots := func(p image.Point) terrain.Material {
		if p.X%4 == 0 && p.Y%4 == 0 && min(p.X, p.Y) > 0 && max(p.X, p.Y) <= side {
			return red
		}
		return green
	}
	for _, inBody := range []bool{false, true} {
		for _, c := range []struct {
			rule         crater.Reaction
			middle, each float64 // the chances that the middle changes, and each side
		}{
			{crater.Reaction{Of: red, Beside: green, Into: red, BesideInto: blue, Chance: 0.3}, 0, 0.3},
			{crater.Reaction{Of: green, Beside: red, Into: blue, BesideInto: red, Chance: 1}, 0, 1},
			{crater.Reaction{Of: red, Beside: green, Into: white, BesideInto: green, Chance: 0.1}, 0.3439, 0},
			{crater.Reaction{Of: red, Beside: green, Into: white, BesideInto: blue, Chance: 0.1}, 0.3439, 0.3439 / 4},
			{crater.Reaction{Of: green, Beside: red, Into: blue, BesideInto: white, Chance: 1}, 1, 0.25},
		} {
			s := crater.NewSpace(laboratory(side+3, side+3, map[bool]func(image.Point) terrain.Material{false: dots, true: vacuum}[inBody]), &crater.Options{Reactions: []crater.Reaction{c.rule}})
			materialAt := s.Map().Material
			if !inBody {
				s.Step()
			} else {
				id := pin(t, s, s.Map().Bounds(), dots)
				s.Step()
				materialAt = bodyOf(t, s, id).Piece.Material
			}
			for _, step := range []image.Point{{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				changed, want := 0, c.each
				for p := range reference.Points(image.Rect(1, 1, 65, 65)) {
					if q := p.Mul(4).Add(step); materialAt(q.X, q.Y) != dots(q) {
						changed++
					}
				}
				if step == (image.Point{}) {
					want = c.middle
				}
				checkRate(t, fmt.Sprintf("%+v, in a body %v, at %v", c.rule, inBody, step), changed, cells, want)
			}
		}
	}
}

func TestDecaysKeepTheirRates(t *testing.T) {
	s := crater.NewSpace(laboratory(200, 100, uniform(red)), &crater.Options{Decays: []crater.Decay{{Of: red, Into: green, Chance: 0.02}, {Of: red, Into: blue, Chance: 0.06}}})
	pin(t, s, image.Rect(300, 0, 400, 100), uniform(red))
	run(s, 10)
	left, counts := math.Pow(0.92, 10), headcount(s)
	checkRate(t, "left", counts[red], 30000, left)
	checkRate(t, "the rarer", counts[green], 30000, (1-left)/4)
	checkRate(t, "left in the map", s.Map().Count(terrain.Only(red)), 20000, left)
}

// Two strips of 2000 pixels lie side by side, in the map or in bodies, for one step.
func TestWhatTouchesReactsAtTheSameRate(t *testing.T) {
	const length = 2000
	for _, rule := range []crater.Reaction{
		{Of: red, Beside: green, Into: blue, BesideInto: white, Chance: 0.3},
		{Of: red, Beside: green, Into: red, BesideInto: white, Chance: 0.3},
		{Of: red, Beside: red, Into: red, BesideInto: white, Chance: 0.3},
	} {
		for layout := range 16 {
			upright, apart := layout&4 != 0, layout>>3
			strips := [2]image.Rectangle{image.Rect(0, 62, length, 64), image.Rect(0, 64+apart, length, 66+apart)}
			for i, r := range strips {
				if upright {
					strips[i] = image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
				}
			}
			// Every other pixel of the two facing rows can react.
			materialAt := func(p image.Point) terrain.Material {
				if upright {
					p.X, p.Y = p.Y, p.X
				}
				if p.X%2 == 0 && (p.Y == 63 || p.Y == 64+apart) {
					return [...]terrain.Material{rule.Of, rule.Beside}[p.Y/64]
				}
				return terrain.Ground
			}
			s := crater.NewSpace(laboratory(strips[1].Max.X, strips[1].Max.Y, func(p image.Point) terrain.Material {
				if layout&1 == 0 && p.In(strips[0]) || layout&2 == 0 && p.In(strips[1]) {
					return materialAt(p)
				}
				return terrain.Air
			}), &crater.Options{Reactions: []crater.Reaction{rule}})
			for i, r := range strips {
				if layout>>i&1 != 0 {
					pin(t, s, r, func(p image.Point) terrain.Material { return materialAt(p.Add(r.Min)) })
				}
			}
			s.Step()
			checkRate(t, fmt.Sprintf("%+v in layout %04b", rule, layout), s.LastStep().AddedOf(white), length/2, rule.Chance*float64(1-apart))
		}
	}
}

// With certain rules that never compete, the slow and obvious way has just one result.
func TestBodiesReactAsTheReferenceDoes(t *testing.T) {
	t.Parallel()
	rules := &crater.Options{
		Reactions: []crater.Reaction{{Of: green, Beside: red, Into: red, BesideInto: red, Chance: 1}},
		Decays:    []crater.Decay{{Of: red, Into: blue, Chance: 1}, {Of: blue, Into: terrain.Air, Chance: 1}},
	}
	for seed := range uint64(4 * breadth.Of(3)) {
		random := rand.New(rand.NewPCG(seed, 0))
		size := []image.Point{{9, 7}, {30, 30}, {70, 20}, {150, 120}}[seed%4]
		want := map[image.Point]terrain.Material{}
		for p := range reference.Points(image.Rectangle{Max: size}) {
			want[p] = []terrain.Material{green, green, green, white}[random.IntN(4)]
		}
		want[size.Div(2)] = red
		s := crater.NewSpace(laboratory(200, 200, vacuum), rules)
		piece := sample(size.X, size.Y, func(p image.Point) terrain.Material { return want[p] })
		add(t, s, crater.Body{Piece: piece, Position: vec(100, 100), Rotation: collide.NewRotation(float64(seed)), Layers: 2, Ignore: 2})
		for step := range 20 {
			next := map[image.Point]terrain.Material{}
			for p, m := range want {
				lit := want[p.Add(image.Pt(1, 0))] == red || want[p.Sub(image.Pt(1, 0))] == red || want[p.Add(image.Pt(0, 1))] == red || want[p.Sub(image.Pt(0, 1))] == red
				if m == red || m == green && lit {
					next[p] = map[terrain.Material]terrain.Material{red: blue, green: red}[m]
				} else if m != blue {
					next[p] = m
				}
			}
			want = next
			s.Step()
			found := 0
			for _, b := range s.Bodies() {
				if pieces := b.Piece.Mask.Pieces(bitmap.Eight); len(pieces) != 1 || pieces[0].Bounds != b.Piece.Mask.Bounds() || b.Piece.Area != pieces[0].Area {
					t.Fatalf("seed %d, step %d: a body has the pieces %v in the bounds %v", seed, step, pieces, b.Piece.Mask.Bounds())
				}
				for p := range b.Piece.Mask.Points() {
					m, c := b.Piece.Material(p.X, p.Y), b.Piece.Colors.NRGBAAt(p.X, p.Y)
					if found++; m != want[p] || (c == inks[m]) != (m == red || m == blue) {
						t.Fatalf("seed %d, step %d: %v is %d and %v, want %d", seed, step, p, m, c, want[p])
					}
				}
			}
			if found != len(want) {
				t.Fatalf("seed %d, step %d: %d pixels are left, want %d", seed, step, found, len(want))
			}
		}
	}
}

func randomChemistry(random *rand.Rand) *crater.Options {
	material := func() terrain.Material { return terrain.Material(random.IntN(int(fume) + 1)) }
	o := &crater.Options{Gravity: scenes.Gravity.Scale(float64(min(random.IntN(5), 1))), SettleAfter: 10 * random.IntN(2)}
	for range 1 + random.IntN(7) {
		r := crater.Reaction{Of: red + material()%7, Beside: material(), Into: material(), BesideInto: material(), Chance: random.Float64() * random.Float64()}
		switch random.IntN(4) {
		case 0:
			o.Decays = append(o.Decays, crater.Decay{Of: r.Of, Into: r.Into, Chance: r.Chance / 8})
			continue
		case 1:
			r.Into = r.Of
		}
		o.Reactions = append(o.Reactions, r)
	}
	return o
}

// A copy starts with no caches, so this also checks that nothing sleeps which could react.
func TestAnyChemistryBalancesAndReplays(t *testing.T) {
	t.Parallel()
	converted, seeds := 0, max(cases(6), 4)
	for i := range seeds {
		seed := 0x84eb2e + i // in the first and the fourth, a body's wake leaves a puddle in debt
		if i == 1 {
			seed = 0x84ec54 // a wake is part falling and part on a ledge
		}
		random := rand.New(rand.NewPCG(seed, 0))
		var blocks [6][9]terrain.Material
		for i := range 3 * 9 {
			blocks[3+random.IntN(3)][i%9] = red + terrain.Material(random.IntN(7))
		}
		s := crater.NewSpace(laboratory(135, 90, func(p image.Point) terrain.Material { return blocks[p.Y/15][p.X/15] }), randomChemistry(random))
		for i := range []int{3, 5, 21}[random.IntN(3)] { // a crowd takes turns to be refitted
			halves := [2]terrain.Material{red + terrain.Material(random.IntN(4)), red + terrain.Material(random.IntN(4))}
			add(t, s, crater.Body{
				Piece:    sample(14, 10, func(p image.Point) terrain.Material { return halves[p.X/7] }),
				Position: vec(20+float64(i%7*16), 35-float64(i/7*14)), Velocity: vec(random.Float64()-0.5, 1), Spin: random.Float64() / 10,
			})
		}
		counts, twin, start := headcount(s), s.Snapshot().Space(), s.Snapshot()
		var hashes []uint64
		for step := range 60 {
			switch step % 12 {
			case 5:
				twin = s.Snapshot().Space()
			case 11:
				var file bytes.Buffer
				if err := s.Save(&file, nil); err != nil {
					t.Fatal(err)
				}
				twin = scenes.Must(crater.Load(&file, nil))
			}
			s.Step()
			twin.Step()
			if hashes = append(hashes, s.Hash()); s.Hash() != twin.Hash() {
				t.Fatalf("seed %#x: a copy differs after step %d", seed, step)
			}
			report := s.LastStep()
			for m := range fume + 1 {
				counts[m] += report.AddedOf(m) - report.RemovedOf(m)
			}
			for _, c := range report.Conversions {
				if converted += c.Pixels; c.Into != terrain.Air && c.Pixels > report.AddedOf(c.Into) {
					t.Fatalf("seed %#x: step %d lists %+v, and added %d", seed, step, c, report.AddedOf(c.Into))
				}
			}
			if got := headcount(s); got != counts {
				t.Fatalf("seed %#x: after step %d there are %v, and the reports add up to %v", seed, step, got[:fume+1], counts[:fume+1])
			}
		}
		if err := s.Restore(start); err != nil {
			t.Fatal(err)
		}
		for step, want := range hashes[:20] {
			if s.Step(); s.Hash() != want {
				t.Fatalf("seed %#x: a replay differs after step %d", seed, step)
			}
		}
	}
	if converted < 180*int(seeds) {
		t.Errorf("only %d pixels were converted", converted)
	}
}

// fuse burns green from wherever it touches red.
func fuse() *crater.Options {
	return &crater.Options{
		Gravity:   scenes.Gravity,
		Reactions: []crater.Reaction{{Of: green, Beside: red, Into: red, BesideInto: red, Chance: 0.5}},
		Decays:    []crater.Decay{{Of: red, Into: fume, Chance: 0.05}},
	}
}

func TestWhatBurnsThroughFalls(t *testing.T) {
	for _, towers := range []int{1, 40} { // the search after a wide fire waits
		s := crater.NewSpace(laboratory(64*towers, 100, func(p image.Point) terrain.Material {
			switch x := p.X % 64; {
			case p.Y >= 90, p.Y >= 20 && p.Y < 30 && x >= 10 && x < 50:
				return white
			case p.Y == 60 && x >= 27 && x < 33:
				return red
			case p.Y >= 30 && x >= 27 && x < 33:
				return green
			}
			return terrain.Air
		}), fuse())
		run(s, 450)
		slabs := 0
		for _, b := range s.Bodies() {
			if b.Piece.Area == 400 && b.Position.Y > 68 {
				slabs++
			}
		}
		if hanging := s.Map().Mask(image.Rect(0, 0, 64*towers, 75), terrain.Filter{}).Count(); slabs != towers || hanging != 0 {
			t.Errorf("of %d towers, %d slabs have come down, and %d pixels hang in the air", towers, slabs, hanging)
		}
	}
}

func TestABurningBodyLetsGoOfItsJoints(t *testing.T) {
	s := crater.NewSpace(laboratory(120, 200, func(p image.Point) terrain.Material { return white * terrain.Material(p.Y/190) }), fuse())
	beam := add(t, s, crater.Body{Position: vec(60, 50), Piece: sample(4, 60, func(p image.Point) terrain.Material {
		return map[bool]terrain.Material{true: red, false: green}[p.Y == 30]
	})})
	load := add(t, s, crater.Body{Piece: sample(12, 12, uniform(white)), Position: vec(60, 86)})
	scenes.Must(s.Join(crater.Joint{Kind: crater.Hinge, B: beam, AtA: vec(60, 21), AtB: vec(60, 21)}))
	scenes.Must(s.Join(crater.Joint{Kind: crater.Hinge, A: beam, B: load, AtA: vec(60, 80), AtB: vec(60, 80)}))
	broken, splits := 0, 0
	for range 500 {
		s.Step()
		broken += len(s.LastStep().Broken)
		for _, cut := range s.LastStep().Cut {
			splits += max(len(cut.Parts)-1, 0)
		}
	}
	if counts := headcount(s); broken != 2 || splits == 0 || bodyOf(t, s, load).Position.Y < 183 || counts[red]+counts[green] > 10 {
		t.Errorf("%d joints broke, the beam split %d times and has %d pixels left, and its load is at %v", broken, splits, counts[red]+counts[green], bodyOf(t, s, load).Position)
	}
}

func TestFireCrossesBetweenBodiesAtRest(t *testing.T) {
	for turn := range 8 {
		s := crater.NewSpace(laboratory(100, 100, func(p image.Point) terrain.Material { return green * terrain.Material(p.Y/90) }), &crater.Options{
			Gravity: scenes.Gravity, Reactions: fuse().Reactions,
		})
		add(t, s, crater.Body{Piece: madeOf(scenes.Block(50, 12), green), Position: vec(50, 80)})
		add(t, s, crater.Body{Piece: madeOf(scenes.Rock(rand.New(rand.NewPCG(uint64(turn), 0)), 16), green), Position: vec(50, 60), Rotation: collide.NewRotation(float64(turn))})
		runToSleep(t, s, 900)
		scenes.Must(s.Map().Plot(terrain.Plot{Pixels: []terrain.Pixel{{At: image.Pt(0, 99), Material: red}}}))
		if run(s, 300); headcount(s)[green] != 0 {
			t.Errorf("rock %d: %d pixels have not caught", turn, headcount(s)[green])
		}
	}
}

func TestChangedPixelsLookLikeTheirMaterial(t *testing.T) {
	art := image.NewNRGBA(image.Rect(0, 0, 20, 10))
	for p := range reference.Points(art.Rect) {
		art.SetNRGBA(p.X, p.Y, color.NRGBA{1, 2, 3, 255})
	}
	m := scenes.Must(terrain.FromImage(art, &terrain.Options{Materials: map[terrain.Material]terrain.Substance{red: {Color: inks[red]}}}))
	scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 0, 10, 10)), Material: terrain.Ground, Color: inks[blue], Replace: true}))
	s, seen := crater.NewSpace(m, &crater.Options{Decays: []crater.Decay{{Of: terrain.Ground, Into: red, Chance: 0.5}}}), m.Revision()
	s.Step()
	picture := m.Image(m.Bounds())
	for p := range reference.Points(m.Bounds()) {
		if got := picture.NRGBAAt(p.X, p.Y); (got == inks[red]) != (m.Material(p.X, p.Y) == red) {
			t.Fatalf("%v is of material %d, and %v", p, m.Material(p.X, p.Y), got)
		}
	}
	if m.Count(terrain.Only(red)) < 50 || len(m.AppendChanges(nil, seen)) == 0 {
		t.Error("little has changed, or the journal does not say so")
	}
}

func TestWhatCannotReactIsAtRest(t *testing.T) {
	s := crater.NewSpace(laboratory(200, 100, func(p image.Point) terrain.Material { return green * terrain.Material(p.Y/90) }), fuse())
	add(t, s, crater.Body{Piece: madeOf(scenes.Block(10, 10), green), Position: vec(50, 80)})
	runToSleep(t, s, 300)
	before := s.Hash()
	if allocations := testing.AllocsPerRun(20, s.Step); allocations != 0 || s.Hash() != before {
		t.Errorf("a step allocates %v times, or changes the hash", allocations)
	}
	s = crater.NewSpace(laboratory(200, 100, func(p image.Point) terrain.Material { return red + terrain.Material(p.X%2) }), &crater.Options{
		Reactions: []crater.Reaction{{Of: red, Beside: green, Into: green, BesideInto: red, Chance: 0.05}},
		Decays:    []crater.Decay{{Of: red, Into: blue, Chance: 0.1}, {Of: blue, Into: red, Chance: 0.1}},
	})
	if run(s, 100); testing.AllocsPerRun(20, s.Step) != 0 || len(s.LastStep().Conversions) != 4 {
		t.Errorf("a step of a busy map allocates, or made only %v", s.LastStep().Conversions)
	}
}

func TestBadRulesAreRefused(t *testing.T) {
	for cause, o := range map[string]crater.Options{
		"Reactions[1], its BesideInto is material 99": {Reactions: []crater.Reaction{{Of: red}, {Of: red, BesideInto: 99}}},
		"Reactions[0], its Chance is 1.5":             {Reactions: []crater.Reaction{{Of: red, Chance: 1.5}}},
		"Reactions[0], both Of and Beside are Air":    {Reactions: []crater.Reaction{{Into: red, Chance: 1}}},
		"Decays[0], its Of is material 77":            {Decays: []crater.Decay{{Of: 77}}},
		"Decays[0], its Chance is NaN":                {Decays: []crater.Decay{{Of: red, Chance: math.NaN()}}},
		"Decays[0], its Chance is -0.1":               {Decays: []crater.Decay{{Of: red, Chance: -0.1}}},
		"Decays[0], its Of is Air":                    {Decays: []crater.Decay{{Into: red}}},
		"over 65536":                                  {Decays: make([]crater.Decay, 1<<16+1)},
	} {
		m := laboratory(1, 1, vacuum)
		if _, err := crater.New(m, &o); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, cause) {
					t.Errorf("NewSpace panics with %s, want %q", got, cause)
				}
			}()
			crater.NewSpace(m, &o)
		}()
	}
}

func TestRulesAreInTheHash(t *testing.T) {
	other := fuse()
	other.Decays[0].Chance *= 2
	spaces := map[uint64]*crater.Space{}
	for _, o := range []*crater.Options{fuse(), other, falling()} {
		s := crater.NewSpace(laboratory(9, 9, vacuum), o)
		for _, earlier := range spaces {
			if earlier.Restore(s.Snapshot()) == nil {
				t.Error("a space took the snapshot of one with other rules")
			}
		}
		spaces[s.Hash()] = s
	}
	if len(spaces) != 3 {
		t.Error("two sets of rules have one hash")
	}
}

func TestTouches(t *testing.T) {
	s := crater.NewSpace(laboratory(100, 60, func(p image.Point) terrain.Material {
		if p.Y < 50 {
			return terrain.Air
		}
		return red + terrain.Material(p.X/50)
	}), falling())
	crate := add(t, s, crater.Body{Piece: madeOf(scenes.Block(20, 10), blue), Position: vec(45, 45)})
	lid := add(t, s, crater.Body{Piece: madeOf(scenes.Block(8, 4), white), Position: vec(40, 38)})
	walker := scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(48, 30, 52, 40)}))
	run(s, 60)
	scenes.Must(s.Map().Plot(terrain.Plot{Pixels: []terrain.Pixel{{At: image.Pt(50, 35), Material: fume}, {At: image.Pt(52, 35), Material: fume}, {At: image.Pt(53, 35), Material: fume}}}))
	ofCrate, _ := s.BodyTouches(crate)
	ofLid, _ := s.BodyTouches(lid)
	ofWalker, _ := s.WalkerTouches(walker)
	got := [...]int{ofCrate.Of(red), ofCrate.Of(green), ofCrate.Of(white), ofCrate.Of(blue), ofLid.Of(blue), ofLid.Of(red), ofWalker.Of(blue), ofWalker.Of(fume), ofWalker.Of(red)}
	if want := [...]int{15, 5, 8, 0, 8, 0, 4, 2, 0}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	_, isBody := s.BodyTouches(0)
	if _, isWalker := s.WalkerTouches(walker + 1); isBody || isWalker {
		t.Error("what does not exist touches something")
	}
	if allocations := testing.AllocsPerRun(5, func() { s.BodyTouches(crate); s.WalkerTouches(walker) }); allocations != 0 {
		t.Errorf("the queries allocate %v times", allocations)
	}
}

// Its pixels keep their places, and its centre of mass moves.
func TestAFloaterThatChangesItsMaterialReplays(t *testing.T) {
	s := crater.NewSpace(laboratory(60, 50, func(p image.Point) terrain.Material { return brine * terrain.Material(p.Y/25) }), &crater.Options{
		Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{red: {Density: 0.4}, green: {Density: 0.7}},
		Decays: []crater.Decay{{Of: red, Into: green, Chance: 0.02}},
	})
	add(t, s, crater.Body{Piece: madeOf(scenes.Block(16, 8), red), Position: vec(30, 20)})
	run(s, 30)
	twin := s.Snapshot().Space()
	run(s, 5)
	if run(twin, 5); s.Hash() != twin.Hash() {
		t.Error("a copy has gone another way")
	}
}

// The simplest fire is a gas that turns its fuel into itself.
func TestAFlameBurnsDownwardsBeforeItRises(t *testing.T) {
	for _, inBody := range []bool{false, true} {
		s := crater.NewSpace(laboratory(5, 60, func(p image.Point) terrain.Material {
			if p.Y == 9 {
				return fume
			}
			return map[bool]terrain.Material{true: green}[p.Y > 9 && !inBody]
		}), &crater.Options{Reactions: []crater.Reaction{{Of: green, Beside: fume, Into: fume, BesideInto: fume, Chance: 1}}})
		if inBody {
			pin(t, s, image.Rect(0, 10, 5, 60), uniform(green))
		}
		if run(s, 30); headcount(s)[green] != 100 {
			t.Errorf("in a body %v: %d pixels are left after 30 steps, want 20 rows", inBody, headcount(s)[green])
		}
	}
}
