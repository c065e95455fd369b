// Package record holds tests to a file of promises, a line each, which may grow
// but never lose a line.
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

// Check fails for each line of the file that is not in lines, which is a broken
// promise, and for each new one. With CRATER_RECORD set, it adds the new ones instead.
func Check(t testing.TB, file string, lines []string) {
	t.Helper()
	check(t, file, "", lines)
}

// CheckProgram is [Check] for one program's part of a shared file: the lines that start with its name.
func CheckProgram(t testing.TB, file, program string, lines []string) {
	t.Helper()
	check(t, file, program+" ", lines)
}

// Flags returns the promises that a command's flags make: their names, defaults and short forms.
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
	for _, line := range missing(recorded, lines) {
		if strings.HasPrefix(line, prefix) {
			t.Errorf("incompatible change: programs rely on\n\t%s", line)
		}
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
