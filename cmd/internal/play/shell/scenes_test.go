package shell

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/artillery"
	"github.com/crater2d/crater/cmd/internal/play/blast"
	"github.com/crater2d/crater/cmd/internal/play/boxes"
	"github.com/crater2d/crater/cmd/internal/play/breaker"
	"github.com/crater2d/crater/cmd/internal/play/sandbox"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
)

// eachScene runs a trial in every real scene, with the labels of the buttons that change what it says.
func eachScene(t *testing.T, trial func(s rig, labels []string)) {
	scenes := []play.Scene{sandbox.Scene(), breaker.Scene(), artillery.Scene(), boxes.Scene(), blast.Scene()}
	labels := map[string][]string{
		"sandbox": {"Pause"}, "breaker": {"Pause"}, "artillery": {"2 players"}, "blast": {"Steps", "Menu"},
		"boxes": {"Rotated", "Many boxes", "3D", "Swarm"},
	}
	for i, scene := range scenes {
		t.Run(scene.Name, func(t *testing.T) {
			s, err := New(Config{Scenes: scenes, Scene: &scenes[i], Seed: 1})
			if err != nil {
				t.Fatal(err)
			}
			trial(rig{s, t}, labels[scene.Name])
		})
	}
}

func (r rig) use(size image.Point, touch bool) {
	r.touch, r.lastWasFinger, r.bar = touch, touch, toolbar{}
	r.resize(collide.VecFromPoint(size), 1)
	r.arrange()
}

// sizes returns windows from 320 × 270 up: those of phones, and a lattice that is finest among
// the smallest. A window that is larger both ways than the default is laid out as one that is not.
func sizes() []image.Point {
	all := []image.Point{{320, 270}, {568, 270}, {640, 280}, {740, 280}, {844, 390}, {320, 568}, {390, 844}, {960, 600}, {1400, 600}, {960, 1400}}
	for x := 320; x < 1000 && !testing.Short(); x += x / 12 {
		var column []image.Point
		for y := 270 + x%7; y < 900; y += y / 8 {
			column = append(column, image.Pt(x, y))
		}
		all = append(all, breadth.Share(column, x)...)
	}
	return all
}

// misprint describes the first text that is cut off or printed over another, if any is.
func misprint(texts []play.PlacedText) string {
	for i, a := range texts {
		if !play.Inset(a.Clip, -1, -1).ContainsBox(a.Box) || strings.HasSuffix(a.Line, "…") && a.Line != "Open…" {
			return fmt.Sprintf("%q at %v is cut off", a.Line, a.Box)
		}
		for _, b := range texts[:i] {
			if a.Box.Overlaps(b.Box) {
				return fmt.Sprintf("%q at %v is over %q at %v", a.Line, a.Box, b.Line, b.Box)
			}
		}
	}
	return ""
}

func TestNoTextOverlapsAtAnySize(t *testing.T) {
	breadth.OnlyFull(t)
	paper := ebiten.NewImage(1400, 1400)
	eachScene(t, func(s rig, labels []string) {
		for _, label := range append([]string{""}, labels...) {
			if s.use(image.Pt(Width, Height), false); label != "" {
				s.key(s.button(label).Action)
			}
			faults := 0
			for i, size := range sizes() {
				for _, touch := range []bool{false, true} {
					if i > 10 && touch != (i%2 == 0) { // The lattice takes the devices in turn.
						continue
					}
					s.use(size, touch)
					texts := play.Proof(paper.SubImage(s.window.Rect()).(*ebiten.Image), s.draw)
					// The rings' names are part of the picture, and may leave the view with it.
					texts = slices.DeleteFunc(texts, func(t play.PlacedText) bool { return t.Clip != s.window && (t.Line == "R" || t.Line == "R2") })
					if fault := misprint(texts); fault != "" || len(texts) < 5 {
						if faults++; faults <= 4 {
							s.t.Errorf("%v, touch %v, after %q, of %d texts: %s", size, touch, label, len(texts), fault)
						}
					}
				}
			}
		}
	})
}

func TestEveryNoticeCanBeReadAtAnySize(t *testing.T) {
	paper, s := ebiten.NewImage(1400, 1400), newRig(t, phone)
	s.host.pick, s.level = func() {}, &ownLevel{}
	long := failure(cannotOpen(shorten(strings.Repeat("holiday", 9)), errors.New("it is not a PNG, JPEG, GIF, BMP or WebP picture, nor a save")))
	for _, s.notice = range []notice{s.fileNotice(), long} {
		for _, size := range sizes() {
			s.use(size, true)
			if fault := misprint(play.Proof(paper.SubImage(s.window.Rect()).(*ebiten.Image), s.draw)); fault != "" {
				t.Errorf("%v: %s", size, fault)
			}
		}
	}
}

func TestNothingMovesAsButtonsAndNoticesComeAndGo(t *testing.T) {
	breadth.OnlyFull(t)
	eachScene(t, func(s rig, _ []string) {
		places := func() map[play.Action]collide.Box {
			boxes := map[play.Action]collide.Box{actionClose: s.showing().screen.Box()}
			for _, b := range s.bar.buttons {
				if b.Kind != play.HintControl {
					boxes[b.Action] = b.box
				}
			}
			return boxes
		}
		for _, config := range []Config{desktop, phone, {Size: image.Pt(568, 270), Touch: true}} {
			s.use(config.Size, config.Touch)
			before := places()
			for _, b := range slices.Clone(s.bar.buttons) {
				if b.Label == "" || b.Kind != play.ButtonControl || b.Action == actionMenu || b.Action == actionTurnPage || b.Action == actionDemo {
					continue
				}
				// The contact keeps the key from changing the device.
				s.tick(reading{contacts: []contact{{id: map[bool]ebiten.TouchID{false: mouse}[config.Touch]}}, fresh: 1 << b.Action})
				if s.idle(1); !maps.Equal(before, places()) {
					s.t.Fatalf("%v: %s moved things from %v to %v", config.Size, b.Label, before, places())
				}
			}
		}
	})
}
