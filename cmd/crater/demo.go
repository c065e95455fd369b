package main

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/terrain"
)

const (
	demoWidth, demoHeight = 600, 400
	demoRadius, demoOuter = 30, 50
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Compare a plain disc with the two-radius blast, on a built-in level",
		Long: `Demo generates a level and fires the same shots at two copies of it: plain discs
at one, and blasts with an outer radius at the other. It draws them side by side,
circles the crumbs and counts them.` + crumbHelp + fmt.Sprintf("\nHere D is %d.", defaultCrumbSize),
		Example: `  crater demo
  crater demo --seed 7 --shots 40 -o seven.png
  crater demo --level-out level.png --mask-out mask.png    # a level to try the other commands on`,
		Args: needArgs(),
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	output := flags.StringP("output", "o", "crater-demo.png", "write the picture to a .png `FILE`")
	seed := flags.Uint64("seed", 28, "generate the level and the shots from the number `N`")
	shots := flags.Int("shots", 12, "fire `N` shots, up to 1000")
	original := levelOutput{role: "--level-out"}
	flags.StringVar(&original.path, "level-out", "", "write the untouched level to `FILE`: a .png picture or a .crater save")
	flags.StringVar(&original.maskPath, "mask-out", "", "write the untouched level's mask to a .png `FILE`, with --level-out")
	asJSON := flags.Bool("json", false, "print the result as JSON")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		err := checkPNG(*output)
		switch {
		case *output == "":
			return usagef("missing -o FILE")
		case *shots < 0 || *shots > 1000:
			return usagef("--shots %d is outside 0 to 1000", *shots)
		case original.path != "":
			err = original.check(cmd, nil, cmdline.File{Role: "-o", Path: *output})
		case original.maskPath != "":
			return usagef("--mask-out needs --level-out")
		}
		if err != nil {
			return err
		}
		d, err := runDemo(art.Noise(*seed), *shots)
		if err != nil {
			return err
		}
		d.Picture = *output
		if picture := pngFile(*output, d.draw(art.Noise(*seed))); original.path == "" {
			err = writeFiles(cmd, picture)
		} else {
			err = original.write(cmd, d.level, picture)
		}
		if err != nil {
			return err
		}
		return report(cmd, *asJSON, d, d.String())
	}
	return cmd
}

type demo struct {
	Shots    int      `json:"shots"`
	Disc     demoSide `json:"disc"`
	TwoRadii demoSide `json:"twoRadii"`
	Picture  string   `json:"picture"`

	level *terrain.Map
}

type demoSide struct {
	Removed int `json:"removed"`
	Crumbs  int `json:"crumbs"`

	level  *terrain.Map
	crumbs []bitmap.Piece
}

func runDemo(seed art.Noise, shots int) (*demo, error) {
	picture, mask := art.Landscape(seed, demoWidth, demoHeight)
	m, err := terrain.FromImage(picture, &terrain.Options{Mask: mask})
	if err != nil {
		return nil, err
	}
	// Every crumb that is counted must be the shots' doing.
	if _, err := m.RemoveCrumbs(defaultCrumbSize); err != nil {
		return nil, err
	}
	d := &demo{Shots: shots, level: m}
	targets := aim(m, seed, shots)
	if d.Disc, err = shell(m, targets, demoRadius); err != nil {
		return nil, err
	}
	d.TwoRadii, err = shell(m, targets, demoOuter)
	return d, err
}

// aim picks random pixels of the untouched level's surface.
func aim(m *terrain.Map, seed art.Noise, shots int) []image.Point {
	surface := slices.DeleteFunc(slices.Collect(m.Mask(m.Bounds(), terrain.Only(terrain.Ground)).Points()),
		func(p image.Point) bool { return m.Solid(p.X, p.Y-1) })
	targets := make([]image.Point, shots)
	for i := range targets {
		targets[i] = surface[int(seed.Cell(i, -1)*float64(len(surface)))]
	}
	return targets
}

// shell blasts a copy of m. The two sides differ only in the outer radius.
func shell(m *terrain.Map, targets []image.Point, outer int) (demoSide, error) {
	side := demoSide{level: m.Snapshot().Map()}
	for _, p := range targets {
		change, err := side.level.Blast(terrain.Blast{Center: p, Radius: demoRadius, Outer: outer, Area: true})
		if err != nil {
			return side, err
		}
		side.Removed += change.Removed
	}
	side.crumbs = side.level.Crumbs(defaultCrumbSize)
	side.Crumbs = len(side.crumbs)
	return side, side.level.SetStyle(terrain.Style{ScorchWidth: 6, Scorch: color.NRGBA{0x2a, 0x18, 0x10, 150}})
}

func (d *demo) String() string {
	return fmt.Sprintf(`%s of radius %d at a generated level:
  plain disc: %s, %s removed
  two radii:  %s, %s removed
wrote %s
`, plural(d.Shots, "shot"), demoRadius,
		plural(d.Disc.Crumbs, "crumb"), plural(d.Disc.Removed, "pixel"),
		plural(d.TwoRadii.Crumbs, "crumb"), plural(d.TwoRadii.Removed, "pixel"), d.Picture)
}
