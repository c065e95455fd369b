package islands

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// A layer is one kind of pixel in a tile. Loose pixels are in none: to the search they are air.
type layer int8

const (
	solidLayer layer = iota
	removedLayer
	removedRockLayer // has no patches: it only says which removed ones were anchored
)

// A patch is pixels that are connected within one tile, and either all solid or
// all just removed. Patches are numbered by their index in the graph.
type patch struct {
	place       image.Point
	firstRow    int  // in graph.rows
	top, height int8 // its rows in the tile
	layer       layer
	expanded    bool
	sibling     int32 // the next of its tile and layer
	next        int32 // the next in its component's frontier
	component   component
	origin      origin
}

const noPatch = -1

// A component is a node of a union-find forest. Only a root's figures count.
type component struct {
	parent      int32
	first, last int32 // the frontier: a linked list of patches that are still to be expanded
	anchored    bool
	area        int
	bounds      image.Rectangle
	start       image.Point // its first pixel in reading order
}

// An origin is a node of a union-find forest. Only a root's figures count.
type origin struct {
	parent   int32
	anchored bool
	settled  bool // whether it is known which component, if any, stays as a platform
	removed  int  // pixels
	largest  int  // the area of its largest closed component
	open     int  // components
}

// A paddedPlane has a clear row above and below, as a flood fill needs.
type paddedPlane [store.TileSize + 2]uint64

func (p *paddedPlane) rows() *store.Plane { return (*store.Plane)(p[1:]) }

// A visit is one layer of a tile that the search has come to. Its pixels move from
// todo to seen as they become patches.
type visit struct {
	todo, seen paddedPlane
	patches    int32 // the first of a linked list
}

type visitKey struct{ tx, ty, layer int32 }

func keyOf(place image.Point, l layer) visitKey {
	return visitKey{int32(place.X), int32(place.Y), int32(l)}
}

// A graph finds patches, and joins those that touch, as they are asked for.
type graph struct {
	state   *store.State
	anchors anchorSet
	steps   [9]image.Point // to the tiles round a tile, ending with the one towards an anchoring edge
	patches []patch
	rows    []uint64 // the pixels of every patch
	visits  []visit
	index   map[visitKey]int32 // into visits
	flood   grid.Flood
	flooded paddedPlane    // clear between uses
	near    [3]paddedPlane // see neighbours
}

func (g *graph) reset(state *store.State, a Anchors) {
	if g.index == nil {
		g.index = map[visitKey]int32{}
	}
	clear(g.index)
	g.state, g.patches, g.rows, g.visits = state, g.patches[:0], g.rows[:0], g.visits[:0]
	g.anchors.reset(a)
	ahead := a.direction()
	aside := image.Pt(ahead.Y, ahead.X)
	for i := range g.steps {
		g.steps[i] = ahead.Mul(i/3 - 1).Add(aside.Mul([3]int{-1, 1, 0}[i%3]))
	}
}

func (g *graph) rowsOf(p *patch) []uint64 { return g.rows[p.firstRow:][:p.height] }

// visit returns a layer of a tile, or nil if it has no pixels. It lasts until the next new one.
func (g *graph) visit(place image.Point, l layer) *visit {
	var t *store.Tile
	if l == solidLayer {
		if t = g.state.TileAt(place); t == nil {
			return nil
		}
	}
	if i, ok := g.index[keyOf(place, l)]; ok {
		return &g.visits[i]
	}
	if l != solidLayer {
		return nil
	}
	v := g.newVisit(place, l)
	*v.todo.rows() = *t.Rows(&g.state.Static, 0, store.TileSize, v.todo.rows())
	return v
}

func (g *graph) newVisit(place image.Point, l layer) *visit {
	g.index[keyOf(place, l)] = int32(len(g.visits))
	g.visits = append(g.visits, visit{patches: noPatch})
	return &g.visits[len(g.visits)-1]
}

