package scenario

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// toldOf lists the exact parts of some reports' events, kind by kind.
func toldOf(reports ...crater.Report) map[string][]string {
	told, counts := map[string][]string{}, map[string]int{"removed": 0, "added": 0, "dirt": 0, "crater": 0}
	tell := func(kind string, fields ...any) { told[kind] = append(told[kind], fmt.Sprint(fields...)) }
	for _, r := range reports {
		counts["removed"], counts["added"], counts["dirt"] = counts["removed"]+r.Removed, counts["added"]+r.Added, counts["dirt"]+r.RemovedOf(stock.Dirt)
		counts["crater"] += r.Terrain.Removed
		for _, c := range r.Conversions {
			counts[fmt.Sprint(c.Of, " to ", c.Into)] += c.Pixels
		}
		for _, c := range r.Cut {
			if counts[fmt.Sprint("cut ", c.Body)] += c.Change.Removed; len(c.Parts) != 1 {
				counts[fmt.Sprint("split ", c.Body, c.Parts)]++
			}
		}
		for kind, ids := range map[string][]crater.ID{"made": r.Made, "gone": r.Gone, "settled": r.Settled} {
			for _, id := range ids {
				tell(kind, id)
			}
		}
		for _, id := range r.Crushed {
			counts[fmt.Sprint("crushed ", id)] = 1
		}
		for _, b := range r.Broken {
			tell("broken", b.Joint, b.Cause, b.A, b.B, b.Tag)
		}
		for _, c := range r.Cracks {
			tell("cracks", c.Body, c.Material)
		}
		for _, h := range r.BallHits {
			tell("ball hits", h.Ball, h.Tag, h.Walker, h.Body, h.Pixel, h.Material)
		}
		for _, h := range r.WalkerHits {
			tell("walker hits", h.Walker, h.Body, h.Other, h.Material)
		}
		for _, s := range r.Spent {
			tell("spent", s.ID, s.Left, s.Ball.Tag, s.Ball.Radius)
		}
		for _, load := range r.Released {
			tell("released", load)
		}
		for kind, crossings := range map[string][]crater.Crossing{"entered": r.Entered, "left": r.Left} {
			for _, c := range crossings {
				tell(kind, c)
			}
		}
	}
	tell("counts", counts)
	return told
}

func TestClientsFollowAllOfASpace(t *testing.T) {
	t.Parallel()
	const mostSeeds = 12
	kinds := map[string]bool{}
	tooFewKinds := func() bool { return !testing.Short() && len(kinds) < 10 }
	for seed := uint64(0); seed < uint64(max(seeded.Cases()/50, 1)) || tooFewKinds() && seed < mostSeeds; seed++ {
		server := scenes.NewJunkyard(seed)
		f := newFeed(t, server.Space)
		first, bare := f.join(nil), f.join(&terrain.SaveOptions{NoPicture: true})
		relay := newFeed(t, first)
		spectator := relay.join(nil)
		colorless := newFeed(t, server.Space)
		colorless.options = &terrain.SaveOptions{NoPicture: true}
		colorless.join(nil)
		for round := range 60 {
			server.Reports = nil
			server.Play([...]int{0, 1, 3, 3, 3, 3, 7, 25}[(round*5+int(seed))%8])
			f.send()
			colorless.send()
			want := toldOf(server.Reports...)
			if got := toldOf(bare.LastStep()); !maps.EqualFunc(want, got, slices.Equal) {
				t.Fatalf("seed %d: the client was told\n%v, not\n%v", seed, got, want)
			}
			for kind := range want {
				kinds[kind] = true
			}
			if relay.send(); !maps.EqualFunc(want, toldOf(spectator.LastStep()), slices.Equal) {
				t.Fatalf("seed %d: the events were not passed on", seed)
			}
			switch round % 20 {
			case 9:
				checkSameArt(t, server.Space, first)
				f.clients = append(f.clients[:2], copyBySave(t, first, nil))
				f.join(nil)
			case 19:
				for _, client := range []*crater.Space{f.clients[2], f.clients[3], spectator} {
					checkSameArt(t, server.Space, client)
				}
				checkIsASpace(t, first)
			}
		}
	}
	if tooFewKinds() {
		t.Errorf("only these kinds of event happened: %v", kinds)
	}
}

