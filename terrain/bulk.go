package terrain

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

// AppendMaterials appends the material of each pixel of r, row by row, so that the
// pixel (x, y) comes at (y−r.Min.Y)·r.Dx() + x−r.Min.X. Outside the map is Air. It
// allocates only if dst lacks the room, and panics if r is too large for any slice.
func (m *Map) AppendMaterials(dst []Material, r image.Rectangle) []Material {
	if r.Empty() {
		return dst
	}
	if r.Dx() < 0 || r.Dy() < 0 || r.Dx() > math.MaxInt/r.Dy() {
		panic(fmt.Sprintf("terrain: the rectangle %v has too many pixels", r))
	}
	first, n := len(dst), r.Dx()*r.Dy()
	dst = slices.Grow(dst, n)[:first+n]
	store.ReadMaterials(m.state(), r, dst[first:])
	return dst
}

// A Pixel is one pixel to write. The zero value erases the pixel (0, 0). See [Plot].
type Pixel struct {
	At       image.Point
	Material Material    // Air erases
	Color    color.NRGBA // the zero value means the material's look, which loose matter always has
}

// A Plot writes single pixels, however scattered, as one edit: the grains that a
// game moves by its own rules, or sparks that land.
//
// The pixels are written in order, each over whatever is there, liquid too. Those outside the
// map are skipped, as are those that are indestructible by then, which sets
// Change.HitRock. A plot does not look for crumbs, and [Map.Islands] finds none
// after it: use [Map.IslandsSince]. A painted pixel that it erases leaves no scorch.
type Plot struct {
	Pixels []Pixel
}

// Plot applies p. A material that the map does not define is an error and changes
// nothing. It allocates only where it first writes to a part of the map, or to one
// that a snapshot shares.
func (m *Map) Plot(p Plot) (change Change, err error) {
	s := m.store()
	for i := range p.Pixels {
		if material := p.Pixels[i].Material; !s.Defines(store.Material(material)) {
			return change, fmt.Errorf("%w (pixel %d)", m.checkDefined(material), i)
		}
	}
	if err := m.checkPlotArea(&p); err != nil {
		return change, err
	}
	change.HitRock = store.Plot(s, p.Pixels, m.HasPicture(), change.counts())
	change.summarize(s.Commit())
	return change, nil
}
