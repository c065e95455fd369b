package artillery

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/collide"
)

const (
	left play.Action = iota
	right
	jump
	raise
	lower
	fire
	nextWeapon
	rewind
	overview
	players
	restart
)

// In stage units.
const (
	gripRadius = 56 // of the ring in which a drag takes aim
	clickSlop  = 10 // a pointer that moves no further has clicked, not dragged
	deadZone   = 24 // round the unit, where letting go cancels the shot
)

const chargeTicks = 80

// fullDrag returns how far from the unit a drag gives full power. A small screen has less room for it.
func fullDrag(s play.Screen) float64 { return max(min(150, s.Width/3, s.Height/3), 2*deadZone) }

// Controls leaves out, for fingers, what a drag or the tray does better.
func (g *game) Controls() []play.Control {
	say, weapon := g.screen.Say, g.match.Team().Weapon
	walk, hop, up, down := "Walk", "Jump", say("Aim", "Climb"), say("Aim", "Lower")
	if g.match.Roped() {
		walk, hop, up, down = "Swing", "Let go", "Climb", "Lower"
	}
	idle := g.screen.Touch && !g.match.Roped()
	shoot := map[rules.Weapon]string{rules.Girder: "Build", rules.Rope: "Throw"}[weapon]
	return []play.Control{
		play.Bind(left, say(walk, "← "+walk), ebiten.KeyLeft), play.Bind(right, say(walk, walk+" →"), ebiten.KeyRight),
		play.Bind(jump, hop, ebiten.KeyEnter),
		play.Bind(raise, up, ebiten.KeyUp).DimIf(idle), play.Bind(lower, down, ebiten.KeyDown).DimIf(idle),
		play.Bind(fire, say(cmp.Or(shoot, "Hold: fire"), ""), ebiten.KeySpace),
		play.Bind(nextWeapon, say("Weapon", ""), ebiten.KeyW),
		play.Bind(rewind, "Rewind", ebiten.KeyR, ebiten.KeyBackspace),
		play.Bind(overview, "Zoom out", ebiten.KeyZ).LitIf(g.director.wide),
		play.Bind(players, "2 players", ebiten.KeyP).LitIf(g.twoPlayers),
		play.Bind(restart, "New", ebiten.KeyN),
	}
}

// A grip is what the pointer has hold of.
type grip int

const (
	nothing grip = iota
	gun
	scenery
)

// A hand turns a person's input into commands.
type hand struct {
	grip    grip
	dragged bool // the pointer has left the place where it was pressed
	charge  int  // ticks for which the fire key has been down
	tilting int  // the same for an aim key
}

// command also follows the pointer while it is not a person's turn, to drag the view.
func (g *game) command(in *play.Input) rules.Command {
	h, m, p, listening := &g.hand, g.match, in.Pointer, g.listening()
	h.dragged = h.dragged && !p.Pressed || p.At.Sub(p.From).Len() > clickSlop
	drag := p.At.Sub(g.director.camera.ToScreen(m.Unit().Center()))
	picked, onTray := g.hud.weaponAt(p.At)
	switch {
	case p.Pressed && onTray && listening:
		return rules.Command{Weapon: picked}
	case p.Pressed && drag.Len() < gripRadius && listening:
		h.grip, h.charge = gun, 0
	case p.Pressed:
		h.grip = scenery
	}
	if in.Interrupted || p.Cancelled {
		h.grip, h.charge = nothing, 0
	}
	aiming := h.grip == gun
	if !p.Held || aiming && !listening {
		h.grip = nothing
	}
	if !listening {
		h.charge = 0
		return rules.Command{}
	}
	c := rules.Command{Walk: in.Held.Axis(left, right), Jump: in.Pressed.Has(jump), Climb: in.Held.Axis(lower, raise)}
	if in.Pressed.Has(nextWeapon) {
		c.Weapon = m.Team().Weapon%rules.Rope + 1
	}
	switch {
	case !aiming:
		if !m.Roped() {
			c.Aim = h.tilt(c.Climb, m.Unit())
		}
		c.Power, c.Fire = h.trigger(in, m.Team().Weapon)
	case h.dragged && drag.Len() > deadZone:
		c.Aim, c.Power, c.Fire = drag, (drag.Len()-deadZone)/(fullDrag(g.screen)-deadZone), p.Released
	}
	return c
}

// tilt turns the aim, finely at first, and stops it short of straight up and down.
func (h *hand) tilt(way int, u *rules.Unit) collide.Vec {
	if way == 0 {
		h.tilting = 0
		return collide.Vec{}
	}
	h.tilting++
	const steepest = math.Pi/2 - 0.01
	angle := elevation(u) + float64(way)*min(0.006+0.001*float64(h.tilting), 0.03)
	sin, cos := math.Sincos(min(max(angle, -steepest), steepest))
	return play.V(cos*u.Facing(), -sin)
}

// elevation is the aim's angle above the level, in radians.
func elevation(u *rules.Unit) float64 { return math.Atan2(-u.Aim.Y, math.Abs(u.Aim.X)) }

// trigger charges while the key is down, and fires when it comes up or the charge is full.
func (h *hand) trigger(in *play.Input, w rules.Weapon) (power float64, fired bool) {
	if !w.Charged() {
		h.charge = 0
		return 0, in.Pressed.Has(fire)
	}
	if h.charge == 0 && !in.Pressed.Has(fire) {
		return 0, false
	}
	h.charge++
	power, fired = float64(h.charge)/chargeTicks, !in.Held.Has(fire) || h.charge == chargeTicks
	if fired {
		h.charge = 0
	}
	return power, fired
}
