package artillery

import (
	"image/color"
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/collide"
)

var (
	teamNames  = [...]string{"Reds", "Blues"}
	teamColors = [...]color.NRGBA{art.RGB(0xff5a52), art.RGB(0x45b8ff)}
	unitNames  = [2 * rules.TeamSize]string{"Pip", "Biscuit", "Mo", "Kipper", "Dot", "Sprat"}

	ink    = art.RGB(0x1d1a2e)
	cream  = art.RGB(0xfff6e8)
	orange = art.RGB(0xff9a2e)
	olive  = art.RGB(0x74884a)
	hemp   = art.RGB(0xf0d09a)
	silver = art.RGB(0xcdd5e2)
)

// A figure is how a unit, a puffin in a helmet, is carrying itself.
type figure struct {
	x       int     // of its body in the last tick
	waddle  float64 // the phase of its walk
	walking bool
	sink    float64 // how far below its body it is drawn
	pain    int     // ticks
	recoil  float64 // from 1 to 0
	health  float64 // runs down to the unit's
}

func (f *figure) update(u *rules.Unit, space *crater.Space) {
	// On a slope its box rests on one corner, and its feet would hang in the air.
	const deepest = 5
	sink := 0.0
	if u.Grounded {
		sink = deepest
		if floor, ok := space.Raycast(play.V(u.Center().X, u.Box().Max.Y), play.V(0, deepest), crater.Filter{SkipWalker: u.ID}); ok {
			sink *= floor.Fraction
		}
	}
	f.sink += (sink - f.sink) * 0.3
	if f.walking = u.Grounded && f.x != u.Body.Min.X; f.walking {
		f.waddle += 0.35
	}
	f.x, f.pain, f.recoil = u.Body.Min.X, max(f.pain-1, 0), f.recoil*0.88
	f.health = max(f.health-1, float64(u.Health))
}

// A pen draws small figures in their own coordinates.
type pen struct {
	c            play.Canvas
	origin, x, y collide.Vec
}

// newPen has its x along a direction, and its y kept downwards as in a mirror.
func newPen(c play.Canvas, origin, along collide.Vec) pen {
	return pen{c, origin, along, play.V(-along.Y, along.X).Scale(math.Copysign(1, along.X))}
}

func (p pen) at(x, y float64) collide.Vec { return p.origin.Add(p.x.Scale(x)).Add(p.y.Scale(y)) }

func (p pen) oval(x, y, halfWidth, halfHeight float64, col color.NRGBA) {
	p.arc(x, y, halfWidth, halfHeight, 2*math.Pi*17/18, col)
}

// arc fills part of an oval, from its right over its top.
func (p pen) arc(x, y, halfWidth, halfHeight, angle float64, col color.NRGBA) {
	var points [18]collide.Vec
	for i := range points {
		sin, cos := math.Sincos(angle * float64(i) / 17)
		points[i] = p.at(x+halfWidth*cos, y-halfHeight*sin)
	}
	p.c.Polygon(col, points[:]...)
}

func (p pen) box(x0, y0, x1, y1 float64, col color.NRGBA) {
	p.c.Polygon(col, p.at(x0, y0), p.at(x1, y0), p.at(x1, y1), p.at(x0, y1))
}

// spike fills a triangle from an upright base to a tip.
func (p pen) spike(x, y, half, length float64, col color.NRGBA) {
	p.c.Polygon(col, p.at(x, y-half), p.at(x+length, y), p.at(x, y+half))
}

