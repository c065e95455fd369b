package ebitenview_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/windowtest"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

func TestDrawSpaceLooksTheSameOnceAPieceIsLifted(t *testing.T) {
	needGame(t)
	s := crater.NewSpace(must(terrain.FromImage(speckled(200, 100).Image(image.Rect(0, 0, 200, 100)), nil)), nil)
	view, want := ebitenview.NewSpaceView(s, nil), pictureOf(s.Map())
	draw := func(dst *ebiten.Image) { view.Draw(dst, ebitenview.Camera{}) }
	whole := s.Snapshot()
	id := must(s.Lift(s.Map().CopyPiece(must(bitmap.FromShape(bitmap.Disc(image.Pt(70, 40), 30))))))
	if got := shot(want.Rect, draw); string(got.Pix) != string(want.Pix) {
		t.Error("the body does not fill its hole")
	}
	withBody := view.Stats()
	if s.Remove(id); shot(want.Rect, draw).RGBAAt(70, 40).A != 0 {
		t.Error("a body that was removed still shows")
	}
	if err := s.Restore(whole); err != nil {
		t.Fatal(err)
	}
	for range 240 {
		shot(want.Rect, draw)
	}
	if now := view.Stats(); now.TextureBytes >= withBody.TextureBytes || now.UploadedBytes < withBody.UploadedBytes {
		t.Errorf("the view cost %+v with the body, and %+v long after it", withBody, now)
	}
}

func TestDrawSpaceKeepsOnePictureOfABurningBody(t *testing.T) {
	needGame(t)
	s := scenes.Bonfire(4, stock.Options())
	view, first := ebitenview.NewSpaceView(s, nil), 0
	for step := range 30 {
		s.Step()
		if shot(s.Map().Bounds(), func(dst *ebiten.Image) { view.Draw(dst, ebitenview.Camera{}) }); step == 0 {
			first = int(view.Stats().TextureBytes)
		}
	}
	if now := int(view.Stats().TextureBytes); now > first {
		t.Errorf("its textures have grown from %d bytes to %d", first, now)
	}
}

func TestDrawSpaceTurnsABodyAboutItsCentreOfMass(t *testing.T) {
	needGame(t)
	s := crater.NewSpace(scenes.Floor(100, 100, 100), &crater.Options{Matter: map[terrain.Material]crater.Matter{3: {Density: 9}}})
	hammer := scenes.Block(40, 10)
	for i := range 400 {
		hammer.Materials = append(hammer.Materials, []terrain.Material{3, 1, 1, 1}[i%40/10])
	}
	b, _ := s.Body(must(s.Add(crater.Body{Piece: hammer, Position: vec(50, 50), Rotation: collide.NewRotation(math.Pi / 2)})))
	got := shot(s.Map().Bounds(), func(dst *ebiten.Image) { ebitenview.NewSpaceView(s, nil).Draw(dst, ebitenview.Camera{}) })
	for i := range 100 * 100 {
		p := b.ToPiece(vec(float64(i%100)+0.5, float64(i/100)+0.5)).Pixel()
		if shows := got.RGBAAt(i%100, i/100).A > 128; shows != hammer.Mask.Get(p.X, p.Y) {
			t.Fatalf("(%d, %d) is wrong", i%100, i/100)
		}
	}
}

func TestDrawSpaceOverlayShowsSleepAndContacts(t *testing.T) {
	needGame(t)
	s, _ := scenes.Tower(2, &crater.Options{Gravity: scenes.Gravity})
	shows := func(c color.RGBA) bool {
		var overlay ebitenview.Overlay
		overlay.AddSpace(s, s.Map().Bounds())
		got := shot(image.Rect(0, 0, 400, 100), func(dst *ebiten.Image) { overlay.Draw(dst, ebitenview.Camera{Position: vec(150, 25), Zoom: 2.03}) })
		for i := range 400 * 100 {
			if got.RGBAAt(i%400, i/400) == c {
				return true
			}
		}
		return false
	}
	green, grey, red := color.RGBA{0x30, 0xe0, 0x50, 0xff}, color.RGBA{0xb0, 0xb0, 0xb0, 0xff}, color.RGBA{0xff, 0x30, 0x30, 0xff}
	if s.Step(); !shows(green) || !shows(red) || shows(grey) {
		t.Error("the tower does not look awake")
	}
	for range 100 {
		s.Step()
	}
	if shows(green) || shows(red) || !shows(grey) {
		t.Error("the tower does not look asleep")
	}
}

