package collide

import (
	"cmp"
	"math"
	"slices"
)

// A tree is a loose k-d tree with large leaves. A box goes in the leaf whose cell holds
// its centre, and each node has bounds round all the boxes below it, so queries treat
// it as a bounding volume hierarchy. The bounds leave room to move, so most updates
// change nothing but the box.
//
// It stays balanced by partial rebuilding: a subtree is built again once a few times as
// many boxes have entered or left it as it held. That costs O(log² n) an edit, amortized.
//
// A slot is a box's place in the slices below, and the upper half of its [ID].
type tree struct {
	boxes      []Box       // by slot
	placements []placement // by slot
	versions   []uint32    // by slot; odd while it is in use
	hasMoved   []bool      // by slot; a box gets room to move only once it has needed it
	nodes      []node
	leaves     []leaf

	// A box moves freely within its fat bounds. Leaf k has two, at 2k for its small boxes
	// and 2k+1 for its large ones, so that one large box does not let the small ones
	// stray as far as it reaches. Both lie within the bounds of the leaf's node.
	fatBounds []Box

	changes changeLog // since the pairs were last listed

	freeNodes, freeLeaves []int32
	items                 []buildItem // scratch for rebuild
}

const (
	none = 0 // the node, leaf and fat bounds of slots that are not in the tree
	root = 1

	leafSize   = 64   // a bit each in a uint64; a leaf splits when it fills
	leafMerge  = 48   // a subtree with no more becomes a leaf
	leafChurn  = 64   // changes after which a leaf's bounds are tightened
	turnover   = 3    // changes for each of its boxes after which a subtree is rebuilt
	looseness  = 0.25 // of a box's size, added to each side in its leaf's bounds
	medianFrom = 40   // the depth from which splits halve the count, not the space
)

// A placement says where a box is in the tree.
type placement struct {
	fat     int32 // an index into fatBounds
	logSize int32 // when placed; a box that shrinks to half of it leaves its leaf too loose
}

type node struct {
	bounds      Box
	split       float64  // centres below go to the first child
	children    [2]int32 // in a leaf: none, and its place among the leaves
	parent      int32
	count       int32 // of boxes below
	changesLeft int32 // until a rebuild
	axis        uint8
	depth       uint16
}

func (n *node) isLeaf() bool { return n.children[0] == none }

func (n *node) leaf() int32 { return n.children[1] }

type leaf struct {
	slots   [leafSize]int32
	centers Box // around where the boxes' centres were when placed
	node    int32
	large   int32 // boxes several times this logSize use the second fat bounds
}

// sizeClass returns 0 for a small box and 1 for a large one.
func (l *leaf) sizeClass(b Box) int32 { return int32(bit(b.logSize()-2*doubling > l.large)) }

type buildItem struct {
	center Vec
	slot   int32
}

// logSize measures the size of b on a logarithmic scale. A float's exponent followed by
// its leading 20 bits of fraction, read as an integer, is close to 2²⁰ × log₂ of it plus a
// constant. The shifts drop the sign and keep those 31 bits.
func (b Box) logSize() int32 { return int32(math.Float64bits(b.Size().sum()) << 1 >> 33) }

// doubling is what twice the size adds to a logSize.
const doubling = 1 << 20

// loose returns b with room to move. That may overflow.
func (b Box) loose() Box {
	room := b.Size().Scale(looseness)
	return Box{b.Min.Sub(room), b.Max.Add(room)}
}

// fattened returns a slot's box, with room to move unless it seems to stand still.
func (t *tree) fattened(slot int32) Box {
	if t.hasMoved[slot] {
		return t.boxes[slot].loose()
	}
	return t.boxes[slot]
}

func everywhere() Box { return Box{splat(-math.MaxFloat64), splat(math.MaxFloat64)} }

// addSlot makes room for one more box.
func (t *tree) addSlot() int32 {
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node{}, node{})
		t.leaves, t.fatBounds = append(t.leaves, leaf{node: none}), append(t.fatBounds, nowhere(), nowhere())
		t.build(root, nil, nowhere())
	}
	t.boxes, t.placements, t.versions = append(t.boxes, nowhere()), append(t.placements, placement{}), append(t.versions, 0)
	t.hasMoved = append(t.hasMoved, false)
	t.changes.cover(len(t.boxes))
	return int32(len(t.boxes) - 1)
}

