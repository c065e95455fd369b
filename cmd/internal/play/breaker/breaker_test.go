package breaker

import (
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
)

func begin(t *testing.T) (*game, func(play.Input)) {
	g, err := start(play.Setup{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return g.(*game), func(in play.Input) {
		if err := g.Update(&in); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFingerDragsAndServesAsItLifts(t *testing.T) {
	g, tick := begin(t)
	tick(play.Input{Pointer: play.Pointer{At: play.V(320, 400), Touch: true, Held: true, Pressed: true}})
	tick(play.Input{Pointer: play.Pointer{At: play.V(300, 400), Touch: true, Held: true, Moved: true}})
	if x := g.rules.Paddle.Center().X; x != 300 || g.rules.Phase != rules.Serving {
		t.Fatalf("paddle at %v in phase %d", x, g.rules.Phase)
	}
	if tick(play.Input{Pointer: play.Pointer{Touch: true, Released: true}}); g.rules.Phase != rules.Playing {
		t.Error("lifting the finger did not serve")
	}
}

func TestWinCarriesTheScoreToTheNextLevel(t *testing.T) {
	g, tick := begin(t)
	for i := 0; i < 5*60*60 && g.level == 0; i++ {
		tick(play.Input{Demo: true})
	}
	if g.level != 1 || g.rules.Score == 0 || g.rules.Score != g.best {
		t.Errorf("level %d with %d points, of %d won", g.level, g.rules.Score, g.best)
	}
}
