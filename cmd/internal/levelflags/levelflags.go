// Package levelflags gives the commands one set of flags that say what a level's
// pixels mean, and loads levels by them. Its messages name flags, not options.
package levelflags

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/internal/tool/imagefile"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// Flags holds the parsed flags. The zero value has none set.
type Flags struct {
	// Mask is the file named by --mask, or empty.
	Mask string
	// Options is what the other flags say. A command may add to it, a style for example.
	Options level.Options
	// ForPicturesOnly drops the warning that a save ignores the flags, for a
	// command that may read a picture too.
	ForPicturesOnly bool

	// OpenSpaces accepts the save of a space, for a command that writes no level and so loses
	// no bodies. Load then sets Space to it, and to nil for any other file.
	OpenSpaces bool
	Space      *crater.Space
	// Stdin is read for the file name "-". Nil means os.Stdin.
	Stdin io.Reader

	// Load sets Objects to those of an editor's file, and adds the other files that it
	// read, such as tilesets, to Used. No output may replace those.
	Objects []level.Object
	Used    []cmdline.File

	piped    bytes.Buffer       // what a mask has read of Stdin, as a second level may need it again
	given    []string           // the flags that a save ignores
	hardened []terrain.Material // those whose hardness a flag has set
	phased   []terrain.Material // likewise for the phase
}

// Help explains the flags' values, for the end of a command's long help.
const Help = `C is a colour (magenta, '#ff00ff', 255,0,255) or palette indices (index:0,19-23).
It applies to the mask if there is one, else to the picture. For an editor's file,
C may also be name:NAME, which is a layer, an IntGrid value or a material's name in it.`

// Add defines the flags on set. A bad value is an error when set is parsed.
func Add(set *pflag.FlagSet) *Flags {
	f := &Flags{}
	noted := func(name string, parse func(string) error) func(string) error {
		return func(value string) error {
			if !slices.Contains(f.given, "--"+name) {
				f.given = append(f.given, "--"+name)
			}
			return parse(value)
		}
	}
	define := func(name, usage string, parse func(string) error) { set.Func(name, usage, noted(name, parse)) }
	as := func(material terrain.Material) func(string) error {
		return func(colors string) error { return f.assign(colors, material) }
	}
	define("mask", "mask `FILE`: transparent is air, red is rock, the rest is ground", f.setMask)
	define("alpha", "a pixel is solid from alpha `N`, 1 to 255 (default 128)", f.setAlpha)
	define("air", "colour `C` is air (repeats)", as(terrain.Air))
	define("ground", "colour `C` is ground (repeats)", as(terrain.Ground))
	define("rock", "colour `C` is indestructible (repeats)", as(terrain.Rock))
	define("material", "a material of your own, as `C=NAME[:HARDNESS][:PHASE]`; a phase is powder, liquid or gas (repeats)", f.addMaterial)
	set.BoolFunc("stock", "define wood, water, fire and the other stock materials, and find them by their colours", noted("stock", f.useStock))
	define("transparent", "colour `C` of the picture becomes transparent (repeats)", f.addTransparent)
	define("scale", "enlarge a small mask, or a picture without one, `N` times (default 1)", f.setScale)
	define("connectivity", "pieces join through `8|4` neighbours (default 8)", f.setConnectivity)
	set.Func("level-name", "open the level called `NAME` in an LDtk project", f.setLevelName)
	set.Func("max-pixels", "refuse a level of over `N` pixels (default 268435456)", f.setMaxPixels)
	return f
}

func (f *Flags) setMask(name string) error {
	if name == "" {
		return errors.New("want a file's name")
	}
	f.Mask = name
	return nil
}

func (f *Flags) setAlpha(text string) error {
	alpha, err := strconv.ParseUint(text, 10, 8)
	if err != nil || alpha == 0 {
		return errors.New("want a whole number from 1 to 255")
	}
	f.Options.Terrain.Alpha = uint8(alpha)
	return nil
}

func (f *Flags) setScale(text string) error {
	scale, err := strconv.Atoi(text)
	if err != nil || scale < 1 {
		return errors.New("want a whole number from 1")
	}
	f.Options.Scale = scale
	return nil
}

