package scenario

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/internal/testkit/testlevel"
	"github.com/crater2d/crater/terrain"
)

func blast(t testing.TB, s *crater.Space, b terrain.Blast, push float64) crater.Report {
	t.Helper()
	report, err := s.Blast(b, push)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func carve(t testing.TB, s *crater.Space, shape bitmap.Shape) crater.Report {
	t.Helper()
	report, err := s.Carve(terrain.Carve{Shape: shape, KeepCrumbs: true})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// census counts the pixels of each material, in the map and in the bodies.
func census(s *crater.Space) map[terrain.Material]int {
	counts := map[terrain.Material]int{}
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

func TestAColumnThatIsCutTopples(t *testing.T) {
	m := scenes.Map(400, 260, func(x, y int) bool { return y >= 240 || x >= 190 && x < 210 && y >= 40 })
	s := crater.NewSpace(m, falling())
	before := census(s)[terrain.Ground]
	report := carve(t, s, bitmap.Polygon(image.Pt(185, 200), image.Pt(215, 190), image.Pt(215, 225)))
	if len(report.Made) != 1 || report.Removed != report.Terrain.Removed || census(s)[terrain.Ground] != before-report.Removed {
		t.Fatalf("the report is %+v", report)
	}
	if b := bodyOf(t, s, report.Made[0]); b.Position.Sub(b.Piece.Centroid).Len() > 1e-9 || b.Mass != float64(b.Piece.Area) {
		t.Errorf("it starts at %v with mass %g, not where its pixels were", b.Position, b.Mass)
	}
	runToSleep(t, s, 600)
	if b := bodyOf(t, s, report.Made[0]); math.Abs(b.Rotation.Axes()[0].Y) < 0.9 {
		t.Errorf("it did not fall over: its axis is %v", b.Rotation.Axes()[0])
	}
}

func TestABodyThatIsCutInTwoKeepsItsMotion(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(400, 400, 400), &crater.Options{Matter: map[terrain.Material]crater.Matter{3: {Density: 5}}})
	bar := scenes.Block(120, 10)
	for i := range 120 * 10 {
		bar.Materials = append(bar.Materials, []terrain.Material{terrain.Ground, 3}[i%120/100])
	}
	id := add(t, s, crater.Body{Piece: bar, Position: vec(200, 200), Rotation: collide.NewRotation(0.7), Velocity: vec(1, -2), Spin: 0.03, Layers: 4})
	whole := bodyOf(t, s, id)
	if want := (1000*50 + 5*200*110) / 2000.0; whole.Mass != 2000 || math.Abs(whole.Center.X-want) > 1e-9 {
		t.Fatalf("its mass is %g at %v", whole.Mass, whole.Center)
	}
	report := blast(t, s, terrain.Blast{Center: whole.ToMap(vec(75, 5)).Pixel(), Radius: 9}, 0)
	if len(report.Cut) != 1 || len(report.Made) != 1 || !slices.Equal(report.Cut[0].Parts, []crater.ID{id, report.Made[0]}) {
		t.Fatalf("the report is %+v", report)
	}
	mass := float64(report.Removed)
	for _, part := range s.Bodies() {
		arm := part.Position.Sub(whole.Position)
		want := whole.Velocity.Add(vec(-arm.Y, arm.X).Scale(whole.Spin))
		if part.Velocity.Sub(want).Len() > 1e-9 || part.Spin != whole.Spin || part.Layers != 4 || part.ToMap(vec(3, 3)).Sub(whole.ToMap(vec(3, 3))).Len() > 1e-9 {
			t.Errorf("a part is %+v, and should move at %v", part, want)
		}
		mass += part.Mass
	}
	if mass != whole.Mass {
		t.Errorf("the parts and what went have mass %g", mass)
	}
}

// A body that lies just where its pixels were must lose what a map would that keeps its crumbs, and
// the specks beside that, and be scorched alike.
func TestBodiesAreCutAsTerrainIs(t *testing.T) {
	picture, mask := testlevel.Hills(5, 150, 120)
	level := scenes.Must(terrain.FromImage(picture, &terrain.Options{Mask: mask, Style: terrain.Style{ScorchWidth: 5}})).Snapshot()
	seeded.Check(t, func(rt *rapid.T) {
		reference := level.Map()
		s := crater.NewSpace(level.Map(), nil)
		if _, err := s.Lift(s.Map().CopyPiece(s.Map().Mask(mask.Rect, terrain.Filter{}))); err != nil {
			rt.Fatal(err)
		}
		point := func(name string) image.Point {
			return image.Pt(rapid.IntRange(-10, 160).Draw(rt, name), rapid.IntRange(30, 130).Draw(rt, name))
		}
		b := terrain.Blast{Center: point("centre"), Radius: rapid.IntRange(0, 40).Draw(rt, "radius"), Area: rapid.Bool().Draw(rt, "area"), Debris: true}
		var report crater.Report
		var change terrain.Change
		if rapid.Bool().Draw(rt, "carve") {
			c := terrain.Carve{Shape: bitmap.Capsule(b.Center, point("end"), b.Radius/4), Debris: true}
			report, c.KeepCrumbs = scenes.Must(s.Carve(c)), true
			change = scenes.Must(reference.Carve(c))
		} else {
			report, b.Outer = scenes.Must(s.Blast(b, 0)), b.Radius
			change = scenes.Must(reference.Blast(b))
		}
		cut, gone := change.Bounds, level.Map().Mask(mask.Rect, terrain.Filter{})
		for _, p := range reference.Pieces(terrain.Filter{}) {
			if p.Area > 4 || cut.Empty() || !p.Bounds.Overlaps(cut.Inset(-1)) {
				continue
			}
			speck := reference.Mask(p.Bounds, terrain.Filter{}).Flood(p.Start, bitmap.Four)
			if !reference.OverlapsMask(speck, image.Point{}, terrain.Only(terrain.Rock)) {
				change.Removed += scenes.Must(reference.Detach(reference.CopyPiece(speck))).Removed
				change.Bounds = change.Bounds.Union(p.Bounds)
			}
		}
		gone.Erase(reference.Mask(mask.Rect, terrain.Filter{}), image.Point{})
		left, looks := bitmap.New(mask.Rect), reference.Image(mask.Rect)
		for _, body := range s.Bodies() {
			left.Or(body.Piece.Mask, image.Point{})
			for p := range body.Piece.Mask.Points() {
				if body.Piece.Material(p.X, p.Y) != reference.Material(p.X, p.Y) || body.Piece.Colors.NRGBAAt(p.X, p.Y) != looks.NRGBAAt(p.X, p.Y) {
					rt.Fatalf("the pixel %v has changed", p)
				}
			}
		}
		if !left.Equal(reference.Mask(mask.Rect, terrain.Filter{})) || report.Removed != change.Removed {
			rt.Fatalf("%d pixels went from the body, and %d from the map", report.Removed, change.Removed)
		}
		if change.Removed > 0 && (report.Cut[0].Change.Bounds != change.Bounds || !report.Cut[0].Change.Debris.Mask.Equal(gone.Crop(gone.Extent()))) {
			rt.Fatalf("the body's change is %v, and the map's %v", report.Cut[0].Change.Bounds, change.Bounds)
		}
	})
}

func TestABlastDestroysASmallBody(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(100, 100, 100), nil)
	id, rock := add(t, s, crater.Body{Piece: scenes.Block(8, 8), Position: vec(40, 50)}), add(t, s, crater.Body{Piece: madeOf(scenes.Block(8, 8), terrain.Rock), Position: vec(60, 50)})
	report := blast(t, s, terrain.Blast{Center: image.Pt(50, 50), Radius: 20}, 3)
	if !slices.Equal(report.Gone, []crater.ID{id}) || report.Removed != 64 || report.RemovedOf(terrain.Ground) != 64 {
		t.Errorf("the report is %+v", report)
	}
	if v := bodyOf(t, s, rock).Velocity; v.X < 2.8 || v.Len() > 3 {
		t.Errorf("the rock was pushed at %v", v)
	}
}

func TestThePushFallsWithDistanceAndIsShielded(t *testing.T) {
	m := scenes.Floor(400, 400, 400)
	scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(175, 150, 176, 250)), Material: terrain.Rock}))
	scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(200, 200, 201, 201)), Material: terrain.Rock})) // where the shell lands
	s, b := crater.NewSpace(m, nil), terrain.Blast{Center: image.Pt(200, 200), Radius: 30}
	places := map[collide.Vec]float64{vec(240.5, 200.5): 5.0 / 6, vec(200.5, 260.5): 0.5, vec(200.5, 120.5): 1.0 / 6, vec(300, 200): 0, vec(160, 200): 0}
	ids := map[collide.Vec]crater.ID{}
	for at := range places {
		ids[at] = add(t, s, crater.Body{Piece: scenes.Block(6, 6), Position: at, Asleep: true})
	}
	blast(t, s, b, 6)
	for at, exposure := range places {
		body, want := bodyOf(t, s, ids[at]), at.Sub(vec(200.5, 200.5)).Unit().Scale(6*exposure)
		if math.Abs(s.Exposure(b, at)-exposure) > 1e-9 || body.Velocity.Sub(want).Len() > 0.05 || body.Asleep != (exposure == 0) {
			t.Errorf("at %v: exposure %g and velocity %v, not %g and %v", at, s.Exposure(b, at), body.Velocity, exposure, want)
		}
	}
}

