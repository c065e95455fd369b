package artillery

import (
	"image"
	"math"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

// The zooms between which the camera chooses.
const nearest, furthest, furthestOnPhone = 1.25, 0.8, 0.65

// A director keeps the camera on the action, unless the player has moved it since.
type director struct {
	screen play.Screen
	camera ebitenview.Camera
	center collide.Vec // of the view, in the map
	zoom   float64
	wide   bool // it shows as much as it can
	manual bool
	phase  rules.Phase
	last   collide.Vec // where the pointer was
}

func (d *director) start(m *rules.Match) {
	d.center, d.zoom = d.goal(m)
	d.place(m)
}

func (d *director) update(in *play.Input, m *rules.Match, held grip) {
	p := in.Pointer
	pan := p.Pan
	if held == scenery && !p.Pressed {
		pan = pan.Add(p.At.Sub(d.last))
	}
	d.last = p.At
	d.wide = d.wide != in.Pressed.Has(overview)
	switch {
	case pan != collide.Vec{} || p.Steers():
		under := d.camera.ToMap(p.At.Sub(pan))
		d.manual, d.zoom = true, min(max(d.zoom*math.Pow(1.15, p.Wheel)*math.Exp2(p.Pinch), d.widest(m)), 4)
		d.center = under.Add(d.screen.Center().Sub(p.At).Scale(1 / d.zoom))
	case m.Phase != d.phase, in.Pressed.Has(overview), in.Held.Axis(left, right) != 0:
		d.manual = false
	}
	d.phase = m.Phase
	// The view holds still under a finger that is aiming.
	if !d.manual && held != gun {
		center, zoom := d.goal(m)
		pace := 0.06
		if way := center.Sub(d.center); m.Phase == rules.Flying {
			pace = min(0.08+way.Len()/2000, 0.5)
		}
		d.center = d.center.Add(center.Sub(d.center).Scale(pace))
		if math.Abs(zoom/d.zoom-1) > 0.004 {
			d.zoom += (zoom - d.zoom) * 0.04
		}
	}
	d.place(m)
}

// leastZoom is as far as the camera goes out by itself.
func (d *director) leastZoom() float64 {
	if min(d.screen.Width, d.screen.Height) < 450 {
		return furthestOnPhone
	}
	return furthest
}

// seaShown returns how many map pixels to show below the water's surface. An upright
// screen has height to spare, and so keeps the level clear of the tray.
func (d *director) seaShown(zoom float64) float64 {
	if d.screen.Portrait() {
		return 0.24 * d.screen.Height / zoom
	}
	return max(52, 52/zoom)
}

// widest is the zoom that shows the whole level, unless that would make the units specks.
func (d *director) widest(m *rules.Match) float64 {
	return min(max(ebitenview.Fit(m.Map.Bounds(), d.screen.Rect()).Zoom, 0.25), d.leastZoom())
}

// goal frames the subject, and as far as there is room, what it threatens.
func (d *director) goal(m *rules.Match) (center collide.Vec, zoom float64) {
	subject := m.Unit().Center()
	other := m.NearestEnemy(subject)
	switch m.Phase {
	case rules.Flying:
		subject = m.Shot.Position
		other = m.NearestEnemy(subject)
	case rules.Settling, rules.Over:
		subject = aftermath(m)
		other = subject.Add(play.V(min(max(m.Unit().Center().X-subject.X, -340), 340), 0))
	}
	room := play.V(0.65*d.screen.Width, min(0.52*d.screen.Height, max(d.screen.Height-220, 60)))
	span := collide.BoxFromCorners(subject, other).Size()
	zoom = min(max(min(room.X/span.X, room.Y/span.Y), d.leastZoom()), nearest)
	if d.wide {
		zoom = d.widest(m)
		if width := float64(m.Map.Bounds().Dx()); width*zoom < d.screen.Width+1 {
			subject.X, other.X = width/2, width/2
		}
	}
	half, slack := other.Sub(subject).Scale(0.5), room.Scale(0.5/zoom)
	center = subject.Add(play.V(min(max(half.X, -slack.X), slack.X), min(max(half.Y, -slack.Y), slack.Y)))
	// The sea is a danger, so it stays in sight where it can.
	if level := float64(m.Water) + d.seaShown(zoom) - d.screen.Center().Y/zoom; level-subject.Y < slack.Y {
		center.Y = level
	}
	return center, zoom
}

// aftermath returns what is most worth watching once a shot has ended.
func aftermath(m *rules.Match) collide.Vec {
	for i := range m.Units {
		if u := &m.Units[i]; !u.Gone && (u.Health == 0 || m.Phase == rules.Over || !u.Still() && u.Velocity.Len() > 6) {
			return u.Center()
		}
	}
	if m.Unit().Gone || m.Shots == 0 {
		return m.Unit().Center()
	}
	return m.Shot.Position
}

// place keeps the view near the level, with the sea no higher than it need be.
func (d *director) place(m *rules.Match) {
	const beyond, sky = 120, 1 << 20
	area := image.Rect(-beyond, -sky, m.Map.Bounds().Dx()+beyond, m.Water+int(d.seaShown(d.zoom)))
	d.camera = ebitenview.Camera{Zoom: d.zoom}.Place(d.center, d.screen.Center())
	// Taking back a rounded position in every tick would make the glide stick.
	if clamped := d.camera.Clamp(area, d.screen.Rect()); clamped != d.camera {
		d.center = d.center.Add(clamped.Position.Sub(d.camera.Position))
		d.camera = clamped
	}
}
