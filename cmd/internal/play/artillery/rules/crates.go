package rules

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

const (
	crateSide    = 20
	crateStacks  = 4
	leastStacks  = 3
	mostTries    = 24
	tallestPile  = 3
	cratesApart  = 36  // from a unit or another stack
	steepestRest = 0.4 // the sine of a new crate's tilt
	restTicks    = 150 // within which new crates are at rest
)

// cratePiece paints planks in a frame, with a diagonal brace.
func cratePiece() *terrain.Piece {
	img := image.NewNRGBA(image.Rect(0, 0, crateSide, crateSide))
	for y := range crateSide {
		for x := range crateSide {
			c := color.NRGBA{0xa8, 0x70, 0x3c, 0xff}
			switch edge := min(x, y, crateSide-1-x, crateSide-1-y); {
			case edge == 0:
				c = color.NRGBA{0x4e, 0x30, 0x1e, 0xff}
			case edge < 3 || max(x-y, y-x) < 2:
				c = color.NRGBA{0xdc, 0xa6, 0x5e, 0xff}
			case edge == 3 || x%4 == 3:
				c = color.NRGBA{0x7c, 0x4e, 0x2a, 0xff}
			}
			img.SetNRGBA(x, y, c)
		}
	}
	return terrain.PieceFromImage(img, terrain.Ground)
}

// stackCrates piles crates on some of the spots that are level and clear of the units.
// If those are too few, single crates lie on the slopes.
func (m *Match) stackCrates(spots []spot, units []image.Rectangle) error {
	crate, taken, stacks := cratePiece(), slices.Clone(units), 0
	for _, pass := range [...]struct{ stacks, tallest, unevenness int }{{crateStacks, tallestPile, 4}, {leastStacks, 1, 9}} {
		untried := slices.Clone(spots)
		for tries := 0; stacks < pass.stacks && tries < mostTries && len(untried) > 0; {
			i := int(m.random.Uint64() % uint64(len(untried)))
			stack, ok := m.stackAt(untried[i].body, pass.tallest-tries%pass.tallest, pass.unevenness)
			untried = slices.Delete(untried, i, i+1)
			if !ok || slices.ContainsFunc(taken, stack.Inset(-cratesApart).Overlaps) {
				continue
			}
			stands, err := m.tryStack(crate, stack)
			if err != nil {
				return err
			}
			if tries++; stands {
				taken, stacks = append(taken, stack), stacks+1
			}
		}
	}
	return nil
}

// tryStack adds a stack and lets it come to rest, or takes it away again if it tips or slides.
func (m *Match) tryStack(crate *terrain.Piece, stack image.Rectangle) (stands bool, err error) {
	before := m.Space.Snapshot()
	var top crater.ID
	var place collide.Vec
	for y := stack.Max.Y; y > stack.Min.Y; y -= crateSide {
		place = collide.VecFromPoint(image.Pt(stack.Min.X+crateSide/2, y-crateSide/2))
		if top, err = m.Space.Add(crater.Body{Piece: crate, Position: place}); err != nil {
			return false, err
		}
	}
	for range restTicks {
		m.Space.Step()
		body, ok := m.Space.Body(top)
		if !ok || body.Position.Sub(place).Len() > crateSide/2 || math.Abs(body.Rotation.Axes()[0].Y) > steepestRest {
			break
		}
		if body.Asleep {
			return true, nil
		}
	}
	return false, m.Space.Restore(before)
}

// stackAt returns the place of a stack of crates where a unit could stand, if both its corners
// have ground within the unevenness, and that is mostly solid below: not a palm or a bridge.
func (m *Match) stackAt(unit image.Rectangle, crates, unevenness int) (image.Rectangle, bool) {
	const lift, depth = 4, 40
	left, feet := unit.Min.X-(crateSide-UnitWidth)/2, unit.Max.Y-lift
	stack, ok := m.drop(image.Rect(left, feet-crates*crateSide, left+crateSide, feet), 2*lift)
	below := image.Rect(stack.Min.X, stack.Max.Y, stack.Max.X, stack.Max.Y+depth)
	ok = ok && m.Map.Mask(below, terrain.Filter{}).Count() > crateSide*(depth-unevenness-1)
	return stack, ok && m.Map.Solid(stack.Min.X, stack.Max.Y+unevenness) && m.Map.Solid(stack.Max.X-1, stack.Max.Y+unevenness)
}
