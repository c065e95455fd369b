package ebitenview_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/internal/testkit/testlevel"
	"github.com/crater2d/crater/internal/testkit/windowtest"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

// speckled returns a solid map in which no pixel is like its neighbours.
func speckled(width, height int) *terrain.Map {
	picture := testlevel.Speckles(width, height)
	return must(terrain.FromImage(picture, &terrain.Options{Style: terrain.Style{ScorchWidth: 16}}))
}

func pictureOf(m *terrain.Map) *image.RGBA {
	picture := image.NewRGBA(m.Bounds())
	m.Draw(picture)
	return picture
}

// slowPixel is the view without tiles, textures or a cache: a screen pixel
// worked out from the whole picture.
func slowPixel(picture *image.RGBA, c ebitenview.Camera, smooth bool, x, y int) color.RGBA {
	side := 1
	for c.Zoom*float64(side) <= 0.5 {
		side *= 2
	}
	at := c.ToMap(vec(float64(x)+0.5, float64(y)+0.5)).Scale(1 / float64(side))
	reach := 0.5
	if !smooth {
		reach = min(0.5, 0.5/(c.Zoom*float64(side)))
	}
	// The mean of a square around the point.
	square := collide.BoxFromCenter(at, vec(reach, reach))
	var sum [4]float64
	texels := square.Rect()
	for py := texels.Min.Y * side; py < texels.Max.Y*side; py++ {
		for px := texels.Min.X * side; px < texels.Max.X*side; px++ {
			texel := vec(math.Floor(float64(px)/float64(side)), math.Floor(float64(py)/float64(side)))
			part, _ := square.Intersection(collide.BoxFromSize(texel, vec(1, 1)))
			weight, p := part.Size().X*part.Size().Y/(4*reach*reach*float64(side*side)), picture.RGBAAt(px, py)
			for i, v := range [...]uint8{p.R, p.G, p.B, p.A} {
				sum[i] += weight * float64(v)
			}
		}
	}
	return color.RGBA{uint8(sum[0] + 0.5), uint8(sum[1] + 0.5), uint8(sum[2] + 0.5), uint8(sum[3] + 0.5)}
}

func TestDrawShowsNoSeamsAtAnyZoom(t *testing.T) {
	needGame(t)
	m := speckled(2300, 2200)
	must(m.Carve(terrain.Carve{Shape: bitmap.Capsule(image.Pt(0, 20), image.Pt(2300, 2310), 12)}))
	picture, screen := pictureOf(m), image.Rect(-7, 11, 41, 59)
	for _, smooth := range []bool{false, true} {
		view := ebitenview.New(m, &ebitenview.Options{Smooth: smooth})
		for _, zoom := range []float64{0.11, 0.125, 0.3, 0.5, 0.51, 0.77, 1, 1.01, 4.0 / 3, 2, 2.5, 7.3, 40} {
			// Four tiles meet here at each level of detail that these zooms use.
			camera := ebitenview.Camera{Zoom: zoom}.Place(vec(2032, 2032), vec(17.3, 35.6))
			got := shot(screen, func(dst *ebiten.Image) { view.Draw(dst, camera) })
			for y := screen.Min.Y; y < screen.Max.Y; y++ {
				for x := screen.Min.X; x < screen.Max.X; x++ {
					if want := slowPixel(picture, camera, smooth, x, y); windowtest.Distance(got.At(x, y), want) > 4 {
						t.Fatalf("zoom %v, smooth %v: (%d, %d) is %v, want %v", zoom, smooth, x, y, got.At(x, y), want)
					}
				}
			}
		}
	}
}

