package ebitenview_test

import (
	"image"
	"os"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/internal/testkit/windowtest"
)

// Pixels can be read only while a game runs, which needs a display. So
// TestWithADisplay starts one, and runs the TestDraw tests again inside a game.
const inGame = "CRATER_TEST_IN_GAME"

type testGame struct {
	m    *testing.M
	code int
}

func (g *testGame) Update() error            { g.code = g.m.Run(); return ebiten.Termination }
func (*testGame) Draw(*ebiten.Image)         {}
func (*testGame) Layout(int, int) (int, int) { return 16, 16 }

func TestMain(m *testing.M) {
	if os.Getenv(inGame) == "" {
		os.Exit(m.Run())
	}
	g := &testGame{m: m, code: 1}
	if err := ebiten.RunGame(g); err != nil {
		panic(err)
	}
	os.Exit(g.code)
}

func TestWithADisplay(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := windowtest.Display(t, image.Pt(640, 480)).Command(self, "-test.run=^TestDraw", "-test.v", "-test.timeout=8m")
	cmd.Env = append(cmd.Env, inGame+"=1")
	out, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "--- PASS: TestDraw") {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Logf("%s", out)
}

func needGame(t *testing.T) {
	if os.Getenv(inGame) == "" {
		t.Skip("TestWithADisplay runs it")
	}
}

// shot returns what draw leaves on a transparent screen.
func shot(screen image.Rectangle, draw func(*ebiten.Image)) *image.RGBA {
	dst := ebiten.NewImageWithOptions(screen, &ebiten.NewImageOptions{Unmanaged: true})
	defer dst.Deallocate()
	draw(dst)
	picture := image.NewRGBA(screen)
	dst.ReadPixels(picture.Pix)
	return picture
}
