package collide

import "math"

func (s source) rotation() Rotation {
	if s.IntN(2) == 0 {
		return NewRotation(float64(s.IntN(8)) * math.Pi / 4)
	}
	return NewRotation(s.Float64() * 7)
}
