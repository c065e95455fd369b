package stress

import (
	"image"
	"math"
	"sync/atomic"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/table"
	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/ground/store"
)

// Rules are what never changes between analyses.
type Rules struct {
	Gravity           collide.Vec
	Density, Strength *[256]float64 // by material; a strength of 0 is unlimited
	Anchors           *islands.Anchors
}

// An Input is all that one analysis depends on, besides the rules. It never changes, so
// snapshots and goroutines share it.
type Input struct {
	Pixels  *store.State
	Burdens table.Table[Burden]
	Field   *Field        // the result of the one before
	Changed []image.Point // the tiles whose pixels or loads differ from what that saw

	// AsDrawn makes everything strong enough for what it now bears.
	AsDrawn bool

	// result spares a rollback from doing the work again.
	result atomic.Pointer[Result]
}

// A Result is what an analysis has found. It never changes.
type Result struct {
	Field  *Field
	Breaks []Break
	Again  []image.Point // tiles with more that breaks than Breaks has room for
	Work   int64
}

// What things cost, in units of work. One is about a nanosecond on the machine of docs/performance.md.
const (
	tileCost   = 420
	planeCost  = 250
	cellCost   = 40
	nodeCost   = 130
	bondCost   = 60
	visitCost  = 12
	probeCost  = 4
	loadCost   = 40
	blockCost  = 12
	pieceCost  = 35
	judgeCost  = 70
	peelCost   = 380
	recordCost = 500

	// A model of over cachedNodes misses the cache. Each unit of work then costs three quarters more, and missCost.
	cachedNodes, missCost = 8000, 35
)

// An Analysis is the scratch space for one input at a time.
type Analysis struct {
	rules Rules
	in    *Input
	work  int64

	mostBytes      int64
	worthFollowing float64
	anyWeak        bool // some material of the region has a strength

	// The next unit of work is an item of a phase.
	phase, item int

	region
	nodes  []node
	layers []layer
	bonds  []bond
	loads  []load
	parts  []part
	pools  pools
	system system
	sweep  sweep
	verdict
}

// NewAnalysis returns an idle one.
func NewAnalysis(r Rules) *Analysis {
	return &Analysis{rules: r, mostBytes: mostBytes, worthFollowing: worthFollowing, system: system{mostBlocks: maxBlocks}}
}

// A phase does a unit of work for each of a number of items, which may grow meanwhile.
type phase struct {
	when  func(*Analysis) bool
	items func(*Analysis) int
	do    func(a *Analysis, item int)
}

// mostBytes limits the model of a region. One that needs more is not judged.
const mostBytes = 256 << 20

// fits reports whether the model is within its limit. The sizes are round, so as to be the same on every platform.
func (a *Analysis) fits() bool {
	small := len(a.layers) + len(a.bonds) + len(a.loads) + len(a.pools.runs)
	return 3000*int64(a.used)+400*int64(len(a.nodes))+100*int64(small) <= a.mostBytes
}

func (a *Analysis) tooLarge() bool { return !a.fits() }

// matters reports whether the model has anything that could break.
func (a *Analysis) matters() bool { return a.anyWeak && a.fits() }

func always(*Analysis) bool { return true }

func once(*Analysis) int         { return 1 }
func eachChange(a *Analysis) int { return len(a.in.Changed) }
func eachTile(a *Analysis) int   { return len(a.opened) }
func eachNode(a *Analysis) int   { return len(a.nodes) }
func eachRow(a *Analysis) int    { return a.system.solved }

