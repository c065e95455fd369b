// Slingshot is a game of things that break. Crack the three golden urns with five shots.
//
//	left button   hold to draw the sling, and let go to shoot
//	Space         blow up the latest shot
//	R             start again
package main

import (
	"fmt"
	"image"
	"image/color"
	"log"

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
	width, height, zoom, floor = 480, 270, 2, 250
	shots, urns, shotRadius    = 5, 3, 6
	longestDraw, slingPower    = 48, 0.22 // in pixels, and in speed for each of those

	wood, stone, glass, gold, steel terrain.Material = 3, 4, 5, 6, 7
)

var (
	sling    = collide.Vec{X: 70, Y: floor - 50}
	skyColor = color.NRGBA{250, 225, 190, 255}
	colors   = map[terrain.Material]color.NRGBA{
		wood: {175, 115, 55, 255}, stone: {135, 135, 145, 255}, glass: {95, 190, 215, 255}, gold: {235, 170, 0, 255}, steel: {50, 55, 65, 255},
	}

	// These are all that it takes to make things break.
	matter = map[terrain.Material]crater.Matter{
		wood:  {Density: 0.6, Strength: 1500, Toughness: 600},
		stone: {Density: 2.5, Strength: 1200, Toughness: 800},
		glass: {Density: 2.5, Strength: 800, Toughness: 100},
		gold:  {Density: 1, Toughness: 20},
		steel: {Density: 7.8, Rolling: 0.1},
	}
)

// must is for calls whose arguments are constants of this program.
func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// add puts a shape in a space where it is, as a body.
func add(s *crater.Space, shape bitmap.Shape, m terrain.Material, b crater.Body) crater.ID {
	b.Piece = &terrain.Piece{Mask: must(bitmap.FromShape(shape)), Materials: []terrain.Material{m}}
	b.Position = collide.BoxFromRect(shape.Bounds()).Center()
	return must(s.Add(b))
}

type game struct {
	space       *crater.Space
	view        *ebitenview.SpaceView
	standing    map[crater.ID]bool // the urns
	shot        crater.ID
	left, score int
	draw        collide.Vec // from the sling to the pouch
}

func newGame() *game {
	substances := map[terrain.Material]terrain.Substance{}
	for m, c := range colors {
		substances[m] = terrain.Substance{Color: c}
	}
	ground := must(terrain.New(width, height, &terrain.Options{Materials: substances}))
	must(ground.Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, floor, width, height)), Material: terrain.Ground}))
	must(ground.Fill(terrain.Fill{Shape: bitmap.Polygon(image.Pt(455, floor), image.Pt(468, 110), image.Pt(width, 90), image.Pt(width, floor)), Material: stone}))
	s := crater.NewSpace(ground, &crater.Options{Gravity: collide.Vec{Y: 0.15}, Matter: matter})
	g := &game{space: s, standing: map[crater.ID]bool{}, left: shots}

	block := func(m terrain.Material, left, above, w, h int) {
		add(s, bitmap.Rect(image.Rect(left, floor-above-h, left+w, floor-above)), m, crater.Body{})
	}
	// A storey is two posts and a beam, with an urn between them.
	storey := func(posts terrain.Material, left, above, w, thickness int) {
		block(posts, left+2, above, thickness, 44)
		block(posts, left+w-2-thickness, above, thickness, 44)
		block(wood, left, above+44, w, 6)
		g.standing[add(s, bitmap.Disc(image.Pt(left+w/2, floor-above-10), 9), gold, crater.Body{})] = true
	}
	block(glass, 232, 0, 26, 70)
	storey(wood, 285, 0, 70, 8)
	storey(glass, 291, 50, 58, 6)
	block(stone, 305, 100, 30, 22)
	storey(stone, 372, 0, 76, 16)
	block(glass, 390, 50, 40, 40)
	return g
}

// input is what the player does in one step.
type input struct {
	cursor        collide.Vec
	drawing, bomb bool
}

// step advances the game. It knows nothing of the window, so tests can play it.
func (g *game) step(in input) {
	switch away := in.cursor.Sub(sling); {
	case in.drawing && g.left > 0:
		g.draw = away.Unit().Scale(min(away.Len(), longestDraw))
	case g.draw != collide.Vec{}:
		g.shot = add(g.space, bitmap.Disc(sling.Pixel(), shotRadius), steel, crater.Body{Velocity: g.draw.Scale(-slingPower)})
		g.draw, g.left = collide.Vec{}, g.left-1
	}
	if shot, exists := g.space.Body(g.shot); exists && in.bomb {
		g.space.Remove(g.shot)
		g.count(must(g.space.Blast(terrain.Blast{Center: shot.Position.Pixel(), Radius: 18, Area: true}, 4)))
	}
	g.space.Step()
	g.count(g.space.LastStep())
}

// count scores a report. A game would play a sound for each crack here, by its material and energy.
func (g *game) count(r crater.Report) {
	for _, crack := range r.Cracks {
		g.score += int(crack.Energy / 100)
	}
	for _, cut := range r.Cut {
		delete(g.standing, cut.Body)
	}
	for _, id := range r.Gone {
		delete(g.standing, id)
	}
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyR) {
		*g = *newGame()
	}
	cursor := collide.VecFromPoint(image.Pt(ebiten.CursorPosition()))
	g.step(input{cursor, ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft), inpututil.IsKeyJustPressed(ebiten.KeySpace)})
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	line := func(from, to collide.Vec, thickness float32, m terrain.Material) {
		vector.StrokeLine(screen, float32(from.X), float32(from.Y), float32(to.X), float32(to.Y), thickness, colors[m], false)
	}
	dot := func(at collide.Vec, radius float32) {
		vector.FillCircle(screen, float32(at.X), float32(at.Y), radius, colors[steel], false)
	}
	screen.Fill(skyColor)
	line(sling, collide.Vec{X: sling.X, Y: floor}, 4, wood)
	if line(sling, sling.Add(g.draw), 2, steel); g.left > 0 {
		dot(sling.Add(g.draw), shotRadius)
	}
	if g.draw != (collide.Vec{}) {
		for _, at := range g.space.Predict(nil, crater.Ball{Ball: move.Ball{Position: sling, Velocity: g.draw.Scale(-slingPower)}}, 14) {
			dot(at, 1)
		}
	}
	if g.view == nil {
		g.view = ebitenview.NewSpaceView(g.space, nil)
	}
	g.view.Draw(screen, ebitenview.Camera{})
	status := "Pull back to shoot. Space blows it up"
	if len(g.standing) == 0 {
		status = "You won! R starts again"
	} else if g.left == 0 {
		status = "No more shots. R starts again"
	}
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("Shots %d  Urns %d/%d  Score %d   %s", g.left, urns-len(g.standing), urns, g.score, status), 8, floor+2)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	ebiten.SetWindowTitle("Slingshot")
	ebiten.SetWindowSize(width*zoom, height*zoom)
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
