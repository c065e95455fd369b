// Package breadth says how many seeds, sizes or steps a test tries. A plain run tries a
// quarter of them. CI=true, or any flag of the test's own, such as -cases, tries them all.
package breadth

import (
	"flag"
	"os"
	"strings"
	"testing"
)

// Full reports whether to try them all.
func Full() bool {
	full := os.Getenv("CI") == "true"
	flag.Visit(func(f *flag.Flag) { full = full || !strings.HasPrefix(f.Name, "test.") })
	return full
}

// Of returns how many of n to try: at least one, if there are any.
func Of(n int) int {
	if Full() {
		return n
	}
	return (n + 3) / 4
}

// First returns those of a list to try, so the most telling should come first.
func First[T any](list []T) []T { return list[:Of(len(list))] }

// Share returns those of a list to try in one turn of many. Four turns in a row try them all.
func Share[T any](list []T, turn int) (share []T) {
	for i, v := range list {
		if Full() || (i+turn)%4 == 0 {
			share = append(share, v)
		}
	}
	return share
}

// OnlyFull skips a test that is slow and cannot try fewer cases, unless all are wanted.
func OnlyFull(t testing.TB) {
	t.Helper()
	if !Full() {
		t.Skip("it is slow: set CI=true")
	}
}
