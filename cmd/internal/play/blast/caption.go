package blast

import (
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/blast/rules"
)

// A topic is what the player last did, which the caption explains.
type topic int

const (
	shotTopic topic = iota
	radiiTopic
	modeTopic
	overlayTopic
)

type caption struct {
	title, detail string
	color         color.NRGBA
}

func (g *game) captionFonts() (title, detail play.Font) {
	title, detail = play.Font{Size: 17, Align: play.Center, Bold: true}, play.Font{Size: 14, Color: play.Mist, Align: play.Center}
	if g.compact() {
		title.Size, detail.Size = 15, 13
	}
	return title, detail
}

func (g *game) drawCaption(c play.Canvas) {
	text := g.explain()
	title, detail := g.captionFonts()
	title.Color = text.color
	c.Paragraph(text.detail, c.Paragraph(text.title, g.caption, title), detail)
}

func (g *game) explain() caption {
	lab := g.lab
	switch {
	case lab.Step != rules.Live:
		return explainStep(lab)
	case g.topic == radiiTopic:
		return caption{"R and R2", "Ground inside R goes. Between R and R2, only the scraps that the blast cuts loose go. Beyond R2 nothing changes.", play.White}
	case g.topic == modeTopic && lab.Area:
		return caption{"Area mode", "The blast removes all ground inside R, joined or not, as a shell does.", play.White}
	case g.topic == modeTopic:
		return caption{"Connected mode", "The blast removes only the ground that is joined to the pixel nearest its centre, as a pick does.", play.White}
	case g.topic == overlayTopic && g.debug:
		return caption{"Debug overlay", "White lines are outlines, blue lines are surface normals, and yellow boxes are the area last changed.", play.White}
	case lab.Shots > 0 && lab.Miss() != rules.NoMiss:
		return explainMiss(lab.Miss())
	}
	title := g.screen.Say("Click", "Tap") + " either picture to blast both"
	switch {
	case lab.Shots == 1:
		title = "The same shot on both"
	case lab.Shots > 1:
		title = "The same " + count(lab.Shots, "shot") + " on both"
	}
	if lab.Shots > 0 && len(lab.TwoRadii.Crumbs) > 0 && lab.Last.Outer-lab.Last.Radius < rules.SafeGap {
		return caption{title, "With under " + count(rules.SafeGap, "pixel") + " between R and R2, the two-radius blast can leave crumbs too.", play.White}
	}
	steer := g.screen.Say("The wheel zooms; the right button or the arrow keys pan.", "Two fingers zoom and pan.")
	return caption{title, "A crumb (circled) is a speck that is hard to see but still stops a shot. " + steer, play.White}
}

func explainMiss(miss rules.Miss) caption {
	switch miss {
	case rules.OnlyRock:
		return caption{"Nothing went: that is rock", "Rock is indestructible, and there is no ground inside R. Aim at earth, wood or leaves.", play.Amber}
	case rules.RockNearest:
		return caption{"Rock stopped the two-radius blast", "In connected mode it starts at the nearest solid pixel, and that is rock. Area mode would remove the ground.", play.Amber}
	}
	return caption{"Nothing went: that is air", "There is nothing solid inside R. Aim at the ground.", play.Amber}
}

func explainStep(lab *rules.Lab) caption {
	pixels := func(m *bitmap.Mask) string { return count(m.Count(), "pixel") }
	s := lab.Stages
	var c caption
	switch lab.Step {
	case rules.Window:
		return caption{"Step 1 of 5: the window", "The blast reads only the square around R2, so its cost does not depend on the level.", play.White}
	case rules.Start:
		c = caption{"Step 2 of 5: the start", "In connected mode the blast starts from the ground nearest to its centre: " + pixels(s.Start) + ".", play.White}
		if lab.Last.Area {
			c.detail = "In area mode the blast starts from all the ground inside R: " + pixels(s.Start) + "."
		}
	case rules.Connected:
		c = caption{"Step 3 of 5: connected", "It finds the ground (blue) that is joined to the start inside the window: " + pixels(s.Connected) + ".", play.Blue}
	case rules.Kept:
		c = caption{"Step 4 of 5: kept", "What reaches past R2 without crossing R (green) is part of something bigger, and stays: " + pixels(s.Kept) + ".", play.Green}
	default:
		c = caption{"Step 5 of 5: removed", "The rest (red) goes: " + pixels(s.Removed) + ", with " + pixels(s.Crumbs) + " outside R (yellow) that a plain disc would leave.", play.Red}
	}
	if miss := lab.Miss(); miss != rules.NoMiss {
		c.detail, c.color = explainMiss(miss).detail, play.Amber
	}
	return c
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return play.Number(n) + " " + noun
}
