//go:build !amd64 || purego

package store

func hashFlips(m Material, now, flipped []uint64, x, y int) uint64 {
	return hashFlipsPortable(m, now, flipped, x, y)
}