func TestAPieceBornInItsSocketNeitherJamsNorJumps(t *testing.T) {
	sockets := map[string]struct {
		shape bitmap.Shape
		falls bool
	}{
		"plug in a shaft": {bitmap.Rect(image.Rect(80, 60, 117, 120)), true},
		"wedge, point up": {bitmap.Polygon(image.Pt(70, 120), image.Pt(93, 40), image.Pt(131, 120)), true},
		"dome":            {bitmap.Disc(image.Pt(100, 120), 37), true},
		"bowl":            {bitmap.Disc(image.Pt(100, 60), 37), false},
		"wedge":           {bitmap.Polygon(image.Pt(70, 60), image.Pt(93, 110), image.Pt(131, 60)), false},
		"ball in a slab":  {bitmap.Disc(image.Pt(100, 90), 14), false},
		"kite in a slab":  {bitmap.Polygon(image.Pt(50, 85), image.Pt(90, 66), image.Pt(150, 93), image.Pt(110, 113)), false},
	}
	for name, socket := range sockets {
		s := crater.NewSpace(scenes.Map(200, 400, func(_, y int) bool { return y >= 60 && y < 120 }), falling())
		id := scenes.Must(s.Lift(s.Map().CopyPiece(scenes.Must(bitmap.FromShape(socket.shape)))))
		start := bodyOf(t, s, id).Position
		for range 40 {
			s.Step()
			if b := bodyOf(t, s, id); b.Position.Y < start.Y-0.1 || b.Velocity.Y < -0.05 || math.Abs(b.Velocity.X) > 0.3 {
				t.Fatalf("%s: it jumped to %.2f at %.2f", name, b.Position.Sub(start), b.Velocity)
			}
		}
		if fell := bodyOf(t, s, id).Position.Y - start.Y; socket.falls && fell < 115 || !socket.falls && fell > 1.5 {
			t.Errorf("%s: it fell %.2f pixels", name, fell)
		}
	}
}

