package scenario

import (
	"flag"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"path"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

var firstSeed = flag.Uint64("seed", 0, "the first seed of TestEverythingTogether")

// A referee checks each step of a free play. The space keeps being rolled back, its twin
// keeps being swapped for a fork or a loaded save, and a client follows by deltas.
type referee struct {
	scenes.FreePlay
	t           *testing.T
	space, twin *crater.Space
	feed        *feed
	random      *rand.Rand

	tally  scenes.Tally
	pieces map[*terrain.Piece]*scenes.Tally
	beyond *bitmap.Mask     // what is out of bounds
	seen   terrain.Revision // the revision of the map that has been checked against that
}

func newReferee(t *testing.T, play scenes.FreePlay, s *crater.Space) *referee {
	r := &referee{FreePlay: play, t: t, space: s, twin: s.Snapshot().Space(), feed: newFeed(t, s), random: rand.New(rand.NewPCG(play.Seed, 1))}
	r.feed.join(nil)
	r.tally, r.beyond, r.seen = r.census(), bitmap.New(s.Map().Bounds()), s.Map().Revision()
	for y := range play.Pen.Size.Y {
		for x := range play.Pen.Size.X {
			r.beyond.Set(x, y, play.Pen.Depth(image.Pt(x, y)) < 0)
		}
	}
	return r
}

// census is that of the other tests, but counts a piece only when it is new.
func (r *referee) census() (all scenes.Tally) {
	s, known := r.space, r.pieces
	for _, m := range s.Map().Materials() {
		if m != terrain.Air {
			all[m] = s.Map().Count(terrain.Only(m))
		}
	}
	r.pieces = map[*terrain.Piece]*scenes.Tally{}
	for _, b := range s.Bodies() {
		own := known[b.Piece]
		if own == nil {
			own = new(scenes.Tally)
			own.Count(b.Piece, 1)
		}
		r.pieces[b.Piece] = own
		for m, n := range own {
			all[m] += n
		}
	}
	for p := range s.Particles() {
		all[p.Material]++
	}
	return all
}

// step plays a tick, or with no players only steps.
func (r *referee) step(tick int, players bool) {
	play := func(s *crater.Space, tick int, tally *scenes.Tally) {
		if players {
			r.Meddle(s, tick, tally)
		} else {
			r.Idle(s, tally)
		}
		s.Step()
		tally.Note(s.LastStep())
	}
	switch r.random.IntN(40) {
	case 0, 1, 2:
		before := r.space.Snapshot()
		for range 1 + r.random.IntN(4) {
			play(r.space, tick+r.random.IntN(50), new(scenes.Tally)) // a wrong guess
		}
		scenes.Must(0, r.space.Restore(before))
	case 3, 4, 5:
		r.twin = r.space.Snapshot().Space()
	case 6:
		if r.random.IntN(r.Pen.Size.X*r.Pen.Size.Y) < 1<<18 { // a large save is slow
			r.twin = copyBySave(r.t, r.space, nil)
		}
	}
	play(r.space, tick, &r.tally)
	if play(r.twin, tick, new(scenes.Tally)); r.space.Hash() != r.twin.Hash() {
		r.t.Fatalf("tick %d: the twin differs", tick)
	}
	for m, have := range r.census() {
		if have != r.tally[m] {
			r.t.Fatalf("tick %d: there are %d pixels of material %d, and by the reports %d", tick, have, m, r.tally[m])
		}
	}
	if what := r.trespasser(); what != "" {
		r.t.Fatalf("tick %d: %s is through a wall", tick, what)
	}
	if tick%3 == 0 {
		r.feed.send()
	}
}

func (r *referee) trespasser() string {
	s := r.space
	changes := s.Map().AppendChanges(nil, r.seen)
	r.seen = s.Map().Revision()
	for _, changed := range changes {
		if at, found := s.Map().Mask(changed, terrain.Only(s.Map().Materials()...)).FirstOverlap(r.beyond, image.Point{}); found {
			return fmt.Sprintf("material %d at %v", s.Map().Material(at.X, at.Y), at)
		}
	}
	for p := range s.Particles() {
		if r.Pen.Depth(p.Position.Pixel()) < 0 {
			return fmt.Sprintf("particle %+v", p)
		}
	}
	for id, w := range s.Walkers() {
		if r.Pen.Depth(w.Box().Center().Pixel()) < 0 {
			return fmt.Sprintf("walker %x at %v", id, w.Body)
		}
	}
	for id, b := range s.Balls() {
		if r.Pen.Depth(b.Position.Pixel()) < 0 {
			return fmt.Sprintf("ball %x at %v", id, b.Position)
		}
	}
	for id, b := range s.Bodies() {
		if r.Pen.Depth(b.Position.Pixel()) >= 0 {
			continue
		}
		for p := range b.Piece.Mask.Points() { // a concave one's centre may be in a vault that it lies on
			if at := b.ToMap(middle(p)).Pixel(); r.Pen.Depth(at) < -2 {
				return fmt.Sprintf("body %x at %v", id, at)
			}
		}
	}
	return ""
}

// run plays some ticks, and then waits for all to come to rest.
func (r *referee) run(ticks int) {
	const watched, patience, quiet = 100, 20000, 200 // the last outlasts SettleAfter, and an analysis of stress
	s, most := r.space, 0
	for tick := range ticks {
		r.step(tick, true)
		most = max(most, s.Len())
	}
	for tick := range watched {
		r.step(ticks+tick, false)
	}
	steps := watched
	for still := 0; still < quiet; steps++ {
		if steps == patience {
			r.t.Fatalf("not at rest: asleep %v, flowing %d, particles %d, %v", allAsleep(s), s.Flowing(), s.ParticleCount(), s.LastStep().Conversions)
		}
		r.Idle(s, &r.tally)
		revision, walkers := s.Map().Revision(), maps.Collect(s.Walkers())
		s.Step()
		r.tally.Note(s.LastStep())
		if still++; !atRest(s) || s.Map().Revision() != revision || !maps.Equal(walkers, maps.Collect(s.Walkers())) {
			still = 0
		}
	}
	r.twin = s.Snapshot().Space()
	r.step(ticks+steps, false)
	r.t.Logf("%d ticks with up to %d bodies, and at rest after %d more", ticks, most, steps)
}

func TestEverythingTogether(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	var seeds []uint64
	for i := range cases(1) {
		seeds = append(seeds, *firstSeed+i)
	}
	if *firstSeed == 0 && breadth.Full() {
		seeds = append(seeds, 6001) // which ends with a swimmer that two floaters jostle
	}
	for _, seed := range seeds {
		play := scenes.FreePlay{Pen: scenes.Pen{Size: image.Pt(320, 200)}, Seed: seed}
		t.Run(fmt.Sprint(play.Seed), func(t *testing.T) {
			newReferee(t, play, play.Pen.Space(play.Seed, play.Pen.Ruins(play.Seed))).run(max(breadth.Of(*stressSteps), *stressSteps/2) / 2)
		})
	}
}

func TestEverythingTogetherOnRealLevels(t *testing.T) {
	if *stressScale < 100 {
		t.Skip("scripts/stress.sh runs it")
	}
	for i, files := range realLevels {
		for _, times := range []int{1, 10} {
			t.Run(fmt.Sprint(path.Base(files[0]), "×", times), func(t *testing.T) {
				level := realLevel(t, files[0], files[1])
				size := level.Bounds().Size()
				play := scenes.FreePlay{Pen: scenes.Pen{Size: image.Pt(size.X*times, size.Y)}, Seed: *firstSeed + uint64(i)}
				newReferee(t, play, play.Pen.Space(play.Seed, play.Pen.Repeat(level))).run(*stressSteps / times)
			})
		}
	}
}