// addToLayer adds pixels to a layer other than the solid one, and reports whether they are the tile's first.
func (g *graph) addToLayer(place image.Point, l layer, pixels *store.Plane) (first bool) {
	v := g.visit(place, l)
	if v == nil {
		*g.newVisit(place, l).todo.rows() = *pixels
		return true
	}
	for y, w := range pixels {
		v.todo[y+1] |= w
	}
	return false
}

// expandNext expands the first patch in the frontier of the component whose root is given.
func (g *graph) expandNext(root int32) {
	c := &g.patches[root].component
	next := c.first
	c.first = g.patches[next].next
	g.expand(next)
}

// expand joins a patch to all that it touches. The last to be stacked is the next
// to be explored, so the order of g.steps steers the search.
func (g *graph) expand(i int32) {
	p := &g.patches[i]
	if p.expanded {
		return
	}
	p.expanded = true
	place, own := p.place, p.layer
	from, to := g.neighbours(p)
	for _, d := range &g.steps {
		// The rows of near that fall in the tile above, in this row of tiles, or below.
		near := &g.near[d.X+1]
		first, end, top := max(from, 1), min(to, store.TileSize+1), max(from, 1)-1
		if d.Y < 0 {
			first, end, top = from, 1, store.TileMask
		} else if d.Y > 0 {
			first, end, top = store.TileSize+1, to, 0
		}
		if first >= end || grid.Blank(near[first:end]) {
			continue
		}
		if d != (image.Point{}) {
			g.reach(i, place.Add(d), own, near[first:end], top)
		}
		if own == removedLayer {
			g.reach(i, place.Add(d), solidLayer, near[first:end], top)
		}
	}
}

// neighbours dilates a patch into g.near: the pixels beside it in the column of
// tiles to its left, in its own, and to its right. It returns the padded rows written.
func (g *graph) neighbours(p *patch) (from, to int) {
	var corners uint64
	if g.state.Diagonal {
		corners = ^uint64(0)
	}
	rows := g.rowsOf(p)
	from, to = int(p.top), int(p.top)+len(rows)+2
	var above, current uint64
	for y := from; y < to; y++ {
		var below uint64
		if y-from < len(rows) {
			below = rows[y-from]
		}
		vertical := above | below
		sideways := current | (vertical & corners) // the pixels whose left and right count
		g.near[0][y], g.near[1][y], g.near[2][y] = sideways<<63, vertical|sideways<<1|sideways>>1, sideways>>63
		above, current = current, below
	}
	return from, to
}

// reach joins from to each patch of a tile's layer that meets seeds, whose first word is row top.
func (g *graph) reach(from int32, place image.Point, l layer, seeds []uint64, top int) {
	v := g.visit(place, l)
	if v == nil {
		return
	}
	if meets(seeds, top, v.seen.rows()[:], 0) {
		for i := v.patches; i != noPatch; i = g.patches[i].sibling {
			if p := &g.patches[i]; meets(seeds, top, g.rowsOf(p), int(p.top)) {
				g.join(from, i)
			}
		}
	}
	if !meets(seeds, top, v.todo.rows()[:], 0) {
		return
	}
	for y, w := range seeds {
		for at := top + y + 1; w&v.todo[at] != 0; {
			hit := w & v.todo[at]
			g.join(from, g.addPatch(v, place, l, at, hit&-hit)) // from the lowest set bit
		}
	}
}

// meets reports whether two stretches of a tile's rows, which start at the given rows, share a pixel.
func meets(a []uint64, aTop int, b []uint64, bTop int) bool {
	top, bottom := max(aTop, bTop), min(aTop+len(a), bTop+len(b))
	return top < bottom && grid.Meets(a[top-aTop:bottom-aTop], b[top-bTop:], b[top-bTop:], 0)
}

