package sprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// speckArea is the most pixels of a scrap that a blast or a carve takes with it.
const speckArea = 4

// An Editor edits the sprites of one map's bodies. It is scratch.
type Editor struct {
	terrain *terrain.Map // for its materials and its style
	scratch edit.Scratch

	flood      grid.Flood
	todo, done grid.Grid
}

// NewEditor returns an editor for the sprites of a map.
func NewEditor(m *terrain.Map) *Editor { return &Editor{terrain: m} }

// Edited is the outcome of an edit.
type Edited struct {
	Change terrain.Change
	Added  store.Counts

	// Parts are the connected parts that are left, largest first, if the edit took any
	// pixels. Otherwise they are the one sprite. The first differs from the old one only in Changed.
	Parts   []*Sprite
	Changed image.Rectangle
}

// Apply makes an edit in a sprite's coordinates. Its cost follows the edit and the parts that
// it splits off, but for the first edit of a flat sprite and one that outgrows the canvas.
//
// The crumb rule is for ground, which is large. Here a cut takes only its own shape, and the specks that that leaves.
func (e *Editor) Apply(s *Sprite, change terrain.Edit) (Edited, error) {
	s, err := e.makeRoom(s, &change)
	if err != nil {
		return Edited{}, err
	}
	local, err := localize(change, s, e.terrain)
	if err != nil {
		return Edited{}, err
	}
	before := s.editable()
	w := working{old: s, before: before, builder: builder{s.rules, s.canvas, before.snapshot.Map()}}
	editor := edit.Of(w.pixels)
	if editor.UseScratch(&e.scratch); s.colored {
		editor.Picture().Style = cmp.Or(edit.Of(e.terrain).Picture().Style, editor.Picture().Style)
	}
	if w.change, err = w.pixels.Apply(local.Edit); err != nil {
		return Edited{}, err
	}
	if w.change.Bounds.Empty() {
		return Edited{Change: w.change}, nil
	}
	w.changed = w.change.Bounds
	if local.erases && w.change.Removed > 0 {
		w.split(&local)
	}
	return w.finish(&local)
}

// makeRoom returns the sprite on a canvas that holds what an edit adds, and with colours if the edit has any.
func (e *Editor) makeRoom(s *Sprite, change *terrain.Edit) (*Sprite, error) {
	const spare = 64
	added, colors := reachOf(change)
	colored, needed := s.colored || colors && e.terrain.HasPicture(), s.bounds.Union(added)
	if err := CheckBounds(needed); err != nil {
		return nil, err
	}
	switch roomy := needed.Inset(-spare); {
	case needed.In(s.canvas) && colored == s.colored:
		return s, nil
	case needed.In(s.canvas):
		return s.onCanvas(s.canvas, colored), nil
	case isSmall(needed) || CheckBounds(roomy) != nil:
		return s.onCanvas(needed, colored), nil
	default:
		return s.onCanvas(roomy, colored), nil
	}
}

// CheckBounds fails unless a sprite may have these bounds.
func CheckBounds(r image.Rectangle) error {
	switch {
	case r.Empty():
		return errors.New("crater: the piece has no pixels")
	case max(r.Dx(), r.Dy()) > MaxSide || min(r.Dx(), r.Dy()) < 0:
		return fmt.Errorf("crater: the piece's bounds %v are over %d pixels a side: %w", r, MaxSide, terrain.ErrTooLarge)
	case !store.InRange(r.Min):
		return fmt.Errorf("crater: the piece's bounds %v are beyond ±2^24", r)
	}
	return nil
}

// working is an edit under way. All but old is in the coordinates of the canvas.
type working struct {
	builder
	old     *Sprite
	before  *tiles
	change  terrain.Change
	changed image.Rectangle
	specks  []*grid.Grid
	others  []*Sprite
	moments *moments // of what is left and of others, if the edit has kept count
	whole   bool     // what is left is one piece
}

// split takes out of the map all its connected parts but the largest, and that too if it is a speck.
func (w *working) split(local *localEdit) {
	editor, loose := edit.Of(w.pixels), islands.Anchors{NoRock: true, NoBottom: true}
	all := islands.Limits{Islands: math.MaxInt, Pixels: math.MaxInt64}
	var parts []*grid.Grid
	if w.before.connected && w.change.Added == 0 {
		parts = editor.IslandsSince(stateOf(w.before.pixels), loose, all).Islands
	} else {
		parts = editor.Unanchored(loose, all).Islands
	}
	slices.SortStableFunc(parts, func(a, b *grid.Grid) int { return cmp.Compare(b.Count(), a.Count()) })
	left := w.old.Area() + w.change.Added - w.change.Removed
	for _, g := range parts {
		left -= g.Count()
	}
	if left > 0 && left <= speckArea { // the search has not listed the largest
		parts, left = editor.Unanchored(loose, all).Islands, 0
		slices.SortStableFunc(parts, func(a, b *grid.Grid) int { return cmp.Compare(b.Count(), a.Count()) })
	}
	var leaving []*grid.Grid
	for _, g := range parts {
		switch {
		case local.tidies && w.isSpeck(g, local.power):
			w.specks = append(w.specks, g)
		case left == 0:
			left = g.Count()
		default:
			leaving, w.others = append(leaving, g), append(w.others, CopyOf(w.pixels, g, w.canvas.Min, w.rules))
		}
	}
	for _, g := range w.specks {
		w.change.Removed += editor.Detach(g, store.CountsOf(&w.change.RemovedCounts)).Removed
		w.change.Bounds, w.changed = w.change.Bounds.Union(g.Rect()), w.changed.Union(g.Rect())
	}
	for _, g := range leaving {
		editor.Detach(g, nil)
		w.unpaint(g) // or it would leave a scorched rim
		w.changed = w.changed.Union(g.Rect())
	}
	w.whole = true
}

