package scenes

import (
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// YardSide is the width and height of each of the [Yards].
const YardSide = 256

const yardFloor = 232

// yardPatches are a wall, a floor, a pond, a pit of sand and a wooden shelf. A tile of rock
// parts the floors, or they would be one structure, and a load on one would be a load on all.
var yardPatches = []Patch{
	{0, 0, 4, YardSide, terrain.Rock},
	{0, yardFloor, YardSide, YardSide, terrain.Rock},
	{4, yardFloor, 160, YardSide - 4, stock.Stone},
	{170, yardFloor, 220, yardFloor + 16, stock.Water},
	{228, yardFloor, 248, yardFloor + 8, stock.Sand},
	{4, 100, 64, 108, stock.Wood},
}

// Yards returns a row of yards with the stock materials. Each has crates, joints, walkers, balls,
// ropes, a sensor, a pond and a loaded shelf. All is at rest, but in one more yard at the left, which
// also has a fire, and a walker that swings.
func Yards(sleeping int) *crater.Space {
	s := crater.NewSpace(StockMap((1+sleeping)*YardSide, YardSide, func(p image.Point) (m terrain.Material) {
		for _, r := range yardPatches {
			if x := p.X % YardSide; x >= r.X0 && x < r.X1 && p.Y >= r.Y0 && p.Y < r.Y1 {
				m = r.Material
			}
		}
		return m
	}), stock.Options())
	busy := furnishYard(s, 0)
	for i := range sleeping {
		furnishYard(s, (1+i)*YardSide)
	}
	for range 200 {
		s.Step()
	}
	busy()
	for range 40 {
		s.Step()
	}
	return s
}

// furnishYard fills the yard that starts at a column. It returns what makes that yard busy.
func furnishYard(s *crater.Space, left int) (stir func()) {
	at := func(x, y int) collide.Vec { return collide.VecFromPoint(image.Pt(left+x, y)) }
	crate := Block(12, 12)
	crate.Materials = []terrain.Material{stock.Wood}
	add := func(x, y int) crater.ID { return Must(s.Add(crater.Body{Piece: crate, Position: at(x, y)})) }
	for i := range 8 {
		add(20+i/2*16, yardFloor-6-i%2*12)
	}
	add(30, 94)
	wheel := Must(s.Join(crater.Joint{A: add(200, 60), AtA: at(200, 60), AtB: at(200, 60)}))
	Must(s.Join(crater.Joint{Kind: crater.Link, A: add(140, 80), AtA: at(140, 80), AtB: at(140, 40)}))
	walker := func(x, bottom int) crater.WalkerID {
		return Must(s.AddWalker(move.Walker{Body: image.Rect(left+x-3, bottom-14, left+x+3, bottom)}))
	}
	standing := walker(100, yardFloor)
	Must(s.ShootRope(crater.Thing{Walker: walker(16, 160)}, collide.Vec{Y: -60}, terrain.Filter{}))
	ball := crater.Ball{Ball: move.Ball{Position: at(150, yardFloor-3), Radius: 3, Friction: 0.3}}
	Must(s.AddBall(ball))
	ball.Position = at(50, 160)
	Must(s.ShootRope(crater.Thing{Ball: Must(s.AddBall(ball))}, collide.Vec{Y: -60}, terrain.Filter{}))
	Must(s.AddSensor(crater.Sensor{Shape: collide.Box{Min: at(10, 200), Max: at(120, yardFloor)}.Shape()}))

	return func() {
		fill := func(m terrain.Material, x0, y0, x1, y1 int) {
			Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(left+x0, y0, left+x1, y1)), Material: m, Replace: true}))
		}
		fill(stock.Water, 175, 200, 190, 215)
		fill(stock.BurningWood, 58, 100, 64, 102)
		add(205, 150)
		Must(s.ShootRope(crater.Thing{Walker: walker(70, 160)}, collide.Vec{X: -30, Y: -60}, terrain.Filter{}))
		ball.Position, ball.Bounce = at(160, 120), 1
		Must(s.AddBall(ball))
		Must(0, s.SetMotor(wheel, crater.Motor{Speed: 0.05, Max: 1e6}))
		Must(0, s.Walk(standing, 0.2))
	}
}
