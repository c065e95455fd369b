package rules

import (
	"slices"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
)

// bodiesNear returns the bodies at a point, and then those that are close enough for an anchor.
func bodiesNear(space *crater.Space, at collide.Vec) (ids []crater.ID) {
	for _, slack := range [...]float64{0.5, 3, 6} {
		for _, id := range space.AppendOverlapping(nil, collide.Circle{Center: at, Radius: slack}.Shape(), crater.Filter{}) {
			if id != 0 && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// joint returns what a pin or a rope would join. There is none unless that takes in a body.
func (s Stroke) joint(space *crater.Space) (j crater.Joint, ok bool) {
	if s.Tool == Pin {
		ids := append(bodiesNear(space, s.To), 0, 0)
		return crater.Joint{Kind: crater.Hinge, A: ids[1], B: ids[0], AtA: s.To, AtB: s.To}, ids[0] != 0
	}
	end := func(at collide.Vec) crater.ID {
		if p := at.Pixel(); space.Map().Solid(p.X, p.Y) {
			return 0
		}
		return append(bodiesNear(space, at), 0)[0]
	}
	j = crater.Joint{Kind: crater.Link, Rope: true, Collide: true, A: end(s.From), B: end(s.To), AtA: s.From, AtB: s.To}
	return j, j.A != j.B && s.To.Sub(s.From).Len() >= leastDrag
}

// cutTies removes the ropes that a slice crosses.
func (s Stroke) cutTies(space *crater.Space) {
	side := func(from, to, p collide.Vec) bool { return to.Sub(from).Cross(p.Sub(from)) > 0 }
	var cut []crater.JointID
	for id, j := range space.Joints() {
		if j.Kind == crater.Link && side(s.From, s.To, j.AtA) != side(s.From, s.To, j.AtB) && side(j.AtA, j.AtB, s.From) != side(j.AtA, j.AtB, s.To) {
			cut = append(cut, id)
		}
	}
	for _, id := range cut {
		space.Unjoin(id)
	}
}

// hold joins the hand to the point that it grips, for one step. It returns 0 once that point is gone.
func (s Stroke) hold(space *crater.Space) crater.JointID {
	const (
		leash    = 30  // pixels, which bounds the speed of a throw
		strength = 2.5 // the most that a step changes the body's speed
	)
	b, ok := space.Body(s.grip.body)
	if !ok {
		return 0
	}
	at := b.ToMap(s.grip.point)
	way := s.To.Sub(at)
	id, _ := space.Join(crater.Joint{
		Kind: crater.Drag, B: s.grip.body, AtA: at.Add(way.Scale(leash / max(way.Len(), leash))), AtB: at, Motor: crater.Motor{Max: strength * b.Mass},
	})
	return id
}

// carry moves the gripped body while time is stopped, with all that is joined to it.
// What is joined to the map stays.
func (s Stroke) carry(space *crater.Space) error {
	gripped, ok := space.Body(s.grip.body)
	if !ok {
		return nil
	}
	load := []crater.ID{s.grip.body}
	for i := 0; i < len(load); i++ {
		for _, j := range space.Joints() {
			for _, ends := range [...][2]crater.ID{{j.A, j.B}, {j.B, j.A}} {
				if ends[0] == load[i] && !slices.Contains(load, ends[1]) {
					load = append(load, ends[1])
				}
			}
		}
	}
	if slices.Contains(load, 0) {
		return nil
	}
	for _, id := range load {
		b, _ := space.Body(id)
		b.Position, b.Velocity, b.Spin = b.Position.Add(s.To.Sub(gripped.ToMap(s.grip.point))), collide.Vec{}, 0
		if err := space.Set(id, b); err != nil {
			return err
		}
	}
	return nil
}
