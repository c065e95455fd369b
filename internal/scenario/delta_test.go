package scenario

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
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

// A junkyard has some of all that a space can hold, and a script that meddles with it at random.
type junkyard struct {
	*crater.Space
	random  *rand.Rand
	reports []crater.Report // of the calls and the steps, with their lists copied
}

func newJunkyard(seed uint64) *junkyard {
	level := stock.Terrain()
	level.Style.ScorchWidth = 2
	level.MaterialAt = func(x, y int) terrain.Material {
		switch p := image.Pt(x, y); {
		case y >= 110 || p.In(image.Rect(150, 80, 156, 110)):
			return stock.Dirt
		case p.In(image.Rect(30, 40, 40, 110)) || p.In(image.Rect(40, 40, 110, 48)):
			return stock.Wood
		case p.In(image.Rect(120, 60, 124, 110)):
			return stock.Glass
		case x >= 156 && y >= 90:
			return stock.Water
		case x < 30 && y >= 95:
			return stock.Sand
		}
		return terrain.Air
	}
	o := stock.Options()
	o.SettleAfter, o.Debris = 10, crater.Debris{Share: 0.2, Splash: 0.3, Loosen: 2, Powder: map[terrain.Material]terrain.Material{stock.Dirt: stock.Sand}}
	return &junkyard{Space: crater.NewSpace(scenes.Must(terrain.New(200, 130, level)), o), random: rand.New(rand.NewPCG(seed, 3))}
}

func (f *junkyard) note(r crater.Report, err error) {
	if err == nil {
		r.Crushed, r.Conversions, r.Contacts, r.WalkerHits = slices.Clone(r.Crushed), slices.Clone(r.Conversions), slices.Clone(r.Contacts), slices.Clone(r.WalkerHits)
		r.BallHits, r.Spent, r.Released = slices.Clone(r.BallHits), slices.Clone(r.Spent), slices.Clone(r.Released)
		r.Entered, r.Left, r.Cut = slices.Clone(r.Entered), slices.Clone(r.Left), slices.Clone(r.Cut)
		f.reports = append(f.reports, r)
	}
}

func (f *junkyard) play(steps int) {
	for range steps {
		if f.random.IntN(3) == 0 {
			f.meddle()
		}
		f.Step()
		f.note(f.LastStep(), nil)
	}
}

func anyKey[K cmp.Ordered, V any](random *rand.Rand, all iter.Seq2[K, V]) (key K, value V) {
	n := 0
	for k, v := range all {
		if n++; random.IntN(n) == 0 {
			key, value = k, v
		}
	}
	return key, value
}