func (f *Flags) setConnectivity(text string) error {
	c, ok := map[string]bitmap.Connectivity{"8": bitmap.Eight, "4": bitmap.Four}[text]
	if !ok {
		return errors.New("want 8 or 4")
	}
	f.Options.Terrain.Connectivity = c
	return nil
}

func (f *Flags) setMaxPixels(text string) error {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 1 {
		return errors.New("want a whole number from 1")
	}
	f.Options.MaxPixels = n
	return nil
}

func (f *Flags) addTransparent(text string) error {
	colors, err := parseColors(text)
	f.Options.Transparent = append(f.Options.Transparent, colors...)
	return err
}

// Load reads the level at path, which may be empty if there is a mask, and
// returns it with any warnings. Either name may be "-", for standard input.
func (f *Flags) Load(path string) (*terrain.Map, []string, error) {
	f.Space = nil
	switch path {
	case "":
		return reword(f.readWithMask(nil, f.Mask))
	case cmdline.Standard:
		return reword(f.read(stdinName, f.stdin(), f.Mask))
	}
	file, err := openFile(path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = file.Close() }()
	if isEditorFile(file) {
		return reword(f.openEditorFile(path))
	}
	return reword(f.read(path, file, f.Mask))
}

const stdinName = "standard input"

func (f *Flags) stdin() io.Reader { return cmp.Or[io.Reader](f.Stdin, os.Stdin) }

// openFile words its error as package level does.
func openFile(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	return file, nil
}

// Read is Load for a level that is not a file on disk, such as one dropped on a
// window. It has the given name in messages, and --mask does not apply to it.
// It advises no flags, as the player may have no command line.
func (f *Flags) Read(name string, r io.Reader) (*terrain.Map, []level.Warning, error) {
	return f.read(name, r, "")
}

func (f *Flags) read(name string, r io.Reader, maskPath string) (m *terrain.Map, warnings []level.Warning, err error) {
	in := bufio.NewReader(r)
	isSave := imagefile.IsSave(in)
	switch {
	case isSave && f.OpenSpaces:
		m, warnings, err = f.readAnySave(name, in)
	case isSave:
		m, warnings, err = f.readWithMask(namedReader{in, name}, "")
	default:
		m, warnings, err = f.readWithMask(namedReader{in, name}, maskPath)
	}
	if err == nil && isSave && len(f.given) > 0 && !f.ForPicturesOnly {
		warnings = append(warnings, level.Warning{File: name, Problem: "a save holds its own physics, and ignores " + strings.Join(f.given, ", ")})
	}
	return m, warnings, err
}

func (f *Flags) readWithMask(picture io.Reader, maskPath string) (*terrain.Map, []level.Warning, error) {
	var mask io.Reader
	if maskPath == cmdline.Standard {
		mask = namedReader{io.MultiReader(bytes.NewReader(f.piped.Bytes()), io.TeeReader(f.stdin(), &f.piped)), stdinName}
	} else if maskPath != "" {
		file, err := openFile(maskPath)
		if err != nil {
			return nil, nil, err
		}
		defer func() { _ = file.Close() }()
		mask = file
	}
	return level.Read(picture, mask, &f.Options)
}

type namedReader struct {
	io.Reader
	name string
}

func (r namedReader) Name() string { return r.name }

func reword(m *terrain.Map, warnings []level.Warning, err error) (*terrain.Map, []string, error) {
	if errors.Is(err, terrain.ErrTooLarge) {
		err = fmt.Errorf("%w; --max-pixels sets the limit on area", err)
	}
	if _, ok := errors.AsType[*level.NameError](err); ok {
		err = fmt.Errorf("%w; --level-name chooses", err)
	}
	var lines []string
	for _, w := range warnings {
		lines = append(lines, w.File+": "+w.Problem+map[string]string{
			"mask":                  "; to make red rock, give the file as --mask, or add --rock red",
			"Options.Colors":        "; name the sky's colour with --air",
			"Options.Transparent":   "; name the sky's colour with --air, or with --transparent to hide it too",
			"Options.Terrain.Alpha": "; lower it with --alpha",
			"Options.Scale":         "; enlarge the mask with --scale",
			"Options.Names":         "; say what each is, as in --air name:ladder or --material name:ice=ice",
		}[w.Remedy])
	}
	return m, lines, err
}
