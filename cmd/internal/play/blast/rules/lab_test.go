package rules

import (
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
