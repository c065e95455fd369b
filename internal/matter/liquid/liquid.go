package liquid

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/batch"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/matter/particle"
)

// Rules say how the liquids of a space behave.
type Rules struct {
	// Gravity is towards greater y. If it is not positive the liquid makes way for bodies, and does no more.
	Gravity float64

	Density, Viscosity *[256]float64

	// Yielding sees the liquids that bodies float in.
	Yielding store.Filter
}

// A System is the liquid of one map. All but its State is scratch, or only says where to look.
type System struct {
	State
	Rules

	store  *store.Store
	cover  *cover.Cover
	writes *batch.Batch
	lose   func(store.Material)
	height int32
	heavy  []store.Material // the liquids, densest first
	rank   [256]uint8       // in that list

	spare   State
	changed []image.Rectangle

	// The rest lasts for one step.
	gravity float64 // 0 if it does not drive the liquid
	survey
	network
	immersion
	inclusions
	pools                 []pool
	members               []*gap
	amounts               []int32
	arrivals              []particle.Particle
	entries, spareEntries []entry
	zones                 int32
	taking                [256]int32
	weights               [256]float64
	early                 []draw // asked for before there were groups to draw from
	draws                 []draw
	flying                []particle.Particle
	dice                  mix.Dice
	moved                 int
	pressure              pressure
	rounding              rounding
}

// A span is the entries of a list from one up to another.
type span struct{ from, to int32 }

func (s *span) extend(i int) {
	if s.to == 0 {
		s.from = int32(i)
	}
	s.to = int32(i + 1)
}

// New returns the liquid of a map whose bodies keep c current. lose is told of each pixel that leaves the map.
func New(s *store.Store, c *cover.Cover, r Rules, lose func(store.Material)) *System {
	l := &System{Rules: r, store: s, cover: c, writes: batch.New(s), lose: lose, height: int32(s.Height), heavy: slices.Clone(s.Liquids)}
	slices.SortStableFunc(l.heavy, func(a, b store.Material) int { return cmp.Compare(r.Density[b], r.Density[a]) })
	for i, m := range l.heavy {
		l.rank[m] = uint8(i)
	}
	l.strips, l.falling = make([]*strip, store.TileCount(s.Width)+2), make([]span, store.TileCount(s.Width)+1)
	l.fenced = make([]bool, len(l.strips))
	l.drifting = store.NewTable[store.Plane](s.Rules)
	l.Look(s.Bounds())
	return l
}

// Look tells of a part of the map where the pixels or the bodies have changed.
func (l *System) Look(r image.Rectangle) {
	const longest = 4096 // changes pile up only when there is no step
	if len(l.changed) >= longest {
		l.changed, r = l.changed[:0], l.store.Bounds()
	}
	if l.Drives() {
		l.changed = append(l.changed, r)
	}
}

// Restore returns to another state. The caller goes on to tell of the pixels that differ.
func (l *System) Restore(from *State) {
	if l.wait > 0 {
		l.changed = append(l.changed[:0], l.store.Bounds())
	} else if l.moves() { // what moves now may be waiting to be noticed there
		var moving image.Rectangle
		for i := range l.levels {
			moving = moving.Union(image.Rect(int(l.levels[i].x), 0, int(l.levels[i].x)+1, l.store.Height))
		}
		for i := range l.plunges {
			moving = moving.Union(image.Rect(int(l.plunges[i].x), 0, int(l.plunges[i].x)+1, l.store.Height))
		}
		l.Look(moving)
	}
	l.Copy(from)
}

// Step moves the liquid once, and appends to flying the pixels that it throws. It returns the number of
// pixels that moved, which is at least 1 unless all is at rest. The clock seeds what is left to chance.
func (l *System) Step(clock uint64, flying []particle.Particle) (stillFlying []particle.Particle, moved int) {
	if l.soundings = l.soundings[:0]; !l.moves() && l.wait != 1 && len(l.changed)+len(l.hulls)+len(l.arrivals) == 0 {
		return flying, 0
	}
	l.dice, l.flying, l.moved = mix.Dice(mix.In(clock, 0)), flying, 0

	l.fillWakes()
	l.watchSleepers()
	l.markDrifters()
	l.enterArrivals()
	l.findNetwork()
	l.buildNetwork()

	l.surveyHubs()
	l.takeInEntries()
	l.seep()
	l.planBasins()
	l.shareOutSurplus()
	l.solveBasins()

	l.findGroups()
	l.drawJets()
	l.round()
	l.handOutDraws()
	l.dropFalls()
	l.writes.Commit(l.lose)

	l.sound()
	l.keepState()
	l.forget()
	if flying, l.flying = l.flying, nil; l.moves() {
		return flying, max(l.moved, 1)
	}
	return flying, l.moved
}

// forget ends a step.
func (l *System) forget() {
	l.forgetSurvey()
	l.forgetHulls()
	l.forgetDrifters()
	clear(l.falling)
	l.zones, l.early = 0, l.early[:0]
	l.pools, l.members, l.amounts = l.pools[:0], l.members[:0], l.amounts[:0]
	l.arrivals, l.entries, l.draws, l.changed = l.arrivals[:0], l.entries[:0], l.draws[:0], l.changed[:0]
}

// dither rounds a number up or down at random, so that the mean is right.
func (l *System) dither(v float64) int32 { return int32(math.Floor(v + l.dice.Roll())) }

// yOf returns the row of the pixel at an elevation, and zOf the reverse.
func (l *System) yOf(z int32) int { return int(l.height - 1 - z) }
func (l *System) zOf(y int) int32 { return l.height - 1 - int32(y) }

// paint writes a material, which may be Air, to the pixels of a column from one elevation up to another.
func (l *System) paint(x, from, to int32, m store.Material) {
	if from < to {
		l.writes.Column(int(x), l.yOf(to-1), l.yOf(from-1), m)
		if m != store.Air {
			l.moved += int(to - from)
		}
	}
}
