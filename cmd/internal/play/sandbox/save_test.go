package sandbox

import (
	"bytes"
	"errors"
	"image"
	"io"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) press(a play.Action) { r.send(play.Input{Pressed: play.Actions(0).With(a)}) }

func (r *rig) wait(ticks int) {
	for range ticks {
		r.send(play.Input{})
	}
}

func (r *rig) zoomIn(at collide.Vec) {
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Touch: true, Pinch: 1}})
}

func (r *rig) file() []byte {
	var file bytes.Buffer
	r.check(r.Save(&file))
	return file.Bytes()
}

// openFile does as the shell does, which lays a game out for the desktop first.
func openFile(t *testing.T, file []byte, s play.Screen) *rig {
	r := &rig{t: t}
	m, _, err := level.Read(bytes.NewReader(file), nil, nil)
	r.check(err)
	scene, err := Reopen(file)
	r.check(err)
	if scene == nil {
		scene = new(Scene())
	}
	g, err := scene.Start(play.Setup{Seed: 77, Level: m})
	r.check(err)
	r.game = g.(*game)
	r.Layout(play.Desktop())
	r.Layout(s)
	return r
}

func oldSave(t *testing.T) []byte {
	file, err := os.ReadFile("testdata/afde057.crater")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// wreck plays the demo until bodies and debris are in the air.
func (r *rig) wreck() {
	for range 600 {
		if r.send(play.Input{Demo: true}); r.world.Awake() > 0 && r.world.Space.ParticleCount() > 0 {
			return
		}
	}
	r.t.Fatal("nothing flew")
}

func pixels(picture image.Image) []byte {
	if own, ok := picture.(*image.NRGBA); ok {
		return own.Pix
	}
	return picture.(*image.RGBA).Pix
}

func TestASaveOpensAsItWasLeft(t *testing.T) {
	for name, leave := range map[string]func(*testing.T) *rig{
		"a castle in mid-fall": func(t *testing.T) *rig {
			r := open(t, phone)
			r.wreck()
			return r
		},
		"a dam, paused and zoomed": func(t *testing.T) *rig {
			r := openWith(t, phone, play.Setup{Seed: 2})
			r.wreck()
			for _, a := range []play.Action{pause, outlines, stress, resize, firstTool + 3, firstTool + 3} {
				r.press(a)
			}
			r.zoomIn(play.V(60, 400))
			return r
		},
		"a rewound car that tows a burning crate": func(t *testing.T) *rig {
			r := openPicture(t)
			for _, use := range []struct {
				name     string
				from, to collide.Vec
			}{
				{"Car", play.V(90, 104), play.V(90, 104)}, {"Crate", play.V(30, 108), play.V(30, 108)},
				{"Rope", play.V(36, 108), play.V(72, 104)}, {"Fire", play.V(24, 104), play.V(24, 104)},
			} {
				r.pick(use.name)
				r.swipe(r.camera.ToScreen(use.from), r.camera.ToScreen(use.to))
			}
			for range 20 {
				r.send(play.Input{Held: play.Actions(0).With(driveRight)})
			}
			if joints := len(maps.Collect(r.world.Space.Joints())); joints != 3 || r.level.Map.Count(terrain.Only(stock.Fire)) == 0 {
				t.Fatalf("%d joints, or no fire", joints)
			}
			r.send(play.Input{Held: play.Actions(0).With(back)})
			return r
		},
		"a player's level with a falling crate": func(t *testing.T) *rig {
			r := openFile(t, oldSave(t), phone)
			r.press(firstTool + 5)
			at := r.camera.ToScreen(play.V(60, 12))
			r.swipe(at, at)
			if r.wait(3); r.world.Awake() != 1 {
				t.Fatalf("%d bodies are falling", r.world.Awake())
			}
			return r
		},
	} {
		t.Run(name, func(t *testing.T) {
			left := leave(t)
			// Twice, as what was opened must save whole too.
			opened := openFile(t, openFile(t, left.file(), phone).file(), phone)
			saved := left.world.Space.Hash()
			if opened.world.Space.Hash() != saved || !bytes.Equal(pixels(opened.Picture()), pixels(left.Picture())) {
				t.Fatal("the space or its picture differs")
			}
			if got, want := opened.camera.Visible(opened.window.Rect()), left.camera.Visible(left.window.Rect()); got != want {
				t.Errorf("the window shows %v, want %v", got, want)
			}
			if opened.world.Stopped() != left.world.Stopped() || opened.choice() != left.choice() || opened.stress != left.stress || opened.size != left.size || opened.outlines != left.outlines {
				t.Errorf("stopped is %v, with tool %d at size %d, and outlines %v", opened.world.Stopped(), opened.choice().tool, opened.size, opened.outlines)
			}
			for _, r := range []*rig{left, opened} {
				if r.world.Stopped() {
					r.press(pause)
				}
				r.wait(30)
			}
			if got := opened.world.Space.Hash(); got != left.world.Space.Hash() || got == saved {
				t.Error("it did not go on as the original did")
			}
			if opened.press(reset); opened.world.Space.Hash() != saved {
				t.Error("Reset did not return to the saved moment")
			}
		})
	}
}

func TestTheViewOutlastsANoticeAndATurn(t *testing.T) {
	r := open(t, phone)
	r.zoomIn(play.V(60, 600))
	want := r.camera.Visible(r.window.Rect())
	for _, s := range []play.Screen{{Width: 390, Height: 380}, {Width: 844, Height: 335}, phone} {
		r.Layout(s)
	}
	if got := r.camera.Visible(r.window.Rect()); got != want {
		t.Errorf("the window shows %v, want %v", got, want)
	}
}

func TestTheDemoOfASaveEndsOnIt(t *testing.T) {
	left := openFile(t, oldSave(t), phone)
	left.press(firstTool + 5)
	left.swipe(left.window.Center(), left.window.Center())
	r := openFile(t, left.file(), phone)
	for first, ticks := r.world, 0; r.world == first; ticks++ {
		if r.send(play.Input{Demo: true}); ticks > 2000 {
			t.Fatal("the demo does not end")
		}
	}
	want := left.world.Space.Snapshot().Space()
	if want.Step(); r.world.Space.Hash() != want.Hash() {
		t.Error("it started again on something else")
	}
}

// The file is a yard of 96 × 64 with a crate and some water, as release afde057 saved it.
func TestAnOldSaveOpens(t *testing.T) {
	r := openFile(t, oldSave(t), phone)
	r.wait(30)
	m := r.world.Space.Map()
	for material, want := range map[terrain.Material]int{terrain.Ground: 736, terrain.Rock: 624, stock.Wood: 400, stock.Water: 310} {
		if got := m.Count(terrain.Only(material)); got != want {
			t.Errorf("%d pixels of material %d, want %d", got, material, want)
		}
	}
	if m.Bounds() != image.Rect(0, 0, 96, 64) || m.Material(30, 42) != stock.Wood {
		t.Errorf("the map is %v, or its crate has moved", m.Bounds())
	}
}

// The file is the same yard, paused while another crate falls. It must open in every later release.
func TestAStoredSceneOpens(t *testing.T) {
	file, err := os.ReadFile("testdata/whole-scene.crater")
	if err != nil {
		t.Fatal(err)
	}
	r := openFile(t, file, phone)
	if !r.world.Paused || !r.outlines || r.choice().tool != rules.DropCrate || r.size != rules.Large || *r.steered != (viewpoint{play.V(48, 27.25), 8}) {
		t.Errorf("paused is %v, with outlines %v, tool %d at size %d, and the view %v", r.world.Paused, r.outlines, r.choice().tool, r.size, r.steered)
	}
	if r.world.Awake() != 1 {
		t.Errorf("%d bodies are awake", r.world.Awake())
	}
	for _, b := range r.world.Space.Bodies() {
		if b.Position.Sub(play.V(60, 13.2375)).Len() > 1e-9 || b.Velocity.Sub(play.V(0, 0.6)).Len() > 1e-9 {
			t.Errorf("the crate is at %v, with velocity %v", b.Position, b.Velocity)
		}
		if b.Piece.Materials[0] != stock.Wood || r.level.Map.Count(terrain.Only(stock.Water)) != 310 {
			t.Error("the crate is not of wood that burns, or the water is not stock's")
		}
	}
}

func TestABadSaveIsRefused(t *testing.T) {
	r := openFile(t, oldSave(t), phone)
	whole := r.file()
	if _, err := Reopen(whole[:len(whole)-100]); !errors.Is(err, terrain.ErrDamaged) {
		t.Errorf("a save that is cut short gives %v", err)
	}

	rest := bytes.NewReader(whole)
	_, err := terrain.Load(rest, nil)
	r.check(err)
	flat := whole[:len(whole)-rest.Len()]
	space := func(width int, materials map[terrain.Material]terrain.Substance) *crater.Space {
		m, err := terrain.New(width, 64, &terrain.Options{Materials: materials})
		r.check(err)
		return crater.NewSpace(m, nil)
	}
	wide, err := encodeLayer(image.NewNRGBA(image.Rect(0, 0, 40000, 1)))
	r.check(err)
	for want, spoil := range map[string]func(*crater.Game[savedState]){
		"not the size of its level": func(g *crater.Game[savedState]) { g.Space = space(97, rules.Terrain().Materials) },
		"focus is off the map":      func(g *crater.Game[savedState]) { g.State.Focus = image.Rectangle{} },
		"unknown size 9":            func(g *crater.Game[savedState]) { g.State.Size = 9 },
		"its sky: 40000 × 1":        func(g *crater.Game[savedState]) { g.State.Sky = wide },
		"its back walls: ":          func(g *crater.Game[savedState]) { g.State.Own = false },
	} {
		var game crater.Game[savedState]
		r.check(game.Load(io.NewSectionReader(rest, int64(len(flat)), int64(rest.Len())), nil))
		spoil(&game)
		file := bytes.NewBuffer(bytes.Clone(flat))
		r.check(game.Save(file, nil))
		if _, err := Reopen(file.Bytes()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
