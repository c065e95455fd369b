package islands

import (
	"image"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
)

// Anchors say what holds terrain up. terrain.Anchors documents the fields.
type Anchors struct {
	NoRock, NoBottom bool
	Top, Left, Right bool
	Points           []image.Point
}

// direction returns the step towards an anchoring edge.
func (a *Anchors) direction() image.Point {
	switch {
	case !a.NoBottom:
	case a.Top:
		return image.Pt(0, -1)
	case a.Left:
		return image.Pt(-1, 0)
	case a.Right:
		return image.Pt(1, 0)
	}
	return image.Pt(0, 1)
}

// AtEdge reports whether pixels with the given extent reach an anchoring edge.
func (a *Anchors) AtEdge(extent image.Rectangle, r *store.Rules) bool {
	return !a.NoBottom && extent.Max.Y == r.Height || a.Top && extent.Min.Y == 0 ||
		a.Left && extent.Min.X == 0 || a.Right && extent.Max.X == r.Width
}

// An anchorSet is Anchors with an index of their points.
type anchorSet struct {
	Anchors
	points pointIndex
}

// A pointIndex has a plane of anchor points for each tile, in a window of tiles,
// that has any. Most searches stay near the cut, so one pass over the points
// serves them. Whenever a search leaves the window, that grows threefold.
type pointIndex struct {
	window image.Rectangle // in tiles
	slots  []int32         // for each tile of the window: 0, or 1 + an index into planes
	planes []store.Plane
}

func (x *pointIndex) bytes() int { return 4*cap(x.slots) + 512*cap(x.planes) }

func (a *anchorSet) reset(anchors Anchors) {
	a.Anchors, a.points.window = anchors, image.Rectangle{}
}

// pointsIn returns the anchor points in a tile of the map, or nil if there are none.
func (a *anchorSet) pointsIn(place image.Point, r *store.Rules) *store.Plane {
	if len(a.Points) == 0 {
		return nil
	}
	x := &a.points
	if !place.In(x.window) {
		const firstMargin = 3
		window := x.window.Union(image.Rectangle{place, place.Add(image.Pt(1, 1))})
		window = window.Inset(-max(firstMargin, window.Dx(), window.Dy()))
		x.build(a.Points, window.Intersect(image.Rect(0, 0, store.TileCount(r.Width), store.TileCount(r.Height))))
	}
	if slot := *x.slot(place); slot != 0 {
		return &x.planes[slot-1]
	}
	return nil
}

func (x *pointIndex) slot(place image.Point) *int32 {
	return &x.slots[(place.Y-x.window.Min.Y)*x.window.Dx()+place.X-x.window.Min.X]
}

func (x *pointIndex) build(points []image.Point, window image.Rectangle) {
	tiles := window.Dx() * window.Dy()
	x.window, x.slots, x.planes = window, slices.Grow(x.slots[:0], tiles)[:tiles], x.planes[:0]
	clear(x.slots)
	corner, size := store.Corner(window.Min), store.Corner(window.Size())
	for _, p := range points {
		// One test of four signs, as a branch for each axis would often be mispredicted.
		if d := p.Sub(corner); d.X|d.Y|(size.X-1-d.X)|(size.Y-1-d.Y) < 0 {
			continue
		}
		slot := x.slot(store.PlaceOf(p))
		if *slot == 0 {
			x.planes = append(x.planes, store.Plane{})
			*slot = int32(len(x.planes))
		}
		x.planes[*slot-1][p.Y&store.TileMask] |= 1 << (p.X & store.TileMask)
	}
}
