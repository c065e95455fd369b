package outline

import (
	"fmt"

	"github.com/crater2d/crater/collide"
)

// Compound returns the parts from [ConvexParts] as one shape, with the point origin of the
// sprite at (0, 0). Its parts have the same numbers. With no parts it is the zero Shape,
// which meets nothing. It is an error if a part is not convex, or if there are more than 4,096.
func Compound(parts []Ring, origin collide.Vec) (collide.Shape, error) {
	if len(parts) == 0 {
		return collide.Shape{}, nil
	}
	shapes := make([]collide.Shape, len(parts))
	for i, part := range parts {
		polygon, err := collide.NewPolygon(part...)
		if err != nil {
			return collide.Shape{}, fmt.Errorf("outline: part %d: %w", i, err)
		}
		shapes[i] = polygon.Shape().Translate(origin.Neg())
	}
	return collide.NewCompound(shapes...)
}
