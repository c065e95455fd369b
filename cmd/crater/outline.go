package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/cmd/internal/levelflags"
	"github.com/crater2d/crater/internal/tool/atomicfile"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

type outlineOptions struct {
	path                  string
	tolerance             float64
	convex, asJSON, asSVG bool
	corners               *cornerLimit
}

func outlineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "outline LEVEL",
		Short: "Trace a level as polygons, in JSON or SVG",
		Long: `Outline traces each piece of a level as a polygon with holes, for a physics
engine or a vector editor. Outlines never cross, however much they are
simplified. It prints JSON, unless --svg or -o says otherwise.` + levelHelp,
		Example: `  crater outline level.png --tolerance 1.5 -o level.svg
  crater outline crate.png --tolerance 1.5 --convex`,
	}
	flags, o := levelflags.Add(cmd.Flags()), &outlineOptions{}
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write a .json or .svg `FILE`, and print a summary")
	cmd.Flags().Float64Var(&o.tolerance, "tolerance", 0, "simplify, straying by at most `D` pixels (default 0, exact)")
	cmd.Flags().BoolVar(&o.convex, "convex", false, "add convex parts of at most 8 points")
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "write JSON")
	cmd.Flags().BoolVar(&o.asSVG, "svg", false, "write SVG")
	o.corners = addCornerLimit(cmd, maxCornersToTrace)
	cmd.Args = needLevel(flags)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return runOutline(cmd, flags, o, args) }
	return cmd
}

// check settles the format, and refuses bad flags before any work is done.
func (o *outlineOptions) check() error {
	if !(o.tolerance >= 0) || math.IsInf(o.tolerance, 1) {
		return usagef("--tolerance must be a number of pixels from 0")
	}
	switch strings.ToLower(filepath.Ext(o.path)) {
	case ".json":
		o.asJSON = true
	case ".svg":
		o.asSVG = true
	case "":
	default:
		return usagef("%s: an outline is written as .json or .svg", o.path)
	}
	if o.asJSON && o.asSVG {
		return usagef("both JSON and SVG are asked for: choose one")
	}
	return nil
}

// A wholeRing is a ring as [x, y] pairs. Outlines have only whole numbers.
type wholeRing [][2]int

func wholeRings(rings ...outline.Ring) []wholeRing {
	out := make([]wholeRing, len(rings))
	for i, ring := range rings {
		out[i] = make(wholeRing, len(ring))
		for j, p := range ring {
			out[i][j] = [2]int{int(p.X), int(p.Y)}
		}
	}
	return out
}

type polygonResult struct {
	Area  float64     `json:"area"`
	Outer wholeRing   `json:"outer"`
	Holes []wholeRing `json:"holes"`
}

type outlineResult struct {
	Width     int             `json:"width"`
	Height    int             `json:"height"`
	Tolerance float64         `json:"tolerance"`
	Polygons  []polygonResult `json:"polygons"`
	Parts     []wholeRing     `json:"parts,omitzero"`
}

func runOutline(cmd *cobra.Command, flags *levelflags.Flags, o *outlineOptions, args []string) error {
	if err := o.check(); err != nil {
		return err
	}
	if err := checkFiles(cmd, levelInputs(flags, args), cmdline.File{Role: "-o", Path: o.path}); err != nil {
		return err
	}
	m, err := loadLevel(cmd, flags, args)
	if err != nil {
		return err
	}
	if err := o.corners.check(m, terrain.Filter{}); err != nil {
		return err
	}
	stop := showProgress(cmd, "tracing")
	mask := m.Mask(m.Bounds(), terrain.Filter{})
	result := outlineResult{Width: m.Bounds().Dx(), Height: m.Bounds().Dy(), Tolerance: o.tolerance, Polygons: []polygonResult{}}
	for _, p := range outline.Trace(mask, m.Connectivity(), o.tolerance) {
		result.Polygons = append(result.Polygons, polygonResult{p.Area(), wholeRings(p.Outer)[0], wholeRings(p.Holes...)})
	}
	if o.convex {
		result.Parts = wholeRings(outline.ConvexParts(mask, m.Connectivity(), o.tolerance)...)
	}
	stop()

	write := result.writeJSON
	if o.asSVG {
		write = result.writeSVG
	}
	if o.path == "" {
		return write(cmd.OutOrStdout())
	}
	if err := writeFiles(cmd, atomicfile.File{Path: o.path, Write: write}); err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), result.summary())
	return err
}

func (r outlineResult) summary() string {
	holes, points := 0, 0
	for _, p := range r.Polygons {
		holes, points = holes+len(p.Holes), points+len(p.Outer)
		for _, hole := range p.Holes {
			points += len(hole)
		}
	}
	text := plural(len(r.Polygons), "polygon") + ", " + plural(holes, "hole") + ", " + plural(points, "point")
	if r.Parts != nil {
		text += ", " + plural(len(r.Parts), "convex part")
	}
	return text
}

// writeJSON does not indent, which would give each coordinate a line.
func (r outlineResult) writeJSON(w io.Writer) error { return json.NewEncoder(w).Encode(r) }

func (r outlineResult) writeSVG(w io.Writer) error {
	out := bufio.NewWriter(w)
	path := func(rings ...wholeRing) {
		fmt.Fprint(out, `<path d="`)
		for _, ring := range rings {
			for i, p := range ring {
				fmt.Fprintf(out, "%c%d %d", "ML"[min(i, 1)], p[0], p[1])
			}
			fmt.Fprint(out, "Z")
		}
		fmt.Fprintln(out, `"/>`)
	}
	// Lines get thinner on a small picture, which will be looked at enlarged.
	line := min(1, float64(max(r.Width, r.Height))/400)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" stroke-linejoin="round">`+"\n", r.Width, r.Height)
	fmt.Fprintf(out, `<g id="polygons" fill="#c9ab84" stroke="#5a3d1e" stroke-width="%g">`+"\n", line)
	for _, p := range r.Polygons {
		path(append([]wholeRing{p.Outer}, p.Holes...)...)
	}
	fmt.Fprintln(out, "</g>")
	if r.Parts != nil {
		fmt.Fprintf(out, `<g id="parts" fill="none" stroke="#5a3d1e" stroke-width="%g">`+"\n", line/2)
		for _, part := range r.Parts {
			path(part)
		}
		fmt.Fprintln(out, "</g>")
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}