func TestSettleKeepsEveryPixelThatHasRoom(t *testing.T) {
	seeded.Check(t, func(rt *rapid.T) {
		m := scenes.Must(terrain.New(120, 120, nil))
		scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 90, 120, 120)), Material: terrain.Rock}))
		s := crater.NewSpace(m, nil)
		sprite := image.NewNRGBA(image.Rect(5, 5, 45, 25))
		for i := range 40 * 20 {
			sprite.SetNRGBA(5+i%40, 5+i/40, color.NRGBA{uint8(i % 40), uint8(i / 40), 7, 255})
		}
		at := vec(rapid.Float64Range(0, 60).Draw(rt, "x"), rapid.Float64Range(30, 100).Draw(rt, "y"))
		id := scenes.Must(s.Add(crater.Body{Piece: terrain.PieceFromImage(sprite, terrain.Ground), Position: at, Rotation: collide.NewRotation(rapid.Float64Range(0, 7).Draw(rt, "angle"))}))
		b := bodyOf(t, s, id)
		report := scenes.Must(s.Settle(id))
		if landed := m.Count(terrain.Only(terrain.Ground)); landed+report.Removed != 800 || s.Len() != 0 || !slices.Equal(report.Settled, []crater.ID{id}) {
			rt.Fatalf("%d pixels landed, and the report is %+v", landed, report)
		}
		if at.X > 25 && at.Y < 65 && report.Removed != 0 {
			rt.Fatalf("%d pixels were lost in open air", report.Removed)
		}
		picture := m.Image(m.Bounds())
		for p := range m.Mask(m.Bounds(), terrain.Only(terrain.Ground)).Points() {
			c := picture.NRGBAAt(p.X, p.Y)
			if off := b.ToMap(vec(5.5+float64(c.R), 5.5+float64(c.G))).Sub(middle(p)).Len(); c.B != 7 || off > 2.5 {
				rt.Fatalf("the pixel %v has colour %v, which belongs %.1f pixels away", p, c, off)
			}
		}
	})
}

