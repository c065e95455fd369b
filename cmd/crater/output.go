package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/internal/tool/atomicfile"
)

func warn(cmd *cobra.Command, message string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "crater: warning:", message)
}

// report prints a command's result: as JSON if asked, else as text.
func report[T any](cmd *cobra.Command, asJSON bool, result T, text string) error {
	if asJSON {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// rect is a rectangle as JSON results give it.
type rect struct {
	X int `json:"x"`
	Y int `json:"y"`
	W int `json:"w"`
	H int `json:"h"`
}

func rectOf(r image.Rectangle) rect { return rect{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

func (r rect) String() string { return fmt.Sprintf("%d × %d at %d,%d", r.W, r.H, r.X, r.Y) }

// plural gives "1 crumb" or "2 crumbs".
func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func pngFile(path string, img image.Image) atomicfile.File {
	return atomicfile.File{Path: path, Write: func(w io.Writer) error { return png.Encode(w, img) }}
}

func streamsOf(cmd *cobra.Command) cmdline.Streams {
	return cmdline.Streams{In: cmd.InOrStdin(), Out: cmd.OutOrStdout()}
}

// checkFiles refuses, before any work is done, outputs that would destroy an
// input or each other.
func checkFiles(cmd *cobra.Command, inputs []cmdline.File, outputs ...cmdline.File) error {
	if err := streamsOf(cmd).Check(inputs, outputs); err != nil {
		return usageError{err}
	}
	return nil
}

// writeFiles writes all of files or none. If one goes to standard output, whatever
// the command prints afterwards goes to standard error, to stay out of the data.
func writeFiles(cmd *cobra.Command, files ...atomicfile.File) error {
	used, _ := cmd.Context().Value(usedFiles{}).([]cmdline.File)
	for _, f := range files {
		if err := checkFiles(cmd, used, cmdline.File{Role: "the output", Path: f.Path}); err != nil {
			return err
		}
	}
	streams := streamsOf(cmd)
	if slices.ContainsFunc(files, func(f atomicfile.File) bool { return streams.IsStdout(f.Path) }) {
		cmd.SetOut(cmd.ErrOrStderr())
	} else {
		defer showProgress(cmd, "writing "+files[0].Path)()
	}
	return streams.Write(files...)
}
