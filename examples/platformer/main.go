// Platformer is a whole platform game on ground that can be dug. Climb the hill,
// dig through the wall, swing over the pit, ride the lift and collect the coins.
//
//	A, D or arrows   run             left button    dig, near the hero
//	Space            jump            right button   hold to hang on the rope
//	S or down        drop through    W, S           reel the rope in and out
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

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

	heroStart = image.Rect(14, floor-14, 22, floor)
)

// A role says what a box in the trigger index is.
type role int

const (
	player role = iota
	coin
	shaft // the lift goes up while the hero is in here
)

// input is what the player does in one step.
type input struct {
	x, y                 float64 // −1, 0 or 1
	jump, dig, holdsRope bool
	cursor               collide.Vec
}

type game struct {
	world move.World
	hero  move.Walker
	rope  move.Rope

	triggers     collide.Index[role]
	heroID       collide.ID
	began, ended [][2]collide.ID
	coins        int // left to collect
	inShaft      bool

	view *ebitenview.View
	path []collide.Vec // of the rope
}

func box(x, y, w, h int) collide.Box { return collide.BoxFromRect(image.Rect(x, y, x+w, y+h)) }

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
	case in(70, 154, 110, 158) || in(70, 124, 110, 128):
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
	g := &game{world: move.World{
		Map: ground, Gravity: collide.Vec{Y: 0.15},
		OneWay:   []terrain.Material{planks},
		Surfaces: map[terrain.Material]move.Surface{ice: {FrictionScale: 0.05}},
		Obstacles: []move.Obstacle{
			{Box: box(436, floor-3, 40, 3)}, // the lift
			{Box: box(350, liftTop, 86, 3), OneWay: true},
		},
	}}
	g.respawn()
	g.heroID = g.triggers.Insert(g.hero.Box(), player)
	g.triggers.Insert(box(444, 0, 32, floor), shaft)
	for _, at := range []image.Point{{87, 108}, {257, 186}, {360, 88}} {
		g.triggers.Insert(box(at.X, at.Y, 6, 6), coin)
		g.coins++
	}
	return g, nil
}

func (g *game) respawn() {
	g.rope.Release()
	g.hero = move.Walker{Body: heroStart, StepUp: 4, StepDown: 4, MaxSlope: 1.3, EvenSpeed: true, Grip: 0.3, AirControl: 0.08}
}

// step advances the game. It knows nothing of the window, so tests can play it.
func (g *game) step(in input) error {
	center := g.hero.Box().Center()
	aim := in.cursor.Sub(center).Unit()
	if in.dig {
		from := center.Sub(collide.Vec{Y: 3}) // so that a horizontal tunnel spares the floor
		tunnel := bitmap.Capsule(from.Pixel(), from.Add(aim.Scale(digReach)).Pixel(), 9)
		if _, err := g.world.Map.Carve(terrain.Carve{Shape: tunnel}); err != nil {
			return err
		}
	}
	switch {
	case !in.holdsRope:
		g.rope.Release()
	case g.rope.Attached():
		g.rope.Length = min(max(g.rope.Length+in.y, 12), ropeReach)
	default:
		g.rope.Attach(g.world.Map, center, aim.Scale(ropeReach), terrain.Except(planks))
	}
	if in.jump {
		g.hero.Jump(collide.Vec{X: g.hero.Velocity.X, Y: -jumpSpeed})
	}
	g.hero.DropThrough = in.y > 0

	// An obstacle declares its move, the hero steps, and then the obstacle makes the move.
	lift, goal := &g.world.Obstacles[0], floor-3.0
	if g.inShaft {
		goal = liftTop
	}
	lift.Delta.Y = min(max(goal-lift.Box.Min.Y, -0.75), 1.5)
	stride := g.rope.StepWalker(&g.world, &g.hero, in.x*runSpeed) // without a rope: g.hero.Step
	lift.Box = lift.Box.Translate(lift.Delta)
	if stride.Crushed || g.hero.Body.Min.Y > height {
		g.respawn()
	}
	g.fireTriggers()
	return nil
}

// fireTriggers acts on the boxes that the hero has entered or left. The hero has the
// lowest ID, so it is the first of each of its pairs.
func (g *game) fireTriggers() {
	g.triggers.Update(g.heroID, g.hero.Box())
	g.began, g.ended = g.triggers.AppendPairChanges(g.began[:0], g.ended[:0], func(a, _ role) bool { return a == player })
	for _, pair := range g.began {
		if _, entered, _ := g.triggers.Get(pair[1]); entered == coin {
			g.triggers.Remove(pair[1])
			g.coins--
		} else {
			g.inShaft = true
		}
	}
	for _, pair := range g.ended {
		if _, left, ok := g.triggers.Get(pair[1]); ok && left == shaft {
			g.inShaft = false
		}
	}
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
	vector.FillRect(screen, float32(math.Floor(b.Min.X)), float32(math.Floor(b.Min.Y)), float32(size.X), float32(size.Y), c, false)
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(skyColor)
	g.view.Draw(screen, ebitenview.Camera{})
	for _, o := range g.world.Obstacles {
		fillBox(screen, o.Box, liftColor)
	}
	for id, r := range g.triggers.All() {
		if b, _, _ := g.triggers.Get(id); r == coin {
			fillBox(screen, b, coinColor)
		}
	}
	g.path = g.rope.AppendPoints(g.path[:0])
	for i := 1; i < len(g.path); i++ {
		a, b := g.path[i-1], g.path[i]
		vector.StrokeLine(screen, float32(a.X), float32(a.Y), float32(b.X), float32(b.Y), 1, ropeColor, false)
	}
	fillBox(screen, g.hero.Box(), heroColor)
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
	g.view = ebitenview.New(g.world.Map, nil)
	ebiten.SetWindowTitle("Platformer")
	ebiten.SetWindowSize(width*zoom, height*zoom)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
