// Platformer is a whole platform game on ground that can be dug. Climb the hill,
// dig through the wall, swing over the pit, ride the lift and collect the coins.
//
//	A, D or arrows   run             left button    dig, near the hero
//	Space            jump            right button   hold to hang on the rope
//	S or down        drop through    W, S           reel the rope in and out
package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const (
	width, height, zoom = 480, 270, 2
	floor, liftTop      = 220, 100 // heights

	runSpeed, jumpSpeed = 1.6, 3.4 // in pixels a step
	digReach, ropeReach = 12, 170  // in pixels

	grass, planks, ice terrain.Material = 3, 4, 5
)

var (
	skyColor  = color.RGBA{44, 56, 86, 255}
	heroColor = color.RGBA{240, 80, 70, 255}
	liftColor = color.RGBA{90, 200, 220, 255}
	coinColor = color.RGBA{255, 215, 60, 255}
	ropeColor = color.RGBA{245, 240, 225, 255}

	newHero = move.Walker{
		Body: image.Rect(14, floor-14, 22, floor), StepUp: 4, StepDown: 4,
		MaxSlope: 1.3, EvenSpeed: true, Grip: 0.3, AirControl: 0.08,
	}
)

// input is what the player does in one step.
type input struct {
	x, y                 float64 // −1, 0 or 1
	jump, dig, holdsRope bool
	cursor               collide.Vec
}

type game struct {
	space *crater.Space
	hero  crater.WalkerID
	lift  crater.ID
	shaft crater.SensorID // the lift goes up while the hero is in here; the other sensors are coins
	coins int             // left to collect

	view *ebitenview.SpaceView
	path []collide.Vec // of the rope
}

func sensor(x, y, w, h int) crater.Sensor {
	return crater.Sensor{Shape: collide.BoxFromRect(image.Rect(x, y, x+w, y+h)).Shape()}
}

// material lays out the level. A picture would do as well: see package level.
func material(x, y int) terrain.Material {
	in := func(left, top, right, bottom int) bool { return x >= left && x < right && y >= top && y < bottom }
	top := floor
	if x > 30 && x < 150 {
		top -= int(18 - 18*math.Cos(float64(x-30)*math.Pi/60))
	}
	switch {
	case x < 4 || x >= width-4 || y < 22 || in(200, 0, 320, 84) || in(250, 0, 270, 104):
		return terrain.Rock
	case in(160, 0, 180, floor):
		return terrain.Ground
	case in(70, 154, 110, 158) || in(70, 124, 110, 128) || in(350, liftTop, 436, liftTop+3):
		return planks
	case y < top || in(210, 0, 310, height):
		return terrain.Air
	case in(350, floor, 400, floor+4):
		return ice
	case y < top+4:
		return grass
	}
	return terrain.Ground
}

func newGame() (*game, error) {
	ground, err := terrain.New(width, height, &terrain.Options{
		MaterialAt: material,
		Materials: map[terrain.Material]terrain.Substance{
			grass:  {Color: color.NRGBA{90, 170, 60, 255}},
			planks: {Color: color.NRGBA{215, 170, 105, 255}},
			ice:    {Color: color.NRGBA{205, 235, 250, 255}},
		},
	})
	if err != nil {
		return nil, err
	}
	g := &game{space: crater.NewSpace(ground, &crater.Options{
		Gravity: collide.Vec{Y: 0.15},
		OneWay:  []terrain.Material{planks},
		Matter:  map[terrain.Material]crater.Matter{ice: {Friction: 0.03}},
		Anchors: terrain.Anchors{Points: []image.Point{{70, 154}, {70, 124}, {435, liftTop}}}, // a nail in each plank
	})}
	deck := image.NewRGBA(image.Rect(0, 0, 40, 4))
	draw.Draw(deck, deck.Rect, image.NewUniform(liftColor), image.Point{}, draw.Src)
	lift := crater.Body{Piece: terrain.PieceFromImage(deck, terrain.Rock), Position: collide.Vec{X: 456, Y: floor - 2}, Kinematic: true}
	if g.lift, err = g.space.Add(lift); err != nil {
		return nil, err
	}
	if g.shaft, err = g.space.AddSensor(sensor(444, 0, 32, floor)); err != nil {
		return nil, err
	}
	for _, at := range []image.Point{{87, 108}, {257, 186}, {360, 88}} {
		if _, err := g.space.AddSensor(sensor(at.X, at.Y, 6, 6)); err != nil {
			return nil, err
		}
		g.coins++
	}
	g.hero, err = g.space.AddWalker(newHero)
	return g, err
}

