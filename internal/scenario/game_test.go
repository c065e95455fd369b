package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

type match struct {
	Tick   int
	Walker move.Walker
	Rope   move.Rope
	Balls  []move.Ball
	Hits   map[int]int
}

func newMatch() *crater.Game[match] {
	return &crater.Game[match]{Space: beach(1, falling()), State: match{
		Walker: move.Walker{Body: image.Rect(140, 0, 146, 12), StepUp: 3, Mass: 72},
		Balls:  []move.Ball{{Position: vec(100, 0), Radius: 2, Bounce: 0.8}},
		Hits:   map[int]int{},
	}}
}

// playMatch plays up to a tick, changing a slice and a map in place, and returns the hash.
func playMatch(g *crater.Game[match], end int) uint64 {
	world := g.Space.World()
	for m := &g.State; m.Tick < end; m.Tick++ {
		play(g.Space, 1, m.Tick)
		g.Space.Step()
		if !m.Rope.Attached() {
			m.Rope.Attach(g.Space.Map(), m.Walker.Box().Center(), vec(20, 200), terrain.Filter{})
		}
		m.Rope.StepWalker(&world, &m.Walker, 0.7)
		m.Hits[m.Tick] = len(m.Balls[0].Step(nil, &world))
	}
	return scenes.Must(g.Hash())
}

func savedGame[T any](t *testing.T, g *crater.Game[T]) *bytes.Reader {
	var file bytes.Buffer
	if err := g.Save(&file, nil); err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(file.Bytes())
}

func TestAGameGoesOnTheSameByEveryRoute(t *testing.T) {
	host := newMatch()
	then := playMatch(host, 55)
	if host.Space.Len() == 0 || host.Space.ParticleCount() == 0 || !host.State.Rope.Attached() {
		t.Fatalf("the scene has %d bodies and %d particles, or no rope", host.Space.Len(), host.Space.ParticleCount())
	}
	snapshot, file, space := scenes.Must(host.Snapshot()), savedGame(t, host), host.Space
	picture := pictureOf(space, space.Map().Bounds())
	want := playMatch(host, 70)

	for name, route := range map[string]func(*crater.Game[match]) error{
		"restore": func(g *crater.Game[match]) error { return g.Restore(snapshot) },
		"load":    func(g *crater.Game[match]) error { return g.Load(io.NewSectionReader(file, 0, file.Size()), nil) },
		"JSON": func(g *crater.Game[match]) error {
			var received crater.Snapshot
			return errors.Join(json.Unmarshal(scenes.Must(json.Marshal(snapshot)), &received), g.Restore(&received))
		},
	} {
		for _, g := range []*crater.Game[match]{host, {}} {
			if err := route(g); err != nil {
				t.Fatal(name, err)
			}
			if scenes.Must(g.Hash()) != then || !bytes.Equal(pictureOf(g.Space, picture.Rect).Pix, picture.Pix) {
				t.Errorf("%s: it has another hash or picture", name)
			}
			if playMatch(g, 70) != want || (g.Space == space) != (g == host) {
				t.Errorf("%s: it goes on differently, or in the wrong space", name)
			}
		}
	}
	if alone := scenes.Must(crater.Load(file, nil)); alone.Hash() != snapshot.Space().Hash() {
		t.Error("Load does not open the space of a game")
	}
}

func TestAGamesHashCoversEveryBitOfBothParts(t *testing.T) {
	g := crater.Game[float64]{Space: crater.NewSpace(pillar(), nil)}
	first := scenes.Must(g.Hash())
	g.State = math.Copysign(0, -1)
	var loaded crater.Game[float64]
	if err := loaded.Load(savedGame(t, &g), nil); err != nil || !math.Signbit(loaded.State) || scenes.Must(loaded.Hash()) == first {
		t.Errorf("−0 was lost, or hashes as 0: %v", err)
	}
	g.State = 0
	if add(t, g.Space, crater.Body{Piece: scenes.Block(4, 4)}); scenes.Must(g.Hash()) == first {
		t.Error("a body does not change the hash")
	}
}

