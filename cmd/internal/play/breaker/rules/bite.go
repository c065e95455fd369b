package rules

import (
	"image"
	"math/rand/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// MaxCombo is the most by which a run of bites multiplies their points.
const MaxCombo = 8

const (
	pixelsPerPoint = 20
	lifeBonus      = 1000 // for each life left at the end of a level

	bombRadius, finaleRadius = 44, 56
	fireRadius               = BallRadius + 4
	pushPerRadius            = 0.08 // pixels a tick, for the pieces near a crater
	finaleEvery              = 6    // ticks
)

// hit makes the crater of a ball that has met ground.
func (g *Game) hit(b *Ball, h terrain.Hit) error {
	kind, blast := Bit, terrain.Blast{Center: h.Pixel, Radius: g.bite, Power: 1}
	switch {
	case b.Seeking, g.Charge[Bombs] > 0:
		kind, blast.Radius, blast.Power, blast.Area = Exploded, bombRadius, 0, true
		if !b.Seeking {
			g.Charge[Bombs]--
		}
	case h.Material == Hard:
		kind, blast.Radius, blast.Power = Chipped, g.bite/2, 2
	}
	b.idle, b.Seeking, g.Combo = 0, false, min(g.Combo+1, MaxCombo)
	return g.blast(kind, blast)
}

func (g *Game) blast(kind Kind, b terrain.Blast) error {
	b.Debris = true
	report, err := g.Space.Blast(b, pushPerRadius*float64(b.Radius))
	if err != nil {
		return err
	}
	return g.collect(Event{Kind: kind, At: collide.VecFromPoint(b.Center), Radius: float64(b.Radius)}, report)
}

// burn carves the path that a fireball has just taken.
func (g *Game) burn(b *Ball, from collide.Vec) error {
	pixel := func(v collide.Vec) image.Point { return image.Pt(int(v.X), int(v.Y)) }
	report, err := g.Space.Carve(terrain.Carve{Shape: bitmap.Capsule(pixel(from), pixel(b.Position), fireRadius), Debris: true})
	if err != nil || report.Terrain.Removed == 0 {
		return err
	}
	b.idle, b.Seeking = 0, false
	return g.collect(Event{Kind: Burnt, At: b.Position, Radius: fireRadius}, report)
}

// collect scores what a cut took from the map, and the pieces that it cut off, which count double.
func (g *Game) collect(e Event, report crater.Report) error {
	change := report.Terrain
	points := func(pixels int) int { return (pixels/pixelsPerPoint + 1) * max(g.Combo, 1) }
	e.Piece, e.Points = change.Debris, points(change.Removed+3*change.RemovedOf(Hard))
	g.report(e)
	g.cleared += change.Removed
	for _, id := range islands(report) {
		body, err := g.tip(id, e.At)
		if err != nil {
			return err
		}
		island := body.Piece
		g.report(Event{Kind: Fell, At: island.Centroid, Piece: island, Points: points(2 * island.Area)})
		g.cleared += island.Area
	}
	if g.Cleared() >= g.headway+leastHeadway {
		g.headway, g.headwayAt = g.Cleared(), g.Ticks
	}
	g.release(e.At)
	return nil
}

// demolish runs a tick of the finale.
func (g *Game) demolish() error {
	if g.Ticks%finaleEvery != 0 {
		return nil
	}
	at, ok := g.anyGround(g.random)
	if !ok {
		g.Phase, g.Combo = Won, 0
		g.Score += lifeBonus * g.Lives
		return nil
	}
	return g.blast(Exploded, terrain.Blast{Center: at, Radius: finaleRadius, Area: true})
}

// anyGround returns a breakable pixel, most likely from where there are many.
func (g *Game) anyGround(random *rand.Rand) (image.Point, bool) {
	if g.cleared == g.total {
		return image.Point{}, false
	}
	for {
		if at, ok := g.Map.GroundBelow(random.IntN(Width), random.IntN(Skirt)*random.IntN(2), g.ground); ok {
			return at, true
		}
	}
}
