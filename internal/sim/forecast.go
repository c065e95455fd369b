package sim

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
)

// A Forecast is where a walker will be after some steps, and how much of the way bodies will have carried it.
type Forecast struct {
	Walker move.Walker
	Stride move.Stride

	ride collide.Vec

	// As it started: the body that it stood on, its foot in that and in the map, and what carried it.
	ground        ID
	onBody, onMap collide.Vec
	carried       collide.Vec
}

// PredictWalker steps a copy of a walker that exists, among bodies that keep their velocities and walkers that stand still.
func (s *Space) PredictWalker(id WalkerID, steps int, steer func(step int, w *move.Walker) float64) Forecast {
	w := s.Walker(id)
	f := Forecast{Walker: w.Walker, Stride: w.Stride, onMap: w.foot(), carried: w.Carried}
	if b := s.bodies.Body(w.ground); b != nil && w.Grounded {
		f.ground, f.onBody = b.ID, b.ToLocal(f.onMap)
	}
	ahead, world := &coasting{bodySource: bodySource{s}}, s.World()
	world.Surfaces = s.rules.footholds
	var guide solids.Guide
	*solids.Of(&world.Bodies) = solids.NewSet(ahead).WithBelts(s.rules.belts).Guided(&guide)
	var others []*Walker
	var rope *move.Rope
	if held := s.Rope(Thing{Walker: id}); held != nil {
		copied := *held
		rope = &copied
	}
	for step := range steps {
		k, pace := f.Walker, w.Pace
		if steer != nil {
			pace = tameSpeed(steer(step, &k))
		}
		if CheckWalker(&k) != nil || math.IsNaN(pace) {
			break
		}
		k = tamed(k)
		reach := 2*geom.Length(k.Velocity.Add(k.Carried)) + math.Abs(pace) + float64(min(k.StepUp, k.Body.Dy())) + 8
		others = s.standRound(&world, others[:0], id, geom.Grow(k.Box(), reach))
		tag, mass := k.Tag, k.Mass
		ahead.steps, guide, k.Tag = float64(step+1), solids.Guide{}, solids.SteppingTag
		if rope != nil && rope.Attached() {
			k.Mass = w.mass()
			f.Stride = rope.StepWalker(&world, &k, pace)
		} else {
			f.Stride = k.Step(&world, pace)
		}
		k.Tag, k.Mass = tag, mass
		f.Walker, f.ride = tamed(k), f.ride.Add(k.Carried)
		for _, t := range [...]*move.Touch{&f.Stride.Ground, &f.Stride.Ceiling, &f.Stride.Left, &f.Stride.Right} {
			if t.Met && t.Obstacle >= 0 {
				t.Walker, t.Obstacle = others[t.Obstacle].ID, -1
			}
		}
	}
	return f
}

// standRound makes obstacles of the other walkers in an area, and lists those, in order of ID.
func (s *Space) standRound(world *move.World, others []*Walker, id WalkerID, area collide.Box) []*Walker {
	s.walkers.near(area, func(w *Walker) {
		if w.ID != id {
			others = append(others, w)
		}
	})
	slices.SortFunc(others, func(a, b *Walker) int { return cmp.Compare(a.ID, b.ID) })
	world.Obstacles = world.Obstacles[:0]
	for _, w := range others {
		world.Obstacles = append(world.Obstacles, move.Obstacle{Box: w.Box(), Tag: solids.StandingTag, Layers: w.Layers, Ignore: w.Ignore})
	}
	return others
}

// BoxOf returns a walker's box without the way that bodies will have carried it since the moment that the space shows.
func (s *Space) BoxOf(f *Forecast) collide.Box {
	back := f.carried.Scale(-s.behind)
	if b := s.bodies.Body(f.ground); b != nil {
		back = b.ToMap(f.onBody).Sub(f.onMap)
	}
	if back = back.Sub(f.ride); f.Walker.Carried.X != 0 {
		back.X += f.Walker.Remainder.X // or it would shiver on a body that moves by parts of a pixel
	}
	return f.Walker.Box().Translate(back)
}

// coasting is the bodies as they will be after some steps at their present velocities. Nothing pushes them.
type coasting struct {
	bodySource
	steps float64
}

func (c *coasting) moved(b *rigid.Body) rigid.Body {
	moved := *b
	moved.Pose.Origin, moved.Delta, moved.Turn = b.Pose.Origin.Add(b.Velocity.Scale(c.steps)), b.Velocity, b.Spin
	if b.Spin != 0 {
		moved.Pose.Axis = b.Pose.Rotate(collide.NewRotation(float64(b.Spin * c.steps)).Axes()[0])
	}
	return moved
}

// near visits the bodies that may touch an area in the latest of the steps, but for fast ones from far off.
func (c *coasting) near(area collide.Box, visit func(*rigid.Body)) {
	const fastest, jut = 8, 1
	c.bodies.Near(geom.Grow(area, float64(fastest*c.steps)), func(b *rigid.Body) {
		if geom.Grow(area, b.Shape.Figure.Radius+jut+geom.Length(b.Velocity)).Contains(b.Pose.Origin.Add(b.Velocity.Scale(c.steps))) {
			visit(b)
		}
	})
}

func (c *coasting) Next(area collide.Box, after ID) (solids.Solid, bool) {
	var next ID
	c.near(area, func(b *rigid.Body) {
		if b.ID > after && (next == 0 || b.ID < next) {
			next = b.ID
		}
	})
	return c.Body(next)
}

func (c *coasting) Body(id ID) (solids.Solid, bool) {
	b := c.bodies.Body(id)
	if b == nil {
		return solids.Solid{}, false
	}
	moved := c.moved(b)
	return solidOf(&moved)
}

func (c *coasting) Covers(x, y int) (covers bool) {
	c.near(collide.BoxFromRect(geom.PixelRect(image.Pt(x, y))), func(b *rigid.Body) {
		moved := c.moved(b)
		at := moved.ToLocal(geom.Middle(image.Pt(x, y))).Pixel()
		covers = covers || SpriteOf(b).Material(at.X, at.Y) != store.Air
	})
	return covers
}

func (*coasting) ApplyImpulse(ID, collide.Vec, collide.Vec) {}

func (*coasting) ApplyWeight(ID, collide.Vec, collide.Vec) {}
