// Crater-play runs Crater's games and labs, on the desktop or in a browser.
// Without arguments it opens a menu. See docs/games.md.
package main

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/cmd/internal/levelflags"
	"github.com/crater2d/crater/cmd/internal/play/sandbox"
	"github.com/crater2d/crater/cmd/internal/play/shell"
	"github.com/crater2d/crater/cmd/internal/version"
	"github.com/crater2d/crater/internal/tool/atomicfile"
)

const (
	minSide, maxSide = 160, 8192
	maxTicks         = 60 * 60 * 60
)

func main() {
	cobra.MousetrapHelpText = "" // A double click in Windows Explorer opens the menu.
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// options are the parsed command line.
type options struct {
	config     shell.Config
	flags      *levelflags.Flags
	level      string
	screenshot string
	ticks      int
	streams    cmdline.Streams
}

// run executes one command line and returns its exit code: 0, 1 for a failure,
// or 2 for a mistake in the command line.
func run(args []string, stdout, stderr io.Writer) int {
	o := &options{config: shell.Config{Scenes: scenes()}, streams: cmdline.Streams{In: os.Stdin, Out: stdout}}
	cmd := o.command()
	cmd.SetArgs(append([]string{}, args...)) // For nil, cobra would read os.Args.
	cmd.SetOut(stdout)
	cmd.SetErr(stderr)
	started := false
	cmd.RunE = func(*cobra.Command, []string) error {
		started = true
		return o.play(stderr)
	}
	err := cmdline.CheckDashes(cmd.Flags(), args)
	if err == nil {
		err = cmd.Execute()
	}
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "crater-play:", err)
	if started {
		return 1
	}
	fmt.Fprintln(stderr, "Run 'crater-play --help' for usage.")
	return 2
}

func (o *options) command() *cobra.Command {
	var names []string
	var list strings.Builder
	for _, s := range o.config.Scenes {
		names = append(names, s.Name)
		fmt.Fprintf(&list, "  %-10s %s\n", s.Name, s.Summary)
	}
	cmd := &cobra.Command{
		Use:  "crater-play [" + strings.Join(names, "|") + "]",
		Long: "Play Crater's games and labs. With none named, a menu opens.\n\n" + list.String() + "\n" + levelflags.Help,
		Example: `  crater-play
  crater-play blast --level level.png --air magenta
  crater-play boxes --screenshot boxes.png --ticks 400`,
		Version:           version.String(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	cmd.SetVersionTemplate("crater-play {{.Version}}\n")
	set := cmd.Flags()
	set.SortFlags = false
	set.StringVar(&o.level, "level", "", "play on the picture, save, or Tiled or LDtk level in `FILE`; or drop one on the window")
	o.flags = levelflags.Add(set)
	set.Uint64Var(&o.config.Seed, "seed", 0, "generate levels from seed `N` (default random, or 1 for a screenshot)")
	set.BoolVar(&o.config.Demo, "demo", false, "start with the computer playing")
	set.BoolVar(&o.config.Touch, "touch", false, "start with the layout for a touch screen")
	set.Func("size", "the window's or the screenshot's `WIDTHxHEIGHT`", o.setSize)
	set.StringVar(&o.screenshot, "screenshot", "", "let the computer play, write a PNG to `FILE` and exit")
	set.IntVar(&o.ticks, "ticks", 0, "take the screenshot after `N` sixtieths of a second (default a good moment)")
	cmdline.PlainValues(set)

	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			i := slices.Index(names, args[0])
			if i < 0 {
				return fmt.Errorf("no game or lab is called %q: choose from %s, and give a file with --level", args[0], strings.Join(names, ", "))
			}
			o.config.Scene = &o.config.Scenes[i]
		}
		switch {
		case len(args) > 1:
			return fmt.Errorf("unexpected argument %q: give a file with --level", args[1])
		case set.Changed("ticks") && o.screenshot == "":
			return errors.New("--ticks needs --screenshot")
		case o.ticks < 0 || o.ticks > maxTicks:
			return fmt.Errorf("--ticks must be from 0 to %d", maxTicks)
		}
		o.applyDefaults(set.Changed)
		inputs := []cmdline.File{{Role: "--level", Path: o.level}, {Role: "--mask", Path: o.flags.Mask}}
		return o.streams.Check(inputs, []cmdline.File{{Role: "--screenshot", Path: o.screenshot}})
	}
	return cmd
}

func (o *options) applyDefaults(given func(flag string) bool) {
	if !given("seed") {
		o.config.Seed = 1
		if o.screenshot == "" {
			o.config.Seed += rand.Uint64N(1e6)
		}
	}
	if !given("ticks") && o.config.Scene != nil {
		o.ticks = o.config.Scene.Poster
	}
}

func (o *options) setSize(text string) error {
	w, h, _ := strings.Cut(text, "x")
	width, errWidth := strconv.Atoi(w)
	height, errHeight := strconv.Atoi(h)
	if errWidth != nil || errHeight != nil || min(width, height) < minSide || max(width, height) > maxSide {
		return fmt.Errorf("want a size such as %dx%d, from %d to %d each way", shell.Width, shell.Height, minSide, maxSide)
	}
	o.config.Size = image.Pt(width, height)
	return nil
}

func (o *options) play(stderr io.Writer) error {
	o.config.Read, o.config.Reopen = o.flags.Read, sandbox.Reopen
	if o.level != "" || o.flags.Mask != "" {
		if err := o.loadLevel(); err != nil {
			return err
		}
		if err := o.streams.Check(o.flags.Used, []cmdline.File{{Role: "--screenshot", Path: o.screenshot}}); err != nil {
			return err
		}
		for _, warning := range o.config.Warnings {
			fmt.Fprintln(stderr, "crater-play: warning:", warning)
		}
	}
	s, err := shell.New(o.config)
	if err != nil {
		return err
	}
	if o.screenshot == "" {
		return s.Run()
	}
	picture, err := s.Screenshot(o.ticks)
	if err != nil {
		return err
	}
	return o.streams.Write(atomicfile.File{Path: o.screenshot, Write: func(w io.Writer) error {
		return (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(w, picture)
	}})
}