func TestOptionsSettleSleepersAndCapTheBodies(t *testing.T) {
	build := func(o crater.Options) *crater.Space {
		o.Gravity = scenes.Gravity
		s := crater.NewSpace(scenes.Floor(400, 100, 80), &o)
		for i := range 10 {
			add(t, s, crater.Body{Piece: scenes.Block(10+i, 10), Position: vec(20+35*float64(i), 74)})
		}
		return s
	}
	s := build(crater.Options{SettleAfter: 100})
	before := census(s)[terrain.Ground]
	slept := runToSleep(t, s, 60)
	run(s, 99)
	if s.Len() != 10 {
		t.Errorf("%d bodies are left after sleeping 99 steps", s.Len())
	}
	s.Step()
	if len(s.LastStep().Settled) != 10 || s.Map().Count(terrain.Filter{}) != before || len(s.Map().Pieces(terrain.Filter{})) != 1 {
		t.Errorf("100 steps after step %d: %+v", slept, s.LastStep())
	}

	s = build(crater.Options{MaxBodies: 8})
	s.Step()
	if r := s.LastStep(); s.Len() != 8 || len(r.Gone) != 2 || r.Removed != 100+110 {
		t.Errorf("the cap on bodies that are awake gave %+v", r)
	}
	runToSleep(t, s, 60)
	fresh := add(t, s, crater.Body{Piece: scenes.Block(2, 2), Position: vec(390, 20)})
	s.Step()
	if _, kept := s.Body(fresh); !kept || s.Len() != 8 || len(s.LastStep().Settled) != 1 {
		t.Errorf("the cap on bodies that sleep gave %+v", s.LastStep())
	}
}

func TestKnockbackIsThePushTimesTheExposure(t *testing.T) {
	s, b := crater.NewSpace(pillar(), nil), terrain.Blast{Center: image.Pt(180, 100), Radius: 20}
	for _, c := range []struct {
		push     float64
		at, want collide.Vec
	}{
		{4, vec(170.5, 100.5), vec(-4, 0)},
		{4, vec(180.5, 140.5), vec(0, 2)},
		{-4, vec(180.5, 140.5), vec(0, -2)},
		{4, vec(180.5, 100.5), vec(0, -4)},
		{4, vec(215, 100), vec(0, 0)}, // behind the pillar
		{4, vec(100, 100), vec(0, 0)},
		{4, vec(math.NaN(), 100), vec(0, 0)},
		{math.NaN(), vec(170.5, 100.5), vec(0, 0)},
		{math.Inf(1), vec(170.5, 100.5), vec(-256, 0)},
	} {
		if got := s.Knockback(b, c.push, c.at); got != c.want {
			t.Errorf("a push of %g at %v gives %v, not %v", c.push, c.at, got, c.want)
		}
	}
}
