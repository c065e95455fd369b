package collide

import "math"

// A caster casts a ray at each part of a shape apart. A ray along the seam between two
// parts only touches both, so it misses them.
type caster func(from, delta Vec) (GroupHit, bool)

// castMerged is cast with the parts as one solid. It also casts rays just beside the given
// one, all round it, and finds the first place where all of those are inside. The seams of
// boxes follow the axes of frame.
func castMerged(cast caster, from, delta Vec, bounds Box, frame Rotation) (GroupHit, bool) {
	hit, ok := cast(from, delta)
	length, size := delta.Len(), bounds.Max.Sub(bounds.Min).Len()
	// This is well over the tolerance of an overlap. From far away it would bridge real gaps.
	gap := float64((from.Len() + bounds.Min.Len() + bounds.Max.Len()) * 0x1p-36)
	if hit.StartedInside || !(gap < length && gap < size*0x1p-16) || math.IsInf(length, 0) {
		return hit, ok
	}
	// The rays must be inside for this long, as they are not in a corner that merely narrows.
	stretch, end := float64(1024*gap)/length, 1.0
	if ok {
		end = hit.Fraction
	}
	end -= stretch
	beside := across(delta.Unit(), frame)
	var seam GroupHit
	for i, inside, time := 0, 0, 0.0; inside < len(beside); i = (i + 1) % len(beside) {
		start := from.Add(beside[i].Scale(gap)).Add(delta.Scale(time))
		next, meets := cast(start, delta.Scale(1-time))
		entry := time + float64(next.Fraction*(1-time))
		switch {
		case !meets || entry >= end:
			return hit, ok
		case !next.StartedInside:
			seam, inside, time = next, 0, entry+stretch
			seam.Fraction = entry
		case time == 0 && i == 0:
			seam = next
		}
		if inside++; inside == len(beside) && time == 0 {
			inside, time = 0, stretch
		}
	}
	seam.Point = from.Add(delta.Scale(seam.Fraction))
	return seam, true
}
