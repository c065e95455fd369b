package move

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/terrain"
)

// A FallingPiece is a piece of terrain in the air, such as an island that has been
// detached. It keeps to whole pixels, as a [Walker] does, and does not turn. It
// lands on the terrain and on obstacles. It meets neither wind nor rigid bodies.
//
// For pieces that rotate, stack and can be cut again, use a crater.Space.
type FallingPiece struct {
	// Piece is never changed, so copies may share it. With none, the piece is Lost.
	Piece *terrain.Piece

	Offset    image.Point // from where the piece came from
	Velocity  collide.Vec
	Remainder collide.Vec // the part of a pixel that it has moved and Offset does not show
}

// A FallState says how a piece's fall stands.
type FallState int

// The states of a piece.
const (
	Falling FallState = iota
	Landed            // it lies on something, or is caught on it: settle it, or shatter it
	Lost              // it has dropped below the map, or reaches beyond ±2^30
	Buried            // it is wholly inside the terrain, so stamping it would fill no air
)

// Bounds returns the rectangle that the piece's mask now covers.
func (p FallingPiece) Bounds() image.Rectangle {
	if p.Piece == nil || p.Piece.Mask == nil {
		return image.Rectangle{}
	}
	return p.Piece.Mask.Bounds().Add(p.Offset)
}

// Step moves p through one step. A landed piece has no velocity, and falls again
// if its ground goes. An obstacle that rises under it lifts it.
//
// Where terrain or an obstacle has come to overlap it, as when another piece
// settles, it first moves to the nearest free place that it can reach without
// crossing a wall. With none within 64 pixels it stays where it is:
// Buried if none of its pixels is in the air, and otherwise Landed.
//
// No obstacle carries a piece sideways. For pieces to stack, stamp each that has landed before the
// next one steps.
func (p *FallingPiece) Step(w *World) FallState {
	if !inRange(p.Bounds()) {
		return Lost
	}
	var d descent
	d.FallingPiece, d.world = p, w
	d.begin(p.Bounds(), 0)
	d.hasBodies = false
	d.finishMoves()
	d.lift()
	if d.overlaps(image.Point{}) && !d.escape() {
		p.Velocity, p.Remainder = collide.Vec{}, collide.Vec{}
		if d.buried() {
			return Buried
		}
		return Landed
	}
	moved, stopped := d.travel(p.Bounds(), fall(&p.Velocity, &p.Remainder, w.Gravity), d.stopsPiece)
	p.Offset = p.Offset.Add(moved)
	if stopped.X != 0 {
		p.Velocity.X, p.Remainder.X = 0, 0
	}
	if stopped.Y != 0 {
		p.Velocity.Y, p.Remainder.Y = 0, 0
	}
	switch {
	case p.Velocity.Y >= 0 && d.stopsPiece(image.Point{}, down):
		p.Velocity, p.Remainder = collide.Vec{}, collide.Vec{}
		return Landed
	case w.Map != nil && p.Bounds().Min.Y >= w.Map.Bounds().Max.Y && p.Velocity.Y >= 0:
		return Lost
	}
	return Falling
}

// A descent is one step of a falling piece. Its methods take moves from where the
// piece now is.
type descent struct {
	*FallingPiece
	vicinity
}

func (d *descent) overlapsTerrain(move image.Point, f terrain.Filter) bool {
	return d.world.Map != nil && d.world.Map.OverlapsMask(d.Piece.Mask, d.Offset.Add(move), f)
}

// overlapsRect reports whether a pixel of the piece is in r.
func (d *descent) overlapsRect(move image.Point, r image.Rectangle) bool {
	mask := grid.Of(d.Piece.Mask)
	r = r.Intersect(d.Bounds().Add(move)).Sub(d.Offset.Add(move))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x += 64 {
			if mask.Word(x, y)&grid.Span(0, min(r.Max.X-x, 64)) != 0 {
				return true
			}
		}
	}
	return false
}

