package breaker

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/breaker/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/level"
)

func begin(t *testing.T) (*game, func(play.Input)) { return beginIn(t, Scene(), nil) }

func beginIn(t *testing.T, scene play.Scene, replace func(play.Game)) (*game, func(play.Input)) {
	g, err := scene.Start(play.Setup{Seed: 1, Replace: replace})
	if err != nil {
		t.Fatal(err)
	}
	return g.(*game), func(in play.Input) {
		if err := g.Update(&in); err != nil {
			t.Fatal(err)
		}
	}
}

func press(a play.Action) play.Input { return play.Input{Pressed: play.Actions(0).With(a)} }

// playUntil has the computer move the mouse, so that the game takes it for a person.
func playUntil(t *testing.T, g *game, tick func(play.Input), done func() bool) {
	var computer rules.Computer
	for i := 0; !done(); i++ {
		if i > 5*60*60 {
			t.Fatalf("still in phase %d", g.rules.Phase)
		}
		c := computer.Command(g.rules)
		tick(play.Input{Pointer: play.Pointer{At: g.layout.camera.ToScreen(play.V(c.PaddleX, 400)), Moved: true, Pressed: c.Serve}})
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
	if g.level != 1 || g.rules.Score == 0 || *g.best != 0 {
		t.Errorf("level %d with %d points, and the computer set a record of %d", g.level, g.rules.Score, *g.best)
	}
}

func TestNextLevelCarriesOnFromAWin(t *testing.T) {
	for _, phase := range []rules.Phase{rules.Finale, rules.Won} {
		g, tick := begin(t)
		playUntil(t, g, tick, func() bool { return g.rules.Phase == phase })
		score, lives := g.rules.Score, g.rules.Lives
		if tick(press(skip)); g.level != 1 || g.rules.Score < score || g.rules.Score != *g.best || g.rules.Lives != min(lives+1, rules.MaxLives) {
			t.Errorf("from phase %d with %d points and %d lives: level %d with %d and %d", phase, score, lives, g.level, g.rules.Score, g.rules.Lives)
		}
	}
}

func TestBestScoreAndGameOutlastOtherGames(t *testing.T) {
	scene := Scene()
	var next *game
	g, tick := beginIn(t, scene, func(with play.Game) { next = with.(*game) })
	playUntil(t, g, tick, func() bool { return g.rules.Score > 0 })
	score, hash := g.rules.Score, g.rules.Space.Hash()
	for _, a := range []play.Action{skip, restart} {
		if tick(press(a)); *next.best != score || next.rules.Score != 0 {
			t.Errorf("after action %d the best is %d, want %d", a, *next.best, score)
		}
	}
	demo, watch := beginIn(t, scene, nil)
	for demo.rules.Score <= score {
		watch(play.Input{Demo: true})
	}
	if *demo.best != score || *g.best != score {
		t.Errorf("after a demo the best is %d, want %d", *demo.best, score)
	}
	if tick(play.Input{Interrupted: true}); !g.paused || g.rules.Score != score || g.rules.Space.Hash() != hash {
		t.Errorf("resumed with %d points, paused: %v", g.rules.Score, g.paused)
	}
}

func TestLayoutFitsEveryScreen(t *testing.T) {
	for _, s := range []play.Screen{play.Desktop(), {Width: 390, Height: 788}, {Width: 844, Height: 334}, {Width: 320, Height: 464}, {Width: 667, Height: 319}} {
		g, tick := begin(t)
		g.Layout(s)
		l := g.layout
		boxes := []collide.Box{play.Inset(l.field, 1, 1), l.level, l.score, l.cleared, l.lives, l.powers, l.legend, l.pad}
		for i, b := range boxes {
			if b != (collide.Box{}) && (!s.Box().ContainsBox(b) || b.Size().X < 135 || slices.ContainsFunc(boxes[:i], b.Overlaps)) {
				t.Errorf("on %v, box %d at %v is off the stage, too narrow or over another", s, i, b)
			}
		}
		if size := l.field.Size(); size.X < s.Width-1 && size.Y < 0.75*s.Height {
			t.Errorf("on %v the field is only %v", s, size)
		}
		finger := play.V(l.field.Min.X+l.field.Size().X/4, s.Height-10)
		for range 5 {
			tick(play.Input{Pointer: play.Pointer{At: finger, Touch: true, Held: true, Moved: true}})
		}
		if x := g.rules.Paddle.Center().X; math.Abs(x-rules.Width/4) > 2 {
			t.Errorf("on %v a finger a quarter of the way across puts the paddle at %v", s, x)
		}
	}
}

func TestLiftingTheSteeringFingerLeavesTheResult(t *testing.T) {
	g, tick := begin(t)
	finger := func(p play.Pointer) {
		p.Touch = true
		tick(play.Input{Pointer: p})
	}
	finger(play.Pointer{Held: true, Pressed: true})
	g.rules.Phase, g.rules.Score = rules.Lost, 500
	for range 2 * resultTicks {
		finger(play.Pointer{Held: true})
	}
	if finger(play.Pointer{Released: true}); g.rules.Score != 500 {
		t.Fatal("the score has gone")
	}
	finger(play.Pointer{Held: true, Pressed: true})
	if finger(play.Pointer{Released: true}); g.rules.Phase != rules.Serving {
		t.Error("a tap did not start a new game")
	}
}

func TestWhatIsLeftOfThePictureCanBeSaved(t *testing.T) {
	g, tick := begin(t)
	whole := g.Picture()
	playUntil(t, g, tick, func() bool { return g.rules.Score > 0 })
	var file bytes.Buffer
	if err := play.Exporter(g).Save(&file); err != nil {
		t.Fatal(err)
	}
	saved, _, err := level.Read(&file, nil, nil)
	if err != nil || saved.Hash() != g.rules.Space.Map().Hash() || reflect.DeepEqual(whole, g.Picture()) {
		t.Errorf("the save or the picture lacks the bite (%v)", err)
	}
}
