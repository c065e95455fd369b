package immerse

import (
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// narrowestHollow keeps out the notches of a rough outline, which are neither wet nor dry.
const narrowestHollow = 4

// A Hull is a body's pixels as horizontal runs, about its centre of mass. The zero value has none.
type Hull struct {
	pixels *grid.Grid
	runs   []run
}

// A run is some pixels of a row, or a hollow between two such.
type run struct {
	y, from, to float64
	hollow      bool
}

// Fit makes h the hull of pixels, which never change, unless it is that already.
func (h *Hull) Fit(pixels *grid.Grid, center collide.Vec) {
	if h.pixels == pixels {
		return
	}
	h.pixels, h.runs = pixels, h.runs[:0]
	r := pixels.Rect()
	add := func(y, from, to int, hollow bool) {
		h.runs = append(h.runs, run{float64(y) + 0.5 - center.Y, float64(from) - center.X, float64(to) - center.X, hollow})
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for from, found := pixels.Next(r.Min.X, y); found; {
			to := from
			for pixels.Get(to, y) {
				to++
			}
			add(y, from, to, false)
			if from, found = pixels.Next(to, y); found && from-to >= narrowestHollow {
				add(y, to, from, true)
			}
		}
	}
}

// Displacement returns the area of a hull that is below a waterline, and its first
// moment about the centre of mass, in the map's directions. A hollow counts while it
// holds air, so a boat floats until it is swamped. The hull's own pixels count by the factor solid.
//
// Each pixel is wet by how far its centre is under, from half a pixel above to half
// a pixel below. So the result is continuous in the pose, which lets a body come to rest.
func (m *Medium) Displacement(h *Hull, pose *geom.Pose, waterline, solid float64) (area float64, moment collide.Vec) {
	slope := pose.Axis.Y
	for _, r := range h.runs {
		if r.hollow {
			if p := pose.Apply(collide.Vec{X: (r.from + r.to) / 2, Y: r.y}).Pixel(); m.store.At(p.X, p.Y) != store.Air {
				continue
			}
		}
		length, first := wetPart(r.from, r.to, pose.Origin.Y+float64(pose.Axis.X*r.y)-waterline+0.5, slope)
		if !r.hollow {
			length, first = float64(length*solid), float64(first*solid)
		}
		area += length
		moment.X += first
		moment.Y += float64(length * r.y)
	}
	return area, pose.Rotate(moment)
}

// wetPart integrates, from one x to another, the wetness depth + slope × x held
// between 0 and 1, and x times that.
func wetPart(from, to, depth, slope float64) (length, moment float64) {
	const flat = 1e-9
	add := func(a, b, wetness, slope float64) {
		span, middle := b-a, float64((a+b)/2)
		length += float64(span * wetness)
		moment += float64(span*wetness*middle) + slope*span*span*span/12
	}
	if math.Abs(slope) < flat {
		add(from, to, min(max(depth, 0), 1), 0)
		return length, moment
	}
	dry, full := min(max(-depth/slope, from), to), min(max((1-depth)/slope, from), to)
	add(min(dry, full), max(dry, full), depth+float64(slope*(dry+full)/2), slope)
	if slope > 0 {
		add(full, to, 1, 0)
	} else {
		add(from, full, 1, 0)
	}
	return length, moment
}
