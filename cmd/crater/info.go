package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/cmd/internal/levelflags"
	"github.com/crater2d/crater/terrain"
)

func infoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "info LEVEL",
		Short: "Print a level's size, materials, pieces and crumbs",
		Long:  "Info prints a level's size, materials, pieces, crumbs and the hash of its physics." + crumbHelp + levelHelp,
		Example: `  crater info level.png
  crater info level.bmp --air magenta --rock '#808080' --json
  crater info --mask mask.png`,
	}
	cmd.Flags().SortFlags = false
	size := addCrumbSize(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the result as JSON")
	in := levelflags.Add(cmd.Flags())
	corners := addCornerLimit(cmd, maxCornersToList)

	cmd.Args = needLevel(in)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkFiles(cmd, levelInputs(in, args)); err != nil {
			return err
		}
		m, err := loadLevel(cmd, in, args)
		if err != nil {
			return err
		}
		if err := corners.check(m, terrain.Filter{}, m.Destructible(0)); err != nil {
			return err
		}
		stop := showProgress(cmd, "counting")
		result := describe(m, *size)
		stop()
		return report(cmd, *asJSON, result, result.String())
	}
	return cmd
}

type infoResult struct {
	Width        int            `json:"width"`
	Height       int            `json:"height"`
	Connectivity int            `json:"connectivity"`
	Solid        int            `json:"solid"`
	Materials    []materialInfo `json:"materials"`
	Pieces       int            `json:"pieces"`
	Crumbs       int            `json:"crumbs"`
	CrumbSize    int            `json:"crumbSize"`
	Hash         string         `json:"hash"`
}

type materialInfo struct {
	Number         int    `json:"number"`
	Name           string `json:"name"`
	Pixels         int    `json:"pixels"`
	Hardness       int    `json:"hardness"`
	Indestructible bool   `json:"indestructible"`
}

func describe(m *terrain.Map, crumbSize int) infoResult {
	r := infoResult{
		Width:        m.Bounds().Dx(),
		Height:       m.Bounds().Dy(),
		Connectivity: neighbours(m),
		Solid:        m.Count(terrain.Filter{}),
		Pieces:       len(m.Pieces(terrain.Filter{})),
		Crumbs:       len(m.Crumbs(crumbSize)),
		CrumbSize:    crumbSize,
		Hash:         hashOf(m),
	}
	for _, material := range m.Materials() {
		s := m.Substance(material)
		r.Materials = append(r.Materials, materialInfo{int(material), nameOf(m, material), m.Count(terrain.Only(material)), s.Hardness, s.Indestructible})
	}
	return r
}

// hashOf gives the hash as text, since JSON readers round large numbers.
func hashOf(m *terrain.Map) string { return fmt.Sprintf("%016x", m.Hash()) }

func (r infoResult) String() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "size\t%d × %d\n", r.Width, r.Height)
	fmt.Fprintf(w, "solid\t%s (%.1f%%)\n", plural(r.Solid, "pixel"), 100*float64(r.Solid)/float64(r.Width)/float64(r.Height))
	for _, m := range r.Materials {
		hardness := fmt.Sprint("hardness ", m.Hardness)
		if m.Indestructible {
			hardness = "indestructible"
		}
		fmt.Fprintf(w, "  %s\t%s, %s\n", m.Name, plural(m.Pixels, "pixel"), hardness)
	}
	fmt.Fprintf(w, "pieces\t%d, by %d-connectivity\n", r.Pieces, r.Connectivity)
	fmt.Fprintf(w, "crumbs\t%d, up to %s across\n", r.Crumbs, plural(r.CrumbSize, "pixel"))
	fmt.Fprintf(w, "hash\t%s\n", r.Hash)
	_ = w.Flush() // A strings.Builder never fails.
	return text.String()
}
