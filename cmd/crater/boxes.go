package main

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/cmd/internal/levelflags"
	"github.com/crater2d/crater/internal/tool/boxfit"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

// maxFrames keeps a mistyped --frame from starting a search that takes hours.
const maxFrames = 10000

type boxesOptions struct {
	limit         int
	exact, asJSON bool
	frame         image.Point // zero for the whole picture
	preview       string
	corners       *cornerLimit
}

func boxesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "boxes SPRITE",
		Short: "Cover a sprite with a few collision boxes",
		Long: `Boxes covers every solid pixel of a sprite with a few boxes, which may overlap,
and as little air as it can. It prints each as x, y, width and height, and
compares their air with that of one box.

` + levelflags.Help,
		Example: `  crater boxes ship.png --max 6 --preview boxes.png
  crater boxes runner.png --frame 32x32 --json`,
	}
	flags, o := levelflags.Add(cmd.Flags()), &boxesOptions{}
	for _, name := range []string{"connectivity", "material", "rock"} {
		cmd.Flags().Lookup(name).Hidden = true // They change no box.
	}
	cmd.Flags().IntVar(&o.limit, "max", 8, "use at most `N` boxes a frame")
	cmd.Flags().BoolVar(&o.exact, "exact", false, "cover no air, with as many boxes as that takes")
	cmd.Flags().Func("frame", "cut a sheet into frames of `WxH` pixels", o.setFrame)
	cmd.Flags().StringVar(&o.preview, "preview", "", "draw the boxes on the sprite in a .png `FILE`")
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print the result as JSON")
	o.corners = addCornerLimit(cmd, maxCornersToList)
	cmd.Args = needArgs("SPRITE")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return runBoxes(cmd, flags, o, args) }
	return cmd
}

func (o *boxesOptions) setFrame(text string) error {
	width, height, _ := strings.Cut(strings.ToLower(text), "x")
	w, errW := strconv.Atoi(width)
	h, errH := strconv.Atoi(height)
	if errW != nil || errH != nil || w < 1 || h < 1 {
		return errors.New("want a width and a height from 1, such as 32x48")
	}
	o.frame = image.Pt(w, h)
	return nil
}

// A cover is the boxes of a sprite, a frame or a whole sheet, and how well they fit.
type cover struct {
	Boxes     []rect `json:"boxes"`
	Solid     int    `json:"solid"`
	Air       int    `json:"air"`
	OneBoxAir int    `json:"oneBoxAir"`
}

// A frameCover has its boxes from the frame's own top left.
type frameCover struct {
	Frame rect `json:"frame"`
	cover
}

type boxesResult struct {
	cover
	Width  int          `json:"width"`
	Height int          `json:"height"`
	Frames []frameCover `json:"frames,omitempty"`
}

