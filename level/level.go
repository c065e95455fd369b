// Package level makes a [terrain.Map] from files: a picture, a mask, both, a save,
// a Tiled map (.tmx, .tmj) or an LDtk project (.ldtk). It reads PNG, BMP, GIF, JPEG
// and WebP, and tells all files by their content. [Open] also returns an editor's
// objects, and [FromTiles] makes a map from layers of tiles in memory.
//
// In a picture, a pixel is ground from alpha 128. In a mask, transparent is air,
// pure red is rock and any other colour is ground, and a mask overrides its
// picture. [Options.Colors] gives colours or palette indices other meanings.
//
// A file whose palette is exactly transparent, white and red, as when
// [terrain.Map.MaskImage] is written as a PNG, is its own mask, unless it comes
// with another.
package level

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/crater2d/crater/internal/tool/imagefile"
	"github.com/crater2d/crater/terrain"
)

// Options say what a level's pixels mean. The zero value, or nil, suits a
// picture with a transparent sky.
//
// A save holds its own materials and connectivity. Only MaxPixels,
// Terrain.NoPicture and a Terrain.Style with a rim or a backdrop apply to it.
type Options struct {
	// Terrain holds the map's alpha threshold, connectivity, materials and style.
	// Its Mask and MaterialAt must be nil: the files and Colors take their place.
	Terrain terrain.Options

	// Colors gives the material of chosen pixels: those of the mask if there is
	// one, else those of the picture. It changes only the physics.
	Colors map[Color]terrain.Material

	// MatchColors also picks pixels as Colors does for each entry of Terrain.Materials, by the red,
	// green and blue of its Color. In a picture with no mask they get its Texture too, so a level
	// can be painted in flat colours. Colors comes first, and then the lowest number. An editor's tiles are not matched.
	MatchColors bool

	// Transparent lists colour keys: pixels of the picture that become
	// transparent before anything else reads it. Without a mask that makes them air.
	// In an editor's file they apply to each tileset.
	Transparent []Color

	// MaxPixels is the largest width × height that is read. A larger file is
	// refused by its header, with an error that wraps terrain.ErrTooLarge.
	// 0 means 2^28.
	MaxPixels int64

	// Scale enlarges a mask that has one pixel for each cell of a level, so that
	// each becomes a square of Scale × Scale. The picture is enlarged too if it has
	// the mask's size, or if there is no mask. MaxPixels applies to the enlarged
	// size. 0 means 1.
	Scale int

	// Level chooses a level of an LDtk project, by its identifier, by "world/identifier"
	// or by its IID. It may be empty if the project has only one. Other files ignore it.
	Level string

	// Names gives materials to names in an editor's file, in any case: the values of Tiled's
	// property "material", LDtk's IntGrid values and tags, and whole layers. terrain.Air
	// makes scenery. A name that a material has itself needs no entry.
	Names map[string]terrain.Material
}

const defaultMaxPixels = 1 << 28

// withDefaults checks the options, which may be nil, and returns a completed copy.
func (o *Options) withDefaults() (Options, error) {
	var options Options
	if o != nil {
		options = *o
	}
	switch {
	case options.Terrain.Mask != nil || options.Terrain.MaterialAt != nil:
		return options, errors.New("level: Options.Terrain.Mask and MaterialAt must be nil")
	case options.MaxPixels < 0:
		return options, fmt.Errorf("level: Options.MaxPixels is negative (%d)", options.MaxPixels)
	case options.Scale < 0:
		return options, fmt.Errorf("level: Options.Scale is negative (%d)", options.Scale)
	}
	options.MaxPixels = cmp.Or(options.MaxPixels, defaultMaxPixels)
	return options, options.checkMaterials()
}

// Load reads the level in the named file, with the named mask. Either name may
// be empty: a mask alone makes a map drawn in its materials' colours.
// An error names the file. [Open] also returns the objects in an editor's file, and
// says which other files such a file can reach.
func Load(file, mask string, o *Options) (*terrain.Map, []Warning, error) {
	return mapOf(Open(file, mask, o))
}

// Read is [Load] for open files, embedded files and bytes. Either reader may be
// nil. Errors and warnings name a reader by its Name or Stat method if it has
// one, else as "level" or "mask". It opens no file, so for an editor's file that
// needs others, such as its tilesets, use [OpenFS].
func Read(file, mask io.Reader, o *Options) (*terrain.Map, []Warning, error) {
	return mapOf(read(nowhere{}, input{file, nameOf(file, "level")}, input{mask, nameOf(mask, "mask")}, o))
}

func read(from source, file, mask input, o *Options) (*Level, error) {
	if file.Reader == nil && mask.Reader == nil {
		return nil, errors.New("level: neither a file nor a mask")
	}
	options, err := o.withDefaults()
	if err != nil {
		return nil, err
	}
	l, level := loader{Options: options}, &Level{}
	if file.Reader != nil {
		switch in := bufio.NewReader(file); {
		case imagefile.IsSave(in):
			if level.Map, err = readSave(in, &l.Options); err != nil {
				return nil, inFile(file.name, err)
			}
			if mask.Reader != nil {
				level.Warnings = []Warning{{File: file.name, Problem: "a save holds its own physics, so the mask is ignored"}}
			}
			return level, nil
		case imagefile.IsMarkup(in):
			if level, err = l.draw(from, file.name, in); err != nil {
				return nil, inFile(file.name, err)
			}
		default:
			if l.picture, err = l.decode(file.name, in); err != nil {
				return nil, err
			}
		}
	}
	if mask.Reader != nil {
		if l.mask, err = l.decode(mask.name, bufio.NewReader(mask)); err != nil {
			return nil, err
		}
	}
	if level.Map, err = l.build(); err != nil {
		return nil, err
	}
	level.Warnings = l.warnings
	return level, nil
}

func (l *loader) decode(name string, r *bufio.Reader) (*layer, error) {
	img, err := imagefile.Decode(r, l.MaxPixels)
	if errors.Is(err, imagefile.ErrTooLarge) {
		err = tooLarge{err}
	}
	if err != nil {
		return nil, inFile(name, err)
	}
	decoded := newLayer(name, img)
	l.warnOfFaults(decoded)
	return decoded, nil
}

func (l *loader) warnOfFaults(file *layer) {
	if len(file.Faults) > 0 {
		l.warnf(file, "", "the %s file is faulty, but its pixels could be read: %s", file.Format, strings.Join(file.Faults, "; "))
	}
}

// tooLarge lets callers test for one error, whether a picture or a save was too large.
type tooLarge struct{ error }

func (tooLarge) Unwrap() error { return terrain.ErrTooLarge }

func nameOf(r io.Reader, role string) string {
	switch r := r.(type) {
	case interface{ Name() string }:
		return r.Name()
	case fs.File:
		if info, err := r.Stat(); err == nil {
			return info.Name()
		}
	}
	return role
}

// inFile starts an error with the file's name, and says the name only once.
func inFile(name string, err error) error {
	if e, ok := err.(*fs.PathError); ok { //nolint:errorlint // One that is wrapped is about another file.
		err = e.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
