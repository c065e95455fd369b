package immerse

import (
	"image"
	"math"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// narrowestHollow keeps out the notches of a rough outline.
const narrowestHollow = 3

// A Hull is a body's pixels as horizontal runs, about its centre of mass. The zero value has none.
type Hull struct {
	pixels  *grid.Grid
	center  collide.Vec
	runs    []run
	hollows []run // the rest of its convex hull, which may hold air under liquid
}

type run struct{ y, from, to float64 }

// Fit makes h the hull of pixels, which never change, unless it is that already.
func (h *Hull) Fit(pixels *grid.Grid, center collide.Vec) {
	if h.pixels == pixels && h.center == center {
		return
	}
	h.pixels, h.center, h.runs, h.hollows = pixels, center, h.runs[:0], h.hollows[:0]
	r := pixels.Extent()
	left, right := convexSide(pixels, r, -1), convexSide(pixels, r, 1)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		about := func(from, to int) run {
			return run{float64(y) + 0.5 - center.Y, float64(from) - center.X, float64(to) - center.X}
		}
		hollow := func(from, to int) {
			if to-from >= narrowestHollow {
				h.hollows = append(h.hollows, about(from, to))
			}
		}
		end := -left.at(y)
		for from, found := pixels.Next(r.Min.X, y); found; from, found = pixels.Next(end, y) {
			hollow(end, from)
			end = pixels.NextClear(from, y)
			h.runs = append(h.runs, about(from, end))
		}
		hollow(end, right.at(y))
	}
}

// A chain is the corners of one side of a convex hull, from the top down. Their x grows outwards.
type chain []image.Point

// convexSide is Andrew's monotone chain for the left side, -1, or the right.
func convexSide(pixels *grid.Grid, r image.Rectangle, side int) (c chain) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		first, found := pixels.Next(r.Min.X, y)
		if !found {
			continue
		}
		p := image.Pt(-first, y)
		if side > 0 {
			last, _ := pixels.Previous(r.Max.X-1, y)
			p.X = last + 1
		}
		for n := len(c); n >= 2 && (c[n-1].X-c[n-2].X)*(p.Y-c[n-2].Y) <= (p.X-c[n-2].X)*(c[n-1].Y-c[n-2].Y); n-- {
			c = c[:n-1]
		}
		c = append(c, p)
	}
	return c
}

// at returns the x of a row, which is no higher than the last that was asked for.
func (c *chain) at(y int) int {
	for len(*c) > 1 && (*c)[1].Y <= y {
		*c = (*c)[1:]
	}
	a := (*c)[0]
	if len(*c) == 1 {
		return a.X
	}
	return a.X + ((*c)[1].X-a.X)*(y-a.Y)/((*c)[1].Y-a.Y)
}

// A Waterline is the surface of the liquid at a body: its y at the body's centre, and how that grows to the right.
type Waterline struct{ Y, Slope float64 }

// Displacement returns the area of a hull that is below a waterline, and its first moment about the centre
// of mass, in the map's directions. Its own pixels count by the factor solid, and its hollows where they are in holds, which may be nil.
//
// Each pixel is wet by how far its centre is under, from half a pixel above to half
// a pixel below. So the result is continuous in the pose, which lets a body come to rest.
func (h *Hull) Displacement(pose *geom.Pose, w Waterline, solid float64, holds *grid.Grid) (area float64, moment collide.Vec) {
	along, across := pose.Axis.Y-float64(w.Slope*pose.Axis.X), pose.Axis.X+float64(w.Slope*pose.Axis.Y)
	add := func(r *run, share float64) {
		length, first := wetPart(r.from, r.to, pose.Origin.Y+float64(across*r.y)-w.Y+0.5, along)
		length = float64(length * share)
		area, moment.X, moment.Y = area+length, moment.X+float64(first*share), moment.Y+float64(length*r.y)
	}
	for i := range h.runs {
		add(&h.runs[i], solid)
	}
	for i := 0; holds != nil && i < len(h.hollows); i++ {
		r := &h.hollows[i]
		if p := pose.Apply(collide.Vec{X: (r.from + r.to) / 2, Y: r.y}).Pixel(); holds.Get(p.X, p.Y) {
			add(r, 1)
		}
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
