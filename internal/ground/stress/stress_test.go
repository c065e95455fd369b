package stress

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
)

const (
	heavy terrain.Material = iota + 3
	water
	sand
)

func mapOf(width, height int, c bitmap.Connectivity, at func(x, y int) terrain.Material) *terrain.Map {
	m, err := terrain.New(width, height, &terrain.Options{
		NoPicture: true, Connectivity: c, MaterialAt: at,
		Materials: map[terrain.Material]terrain.Substance{heavy: {}, water: {Phase: terrain.Liquid}, sand: {Phase: terrain.Powder}},
	})
	if err != nil {
		panic(err)
	}
	return m
}

func rulesWith(gravity collide.Vec) Rules {
	density, strength := [256]float64{terrain.Ground: 1, terrain.Rock: 1, heavy: 3, water: 1, sand: 2}, [256]float64{terrain.Ground: 4000, heavy: 9000}
	return Rules{gravity, &density, &strength, &islands.Anchors{}}
}

// whole returns the input for all of a map.
func whole(m *terrain.Map) *Input {
	pixels := edit.Of(m).Store().Freeze()
	return &Input{Pixels: pixels, Field: NewField(pixels.Rules), Changed: store.InReadingOrder(pixels.Occupied())}
}

// reach returns the pixels that can be reached from some by steps to a side.
func reach(from []image.Point, may func(from, to image.Point) bool) map[image.Point]bool {
	seen := map[image.Point]bool{}
	from = slices.Clone(from)
	for _, p := range from {
		seen[p] = true
	}
	for len(from) > 0 {
		p := from[len(from)-1]
		from = from[:len(from)-1]
		for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if q := p.Add(step); !seen[q] && may(p, q) {
				seen[q], from = true, append(from, q)
			}
		}
	}
	return seen
}

// drawTree draws a shape with no hole, which stands on one stem. So statics alone gives the force across each section.
func drawTree(t *rapid.T) *terrain.Map {
	const size, thickest = 30, 3
	at := image.Pt(rapid.IntRange(0, 63).Draw(t, "x"), rapid.IntRange(0, 63).Draw(t, "y"))
	area := image.Rect(1, 1, size, size).Add(at)
	stem := image.Rect(size/2, size/2, size/2+rapid.IntRange(1, 12).Draw(t, "stem"), size+3).Add(at)
	drawn, bars := map[image.Point]terrain.Material{}, []image.Rectangle{stem}
	for range rapid.IntRange(1, 12).Draw(t, "bars") {
		corner := image.Pt(rapid.IntRange(0, size).Draw(t, "left"), rapid.IntRange(0, size).Draw(t, "top"))
		half := image.Pt(rapid.IntRange(1, thickest).Draw(t, "thick"), rapid.IntRange(1, size/2).Draw(t, "long"))
		if rapid.Bool().Draw(t, "level") {
			half.X, half.Y = half.Y, half.X
		}
		bars = append(bars, image.Rectangle{corner.Sub(half), corner.Add(half).Sub(image.Pt(1, 1))}.Add(at).Intersect(area))
	}
	for i, r := range bars {
		for k := range r.Dx() * r.Dy() {
			p := r.Min.Add(image.Pt(k%r.Dx(), k/r.Dx()))
			if drawn[p] = terrain.Ground; i%2 == 1 {
				drawn[p] = heavy
			}
		}
	}
	bounds := image.Rect(0, 0, area.Max.X+30, stem.Max.Y)
	held := reach([]image.Point{stem.Min}, func(_, p image.Point) bool { return drawn[p] != terrain.Air })
	outside := reach([]image.Point{{}}, func(_, p image.Point) bool { return p.In(bounds) && !held[p] })
	return mapOf(bounds.Dx(), bounds.Dy()+5, bitmap.Four, func(x, y int) terrain.Material {
		switch p := image.Pt(x, y); {
		case y >= bounds.Max.Y:
			return terrain.Rock
		case outside[p]:
			return terrain.Air
		default:
			return max(drawn[p], terrain.Ground)
		}
	})
}