func (t *tree) copyFrom(o *tree) {
	t.boxes = append(t.boxes[:0], o.boxes...)
	t.placements = append(t.placements[:0], o.placements...)
	t.versions = append(t.versions[:0], o.versions...)
	t.hasMoved = append(t.hasMoved[:0], o.hasMoved...)
	t.nodes = append(t.nodes[:0], o.nodes...)
	t.leaves = append(t.leaves[:0], o.leaves...)
	t.fatBounds = append(t.fatBounds[:0], o.fatBounds...)
	t.freeNodes = append(t.freeNodes[:0], o.freeNodes...)
	t.freeLeaves = append(t.freeLeaves[:0], o.freeLeaves...)
	t.changes.cover(len(t.boxes))
	t.changes.stop()
}

// slotsOf returns the slots in a leaf node.
func (t *tree) slotsOf(n *node) []int32 { return t.leaves[n.leaf()].slots[:n.count] }

// update changes a box, unless id is stale. One that is not valid leaves the tree.
func (t *tree) update(id ID, b Box) bool {
	if !t.has(id) {
		return false
	}
	if t.changes.recording && t.boxes[id>>32] != b {
		t.changes.add(id.slot())
	}
	f := t.placements[id>>32]
	t.boxes[id>>32] = b
	in := &t.fatBounds[f.fat]
	if in.Min.X <= b.Min.X && b.Min.X <= b.Max.X && b.Max.X <= in.Max.X &&
		in.Min.Y <= b.Min.Y && b.Min.Y <= b.Max.Y && b.Max.Y <= in.Max.Y && // and Z
		b.logSize() >= f.logSize-doubling {
		return true
	}
	t.reinsert(id.slot())
	return true
}

// reinsert moves a slot to the leaf where its box belongs.
func (t *tree) reinsert(slot int32) {
	f, b := &t.placements[slot], t.boxes[slot]
	from, to := t.leaves[f.fat/2].node, int32(none)
	// Finding the new leaf comes first, so that its cache misses overlap those for the old one.
	n := &t.nodes[from]
	slots := t.slotsOf(n)
	if b.Valid() {
		to = t.leafFor(b.Center())
	}
	if from != none {
		slots[slices.Index(slots, slot)] = slots[len(slots)-1]
		if f.logSize >= n.bounds.logSize()-doubling {
			n.changesLeft = 0 // the bounds were largely this box's
		}
	}
	*f, t.hasMoved[slot] = placement{}, from != none
	if to != none {
		t.enter(to, slot, from == to)
	}
	if to == from {
		if to != none && t.changed(to, 0) {
			t.rebuild(to)
		}
		return
	}

	// Only nodes below the common ancestor gain or lose a box.
	left, entered := int32(none), int32(none)
	for from != to {
		if to == none || from != none && t.nodes[from].depth >= t.nodes[to].depth {
			if t.changed(from, -1) {
				left = from
			}
			from = t.nodes[from].parent
		} else {
			if t.changed(to, 1) {
				entered = to
			}
			to = t.nodes[to].parent
		}
	}
	if left != none {
		t.rebuild(left)
	}
	if entered != none {
		t.rebuild(entered)
	}
}

// changed counts a change below a node, and reports whether it is due a rebuild.
func (t *tree) changed(i, gain int32) bool {
	n := &t.nodes[i]
	n.count += gain
	n.changesLeft--
	if n.isLeaf() {
		return n.changesLeft < 0 || n.count == leafSize
	}
	return n.changesLeft < 0 || n.count <= leafMerge
}

func (t *tree) leafFor(center Vec) int32 {
	i := int32(root)
	for n := &t.nodes[i]; !n.isLeaf(); n = &t.nodes[i] {
		at := center.at(int(n.axis))
		side := bit(at > n.split)
		if at == n.split {
			side = bit(t.nodes[n.children[1]].count < t.nodes[n.children[0]].count)
		}
		i = n.children[side]
	}
	return i
}

// enter lists a slot in a leaf, and grows the bounds from there up. If the slot has just
// left this same leaf, it is returning, and the leaf's count still includes it.
func (t *tree) enter(i, slot int32, returning bool) {
	n, b := &t.nodes[i], t.boxes[slot]
	l := &t.leaves[n.leaf()]
	l.slots[int(n.count)-bit(returning)] = slot
	l.centers = l.centers.join(Box{b.Center(), b.Center()})
	fat := l.sizeClass(b)
	t.placements[slot] = placement{2*n.leaf() + fat, b.logSize()}
	b = t.fattened(slot).clip(everywhere())
	t.fatBounds[2*n.leaf()+fat].stretch(b)
	for ; i != none && !t.nodes[i].bounds.holds(b); i = t.nodes[i].parent {
		t.nodes[i].bounds = t.nodes[i].bounds.join(b)
	}
}

