package breaker

import (
	"fmt"
	"image/color"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
	"github.com/crater2d/crater/collide"
)

var powers = [rules.Powers]struct {
	name, caught string
	color        color.NRGBA
}{
	rules.Wide:  {"WIDE", "Wide paddle", play.Blue},
	rules.Split: {"SPLIT", "Two more balls", play.Green},
	rules.Bombs: {"BOMB", "Three bombs", art.RGB(0xd49bff)},
	rules.Fire:  {"FIRE", "Fireball", art.RGB(0xff8a3c)},
	rules.Life:  {"LIFE", "Extra life", art.RGB(0xff7f9f)},
}

func (g *game) Draw(c play.Canvas) {
	c.Box(g.screen.Box(), play.Slate)
	c.Frame(play.Inset(g.layout.field, -2, -2), 0, 2, play.Steel)
	field := c.Clip(g.layout.field)
	field.Image(g.backdrop, g.layout.field)
	world := field.Through(g.effects.Shaken(g.layout.camera))
	g.view.Draw(world.Target())
	g.effects.Draw(world)
	for i := 2; i < len(g.aim); i += 2 {
		world.Disc(g.aim[i], 2, play.Fade(play.White, 0.85-float64(i)/40))
	}
	for _, d := range g.rules.Drops {
		world.Glow(d.Box.Center(), 40, play.Fade(powers[d.Power].color, 0.45))
		// Its name does not shrink with the field, so neither does its capsule.
		half := d.Box.Size().Scale(max(g.layout.camera.Zoom, 0.85) / 2)
		drawCapsule(field, d.Power, collide.BoxFromCenter(g.layout.camera.ToScreen(d.Box.Center()), half))
	}
	g.drawPaddle(world)
	for i, b := range g.rules.Balls {
		if i < len(g.trails) {
			drawTrail(world, g.trails[i], g.ballColor(b))
		}
		drawBall(world, b, g.ballColor(b))
	}
	g.drawMessage(field)
	g.drawPanel(c)
}

func drawCapsule(c play.Canvas, p rules.Power, b collide.Box) {
	c.RoundBox(b, b.Size().Y/2, powers[p].color)
	c.Frame(b, b.Size().Y/2, 1.5, play.Fade(play.White, 0.75))
	c.Text(powers[p].name, b.Center(), play.Font{Size: 12, Color: play.Night, Align: play.Center, Bold: true})
}

func (g *game) drawPaddle(c play.Canvas) {
	b := g.rules.Paddle.Translate(play.V(0, g.recoil))
	x, y, size := b.Min.X, b.Min.Y, b.Size()
	c.RoundBox(play.B(x-3, y-3, size.X+6, size.Y+6), 10, play.Fade(play.Blue, 0.25))
	c.RoundBox(b, 7, play.Blue)
	c.Gradient(play.B(x+15, y, size.X-30, size.Y), play.White, art.RGB(0x8c9bb8))
	c.Box(play.B(x+14, y, 2, size.Y), play.Slate)
	c.Box(play.B(b.Max.X-16, y, 2, size.Y), play.Slate)
	c.RoundBox(collide.BoxFromCenter(b.Center(), play.V(9, 2)), 2, play.Steel)
}

// ballColor tells what a ball will do to the ground that it meets next.
func (g *game) ballColor(b rules.Ball) color.NRGBA {
	switch {
	case g.rules.Charge[rules.Fire] > 0:
		return powers[rules.Fire].color
	case b.Seeking:
		return play.Red
	case g.rules.Charge[rules.Bombs] > 0:
		return powers[rules.Bombs].color
	}
	return art.RGB(0x9fe4ff)
}

func drawTrail(c play.Canvas, trail []collide.Vec, col color.NRGBA) {
	for i := 1; i < len(trail); i++ {
		share := float64(i) / float64(len(trail))
		c.Line(2*rules.BallRadius*share, play.Fade(col, 0.75*share), trail[i-1], trail[i])
	}
}

func drawBall(c play.Canvas, b rules.Ball, col color.NRGBA) {
	if b.Seeking {
		target := collide.VecFromPoint(b.Target)
		c.Ring(target, 13, 2.5, play.Red)
		for _, arm := range [...]collide.Vec{play.V(1, 0), play.V(-1, 0), play.V(0, 1), play.V(0, -1)} {
			c.Line(2, play.White, target.Add(arm.Scale(7)), target.Add(arm.Scale(19)))
		}
	}
	c.Glow(b.Position, 24, play.Fade(col, 0.6))
	// The dark rim keeps it in sight over a white picture.
	c.Disc(b.Position, b.Radius+1.5, play.Fade(play.Night, 0.7))
	c.Disc(b.Position, b.Radius, art.Mix(col, play.White, 0.35))
	if b.Ghost {
		c.Disc(b.Position, b.Radius-2, play.Night)
	} else {
		c.Disc(b.Position.Sub(play.V(1, 1)), b.Radius-2, play.White)
	}
}

func (g *game) drawMessage(c play.Canvas) {
	r := g.rules
	banner := func(title, detail string, col color.NRGBA) {
		c.Banner(g.layout.field, title, detail, col)
	}
	press := g.screen.Say("Click or press Space", "Tap")
	score := play.Number(r.Score)
	switch {
	case g.paused:
		banner("Paused", press+" to go on", play.White)
	case r.Phase == rules.Lost:
		banner("Game over", fmt.Sprintf("%s points, %d%% cleared. %s to try again", score, percent(r.Cleared()), press), play.Red)
	case r.Phase == rules.Won && g.lastLevel():
		banner("You win!", score+" points. "+press+" to play again", play.Green)
	case r.Phase == rules.Won:
		banner("Level cleared!", press+" for "+g.levels[g.level+1].Name, play.Amber)
	case r.Phase == rules.Serving:
		hint := press + " to serve."
		if g.layout.field.Size().X >= 300 {
			hint += " The paddle's ends aim the ball."
		}
		font, room := play.Font{Size: 13, Align: play.Center, Shadow: true}, play.Inset(g.layout.field, 6, 0)
		room.Max.Y = g.layout.camera.ToScreen(play.V(0, rules.PaddleTop-60)).Y
		room.Min.Y = room.Max.Y - font.Height(len(font.Wrap(hint, room.Size().X)))
		c.Paragraph(hint, room, font)
	}
}

// percent rounds down, so that the goal never shows as reached before it is.
func percent(share float64) int { return int(100 * share) }
