package edit_test

import (
	"image"
	"runtime"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/testkit/bytemap"
)

var ample = islands.Limits{Islands: 100, Pixels: 1 << 30}

func filled(t *testing.T, like *store.Rules, width, height int, scratch *edit.Scratch) *edit.Editor {
	rules, err := like.Resized(width, height)
	if err != nil {
		t.Fatal(err)
	}
	e := edit.New(rules)
	e.UseScratch(scratch)
	e.Fill(bitmap.Rect(rules.Bounds()), &edit.Brush{Material: store.Ground}, nil)
	return e
}

func TestASmallMapIsSmall(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	rules, scratch, maps := bytemap.New(1, 1, true).Rules, new(edit.Scratch), make([]*edit.Editor, 1000)
	before := heap()
	for i := range maps {
		maps[i] = filled(t, rules, 20, 20, scratch)
		maps[i].ApplyCut(maps[i].PlanBlast(&cut.Blast{Radius: 3, Outer: 6}), nil)
	}
	if each := (heap() - before) / int64(len(maps)); each > 1400 {
		t.Errorf("a map of 20×20 pixels takes %d bytes", each)
	}
	runtime.KeepAlive(maps)
}

// A cut is remembered in one of three ways, by its size.
func TestIslandsFollowACutOfAnySize(t *testing.T) {
	for _, side := range []int{100, 400, 2000} {
		rules, scratch := bytemap.New(1, 1, true).Rules, new(edit.Scratch)
		e, other := filled(t, rules, side, side, scratch), filled(t, rules, side, side, scratch)
		e.ApplyCut(e.PlanCarve(&cut.Carve{Shape: bitmap.Rect(image.Rect(0, 10, side, side-10))}), nil)
		runtime.GC()
		if got := e.Islands(islands.Anchors{}, ample).Islands; len(got) != 1 || got[0].Count() != 10*side {
			t.Errorf("side %d: %d islands", side, len(got))
		}
		if got := other.Islands(islands.Anchors{}, ample).Islands; len(got) != 0 {
			t.Errorf("side %d: a map that only shares the scratch has %d islands", side, len(got))
		}
		e.Store().Commit()
		if got := e.Islands(islands.Anchors{}, ample).Islands; len(got) != 0 {
			t.Errorf("side %d: %d islands after another edit of the store", side, len(got))
		}
	}
}
