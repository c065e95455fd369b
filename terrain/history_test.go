package terrain_test

import (
	"image"
	"maps"
	"runtime"
	"slices"
	"sync"
	"testing"
	"weak"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

// mix, pixelHash and hash follow docs/save-format.md to the letter.
func mix(v uint64) uint64 {
	v = (v ^ v>>30) * 0xbf58476d1ce4e5b9
	v = (v ^ v>>27) * 0x94d049bb133111eb
	return v ^ v>>31
}

func (w *model) pixelHash(r image.Rectangle) (sum uint64) {
	for p := range reference.Points(r) {
		if key := uint64(w.at(p))<<56 + uint64(p.Y)<<28 + uint64(p.X); w.solid(p) {
			sum += mix(key+1) - mix(key)
		}
	}
	return sum
}

func (w *model) hash() uint64 {
	numbers := []int{w.bounds.Dx(), w.bounds.Dy(), len(reference.Neighbours(w.diagonal))}
	for _, m := range slices.Sorted(maps.Keys(w.materials)) {
		if s := w.materials[m]; s.Indestructible {
			numbers = append(numbers, int(m), 0)
		} else {
			numbers = append(numbers, int(m), s.Hardness+1)
		}
	}
	var h uint64
	for _, n := range numbers {
		h = mix(h + uint64(n) + 0x9e3779b97f4a7c15)
	}
	return mix(h + w.pixelHash(w.bounds))
}

func covers(rectangles []image.Rectangle, p image.Point) bool {
	return slices.ContainsFunc(rectangles, p.In)
}

func TestSnapshotsRestoreInAnyOrder(t *testing.T) {
	type moment struct {
		snapshot *terrain.Snapshot
		model    *model
	}
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m := w.build(t)
		past := []moment{{m.Snapshot(), w.clone()}}
		for range 10 {
			switch then := past[random.IntN(len(past))]; random.IntN(6) {
			case 0, 1:
				past = append(past, moment{m.Snapshot(), w.clone()})
			case 2:
				if err := m.Restore(then.snapshot); err != nil {
					t.Fatal(err)
				}
				w = then.model.clone()
			case 3:
				m, w = then.snapshot.Map(), then.model.clone()
			}
			e := w.randomEdit(random)
			if e.Carve == nil { // the slowest twin, and no different here
				w.apply(t, m, e)
			}
		}
		w.check(t, m)
		for _, then := range past {
			then.model.check(t, then.snapshot.Map())
			if then.snapshot.Hash() != then.model.hash() {
				t.Fatal("a snapshot's hash is not the defined one")
			}
		}
		r := image.Rectangle{w.randomPoint(random), w.randomPoint(random)}.Canon()
		if m.HashRect(r) != w.pixelHash(r) {
			t.Fatalf("the hash of %v is not the defined one", r)
		}
		differences := must(terrain.Diff(past[0].snapshot, m.Snapshot()))(t)
		differs := func(p image.Point) bool { return w.at(p) != past[0].model.at(p) }
		covered := 0
		for _, d := range differences {
			inside := reference.Where(d, differs)
			if covered += len(inside); inside.Bounds() != d {
				t.Fatalf("difference %v is not tight", d)
			}
		}
		if want := len(reference.Where(w.bounds, differs)); covered != want {
			t.Fatalf("the differences cover %d of %d pixels", covered, want)
		}
	})
}

func solidMap(t rapid.TB, width, height int) *terrain.Map {
	m := must(terrain.New(width, height, &terrain.Options{NoPicture: true}))(t)
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(m.Bounds())}))(t)
	return m
}

func TestRollbackRestoresTheHashAndReportsTheCrater(t *testing.T) {
	m := solidMap(t, 4096, 2048)
	start, before := m.Snapshot(), m.Revision()
	crater := must(m.Blast(terrain.Blast{Center: image.Pt(1020, 1030), Radius: 30}))(t).Bounds
	if got := m.AppendChanges(nil, before); !slices.Equal(got, []image.Rectangle{crater}) || m.Hash() == start.Hash() {
		t.Fatalf("the blast changed %v, want %v", got, crater)
	}
	blasted := m.Revision()
	if err := m.Restore(start); err != nil || m.Hash() != start.Hash() {
		t.Fatalf("hash %x, want %x: %v", m.Hash(), start.Hash(), err)
	}
	var all image.Rectangle
	for _, r := range m.AppendChanges(nil, blasted) {
		all = all.Union(r)
	}
	if all != crater || len(m.AppendChanges(nil, m.Revision())) != 0 {
		t.Errorf("the restore changed %v, want %v", all, crater)
	}
}

