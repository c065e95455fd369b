package crater

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/internal/sim"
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
	// listed has the zero Matter.
	Matter map[terrain.Material]Matter

	// Anchors say what holds the map's terrain up when it is cut. The zero value is
	// rock and the bottom row. A space drops every island, whatever their limits.
	Anchors terrain.Anchors

	// Filter chooses the map's materials that bodies meet. They float in a liquid that it
	// does not name, and push aside a powder that it hides.
	Filter terrain.Filter

	// OneWay lists the map's materials that are one-way platforms, as move.World.OneWay does.
	// To bodies they are solid.
	OneWay []terrain.Material

	// Substeps, from 1 to 64, is how many parts the solver cuts a step into. 0 means 8. Contacts
	// and joints are four times as stiff with twice as many, and the solver takes twice as long.
	Substeps int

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

	// Reactions and Decays turn materials into others in each step, up to 65,536 of each. Unlike
	// the other options, a wrong one is an error: see [New]. Package stock has a ready-made set.
	Reactions []Reaction
	Decays    []Decay
}

// Frictionless is the Matter.Friction of a material that has none. It also serves for Matter.Rolling.
const Frictionless = -1

// Matter is how a material behaves in a collision. Each field that is 0 has its default.
type Matter struct {
	// Friction, up to 100, is the tangent of the steepest slope on which a body stays. 0 means
	// 0.6, and [Frictionless] none. Two materials meet with the geometric mean of theirs. The Grip
	// of a walker of the space is multiplied by its ground's friction over 0.6.
	Friction float64

	// Bounce, from 0 to 1, is the fraction of the closing speed that an impact gives
	// back. Two materials meet with the greater of theirs. Nothing bounces at under
	// half a pixel a step.
	Bounce float64

	// Density is the mass of a pixel, from 0.001 to 1000. 0 means 1. A body floats in a liquid
	// that is denser than it is. A material that is given none sinks in a liquid that is given none.
	Density float64

	// Rolling, up to 1, is the tangent of the steepest slope on which a disc does not roll. On the
	// level, one at a speed v stops after about 0.75 v² / (Rolling × gravity). 0 means 0.006, and
	// [Frictionless] none. Two materials meet with the greater of theirs.
	Rolling float64

	// SurfaceSpeed, up to ±256 pixels a step, makes the material a conveyor belt for bodies and
	// walkers. Its surface runs clockwise, so with a positive speed a floor carries things to the right.
	SurfaceSpeed float64

	// Strength, up to 10^12, is the pull that one pixel of cross-section bears. It bears four
	// times that in compression. 0 is unlimited. docs/breaking.md has values to start from.
	Strength float64

	// Toughness, up to 10^12, is the energy that one pixel's length of crack takes, in a blow or a
	// blast. 0 never cracks. docs/breaking.md has values for both.
	Toughness float64

	// Viscosity, up to 10^6, is a liquid's kinematic viscosity, in square pixels a step. 0 is as
	// water, 0.3 suits oil, and 20 lava. It has no effect without gravity.
	Viscosity float64
}

// Debris says what [Space.Blast] throws and loosens. The zero value is nothing.
// docs/debris.md has the details.
type Debris struct {
	// Share, from 0 to 1, is the fraction of the pixels that a blast takes from the map
	// and from bodies that fly as a [Particle], at up to about the blast's push.
	Share float64

	// Splash, from 0 to 1, is the fraction that flies of the liquid within a blast's
	// radius, and of that which a fast body pushes to the surface.
	Splash float64

	// Powder names the powder that a static material crumbles to, when it flies or is
	// loosened. One that is not listed lands as itself, attached to the ground. An
	// entry that is not from a static material of the map to a powder is ignored.
	Powder map[terrain.Material]terrain.Material

	// Loosen is how far round its crater, from 0 to 256 pixels, a blast crumbles the
	// map's materials that are listed in Powder and that it could destroy.
	Loosen int
}

func (o *Options) rules() *sim.Rules {
	o, r := cmp.Or(o, new(Options)), sim.NewRules()
	r.Gravity = collide.Vec{X: clamp(o.Gravity.X, -sim.MaxGravity, sim.MaxGravity), Y: clamp(o.Gravity.Y, -sim.MaxGravity, sim.MaxGravity)}
	r.Filter, r.NoSleep, r.Substeps = o.Filter, o.NoSleep, min(max(cmp.Or(o.Substeps, r.Substeps), 1), solver.MaxSubsteps)
	r.SettleAfter, r.MaxBodies = min(max(o.SettleAfter, 0), math.MaxInt32), min(max(o.MaxBodies, 0), rigid.MaxBodies)
	r.OneWay = slices.Clone(o.OneWay)
	a := &o.Anchors
	r.Anchors = islands.Anchors{NoRock: a.NoRock, NoBottom: a.NoBottom, Top: a.Top, Left: a.Left, Right: a.Right}
	r.Anchors.Points = slices.DeleteFunc(slices.Clone(a.Points), func(p image.Point) bool { return !store.InRange(p) })
	for material, m := range o.Matter {
		r.HasDensity[material] = clamp(m.Density, -1, 1) != 0
		r.Strength[material], r.Toughness[material] = clamp(m.Strength, 0, sim.MaxStrength), clamp(m.Toughness, 0, sim.MaxToughness)
		r.Viscosity[material] = clamp(m.Viscosity, 0, sim.MaxViscosity)
		r.Matter[material] = rigid.Matter{
			Friction:     clampOr(m.Friction, 0, rigid.MaxFriction, sim.DefaultMatter.Friction),
			Bounce:       clamp(m.Bounce, 0, 1),
			Density:      clampOr(m.Density, sim.MinDensity, sim.MaxDensity, sim.DefaultMatter.Density),
			Rolling:      clampOr(m.Rolling, 0, rigid.MaxRolling, sim.DefaultMatter.Rolling),
			SurfaceSpeed: clamp(m.SurfaceSpeed, -solver.MaxSpeed, solver.MaxSpeed),
		}
	}
	r.Debris = sim.DebrisRules{Share: clamp(o.Debris.Share, 0, 1), Splash: clamp(o.Debris.Splash, 0, 1), Loosen: min(max(o.Debris.Loosen, 0), sim.MaxLoosen)}
	for from, to := range o.Debris.Powder {
		r.Debris.Powder[from] = to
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

// clampOr is clamp for a number whose 0 means a default.
func clampOr(v, low, high, otherwise float64) float64 {
	if math.IsNaN(v) || v == 0 {
		return otherwise
	}
	return clamp(v, low, high)
}
