package terrain

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"reflect"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/pixels"
	"github.com/crater2d/crater/internal/runs"
)

// Options say how to make a map. Nil and the zero value give the defaults.
type Options struct {
	// Alpha is the 8-bit alpha from which a pixel of the picture or of Mask is
	// solid. 0 means 128.
	Alpha uint8

	// Mask overrides the picture's alpha: its transparent pixels are air, its
	// pure red ones rock, and the others ground. Its top left pixel lies on the
	// map's, and where it does not reach, the picture decides.
	Mask image.Image

	// MaterialAt overrides both the picture and Mask. It is called once for each
	// pixel, row by row from (0, 0).
	MaterialAt func(x, y int) Material

	// Materials defines the materials from 3 to 255. It may also redefine Ground,
	// and rename or recolour Rock.
	Materials map[Material]Substance

	// Connectivity says how pixels join into pieces, for blasts, islands and
	// outlines alike. The zero value is bitmap.Eight.
	Connectivity bitmap.Connectivity

	// NoPicture keeps no colours, now or from later edits, as suits a server.
	// Such a map draws in its materials' colours.
	NoPicture bool

	// Style says how destruction looks. The zero value leaves clean holes.
	Style Style
}

var maskRock = color.NRGBA{255, 0, 0, 255}

// New returns a map of air, unless o.Mask or o.MaterialAt says otherwise. Each
// side is 1 to 2^20 pixels, and the area at most 2^32 (2^31 on 32-bit systems).
func New(width, height int, o *Options) (*Map, error) {
	return build(width, height, nil, o, (*Map).classify)
}

// FromImage returns a map with img's size and picture. The image's top left
// pixel, whatever its coordinates, becomes (0, 0). The map keeps a copy, at 8
// bits a channel. If img is nil, o.Mask gives the size. Limits are as for [New].
func FromImage(img image.Image, o *Options) (*Map, error) {
	sized := img
	if isNil(img) {
		if img = nil; o == nil || isNil(o.Mask) {
			return nil, errors.New("terrain: FromImage needs an image or Options.Mask")
		}
		sized = o.Mask
	}
	return build(sized.Bounds().Dx(), sized.Bounds().Dy(), img, o, (*Map).classify)
}

// FromMasks returns a map of Ground where ground is set and of Rock where rock
// is, which wins. Either may be nil. The map is the smallest rectangle round
// both, moved to (0, 0). o.Mask and o.MaterialAt must be nil.
func FromMasks(ground, rock *bitmap.Mask, o *Options) (*Map, error) {
	if o != nil && (!isNil(o.Mask) || o.MaterialAt != nil) {
		return nil, errors.New("terrain: FromMasks takes neither Options.Mask nor Options.MaterialAt")
	}
	var bounds image.Rectangle
	masks := [...]*bitmap.Mask{Ground: ground, Rock: rock}
	for _, mask := range masks {
		if mask != nil {
			bounds = bounds.Union(mask.Bounds())
		}
	}
	return build(bounds.Dx(), bounds.Dy(), nil, o, func(m *Map, _ image.Image, _ *Options) error {
		var p plane
		for material, mask := range masks {
			if mask == nil {
				continue
			}
			for place := range tilesOver(mask.Bounds().Sub(bounds.Min)) {
				corner := place.Mul(tileSize).Add(bounds.Min)
				(*grid.Grid)(mask).Read(p[:], corner.X, corner.Y)
				m.setTile(place, m.tiles.at(place.X, place.Y).with(&p, Material(material), m.epoch))
			}
		}
		return nil
	})
}

func build(width, height int, img image.Image, o *Options, populate func(*Map, image.Image, *Options) error) (*Map, error) {
	if o == nil {
		o = new(Options)
	}
	r, err := newRules(width, height, o.Connectivity, o.Materials)
	if err != nil {
		return nil, err
	}
	m := newMap(r)
	if m.style, err = newStyle(o.Style); err != nil {
		return nil, err
	}
	if err := populate(m, img, o); err != nil {
		return nil, err
	}
	if o.NoPicture {
		return m, nil
	}
	m.art = newArt(&m.state)
	if img != nil {
		reader := pixels.NewReader(img)
		err = m.art.setColors(func(y int) ([]uint8, error) { return reader.Row(y), nil })
	}
	return m, err
}

// classify gives each pixel the material that the options and the picture call for.
func (m *Map) classify(img image.Image, o *Options) error {
	if img == nil && isNil(o.Mask) && o.MaterialAt == nil {
		return nil
	}
	classifyRow := rowClassifier(img, o, m.bounds())
	band, materials := bandWriter{m: m}, make([]Material, m.width)
	var row runs.Row
	for y := range m.height {
		classifyRow(materials, y)
		row = row[:0]
		previous := Air
		for x, material := range materials {
			if material != previous {
				row, previous = append(row, runs.Edge{X: int32(x), Value: runValue(material)}), material
			}
		}
		if err := band.row(y, row); err != nil {
			return fmt.Errorf("%w (row %d)", err, y)
		}
	}
	band.flush()
	return nil
}

func rowClassifier(img image.Image, o *Options, bounds image.Rectangle) func(materials []Material, y int) {
	if o.MaterialAt != nil {
		return func(materials []Material, y int) {
			for x := range materials {
				materials[x] = o.MaterialAt(x, y)
			}
		}
	}
	var picture, mask *pixels.Reader
	var masked image.Point
	if img != nil {
		picture = pixels.NewReader(img)
	}
	if !isNil(o.Mask) {
		source, r := o.Mask, o.Mask.Bounds()
		if r.Dx() > maxSide { // a whole row may not fit in memory
			source = cropped{source, r.Intersect(bounds.Add(r.Min))}
		}
		mask, masked = pixels.NewReader(source), image.Pt(min(r.Dx(), bounds.Dx()), r.Dy())
	}
	alpha := pixels.Threshold(o.Alpha)
	return func(materials []Material, y int) {
		clear(materials)
		x := 0
		if y < masked.Y && masked.X > 0 {
			for row := mask.Row(y); x < masked.X; x++ {
				if c := pixels.At(row, x); c.A >= alpha {
					if materials[x], c.A = Ground, 255; c == maskRock {
						materials[x] = Rock
					}
				}
			}
		}
		if picture != nil && x < len(materials) {
			for row := picture.Row(y); x < len(materials); x++ {
				if row[4*x+3] >= alpha {
					materials[x] = Ground
				}
			}
		}
	}
}

// isNil also sees a nil pointer inside the interface.
func isNil(img image.Image) bool {
	v := reflect.ValueOf(img)
	return img == nil || v.Kind() == reflect.Pointer && v.IsNil()
}

// cropped gives smaller bounds to an image, such as an endless image.Uniform.
type cropped struct {
	image.Image
	bounds image.Rectangle
}

func (c cropped) Bounds() image.Rectangle { return c.bounds }
