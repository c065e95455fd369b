package play

import (
	"image"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

func TestNumber(t *testing.T) {
	for n, want := range map[int]string{0: "0", 999: "999", 1000: "1,000", -100: "-100", -123456: "-123,456", 1234567: "1,234,567"} {
		if got := Number(n); got != want {
			t.Errorf("%d is %q", n, got)
		}
	}
}

func TestWrap(t *testing.T) {
	var f Font
	if got := f.Wrap("one two  three\nfour a", f.Width("one two")+1); !slices.Equal(got, []string{"one two", "three", "four a"}) {
		t.Errorf("%q", got)
	}
}

func TestCamerasCompose(t *testing.T) {
	window, world := ebitenview.Camera{Position: V(-30, 5), Zoom: 2}, ebitenview.Camera{Position: V(100, 40), Zoom: 1.5}
	p := V(123, 77)
	if got, want := (Canvas{camera: window}).Through(world).camera.ToScreen(p), window.ToScreen(world.ToScreen(p)); got != want {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestEffectsAreBoundedAndDieAway(t *testing.T) {
	m, err := terrain.New(200, 200, &terrain.Options{MaterialAt: func(int, int) terrain.Material { return terrain.Ground }})
	if err != nil {
		t.Fatal(err)
	}
	change, err := m.Blast(terrain.Blast{Center: image.Pt(100, 100), Radius: 60, Debris: true})
	if err != nil {
		t.Fatal(err)
	}
	var e Effects
	e.Debris(nil, V(0, 0))
	for range 50 {
		e.Debris(change.Debris, V(100, 100))
		e.Explosion(V(100, 100), 60)
	}
	still := ebitenview.Camera{}
	if e.Update(m); len(e.particles) != maxParticles || e.Shaken(still) == still {
		t.Errorf("%d particles, and the camera at %v", len(e.particles), e.Shaken(still))
	}
	for range 120 {
		e.Update(m)
	}
	if len(e.particles) != 0 || e.Shaken(still) != still {
		t.Errorf("%d particles are left, and the camera is at %v", len(e.particles), e.Shaken(still))
	}
}

func TestALongWordIsBrokenAndTooManyLinesAreCut(t *testing.T) {
	var f Font
	word := strings.Repeat("naïve", 40)
	whole, cut := f.Wrap(word, 100), f.WrapTo(word, 100, 3)
	if strings.Join(whole, "") != word || len(cut) != 3 || !strings.HasSuffix(cut[2], "…") {
		t.Errorf("%q and %q", whole, cut)
	}
	for _, line := range slices.Concat(whole, cut) {
		if f.Width(line) > 100 || !utf8.ValidString(line) {
			t.Errorf("%q is %v wide", line, f.Width(line))
		}
	}
}

func TestTextIsNeverTooSmallToRead(t *testing.T) {
	stage := Canvas{camera: ebitenview.Camera{Zoom: 3}, unit: 3}
	for _, c := range []struct{ size, zoom, want float64 }{{14, 1, 42}, {9, 1, 36}, {20, 0.25, 36}, {14, 2, 84}} {
		if got := stage.Through(ebitenview.Camera{Zoom: c.zoom}).face(Font{Size: c.size}).Size; got != c.want {
			t.Errorf("size %v at zoom %v is %v pixels, want %v", c.size, c.zoom, got, c.want)
		}
	}
}
