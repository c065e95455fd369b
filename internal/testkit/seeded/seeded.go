// Package seeded runs property tests that draw the same cases on every run.
package seeded

import (
	"flag"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/testkit/breadth"
)

// Check is rapid.Check with seed 1, unless -rapid.seed names another.
// -rapid.checks sets the number of cases.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	settleCases()
	rapid.Check(t, property)
}

// settleCases narrows rapid's default, unless that is short already.
var settleCases = sync.OnceFunc(func() {
	if checks := flag.Lookup("rapid.checks").Value; !testing.Short() {
		_ = checks.Set(strconv.Itoa(breadth.Of(checks.(flag.Getter).Get().(int)))) // it is a number
	}
})

// Cases returns how many cases [Check] runs, for a test that makes sure they were not all trivial.
func Cases() int {
	settleCases()
	cases := flag.Lookup("rapid.checks").Value.(flag.Getter).Get().(int)
	if testing.Short() {
		return cases / 5 // as rapid does
	}
	return cases
}
