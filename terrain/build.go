package terrain

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"reflect"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/internal/pixel/runs"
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
	// and rename or recolour Rock. An entry for one of those two that has only a Color
	// or a Texture changes only its look; any other replaces the whole default.
	Materials map[Material]Substance

	// Connectivity says how pixels join into pieces, for blasts, islands and
	// outlines alike. The zero value is bitmap.Eight.
	Connectivity bitmap.Connectivity

	// OpenEdges are the edges over which [Map.Flow] lets loose matter leave the
	// map for good, as [Map.Spilled] reports. The others are walls to them, so by
	// default the map is a closed box and needs no floor.
	OpenEdges Edges

	// NoPicture keeps no colours, now or from later edits. Such a map draws in its
	// materials' colours. Its saves and deltas have no colours either, so pieces that have
	// fallen are plain on a client that loads them. With crater.Delta they keep their art.
	NoPicture bool

	// Style says how destruction looks. The zero value leaves clean holes.
	Style Style
}

var maskRock = color.NRGBA{255, 0, 0, 255}

// New returns a map of air, unless o.Mask or o.MaterialAt says otherwise. Each
// side is 1 to 2^20 pixels, and the area at most 2^32 (2^31 on 32-bit systems).
func New(width, height int, o *Options) (*Map, error) {
	return build(width, height, nil, o, classify)
}

// FromImage returns a map with img's size and picture. The image's top left
// pixel, whatever its coordinates, becomes (0, 0). The map keeps a copy, at 8
// bits a channel. If img is nil, o.Mask gives the size. Limits are as for [New].
func FromImage(img image.Image, o *Options) (*Map, error) {
	sized := img
	if isNil(img) {
		img = nil
		if o == nil || isNil(o.Mask) {
			return nil, errors.New("terrain: FromImage needs an image or Options.Mask")
		}
		sized = o.Mask
	}
	return build(sized.Bounds().Dx(), sized.Bounds().Dy(), img, o, classify)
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
	return build(bounds.Dx(), bounds.Dy(), nil, o, func(s *store.Store, _ image.Image, _ *Options) error {
		var p store.Plane
		for material, mask := range masks {
			if mask == nil {
				continue
			}
			for place := range store.TilesOver(mask.Bounds().Sub(bounds.Min)) {
				corner := store.Corner(place).Add(bounds.Min)
				grid.Of(mask).Read(p[:], corner.X, corner.Y)
				s.Write(place, 0, p[:], store.Material(material), nil)
			}
		}
		return nil
	})
}

func build(width, height int, img image.Image, o *Options, populate func(*store.Store, image.Image, *Options) error) (*Map, error) {
	if o == nil {
		o = new(Options)
	}
	rules, err := newRules(width, height, o)
	if err != nil {
		return nil, err
	}
	style, err := o.Style.resolve()
	if err != nil {
		return nil, err
	}
	e := edit.New(rules)
	if err := populate(e.Store(), img, o); err != nil {
		return nil, err
	}
	e.Store().ClearJournal()
	if o.NoPicture {
		return mapOf(e), nil
	}
	art := picture.NewArt(e.Store().CopyPixels())
	if img != nil {
		reader := pixels.NewReader(img)
		err = art.SetColors(func(y int) ([]uint8, error) { return reader.Row(y), nil })
	}
	*e.Picture() = picture.Picture{Art: art, Style: style}
	return mapOf(e), err
}

// classify gives each pixel the material that the options and the picture call for.
func classify(s *store.Store, img image.Image, o *Options) error {
	if img == nil && isNil(o.Mask) && o.MaterialAt == nil {
		return nil
	}
	classifyRow := rowClassifier(img, o, s.Bounds())
	w, materials := store.NewRunWriter(s), make([]Material, s.Width)
	var row runs.Row
	for y := range s.Height {
		classifyRow(materials, y)
		row = row[:0]
		previous := Air
		for x, material := range materials {
			if material != previous {
				row, previous = append(row, runs.Edge{X: int32(x), Value: store.RunValue(store.Material(material))}), material
			}
		}
		if err := w.Row(y, row); err != nil {
			return fmt.Errorf("%w (row %d)", err, y)
		}
	}
	w.Flush()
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
	var level, mask *pixels.Reader
	var masked image.Point
	if img != nil {
		level = pixels.NewReader(img)
	}
	if !isNil(o.Mask) {
		source, r := o.Mask, o.Mask.Bounds()
		if r.Dx() > store.MaxSide { // a whole row may not fit in memory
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
					materials[x], c.A = Ground, 255
					if c == maskRock {
						materials[x] = Rock
					}
				}
			}
		}
		if level != nil && x < len(materials) {
			for row := level.Row(y); x < len(materials); x++ {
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
