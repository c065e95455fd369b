package artillery

import (
	"math"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

func (g *game) Draw(c play.Canvas) {
	m, camera := g.match, g.effects.Shaken(g.director.camera)
	evening().drawFar(c, g.screen, camera, g.water, m.Map.Bounds().Dx(), g.ticks)
	behind := evening().drawWaves(c, g.screen, camera, g.water-7, -0.2, g.ticks)
	c.Box(play.B(0, behind, g.screen.Width, max(g.screen.Height-behind, 0)), shallow)

	world := c.Through(camera)
	g.view.Draw(world.Target())
	for _, p := range m.Pieces {
		if sprite := g.sprites[p.Piece]; sprite != nil {
			dst, through := world.Target()
			sprite.Draw(dst, through, ebitenview.Pose{Offset: collide.VecFromPoint(p.Offset)})
		}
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

// drawAim shows the girder to be, or the sight, the charge and the start of the path.
func (g *game) drawAim(c play.Canvas) {
	m, u := g.match, g.match.Unit()
	if m.Team().Weapon == rules.Girder {
		beam, ok := m.Beam()
		col, p := play.Red, newPen(c, beam.Start, beam.Along)
		if ok {
			col = play.White
		}
		p.box(0, -rules.GirderWidth/2, rules.GirderLength, rules.GirderWidth/2, play.Fade(col, 0.55+0.15*math.Sin(float64(g.ticks)/8)))
		return
	}
	p := newPen(c, u.Center(), u.Aim)
	if m.Power > 0 && g.listening() {
		var path [24]collide.Vec
		for i, at := range m.Preview(path[:0], m.Power, len(path)) {
			if i%2 == 1 {
				c.Disc(at, 2, play.Fade(play.White, 1.2-float64(i)/24))
			}
		}
	}
	for t := 0.0; t < m.Power; t += 0.04 {
		c.Disc(p.at(27+46*t, 0), 2+5*t, art.Mix(art.RGB(0xffe566), play.Red, t))
	}
	sight := p.at(76, 0)
	c.Ring(sight, 6, 3.4, play.Fade(ink, 0.6))
	c.Ring(sight, 6, 1.7, play.White)
	c.Disc(sight, 1.8, teamColors[u.Team])
}
