package sandbox

import (
	"fmt"
	"slices"
	"time"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

// meanSteps is how many steps the meter averages. A browser's clock is too coarse to time just one.
const meanSteps = 20

// A meter keeps what the latest steps cost, oldest first.
type meter [100]time.Duration

func (m *meter) add(cost time.Duration) {
	copy(m[:], m[1:])
	m[len(m)-1] = cost
}

func (m *meter) mean() (sum time.Duration) {
	for _, cost := range m[len(m)-meanSteps:] {
		sum += cost
	}
	return sum / meanSteps
}

// drawMeter shows what a step costs, and what it has to move.
func (g *game) drawMeter(c play.Canvas) {
	const textWidth, graphWidth = 112, 100
	c.Box(g.meterBox, play.Night)
	first, second := play.CutTop(play.Inset(g.meterBox, 8, 0), meterLine)
	text, rest := play.CutLeft(first, textWidth)
	graph, _ := play.CutLeft(rest, graphWidth)
	g.meter.draw(c, play.Inset(graph, 0, 4))
	c.Text(fmt.Sprintf("Step %.3f ms", g.meter.mean().Seconds()*1000), play.V(text.Min.X, text.Center().Y), play.Font{Size: 13, Bold: true})

	space, font := g.world.Space, play.Font{Size: play.MinText, Color: play.Mist, Align: play.Right}
	load := fmt.Sprintf("%d of %d awake · %s pixels moving", g.world.Awake(), space.Len(), play.Number(space.Flowing()+space.ParticleCount()))
	at := play.V(first.Max.X, first.Center().Y)
	if second.Size().Y > 0 {
		font.Align, at = play.Left, play.V(second.Min.X, second.Center().Y-2)
	}
	c.Text(load, at, font)
}

// draw draws a bar for each step. The box is 2 ms high, or as high as the worst step.
func (m *meter) draw(c play.Canvas, box collide.Box) {
	const frame = time.Second / 60
	c.Box(box, play.Slate)
	scale, width := box.Size().Y/float64(max(slices.Max(m[:]), 2*time.Millisecond)), box.Size().X/float64(len(m))
	for i, cost := range m {
		height, col := max(float64(cost)*scale, 1), play.Green
		if cost > frame/2 {
			col = play.Amber
		}
		c.Box(play.B(box.Min.X+float64(i)*width, box.Max.Y-height, width, height), col)
	}
}
