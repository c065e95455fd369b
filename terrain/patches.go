package terrain

import (
	"image"
	"math/bits"

	"github.com/crater2d/crater/internal/grid"
)

// A patch is pixels that are connected within one tile, and either all solid or
// all just removed. Patches are numbered by their place in a patchGraph.
type patch struct {
	pixels   paddedPlane
	place    image.Point
	layer    int
	expanded bool
	sibling  int32 // the next of its tile and layer
	next     int32 // the next in its group's frontier
	group    group
	family   family
}

const noPatch = -1

const (
	solidLayer = iota
	removedLayer
)

// A paddedPlane has a clear row above and below, as a flood needs.
type paddedPlane [tileSize + 2]uint64

func (p *paddedPlane) rows() *plane { return (*plane)(p[1:]) }

// Groups and families are union-find sets: only a root's figures count.
type group struct {
	parent      int32
	first, last int32 // the frontier: patches that are still to be expanded
	anchored    bool
	area        int
	bounds      image.Rectangle
	start       image.Point
}

type family struct {
	parent   int32
	anchored bool
	removed  int // pixels
	largest  int // the area of its largest closed group
	open     int // groups
	held     bool
}

// A visit is one layer of a tile that the search has come to.
type visit struct {
	todo, seen paddedPlane
	patches    int32
}

type visitKey struct{ tx, ty, layer int32 }

// A patchGraph finds patches, and joins those that touch, as they are asked for.
type patchGraph struct {
	m       *Map
	anchors Anchors
	steps   [9]image.Point // to the tiles round a tile, ending with the one towards an anchoring edge
	patches []patch
	visits  []visit
	index   map[visitKey]int32
	flood   grid.Flood
}

func (s *patchGraph) reset(m *Map, a Anchors) {
	if clear(s.index); s.index == nil {
		s.index = map[visitKey]int32{}
	}
	s.m, s.anchors, s.patches, s.visits = m, a, s.patches[:0], s.visits[:0]
	ahead := image.Pt(0, 1)
	switch {
	case !a.NoBottom:
	case a.Top:
		ahead = image.Pt(0, -1)
	case a.Left:
		ahead = image.Pt(-1, 0)
	case a.Right:
		ahead = image.Pt(1, 0)
	}
	for i := range s.steps {
		s.steps[i] = ahead.Mul(i/3 - 1).Add(image.Pt(ahead.Y, ahead.X).Mul([3]int{-1, 1, 0}[i%3]))
	}
}

func (s *patchGraph) visit(place image.Point, layer int) *visit {
	key := visitKey{int32(place.X), int32(place.Y), int32(layer)}
	if i, ok := s.index[key]; ok {
		return &s.visits[i]
	}
	s.index[key] = int32(len(s.visits))
	s.visits = append(s.visits, visit{patches: noPatch})
	v := &s.visits[len(s.visits)-1]
	if todo := v.todo.rows(); layer == removedLayer {
		s.m.lastCut.Read(todo[:], place.X<<tileShift, place.Y<<tileShift)
	} else {
		*todo = *s.m.tiles.at(place.X, place.Y).rows(new(Filter), 0, tileSize, todo)
	}
	return v
}

// expand joins a patch to all that it touches. The last to be stacked is the next
// to be explored, so the order of s.steps steers the search.
func (s *patchGraph) expand(i int32) {
	p := &s.patches[i]
	if p.expanded {
		return
	}
	p.expanded = true
	place, layer := p.place, p.layer
	var corners uint64
	if s.m.diagonal() {
		corners = ^uint64(0)
	}
	// Its neighbours in the tiles to the left, in its own column, and to the right.
	var near [3]paddedPlane
	var above uint64
	for y, w := range &p.pixels {
		vertical := above | p.pixels[min(y+1, tileSize+1)]
		level := w | vertical&corners
		near[0][y], near[1][y], near[2][y] = level<<63, vertical|level<<1|level>>1, level>>63
		above = w
	}
	for _, d := range &s.steps {
		seeds, top := near[d.X+1].rows()[:], 0
		if d.Y < 0 {
			seeds, top = near[d.X+1][:1], tileMask
		} else if d.Y > 0 {
			seeds = near[d.X+1][tileSize+1:]
		}
		if grid.Blank(seeds) {
			continue
		}
		if d != (image.Point{}) {
			s.reach(i, place.Add(d), layer, seeds, top)
		}
		if layer == removedLayer {
			s.reach(i, place.Add(d), solidLayer, seeds, top)
		}
	}
}

