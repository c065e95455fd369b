package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/cmd/internal/levelflags"
	"github.com/crater2d/crater/terrain"
)

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert LEVEL -o OUT",
		Short: "Turn a picture into a save, or a save into a picture and a mask",
		Long: `Convert writes a level in another form. A save holds everything: the picture,
the materials and the connectivity, so it loads with no flags.` + levelHelp,
		Example: `  crater convert map.png --mask mask.png -o level.crater
  crater convert level.crater -o server.crater --no-picture
  crater convert level.crater -o map.png --mask-out mask.png`,
	}
	cmd.Flags().SortFlags = false
	out := addLevelOutput(cmd)
	in := levelflags.Add(cmd.Flags())

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 2 && out.path == "" { // as other converters take it
			args, out.path = args[:1], args[1]
		}
		if err := needLevel(in)(cmd, args); err != nil {
			return usageError{err}
		}
		if err := out.check(cmd, levelInputs(in, args)); err != nil {
			return err
		}
		m, err := loadLevel(cmd, in, args)
		if err != nil {
			return err
		}
		if err := out.write(cmd, m); err != nil {
			return err
		}
		if !out.isSave() && !out.asMask && out.maskPath == "" && m.Count(terrain.Only(m.Materials()[1:]...)) > 0 {
			warn(cmd, "a picture does not say what is rock or another material; add --mask-out, or write a "+saveExtension+" save")
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "wrote %s, %d × %d\n", out.path, m.Bounds().Dx(), m.Bounds().Dy())
		return err
	}
	return cmd
}
