package rules

import (
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
)

// islands returns the bodies that a cut took off the map. They follow the parts of bodies that it split.
func islands(report crater.Report) []crater.ID {
	made := report.Made
	for _, cut := range report.Cut {
		made = made[max(len(cut.Parts)-1, 0):]
	}
	return made
}

// tip turns a new piece away from the cut, as it would have sagged about its last hold.
func (g *Game) tip(id crater.ID, cut collide.Vec) (crater.Body, error) {
	piece, _ := g.Space.Body(id)
	piece.Spin += math.Copysign(0.5, piece.Position.X-cut.X) / (6 + math.Sqrt(float64(piece.Piece.Area)))
	return piece, g.Space.Set(id, piece)
}

// tumble moves the pieces. They have been scored and balls pass through them, so one
// that comes to rest shatters, lest it be taken for ground.
func (g *Game) tumble() error {
	g.Space.Step()
	for id, b := range g.Space.Bodies() {
		if !b.Asleep {
			continue
		}
		placed, err := b.Piece.Rotate(b.Rotation, b.Center, b.Position)
		if err != nil {
			return err
		}
		g.Space.Remove(id)
		g.report(Event{Kind: Shattered, At: b.Position, Piece: placed})
	}
	return nil
}
