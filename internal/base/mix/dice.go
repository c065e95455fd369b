package mix

// Dice give numbers that depend on their seed alone.
type Dice uint64

// Roll returns the next, from 0 up to 1.
func (d *Dice) Roll() float64 {
	*d++
	return float64(float64(In(uint64(*d), 0)>>11) / (1 << 53))
}
