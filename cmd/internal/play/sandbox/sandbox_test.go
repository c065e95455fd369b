package sandbox

import (
	"bytes"
	"image"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

var phone = play.Screen{Width: 390, Height: 692, Touch: true}

type rig struct {
	*game
	t *testing.T
}

// inKeep is a point of the castle's keep, in the map.
var inKeep = play.V(416, 590)

func open(t *testing.T, s play.Screen) *rig { return openWith(t, s, play.Setup{Seed: 1}) }

// openPicture starts on a sprite of 18 × 18.
func openPicture(t *testing.T) *rig {
	m, err := terrain.FromImage(rules.Crate(image.Rect(0, 0, 18, 18)).Colors, nil)
	if err != nil {
		t.Fatal(err)
	}
	return openWith(t, phone, play.Setup{Level: m})
}

func openWith(t *testing.T, s play.Screen, setup play.Setup) *rig {
	r := &rig{t: t}
	setup.Replace = func(next play.Game) {
		r.game = next.(*game)
		r.Layout(s)
	}
	g, err := start(setup)
	if err != nil {
		t.Fatal(err)
	}
	r.game = g.(*game)
	r.Layout(s)
	return r
}

func (r *rig) send(in play.Input) {
	if err := r.Update(&in); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) swipe(from, to collide.Vec) {
	r.send(play.Input{Pointer: play.Pointer{From: from, At: from, Touch: true, Pressed: true, Held: true}})
	r.send(play.Input{Pointer: play.Pointer{From: from, At: to, Touch: true, Held: true, Moved: true}})
	r.send(play.Input{Pointer: play.Pointer{From: from, At: to, Touch: true, Released: true}})
}

func (r *rig) tapButton(i int) { r.swipe(r.buttons[i].Center(), r.buttons[i].Center()) }

func (r *rig) frames() int {
	_, length := r.world.Timeline()
	return length
}

func TestLayoutSuitsEveryScreen(t *testing.T) {
	r := open(t, phone)
	for _, s := range []play.Screen{phone, {Width: 320, Height: 420}, {Width: 844, Height: 335}, {Width: 568, Height: 216}, play.Desktop()} {
		r.Layout(s)
		for _, box := range r.buttons {
			if min(box.Size().X, box.Size().Y) < play.MinTarget || !s.Box().ContainsBox(box) || box.Overlaps(r.window) {
				t.Errorf("%v: a button is %v", s, box)
			}
		}
		for i := range shelves {
			_, cells := r.tray(i)
			for _, box := range cells {
				if min(box.Size().X, box.Size().Y) < play.MinTarget || !s.Box().ContainsBox(box) {
					t.Errorf("%v: a button of tray %d is %v", s, i, box)
				}
			}
		}
		if shown := r.camera.Visible(r.window.Rect()); !shown.Inset(2).In(r.level.Map.Bounds()) || shown.Dy() < r.level.Focus.Dy()*3/4 {
			t.Errorf("%v: the window shows %v", s, shown)
		}
	}
}

// pick takes a choice by touch.
func (r *rig) pick(name string) {
	for i, s := range shelves {
		for j, c := range s.choices {
			if c.name != name {
				continue
			}
			if r.tapButton(i); r.trayOpen {
				_, cells := r.tray(i)
				r.swipe(cells[j].Center(), cells[j].Center())
			}
		}
	}
	if r.choice().name != name || r.trayOpen {
		r.t.Fatalf("asked for %s, and got %s; the tray is open: %v", name, r.choice().name, r.trayOpen)
	}
}

func TestEveryToolWorksByTouch(t *testing.T) {
	r := open(t, phone)
	onKeep, whole := r.camera.ToScreen(inKeep), r.world.Space.Hash()
	for _, s := range shelves {
		for _, c := range s.choices {
			if r.pick(c.name); r.world.Space.Hash() != whole && r.frames() > 0 {
				t.Fatalf("picking %s touched the scene", c.name)
			}
			from, to := onKeep, onKeep.Add(play.V(45, -130))
			if c.tool == rules.Pin {
				to = from
			} else if s.name == "Drop" || s.name == "Pour" {
				from = to
			}
			r.swipe(from, to)
			if position, _ := r.world.Timeline(); position == 0 {
				t.Errorf("%s did nothing", c.name)
			}
			if r.send(play.Input{Held: play.Actions(0).With(rewind)}); r.world.Awake() > 0 || r.world.Space.ParticleCount() > 0 {
				t.Errorf("the slider did not undo %s", c.name)
			}
			whole = r.world.Space.Hash()
		}
	}
}

func TestAClickOnTheTrayDoesNotReachTheMap(t *testing.T) {
	r := openFile(t, oldSave(t), play.Desktop())
	r.press(pause)
	r.tapButton(3)
	_, cells := r.tray(3)
	at := cells[2].Center()
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Pressed: true, Held: true}})
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Held: true}})
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Released: true}})
	if r.choice().name != "Oil" || r.frames() > 0 {
		t.Errorf("it picked %s, and made %d frames", r.choice().name, r.frames())
	}
	if r.press(firstTool + 3); r.choice().name != "Lava" {
		t.Errorf("the key went on to %s", r.choice().name)
	}
}

