package rules

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/terrain"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newLab(t testing.TB, seed uint64) *Lab {
	picture, mask := art.Landscape(art.Noise(seed), 468, 416)
	m, err := terrain.FromImage(picture, &terrain.Options{Mask: mask})
	check(t, err)
	l, err := New(m, seed)
	check(t, err)
	return l
}

func TestOnlyThePlainDiscLeavesCrumbs(t *testing.T) {
	crumbs := 0
	for seed := range uint64(4) {
		l := newLab(t, seed)
		l.Area = seed%2 == 0
		whole := l.Disc.Map.Count(terrain.Filter{})
		for range 25 {
			check(t, l.Fire(l.Aim(l.Disc.Map.Bounds())))
			if len(l.TwoRadii.Crumbs) > 0 || l.TwoRadii.Change.Removed == 0 {
				t.Fatalf("seed %d: shot %d removed %d pixels and left %v", seed, l.Shots, l.TwoRadii.Change.Removed, l.TwoRadii.Crumbs)
			}
		}
		if left := l.Disc.Map.Count(terrain.Filter{}); left != whole-l.Disc.Removed {
			t.Errorf("seed %d: %d of %d pixels are left, but %d were counted", seed, left, whole, l.Disc.Removed)
		}
		crumbs += len(l.Disc.Crumbs)
	}
	if crumbs == 0 {
		t.Error("the plain discs left no crumbs")
	}
}

func TestStepsRewindAndReturn(t *testing.T) {
	l := newLab(t, 1)
	m := l.TwoRadii.Map
	before := m.Hash()
	if check(t, l.Next()); l.Step != Live {
		t.Fatal("there are steps before the first shot")
	}
	check(t, l.Fire(l.AimToTeach(m.Bounds())))
	after := m.Hash()
	if l.Stages.Crumbs.Count() == 0 || l.Stages.Removed.Count() != l.TwoRadii.Removed {
		t.Errorf("the stages remove %d pixels, and the blast %d", l.Stages.Removed.Count(), l.TwoRadii.Removed)
	}
	for want := Window; want <= Removed; want++ {
		if check(t, l.Next()); l.Step != want || m.Hash() != before {
			t.Fatalf("step %d is not step %d on the level before the blast", l.Step, want)
		}
	}
	if check(t, l.Next()); l.Step != Live || m.Hash() != after {
		t.Error("the steps do not end on the blasted level")
	}
	check(t, l.Next())
	if check(t, l.Fire(image.Pt(-500, 0))); l.Step != Live || m.Hash() != after {
		t.Error("a shot during the steps lost the one before")
	}
	if check(t, l.Reset()); m.Hash() != before || l.Disc.Map.Hash() != before || l.Shots+l.Disc.Removed+len(l.Disc.Crumbs) != 0 {
		t.Error("a reset left something behind")
	}
}

func TestRadiiStayInOrder(t *testing.T) {
	l := newLab(t, 1)
	for _, c := range [][4]int{{2, 0, 32, 52}, {0, -99, 32, 32}, {-99, 6, MinRadius, 10}, {999, 999, MaxRadius, MaxOuter}} {
		if l.Adjust(c[0], c[1]); l.Radius != c[2] || l.Outer != c[3] {
			t.Errorf("after %v: %d and %d", c, l.Radius, l.Outer)
		}
	}
}

func TestRevisingAShotEqualsFiringItSo(t *testing.T) {
	revised, direct := newLab(t, 1), newLab(t, 1)
	bounds := direct.Disc.Map.Bounds()
	first, second := direct.Aim(bounds), direct.AimToTeach(bounds)
	check(t, errors.Join(revised.Fire(first), revised.Fire(second), revised.Next(), revised.Next(), direct.Fire(first)))
	for _, l := range []*Lab{revised, direct} {
		l.Adjust(10, -16)
		l.Area = true
	}
	check(t, errors.Join(revised.Revise(), direct.Revise(), direct.Fire(second)))
	state := func(l *Lab) string {
		return fmt.Sprint(l.Shots, l.Result().Hash(), l.Disc.Map.Hash(), l.Disc.Removed, l.TwoRadii.Removed, l.Disc.Crumbs, l.TwoRadii.Crumbs, l.Stages.Removed.Count())
	}
	if state(revised) != state(direct) || revised.Step != Start {
		t.Errorf("in step %d: %s, want %s", revised.Step, state(revised), state(direct))
	}
}

func labOf(t *testing.T, width, height int, at func(x, y int) terrain.Material) *Lab {
	m, err := terrain.New(width, height, &terrain.Options{MaterialAt: at})
	check(t, err)
	l, err := New(m, 1)
	check(t, err)
	return l
}

func TestAMissHasItsReason(t *testing.T) {
	l := labOf(t, 300, 100, func(x, _ int) terrain.Material {
		return [...]terrain.Material{terrain.Air, terrain.Rock, terrain.Ground}[x/100]
	})
	for x, want := range map[int]Miss{20: OnlyAir, 150: OnlyRock, 190: RockNearest, 280: NoMiss} {
		if check(t, l.Fire(image.Pt(x, 50))); l.Miss() != want {
			t.Errorf("at %d: %d, want %d", x, l.Miss(), want)
		}
	}
}

func TestASmallSpriteIsKept(t *testing.T) {
	for _, side := range []int{1, 8, 18} {
		l := labOf(t, side, side, func(x, y int) terrain.Material {
			if (2*x+1-side)*(2*x+1-side)+(2*y+1-side)*(2*y+1-side) < side*side {
				return terrain.Ground
			}
			return terrain.Air
		})
		if l.Disc.Map.Count(terrain.Filter{}) == 0 || len(l.TwoRadii.Crumbs) != 1 {
			t.Errorf("side %d: %d pixels, in %d crumbs", side, l.Disc.Map.Count(terrain.Filter{}), len(l.TwoRadii.Crumbs))
		}
	}
}
