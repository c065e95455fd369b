package crater

import "image"

// Stress returns how near a pixel of the map is to breaking under load: 0 for not at all, and 1 at
// its limit. It is one number for each square of 16 pixels, in steps of 1/256, from the latest analysis,
// which may be some steps old. It is part of the space's state, so a game may act on it.
//
// It is 0 for a pixel that is not static, is indestructible or has no Matter.Strength. docs/breaking.md has the details.
func (s *Space) Stress(x, y int) float64 { return engineOf(s).Stress(image.Pt(x, y)) }