func (g *game) drawUnit(c play.Canvas, i int) {
	m, u, f := g.match, &g.match.Units[i], &g.figures[i]
	team, clock := teamColors[u.Team], g.ticks+47*i
	feet, lean, step := u.Center().Add(play.V(0, rules.UnitHeight/2+1+f.sink)), -0.3*f.recoil*u.Facing(), 0.0
	flap := 0.0
	switch {
	case !u.Grounded:
		lean, flap = min(max(u.Velocity.X/6, -0.7), 0.7), 1+math.Sin(float64(clock)*0.9)
	case f.walking:
		lean, step = 0.13*math.Sin(f.waddle), 2.5*math.Sin(f.waddle)
	case m.Phase == rules.Over:
		hop := math.Abs(math.Sin(float64(clock) * 0.12))
		feet.Y, flap = feet.Y-9*hop, 2*hop
	}
	if i == m.Active && (m.Phase == rules.Aiming || m.Phase == rules.Flying) && m.Team().Weapon.Charged() {
		gun := newPen(c, u.Center().Sub(u.Aim.Scale(5*f.recoil)), u.Aim)
		gun.box(-16, -3.4, 22, 3.4, ink)
		gun.box(-15, -2.5, 19, 2.5, olive)
		gun.box(-15, -2.5, 19, -1, art.Shade(olive, 1.35))
		gun.box(19, -3.8, 23, 3.8, team)
	}
	p := newPen(c, feet, collide.NewRotation(lean).Apply(play.V(1.1*u.Facing(), 0)))
	p.oval(-2.5-step, -1, 3.6, 1.6, art.Shade(orange, 0.8))
	p.y = p.y.Scale(1 + 0.025*math.Sin(float64(clock)*0.07)) // breathing
	p.spike(-6, -6, 3, -6.5, ink)
	p.oval(0, -12, 9.2, 11, ink)
	p.oval(2.4, -8, 5.6, 6, cream)
	p.oval(3, -16, 5, 4.4, cream)
	p.oval(3.5+step, -1, 3.8, 1.6, orange)
	p.spike(6.8, -14.8, 3.4, 7.2, orange)
	p.spike(6.8, -14.8, 3.2, 2.4, art.RGB(0xffe066))

	switch {
	case f.pain > 0 || u.Health == 0:
		c.Line(1, ink, p.at(1.6, -18), p.at(5, -14.8))
		c.Line(1, ink, p.at(5, -18), p.at(1.6, -14.8))
	case clock%190 < 7:
		p.box(1.8, -16.6, 5.2, -15.6, ink)
	default:
		p.oval(3.6, -16.2+0.8*u.Aim.Y, 1.5, 1.8, ink)
		p.oval(4, -16.9+0.8*u.Aim.Y, 0.5, 0.5, cream)
	}
	lift := -19.5 - 1.5*flap // the helmet is a size too big
	p.arc(0, lift, 9.6, 8, math.Pi, ink)
	p.arc(0, lift, 8.7, 7.1, math.Pi, team)
	p.oval(-2.5, lift-4.4, 2.8, 1.2, play.Fade(cream, 0.55))
	p.oval(0.6, lift, 11, 1.4, art.Shade(team, 0.68))

	p.oval(-3.5-flap, -8.5-3*flap, 3+flap, 5-flap, art.RGB(0x47456a))
}

// drawWeapon draws a weapon about 20 long, pointing along the pen's x.
func drawWeapon(p pen, w rules.Weapon, ticks int) {
	switch w {
	case rules.Shell:
		p.spike(-10, 0, 5.5, 8, play.Red)
		p.oval(0, 0, 9, 4.6, ink)
		p.oval(0, 0, 8.2, 3.8, silver)
		p.spike(4, 0, 3.6, 6.5, play.Red)
	case rules.Grenade:
		p.box(-2, -10, 2, -4, silver)
		p.oval(0, 0, 7, 7.5, ink)
		p.oval(0, 0, 6, 6.5, art.RGB(0x6fae45))
		p.box(-6, -0.6, 6, 0.6, art.RGB(0x35602c))
		p.oval(-2.2, -3, 1.6, 1.3, play.Fade(cream, 0.7))
	case rules.Drill:
		p.box(-10, -4.5, -2, 4.5, play.Amber)
		p.spike(-2, 0, 6.5, 15, silver)
		for turn := range 3 {
			x := float64(turn*4 + ticks%4)
			half := 6 * (1 - x/15)
			p.c.Line(1, play.Steel, p.at(x-2, -half), p.at(x, half*0.8))
		}
	case rules.Girder:
		p.box(-11, -4, 11, -2.4, art.RGB(0xf5824c))
		p.box(-11, 2.4, 11, 4, art.RGB(0xf5824c))
		p.c.Line(1.4, art.RGB(0xf5824c), p.at(-10, 3), p.at(-5, -3), p.at(0, 3), p.at(5, -3), p.at(10, 3))
	case rules.Rope:
		for coil := range 3 {
			p.c.Ring(p.at(2.5*float64(coil)-7, 0), 5.5, 1.4, art.Shade(hemp, 0.7+0.15*float64(coil)))
		}
		p.c.Line(1.6, silver, p.at(3, 0), p.at(12, 0))
		p.c.Line(1.6, silver, p.at(7, -5), p.at(11, -3), p.at(12, 0), p.at(11, 3), p.at(7, 5))
	}
}
