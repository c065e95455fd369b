package shell

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/ebitenview"
)

const (
	previous play.Action = iota
	next
	choose
)

const (
	cardWidth, cardGap = 216, 16
	cardTop            = 300
	cardHeight         = 220
)

// The menu shows a card for each scene, with a demo that runs while it is selected.
type menu struct {
	cards    []*card
	selected int
	open     func(*play.Scene)
	title    *title
	painter  play.Painter
}

type card struct {
	scene   *play.Scene
	box     collide.Box
	demo    play.Game
	ticks   int
	failed  bool // the demo is left blank: opening the scene reports the cause
	picture *ebiten.Image
	drawnAt int
}

func newMenu(scenes []play.Scene, open func(*play.Scene)) *menu {
	m := &menu{open: open}
	left := (play.Width + cardGap - float64(len(scenes))*(cardWidth+cardGap)) / 2
	for i := range scenes {
		m.cards = append(m.cards, &card{scene: &scenes[i], box: play.B(left+float64(i)*(cardWidth+cardGap), cardTop, cardWidth, cardHeight)})
	}
	return m
}

func (m *menu) Controls() []play.Control {
	return []play.Control{
		play.Bind(previous, "Previous", ebiten.KeyLeft, ebiten.KeyUp),
		play.Bind(next, "Next", ebiten.KeyRight, ebiten.KeyDown),
		play.Bind(choose, "Play", ebiten.KeyEnter, ebiten.KeySpace),
		{Cap: "Drop a picture", Label: "on this window, to play on it"},
	}
}

func (m *menu) Update(in *play.Input) error {
	ready := false
	for start := time.Now(); !ready && time.Since(start) < 5*time.Millisecond; {
		ready = m.prepare()
	}
	m.selected = (m.selected + in.Repeated.Axis(previous, next) + len(m.cards)) % len(m.cards)
	chosen := in.Pressed.Has(choose)
	for i, c := range m.cards {
		if p := in.Pointer; (p.Moved || p.Pressed) && c.box.Contains(p.At) {
			m.selected, chosen = i, chosen || p.Pressed
		}
	}
	if chosen {
		m.open(m.cards[m.selected].scene)
		return nil
	}
	if ready {
		m.cards[m.selected].step()
	}
	if m.title == nil {
		return nil
	}
	return m.title.update(in.Pointer)
}

// prepare does a little of the work of bringing each demo to its poster, and
// reports whether none was left. The menu responds meanwhile.
func (m *menu) prepare() bool {
	if m.title == nil {
		m.title = newTitle()
		return false
	}
	for _, c := range m.cards {
		if !c.ready() && !c.failed {
			c.step()
			return false
		}
	}
	return true
}

func (c *card) ready() bool { return c.demo != nil && c.ticks >= c.scene.Poster && !c.failed }

func (c *card) step() {
	var err error
	switch {
	case c.failed:
		return
	case c.demo == nil:
		c.demo, err = c.scene.Start(play.Setup{Seed: 1})
	default:
		err = c.demo.Update(&play.Input{Demo: true})
		c.ticks++
	}
	c.failed = err != nil
}

func (m *menu) Draw(c play.Canvas) {
	if m.title != nil {
		m.title.draw(c)
	}
	for i, card := range m.cards {
		edge, heading := play.Steel, play.White
		if i == m.selected {
			edge, heading = play.Amber, play.Amber
		}
		c.RoundBox(card.box.Translate(play.V(0, 4)), 10, play.Fade(play.Night, 0.45))
		c.RoundBox(card.box, 10, play.Slate)
		corner := card.box.Min.Add(play.V(8, 8))
		frame := collide.BoxFromSize(corner, play.V(play.Width, play.Height).Scale((cardWidth-16.0)/play.Width))
		c.Box(frame, play.Night)
		if card.ready() {
			_, camera := c.Target()
			m.refresh(card, frame.Size().Scale(camera.Zoom))
			c.Image(card.picture, frame)
		}
		c.Frame(card.box, 10, 2, edge)
		at := play.V(corner.X+6, frame.Max.Y+22)
		c.Text(card.scene.Title, at, play.Font{Size: 19, Color: heading, Bold: true})
		font := play.Font{Size: 13, Color: art.RGB(0xb9c4da)}
		for n, line := range font.Wrap(card.scene.Summary, cardWidth-28) {
			c.Text(line, at.Add(play.V(0, 26+18*float64(n))), font)
		}
	}
}

// refresh redraws a card's picture if its demo has moved on or its size has changed.
func (m *menu) refresh(c *card, size collide.Vec) {
	bounds := image.Rect(0, 0, int(math.Ceil(size.X)), int(math.Ceil(size.Y)))
	if c.picture == nil || c.picture.Bounds() != bounds {
		c.picture = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	} else if c.drawnAt == c.ticks {
		return
	}
	c.drawnAt = c.ticks
	c.picture.Fill(play.Night)
	m.painter.Paint(c.picture, ebitenview.Fit(play.Stage(), bounds), c.demo.Draw)
}
