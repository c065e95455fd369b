package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater/collide"
)

func init() {
	register(section{52, "shapes", "Going through Shape, against the direct call", benchShapes})
	register(section{53, "proxies", "The pairs that only Shape can test", benchProxies})
	register(section{54, "groups", "Penetration of two groups, by their number of parts", benchLargeGroups})
}

const shapePairs = 4000

// shapeScene holds pairs of each kind of shape, placed so that about a third overlap.
type shapeScene struct {
	boxes   [][2]collide.Box
	circles [][2]collide.Circle
	rotated [][2]collide.RotatedBox
	groups  [][2]collide.Group
	deltas  []collide.Vec
	shapes  map[string][][2]collide.Shape
}

func newShapeScene() (*shapeScene, error) {
	random := rand.New(rand.NewPCG(1, 1))
	vec := func(low, high float64) collide.Vec {
		return collide.Vec{X: low + (high-low)*random.Float64(), Y: low + (high-low)*random.Float64()}
	}
	s := &shapeScene{
		boxes: make([][2]collide.Box, shapePairs), circles: make([][2]collide.Circle, shapePairs),
		rotated: make([][2]collide.RotatedBox, shapePairs), groups: make([][2]collide.Group, shapePairs),
		shapes: map[string][][2]collide.Shape{},
	}
	hexagon, err := collide.NewPolygon([]collide.Vec{{X: -9}, {X: -4, Y: -8}, {X: 4, Y: -8}, {X: 9}, {X: 4, Y: 8}, {X: -4, Y: 8}}...)
	if err != nil {
		return nil, err
	}
	var parts []collide.Box
	var hexagons []collide.Shape
	for range 8 {
		parts = append(parts, collide.BoxFromCenter(vec(-8, 8), vec(1, 4)))
		hexagons = append(hexagons, hexagon.Shape().Translate(vec(-8, 8)))
	}
	group := collide.NewGroup(parts...)
	compound, err := collide.NewCompound(hexagons...)
	if err != nil {
		return nil, err
	}
	for i := range shapePairs {
		s.deltas = append(s.deltas, vec(-30, 30))
		for k := range 2 {
			at, half, turn := vec(0, 50), vec(4, 12), collide.NewRotation(7*random.Float64())
			s.boxes[i][k], s.circles[i][k] = collide.BoxFromCenter(at, half), collide.Circle{Center: at, Radius: half.X}
			s.rotated[i][k], s.groups[i][k] = s.boxes[i][k].Rotate(turn), group.Translate(at)
			for kind, shape := range map[string]collide.Shape{
				"box": s.boxes[i][k].Shape(), "circle": s.circles[i][k].Shape(),
				"rotated box": s.rotated[i][k].Shape(), "group of 8": s.groups[i][k].Shape(),
				"capsule":                collide.Capsule{A: at, B: at.Add(turn.Apply(half)), Radius: 4}.Shape(),
				"hexagon":                hexagon.Shape().Rotate(turn, collide.Vec{}).Translate(at),
				"compound of 8 hexagons": compound.Rotate(turn, collide.Vec{}).Translate(at),
			} {
				if s.shapes[kind] == nil {
					s.shapes[kind] = make([][2]collide.Shape, shapePairs)
				}
				s.shapes[kind][i][k] = shape
			}
		}
	}
	return s, nil
}

// A pairTest tests every pair of a scene, and notes which meet.
type pairTest func(met []bool)

// each inlines, and so does the test that it is given.
func each(met []bool, test func(i int) bool) {
	for i := range met {
		met[i] = test(i)
	}
}

func succeeded[T any](_ T, ok bool) bool { return ok }

// throughShape returns the overlap, push-out and sweep of two kinds.
func (s *shapeScene) throughShape(first, second string) [3]pairTest {
	p := slices.Clone(s.shapes[first])
	for i := range p {
		p[i][1] = s.shapes[second][i][1]
	}
	return [3]pairTest{
		func(met []bool) { each(met, func(i int) bool { return p[i][0].Overlaps(p[i][1]) }) },
		func(met []bool) { each(met, func(i int) bool { return succeeded(p[i][0].Penetration(p[i][1])) }) },
		func(met []bool) {
			each(met, func(i int) bool { return succeeded(p[i][0].Sweep(s.deltas[i], p[i][1])) })
		},
	}
}

type directTests struct {
	first, second string
	tests         [3]pairTest
}

