package scenes

import (
	"cmp"
	"image"
	"image/color"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// A Junkyard has some of all that a space can hold, and a script that meddles with it at random.
type Junkyard struct {
	*crater.Space
	random  *rand.Rand
	Reports []crater.Report // of the calls and the steps, with their lists copied
}

// NewJunkyard returns one of 200 × 130, with a beam, a pane, a dune and a pond.
func NewJunkyard(seed uint64) *Junkyard {
	level := stock.Terrain()
	level.Style.ScorchWidth = 2
	level.MaterialAt = func(x, y int) terrain.Material {
		switch p := image.Pt(x, y); {
		case y >= 110 || p.In(image.Rect(150, 80, 156, 110)):
			return stock.Dirt
		case p.In(image.Rect(30, 40, 40, 110)) || p.In(image.Rect(40, 40, 110, 48)):
			return stock.Wood
		case p.In(image.Rect(120, 60, 124, 110)):
			return stock.Glass
		case x >= 156 && y >= 90:
			return stock.Water
		case x < 30 && y >= 95:
			return stock.Sand
		}
		return terrain.Air
	}
	o := stock.Options()
	o.SettleAfter, o.Debris = 10, crater.Debris{Share: 0.2, Splash: 0.3, Loosen: 2, Powder: map[terrain.Material]terrain.Material{stock.Dirt: stock.Sand}}
	return &Junkyard{Space: crater.NewSpace(Must(terrain.New(200, 130, level)), o), random: rand.New(rand.NewPCG(seed, 3))}
}

func (j *Junkyard) note(r crater.Report, err error) {
	if err == nil {
		r.Crushed, r.Conversions, r.Contacts, r.WalkerHits = slices.Clone(r.Crushed), slices.Clone(r.Conversions), slices.Clone(r.Contacts), slices.Clone(r.WalkerHits)
		r.BallHits, r.Spent, r.Released = slices.Clone(r.BallHits), slices.Clone(r.Spent), slices.Clone(r.Released)
		r.Entered, r.Left, r.Cut = slices.Clone(r.Entered), slices.Clone(r.Left), slices.Clone(r.Cut)
		j.Reports = append(j.Reports, r)
	}
}

// Play takes some steps, and meddles before one in three.
func (j *Junkyard) Play(steps int) {
	for range steps {
		if j.random.IntN(3) == 0 {
			j.meddle()
		}
		j.Step()
		j.note(j.LastStep(), nil)
	}
}

func anyKey[K cmp.Ordered, V any](random *rand.Rand, all iter.Seq2[K, V]) (key K, value V) {
	n := 0
	for k, v := range all {
		if n++; random.IntN(n) == 0 {
			key, value = k, v
		}
	}
	return key, value
}

// meddle makes one call. Many fail, as for a stale ID, and then change nothing.
func (j *Junkyard) meddle() {
	n := j.random.IntN
	at := image.Pt(n(200), n(125))
	high, aim := collide.Vec{X: float64(at.X), Y: float64(n(60))}, collide.Vec{X: float64(n(101)-50) / 9, Y: float64(n(101)-50) / 9}
	shade := color.NRGBA{uint8(n(256)), uint8(n(256)), uint8(n(256)), 255}
	id, body := anyKey(j.random, j.Bodies())
	walker, _ := anyKey(j.random, j.Walkers())
	ball, _ := anyKey(j.random, j.Balls())
	sensor, _ := anyKey(j.random, j.Sensors())
	switch n(22) {
	case 0, 1:
		j.note(j.Blast(terrain.Blast{Center: at, Radius: 4 + n(12), Power: 9}, 4))
	case 2:
		j.note(j.Carve(terrain.Carve{Shape: bitmap.Capsule(at, at.Add(image.Pt(n(60)-30, n(60)-30)), 2), Power: 9}))
	case 3:
		_, _ = j.Map().Fill(terrain.Fill{Shape: bitmap.Disc(at, 5), Material: [...]terrain.Material{stock.Fire, stock.Lava, stock.Oil, stock.Stone}[n(4)]})
	case 4:
		_, _ = j.Map().Paint(terrain.Paint{Shape: bitmap.Disc(at, 7), Color: shade})
	case 5, 6:
		piece := Block(3+n(30), 3+n(9))
		if piece.Materials = []terrain.Material{[...]terrain.Material{stock.Wood, stock.Glass, stock.Steel, stock.BurningWood}[n(4)]}; n(2) == 0 {
			piece.Colors = image.NewNRGBA(piece.Mask.Bounds())
			for p := range piece.Mask.Points() {
				piece.Colors.SetNRGBA(p.X, p.Y, color.NRGBA{shade.R, uint8(n(256)), uint8(p.X * 8), 255})
			}
		}
		_, _ = j.Add(crater.Body{Piece: piece, Position: high, Velocity: aim, Spin: aim.X / 50, Tag: j.random.Uint64(), Kinematic: n(8) == 0, Asleep: n(4) == 0})
	case 7:
		_, _ = j.Add(crater.Body{Piece: body.Piece, Position: high, Layers: 2, Damping: 0.01, Asleep: true})
	case 8:
		j.Remove(id)
	case 9:
		j.note(j.Settle(id))
	case 10:
		j.note(j.EditBody(id, terrain.Edit{Fill: &terrain.Fill{Shape: bitmap.Disc(body.Center.Pixel().Add(image.Pt(4, 0)), 4), Material: stock.Stone, Color: shade}}))
	case 11, 12:
		other, far := anyKey(j.random, j.Bodies())
		if other == id {
			other, far.Position = 0, high
		}
		_, _ = j.Join(crater.Joint{Kind: crater.JointKind(n(5)), A: other, B: id, AtA: far.Position, AtB: body.Position, Axis: aim, BreakAt: float64(n(3) * 40), Tag: uint64(n(1000))})
	case 13:
		_, _ = j.AddWalker(move.Walker{Body: image.Rect(0, 0, 5+n(3), 10).Add(high.Pixel()), StepUp: 3, Sense: n(2) == 0, Buoyancy: 1.2, Tag: -n(9)})
	case 14:
		_ = j.Walk(walker, aim.X/3)
		_, _ = j.Jump(walker, collide.Vec{Y: -2})
	case 15:
		_, _ = j.ShootRope([...]crater.Thing{{Walker: walker}, {Ball: ball}}[n(2)], aim.Scale(40), terrain.Filter{})
	case 16, 17:
		_, _ = j.AddBall(crater.Ball{Ball: move.Ball{Position: high, Velocity: aim, Radius: 2, Bounce: 0.4}, Fuse: n(60), Tag: uint64(n(99))})
	case 18:
		_, _ = j.AddSensor(crater.Sensor{Shape: collide.Circle{Center: collide.VecFromPoint(at), Radius: 30}.Shape(), Tag: uint64(n(9))})
	case 19:
		j.RemoveSensor(sensor)
		j.RemoveWalker(walker)
	case 20:
		_ = j.AddParticle(crater.Particle{Position: high, Velocity: aim, Material: stock.Stone, Color: shade})
	case 21:
		body.Tag, body.Position = 7, high
		_ = j.Set(id, body)
	}
}
