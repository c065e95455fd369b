package game

import (
	"cmp"
	"errors"
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const (
	// BlastRadius is that of a shell.
	BlastRadius = 17

	// RoundSteps is how long a round lasts, after which the level and the scores are as new.
	RoundSteps = 3 * 60 * 60

	reloadSteps, digSteps = 40, 5
)

// A world is the game as the server has it.
type world struct {
	space   *crater.Space
	fresh   *crater.Snapshot
	step    uint32
	players [Seats]player
}

// A player's walker and shells have its seat for their Tag, counted from 1.
type player struct {
	walker crater.WalkerID // stale while the player is away
	score  uint8
	busy   int // steps until it can dig or fire again
}

func newWorld() (*world, error) {
	space, err := newSpace()
	if err != nil {
		return nil, err
	}
	return &world{space: space, fresh: space.Snapshot()}, nil
}

func newWalker(seat int) move.Walker {
	x := [Seats]int{130, 502, 230, 402}[seat]
	return move.Walker{Body: image.Rect(x, 100, x+8, 114), StepUp: 4, StepDown: 4, AirControl: 0.25, Buoyancy: 1.3, Tag: seat + 1}
}

// steer is what an input does to the walker itself. A client predicts with it.
func steer(w *move.Walker, in Input) (pace float64) {
	if in.Jump {
		w.Jump(collide.Vec{Y: -3.75})
	}
	return 1.25 * float64(cmp.Compare(in.Walk, 0))
}

// play plays one step. A seat with no input has nobody in it.
func (g *world) play(inputs [Seats]*Input) (err error) {
	if g.step++; g.step%RoundSteps == 0 {
		g.players, err = [Seats]player{}, g.space.Restore(g.fresh)
	}
	for seat, in := range inputs {
		if in != nil {
			err = errors.Join(err, g.obey(seat, *in))
		} else {
			g.space.RemoveWalker(g.players[seat].walker)
		}
	}
	g.space.Step()
	for _, hit := range g.space.LastStep().BallHits {
		if g.space.RemoveBall(hit.Ball) {
			err = errors.Join(err, g.explode(hit.Point, int(hit.Tag)))
		}
	}
	return err
}

func (g *world) obey(seat int, in Input) (err error) {
	p := &g.players[seat]
	w, present := g.space.Walker(p.walker)
	if !present {
		p.walker, err = g.space.AddWalker(newWalker(seat))
		return err
	}
	if w.Body.Min.Y > Height {
		w = newWalker(seat)
	}
	pace := steer(&w, in)
	if err := cmp.Or(g.space.SetWalker(p.walker, w), g.space.Walk(p.walker, pace)); err != nil {
		return err
	}
	from := w.Box().Center()
	aim := collide.Vec{X: float64(in.AimX), Y: float64(in.AimY)}.Sub(from).Unit()
	switch p.busy = max(p.busy-1, 0); {
	case p.busy > 0:
	case in.Fire:
		p.busy = reloadSteps
		shell := move.Ball{Position: from, Velocity: aim.Scale(7), Radius: 2, StopOnHit: true}
		_, err = g.space.AddBall(crater.Ball{Ball: shell, Shooter: crater.Thing{Walker: p.walker}, Fuse: 600, Tag: uint64(w.Tag)})
	case in.Dig:
		p.busy = digSteps
		_, err = g.space.Carve(terrain.Carve{Shape: bitmap.Disc(from.Add(aim.Scale(6)).Pixel(), 9), Power: 3})
	}
	return err
}

// explode scores a point for each other player that the blast reaches.
func (g *world) explode(at collide.Vec, shooter int) error {
	for _, w := range g.space.Walkers() {
		if score := &g.players[shooter-1].score; w.Tag != shooter && (collide.Circle{Center: at, Radius: BlastRadius}).OverlapsBox(w.Box()) {
			*score = min(*score, 98) + 1
		}
	}
	_, err := g.space.Blast(terrain.Blast{Center: at.Pixel(), Radius: BlastRadius, Power: 3}, 4)
	return err
}
