package liquid

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// An inclusion is something in a gap's liquid that takes up room, and is no wall: a bubble, a
// grain that sinks, or a body that drifts. Else each would add a node to every column that it is in.

const (
	longestInclusion = 96

	// Crowd is how many bodies may move in liquid before some drift: those that are up to largestDrifter pixels on
	// a side and at least shallowestDrifter under the surface. They hold nothing back.
	Crowd             = 64
	largestDrifter    = 48
	shallowestDrifter = 2
)

type inclusions struct {
	drifting store.Table[store.Plane] // the pixels of the bodies that drift
	marked   []image.Point            // its tiles that have any
}

// includes reports whether the first of some changes of a column starts an inclusion of a gap.
func (l *System) includes(g *gap, changes []change) bool {
	if len(changes) < 2 || changes[1].into <= 0 || changes[0].z != g.top() || changes[1].z-changes[0].z > longestInclusion || l.gravity <= 0 {
		return false
	}
	s, x := l.store, int(g.x)
	for y, end := l.yOf(changes[1].z)+1, l.yOf(changes[0].z)+1; y < end; {
		place, bit := store.PlaceOf(image.Pt(x, y)), uint64(1)<<(x&store.TileMask)
		bodies, drifting := cmp.Or(l.cover.Tile(place.X, place.Y), &store.ClearPlane), cmp.Or(l.drifting.At(place.X, place.Y), &store.ClearPlane)
		for last := min(end, store.NextTile(y)); y < last; y++ {
			if drifting[y&store.TileMask]&bit != 0 {
				continue
			}
			if m := s.At(x, y); m == store.Air || s.Static.Sees(m) || bodies[y&store.TileMask]&bit != 0 {
				return false
			}
		}
	}
	return true
}

// clearFrom returns the elevation over which a gap has no inclusion.
func (g *gap) clearFrom() int32 {
	if len(g.inclusions) == 0 {
		return g.floor
	}
	return g.inclusions[len(g.inclusions)-1].top
}

// drift takes the pixels of l.area out of the map as one credit, if a body may drift, and reports whether it may.
func (l *System) drift(m *Move, h *hull) bool {
	r := m.Now.Rect()
	if m.Waterline+shallowestDrifter > float64(r.Min.Y) || max(r.Dx(), r.Dy()) > largestDrifter || l.cover.Held(m.Slot) != nil || !l.Drives() {
		return false
	}
	r = l.wet.Rect()
	l.cover.Read(&l.covered, r)
	at, found := l.wetBeside(m.Center.Pixel())
	h.credit = entry{at: at, count: int32(l.area.Count()), material: l.store.At(at.X, at.Y)}
	if !found || !l.isAll(h.credit.material) {
		h.credit = entry{}
		return false
	}
	l.store.EraseGrid(&l.area, r, nil, &l.planes[0])
	l.wet.SetOnly(&l.wet, &l.area)
	return true
}

// wetBeside returns a low pixel of l.wet that no body covers, and no wall parts from a body's centre.
func (l *System) wetBeside(center image.Point) (image.Point, bool) {
	for c := range l.wet.Strips() {
		for y, w := range slices.Backward(l.wet.Strip(c)) {
			w &^= l.swept.Strip(c)[y] | l.covered.Strip(c)[y]
			if at := l.wet.Rect().Min.Add(image.Pt(c<<6+bits.TrailingZeros64(w), y)); w != 0 && l.isClearWay(center, at) {
				return at, true
			}
		}
	}
	return center, false
}

// isAll reports whether l.wet is all of one liquid.
func (l *System) isAll(m store.Material) bool { return len(l.heavy) == 1 || l.store.AllOf(&l.wet, m) }

func (l *System) markDrifters() {
	var own store.Plane
	for i := range l.hulls {
		if !l.hulls[i].drifts {
			continue
		}
		body := l.cover.Footprint(l.hulls[i].slot)
		l.Look(body.Rect()) // even if it has not moved, it may join pockets that were at rest
		for place, part := range store.TilesOver(body.Rect()) {
			p := l.drifting.At(place.X, place.Y)
			if p == nil {
				p = new(store.Plane)
				l.drifting.Set(place, p, 0)
			}
			top, bottom := store.RowsOf(part)
			body.Read(own[top:bottom], place.X<<store.TileShift, part.Min.Y)
			grid.Or(p[top:bottom], p[top:bottom], own[top:])
			l.marked = append(l.marked, place)
		}
	}
}

func (l *System) forgetDrifters() {
	for _, place := range l.marked {
		*l.drifting.At(place.X, place.Y) = store.Plane{}
	}
	l.marked = l.marked[:0]
}

// touchSides stands in for the rim of a body that drifts.
func (l *System) touchSides(h *hull) {
	r := l.cover.Footprint(h.slot).Rect()
	middle := r.Min.Add(r.Max).Div(2)
	for side, x := range [...]int{r.Min.X - 1, r.Max.X} {
		for y := middle.Y; y > r.Min.Y-longestInclusion; y -= largestDrifter / 4 {
			if g := l.gapAt(int32(x), l.zOf(y)); g != nil {
				if l.isClearWay(middle, image.Pt(x, y)) {
					l.touches = append(l.touches, touch{g, l.zOf(y), face(side)})
				}
				break
			}
		}
	}
}

// isClearWay reports whether there is no ground on the way from one pixel up or down, and then sideways to another.
func (l *System) isClearWay(from, to image.Point) bool {
	for ; !l.store.HasAt(from, &l.store.Static); from.Y += cmp.Compare(to.Y, from.Y) {
		if from == to {
			return true
		}
		if from.Y == to.Y {
			from.X += cmp.Compare(to.X, from.X)
		}
	}
	return false
}