// checkIsASpace fails unless a client could take over: its save opens, and steps just as it does.
func checkIsASpace(t testing.TB, client *crater.Space) {
	t.Helper()
	fork, loaded := client.Snapshot().Space(), copyBySave(t, client, nil)
	for range 3 {
		fork.Step()
		loaded.Step()
	}
	if fork.Hash() != loaded.Hash() {
		t.Fatal("a client and its save have stepped apart")
	}
}

func TestGoroutinesMakeDeltasBetweenAnyTwoSnapshots(t *testing.T) {
	var snapshots []*crater.Snapshot
	for seed := range uint64(2) {
		server := scenes.NewJunkyard(seed)
		for range 3 {
			snapshots = append(snapshots, server.Snapshot())
			server.Play(50)
		}
	}
	var readers sync.WaitGroup
	deltas := make([][]byte, len(snapshots)*len(snapshots))
	for i := range deltas {
		readers.Go(func() {
			deltas[i] = scenes.Must(crater.Delta(snapshots[i/len(snapshots)], snapshots[i%len(snapshots)], nil))
		})
	}
	readers.Wait()
	for i, delta := range deltas {
		client, server := snapshots[i/len(snapshots)].Space(), snapshots[i%len(snapshots)].Space()
		if err := client.ApplyDelta(delta, nil); err != nil {
			t.Fatal(i, err)
		}
		checkFollows(t, server, client)
		checkSameArt(t, server, client)
	}
}

func TestAMatchTakesFewBytesAndItsDebrisKeepsItsPath(t *testing.T) {
	t.Parallel()
	match := arenaMatch(1, terrain.Options{})
	f, deltas, total := newFeed(t, match.Space), 200, 0
	client := f.join(nil)
	var misses []float64
	for range deltas {
		for range 3 {
			match.Step()
		}
		total += len(f.send())
		own := slices.Collect(client.Particles())
		for i, p := range slices.Collect(match.Space.Particles()) {
			misses = append(misses, p.Position.Sub(own[i].Position).Len())
		}
	}
	checkSameArt(t, match.Space, client)
	if slices.Sort(misses); misses[len(misses)*95/100] > 1.5 || total/deltas*20 > 5000 || match.Blasts < 20 {
		t.Errorf("%d bytes a second for %d blasts, and one particle in 20 is off by %v", total/deltas*20, match.Blasts, misses[len(misses)*95/100])
	}
}

func TestEventsKeepTheirPlacesAndAmounts(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(200, 100, 80), &crater.Options{Gravity: scenes.Gravity})
	scenes.Must(s.Add(crater.Body{Piece: scenes.Disc(12), Position: collide.Vec{X: 50.3, Y: 20}}))
	scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: collide.Vec{X: 120.7, Y: 30}, Velocity: collide.Vec{X: 1}, Radius: 2}, Fuse: 27}))
	f := newFeed(t, s)
	client := f.join(nil)
	var thud crater.Contact
	var hit crater.BallHit
	var spent crater.SpentBall
	for range 60 {
		s.Step()
		s.Snapshot() // which must not take the events from the next delta
		for c := range s.Contacts() {
			thud = cmp.Or(thud, c)
		}
		for _, h := range s.LastStep().BallHits {
			hit = cmp.Or(hit, h)
		}
		for _, ball := range s.LastStep().Spent {
			spent = ball
		}
	}
	f.send()
	r := client.LastStep()
	near := func(got, want float64) bool { return want != 0 && math.Abs(got/want-1) < 0.02 }
	if c := r.Contacts[0]; c.A != thud.A || !near(c.Impulse, thud.Impulse) || !near(c.Speed, thud.Speed) || c.Normal != thud.Normal || c.Point.Sub(thud.Point).Len() > 3 {
		t.Errorf("the thud is %+v, not %+v", c, thud)
	}
	if h := r.BallHits[0]; h.Point.Sub(hit.Point).Len() > 0.25 || !near(h.Speed, hit.Speed) || !near(h.Velocity.X, hit.Velocity.X) || h.Normal.Sub(hit.Normal).Len() > 0.06 {
		t.Errorf("the hit is %+v, not %+v", h, hit)
	}
	if r.Spent[0].Ball.Position.Sub(spent.Ball.Position).Len() > 0.25 {
		t.Errorf("the ball ended as %+v, not %+v", r.Spent[0], spent)
	}
	if f.send(); len(client.LastStep().Contacts)+len(client.LastStep().BallHits) > 0 {
		t.Error("the events were told twice")
	}
}

