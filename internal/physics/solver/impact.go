package solver

// isImpact reports whether the contact has stopped something in this step.
func (c *Contact) isImpact() bool { return c.Total > 0 && c.Speed > slowestImpact }

// finishImpacts gives back part of the speed that each impact took, and leaves it
// nothing to warm start with, as its impulse will not be needed again.
//
// By Newton's rule the two part at Bounce times their closing speed. By Poisson's,
// the impulse for that is at most Bounce times the one that stopped them.
func (s *Solver) finishImpacts() {
	bouncy := false
	for i := range s.Contacts {
		if c := &s.Contacts[i]; c.isImpact() {
			c.NormalImpulse, c.TangentImpulse = 0, 0
			bouncy = bouncy || c.Bounce > 0
		}
	}
	if !bouncy {
		return
	}
	s.openBudgets()
	for range impactIterations {
		for i := range s.pairs {
			a, b, contacts := s.unpack(&s.pairs[i])
			for j := range contacts {
				if c := &contacts[j]; c.isImpact() {
					wanted := c.NormalImpulse - float64(c.normalMass*(c.normalVelocity(a, b)-float64(c.Bounce*c.Speed)))
					c.setNormalImpulse(min(max(wanted, 0), float64(c.Bounce*c.Total)), a, b)
				}
			}
		}
	}
	s.keepToBudgets()
	for i := range s.Contacts {
		if c := &s.Contacts[i]; c.isImpact() {
			c.Total += c.NormalImpulse
			c.NormalImpulse = 0
		}
	}
}

func (c *Contact) setNormalImpulse(total float64, a, b *Body) {
	impulse := total - c.NormalImpulse
	c.NormalImpulse = total
	x, y := float64(impulse*c.Normal.X), float64(impulse*c.Normal.Y)
	a.kick(x, y, float64(impulse*c.normalA))
	b.kick(-x, -y, -float64(impulse*c.normalB))
}
