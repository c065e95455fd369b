package displace_test

import (
	"image"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
)

func TestDisplace(t *testing.T) {
	const symbols = ".#Rs~"
	rules, err := store.NewRules(70, 1, false, map[store.Material]store.Substance{3: {Phase: store.Powder}, 4: {Phase: store.Liquid}})
	if err != nil {
		t.Fatal(err)
	}
	// Each case is one row that starts at x = 60, so it crosses into a second tile. Under
	// it, 'a' marks the area and 'o' an obstacle.
	for _, c := range []struct {
		before, marks, after string
		powderOnly           bool
		stuck                int
	}{
		{"#..~~~~~.#", "    a     ", "#.~~.~~~.#", false, 0},
		{"#..~~~~~.#", "  o a     ", "#..~.~~~~#", false, 0},
		{"#.#s~s~..#", "   aa     ", "#.#..s~s~#", false, 0},
		{"#.#~~~#~.#", "    aaaa  ", "#.#~~~#.~#", false, 2},
		{"#.#ss~~~.#", "   a      ", "#.#~ss~~.#", true, 0},
	} {
		s := store.New(rules)
		var area, blocked [2]store.Plane
		var obstacles displace.Obstacles
		for i := range c.before {
			x := 60 + i
			if m := store.Material(strings.IndexByte(symbols, c.before[i])); m != store.Air {
				s.Put(x, 0, m)
			}
			if planes := map[byte]*[2]store.Plane{'a': &area, 'o': &blocked}[c.marks[i]]; planes != nil {
				planes[x/64][0] |= 1 << (x % 64)
			}
		}
		obstacles.Set(image.Point{}, &blocked[0])
		moving := s.Loose
		if c.powderOnly {
			moving = s.Powder
		}
		stuck := new(displace.Displacer).Displace(&s, s.Bounds(), func(place image.Point, pixels *store.Plane) { *pixels = area[place.X] }, moving, &obstacles)
		var got []byte
		for x := 60; x < 70; x++ {
			got = append(got, symbols[s.At(x, 0)])
		}
		if string(got) != c.after || stuck != c.stuck {
			t.Errorf("%s became %s with %d stuck, want %s with %d", c.before, got, stuck, c.after, c.stuck)
		}
	}
}
