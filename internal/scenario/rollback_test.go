package scenario

import (
	"bytes"
	"image"
	"math/rand/v2"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/internal/testkit/testlevel"
	"github.com/crater2d/crater/terrain"
)

func hills(seed uint64, o *crater.Options) *crater.Space {
	picture, mask := testlevel.Hills(seed, 300, 200)
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []uint8{uint8(i / picture.Stride), 120, 60}) // speckles would make saves slow
	}
	return crater.NewSpace(scenes.Must(terrain.FromImage(picture, &terrain.Options{Mask: mask, Style: terrain.Style{ScorchWidth: 6}})), o)
}

// beach is hills with sand and water on them, which drain over the right edge.
func beach(seed uint64, o *crater.Options) *crater.Space {
	_, mask := testlevel.Hills(seed, 300, 200)
	land := scenes.Must(terrain.FromImage(mask, nil))
	o.Debris = crater.Debris{Share: 0.2, Splash: 0.3, Loosen: int(seed % 3)}
	if seed%4 > 0 {
		o.Debris.Powder = groundToSand
	}
	o.Matter = scenes.ShoreOptions().Matter
	o.Matter[terrain.Ground] = crater.Matter{Friction: 0.5, Density: 0.6 + float64(seed%2)}
	return crater.NewSpace(scenes.Shore(300, 200, terrain.Edges{Right: true}, func(p image.Point) terrain.Material {
		if land.Solid(p.X, p.Y) || p.Y < 40 {
			return land.Material(p.X, p.Y)
		}
		return []terrain.Material{water, water, sand, terrain.Air, water}[p.X/60]
	}), o)
}

// play does what a game might in one tick, by the seed, the tick and the space alone.
func play(s *crater.Space, seed uint64, tick int) {
	random := rand.New(rand.NewPCG(seed, uint64(tick)))
	size := s.Map().Bounds().Size()
	at := image.Pt(random.IntN(size.X), random.IntN(size.Y))
	var some crater.ID
	skip := random.IntN(s.Len() + 1)
	for id := range s.Bodies() {
		if some, skip = id, skip-1; skip < 0 {
			break
		}
	}
	busy := tick%150 < 60 // the rest is for falling asleep
	switch action := random.IntN(40); {
	case action == 0:
		scenes.Must(s.Map().Blast(terrain.Blast{Center: at, Radius: 10}))
	case !busy:
	case action < 5:
		scenes.Must(s.Blast(terrain.Blast{Center: at, Radius: 5 + random.IntN(20), Area: true}, 4))
	case action < 8:
		scenes.Must(s.Carve(terrain.Carve{Shape: bitmap.Capsule(at, at.Add(image.Pt(random.IntN(200)-100, random.IntN(200)-100)), 2), Margin: 2}))
	case action < 14:
		scenes.Must(s.Add(crater.Body{Piece: assortedPiece(random), Position: vec(float64(at.X), 10), Asleep: action == 8, Kinematic: action == 9}))
	case action == 14:
		s.Remove(some)
	case action == 15:
		_, _ = s.Settle(some) // these three fail when there is no body
	case action == 16:
		_ = s.Push(some, collide.VecFromPoint(at), vec(30, -90))
	case action == 17:
		_ = s.Set(some, crater.Body{Position: collide.VecFromPoint(at), Velocity: vec(0.3, 0), Kinematic: at.X%2 == 0})
	case action == 18:
		scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Disc(at, 9)}))
	case action < 23 && s.Map().Substance(sand).Phase == terrain.Powder:
		scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Disc(at, 9), Material: sand + terrain.Material(action%2)}))
	}
}

func saved(t testing.TB, s *crater.Space, o *terrain.SaveOptions) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := s.Save(&file, o); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// One space just plays. The other keeps going back, and is swapped for forks and
// loaded copies of itself, between a tick's edits and its step too.
func TestEveryWayBackGivesTheSameFuture(t *testing.T) {
	t.Parallel()
	t.Run("hills", func(t *testing.T) { goBackEveryWay(t, hills, cases(12)) })
	t.Run("beach", func(t *testing.T) { goBackEveryWay(t, beach, cases(4)) })
}

func goBackEveryWay(t *testing.T, level func(uint64, *crater.Options) *crater.Space, seeds uint64) {
	const ticks = 330
	for seed := range seeds {
		o := withMatter(0.5, 0.3*float64(seed%2))
		o.SettleAfter, o.MaxBodies = int(seed%3)*20, int(seed%4)*8
		straight, s := level(seed, o), level(seed, o)
		var hashes [ticks]uint64
		for tick := range ticks {
			play(straight, seed, tick)
			straight.Step()
			hashes[tick] = straight.Hash()
		}
		random := rand.New(rand.NewPCG(seed, 5))
		var snapshots [ticks]*crater.Snapshot
		for tick := 0; tick < ticks; tick++ {
			play(s, seed, tick)
			snapshots[tick] = s.Snapshot()
			switch back := max(tick-random.IntN(30), 0); random.IntN(100) {
			case 0, 1, 2:
				if err := s.Restore(snapshots[back]); err != nil {
					t.Fatal(err)
				}
				tick = back
			case 3:
				s, tick = snapshots[back].Space(), back
			case 4:
				s = scenes.Must(crater.Load(bytes.NewReader(saved(t, s, &terrain.SaveOptions{NoPicture: tick > ticks/2})), nil))
			}
			if s.Step(); s.Hash() != hashes[tick] {
				t.Fatalf("seed %d: the hash differs at tick %d", seed, tick)
			}
		}
		for id, want := range straight.Bodies() {
			got := bodyOf(t, s, id)
			if !got.Piece.Mask.Equal(want.Piece.Mask) {
				t.Errorf("seed %d: a body has other pixels", seed)
			}
			if got.Piece = want.Piece; got != want {
				t.Errorf("seed %d: a body is %+v, not %+v", seed, got, want)
			}
		}
	}
}

