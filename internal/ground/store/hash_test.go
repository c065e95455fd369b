package store

import (
	"math/rand/v2"
	"testing"
)

func TestFlipsHashAsTheirPixelsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func() uint64 {
		return [...]uint64{0, ^uint64(0), 1, 1 << 63, random.Uint64(), random.Uint64() & random.Uint64()}[random.IntN(6)]
	}
	for range 2000 {
		rows := 1 + random.IntN(TileSize)
		now, flipped := make([]uint64, rows), make([]uint64, rows)
		for i := range now {
			now[i], flipped[i] = word(), word()
		}
		reach := 1 + MaxNumber>>random.IntN(24)
		m, x, y := Material(1+random.IntN(255)), random.IntN(reach)&^TileMask, random.IntN(reach)
		var want uint64
		for dx, dy := range EachBit(flipped) {
			if pixel := hashRun(m, y+dy, x+dx, x+dx+1); now[dy]>>dx&1 != 0 {
				want += pixel
			} else {
				want -= pixel
			}
		}
		if got, portable := hashFlips(m, now, flipped, x, y), hashFlipsPortable(m, now, flipped, x, y); got != want || portable != want {
			t.Fatalf("%d rows of material %d at (%d, %d) give %x, and %x without assembly; want %x", rows, m, x, y, got, portable, want)
		}
	}
}
