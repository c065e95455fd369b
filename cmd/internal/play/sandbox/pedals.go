package sandbox

import (
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

// pedals returns the buttons that drive left and right. They lie over the map while there is a vehicle.
func (g *game) pedals() []collide.Box {
	if _, ok := g.world.Vehicle(); !ok || g.trayOpen {
		return nil
	}
	const width, height, gap = 64, 48, 6
	top := g.window.Max.Y - height - gap
	if g.level.Own { // Its floor is the window's, so they go in the sky, under the caption.
		top = min(top, g.window.Min.Y+40)
	}
	return play.Grid(play.B(g.window.Min.X+gap, top, 2*width+gap, height), 2, 1, gap)
}

// throttle returns the way to drive, and whether the pointer is on a pedal.
func (g *game) throttle(in *play.Input) (way int, onPedal bool) {
	p := in.Pointer
	for i, box := range g.pedals() {
		if p.Held && box.Contains(p.From) {
			return 2*i - 1, true
		}
		onPedal = onPedal || p.Released && box.Contains(p.From) || !p.Held && !p.Released && box.Contains(p.At)
	}
	return in.Held.Axis(driveLeft, driveRight), onPedal
}

// follow pans to keep the vehicle clear of the window's edges.
func (g *game) follow() {
	const pace = 0.1
	vehicle, ok := g.world.Vehicle()
	if !ok {
		return
	}
	at, room := g.camera.ToScreen(vehicle), play.Inset(g.window, g.window.Size().X/4, g.window.Size().Y/6)
	beyond := at.Sub(play.V(min(max(at.X, room.Min.X), room.Max.X), min(max(at.Y, room.Min.Y), room.Max.Y)))
	if beyond != (collide.Vec{}) {
		camera := g.camera
		camera.Position = camera.Position.Add(beyond.Scale(pace / camera.Zoom))
		g.steer(camera)
	}
}

func (g *game) drawPedals(c play.Canvas) {
	for i, box := range g.pedals() {
		way, col := float64(2*i-1), play.White
		if g.hand.Throttle == 2*i-1 {
			col = play.Amber
		}
		c.RoundBox(box, 7, play.Fade(play.Night, 0.8))
		at := box.Center().Sub(play.V(0, 8))
		c.Polygon(col, at.Add(play.V(9*way, 0)), at.Add(play.V(-7*way, -9)), at.Add(play.V(-7*way, 9)))
		c.Text(g.screen.Say([...]string{"Drive: A", "Drive: D"}[i], "Drive"), box.Center().Add(play.V(0, 14)), play.Font{Size: play.MinText, Align: play.Center})
	}
}
