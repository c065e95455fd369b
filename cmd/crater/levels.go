package main

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/cmd/internal/levelflags"
	"github.com/crater2d/crater/internal/tool/atomicfile"
	"github.com/crater2d/crater/terrain"
)

// levelHelp ends the long help of a command that takes a level.
const levelHelp = `

LEVEL is a picture, a .crater save, a Tiled map or an LDtk project. Leave it out to
use --mask alone.
` + levelflags.Help

// needLevel demands a LEVEL argument, unless there is a mask to stand for it.
func needLevel(flags *levelflags.Flags) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 && flags.Mask != "" {
			return nil
		}
		if len(args) == 1 && args[0] == "" {
			return errors.New("LEVEL is empty")
		}
		return needArgs("LEVEL")(cmd, args)
	}
}

// loadLevel reads the level that args[0] names, or with no args the mask alone,
// and prints any warnings.
func loadLevel(cmd *cobra.Command, flags *levelflags.Flags, args []string) (*terrain.Map, error) {
	path, shown := "", flags.Mask
	if len(args) > 0 {
		path, shown = args[0], args[0]
	}
	flags.Stdin = cmd.InOrStdin()
	stop := showProgress(cmd, "reading "+shown)
	m, warnings, err := flags.Load(path)
	stop()
	for _, w := range warnings {
		warn(cmd, w)
	}
	cmd.SetContext(context.WithValue(cmd.Context(), usedFiles{}, flags.Used))
	return m, err
}

// usedFiles is the key, in a command's context, of the files that its levels refer to.
// They are known only once the levels are read, so writeFiles is what protects them.
type usedFiles struct{}

// The roles of a level's two input files, as messages name them.
const (
	levelRole = "LEVEL"
	maskRole  = "--mask"
)

// levelInputs lists the files that loadLevel reads.
func levelInputs(flags *levelflags.Flags, args []string) []cmdline.File {
	inputs := []cmdline.File{{Role: maskRole, Path: flags.Mask}}
	if len(args) > 0 {
		inputs = append(inputs, cmdline.File{Role: levelRole, Path: args[0]})
	}
	return inputs
}

const saveExtension = ".crater"

// levelOutput holds the flags that say where a changed level goes.
type levelOutput struct {
	role            string // the flag that gives path
	path, maskPath  string
	save, noPicture bool
	asMask          bool // path replaces a mask that was the whole level, and so must stay a mask
	inputs          []cmdline.File
}

func addLevelOutput(cmd *cobra.Command) *levelOutput {
	o := &levelOutput{role: "-o"}
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write the level to `FILE`: a .png picture or a .crater save")
	cmd.Flags().StringVar(&o.maskPath, "mask-out", "", "write the mask to a .png `FILE`: transparent, white and red")
	cmd.Flags().BoolVar(&o.save, "save", false, "write a save to an output with no extension, such as -")
	cmd.Flags().BoolVar(&o.noPicture, "no-picture", false, "leave the picture out of a save")
	return o
}

func (o *levelOutput) isSave() bool {
	ext := filepath.Ext(o.path)
	return strings.EqualFold(ext, saveExtension) || o.save && ext == ""
}

// check refuses bad output names before any work is done. The level and the mask
// may each replace the input that they came from. Pictures are the command's other
// outputs, which may replace nothing.
func (o *levelOutput) check(cmd *cobra.Command, inputs []cmdline.File, pictures ...cmdline.File) error {
	switch {
	case o.path == "":
		return usagef("missing -o FILE")
	case o.save && !o.isSave():
		return usagef("%s: --save needs a name that ends in %s or has no extension", o.path, saveExtension)
	case o.noPicture && !o.isSave():
		return usagef("--no-picture needs a %s output, or --save", saveExtension)
	case !o.isSave() && checkPNG(o.path) != nil:
		return usagef("%s: a level is written as .png or %s", o.path, saveExtension)
	}
	pictures = append(pictures, cmdline.File{Role: "--mask-out", Path: o.maskPath, Updates: maskRole})
	for _, picture := range pictures {
		if err := checkPNG(picture.Path); err != nil {
			return err
		}
	}
	o.inputs = inputs
	level := cmdline.File{Role: o.role, Path: o.path, Updates: levelRole}
	if maskAlone := len(inputs) == 1; maskAlone {
		level.Updates = maskRole
		o.asMask = o.maskPath == "" && o.path != cmdline.Standard && atomicfile.Same(o.path, inputs[0].Path)
	}
	return checkFiles(cmd, inputs, slices.Insert(pictures, 0, level)...)
}

