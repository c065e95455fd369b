package scenario

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func withDebris(d crater.Debris) *crater.Options {
	o := scenes.ShoreOptions()
	o.Debris = d
	return o
}

var groundToSand = map[terrain.Material]terrain.Material{terrain.Ground: sand}

// striped returns ground from row 120 down, whose colour tells its row.
func striped() *terrain.Map {
	picture := image.NewNRGBA(image.Rect(0, 0, 320, 180))
	for i := 120 * 320; i < 180*320; i++ {
		picture.SetNRGBA(i%320, i/320, color.NRGBA{uint8(i/320-120) * 4, 130, 40, 255})
	}
	return scenes.Must(terrain.FromImage(picture, nil))
}

func TestDebrisFliesInItsColoursAndLandsAttached(t *testing.T) {
	s := crater.NewSpace(striped(), withDebris(crater.Debris{Share: 0.5}))
	add(t, s, crater.Body{Piece: scenes.Block(30, 10), Position: vec(225, 115)})
	ledger := newLedger(s)
	report := blast(t, s, terrain.Blast{Center: image.Pt(160, 124), Radius: 26, Area: true}, 4.5)
	ledger.note(report)
	thrown := s.ParticleCount()
	if all := report.Terrain.Removed; report.Removed != all-thrown || math.Abs(float64(thrown)/float64(all)-0.5) > 0.05 || report.Terrain.Debris != nil {
		t.Errorf("of %d pixels %d fly and %d are removed", all, thrown, report.Removed)
	}
	colors := map[color.NRGBA]int{}
	for p := range s.Particles() {
		if colors[p.Color]++; p.Color.R != uint8(p.Position.Y-120)*4 {
			t.Fatalf("%+v has the wrong colour", p)
		}
	}
	if err := ledger.check(s); err != nil {
		t.Error(err)
	}
	crater := s.Map().Mask(s.Map().Bounds(), terrain.Filter{})
	each, done := filming(t, s, "debris", 7)
	runToRest(t, s, 900, each)
	done()
	landed, picture := s.Map().Mask(s.Map().Bounds(), terrain.Filter{}), s.Map().Image(s.Map().Bounds())
	landed.Erase(crater, image.Point{})
	for p := range landed.Points() {
		if colors[picture.NRGBAAt(p.X, p.Y)]--; colors[picture.NRGBAAt(p.X, p.Y)] < 0 {
			t.Fatalf("the pixel that landed at %v has a colour that did not fly", p)
		}
	}
	if pieces := s.Map().Pieces(terrain.Filter{}); len(pieces) != 1 || landed.Count() < thrown*8/10 { // from 9 to 15 in 100 fly off the map
		t.Errorf("the map is in %d pieces, and %d of %d pixels landed", len(pieces), landed.Count(), thrown)
	}
}

func TestABlastCrumblesLoosensAndSplashes(t *testing.T) {
	s := crater.NewSpace(scenes.Shore(320, 180, terrain.Edges{}, func(p image.Point) terrain.Material {
		switch {
		case p.In(image.Rect(190, 122, 300, 150)):
			return water
		case p.Y >= 120 && !p.In(image.Rect(190, 0, 300, 150)) || p.X < 130 && p.Y > 60:
			return terrain.Ground
		}
		return terrain.Air
	}), withDebris(crater.Debris{Share: 0.3, Splash: 0.6, Powder: groundToSand, Loosen: 6}))
	ledger := newLedger(s)
	cliff := blast(t, s, terrain.Blast{Center: image.Pt(125, 100), Radius: 22, Area: true}, 4)
	if flying := s.ParticleCount(); cliff.Added != cliff.AddedOf(sand) || cliff.Added != flying+s.Map().Count(terrain.Only(sand)) ||
		s.Map().Material(100, 100) != sand || s.Map().Material(95, 100) != terrain.Ground {
		t.Errorf("%d pixels fly and %d crumbled, or the ring is wrong", flying, cliff.Added)
	}
	ledger.note(cliff)
	pond := s.Map().Count(terrain.Only(water))
	ledger.note(blast(t, s, terrain.Blast{Center: image.Pt(245, 126), Radius: 18}, 5))
	if err := ledger.check(s); err != nil || pond-s.Map().Count(terrain.Only(water)) < 300 {
		t.Errorf("%d drops fly: %v", pond-s.Map().Count(terrain.Only(water)), err)
	}
	each, done := filming(t, s, "crumble", 7)
	runToRest(t, s, 1500, each)
	done()
	if now := census(s); now[water] != pond || now[sand] != cliff.Added {
		t.Errorf("within closed edges, %d of water and %d of sand became %v", pond, cliff.Added, now)
	}
}