func TestTheHashSeesEveryDifference(t *testing.T) {
	base := crater.Body{Piece: scenes.Block(4, 4), Position: vec(20, 20)}
	seen := map[uint64]int{}
	for i, change := range []func(*crater.Body, *crater.Options){
		func(*crater.Body, *crater.Options) {},
		func(b *crater.Body, _ *crater.Options) { b.Position.X += 1e-12 },
		func(b *crater.Body, _ *crater.Options) { b.Rotation = collide.NewRotation(1e-12) },
		func(b *crater.Body, _ *crater.Options) { b.Velocity.Y = 1e-12 },
		func(b *crater.Body, _ *crater.Options) { b.Spin = 1e-12 },
		func(b *crater.Body, _ *crater.Options) { b.Asleep = true },
		func(b *crater.Body, _ *crater.Options) { b.Kinematic = true },
		func(b *crater.Body, _ *crater.Options) { b.Layers = 2 },
		func(b *crater.Body, _ *crater.Options) { b.Ignore = 2 },
		func(b *crater.Body, _ *crater.Options) { b.Piece = scenes.Block(4, 5) },
		func(b *crater.Body, _ *crater.Options) { b.Piece = madeOf(scenes.Block(4, 4), 3) },
		func(_ *crater.Body, o *crater.Options) { o.Gravity.X = 1 },
		func(_ *crater.Body, o *crater.Options) {
			o.Matter = map[terrain.Material]crater.Matter{4: {Friction: 1}}
		},
		func(_ *crater.Body, o *crater.Options) { o.Filter = terrain.Except(4) },
		func(_ *crater.Body, o *crater.Options) { o.Anchors.Points = []image.Point{{}} },
	} {
		b, o := base, crater.Options{}
		change(&b, &o)
		hash := scenes.Fill(scenes.Floor(40, 40, 30), []crater.Body{b}, &o).Hash()
		if other, taken := seen[hash]; taken {
			t.Errorf("changes %d and %d give one hash", other, i)
		}
		seen[hash] = i
	}
}

func TestRestoreRefusesAnotherKindOfSpace(t *testing.T) {
	s, _ := scenes.Tower(2, falling())
	otherOptions, _ := scenes.Tower(2, nil)
	otherMap, _ := scenes.Tower(3, falling())
	hash := s.Hash()
	if s.Restore(otherOptions.Snapshot()) == nil || s.Restore(otherMap.Snapshot()) == nil || s.Hash() != hash {
		t.Error("it was restored")
	}
}

func TestForksRunOnOtherGoroutines(t *testing.T) {
	s := hills(1, falling())
	for tick := range 60 {
		play(s, 1, tick)
		s.Step()
	}
	from := s.Snapshot()
	var hashes [3]uint64
	var group sync.WaitGroup
	for i, fork := range []func() *crater.Space{func() *crater.Space { return s }, from.Space, from.Space} {
		group.Go(func() {
			s := fork()
			for tick := range 60 {
				play(s, 2, tick)
				s.Step()
			}
			hashes[i] = s.Hash()
		})
	}
	group.Wait()
	if hashes[0] != hashes[1] || hashes[0] != hashes[2] {
		t.Errorf("the hashes are %x", hashes)
	}
}

func TestPixelsAreNeitherMadeNorLost(t *testing.T) {
	t.Parallel()
	seeded.Check(t, func(rt *rapid.T) {
		o := falling()
		o.SettleAfter, o.MaxBodies = rapid.IntRange(0, 1).Draw(rt, "settle"), rapid.IntRange(0, 4).Draw(rt, "cap")
		level := hills
		if rapid.IntRange(0, 4).Draw(rt, "beach") == 2 {
			level = beach
		}
		s := level(rapid.Uint64Range(0, 3).Draw(rt, "level"), o)
		ledger := newLedger(s)
		for range 12 {
			at := image.Pt(rapid.IntRange(0, 300).Draw(rt, "x"), rapid.IntRange(60, 200).Draw(rt, "y"))
			ledger.note(scenes.Must(s.Carve(terrain.Carve{Shape: bitmap.Capsule(at, image.Pt(at.Y*2-100, at.X/2), 2)})))
			ledger.note(scenes.Must(s.Blast(terrain.Blast{Center: at, Radius: 18}, 9)))
			for range 6 {
				s.Step()
				ledger.note(s.LastStep())
			}
		}
		if err := ledger.check(s); err != nil {
			rt.Fatal(err)
		}
	})
}
