package sim

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// A record is a thing's fields as the words that a save has. A delta sends those that have changed,
// exactly, so a field that is added to a save reaches clients too, and passes the same checks.

// A listing visits the fields of a slot that are shown. The first is 0 only for a slot that has never been used.
type listing[T comparable] func(v *T, slot int32, c *coder.Coder)

func (list listing[T]) words(v *T, slot int32) []byte {
	c := coder.NewWriter()
	c.Data = make([]byte, 0, 512)
	list(v, slot, c)
	return c.Data
}

func sumOf[T comparable](slots *table.Table[T], list listing[T]) table.Sum {
	var blank uint64
	return slots.Sum(func(slot int32, v *T) table.Sum {
		if blank == 0 {
			var c coder.Coder
			list(new(T), slot, &c)
			blank = c.Hash
		}
		var c coder.Coder
		if list(v, slot, &c); c.Hash == blank {
			return table.Sum{}
		}
		return table.Sum{Hash: mix.In(c.Hash, uint64(slot))}
	})
}

// A recordModel is what the records of one kind have shown so far.
type recordModel struct {
	differs                  [64]entropy.Bit
	resized, stays           entropy.Bit
	zero, near, whole        entropy.Bit
	length, gap, power, size entropy.Number
}

func wordAt(words []byte, i int) uint64 {
	if 8*i >= len(words) {
		return 0
	}
	return binary.LittleEndian.Uint64(words[8*i:])
}

// codeRecord codes now against old, and against a guess at how that has changed. In reading it sets now.
func codeRecord[T comparable](t *transfer, m *recordModel, list listing[T], slot int32, old, guess, now *T) {
	const mostWords = 1 << 18
	was := list.words(old, slot)
	guessed, words := was, []byte(nil)
	if guess != old {
		guessed = list.words(guess, slot)
	}
	if !t.Reading() {
		words = list.words(now, slot)
	}
	count := len(was) / 8
	if t.Rare(&m.resized, len(words) != len(was)) {
		count = t.Count(&m.length, len(words)/8, 5, mostWords)
	}
	t.spendBytes(8 * int64(count))
	for i := 0; i < count && t.Err == nil; i++ {
		word, before, expected := wordAt(words, i), wordAt(was, i), wordAt(guessed, i)
		switch {
		case !t.Rare(&m.differs[min(i, len(m.differs)-1)], word != expected):
			word = expected
		case before != expected && t.Flag(&m.stays, word == before):
			word = before
		default:
			word = m.codeWord(t, word, expected)
		}
		if t.Reading() {
			words = binary.LittleEndian.AppendUint64(words, word)
		}
	}
	if t.Reading() && t.Err == nil {
		*now = *new(T)
		in := bytes.NewReader(words)
		c := coder.NewReader(in)
		if list(now, slot, c); in.Len() > 0 {
			c.Fail("a record is too long")
		}
		t.Stop(c.Err)
	}
}

// codeWord codes any word. It is short for 0, for a whole number near another, and for a float with few bits.
func (m *recordModel) codeWord(t *transfer, word, other uint64) uint64 {
	const fractionBits, bias, nearby = 52, 1023, 1 << 40
	if other != 0 && t.Flag(&m.zero, word == 0) {
		return 0
	}
	if gap := int64(word - other); t.Flag(&m.near, gap > -nearby && gap < nearby && (other>>fractionBits == 0 || int64(other)>>fractionBits == -1)) {
		return other + uint64(t.Int(&m.gap, gap, 1))
	}
	sign := t.Raw(word>>63, 1)
	power := uint64(t.Int(&m.power, int64(word<<1>>(fractionBits+1))-bias, 1) + bias)
	size := fractionBits - min(bits.TrailingZeros64(word), fractionBits)
	if t.Flag(&m.whole, size > fractionBits-4) {
		size = fractionBits
	} else {
		size = t.Count(&m.size, size, 3, fractionBits)
	}
	return sign<<63 | power<<fractionBits | t.Raw(word>>(fractionBits-size), size)<<(fractionBits-size)
}

// eachIndex codes a list of ascending numbers below a limit, and yields each for its fields to follow it.
func (t *transfer) eachIndex(list []int32, limit, usualGap int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		var length, gaps entropy.Number
		if !t.Rare(&t.numbers.any, len(list) > 0) {
			return
		}
		count, next := 1+t.Count(&length, len(list)-1, 1, limit-1), 0
		for i := 0; i < count; i++ {
			var gap int
			if !t.Reading() {
				gap = int(list[i]) - next
			}
			if next += t.Count(&gaps, gap, usualGap, limit-1-next) + 1; t.Err != nil || !yield(int32(next-1)) {
				return
			}
		}
	}
}

// spendSlots charges for what a table must grow by to hold a slot.
func (t *transfer) spendSlots(slots, slot int32) bool {
	const bytesPerSlot = 512
	return t.spendBytes(bytesPerSlot * int64(max(slot+1-slots, 0)))
}

// codeTable codes the slots that differ, and returns them. guess, which may be nil, takes a thing through
// the delta's steps as if nothing disturbed it. In reading, put gets each slot's new content.
func codeTable[T comparable](t *transfer, from, to *table.Table[T], list listing[T], guess func(*T), put func(slot int32, now *T)) (changed []int32) {
	var differing []int32
	if !t.Reading() {
		differing = slices.DeleteFunc(slices.Collect(to.Differing(from)), func(slot int32) bool {
			return bytes.Equal(list.words(from.Get(slot), slot), list.words(to.Get(slot), slot))
		})
	}
	var m recordModel
	for slot := range t.eachIndex(differing, rigid.MaxBodies, 0) {
		old, now := from.Get(slot), *to.Get(slot)
		guessed := old
		if guess != nil && t.steps <= longestGuess {
			moved := *old
			guess(&moved)
			guessed = &moved
		}
		if codeRecord(t, &m, list, slot, old, guessed, &now); t.Reading() && t.spendSlots(to.Slots(), slot) {
			put(slot, &now)
		}
		changed = append(changed, slot)
	}
	return changed
}

// longestGuess is the most steps through which a reader takes anything by itself.
const longestGuess = 20
