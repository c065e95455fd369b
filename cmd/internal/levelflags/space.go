package levelflags

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// readAnySave reads the save of a map, or that of a space, which it keeps in f.Space.
func (f *Flags) readAnySave(name string, r io.Reader) (*terrain.Map, []level.Warning, error) {
	var taken bytes.Buffer
	m, warnings, err := f.readWithMask(namedReader{io.TeeReader(r, &taken), name}, "")
	if !errors.Is(err, terrain.ErrFormat) {
		return m, warnings, err
	}
	if f.Space, err = crater.Load(io.MultiReader(&taken, r), &terrain.LoadOptions{MaxPixels: f.Options.MaxPixels}); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return f.Space.Map(), nil, nil
}
