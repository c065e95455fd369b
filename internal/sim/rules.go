package sim

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/edit"
	"github.com/crater2d/crater/internal/ground/islands"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/physics/solver"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// The limits of the rules.
const (
	MaxGravity = 16
	MinDensity = 1e-3
	MaxDensity = 1e3
	MaxLoosen  = 256

	MaxStrength  = 1e12
	MaxToughness = 1e12
	MaxViscosity = 1e6
)

// DefaultMatter is that of a material that is given none.
var DefaultMatter = rigid.Matter{Friction: 0.6, Density: 1, Rolling: 0.006}

// Rules are a space's options, with their defaults and limits applied. They never change once they are sealed.
type Rules struct {
	rigid.Rules

	// HasDensity says which materials were given one.
	HasDensity [256]bool

	// By material, as in crater.Matter.
	Strength, Toughness, Viscosity [256]float64

	Filter                 terrain.Filter // the map's materials that bodies meet
	OneWay                 []terrain.Material
	Anchors                islands.Anchors
	SettleAfter, MaxBodies int
	Debris                 DebrisRules
	Chemistry              Chemistry

	// migrated says that they come from a save of format 1, where the same options gave other matter.
	migrated bool

	footholds               map[terrain.Material]move.Surface // for walkers
	belts                   *[256]float64                     // each material's SurfaceSpeed, or nil if none has one
	density                 [256]float64
	hash, hashWithoutMatter uint64
}

// DebrisRules say what a blast throws and loosens.
type DebrisRules struct {
	Share, Splash float64
	Loosen        int
	Powder        [256]terrain.Material // Air for a material that does not crumble
}

// NewRules returns the default rules, to be changed and then sealed.
func NewRules() *Rules {
	r := new(Rules)
	r.Substeps = solver.DefaultSubsteps
	for m := range r.Matter {
		r.Matter[m] = DefaultMatter
	}
	return r
}

// Seal completes the rules for a map, and drops what makes no sense on that.
func (r *Rules) Seal(m *terrain.Map) *Rules {
	materials := edit.Of(m).Store().Rules
	for i := range r.Matter {
		r.density[i] = r.Matter[i].Density
		from, to := store.Material(i), store.Material(r.Debris.Powder[i])
		if from == store.Air || !materials.Defines(from) || !materials.Static.Sees(from) || !materials.Powder.Sees(to) {
			r.Debris.Powder[i] = terrain.Air
		}
	}
	r.sealGround()
	var c coder.Coder
	r.codeGeneral(&c)
	r.codeOneWay(&c)
	r.Chemistry.hashInto(&c)
	r.hashWithoutMatter = c.Hash
	r.codeMatter(&c)
	r.hash = c.Hash
	return r
}

// sealGround completes what walkers need to know of the materials.
func (r *Rules) sealGround() {
	slices.Sort(r.OneWay)
	r.OneWay, r.footholds = slices.Clip(slices.Compact(r.OneWay)), map[terrain.Material]move.Surface{}
	r.belts = nil
	for m := range r.Matter {
		if speed := r.Matter[m].SurfaceSpeed; speed != 0 {
			if r.belts == nil {
				r.belts = new([256]float64)
			}
			r.belts[m] = speed
		}
		if friction := r.Matter[m].Friction; friction != DefaultMatter.Friction {
			r.footholds[terrain.Material(m)] = move.Surface{FrictionScale: cmp.Or(move.Scale(friction/DefaultMatter.Friction), move.None)}
		}
	}
}

// timed reports whether the rules need to know how long a body has slept.
func (r *Rules) timed() bool { return r.SettleAfter > 0 || r.MaxBodies > 0 }

// admits reports whether a space with these rules may take on a state with others.
func (r *Rules) admits(o *Rules) bool {
	return r.hash == o.hash || (r.migrated || o.migrated) && r.hashWithoutMatter == o.hashWithoutMatter
}

func (r *Rules) code(c *coder.Coder) {
	r.codeGeneral(c)
	r.codeMatter(c)
	c.Flag(&r.migrated)
	r.codeOneWay(c)
}