// byStatics returns each cell's greatest ratio, over the sections on lines that are some spacing apart. It cuts each one, and weighs what that frees.
func byStatics(m *terrain.Map, rules Rules, spacing int) map[image.Point]float64 {
	pixels, ratios := edit.Of(m).Store(), map[image.Point]float64{}
	solid := func(p image.Point) bool { return m.Solid(p.X, p.Y) }
	free := func(p image.Point) bool { return solid(p) && pixels.At(p.X, p.Y) != store.Rock }
	for _, way := range [][2]image.Point{{{1, 0}, {0, 1}}, {{0, 1}, {1, 0}}} {
		normal, along := way[0], way[1]
		joined := func(p image.Point) bool { return solid(p) && solid(p.Sub(normal)) }
		for first := range m.Mask(m.Bounds(), terrain.Filter{}).Points() {
			if !joined(first) || joined(first.Sub(along)) {
				continue
			}
			var high, low []image.Point
			cut, strength := map[[2]image.Point]bool{}, 0.0
			for p := first; joined(p); p = p.Add(along) {
				q, weaker := p.Sub(normal), math.Inf(1)
				high, low, cut[[2]image.Point{p, q}], cut[[2]image.Point{q, p}] = append(high, p), append(low, q), true, true
				for _, side := range []image.Point{p, q} {
					if free(side) {
						weaker = min(weaker, rules.Strength[pixels.At(side.X, side.Y)])
					}
				}
				strength += weaker
			}
			length := float64(len(high))
			if math.IsInf(strength, 1) || (first.X*normal.X+first.Y*normal.Y)%spacing != 0 {
				continue
			}
			grounded := !free(high[0])
			may := func(p, q image.Point) bool {
				grounded = grounded || solid(q) && !free(q)
				return free(q) && !cut[[2]image.Point{p, q}]
			}
			outwards, freed := collide.VecFromPoint(normal), reach(high, may)
			if grounded {
				outwards, freed = outwards.Neg(), reach(low, may)
			}
			tangent := collide.VecFromPoint(along)
			middle := collide.VecFromPoint(first).Add(tangent.Scale(length / 2))
			var force collide.Vec
			var torque float64
			for p := range freed {
				weight := rules.Gravity.Scale(rules.Density[pixels.At(p.X, p.Y)])
				force, torque = force.Add(weight), torque+collide.Vec{X: float64(p.X) + 0.5, Y: float64(p.Y) + 0.5}.Sub(middle).Cross(weight)
			}
			for i, p := range high {
				cell := p.Div(CellSize)
				if square := (image.Rectangle{cell.Mul(CellSize), cell.Add(image.Pt(1, 1)).Mul(CellSize)}); !free(p) && !m.OverlapsShape(bitmap.Rect(square), terrain.Except(terrain.Rock)) {
					cell = low[i].Div(CellSize)
				}
				for _, s := range []float64{float64(i) - length/2, float64(i+1) - length/2} {
					stress := force.Dot(outwards)/length + torque*tangent.Cross(outwards)*12*s/(length*length*length)
					ratios[cell] = max(ratios[cell], max(stress, -stress/4, math.Abs(force.Dot(tangent))/length)*length/strength)
				}
			}
		}
	}
	return ratios
}

func checkAgainstStatics(t *rapid.T, m *terrain.Map) {
	rules := rulesWith(collide.Vec{X: float64(rapid.IntRange(-2, 2).Draw(t, "gx")), Y: float64(rapid.IntRange(1, 4).Draw(t, "gy"))})
	a := NewAnalysis(rules)
	a.worthFollowing = math.Inf(1) // the reference takes each section to be square to its beam
	a.Complete(whole(m))
	for cell, want := range byStatics(m, rules, 1) {
		got := float64(a.cellOf(cell.Mul(CellSize)).peak)
		if math.Abs(got-want) > 1e-4*want+1e-9 {
			t.Fatalf("cell %v has the ratio %g, not %g", cell, got, want)
		}
	}
}

func TestEachSectionOfATreeHasTheStressThatStaticsGives(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		checkAgainstStatics(t, drawTree(t))
	})
}

func TestLargeNodesPassOnTheWeightOfAThickTree(t *testing.T) {
	m := mapOf(200, 200, bitmap.Four, func(x, y int) terrain.Material {
		switch p := image.Pt(x, y); {
		case y >= 195:
			return terrain.Rock
		case p.In(image.Rect(40, 10, 190, 150)) || p.In(image.Rect(50, 150, 80, 195)) || p.In(image.Rect(2, 20, 40, 29)):
			return terrain.Ground
		}
		return terrain.Air
	})
	rules := rulesWith(collide.Vec{X: -1, Y: 3})
	a := NewAnalysis(rules)
	a.Complete(whole(m))
	sizes := map[int]bool{}
	for _, n := range a.nodes {
		sizes[n.size] = true
	}
	for cell, want := range byStatics(m, rules, CellSize) {
		inside := cell.In(image.Rect(3, 2, 11, 9)) // where all sections are thick
		if got := float64(a.cellOf(cell.Mul(CellSize)).peak); got < want*0.9999 || inside && got > want*1.0001 || len(sizes) != 3 {
			t.Fatalf("cell %v has the ratio %g, not %g, with nodes of the sizes %v", cell, got, want, sizes)
		}
	}
}

