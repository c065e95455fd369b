package crater

import (
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/terrain"
)

// A Report says what a call or a step did to a space. The zero value is nothing.
type Report struct {
	// Removed counts the pixels that are now in neither the map nor a body, nor in flight.
	// RemovedCounts is what [Report.RemovedOf] reads.
	Removed       int
	RemovedCounts terrain.Counts `json:",omitzero"`

	// Added counts the pixels of powder that others crumbled to, by Options.Debris, and those that
	// [Space.EditBody] put in. What they replaced is in Removed. AddedCounts is what [Report.AddedOf] reads.
	Added       int            `json:",omitzero"`
	AddedCounts terrain.Counts `json:",omitzero"`

	// Conversions lists what Options.Reactions and Options.Decays did in a step, by Of and then
	// Into. Removed and Added count those pixels too, so they alone balance each material.
	Conversions []Conversion `json:",omitempty"`

	// Terrain is what a blast or a carve itself did to the map, before the islands were lifted.
	Terrain terrain.Change

	// Made lists the new bodies: the parts that were split off, and then the islands.
	Made []ID

	// Cut lists the bodies whose pixels changed.
	Cut []Cut

	// Gone lists the bodies of which nothing is left, and Settled those that became terrain.
	Gone, Settled []ID

	// Broken lists the joints that broke.
	Broken []Break `json:",omitempty"`

	// Cracks lists where bodies and the map broke, by Matter.Strength and Matter.Toughness.
	Cracks []Crack `json:",omitempty"`

	// Crushed lists the bodies that had no room in a step: those that are pressed over a pixel into
	// something, and are not on their way out. A body is listed in each such step, until it sleeps or
	// stops pressing, as one does that is only jammed and bears no load.
	Crushed []ID `json:",omitempty"`

	// Contacts lists each place where two things pushed each other in a step, pair by pair.
	// Bodies that sleep have none.
	Contacts []Contact `json:",omitempty"`

	// BallHits lists what the balls met in a step, ball by ball, and Spent the balls that it removed.
	BallHits []BallHit   `json:",omitempty"`
	Spent    []SpentBall `json:",omitempty"`

	// Released lists the walkers and the balls whose ropes let go in a step.
	Released []Thing `json:",omitempty"`

	// Entered and Left list what came into sensors and went out of them in a step: the bodies,
	// the walkers and then the balls. What went right through is in both.
	Entered, Left []Crossing `json:",omitempty"`

	// WalkerHits lists the blows that walkers took in a step, from bodies and from each other.
	WalkerHits []WalkerHit `json:",omitempty"`
}

// A Cut is what an edit did to one body.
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

// reportOf returns the report that a call has filled in, unless that failed.
func reportOf(r *sim.Report, err error) (Report, error) {
	if err != nil {
		return Report{}, err
	}
	var cuts []Cut
	for i := range r.Cut {
		cuts = append(cuts, Cut{r.Cut[i].Body, r.Cut[i].Change, r.Cut[i].Parts})
	}
	var broken []Break
	for _, b := range r.Broken {
		broken = append(broken, Break{JointID(b.Joint), BreakCause(b.Cause), b.A, b.B, b.At, b.Tag})
	}
	var cracks []Crack
	for _, c := range r.Cracks {
		cracks = append(cracks, Crack(c))
	}
	return Report{
		Broken: broken, Cracks: cracks,
		Removed: r.Removed.Total, RemovedCounts: r.Removed.Counts, Added: r.Added.Total, AddedCounts: r.Added.Counts,
		Terrain: r.Terrain, Cut: cuts, Made: r.Made, Gone: r.Gone, Settled: r.Settled, Crushed: r.Crushed,
	}, nil
}

// LastStep reports what happened in the latest step:
//
//   - Contacts, WalkerHits and Crushed. The next step or restore writes over these lists.
//   - BallHits, Spent, Released, Entered and Left, which are written over too.
//   - Made, for the islands of edits to [Space.Map]; and Made and Cut, for the bodies that [Space.Set] split.
//   - Broken, for the joints that broke in it, or through [Space.Set] or [Space.Remove] before it.
//   - Cracks, with Cut, Made, Gone, Removed and Added for what they did.
//   - Conversions, which is written over too, with Cut, Made, Gone, Broken, Removed and Added for what they did.
//   - Gone and Settled, for those that left the map, and that Options.SettleAfter and Options.MaxBodies took.
//   - Removed, for their pixels, the particles that were lost, and what spilled over an open edge.
//
// After a restore or a load it has only the contacts. A body has left when it is wholly beyond an
// edge, and neither its velocity nor gravity leads back. A kinematic one leaves only at ±2^24.
func (s *Space) LastStep() Report {
	r, _ := reportOf(engineOf(s).LastStep(), nil)
	r.Contacts = s.contacts
	r.BallHits, r.Spent, r.Released, r.Entered, r.Left = s.events.hits, s.events.spent, s.events.released, s.events.entered, s.events.left
	r.WalkerHits, r.Conversions = s.walkerHits, s.conversions
	return r
}

// record is reportOf for a call that has changed the space. The next delta tells of it too.
func (s *Space) record(r *sim.Report, err error) (Report, error) {
	if err == nil {
		engineOf(s).Record(r)
	}
	return reportOf(r, err)
}