func (s *shapeScene) direct() []directTests {
	b, c, r, g, d := s.boxes, s.circles, s.rotated, s.groups, s.deltas
	aligned := func(i int) collide.RotatedBox { return b[i][0].Rotate(collide.Rotation{}) }
	return []directTests{
		{"box", "box", [3]pairTest{
			func(met []bool) { each(met, func(i int) bool { return b[i][0].Overlaps(b[i][1]) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(b[i][0].Penetration(b[i][1])) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(b[i][0].Sweep(d[i], b[i][1])) }) },
		}},
		{"circle", "circle", [3]pairTest{
			func(met []bool) { each(met, func(i int) bool { return c[i][0].Overlaps(c[i][1]) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(c[i][0].Penetration(c[i][1])) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(c[i][0].Sweep(d[i], c[i][1])) }) },
		}},
		{"circle", "box", [3]pairTest{
			func(met []bool) { each(met, func(i int) bool { return c[i][0].OverlapsBox(b[i][1]) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(c[i][0].PenetrationBox(b[i][1])) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(c[i][0].SweepBox(d[i], b[i][1])) }) },
		}},
		{"rotated box", "rotated box", [3]pairTest{
			func(met []bool) { each(met, func(i int) bool { return r[i][0].Overlaps(r[i][1]) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(r[i][0].Penetration(r[i][1])) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(r[i][0].Sweep(d[i], r[i][1])) }) },
		}},
		{"box", "rotated box", [3]pairTest{
			func(met []bool) { each(met, func(i int) bool { return aligned(i).Overlaps(r[i][1]) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(aligned(i).Penetration(r[i][1])) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(aligned(i).Sweep(d[i], r[i][1])) }) },
		}},
		{"group of 8", "group of 8", [3]pairTest{
			func(met []bool) { each(met, func(i int) bool { return g[i][0].Overlaps(g[i][1]) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(g[i][0].Penetration(g[i][1])) }) },
			func(met []bool) { each(met, func(i int) bool { return succeeded(g[i][0].Sweep(d[i], g[i][1])) }) },
		}},
		{"box", "group of 8", [3]pairTest{
			func(met []bool) { each(met, func(i int) bool { return b[i][0].Group().Overlaps(g[i][1]) }) },
			func(met []bool) {
				each(met, func(i int) bool { return succeeded(b[i][0].Group().Penetration(g[i][1])) })
			},
			func(met []bool) {
				each(met, func(i int) bool { return succeeded(b[i][0].Group().Sweep(d[i], g[i][1])) })
			},
		}},
	}
}

func (test pairTest) contender(met []bool) contender {
	return contender{round: func() int { test(met); return len(met) }}
}

func benchShapes(t *table) error {
	scene, err := newShapeScene()
	if err != nil {
		return err
	}
	t.header("Pair", "Overlaps", "Through Shape", "Penetration", "Through Shape", "Sweep", "Through Shape")
	for _, pair := range scene.direct() {
		row := []string{pair.first + ", " + pair.second}
		for k, test := range scene.throughShape(pair.first, pair.second) {
			want, got := make([]bool, shapePairs), make([]bool, shapePairs)
			ns := t.race(pair.tests[k].contender(want), test.contender(got))
			if !slices.Equal(got, want) {
				return fmt.Errorf("%s: Shape and the direct call disagree", row[0])
			}
			row = append(row, duration(ns[0]), times(ns[1], ns[0]))
		}
		t.row(row...)
	}
	return nil
}

func benchProxies(t *table) error {
	scene, err := newShapeScene()
	if err != nil {
		return err
	}
	t.header("Pair", "Overlaps", "Penetration", "Sweep", "Overlaps, against two rotated boxes")
	met := make([]bool, shapePairs)
	baseline := scene.throughShape("rotated box", "rotated box")[0]
	for _, pair := range [][2]string{
		{"circle", "rotated box"}, {"capsule", "capsule"}, {"capsule", "hexagon"}, {"hexagon", "hexagon"},
		{"circle", "group of 8"}, {"capsule", "compound of 8 hexagons"},
	} {
		tests := scene.throughShape(pair[0], pair[1])
		ns := t.race(tests[0].contender(met), tests[1].contender(met), tests[2].contender(met), baseline.contender(met))
		t.row(pair[0]+", "+pair[1], duration(ns[0]), duration(ns[1]), duration(ns[2]), times(ns[0], ns[3]))
	}
	return nil
}

func benchLargeGroups(t *table) error {
	t.header("Parts", "8 of them", "800 of them", "Ratio")
	unit := collide.Box{Max: collide.Vec{X: 1, Y: 1}}
	for _, layout := range []struct {
		name    string
		spacing float64
	}{{"coincident", 0}, {"a lattice, which reaches the limit", 3}} {
		var contenders []contender
		for _, size := range [][2]int{{4, 2}, {32, 25}} {
			var parts []collide.Box
			for i := range size[0] * size[1] {
				parts = append(parts, unit.Translate(collide.Vec{X: float64(i % size[0]), Y: float64(i / size[0])}.Scale(layout.spacing)))
			}
			g := collide.NewGroup(parts...)
			if push, _ := g.Penetration(g); g.Translate(push).Overlaps(g) {
				return fmt.Errorf("%d parts are not freed", g.Len())
			}
			contenders = append(contenders, contender{round: func() int { g.Penetration(g); return 1 }})
		}
		ns := t.race(contenders...)
		t.row(layout.name, duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	}
	return nil
}
