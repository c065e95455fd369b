package shell

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

const (
	shellEvery = 130 // ticks
	mendEvery  = 8 * shellEvery
)

// The title's picture has the letters in its upper part, and a hill below them.
var (
	titleBounds = image.Rect(0, 0, 960, 540)
	titleName   = play.B(90, 30, 780, 190)
	titleHill   = image.Rect(0, 360, 960, 540)
)

// The title is the menu's backdrop: the name, made of ground and under fire.
type title struct {
	sky, hill *ebiten.Image
	ground    *terrain.Map
	whole     *terrain.Snapshot
	view      *ebitenview.View
	effects   play.Effects
	ticks     int
}

func newTitle() *title {
	style := terrain.Style{ScorchWidth: 6}
	picture := titlePicture()
	ground := must(terrain.FromImage(picture.SubImage(image.Rect(0, 0, titleBounds.Dx(), titleHill.Min.Y)), &terrain.Options{Style: style}))
	return &title{
		sky:    play.Texture(art.Sky(7, titleBounds.Dy()).Image(titleBounds)),
		hill:   play.Texture(picture.SubImage(titleHill)),
		ground: ground, whole: ground.Snapshot(), view: ebitenview.New(ground, nil),
	}
}

// must is for what fails only if the program's own data is wrong.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// titlePicture paints the letters and a hill in earth, with grass on top.
func titlePicture() *image.NRGBA {
	const name = "CRATER"
	cover := image.NewAlpha(titleBounds)
	pen := font.Drawer{Dst: cover, Src: image.Opaque, Face: must(opentype.NewFace(must(opentype.Parse(gobold.TTF)), &opentype.FaceOptions{Size: 180, DPI: 72}))}
	left := (titleBounds.Dx() - pen.MeasureString(name).Round()) / 2
	for _, p := range [...]image.Point{{-3, -3}, {3, -3}, {-3, 3}, {3, 3}} { // Bolder than bold.
		pen.Dot = fixed.P(left+p.X, 190+p.Y)
		pen.DrawString(name)
	}

	const n = art.Noise(11)
	picture, earth, grass := image.NewNRGBA(titleBounds), art.Earth(n), art.Grass(n)
	for x := range titleBounds.Dx() {
		hill := 380 + 110*n.Fractal(float64(x)/260, 0, 3)
		turf, depth := 6+5*n.At(float64(x)/4, 9), 0.0
		for y := range titleBounds.Dy() {
			alpha := max(cover.AlphaAt(x, y).A, uint8(255*min(max(float64(y)-hill, 0), 1)))
			if alpha == 0 {
				depth = 0
				continue
			}
			c := earth(x, y)
			switch depth++; {
			case depth < turf:
				c = art.Shade(grass(x, y), 1.15-0.3*depth/turf)
			case depth < turf+3, float64(y) < hill && min(cover.AlphaAt(x+3, y).A, cover.AlphaAt(x, y+4).A) < 128:
				c = art.Shade(c, 0.65)
			}
			picture.SetNRGBA(x, y, color.NRGBA{c.R, c.G, c.B, alpha})
		}
	}
	return picture
}

func (t *title) update(p play.Pointer, header collide.Box) error {
	t.effects.Update(t.ground)
	t.ticks++
	switch {
	case p.Clicked():
		camera, _ := placeTitle(header)
		return t.blast(camera.ToMap(p.At))
	case t.ticks%mendEvery == 0:
		return t.ground.Restore(t.whole)
	case t.ticks%shellEvery == shellEvery/2:
		// Steps of the golden ratio spread the shells evenly.
		_, share := math.Modf(0.3 + 0.618*float64(t.ticks/shellEvery))
		for x, y := int(130+700*share), 0; y < titleHill.Min.Y; y++ {
			if t.ground.Solid(x, y) {
				return t.blast(play.V(float64(x), float64(y)))
			}
		}
	}
	return nil
}

func (t *title) blast(at collide.Vec) error {
	const radius = 22
	change, err := t.ground.Blast(terrain.Blast{Center: image.Pt(int(at.X), int(at.Y)), Radius: radius, Area: true, Debris: true})
	t.effects.Debris(change.Debris, at)
	t.effects.Explosion(at, radius)
	return err
}

// placeTitle returns the camera that fits the name into a header, and the room below it for a line of text.
func placeTitle(header collide.Box) (ebitenview.Camera, collide.Box) {
	const lineShare = 0.22
	height := min(header.Size().Y, 300, header.Size().X*0.4)
	name, line := play.CutTop(play.Inset(header, 8, (header.Size().Y-height)/2), height*(1-lineShare))
	return play.Fit(titleName, name), line
}

func (t *title) draw(c play.Canvas, stage, header collide.Box) {
	// The scenery covers the stage, and is cropped at the sides or the top.
	zoom := max(stage.Size().X/float64(titleBounds.Dx()), stage.Size().Y/float64(titleBounds.Dy()))
	scenery := c.Through(ebitenview.Camera{Zoom: zoom}.Place(collide.VecFromPoint(titleBounds.Max), stage.Max))
	scenery.Image(t.sky, collide.BoxFromRect(titleBounds))
	scenery.Image(t.hill, collide.BoxFromRect(titleHill))

	camera, line := placeTitle(header)
	world := c.Through(camera)
	t.view.Draw(world.Target())
	font := play.Font{Size: min(max(22*camera.Zoom, 14), 22), Color: play.Slate, Align: play.Center, Bold: true}
	if motto := "Levels that break pixel by pixel, for games in Go"; font.Width(motto) <= line.Size().X {
		c.Paragraph(motto, line, font)
	}
	t.effects.Draw(world)
}
