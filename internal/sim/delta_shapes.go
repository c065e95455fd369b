package sim

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// A body's pixels keep their coordinates through every cut, and an island's are the map's. So a new shape
// is coded against the pixels that it came from, which the reader has, and takes its colours from those.

// A source is pixels that a new shape may have come from.
type source struct {
	shape *rigid.Shape   // nil for a stamp as it lies in the map
	piece *terrain.Piece // of that

	// For a shape that a body had before the delta: the body, and its pose as it is shown.
	body *rigid.Body
	pose geom.Pose
}

func (s *source) pixels() *terrain.Piece {
	if s.shape != nil {
		return spriteOf(s.shape).Piece()
	}
	return s.piece
}

// Where a shape comes from, if not from one of t.sources.
const (
	fromMap = -1 - iota
	fromNothing
)

type shapeModels struct {
	isOwn, isListed, isMap, isTwin, isSame, colored, scorched, offCenter, sameCenter entropy.Bit
	corner, side, twin                                                               entropy.Number
	cells                                                                            *codec.CellModel
}

// codeStamps codes the bodies that have settled, and lays them where the server did. Their poses are exact,
// as the least change moves some pixels.
func (t *transfer) codeStamps() {
	const leastArea = 16 // below which the colours take fewer bytes
	e := t.events
	if t.painted {
		e.stamps = slices.DeleteFunc(e.stamps, func(s stamp) bool { return spriteOf(s.shape).Area() < leastArea })
	}
	t.laid = overlay{}
	var offsets entropy.Number
	codeList(t, &e.stamps, func(s *stamp) {
		s.shape, _ = t.codeShape(s.shape, -1, true)
		t.codeExactly(&s.pose.Origin, geom.MaxCoordinate)
		t.codeExactly(&s.pose.Axis, coder.AboutOne)
		for _, v := range [...]*int{&s.offset.X, &s.offset.Y} {
			*v = int(min(max(t.Int(&offsets, int64(*v), 0), -1), 1))
		}
		if t.Err != nil {
			return
		}
		turned := geom.Pose{Axis: s.pose.Rotation().Axes()[0]}
		size := turned.Bounds(collide.BoxFromRect(spriteOf(s.shape).Bounds())).Size()
		if !t.spend(&t.limits.area, int64(size.X)*int64(size.Y), func() error { return sprite.ErrTooManyPixels }) {
			return
		}
		piece, err := spriteOf(s.shape).Piece().Rotate(s.pose.Rotation(), s.shape.Figure.Center, s.pose.Origin)
		if t.Stop(err); err != nil {
			return
		}
		if piece.Mask.Shift(s.offset); piece.Colors != nil {
			piece.Colors.Rect = piece.Colors.Rect.Add(s.offset)
		}
		t.sources = append(t.sources, source{piece: piece})
		if t.painted || t.Reading() && piece.Colors != nil {
			t.lay(piece)
		}
	})
}

func (t *transfer) codeExactly(v *collide.Vec, limit float64) {
	for _, part := range [...]*float64{&v.X, &v.Y} {
		if *part = math.Float64frombits(t.Raw(math.Float64bits(*part), 64)); !(math.Abs(*part) <= limit) {
			t.Fail("a number is NaN or outside its range")
		}
	}
}

// codeShape also returns the body that the shape is a part of, if there is one. own is the source that it
// most likely has, or −1. After a fault it returns nil.
func (t *transfer) codeShape(shape *rigid.Shape, own int, settled bool) (_ *rigid.Shape, parent *rigid.Body) {
	const bytesEach = 2 << 10
	m, from, twin := &t.shapes, fromNothing, int32(-1)
	if !t.Reading() {
		from, twin = t.sourceOf(shape, own, settled)
	}
	if t.Rare(&m.isTwin, twin >= 0) {
		b := t.from.bodies.InSlot(int32(t.Count(&m.twin, int(twin), 5, rigid.MaxBodies-1)))
		if b == nil || b.IsMover() {
			t.Fail("a body is like one that does not exist")
			return nil, nil
		}
		return b.Shape, b
	}
	switch {
	case own >= 0 && !t.Rare(&m.isOwn, from != own):
		from = own
	case len(t.sources) > 0 && t.Flag(&m.isListed, from >= 0):
		from = t.Below(from, len(t.sources))
	case t.Flag(&m.isMap, from == fromMap):
		from = fromMap
	default:
		from = fromNothing
	}
	if from >= 0 {
		s := &t.sources[from]
		if parent = s.body; s.shape != nil && t.Flag(&m.isSame, shape == s.shape) {
			return s.shape, parent
		}
	}
	if !t.spendBytes(bytesEach) {
		return nil, nil
	}
	var pixels *sprite.Sprite
	if shape != nil {
		pixels = spriteOf(shape)
	}
	if pixels = t.codeSprite(pixels, from); t.Err != nil {
		return nil, nil
	}
	center := t.codeCenter(shape, pixels, from)
	if t.Reading() && t.Err == nil {
		shape = about(t.space.newShape(pixels), center)
	}
	if t.Err == nil {
		t.sources = append(t.sources, source{shape: shape})
	}
	return shape, parent
}

