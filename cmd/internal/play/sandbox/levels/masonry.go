package levels

import (
	"image"

	"github.com/crater2d/crater/stock"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
)

// The size of a whole block of stone.
const blockWidth, blockHeight = 24, 14

// block adds a loose block of stone in a shade of its own, and returns the y of its top.
func (s *sketch) block(left, foot, width, height int, look art.Texture) int {
	s.body(stock.Stone, part{box(left, foot, width, height), shaded(look, float64(s.roll(92, 106))/100)})
	return foot - height
}

// wall stacks loose blocks in running bond, and returns the y of its top.
func (s *sketch) wall(left, foot, blocks, courses int, look art.Texture) int {
	right := left + blocks*blockWidth
	for course := range courses {
		for x := left - course%2*blockWidth/2; x < right; x += blockWidth {
			from, to := max(x, left), min(x+blockWidth, right)
			s.block(from, foot, to-from, blockHeight, look)
		}
		foot -= blockHeight
	}
	return foot
}

// column stacks single blocks, and returns the y of its top.
func (s *sketch) column(left, foot, width, height, count int, look art.Texture) int {
	for range count {
		foot = s.block(left, foot, width, height, look)
	}
	return foot
}

// crates stacks a pyramid of crates with a number in its lowest row.
func (s *sketch) crates(left, foot, side, count int) {
	for ; count > 0; count-- {
		for i := range count {
			x := left + i*(side+2)
			s.level.Bodies.Add(rules.Crate(image.Rect(x, foot-side, x+side, foot).Sub(whole.Min)))
		}
		left, foot = left+side/2+1, foot-side
	}
}

// spire returns a pointed roof with a pennant.
func (s *sketch) spire(middle, foot, half, height int, tiles art.Texture) []part {
	tip := foot - height
	return []part{
		{box(middle-1, tip+6, 2, 20), plain(0x6b5648)},
		{polygon(middle+1, tip-14, middle+16, tip-10, middle+1, tip-5), plain(0xffc93c)},
		{
			polygon(middle-half, foot, middle-half/2, foot-height*2/5, middle, tip, middle+half/2, foot-height*2/5, middle+half, foot),
			rounded(s.coursed(tiles, 6, 4), middle-half, middle+half),
		},
	}
}