// step advances the game. It knows nothing of the window, so tests can play it.
func (g *game) step(in input) error {
	hero, _ := g.space.Walker(g.hero)
	center := hero.Box().Center()
	aim := in.cursor.Sub(center).Unit()
	if in.dig {
		from := center.Sub(collide.Vec{Y: 3}) // so that a horizontal tunnel spares the floor
		tunnel := bitmap.Capsule(from.Pixel(), from.Add(aim.Scale(digReach)).Pixel(), 9)
		if _, err := g.space.Carve(terrain.Carve{Shape: tunnel}); err != nil {
			return err
		}
	}
	if in.jump {
		hero.Jump(collide.Vec{X: hero.Velocity.X, Y: -jumpSpeed})
	}
	hero.DropThrough = in.y > 0
	if g.space.Stride(g.hero).Crushed || hero.Body.Min.Y > height {
		hero, in.holdsRope = newHero, false
	}
	err := errors.Join(g.space.SetWalker(g.hero, hero), g.space.Walk(g.hero, in.x*runSpeed), g.workRope(in, aim), g.driveLift())
	g.space.Step()
	for _, c := range g.space.LastStep().Entered {
		if c.Walker == g.hero && c.Sensor != g.shaft {
			g.space.RemoveSensor(c.Sensor)
			g.coins--
		}
	}
	return err
}

func (g *game) workRope(in input, aim collide.Vec) (err error) {
	load := crater.Thing{Walker: g.hero}
	switch rope := g.space.Rope(load); {
	case !in.holdsRope:
		g.space.ReleaseRope(load)
	case rope.Attached():
		err = g.space.ReelRope(load, min(max(rope.Length+in.y, 12), ropeReach))
	default:
		_, err = g.space.ShootRope(load, aim.Scale(ropeReach), terrain.Except(planks))
	}
	return err
}

func (g *game) driveLift() error {
	lift, _ := g.space.Body(g.lift)
	way := floor - lift.Bounds().Max.Y
	if slices.Contains(g.space.AppendInside(nil, g.shaft), crater.Thing{Walker: g.hero}) {
		way = liftTop - lift.Bounds().Min.Y
	}
	return g.space.SetVelocity(g.lift, collide.Vec{Y: min(max(way, -0.75), 1.5)}, 0)
}

// pressed returns 1 if either key is down, and 0 if neither is.
func pressed(letter, arrow ebiten.Key) float64 {
	if ebiten.IsKeyPressed(letter) || ebiten.IsKeyPressed(arrow) {
		return 1
	}
	return 0
}

func (g *game) Update() error {
	return g.step(input{
		x:         pressed(ebiten.KeyD, ebiten.KeyRight) - pressed(ebiten.KeyA, ebiten.KeyLeft),
		y:         pressed(ebiten.KeyS, ebiten.KeyDown) - pressed(ebiten.KeyW, ebiten.KeyUp),
		jump:      inpututil.IsKeyJustPressed(ebiten.KeySpace),
		dig:       inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		holdsRope: ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight),
		cursor:    collide.VecFromPoint(image.Pt(ebiten.CursorPosition())),
	})
}

func fillBox(screen *ebiten.Image, b collide.Box, c color.Color) {
	size := b.Size()
	vector.FillRect(screen, float32(b.Min.X), float32(b.Min.Y), float32(size.X), float32(size.Y), c, false)
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(skyColor)
	g.view.Draw(screen, ebitenview.Camera{})
	for id, s := range g.space.Sensors() {
		if id != g.shaft {
			fillBox(screen, s.Shape.Bounds(), coinColor)
		}
	}
	rope := g.space.Rope(crater.Thing{Walker: g.hero})
	g.path = rope.AppendPoints(g.path[:0])
	for i := 1; i < len(g.path); i++ {
		a, b := g.path[i-1], g.path[i]
		vector.StrokeLine(screen, float32(a.X), float32(a.Y), float32(b.X), float32(b.Y), 1, ropeColor, false)
	}
	hero, _ := g.space.Walker(g.hero)
	fillBox(screen, hero.Box(), heroColor)
	status := fmt.Sprintf("Coins left: %d   Arrows run, space jumps, click digs, right button ropes", g.coins)
	if g.coins == 0 {
		status = "You have all the coins!"
	}
	ebitenutil.DebugPrintAt(screen, status, 8, 2)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	g.view = ebitenview.NewSpaceView(g.space, nil)
	ebiten.SetWindowTitle("Platformer")
	ebiten.SetWindowSize(width*zoom, height*zoom)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