// codeCenter codes that of a shape's mass, unless it is kinematic or burns, and so has kept an earlier one.
func (t *transfer) codeCenter(shape *rigid.Shape, pixels *sprite.Sprite, from int) (center collide.Vec) {
	if shape != nil {
		center = shape.Figure.Center
	}
	if _, balanced, _ := pixels.Weigh(&t.from.rules.density); !t.Rare(&t.shapes.offCenter, center != balanced) {
		return balanced
	}
	if from >= 0 && t.sources[from].shape != nil {
		if old := t.sources[from].shape.Figure.Center; t.Flag(&t.shapes.sameCenter, center == old) {
			return old
		}
	}
	t.codeExactly(&center, coder.Farthest)
	return center
}

// sourceOf returns the source that is most like a shape at a few of its pixels, or the slot of a body that shares the shape.
func (t *transfer) sourceOf(shape *rigid.Shape, own int, settled bool) (best int, twin int32) {
	const samples, searched, searchedSlots = 24, 1024, 64
	first := max(len(t.sources)-searched, 0)
	if i := slices.IndexFunc(t.sources[first:], func(s source) bool { return s.shape == shape }); i >= 0 {
		return first + i, -1
	}
	piece := spriteOf(shape).Piece()
	var points []image.Point
	i, stride := 0, 1+piece.Area/samples
	for p := range piece.Mask.Points() {
		if i++; i%stride == 0 {
			points = append(points, p)
		}
	}
	best, most := fromNothing, 0
	try := func(index int, likeness func(p image.Point) int) {
		score := 0
		for _, p := range points {
			score += likeness(p)
		}
		if score > most {
			best, most = index, score
		}
	}
	trySource := func(index int) {
		if other := t.sources[index].pixels(); other.Mask.Bounds().Overlaps(piece.Mask.Bounds()) {
			try(index, func(p image.Point) int {
				m := other.Material(p.X, p.Y)
				return int(bitOf(m != terrain.Air) + 3*bitOf(m == piece.Material(p.X, p.Y)))
			})
		}
	}
	if own >= 0 {
		if trySource(own); most > 0 {
			return own, -1
		}
	}
	try(fromMap, func(p image.Point) int {
		was := t.before.Material(p.X, p.Y)
		if was != piece.Material(p.X, p.Y) {
			return 0
		}
		return int(max(4*bitOf(t.after.Material(p.X, p.Y) != was), bitOf(settled))) // it may have settled where it was
	})
	for index := first; index < len(t.sources); index++ {
		// A new shape of this delta has no pixel of another, unless it has been sent as a stamp.
		if s := &t.sources[index]; s.body != nil || s.shape == nil || settled {
			trySource(index)
		}
	}
	if slots := t.from.bodies.BodyTable(); best == fromNothing {
		for slot := slots.Slots() - 1; slot >= max(slots.Slots()-searchedSlots, 0); slot-- {
			if slots.At(slot).Shape == shape {
				return best, slot
			}
		}
	}
	return best, -1
}

// codeSprite codes a sprite's bounds, its materials and its colours.
func (t *transfer) codeSprite(pixels *sprite.Sprite, from int) *sprite.Sprite {
	var bounds image.Rectangle
	if pixels != nil {
		bounds = pixels.Bounds()
	}
	if t.codeBounds(&bounds, from); !t.spendArea(areaOf(bounds)) {
		return nil
	}
	base, guess := t.swatchOf(from, bounds)
	now := guess
	if !t.Reading() {
		now = sprite.SwatchOf(pixels.Piece(), bounds)
	}
	t.codeMaterials(&guess, &now)
	piece := now.Piece()
	if t.Reading() && t.Err == nil {
		rules := storeOf(t.before).Rules
		if piece.Area == 0 || piece.Mask.Extent() != bounds || !now.IsStatic(rules) {
			t.Fail("a body does not reach its bounds, or has pixels of no static material of the map")
		}
	}
	if t.Err != nil {
		return nil
	}
	if t.codeColors(piece, &base, &now, from); t.Reading() {
		return sprite.New(piece, storeOf(t.space.terrain).Rules)
	}
	return pixels
}

func (t *transfer) codeBounds(r *image.Rectangle, from int) {
	m := &t.shapes
	if from >= 0 {
		old := t.sources[from].pixels().Mask.Bounds()
		for _, pair := range [...][2]*int{{&r.Min.X, &old.Min.X}, {&r.Min.Y, &old.Min.Y}, {&r.Max.X, &old.Max.X}, {&r.Max.Y, &old.Max.Y}} {
			*pair[0] = *pair[1] + int(min(max(t.Int(&m.corner, int64(*pair[0]-*pair[1]), 1), -coder.Farthest), coder.Farthest))
		}
	} else {
		size := r.Size()
		t.codePixel(&r.Min)
		r.Max = r.Min.Add(image.Pt(t.Count(&m.side, size.X, 4, sprite.MaxSide), t.Count(&m.side, size.Y, 4, sprite.MaxSide)))
	}
	if sprite.CheckBounds(*r) != nil {
		t.Fail("a body's bounds are empty or out of range")
	}
}