func TestABodysDebrisFliesFromWhereItIs(t *testing.T) {
	s := crater.NewSpace(scenes.Basin(200, 200, sand, image.Rectangle{}), withDebris(crater.Debris{Share: 1}))
	add(t, s, crater.Body{Piece: madeOf(scenes.Block(80, 10), wood), Position: vec(100, 80), Rotation: collide.NewRotation(math.Pi / 2)})
	report := blast(t, s, terrain.Blast{Center: image.Pt(100, 110), Radius: 12, Area: true, Debris: true}, 3)
	if taken := report.Cut[0].Change; report.Removed != 0 || s.ParticleCount() != taken.Removed || taken.Debris == nil {
		t.Fatalf("%d of %d pixels fly, and %d are removed", s.ParticleCount(), taken.Removed, report.Removed)
	}
	for p := range s.Particles() {
		if p.Material != wood || !p.Position.Pixel().In(image.Rect(95, 96, 105, 120)) {
			t.Fatalf("%+v is not from the lower end", p)
		}
	}
}

// A closed diamond of rock or ground, one pixel thick, is filled with the fastest particles.
func TestNoParticlePassesAThinWallOrLeavesACrumb(t *testing.T) {
	distance := func(p image.Point) int { return max(p.X-80, 80-p.X) + max(p.Y-80, 80-p.Y) }
	// 82 leaves a film on a slope of sand, and in 355 ground lands on drops that have just come down.
	for _, seed := range andMore(8, 80, 81, 82, 83, 84, 85, 86, 87, 355) {
		random, o := rand.New(rand.NewPCG(seed, 9)), scenes.ShoreOptions()
		o.Gravity = []collide.Vec{scenes.Gravity, {}, {X: -0.2, Y: 0.1}, {Y: -3}}[seed%4]
		wall := []terrain.Material{terrain.Ground, terrain.Rock}[seed/4%2]
		s := crater.NewSpace(scenes.Shore(160, 160, terrain.Edges{}, func(p image.Point) terrain.Material {
			if distance(p) == 70 {
				return wall
			}
			return terrain.Air
		}), o)
		for range 900 {
			speed := math.Pow(100, random.Float64())
			if err := s.AddParticle(crater.Particle{
				Position: vec(70+20*random.Float64(), 80), Velocity: vec(float64(random.IntN(5)-2), float64(random.IntN(5)-2)).Scale(speed / 2),
				Material: []terrain.Material{sand, water, wood}[random.IntN(3)],
			}); err != nil {
				t.Fatal(err)
			}
		}
		before := census(s)
		runToRest(t, s, 4000, func(int) {
			for p := range s.Particles() {
				if distance(p.Position.Pixel()) >= 70 {
					t.Fatalf("seed %d: %+v is out", seed, p)
				}
			}
		})
		for p := range s.Map().Mask(s.Map().Bounds(), terrain.Only(sand, water, wood)).Points() {
			if distance(p) >= 70 {
				t.Fatalf("seed %d: a pixel has landed at %v", seed, p)
			}
		}
		after := census(s)
		lost := before[sand] + before[water] - after[sand] - after[water]
		if crumbs := scenes.Must(s.Map().RemoveCrumbs(20)); crumbs.Removed > 0 || lost != 0 || wall == terrain.Ground && after[wood] < 100 {
			t.Errorf("seed %d: %d pixels are crumbs, and %v became %v", seed, crumbs.Removed, before, after)
		}
	}
}

func TestAddParticleRefusesNonsense(t *testing.T) {
	s := lake(nil)
	for _, p := range []crater.Particle{{}, {Material: 99}, {Material: sand, Position: vec(1e9, 0)}, {Material: sand, Velocity: vec(math.NaN(), 0)}} {
		if s.AddParticle(p) == nil || s.ParticleCount() > 0 {
			t.Errorf("%+v was added", p)
		}
	}
}

func TestParticlesAreSavedAndHashedAndAllocateNothing(t *testing.T) {
	s := crater.NewSpace(striped(), withDebris(crater.Debris{Share: 1}))
	blast(t, s, terrain.Blast{Center: image.Pt(160, 120), Radius: 10, Area: true}, 6)
	s.Step()
	if allocations := testing.AllocsPerRun(8, s.Step); allocations != 0 {
		t.Errorf("a step allocates %v times", allocations)
	}
	loaded := scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))
	if !slices.Equal(slices.Collect(loaded.Particles()), slices.Collect(s.Particles())) || loaded.Hash() != s.Hash() || s.ParticleCount() < 100 {
		t.Error("the particles did not come back")
	}
	if err := loaded.AddParticle(crater.Particle{Material: terrain.Ground}); err != nil || loaded.Hash() == s.Hash() {
		t.Errorf("one more particle leaves the hash alone: %v", err)
	}
	if crater.NewSpace(striped(), scenes.ShoreOptions()).Restore(s.Snapshot()) == nil {
		t.Error("a space with no debris took the snapshot")
	}
}
