package store

import (
	"cmp"
	"image"
	"image/color"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/pixel/pixels"
)

// A Pixel is terrain.Pixel, for any type of material.
type Pixel[M ~uint8] = struct {
	At       image.Point
	Material M
	Color    color.NRGBA
}

// Plot writes single pixels in order, and their colours if paint is set. Air erases
// both, and loose matter keeps no colour. It skips those that are outside the map or indestructible, and reports
// whether there was one of the latter.
//
// Pixels that follow one another mostly share a tile, and plotInPlace takes such a
// stretch at a few nanoseconds each. The rest go through the general writes.
func Plot[M ~uint8, P ~Pixel[M]](s *Store, list []P, paint bool, removed *Counts) (hitRock bool) {
	for len(list) > 0 {
		done := plotInPlace(s, list, paint, removed)
		if done == 0 {
			p := Pixel[M](list[0])
			hitRock = s.plotOne(p.At, Material(p.Material), p.Color, paint, removed) || hitRock
			done = 1
		}
		list = list[done:]
	}
	return hitRock
}

func (s *Store) plotOne(at image.Point, m Material, c color.NRGBA, paint bool, removed *Counts) (hitRock bool) {
	old := s.At(at.X, at.Y)
	place, y, row := PlaceOf(at), at.Y&TileMask, []uint64{1 << (at.X & TileMask)}
	switch {
	case !at.In(s.Bounds()) || old == Air && m == Air:
	case old != Air && s.Indestructible.Sees(old):
		return true
	case m == Air:
		s.Erase(place, y, row, removed)
		s.Unpaint(place, y, row)
	default:
		s.Write(place, y, row, m, removed)
		if substance := &s.Substances[m]; paint && substance.Phase == Static {
			pixels.Put(s.Paint(place, y, row).Row(y), at.X&TileMask, cmp.Or(c, substance.ColorAt(at.X, at.Y)))
		} else {
			s.Unpaint(place, y, row)
		}
	}
	return false
}

// plotInPlace writes the first pixels of list, for as long as they lie in one tile
// that is the store's own, and each puts one material into air or takes it out.
// It returns how many that was.
func plotInPlace[M ~uint8, P ~Pixel[M]](s *Store, list []P, paint bool, removed *Counts) (done int) {
	first := Pixel[M](list[0])
	place := PlaceOf(first.At)
	t, coat := s.TileAt(place), s.PaintAt(place)
	if t == nil || t.epoch != s.epoch || t.solid == nil || coat != nil && coat.epoch != s.epoch {
		return 0
	}
	m := cmp.Or(Material(first.Material), t.At(first.At.X, first.At.Y))
	if m == Air || s.Indestructible.Sees(m) || paint && coat == nil && s.Substances[m].Phase == Static {
		return 0
	}
	if s.losses != nil && s.Substances[m].Phase == Static {
		return 0 // only the general writes track them
	}
	inside := TileBounds(place).Intersect(s.Bounds())
	done, added, written := toggle(t, inside, m, list)
	if done == 0 {
		return 0
	}
	s.edit.Added, s.edit.Removed = s.edit.Added+added, s.edit.Removed+done-added
	removed.Add(m, done-added)
	top := bits.TrailingZeros64(written.rows)
	s.noteRows(place, top, bits.Len64(written.rows)-top, written.columns)
	if s.hashing {
		s.sum += hashToggles(m, list[:done])
	}
	if coat != nil {
		paintToggles(coat, &s.Substances[m], list[:done])
	}
	return done
}

// lines has a bit for each row and each column of a tile.
type lines struct{ rows, columns uint64 }

// toggle flips the first pixels of list between air and m, until one asks for
// anything else, or would empty the tile, or is not inside.
func toggle[M ~uint8, P ~Pixel[M]](t *Tile, inside image.Rectangle, m Material, list []P) (done, added int, written lines) {
	solid, count := t.solid, int(t.count)
	width, height := uint(inside.Dx()), uint(inside.Dy())
	for ; done < len(list); done++ {
		p := Pixel[M](list[done])
		x, y := uint(p.At.X-inside.Min.X), uint(p.At.Y-inside.Min.Y)
		if x >= width || y >= height {
			break
		}
		y &= TileMask // spares the bounds checks
		bit := uint64(1) << (x & TileMask)
		if solid[y]&bit == 0 {
			if Material(p.Material) != m || t.solidAt(y, bit) != m && !t.assign(y, bit, m) {
				break
			}
			count++
		} else {
			if Material(p.Material) != Air || count == 1 || t.solidAt(y, bit) != m {
				break
			}
			count--
		}
		solid[y] ^= bit
		written.rows, written.columns = written.rows|1<<y, written.columns|bit
	}
	added = (done + count - int(t.count)) / 2 // as added + removed = done
	t.count = int32(count)
	return done, added, written
}

// hashToggles returns what pixels that toggle has written add to the hash.
func hashToggles[M ~uint8, P ~Pixel[M]](m Material, list []P) (sum uint64) {
	for i := range list {
		p := Pixel[M](list[i])
		if h := hashRun(m, p.At.Y, p.At.X, p.At.X+1); Material(p.Material) == Air {
			sum -= h
		} else {
			sum += h
		}
	}
	return sum
}

// paintToggles colours pixels that toggle has written.
func paintToggles[M ~uint8, P ~Pixel[M]](coat *Paint, substance *Substance, list []P) {
	for i := range list {
		p := Pixel[M](list[i])
		x, y := p.At.X&TileMask, p.At.Y&TileMask
		coat.stained[y] &^= 1 << x
		if Material(p.Material) == Air || substance.Phase != Static {
			coat.painted[y] &^= 1 << x
			continue
		}
		if p.Color == (color.NRGBA{}) {
			p.Color = substance.ColorAt(p.At.X, p.At.Y)
		}
		coat.painted[y] |= 1 << x
		pixels.Put(coat.colors[:], y*TileSize+x, p.Color)
	}
}

// solidAt returns the material of a solid pixel, in a tile with a solid plane.
func (t *Tile) solidAt(y uint, bit uint64) Material {
	if t.mix != nil {
		for i := range t.mix.planes {
			if t.mix.planes[i][y]&bit != 0 {
				return t.mix.materials[i+1]
			}
		}
	}
	return t.material
}

// assign makes m the material that a pixel has if it is solid, and reports whether
// it could: the tile must own a mix that lists m.
func (t *Tile) assign(y uint, bit uint64, m Material) bool {
	if !t.ownsMix {
		return false
	}
	i := slices.Index(t.mix.materials, m)
	if i < 0 {
		return false
	}
	for k := range t.mix.planes {
		t.mix.planes[k][y] &^= bit
	}
	if i > 0 {
		t.mix.planes[i-1][y] |= bit
	}
	return true
}