// swatchOf returns a source's pixels as far round some bounds as scorch reaches, and the guess at the materials within them.
func (t *transfer) swatchOf(from int, bounds image.Rectangle) (base, guess sprite.Swatch) {
	picture, reach := edit.Of(t.before).Picture(), bounds
	if picture.Style != nil {
		reach = bounds.Inset(-picture.Style.ScorchWidth)
	}
	switch from {
	case fromNothing:
		return sprite.NewSwatch(reach), sprite.NewSwatch(bounds)
	case fromMap:
		before, after := storeOf(t.before), storeOf(t.after)
		base, guess = sprite.NewSwatch(reach), sprite.NewSwatch(bounds)
		left := sprite.NewSwatch(reach)
		store.ReadMaterials(&before.State, reach, base.Materials)
		store.ReadMaterials(&after.State, reach, left.Materials)
		base.Kept = make([]bool, len(base.Materials))
		for i, m := range base.Materials {
			if base.Kept[i] = left.Materials[i] == m; !before.Static.Sees(store.Material(m)) {
				base.Materials[i] = terrain.Air
			}
		}
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for x, i, k := bounds.Min.X, base.Index(bounds.Min.X, y), guess.Index(bounds.Min.X, y); x < bounds.Max.X; x, i, k = x+1, i+1, k+1 {
				if !base.Kept[i] {
					guess.Materials[k] = base.Materials[i]
				}
			}
		}
		if t.before.HasPicture() {
			base.Colors = t.before.Image(bounds)
		}
		return base, guess
	}
	piece := t.sources[from].pixels()
	return sprite.SwatchOf(piece, reach), sprite.SwatchOf(piece, bounds)
}

// codeMaterials codes now against a guess, tile by tile. In reading the two are one.
func (t *transfer) codeMaterials(guess, now *sprite.Swatch) {
	m := &t.shapes
	if m.cells == nil {
		m.cells = &codec.CellModel{Kinds: codec.KindsOf(storeOf(t.before).Rules)}
	}
	var old, cells store.Cells
	for _, part := range store.TilesOver(image.Rectangle{Max: now.Bounds.Size()}) {
		part = part.Add(now.Bounds.Min)
		guess.ReadCells(&old, part)
		now.ReadCells(&cells, part)
		// A whole bit, so that a delta's length bounds the area that it can describe.
		if t.Raw(bitOf(old != cells), 1) == 1 {
			if m.cells.Code(t.Coder, &old, &cells, part.Size()); t.Reading() {
				now.WriteCells(&cells, part)
			}
		}
		if t.Err != nil {
			return
		}
	}
}

// codeColors gives a new piece the colours of its base, scorched where that has been cut, and codes any that are wrong.
func (t *transfer) codeColors(piece *terrain.Piece, base, now *sprite.Swatch, from int) {
	m, rules := &t.shapes, storeOf(t.before).Rules
	style := edit.Of(t.before).Picture().Style
	if !t.Flag(&m.colored, t.colors && now.Colors != nil) {
		if t.Reading() && !t.painted && base.Colors != nil {
			if piece.Colors = base.Inherit(piece, rules); t.events.terrain.any() {
				piece.Colors = base.Scorch(piece, style, rules)
			}
		}
		return
	}
	piece.Colors = base.Inherit(piece, rules)
	var scorched *image.NRGBA
	var misses, scorchedMisses int
	if !t.Reading() {
		scorched = base.Scorch(piece, style, rules)
		misses, scorchedMisses = sprite.CountMisses(piece, piece.Colors, now.Colors), sprite.CountMisses(piece, scorched, now.Colors)
	}
	if t.Flag(&m.scorched, scorchedMisses < misses) {
		if t.Reading() {
			scorched = base.Scorch(piece, style, rules)
		}
		piece.Colors, misses = scorched, scorchedMisses
	}
	if t.Raw(bitOf(misses > 0), 1) == 1 {
		for p := range piece.Mask.Points() {
			var shade color.NRGBA
			if !t.Reading() {
				shade = now.Colors.NRGBAAt(p.X, p.Y)
			}
			piece.Colors.SetNRGBA(p.X, p.Y, t.shades.code(t.Coder, shade, piece.Colors.NRGBAAt(p.X, p.Y)))
		}
	}
	if t.painted && !t.before.HasPicture() && base.Colors == nil && from != fromNothing {
		piece.Colors = nil // they are the level's, which this reader does not have
	}
}