// addPatch flood fills a new patch from the pixel seed of the padded row at.
func (g *graph) addPatch(v *visit, place image.Point, l layer, at int, seed uint64) int32 {
	if *v.todo.rows() == *store.FullPlane {
		g.flooded, v.todo = v.todo, paddedPlane{}
	} else {
		g.flood.Column(v.todo[:], g.flooded[:], at, seed, g.state.Diagonal)
	}
	top, bottom := grid.Trim(g.flooded.rows()[:])
	rows, corner := g.flooded.rows()[top:bottom], store.Corner(place)
	for y, w := range rows {
		v.seen[top+y+1] |= w
	}
	i := int32(len(g.patches))
	c := component{
		parent: i, first: i, last: i,
		area:   grid.Count(rows),
		bounds: grid.Extent(rows, corner.X, corner.Y+top),
		start:  corner.Add(image.Pt(bits.TrailingZeros64(rows[0]), top)),
	}
	c.anchored = g.anchored(place, l, rows, c.bounds)
	o := origin{parent: i, anchored: c.anchored}
	if l == removedLayer {
		o.removed = c.area
	}
	g.patches = append(g.patches, patch{
		place: place, firstRow: len(g.rows), top: int8(top), height: int8(len(rows)),
		layer: l, sibling: v.patches, next: noPatch, component: c, origin: o,
	})
	g.rows, v.patches = append(g.rows, rows...), i
	clear(rows)
	return i
}

// anchored reports whether a patch, given by its rows and their bounds, holds an anchor.
func (g *graph) anchored(place image.Point, l layer, rows []uint64, bounds image.Rectangle) bool {
	top := bounds.Min.Y & store.TileMask
	if g.anchors.AtEdge(bounds, g.state.Rules) || !g.anchors.NoRock && g.meetsRock(place, l, rows, top) {
		return true
	}
	points := g.anchors.pointsIn(place, g.state.Rules)
	return points != nil && meets(rows, top, points[:], 0)
}

func (g *graph) meetsRock(place image.Point, l layer, rows []uint64, top int) bool {
	if l == removedLayer {
		v := g.visit(place, removedRockLayer)
		return v != nil && meets(rows, top, v.todo.rows()[:], 0)
	}
	t := g.state.TileAt(place)
	if !t.Hides(&g.state.Destructible) {
		return false
	}
	return meets(rows, top, t.Rows(&g.state.Anchoring, top, top+len(rows), new(store.Plane))[:], 0)
}

func (g *graph) componentRoot(i int32) int32 {
	return g.root(i, func(p *patch) *int32 { return &p.component.parent })
}

func (g *graph) originOf(i int32) *origin {
	return &g.patches[g.root(i, func(p *patch) *int32 { return &p.origin.parent })].origin
}

// root is union-find's find, with path halving.
func (g *graph) root(i int32, parentOf func(*patch) *int32) int32 {
	for {
		parent := parentOf(&g.patches[i])
		if *parent == i {
			return i
		}
		*parent = *parentOf(&g.patches[*parent])
		i = *parent
	}
}

// join notes that two patches touch: union-find's union. The older root of a
// component stays its root. A removed patch, which comes as a, joins only origins.
func (g *graph) join(a, b int32) {
	if a == noPatch {
		return
	}
	if into, from := g.originOf(a), g.originOf(b); into != from {
		from.parent, into.anchored = into.parent, into.anchored || from.anchored
		into.removed, into.largest = into.removed+from.removed, max(into.largest, from.largest)
	}
	a, b = g.componentRoot(a), g.componentRoot(b)
	if a == b || g.patches[a].layer == removedLayer {
		return
	}
	into, from := &g.patches[min(a, b)].component, &g.patches[max(a, b)].component
	from.parent, into.anchored = into.parent, into.anchored || from.anchored
	into.area, into.bounds = into.area+from.area, into.bounds.Union(from.bounds)
	if store.CompareReading(from.start, into.start) < 0 {
		into.start = from.start
	}
	// The newer frontier goes in front, which makes the search depth first.
	if from.first == noPatch {
		return
	}
	if into.first == noPatch {
		into.last = from.last
	}
	g.patches[from.last].next, into.first = into.first, from.first
}
