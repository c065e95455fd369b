package boxes

import (
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// detail is the texels for each stage unit, so that sprites are sharp in a large window.
const detail = 2

// A sprite is a picture and its mask, both about their middle.
type sprite struct {
	texture *ebiten.Image
	mask    *bitmap.Mask
}

// A painting gives the colour at a point, which is transparent off the sprite.
type painting func(p collide.Vec) color.NRGBA

func newSprite(half image.Point, paint painting) sprite {
	bounds := image.Rectangle{half.Mul(-1), half}
	picture, mask := image.NewNRGBA(image.Rectangle{Max: bounds.Size().Mul(detail)}), bitmap.New(bounds)
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			c := paint(play.V(float64(x)+0.5, float64(y)+0.5).Scale(1.0 / detail).Sub(collide.VecFromPoint(half)))
			picture.SetNRGBA(x, y, c)
			if c.A >= 128 {
				mask.Set(x/detail-half.X, y/detail-half.Y, true)
			}
		}
	}
	return sprite{play.Texture(picture), mask}
}

// over lays c over under at a point that is some distance inside c's shape.
func over(under, c color.NRGBA, inside float64) color.NRGBA {
	cover := min(max(0.5+inside*detail, 0), 1)
	if under.A == 0 {
		return play.Fade(c, cover)
	}
	mixed := art.Mix(under, c, cover)
	mixed.A = max(under.A, uint8(255*cover))
	return mixed
}

// inDisc returns how far p is inside a disc.
func inDisc(p collide.Vec, x, y, radius float64) float64 { return radius - p.Sub(play.V(x, y)).Len() }

func moon() sprite {
	const noise = art.Noise(4)
	return newSprite(image.Pt(146, 146), func(p collide.Vec) color.NRGBA {
		outer, bite := inDisc(p, 0, 0, 144), -inDisc(p, 66, -34, 122)
		if min(outer, bite) < -1 {
			return color.NRGBA{}
		}
		c := art.Mix(art.RGB(0xe9c878), art.RGB(0xfff1c2), noise.Fractal(p.X/40+9, p.Y/40+9, 3))
		for _, pit := range [...][3]float64{{-100, -18, 19}, {-58, 78, 24}, {-86, -74, 10}, {14, 114, 13}, {-112, 40, 9}, {-74, 26, 7}, {62, 108, 7}} {
			c = over(c, art.Shade(c, 0.76), inDisc(p, pit[0], pit[1], pit[2]))
			c = over(c, art.Shade(c, 1.17), min(inDisc(p, pit[0], pit[1], pit[2]), inDisc(p, pit[0]-pit[2]/6, pit[1]+pit[2]/5, pit[2])))
		}
		return over(color.NRGBA{}, art.Shade(c, 0.72+0.28*min(max(bite/22, 0), 1)), min(outer, bite))
	})
}

func rocket() sprite {
	return newSprite(image.Pt(48, 84), func(p collide.Vec) (c color.NRGBA) {
		side, trim := play.V(math.Abs(p.X), p.Y), art.RGB(0x3f8fe8)
		fin := min(inDisc(side, -8, 68, 54), -inDisc(side, 12, 86, 34), 80-p.Y, side.X-12)
		c = over(c, art.Shade(trim, 0.85-p.X/260), fin)
		c = over(c, art.RGB(0x66728c), min(11+(p.Y-50)/4-side.X, p.Y-46, 64-p.Y))
		hull := min(inDisc(side, -128, 6, 155), 52-p.Y)
		skin := over(art.RGB(0xf2f5fb), trim, max(-44-p.Y, 3-math.Abs(p.Y-36)))
		fromLight := (p.X + 10) / 37
		c = over(c, art.Shade(skin, 1-0.3*fromLight*fromLight), hull)
		c = over(c, art.RGB(0x66728c), inDisc(p, 0, -12, 15))
		c = over(c, art.RGB(0x1d3f73), inDisc(p, 0, -12, 11))
		return over(c, art.RGB(0xa8dcff), inDisc(p, -4, -16, 3.5))
	})
}

// fromLevel scales a level to about the size of the moon.
func fromLevel(m *terrain.Map) (sprite, error) {
	size := collide.VecFromPoint(m.Bounds().Size())
	scale := min(420/size.X, 330/size.Y)
	var row *image.NRGBA
	s := newSprite(image.Pt(int(size.X*scale/2)+1, int(size.Y*scale/2)+1), func(p collide.Vec) color.NRGBA {
		p = p.Scale(1 / scale).Add(size.Scale(0.5))
		x, y := int(math.Floor(p.X)), int(math.Floor(p.Y))
		if !m.Solid(x, y) {
			return color.NRGBA{}
		}
		if row == nil || !image.Pt(x, y).In(row.Rect) {
			row = m.Image(image.Rect(x, y, x+256, y+1))
		}
		c := row.NRGBAAt(x, y)
		return color.NRGBA{c.R, c.G, c.B, 0xff}
	})
	if s.mask.Count() == 0 {
		return s, errors.New("it has nothing solid that is large enough to see")
	}
	return s, nil
}
