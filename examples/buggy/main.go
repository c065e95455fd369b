// Buggy is a hill-climbing game on joints. Drive over the hills, the plank bridge and the
// dunes, shoot away what holds the drawbridge up, and reach the flag.
//
//	A, D or arrows   drive, or tilt in the air    left button   blast
//	R                start again                  Tab           hold to see the joints
package main

import (
	"image"
	"image/color"
	"log"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

const (
	width, height, zoom     = 480, 270, 2 // of the screen
	levelWidth, levelHeight = 2200, 340
	road                    = 250 // its height between the hills

	// The places along the road.
	gorge, gorgeEnd = 760, 920
	dunes, dunesEnd = 1000, 1300
	moat, moatEnd   = 1420, 1510
	flag            = 2100

	wheelSpeed, wheelTorque = 0.3, 900 // the speed is in radians a step

	grass, sand, tyre terrain.Material = 3, 4, 5
)

var (
	skyColor   = color.RGBA{150, 200, 235, 255}
	buggyColor = color.RGBA{225, 60, 50, 255}
	woodColor  = color.RGBA{200, 150, 85, 255}
	darkColor  = color.RGBA{40, 40, 48, 255}

	hook = vec(moatEnd+40, 140) // where the drawbridge's rope is tied
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

// must is for calls whose arguments are constants of this program.
func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// material lays out the level. A picture would do as well: see package level.
func material(x, y int) terrain.Material {
	hills := func(from, to, count int, tall float64) float64 {
		along := float64(min(max(x, from), to)-from) / float64(to-from)
		return tall * (1 - math.Cos(2*math.Pi*float64(count)*along)) / 2
	}
	top := road - int(hills(140, 720, 1, 50)+hills(140, 720, 3, 20)+hills(dunes, dunesEnd, 2, 14)+hills(1620, 2060, 1, 85))
	overhang := vec(float64(x), float64(y)).Sub(hook.Sub(vec(0, 110))).Len()
	switch {
	case x < 4 || x >= levelWidth-4 || overhang < 96:
		return terrain.Rock
	case overhang < 112:
		return terrain.Ground
	case y < top || x >= gorge && x < gorgeEnd || x >= moat && x < moatEnd:
		return terrain.Air
	case x >= moat-8 && x < moat && y < road+6: // a ledge for the drawbridge
		return terrain.Air
	case x >= dunes && x < dunesEnd && y < road+10:
		return sand
	case y < top+4:
		return grass
	}
	return terrain.Ground
}

// sprite returns a piece of the pixels that paint gives a colour.
func sprite(w, h int, m terrain.Material, paint func(x, y int) color.RGBA) *terrain.Piece {
	picture := image.NewRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		picture.SetRGBA(i%w, i/w, paint(i%w, i/w))
	}
	return terrain.PieceFromImage(picture, m)
}

func paintWood(int, int) color.RGBA { return woodColor }

func paintChassis(x, y int) (c color.RGBA) {
	if y >= 9 || x >= 16-y/2 && x < 30+y && (y < 2 || x < 19-y/2 || x >= 27+y) { // a tub and a roll bar
		return buggyColor
	}
	return c
}

func paintWheel(x, y int) (c color.RGBA) {
	switch r := math.Hypot(float64(x)-9.5, float64(y)-9.5); {
	case r < 6 && (x/2 == 4 || x/2 == 5 || y/2 == 4 || y/2 == 5):
		return color.RGBA{210, 210, 220, 255}
	case r <= 10:
		return darkColor
	}
	return c
}

type game struct {
	space   *crater.Space
	start   *crater.Snapshot
	chassis crater.ID
	axles   []crater.JointID
	status  string

	view    *ebitenview.SpaceView
	camera  ebitenview.Camera
	overlay ebitenview.Overlay
}

func newGame() *game {
	ground := must(terrain.New(levelWidth, levelHeight, &terrain.Options{
		MaterialAt: material,
		Materials:  map[terrain.Material]terrain.Substance{grass: {Color: color.NRGBA{90, 170, 60, 255}}, sand: {Phase: terrain.Powder}, tyre: {}},
	}))
	s := crater.NewSpace(ground, &crater.Options{
		Gravity: vec(0, 0.15), Matter: map[terrain.Material]crater.Matter{tyre: {Friction: 2}}, Debris: crater.Debris{Share: 0.2},
	})
	g := &game{space: s}

	g.chassis = must(s.Add(crater.Body{Piece: sprite(56, 19, terrain.Ground, paintChassis), Position: vec(70, road-21)}))
	for _, hub := range []collide.Vec{vec(48, road-10), vec(92, road-10)} {
		wheel := must(s.Add(crater.Body{Piece: sprite(20, 20, tyre, paintWheel), Position: hub}))
		g.axles = append(g.axles, must(s.Join(crater.Joint{Kind: crater.Wheel, A: g.chassis, B: wheel, AtA: hub})))
	}

	// The plank bridge is a chain of hinges from the map, whose ID is 0, to the map.
	var last crater.ID
	for x := float64(gorge); x < gorgeEnd; x += 20 {
		plank := must(s.Add(crater.Body{Piece: sprite(18, 6, terrain.Ground, paintWood), Position: vec(x+10, road+3)}))
		must(s.Join(crater.Joint{Kind: crater.Hinge, A: last, B: plank, AtA: vec(x, road+3)}))
		last = plank
	}
	must(s.Join(crater.Joint{Kind: crater.Hinge, A: last, AtA: vec(gorgeEnd, road+3)}))

	// The drawbridge hangs on a rope. Its motor has no speed, so it is a brake that softens the fall.
	const span = moatEnd - moat + 2
	pivot, raised := vec(moatEnd-4, road+3), collide.NewRotation(1.2)
	along := func(d float64) collide.Vec { return pivot.Add(raised.Apply(vec(-d, 0))) }
	deck := must(s.Add(crater.Body{Piece: sprite(span, 6, terrain.Ground, paintWood), Position: along(span / 2), Rotation: raised}))
	must(s.Join(crater.Joint{Kind: crater.Hinge, B: deck, AtA: pivot, Motor: crater.Motor{Max: 1000}}))
	must(s.Join(crater.Joint{Kind: crater.Link, Rope: true, B: deck, AtA: hook, AtB: along(span - 3)}))

	g.start = s.Snapshot()
	return g
}

// input is what the player does in one step.
type input struct {
	throttle       float64 // −1, 0 or 1
	blast, restart bool
	cursor         collide.Vec // in the map
}

// step advances the game. It knows nothing of the window, so tests can play it.
func (g *game) step(in input) (err error) {
	if in.restart {
		err = g.space.Restore(g.start) // which brings back the joints, with their IDs
	} else if in.blast {
		_, err = g.space.Blast(terrain.Blast{Center: in.cursor.Pixel(), Radius: 14, Area: true}, 3)
	}
	motor, wheels := crater.Motor{Speed: in.throttle * wheelSpeed, Max: wheelTorque}, 0
	if in.throttle == 0 {
		motor.Max /= 4 // a gentle brake
	}
	for _, axle := range g.axles {
		if g.space.SetMotor(axle, motor) == nil { // it fails once the wheel has been shot off
			wheels++
		}
	}
	g.space.Step()

	buggy, exists := g.space.Body(g.chassis)
	switch {
	case exists && buggy.Position.X > flag:
		g.status = "You made it! R starts again"
	case !exists || wheels == 0 || buggy.Rotation.Axes()[0].X < -0.5:
		g.status = "Wrecked! R starts again"
	default:
		g.status = "Arrows drive. Click where a rope is tied to cut it. Tab shows the joints"
	}
	if exists {
		g.camera = g.camera.Place(buggy.Position, vec(width/3, height*2/3)).Clamp(g.space.Map().Bounds(), image.Rect(0, 0, width, height))
	}
	return err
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
		throttle: pressed(ebiten.KeyD, ebiten.KeyRight) - pressed(ebiten.KeyA, ebiten.KeyLeft),
		blast:    inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft),
		restart:  inpututil.IsKeyJustPressed(ebiten.KeyR),
		cursor:   g.camera.ToMap(collide.VecFromPoint(image.Pt(ebiten.CursorPosition()))),
	})
}

func (g *game) Draw(screen *ebiten.Image) {
	line := func(from, to collide.Vec, thickness float32, c color.Color) {
		a, b := g.camera.ToScreen(from), g.camera.ToScreen(to)
		vector.StrokeLine(screen, float32(a.X), float32(a.Y), float32(b.X), float32(b.Y), thickness, c, false)
	}
	screen.Fill(skyColor)
	line(vec(flag, road), vec(flag, road-60), 2, darkColor)
	line(vec(flag+1, road-53), vec(flag+23, road-53), 14, color.White)
	for _, j := range g.space.Joints() {
		line(j.AtA, j.AtB, 1, darkColor) // only the rope is long enough to show
	}
	g.view.Draw(screen, g.camera)
	if g.overlay.Clear(); ebiten.IsKeyPressed(ebiten.KeyTab) {
		g.overlay.AddSpace(g.space, g.camera.Visible(screen.Bounds()))
	}
	g.overlay.Draw(screen, g.camera)
	ebitenutil.DebugPrintAt(screen, g.status, 8, 2)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func main() {
	g := newGame()
	g.view = ebitenview.NewSpaceView(g.space, nil)
	ebiten.SetWindowTitle("Buggy")
	ebiten.SetWindowSize(width*zoom, height*zoom)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
