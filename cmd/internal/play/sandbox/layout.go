package sandbox

import (
	"math"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

const (
	meterLine = 24
	maxZoom   = 8
	// portraitWidth is how much of a level's width an upright phone starts on, in map pixels.
	portraitWidth = 440
)

// A layout divides the stage into the meter on top, the palette at the left or the
// bottom, and the window on the map.
type layout struct {
	screen                    play.Screen
	meterBox, palette, window collide.Box
	buttons                   []collide.Box // of the palette: one for each shelf, and the size
}

func newLayout(s play.Screen) layout {
	const cellWidth, cellHeight, wideMeter = 58, 56, 600
	l, count := layout{screen: s}, len(shelves)+1
	// split returns how many rows or columns the buttons need along a length.
	split := func(length float64) int {
		return int(math.Ceil(float64(count*play.MinTarget) / max(length, 4*play.MinTarget)))
	}

	rest := s.Box()
	if s.Portrait() {
		rows := split(s.Width)
		rest, l.palette = play.CutTop(rest, max(s.Height-float64(rows*cellHeight), 0))
		l.buttons = play.Grid(l.palette, count/rows, rows, 0)
	} else {
		columns := split(s.Height)
		l.palette, rest = play.CutLeft(rest, float64(columns*cellWidth))
		l.buttons = play.Grid(l.palette, columns, count/columns, 0)
	}
	lines := 1.0
	if rest.Size().X < wideMeter {
		lines = 2
	}
	l.meterBox, l.window = play.CutTop(rest, lines*meterLine)
	return l
}

// tray returns where a shelf's choices open: beside its button and over the map, so that nothing shifts.
func (l *layout) tray(shelf int) (tray collide.Box, cells []collide.Box) {
	const cellWidth, cellHeight, mostColumns = 52, 50, 7
	count, room := len(shelves[shelf].choices), l.window
	fit := func() (columns, rows int) {
		columns = min(count, mostColumns, max(int(room.Size().X/cellWidth), 1))
		return columns, (count + columns - 1) / columns
	}
	columns, rows := fit()
	if float64(rows*cellHeight) > room.Size().Y {
		room = l.screen.Box()
		columns, rows = fit()
	}
	size := play.V(float64(columns*cellWidth), min(float64(rows*cellHeight), room.Size().Y))
	corner := l.buttons[shelf].Center().Sub(size.Scale(0.5))
	tray = play.B(math.Round(min(max(corner.X, room.Min.X), room.Max.X-size.X)), math.Round(min(max(corner.Y, room.Min.Y), room.Max.Y-size.Y)), size.X, size.Y)
	return tray, play.Grid(tray, columns, rows, 0)[:count]
}

// Window returns the part of a screen that shows the map.
func Window(s play.Screen) collide.Box { return newLayout(s).window }

// A viewpoint is where the player has put the camera. It is kept apart from the camera,
// so that a window which cannot show it, if only while a notice is open, does not lose it.
type viewpoint struct {
	Middle collide.Vec // in the map
	Zoom   float64
}

func (g *game) Layout(s play.Screen) {
	g.layout = newLayout(s)
	if g.steered == nil {
		g.frame()
		return
	}
	camera := ebitenview.Camera{Zoom: min(max(g.steered.Zoom, g.leastZoom()), maxZoom)}
	g.aim(camera.Place(g.steered.Middle, g.window.Center()))
}

// frame shows the level's focus.
func (g *game) frame() {
	focus := collide.BoxFromRect(g.level.Focus)
	zoom := play.Fit(focus, g.window).Zoom
	if g.screen.Portrait() {
		zoom = max(zoom, min(g.window.Size().X/portraitWidth, g.window.Size().Y/focus.Size().Y))
	}
	camera := ebitenview.Camera{Zoom: min(max(zoom, g.leastZoom()), maxZoom)}
	g.aim(camera.Place(play.V(focus.Center().X, focus.Max.Y), play.V(g.window.Center().X, g.window.Max.Y-g.footroom(camera.Zoom))))
	g.steered = nil
}

// footroom is how much of the window goes below the focus: a third of what is spare.
func (g *game) footroom(zoom float64) float64 {
	return max(g.window.Size().Y-zoom*float64(g.level.Focus.Dy()), 0) / 3
}

// leastZoom shows all of a player's level, and all the width of a generated one.
func (g *game) leastZoom() float64 {
	bounds := collide.BoxFromRect(g.level.Map.Bounds())
	zoom := play.Fit(bounds, g.window).Zoom
	if !g.level.Own {
		zoom = g.window.Size().X / bounds.Size().X
	}
	return min(max(zoom, 1.0/1024), maxZoom)
}

// aim keeps a camera on the map. One that is too low to fill the window stands on its floor.
func (g *game) aim(c ebitenview.Camera) {
	bounds := g.level.Map.Bounds()
	g.camera = c.Clamp(bounds, g.window.Rect())
	g.camera.Position.Y = min(g.camera.Position.Y, float64(bounds.Dy())-g.window.Max.Y/c.Zoom)
}

// look pans and zooms. The drag tool pans too, when it holds nothing.
func (g *game) look(p play.Pointer) {
	_, holds := g.world.Grip()
	switch {
	case p.Steers():
		g.steer(p.Steer(g.camera, g.leastZoom(), maxZoom))
	case g.hand.Tool == rules.Drag && p.Held && !p.Pressed && p.Moved && !holds:
		g.steer(g.camera.Place(g.hand.From, p.At))
	}
}

// steer moves the camera at the player's wish.
func (g *game) steer(c ebitenview.Camera) {
	g.aim(c)
	g.steered = &viewpoint{g.camera.ToMap(g.window.Center()), g.camera.Zoom}
}