// meddle makes one call. Many fail, as for a stale ID, and then change nothing.
func (f *junkyard) meddle() {
	n := f.random.IntN
	at := image.Pt(n(200), n(125))
	high, aim := collide.Vec{X: float64(at.X), Y: float64(n(60))}, collide.Vec{X: float64(n(101)-50) / 9, Y: float64(n(101)-50) / 9}
	shade := color.NRGBA{uint8(n(256)), uint8(n(256)), uint8(n(256)), 255}
	id, body := anyKey(f.random, f.Bodies())
	walker, _ := anyKey(f.random, f.Walkers())
	ball, _ := anyKey(f.random, f.Balls())
	sensor, _ := anyKey(f.random, f.Sensors())
	switch n(22) {
	case 0, 1:
		f.note(f.Blast(terrain.Blast{Center: at, Radius: 4 + n(12), Power: 9}, 4))
	case 2:
		f.note(f.Carve(terrain.Carve{Shape: bitmap.Capsule(at, at.Add(image.Pt(n(60)-30, n(60)-30)), 2), Power: 9}))
	case 3:
		_, _ = f.Map().Fill(terrain.Fill{Shape: bitmap.Disc(at, 5), Material: [...]terrain.Material{stock.Fire, stock.Lava, stock.Oil, stock.Stone}[n(4)]})
	case 4:
		_, _ = f.Map().Paint(terrain.Paint{Shape: bitmap.Disc(at, 7), Color: shade})
	case 5, 6:
		piece := scenes.Block(3+n(30), 3+n(9))
		if piece.Materials = []terrain.Material{[...]terrain.Material{stock.Wood, stock.Glass, stock.Steel, stock.BurningWood}[n(4)]}; n(2) == 0 {
			piece.Colors = image.NewNRGBA(piece.Mask.Bounds())
			for p := range piece.Mask.Points() {
				piece.Colors.SetNRGBA(p.X, p.Y, color.NRGBA{shade.R, uint8(n(256)), uint8(p.X * 8), 255})
			}
		}
		_, _ = f.Add(crater.Body{Piece: piece, Position: high, Velocity: aim, Spin: aim.X / 50, Tag: f.random.Uint64(), Kinematic: n(8) == 0, Asleep: n(4) == 0})
	case 7:
		_, _ = f.Add(crater.Body{Piece: body.Piece, Position: high, Layers: 2, Damping: 0.01, Asleep: true})
	case 8:
		f.Remove(id)
	case 9:
		f.note(f.Settle(id))
	case 10:
		f.note(f.EditBody(id, terrain.Edit{Fill: &terrain.Fill{Shape: bitmap.Disc(body.Center.Pixel().Add(image.Pt(4, 0)), 4), Material: stock.Stone, Color: shade}}))
	case 11, 12:
		other, far := anyKey(f.random, f.Bodies())
		if other == id {
			other, far.Position = 0, high
		}
		_, _ = f.Join(crater.Joint{Kind: crater.JointKind(n(5)), A: other, B: id, AtA: far.Position, AtB: body.Position, Axis: aim, BreakAt: float64(n(3) * 40), Tag: uint64(n(1000))})
	case 13:
		_, _ = f.AddWalker(move.Walker{Body: image.Rect(0, 0, 5+n(3), 10).Add(high.Pixel()), StepUp: 3, Sense: n(2) == 0, Buoyancy: 1.2, Tag: -n(9)})
	case 14:
		_ = f.Walk(walker, aim.X/3)
		_, _ = f.Jump(walker, collide.Vec{Y: -2})
	case 15:
		_, _ = f.ShootRope([...]crater.Thing{{Walker: walker}, {Ball: ball}}[n(2)], aim.Scale(40), terrain.Filter{})
	case 16, 17:
		_, _ = f.AddBall(crater.Ball{Ball: move.Ball{Position: high, Velocity: aim, Radius: 2, Bounce: 0.4}, Fuse: n(60), Tag: uint64(n(99))})
	case 18:
		_, _ = f.AddSensor(crater.Sensor{Shape: collide.Circle{Center: collide.VecFromPoint(at), Radius: 30}.Shape(), Tag: uint64(n(9))})
	case 19:
		f.RemoveSensor(sensor)
		f.RemoveWalker(walker)
	case 20:
		_ = f.AddParticle(crater.Particle{Position: high, Velocity: aim, Material: stock.Stone, Color: shade})
	case 21:
		body.Tag, body.Position = 7, high
		_ = f.Set(id, body)
	}
}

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
	kinds := map[string]bool{}
	for seed := range uint64(max(seeded.Cases()/30, 1)) {
		server := newJunkyard(seed)
		f := newFeed(t, server.Space)
		first, bare := f.join(nil), f.join(&terrain.SaveOptions{NoPicture: true})
		relay := newFeed(t, first)
		spectator := relay.join(nil)
		for round := range 60 {
			server.reports = nil
			server.play([...]int{0, 1, 3, 3, 3, 3, 7, 25}[server.random.IntN(8)])
			f.send()
			want := toldOf(server.reports...)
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
	if !testing.Short() && len(kinds) < 11 {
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
		server := newJunkyard(seed)
		for range 3 {
			snapshots = append(snapshots, server.Snapshot())
			server.play(50)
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
