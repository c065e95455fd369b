package main

import (
	"image"
	"math/rand/v2"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

// A pattern is one long, winding piece of 1-pixel lines: a flood's worst case.
// It fills a blast's window, and its middle pixel is ground.
type pattern struct {
	name string
	draw func(m *bitmap.Mask, random *rand.Rand)
}

const patternReach = 50

var patterns = []pattern{
	{"Spiral", drawSpiral},
	{"Horizontal serpentine", func(m *bitmap.Mask, _ *rand.Rand) { drawSerpentine(func(x, y int) { m.Set(x, y, true) }) }},
	{"Vertical serpentine", func(m *bitmap.Mask, _ *rand.Rand) { drawSerpentine(func(x, y int) { m.Set(y, x, true) }) }},
	{"Maze", drawMaze},
}

// level returns a map of 8×8 such windows, and their centres.
func (p pattern) level() (*terrain.Map, []image.Point) {
	const pitch, across = 2*patternReach + 9, 8
	random, all := rand.New(rand.NewPCG(1, 1)), bitmap.New(image.Rect(0, 0, pitch*across, pitch*across))
	var centers []image.Point
	for i := range across * across {
		one := bitmap.New(image.Rect(0, 0, 1, 1).Inset(-patternReach))
		p.draw(one, random)
		centers = append(centers, image.Pt(i%across*pitch+pitch/2, i/across*pitch+pitch/2))
		all.Or(one, centers[i])
	}
	return must(terrain.FromMasks(all, nil, nil)), centers
}

func drawSpiral(m *bitmap.Mask, _ *rand.Rand) {
	at, heading := image.Point{}, image.Pt(1, 0)
	for leg := 0; at.In(m.Bounds()); leg++ {
		for range 2 * (leg/2 + 1) {
			m.Set(at.X, at.Y, true)
			at = at.Add(heading)
		}
		heading = image.Pt(-heading.Y, heading.X)
	}
}

func drawSerpentine(set func(x, y int)) {
	for y, turn := -patternReach, patternReach; y <= patternReach; y, turn = y+2, -turn {
		for x := -patternReach; x <= patternReach; x++ {
			set(x, y)
		}
		set(turn, y+1)
	}
}

func drawMaze(m *bitmap.Mask, random *rand.Rand) {
	var dig func(at image.Point)
	dig = func(at image.Point) {
		m.Set(at.X, at.Y, true)
		for _, i := range random.Perm(4) {
			step := []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}[i]
			if to := at.Add(step.Mul(2)); to.In(m.Bounds()) && !m.Get(to.X, to.Y) {
				m.Set(at.X+step.X, at.Y+step.Y, true)
				dig(to)
			}
		}
	}
	dig(image.Point{})
}
