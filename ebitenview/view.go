package ebitenview

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/terrain"
)

const defaultCacheBytes = 64 << 20

// Options say how a view draws. Nil and the zero value give the defaults.
type Options struct {
	// Smooth blends between pixels when zoomed in. Otherwise they stay crisp
	// squares, of even size at any zoom. Zoomed out, they are always averaged.
	Smooth bool

	// CacheBytes bounds the video memory of the view's textures. Beyond it, those
	// longest out of sight are freed, though never those that the latest Draw
	// needed. 0 means 64 MiB, and a negative number keeps nothing out of sight.
	CacheBytes int
}

// A View draws one map, of any size. It cuts the picture into tiles, uploads
// each when it first comes into sight, and from then on only the pixels that
// change. Zoomed out, it uses coarser tiles, so its video memory follows the
// size of the screen and not that of the map. Make one with [New].
type View struct {
	m       *terrain.Map
	seen    terrain.Revision
	changes []image.Rectangle
	sheet   sheet
}

// Stats say what a view costs.
type Stats struct {
	UploadedBytes int64 // sent to video memory since the view was made
	TextureBytes  int64 // in video memory now
}

// New returns a view of m, which must not be nil. It uploads nothing yet, so it
// may be called before the game runs. A map may have any number of views.
func New(m *terrain.Map, o *Options) *View {
	if o == nil {
		o = new(Options)
	}
	return &View{m: m, seen: m.Revision(), sheet: newSheet(m.Bounds(), m.Draw, *o)}
}

// Draw draws the map as it is now over dst. One view may be drawn through
// several cameras in a frame, as for a split screen.
func (v *View) Draw(dst *ebiten.Image, c Camera) {
	v.changes = v.m.AppendChanges(v.changes[:0], v.seen)
	v.seen = v.m.Revision()
	v.sheet.invalidate(v.changes)
	v.sheet.draw(dst, c.Visible(dst.Bounds()), placement{camera: c})
}

// Stats returns the view's costs so far.
func (v *View) Stats() Stats { return v.sheet.stats }

// Deallocate frees the view's video memory without waiting for the garbage
// collector. The view stays usable, and uploads again what it next draws.
func (v *View) Deallocate() { v.sheet.evict(0) }
