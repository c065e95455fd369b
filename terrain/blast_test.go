package terrain_test

import (
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

func TestWorkedBlasts(t *testing.T) {
	cases := strings.Split(string(must(os.ReadFile("testdata/blast-cases.txt"))(t)), "\n== ")[1:]
	if len(cases) != 16 {
		t.Fatalf("read %d cases", len(cases))
	}
	for _, text := range cases {
		lines := strings.Split(strings.TrimSpace(text), "\n")
		t.Run(strings.TrimSpace(lines[0]), func(t *testing.T) {
			b, removes := terrain.Blast{Area: strings.Contains(lines[1], "area")}, 0
			must(fmt.Sscanf(lines[1], "at %d,%d radius %d outer %d", &b.Center.X, &b.Center.Y, &b.Radius, &b.Outer))(t)
			must(fmt.Sscanf(lines[1][strings.Index(lines[1], "removes"):], "removes %d", &removes))(t)
			var before, after string
			for _, line := range lines[2:] {
				halves := strings.Fields(line)
				before, after = before+" "+halves[0], after+" "+halves[1]
			}
			w := parseModel(before)
			w.diagonal = !strings.Contains(lines[1], "connectivity 4")
			m := w.build(t)
			if got := must(m.Blast(b))(t).Removed; got != removes || len(w.blast(b).removed) != removes {
				t.Errorf("removed %d and the twin %d, want %d", got, len(w.blast(b).removed), removes)
			}
			parseModel(after).check(t, m)
		})
	}
}

func TestBlastMatchesTheTwin(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m := w.build(t)
		b := w.randomBlast(random)
		for range 5 {
			// Some keep their radii, and so the discs already drawn.
			if b.Center = w.randomPoint(random); random.IntN(2) == 0 {
				b = w.randomBlast(random)
			}
			want, stages := w.blast(b), must(m.Stages(b))(t)
			checkMask(t, "start", stages.Start, want.start)
			checkMask(t, "connected", stages.Connected, want.connected)
			checkMask(t, "kept", stages.Kept, want.kept)
			checkMask(t, "removed", stages.Removed, want.removed)
			w.applyCut(t, must(m.Blast(b))(t), want, b.Debris)
		}
		w.check(t, m)
	})
}

func TestBlastLeavesNoCrumbs(t *testing.T) {
	cutPieces := 0
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m, b := w.build(t), terrain.Blast{}
		for range 20 {
			b = w.randomBlast(random)
			b.Thickness = random.IntN(5)
			if must(m.Blast(b))(t).Removed > 0 {
				break
			}
		}
		gone := reference.Where(w.bounds, func(p image.Point) bool { return w.solid(p) && !m.Solid(p.X, p.Y) })
		standing := reference.Where(w.bounds, func(p image.Point) bool { return w.destroys(b.Power, p) && !gone[p] })
		promised := float64(outerRadius(b)-b.Radius) - math.Sqrt2
		for _, piece := range standing.Pieces(w.diagonal) {
			wasCut := false
			for p := range piece {
				wasCut = wasCut || slices.ContainsFunc(reference.Neighbours(w.diagonal), func(d image.Point) bool { return gone[p.Add(d)] })
			}
			if wasCut {
				if cutPieces++; !spansMoreThan(piece, promised) {
					t.Fatalf("%+v left a crumb in %v", b, piece.Bounds())
				}
			}
		}
	})
	if cutPieces < seeded.Cases()/2 {
		t.Errorf("only %d pieces were cut", cutPieces)
	}
}

func spansMoreThan(piece reference.Set, distance float64) bool {
	for a := range piece {
		for b := range piece {
			if math.Sqrt(float64(reference.Distance2(a, b))) > distance {
				return true
			}
		}
	}
	return false
}

func TestBadBlastsChangeNothing(t *testing.T) {
	w := parseModel("### ### ###")
	m := w.build(t)
	for cause, b := range map[string]terrain.Blast{
		"radius -1":               {Radius: -1},
		"radius 16777217":         {Radius: 1<<24 + 1},
		"outer radius 2 is under": {Radius: 3, Outer: 2},
		"outer radius -1":         {Outer: -1},
		"outer radius 16777217":   {Outer: 1<<24 + 1},
		"centre":                  {Center: image.Pt(0, math.MinInt), Radius: 1 << 24},
		"thickness -1":            {Thickness: -1},
		"thickness 16777217":      {Thickness: 1<<24 + 1},
		"power -1":                {Power: -1},
		"power 16777217":          {Power: 1<<24 + 1},
	} {
		_, err := m.Blast(b)
		checkError(t, err, cause)
		_, err = m.Stages(b)
		checkError(t, err, cause)
	}
	w.check(t, m)
}

func checkError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got error %v, want one with %q", err, cause)
	}
}

func TestBlastOnOwnedTilesDoesNotAllocate(t *testing.T) {
	for _, kinds := range []int{1, 3, 255} {
		w := newModel(1000, 128)
		for p := range reference.Points(w.bounds) {
			if p.Y%64 != 0 { // so that no tile is uniform
				w.set(p, terrain.Material(1+(p.X/3+p.Y/5*7)%kinds))
			}
		}
		m, x := w.build(t), 60
		m.Hash()
		n := testing.AllocsPerRun(10, func() {
			x += 70
			if change, _ := m.Blast(terrain.Blast{Center: image.Pt(x, 64), Radius: 30, Area: kinds > 1}); change.Removed == 0 {
				t.Fatal("removed nothing")
			}
		})
		if n != 0 {
			t.Errorf("%d materials: %v allocations", kinds, n)
		}
	}
}
