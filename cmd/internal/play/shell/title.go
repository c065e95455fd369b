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

// The title is the menu's backdrop: the name, made of ground and under fire.
type title struct {
	sky     *ebiten.Image
	ground  *terrain.Map
	whole   *terrain.Snapshot
	view    *ebitenview.View
	effects play.Effects
	ticks   int
}

func newTitle() *title {
	style := terrain.Style{ScorchWidth: 6}
	ground := must(terrain.FromImage(titlePicture(), &terrain.Options{Style: style}))
	return &title{
		sky:    play.Texture(art.Sky(7, play.Height).Image(play.Stage())),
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
	cover := image.NewAlpha(play.Stage())
	pen := font.Drawer{Dst: cover, Src: image.Opaque, Face: must(opentype.NewFace(must(opentype.Parse(gobold.TTF)), &opentype.FaceOptions{Size: 180, DPI: 72}))}
	left := (play.Width - pen.MeasureString(name).Round()) / 2
	for _, p := range [...]image.Point{{-3, -3}, {3, -3}, {-3, 3}, {3, 3}} { // Bolder than bold.
		pen.Dot = fixed.P(left+p.X, 190+p.Y)
		pen.DrawString(name)
	}

	const n = art.Noise(11)
	picture, earth, grass := image.NewNRGBA(play.Stage()), art.Earth(n), art.Grass(n)
	for x := range play.Width {
		hill := 380 + 110*n.Fractal(float64(x)/260, 0, 3)
		turf, depth := 6+5*n.At(float64(x)/4, 9), 0.0
		for y := range play.Height {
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

func (t *title) update(p play.Pointer) error {
	t.effects.Update(t.ground)
	t.ticks++
	switch {
	case p.Pressed:
		return t.blast(p.At)
	case t.ticks%mendEvery == 0:
		return t.ground.Restore(t.whole)
	case t.ticks%shellEvery == shellEvery/2:
		// Steps of the golden ratio spread the shells evenly.
		_, share := math.Modf(0.3 + 0.618*float64(t.ticks/shellEvery))
		for x, y := int(130+700*share), 0; y < cardTop; y++ {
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

func (t *title) draw(c play.Canvas) {
	c.Image(t.sky, collide.BoxFromRect(play.Stage()))
	t.view.Draw(c.Target())
	c.Text("Levels that break pixel by pixel, for games in Go", play.V(play.Width/2, 240), play.Font{Size: 22, Color: play.Slate, Align: play.Center, Bold: true})
	t.effects.Draw(c)
}
