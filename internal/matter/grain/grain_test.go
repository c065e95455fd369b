package grain

import (
	"image"
	"strings"
	"testing"

	"github.com/crater2d/crater/terrain"
)

// In a picture, f is a grain that falls, L one that lies, # is ground, ~ water and B a body.
type picture []string

func (p picture) Covers(x, y int) bool { return y >= 0 && y < len(p) && p[y][x] == 'B' }

func TestFallingGrainsAreToldFromThoseThatLie(t *testing.T) {
	const sand, water = 3, 4
	deep := strings.Fields(strings.Repeat("LLL ", 150))
	sinking := strings.Fields(strings.Repeat("fff ", 150) + "~~~")
	for _, p := range []picture{
		{"..f....", ".....f.", "..L..f.", ".LLL.L.", "#######"},
		{".LL.f..", "LLLL.ff", "#BB##~~", "#..####"},
		{"..f..", "..f..", "..#..", "#####"},
		deep, sinking,
	} {
		m, err := terrain.New(len(p[0]), len(p), &terrain.Options{
			Materials: map[terrain.Material]terrain.Substance{sand: {Phase: terrain.Powder}, water: {Phase: terrain.Liquid}},
			MaterialAt: func(x, y int) terrain.Material {
				return map[byte]terrain.Material{'f': sand, 'L': sand, '#': terrain.Ground, '~': water}[p[y][x]]
			},
		})
		if err != nil {
			t.Fatal(err)
		}
		bed := Of(m, p)
		for y, row := range p {
			for x, c := range row {
				solid := bed.Overlaps(m, image.Rect(x, y, x+1, y+1), new(terrain.Filter))
				if bed.Falling(x, y) != (c == 'f') || solid != (c == 'L' || c == '#') {
					t.Errorf("%c at (%d, %d) of %d rows: falling is %v, and solid %v", c, x, y, len(p), bed.Falling(x, y), solid)
				}
			}
		}
	}
}
