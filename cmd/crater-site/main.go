// Crater-site builds Crater's games and labs as a static WebAssembly site, and
// serves it on this machine. Run it in a clone: go run ./cmd/crater-site
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/signal"
	"time"

	"github.com/spf13/pflag"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/cmd/internal/site"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	code := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}

// options are the parsed command line.
type options struct {
	dir       string
	port      uint16
	buildOnly bool
}

func (o *options) flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("crater-site", pflag.ContinueOnError)
	flags.StringVarP(&o.dir, "output", "o", "site", "write the site into the folder `DIR`")
	flags.Uint16Var(&o.port, "port", 8080, "serve on port `N` of 127.0.0.1; 0 takes any free one")
	flags.BoolVar(&o.buildOnly, "build-only", false, "write the site and exit")
	return flags
}

// run returns the exit code: 0, 1 for a failure, or 2 for a mistake in the command line.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	var o options
	flags := o.flags()
	flags.Usage = func() {
		fmt.Fprintf(stdout, "Build Crater's games and labs as a static site, and serve it.\n\nUsage:\n  crater-site [flags]\n\nFlags:\n%s", flags.FlagUsages())
	}
	cmdline.PlainValues(flags)
	err := cmdline.CheckDashes(flags, args)
	if err == nil {
		err = flags.Parse(args)
	}
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return 0
	case err != nil:
		fmt.Fprintf(stderr, "crater-site: %v\nRun 'crater-site --help' for usage.\n", err)
		return 2
	case o.buildOnly:
		err = build(ctx, o.dir, stdout)
	default:
		err = serve(ctx, o.dir, o.port, stdout)
	}
	if err != nil {
		fmt.Fprintln(stderr, "crater-site:", err)
		return 1
	}
	return 0
}

func build(ctx context.Context, dir string, stdout io.Writer) error {
	fmt.Fprintln(stdout, "Building the site. The first time takes a minute or so.")
	if err := site.Build(ctx, dir); err != nil {
		return err
	}
	fmt.Fprintln(stdout, "Wrote", dir)
	return nil
}

// serve takes the port before it builds, so that a busy one is reported at once.
func serve(ctx context.Context, dir string, port uint16, stdout io.Writer) error {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}
	defer func() { _ = listener.Close() }()
	if err := build(ctx, dir, stdout); err != nil {
		return err
	}
	fmt.Fprintf(stdout, "Open http://%s/ to play. Ctrl+C stops the server.\n", listener.Addr())
	server := &http.Server{Handler: site.Handler(dir), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
