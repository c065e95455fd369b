package boxes

import (
	"math"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
)

func TestTheShapeFollowsAFingerButNotAPinch(t *testing.T) {
	for _, s := range []play.Screen{{Width: 390, Height: 740, Touch: true}, {Width: 844, Height: 334, Touch: true}} {
		started, err := start(play.Setup{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		g := started.(*game)
		g.Layout(s)
		tick := func(p play.Pointer) {
			if err := g.Update(&play.Input{Pointer: p}); err != nil {
				t.Fatal(err)
			}
		}
		if !g.room.ContainsBox(g.pair.Fixed.Box()) || !g.room.Contains(g.pointer) {
			t.Errorf("%+v: the shapes are not in sight, in %v", s, g.room)
		}
		finger := g.field.Center().Add(play.V(60, -40))
		if tick(play.Pointer{At: finger, Touch: true, Held: true, Pressed: true}); g.camera.ToScreen(g.pointer).Sub(finger).Len() > 1 {
			t.Errorf("%+v: the shape is at %v", s, g.camera.ToScreen(g.pointer))
		}
		zoom, at, angle := g.camera.Zoom, g.pointer, g.angle
		tick(play.Pointer{At: g.field.Center(), Touch: true, Pinch: 1})
		tick(play.Pointer{At: g.panel.Center(), Touch: true, Held: true, Pressed: true, Moved: true, From: g.panel.Center()})
		if math.Abs(g.camera.Zoom/zoom-2) > 1e-9 || g.pointer != at || g.angle != angle {
			t.Errorf("%+v: zoom %v, and the shape at %v", s, g.camera.Zoom/zoom, g.pointer)
		}
	}
}

func TestTheShapeStaysWhenTheMouseGoesToAButton(t *testing.T) {
	for name, exit := range map[string]play.Pointer{
		"the toolbar": {At: play.V(300, 535), Away: true},
		"the panel":   {At: play.V(800, 535), Moved: true},
	} {
		started, err := start(play.Setup{Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		g := started.(*game)
		g.Layout(play.Desktop())
		tick := func(p play.Pointer) {
			if err := g.Update(&play.Input{Pointer: p}); err != nil {
				t.Fatal(err)
			}
		}
		for i := range 30 {
			tick(play.Pointer{At: play.V(300, 200), Moved: i == 0})
		}
		want := g.pair.Moving.At
		for y := 205.0; y <= 535; y += 10 {
			tick(play.Pointer{At: play.V(300, y), Moved: true})
		}
		if g.pair.Moving.At == want {
			t.Fatal("the shape does not follow the mouse")
		}
		for range 30 {
			tick(exit)
		}
		if g.pair.Moving.At != want {
			t.Errorf("on the way to %s the shape went from %v to %v", name, want, g.pair.Moving.At)
		}
	}
}
