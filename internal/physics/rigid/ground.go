package rigid

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// ground is the map as bodies meet it.
type ground struct {
	*terrain.Map
	filter  terrain.Filter
	static  terrain.Filter  // what filter sees, but for loose materials
	medium  *immerse.Medium // nil unless the map has those
	outline *contour.Ground
	seen    terrain.Revision

	window  grid.Grid
	buffers [2]store.Plane
}

func (g *ground) attach(m *terrain.Map, filter terrain.Filter) {
	edit.Of(m).Store().Resolve(store.FilterOf(&filter))
	*g = ground{Map: m, filter: filter, static: filter, seen: m.Revision()}
	g.outline = contour.NewGround(g)
}

// ReadWindow implements [contour.Pixels].
func (g *ground) ReadWindow(w *contour.Window, corner image.Point) {
	g.window.Reshape(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(contour.WindowSize, contour.WindowSize))})
	edit.Of(g.Map).Store().Read(&g.window, store.FilterOf(&g.static), &g.buffers)
	copy(w[:], g.window.Strip(0))
	if g.medium != nil {
		g.medium.AddFirm(w[:], corner)
	}
}

// invalidate tells the outline that the pixels in r have changed.
func (g *ground) invalidate(r image.Rectangle) {
	if g.medium != nil {
		r = r.Union(g.medium.Unsettled(r))
	}
	g.outline.Invalidate(r)
}

// materialMet returns a pixel's material if bodies meet it, and otherwise Air.
func (g *ground) materialMet(x, y int) terrain.Material {
	if m := g.Material(x, y); g.filter.Sees(m) {
		return m
	}
	return terrain.Air
}

// surroundingsMargin is how far from a sleeping body's bounds an edit wakes it.
const surroundingsMargin = 2

func (g *ground) hashAround(b *Body) uint64 {
	return g.HashRect(b.Bounds().Rect().Inset(-surroundingsMargin))
}

// noteEdits catches up with the map's journal.
func (w *World) noteEdits() {
	const longest = 1024
	g := &w.ground
	if g.seen == g.Revision() {
		return
	}
	first := len(w.edited)
	w.edited = g.AppendChanges(w.edited, g.seen)
	g.seen = g.Revision()
	for _, r := range w.edited[first:] {
		g.invalidate(r)
	}
	if first > longest { // edits pile up only when there is no step
		w.edited = append(w.edited[:0], g.Bounds())
	}
}

// wakeEdited wakes the bodies round which the map has changed.
//
// The journal's rectangles depend on the map's history and on whether it has a
// picture, so they only say where to look. The pixels decide.
func (w *World) wakeEdited() {
	w.noteEdits()
	w.near = w.near[:0]
	for _, r := range w.edited {
		w.Near(collide.BoxFromRect(r.Inset(-surroundingsMargin-1)), func(b *Body) {
			if b.Asleep() && (!b.Kinematic || w.ground.medium != nil) {
				w.near = append(w.near, slotOf(b.ID))
			}
		})
	}
	w.edited = w.edited[:0]
	for _, slot := range sortedSet(w.near) {
		if b := w.bodies.at(slot); b.Asleep() && w.surroundingsOf(b) != b.surroundings {
			w.wake(slot)
		}
	}
}
