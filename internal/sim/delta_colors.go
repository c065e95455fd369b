package sim

import (
	"image"
	"image/color"
	"slices"

	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/ground/store"
)

// A colorModel codes colours that have a guess. The zero value is ready.
type colorModel struct {
	misses                    [2]entropy.Bit
	missed                    uint64 // the previous guess
	seen, fromGuess, newAlpha entropy.Bit
	rank, green, others       entropy.Number

	recent []color.NRGBA // that were not guessed, latest first
}

// code codes a colour as the guess, as one that came lately, or by how it differs from either.
func (m *colorModel) code(c *entropy.Coder, shade, guess color.NRGBA) color.NRGBA {
	const kept = 16
	if m.missed = bitOf(c.Rare(&m.misses[m.missed], shade != guess)); m.missed == 0 {
		return guess
	}
	if m.recent == nil {
		m.recent = make([]color.NRGBA, kept)
	}
	rank := slices.Index(m.recent, shade)
	if c.Flag(&m.seen, rank >= 0) {
		rank = c.Count(&m.rank, rank, 1, kept-1)
		shade = m.recent[rank]
	} else {
		near := m.recent[0]
		if c.Flag(&m.fromGuess, distance(shade, guess) < distance(shade, near)) {
			near = guess
		}
		rank, shade = kept-1, m.codeDifference(c, shade, near)
	}
	copy(m.recent[1:], m.recent[:rank])
	m.recent[0] = shade
	return shade
}

// codeDifference takes green's change out of red's and blue's, as most of it is in brightness.
func (m *colorModel) codeDifference(c *entropy.Coder, shade, near color.NRGBA) color.NRGBA {
	channel := func(model *entropy.Number, v, guess uint8, usual int) uint8 {
		return guess + uint8(c.Int(model, int64(int8(v-guess)), usual))
	}
	shade.G = channel(&m.green, shade.G, near.G, 3)
	shade.R = channel(&m.others, shade.R, near.R+shade.G-near.G, 2)
	shade.B = channel(&m.others, shade.B, near.B+shade.G-near.G, 2)
	if c.Rare(&m.newAlpha, shade.A != near.A) {
		near.A = uint8(c.Raw(uint64(shade.A), 8))
	}
	shade.A = near.A
	return shade
}

func distance(a, b color.NRGBA) int {
	gap := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return gap(a.R, b.R) + gap(a.G, b.G) + gap(a.B, b.B) + gap(a.A, b.A)
}

// An artCache has the tiles of the base's picture that have been looked at.
type artCache map[image.Point]*image.NRGBA

// artAt returns how a pixel of the map looked before the delta.
func (t *transfer) artAt(p image.Point) color.NRGBA {
	place := store.PlaceOf(p)
	if t.art[place] == nil {
		if !t.spendBytes(4 * store.TileArea) {
			return color.NRGBA{}
		}
		if t.art == nil {
			t.art = artCache{}
		}
		t.art[place] = t.before.Image(store.TileBounds(place))
	}
	return t.art[place].NRGBAAt(p.X, p.Y)
}

// plainColor returns how a material looks at a pixel.
func (t *transfer) plainColor(m store.Material, p image.Point) color.NRGBA {
	return storeOf(t.before).Substances[m].ColorAt(p.X, p.Y)
}
