package shell

import (
	"fmt"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/terrain"
)

// An ownLevel is what the player has opened. Nil stands for each scene's built-in levels.
type ownLevel struct {
	*terrain.Snapshot
	saved *play.Scene // see Config.Reopen; nil if the file held only a level
}

// holdsGameOf reports whether the file has a game of this scene to go on with.
func (l *ownLevel) holdsGameOf(scene *play.Scene) bool {
	return l != nil && l.saved != nil && scene != nil && l.saved.Name == scene.Name
}

// A session is the player's games of one scene, which last while the menu or another scene shows.
type session struct {
	scene   *play.Scene
	current *match
	earlier *match // the last one that was played and then replaced, or nil
	demo    *match // what the computer plays meanwhile, so as not to spoil current, or nil
}

// A match is a game, and what the shell knows about it.
type match struct {
	game   play.Game
	level  *ownLevel   // that it was started on
	screen play.Screen // that it is laid out for
	played bool        // a person has had a hand in it, so it must not be lost
}

func (m *match) layout(screen play.Screen) {
	if m.screen != screen {
		m.screen = screen
		m.game.Layout(screen)
	}
}

func newMatch(game play.Game, level *ownLevel) *match {
	m := &match{game: game, level: level}
	m.layout(play.Desktop())
	return m
}

// start returns a new game of the scene.
func (s *session) start(seed uint64, level *ownLevel) (*match, error) {
	setup := play.Setup{Seed: seed, Replace: func(g play.Game) { s.replace(newMatch(g, level)) }}
	if level != nil {
		setup.Level = level.Map()
	}
	start := s.scene.Start
	if level.holdsGameOf(s.scene) {
		start = level.saved.Start
	}
	game, err := start(setup)
	if err != nil {
		return nil, fmt.Errorf("%s cannot use this level: %w", s.scene.Title, err)
	}
	return newMatch(game, level), nil
}

func (s *session) replace(m *match) {
	if s.current != nil && s.current.played {
		s.earlier = s.current
	}
	s.current, s.demo = m, nil
}

// resume goes back to the earlier game. If the current one has been played, it can be resumed in turn.
func (s *session) resume() {
	earlier := s.earlier
	s.earlier = nil
	s.replace(earlier)
}
