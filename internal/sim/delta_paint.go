package sim

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/entropy"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/terrain"
)

// The colours of what has come into the map are mostly ones that a client has: those of a body that
// has settled, or of debris that has landed. A writer with a picture says which, and corrects the rest.
// With one that has none, the reader chooses by itself.

// What has happened to a pixel's paint.
const (
	samePaint = iota
	unpainted
	built
	stained
)

// An overlay is the colours that the stamps have laid in the map, by tile.
type overlay map[image.Point]*laidTile

type laidTile struct {
	covered store.Plane
	colors  store.Colors
}

// lay adds those pixels of a settled piece that the map now has.
func (t *transfer) lay(p *terrain.Piece) {
	for at := range p.Mask.Points() {
		if t.after.Material(at.X, at.Y) != p.Material(at.X, at.Y) {
			continue
		}
		place, x, y := store.PlaceOf(at), at.X&store.TileMask, at.Y&store.TileMask
		if t.laid[place] == nil {
			if !t.spendBytes(4 * store.TileArea) {
				return
			}
			t.laid[place] = new(laidTile)
		}
		t.laid[place].covered[y] |= 1 << x
		pixels.Put(t.laid[place].colors.Row(y), x, sprite.ColorAt(p, at, storeOf(t.before).Rules))
	}
}

func (l *laidTile) covers(x, y int) bool { return l != nil && l.covered[y]>>x&1 != 0 }

// A landing is a static particle that has gone, probably into the map.
type landing struct {
	at    collide.Vec
	color color.NRGBA
}

// paintModels are those of one delta's paint.
type paintModels struct {
	cells                codec.CellModel
	surprising, isDebris entropy.Bit
	expected, wanted     store.Cells
	debris               map[color.NRGBA]int // in writing: where each colour is in t.landed
	flat                 store.FlatPaints
}

func (t *transfer) codePaint() {
	if !t.painted {
		if t.Reading() && t.Err == nil && t.after.HasPicture() {
			t.paintUntold()
		}
		return
	}
	// Paint is expected on the static pixels that have come, so only the other tiles are listed.
	gained := map[image.Point]*store.Plane{}
	var places, others []image.Point
	for i := range t.tiles {
		if tile := &t.tiles[i]; tile.gained != store.ClearPlane {
			gained[tile.place], places = &tile.gained, append(places, tile.place)
		}
	}
	for _, place := range store.InReadingOrder(storeOf(t.after).UnsharedPaint(&storeOf(t.before).State)) {
		if gained[place] == nil {
			others = append(others, place)
		}
	}
	if places = slices.AppendSeq(places, t.eachTile(others)); len(places) == 0 {
		return
	}
	m := &paintModels{debris: map[color.NRGBA]int{}}
	m.cells.Kinds = [256]uint8{unpainted: 1, built: 2, stained: 3}
	for i, l := range t.landed {
		m.debris[l.color] = i
	}
	for _, place := range places {
		if t.Err == nil {
			t.codePaintOf(m, place, cmp.Or(gained[place], &store.ClearPlane))
		}
	}
	storeOf(t.after).Commit()
}

func (t *transfer) codePaintOf(m *paintModels, place image.Point, gained *store.Plane) {
	after := storeOf(t.after)
	paint := after.PaintAt(place)
	clear(m.expected[:])
	for x, y := range store.EachBit(gained[:]) {
		m.expected.Row(y)[x] = built
	}
	if m.wanted = m.expected; !t.Reading() {
		clear(m.wanted[:])
		differs := store.PaintDifference(storeOf(t.before).PaintAt(place), paint)
		for x, y := range store.EachBit(differs[:]) {
			m.wanted.Row(y)[x] = unpainted + uint8(paint.Painted()[y]>>x&1+paint.Stained()[y]>>x&1)
		}
	}
	if t.Rare(&m.surprising, m.wanted != m.expected) {
		m.cells.Code(t.Coder, &m.expected, &m.wanted, t.sizeOfTile(place))
	}
	touched, laid := m.wanted.Differences(new(store.Cells)), t.laid[place]
	applies := t.Reading() && t.after.HasPicture()
	for x, y := range store.EachBit(touched[:]) {
		state, row := m.wanted.Row(y)[x], []uint64{1 << x}
		if state > stained {
			t.Fail("a pixel's paint is of no known kind")
		}
		switch {
		case t.Err != nil:
			return
		case state == unpainted && applies:
			after.Unpaint(place, y, row)
		case state != unpainted:
			var shade color.NRGBA
			if !t.Reading() {
				shade = pixels.At(paint.Row(y), x)
			}
			if shade = t.codePaintColor(m, laid, store.Corner(place).Add(image.Pt(x, y)), shade); applies {
				if pixels.Put(after.Paint(place, y, row).Row(y), x, shade); state == stained {
					after.MarkStained(place, y, row[0])
				}
			}
		}
	}
	if applies {
		after.ShareFlatPaint(place, &m.flat)
	}
}

