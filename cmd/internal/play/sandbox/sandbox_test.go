package sandbox

import (
	"bytes"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

var phone = play.Screen{Width: 390, Height: 692, Touch: true}

type rig struct {
	*game
	t *testing.T
}

func open(t *testing.T, s play.Screen) *rig {
	r := &rig{t: t}
	g, err := start(play.Setup{Seed: 1, Replace: func(next play.Game) { r.game = next.(*game) }})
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
		if shown := r.camera.Visible(r.window.Rect()); !shown.Inset(2).In(r.level.Map.Bounds()) || shown.Dy() < r.level.Focus.Dy()*3/4 {
			t.Errorf("%v: the window shows %v", s, shown)
		}
	}
}

func TestEveryToolWorksByTouch(t *testing.T) {
	for i, tool := range tools {
		r := open(t, phone)
		onKeep := r.camera.ToScreen(collide.BoxFromRect(r.level.Focus).Center())
		r.tapButton(i)
		if r.tool != rules.Blast+rules.Tool(i) || r.frames() > 0 {
			t.Fatalf("%s: its button chose tool %d, and made %d frames", tool.name, r.tool, r.frames())
		}
		r.swipe(onKeep, onKeep.Add(play.V(30, -60)))
		if r.frames() == 0 {
			t.Errorf("%s did nothing", tool.name)
		}
		if r.send(play.Input{Held: play.Actions(0).With(rewind)}); r.world.Awake() > 0 || r.world.Space.ParticleCount() > 0 {
			t.Errorf("the slider did not undo %s", tool.name)
		}
	}
}

func TestPinchZoomsAndDoesNotBlast(t *testing.T) {
	r := open(t, phone)
	at, zoom := r.window.Center(), r.camera.Zoom
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Touch: true, Pressed: true, Held: true}})
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Touch: true, Cancelled: true}})
	r.send(play.Input{Pointer: play.Pointer{From: at, At: at, Touch: true, Pinch: 1}})
	if r.frames() > 0 || r.camera.Zoom != 2*zoom {
		t.Errorf("%d frames, and the zoom went from %v to %v", r.frames(), zoom, r.camera.Zoom)
	}
}

func TestNextSceneKeepsTheTool(t *testing.T) {
	r := open(t, phone)
	r.tapButton(2)
	r.tapButton(len(tools))
	r.send(play.Input{Pressed: play.Actions(0).With(nextScene)})
	if r.level.Name != "Dam" || r.tool != rules.Build || r.size != rules.Large {
		t.Errorf("%s, with tool %d at size %d", r.level.Name, r.tool, r.size)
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
	picture, keep := exporter.Picture(), collide.BoxFromRect(r.level.Focus).Center().Pixel()
	if red, _, blue, _ := picture.At(keep.X, keep.Y).RGBA(); m.Material(keep.X, keep.Y) != rules.Stone || red < blue {
		t.Error("the keep is missing")
	}
	if _, _, _, alpha := picture.At(0, 0).RGBA(); alpha != 0xffff {
		t.Error("the sky is missing")
	}
}
