package terrain

import (
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/flow"
)

// Flow moves the map's powder and liquid by one step, and returns how many pixels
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
		m.flow = new(flow.Flow)
	}
	return m.flow.Step(m.store(), step, nil)
}

// Spilled returns how many pixels of a material the latest [Map.Flow] lost over
// Options.OpenEdges. They count among those that it moved.
func (m *Map) Spilled(material Material) int {
	if m.flow == nil {
		return 0
	}
	return m.flow.Spilled().Of(store.Material(material))
}
