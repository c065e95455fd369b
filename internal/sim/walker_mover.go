package sim

import (
	"image"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/matter/grain"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/internal/sim/sprite"
	"github.com/crater2d/crater/internal/solids"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// Each walker has a mover among the bodies, which is all that they feel of it. The controller
// decides where the walker is, and the solver how it and the bodies change each other's speeds.
// This file keeps the mover with its walker, and tells the solver what holds it.

const (
	// A walker pushes and bears with a force of strength times its mass, or of strongWeights times its
	// weight if that is more. Bodies of up to heavyRatio times its mass in all are borne, however they fall.
	strength, strongWeights, heavyRatio = 0.5, 10.0 / 3, 3

	// leaning is the part of its strength with which it resists another walker, unless it pushes back.
	leaning = 0.25

	// tread is the friction of its soles when it walks on a body, which keeps it from kicking that away.
	tread = 0.6

	// A mover that touches something keeps to its own path within leash pixels of its walker,
	// as each jump to a whole pixel would open or overlap its contacts.
	leash = 1.5

	// A walker stands on any pixel under its soles, where an outline may have only a steep face, or a gap.
	// So its legs too hold its mover up, once that has sunk by deepestSag.
	deepestSag = 1.2

	// A walker that has been squeezed for endurance steps gives way, until the count reaches recovery.
	endurance, recovery = 3, 20
)

// footing is what a walker's step leaves for its mover's next.
type footing struct {
	ground   ID      // the body or the mover that it stands on, or 0
	drive    float64 // the speed of its legs, and of a conveyor belt under them
	pushing  bool
	leanedOn bool // by another walker
	trapped  bool // it is crushed, wedged among bodies or in a crushed walker
	strain   int  // steps of being squeezed, and then of giving way
	bracing  rigid.Bracing
}

// moverShape returns the shape of a walker's mover.
func (s *Space) moverShape(w *Walker) *rigid.Shape {
	r, recent := image.Rectangle{Max: w.Body.Size()}, &s.walkers.shapes
	var box *rigid.Shape
	for _, shape := range recent {
		if shape != nil && spriteOf(shape).Bounds() == r {
			if box = shape; shape.Mass == w.mass() {
				return shape
			}
		}
	}
	if box == nil {
		mask := bitmap.New(r)
		_ = mask.Fill(bitmap.Rect(r)) // it fails only for a shape that is out of range
		box = s.newShape(sprite.New(&terrain.Piece{Mask: mask, Area: r.Dx() * r.Dy(), Materials: []terrain.Material{terrain.Ground}}, s.pixels.Rules))
	}
	copy(recent[1:], recent[:])
	recent[0] = asMover(box, w.mass())
	return recent[0]
}

func asMover(box *rigid.Shape, mass float64) *rigid.Shape {
	shape := *box
	shape.Mover, shape.Mass, shape.Inertia = true, mass, mass
	setFigure(&shape, box.Figure)
	shape.Digest = mix.In(shape.Digest, math.Float64bits(mass))
	return &shape
}

func (w *Walker) onMap() bool { return w.Grounded && w.ground == 0 }

// gravityScale returns what buoyancy leaves of its weight, with a fraction of it under liquid.
func (w *Walker) gravityScale(submerged float64) float64 {
	return max(1-float64(max(w.Buoyancy, 0)*submerged), -rigid.MaxGravityScale)
}

// placing returns where a walker's mover is, and how it moves, when nothing has touched it.
func (w *Walker) placing() rigid.Placing {
	p := rigid.Placing{Pose: geom.Pose{Origin: w.Box().Center(), Axis: collide.Vec{X: 1}}, Velocity: w.Velocity}
	p.Traits = rigid.Traits{FixedRotation: true, Layers: w.Layers, Ignore: w.Ignore, Tag: uint64(w.ID)}
	part := collide.Vec{X: math.Mod(w.Remainder.X, 1), Y: math.Mod(w.Remainder.Y, 1)}
	if w.Grounded {
		if p.Velocity, part.Y = w.Carried.Add(collide.Vec{X: w.drive}), 0; w.drive == 0 {
			part.X = 0
		}
		if w.onMap() && w.Carried.X != 0 { // by a conveyor belt, which its drive includes
			p.Velocity.X = w.drive
		}
	}
	p.Pose.Origin = p.Pose.Origin.Add(part)
	if !w.onMap() && !w.Stride.Stuck && !w.Stride.Crushed {
		p.GravityScale = w.gravityScale(w.Submerged)
	}
	if w.strain >= endurance {
		p.Ignore, p.GravityScale = math.MaxUint32, 0
	}
	return p
}

// noteFooting keeps what the controller has told of a walker's step.
func (s *Space) noteFooting(w *Walker, f *solids.Footing, hit *blow) {
	hit.braced = w.bracing.Braced
	w.ground, w.drive, w.pushing, w.leanedOn = f.Body, tameSpeed(f.Drive), f.Pushing, hit.ofWalkers != 0
	if w.trapped = f.Wedged; f.Obstacle > 0 {
		w.ground = s.walkers.table.At(int32(f.Obstacle - 1)).mover
	}
	switch {
	case f.Pinned:
		w.strain = recovery - 1
	case w.bracing.Smashed:
		w.strain = endurance
	case w.bracing.Squeezed || w.strain >= endurance:
		w.strain = (w.strain + 1) % recovery
	default:
		w.strain = 0
	}
	if w.bracing.ClearSigns(); !hit.touched {
		w.bracing = rigid.Bracing{}
	}
}

// follow puts a mover where its walker has gone. If it has touched something it keeps what it can of its own
// motion. So it does if the walker has flown into something, which has yet to take up its momentum.
func (s *Space) follow(w *Walker, mover *rigid.Body, before *move.Walker, hit *blow, f *solids.Footing) {
	p := w.placing()
	touched := hit.touched
	standing := hit.braced && w.Grounded && w.Body == before.Body && w.drive == 0 // a jump back might put it in what it is near
	if free := !w.Stride.Crushed && !w.Stride.Stuck; free && (touched || standing || w.pushing || w.Grounded && w.ground != 0 || f.StruckX || f.StruckY) {
		off := mover.Pose.Origin.Sub(w.Box().Center())
		lifted := w.onMap() && w.Body == before.Body && off.Y < 0 && off.Y >= -leash
		if w.onMap() && !lifted {
			off.Y = 0
		}
		if w.onMap() && touched || lifted { // the map's wall now bears it, and a body that gets under it must lift its weight
			p.GravityScale = w.gravityScale(w.Submerged)
		}
		leashed := max(math.Abs(off.X), math.Abs(off.Y)) <= leash
		if leashed {
			p.Pose.Origin = w.Box().Center().Add(off)
		}
		if leashed && w.Submerged > 0 && !w.onMap() { // between two whole pixels it would find no balance
			submerged, _ := s.walkers.world.Submerged(w.Box().Translate(collide.Vec{Y: off.Y}))
			p.GravityScale = w.gravityScale(submerged)
		}
		if w.Grounded || f.StruckX {
			p.Velocity.X = mover.Velocity.X
		}
		if w.Grounded && w.ground != 0 || lifted || f.StruckY {
			p.Velocity.Y = mover.Velocity.Y
		}
	}
	rope := s.Rope(Thing{Walker: w.ID})
	if rope != nil && w.Velocity == (collide.Vec{}) && before.Velocity == w.Velocity && !w.Grounded { // it hangs still
		p.GravityScale = 0
	}
	pulling := rope != nil && s.pullsOnAwake(rope) // which must go on feeling its weight
	activity := w.activity(before, mover.Drifted(p.Pose))
	if pulling {
		activity = rigid.Busy
	}
	s.bodies.Steer(w.mover, p, activity)
}

// activity returns what a walker's step means for its rest. One that floats rests as a body does,
// unless it has drifted: ripples and what it leans on never leave it quite still.
func (w *Walker) activity(before *move.Walker, drifted bool) rigid.Activity {
	const fastestRipple = 0.125
	moved, moving := w.Body != before.Body, w.Velocity != collide.Vec{}
	if max(w.Submerged, before.Submerged) > 0 && !w.Grounded {
		moved, moving = drifted || w.Velocity.Len() > fastestRipple, false
	}
	heading, stopped := moving || w.Pace != 0 || w.drive != 0, w.Stride.Stuck || w.Stride.Blocked && w.Grounded
	switch {
	case heading && !stopped, w.Stride.Crushed, w.strain > 0, before.Grounded && !w.Grounded && w.Submerged == 0:
		return rigid.Busy
	case moved || w.Grounded != before.Grounded:
		return rigid.Shifted
	}
	return rigid.Idle
}

// groundVelocity returns that of what a walker stands on, at its feet.
func (s *Space) groundVelocity(w *Walker) collide.Vec {
	if b := s.bodies.InSlot(rigid.SlotOf(w.ground)); b != nil && b.ID == w.ground {
		return b.VelocityAt(w.foot())
	}
	return collide.Vec{}
}

func (w *Walker) foot() collide.Vec {
	return collide.Vec{X: w.Box().Center().X, Y: float64(w.Body.Max.Y)}
}

// stanceOf returns what holds a mover that touches things of up to a speed.
func (s *Space) stanceOf(mover *rigid.Body, speed float64) rigid.Stance {
	w, gravity := s.walkers.table.Edit(walkerSlot(WalkerID(mover.Tag))), s.rules.Gravity.Len()
	force := float64(w.mass() * max(strength, float64(strongWeights*gravity)))
	stance := rigid.Stance{Ground: w.ground, Foot: w.foot(), Speed: w.drive, Heavy: heavyRatio * w.mass(), Bearing: force, Bracing: &w.bracing}
	switch {
	case !w.Grounded:
	case w.pushing:
		stance.Force = force
	case w.leanedOn:
		stance.Force = leaning * force
	case w.drive != 0 && w.ground != 0:
		stance.Force = float64(tread * gravity * w.mass())
	default:
		stance.Force = force
	}
	off := mover.Pose.Origin.Sub(w.Box().Center())
	stance.Sag = deepestSag - off.Y
	if under := s.bodies.Mover(w.ground); under != nil { // which may have sunk too
		stance.Sag += max(under.Pose.Origin.Y-s.Walker(WalkerID(under.Tag)).Box().Center().Y, 0)
	}
	for i, side := range rigid.Sides {
		stance.Room[i] = s.room(w, side, math.Ceil(speed+2*leash)) - off.Dot(side)
	}
	return stance
}

// room returns how far a walker can be pushed before the map stops it, or infinity if that is beyond reach.
func (s *Space) room(w *Walker, side collide.Vec, reach float64) float64 {
	r := w.Body
	if side.Y > 0 && w.onMap() {
		return 0
	}
	if side.X != 0 && w.Grounded { // it is pushed up steps
		r.Max.Y -= min(w.StepUp, r.Dy()-1)
	}
	bed, step, walls := grain.Of(s.terrain, bodySource{s}), side.Pixel(), s.rules.Filter
	if len(s.rules.OneWay) > 0 {
		walls = walls.And(terrain.Except(s.rules.OneWay...))
	}
	reached := func(distance int) bool { return bed.Overlaps(s.terrain, r.Union(r.Add(step.Mul(distance))), &walls) }
	free, stopped := 0, int(reach)
	if !reached(stopped) {
		return math.Inf(1)
	}
	for stopped-free > 1 {
		if middle := (free + stopped) / 2; reached(middle) {
			stopped = middle
		} else {
			free = middle
		}
	}
	return float64(free)
}
