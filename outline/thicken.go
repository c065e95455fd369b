package outline

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
)

// Thicken returns the parts of [ConvexParts], in the same order, with none too
// thin for a physics engine. In each, every two corners are at least width pixels
// apart, and each corner is at least width/2 from the line through its neighbours.
// For Box2D 3, pass the pixels in 2.5 cm.
//
// A part that meets this is returned as it is. Another loses the corners that are
// too close or too flat. If that leaves no triangle, it becomes the narrowest
// rectangle around it, widened to width. So no part vanishes, but parts may then
// overlap, and their points are not always whole numbers.
//
// A width that is not a positive, finite number changes nothing.
func Thicken(parts []Ring, width float64) []Ring {
	thick := slices.Clone(parts)
	if !(width > 0 && width <= math.MaxFloat64) {
		return thick
	}
	for i, part := range parts {
		for len(thick[i]) >= 3 {
			corner, found := flattestFault(thick[i], width)
			if !found {
				break
			}
			if len(thick[i]) == 3 {
				thick[i] = narrowestRectangle(part, width)
				break
			}
			thick[i] = slices.Concat(thick[i][:corner], thick[i][corner+1:])
		}
	}
	return thick
}

// flattestFault returns, of the corners that break Thicken's rule, the one
// nearest the line through its neighbours, whose loss changes the part least.
func flattestFault(part Ring, width float64) (corner int, found bool) {
	lowest := math.Inf(1)
	for i, p := range part {
		before, after := part[(i+len(part)-1)%len(part)], part[(i+1)%len(part)]
		height := p.Sub(before).Cross(after.Sub(before).Unit())
		fault := height < width/2
		for j, other := range part {
			fault = fault || j != i && other.Sub(p).Len() < width
		}
		if fault && height < lowest {
			corner, found, lowest = i, true, height
		}
	}
	return corner, found
}

// narrowestRectangle returns the narrowest rectangle around a convex part, with
// each side grown to at least width. That rectangle lies along one of the part's edges.
func narrowestRectangle(part Ring, width float64) Ring {
	var rotation collide.Rotation
	var box collide.Box // in the rotated frame, from part[0]
	for i, p := range part {
		along := collide.RotationToward(part[(i+1)%len(part)].Sub(p))
		var bounds collide.Box
		for _, q := range part {
			q = along.Inverse().Apply(q.Sub(part[0]))
			bounds = bounds.Union(collide.Box{Min: q, Max: q})
		}
		if i == 0 || bounds.Size().Y < box.Size().Y {
			rotation, box = along, bounds
		}
	}
	half := collide.Vec{X: max(box.Size().X, width), Y: max(box.Size().Y, width)}.Scale(0.5)
	rectangle := Ring{half.Neg(), {X: half.X, Y: -half.Y}, half, {X: -half.X, Y: half.Y}}
	for i, corner := range rectangle {
		rectangle[i] = part[0].Add(rotation.Apply(box.Center().Add(corner)))
	}
	return rectangle
}
