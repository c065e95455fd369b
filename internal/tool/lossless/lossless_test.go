package lossless_test

import (
	"bytes"
	"encoding/json"
	"image"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/collide3"
	"github.com/crater2d/crater/internal/tool/lossless"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

type (
	score  struct{ Points int }
	Ring   struct{ *Ring }
	player struct {
		Health int
		Target *player
	}
	Extras struct {
		Lives int `json:",omitempty"`
	}
	secret struct{ ammo int }
)

var negativeZero = math.Copysign(0, -1)

// rounded loses its fraction.
type rounded float64

func (r rounded) MarshalJSON() ([]byte, error) { return json.Marshal(int(r)) }

// gun writes its ammo, but not its heat.
type gun struct {
	ammo, heat int
	cache      int `json:"-"`
}

func (g gun) MarshalText() ([]byte, error) { return []byte(strconv.Itoa(g.ammo)), nil }
func (g *gun) UnmarshalText(text []byte) (err error) {
	g.ammo, err = strconv.Atoi(string(text))
	return err
}

// handle writes what it points to.
type handle struct{ to *player }

func (h handle) MarshalJSON() ([]byte, error)     { return json.Marshal(h.to) }
func (h *handle) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &h.to) }

// oneWay has no decoder.
type oneWay int

func (oneWay) MarshalText() ([]byte, error) { return []byte("x"), nil }

// cooldown calls itself zero once it has run out.
type cooldown int

func (c cooldown) IsZero() bool { return c <= 0 }

