package terrain

import (
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/flow"
	"github.com/crater2d/crater/internal/matter/gas"
)

// looseMatter is the scratch space of [Map.Flow].
type looseMatter struct {
	falling flow.Flow
	rising  gas.Flow
}

// Flow moves the map's powder, liquid and gas by one step, and returns how many pixels
// moved. That is 0 once all is at rest, and then at every later step until an edit.
// docs/loose-matter.md gives the rule.
//
// Pass a number that counts up, such as the game's tick: it decides which way
// pixels try first. The result depends only on the pixels and step, so it is the
// same on every platform and after a restore or a load. Nothing is made or lost,
// but over Options.OpenEdges.
//
// The cost follows what moves, and not the map's size. Flow counts as an edit
// between goroutines, but does not affect [Map.Islands]. A crater.Space calls it in
// each step, so do not call it on a space's map.
func (m *Map) Flow(step int) (moved int) {
	if !m.store().HasLoose() {
		return 0
	}
	if m.flow == nil {
		m.flow = new(looseMatter)
	}
	moved = m.flow.falling.Step(m.store(), step, nil)
	return moved + m.flow.rising.Step(m.store(), step, nil)
}

// Spilled returns how many pixels of a material the latest [Map.Flow] lost over
// Options.OpenEdges. They count among those that it moved.
func (m *Map) Spilled(material Material) int {
	if m.flow == nil {
		return 0
	}
	return m.flow.falling.Spilled().Of(store.Material(material)) + m.flow.rising.Spilled().Of(store.Material(material))
}