// drawMess draws discs of every material, which make loops, floating parts and corners that touch.
func drawMess(t *rapid.T) *terrain.Map {
	m := mapOf(rapid.IntRange(1, 260).Draw(t, "width"), rapid.IntRange(1, 200).Draw(t, "height"), bitmap.Eight, func(int, int) terrain.Material { return terrain.Air })
	for range rapid.IntRange(1, 30).Draw(t, "discs") {
		addDisc(t, m)
	}
	return m
}

func addDisc(t *rapid.T, m *terrain.Map) {
	at := image.Pt(rapid.IntRange(0, m.Bounds().Dx()).Draw(t, "x"), rapid.IntRange(0, m.Bounds().Dy()).Draw(t, "y"))
	disc := bitmap.Disc(at, rapid.IntRange(0, 70).Draw(t, "radius"))
	var err error
	if material := rapid.SampledFrom([]terrain.Material{1, 1, 1, 0, 0, terrain.Rock, heavy, water, sand}).Draw(t, "material"); material == terrain.Air {
		_, err = m.Carve(terrain.Carve{Shape: disc, KeepCrumbs: true})
	} else {
		_, err = m.Fill(terrain.Fill{Shape: disc, Material: material})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func drawRules(t *rapid.T) Rules {
	rules, edges := rulesWith(collide.Vec{X: 0.1, Y: 1}), rapid.IntRange(0, 31).Draw(t, "anchors")
	*rules.Anchors = islands.Anchors{
		NoRock: edges&1 != 0, NoBottom: edges&2 != 0, Top: edges&4 != 0, Left: edges&8 != 0, Right: edges&16 != 0, Points: []image.Point{{9, 9}},
	}
	return rules
}

// The forces come from displacements, so if they balance they are the solution.
func TestTheForcesOnEachNodeBalance(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m, rules := drawMess(t), drawRules(t)
		a := NewAnalysis(rules)
		if rapid.Bool().Draw(t, "limited") {
			a.system.mostBlocks = 60
		}
		a.Complete(whole(m))
		sums := make([][3]float64, len(a.nodes))
		apply := func(n int32, at collide.Vec, w wrench, sign float64) {
			if n != none {
				arm := at.Sub(a.nodes[n].center)
				sums[n] = [3]float64{sums[n][0] + sign*w.x, sums[n][1] + sign*w.y, sums[n][2] + sign*(w.turn+arm.X*w.y-arm.Y*w.x)}
			}
		}
		for _, b := range a.bonds {
			apply(b.nodes[0], b.at, b.force, 1)
			apply(b.nodes[1], b.at, b.force, -1)
		}
		for _, l := range a.loads {
			apply(a.nodeOf(l.pixel), collide.Vec{X: float64(l.pixel.X) + 0.5, Y: float64(l.pixel.Y) + 0.5}, l.wrench, 1)
		}
		for i, n := range a.nodes {
			apply(int32(i), n.center, wrench{rules.Gravity.X, rules.Gravity.Y, 0}, n.mass)
			if off := math.Abs(sums[i][0]) + math.Abs(sums[i][1]) + math.Abs(sums[i][2]); a.system.solves(&n) && !(off < 0.01) {
				t.Fatalf("the node at %v is left with %v", n.center, sums[i])
			}
		}
	})
}

func TestAnAnalysisOfWhatHasChangedIsOneOfTheWhole(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		m, a := drawMess(t), NewAnalysis(drawRules(t))
		first := whole(m)
		first.AsDrawn = true
		drawn := a.Complete(first)
		if len(drawn.Breaks) > 0 {
			t.Fatalf("it breaks as it was drawn: %+v", drawn.Breaks)
		}
		addDisc(t, m)
		all, changed := whole(m), whole(m)
		all.Field, changed.Field, changed.Changed = drawn.Field, drawn.Field, nil
		all.Changed = append(all.Changed, first.Changed...)
		for _, place := range all.Changed {
			if !drawn.Field.Current(changed.Pixels, place) {
				changed.Changed = append(changed.Changed, place)
			}
		}
		again := &Input{Pixels: changed.Pixels, Field: changed.Field, Changed: changed.Changed}
		want, atOnce := a.Complete(all), NewAnalysis(a.rules).Complete(again)

		cold := &Input{Pixels: changed.Pixels, Field: changed.Field, Changed: changed.Changed}
		if a.Advance(cold, atOnce.Work) != nil || a.Advance(again, atOnce.Work) != nil || a.Advance(cold, atOnce.Work+1) == nil {
			t.Fatal("a result that is remembered comes at another time")
		}
		a.Advance(whole(m), 20_000) // which is given up
		var got *Result
		for work := int64(0); got == nil; work += 777 {
			got = a.Advance(changed, work)
		}
		if got.Work != atOnce.Work || got.Field.Hash() != atOnce.Field.Hash() {
			t.Fatalf("in steps it takes %d work and not %d, or has another result", got.Work, atOnce.Work)
		}
		if len(got.Field.pinsOf()) != len(want.Field.pinsOf()) {
			t.Fatalf("the pins are %v, not %v", got.Field.pinsOf(), want.Field.pinsOf())
		}
		for p := range m.Mask(m.Bounds(), terrain.Filter{}).Points() {
			if math.Abs(got.Field.Ratio(p)-want.Field.Ratio(p)) > 1.5/ratioSteps {
				t.Fatalf("the ratio at %v is %g, not %g", p, got.Field.Ratio(p), want.Field.Ratio(p))
			}
		}
	})
}