func TestSleepersAddNothingToADelta(t *testing.T) {
	measure := func(sleepers int) (atRest, size int, allocations float64) {
		s := crater.NewSpace(scenes.Floor(1000, 1000, 990), &crater.Options{Gravity: scenes.Gravity})
		for i := range sleepers {
			scenes.Must(s.Add(crater.Body{Piece: scenes.Block(4, 4), Position: collide.VecFromPoint(image.Pt(100+i%100*8, 100+i/100*8)), Asleep: true}))
		}
		f := newFeed(t, s)
		s.Step()
		atRest = len(f.next())
		scenes.Must(s.Add(crater.Body{Piece: scenes.Block(4, 4), Position: collide.Vec{X: 20, Y: 20}}))
		f.next()
		return atRest, len(f.next()), testing.AllocsPerRun(20, func() { s.Step(); f.next() })
	}
	_, _, few := measure(32)
	if atRest, size, many := measure(3200); atRest >= 32 || size >= 32 || many > few {
		t.Errorf("%d and %d bytes; %v allocations, against %v among few", atRest, size, many, few)
	}
}

func TestAServerWithNoPictureLeavesClientsTheirArt(t *testing.T) {
	server := arenaMatch(2, terrain.Options{NoPicture: true})
	level, brown := scenes.Arena(terrain.Options{}).Snapshot(), server.Space.Map().Substance(terrain.Ground).Color
	feeds := map[int]*feed{3: newFeed(t, server.Space), 150: newFeed(t, server.Space)}
	for _, f := range feeds {
		f.clients = append(f.clients, crater.NewSpace(level.Map(), scenes.MatchOptions()))
		scenes.Must(0, f.clients[0].Restore(f.sent))
	}
	girder := image.Rect(400, 20, 440, 28)
	for step := 1; step <= 450; step++ {
		if server.Step(); step == 449 {
			scenes.Must(server.Space.Map().Fill(terrain.Fill{Shape: bitmap.Rect(girder)}))
		}
		for skip, f := range feeds {
			if step%skip == 0 {
				f.send()
			}
		}
	}
	for skip, f := range feeds {
		client := f.clients[0]
		picture, browned, built := image.NewRGBA(client.Map().Bounds()), 0, 0
		client.Draw(picture)
		for i := range len(picture.Pix) / 4 {
			if p := image.Pt(i%900, i/900); picture.RGBAAt(p.X, p.Y) == color.RGBA(brown) && p.In(girder) {
				built++
			} else if picture.RGBAAt(p.X, p.Y) == color.RGBA(brown) {
				browned++
			}
		}
		// Some debris that is thrown from a moving body, or flies and lands within one delta, has no known colour.
		if browned > 40 || built != 320 || client.Len() == 0 {
			t.Errorf("every %d steps: with %d bodies, %d pixels are brown, and %d of the girder's", skip, client.Len(), browned, built)
		}
	}
}

func TestPiecesKeepTheirArtExactlyWithoutAPicture(t *testing.T) {
	level, bare := scenes.Arena(terrain.Options{}).Snapshot(), scenes.Arena(terrain.Options{NoPicture: true}).Snapshot()
	build := func(m *terrain.Snapshot) *crater.Space {
		return crater.NewSpace(m.Map(), &crater.Options{Gravity: scenes.Gravity, SettleAfter: 20})
	}
	for _, skip := range []int{2, 400} {
		truth, server, client, late := build(level), build(bare), build(level), build(level)
		f := newFeed(t, server)
		f.clients = append(f.clients, client)
		for step := 1; step <= 400; step++ {
			for _, s := range []*crater.Space{truth, server} {
				if step == 1 {
					scenes.Must(s.Blast(terrain.Blast{Center: image.Pt(229, 125), Radius: 14}, 6))
				}
				s.Step()
			}
			if step%skip == 0 {
				f.send()
			}
			if step == 10 { // it has only the level, which lacks the blast's scorch
				scenes.Must(0, late.Restore(copyBySave(t, server, nil).Snapshot()))
				if wrong, _ := compareArt(truth, late, func(a, b color.NRGBA) bool { return a == b }); late.Len() == 0 || wrong > 100 {
					t.Errorf("a late joiner's %d bodies have %d pixels in other colours", late.Len(), wrong)
				}
			}
		}
		if checkSameArt(t, truth, client); truth.Len() > 0 {
			t.Error("the tower has not settled")
		}
	}
}
