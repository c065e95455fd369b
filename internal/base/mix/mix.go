// Package mix hashes words, the same way on every platform.
package mix

// In returns a hash with one more word in it. The scrambling is the output
// function of SplitMix64.
func In(hash, word uint64) uint64 {
	v := hash + word + 0x9e3779b97f4a7c15
	v = (v ^ v>>30) * 0xbf58476d1ce4e5b9
	v = (v ^ v>>27) * 0x94d049bb133111eb
	return v ^ v>>31
}
