package artillery

import (
	"strconv"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
)

// How long things show, in ticks.
const (
	rewindTicks = 40
	noticeTicks = 120
)

var (
	foam = art.RGB(0xe4fbff)
	dust = play.Fade(art.RGB(0xc9a07c), 0.6)
)

func (g *game) resetFigures() {
	for i, u := range g.match.Units {
		g.figures[i] = figure{x: u.Body.Min.X, health: float64(u.Health)}
	}
}

// animate runs one tick of all that is only for show.
func (g *game) animate() {
	m := g.match
	g.ticks++
	g.turnTicks++
	g.rewound, g.refusalTicks = max(g.rewound-1, 0), max(g.refusalTicks-1, 0)
	if m.Phase == rules.Over {
		g.overTicks++
	}
	g.water += (float64(m.Water) - g.water) * 0.12
	g.effects.Update(m.Map)
	for i := range g.figures {
		g.figures[i].update(&m.Units[i], m.Space)
	}
	for _, e := range m.Events {
		g.show(e)
	}
	if s := m.Shot; m.Phase == rules.Flying && g.ticks%2 == 0 {
		trail := &g.trails[m.Unit().Team]
		*trail = append(*trail, s.Position)
		if s.Weapon == rules.Grenade || s.Boring {
			g.effects.Sparks(s.Position, 1, 2, play.Amber)
		} else {
			g.effects.Smoke(s.Position.Sub(s.Velocity), 5, play.Fade(play.White, 0.7))
		}
	}
}

func (g *game) show(e rules.Event) {
	fx, size := &g.effects, float64(e.Size)
	switch e.Kind {
	case rules.TurnBegan:
		g.turnTicks = 0
	case rules.Fired:
		u := &g.match.Units[e.Unit]
		g.trails[u.Team], g.figures[e.Unit].recoil = g.trails[u.Team][:0], 1
		fx.Sparks(e.At.Add(u.Aim.Scale(18)), 8, 3, play.Amber)
		fx.Smoke(e.At.Sub(u.Aim.Scale(16)), 10, play.Fade(play.White, 0.7))
	case rules.Exploded:
		fx.Debris(e.Piece, e.At)
		fx.Explosion(e.At, size)
	case rules.Crumbled:
		fx.Debris(e.Piece, e.At)
	case rules.Bounced:
		fx.Smoke(e.At, 5, dust)
	case rules.Splashed:
		for i := range 7 {
			at := e.At.Add(play.V(size*float64(i-3)/7, -3))
			fx.Smoke(at, min(5+size/6, 24), play.Fade(foam, 0.8))
			fx.Sparks(at, 7, min(3+size/20, 8), foam)
		}
	case rules.Thudded:
		for i := range 3 {
			fx.Smoke(e.At.Add(play.V(size*float64(i-1)/4, 0)), min(6+size/8, 28), dust)
		}
		fx.Shake(size / 25)
	case rules.Hurt:
		g.figures[e.Unit].pain = 50
		fx.Popup("−"+strconv.Itoa(e.Size), e.At.Sub(play.V(0, 44)), play.White)
	case rules.Built:
		fx.Sparks(e.At, 16, 4, play.Amber)
	case rules.Hooked:
		fx.Sparks(e.At, 8, 2.5, play.White)
	case rules.Refused:
		g.refusal, g.refusalTicks = e.Refusal, noticeTicks
	}
}