func runBoxes(cmd *cobra.Command, flags *levelflags.Flags, o *boxesOptions, args []string) error {
	switch {
	case args[0] == "":
		return usagef("SPRITE is empty")
	case o.limit < 1:
		return usagef("--max must be at least 1")
	case o.exact && cmd.Flags().Changed("max"):
		return usagef("--exact takes as many boxes as it needs: leave out --max")
	}
	if err := checkPNG(o.preview); err != nil {
		return err
	}
	inputs := append(levelInputs(flags, nil), cmdline.File{Role: "SPRITE", Path: args[0]})
	if err := checkFiles(cmd, inputs, cmdline.File{Role: "--preview", Path: o.preview}); err != nil {
		return err
	}
	m, err := loadLevel(cmd, flags, args)
	if err != nil {
		return err
	}
	if o.exact { // Otherwise --max bounds the list.
		if err := o.corners.check(m, terrain.Filter{}); err != nil {
			return err
		}
	}
	frames, err := cutFrames(m.Bounds(), o.frame)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}

	stop := showProgress(cmd, "fitting boxes")
	result := boxesResult{cover: cover{Boxes: []rect{}}, Width: m.Bounds().Dx(), Height: m.Bounds().Dy()}
	var onSheet []image.Rectangle
	for _, frame := range frames {
		mask := m.Mask(frame, terrain.Filter{})
		boxes := o.fit(mask)
		c := frameCover{rectOf(frame), cover{Boxes: []rect{}, Solid: mask.Count()}}
		c.Air, _ = boxfit.Air(mask, boxes)
		c.OneBoxAir, _ = boxfit.Air(mask, outline.Boxes(mask, 1))
		for _, b := range boxes {
			c.Boxes, result.Boxes = append(c.Boxes, rectOf(b.Sub(frame.Min))), append(result.Boxes, rectOf(b))
		}
		result.Solid, result.Air, result.OneBoxAir = result.Solid+c.Solid, result.Air+c.Air, result.OneBoxAir+c.OneBoxAir
		if o.frame != (image.Point{}) {
			result.Frames = append(result.Frames, c)
		}
		onSheet = append(onSheet, boxes...)
	}
	stop()

	if o.preview != "" {
		if err := writeFiles(cmd, pngFile(o.preview, drawBoxes(m, frames, onSheet, result.cover))); err != nil {
			return err
		}
	}
	return report(cmd, o.asJSON, result, result.text())
}

func (o *boxesOptions) fit(m *bitmap.Mask) []image.Rectangle {
	if o.exact {
		return outline.ExactBoxes(m)
	}
	return outline.Boxes(m, o.limit)
}

// cutFrames returns the frames of a sheet in reading order. With no size, the sheet is one frame.
func cutFrames(sheet image.Rectangle, size image.Point) (frames []image.Rectangle, err error) {
	if size == (image.Point{}) {
		return []image.Rectangle{sheet}, nil
	}
	if sheet.Dx()%size.X != 0 || sheet.Dy()%size.Y != 0 {
		return nil, fmt.Errorf("%d × %d pixels do not divide into frames of %d × %d", sheet.Dx(), sheet.Dy(), size.X, size.Y)
	}
	if n := int64(sheet.Dx()/size.X) * int64(sheet.Dy()/size.Y); n > maxFrames {
		return nil, fmt.Errorf("%d frames are over the limit of %d; --frame is a size in pixels", n, maxFrames)
	}
	for y := 0; y < sheet.Dy(); y += size.Y {
		for x := 0; x < sheet.Dx(); x += size.X {
			frames = append(frames, image.Rect(x, y, x+size.X, y+size.Y))
		}
	}
	return frames, nil
}

func (r boxesResult) text() string {
	var text strings.Builder
	list := func(c cover) {
		if len(c.Boxes) > 0 {
			fmt.Fprintf(&text, "%5s %5s %5s %5s\n", "x", "y", "w", "h")
		}
		for _, b := range c.Boxes {
			fmt.Fprintf(&text, "%5d %5d %5d %5d\n", b.X, b.Y, b.W, b.H)
		}
		fmt.Fprintln(&text, c.summary())
	}
	if r.Frames == nil {
		list(r.cover)
		return text.String()
	}
	for i, f := range r.Frames {
		fmt.Fprintf(&text, "frame %d, %v\n", i, f.Frame)
		list(f.cover)
		fmt.Fprintln(&text)
	}
	fmt.Fprintf(&text, "%s in all: %s\n", plural(len(r.Frames), "frame"), r.summary())
	return text.String()
}

func (c cover) summary() string {
	boxes := fmt.Sprint(len(c.Boxes), " boxes")
	switch len(c.Boxes) {
	case 0:
		return "no solid pixels, so no boxes"
	case 1:
		boxes = "1 box"
	}
	text := fmt.Sprintf("%s, %s, %d of air", boxes, plural(c.Solid, "solid pixel"), c.Air)
	if c.OneBoxAir > 0 {
		text += fmt.Sprintf(" (%.1f%% of one box's %d)", 100*float64(c.Air)/float64(c.OneBoxAir), c.OneBoxAir)
	}
	return text
}
