//go:build cgo

package main

import (
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bench/internal/b2world"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/outline"
	"github.com/crater2d/crater/terrain"
)

func init() {
	pilePeer.name, pilePeer.build = "Box2D 2.4, convex parts", box2dPile
	newLiftPeer = box2dLift
}

const box2dTolerance = 1

func box2dPile(m *terrain.Map, rocks []crater.Body) (pileRun, error) {
	w := b2world.New()
	w.Follow(outline.NewTracker(m, terrain.Filter{}, box2dTolerance))
	var bodies []b2world.Body
	for _, rock := range rocks {
		body, err := w.AddBody(outline.ConvexParts(rock.Piece.Mask, m.Connectivity(), box2dTolerance), rock.Position)
		if err != nil {
			return pileRun{}, err
		}
		axis := rock.Rotation.Axes()[0]
		body.Place(rock.Position, math.Atan2(axis.Y, axis.X))
		bodies = append(bodies, body)
	}
	w.KeepAwake(scenes.Gravity.Y, 0.6)
	ys := func() (ys []float64) {
		for _, body := range bodies {
			ys = append(ys, body.State().Center.Y)
		}
		return ys
	}
	return pileRun{run: w.Step, ys: ys, free: w.Close}, nil
}

func box2dLift(m *terrain.Map) liftPeer {
	w, tracker := b2world.New(), outline.NewTracker(m, terrain.Filter{}, box2dTolerance)
	w.Follow(tracker)
	w.Step(1)
	return liftPeer{free: w.Close, step: func() { w.Step(1) }, blast: func(b terrain.Blast) (made int) {
		must(m.Blast(b))
		for _, island := range m.Islands(terrain.Anchors{}) {
			must(m.Detach(island))
			// Box2D may weld a point of a sliver, which does not matter to the time.
			center := island.Centroid.Pixel()
			island.Mask.Shift(center.Mul(-1))
			_, _ = w.AddBody(outline.ConvexParts(island.Mask, m.Connectivity(), box2dTolerance), collide.VecFromPoint(center))
			made++
		}
		w.Follow(tracker)
		return made
	}}
}