func (w *working) isSpeck(g *grid.Grid, power int) bool {
	if g.Count() > speckArea || !g.Rect().Overlaps(w.change.Bounds.Inset(-1)) {
		return false
	}
	resisting := stateOf(w.pixels).Resisting(power)
	return stateOf(w.pixels).Grid(g.Rect(), resisting).Overlap(g, image.Point{}, true) == 0
}

func (w *working) unpaint(g *grid.Grid) {
	var rows store.Plane
	pixels := edit.Of(w.pixels).Store()
	for place := range store.TilesOver(g.Rect()) {
		if corner := store.Corner(place); g.Read(rows[:], corner.X, corner.Y) != 0 {
			pixels.Unpaint(place, 0, rows[:])
		}
	}
	pixels.Commit()
}

func (w *working) finish(local *localEdit) (Edited, error) {
	old, corner := w.old, w.canvas.Min
	result := Edited{Change: w.change, Changed: w.changed.Add(corner)}
	result.Change.Bounds = w.change.Bounds.Add(corner)
	if w.change.Debris != nil {
		w.describeDebris(&result.Change)
	}
	s := &Sprite{rules: old.rules, canvas: old.canvas, colored: old.colored, tiled: w.tiles(w.whole)}
	if w.moments != nil {
		s.moments = *w.moments
		for _, part := range w.others {
			part.EachRunIn(part.bounds, s.moments.subtract)
		}
	} else {
		s.moments = old.moments.clone()
		old.EachRunIn(result.Changed.Intersect(old.bounds), s.moments.subtract)
		s.EachRunIn(result.Changed, func(y, x0, x1 int, m terrain.Material) { s.moments.add(1, y, x0, x1, store.Material(m)) })
	}
	if w.change.Added > 0 {
		result.Added = *store.CountsOf(&w.change.RemovedCounts)
		for _, part := range append([]*Sprite{s}, w.others...) {
			for m, pixels := range part.Counts() {
				result.Added.Add(m, pixels)
			}
		}
		for m, pixels := range old.Counts() {
			result.Added.Add(m, -pixels)
		}
	}
	for _, part := range w.others {
		if err := part.CheckStatic(); err != nil {
			return Edited{}, err
		}
	}
	if err := s.CheckStatic(); err != nil || s.Area() == 0 {
		return result, err
	}
	if !local.erases && s.Area() == old.Area() {
		s.tiled.connected = w.before.connected
	}
	if s.bounds = old.bounds; !result.Changed.In(old.bounds.Inset(1)) {
		s.bounds = extentOf(stateOf(w.pixels), old.bounds.Union(result.Changed).Sub(corner)).Add(corner)
	}
	if isSmall(s.bounds) {
		s = &Sprite{rules: s.rules, bounds: s.bounds, canvas: s.bounds, colored: s.colored, moments: s.moments, flat: s.Piece()}
	}
	result.Parts = append([]*Sprite{s}, w.others...)
	return result, nil
}

// describeDebris adds the specks to a cut's debris, as its crumbs, and moves both to the sprite's coordinates.
func (w *working) describeDebris(change *terrain.Change) {
	gone, crumbs := w.change.Debris.Mask.Crop(w.change.Bounds), bitmap.New(w.change.Bounds)
	for _, g := range w.specks {
		grid.Of(crumbs).Or(g, image.Point{})
	}
	gone.Or(crumbs, image.Point{})
	crumbs.Shift(w.canvas.Min)
	change.Debris, change.Crumbs = copyOut(w.before.pixels, gone, w.canvas.Min), crumbs
}

// extentOf returns the bounds of a map's pixels, which lie within r.
func extentOf(s *store.State, r image.Rectangle) (extent image.Rectangle) {
	var buffer store.Plane
	for place, part := range store.TilesOver(r) {
		if t := s.TileAt(place); t.Count() == store.TileArea {
			extent = extent.Union(part)
		} else if t != nil && !part.In(extent) {
			extent = extent.Union(t.Solid(&buffer).Extent(place))
		}
	}
	return extent
}

// CheckStatic fails if the sprite has a loose pixel, which a body may not.
func (s *Sprite) CheckStatic() error {
	for m := range s.Counts() {
		if !s.rules.Static.Sees(m) {
			return fmt.Errorf("crater: the piece has pixels of material %d, which is a %v; a body must be all static", m, terrain.Phase(s.rules.Substances[m].Phase))
		}
	}
	return nil
}

// Split returns a sprite's connected parts, largest first.
func (s *Sprite) Split() (parts []*Sprite) {
	pixels := s.editable().snapshot.Map()
	found := edit.Of(pixels).Unanchored(islands.Anchors{NoRock: true, NoBottom: true}, islands.Limits{Islands: math.MaxInt, Pixels: math.MaxInt64})
	for _, g := range found.Islands {
		parts = append(parts, CopyOf(pixels, g, s.canvas.Min, s.rules))
	}
	slices.SortStableFunc(parts, func(a, b *Sprite) int { return cmp.Compare(b.Area(), a.Area()) })
	return parts
}

// PartCount returns how many connected parts the sprite has.
func (s *Sprite) PartCount() int {
	m, _ := s.Map()
	return len(m.Pieces(terrain.Filter{}))
}
