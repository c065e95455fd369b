package main

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/cmd/internal/levelflags"
	"github.com/crater2d/crater/internal/tool/atomicfile"
	"github.com/crater2d/crater/terrain"
)

func blastCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "blast LEVEL -o OUT.png --at X,Y[,R[,R2]]... [flags]",
		Short: "Blast craters in a level",
		Long: `Blast removes the ground within R of each centre, and each scrap that this cuts
loose and that does not reach beyond the outer radius R2. Rock stays.` + levelHelp,
		Example: `  crater blast level.png -o out.png --at 120,80
  crater blast level.png -o out.png --at 120,80,15 --at -5,40,30,50 --explain stages.png
  crater blast level.png -o out.png --at 120,80 --area --outer 30    # a plain disc
  crater blast map.png --mask mask.png -o out.crater --at 900,700 --material blue=ice:2 --power 1`,
	}
	var (
		centres []string
		shared  terrain.Blast
		style   terrain.Style
		explain string
		asJSON  bool
	)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&centres, "at", nil, "blast at `X,Y[,R[,R2]]` (repeats, in order)")
	flags.IntVar(&shared.Radius, "radius", 30, "the radius `R`, where --at has none")
	flags.IntVar(&shared.Outer, "outer", 0, "the outer radius `R2`, where --at has none (default R + min(R, 20))")
	flags.BoolVar(&shared.Area, "area", false, "remove all ground within R, joined to the centre or not")
	flags.IntVar(&shared.Power, "power", 0, "destroy only materials up to hardness `N` (default all but rock)")
	flags.IntVar(&shared.Thickness, "thickness", 0, "also trim ground beside the cut that is under `N` pixels thick")
	flags.IntVar(&style.ScorchWidth, "scorch", 0, "burn the craters' rims `N` pixels deep, up to 16")
	out := addLevelOutput(cmd)
	flags.StringVar(&explain, "explain", "", "draw each blast's stages in a .png `FILE`")
	flags.BoolVar(&asJSON, "json", false, "print the result as JSON")
	in := levelflags.Add(flags)

	cmd.Args = needLevel(in)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		blasts, err := parseBlasts(centres, shared)
		if err != nil {
			return err
		}
		if style.ScorchWidth < 0 || style.ScorchWidth > 16 {
			return usagef("--scorch %d is outside 0 to 16", style.ScorchWidth)
		}
		if err := out.checkEdit(cmd, levelInputs(in, args), cmdline.File{Role: "--explain", Path: explain}); err != nil {
			return err
		}
		in.Options.Terrain.Style = style
		m, err := loadLevel(cmd, in, args)
		if err != nil {
			return err
		}
		var drawing *explanation
		if explain != "" {
			if len(blasts) > maxExplained {
				warn(cmd, fmt.Sprintf("--explain draws only the first %d blasts", maxExplained))
			}
			drawing = newExplanation(min(len(blasts), maxExplained))
		}
		stop := showProgress(cmd, "blasting")
		result, err := fire(m, blasts, drawing)
		stop()
		if err != nil {
			return err
		}
		var others []atomicfile.File
		if drawing != nil {
			others = append(others, pngFile(explain, drawing.RGBA))
		}
		if err := out.write(cmd, m, others...); err != nil {
			return err
		}
		return report(cmd, asJSON, result, result.String())
	}
	return cmd
}

// parseBlasts reads the values of --at, and fills in each blast from shared.
func parseBlasts(centres []string, shared terrain.Blast) ([]terrain.Blast, error) {
	if len(centres) == 0 {
		return nil, usagef("missing --at X,Y")
	}
	// Trying each on an empty map applies the library's rules before the level is read.
	empty, err := terrain.New(1, 1, nil)
	if err != nil {
		return nil, err
	}
	var blasts []terrain.Blast
	for _, text := range centres {
		b := shared
		numbers, fields := []*int{&b.Center.X, &b.Center.Y, &b.Radius, &b.Outer}, strings.Split(text, ",")
		if len(fields) < 2 || len(fields) > len(numbers) {
			return nil, usagef("--at %q: want X,Y or X,Y,R or X,Y,R,R2", text)
		}
		for i, field := range fields {
			n, err := strconv.ParseInt(strings.TrimSpace(field), 10, 32)
			if err != nil {
				return nil, usagef("--at %q: %q is not a whole number within ±2^24", text, field)
			}
			*numbers[i] = int(n)
		}
		stages, err := empty.Stages(b)
		if err != nil {
			return nil, usagef("--at %s: %s", text, strings.TrimPrefix(err.Error(), "terrain: "))
		}
		b.Outer = min(stages.Outer, 1<<24) // The default may pass what can be asked for.
		blasts = append(blasts, b)
	}
	return blasts, nil
}

type blastResult struct {
	Width   int          `json:"width"`
	Height  int          `json:"height"`
	Removed int          `json:"removed"`
	Blasts  []shotResult `json:"blasts"`
}

type shotResult struct {
	X         int            `json:"x"`
	Y         int            `json:"y"`
	Radius    int            `json:"radius"`
	Outer     int            `json:"outer"`
	Removed   int            `json:"removed"`
	Materials map[string]int `json:"materials"`
	HitRock   bool           `json:"hitRock"`
	Bounds    rect           `json:"bounds"`
}

// fire applies the blasts in order, and explains those for which drawing has room.
func fire(m *terrain.Map, blasts []terrain.Blast, drawing *explanation) (blastResult, error) {
	result := blastResult{Width: m.Bounds().Dx(), Height: m.Bounds().Dy()}
	for i, b := range blasts {
		if drawing != nil && i < maxExplained {
			if err := drawing.add(i, m, b); err != nil {
				return result, err
			}
		}
		change, err := m.Blast(b)
		if err != nil {
			return result, err
		}
		materials := map[string]int{}
		for _, material := range m.Materials() {
			if n := change.RemovedOf(material); n > 0 {
				materials[nameOf(m, material)] += n
			}
		}
		result.Removed += change.Removed
		result.Blasts = append(result.Blasts,
			shotResult{b.Center.X, b.Center.Y, b.Radius, b.Outer, change.Removed, materials, change.HitRock, rectOf(change.Bounds)})
	}
	return result, nil
}

func (r blastResult) String() string {
	var text strings.Builder
	for _, s := range r.Blasts {
		fmt.Fprintf(&text, "at %d,%d radius %d outer %d: removed %s", s.X, s.Y, s.Radius, s.Outer, plural(s.Removed, "pixel"))
		if _, ground := s.Materials["ground"]; len(s.Materials) > 1 || len(s.Materials) == 1 && !ground {
			var parts []string
			for _, name := range slices.Sorted(maps.Keys(s.Materials)) {
				parts = append(parts, fmt.Sprint(s.Materials[name], " ", name))
			}
			fmt.Fprintf(&text, " (%s)", strings.Join(parts, ", "))
		}
		switch {
		case s.HitRock:
			text.WriteString(", hit rock")
		case s.Removed == 0 && !image.Pt(s.X, s.Y).In(image.Rect(0, 0, r.Width, r.Height)):
			fmt.Fprintf(&text, ", outside the %d × %d level", r.Width, r.Height)
		case s.Removed == 0:
			text.WriteString(", met only air")
		}
		text.WriteByte('\n')
	}
	if len(r.Blasts) > 1 {
		fmt.Fprintf(&text, "removed %s in all\n", plural(r.Removed, "pixel"))
	}
	return text.String()
}
