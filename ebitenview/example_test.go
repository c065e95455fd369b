package ebitenview_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/terrain"
)

// solid returns a map that is all ground, and stands in for a game's screen.
func solid() (*terrain.Map, *ebiten.Image) {
	m, err := terrain.New(2000, 1000, &terrain.Options{MaterialAt: func(int, int) terrain.Material { return terrain.Ground }})
	if err != nil {
		log.Fatal(err)
	}
	return m, ebiten.NewImage(640, 480)
}

func Example() {
	m, screen := solid()

	view := ebitenview.New(m, nil)         // once
	view.Draw(screen, ebitenview.Camera{}) // in each Draw

	before := view.Stats().UploadedBytes
	if _, err := m.Blast(terrain.Blast{Center: image.Pt(100, 100), Radius: 30}); err != nil {
		log.Fatal(err)
	}
	view.Draw(screen, ebitenview.Camera{})
	fmt.Println("under 100 KB:", view.Stats().UploadedBytes-before < 100_000)
	// Output: under 100 KB: true
}

func ExampleCamera() {
	m, screen := solid()
	player, pointer := collide.Vec{X: 100, Y: 600}, collide.Vec{X: 400, Y: 300}

	// Follow the player, without showing what is outside the map.
	middle := collide.BoxFromRect(screen.Bounds()).Center()
	camera := ebitenview.Camera{Zoom: 2}.Place(player, middle).Clamp(m.Bounds(), screen.Bounds())

	// Zoom in, and keep what is under the pointer there.
	under := camera.ToMap(pointer)
	camera.Zoom *= 2
	camera = camera.Place(under, pointer)

	fmt.Println(under, camera.Visible(screen.Bounds()))
	// Output: {200 630} (100,555)-(260,675)
}

func ExampleSprite() {
	m, screen := solid()
	view, camera := ebitenview.New(m, nil), ebitenview.Camera{}
	change, err := m.Blast(terrain.Blast{Center: image.Pt(100, 100), Radius: 30, Debris: true})
	if err != nil {
		log.Fatal(err)
	}

	sprite := ebitenview.NewSprite(view, change.Debris)
	sprite.Draw(screen, camera, ebitenview.Pose{Offset: collide.Vec{Y: 40}, Rotation: collide.NewRotation(0.3)})
	sprite.Deallocate() // when it has gone
	// Output:
}

func ExampleOverlay() {
	m, screen := solid()
	camera, lastFrame := ebitenview.Camera{}, m.Revision()
	player, delta := collide.BoxFromRect(image.Rect(50, -30, 60, -10)), collide.Vec{Y: 40}

	var overlay ebitenview.Overlay
	overlay.AddOutlines(m, camera.Visible(screen.Bounds()), color.White)
	overlay.AddChanges(m, lastFrame, color.NRGBA{R: 255, G: 180, A: 255})
	overlay.AddBox(player, color.White)
	if hit, ok := m.SweepBox(player, delta, terrain.Filter{}); ok {
		overlay.AddNormal(hit.Point, hit.Normal, color.White)
	}
	overlay.Draw(screen, camera)
	overlay.Clear()
	// Output:
}

func ExampleSpaceView() {
	m, screen := solid()
	space, camera := crater.NewSpace(m, nil), ebitenview.Camera{}
	var overlay ebitenview.Overlay

	view := ebitenview.NewSpaceView(space, nil) // once
	view.Draw(screen, camera)                   // in each Draw

	overlay.AddSpace(space, camera.Visible(screen.Bounds()))
	overlay.Draw(screen, camera)
	fmt.Println(view.Stats().TextureBytes, "bytes of textures")
}
