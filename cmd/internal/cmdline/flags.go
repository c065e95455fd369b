// Package cmdline holds what the commands share in reading a command line: plain
// messages for mistyped flags, "-" as a file, and the check that no output
// replaces an input or another output.
package cmdline

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// PlainValues makes the set's number and boolean flags read 010 as ten, not as
// octal, and refuse a bad value in plain words. Call it after defining the flags.
func PlainValues(set *pflag.FlagSet) {
	set.VisitAll(func(f *pflag.Flag) {
		switch kind := f.Value.Type(); {
		case strings.HasPrefix(kind, "int"):
			f.Value = plainValue{f.Value, "a whole number"}
		case strings.HasPrefix(kind, "uint"):
			f.Value = plainValue{f.Value, "a whole number from 0"}
		case strings.HasPrefix(kind, "float"):
			f.Value = plainValue{f.Value, "a number such as 1.5"}
		case kind == "bool":
			f.Value = plainValue{f.Value, "true or false"}
		}
	})
}

type plainValue struct {
	pflag.Value
	want string
}

var leadingZeros = regexp.MustCompile(`^([+-]?)0+(\d)`)

func (v plainValue) Set(text string) error {
	err := v.Value.Set(leadingZeros.ReplaceAllString(strings.TrimSpace(text), "$1$2"))
	switch {
	case errors.Is(err, strconv.ErrRange):
		return errors.New("the number is too large")
	case err != nil:
		return errors.New("want " + v.want)
	}
	return nil
}

// CheckDashes refuses a long flag that is written with one dash, as Go's own
// tools allow. The parser would take -out=x.png for -o with the file "ut=x.png".
func CheckDashes(set *pflag.FlagSet, args []string) error {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		var flag *pflag.Flag
		if name, ok := strings.CutPrefix(args[i], "--"); ok {
			flag = set.Lookup(name)
		} else if name, ok := strings.CutPrefix(args[i], "-"); ok && len(name) == 1 {
			flag = set.ShorthandLookup(name)
		} else if ok {
			if long := longFlagLike(set, name); long != "" {
				return fmt.Errorf("%s: a long flag has two dashes, as in --%s", args[i], long)
			}
		}
		if flag != nil && flag.NoOptDefVal == "" {
			i++ // The next argument is this flag's value, whatever it looks like.
		}
	}
	return nil
}

// longFlagLike returns the long flag that text, which followed one dash, was
// probably meant to be. It is empty for a short flag with its value, as in -oa.png.
func longFlagLike(set *pflag.FlagSet, text string) (long string) {
	name, _, hasValue := strings.Cut(text, "=")
	if len(name) < 2 {
		return ""
	}
	if set.Lookup(name) != nil || name == "help" || name == "version" { // The parser adds these two later.
		return name
	}
	set.VisitAll(func(f *pflag.Flag) {
		abbreviated := strings.HasPrefix(f.Name, name)
		misspelt := hasValue && len(name) > 3 && strings.HasPrefix(f.Name, name[:3])
		if (abbreviated || misspelt) && (long == "" || f.Shorthand == name[:1]) {
			long = f.Name
		}
	})
	return long
}
