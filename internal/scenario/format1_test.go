package scenario

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// describe lists all that a user can see of a space but its contacts' materials, to 9 digits.
func describe(s *crater.Space) string {
	var text strings.Builder
	picture := image.NewRGBA(s.Map().Bounds())
	s.Draw(picture)
	fmt.Fprintf(&text, "map %x, picture %x\n", s.Map().Hash(), crc32.ChecksumIEEE(picture.Pix))
	for id, b := range s.Bodies() {
		pixels, _ := json.Marshal(b.Piece)
		fmt.Fprintf(&text, "body %x: pixels %x, mass %.9g at %.9g; %v %v %v %v; %v %v %v %v\n", id, crc32.ChecksumIEEE(pixels), b.Mass, b.Center,
			b.Position, b.Rotation.Axes()[0], b.Velocity, b.Spin, b.Asleep, b.Kinematic, b.Layers, b.Ignore)
	}
	for c := range s.Contacts() {
		fmt.Fprintf(&text, "contact %x %x: %.6f %.6f %.9g %.9g %v\n", c.A, c.B, c.Point, c.Normal.Add(vec(2, 2)), c.Impulse, c.Speed, c.Began)
	}
	for p := range s.Particles() {
		fmt.Fprintf(&text, "particle %v\n", p)
	}
	return text.String()
}

// firstOptions are those of shore.crater. Iron was frictionless by them, as it was listed with no friction.
func firstOptions() *crater.Options {
	return &crater.Options{
		Gravity: scenes.Gravity, SettleAfter: 5000, Anchors: terrain.Anchors{Left: true, MaxIslands: 7},
		Matter: map[terrain.Material]crater.Matter{wood: {Friction: 0.6, Density: 0.5}, iron: {Density: 4}},
		Debris: crater.Debris{Share: 0.2, Splash: 0.3, Loosen: 1, Powder: map[terrain.Material]terrain.Material{terrain.Ground: sand}},
	}
}

// firstShore is the map of shore.crater: a pond, and a long level bank.
func firstShore() *terrain.Map {
	return scenes.Shore(400, 100, terrain.Edges{}, func(p image.Point) terrain.Material {
		switch {
		case p.Y >= 90 || p.Y >= 60 && p.X >= 100:
			return terrain.Ground
		case p.Y >= 65:
			return water
		}
		return terrain.Air
	})
}

const firstFormat = "../../testdata/v1/"

// Each file must open in every later release. The text beside it is what the release that wrote it made of it.
func TestTheFirstFormatOpensWhole(t *testing.T) {
	for _, name := range []string{"collapse", "shore"} {
		s := scenes.Must(crater.Load(bytes.NewReader(scenes.Must(os.ReadFile(firstFormat+name+".crater"))), nil))
		again := scenes.Must(crater.Load(bytes.NewReader(saved(t, s, nil)), nil))
		if want := string(scenes.Must(os.ReadFile(firstFormat + name + ".txt"))); describe(s) != want || describe(again) != want {
			t.Errorf("%s opens as\n%s\nand not as\n%s", name, describe(s), want)
		}
		run(s, 200)
		if run(again, 200); s.Hash() != again.Hash() {
			t.Errorf("%s goes on differently once it has been saved again", name)
		}
	}
}

// The same options now mean friction for iron. A running game that has them must still take
// the save, with the meaning that it had, and then its own snapshots again.
func TestAGameTakesASaveOfTheFirstFormatWithItsMatter(t *testing.T) {
	g := crater.Game[int]{Space: crater.NewSpace(firstShore(), firstOptions())}
	start, world := scenes.Must(g.Snapshot()), g.Space.World()
	if err := g.Load(bytes.NewReader(scenes.Must(os.ReadFile(firstFormat+"shore.crater"))), nil); err != nil || g.State != 7 {
		t.Fatalf("the state is %d: %v", g.State, err)
	}
	run(g.Space, 100)
	slides := false
	for _, b := range g.Space.Bodies() {
		slides = slides || b.Piece.Materials[0] == iron && math.Abs(b.Velocity.X-0.5) < 0.01
	}
	if !slides || world.Bodies != g.Space.World().Bodies {
		t.Errorf("the iron slides: %v; or the world has changed", slides)
	}
	if err := g.Restore(start); err != nil || g.Space.Hash() != start.Space().Hash() {
		t.Errorf("it does not go back: %v", err)
	}
}
