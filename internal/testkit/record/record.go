// Package record holds tests to a file of promises, a line each, which may grow
// but never lose a line.
package record

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/atomicfile"
)

// Check fails for each line of the file that is not in lines, which is a broken
// promise, and for each new one. With CRATER_RECORD set, it adds the new ones instead.
func Check(t testing.TB, file string, lines []string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range missing(recorded, lines) {
		t.Errorf("incompatible change: programs rely on\n\t%s", line)
	}
	added := missing(lines, recorded)
	if len(added) == 0 {
		return
	}
	if os.Getenv("CRATER_RECORD") == "" {
		t.Errorf("not in %s; to promise these for good, run this test with CRATER_RECORD=1:\n\t%s", file, strings.Join(added, "\n\t"))
		return
	}
	all := slices.Sorted(slices.Values(append(recorded, added...)))
	write := func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(all, "\n")+"\n")
		return err
	}
	if err := atomicfile.Write(atomicfile.File{Path: file, Write: write}); err != nil {
		t.Fatal(err)
	}
}

// missing returns the lines of want that are not in have.
func missing(want, have []string) []string {
	return slices.DeleteFunc(slices.Clone(want), func(line string) bool { return slices.Contains(have, line) })
}
