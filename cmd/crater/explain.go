package main

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/terrain"
)

const (
	maxExplained = 10
	panelSize    = 309 // three times the default blast's window

	titleHeight = 2*margin + 2*lineHeight
	cellWidth   = panelSize + margin
	cellHeight  = 30 + panelSize + 2*lineHeight + margin + 4
	sheetHeight = titleHeight + 2*cellHeight
)

// An explanation is a figure with a sheet of six panels for each blast.
type explanation struct{ *figure }

func newExplanation(blasts int) *explanation {
	return &explanation{newFigure(margin+3*cellWidth, blasts*sheetHeight)}
}

// A tint colours the pixels of a mask.
type tint struct {
	mask  *bitmap.Mask
	color color.NRGBA
}

// add draws on the given sheet what b would do to m.
func (e *explanation) add(sheet int, m *terrain.Map, b terrain.Blast) error {
	s, err := m.Stages(b)
	if err != nil {
		return err
	}
	after := m.Snapshot().Map()
	if _, err := after.Blast(b); err != nil {
		return err
	}
	mode, start := "connected mode", "The nearest solid pixels, unless rock"
	if b.Area {
		mode, start = "area mode", "All ground inside R"
	}
	title := fmt.Sprintf("Blast at %d,%d: %s, %d-connectivity", b.Center.X, b.Center.Y, mode, neighbours(m))
	if b.Power > 0 {
		title += fmt.Sprint(", power ", b.Power)
	}
	window, beyond := "Nothing outside it is read.", "Loose scraps"
	if b.Thickness > 1 {
		title += fmt.Sprint(", thickness ", b.Thickness)
		window, beyond = "Only trimming reads beyond it.", "Loose or thin"
	}
	top := image.Pt(margin, sheet*sheetHeight)
	e.text(top.Add(image.Pt(0, margin+lineHeight)), e.heading, inkColor, title)
	p := top.Add(image.Pt(0, margin+2*lineHeight+4))
	p = e.text(p, e.body, quietColor, fmt.Sprintf("Circles: R = %d and R2 = %d", b.Radius, s.Outer)).Add(image.Pt(2*margin, 0))
	e.key(e.key(p, groundColor, "ground"), rockColor, "rock to this blast")

	count := func(mask *bitmap.Mask) string { return plural(mask.Count(), "pixel") }
	v := newView(m, b, s)
	for i, panel := range []struct {
		title, caption string
		picture        *terrain.Map // nil shows materials
		tints          []tint
	}{
		{"1  Window", "The square that reaches R2 + 1.\n" + window, m, nil},
		{"2  Start", start + ":\n" + count(s.Start) + ".", nil, []tint{{s.Start, joinedColor}}},
		{"3  Connected", "Ground joined to the start:\n" + count(s.Connected) + ".", nil, []tint{{s.Connected, joinedColor}}},
		{"4  Kept", "What reaches past R2 without\ncrossing R: " + count(s.Kept) + ".", nil, []tint{{s.Kept, keptColor}}},
		{"5  Removed", "The rest: " + count(s.Removed) + ".\n" + beyond + " beyond R, in yellow: " + fmt.Sprint(s.Crumbs.Count(), "."),
			nil, []tint{{s.Removed, removedColor}, {s.Crumbs, markColor}}},
		{"Result", "The level after the blast.", after, nil},
	} {
		corner := top.Add(image.Pt(i%3*cellWidth, titleHeight+i/3*cellHeight))
		e.text(corner.Add(image.Pt(0, lineHeight)), e.heading, inkColor, panel.title)
		frame := image.Rect(0, 30, panelSize, 30+panelSize).Add(corner)
		if panel.picture != nil {
			v.draw(e.figure, frame, pictureColors(panel.picture, v.area))
		} else {
			v.draw(e.figure, frame, stageColors(m, b.Power, panel.tints))
		}
		if panel.picture != after {
			v.drawRadii(e.figure, frame, panel.picture == m)
		}
		if len(panel.tints) > 0 && panel.tints[0].mask == s.Start && !b.Area {
			for p := range s.Start.Points() {
				v.circle(e.figure, frame, p, v.scale()/2+7, 2, joinedColor)
			}
		}
		for row, line := range strings.Split(panel.caption, "\n") {
			e.text(image.Pt(frame.Min.X, frame.Max.Y+(row+1)*lineHeight), e.body, quietColor, line)
		}
	}
	return nil
}

