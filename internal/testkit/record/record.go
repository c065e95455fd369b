// Package record compares an interface with a file that has a line for each part of it,
// so that a change shows in review.
package record

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/crater2d/crater/internal/tool/atomicfile"
)

// Check fails unless the file has just these lines. With CRATER_RECORD set, it rewrites the file instead.
func Check(t testing.TB, file string, lines []string) {
	t.Helper()
	check(t, file, "", lines)
}

// CheckProgram is [Check] for one program's part of a shared file: the lines that start with its name.
func CheckProgram(t testing.TB, file, program string, lines []string) {
	t.Helper()
	check(t, file, program+" ", lines)
}

// Flags returns the lines for a command's flags: their names, defaults and short forms.
func Flags(command string, set *pflag.FlagSet) (lines []string) {
	set.VisitAll(func(f *pflag.Flag) {
		line := command + " --" + f.Name
		if lines = append(lines, strings.TrimSpace(line+" "+f.DefValue)); f.Shorthand != "" {
			lines = append(lines, line+" is -"+f.Shorthand)
		}
	})
	return lines
}

func check(t testing.TB, file, prefix string, lines []string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	removed := slices.DeleteFunc(missing(recorded, lines), func(line string) bool { return !strings.HasPrefix(line, prefix) })
	added := missing(lines, recorded)
	if len(removed)+len(added) == 0 {
		return
	}
	if os.Getenv("CRATER_RECORD") == "" {
		t.Errorf("%s is out of date. Run this test with CRATER_RECORD=1, and give each break a step in CHANGELOG.md.\nRemoved:\n\t%s\nAdded:\n\t%s",
			file, strings.Join(removed, "\n\t"), strings.Join(added, "\n\t"))
		return
	}
	all := slices.Sorted(slices.Values(append(missing(recorded, removed), added...)))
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
