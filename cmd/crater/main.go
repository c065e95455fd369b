// Crater blasts, inspects, cleans, converts and compares destructible levels.
// Run "crater demo" to see what it does, and "crater help" for the commands.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/cmd/internal/version"
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func commands() []*cobra.Command {
	return []*cobra.Command{
		blastCommand(),
		boxesCommand(),
		cleanCommand(),
		convertCommand(),
		demoCommand(),
		diffCommand(),
		infoCommand(),
		outlineCommand(),
	}
}

// run executes one command line and returns its exit code: 0, 1 for a failure,
// or 2 for a mistake in the command line.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "crater",
		Short: "Blast, inspect and convert destructible levels",
		Long: `Crater works on the levels of games whose ground is destroyed pixel by pixel.
A level is a PNG, BMP, GIF, JPEG or WebP picture, a mask, or a .crater save.
A file named - is standard input or standard output.`,
		Example: `  crater demo
  crater info level.png
  crater blast level.png -o out.png --at 120,80`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("crater {{.Version}}\n")
	root.SetArgs(append([]string{}, args...)) // For nil, cobra would read os.Args.
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	// Whatever cobra refuses before a command starts is a usage error.
	started := false
	for _, cmd := range commands() {
		work := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			started = true
			return work(cmd, args)
		}
		cmdline.PlainValues(cmd.Flags())
		root.AddCommand(cmd)
	}
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = func(_ *cobra.Command, topic []string) error { // Cobra would call an unknown topic a success.
			_, _, err := root.Find(topic)
			return err
		}
	}
	cmd, err := execute(root, args)
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "crater:", err)
	if _, usage := errors.AsType[usageError](err); started && !usage {
		return 1
	}
	fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	return 2
}

// execute runs the command that args name, and returns it.
func execute(root *cobra.Command, args []string) (*cobra.Command, error) {
	if cmd, rest, err := root.Find(args); err == nil {
		if err := cmdline.CheckDashes(cmd.Flags(), rest); err != nil {
			return cmd, err
		}
	}
	return root.ExecuteC()
}

// usageError is a mistake in the command line that a command finds itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// needArgs demands one argument for each of names.
func needArgs(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("missing %s", names[len(args)])
		case len(args) > len(names):
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}
