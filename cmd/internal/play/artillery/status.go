package artillery

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

// drawLabels puts each unit's health over it, or at the edge of the stage nearest to it.
func (g *game) drawLabels(c play.Canvas, camera ebitenview.Camera) {
	m, placed := g.match, make([]collide.Vec, 0, 2*rules.TeamSize)
	open := g.hud.open
	for i := range m.Units {
		u := &m.Units[i]
		if u.Gone {
			continue
		}
		head := camera.ToScreen(u.Center().Sub(play.V(0, 20)))
		wanted := head.Sub(play.V(0, 11))
		at := play.V(min(max(wanted.X, open.Min.X), open.Max.X), min(max(wanted.Y, open.Min.Y), open.Max.Y))
		col, astray := teamColors[u.Team], at != wanted
		at = makeRoom(at, placed, open)
		placed = append(placed, at)
		if astray {
			newPen(c, at, head.Sub(at).Unit()).spike(17, 0, 5, 8, col)
		}
		c.RoundBox(collide.BoxFromCenter(at, play.V(15, 8)), 8, play.Fade(play.Night, 0.8))
		c.Text(strconv.Itoa(int(g.figures[i].health)), at, play.Font{Size: 12, Color: col, Align: play.Center, Bold: true})
		if i == m.Active && m.Phase == rules.Aiming && m.Power == 0 {
			newPen(c, at.Sub(play.V(0, 22+3*math.Sin(float64(g.ticks)/7))), play.V(0, 1)).spike(0, 0, 7, 9, play.White)
		}
	}
	if m.Phase == rules.Flying && m.Shot.Weapon == rules.Grenade {
		c.Tag(strconv.Itoa((m.Shot.Fuse+59)/60), camera.ToScreen(m.Shot.Position).Sub(play.V(0, 24)), play.Amber)
	}
	if g.listening() && m.Power == 0 {
		c.Ring(camera.ToScreen(m.Unit().Center()), gripRadius, 1.5, play.Fade(play.White, 0.3))
	}
}

// makeRoom returns a place in the open, near a label's own, that is clear of the others:
// above or below if it can be, and otherwise to a side.
func makeRoom(at collide.Vec, others []collide.Vec, open collide.Box) collide.Vec {
	const width, height = 32, 18
	for _, column := range [...]float64{0, 1, -1, 2, -2, 3, -3} {
		for dy := 0.0; dy <= 3*height; dy += 2 {
			for _, p := range [...]collide.Vec{at.Add(play.V(column*width, -dy)), at.Add(play.V(column*width, dy))} {
				taken := func(o collide.Vec) bool { return math.Abs(o.X-p.X) < width && math.Abs(o.Y-p.Y) < height }
				if play.Inset(open, -1, -1).Contains(p) && !slices.ContainsFunc(others, taken) {
					return p
				}
			}
		}
	}
	return at
}

func (g *game) drawStatus(c play.Canvas) {
	m := g.match
	for team, box := range g.hud.teams {
		g.drawTeam(c, team, box)
	}
	g.drawWind(c)
	if m.Phase == rules.Over {
		title, col := "A draw", play.Amber
		if m.Winner != rules.Nobody {
			title, col = "The "+teamNames[m.Winner]+" win", teamColors[m.Winner]
		}
		// The winners have the middle of the stage.
		_, foot := play.CutTop(g.screen.Box(), g.screen.Height-min(160, 0.4*g.screen.Height))
		c.Banner(foot, title, g.screen.Say("Choose New, or Rewind the last shot.", "Tap New for another match."), col)
		return
	}
	g.drawTray(c)
	noticed := true
	switch {
	case g.rewound > 0:
		left := float64(g.rewound) / rewindTicks
		for i := range 3 {
			c.Box(play.B(0, math.Mod(left*left*900+180*float64(i), g.screen.Height), g.screen.Width, 14), play.Fade(foam, 0.3*left))
		}
		c.Tag("Rewound", g.hud.notice, play.Blue)
	case g.refusalTicks > 0:
		c.Tag(string(g.refusal), g.hud.notice, play.Amber)
	case m.Phase == rules.Aiming && g.turnTicks < noticeTicks:
		c.Tag(unitNames[m.Active]+"'s turn", g.hud.notice, teamColors[m.Unit().Team])
	default:
		noticed = false
	}
	if text := g.hint(); text != "" && (!noticed || !g.hud.hint.Contains(g.hud.notice)) {
		drawHint(c, text, g.hud.hint)
	}
}

// drawHint puts text on a panel of its own size, as it may lie over sand or a player's picture.
func drawHint(c play.Canvas, text string, room collide.Box) {
	const padding = 10
	font := play.Font{Size: 13, Align: play.Center, Bold: true}
	lines := font.WrapTo(text, room.Size().X-2*padding, 2)
	c.Panel(collide.BoxFromCenter(room.Center(), play.V(font.Widest(lines)/2+padding, font.Height(len(lines))/2+3)))
	c.Text(strings.Join(lines, "\n"), room.Center().Sub(play.V(0, font.Height(len(lines)-1)/2)), font)
}

