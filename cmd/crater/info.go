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
		Long:  "Info prints a level's size, materials, pieces, crumbs and the hash of its physics.\nFor the save of a space, it also counts the bodies, joints, walkers and the rest." + crumbHelp + levelHelp,
		Example: `  crater info level.png
  crater info level.bmp --air magenta --rock '#808080' --json
  crater info --mask mask.png`,
	}
	cmd.Flags().SortFlags = false
	size := addCrumbSize(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the result as JSON")
	in := levelflags.Add(cmd.Flags())
	in.OpenSpaces = true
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
		result.Objects, result.Space = describeObjects(in.Objects), describeSpace(in.Space)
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
	Objects      []objectInfo   `json:"objects,omitempty"`
	Space        *spaceInfo     `json:"space,omitempty"`
}

type materialInfo struct {
	Number         int    `json:"number"`
	Name           string `json:"name"`
	Pixels         int    `json:"pixels"`
	Hardness       int    `json:"hardness"`
	Indestructible bool   `json:"indestructible"`
	Phase          string `json:"phase,omitempty"` // unless it is static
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
		info := describeMaterial(m, material)
		info.Pixels = m.Count(terrain.Only(material))
		r.Materials = append(r.Materials, info)
	}
	return r
}

// describeMaterial leaves Pixels 0.
func describeMaterial(m *terrain.Map, material terrain.Material) materialInfo {
	s := m.Substance(material)
	info := materialInfo{Number: int(material), Name: nameOf(m, material), Hardness: s.Hardness, Indestructible: s.Indestructible}
	if s.Phase != terrain.Static {
		info.Phase = s.Phase.String()
	}
	return info
}

// physics words the part of a material's definition that is not its name or its look.
func (m materialInfo) physics() string {
	text := fmt.Sprint("hardness ", m.Hardness)
	if m.Indestructible {
		text = "indestructible"
	}
	if m.Phase != "" {
		text = m.Phase + ", " + text
	}
	return text
}

// hashOf gives the hash as text, since JSON readers round large numbers.
func hashOf(m *terrain.Map) string { return fmt.Sprintf("%016x", m.Hash()) }

func (r infoResult) String() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "size\t%d × %d\n", r.Width, r.Height)
	fmt.Fprintf(w, "solid\t%s (%.1f%%)\n", plural(r.Solid, "pixel"), 100*float64(r.Solid)/float64(r.Width)/float64(r.Height))
	for _, m := range r.Materials {
		fmt.Fprintf(w, "  %s\t%s, %s\n", m.Name, plural(m.Pixels, "pixel"), m.physics())
	}
	fmt.Fprintf(w, "pieces\t%d, by %d-connectivity\n", r.Pieces, r.Connectivity)
	fmt.Fprintf(w, "crumbs\t%d, up to %s across\n", r.Crumbs, plural(r.CrumbSize, "pixel"))
	fmt.Fprint(w, objectsLine(r.Objects))
	fmt.Fprintf(w, "hash\t%s\n", r.Hash)
	if r.Space != nil {
		r.Space.writeLines(w)
	}
	_ = w.Flush() // A strings.Builder never fails.
	return text.String()
}
