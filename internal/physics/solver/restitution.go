package solver

import (
	"math"

	"github.com/crater2d/crater/internal/base/floats"
)

// isImpact reports whether the contact has slowed something fast in this step.
func (c *Contact) isImpact() bool { return c.Total > 0 && c.Speed > slowestImpact }

// applyRestitution makes each impact part at Bounce times its closing speed, by Newton's
// rule. It leaves an impact nothing to warm start with, as its impulse will not be needed again.
func (s *Solver) applyRestitution() {
	if !s.anyImpact {
		return
	}
	bouncy := false
	for i := range s.Pairs {
		p := &s.Pairs[i]
		for j := p.first; p.fast && j < p.end; j++ {
			if c := &s.Contacts[j]; c.isImpact() {
				c.NormalImpulse, c.TangentImpulse = 0, 0
				bouncy = bouncy || s.pointsOf(p)[j-p.first].Bounce > 0
			}
		}
	}
	if !bouncy {
		return
	}
	s.openAccounts()
	for range impactIterations {
		for i := range s.Pairs {
			p := &s.Pairs[i]
			a, b, contacts := s.unpack(p)
			for j := range contacts {
				if c := &contacts[j]; c.isImpact() {
					light, _ := s.byMass(&p.Link)
					c.bounce(a, b, s.pointsOf(p)[j].Bounce, &s.accountOf(light).lost)
				}
			}
		}
	}
	for i := range s.Contacts {
		if c := &s.Contacts[i]; c.isImpact() {
			c.Total, c.NormalImpulse = c.Total+c.NormalImpulse, 0
		}
	}
}

// bounce moves the contact towards its parting speed, as far as the energy left allows.
func (c *Contact) bounce(a, b *Body, restitution float64, energy *float64) {
	velocity := c.normalVelocity(a, b)
	fastest := math.Sqrt(float64(velocity*velocity) + 2*floats.Max(*energy, 0)/c.normalMass)
	impulse := floats.Max(float64(c.normalMass*(floats.Min(float64(restitution*c.Speed), fastest)-velocity)), -c.NormalImpulse)
	c.NormalImpulse += impulse
	*energy -= float64(impulse * (velocity + impulse/(2*c.normalMass)))
	c.push(a, b, impulse)
}

// push applies an impulse along the normal.
func (c *Contact) push(a, b *Body, impulse float64) {
	x, y := float64(impulse*c.Normal.X), float64(impulse*c.Normal.Y)
	a.applyImpulse(x, y, float64(impulse*c.normalA))
	b.applyImpulse(-x, -y, -float64(impulse*c.normalB))
}