// overlaps reports whether the piece overlaps anything solid.
func (d *descent) overlaps(move image.Point) (found bool) {
	d.eachObstacle(d.Bounds().Add(move), func(_ int, o *Obstacle) {
		found = found || !o.OneWay && d.overlapsRect(move, d.place(o))
	})
	return found || d.overlapsTerrain(move, d.solid)
}

// stopsPiece reports whether a step of one pixel is blocked.
func (d *descent) stopsPiece(from, step image.Point) bool {
	return d.meetsPlatform(from, step) || d.overlaps(from.Add(step))
}

// meetsPlatform reports whether a step of one pixel enters the top of a one-way platform.
func (d *descent) meetsPlatform(from, step image.Point) (found bool) {
	to := from.Add(step)
	if step == down {
		d.eachObstacle(d.Bounds().Add(to), func(_ int, o *Obstacle) {
			found = found || o.OneWay && d.overlapsRect(to, d.place(o)) && !d.overlapsRect(from, d.place(o))
		})
	}
	if found || step == up || !d.hasOneWay || !d.overlapsTerrain(to, d.oneWay) {
		return found
	}
	if step == down {
		return !d.overlapsTerrain(from, d.oneWay) || d.baseOnPlatform(from)
	}
	return !d.overlapsTerrain(from, d.oneWay) && d.entersSlope(from, step.X)
}

// baseOnPlatform reports whether the piece's lowest row stands on one-way terrain,
// whatever the rest of it is passing through.
func (d *descent) baseOnPlatform(move image.Point) bool {
	mask := d.Piece.Mask
	base := feet(mask.Extent())
	for start, x := base.Min.X, base.Min.X; x <= base.Max.X; x++ {
		if mask.Get(x, base.Min.Y) {
			continue
		}
		if run := image.Rect(start, base.Min.Y, x, base.Max.Y); !run.Empty() && d.oneWayTerrainUnder(run.Add(d.Offset.Add(move))) {
			return true
		}
		start = x + 1
	}
	return false
}

// entersSlope reports whether a step sideways takes a pixel of the piece into a one-way slope.
func (d *descent) entersSlope(move image.Point, direction int) bool {
	slopes := d.platforms()
	for p := range d.Piece.Mask.Points() {
		if p = p.Add(d.Offset.Add(move)); slopes.has(p.X+direction, p.Y) && slopes.rise(p, direction) > 0 {
			return true
		}
	}
	return false
}

// lift raises the piece above the obstacles whose tops rise into it, as far as the terrain allows.
func (d *descent) lift() {
	rise := 0
	d.eachObstacle(d.Bounds(), func(_ int, o *Obstacle) {
		from, path := covering(o.Box), d.place(o)
		if path.Min.Y >= from.Min.Y || d.overlapsRect(image.Point{}, from) {
			return
		}
		path.Max.Y = from.Min.Y
		needed := 0
		for needed < maxSpeed && d.overlapsRect(image.Pt(0, -needed), path) {
			needed++
		}
		rise = max(rise, needed)
	})
	moved, _ := followLine(image.Pt(0, -rise), func(from, step image.Point) bool { return d.overlapsTerrain(from.Add(step), d.solid) })
	d.Offset = d.Offset.Add(moved)
}

// escape moves the piece to the nearest free place that it can get to, and reports
// whether there is one.
func (d *descent) escape() bool {
	const farthest = 64
	heap := burial{walls: d.solid}
	if overlaps := func(f terrain.Filter) bool { return d.overlapsTerrain(image.Point{}, f) }; overlaps(d.solid) {
		heap = newBurial(d.world.Map, d.solid, d.Bounds(), overlaps)
	}
	var first image.Point
	for first = range d.Piece.Mask.Points() {
		break
	}
	// A mask has no core by which to rule out many moves at once, so look nearby first.
	for reach := 2; reach <= farthest; reach *= 2 {
		search := exitSearch{reach: reach}
		search.split(image.Rect(0, 0, 1, 1).Inset(-reach), func(cell image.Rectangle) bool {
			return cell.Size() == image.Pt(1, 1) && (d.overlaps(cell.Min) || d.aimsAt(heap.walls, first, cell.Min) ||
				d.heldBy(&heap, cell.Min) || d.crosses(cell.Min, heap.walls))
		})
		if search.found {
			d.Offset = d.Offset.Add(search.best)
			return true
		}
	}
	return false
}

