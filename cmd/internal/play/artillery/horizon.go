package artillery

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/ebitenview"
)

const (
	skyWidth, skyHeight   = 1080, 440 // down to the horizon
	sunX                  = 0.62 * skyWidth
	waveWidth, waveHeight = 240, 16
)

var (
	zenith  = art.RGB(0x2c3a78)
	shallow = art.RGB(0x2a86a8)
	deep    = art.RGB(0x142c56)
)

// A horizon is the evening sky and the sea.
type horizon struct{ sky, wave *ebiten.Image }

// evening is painted once, for every game.
var evening = sync.OnceValue(func() *horizon {
	return &horizon{
		sky:  play.Texture(art.Texture(skyAt).Image(image.Rect(0, 0, skyWidth, skyHeight))),
		wave: play.Texture(art.Texture(waveAt).Image(image.Rect(0, 0, waveWidth, waveHeight))),
	}
})

func share(v float64) float64 { return min(max(v, 0), 1) }

func skyAt(column, row int) color.NRGBA {
	const n art.Noise = 12
	x, y := float64(column), float64(row)
	stops := [...]color.NRGBA{zenith, art.RGB(0x4f5aa0), art.RGB(0x9873b0), art.RGB(0xea9598), art.RGB(0xffc98a)}
	down := y / skyHeight * float64(len(stops)-1)
	c := art.Mix(stops[int(down)], stops[int(down)+1], down-math.Floor(down))
	fromSun := play.V(x-sunX, y-(skyHeight-92)).Len()
	glow := share(1 - fromSun/340)
	c = art.Mix(c, art.RGB(0xffe9a8), 0.8*glow*glow)
	c = art.Mix(c, art.RGB(0xfffbe0), share(40-fromSun))
	if band := share((y-30)/90) * share((skyHeight-70-y)/110); band > 0 {
		thick := n.Fractal(x/210, y/36, 3) + 0.2*band - 0.8
		below := n.Fractal(x/210, (y+5)/36, 3) + 0.2*band - 0.8 // The sun lights the undersides.
		lit := art.Mix(art.RGB(0xd79ab8), art.RGB(0xffe2b0), share(glow+down/4-0.25))
		c = art.Mix(c, art.Mix(art.RGB(0x8f72b0), lit, share(0.55+9*(thick-below))), 0.75*share(thick*16))
	}
	for i, tint := range [...]color.NRGBA{art.RGB(0xd596a0), art.RGB(0xa678a2)} {
		if y > skyHeight-110 {
			height := (220 - 70*float64(i)) * ((n+5+art.Noise(i)).Fractal(x/150, 0, 4) - 0.42) * share(math.Abs(x-sunX)/200+0.15)
			c = art.Mix(c, tint, share(y-skyHeight+height))
		}
	}
	return c
}

// waveAt is the top of the water. It repeats along x.
func waveAt(x, y int) color.NRGBA {
	turn := 2 * math.Pi * float64(x) / waveWidth
	below := float64(y) - 5 - 2.2*math.Sin(3*turn) - 1.3*math.Sin(5*turn+1)
	c := art.Mix(art.RGB(0x56bccb), shallow, share(below/7))
	return play.Fade(art.Mix(foam, c, share(below-1.2)), share(below)*(1-0.15*share(below/5)))
}

// drawFar covers the stage down to the water, which is at a y of the map.
func (h *horizon) drawFar(c play.Canvas, s play.Screen, camera ebitenview.Camera, water float64, levelWidth, ticks int) {
	shore := camera.ToScreen(play.V(0, water)).Y
	// The horizon keeps almost still as the camera climbs, as a far thing does.
	line := min(shore-30, s.Height-155+120*(1-1/(1+max(shore-s.Height+60, -200)/700)))
	width := max(skyWidth, s.Width)
	x := (s.Width - width) * share(camera.ToMap(s.Center()).X/float64(levelWidth))
	c.Box(play.B(0, 0, s.Width, max(line-skyHeight, 0)), zenith)
	c.Image(h.sky, play.B(x, line-skyHeight, width, skyHeight))
	far := min(shore+8*camera.Zoom, s.Height) - line
	c.Gradient(play.B(0, line, s.Width, far), art.RGB(0xd9a0a0), art.RGB(0x3f7fae))
	for i := range 70 {
		const n art.Noise = 3
		near, twinkle := n.Cell(i, 0), math.Sin(float64(ticks)/30+7*n.Cell(i, 1))
		at := x + sunX + (n.Cell(i, 2)-0.5)*(70+220*near)
		if i%2 == 0 {
			at = n.Cell(i, 2) * s.Width
		}
		length := 8 + 26*near
		c.Box(play.B(at-length/2+4*twinkle, line+1+near*(far-3), length, 1), play.Fade(art.RGB(0xfff0c0), (0.25+0.45*float64(i%2))*(0.6+0.4*twinkle)))
	}
}

// drawWaves draws a row of waves, which drift by a share of a pixel in each tick,
// and returns the y on the stage at which they end.
func (h *horizon) drawWaves(c play.Canvas, s play.Screen, camera ebitenview.Camera, water, drift float64, ticks int) float64 {
	zoom := max(camera.Zoom, 0.6)
	width, height := waveWidth*zoom, waveHeight*zoom
	at := camera.ToScreen(play.V(drift*float64(ticks), water+1.5*math.Sin(float64(ticks)*drift/8)))
	at.Y -= 5 * zoom
	for x := math.Mod(at.X, width) - width; x < s.Width && at.Y < s.Height; x += width {
		c.Image(h.wave, play.B(x, at.Y, width, height))
	}
	return at.Y + height
}

// drawNear covers everything under the water.
func (h *horizon) drawNear(c play.Canvas, s play.Screen, camera ebitenview.Camera, water float64, ticks int) {
	top := h.drawWaves(c, s, camera, water, 0.3, ticks)
	fade := 36 * camera.Zoom
	c.Gradient(play.B(0, top, s.Width, fade), play.Fade(shallow, 0.85), deep)
	c.Box(play.B(0, top+fade, s.Width, max(s.Height-top-fade, 0)), deep)
}
