package stress

import "math"

// A row or a column that crosses a beam aslant is longer than the beam is thick, by the secant
// of their angle. So the beam's direction is found, and the force resolved along and across that.

// A slant is how a beam crosses a section.
type slant struct {
	slope  float64 // how far the beam moves along the lines from one to the next, from -1 to 1
	widens float64 // its mean length on a line over the section's, which lacks the corners of the pixels' steps
}

// worthFollowing is the least ratio at which a section's slant is sought. That about doubles it at most.
const worthFollowing = 1.0 / 16

var square = slant{0, 1}

// slantAt follows the ground both ways from a section, and returns the steeper slant.
func (a *Analysis) slantAt(ax axis, line, from, to int) slant {
	back, on := a.follow(ax, line-1, -1, from, to), a.follow(ax, line, 1, from, to)
	if math.Abs(back.slope) > math.Abs(on.slope) {
		on.slope = back.slope
	}
	return slant{on.slope, max(back.widens, on.widens)}
}

// follow traces the two faces of the ground from a section, starting in the pixels beside it.
// The slope is what they have in common, so that a taper, a notch or a corner has none.
func (a *Analysis) follow(ax axis, first, way, from, to int) slant {
	const fewestLines, mostLines = 8, 16
	lines := min(max((to-from)/4, fewestLines), mostLines)
	low, high, lowest, highest := from, to-1, from-2*lines, to-1+2*lines
	var firstLow, firstHigh, sum int
	shortest, longest := math.MaxInt, 0
	for k := range lines + 1 {
		n := first + k*way
		low, high = a.faceFrom(ax, n, low, -1, lowest, high), a.faceFrom(ax, n, high, 1, highest, low)
		if low > high || low == lowest || high == highest {
			return square
		}
		if k == 0 {
			firstLow, firstHigh = low, high
		}
		length := high + 1 - low
		sum, shortest, longest = sum+length, min(shortest, length), max(longest, length)
	}
	lowMoved, highMoved := low-firstLow, high-firstHigh
	common := max(min(lowMoved, highMoved, lines), 0) + min(max(lowMoved, highMoved, -lines), 0)
	found := slant{float64(common*way) / float64(lines), 1}
	if straight := longest-shortest <= 1 && longest <= to-from+2; straight && a.stepsAside(ax, first-way, from, to, firstLow, firstHigh, common) {
		found.widens = max(float64(sum)/float64((lines+1)*(to-from)), 1)
	}
	return found
}

// stepsAside reports whether a straight beam is stepped, and not notched. One that is nearly
// square to the lines may step only at the section itself, between its run and that on the line behind.
func (a *Analysis) stepsAside(ax axis, behind, from, to, low, high, moved int) bool {
	return moved != 0 || low < from && a.isSolid(pointOn(ax, behind, to)) || high >= to && a.isSolid(pointOn(ax, behind, from-1))
}

// faceFrom returns the last solid pixel one way along a line, starting from where that was on the line before.
// It looks no further than outermost, and if it passes innermost there is none.
func (a *Analysis) faceFrom(ax axis, n, s, way, outermost, innermost int) int {
	start := s
	if a.isSolid(pointOn(ax, n, s)) {
		for s != outermost && a.isSolid(pointOn(ax, n, s+way)) {
			s += way
		}
	} else {
		for s -= way; (s-innermost)*way >= 0 && !a.isSolid(pointOn(ax, n, s)); {
			s -= way
		}
	}
	a.charge(2+max(s-start, start-s), probeCost)
	return s
}
