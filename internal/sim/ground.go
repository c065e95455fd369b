package sim

import (
	"image"

	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
	"github.com/crater2d/crater/internal/matter/immerse"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// ground is the map as bodies meet it.
type ground struct {
	pixels *store.Store
	met    store.Filter
	static store.Filter    // what of that is not loose
	medium *immerse.Medium // nil unless the map has loose materials

	loose store.Presence
	dry   bool // only within a step: see dry.go

	firm, powder *contour.Ground // the second is nil if bodies meet none
	seen         uint64          // the revision that they are current for

	window  grid.Grid
	buffers [2]store.Plane
}

func (s *Space) attachGround() rigid.Ground {
	g := &s.ground
	*g = ground{pixels: s.pixels, met: *store.FilterOf(&s.rules.Filter), seen: s.pixels.Revision()}
	s.pixels.Resolve(&g.met)
	g.met = g.met.And(s.pixels.Dense) // gas bears nothing
	g.static, g.firm = g.met.And(s.pixels.Static), contour.NewGround(g)
	if s.pixels.HasLoose() {
		s.footprints.cover = cover.New(s.pixels.Rules)
		g.medium = immerse.New(edit.Of(s.terrain), s.footprints.cover, g.met)
	}
	if g.met.And(s.pixels.Loose) != store.Only() {
		g.powder = contour.NewGround(powderPixels{g})
	}
	return rigid.Ground{Pixels: g, Firm: g.firm, Powder: g.powder}
}

// Bounds implements [contour.Pixels].
func (g *ground) Bounds() image.Rectangle { return g.pixels.Bounds() }

// ReadWindow implements [contour.Pixels].
func (g *ground) ReadWindow(w *contour.Window, corner image.Point) {
	g.window.Reshape(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(contour.WindowSize, contour.WindowSize))})
	g.pixels.Read(&g.window, &g.static, &g.buffers)
	copy(w[:], g.window.Strip(0))
}

// Material implements [rigid.Pixels].
func (g *ground) Material(x, y int) store.Material {
	if m := g.pixels.At(x, y); g.met.Sees(m) {
		return m
	}
	return store.Air
}

// powderPixels are the firm powder. The static pixels near it count too, so that its surface runs smoothly into theirs.
type powderPixels struct{ *ground }

// ReadWindow implements [contour.Pixels].
func (p powderPixels) ReadWindow(w *contour.Window, corner image.Point) {
	clear(w[:])
	if p.medium.AddFirm(w[:], corner); !grid.Blank(w[:]) {
		p.window.Reshape(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(contour.WindowSize, contour.WindowSize))})
		p.pixels.Read(&p.window, &p.static, &p.buffers)
		grid.Or(w[:], w[:], p.window.Strip(0))
	}
}

// noteEdits catches up with the map's journal.
func (s *Space) noteEdits() { s.noteChanges(true) }

// noteChanges is noteEdits, but keeps the contours unless the changes may be to what bodies meet.
func (s *Space) noteChanges(met bool) {
	const longest = 1024
	g := &s.ground
	if g.seen == s.pixels.Revision() {
		return
	}
	first := len(s.edited)
	s.edited, g.seen = s.pixels.AppendDenseChanges(s.edited, g.seen), s.pixels.Revision()
	for _, r := range s.edited[first:] {
		s.collapse.suspect(r)
		if s.lookAtLiquid(r); !met {
			continue
		}
		if g.firm.Invalidate(r); g.powder != nil {
			g.powder.Invalidate(r.Union(g.medium.Unsettled(r)))
		}
	}
	if first > longest { // edits pile up only when there is no step
		s.edited = append(s.edited[:0], g.Bounds())
	}
}
