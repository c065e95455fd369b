// Film writes a GIF of the computer playing the sandbox, for the README. It needs a
// display. See scripts/pictures.sh.
package main

import (
	"flag"
	"image"
	"image/gif"
	"io"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/sandbox"
	"github.com/crater2d/crater/ebitenview"
	"github.com/crater2d/crater/internal/tool/atomicfile"
)

// screen shows a scene at its own size.
var screen = play.Screen{Width: 698, Height: 384}

// A recorder is an ebiten.Game that takes a frame in each update.
type recorder struct {
	game         play.Game
	ticks, every int
	canvas       *ebiten.Image
	painter      play.Painter
	frames       []*image.RGBA
}

func main() {
	log.SetFlags(0)
	r := &recorder{canvas: ebiten.NewImage(int(screen.Width), int(screen.Height))}
	seed, out := flag.Uint64("seed", 1, "the scene's seed"), flag.String("o", "sandbox.gif", "the file to write")
	flag.IntVar(&r.ticks, "ticks", 300, "how long to film, in sixtieths of a second")
	flag.IntVar(&r.every, "every", 3, "the ticks from one frame to the next")
	flag.Parse()
	if r.ticks < 1 || r.every < 1 {
		log.Fatal("film: -ticks and -every must be positive")
	}
	if err := r.film(*seed, *out); err != nil {
		log.Fatal("film: ", err)
	}
}

func (r *recorder) film(seed uint64, path string) (err error) {
	if r.game, err = sandbox.Scene().Start(play.Setup{Seed: seed}); err != nil {
		return err
	}
	r.game.Layout(screen)
	ebiten.SetWindowVisible(false)
	if err := ebiten.RunGame(r); err != nil {
		return err
	}
	animation := animate(r.frames, r.every*100/60)
	return atomicfile.Write(atomicfile.File{Path: path, Write: func(w io.Writer) error { return gif.EncodeAll(w, animation) }})
}

func (r *recorder) Update() error {
	if len(r.frames)*r.every >= r.ticks {
		return ebiten.Termination
	}
	for range r.every {
		if err := r.game.Update(&play.Input{Demo: true}); err != nil {
			return err
		}
	}
	r.painter.Paint(r.canvas, ebitenview.Camera{Zoom: 1}, r.game.Draw)
	window := sandbox.Window(screen).Rect()
	frame := image.NewRGBA(window.Sub(window.Min))
	r.canvas.SubImage(window).(*ebiten.Image).ReadPixels(frame.Pix)
	r.frames = append(r.frames, frame)
	return nil
}

func (*recorder) Draw(*ebiten.Image) {}

func (*recorder) Layout(int, int) (int, int) { return 1, 1 }
