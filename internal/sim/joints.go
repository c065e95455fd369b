package sim

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// anchorReach is how far from an anchor the pixel that holds it may be.
const anchorReach = 8

// A Cause is why a joint broke.
type Cause uint8

// The causes, as the root package documents them.
const (
	Overloaded Cause = iota
	AnchorDestroyed
	BodyGone
)

// A Break is a joint that is no more.
type Break struct {
	Joint rigid.JointID
	Cause Cause
	A, B  ID
	At    collide.Vec
	Tag   uint64
}

// AnchorAt returns an anchor at a point of the map, on a body or on the map itself.
func (s *Space) AnchorAt(id ID, at collide.Vec) (rigid.Anchor, error) {
	a := rigid.Anchor{Body: id}
	frame := s.bodies.Frame(&a)
	a.Point, a.Zero = frame.ToLocal(at), frame.Unrotate(collide.Vec{X: 1})
	if a.Pixel, a.Held = s.nearestPixel(id, a.Point, anchorReach); !a.Held && id != 0 {
		return a, fmt.Errorf("crater: the anchor %v is over %d pixels from any pixel of its body", at, anchorReach)
	}
	return a, nil
}

// holds reports whether a body has a pixel, or the map a static one.
func (s *Space) holds(id ID, pixel image.Point) bool {
	if id != 0 {
		return SpriteOf(s.bodies.Body(id)).Material(pixel.X, pixel.Y) != store.Air
	}
	m := s.pixels.At(pixel.X, pixel.Y)
	return m != store.Air && s.pixels.Static.Sees(m)
}

// nearestPixel returns, of those that a body or the map holds within reach of a point, the one with the nearest centre.
func (s *Space) nearestPixel(id ID, at collide.Vec, reach int) (nearest image.Point, found bool) {
	least, r := math.Inf(1), geom.PixelRect(at.Pixel()).Inset(-reach-1)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			away := geom.Middle(image.Pt(x, y)).Sub(at)
			toEdge := collide.Vec{X: max(math.Abs(away.X)-0.5, 0), Y: max(math.Abs(away.Y)-0.5, 0)}
			if away.Dot(away) < least && geom.Length(toEdge) <= float64(reach) && s.holds(id, image.Pt(x, y)) {
				nearest, found, least = image.Pt(x, y), true, away.Dot(away)
			}
		}
	}
	return nearest, found
}

// AnchorInMap returns where an anchor now is.
func (s *Space) AnchorInMap(a *rigid.Anchor) collide.Vec {
	frame := s.bodies.Frame(a)
	return frame.Apply(a.Point)
}

// moveAnchors offers each anchor on a body, or on the map, to a function that may change it.
// If that returns false, the joint breaks.
func (s *Space) moveAnchors(id ID, cause Cause, report *Report, move func(*rigid.Anchor) bool) {
	s.jointIDs = s.bodies.AppendJointsOf(s.jointIDs[:0], id)
	for _, jointID := range s.jointIDs {
		j := &s.joint
		*j = *s.bodies.Joint(jointID)
		if i := slices.IndexFunc([]int{0, 1}, func(i int) bool { return j.Anchors[i].Body == id && !move(&j.Anchors[i]) }); i >= 0 {
			s.breakJoint(jointID, i, cause, report)
		} else if j.Anchors != s.bodies.Joint(jointID).Anchors {
			s.bodies.SetJoint(*j)
		}
	}
}

// breakJoint removes a joint, and reports that it broke at one of its anchors.
func (s *Space) breakJoint(id rigid.JointID, anchor int, cause Cause, report *Report) {
	j := s.bodies.Joint(id)
	report.Broken = append(report.Broken, Break{id, cause, j.Anchors[0].Body, j.Anchors[1].Body, s.AnchorInMap(&j.Anchors[anchor]), j.Tag})
	s.bodies.RemoveJoint(id)
}

// handOnAnchors gives each anchor of a body to the one of its parts that has its pixel.
func (s *Space) handOnAnchors(id ID, parts []ID, report *Report) {
	s.moveAnchors(id, AnchorDestroyed, report, func(a *rigid.Anchor) bool {
		i := slices.IndexFunc(parts, func(part ID) bool { return s.holds(part, a.Pixel) })
		if i >= 0 {
			a.Body = parts[i]
		}
		return i >= 0
	})
}

// liftAnchors gives a body that has just left the map the anchors of its pixels.
func (s *Space) liftAnchors(id ID) {
	s.moveAnchors(0, AnchorDestroyed, nil, func(a *rigid.Anchor) bool {
		if a.Held && s.holds(id, a.Pixel) {
			a.Body = id
		}
		return true
	})
}

// settleAnchors gives the map the anchors of a body that has just been stamped in it, at an offset.
func (s *Space) settleAnchors(b *rigid.Body, offset image.Point, report *Report) {
	const strayed = 2 // as a rotation rounds a pixel's place
	frame := b.Frame()
	frame.Origin = frame.Origin.Add(collide.VecFromPoint(offset))
	s.moveAnchors(b.ID, AnchorDestroyed, report, func(a *rigid.Anchor) bool {
		a.Body, a.Point, a.Zero = 0, frame.Apply(a.Point), frame.Rotate(a.Zero)
		a.Pixel, a.Held = s.nearestPixel(0, frame.Apply(geom.Middle(a.Pixel)), strayed)
		return a.Held
	})
}

// breakLostAnchors breaks the joints whose pixels of the map have gone.
func (s *Space) breakLostAnchors(report *Report) {
	s.moveAnchors(0, AnchorDestroyed, report, func(a *rigid.Anchor) bool { return !a.Held || s.holds(0, a.Pixel) })
}

// breakOverloaded is the stage of a step that breaks what has borne too much.
func (s *Space) breakOverloaded() {
	for _, id := range s.bodies.Overloaded() {
		if s.bodies.Joint(id) != nil { // the same blow may have destroyed its anchor
			s.breakJoint(id, 1, Overloaded, &s.report)
		}
	}
}

func (b *Break) code(c *coder.Coder) {
	coder.Bits(c, &b.Joint)
	coder.Int(c, &b.Cause, Overloaded, BodyGone)
	coder.Bits(c, &b.A)
	coder.Bits(c, &b.B)
	c.Vec(&b.At, coder.Farthest)
	coder.Bits(c, &b.Tag)
}