func neighbours(m *terrain.Map) int {
	if m.Connectivity() == bitmap.Four {
		return 4
	}
	return 8
}

func stageColors(m *terrain.Map, power int, tints []tint) func(x, y int) color.NRGBA {
	ground := m.Destructible(power)
	return func(x, y int) color.NRGBA {
		c := airColor
		if material := m.Material(x, y); m.Sees(ground, material) {
			c = groundColor
		} else if material != terrain.Air {
			c = rockColor
		}
		for _, t := range tints {
			if t.mask.Get(x, y) {
				c = t.color
			}
		}
		return c
	}
}

func pictureColors(m *terrain.Map, area image.Rectangle) func(x, y int) color.NRGBA {
	picture := newBandedPicture(m, area.Intersect(m.Bounds()), 1) // A panel shows only a few hundred rows.
	return func(x, y int) color.NRGBA {
		c := picture.NRGBAAt(x, y)
		return art.Mix(skyColor, color.NRGBA{c.R, c.G, c.B, 255}, float64(c.A)/255)
	}
}

// A view fits a square of the level into a panel, at a whole zoom if it can.
type view struct {
	area   image.Rectangle
	size   int // of the square in the panel
	centre image.Point
	radii  [2]int
}

func newView(m *terrain.Map, b terrain.Blast, s terrain.Stages) view {
	middle, reach := b.Center, s.Outer+1
	if whole := m.Bounds().Size(); reach > max(whole.X, whole.Y) { // The level would be a dot.
		middle, reach = whole.Div(2), max(whole.X, whole.Y)/2+1
	}
	v := view{image.Rect(-reach, -reach, reach+1, reach+1).Add(middle), panelSize, b.Center, [2]int{b.Radius, s.Outer}}
	if side := v.area.Dx(); side <= panelSize/2 {
		v.size -= panelSize % side
	}
	return v
}

func (v view) scale() float64 { return float64(v.size) / float64(v.area.Dx()) }

// within centres the view in a panel's frame.
func (v view) within(frame image.Rectangle) image.Rectangle {
	return image.Rect(0, 0, v.size, v.size).Add(frame.Min).Add(image.Pt(1, 1).Mul((panelSize - v.size) / 2))
}

func (v view) draw(f *figure, frame image.Rectangle, colorAt func(x, y int) color.NRGBA) {
	r := v.within(frame)
	offset := func(i int) int { return int((float64(i) + 0.5) / v.scale()) }
	for y := range v.size {
		for x := range v.size {
			f.SetRGBA(r.Min.X+x, r.Min.Y+y, color.RGBA(colorAt(v.area.Min.X+offset(x), v.area.Min.Y+offset(y))))
		}
	}
}

func (v view) drawRadii(f *figure, frame image.Rectangle, labelled bool) {
	v.circle(f, frame, v.centre, 0.8, 2, inkColor)
	for i, name := range []string{"R", "R2"} {
		radius := (float64(v.radii[i]) + 0.5) * v.scale()
		v.circle(f, frame, v.centre, radius, 1.3, color.NRGBA{255, 255, 255, 210})
		// The labels sit on opposite sides, as the circles may coincide.
		x, y := v.place(frame, v.centre)
		reach := radius * 0.707
		label := image.Rect(-12, -10, 12, 10).Add(image.Pt(int(x+float64(2*i-1)*reach), int(y-reach)))
		if labelled && label.In(frame) {
			f.fill(label, pageColor)
			f.text(label.Min.Add(image.Pt(7-5*i, 15)), f.body, inkColor, name)
		}
	}
}

// place returns where the middle of a pixel of the level is drawn.
func (v view) place(frame image.Rectangle, p image.Point) (x, y float64) {
	corner, p := v.within(frame).Min, p.Sub(v.area.Min)
	limit := func(n float64) float64 { return max(-1<<29, min(1<<29, n)) }
	return limit(float64(corner.X) + (float64(p.X)+0.5)*v.scale()), limit(float64(corner.Y) + (float64(p.Y)+0.5)*v.scale())
}

func (v view) circle(f *figure, frame image.Rectangle, p image.Point, radius, thickness float64, c color.NRGBA) {
	if x, y := v.place(frame, p); radius < 1<<20 {
		f.ring(v.within(frame), x, y, radius, thickness, c)
	}
}
