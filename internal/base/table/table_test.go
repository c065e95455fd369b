package table

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/internal/testkit/seeded"
)

// The reference is a plain map, copied whole for each snapshot.
func TestATableIsAMapWithSnapshots(t *testing.T) {
	type snapshot struct {
		table Table[int]
		want  map[int32]int
		hash  uint64
	}
	own := func(v *int) uint64 { return uint64(*v) }
	seeded.Check(t, func(t *rapid.T) {
		var table Table[int]
		var snapshots []snapshot
		want := map[int32]int{}
		for range 40 {
			switch slot := rapid.Int32Range(-30, 150).Draw(t, "slot"); {
			case slot >= 0:
				want[slot] = rapid.IntRange(1, 3).Draw(t, "value")
				*table.Edit(slot) = want[slot]
			case slot%2 == 0 || len(snapshots) == 0:
				snapshots = append(snapshots, snapshot{table.Share(), maps.Clone(want), table.Hash(own)})
			case slot%3 == 0:
				s := &snapshots[int(-slot)%len(snapshots)]
				table.Become(&s.table)
				want = maps.Clone(s.want)
			default:
				s := &snapshots[int(-slot)%len(snapshots)]
				table.Restore(&s.table, func(slot int32, old, now *int) {
					if *old != want[slot] {
						t.Fatalf("slot %d held %d, not %d", slot, want[slot], *old)
					}
					if want[slot] = *now; *now == 0 {
						delete(want, slot)
					}
				})
				if !maps.Equal(want, s.want) || table.Hash(own) != s.hash {
					t.Fatal("a restore left out a change, or has another hash")
				}
			}
			for slot := range table.Slots() {
				if *table.At(slot) != want[slot] {
					t.Fatalf("slot %d is %d, not %d", slot, *table.At(slot), want[slot])
				}
			}
			if rapid.Bool().Draw(t, "hash") {
				var fresh Table[int]
				for slot := range table.Slots() {
					*fresh.Edit(slot) = want[slot]
				}
				if table.Hash(own) != fresh.Hash(own) {
					t.Fatal("the hash is not that of the slots")
				}
			}
		}
	})
}

func TestAHashAsksOnlyForTheSlotsThatWereEdited(t *testing.T) {
	var table Table[int]
	for slot := range int32(10 * chunkSize) {
		*table.Edit(slot) = 1
	}
	asked := 0
	own := func(v *int) uint64 {
		asked++
		return uint64(*v)
	}
	for _, want := range []int{10 * chunkSize, 2, 2} {
		table.Share()
		if table.Hash(own); asked != want {
			t.Errorf("it asked for %d, want %d", asked, want)
		}
		*table.Edit(3)++
		*table.Edit(100)++
		asked = 0
	}
}
