package ebitenview_test

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

func TestCameraMethodsAgree(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		point := func(name string) collide.Vec {
			return vec(rapid.Float64Range(-5000, 5000).Draw(t, name), rapid.Float64Range(-5000, 5000).Draw(t, name))
		}
		p, on := point("p"), point("on")
		c := ebitenview.Camera{Zoom: rapid.Float64Range(0.01, 50).Draw(t, "zoom")}.Place(p, on)
		if off := c.ToScreen(p).Sub(on); max(math.Abs(off.X), math.Abs(off.Y)) > 0.5001 {
			t.Errorf("Place misses by %v", off)
		}
		if back := c.ToMap(c.ToScreen(p)); back.Sub(p).Len() > 1e-6 {
			t.Errorf("%v comes back as %v", p, back)
		}
		g := c.GeoM()
		if got := vec(g.Apply(p.X, p.Y)); got.Sub(c.ToScreen(p)).Len() > 1e-6 {
			t.Errorf("GeoM gives %v, and ToScreen %v", got, c.ToScreen(p))
		}
		if screen := collide.BoxFromCenter(on, vec(1, 1)).Rect(); !collide.BoxFromRect(c.Visible(screen)).Contains(p) {
			t.Errorf("%v is not in %v", p, c.Visible(screen))
		}
	})
}

func TestFitAndClamp(t *testing.T) {
	area, screen := image.Rect(0, 0, 1000, 100), image.Rect(100, 0, 500, 400)
	for _, c := range []struct {
		camera ebitenview.Camera
		want   image.Rectangle
	}{
		{ebitenview.Fit(area, screen), image.Rect(0, -450, 1000, 550)},
		{ebitenview.Fit(image.Rectangle{}, screen), screen},
		{ebitenview.Camera{Position: vec(-900, 7)}.Clamp(area, screen), image.Rect(0, -150, 400, 250)},
		{ebitenview.Camera{Position: vec(5000, 5000), Zoom: 8}.Clamp(area, screen), image.Rect(950, 50, 1000, 100)},
		{ebitenview.Camera{Position: vec(200.5, 10), Zoom: 8}.Clamp(area, screen), image.Rect(213, 10, 263, 60)},
	} {
		if got := c.camera.Visible(screen); got != c.want {
			t.Errorf("%+v shows %v, want %v", c.camera, got, c.want)
		}
	}
}
