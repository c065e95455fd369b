package fracture

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
)

// compression is how many times its strength a material bears when it is pressed.
const compression = 4

// A Load is a force at a point of a body, and a torque.
type Load struct {
	At, Force collide.Vec
	Torque    float64
}

// A Trial is a body's loads. What they leave over accelerates it, or balances a force on all its
// mass such as its weight, and those two strain it alike.
type Trial struct {
	Loads []Load
	Spin  float64
}

// Bedding names what, if anything, at a point of a body's face keeps it from sagging one way under a
// moment. The solver holds a flat face only at its ends, so a slab on a floor would seem to be a bridge.
type Bedding func(face, sag collide.Vec, moment float64) (bed uint64, bedded bool)

// A Judge is the scratch for trials. The zero value is ready.
type Judge struct {
	forces []sectionForce
	span   []int32
}

// A sectionForce is what a section puts on its free body.
type sectionForce struct {
	force   collide.Vec
	moment  float64
	settled bool // its moment allows for bedding
}

// MayOverload is a quick test, which is false only if no section is past its strength.
func (p *Profile) MayOverload(t *Trial) bool {
	loads, spin := t.Loads, t.Spin
	var force, torque float64
	for i := range loads {
		force, torque = force+geom.Length(loads[i].Force), torque+math.Abs(loads[i].Torque)
	}
	// The torque is at most this, and by Cauchy's inequality so is the force of the turning that it gives.
	torque += float64(force * p.span)
	force = float64(2*force) + float64(torque*math.Sqrt(p.whole.mass/p.whole.second)) + float64(float64(spin*spin)*math.Sqrt(p.whole.mass*p.whole.second))
	return force/p.leastForce+(torque+float64(force*p.span))/p.leastMoment > 1
}

// Weakest returns the section that is furthest past the stress at which it fails, or nil if none is.
func (j *Judge) Weakest(p *Profile, t *Trial, limitOf func(*Section) float64, isBedded Bedding) (weakest *Section) {
	j.sumForces(p, t)
	most := 1.0
	for i := range p.sections {
		s, f := &p.sections[i], &j.forces[i]
		limit := limitOf(s)
		if s.stress(f) <= float64(most*limit) {
			continue
		}
		if !f.settled {
			j.allowForBedding(p, isBedded, int32(i))
		}
		if ratio := s.stress(f) / limit; ratio > most {
			weakest, most = s, ratio
		}
	}
	return weakest
}

// stress returns the greatest in a section, as a tension.
func (s *Section) stress(f *sectionForce) float64 {
	pull, bending := f.force.Dot(s.axis)/s.Thickness, math.Abs(f.moment)/s.modulus
	return max(bending+pull, (bending-pull)/compression, math.Abs(f.force.Cross(s.axis))/s.Thickness)
}

func (j *Judge) sumForces(p *Profile, t *Trial) {
	j.forces = slices.Grow(j.forces[:0], len(p.sections))[:len(p.sections)]
	clear(j.forces)
	var all sectionForce
	for i := range t.Loads {
		l := &t.Loads[i]
		moment := l.At.Sub(p.center).Cross(l.Force) + l.Torque
		all.force, all.moment = all.force.Add(l.Force), all.moment+moment
		for k := range p.sweeps {
			if holder := p.sweeps[k].holderOf(l.At); holder != none {
				f := &j.forces[holder]
				f.force, f.moment = f.force.Add(l.Force), f.moment+moment
			}
		}
	}
	acceleration, turning := all.force.Scale(1/p.whole.mass), all.moment/p.whole.second
	for i := range p.sections {
		s, f := &p.sections[i], &j.forces[i]
		if s.parent != none {
			up := &j.forces[s.parent]
			up.force, up.moment = up.force.Add(f.force), up.moment+f.moment
		}
		free := &s.free
		needed := acceleration.Scale(free.mass).Add(geom.Turning(turning, free.first)).Sub(free.first.Scale(float64(t.Spin * t.Spin)))
		f.force = needed.Sub(f.force)
		f.moment = free.first.Cross(acceleration) + float64(turning*free.second) - f.moment - s.center.Cross(f.force)
	}
}

// holderOf returns the first section that holds the pixel nearest a point, along its line.
func (w *sweep) holderOf(at collide.Vec) int32 {
	if !w.columns {
		at.X, at.Y = at.Y, at.X
	}
	line := int32(min(max(math.Floor(at.X), float64(w.runs[0].Line)), float64(w.runs[len(w.runs)-1].Line)))
	i, _ := slices.BinarySearchFunc(w.runs, Run{Line: line, From: math.MinInt32}, compareRuns)
	// A point of the fitted outline may lie in the line beside its pixel.
	for i > 0 && w.runs[i-1].Line >= line-1 {
		i--
	}
	nearest, least := i, math.Inf(1)
	for ; i < len(w.runs) && w.runs[i].Line <= line+1; i++ {
		r := &w.runs[i]
		if distance := max(float64(r.From)-at.Y, at.Y-float64(r.To), 0) + math.Abs(float64(r.Line)+0.5-at.X); distance < least {
			nearest, least = i, distance
		}
	}
	return w.holders[nearest]
}

// allowForBedding lessens the moments round a section to those of a span between the nearest places that are bedded.
func (j *Judge) allowForBedding(p *Profile, isBedded Bedding, at int32) {
	sign := math.Copysign(1, j.forces[at].moment)
	bends := func(i int32) bool { return i != none && !j.forces[i].settled && j.forces[i].moment*sign > 0 }
	if !bends(at) {
		return
	}
	for bends(p.sections[at].child) {
		at = p.sections[at].child
	}
	j.span = j.span[:0]
	for ; bends(at); at = p.sections[at].parent {
		j.span = append(j.span, at)
	}
	// The beam is free to hinge at each prop, so the chord between two is taken off.
	var last prop
	for k, i := range j.span {
		next, found := propAt(&p.sections[i], j.forces[i].moment, isBedded)
		if j.forces[i].settled = true; found {
			axis := p.sections[i].axis
			j.forces[i].force, j.forces[i].moment = axis.Scale(j.forces[i].force.Dot(axis)), 0
		} else if k < len(j.span)-1 {
			continue
		}
		if next.place = k; last.arches == next.arches && (!next.arches || last.bed == next.bed) {
			start, end := p.sections[j.span[last.place]].line, p.sections[i].line
			for _, between := range j.span[last.place:k] {
				f, part := &j.forces[between], float64(p.sections[between].line-start)/float64(end-start)
				f.moment = sign * max(sign*(f.moment-last.moment-float64((next.moment-last.moment)*part)), 0)
			}
		}
		last = next
	}
}

// A prop is a section that is bedded. The zero value stands for the end of a span.
type prop struct {
	place  int
	moment float64
	bed    uint64

	// arches says that it bends away from its bed, as the solver has gathered the bed's push at
	// one point. That relieves only what lies between two props of that bed.
	arches bool
}

func propAt(s *Section, moment float64, isBedded Bedding) (prop, bool) {
	sag, faces := geom.Perpendicular(s.axis).Scale(-math.Copysign(1, moment)), s.Ends
	if faces[1].Sub(faces[0]).Dot(sag) > 0 {
		faces[0], faces[1] = faces[1], faces[0]
	}
	for i, way := range [...]collide.Vec{sag, sag.Neg()} {
		if bed, bedded := isBedded(faces[i], way, math.Abs(moment)); bedded {
			return prop{moment: moment, bed: bed, arches: i == 1}, true
		}
	}
	return prop{}, false
}
