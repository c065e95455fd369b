package level

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/crater2d/crater/terrain"
)

func readSave(r io.Reader, o *Options) (*terrain.Map, error) {
	limits := &terrain.LoadOptions{MaxPixels: o.MaxPixels}
	m, err := terrain.Load(r, limits)
	if errors.Is(err, terrain.ErrTooLarge) {
		// Our callers have no LoadOptions.
		return nil, tooLarge{errors.New(strings.TrimSuffix(err.Error(), " (LoadOptions.MaxPixels)"))}
	} else if err != nil {
		return nil, err
	}
	if o.Terrain.NoPicture && m.HasPicture() {
		var physics bytes.Buffer
		if err := m.Save(&physics, &terrain.SaveOptions{NoPicture: true}); err != nil {
			return nil, err
		}
		return terrain.Load(&physics, limits)
	}
	if s := o.Terrain.Style; s.ScorchWidth != 0 || s.Backdrop != nil {
		if err := m.SetStyle(s); err != nil {
			return nil, err
		}
	}
	return m, nil
}