func encode[T any](t testing.TB, state *T) []byte {
	t.Helper()
	data, err := lossless.Encode(state, reflect.Value{})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// copied also checks that neither encoding nor decoding changes the bytes.
func copied[T any](t *testing.T, state *T) *T {
	t.Helper()
	data, back := encode(t, state), new(T)
	if err := lossless.Decode(data, back); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	if !bytes.Equal(encode(t, state), data) || !bytes.Equal(encode(t, back), data) {
		t.Errorf("%s became %s", data, encode(t, back))
	}
	return back
}

func refusesValue[T any](t *testing.T, state T, want string) {
	t.Helper()
	if _, err := lossless.Encode(&state, reflect.Value{}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%T gives %v, not %q", state, err, want)
	}
}

func refuses[T any](t *testing.T, want string) {
	t.Helper()
	refusesValue(t, *new(T), want)
}

func TestATypeThatJSONDamagesIsRefusedEvenWhenZero(t *testing.T) {
	refuses[map[int][]*[2]secret](t, "State[][][].ammo is unexported")
	refuses[struct{ *score }](t, "State.score is unexported")
	refuses[struct{ Log []error }](t, "State.Log[] is an interface")
	refuses[struct{ Done []func() }](t, "State.Done[] is a func()")
	refuses[struct{ At map[image.Point]int }](t, "State.At has keys")
	refuses[map[int]big.Int](t, "unexported")
	refuses[struct{ Foes collide.Index[secret] }](t, "State.Foes[].ammo is unexported")
	refuses[struct{ Foes *collide3.Index[error] }](t, "State.Foes[] is an interface")
	refuses[Ring](t, "State.Ring is embedded in itself")
	refuses[struct {
		collide.Shape
		collide.Rotation
		HP int
	}](t, "State.Shape is embedded")
	refuses[struct {
		move.Walker
		move.Rope
	}](t, "embedded Rope")
	refuses[struct {
		move.Walker
		move.Ball
	}](t, "two fields called")
	refuses[struct {
		score
		Weight float64 `json:"Points"`
	}](t, "two fields called Points")
}

func TestAValueThatJSONDamagesIsRefusedByName(t *testing.T) {
	type one[T any] struct{ X T }
	refusesValue(t, one[[]collide.Vec]{[]collide.Vec{{}, {Y: math.Inf(1)}}}, "State.X[1].Y is +Inf")
	refusesValue(t, map[string]float32{"a": float32(math.NaN())}, `State["a"] is NaN`)
	refusesValue(t, one[map[string]int]{map[string]int{"\xff": 1}}, "State.X has the key")
	refusesValue(t, one[map[gun]int]{map[gun]int{{heat: 1}: 1}}, "State.X has the key")
	refusesValue(t, one[rounded]{1.5}, "State.X does not come back")
	refusesValue(t, one[[]gun]{[]gun{{ammo: 1}, {heat: 2}}}, "State.X[1].heat does not come back")
	refusesValue(t, one[oneWay]{}, "State.X cannot decode")
	refusesValue(t, one[json.Number]{}, "State.X does not come back")
	refusesValue(t, one[*big.Float]{big.NewFloat(1.5)}, "State.X.prec")
	refusesValue(t, one[struct{ *bitmap.Mask }]{}, "State.X cannot")

	p, cells := &player{}, []int{1, 2, 3}
	refusesValue(t, [2][]int{cells[:2], cells[1:]}, "State[0] and State[1] share memory")
	refusesValue(t, [2]handle{{p}, {p}}, "State[0] and State[1] share memory")
	refusesValue(t, struct {
		P *player
		H handle
	}{p, handle{p}}, "State.P and State.H share memory")

	wrapped := &struct{ collide.Index[secret] }{}
	wrapped.Insert(collide.Box{}, secret{1})
	refusesValue(t, wrapped, "State.Index[0].ammo does not come back")

	for _, more := range []int{10_001, 100_000} {
		for range more {
			p = &player{Target: p}
		}
		refusesValue(t, p, "nested too deeply")
	}
}

func TestWhatJSONLeavesOutComesBack(t *testing.T) {
	type inner struct {
		X float32 `json:",omitempty"`
	}
	type state struct {
		*Extras
		Speed  float64     `json:",omitempty"`
		Wind   collide.Vec `json:",omitzero"`
		Nested inner       `json:",omitzero"`
		ByName map[string]inner
		Hits   map[int]int `json:",omitempty"`
		Queue  []int       `json:",omitempty"`
		Wait   cooldown    `json:",omitzero"`
		List   *[]int
		Deep   **[]int
		Map    *terrain.Map
		Names  map[int][]string
	}
	list, minus := new([]int), inner{float32(negativeZero)}
	s := state{
		&Extras{}, negativeZero, collide.Vec{Y: negativeZero}, minus, map[string]inner{"a": minus}, map[int]int{}, []int{}, -3,
		new([]int), &list, &terrain.Map{}, map[int][]string{-1: {"ok", "a\xffb"}},
	}
	back := copied(t, &s)
	if !reflect.DeepEqual(back, &s) {
		t.Errorf("got %+v", back)
	}
	for i, x := range []float64{back.Speed, back.Wind.Y, float64(back.Nested.X), float64(back.ByName["a"].X)} {
		if !math.Signbit(x) {
			t.Errorf("−0 number %d lost its sign", i)
		}
	}
}

type shared struct {
	Current *player
	Players []*player
	Hero    player
	Health  *int
	Squad   []player
	Leader  *player
	Rear    []player
	Grid    [2][3]int
	Row     []int
	A, B    map[string]*player
	Foes    collide.Index[*player]
	Self    *shared
}

func newShared() (*shared, collide.ID) {
	s := &shared{Players: []*player{{Health: 1}, {Health: 2}}, Squad: make([]player, 3)}
	s.Current, s.Health, s.Leader, s.Rear, s.Row, s.Self = s.Players[1], &s.Hero.Health, &s.Squad[1], s.Squad[1:], s.Grid[1][1:], s
	s.Players[0].Target, s.Players[1].Target, s.Squad[2].Target = s.Players[1], s.Players[0], &s.Hero
	s.A = map[string]*player{"x": s.Players[0]}
	s.B = s.A
	s.Foes.Remove(s.Foes.Insert(collide.Box{}, &player{}))
	return s, s.Foes.Insert(collide.Box{}, s.Players[0])
}

func TestWhatWasSharedIsSharedAgain(t *testing.T) {
	original, id := newShared()
	for _, s := range []*shared{copied(t, original), original} {
		_, foe, _ := s.Foes.Get(id)
		s.A["new"] = nil
		for name, ok := range map[string]bool{
			"a pointer":         s.Current == s.Players[1] && s.Current.Health == 2,
			"a cycle":           s.Current.Target.Target == s.Current,
			"a field":           s.Health == &s.Hero.Health && s.Squad[2].Target == &s.Hero,
			"an element":        s.Leader == &s.Squad[1],
			"part of a slice":   len(s.Rear) == 2 && &s.Rear[0] == &s.Squad[1],
			"part of an array":  len(s.Row) == 2 && &s.Row[0] == &s.Grid[1][1],
			"a map":             len(s.B) == 2 && s.B["x"] == s.Players[0],
			"an index's value":  foe == s.Players[0],
			"the state, itself": s.Self == s,
		} {
			if !ok {
				t.Errorf("%s is not shared", name)
			}
		}
	}
}

// Every reference is made at random, and must lead to the same player in the copy.
func TestAnyGraphKeepsItsShape(t *testing.T) {
	type graph struct {
		Picks  map[int]*player
		Part   []player
		Loose  []*player
		Packed []player
	}
	rapid.Check(t, func(r *rapid.T) {
		all := func(g *graph) []*player {
			nodes := append([]*player{nil}, g.Loose...)
			for i := range g.Packed {
				nodes = append(nodes, &g.Packed[i])
			}
			return nodes
		}
		g := graph{Picks: map[int]*player{}, Packed: make([]player, rapid.IntRange(1, 4).Draw(r, "packed"))}
		for i := range rapid.IntRange(0, 4).Draw(r, "loose") {
			g.Loose = append(g.Loose, &player{Health: i})
		}
		from := rapid.IntRange(0, len(g.Packed)-1).Draw(r, "from")
		g.Part = g.Packed[from:]
		nodes := all(&g)
		targets := rapid.SliceOfN(rapid.IntRange(0, len(nodes)-1), len(nodes), len(nodes)).Draw(r, "targets")
		for i := 1; i < len(nodes); i++ {
			nodes[i].Target, g.Picks[i] = nodes[targets[i]], nodes[targets[i-1]]
		}
		back := copied(t, &g)
		nodes = all(back)
		for i := 1; i < len(nodes); i++ {
			if nodes[i].Target != nodes[targets[i]] || back.Picks[i] != nodes[targets[i-1]] || &back.Part[0] != &back.Packed[from] {
				r.Fatalf("player %d in %s", i, encode(t, &g))
			}
		}
	})
}

func TestOrdinaryValuesArePlainJSON(t *testing.T) {
	type state struct {
		move.Walker
		score
		Ropes   map[string]move.Rope
		Balls   []move.Ball
		Falling *move.FallingPiece
		Boxes   collide.Index[int]
		Shapes  [2]collide.Shape
		Rotated collide.RotatedBox
		Change  terrain.Change
		Edit    terrain.Edit
		Big     big.Int
		When    time.Time
		Peers   [2]netip.Addr
		Guns    map[gun]gun
		Rows    [][]int
		Nothing [2]*struct{}
		Cache   func() `json:"-"`
	}
	cells, peer := make([]int, 4), netip.MustParseAddr("192.0.2.1")
	s := &state{
		When: time.Now(), Peers: [2]netip.Addr{peer, peer}, Guns: map[gun]gun{{ammo: 1}: {ammo: 2, cache: 3}},
		Rows: [][]int{cells[:2], cells[2:]}, Nothing: [2]*struct{}{{}, {}},
	}
	s.Boxes.Insert(collide.Box{}, 7)
	if want, _ := json.Marshal(s); !bytes.Equal(encode(t, copied(t, s)), want) {
		t.Errorf("got  %s\nwant %s", encode(t, s), want)
	}
}

func TestATypeMayLoseAFieldUnlessItHeldASharedValue(t *testing.T) {
	p := &player{Health: 5}
	data := encode(t, &struct{ First, Second *player }{p, p})
	var first struct{ First *player }
	if err := lossless.Decode(data, &first); err != nil || first.First.Health != 5 {
		t.Errorf("got %+v, %v", first, err)
	}
	if err := lossless.Decode(data, &struct{ Second *player }{}); err == nil || !strings.Contains(err.Error(), "First") {
		t.Errorf("got %v", err)
	}
}

// What decodes is a sound value: it can be used, and copied again or refused.
func FuzzDecode(f *testing.F) {
	s, id := newShared()
	f.Add(encode(f, s))
	f.Add([]byte(`{"A":{"k":null}} [{"at":["A","k","*","Health"],"value":3},{"at":["Row"],"link":{"path":["Grid","0"],"to":9}}]`))
	f.Add([]byte(`{} [{"at":["Foes","contents"],"value":[null]},{"at":["Hero"],"bytes":"/w=="}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var s shared
		if lossless.Decode(data, &s) != nil {
			return
		}
		s.Foes.Get(id)
		s.Foes.Remove(s.Foes.Insert(collide.Box{}, nil))
		if _, err := lossless.Encode(&s, reflect.Value{}); err == nil {
			copied(t, &s)
		}
	})
}
