package main

import (
	"image"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/crater2d/crater/examples/netplay/game"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/windowtest"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "-join" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestTheKeysAndTheMousePlayOnAServer(t *testing.T) {
	server := scenes.Must(game.NewServer())
	web := httptest.NewServer(server)
	t.Cleanup(web.Close)
	w := windowtest.Open(t, image.Pt(game.Width, game.Height).Mul(zoom), scenes.Must(os.Executable()), "-join", web.URL)
	go func() {
		for t.Context().Err() == nil && server.Step() == nil {
			time.Sleep(game.StepTime)
		}
	}()
	area := func(left, top, right, bottom int) image.Rectangle {
		return image.Rect(left*zoom, top*zoom, right*zoom, bottom*zoom)
	}
	playerIn := func(r image.Rectangle) func(image.Image) bool {
		return func(p image.Image) bool { return windowtest.Count(p, r, colors[0], 2) > 200 }
	}
	w.Wait("the player on the bridge", playerIn(area(130, 176, 138, 190)))
	w.Do("keydown", "Right")
	w.Wait("the player at the post", playerIn(area(166, 176, 174, 190)))
	w.Do("keyup", "Right")
	w.Move(image.Pt(300, 180).Mul(zoom))
	w.Do("mousedown", "3")
	w.Wait("a hole in the post", func(p image.Image) bool { return windowtest.Count(p, area(174, 178, 182, 186), sky, 2) > 60 })
}
