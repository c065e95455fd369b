package crater

import (
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// A Report says what a call did to a space. The zero value is nothing.
type Report struct {
	// Removed counts the pixels that are now in neither the map nor a body, nor in flight.
	// RemovedCounts is what [Report.RemovedOf] reads.
	Removed       int
	RemovedCounts terrain.Counts `json:",omitzero"`

	// Added counts the pixels of powder that others crumbled to, by Options.Debris. Those
	// others are in Removed. AddedCounts is what [Report.AddedOf] reads.
	Added       int            `json:",omitzero"`
	AddedCounts terrain.Counts `json:",omitzero"`

	// Terrain is what a blast or a carve itself did to the map, before the islands were lifted.
	Terrain terrain.Change

	// Made lists the new bodies: the parts that were split off, and then the islands.
	Made []ID

	// Cut lists the bodies that lost pixels, in order of ID.
	Cut []Cut

	// Gone lists the bodies of which nothing is left, and Settled those that became terrain.
	Gone, Settled []ID
}

// A Cut is what a blast or a carve did to one body.
type Cut struct {
	Body ID

	// Change is in the coordinates of the body's piece.
	Change terrain.Change

	// Parts are the bodies that it now is, largest first. That one keeps its ID.
	// There are none if it is gone, and several if it was split.
	Parts []ID
}

// RemovedOf returns how many of the removed pixels were of a material.
func (r Report) RemovedOf(material terrain.Material) int {
	return store.CountsOf(&r.RemovedCounts).Of(store.Material(material))
}

// AddedOf returns how many of the added pixels are of a material.
func (r Report) AddedOf(material terrain.Material) int {
	return store.CountsOf(&r.AddedCounts).Of(store.Material(material))
}

func (r *Report) countAdded(material terrain.Material, pixels int) {
	r.Added += pixels
	store.CountsOf(&r.AddedCounts).Add(store.Material(material), pixels)
}

func (r *Report) count(material terrain.Material, pixels int) {
	r.Removed += pixels
	store.CountsOf(&r.RemovedCounts).Add(store.Material(material), pixels)
}

func (r *Report) countChange(change *terrain.Change) {
	for material, pixels := range store.CountsOf(&change.RemovedCounts).All() {
		r.count(terrain.Material(material), pixels)
	}
}

// discard removes a body, and reports it and its pixels as gone.
func (s *Space) discard(id ID, r *Report) {
	rigid.EachRun(s.bodies.Body(id).Shape.Piece, func(_, x0, x1 int, m terrain.Material) { r.count(m, x1-x0) })
	s.bodies.Remove(id)
	r.Gone = append(r.Gone, id)
}