func (g *game) hint() string {
	say := func(long, short string) string {
		if g.hud.low {
			return short
		}
		return long
	}
	switch m := g.match; {
	case m.Roped():
		return say("Swing, climb or let go. You can fire from the rope.", "You can fire from the rope.")
	case g.listening() && m.Team().Weapon == rules.Rope:
		return say("Drag from your puffin towards ground, and let go to throw the rope.", "Drag from your puffin to throw.")
	case g.listening() && m.Team().Weapon == rules.Girder:
		return say("Drag from your puffin, and let go to build.", "Drag from your puffin to build.")
	case g.listening() && m.Power > 0:
		return fmt.Sprintf("Angle %d° · Power %d%%", int(math.Round(elevation(m.Unit())*180/math.Pi)), int(100*m.Power))
	case g.listening() && m.Turn < 2:
		return say("Drag from your puffin and let go to fire. Drag elsewhere to look around.", "Drag from your puffin to fire.")
	case m.Turn >= rules.FloodTurn:
		return "The tide is rising"
	case m.Turn >= rules.FloodTurn-4:
		return "The tide will turn soon"
	}
	return ""
}

func (g *game) drawTeam(c play.Canvas, team int, box collide.Box) {
	m, col := g.match, teamColors[team]
	c.Panel(box)
	if m.Unit().Team == team && m.Phase != rules.Over {
		c.Frame(box, 8, 2, col)
	}
	who := "Computer"
	switch {
	case g.twoPlayers:
		who = "Player " + strconv.Itoa(team+1)
	case team == 0:
		who = "You"
	}
	name, aside, line, bar := play.Font{Size: 15, Color: col, Bold: true}, play.Font{Size: 12, Color: play.Mist, Align: play.Right}, 15.0, play.B(12, 28, 0, 7)
	if g.hud.low {
		name.Size, line, bar = 13, 11, play.B(12, 20, 0, 5)
	}
	c.Text(teamNames[team], box.Min.Add(play.V(12, line)), name)
	if name.Width(teamNames[team])+aside.Width(who)+28 <= box.Size().X {
		c.Text(who, play.V(box.Max.X-12, box.Min.Y+line), aside)
	}
	width := (box.Size().X - 20) / rules.TeamSize
	for i, f := range g.figures[team*rules.TeamSize:][:rules.TeamSize] {
		at := box.Min.Add(bar.Min).Add(play.V(width*float64(i), 0))
		c.Box(play.B(at.X, at.Y, width-4, bar.Size().Y), play.Steel)
		c.Box(play.B(at.X, at.Y, (width-4)*f.health/rules.FullHealth, bar.Size().Y), col)
	}
}

func (g *game) drawWind(c play.Canvas) {
	box := g.hud.wind
	c.Panel(box)
	strength, text := int(math.Round(5*g.match.Wind/rules.MaxWind)), "Wind"
	if strength == 0 {
		text = "No wind"
	}
	scale := box.Size().X / windWidth
	c.Text(text, box.Center().Sub(play.V(0, 9*scale)), play.Font{Size: 12, Color: play.Mist, Align: play.Center})
	for _, way := range [...]int{-1, 1} {
		for i := range 5 {
			col := play.Steel
			if i < strength*way {
				col = play.Amber
			}
			newPen(c, box.Center().Add(play.V(0, box.Size().Y/4-2*scale)), play.V(scale*float64(way), 0)).spike(4+12*float64(i), 0, 6, 10, col)
		}
	}
}

func (g *game) drawTray(c play.Canvas) {
	m := g.match
	c.Panel(g.hud.tray)
	for w := rules.Shell; w <= rules.Rope; w++ {
		box, name, col := g.hud.slot(w), w.String(), play.Mist
		if w == rules.Girder {
			name += " " + strconv.Itoa(m.Team().Girders)
		}
		if w == m.Team().Weapon {
			col = play.White
			c.Frame(box, 8, 2, play.Amber)
		}
		drawWeapon(newPen(c, box.Center().Sub(play.V(0, 6)), play.V(1.1, -0.3)), w, 0)
		c.Text(name, play.V(box.Center().X, box.Max.Y-10), play.Font{Size: 12, Color: col, Align: play.Center})
	}
	if m.Phase == rules.Aiming && m.Legs < rules.FullLegs {
		legs := g.hud.legs
		c.Panel(legs)
		c.Text("Walk", legs.Min.Add(play.V(10, 10)), play.Font{Size: 12, Color: play.Mist})
		c.Box(play.B(legs.Min.X+48, legs.Min.Y+7, (legs.Size().X-58)*float64(m.Legs)/rules.FullLegs, 6), play.Green)
	}
}