func TestDrawOverlayShowsJointsAndEachCornerOfAContact(t *testing.T) {
	needGame(t)
	const zoom = 4
	s := crater.NewSpace(scenes.Floor(200, 100, 90), &crater.Options{Gravity: scenes.Gravity, NoSleep: true})
	crate := scenes.Must(s.Add(crater.Body{Piece: scenes.Block(40, 20), Position: vec(100, 80)}))
	scenes.Must(s.Join(crater.Joint{Kind: crater.Link, Rope: true, Length: 200, B: crate, AtA: vec(100, -50), AtB: vec(100, 72)}))
	scenes.Must(s.Join(crater.Joint{Kind: crater.Slider, B: scenes.Must(s.Add(crater.Body{Piece: scenes.Block(8, 8), Position: vec(30, 30)})), AtA: vec(30, 30), Axis: vec(1, 0), Limits: crater.Limits{Min: -10, Max: 30}}))
	for range 5 {
		s.Step()
	}
	yellow, red := color.RGBA{0xff, 0xd0, 0x20, 0xff}, color.RGBA{0xff, 0x30, 0x30, 0xff}
	for _, c := range []struct {
		what  string
		at    image.Point
		color color.RGBA
		want  bool
	}{
		{"the middle of the rope", image.Pt(100, 20), yellow, true},
		{"the ring of its anchor", image.Pt(100, 74), yellow, true},
		{"the end of the slider's travel", image.Pt(58, 30), yellow, true},
		{"past that", image.Pt(63, 30), yellow, false},
		{"the left corner", image.Pt(80, 88), red, true},
		{"the right corner", image.Pt(120, 88), red, true},
		{"between the corners", image.Pt(100, 88), red, false},
	} {
		var overlay ebitenview.Overlay
		overlay.AddSpace(s, image.Rectangle{c.at, c.at}.Inset(-4))
		camera := ebitenview.Camera{Position: vec(float64(c.at.X-1), float64(c.at.Y-1)), Zoom: zoom}
		got := shot(image.Rect(0, 0, 2*zoom, 2*zoom), func(dst *ebiten.Image) { overlay.Draw(dst, camera) })
		const smoothing = 70 // a line that lies between two pixels covers neither
		if shows := windowtest.Count(got, got.Rect, c.color, smoothing) > 0; shows != c.want {
			t.Errorf("%s: drawn is %t", c.what, shows)
		}
	}
}

func TestDrawSpaceShowsEachParticleAsItsPixel(t *testing.T) {
	needGame(t)
	s := crater.NewSpace(scenes.Floor(200, 100, 100), nil)
	colorOf := func(x, y int) color.NRGBA { return color.NRGBA{uint8(x), uint8(y), 200, 255} }
	for i := range 200 * 90 { // more than one batch
		if err := s.AddParticle(crater.Particle{Position: vec(float64(i%200)+0.8, float64(i/200)+0.1), Material: terrain.Ground, Color: colorOf(i%200, i/200)}); err != nil {
			t.Fatal(err)
		}
	}
	got := shot(image.Rect(0, 0, 400, 200), func(dst *ebiten.Image) { ebitenview.NewSpaceView(s, nil).Draw(dst, ebitenview.Camera{Zoom: 2}) })
	for i := range 400 * 200 {
		x, y, want := i%400, i/400, color.RGBA{}
		if y < 180 {
			want = color.RGBA(colorOf(x/2, y/2))
		}
		if got.RGBAAt(x, y) != want {
			t.Fatalf("(%d, %d) is %v, not %v", x, y, got.RGBAAt(x, y), want)
		}
	}
}

func TestDrawSpaceShowsADropWithItsStreak(t *testing.T) {
	needGame(t)
	s := crater.NewSpace(scenes.Patchwork(100, 100), nil)
	for i := range 20 {
		drop := crater.Particle{Position: vec(float64(10+i%5*20), float64(15+i/5*20)), Velocity: vec(float64(i%5*3-6), float64(i/5*3-4)), Material: scenes.Water, Color: color.NRGBA{B: 255, A: 255}}
		if err := s.AddParticle(drop); err != nil {
			t.Fatal(err)
		}
	}
	want := image.NewRGBA(s.Map().Bounds())
	s.Draw(want)
	got := shot(want.Rect, func(dst *ebiten.Image) { ebitenview.NewSpaceView(s, nil).Draw(dst, ebitenview.Camera{}) })
	if !bytes.Equal(got.Pix, want.Pix) || bytes.Count(want.Pix, []byte{255, 255}) < 80 {
		t.Error("the view differs from Space.Draw, or that has no streaks")
	}
}

func TestDrawOverlayShowsStressAsHeat(t *testing.T) {
	needGame(t)
	s := crater.NewSpace(scenes.Map(200, 100, func(x, _ int) bool { return x < 48 }),
		&crater.Options{Gravity: scenes.Gravity, Matter: map[terrain.Material]crater.Matter{terrain.Ground: {Strength: 600}}})
	must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(48, 20, 148, 28))}))
	s.Step()
	var overlay ebitenview.Overlay
	overlay.AddSpace(s, s.Map().Bounds())
	got := shot(image.Rect(0, 0, 400, 200), func(dst *ebiten.Image) { overlay.Draw(dst, ebitenview.Camera{Zoom: 2}) })
	if root, tip, air := got.RGBAAt(100, 48), got.RGBAAt(270, 48), got.RGBAAt(100, 56); root.R < 200 || root.G > 80 || tip.B <= tip.R || air.A != 0 {
		t.Errorf("the beam is %v at its root and %v at its tip, over %v", root, tip, air)
	}
}
