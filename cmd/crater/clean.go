package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/cmd/internal/levelflags"
)

const defaultCrumbSize = 18

const crumbHelp = `
A crumb is a piece of destructible ground with no two pixels more than D apart.`

func addCrumbSize(cmd *cobra.Command) *int {
	size := defaultCrumbSize
	cmd.Flags().Func("size", fmt.Sprintf("the largest crumb, `D` pixels across (default %d)", size), func(text string) (err error) {
		if size, err = strconv.Atoi(text); err != nil || size < 1 || size > 1<<24 {
			return errors.New("want a whole number from 1 to 16777216")
		}
		return nil
	})
	return &size
}

func cleanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "clean LEVEL -o OUT.png",
		Short: "Remove the crumbs that a level already has",
		Long:  "Clean removes specks of ground that are hard to see but still stop a shot." + crumbHelp + levelHelp,
		Example: `  crater clean level.png -o clean.png
  crater clean map.png --mask mask.png --size 5 -o clean.png --mask-out clean-mask.png`,
	}
	cmd.Flags().SortFlags = false
	size := addCrumbSize(cmd)
	out := addLevelOutput(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the result as JSON")
	in := levelflags.Add(cmd.Flags())
	corners := addCornerLimit(cmd, maxCornersToList)

	cmd.Args = needLevel(in)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := out.checkEdit(cmd, levelInputs(in, args)); err != nil {
			return err
		}
		m, err := loadLevel(cmd, in, args)
		if err != nil {
			return err
		}
		if err := corners.check(m, m.Destructible(0)); err != nil {
			return err
		}
		stop := showProgress(cmd, "cleaning")
		crumbs := len(m.Crumbs(*size))
		change, err := m.RemoveCrumbs(*size)
		stop()
		if err != nil {
			return err
		}
		if err := out.write(cmd, m); err != nil {
			return err
		}
		result := struct {
			Crumbs    int `json:"crumbs"`
			Removed   int `json:"removed"`
			CrumbSize int `json:"crumbSize"`
		}{crumbs, change.Removed, *size}
		return report(cmd, *asJSON, result, fmt.Sprintf("removed %s, %s in all\n", plural(crumbs, "crumb"), plural(change.Removed, "pixel")))
	}
	return cmd
}
