package scenario

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// A ledger holds the pixels that a space should have, by material.
type ledger map[terrain.Material]int

func newLedger(s *crater.Space) ledger { return census(s) }

func (l ledger) note(r crater.Report) {
	for m := range l {
		l[m] += r.AddedOf(m) - r.RemovedOf(m)
	}
}

func (l ledger) check(s *crater.Space) error {
	if have := census(s); !maps.Equal(have, l) {
		return fmt.Errorf("the space has %v pixels, and by its reports should have %v", have, l)
	}
	return nil
}

func realLevel(t *testing.T, picture, mask string) *terrain.Map {
	if mask != "" {
		mask = realdata.Path(t, "levels", mask)
	}
	m, _, err := level.Load(realdata.Path(t, "levels", picture), mask, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

var realLevels = [][2]string{
	{"hedgewars-castle-map.png", "hedgewars-castle-mask.png"},
	{"hedgewars-sticks-map.png", ""},
	{"hedgewars-ropes-map.png", ""},
	{"warmux-leafs.png", ""},
}

func TestThousandsOfBlastsOnRealLevels(t *testing.T) {
	t.Parallel()
	for i, files := range realLevels {
		s := crater.NewSpace(realLevel(t, files[0], files[1]), &crater.Options{Gravity: scenes.Gravity, SettleAfter: 40 * (i % 2)})
		ledger, size, made := newLedger(s), s.Map().Bounds().Size(), 0
		random := rand.New(rand.NewPCG(1, 6))
		for range cases(2000) {
			report := blast(t, s, terrain.Blast{Center: image.Pt(random.IntN(size.X), random.IntN(size.Y)), Radius: 8 + random.IntN(25), Area: true}, 5)
			ledger.note(report)
			made += len(report.Made)
			s.Step()
			ledger.note(s.LastStep())
		}
		t.Logf("%s: %d bodies made, and %d left", files[0], made, s.Len())
		if err := ledger.check(s); err != nil {
			t.Errorf("%s: %v", files[0], err)
		}
	}
}

// Set CRATER_STRIPS to look at these.
func TestCollapsesOnRealLevelsComeToRest(t *testing.T) {
	t.Parallel()
	for _, files := range realLevels[:min(1+cases(1), 4)] {
		m := realLevel(t, files[0], files[1])
		size := m.Bounds().Size()
		scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, size.Y-8, size.X, size.Y)), Material: terrain.Rock}))
		s := crater.NewSpace(m, falling())
		strip := scenes.Strip{View: image.Rect(size.X/2-450, max(size.Y-900, 0), size.X/2+450, size.Y)}
		random := rand.New(rand.NewPCG(2, 6))
		point := func() image.Point {
			return strip.View.Min.Add(image.Pt(random.IntN(strip.View.Dx()), random.IntN(strip.View.Dy())))
		}
		for range 30 {
			scenes.Must(s.Carve(terrain.Carve{Shape: bitmap.Capsule(point(), point(), 2), Margin: 4}))
			blast(t, s, terrain.Blast{Center: point(), Radius: 30, Area: true}, 6)
		}
		for range 5 {
			strip.Add(s)
			run(s, 30)
		}
		steps := 150 + runToSleep(t, s, 1500)
		strip.Add(s)
		strip.Write(t, files[0][:len(files[0])-4], 3)
		depth := deepestOverlap(s)
		t.Logf("%s: %d bodies asleep after %d steps, %.2f pixels deep at most", files[0], s.Len(), steps, depth)
		if s.Len() == 0 || depth > 1.5 {
			t.Errorf("%s: %d bodies, %.2f pixels deep", files[0], s.Len(), depth)
		}
	}
}
