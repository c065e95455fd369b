package scenario

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// A slantedBeam juts from a pier whose face is square to it. Its angle is in degrees, up from the right.
type slantedBeam struct {
	root             collide.Vec
	angle, thickness float64
}

// limit returns the length at which beam theory breaks it: its weight bends it, and pulls or presses along it.
func (b slantedBeam) limit(strength float64) float64 {
	sin, cos := math.Sincos(b.angle * math.Pi / 180)
	square, linear := 3*scenes.Gravity.Y*math.Abs(cos)/b.thickness, -scenes.Gravity.Y*sin
	return (math.Sqrt(linear*linear+4*square*strength) - linear) / (2 * square)
}

// draw fills a stretch of the beam's axis, some times as thick as the beam.
func (b slantedBeam) draw(m *terrain.Map, material terrain.Material, from, to, times float64) (area int) {
	sin, cos := math.Sincos(b.angle * math.Pi / 180)
	way := vec(cos, -sin)
	bounds := image.Rectangle{b.root.Add(way.Scale(from)).Pixel(), b.root.Add(way.Scale(to)).Pixel()}.Canon().Inset(-int(times*b.thickness) - 1)
	mask := bitmap.New(bounds)
	for k := range bounds.Dx() * bounds.Dy() {
		p := bounds.Min.Add(image.Pt(k%bounds.Dx(), k/bounds.Dx()))
		if away := middle(p).Sub(b.root); away.Dot(way) >= from && away.Dot(way) < to && math.Abs(away.Cross(way)) < times*b.thickness/2 {
			mask.Set(p.X, p.Y, true)
		}
	}
	scenes.Must(m.Fill(terrain.Fill{Shape: bitmap.Stencil(mask, image.Point{}), Material: material}))
	return mask.Count()
}

func (b slantedBeam) space(strength, length float64) *crater.Space {
	m := blankShore(int(2*b.root.X), int(2*b.root.Y))
	b.draw(m, terrain.Rock, -12, 0, 2)
	s := crater.NewSpace(m, withStrength(strength))
	b.draw(m, terrain.Ground, 0, length, 1)
	return s
}

func TestASlantedCantileverBreaksAsBeamTheorySays(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 24))
	for n := range int(cases(60)) {
		thickness := []float64{4, 6, 8, 16, 32, 47, 64}[n%7]
		angle := []float64{45, -45, 135, 30, -30, 60, -60, 3, 10, 20, 38, 52, 70, -80, 160, 215, 250}[n%17]
		if n%5 == 0 { // a thinner one has narrow necks at other angles
			thickness, angle = float64(2+n%2), float64(45+90*(n/10%4))
		}
		b, strength := slantedBeam{vec(700+64*random.Float64(), 700+64*random.Float64()), angle, thickness}, 450.0
		// Pixels draw a thin diagonal thicker or thinner than it was asked for.
		drawn := b
		drawn.thickness = float64(b.draw(blankShore(1, 1), terrain.Ground, 0, 100, 1)) / 100
		for _, factor := range []float64{0.9, 1.1} {
			if cracks := firstCracks(b.space(strength, factor*drawn.limit(strength)), 5); (cracks != nil) != (factor > 1) {
				t.Errorf("%+v, %g times its limit: cracks %v", b, factor, cracks)
			}
		}
	}
}