// aimsAt reports whether a move takes the middle of one pixel of the mask into what walls
// sees. One ray rules out most moves, for a small part of the cost of following them.
func (d *descent) aimsAt(walls terrain.Filter, pixel, move image.Point) bool {
	from := collide.VecFromPoint(pixel.Add(d.Offset)).Add(collide.Vec{X: 0.5, Y: 0.5})
	return d.world.Map != nil && !d.world.Map.LineOfSight(from, from.Add(collide.VecFromPoint(move)), walls)
}

// crosses reports whether a straight move takes the piece into the pixels that walls sees,
// through a platform, or into a solid obstacle that it does not start in.
func (d *descent) crosses(move image.Point, walls terrain.Filter) (found bool) {
	followLine(move, func(from, step image.Point) bool {
		to := from.Add(step)
		d.eachObstacle(d.Bounds().Add(to), func(_ int, o *Obstacle) {
			found = found || !o.OneWay && d.overlapsRect(to, d.place(o)) && !d.overlapsRect(image.Point{}, d.place(o))
		})
		found = found || d.overlapsTerrain(to, walls) || d.meetsPlatform(from, step)
		return found
	})
	return found
}

// heldBy reports whether a move takes the piece through firm pixels that did not bury it.
// It may rise through any heap, even one that fills a pit, so that pieces stack.
func (d *descent) heldBy(heap *burial, move image.Point) bool {
	if heap.terrain == nil {
		return false
	}
	center, delta := collide.BoxFromRect(heap.bounds).Center(), collide.VecFromPoint(move)
	if d.overlapsTerrain(image.Point{}, heap.rock) && d.sinksInto(heap.rock, move) {
		return true
	}
	if !heap.meetsWall(image.Pt(move.X, max(move.Y, 0))) && !heap.leavesHeap(center, delta) {
		return false
	}
	// It may still draw out of pixels that it is only partly in.
	return heap.terrain.OverlapArea(d.Piece.Mask, d.Offset, heap.firm) == d.Piece.Mask.Count() || d.sinksInto(heap.firm, move)
}

// sinksInto reports whether the piece's overlap with what f sees grows anywhere along a move.
func (d *descent) sinksInto(f terrain.Filter, move image.Point) bool {
	area := func(at image.Point) int { return d.world.Map.OverlapArea(d.Piece.Mask, d.Offset.Add(at), f) }
	_, stopped := followLine(move, func(from, step image.Point) bool {
		return d.overlapsTerrain(from.Add(step), f) && area(from.Add(step)) > area(from)
	})
	return stopped != image.Point{}
}

// buried reports whether the terrain fills all of the piece's pixels that are in the map.
func (d *descent) buried() bool {
	m, mask := d.world.Map, d.Piece.Mask
	if m == nil {
		return false
	}
	inMap := mask.Count()
	if !d.Bounds().In(m.Bounds()) {
		for p := range mask.Points() {
			if !p.Add(d.Offset).In(m.Bounds()) {
				inMap--
			}
		}
	}
	return inMap > 0 && m.OverlapArea(mask, d.Offset, d.world.Filter) == inMap
}

// Stamp returns the edit that settles the piece into the map where it is, for
// Map.Stamp. Applied straight after the step in which it landed, that loses no
// pixel but those outside the map. It replaces what the piece sank through.
func (p FallingPiece) Stamp() terrain.Stamp {
	return terrain.Stamp{Piece: p.Piece, Offset: p.Offset, Replace: true}
}
