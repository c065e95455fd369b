package shell

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/crater2d/crater/terrain"
)

// packageName matches what Go's errors start with, which means nothing to a player.
var packageName = regexp.MustCompile(`(^|: )((terrain|crater|level|bitmap|image|png|jpeg|gif|bmp|webp|tiff|flate|zlib|gzip|json|xml): )+`)

// sentence words an error for a player.
func sentence(err error) string {
	text := packageName.ReplaceAllString(err.Error(), "$1")
	if text == "" {
		return "Something went wrong."
	}
	first := []rune(text)[0]
	return strings.ToUpper(string(first)) + strings.TrimSuffix(strings.TrimPrefix(text, string(first)), ".") + "."
}

// cannotOpen says why a file was refused. The cause may start with its name.
func cannotOpen(name string, cause error) error {
	// A picture that is cut short has no error to test for.
	if errors.Is(cause, terrain.ErrDamaged) || strings.Contains(cause.Error(), ": truncated ") {
		return fmt.Errorf("cannot open %s: it is damaged or cut short", name)
	}
	return fmt.Errorf("cannot open %s: %s", name, strings.TrimPrefix(cause.Error(), name+": "))
}