func (r *Rules) codeOneWay(c *coder.Coder) {
	for i := range c.Each(len(r.OneWay), 256) {
		coder.Bits(c, coder.Entry(&r.OneWay, i))
	}
}

func (r *Rules) codeGeneral(c *coder.Coder) {
	c.Vec(&r.Gravity, MaxGravity)
	coder.Int(c, &r.Substeps, 1, solver.MaxSubsteps)
	r.codeSwitches(c)
	r.codeAnchorPoints(c)
	r.Debris.code(c)
}

func (r *Rules) codeSwitches(c *coder.Coder) {
	var hidden [4]uint64
	for m := 1; m < 256; m++ {
		if !r.Filter.Sees(terrain.Material(m)) {
			hidden[m/64] |= 1 << (m % 64)
		}
	}
	for i, word := range hidden {
		for bit := range grid.Bits(c.Word(word)) {
			if c.Reading() {
				store.FilterOf(&r.Filter).Hide(store.Material(64*i + bit))
			}
		}
	}
	a := &r.Anchors
	for _, flag := range [...]*bool{&r.NoSleep, &a.NoRock, &a.NoBottom, &a.Top, &a.Left, &a.Right} {
		c.Flag(flag)
	}
	coder.Int(c, &r.SettleAfter, 0, math.MaxInt32)
	coder.Int(c, &r.MaxBodies, 0, rigid.MaxBodies)
}

func (r *Rules) codeAnchorPoints(c *coder.Coder) {
	for i := range c.Each(len(r.Anchors.Points), math.MaxInt32) {
		codePoint(c, coder.Entry(&r.Anchors.Points, i))
	}
}

func codePoint(c *coder.Coder, p *image.Point) {
	coder.Int(c, &p.X, -2*geom.MaxCoordinate, 2*geom.MaxCoordinate)
	coder.Int(c, &p.Y, -2*geom.MaxCoordinate, 2*geom.MaxCoordinate)
}

// eachListed codes a list of the materials that pass a test, and yields each for its fields to follow it.
func eachListed(c *coder.Coder, listed func(m int) bool) iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		var materials []uint8
		for m := range 256 {
			if !c.Reading() && listed(m) {
				materials = append(materials, uint8(m))
			}
		}
		for i := range c.Each(len(materials), 256) {
			m := coder.Entry(&materials, i)
			if coder.Bits(c, m); !yield(*m) {
				return
			}
		}
	}
}

func (r *Rules) codeMatter(c *coder.Coder) {
	given := func(m int) bool {
		return r.Matter[m] != DefaultMatter || r.HasDensity[m] || r.Strength[m]+r.Toughness[m]+r.Viscosity[m] > 0
	}
	for m := range eachListed(c, given) {
		codeBasicMatter(c, &r.Matter[m])
		c.Flag(&r.HasDensity[m])
		c.Between(&r.Matter[m].Rolling, 0, rigid.MaxRolling)
		c.Float(&r.Matter[m].SurfaceSpeed, solver.MaxSpeed)
		c.Between(&r.Strength[m], 0, MaxStrength)
		c.Between(&r.Toughness[m], 0, MaxToughness)
		c.Between(&r.Viscosity[m], 0, MaxViscosity)
	}
}

func codeBasicMatter(c *coder.Coder, m *rigid.Matter) {
	c.Between(&m.Friction, 0, rigid.MaxFriction)
	c.Between(&m.Bounce, 0, 1)
	c.Between(&m.Density, MinDensity, MaxDensity)
}

func (r *DebrisRules) code(c *coder.Coder) {
	c.Between(&r.Share, 0, 1)
	c.Between(&r.Splash, 0, 1)
	coder.Int(c, &r.Loosen, 0, MaxLoosen)
	for m := range eachListed(c, func(m int) bool { return r.Powder[m] != terrain.Air }) {
		coder.Bits(c, &r.Powder[m])
	}
}
