package shell

import (
	"image"
	"math"
	"slices"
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
	cardGap, cardPadding = 12, 8
	cardTextHeight       = 92 // below a preview
)

// The menu shows a card for each scene, with a demo that runs while it is selected.
type menu struct {
	cards    []*card
	selected int
	resumes  func(*play.Scene) bool
	open     func(*play.Scene)
	screen   play.Screen
	header   collide.Box // for the title
	title    *title
	painter  play.Painter
}

type card struct {
	scene              *play.Scene
	box, preview, text collide.Box
	demo               play.Game
	ticks              int
	failed             bool // the demo is left blank: opening the scene reports the cause
	picture            *ebiten.Image
	drawnAt            int
}

func newMenu(scenes []play.Scene, resumes func(*play.Scene) bool, open func(*play.Scene)) *menu {
	m := &menu{resumes: resumes, open: open}
	for i := range scenes {
		m.cards = append(m.cards, &card{scene: &scenes[i]})
	}
	return m
}

// highlight selects a scene's card.
func (m *menu) highlight(scene *play.Scene) {
	if i := slices.IndexFunc(m.cards, func(c *card) bool { return c.scene == scene }); i >= 0 {
		m.selected = i
	}
}

// Layout puts the cards in a row with their previews on top, or where they would be
// too narrow, in lists with their previews on the left. The title gets what is left.
func (m *menu) Layout(s play.Screen) {
	const narrowestInRow, narrowestInList, narrowestText, tallestInList, leastHeader = 130, 280, 110, 112, 70
	const lowestHeader = 28
	m.screen = s
	n, aspect := len(m.cards), play.Desktop().Width/play.Desktop().Height
	width := (s.Width-cardGap)/float64(n) - cardGap
	columns, height := n, (width-2*cardPadding)/aspect+2*cardPadding+cardTextHeight
	inList := width < narrowestInRow
	if inList {
		columns, height = max(int(s.Width/narrowestInList), 1), tallestInList
	}
	// A low window takes more columns, and then has no room for previews.
	for columns < n && s.Height-lowestHeader-cardGap < float64((n+columns-1)/columns)*(play.MinTarget+cardGap) {
		columns++
	}
	rows := (n + columns - 1) / columns
	var area collide.Box
	m.header, area = play.CutTop(s.Box(), max(s.Height-float64(rows)*(height+cardGap)-cardGap, min(leastHeader, s.Height/6, s.Height-cardGap-float64(rows)*(play.MinTarget+cardGap))))
	for i, box := range play.Grid(play.Inset(area, cardGap, cardGap), columns, rows, cardGap)[:n] {
		c, inside := m.cards[i], play.Inset(box, cardPadding, cardPadding)
		if c.box = box; inList {
			c.preview, c.text = play.CutLeft(inside, min(inside.Size().Y*aspect, inside.Size().X*0.45, inside.Size().X-cardGap-narrowestText))
			_, c.text = play.CutLeft(c.text, cardGap)
		} else {
			c.preview, c.text = play.CutTop(inside, min(inside.Size().X/aspect, inside.Size().Y*0.6))
			_, c.text = play.CutTop(play.Inset(c.text, 2, 0), cardPadding)
		}
		size := c.preview.Size()
		c.preview = play.Inset(c.preview, max(size.X-size.Y*aspect, 0)/2, max(size.Y-size.X/aspect, 0)/2)
	}
}

func (m *menu) Controls() []play.Control {
	return []play.Control{
		play.Bind(previous, m.screen.Say("Previous", ""), ebiten.KeyLeft, ebiten.KeyUp),
		play.Bind(next, m.screen.Say("Next", ""), ebiten.KeyRight, ebiten.KeyDown),
		play.Bind(choose, m.screen.Say("Play", ""), ebiten.KeyEnter, ebiten.KeySpace),
		play.Hint("Drop a picture", "on this window, to play on it"),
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
		if p := in.Pointer; (p.Moved || p.Pressed || p.Clicked()) && c.box.Contains(p.At) {
			m.selected, chosen = i, chosen || p.Clicked() && c.box.Contains(p.From)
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
	return m.title.update(in.Pointer, m.header)
}

// prepare does a little of the work of bringing each demo to its poster, and
// reports whether none was left. The menu responds meanwhile.
func (m *menu) prepare() bool {
	if m.title == nil {
		m.title = newTitle()
		return false
	}
	// Start them all first, so that each card soon has something to show.
	for _, waiting := range []func(*card) bool{
		func(c *card) bool { return c.demo == nil && !c.failed },
		func(c *card) bool { return !c.ready() && !c.failed },
	} {
		if i := slices.IndexFunc(m.cards, waiting); i >= 0 {
			m.cards[i].step()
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
		if c.demo, err = c.scene.Start(play.Setup{Seed: 1}); err == nil {
			c.demo.Layout(play.Desktop())
		}
	default:
		err = c.demo.Update(&play.Input{Demo: true})
		c.ticks++
	}
	c.failed = err != nil
}

func (m *menu) Draw(c play.Canvas) {
	if m.title != nil {
		m.title.draw(c, m.screen.Box(), m.header)
	}
	for i, card := range m.cards {
		edge, heading := play.Steel, play.White
		if i == m.selected {
			edge, heading = play.Amber, play.Amber
		}
		c.RoundBox(card.box.Translate(play.V(0, 4)), 10, play.Fade(play.Night, 0.45))
		c.RoundBox(card.box, 10, play.Slate)
		c.Box(card.preview, play.Night)
		if _, camera := c.Target(); card.demo != nil && !card.failed && card.preview.Size().Y >= 12 {
			m.refresh(card, card.preview.Size().Scale(camera.Zoom))
			c.Image(card.picture, card.preview)
		}
		if m.resumes(card.scene) {
			drawResume(c, card.preview)
		}
		c.Frame(card.box, 10, 2, edge)
		rest := c.Paragraph(card.scene.Title, card.text, play.Font{Size: 18, Color: heading, Bold: true})
		if font := (play.Font{Size: 13, Color: art.RGB(0xb9c4da)}); rest.Size().Y >= font.Height(len(font.Wrap(card.scene.Summary, rest.Size().X))) {
			c.Paragraph(card.scene.Summary, rest, font)
		}
	}
}

func drawResume(c play.Canvas, preview collide.Box) {
	if preview.Size().X < 64 {
		c.Disc(preview.Center(), 6, play.Amber)
		return
	}
	c.Tag("Resume", preview.Center(), play.Amber)
}

// refresh redraws a card's picture if its size has changed, or its demo is ready and has moved on.
func (m *menu) refresh(c *card, size collide.Vec) {
	bounds := image.Rect(0, 0, int(math.Ceil(size.X)), int(math.Ceil(size.Y)))
	if c.picture == nil || c.picture.Bounds() != bounds {
		c.picture = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	} else if c.drawnAt == c.ticks || !c.ready() {
		return
	}
	c.drawnAt = c.ticks
	c.picture.Fill(play.Night)
	m.painter.Paint(c.picture, ebitenview.Fit(play.Desktop().Rect(), bounds), c.demo.Draw)
}
