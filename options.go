package crater

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// Options set up a [Space]. Nil and the zero value give one with no gravity, in
// which every island becomes a body and stays one.
//
// A number outside its range is moved to the nearest end of it, and NaN counts as 0.
type Options struct {
	// Gravity is in pixels a step squared, up to 16 on each axis. At 60 steps a
	// second, 0.15 downwards suits a level seen whole.
	Gravity collide.Vec

	// Matter says how materials behave, in bodies and in the map. One that is not
	// listed has friction 0.6, no bounce and density 1.
	Matter map[terrain.Material]Matter

	// Anchors say what holds the map's terrain up when it is cut. The zero value is
	// rock and the bottom row. Islands past their limits stay in the map.
	Anchors terrain.Anchors

	// Filter chooses the map's materials that bodies meet. They float in a liquid that it
	// does not name, and push aside a powder that it hides.
	Filter terrain.Filter

	// NoSleep keeps simulating bodies that have come to rest.
	NoSleep bool

	// SettleAfter turns a body back into terrain once it has slept on the map for
	// that many steps. 0 means never.
	SettleAfter int

	// MaxBodies is the most bodies that a step leaves. Past it, those that have
	// slept longest are settled, and then the smallest are removed, though never a
	// kinematic one. 0 means no cap. A space holds at most 2^20 in any case.
	MaxBodies int

	// Debris makes blasts throw pixels and loosen the ground, and liquid splash.
	Debris Debris
}

// Matter is how a material behaves in a collision. The zero value is frictionless,
// unlike a material that Options.Matter does not list. To change only the density,
// write {Friction: 0.6, Density: d}.
type Matter struct {
	// Friction, from 0 to 100, is the tangent of the steepest slope on which a body
	// stays. Two materials meet with the geometric mean of theirs.
	Friction float64

	// Bounce, from 0 to 1, is the fraction of the closing speed that an impact gives
	// back. Two materials meet with the greater of theirs. Nothing bounces at under
	// half a pixel a step.
	Bounce float64

	// Density is the mass of a pixel, from 0.001 to 1000. 0 means 1. A body floats
	// in a liquid that is denser than it is.
	Density float64
}

const (
	maxGravity = 16
	minDensity = 1e-3
	maxDensity = 1e3
)

var defaultMatter = rigid.Matter{Friction: 0.6, Density: 1}

// rules are Options with their defaults and limits applied. They never change.
type rules struct {
	rigid.Rules
	anchors                terrain.Anchors
	settleAfter, maxBodies int
	debris                 debrisRules
}

// timed reports whether the rules need to know how long a body has slept.
func (r *rules) timed() bool { return r.settleAfter > 0 || r.maxBodies > 0 }

func newRules(o *Options, m *store.Rules) *rules {
	o = cmp.Or(o, new(Options))
	r := &rules{anchors: o.Anchors, settleAfter: min(max(o.SettleAfter, 0), math.MaxInt32), maxBodies: min(max(o.MaxBodies, 0), rigid.MaxBodies)}
	r.anchors.MaxIslands = min(max(o.Anchors.MaxIslands, -1), math.MaxInt32)
	r.anchors.Points = slices.DeleteFunc(slices.Clone(o.Anchors.Points), func(p image.Point) bool { return !inRange(collide.VecFromPoint(p)) })
	r.Filter, r.NoSleep, r.debris = o.Filter, o.NoSleep, newDebrisRules(&o.Debris, m)
	r.Gravity = collide.Vec{X: clamp(o.Gravity.X, -maxGravity, maxGravity), Y: clamp(o.Gravity.Y, -maxGravity, maxGravity)}
	for material := range r.Matter {
		r.Matter[material] = defaultMatter
	}
	for material, matter := range o.Matter {
		r.Matter[material] = rigid.Matter{
			Friction: clamp(matter.Friction, 0, rigid.MaxFriction),
			Bounce:   clamp(matter.Bounce, 0, 1),
			Density:  clamp(cmp.Or(clamp(matter.Density, -1, maxDensity), 1), minDensity, maxDensity),
		}
	}
	return r
}

// clamp takes NaN and −0 for 0.
func clamp(v, low, high float64) float64 {
	if math.IsNaN(v) || v == 0 {
		v = 0
	}
	return min(max(v, low), high)
}