// reach joins from to each patch of a tile's layer that meets seeds, whose first word is row top.
func (s *patchGraph) reach(from int32, place image.Point, layer int, seeds []uint64, top int) {
	if layer == solidLayer && s.m.tiles.at(place.X, place.Y) == nil {
		return
	}
	meets := func(p *paddedPlane) bool { return grid.Meets(seeds, p[top+1:], p[top+1:], 0) }
	v := s.visit(place, layer)
	if meets(&v.seen) {
		for i := v.patches; i != noPatch; i = s.patches[i].sibling {
			if meets(&s.patches[i].pixels) {
				s.join(from, i)
			}
		}
	}
	if !meets(&v.todo) {
		return
	}
	for y, w := range seeds {
		for at := top + y + 1; w&v.todo[at] != 0; {
			hit := w & v.todo[at]
			s.join(from, s.addPatch(v, place, layer, at, hit&-hit))
		}
	}
}

func (s *patchGraph) addPatch(v *visit, place image.Point, layer, at int, seed uint64) int32 {
	i := int32(len(s.patches))
	s.patches = append(s.patches, patch{place: place, layer: layer, sibling: v.patches, next: noPatch})
	p := &s.patches[i]
	v.patches = i
	if *v.todo.rows() == *fullPlane {
		p.pixels, v.todo = v.todo, paddedPlane{}
	} else {
		s.flood.Column(v.todo[:], p.pixels[:], at, seed, s.m.diagonal())
	}
	for y, w := range &p.pixels {
		v.seen[y] |= w
	}
	rows, corner := p.pixels.rows(), place.Mul(tileSize)
	g := group{parent: i, first: i, last: i, area: grid.Count(rows[:]), bounds: grid.Extent(rows[:], corner.X, corner.Y)}
	g.start = image.Pt(corner.X+bits.TrailingZeros64(rows[g.bounds.Min.Y&tileMask]), g.bounds.Min.Y)
	p.group = g
	p.group.anchored = s.anchored(p)
	p.family = family{parent: i, anchored: p.group.anchored}
	if layer == removedLayer {
		p.family.removed = g.area
	}
	return i
}

func (s *patchGraph) anchored(patch *patch) bool {
	a, m, rows, place, bounds := &s.anchors, s.m, patch.pixels.rows(), patch.place, patch.group.bounds
	if !a.NoBottom && bounds.Max.Y == m.height || a.Top && bounds.Min.Y == 0 ||
		a.Left && bounds.Min.X == 0 || a.Right && bounds.Max.X == m.width {
		return true
	}
	for _, p := range a.Points {
		if p.In(bounds) && rows[p.Y&tileMask]>>(p.X&tileMask)&1 != 0 {
			return true
		}
	}
	var buffer plane
	rock, indestructible := &buffer, m.destructible.Not()
	switch {
	case a.NoRock:
		return false
	case patch.layer == solidLayer:
		rock = m.tiles.at(place.X, place.Y).rows(&indestructible, 0, tileSize, &buffer)
	case m.cutRock != nil:
		m.cutRock.Read(buffer[:], place.X<<tileShift, place.Y<<tileShift)
	}
	return grid.Meets(rows[:], rock[:], rock[:], 0)
}

func (s *patchGraph) groupRoot(i int32) int32 {
	return s.root(i, func(p *patch) *int32 { return &p.group.parent })
}

func (s *patchGraph) familyOf(i int32) *family {
	return &s.patches[s.root(i, func(p *patch) *int32 { return &p.family.parent })].family
}

func (s *patchGraph) root(i int32, parentOf func(*patch) *int32) int32 {
	for {
		parent := parentOf(&s.patches[i])
		if *parent == i {
			return i
		}
		*parent = *parentOf(&s.patches[*parent])
		i = *parent
	}
}

// join notes that two patches touch. The older root of a group stays its root.
func (s *patchGraph) join(a, b int32) {
	if a == noPatch {
		return
	}
	if f, o := s.familyOf(a), s.familyOf(b); f != o {
		o.parent, f.anchored = f.parent, f.anchored || o.anchored
		f.removed, f.largest = f.removed+o.removed, max(f.largest, o.largest)
	}
	a, b = s.groupRoot(a), s.groupRoot(b)
	if a == b || s.patches[a].layer == removedLayer {
		return
	}
	g, o := &s.patches[min(a, b)].group, &s.patches[max(a, b)].group
	o.parent, g.anchored = g.parent, g.anchored || o.anchored
	g.area, g.bounds = g.area+o.area, g.bounds.Union(o.bounds)
	if compareReading(o.start, g.start) < 0 {
		g.start = o.start
	}
	if o.first == noPatch {
		return
	}
	if g.first == noPatch {
		g.last = o.last
	}
	s.patches[o.last].next, g.first = g.first, o.first
}