func TestDrawFollowsEditsAndRollbacks(t *testing.T) {
	needGame(t)
	picture, mask := testlevel.Hills(3, 700, 600)
	original := must(terrain.FromImage(picture, &terrain.Options{Mask: mask, Style: terrain.Style{ScorchWidth: 5}})).Snapshot()
	screen := image.Rect(0, 0, 200, 150)
	seeded.Check(t, func(t *rapid.T) {
		m, saved := original.Map(), original
		view := ebitenview.New(m, &ebitenview.Options{CacheBytes: rapid.SampledFrom([]int{0, -1, 1 << 20}).Draw(t, "cache")})
		defer view.Deallocate()
		// Edits gather where tiles meet, in the sky and in the ground.
		point := rapid.Custom(func(t *rapid.T) image.Point {
			return image.Pt(254+rapid.IntRange(-60, 60).Draw(t, "x"), 254*rapid.IntRange(0, 2).Draw(t, "row")+rapid.IntRange(-60, 60).Draw(t, "y"))
		})
		for range 3 {
			for range rapid.SampledFrom([]int{1, 3, 40}).Draw(t, "edits") {
				switch at := point.Draw(t, "at"); rapid.IntRange(0, 5).Draw(t, "kind") {
				case 0:
					saved = m.Snapshot()
				case 1:
					must(0, m.Restore(saved))
				case 2, 3:
					must(m.Fill(terrain.Fill{Shape: bitmap.Disc(at, 6), Color: color.NRGBA{200, 0, 90, 200}}))
				default:
					must(m.Blast(terrain.Blast{Center: at, Radius: 9}))
				}
			}
			zoom := rapid.SampledFrom([]float64{1, 1, 0.25}).Draw(t, "zoom")
			camera := ebitenview.Camera{Zoom: zoom}.Place(collide.VecFromPoint(point.Draw(t, "look")), vec(100, 75))
			got := shot(screen, func(dst *ebiten.Image) { view.Draw(dst, camera) })
			want := shrunk(m, camera.Visible(screen), int(1/zoom))
			for i, v := range want {
				if got.Pix[i] != v {
					t.Fatalf("(%d, %d) has %d, want %d", i/4%200, i/4/200, got.Pix[i], v)
				}
			}
		}
	})
}

// shrunk returns the means of the map's pixels r in squares of a side.
func shrunk(m *terrain.Map, r image.Rectangle, side int) []uint8 {
	picture := image.NewRGBA(r)
	m.Draw(picture)
	out := make([]uint8, len(picture.Pix)/side/side)
	for i := range out {
		x, y, sum := i/4%(r.Dx()/side)*side, i/4/(r.Dx()/side)*side, 0
		for j := range side * side {
			sum += int(picture.Pix[(y+j/side)*picture.Stride+4*(x+j%side)+i%4])
		}
		out[i] = uint8((sum + side*side/2) / (side * side))
	}
	return out
}

func TestDrawTheTallestLevel(t *testing.T) {
	needGame(t)
	m, _, err := level.Load("", realdata.Path(t, "levels", "hedgewars-climbhome-mask.png"), nil)
	if err != nil || m.Bounds().Size() != image.Pt(2048, 32768) {
		t.Fatal(m, err)
	}
	climb(t, m)
}

func TestDrawAGeneratedLevelAsTall(t *testing.T) {
	needGame(t)
	m := must(terrain.New(2048, 32768, nil))
	for y := 0; y < 32768; y += 200 {
		must(m.Fill(terrain.Fill{Shape: bitmap.Capsule(image.Pt(0, y), image.Pt(2048, y+y%700), 20)}))
	}
	climb(t, m)
}

// climb scrolls up a tall map and then shows all of it, within a small cache.
func climb(t *testing.T, m *terrain.Map) {
	const cache = 4 << 20
	view, screen := ebitenview.New(m, &ebitenview.Options{CacheBytes: cache}), image.Rect(0, 0, 512, 512)
	check := func(camera ebitenview.Camera) {
		got := shot(screen, func(dst *ebiten.Image) { view.Draw(dst, camera) })
		if side := int(1 / camera.Zoom); side == 1 && string(got.Pix) != string(shrunk(m, camera.Visible(screen), 1)) {
			t.Fatalf("%+v shows other pixels than the map's", camera)
		} else if area := coverage(got) * float64(side*side); side > 1 && math.Abs(area/float64(m.Count(terrain.Filter{}))-1) > 0.02 {
			t.Fatalf("%+v shows %.0f pixels of %d", camera, area, m.Count(terrain.Filter{}))
		}
		if used := view.Stats().TextureBytes; used > cache {
			t.Fatalf("%+v holds %d bytes", camera, used)
		}
	}
	for y := 32768 - 512; y >= 0; y -= 1008 {
		check(ebitenview.Camera{Position: vec(700, float64(y)), Zoom: 1})
	}
	check(ebitenview.Fit(m.Bounds(), screen))
	if uploaded := view.Stats().UploadedBytes; uploaded < 2*cache {
		t.Errorf("uploading %d bytes did not try the cache", uploaded)
	}
	if view.Deallocate(); view.Stats().TextureBytes != 0 {
		t.Errorf("%d bytes are left after Deallocate", view.Stats().TextureBytes)
	}
}

