package store_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/bytemap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

// slowSum is the pixels' part of the hash, as docs/save-format.md defines it.
func slowSum(m *bytemap.Map) (sum uint64) {
	mix := func(v uint64) uint64 {
		v = (v ^ v>>30) * 0xbf58476d1ce4e5b9
		v = (v ^ v>>27) * 0x94d049bb133111eb
		return v ^ v>>31
	}
	for p := range reference.Points(m.Bounds()) {
		if k := uint64(m.At(p))<<56 + uint64(p.Y)<<28 + uint64(p.X); m.Solid(p) {
			sum += mix(k+1) - mix(k)
		}
	}
	return sum
}

func checkState(t *rapid.T, s *store.State, want *bytemap.Map) {
	t.Helper()
	if wrong := want.Differences(s); len(wrong) > 0 {
		t.Fatalf("%d wrong pixels in %v", len(wrong), wrong.Bounds())
	}
	if got := s.HashRect(s.Bounds()); got != slowSum(want) {
		t.Fatalf("the pixels hash to %x, want %x", got, slowSum(want))
	}
	f, read := store.Only(store.Ground, 3), grid.New(want.Bounds().Inset(-3))
	s.Read(read, &f, new([2]store.Plane))
	solid, seen := 0, 0
	for p := range reference.Points(read.Rect()) {
		if sees := want.At(p) == store.Ground || want.At(p) == 3; read.Get(p.X, p.Y) != sees {
			t.Fatalf("a filtered read is wrong at %v", p)
		} else if sees {
			seen++
		}
		if want.Solid(p) {
			solid++
		}
	}
	if s.Count(&f) != seen || s.Count(new(store.Filter)) != solid {
		t.Fatalf("counted %d and %d, want %d and %d", s.Count(&f), s.Count(new(store.Filter)), seen, solid)
	}
}

// randomWrite makes one write of any kind, to both maps.
func randomWrite(t *rapid.T, random *rand.Rand, s *store.Store, m *bytemap.Map) {
	place := store.PlaceOf(image.Pt(random.IntN(m.Width), random.IntN(m.Height)))
	part := store.TileBounds(place).Intersect(m.Bounds())
	if random.IntN(2) == 0 {
		part.Min.Y += random.IntN(part.Dy())
	}
	kind, material, density := random.IntN(4), store.Material(1+random.IntN(1+random.IntN(bytemap.Materials))), random.IntN(5)
	var rows store.Plane
	var cells store.Cells
	var got, want store.Counts
	for p := range reference.Points(part) {
		x, y, old := p.X&store.TileMask, p.Y&store.TileMask, m.At(p)
		if random.IntN(4) >= density || kind == 0 && old == store.Air {
			if kind == 2 && old == material {
				m.Set(p, store.Air)
			}
			continue
		}
		rows[y] |= 1 << x
		cells.Row(y)[x] = uint8(1 + random.IntN(int(material)))
		m.Set(p, [...]store.Material{store.Air, material, material, store.Material(cells.Row(y)[x])}[kind])
		if old != store.Air && kind != 2 {
			want.Add(old, 1)
		}
	}
	switch top, bottom := store.RowsOf(part); kind {
	case 0:
		s.Erase(place, top, rows[top:bottom], &got)
	case 1:
		s.Write(place, top, rows[top:bottom], material, &got)
	case 2:
		s.SetRows(place, top, rows[top:bottom], material)
	case 3:
		s.WriteCells(place, &rows, &cells, &got)
	}
	if got != want {
		t.Fatalf("a write of kind %d counted the wrong pixels as removed", kind)
	}
}

func checkReported(t *rapid.T, s *store.Store, since uint64, before *bytemap.Map) {
	t.Helper()
	changes := s.AppendChanges(nil, since)
	for p := range before.Differences(&s.State) {
		if !slices.ContainsFunc(changes, p.In) {
			t.Fatalf("pixel %v changed outside %v", p, changes)
		}
	}
}

func TestWritesKeepPixelsHashJournalAndSnapshots(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		m := bytemap.Random(random)
		s := m.Store()
		first, firstWant := s.Snapshot(), m.Clone()
		var copied *store.State
		var copiedWant *bytemap.Map
		for i := range 2 {
			before, since, solid := m.Clone(), s.Revision(), s.Count(new(store.Filter))
			for range 12 {
				randomWrite(t, random, s, m)
			}
			if summary := s.Commit(); solid+summary.Added-summary.Removed != s.Count(new(store.Filter)) || s.Revision() > since+1 {
				t.Fatalf("summary %+v, from revision %d to %d", summary, since, s.Revision())
			}
			checkReported(t, s, since, before)
			if i == 0 {
				copied, copiedWant = s.CopyPixels(), m.Clone()
			}
		}
		checkState(t, &s.State, m)
		checkState(t, copied, copiedWant)
		if s.Hash() != m.Store().Hash() {
			t.Fatal("the running hash is not that of the pixels")
		}
		since := s.Revision()
		s.Restore(&first, true)
		checkState(t, &s.State, firstWant)
		checkReported(t, s, since, m)
		if s.Hash() != first.Hash() {
			t.Fatal("the restore did not bring back the hash")
		}
	})
}

