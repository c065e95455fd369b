package levels

import (
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
	"github.com/crater2d/crater/terrain"
)

const (
	fitWidth, fitHeight, fitMiddle = 650, 320, 196 // leaves room for the ball to get behind
	thinnest                       = 90            // a sliver is stretched to this
	samples                        = 3             // each way, for a pixel of the level
	speck                          = 5             // pixels across: too small to see, so left out
)

// Fit makes a level of a player's map, of any size: what is solid in it is scaled to
// the field, and its rock and hard materials are tinted steel and gold. A picture too
// faint to be solid anywhere is ground wherever it shows. Fit fails if there is nothing to break.
func Fit(m *terrain.Map) (Level, error) {
	area := m.Mask(m.Bounds(), terrain.Filter{}).Extent()
	faint := area.Empty()
	if faint {
		area = visible(m)
	}
	if area.Empty() {
		return Level{}, errors.New("there is nothing to break, as all of it is air")
	}
	level, err := resample(m, area, faint).level()
	if err != nil {
		return Level{}, err
	}
	ground, whole := level.Destructible(0), level.Snapshot()
	if level.Count(ground) == 0 {
		return Level{}, errors.New("there is nothing to break, as it is all rock or its ground is too fine to show")
	}
	if _, err := level.RemoveCrumbs(speck); err != nil {
		return Level{}, err
	}
	if level.Count(ground) > 0 { // A level of nothing but specks keeps them.
		whole = level.Snapshot()
	}
	return Level{"Your picture", func() (*terrain.Map, error) { return whole.Map(), nil }, dusk(0)}, nil
}

// visible returns the bounds of the pixels of m that are not wholly transparent.
func visible(m *terrain.Map) (area image.Rectangle) {
	for y := 0; y < m.Bounds().Dy(); y += 64 {
		area = area.Union(bitmap.FromImage(m.Image(image.Rect(0, y, m.Bounds().Dx(), y+64)), 1).Extent())
	}
	return area
}

// resample scales an area of m onto a sheet. It reads only the rows that it samples.
func resample(m *terrain.Map, area image.Rectangle, faint bool) *sheet {
	scale := min(fitWidth/float64(area.Dx()), fitHeight/float64(area.Dy()))
	size := image.Pt(max(int(scale*float64(area.Dx())), thinnest), max(int(scale*float64(area.Dy())), thinnest))
	corner := image.Pt(rules.Width/2, fitMiddle).Sub(size.Div(2))
	source := func(i, of, from, length int) int {
		return from + int((float64(i)+0.5)/float64(of*samples)*float64(length))
	}
	var plays [256]terrain.Material
	for _, material := range m.Materials() {
		plays[material] = playedAs(m.Substance(material))
	}
	s := newSheet()
	for y := range size.Y {
		blends := make([]mixture, size.X)
		for j := range samples {
			sy := source(y*samples+j, size.Y, area.Min.Y, area.Dy())
			row := m.Image(image.Rect(area.Min.X, sy, area.Max.X, sy+1))
			for i := range size.X * samples {
				sx := source(i, size.X, area.Min.X, area.Dx())
				c, material := row.NRGBAAt(sx, sy), plays[m.Material(sx, sy)]
				if faint && c.A > 0 {
					material = terrain.Ground
				}
				blends[i/samples].add(c, material)
			}
		}
		for x := range blends {
			blends[x].paint(s, corner.X+x, corner.Y+y)
		}
	}
	s.inkEdges()
	return s
}

func playedAs(s terrain.Substance) terrain.Material {
	switch {
	case s.Indestructible:
		return terrain.Rock
	case s.Hardness > 1:
		return rules.Hard
	}
	return terrain.Ground
}

// A mixture gathers the solid samples of one pixel.
type mixture struct {
	r, g, b, solid int
	votes          [rules.Hard + 1]int
}

func (m *mixture) add(c color.NRGBA, material terrain.Material) {
	if material == terrain.Air {
		return
	}
	if c.A == 0 { // A mask can be solid where its picture is not.
		c = art.RGB(0x9a6b3f)
	}
	m.r, m.g, m.b, m.solid = m.r+int(c.R), m.g+int(c.G), m.b+int(c.B), m.solid+1
	m.votes[material]++
}

// paint makes a pixel solid if a third of it is, which keeps thin lines whole.
func (m *mixture) paint(s *sheet, x, y int) {
	if m.solid < samples*samples/3 {
		return
	}
	c, material := color.NRGBA{uint8(m.r / m.solid), uint8(m.g / m.solid), uint8(m.b / m.solid), math.MaxUint8}, terrain.Ground
	switch {
	case 2*m.votes[terrain.Rock] > m.solid:
		c, material = art.Mix(c, Steel(x, y), 0.8), terrain.Rock
	case 2*m.votes[rules.Hard] > m.solid:
		c, material = art.Mix(c, Gold(x, y), 0.8), rules.Hard
	}
	s.picture.SetNRGBA(x, y, c)
	s.materials[y][x] = material
}

// inkEdges lights the top edge of each material and shades the bottom, so that a picture of any colour stands out.
func (s *sheet) inkEdges() {
	for y := 1; y < rules.Skirt-1; y++ {
		for x := 1; x < rules.Width-1; x++ {
			switch own := s.materials[y][x]; {
			case own == terrain.Air:
			case s.materials[y-1][x] != own || s.materials[y][x-1] != own:
				s.picture.SetNRGBA(x, y, light(s.picture.NRGBAAt(x, y), 0.3))
			case s.materials[y+1][x] != own || s.materials[y][x+1] != own:
				s.picture.SetNRGBA(x, y, light(s.picture.NRGBAAt(x, y), -0.4))
			}
		}
	}
}
