package sim

import (
	"iter"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/terrain"
)

// A Report is what a call did to a space.
type Report struct {
	Removed, Added Tally
	Terrain        terrain.Change
	Cut            []Cut
	Broken         []Break
	Cracks         []Crack

	Made, Gone, Settled, Crushed []ID

	Conversions []Conversion
	WalkerHits  []WalkerHit
	BallEvents
}

// BallEvents are what a step did to balls, ropes and sensors.
type BallEvents struct {
	BallHits      []BallHit
	Spent         []SpentBall
	Released      []Thing
	Entered, Left []Crossing
}

// A Cut is what an edit did to one body.
type Cut struct {
	Body   ID
	Change terrain.Change
	Parts  []ID
}

// A Tally counts pixels, in all and by material.
type Tally struct {
	Total  int
	Counts terrain.Counts
}

func (t *Tally) add(m store.Material, pixels int) {
	t.Total += pixels
	store.CountsOf(&t.Counts).Add(m, pixels)
}

func (t *Tally) addAll(counts iter.Seq2[store.Material, int]) {
	for m, pixels := range counts {
		t.add(m, pixels)
	}
}

func (r *Report) countChange(change *terrain.Change) {
	r.Removed.addAll(store.CountsOf(&change.RemovedCounts).All())
}

// LastStep returns the report of the latest step, which must not be written.
func (s *Space) LastStep() *Report { return &s.report }

// beginReport starts a step's report, with what [Space.Set] and [Space.Remove] had no way to tell of.
func (s *Space) beginReport() {
	conversions := s.report.Conversions
	r, events, hits := &s.report, s.report.BallEvents, s.report.WalkerHits[:0]
	if r.Crushed = nil; r.Removed.Total+r.Added.Total > 0 || len(r.Made)+len(r.Gone)+len(r.Settled)+len(r.Broken)+len(r.Cracks) > 0 {
		*r = Report{} // which is too large to clear in every step
	}
	r.WalkerHits, r.Conversions = hits, conversions[:0]
	for _, split := range s.splits {
		r.Cut, r.Made = append(r.Cut, split), append(r.Made, split.Parts[1:]...)
	}
	r.BallEvents = BallEvents{events.BallHits[:0], events.Spent[:0], events.Released[:0], events.Entered[:0], events.Left[:0]}
	r.Broken, s.splits, s.breaks = s.breaks, nil, nil
}
