package artillery

import (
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

const (
	gripRadius         = 56      // of the ring in which a drag takes aim, in stage units
	deadZone, fullDrag = 24, 150 // the lengths of a drag for no shot and for full power
	chargeTicks        = 80
)

func (g *game) Controls() []play.Control {
	shoot := "Hold: fire"
	if g.match.Team().Weapon == rules.Girder {
		shoot = "Build"
	}
	return []play.Control{
		play.Bind(left, g.screen.Say("Walk", "← Walk"), ebiten.KeyLeft), play.Bind(right, g.screen.Say("Walk", "Walk →"), ebiten.KeyRight),
		play.Bind(jump, "Jump", ebiten.KeyEnter),
		play.Bind(raise, g.screen.Say("Aim", "Aim ↑"), ebiten.KeyUp), play.Bind(lower, g.screen.Say("Aim", "Aim ↓"), ebiten.KeyDown),
		play.Bind(fire, shoot, ebiten.KeySpace),
		play.Bind(nextWeapon, "Weapon", ebiten.KeyW),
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
	charge  int // ticks for which the fire key has been down
	tilting int // the same for an aim key
}

// command also follows the pointer while it is not a person's turn, to drag the view.
func (h *hand) command(in *play.Input, m *rules.Match, d *director, listening bool) rules.Command {
	p := in.Pointer
	drag := p.At.Sub(d.camera.ToScreen(m.Unit().Center()))
	picked, onTray := weaponAt(d.screen, p.At)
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
	c := rules.Command{Walk: in.Held.Axis(left, right), Jump: in.Pressed.Has(jump)}
	if in.Pressed.Has(nextWeapon) {
		c.Weapon = m.Team().Weapon%rules.Girder + 1
	}
	switch {
	case !aiming:
		c.Aim = h.tilt(in.Held.Axis(lower, raise), m.Unit())
		c.Power, c.Fire = h.trigger(in, m.Team().Weapon)
	case drag.Len() > deadZone:
		c.Aim, c.Power, c.Fire = drag, (drag.Len()-deadZone)/(fullDrag-deadZone), p.Released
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
	if w == rules.Girder {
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
