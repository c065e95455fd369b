package main

import (
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/terrain"
)

// A desync says when a client's hash first differed from the server's, and what
// differed when the server's save came, one round trip later.
type desync struct {
	tick    int
	terrain []image.Rectangle
	bodies  []crater.ID
	walkers []int
}

func (d desync) String() string {
	return fmt.Sprintf("desync at tick %d: terrain %v, bodies %v, walkers %v", d.tick, d.terrain, d.bodies, d.walkers)
}

// locate compares two games at the same tick.
func (d *desync) locate(ours, theirs *game) (err error) {
	for i, id := range ours.State.Walkers {
		a, _ := ours.Space.Walker(id)
		if b, _ := theirs.Space.Walker(id); a != b {
			d.walkers = append(d.walkers, i)
		}
	}
	for _, space := range []*crater.Space{ours.Space, theirs.Space} {
		for id := range space.Bodies() {
			if !sameBody(ours.Space, theirs.Space, id) && !slices.Contains(d.bodies, id) {
				d.bodies = append(d.bodies, id)
			}
		}
	}
	d.terrain, err = terrain.Diff(ours.Space.Map().Snapshot(), theirs.Space.Map().Snapshot())
	return err
}

func sameBody(ours, theirs *crater.Space, id crater.ID) bool {
	a, inOurs := ours.Body(id)
	b, inTheirs := theirs.Body(id)
	if !inOurs || !inTheirs || !a.Piece.Mask.Equal(b.Piece.Mask) {
		return false
	}
	a.Piece, b.Piece = nil, nil // each space has its own copy
	return a == b
}