// checkEdit is check for a command that changes pixels. A mask decides what is solid, so
// to replace just its picture would leave a level whose holes are invisible ground.
func (o *levelOutput) checkEdit(cmd *cobra.Command, inputs []cmdline.File, pictures ...cmdline.File) error {
	if err := o.check(cmd, inputs, pictures...); err != nil {
		return err
	}
	if len(inputs) == 2 && inputs[0].Path != "" && o.maskPath == "" && !o.isSave() &&
		o.path != cmdline.Standard && atomicfile.Same(o.path, inputs[1].Path) {
		return usagef("%s would no longer match its mask; add --mask-out, which may name the same mask", o.path)
	}
	return nil
}

// checkPNG refuses a name that promises another format. One with no extension,
// such as a device's, promises none.
func checkPNG(path string) error {
	if ext := filepath.Ext(path); ext != "" && !strings.EqualFold(ext, ".png") {
		return usagef("%s: pictures are written as .png", path)
	}
	return nil
}

// write writes m and any other files, all or none.
func (o *levelOutput) write(cmd *cobra.Command, m *terrain.Map, others ...atomicfile.File) error {
	if err := o.checkLoss(cmd, m); err != nil {
		return err
	}
	files := []atomicfile.File{{Path: o.path, Write: func(w io.Writer) error { return o.encode(w, m) }}}
	if o.maskPath != "" {
		files = append(files, pngFile(o.maskPath, m.MaskImage()))
	}
	if err := writeFiles(cmd, append(files, others...)...); err != nil {
		return err
	}
	if (o.maskPath != "" || o.asMask) && !o.isSave() {
		if names := ownMaterials(m); len(names) > 0 {
			warn(cmd, fmt.Sprintf("a mask holds only air, ground and rock; write a %s save to keep %s", saveExtension, strings.Join(names, ", ")))
		}
	}
	return nil
}

func (o *levelOutput) encode(w io.Writer, m *terrain.Map) error {
	if o.isSave() {
		return m.Save(w, &terrain.SaveOptions{NoPicture: o.noPicture})
	}
	if o.asMask || isOwnMask(m) {
		return png.Encode(w, m.MaskImage()) // Its palette keeps red rock.
	}
	return png.Encode(w, pictureOf(m))
}

// isOwnMask reports whether m has rock, and its picture is exactly its mask.
func isOwnMask(m *terrain.Map) bool {
	if m.Count(terrain.Only(terrain.Rock)) == 0 {
		return false
	}
	colors := [...]color.NRGBA{terrain.Ground: {255, 255, 255, 255}, terrain.Rock: {255, 0, 0, 255}}
	picture := newBandedPicture(m, m.Bounds(), 64)
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			if material := m.Material(x, y); material > terrain.Rock || picture.NRGBAAt(x, y) != colors[material] {
				return false
			}
		}
	}
	return true
}

// ownMaterials names the materials in m that are neither ground nor rock.
func ownMaterials(m *terrain.Map) []string {
	var names []string
	for _, material := range m.Materials() {
		if material > terrain.Rock && m.Count(terrain.Only(material)) > 0 {
			names = append(names, nameOf(m, material))
		}
	}
	return names
}

func nameOf(m *terrain.Map, material terrain.Material) string {
	switch name := m.Substance(material).Name; {
	case name == "":
		return fmt.Sprint("material ", int(material))
	case strings.ContainsFunc(name, unicode.IsControl): // A save's text must not drive the terminal.
		return strconv.Quote(name)
	default:
		return name
	}
}
