package ebitenview_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/internal/testkit/windowtest"
	"github.com/crater2d/crater/terrain"
)

func TestDrawSpriteLooksLikeAStamp(t *testing.T) {
	needGame(t)
	disc := must(bitmap.FromShape(bitmap.Disc(image.Pt(-10, 5), 40)))
	debris := must(speckled(400, 400).Blast(terrain.Blast{Center: image.Pt(250, 250), Radius: 40, Debris: true})).Debris
	for name, p := range map[string]*terrain.Piece{
		"with colours":    debris,
		"without":         {Mask: disc, Materials: []terrain.Material{terrain.Rock}},
		"too few of them": {Mask: disc, Colors: speckled(20, 20).Image(image.Rect(0, 0, 20, 20))},
	} {
		m, offset := must(terrain.New(400, 400, nil)), image.Pt(70, 60)
		sprite := ebitenview.NewSprite(ebitenview.New(m, nil), p)
		got := shot(m.Bounds(), func(dst *ebiten.Image) {
			sprite.Draw(dst, ebitenview.Camera{}, ebitenview.Pose{Offset: collide.VecFromPoint(offset)})
		})
		must(m.Stamp(terrain.Stamp{Piece: p, Offset: offset}))
		if string(got.Pix) != string(pictureOf(m).Pix) {
			t.Errorf("a piece %s looks different when stamped", name)
		}
	}
}

func TestDrawSpriteTurnsWithoutSeams(t *testing.T) {
	needGame(t)
	// It is longer than any texture, and its far end is what shows.
	bar := collide.BoxFromRect(image.Rect(-20000, -30, 20000, 30))
	piece := &terrain.Piece{Mask: must(bitmap.FromShape(bitmap.Rect(bar.Rect())))}
	sprite := ebitenview.NewSprite(ebitenview.New(speckled(1, 1), nil), piece)
	pose := ebitenview.Pose{Offset: vec(13.4, -900), Rotation: collide.NewRotation(0.7)}
	pose.ColorScale.ScaleAlpha(0.5) // Tiles that overlapped would show darker.
	camera := ebitenview.Camera{Zoom: 0.9}.Place(pose.Rotation.Apply(vec(19812, 0)).Add(pose.Offset), vec(150, 150))
	got := shot(image.Rect(0, 0, 300, 300), func(dst *ebiten.Image) { sprite.Draw(dst, camera, pose) })

	inner, outer := bar.Rotate(pose.Rotation).Translate(pose.Offset), bar.Rotate(pose.Rotation).Translate(pose.Offset)
	inner.Half, outer.Half = inner.Half.Sub(vec(1, 1)), outer.Half.Add(vec(1, 1))
	for i := range 300 * 300 {
		x, y := i%300, i/300
		at, alpha := camera.ToMap(vec(float64(x)+0.5, float64(y)+0.5)), got.RGBAAt(x, y).A
		if inner.Contains(at) && (alpha < 127 || alpha > 128) || !outer.Contains(at) && alpha != 0 {
			t.Fatalf("(%d, %d) has alpha %d", x, y, alpha)
		}
	}
}

func TestDrawSpriteOfNothing(t *testing.T) {
	needGame(t)
	view, dot := ebitenview.New(speckled(1, 1), nil), must(bitmap.FromShape(bitmap.Disc(image.Point{}, 9)))
	got := shot(image.Rect(0, 0, 20, 20), func(dst *ebiten.Image) {
		for _, p := range []*terrain.Piece{nil, {}, {Mask: new(bitmap.Mask)}} {
			ebitenview.NewSprite(view, p).Draw(dst, ebitenview.Camera{}, ebitenview.Pose{})
		}
		sprite := ebitenview.NewSprite(view, &terrain.Piece{Mask: dot})
		sprite.Draw(dst, ebitenview.Camera{Zoom: -1}, ebitenview.Pose{})
		sprite.Draw(dst, ebitenview.Camera{}, ebitenview.Pose{Offset: vec(math.NaN(), 0)})
		sprite.Draw(dst, ebitenview.Camera{}, ebitenview.Pose{Rotation: collide.NewRotation(math.Inf(1))})
	})
	if coverage(got) != 0 {
		t.Error("something was drawn")
	}
}

func TestDrawOverlay(t *testing.T) {
	needGame(t)
	m := must(terrain.New(100, 100, nil))
	since := m.Revision()
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 30, 100, 100))}))
	box, part := collide.BoxFromRect(image.Rect(20, 20, 40, 40)), image.Rect(15, 15, 45, 45)
	for name, c := range map[string]struct {
		add     func(*ebitenview.Overlay)
		on, off collide.Vec
	}{
		"line":    {func(o *ebitenview.Overlay) { o.AddLine(box.Min, box.Max, nil) }, vec(30, 30), vec(43, 43)},
		"box":     {func(o *ebitenview.Overlay) { o.AddBox(box, nil) }, vec(40, 30), vec(30, 30)},
		"rotated": {func(o *ebitenview.Overlay) { o.AddRotatedBox(box.Rotate(collide.NewRotation(math.Pi/4)), nil) }, vec(37, 37), vec(40, 40)},
		"group":   {func(o *ebitenview.Overlay) { o.AddGroup(collide.NewGroup(box, box.Translate(vec(5, 5))), nil) }, vec(45, 35), vec(32, 32)},
		"circle":  {func(o *ebitenview.Overlay) { o.AddCircle(collide.Circle{Center: vec(30, 30), Radius: 10}, nil) }, vec(24, 38), vec(30, 30)},
		"normal":  {func(o *ebitenview.Overlay) { o.AddNormal(vec(30, 30), vec(9, 0), nil) }, vec(33, 30), vec(37, 30)},
		"outline": {func(o *ebitenview.Overlay) { o.AddOutlines(m, part, nil) }, vec(30, 30), vec(46, 40)},
		"normals": {func(o *ebitenview.Overlay) { o.AddSmoothNormals(m, part, 1, nil) }, vec(30.5, 27), vec(30.5, 33)},
		"changes": {func(o *ebitenview.Overlay) { o.AddChanges(m, since, nil) }, vec(30, 30), vec(30, 20)},
	} {
		var overlay ebitenview.Overlay
		overlay.AddCircle(collide.Circle{Center: c.off, Radius: 0.5}, nil)
		overlay.Clear()
		overlay.AddBox(collide.Box{Min: c.off, Max: c.off.Sub(vec(1, 1))}, nil)
		overlay.AddLine(c.off, vec(math.NaN(), 0), nil)
		c.add(&overlay)
		camera := ebitenview.Camera{Position: vec(10, 10), Zoom: 3}
		got := shot(image.Rect(0, 0, 128, 128), func(dst *ebiten.Image) { overlay.Draw(dst, camera) })
		near := func(p collide.Vec) int {
			return windowtest.Count(got, collide.BoxFromCenter(camera.ToScreen(p), vec(1.5, 1.5)).Rect(), color.NRGBA{255, 0, 255, 255}, 110)
		}
		if near(c.on) == 0 || near(c.off) != 0 {
			t.Errorf("%s: %d pixels at %v, and %d at %v", name, near(c.on), c.on, near(c.off), c.off)
		}
	}
}
