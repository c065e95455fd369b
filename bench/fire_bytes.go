package main

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/terrain"
)

// byteFire is the baseline for reactions: the same rules, on a byte a pixel. Its materials are
// renumbered so that one bit marks those that can start something, and it tests eight cells for that
// at once. It has a border in place of bounds tests, a table for each pair, and a roll of one multiplication.
//
// Its gas only drifts along a ceiling, which is less work than Crater's search for an opening.
type byteFire struct {
	width, height int
	cells         []uint8
	codes         [256]uint8 // by material
	pairs         [256][256]uint8
	decays        [256]uint8
	rules         [][]byteRule // by the entries of those two
	changes       []byteChange
	state         uint64
	hasGas        bool
}

type byteRule struct {
	upTo             uint32
	into, besideInto uint8
}

type byteChange struct {
	at         int32
	from, into uint8
}

const (
	activeBit, gasBit = 0x80, 0x40
	border            = 0x3f
)

func newByteFire(m *terrain.Map, o *crater.Options) *byteFire {
	size := m.Bounds().Size()
	b := &byteFire{width: size.X + 2, height: size.Y, cells: slices.Repeat([]uint8{border}, (size.X+2)*(size.Y+2)+8), rules: make([][]byteRule, 1)}
	for i, material := range m.Materials() {
		b.codes[material] = uint8(i + 1)
		if m.Substance(material).Phase == terrain.Gas {
			b.codes[material], b.hasGas = b.codes[material]|gasBit, true
		}
	}
	for _, d := range o.Decays {
		b.codes[d.Of] |= activeBit
	}
	for _, r := range o.Reactions {
		if (b.codes[r.Of]|b.codes[r.Beside])&activeBit == 0 {
			b.codes[max(r.Of, r.Beside)] |= activeBit
		}
	}
	for _, d := range o.Decays {
		b.add(&b.decays[b.codes[d.Of]], d.Chance, d.Into, 0)
	}
	for _, r := range o.Reactions {
		if b.codes[r.Of] < b.codes[r.Beside] { // so that the first is active
			r.Of, r.Beside, r.Into, r.BesideInto = r.Beside, r.Of, r.BesideInto, r.Into
		}
		b.add(&b.pairs[b.codes[r.Of]][b.codes[r.Beside]], r.Chance, r.Into, r.BesideInto)
	}
	for i, material := range m.AppendMaterials(nil, m.Bounds()) {
		b.cells[(i/size.X+1)*b.width+i%size.X+1] = b.codes[material]
	}
	return b
}

func (b *byteFire) add(entry *uint8, chance float64, into, besideInto terrain.Material) {
	if *entry == 0 {
		*entry, b.rules = uint8(len(b.rules)), append(b.rules, nil)
	}
	if earlier := b.rules[*entry]; len(earlier) > 0 {
		chance += float64(earlier[len(earlier)-1].upTo) / math.MaxUint32
	}
	b.rules[*entry] = append(b.rules[*entry], byteRule{uint32(min(chance, 1) * math.MaxUint32), b.codes[into], b.codes[besideInto]})
}

func (b *byteFire) roll() uint32 {
	b.state = b.state*6364136223846793005 + 1442695040888963407
	return uint32(b.state >> 32)
}

func (b *byteFire) step() {
	cells, sides := b.cells, [4]int{1, b.width, -1, -b.width}
	for i := b.width; i < (b.height+1)*b.width; i += 8 {
		for found := binary.LittleEndian.Uint64(cells[i:]) & (activeBit * 0x0101010101010101); found != 0; found &= found - 1 {
			at := i + bits.TrailingZeros64(found)/8
			own := cells[at]
			if entry := b.decays[own]; entry != 0 {
				b.try(entry, at, -1)
			}
			for _, side := range &sides {
				if entry := b.pairs[own][cells[at+side]]; entry != 0 {
					b.try(entry, at, at+side)
				}
			}
		}
	}
	if b.hasGas {
		b.moveGas()
	}
	for _, c := range b.changes {
		if cells[c.at] == c.from {
			cells[c.at] = c.into
		}
	}
	b.changes = b.changes[:0]
}

func (b *byteFire) try(entry uint8, at, beside int) {
	roll := b.roll()
	for _, rule := range b.rules[entry] {
		if roll >= rule.upTo {
			continue
		}
		if rule.into != b.cells[at] {
			b.changes = append(b.changes, byteChange{int32(at), b.cells[at], rule.into})
		}
		if beside >= 0 && rule.besideInto != b.cells[beside] {
			b.changes = append(b.changes, byteChange{int32(beside), b.cells[beside], rule.besideInto})
		}
		return
	}
}

func (b *byteFire) moveGas() {
	cells := b.cells
	clear(cells[1 : b.width-1]) // the top is open
	for i := b.width; i < (b.height+1)*b.width; i += 8 {
		for found := binary.LittleEndian.Uint64(cells[i:]) & (gasBit * 0x0101010101010101); found != 0; found &= found - 1 {
			from := i + bits.TrailingZeros64(found)/8
			to := from
			if cells[from-b.width] == 0 {
				to -= b.width
			}
			if drift := [4]int{-1, 0, 0, 1}[b.roll()>>30]; cells[to+drift] == 0 {
				to += drift
			}
			cells[from], cells[to] = 0, cells[from]
		}
	}
	clear(cells[1 : b.width-1])
}

func (b *byteFire) count(m terrain.Material) (n int) {
	for _, c := range b.cells {
		if c == b.codes[m] {
			n++
		}
	}
	return n
}
