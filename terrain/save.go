package terrain

import (
	"cmp"
	"io"

	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/picture"
)

// SaveOptions say what a save or a delta holds. Nil and the zero value keep everything.
type SaveOptions struct {
	// NoPicture leaves out the colours and the style, and keeps just the physics.
	NoPicture bool
}

func (o *SaveOptions) picture() bool { return o == nil || !o.NoPicture }

// LoadOptions limit what [Load] and [Map.ApplyDelta] accept. Nil and the zero
// value give the defaults.
type LoadOptions struct {
	// MaxPixels limits a save's area and its backdrop's, and the pixels that a delta
	// changes. 0 means 2^28. It bounds time and memory too: a real level takes
	// under 5 bytes a pixel, and the worst file some tens for each one allowed. To
	// that end a save narrower or lower than 32 pixels counts as that large, and
	// a delta may touch only 1,024 + MaxPixels/128 tiles of 64×64 pixels, and colour
	// a quarter as many. That adds at most 10 MB to its bytes for each pixel.
	MaxPixels int64

	// MaxBytes limits the length of the data. 0 means 2^30.
	MaxBytes int64
}

func (o *LoadOptions) limits() codec.Limits {
	given := cmp.Or(o, new(LoadOptions))
	return codec.Limits{MaxPixels: given.MaxPixels, MaxBytes: given.MaxBytes}
}

// Save writes the map in the format of docs/save-format.md, which every later
// release reads. It only reads the map. To keep an old file safe, write a new
// one and rename it. It holds no rigid bodies: for those, use crater.Space.Save.
func (m *Map) Save(w io.Writer, o *SaveOptions) error {
	var kept picture.Picture
	if o.picture() {
		kept = *m.editor().Picture()
	}
	return codec.WriteContainer(w, codec.SaveMagic, codec.SaveSections(m.store(), kept))
}

// Load reads what [Map.Save] wrote, and nothing beyond it. The file gives the
// materials and the connectivity. Unless r itself fails, an error is one of
// [ErrFormat], [ErrDamaged], [ErrNewer] and [ErrTooLarge]. The save of a space is
// refused: open it with crater.Load.
func Load(r io.Reader, o *LoadOptions) (*Map, error) {
	save, err := codec.Load(r, o.limits())
	if err != nil {
		return nil, err
	}
	return mapOf(edit.Assemble(&save.Store, save.Picture)), nil
}
