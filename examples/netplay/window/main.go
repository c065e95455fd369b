// Window joins a game of netplay. The server also compiles it for browsers.
package main

import (
	"context"
	"crypto/rand"
	"flag"
	"fmt"
	"image/color"
	"log"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/examples/netplay/game"
)

const zoom, flashSteps = 2, 10

var (
	sky    = color.RGBA{122, 170, 214, 255}
	ink    = color.RGBA{24, 28, 36, 255}
	colors = [game.Seats]color.RGBA{{235, 64, 52, 255}, {255, 208, 40, 255}, {176, 84, 232, 255}, {250, 250, 250, 255}}
)

type window struct {
	client  *game.Client
	viewed  *crater.Space
	view    *ebitenview.SpaceView
	flashes []flash
}

type flash struct {
	at  collide.Vec
	age int
}

func (w *window) Update() error {
	if err := w.client.Update(readInput()); err != nil {
		return err
	}
	if w.viewed != w.client.Shown { // it has joined, or joined again
		if w.view != nil {
			w.view.Deallocate()
		}
		w.viewed, w.view = w.client.Shown, ebitenview.NewSpaceView(w.client.Shown, nil)
	}
	for i := range w.flashes {
		w.flashes[i].age++
	}
	w.flashes = slices.DeleteFunc(w.flashes, func(f flash) bool { return f.age == flashSteps })
	for _, at := range w.client.Blasts {
		w.flashes = append(w.flashes, flash{at: at})
	}
	return nil
}

func readInput() (in game.Input) {
	held := func(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, ebiten.IsKeyPressed) }
	// A click may begin and end between two steps.
	clicked := func(b ebiten.MouseButton) bool {
		return ebiten.IsMouseButtonPressed(b) || inpututil.IsMouseButtonJustPressed(b)
	}
	if held(ebiten.KeyA, ebiten.KeyArrowLeft) {
		in.Walk--
	}
	if held(ebiten.KeyD, ebiten.KeyArrowRight) {
		in.Walk++
	}
	x, y := ebiten.CursorPosition()
	in.AimX, in.AimY = int16(x/zoom), int16(y/zoom)
	in.Jump = held(ebiten.KeyW, ebiten.KeyArrowUp, ebiten.KeySpace)
	in.Fire, in.Dig = clicked(ebiten.MouseButtonLeft), clicked(ebiten.MouseButtonRight)
	return in
}

func (w *window) Draw(screen *ebiten.Image) {
	screen.Fill(sky)
	c := w.client
	if c.Shown != nil {
		w.drawWorld(screen)
		for seat, score := range c.Scores {
			vector.FillRect(screen, float32(12+56*seat), 13, 14, 14, colors[seat], false)
			ebitenutil.DebugPrintAt(screen, fmt.Sprint(score), 32+56*seat, 12)
		}
		left := (game.RoundSteps - c.Step%game.RoundSteps) / 60
		ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%d:%02d    Arrows or WASD: walk and jump    Left button: shoot    Right button: dig", left/60, left%60), 250, 12)
	}
	if c.Trouble != nil {
		ebitenutil.DebugPrintAt(screen, "Waiting for the server: "+c.Trouble.Error(), 12, 40)
	}
}

func (w *window) drawWorld(screen *ebiten.Image) {
	c := w.client
	w.view.Draw(screen, ebitenview.Camera{Zoom: zoom})
	for _, walker := range c.Shown.Walkers() {
		if seat := walker.Tag - 1; seat != c.Seat && seat >= 0 && seat < game.Seats {
			drawPlayer(screen, walker.Box(), seat)
		}
	}
	if c.Own != (collide.Box{}) {
		drawPlayer(screen, c.Own, c.Seat)
		x, y := ebiten.CursorPosition()
		from := c.Own.Center().Scale(zoom)
		to := from.Add(collide.Vec{X: float64(x), Y: float64(y)}.Sub(from).Unit().Scale(10 * zoom))
		vector.StrokeLine(screen, float32(from.X), float32(from.Y), float32(to.X), float32(to.Y), 2*zoom, ink, false)
	}
	for _, shell := range c.Shown.Balls() {
		drawDisc(screen, shell.Position, shell.Radius, ink)
	}
	for _, f := range w.flashes {
		drawDisc(screen, f.at, game.BlastRadius*(0.7+0.05*float64(f.age)), color.NRGBA{255, 230, 160, uint8(240 - 24*f.age)})
	}
}

func drawPlayer(screen *ebiten.Image, box collide.Box, seat int) {
	x, y, size := float32(zoom*box.Min.X), float32(zoom*box.Min.Y), box.Size().Scale(zoom)
	vector.FillRect(screen, x, y, float32(size.X), float32(size.Y), ink, false)
	vector.FillRect(screen, x+1, y+1, float32(size.X)-2, float32(size.Y)-2, colors[seat], false)
	for _, eye := range [...]float32{4, 10} {
		vector.FillRect(screen, x+eye, y+5, 2, 4, ink, false)
	}
}

func drawDisc(screen *ebiten.Image, at collide.Vec, radius float64, c color.Color) {
	vector.FillCircle(screen, float32(zoom*at.X), float32(zoom*at.Y), float32(zoom*radius), c, false)
}

func (*window) Layout(int, int) (int, int) { return zoom * game.Width, zoom * game.Height }

func main() {
	address := flag.String("join", game.DefaultAddress, "the server's `address`")
	key := flag.String("key", "", "a secret `word`: join with it again to get your seat and score back (default: a random one)")
	flag.Parse()
	if *key == "" {
		*key = rand.Text()
	}
	ebiten.SetWindowTitle("Crater netplay")
	ebiten.SetWindowSize(zoom*game.Width, zoom*game.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(&window{client: game.Join(context.Background(), *address, *key)}); err != nil {
		log.Fatal(err)
	}
}