func (t *transfer) codePaintColor(m *paintModels, laid *laidTile, at image.Point, shade color.NRGBA) color.NRGBA {
	if x, y := at.X&store.TileMask, at.Y&store.TileMask; laid.covers(x, y) {
		return t.shades.code(t.Coder, shade, pixels.At(laid.colors.Row(y), x))
	}
	plain := t.plainColor(storeOf(t.after).At(at.X, at.Y), at)
	if i, found := m.debris[shade]; len(t.landed) > 0 && !t.Rare(&m.isDebris, !found || shade == plain) {
		return t.landed[t.Below(i, len(t.landed))].color
	}
	return t.shades.code(t.Coder, shade, plain)
}

// paintUntold colours what has come into the map as a server with the reader's picture would have.
func (t *transfer) paintUntold() {
	after := storeOf(t.after)
	slices.SortStableFunc(t.landed, func(a, b landing) int { return cmp.Compare(a.at.X, b.at.X) })
	// In a long delta, debris has had time to fly far and to heap up.
	const shortFlight = 16
	rubble, reach, heap := t.sampleLost(), t.events.terrain.bounds.Inset(-shortFlight), 1
	if t.steps > longestGuess {
		reach, heap = after.Bounds(), 3
	}
	for i := range t.tiles {
		tile := &t.tiles[i]
		if after.Unpaint(tile.place, 0, tile.swapped[:]); tile.gained == store.ClearPlane {
			continue
		}
		colors, filled := after.Paint(tile.place, 0, tile.gained[:]), thickParts(&tile.gained, heap)
		for x, y := range store.EachBit(tile.gained[:]) {
			at := store.Corner(tile.place).Add(image.Pt(x, y))
			m := after.At(at.X, at.Y)
			shade := t.plainColor(m, at)
			if filled[y]>>x&1 == 0 {
				if l, found := t.nearestLanding(geom.Middle(at)); found {
					shade = l.color
				} else if from := rubble[m]; len(from) > 0 && at.In(reach) { // it has flown and landed within the delta
					shade = t.artAt(from[(x+y)%len(from)])
				}
				if shade == t.plainColor(m, at) && t.from.rules.Debris.Share > 0 && at.In(reach) {
					shade = t.artUnder(at, m)
				}
			}
			pixels.Put(colors.Row(y), x, shade)
		}
	}
	for place, laid := range t.laid {
		colors := after.Paint(place, 0, laid.covered[:])
		for x, y := range store.EachBit(laid.covered[:]) {
			pixels.Put(colors.Row(y), x, pixels.At(laid.colors.Row(y), x))
		}
	}
	after.Commit()
}

// artUnder returns how the ground of a material looked that debris of no known colour has landed on, or else the plain colour.
func (t *transfer) artUnder(at image.Point, m store.Material) color.NRGBA {
	const deepest = 16
	for p := at; p.Y < at.Y+deepest; p.Y++ {
		if storeOf(t.before).At(p.X, p.Y) == m && t.artAt(p) != t.plainColor(m, p) {
			return t.artAt(p)
		}
	}
	return t.plainColor(m, at)
}

// thickParts returns the pixels in and round a solid square with a radius, as those of a fill are and those of debris are not.
func thickParts(p *store.Plane, radius int) (thick store.Plane) {
	for y := range p {
		middles := ^uint64(0)
		for _, row := range p[max(y-radius, 0):min(y+radius+1, len(p))] {
			middles &= row
		}
		for range radius {
			middles &= (middles<<1 | 1) & (middles>>1 | 1<<store.TileMask)
		}
		for range radius + 1 {
			middles |= middles<<1 | middles>>1
		}
		for k := max(y-radius-1, 0); k < min(y+radius+2, len(p)); k++ {
			thick[k] |= middles
		}
	}
	return thick
}

// sampleLost returns, by material, a few of the static pixels that blasts may have thrown.
func (t *transfer) sampleLost() map[store.Material][]image.Point {
	const most = 64
	if t.from.rules.Debris.Share == 0 || !t.events.terrain.any() {
		return nil
	}
	sample := map[store.Material][]image.Point{}
	for i := range t.tiles {
		tile := &t.tiles[i]
		for y, row := range tile.lost {
			for x := range grid.Bits(row & -row) {
				at := store.Corner(tile.place).Add(image.Pt(x, y))
				if m := storeOf(t.before).At(at.X, at.Y); len(sample[m]) < most && at.In(t.events.terrain.bounds) {
					sample[m] = append(sample[m], at)
				}
			}
		}
	}
	return sample
}

// nearestLanding looks among the few that are nearest along x, by which t.landed is sorted.
func (t *transfer) nearestLanding(p collide.Vec) (nearest landing, found bool) {
	const few, reach = 16, 32
	i, _ := slices.BinarySearchFunc(t.landed, p.X, func(l landing, x float64) int { return cmp.Compare(l.at.X, x) })
	least := float64(reach)
	for _, l := range t.landed[max(i-few, 0):min(i+few, len(t.landed))] {
		if gap := math.Abs(l.at.X-p.X) + math.Abs(l.at.Y-p.Y); gap < least {
			nearest, least, found = l, gap, true
		}
	}
	return nearest, found
}
