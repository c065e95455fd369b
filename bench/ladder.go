package main

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/outline"
)

func init() {
	register(section{50, "ladder", "The cost ladder: pairs of real sprites near each other", benchLadder})
}

// A ladderSprite has the shape of every rung, about the sprite's centre.
type ladderSprite struct {
	box     collide.Box
	rotated collide.RotatedBox
	group   collide.Group
	mask    *bitmap.Mask
}

func newLadderSprite(m *bitmap.Mask) ladderSprite {
	m, extent := m.Clone(), m.Extent()
	m.Shift(extent.Min.Add(extent.Max).Div(-2))
	m = m.Crop(m.Extent())
	return ladderSprite{collide.BoxFromRect(m.Bounds()), snuggestBox(m), outline.Group(outline.Boxes(m, 8), collide.Vec{}), m}
}

// snuggestBox returns the smallest box around m, of those turned by whole degrees.
func snuggestBox(m *bitmap.Mask) (best collide.RotatedBox) {
	polygons, least := outline.Trace(m, bitmap.Eight, 0), math.Inf(1)
	for degrees := range 90 {
		turn := collide.NewRotation(float64(degrees) * math.Pi / 180)
		first := turn.Inverse().Apply(polygons[0].Outer[0])
		lo, hi := first, first
		for _, polygon := range polygons {
			for _, p := range polygon.Outer {
				p = turn.Inverse().Apply(p)
				lo, hi = collide.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}, collide.Vec{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
			}
		}
		if size := hi.Sub(lo); size.X*size.Y < least {
			least = size.X * size.Y
			best = collide.RotatedBox{Center: turn.Apply(lo.Add(hi).Scale(0.5)), Half: size.Scale(0.5), Rotation: turn}
		}
	}
	return best
}

// turned returns s turned about its centre. Its mask is redrawn, as a game must do
// for each angle, and its aligned box fits that mask.
func (s ladderSprite) turned(turn collide.Rotation) ladderSprite {
	group := s.group.Rotate(turn)
	mask := maskWhere(group.Bounds().Rect(), func(x, y int) bool {
		p := turn.Inverse().Apply(collide.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		return s.mask.Get(int(math.Floor(p.X)), int(math.Floor(p.Y)))
	})
	mask = mask.Crop(mask.Extent())
	rotated := collide.RotatedBox{Center: turn.Apply(s.rotated.Center), Half: s.rotated.Half, Rotation: s.rotated.Rotation.Then(turn)}
	return ladderSprite{collide.BoxFromRect(mask.Bounds()), rotated, group, mask}
}

// ladderPairs holds pairs of sprites in place, each rung's shapes side by side.
type ladderPairs struct {
	boxes   [][2]collide.Box
	rotated [][2]collide.RotatedBox
	groups  [][2]collide.Group
	masks   [][2]*bitmap.Mask
	offsets []image.Point // of the second mask
	truth   []bool        // found pixel by pixel
}

// placePairs places sprites so that about two in three of their aligned boxes overlap.
func placePairs(sprites []ladderSprite, random *rand.Rand) *ladderPairs {
	p := new(ladderPairs)
	for range 2000 {
		a, b := sprites[random.IntN(len(sprites))], sprites[random.IntN(len(sprites))]
		reach := a.mask.Bounds().Size().Add(b.mask.Bounds().Size()).Mul(3).Div(5)
		offset := image.Pt(random.IntN(2*reach.X+1), random.IntN(2*reach.Y+1)).Sub(reach)
		move, meet := collide.VecFromPoint(offset), false
		for q := range b.mask.Points() {
			meet = meet || a.mask.Get(q.X+offset.X, q.Y+offset.Y)
		}
		p.boxes = append(p.boxes, [2]collide.Box{a.box, b.box.Translate(move)})
		p.rotated = append(p.rotated, [2]collide.RotatedBox{a.rotated, b.rotated.Translate(move)})
		p.groups = append(p.groups, [2]collide.Group{a.group, b.group.Translate(move)})
		p.masks = append(p.masks, [2]*bitmap.Mask{a.mask, b.mask})
		p.offsets, p.truth = append(p.offsets, offset), append(p.truth, meet)
	}
	return p
}

// ladderRungs each test every pair. They have a loop apiece so that the test can inline.
var ladderRungs = []struct {
	name string
	test func(p *ladderPairs, hits []bool)
}{
	{"One box", func(p *ladderPairs, hits []bool) {
		for i := range hits {
			hits[i] = p.boxes[i][0].Overlaps(p.boxes[i][1])
		}
	}},
	{"Rotated box", func(p *ladderPairs, hits []bool) {
		for i := range hits {
			hits[i] = p.rotated[i][0].Overlaps(p.rotated[i][1])
		}
	}},
	{"Group of 8", func(p *ladderPairs, hits []bool) {
		for i := range hits {
			hits[i] = p.groups[i][0].Overlaps(p.groups[i][1])
		}
	}},
	{"Pixel mask", func(p *ladderPairs, hits []bool) {
		for i := range hits {
			hits[i] = p.masks[i][0].Overlaps(p.masks[i][1], p.offsets[i])
		}
	}},
}

func benchLadder(t *table) error {
	masks, err := spriteMasks()
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	var upright, turned []ladderSprite
	for _, m := range masks {
		s := newLadderSprite(m)
		upright = append(upright, s)
		for range 4 {
			turned = append(turned, s.turned(collide.NewRotation(2*math.Pi*random.Float64())))
		}
	}

	rows := make([][]string, len(ladderRungs))
	for _, sprites := range [][]ladderSprite{upright, turned} {
		pairs := placePairs(sprites, random)
		var contenders []contender
		hits := make([][]bool, len(ladderRungs))
		for r, rung := range ladderRungs {
			hits[r] = make([]bool, len(pairs.truth))
			contenders = append(contenders, contender{round: func() int { rung.test(pairs, hits[r]); return len(pairs.truth) }})
		}
		for r, ns := range t.race(contenders...) {
			var reported, wrong float64
			for i, hit := range hits[r] {
				switch {
				case pairs.truth[i] && !hit:
					return fmt.Errorf("%s misses pair %d", ladderRungs[r].name, i)
				case hit && !pairs.truth[i]:
					wrong++
					fallthrough
				case hit:
					reported++
				}
			}
			rows[r] = append(rows[r], duration(ns), fmt.Sprintf("%.1f%%", 100*wrong/reported))
		}
	}
	t.header("Shape", "Unrotated: a test", "Its hits that are false", "Rotated: a test", "Its hits that are false")
	for r, rung := range ladderRungs {
		t.row(append([]string{rung.name}, rows[r]...)...)
	}
	return nil
}