// coverage returns the opaque area of a picture, in pixels.
func coverage(picture *image.RGBA) (area float64) {
	for i := 3; i < len(picture.Pix); i += 4 {
		area += float64(picture.Pix[i]) / 255
	}
	return area
}

// uploads returns what drawing a view sends. It needs no display.
func uploads(view *ebitenview.View, dst *ebiten.Image, c ebitenview.Camera) int64 {
	before := view.Stats().UploadedBytes
	view.Draw(dst, c)
	return view.Stats().UploadedBytes - before
}

func TestABlastUploadsUnder100KB(t *testing.T) {
	m, screen := speckled(1100, 800), ebiten.NewImage(1100, 800)
	view, whole := ebitenview.New(m, nil), m.Snapshot()
	uploads(view, screen, ebitenview.Camera{})
	for _, at := range []image.Point{{100, 100}, {254, 400}, {508, 508}} { // In one tile, two and four.
		must(m.Blast(terrain.Blast{Center: at, Radius: 30}))
		blast := uploads(view, screen, ebitenview.Camera{})
		must(0, m.Restore(whole))
		rollback := uploads(view, screen, ebitenview.Camera{})
		t.Logf("at %v, with the widest scorch: the blast sends %d bytes and its rollback %d", at, blast, rollback)
		if min(blast, rollback) < 4*61*61 || max(blast, rollback) >= 100_000 {
			t.Fail()
		}
		if idle := uploads(view, screen, ebitenview.Camera{}); idle != 0 {
			t.Errorf("a frame with no change sends %d bytes", idle)
		}
	}
}

func TestWhatIsNotSeenIsNotUploaded(t *testing.T) {
	m, screen := speckled(1100, 300), ebiten.NewImage(200, 200)
	view, far := ebitenview.New(m, nil), ebitenview.Camera{Position: vec(800, 0)}
	uploads(view, screen, far)
	must(m.Blast(terrain.Blast{Center: image.Pt(900, 100), Radius: 30}))
	if sent := uploads(view, screen, ebitenview.Camera{}); sent != 4*256*256 {
		t.Errorf("one new tile sends %d bytes", sent)
	}
	if sent := uploads(view, screen, far); sent == 0 || sent >= 100_000 {
		t.Errorf("returning to the crater sends %d bytes", sent)
	}

	view = ebitenview.New(m, nil)
	for _, c := range []ebitenview.Camera{{Zoom: -1}, {Zoom: math.NaN()}, {Zoom: math.Inf(1)}, {Position: vec(math.NaN(), 0)}, {Position: vec(1e300, 0)}, {Position: vec(0, -1e12)}} {
		if sent := uploads(view, screen, c); sent != 0 {
			t.Errorf("%+v sends %d bytes", c, sent)
		}
	}
	if sent := uploads(view, screen, ebitenview.Camera{Zoom: 1e-300}); sent > 4*9 {
		t.Errorf("a map shrunk to nothing sends %d bytes", sent)
	}
	if sent := uploads(ebitenview.New(must(terrain.New(500, 500, nil)), nil), screen, ebitenview.Camera{}); sent != 0 {
		t.Errorf("air sends %d bytes", sent)
	}
}

// The map is air, since Ebitengine allocates for each draw call until a frame ends.
func TestAViewAllocatesNothing(t *testing.T) {
	m, screen := must(terrain.New(1500, 1500, nil)), ebiten.NewImage(300, 300)
	view, empty := ebitenview.New(m, nil), m.Snapshot()
	frame := func() {
		view.Draw(screen, ebitenview.Camera{})
		view.Draw(screen, ebitenview.Camera{Zoom: 0.3})
	}
	edit := func() {
		must(m.Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(254, 254), 30)}))
		must(0, m.Restore(empty))
	}
	if n := testing.AllocsPerRun(20, func() { edit(); frame() }) - testing.AllocsPerRun(20, edit); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// BenchmarkFirstFrame measures the processor's part of showing a new view on a
// 1920 × 1080 screen: painting tiles and, zoomed out, shrinking them.
func BenchmarkFirstFrame(b *testing.B) {
	m, screen := speckled(4096, 2048), ebiten.NewImage(1920, 1080)
	for name, camera := range map[string]ebitenview.Camera{"zoom 1": {}, "whole level": {Zoom: 0.05}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				view := ebitenview.New(m, nil)
				view.Draw(screen, camera)
				view.Deallocate()
			}
		})
	}
}
