package artillery

import (
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery/rules"
	"github.com/crater2d/crater/collide"
)

const (
	weapons   = int(rules.Rope)
	windWidth = 152 // of the gauge at its full size
)

// A hud is the place of everything that is drawn over the level, in stage units.
type hud struct {
	teams                  [2]collide.Box
	wind, tray, legs, hint collide.Box
	notice                 collide.Vec // the middle of a line such as whose turn it is
	open                   collide.Box // between the rest, for the units' labels
	low                    bool        // the stage has no room for long hints
}

// newHUD puts the wind between the teams and the hint beside the tray, or on a narrow
// screen gives each a row of its own.
func newHUD(s play.Screen) hud {
	const (
		margin, narrow        = 10, 640
		teamWidth, rowHeight  = 230, 44
		slotWidth, slotHeight = 62, 50
	)
	if s.Height < 300 || s.Width < narrow && s.Height < 400 {
		return lowHUD(s)
	}
	var h hud
	team, tray := min((s.Width-windWidth)/2-2*margin, teamWidth), float64(slotWidth*weapons)
	h.wind = play.B((s.Width-windWidth)/2, margin, windWidth, rowHeight)
	if s.Width < narrow {
		team, tray = min((s.Width-3*margin)/2, teamWidth), s.Width-2*margin
		h.wind = h.wind.Translate(play.V(0, rowHeight+6))
	}
	h.teams = [2]collide.Box{play.B(margin, margin, team, rowHeight), play.B(s.Width-margin-team, margin, team, rowHeight)}
	h.notice = play.V(s.Width/2, h.wind.Max.Y+22)
	h.tray = play.B(margin, s.Height-8-slotHeight, tray, slotHeight)
	h.legs = play.B(margin, h.tray.Min.Y-24, tray, 20)
	h.hint = play.B(h.tray.Max.X+margin, s.Height-44, s.Width-h.tray.Max.X-2*margin, 40)
	h.open = collide.Box{Min: play.V(28, h.notice.Y+20), Max: play.V(s.Width-28, h.legs.Min.Y-8)}
	if s.Width < narrow {
		h.hint = play.B(margin, h.legs.Min.Y-44, tray, 40)
		h.open.Max.Y = h.hint.Min.Y - 14
	}
	return h
}

// lowHUD keeps to a thin row at the top and the tray at the bottom. Where the hint
// does not fit beside the tray, it takes turns with the notice.
func lowHUD(s play.Screen) hud {
	const (
		margin, leastHint     = 4, 230
		teamWidth, rowHeight  = 170, 30
		gaugeWidth            = 96
		slotWidth, slotHeight = 54, play.MinTarget
	)
	h, team := hud{low: true}, min((s.Width-gaugeWidth)/2-2*margin, teamWidth)
	h.wind = play.B((s.Width-gaugeWidth)/2, margin, gaugeWidth, rowHeight)
	h.teams = [2]collide.Box{play.B(margin, margin, team, rowHeight), play.B(s.Width-margin-team, margin, team, rowHeight)}
	h.notice = play.V(s.Width/2, h.wind.Max.Y+14)
	h.tray = play.B(margin, s.Height-margin-slotHeight, float64(slotWidth*weapons), slotHeight)
	h.legs = play.B(margin, h.tray.Min.Y-22, h.tray.Size().X/2, 20)
	h.hint = play.B(h.tray.Max.X+margin, h.tray.Min.Y, s.Width-h.tray.Max.X-2*margin, slotHeight)
	if h.hint.Size().X < leastHint {
		h.hint = collide.BoxFromCenter(h.notice, play.V(s.Width/2-margin, 11))
	}
	h.open = collide.Box{Min: play.V(28, h.notice.Y+20), Max: play.V(s.Width-28, h.legs.Min.Y-8)}
	return h
}

// slot returns a weapon's place on the tray.
func (h *hud) slot(w rules.Weapon) collide.Box {
	return play.Grid(h.tray, weapons, 1, 0)[w-rules.Shell]
}

func (h *hud) weaponAt(p collide.Vec) (rules.Weapon, bool) {
	if !h.tray.Contains(p) {
		return 0, false
	}
	across := (p.X - h.tray.Min.X) / h.tray.Size().X
	return min(rules.Shell+rules.Weapon(across*float64(weapons)), rules.Rope), true
}
