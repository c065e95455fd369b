package level

import (
	"image"
	"image/color"
	"io"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/tool/imagefile"
	"github.com/crater2d/crater/terrain"
)

// A drawing is a level as either editor describes it, in the editor's coordinates.
type drawing struct {
	bounds     image.Rectangle
	objects    []Object
	properties map[string]string

	// stamps passes each tile to a stamper, from the back to the front. It can be called again.
	stamps func(stamper) error
}

// A stamper takes a tile and the place of its top left corner.
type stamper func(t flippedTile, corner image.Point) error

// draw makes the level in an editor's file the loader's picture, and returns all else about it.
func (l *loader) draw(from source, name string, r io.Reader) (*Level, error) {
	e := newEditorFile(l, from, name)
	d, err := e.read(r)
	if err != nil {
		return nil, err
	}
	scale := max(l.Scale, 1)
	if err := d.check(l.MaxPixels); err != nil {
		return nil, err
	}
	c := newCanvas(d.bounds.Size(), &terrain.Options{Alpha: l.Terrain.Alpha})
	err = d.stamps(func(t flippedTile, corner image.Point) error {
		c.draw(t, corner.Sub(d.bounds.Min))
		return nil
	})
	if err != nil {
		return nil, err
	}
	e.warnOfUnknownMaterials()
	l.picture = newLayer(name, imagefile.Image{Image: c.picture, Format: "editor's"})
	l.picture.materials = c.materials

	origin := image.Point{}.Sub(d.bounds.Min)
	for i := range d.objects {
		d.objects[i].place(collide.VecFromPoint(origin), float64(scale))
	}
	return &Level{Objects: d.objects, Properties: d.properties, Origin: origin.Mul(scale), Files: e.files}, nil
}

// check finds every fault of a drawing, and whether it is too much work, before a canvas is made for it.
func (d *drawing) check(maxPixels int64) error {
	if err := checkSize(d.bounds.Size(), maxPixels); err != nil {
		return err
	}
	const leastWork = 8 // for a tile, however little of it shows
	work := budget{unit: "pixels to draw", limit: freeDrawing + maxOverdraw*area(d.bounds)}
	return d.stamps(func(t flippedTile, corner image.Point) error {
		return work.spend(max(leastWork, area(image.Rectangle{corner, corner.Add(t.size)}.Intersect(d.bounds))))
	})
}

// cutTile returns a part of an image as a tile of ground.
func cutTile(img *image.NRGBA, r image.Rectangle) flippedTile {
	return flippedTile{pix: img.Pix, start: img.PixOffset(r.Min.X, r.Min.Y), stepX: 4, stepY: img.Stride, size: r.Size(), material: terrain.Ground, tint: white}
}

// plainTile returns a tile of one colour, which may be given any size.
func plainTile(c color.NRGBA) flippedTile {
	return flippedTile{pix: []uint8{c.R, c.G, c.B, c.A}, material: terrain.Ground, tint: white}
}

// madeOf gives the tile a material, if one was chosen.
func (t flippedTile) madeOf(c choice) flippedTile {
	if c.made {
		t.material, t.chosen = c.material, true
	}
	return t
}

// faded multiplies a tint's alpha by an opacity, which is held between 0 and 1.
func faded(tint color.NRGBA, opacity float64) color.NRGBA {
	tint.A = uint8(float64(float64(tint.A)*min(max(opacity, 0), 1)) + 0.5)
	return tint
}

// valueOr returns what an optional field of a file holds, or its default.
func valueOr[T any](field *T, fallback T) T {
	if field == nil {
		return fallback
	}
	return *field
}

// withAuthored returns the material of each pixel of a picture that has its own. A mask
// overrides them where it reaches. Without one, Options.Colors changes what is solid already.
func (l *loader) withAuthored(g *legend) func(x, y int) terrain.Material {
	materials, width := l.picture.materials, l.picture.Bounds().Dx()
	switch {
	case l.mask != nil:
		size, byMask := l.mask.Bounds().Size(), g.reader()
		return func(x, y int) terrain.Material {
			if x < size.X && y < size.Y {
				return byMask(x, y)
			}
			return materials[y*width+x]
		}
	case len(l.Colors) > 0:
		return func(x, y int) terrain.Material {
			material := materials[y*width+x]
			if r := g.ruleFor(l.picture.direct.NRGBAAt(x, y)); material != terrain.Air && r != &g.air && r != &g.ground {
				r.used = true
				return r.material
			}
			return material
		}
	}
	return func(x, y int) terrain.Material { return materials[y*width+x] }
}