// A restore keeps the tiles and the chunk that it drops, and no snapshot may see them being used again.
func TestRollbacksLeaveEverySnapshotAlone(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		m := bytemap.Random(random)
		s := m.Store()
		past, wants := []store.Snapshot{s.Snapshot()}, []*bytemap.Map{m.Clone()}
		for range 4 {
			randomWrite(t, random, s, m)
			if s.Commit(); random.IntN(2) == 0 {
				past, wants = append(past, s.Snapshot()), append(wants, m.Clone())
				randomWrite(t, random, s, m)
			}
			i := random.IntN(len(past))
			s.Restore(&past[i], true)
			m = wants[i].Clone()
		}
		randomWrite(t, random, s, m)
		checkState(t, &s.State, m)
		for i := range past {
			checkState(t, &past[i].State, wants[i])
		}
	})
}

func TestARollbackLeavesStorageForTheNextWrite(t *testing.T) {
	s := bytemap.Parse("###").Store()
	whole := s.Snapshot()
	rows := []uint64{1}
	if n := testing.AllocsPerRun(3, func() {
		s.Erase(image.Point{}, 0, rows, nil)
		s.Commit()
		s.Restore(&whole, true)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestMovingRowsAllocatesNothing(t *testing.T) {
	m := bytemap.New(64, 256, true)
	m.Set(image.Pt(0, 100), store.Rock)
	s := m.Store()
	s.Hash()
	y := 0
	lap := func() {
		for range 256 {
			next := (y + 1) % 256
			for material, row := range [...]uint64{3: 0xff00, 4: 0xff0000} {
				if row != 0 {
					s.SetRows(image.Pt(0, y/64), y%64, []uint64{0}, store.Material(material))
					s.SetRows(image.Pt(0, next/64), next%64, []uint64{row}, store.Material(material))
				}
			}
			s.Commit()
			y = next
		}
	}
	lap()
	if n := testing.AllocsPerRun(1, lap); n != 0 || s.Count(new(store.Filter)) != 17 {
		t.Errorf("%v allocations, and %d pixels", n, s.Count(new(store.Filter)))
	}
}

func TestTheJournalHugsALongEdit(t *testing.T) {
	s := store.New(bytemap.New(4096, 4096, true).Rules)
	for i := range 64 {
		s.Write(image.Pt(i, i), 0, store.FullPlane[:], store.Ground, nil)
	}
	s.Commit()
	area := 0
	for _, r := range s.AppendChanges(nil, 1) {
		area += r.Dx() * r.Dy()
	}
	if s.Revision() != 2 || area < 64*store.TileArea || area > 4*64*store.TileArea {
		t.Errorf("revision %d reports %d pixels", s.Revision(), area)
	}
}

func TestAReaderFarBehindGetsBlocks(t *testing.T) {
	s := store.New(bytemap.New(600, 300, true).Rules)
	s.Write(image.Pt(9, 4), 0, []uint64{1}, store.Ground, nil)
	s.Commit()
	for range 300 {
		s.Write(image.Pt(0, 0), 5, []uint64{2}, store.Ground, nil)
		s.Commit()
	}
	for since, want := range map[uint64][]image.Rectangle{
		1:   {image.Rect(0, 0, 256, 256), image.Rect(512, 256, 600, 300)},
		2:   {image.Rect(0, 0, 256, 256)},
		301: {image.Rect(1, 5, 2, 6)},
		302: nil,
	} {
		if got := s.AppendChanges(nil, since); !slices.Equal(got, want) {
			t.Errorf("since %d: %v, want %v", since, got, want)
		}
	}
}

func TestPaintIsCopiedOnWrite(t *testing.T) {
	s, red := store.New(bytemap.New(128, 64, true).Rules), color.NRGBA{255, 0, 0, 255}
	var flat store.FlatPaints
	left, right := image.Pt(0, 0), image.Pt(1, 0)
	s.PaintFlat(left, red, &flat)
	s.PaintFlat(right, red, &flat)
	s.Commit()
	before := s.Snapshot()
	s.Paint(left, 3, []uint64{1}).Row(3)[0] = 7
	s.Unpaint(left, 4, []uint64{2})
	s.Commit()
	if got := store.PaintDifference(s.PaintAt(left), before.PaintAt(left)); got != (store.Plane{3: 1, 4: 2}) {
		t.Errorf("the paint differs at %x", got)
	}
	if s.PaintAt(right) != before.PaintAt(left) || s.PaintAt(right).Row(3)[0] != 255 {
		t.Error("tiles of one colour do not share untouched paint")
	}
	if got := s.AppendChanges(nil, 2); !slices.Equal(got, []image.Rectangle{image.Rect(0, 3, 2, 5)}) {
		t.Errorf("reported %v", got)
	}
}

func TestPresenceIsExact(t *testing.T) {
	rules, err := store.NewRules(300, 130, true, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, rock, random := store.New(rules), store.Presence{Of: store.Only(store.Rock)}, rand.New(rand.NewPCG(1, 1))
	snapshot, found := s.Snapshot(), 0
	for i := range 2000 {
		switch x, y := 140*random.IntN(3), 129*random.IntN(2); random.IntN(12) {
		case 0:
			s.Put(x, y, store.Rock)
		case 1:
			snapshot = s.Snapshot()
		case 2:
			s.Restore(&snapshot, false)
		default:
			s.Put(x, y, store.Ground)
		}
		s.Commit()
		if got := rock.In(&s); got != (s.Count(&rock.Of) > 0) {
			t.Fatalf("after edit %d it says %v", i, got)
		} else if got {
			found++
		}
	}
	if found < 200 || found > 1800 {
		t.Errorf("it found some %d times of 2000", found)
	}
}
