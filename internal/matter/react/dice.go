package react

import (
	"image"
	"math"
	"math/bits"

	"github.com/crater2d/crater/internal/base/mix"
)

// A chance is a probability in units of 2^-64. A roll below it comes up.
type chance uint64

const certain chance = math.MaxUint64

func chanceOf(p float64) chance {
	if !(p < 1) {
		return certain
	}
	return chance(p * (1 << 64))
}

// dice are a random number for each pixel of a tile. They are bit-sliced: the words of a row
// give the numbers of its 64 pixels, from the highest bit down. A comparison seldom needs many.
type dice uint64

// diceFor returns the dice of a tile, in a step of the map or of one body.
func diceFor(seed uint64, place image.Point) dice {
	return dice(mix.In(seed, uint64(place.Y)<<32|uint64(place.X)))
}

// fork returns dice that are independent of d, and of those for any other purpose.
func (d dice) fork(purpose uint64) dice { return dice(mix.In(uint64(d), purpose)) }

// The generator is Wang Yi's wyrand: a Weyl sequence, folded by one multiplication.
const weylStep, foldKey = 0xa0761d6478bd642f, 0xe7037ed1a0b428db

// row returns the state before the first word of a row.
func (d dice) row(y int) uint64 { return uint64(d) + uint64(y)*64*weylStep }

func fold(state uint64) uint64 {
	high, low := bits.Mul64(state, state^foldKey)
	return high ^ low
}

// roll returns those of some pixels of a row whose numbers are below a chance.
func (d dice) roll(y int, pixels uint64, c chance) (below uint64) {
	if c == certain {
		return pixels
	}
	// Four bits settle most sparse rows, and the processor could not foresee a test after each.
	for state, rest := d.row(y), int64(c); pixels != 0 && rest != 0; rest <<= 4 {
		state += weylStep
		below, pixels = compare(below, pixels, fold(state), uint64(rest>>63))
		state += weylStep
		below, pixels = compare(below, pixels, fold(state), uint64(rest<<1>>63))
		state += weylStep
		below, pixels = compare(below, pixels, fold(state), uint64(rest<<2>>63))
		state += weylStep
		below, pixels = compare(below, pixels, fold(state), uint64(rest<<3>>63))
	}
	return below
}

// compare takes the next bit of 64 numbers and of their chances. It returns those known to be below, and those still level.
func compare(below, level, numbers, chances uint64) (nowBelow, stillLevel uint64) {
	return below | level&chances&^numbers, level &^ (chances ^ numbers)
}

// rollBy is roll where a pixel's chance is one of four, by the two bits of its index.
func (d dice) rollBy(y int, pixels, low, high uint64, chances *[4]chance) (below uint64) {
	if (low|high)&pixels == 0 || chances[0] == certain {
		return d.roll(y, pixels, chances[0])
	}
	a, b, c, e := int64(chances[0]), int64(chances[1]), int64(chances[2]), int64(chances[3])
	inA, inB, inC, inE := ^(low | high), low&^high, high&^low, low&high
	for state, left := d.row(y), 64; pixels != 0 && left > 0; left-- {
		state += weylStep
		below, pixels = compare(below, pixels, fold(state), inA&uint64(a>>63)|inB&uint64(b>>63)|inC&uint64(c>>63)|inE&uint64(e>>63))
		a, b, c, e = a<<1, b<<1, c<<1, e<<1
	}
	return below
}

// single returns a whole number for one pixel, which has nothing to do with its bit-sliced one.
func (d dice) single(x, y int) uint64 { return mix.In(uint64(d), uint64(y)<<6|uint64(x)) }
