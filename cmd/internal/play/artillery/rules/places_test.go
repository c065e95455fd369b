package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// checkStart wants every unit dry, still, apart from the others and within range of an enemy.
func checkStart(t *testing.T, m *Match) {
	t.Helper()
	before := m.Units
	if repeat(t, m, Command{}, 30); m.Units != before {
		t.Errorf("the units moved from %+v to %+v", before, m.Units)
	}
	for i, u := range m.Units {
		if u.Body.Max.Y > m.Water || m.NearestEnemy(u.Center()).Sub(u.Center()).Len() > fastest*fastest/gravity {
			t.Errorf("unit %d is at %v", i, u.Body)
		}
		for _, o := range m.Units[:i] {
			if o.Body.Overlaps(u.Body) {
				t.Errorf("two units are at %v", u.Body)
			}
		}
	}
}

func TestGeneratedLevelsNeedNoLedges(t *testing.T) {
	for seed := range 4 * *cases {
		ground := generated(t, seed)
		hash := ground.Hash()
		m := begin(t, ground, seed)
		if checkStart(t, m); m.Map.Hash() != hash {
			t.Errorf("seed %d was changed", seed)
		}
	}
}

func TestLevelsWithNowhereToStand(t *testing.T) {
	breadth.OnlyFull(t)
	t.Parallel()
	groundIf := func(solid bool) terrain.Material {
		if solid {
			return terrain.Ground
		}
		return terrain.Air
	}
	for name, c := range map[string]struct {
		width, height int
		at            func(x, y int) terrain.Material
	}{
		"air":         {800, 500, nil},
		"solid":       {800, 500, func(int, int) terrain.Material { return terrain.Ground }},
		"rock":        {800, 500, func(int, int) terrain.Material { return terrain.Rock }},
		"one pixel":   {1, 1, func(int, int) terrain.Material { return terrain.Ground }},
		"icon":        {32, 32, func(x, y int) terrain.Material { return groundIf(x < y) }},
		"ribbon":      {20000, 3, func(int, int) terrain.Material { return terrain.Ground }},
		"pole":        {3, 2000, func(int, int) terrain.Material { return terrain.Ground }},
		"sunken":      {800, 500, func(_, y int) terrain.Material { return groundIf(y > 480) }},
		"ceiling":     {800, 500, func(_, y int) terrain.Material { return groundIf(y < 50) }},
		"dust":        {800, 500, func(x, y int) terrain.Material { return groundIf(x%9 == 0 && y%9 == 0) }},
		"low shelves": {800, 500, func(_, y int) terrain.Material { return groundIf(y%12 == 0) }},
	} {
		t.Run(name, func(t *testing.T) {
			ground, err := terrain.New(c.width, c.height, &terrain.Options{MaterialAt: c.at})
			must(t, err)
			solid := ground.Count(terrain.Filter{})
			m := begin(t, ground, 1)
			if now := m.Map.Count(terrain.Filter{}); now < solid {
				t.Errorf("%d pixels became %d", solid, now)
			}
			checkStart(t, m)
			playOut(t, m, NewComputer(1, Shake))
		})
	}
}

func TestEndlessPoleIsRefused(t *testing.T) {
	ground, err := terrain.New(10, 100000, nil)
	must(t, err)
	if _, err := New(ground, 1); err == nil || !strings.Contains(err.Error(), "10 pixels wide") {
		t.Errorf("got %v", err)
	}
}

// TestRealLevels plays three kinds: open, indoor, and opaque. Set CRATER_ALL_LEVELS to play them all.
func TestRealLevels(t *testing.T) {
	names := breadth.First([]string{"hedgewars-castle-map.png", "warmux-catacombes.png", "openclonk-raid.bmp"})
	if os.Getenv("CRATER_ALL_LEVELS") != "" {
		var err error
		names, err = filepath.Glob(realdata.Path(t, "levels", "*-*"))
		must(t, err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			ground, _, err := level.Load(realdata.Path(t, "levels", filepath.Base(name)), "", nil)
			must(t, err)
			m := begin(t, ground, 1)
			checkStart(t, m)
			seen := playOut(t, m, NewComputer(1, Shake))
			if t.Logf("%d turns", m.Turn); len(seen[Exploded]) == 0 {
				t.Error("no shot burst")
			}
		})
	}
}

func TestAGirderCanBeBuiltAboveAnOpaquePicture(t *testing.T) {
	for _, aim := range []collide.Vec{{X: 1, Y: -0.3}, {X: 0.01, Y: -1}} {
		ground, err := terrain.New(1000, 500, &terrain.Options{MaterialAt: func(int, int) terrain.Material { return terrain.Ground }})
		must(t, err)
		m := begin(t, ground, 1)
		repeat(t, m, Command{}, 2)
		if seen := repeat(t, m, Command{Weapon: Girder, Aim: aim, Fire: true}, 1); len(seen[Built]) != 1 {
			t.Errorf("aiming at %v: %+v", aim, seen[Refused])
		}
	}
}

func TestNobodyStartsInALake(t *testing.T) {
	const water = terrain.Rock + 1
	for _, shore := range []int{0, 150} { // With none, they need ledges.
		for seed := range uint64(3) {
			ground, err := terrain.New(900, 500, &terrain.Options{
				Materials: map[terrain.Material]terrain.Substance{water: {Phase: terrain.Liquid}},
				MaterialAt: func(x, y int) terrain.Material {
					switch {
					case y < 200:
						return terrain.Air
					case y < 380 && x >= shore && x < 900-shore:
						return water
					}
					return terrain.Ground
				},
			})
			must(t, err)
			m := begin(t, ground, seed)
			checkStart(t, m)
			for _, u := range m.Units {
				if m.Map.OverlapsBox(u.Box(), terrain.Only(water)) {
					t.Errorf("with shores of %d and seed %d, a unit starts at %v", shore, seed, u.Body)
				}
			}
		}
	}
}
