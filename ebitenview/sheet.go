package ebitenview

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/collide"
)

const (
	// Each texture repeats a border of its neighbours' texels, so that a filter
	// reads the same on both sides of a joint. That is what hides the seams.
	textureSize = 256
	border      = 1
	tileSize    = textureSize - 2*border
	tileBytes   = 4 * textureSize * textureSize
)

// A sheet is a picture of any size, cached in tiles at several levels of detail.
// At level k, a texel is the mean of 2^k × 2^k pixels.
type sheet struct {
	Options
	bounds  image.Rectangle
	onAtlas bool // share textures with other images, as suits many small sheets
	reducer reducer
	tiles   map[tileKey]*tile
	order   []*tile // scratch for evict
	frame   uint64  // counts the calls of draw
	stats   Stats
}

type tileKey struct {
	level int
	place image.Point
}

// A placement takes a sheet's pixels to the screen.
type placement struct {
	camera Camera
	pose   Pose
	pivot  collide.Vec
}

func (p *placement) toScreen(v collide.Vec) collide.Vec {
	if p.pose.Rotation != (collide.Rotation{}) {
		v = p.pose.Rotation.Apply(v.Sub(p.pivot)).Add(p.pivot)
	}
	return p.camera.ToScreen(v.Add(p.pose.Offset))
}

// newSheet takes a function that overwrites an image with the picture's
// premultiplied pixels, which are transparent outside bounds.
func newSheet(bounds image.Rectangle, paint func(*image.RGBA), o Options) sheet {
	return sheet{Options: o, bounds: bounds, reducer: reducer{paint: paint, bounds: bounds}, tiles: map[tileKey]*tile{}}
}

// invalidate notes changed pixels in the cached tiles. They are uploaded only
// if the tile is drawn again.
func (s *sheet) invalidate(changes []image.Rectangle) {
	if len(changes) == 0 {
		return
	}
	for _, t := range s.tiles {
		for _, r := range changes {
			t.invalidate(coarsen(r, t.level))
		}
	}
}

// draw draws the tiles that hold the visible pixels.
func (s *sheet) draw(dst *ebiten.Image, visible image.Rectangle, p placement) {
	visible = visible.Intersect(s.bounds)
	if visible.Empty() {
		return
	}
	s.frame++
	level, scale := 0, p.camera.zoom()
	for ; scale <= 0.5 && level < maxLevel; level++ {
		scale *= 2
	}
	options := ebiten.DrawTrianglesOptions{
		Filter:         s.filter(scale, &p),
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
		DisableMipmaps: true,
	}
	texels, drawn := coarsen(visible, level), 0
	for y := floorDiv(texels.Min.Y, tileSize); y*tileSize < texels.Max.Y; y++ {
		for x := floorDiv(texels.Min.X, tileSize); x*tileSize < texels.Max.X; x++ {
			t := s.tile(tileKey{level, image.Pt(x, y)})
			drawn++
			if t.texture != nil {
				t.draw(dst, t.area.Inset(border).Intersect(texels), &p, &options)
			}
		}
	}
	s.evict(max(drawn, cmp.Or(s.CacheBytes, defaultCacheBytes)/tileBytes))
}

// filter chooses how to sample texels that are scale screen pixels wide.
func (s *sheet) filter(scale float64, p *placement) ebiten.Filter {
	corner := p.toScreen(collide.Vec{})
	whole := func(v float64) bool { return v == math.Floor(v) }
	upright := p.pose.Rotation == collide.Rotation{}
	switch {
	case upright && whole(scale) && whole(corner.X) && whole(corner.Y) && (scale == 1 || !s.Smooth):
		return ebiten.FilterNearest // The same pixels, for a quarter of the reads.
	case s.Smooth || !upright || scale < 1:
		return ebiten.FilterLinear
	}
	return ebiten.FilterPixelated
}

// tile returns a tile that is up to date.
func (s *sheet) tile(key tileKey) *tile {
	t := s.tiles[key]
	if t == nil {
		corner := key.place.Mul(tileSize)
		area := image.Rectangle{corner, corner.Add(image.Pt(tileSize, tileSize))}
		t = &tile{tileKey: key, area: area.Intersect(coarsen(s.bounds, key.level)).Inset(-border)}
		t.invalidate(t.area)
		s.tiles[key] = t
	}
	t.drawnAt = s.frame
	for _, r := range t.stale {
		s.upload(t, r)
	}
	t.stale = t.stale[:0]
	return t
}

func (s *sheet) upload(t *tile, r image.Rectangle) {
	pix := s.reducer.texels(r, t.level)
	if t.texture == nil {
		if !slices.ContainsFunc(pix, func(b uint8) bool { return b != 0 }) {
			return
		}
		t.texture = ebiten.NewImageWithOptions(image.Rectangle{Max: t.area.Size()}, &ebiten.NewImageOptions{Unmanaged: !s.onAtlas})
		s.stats.TextureBytes += 4 * int64(area(t.area))
	}
	part := t.texture.RecyclableSubImage(r.Sub(t.area.Min))
	part.WritePixels(pix)
	part.Recycle()
	s.stats.UploadedBytes += int64(len(pix))
}

// evict frees all but the keep tiles that were drawn last.
func (s *sheet) evict(keep int) {
	if len(s.tiles) <= keep {
		return
	}
	for _, t := range s.tiles {
		s.order = append(s.order, t)
	}
	slices.SortFunc(s.order, func(a, b *tile) int {
		return cmp.Or(cmp.Compare(b.drawnAt, a.drawnAt), a.place.Y-b.place.Y, a.place.X-b.place.X)
	})
	for _, t := range s.order[keep:] {
		if t.texture != nil {
			t.texture.Deallocate()
			s.stats.TextureBytes -= 4 * int64(area(t.area))
		}
		delete(s.tiles, t.tileKey)
	}
	clear(s.order)
	s.order = s.order[:0]
}

func floorDiv(a, b int) int {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}
