package flow

import "math/bits"

// The kernels make the moves of a drop, note them in the masks, and return their
// number. Beyond the run is wall. Bit 0 is the leftmost pixel, so <<1 moves a word's
// pixels right, and its top bit carries into the next word.

func (m *masks) dropRightFirst(d *drop) (moved int) {
	row := d.row[d.run.from:d.run.to]
	from, n := d.run.from, len(row)
	below, sides, floor, sources := d.below[from:][:n], d.sides[from:][:n], d.floor[from:][:n], d.sources[from:][:n]
	downs, lefts, rights := m.down[from:][:n], m.left[from:][:n], m.right[from:][:n]
	var pushed, right, open uint64 // of the word before
	for i, w := range row {
		free := ^(below[i] | floor[i])
		supported, falling := w&^free, w&free
		if supported|pushed>>63 == 0 { // all just fall, as in open air
			row[i], below[i], downs[i], lefts[i], rights[i] = 0, below[i]|w, w, 0, 0
			pushed, right, open = 0, 0, free&^(sides[i]|w)
			sources[i] |= w
			moved += bits.OnesCount64(w)
			continue
		}
		var openNext uint64
		if i+1 < n {
			openNext = ^(below[i+1] | floor[i+1] | sides[i+1])
		}
		// Adding a bit at the start of a run of ones clears the run.
		pushed = supported | (falling &^ (falling + ((supported<<1 | pushed>>63) & falling)))
		openBefore, entering := open>>63, right>>63
		open = free &^ sides[i]
		right = pushed & (open>>1 | openNext<<63)
		entering |= right << 1
		down := falling &^ (right | entering)
		open &^= entering | down
		left := (w &^ (right | down)) & (open<<1 | openBefore)
		if i > 0 {
			below[i-1] |= left << 63
		}
		below[i] |= entering | down | left>>1
		gone := right | down | left
		row[i], downs[i], lefts[i], rights[i] = w&^gone, down, left, right
		sources[i] |= gone
		moved += bits.OnesCount64(gone)
	}
	return moved
}

// dropLeftFirst is the mirror image of dropRightFirst.
func (m *masks) dropLeftFirst(d *drop) (moved int) {
	row := d.row[d.run.from:d.run.to]
	from, n := d.run.from, len(row)
	below, sides, floor, sources := d.below[from:][:n], d.sides[from:][:n], d.floor[from:][:n], d.sources[from:][:n]
	downs, lefts, rights := m.down[from:][:n], m.left[from:][:n], m.right[from:][:n]
	var pushed, left, open uint64 // of the word after
	for i := n - 1; i >= 0; i-- {
		w, free := row[i], ^(below[i] | floor[i])
		supported, falling := w&^free, w&free
		if supported|pushed<<63 == 0 {
			row[i], below[i], downs[i], lefts[i], rights[i] = 0, below[i]|w, w, 0, 0
			pushed, left, open = 0, 0, free&^(sides[i]|w)
			sources[i] |= w
			moved += bits.OnesCount64(w)
			continue
		}
		var openNext uint64
		if i > 0 {
			openNext = ^(below[i-1] | floor[i-1] | sides[i-1])
		}
		pushed = supported | fillLeft((supported>>1|pushed<<63)&falling, falling)
		openBefore, entering := open<<63, left<<63
		open = free &^ sides[i]
		left = pushed & (open<<1 | openNext>>63)
		entering |= left >> 1
		down := falling &^ (left | entering)
		open &^= entering | down
		right := (w &^ (left | down)) & (open>>1 | openBefore)
		if i+1 < n {
			below[i+1] |= right >> 63
		}
		below[i] |= entering | down | right<<1
		gone := left | down | right
		row[i], downs[i], lefts[i], rights[i] = w&^gone, down, left, right
		sources[i] |= gone
		moved += bits.OnesCount64(gone)
	}
	return moved
}

// fillLeft extends seeds leftwards through the set bits of a word, by distances that
// double (a Kogge-Stone fill).
func fillLeft(seeds, through uint64) uint64 {
	for distance := 1; distance < 64 && seeds>>distance&through != 0; distance *= 2 {
		seeds |= seeds >> distance & through
		through &= through >> distance
	}
	return seeds
}
