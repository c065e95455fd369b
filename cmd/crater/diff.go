package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/cmd/internal/levelflags"
	"github.com/crater2d/crater/terrain"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show where the physics of two levels differ",
		Long: `Diff compares two levels' materials, pixel by pixel. Its picture has the levels'
size: red is removed, green added, yellow another material, and grey the same.
For saves of spaces, it also lists the bodies, joints, walkers and balls that differ.

OLD and NEW are pictures or .crater saves. The level flags apply to each picture.
` + levelflags.Help,
		Example: `  crater diff level.png blasted.png -o diff.png
  crater diff server.crater client.crater --json --exit-code`,
		Args: needArgs("OLD", "NEW"),
	}
	cmd.Flags().SortFlags = false
	output := cmd.Flags().StringP("output", "o", "", "draw the differences in a .png `FILE`")
	asJSON := cmd.Flags().Bool("json", false, "print the result as JSON")
	exitCode := cmd.Flags().Bool("exit-code", false, "exit with 1 if the levels differ")
	in := levelflags.Add(cmd.Flags())
	in.ForPicturesOnly, in.OpenSpaces = true, true

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkPNG(*output); err != nil {
			return err
		}
		inputs := append(levelInputs(in, nil), cmdline.File{Role: "OLD", Path: args[0]}, cmdline.File{Role: "NEW", Path: args[1]})
		if err := checkFiles(cmd, inputs, cmdline.File{Role: "-o", Path: *output}); err != nil {
			return err
		}
		before, err := loadLevel(cmd, in, args[:1])
		if err != nil {
			return err
		}
		spaceBefore := in.Space
		after, err := loadLevel(cmd, in, args[1:])
		if err != nil {
			return err
		}
		stop := showProgress(cmd, "comparing")
		result := compare(before, after)
		result.compareSpaces(spaceBefore, in.Space)
		stop()
		if *output != "" {
			if err := writeFiles(cmd, pngFile(*output, result.picture())); err != nil {
				return err
			}
		}
		if err := report(cmd, *asJSON, result, result.String()); err != nil {
			return err
		}
		if *exitCode && !result.Same {
			return errors.New("the levels differ")
		}
		return nil
	}
	return cmd
}

type diffResult struct {
	Same    bool      `json:"same"`
	Removed int       `json:"removed"`
	Added   int       `json:"added"`
	Changed int       `json:"changed"`
	Bounds  rect      `json:"bounds"`
	Notes   []string  `json:"notes"` // what differs besides pixels
	Hashes  [2]string `json:"hashes"`

	Things []thingDiff `json:"things,omitempty"`

	kept, removed, added, changed *bitmap.Mask
}

// compare works on the part that both maps have.
func compare(before, after *terrain.Map) diffResult {
	area := before.Bounds().Intersect(after.Bounds())
	var origin image.Point
	r := diffResult{
		Notes:   compareRules(before, after),
		Hashes:  [2]string{hashOf(before), hashOf(after)},
		kept:    bitmap.New(area),
		removed: before.Mask(area, terrain.Only(before.Materials()...)),
		added:   after.Mask(area, terrain.Only(after.Materials()...)),
	}
	for _, material := range before.Materials() {
		if only := terrain.Only(material); before.Count(only) > 0 {
			both := before.Mask(area, only)
			both.And(after.Mask(area, only), origin)
			r.kept.Or(both, origin)
		}
	}
	r.changed = r.removed.Clone()
	r.changed.And(r.added, origin)
	r.removed.Erase(r.changed, origin)
	r.added.Erase(r.changed, origin)
	r.changed.Erase(r.kept, origin)

	r.Removed, r.Added, r.Changed = r.removed.Count(), r.added.Count(), r.changed.Count()
	r.Bounds = rectOf(r.removed.Extent().Union(r.added.Extent()).Union(r.changed.Extent()))
	r.Same = r.Bounds.W == 0 && len(r.Notes) == 0
	return r
}

func compareRules(before, after *terrain.Map) []string {
	notes := []string{}
	if a, b := before.Bounds().Size(), after.Bounds().Size(); a != b {
		notes = append(notes, fmt.Sprintf("the size was %d × %d and is %d × %d: only the shared part is compared", a.X, a.Y, b.X, b.Y))
	}
	if a, b := neighbours(before), neighbours(after); a != b {
		notes = append(notes, fmt.Sprintf("the connectivity was %d and is %d", a, b))
	}
	for i := range 256 {
		material := terrain.Material(i)
		if a, b := strength(before, material), strength(after, material); a != b {
			notes = append(notes, fmt.Sprintf("material %d: %s, and now %s", material, a, b))
		}
	}
	return notes
}

// strength is physics for a material that m may not define.
func strength(m *terrain.Map, material terrain.Material) string {
	if !slices.Contains(m.Materials(), material) {
		return "undefined"
	}
	return describeMaterial(m, material).physics()
}

func (r diffResult) picture() image.Image {
	img := image.NewPaletted(r.kept.Bounds(), color.Palette{pageColor})
	for _, t := range []tint{{r.kept, rockColor}, {r.removed, removedColor}, {r.added, keptColor}, {r.changed, markColor}} {
		index := uint8(len(img.Palette))
		img.Palette = append(img.Palette, t.color)
		for p := range t.mask.Points() {
			img.SetColorIndex(p.X, p.Y, index)
		}
	}
	return img
}

func (r diffResult) String() string {
	if r.Same {
		return "the same physics, with hash " + r.Hashes[0] + "\n"
	}
	pixels := "no pixel differs"
	if len(r.Things) > 0 {
		pixels = "no pixel of the map differs"
	}
	if r.Bounds.W > 0 {
		pixels = fmt.Sprintf("%s removed, %d added and %d of another material, within %v", plural(r.Removed, "pixel"), r.Added, r.Changed, r.Bounds)
	}
	return strings.Join(slices.Concat(r.Notes, thingLines(r.Things), []string{pixels}), "\n") + "\n"
}
