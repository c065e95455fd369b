// Package level makes a [terrain.Map] from files: a picture, a mask, both, or a
// save. It reads PNG, BMP, GIF, JPEG and WebP, and tells them by their content.
// [FromTiles] makes a map from layers of tiles.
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
	"os"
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

	// Transparent lists colour keys: pixels of the picture that become
	// transparent before anything else reads it. Without a mask that makes them air.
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
// An error names the file.
func Load(file, mask string, o *Options) (*terrain.Map, []Warning, error) {
	var readers [2]io.Reader
	for i, name := range [...]string{file, mask} {
		if name == "" {
			continue
		}
		f, err := os.Open(name)
		if err != nil {
			return nil, nil, inFile(name, err)
		}
		defer func() { _ = f.Close() }()
		readers[i] = f
	}
	return Read(readers[0], readers[1], o)
}

// Read is [Load] for open files, embedded files and bytes. Either reader may be
// nil. Errors and warnings name a reader by its Name or Stat method if it has
// one, else as "level" or "mask".
func Read(file, mask io.Reader, o *Options) (*terrain.Map, []Warning, error) {
	if file == nil && mask == nil {
		return nil, nil, errors.New("level: neither a file nor a mask")
	}
	options, err := o.withDefaults()
	if err != nil {
		return nil, nil, err
	}
	l := loader{Options: options}
	if file != nil {
		name, in := nameOf(file, "level"), bufio.NewReader(file)
		if imagefile.IsSave(in) {
			m, err := readSave(in, &l.Options)
			if err != nil {
				return nil, nil, inFile(name, err)
			}
			if mask != nil {
				l.warnings = append(l.warnings, Warning{File: name, Problem: "a save holds its own physics, so the mask is ignored"})
			}
			return m, l.warnings, nil
		}
		if l.picture, err = l.decode(name, in); err != nil {
			return nil, nil, err
		}
	}
	if mask != nil {
		if l.mask, err = l.decode(nameOf(mask, "mask"), bufio.NewReader(mask)); err != nil {
			return nil, nil, err
		}
	}
	m, err := l.build()
	if err != nil {
		return nil, nil, err
	}
	return m, l.warnings, nil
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
	if len(img.Faults) > 0 {
		l.warnf(decoded, "", "the %s file is faulty, but its pixels could be read: %s", img.Format, strings.Join(img.Faults, "; "))
	}
	return decoded, nil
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
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