// rebuild builds the subtree at node i again.
func (t *tree) rebuild(i int32) {
	t.items = t.items[:0]
	t.dismantle(i)
	t.build(i, t.items, t.nodes[i].bounds)
	for i = t.nodes[i].parent; i != none; i = t.nodes[i].parent {
		n := &t.nodes[i]
		bounds := t.nodes[n.children[0]].bounds.join(t.nodes[n.children[1]].bounds)
		if bounds == n.bounds {
			break
		}
		n.bounds = bounds
	}
}

// dismantle adds the boxes below node i to t.items, and frees all but that node.
func (t *tree) dismantle(i int32) {
	n := &t.nodes[i]
	if n.isLeaf() {
		for _, slot := range t.slotsOf(n) {
			t.items = append(t.items, buildItem{t.boxes[slot].Center(), slot})
		}
		t.freeLeaves = append(t.freeLeaves, n.leaf())
		return
	}
	for _, child := range n.children {
		t.dismantle(child)
		t.freeNodes = append(t.freeNodes, child)
	}
}

// build makes node i the top of a subtree of items. Its bounds stay within limit,
// or boxes could creep away from their centres' cells, a rebuild at a time.
func (t *tree) build(i int32, items []buildItem, limit Box) {
	centers := nowhere()
	for _, p := range items {
		centers.stretch(Box{p.center, p.center})
	}
	n := node{parent: t.nodes[i].parent, depth: t.nodes[i].depth, count: int32(len(items)), bounds: nowhere()}
	if len(items) < leafSize {
		n.children[1], n.changesLeft = take(&t.leaves, &t.freeLeaves), leafChurn
		n.bounds = t.buildLeaf(n.leaf(), leaf{node: i, centers: centers}, items, limit)
		t.nodes[i] = n
		return
	}

	half := n.divide(items, centers)
	n.changesLeft = turnover * min(n.count, math.MaxInt32/turnover)
	for side, part := range [...][]buildItem{items[:half], items[half:]} {
		child := take(&t.nodes, &t.freeNodes)
		t.nodes[child] = node{parent: i, depth: n.depth + 1}
		t.build(child, part, limit)
		n.children[side], n.bounds = child, n.bounds.join(t.nodes[child].bounds)
	}
	t.nodes[i] = n
}

// buildLeaf puts items in leaf number k, and returns its bounds.
func (t *tree) buildLeaf(k int32, l leaf, items []buildItem, limit Box) Box {
	var logSizes int64
	for j, p := range items {
		l.slots[j] = p.slot
		logSizes += int64(t.boxes[p.slot].logSize())
	}
	l.large = max(l.centers.logSize(), int32(logSizes/int64(max(len(items), 1)))) - doubling
	fatBounds := [2]Box{nowhere(), nowhere()}
	for _, p := range items {
		b := t.boxes[p.slot]
		fat := l.sizeClass(b)
		t.placements[p.slot] = placement{2*k + fat, b.logSize()}
		fatBounds[fat].stretch(t.fattened(p.slot))
	}
	if 2*int(k) == len(t.fatBounds) {
		t.fatBounds = append(t.fatBounds, Box{}, Box{})
	}
	t.leaves[k], t.fatBounds[2*k], t.fatBounds[2*k+1] = l, fatBounds[0].clip(limit), fatBounds[1].clip(limit)
	return fatBounds[0].join(fatBounds[1]).clip(limit)
}

// divide chooses the node's split, and puts the boxes below it first. It splits the
// longest axis at its midpoint, which separates clusters however far apart they lie. Where
// that fails, or the tree is already deep, it splits at the median.
func (n *node) divide(items []buildItem, centers Box) (below int) {
	axis, spread := 0, centers.half()
	for a := range dims {
		if spread.at(a) > spread.at(axis) {
			axis = a
		}
	}
	n.axis, n.split = uint8(axis), centers.Center().at(axis)
	if n.depth < medianFrom {
		for k, p := range items { // Lomuto's partition, without a branch
			items[k], items[below] = items[below], p
			below += bit(p.center.at(axis) < n.split)
		}
		if 0 < below && below < len(items) {
			return below
		}
	}
	slices.SortFunc(items, func(a, b buildItem) int { return cmp.Compare(a.center.at(axis), b.center.at(axis)) })
	n.split = items[len(items)/2].center.at(axis)
	return len(items) / 2
}

// stretch is join in place, and faster over many boxes, few of which stick out.
func (b *Box) stretch(o Box) {
	if !b.holds(o) {
		*b = b.join(o)
	}
}

// take returns the place of a free item, adding one if there is none.
func take[E node | leaf](items *[]E, free *[]int32) int32 {
	if last := len(*free) - 1; last >= 0 {
		i := (*free)[last]
		*free = (*free)[:last]
		return i
	}
	var item E
	*items = append(*items, item)
	return int32(len(*items) - 1)
}

// bit returns 1 for true and 0 for false. It compiles to no branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