var phases = [...]phase{
	{(*Analysis).fits, eachChange, (*Analysis).seed},
	{(*Analysis).fits, eachTile, (*Analysis).spread},
	{(*Analysis).fits, eachTile, (*Analysis).makeNodes},
	{(*Analysis).fits, eachTile, (*Analysis).makeBonds},

	{(*Analysis).fits, func(a *Analysis) int { return len(a.rules.Anchors.Points) }, (*Analysis).holdAnchorPoint},
	{(*Analysis).fits, eachTile, (*Analysis).holdOldPins},
	{(*Analysis).fits, eachNode, (*Analysis).measurePart},
	{(*Analysis).fits, eachNode, (*Analysis).findCore},
	{(*Analysis).fits, eachNode, (*Analysis).pinCore},

	{(*Analysis).matters, func(a *Analysis) int { return int(a.in.Burdens.Slots()) }, (*Analysis).addBurden},
	{(*Analysis).matters, once, (*Analysis).sortLoose},
	{(*Analysis).matters, func(a *Analysis) int { return store.TileSize * len(a.pools.bands) }, (*Analysis).descendLiquid},
	{(*Analysis).matters, func(a *Analysis) int { return len(a.pools.runs) }, (*Analysis).pressLiquid},
	{(*Analysis).matters, func(a *Analysis) int { return len(a.pools.tiles) }, (*Analysis).pressPowder},

	{(*Analysis).matters, once, (*Analysis).startOrder},
	{(*Analysis).matters, eachNode, (*Analysis).placeInOrder},
	{(*Analysis).matters, eachRow, (*Analysis).countRow},
	{(*Analysis).matters, eachRow, (*Analysis).placeColumn},
	{(*Analysis).matters, once, (*Analysis).reserveFactor},
	{(*Analysis).matters, eachRow, (*Analysis).factorRow},
	{(*Analysis).matters, eachRow, (*Analysis).substituteBack},
	{(*Analysis).matters, func(a *Analysis) int { return len(a.bonds) }, (*Analysis).stretchBond},
	{(*Analysis).matters, func(a *Analysis) int { return 2 * len(a.opened) }, (*Analysis).sweepTile},

	{(*Analysis).fits, eachTile, (*Analysis).recordTile},
	{(*Analysis).tooLarge, eachChange, (*Analysis).recordUnjudged},
	{always, func(*Analysis) int { return maxBreaks }, (*Analysis).pickBreak},
	{always, once, (*Analysis).finish},
}

// repeat makes the next unit of work the same item again.
func (a *Analysis) repeat() { a.item-- }

func (a *Analysis) charge(count, cost int) { a.work += int64(count) * int64(cost) }

// Advance returns the result for an input if that takes less than some work in all, and otherwise nil.
// It goes on from where the last call stopped, if that had the same input.
func (a *Analysis) Advance(in *Input, work int64) *Result {
	if in.result.Load() == nil {
		if a.in != in {
			a.start(in)
		}
		for a.in != nil && a.work < work {
			if p := &phases[a.phase]; a.item < p.items(a) && p.when(a) {
				before := a.work
				a.item++
				if p.do(a, a.item-1); len(a.nodes) > cachedNodes {
					a.work += (a.work-before)*3/4 + missCost
				}
			} else {
				a.phase, a.item = a.phase+1, 0
			}
		}
	}
	if r := in.result.Load(); r != nil && r.Work < work {
		return r
	}
	return nil
}

// Complete is [Analysis.Advance] with no limit.
func (a *Analysis) Complete(in *Input) *Result { return a.Advance(in, math.MaxInt64) }

func (a *Analysis) start(in *Input) {
	a.in, a.work, a.phase, a.item, a.anyWeak = in, 0, 0, 0, false
	a.forgetTiles(in.Pixels.Rules)
	a.nodes, a.layers, a.bonds, a.loads, a.parts = a.nodes[:0], a.layers[:0], a.bonds[:0], a.loads[:0], a.parts[:0]
	a.pools.reset()
	a.system.reset()
	a.sweep.reset()
	a.verdict = verdict{result: &Result{Field: in.Field.fork()}, overloads: a.overloads[:0], pins: a.pins[:0]}
}

func (a *Analysis) finish(int) {
	a.listLeftOver()
	a.result.Work = a.work
	a.in.result.Store(a.result)
	a.in, a.result = nil, nil
}