func TestARegionThatIsTooLargeNeverBreaks(t *testing.T) {
	m := mapOf(600, 100, bitmap.Four, func(x, y int) terrain.Material {
		if x < 20 || y < 2 {
			return terrain.Ground
		}
		return terrain.Air
	})
	a := NewAnalysis(rulesWith(collide.Vec{Y: 1}))
	if len(a.Complete(whole(m)).Breaks) == 0 {
		t.Fatal("the beam holds")
	}
	for limit := int64(0); limit < 150_000; limit += 2500 {
		drawn, later := whole(m), whole(m)
		a.mostBytes, drawn.AsDrawn = limit, true
		later.Field = a.Complete(drawn).Field
		if a.mostBytes = mostBytes; !later.Field.Current(later.Pixels, image.Pt(5, 0)) || len(a.Complete(later).Breaks) > 0 {
			t.Errorf("with %d bytes it is not left standing", limit)
		}
	}
}

func (f *Field) pinsOf() (pins []image.Point) {
	for place := range f.Places() {
		pins = append(pins, f.recordAt(place).pins...)
	}
	return pins
}

// pressureOn returns the force of loose matter on one pixel of ground.
func pressureOn(p image.Point, filling terrain.Material, filled []image.Rectangle, air ...image.Rectangle) (force collide.Vec) {
	a := NewAnalysis(rulesWith(collide.Vec{Y: 1}))
	a.Complete(whole(mapOf(300, 300, bitmap.Four, func(x, y int) terrain.Material {
		for material, rects := range map[terrain.Material][]image.Rectangle{filling: filled, terrain.Air: air} {
			for _, r := range rects {
				if image.Pt(x, y).In(r) {
					return material
				}
			}
		}
		return terrain.Ground
	})))
	for _, l := range a.loads {
		if l.pixel == p {
			force = force.Add(collide.Vec{X: l.x, Y: l.y})
		}
	}
	return force
}

func TestLooseMatterPressesByItsDepth(t *testing.T) {
	well, gallery, dome := image.Rect(10, 20, 12, 200), image.Rect(10, 200, 280, 210), image.Rect(200, 100, 280, 200)
	flooded, sky := []image.Rectangle{well, gallery, dome}, image.Rect(0, 0, 300, 20)
	stream, lake := image.Rect(100, 20, 102, 200), image.Rect(50, 200, 250, 250)
	for name, c := range map[string]struct{ got, want collide.Vec }{
		"the floor under a well":   {pressureOn(image.Pt(150, 210), water, flooded, sky), collide.Vec{Y: 190}},
		"the ceiling beside it":    {pressureOn(image.Pt(150, 199), water, flooded, sky), collide.Vec{Y: -180}},
		"the top of a sealed dome": {pressureOn(image.Pt(250, 99), water, flooded, sky), collide.Vec{Y: -80}},
		"the side of the dome":     {pressureOn(image.Pt(280, 150), water, flooded, sky), collide.Vec{X: 130.5}},
		"a lake under a waterfall": {
			pressureOn(image.Pt(60, 250), water, []image.Rectangle{stream, lake}, image.Rect(50, 0, 100, 200), image.Rect(102, 0, 250, 200)), collide.Vec{Y: 50},
		},
		"the floor under sand": {pressureOn(image.Pt(10, 210), sand, flooded, sky), collide.Vec{Y: 2 * 190}},
		"the floor beside it":  {pressureOn(image.Pt(150, 210), sand, flooded, sky), collide.Vec{Y: 2 * 10}},
		"a wall beside sand":   {pressureOn(image.Pt(199, 129), sand, flooded, sky), collide.Vec{X: -2 * 29.5 / 3}},
	} {
		if c.got.Sub(c.want).Len() > 0.1 {
			t.Errorf("%s bears %v, not %v", name, c.got, c.want)
		}
	}
}