func TestReadersFarBehindMissNothing(t *testing.T) {
	m := solidMap(t, 3000, 1100)
	var seen []terrain.Revision
	at := func(i int) image.Point { return image.Pt(i*37%2000, i*91%1100) }
	for i := range 700 {
		seen = append(seen, m.Revision())
		must(m.Blast(terrain.Blast{Center: at(i)}))(t)
	}
	for _, first := range []int{0, 442, 443, 444, 445, 699} {
		changes := m.AppendChanges(nil, seen[first])
		for i := first; i < 700; i++ {
			if !covers(changes, at(i)) {
				t.Fatalf("a reader from edit %d missed edit %d", first, i)
			}
		}
		if covers(changes, image.Pt(2500, 500)) {
			t.Errorf("a reader from edit %d was sent the untouched part", first)
		}
	}
	for _, unknown := range []terrain.Revision{0, m.Revision() + 1} {
		if got := m.AppendChanges(nil, unknown); !slices.Equal(got, []image.Rectangle{m.Bounds()}) {
			t.Errorf("revision %d: %v", unknown, got)
		}
	}
}

func TestRestoreRefusesAnotherKindOfMap(t *testing.T) {
	m := solidMap(t, 9, 9)
	other := func(width int, o *terrain.Options) *terrain.Snapshot {
		return must(terrain.New(width, 9, o))(t).Snapshot()
	}
	for cause, s := range map[string]*terrain.Snapshot{
		"is nil":       nil,
		"was not made": {},
		"size":         other(10, nil),
		"connectivity": other(9, &terrain.Options{Connectivity: bitmap.Four}),
		"materials":    other(9, &terrain.Options{Materials: allMaterials()}),
	} {
		checkError(t, m.Restore(s), cause)
		_, err := terrain.Diff(s, m.Snapshot())
		checkError(t, err, cause)
	}
	if m.Count(terrain.Filter{}) != 81 {
		t.Error("the map changed")
	}
	if err := m.Restore(other(9, nil)); err != nil || m.Count(terrain.Filter{}) != 0 || m.HasPicture() {
		t.Errorf("a like map's snapshot was not restored: %v", err)
	}
}

func TestSnapshotsAreReadableWhileTheMapChanges(t *testing.T) {
	m := must(terrain.FromImage(gradient(300, 200), &terrain.Options{Style: terrain.Style{ScorchWidth: 3}}))(t)
	var readers sync.WaitGroup
	for i := range 20 {
		s, want := m.Snapshot(), m.Count(terrain.Filter{})
		readers.Go(func() {
			view := s.Map()
			view.Image(view.Bounds())
			if got := view.Count(terrain.Filter{}); got != want {
				t.Errorf("snapshot %d has %d pixels, want %d", i, got, want)
			}
		})
		must(m.Blast(terrain.Blast{Center: image.Pt(i*15, 100), Radius: 20}))(t)
		must(m.Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(i*15, 100), 5)}))(t)
	}
	readers.Wait()
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestSnapshotsAreSmallAndFreedWhenDropped(t *testing.T) {
	m := solidMap(t, 4096, 2048)
	var kept []*terrain.Snapshot
	before := heapInUse()
	for i := range 600 {
		kept = append(kept, m.Snapshot())
		must(m.Blast(terrain.Blast{Center: image.Pt(60+i%40*100, 60+i/40*130), Radius: 30}))(t)
	}
	held, one := heapInUse()-before, weak.Make(kept[300])
	runtime.KeepAlive(kept)
	if after := heapInUse() - before; held > 10e6 || after > held*2/3 || one.Value() != nil {
		t.Errorf("%d bytes with 600 snapshots, and %d without", held, after)
	}
	runtime.KeepAlive(m)
}
