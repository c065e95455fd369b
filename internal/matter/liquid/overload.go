package liquid

import "github.com/crater2d/crater/internal/ground/store"

// A network of over mostNodes would take too long, however few its substeps. The caller then moves the liquid
// by the falling-sand rule for patience steps, or until that stops, and the network is tried again.
const (
	mostNodes = 14000
	patience  = 120
)

// Drives reports whether steps move the liquid. If not, they only keep it out of bodies, and sound those.
func (l *System) Drives() bool { return l.Gravity > 0 && l.wait == 0 }

// Flowed tells whether the caller's rule has moved anything, in a step that did not. It reports whether the next will try to.
func (l *System) Flowed(moved bool) (retries bool) {
	switch {
	case l.wait == 0:
	case moved:
		l.wait, l.stuck = max(l.wait-1, 1), false
	case !l.stuck:
		l.wait, l.stuck = 1, true
	}
	return l.wait == 1
}

// findNetwork finds all the liquid that moves, or past the budget, only that round the bodies.
func (l *System) findNetwork() {
	if l.wait == 1 {
		l.wait, l.changed = 0, append(l.changed[:0], l.store.Bounds())
	}
	if l.gravity = l.Gravity; l.Drives() {
		l.indexState()
		l.traceRims()
		l.placeEntries()
		l.spread()
		if l.lookAtChanges(); l.reached <= mostNodes {
			l.stuck = false
			return
		}
		l.forgetSurvey()
		l.wait, l.queue, l.touches = patience, l.queue[:0], l.touches[:0]
		l.levels, l.streams, l.plunges = l.levels[:0], l.streams[:0], l.plunges[:0]
		clear(l.falling)
		for i := range l.hulls {
			l.hulls[i].hub = hub{}
		}
	}
	l.gravity = 0
	l.fenceIn()
	l.traceRims()
	l.placeEntries()
	l.spread()
}

// fenceIn keeps the survey to the strips that have a body or an entry, or are beside one.
func (l *System) fenceIn() {
	clear(l.fenced)
	admit := func(left, right int) {
		for i := max(left>>store.TileShift, 0); i <= min(right>>store.TileShift+2, len(l.fenced)-1); i++ {
			l.fenced[i] = true
		}
	}
	for i := range l.hulls {
		r := l.cover.Footprint(l.hulls[i].slot).Rect()
		admit(r.Min.X, r.Max.X)
	}
	for i := range l.entries {
		admit(l.entries[i].at.X, l.entries[i].at.X-min(int(l.entries[i].count), 0))
	}
}

// isOverBudget reports whether the step has to give up its network.
func (l *System) isOverBudget() bool { return l.gravity > 0 && l.reached > mostNodes }
