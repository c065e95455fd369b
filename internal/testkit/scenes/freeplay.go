package scenes

import (
	"image"
	"math/rand/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// A FreePlay does to a space in a [Pen] some of all that a game can. What it does
// follows from the seed, the tick and the space, so it goes on alike in any copy.
type FreePlay struct {
	Pen  Pen
	Seed uint64
}

// A Tally is how many pixels of each material there are, or have been gained.
type Tally [256]int

// Note adds what a report tells of.
func (t *Tally) Note(r crater.Report) {
	for m := 0; m < len(t) && r.Added+r.Removed > 0; m++ {
		t[m] += r.AddedOf(terrain.Material(m)) - r.RemovedOf(terrain.Material(m))
	}
}

// Count adds the pixels of a piece, some number of times.
func (t *Tally) Count(p *terrain.Piece, times int) {
	for at := range p.Mask.Points() {
		t[p.Material(at.X, at.Y)] += times
	}
}

// A turn is what the players do before one step.
type turn struct {
	*crater.Space
	pen    Pen
	random *rand.Rand
	tally  *Tally
	at     image.Point
}

// Meddle makes the calls of a tick, and notes the pixels that they add and remove. The players keep to one screen for a while.
func (f FreePlay) Meddle(s *crater.Space, tick int, tally *Tally) {
	const stay = 200
	screen, where := image.Pt(min(f.Pen.Size.X, 400), min(f.Pen.Size.Y, 250)), rand.New(rand.NewPCG(f.Seed, ^uint64(tick/stay)))
	slack := f.Pen.Size.Sub(screen)
	corner := image.Pt(where.IntN(slack.X+1), max(where.IntN(slack.Y+1), where.IntN(slack.Y+1)))
	t := turn{Space: s, pen: f.Pen, random: rand.New(rand.NewPCG(f.Seed, uint64(tick))), tally: tally}
	t.at = corner.Add(image.Pt(t.random.IntN(screen.X), t.random.IntN(screen.Y)))

	for id, b := range s.Balls() {
		if b.Fuse == 1 {
			s.RemoveBall(id)
			tally.Note(Must(s.Blast(terrain.Blast{Center: b.Position.Pixel(), Radius: 12, Power: 9}, 4)))
			break
		}
	}
	t.steerWalkers()
	actions := [...]func(){t.blast, t.cut, t.pour, t.pour, t.ignite, t.build, t.drop, t.drop, t.rig, t.join, t.handle, t.handle, t.enter, t.shoot}
	if i := t.random.IntN(8 * len(actions)); i < len(actions) {
		actions[i]()
	}
}

// Idle stands in for Meddle once the players have let go. It takes away what is meant never
// to rest: ropes, motors, walkers that are being crushed, and lava, which keeps wood smouldering.
func (FreePlay) Idle(s *crater.Space, tally *Tally) {
	if lava := terrain.Only(stock.Lava); s.Map().Count(lava) > 0 {
		var plot terrain.Plot
		for at := range s.Map().Mask(s.Map().Bounds(), lava).Points() {
			plot.Pixels = append(plot.Pixels, terrain.Pixel{At: at})
		}
		tally[stock.Lava] -= Must(s.Map().Plot(plot)).Removed
	}
	for id := range s.Walkers() {
		Must(0, s.Walk(id, 0))
		if s.ReleaseRope(crater.Thing{Walker: id}); s.Stride(id).Crushed {
			s.RemoveWalker(id)
		}
	}
	for id, j := range s.Joints() {
		if j.Motor != (crater.Motor{}) {
			Must(0, s.SetMotor(id, crater.Motor{}))
		}
	}
}

func (t *turn) oneOf(materials ...terrain.Material) terrain.Material {
	return materials[t.random.IntN(len(materials))]
}

// aim returns a vector of up to a length on each axis.
func (t *turn) aim(most int) collide.Vec {
	return collide.Vec{X: float64(t.random.IntN(16*most+1)-8*most) / 8, Y: float64(t.random.IntN(16*most+1)-8*most) / 8}
}

func (t *turn) round(radius int) image.Rectangle {
	return image.Rectangle{Min: t.at, Max: t.at}.Inset(-radius - 1)
}

// hasRoom reports whether there is no wall, ground or body within a radius.
func (t *turn) hasRoom(radius int) bool {
	box := collide.BoxFromRect(t.round(radius))
	return t.pen.Holds(t.round(radius)) && !t.Map().OverlapsBox(box, terrain.Filter{}) && len(t.AppendOverlapping(nil, box.Shape(), crater.Filter{})) == 0
}

func (t *turn) blast() {
	t.tally.Note(Must(t.Blast(terrain.Blast{Center: t.at, Radius: 5 + t.random.IntN(26), Power: 9}, float64(t.random.IntN(8)))))
}

func (t *turn) cut() {
	cut := terrain.Carve{Shape: bitmap.Capsule(t.at, t.at.Add(t.aim(60).Pixel()), 1+t.random.IntN(2)), Power: 9}
	if t.random.IntN(2) == 0 {
		t.tally.Note(Must(t.Carve(cut)))
	} else {
		t.noteEdit(Must(t.Map().Carve(cut)), terrain.Air)
	}
}

func (t *turn) noteEdit(c terrain.Change, added terrain.Material) {
	t.tally.Note(crater.Report{Removed: c.Removed, RemovedCounts: c.RemovedCounts})
	t.tally[added] += c.Added
}

func (t *turn) fill(radius int, m terrain.Material, replace bool) {
	if t.pen.Holds(t.round(radius)) {
		t.noteEdit(Must(t.Map().Fill(terrain.Fill{Shape: bitmap.Disc(t.at, radius), Material: m, Replace: replace})), m)
	}
}

func (t *turn) pour() {
	t.fill(3+t.random.IntN(10), t.oneOf(stock.Water, stock.Water, stock.Water, stock.Sand, stock.Sand, stock.Oil, stock.Gunpowder, stock.Lava, stock.Acid), false)
}

func (t *turn) ignite() { t.fill(4, t.oneOf(stock.Fire, stock.BurningWood), true) }

func (t *turn) build() {
	t.fill(3+t.random.IntN(8), t.oneOf(stock.Dirt, stock.Stone, stock.Wood), false)
}

func (t *turn) add(p *terrain.Piece, m terrain.Material, b crater.Body) crater.ID {
	b.Piece, p.Materials = p, []terrain.Material{m}
	t.tally.Count(p, 1)
	return Must(t.Add(b))
}

func (t *turn) drop() {
	side := 6 + t.random.IntN(20)
	piece := Rock(t.random, side)
	switch t.random.IntN(5) {
	case 0:
		piece = Block(side, side)
	case 1:
		piece = Block(side+8, 1+t.random.IntN(4))
	case 2: // a bucket, or a casket
		lid := t.random.IntN(2) == 0
		piece = Piece(side, side, func(x, y int) bool { return min(x, side-1-x, side-1-y) < 2 || lid && y < 2 })
	}
	if t.hasRoom(side*3/4 + 4) {
		b := crater.Body{Position: collide.VecFromPoint(t.at), Velocity: t.aim(1 + 20*(t.random.IntN(5)/4)), Spin: t.aim(1).X / 8}
		t.add(piece, t.oneOf(stock.Wood, stock.Wood, stock.Stone, stock.Glass, stock.Steel, stock.Ice), b)
	}
}

// rig adds a chain that hangs from a point, or a cart with a motor.
func (t *turn) rig() {
	if !t.hasRoom(24) {
		return
	}
	at, m := collide.VecFromPoint(t.at), t.oneOf(stock.Wood, stock.Steel)
	if t.random.IntN(2) == 0 {
		var last crater.ID
		for i := range 4 {
			pin := at.Add(collide.Vec{X: float64(11*i - 22)})
			link := t.add(Block(13, 4), m, crater.Body{Position: pin.Add(collide.Vec{X: 5.5})})
			Must(t.Join(crater.Joint{Kind: crater.Hinge, A: last, B: link, AtA: pin, BreakAt: float64(600 * t.random.IntN(3))}))
			last = link
		}
		return
	}
	chassis, motor := t.add(Block(32, 6), m, crater.Body{Position: at}), crater.Motor{Speed: t.aim(1).X / 4, Max: 150}
	for _, x := range [...]float64{-12, 12} {
		hub := at.Add(collide.Vec{X: x, Y: 5})
		wheel := t.add(Disc(12), stock.Wood, crater.Body{Position: hub})
		Must(t.Join(crater.Joint{Kind: crater.Wheel, A: chassis, B: wheel, AtA: hub, Motor: motor}))
	}
}

// nearBody returns one within reach of the turn's place, or 0.
func (t *turn) nearBody() (crater.ID, crater.Body) {
	near := t.AppendOverlapping(nil, collide.BoxFromRect(t.round(40)).Shape(), crater.Filter{})
	if len(near) == 0 {
		return 0, crater.Body{}
	}
	id := near[t.random.IntN(len(near))]
	b, _ := t.Body(id)
	return id, b
}

// join ties a body to another, or to the map. It fails if an anchor is in a hollow.
func (t *turn) join() {
	a, first := t.nearBody()
	b, second := t.nearBody()
	if a == b {
		a, first.Position = 0, collide.VecFromPoint(t.at)
	}
	j := crater.Joint{Kind: crater.JointKind(t.random.IntN(4)), B: b, AtB: second.Position, Axis: t.aim(1), BreakAt: 3000}
	if j.Kind == crater.Link {
		j.A, j.AtA, j.Rope = a, first.Position, t.random.IntN(2) == 0
	}
	if b != 0 {
		_, _ = t.Join(j)
	}
}

// handle kicks, edits, moves, settles or removes a body.
func (t *turn) handle() {
	id, b := t.nearBody()
	if id == 0 {
		return
	}
	switch t.random.IntN(6) {
	case 0, 1:
		Must(0, t.SetVelocity(id, t.aim(6), t.aim(1).X/8))
	case 2:
		from := b.Center.Pixel()
		t.tally.Note(Must(t.EditBody(id, terrain.Edit{Carve: &terrain.Carve{Shape: bitmap.Capsule(from, from.Add(t.aim(20).Pixel()), 1), Power: 9}})))
	case 3:
		if t.hasRoom(int(b.Bounds().Size().Len())) && !t.isJoined(id) {
			b.Position = collide.VecFromPoint(t.at)
			Must(0, t.Set(id, b))
		}
	case 4:
		if t.pen.Holds(b.Bounds().Rect()) {
			t.tally.Note(Must(t.Settle(id)))
		}
	case 5:
		t.tally.Count(b.Piece, -1)
		t.Remove(id)
	}
}

func (t *turn) isJoined(id crater.ID) bool {
	for _, j := range t.Joints() {
		if j.A == id || j.B == id {
			return true
		}
	}
	return false
}

// enter adds a walker, in place of another if there are enough.
func (t *turn) enter() {
	const most = 6
	if !t.hasRoom(8) {
		return
	}
	var all []crater.WalkerID
	for id := range t.Walkers() {
		all = append(all, id)
	}
	if len(all) == most {
		t.RemoveWalker(all[t.random.IntN(most)])
	}
	Must(t.AddWalker(move.Walker{Body: image.Rect(-4, -7, 4, 7).Add(t.at), StepUp: 4, StepDown: 4, AirControl: 0.1, Buoyancy: float64(t.random.IntN(3)) * 0.6}))
}

func (t *turn) shoot() {
	if t.hasRoom(3) {
		Must(t.AddBall(crater.Ball{Ball: move.Ball{Position: collide.VecFromPoint(t.at), Velocity: t.aim(12), Radius: 2, Bounce: 0.4}, Fuse: 10 + t.random.IntN(60)}))
	}
}

func (t *turn) steerWalkers() {
	for id := range t.Walkers() {
		switch load := (crater.Thing{Walker: id}); t.random.IntN(120) {
		case 0, 1:
			Must(0, t.Walk(id, t.aim(2).X))
		case 2, 3:
			Must(t.Jump(id, collide.Vec{X: t.aim(2).X, Y: -3}))
		case 4:
			Must(t.ShootRope(load, t.aim(100), terrain.Filter{}))
		case 5:
			if t.Rope(load).Attached() {
				Must(0, t.ReelRope(load, float64(10+t.random.IntN(80))))
			}
		case 6:
			t.ReleaseRope(load)
		}
	}
}
