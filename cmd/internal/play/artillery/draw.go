package artillery

import (
	"image/color"
	"math"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/collide"
)

func (g *game) Draw(c play.Canvas) {
	m, camera := g.match, g.effects.Shaken(g.director.camera)
	evening().drawFar(c, g.screen, camera, g.water, m.Map.Bounds().Dx(), g.ticks)
	behind := evening().drawWaves(c, g.screen, camera, g.water-7, -0.2, g.ticks)
	c.Box(play.B(0, behind, g.screen.Width, max(g.screen.Height-behind, 0)), shallow)

	world := c.Through(camera)
	g.view.Draw(world.Target())
	if rope := m.Rope(); rope.Attached() {
		points := rope.AppendPoints(nil)
		world.Line(3, ink, points...)
		world.Line(1.6, hemp, points...)
		world.Disc(points[0], 3, silver)
	}
	for _, at := range g.trails[m.Unit().Team] {
		world.Disc(at, 1.2, play.Fade(play.White, 0.45))
	}
	for i := range m.Units {
		if !m.Units[i].Gone {
			g.drawUnit(world, i)
		}
	}
	switch m.Phase {
	case rules.Aiming:
		g.drawAim(world)
	case rules.Flying:
		g.drawShot(world)
	}
	g.effects.Draw(world)
	evening().drawNear(c, g.screen, camera, g.water, g.ticks)
	g.drawLabels(c, camera)
	g.drawStatus(c)
}

func (g *game) drawShot(c play.Canvas) {
	s := g.match.Shot
	along := s.Velocity.Unit().Scale(0.8)
	switch {
	case s.Weapon == rules.Grenade:
		roll := collide.NewRotation(s.Position.X / 9).Axes()
		drawWeapon(pen{c, s.Position.Sub(play.V(0, 1)), roll[0].Scale(0.8), roll[1].Scale(0.8)}, s.Weapon, g.ticks)
	case s.Boring:
		along = along.Scale(1.4)
		fallthrough
	default:
		drawWeapon(newPen(c, s.Position, along), s.Weapon, g.ticks)
	}
}

// drawAim shows the girder to be, the rope's reach, or the sight, the charge and the start of the path.
func (g *game) drawAim(c play.Canvas) {
	m, u := g.match, g.match.Unit()
	switch weapon := m.Team().Weapon; {
	case weapon == rules.Girder:
		beam, refusal := m.Beam()
		col := play.Fade(verdict(refusal == ""), 0.55+0.15*math.Sin(float64(g.ticks)/8))
		newPen(c, beam.Start, beam.Along).box(0, -rules.GirderWidth/2, rules.GirderLength, rules.GirderWidth/2, col)
		return
	case weapon == rules.Rope && m.Roped() && g.hand.grip != gun:
		return
	case weapon == rules.Rope:
		anchor, ok := m.RopeAnchor()
		c.Line(1.2, play.Fade(verdict(ok), 0.5), u.Center(), anchor)
		c.Ring(anchor, 5, 1.7, verdict(ok))
		return
	case m.Power > 0 && g.listening():
		g.drawPreview(c)
	}
	p := newPen(c, u.Center(), u.Aim)
	for t := 0.0; t < m.Power; t += 0.04 {
		c.Disc(p.at(27+46*t, 0), 2+5*t, art.Mix(art.RGB(0xffe566), play.Red, t))
	}
	sight := p.at(76, 0)
	c.Ring(sight, 6, 3.4, play.Fade(ink, 0.6))
	c.Ring(sight, 6, 1.7, play.White)
	c.Disc(sight, 1.8, teamColors[u.Team])
}

// drawPreview shows the start of the shot's path, and its crater if it would burst so soon.
func (g *game) drawPreview(c play.Canvas) {
	const ticks = 24
	m := g.match
	path, burst := m.Preview(make([]collide.Vec, 0, ticks), m.Power, ticks)
	for i := 1; i < len(path); i += 2 {
		c.Disc(path[i], 2, play.Fade(play.White, 1.2-float64(i)/ticks))
	}
	if burst {
		at, radius := path[len(path)-1], float64(m.Team().Weapon.Radius())
		c.Disc(at, radius, play.Fade(play.Red, 0.2))
		c.Ring(at, radius, 1.5, play.Red)
	}
}

func verdict(ok bool) color.NRGBA {
	if ok {
		return play.White
	}
	return play.Red
}
