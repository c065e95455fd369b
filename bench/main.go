// Command bench measures Crater beside its peers, checks that they agree, and
// prints the results as Markdown tables.
//
//	go run .              every section
//	go run . blast rays   the named ones
//
// Without cgo, as in WebAssembly, it leaves out the peers written in C++.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"
)

// A section is one table of the report.
type section struct {
	order int    // place in the report
	name  string // what the command line calls it
	title string
	run   func(*table) error // fails when a peer's results differ from Crater's
}

var sections []section

// register adds a section. Files call it from init, so that build tags can
// leave a section out.
func register(s section) { sections = append(sections, s) }

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	budget := flag.Duration("time", time.Second, "how long to measure each row")
	profile := flag.String("cpuprofile", "", "write a CPU profile to this file")
	flag.Parse()

	slices.SortFunc(sections, func(a, b section) int { return a.order - b.order })
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	for _, name := range flag.Args() {
		if !slices.Contains(names, name) {
			return fmt.Errorf("no section %q: choose from %v", name, names)
		}
	}
	if *profile != "" {
		f, err := os.Create(*profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(f); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}

	fmt.Printf("%s, %s/%s\n", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	for _, s := range sections {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), s.name) {
			continue
		}
		fmt.Printf("\n### %s\n\n", s.title)
		if err := s.run(&table{out: os.Stdout, budget: *budget}); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}
