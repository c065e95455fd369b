package collide

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// checkTree checks what queries rely on, and returns the depth.
func checkTree(t rapid.TB, tr *tree) (depth int) {
	seen := 0
	var check func(i int32)
	check = func(i int32) {
		n := &tr.nodes[i]
		depth = max(depth, int(n.depth))
		if seen++; n.isLeaf() {
			for _, fat := range tr.fatBounds[2*n.leaf():][:2] {
				if fat.Valid() && !n.bounds.holds(fat) {
					t.Fatalf("fat bounds stick out of node %d", i)
				}
			}
			for _, slot := range tr.slotsOf(n) {
				if tr.placements[slot].fat/2 != n.leaf() || tr.leaves[n.leaf()].node != i || !n.bounds.ContainsBox(tr.boxes[slot]) {
					t.Fatalf("slot %d is in the wrong leaf", slot)
				}
			}
			return
		}
		count := n.count
		for _, c := range n.children {
			child := tr.nodes[c]
			if count -= child.count; child.parent != i || child.depth != n.depth+1 || child.count > 0 && !n.bounds.holds(child.bounds) {
				t.Fatalf("node %d does not fit its parent", c)
			}
			check(c)
		}
		if count != 0 {
			t.Fatalf("node %d miscounts", i)
		}
	}
	check(root)
	if seen+1+len(tr.freeNodes) != len(tr.nodes) || (seen+1)/2+1+len(tr.freeLeaves) != len(tr.leaves) {
		t.Fatalf("nodes or leaves leak")
	}
	return depth
}

// Work is counted in boxes that a query must look at, so no clock is needed.
func TestTheTreeKeepsItsShape(t *testing.T) {
	const n = 5000
	tile := func(i int) Box { return xywh(float64(i%100)*3, float64(i/100)*3, 2, 2) }
	for name, place := range map[string]func(x *Index[int], ids []ID){
		"inserted in order": func(x *Index[int], ids []ID) {
			for i := range ids {
				ids[i] = x.Insert(tile(i), i)
			}
		},
		"spread from one spot": func(x *Index[int], ids []ID) { insertThenPlace(x, ids, cube(0, 0), tile) },
		"shrunk from huge":     func(x *Index[int], ids []ID) { insertThenPlace(x, ids, cube(-1e4, 1e4), tile) },
		"on a conveyor": func(x *Index[int], ids []ID) {
			for i := range 10 * n {
				x.Remove(ids[i%n])
				ids[i%n] = x.Insert(tile(i), i)
			}
		},
		"drifting together": func(x *Index[int], ids []ID) {
			insertThenPlace(x, ids, Box{}, tile)
			for frame := range 200 {
				for i, id := range ids {
					x.Update(id, tile(i).Translate(xy(float64(frame), float64(frame*(i%3))/2)))
				}
			}
		},
	} {
		var x Index[int]
		ids := make([]ID, n)
		place(&x, ids)
		looked := 0
		for _, id := range ids[:n/10] {
			b, _, _ := x.Get(id)
			for i := range x.tree.nodes {
				if node := &x.tree.nodes[i]; node.isLeaf() && node.bounds.Overlaps(b) && !slices.Contains(x.tree.freeNodes, int32(i)) {
					looked += int(node.count)
				}
			}
		}
		if depth := checkTree(t, &x.tree); depth > 16 || looked/(n/10) > 3*leafSize || len(x.tree.leaves) > n/10 {
			t.Errorf("%s: depth %d, %d boxes a query, %d leaves", name, depth, looked/(n/10), len(x.tree.leaves))
		}
	}
}

func TestSmallBoxesDoNotStrayBehindLargeOnes(t *testing.T) {
	c := newCrowd(3000)
	for i := 0; i < len(c.boxes); i += 50 {
		c.boxes[i] = BoxFromCenter(c.boxes[i].Center(), c.arena.Size())
	}
	for range 500 {
		c.step(func(ID, Box) {})
	}
	// Leaves that keep to themselves fill the arena about once.
	tr, covered := &c.index.tree, 0.0
	c.index.AppendPairs(nil)
	for _, l := range c.index.pairs.leaves {
		centers := nowhere()
		for _, slot := range tr.slotsOf(&tr.nodes[l.node]) {
			if slot%50 != 0 {
				centers = centers.Union(BoxFromSize(tr.boxes[slot].Center(), Vec{}))
			}
		}
		if centers.Valid() {
			covered += math.Pow(centers.Size().sum()/c.arena.Size().sum(), dims)
		}
	}
	if covered > 3 {
		t.Errorf("the leaves cover the arena %.1f times", covered)
	}
}

func insertThenPlace(x *Index[int], ids []ID, first Box, place func(int) Box) {
	for i := range ids {
		ids[i] = x.Insert(first, i)
	}
	for i, id := range ids {
		x.Update(id, place(i))
	}
}
