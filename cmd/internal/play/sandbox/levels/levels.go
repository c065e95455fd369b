// Package levels generates the sandbox's scenes, and prepares a player's own picture.
package levels

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/terrain"
)

// Count is how many kinds of scene there are.
const Count = 5

// Generate returns the scene for a seed. From seed 1 on they are a castle, a dam, a
// bridge, a mill and a sand cave, and then the same again with other details.
func Generate(seed uint64) (*rules.Level, error) {
	s := newSketch(art.Noise(seed * 1000))
	[Count]func(){s.cave, s.castle, s.dam, s.bridge, s.mill}[seed%Count]()
	return s.finish()
}

// Scenes are drawn in coordinates that put the focus at the origin. Round it is
// room for screens of other shapes.
var (
	focus = image.Rect(0, 0, 640, 360)
	whole = image.Rect(-96, -400, 736, 432)
)

func (s *sketch) finish() (*rules.Level, error) {
	if s.err != nil {
		return nil, s.err
	}
	options := rules.Terrain()
	options.MaterialAt = func(x, y int) terrain.Material { return s.materials[y*whole.Dx()+x] }
	m, err := terrain.FromImage(s.picture, options)
	s.walls.Rect = s.walls.Rect.Sub(whole.Min)
	s.level.Map, s.level.Walls, s.level.Focus = m, s.walls, s.focus.Sub(whole.Min)
	return &s.level, err
}

// sky returns one at half size, tinted from one colour at the top of the focus to
// another at its foot. Their alpha says how strongly.
func sky(n art.Noise, top, bottom color.NRGBA) *image.NRGBA {
	plain, height := art.Sky(n, focus.Dy()/2), float64(focus.Dy()/2)
	return art.Texture(func(x, y int) color.NRGBA {
		tint := art.Mix(top, bottom, art.Ramp(0, 0.7*height, float64(y)))
		strength := float64(tint.A) / 255
		tint.A = 255
		return art.Mix(plain(x, y), tint, strength)
	}).Image(image.Rectangle{Min: whole.Min.Div(2), Max: whole.Max.Div(2)})
}

// click adds a click to the computer's script, after a wait.
func (s *sketch) click(wait int, t rules.Tool, size rules.Size, x, y int) {
	s.drag(wait, t, size, x, y, x, y, 1)
}

// drag adds a drag that lasts some ticks to the computer's script, after a wait.
func (s *sketch) drag(wait int, t rules.Tool, size rules.Size, x0, y0, x1, y1, ticks int) {
	s.level.Script = append(s.level.Script, rules.Gesture{Tool: t, Size: size, From: inMap(x0, y0), To: inMap(x1, y1), Wait: wait, Ticks: ticks})
}

// pour adds a drag that pours a material to the computer's script, after a wait.
func (s *sketch) pour(wait int, m terrain.Material, x0, y0, x1, y1, ticks int) {
	s.drag(wait, rules.Pour, rules.Medium, x0, y0, x1, y1, ticks)
	s.level.Script[len(s.level.Script)-1].Material = m
}

// drive adds some ticks of driving to the right to the computer's script, after a wait.
func (s *sketch) drive(wait, ticks int) {
	s.level.Script = append(s.level.Script, rules.Gesture{Throttle: 1, Wait: wait, Ticks: ticks})
}