func TestAGameRefusesAStateThatItCannotCopy(t *testing.T) {
	space := crater.NewSpace(pillar(), nil)
	for name, g := range map[string]interface {
		Snapshot() (*crater.Snapshot, error)
		Hash() (uint64, error)
		Save(io.Writer, *terrain.SaveOptions) error
	}{
		"no space":   &crater.Game[int]{},
		"NaN":        &crater.Game[float64]{Space: space, State: math.NaN()},
		"unexported": &crater.Game[bytes.Buffer]{Space: space},
	} {
		_, snapshot := g.Snapshot()
		if _, hash := g.Hash(); snapshot == nil || hash == nil || g.Save(io.Discard, nil) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestARefusalNamesTheField(t *testing.T) {
	type enemy struct{ health int }
	space := crater.NewSpace(pillar(), nil)
	indexed := crater.Game[struct{ Enemies collide.Index[enemy] }]{Space: space}
	indexed.State.Enemies.Insert(collide.Box{}, enemy{100})
	mapped := crater.Game[struct{ Level *terrain.Map }]{Space: space}
	mapped.State.Level = space.Map()
	for want, err := range map[string]error{
		"State.Enemies[].health": indexed.Save(io.Discard, nil),
		"State.Level":            mapped.Save(io.Discard, nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s in it", err, want)
		}
	}
}

func TestSharedPointersStaySharedAndAreHashed(t *testing.T) {
	type party struct {
		Heroes  [2]move.Walker
		Current *move.Walker
	}
	g := &crater.Game[party]{Space: crater.NewSpace(pillar(), nil)}
	g.State.Current = &g.State.Heroes[1]
	snapshot, file, want := scenes.Must(g.Snapshot()), savedGame(t, g), scenes.Must(g.Hash())
	if g.State.Current = &g.State.Heroes[0]; scenes.Must(g.Hash()) == want {
		t.Error("pointing to an equal hero gives the same hash")
	}
	if g.Restore(scenes.Must((&crater.Game[party]{Space: crater.NewSpace(pillar(), falling())}).Snapshot())) == nil || g.State.Current != &g.State.Heroes[0] {
		t.Error("a restore with other options was accepted, or changed the state")
	}
	var joiner crater.Game[party]
	if err := errors.Join(g.Restore(snapshot), joiner.Load(file, nil)); err != nil {
		t.Fatal(err)
	}
	for _, g := range []*crater.Game[party]{g, &joiner} {
		if g.State.Current != &g.State.Heroes[1] || scenes.Must(g.Hash()) != want {
			t.Error("the current hero is a copy, or the hash differs")
		}
	}
}

func TestAFailedRestoreOrLoadChangesNothing(t *testing.T) {
	g := &crater.Game[int]{Space: crater.NewSpace(pillar(), nil), State: 7}
	want := scenes.Must(g.Hash())
	otherType := &crater.Game[string]{Space: crater.NewSpace(pillar(), nil)}
	add(t, otherType.Space, crater.Body{Piece: scenes.Block(4, 4)})
	otherOptions := &crater.Game[int]{Space: crater.NewSpace(pillar(), falling())}
	for name, err := range map[string]error{
		"nil": g.Restore(nil), "a space's snapshot": g.Restore(otherType.Space.Snapshot()), "other options": g.Load(savedGame(t, otherOptions), nil),
	} {
		if err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	for _, file := range []io.Reader{savedGame(t, otherType), bytes.NewReader(saved(t, otherType.Space, nil))} {
		if err := g.Load(file, nil); !errors.Is(err, terrain.ErrFormat) {
			t.Errorf("got %v, want ErrFormat", err)
		}
	}
	if err := g.Load(savedGame(t, g), &terrain.LoadOptions{MaxPixels: 100}); !errors.Is(err, terrain.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
	if scenes.Must(g.Hash()) != want {
		t.Error("the game has changed")
	}
}

// The file must open in every later release, with the state that it was saved in.
func TestTheFirstGameFormatOpens(t *testing.T) {
	const path = "../../testdata/v1/game.crater"
	file, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) && os.Getenv("CRATER_RECORD") != "" {
		g := newMatch()
		playMatch(g, 3)
		file = scenes.Must(io.ReadAll(savedGame(t, g)))
		err = os.WriteFile(path, file, 0o644)
	}
	var g crater.Game[match]
	if err = errors.Join(err, g.Load(bytes.NewReader(file), nil)); err != nil {
		t.Fatal(err)
	}
	if m := g.State; m.Tick != 3 || m.Walker.Mass != 72 || !m.Rope.Attached() || len(m.Balls) != 1 || len(m.Hits) != 3 {
		t.Errorf("the state is %+v", m)
	}
}

func TestAWorldForEachTickAllocatesNothing(t *testing.T) {
	g := newMatch()
	playMatch(g, 1)
	if n := testing.AllocsPerRun(10, func() {
		world := g.Space.World()
		g.State.Rope.StepWalker(&world, &g.State.Walker, 0)
	}); n != 0 {
		t.Errorf("%g allocations", n)
	}
}