func TestAPedalDrivesAndDoesNotBlast(t *testing.T) {
	r := openPicture(t)
	r.pick("Car")
	at := r.camera.ToScreen(play.V(50, 100))
	r.swipe(at, at)
	r.pick("Blast")
	from, _ := r.world.Vehicle()
	pedal := r.pedals()[1].Center()
	for i := range 40 {
		r.send(play.Input{Pointer: play.Pointer{From: pedal, At: pedal, Touch: true, Pressed: i == 0, Held: i < 39, Released: i == 39}})
	}
	if to, _ := r.world.Vehicle(); to.X < from.X+25 || r.tried[rules.Blast] {
		t.Errorf("the car went from %v to %v; blasted: %v", from, to, r.tried[rules.Blast])
	}
}

func TestAPictureIsRemadeInEachSolid(t *testing.T) {
	r := openPicture(t)
	for _, want := range []terrain.Material{stock.Stone, stock.Wood, stock.Glass, terrain.Ground} {
		if r.press(nextSolid); r.level.Map.Count(terrain.Only(want)) != 18*18 {
			t.Errorf("it is not of material %d", want)
		}
	}
}

func TestPinchZoomsAndDoesNotBlast(t *testing.T) {
	r := openPicture(t)
	at, zoom := r.window.Center(), r.camera.Zoom
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Touch: true, Pressed: true, Held: true}})
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Touch: true, Cancelled: true}})
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Touch: true, Pinch: 1}})
	if r.tried[rules.Blast] || r.camera.Zoom != 2*zoom {
		t.Errorf("blasted: %v, and the zoom went from %v to %v", r.tried[rules.Blast], zoom, r.camera.Zoom)
	}
}

func TestNextSceneKeepsTheTool(t *testing.T) {
	r := open(t, phone)
	r.tapButton(2)
	r.tapButton(len(shelves))
	r.send(play.Input{Pressed: play.Actions(0).With(nextScene)})
	if r.level.Name != "Dam" || r.choice().tool != rules.Build || r.size != rules.Large {
		t.Errorf("%s, with tool %d at size %d", r.level.Name, r.choice().tool, r.size)
	}
}

func TestExportsHoldTheBodiesAsTerrain(t *testing.T) {
	r := open(t, phone)
	var exporter play.Exporter = r.game
	var file bytes.Buffer
	if err := exporter.Save(&file); err != nil {
		t.Fatal(err)
	}
	m, err := terrain.Load(&file, nil)
	if err != nil {
		t.Fatal(err)
	}
	picture, keep := exporter.Picture(), inKeep.Pixel()
	if red, _, blue, _ := picture.At(keep.X, keep.Y).RGBA(); m.Material(keep.X, keep.Y) != stock.Stone || red < blue {
		t.Error("the keep is missing")
	}
	if _, _, _, alpha := picture.At(0, 0).RGBA(); alpha != 0xffff {
		t.Error("the sky is missing")
	}
}
