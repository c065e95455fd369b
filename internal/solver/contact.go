package solver

// The passes over the contacts. The tangent is the normal turned from x towards y.
// They spell out their arithmetic, as these loops take most of a step.

func (c *Contact) normalVelocity(a, b *Body) float64 {
	return float64((a.Velocity.X-b.Velocity.X)*c.Normal.X) + float64((a.Velocity.Y-b.Velocity.Y)*c.Normal.Y) +
		(float64(a.Spin*c.normalA) - float64(b.Spin*c.normalB))
}

func (c *Contact) tangentVelocity(a, b *Body) float64 {
	return float64((a.Velocity.Y-b.Velocity.Y)*c.Normal.X) - float64((a.Velocity.X-b.Velocity.X)*c.Normal.Y) +
		(float64(a.Spin*c.tangentA) - float64(b.Spin*c.tangentB))
}

func (c *Contact) separation(a, b *Body) float64 {
	return float64((a.Delta.X-b.Delta.X)*c.Normal.X) + float64((a.Delta.Y-b.Delta.Y)*c.Normal.Y) +
		(float64(a.Turn*c.normalA) - float64(b.Turn*c.normalB) + c.offset)
}

// kick gives a body an impulse (x, y) and an angular impulse.
func (b *Body) kick(x, y, angular float64) {
	b.Velocity.X += float64(x * b.InvMass)
	b.Velocity.Y += float64(y * b.InvMass)
	b.Spin += float64(angular * b.InvInertia)
}

func (s *Solver) unpack(p *pair) (a, b *Body, contacts []Contact) {
	return &s.Bodies[p.a], &s.Bodies[p.b], s.Contacts[p.first:p.end]
}

func (s *Solver) warmStart() {
	for i := range s.pairs {
		a, b, contacts := s.unpack(&s.pairs[i])
		var x, y, angularA, angularB float64
		for j := range contacts {
			c := &contacts[j]
			normal, tangent := c.NormalImpulse, c.TangentImpulse
			x += float64(normal*c.Normal.X) - float64(tangent*c.Normal.Y)
			y += float64(normal*c.Normal.Y) + float64(tangent*c.Normal.X)
			angularA += float64(normal*c.normalA) + float64(tangent*c.tangentA)
			angularB += float64(normal*c.normalB) + float64(tangent*c.tangentB)
		}
		a.kick(x, y, angularA)
		b.kick(-x, -y, -angularB)
	}
}

// push solves the normals as springs, which undo overlap.
func (s *Solver) push() {
	for i := range s.pairs {
		a, b, contacts := s.unpack(&s.pairs[i])
		for range s.pairs[i].iterations {
			for j := range contacts {
				c := &contacts[j]
				velocity, separation := c.normalVelocity(a, b), c.separation(a, b)
				var total float64
				if separation > 0 {
					// A speculative contact lets the gap close in this substep, and no more.
					total = c.NormalImpulse - float64(c.normalMass*(velocity+float64(separation*Substeps)))
				} else {
					bias := float64(separation * biasRate)
					if bias < -pushOutSpeed {
						bias = -pushOutSpeed
					}
					total = float64(c.NormalImpulse*(1-impulseScale)) - float64(c.normalMass*massScale*(velocity+bias))
				}
				c.setNormalImpulse(total, a, b)
			}
		}
	}
}

// relax solves the normals rigidly, which takes back the speed that the springs
// gave, and then friction.
func (s *Solver) relax() {
	for i := range s.pairs {
		a, b, contacts := s.unpack(&s.pairs[i])
		for range s.pairs[i].iterations {
			for j := range contacts {
				c := &contacts[j]
				velocity := c.normalVelocity(a, b)
				if separation := c.separation(a, b); separation > 0 {
					velocity += float64(separation * Substeps)
				}
				c.setNormalImpulse(c.NormalImpulse-float64(c.normalMass*velocity), a, b)
			}
		}
		for j := range contacts {
			c := &contacts[j]
			c.Total += c.NormalImpulse
			if c.NormalImpulse != 0 || c.TangentImpulse != 0 {
				c.solveFriction(a, b)
			}
		}
	}
}

func (c *Contact) solveFriction(a, b *Body) {
	limit := float64(c.Friction * c.NormalImpulse)
	total := c.TangentImpulse - float64(c.tangentMass*c.tangentVelocity(a, b))
	if total > limit {
		total = limit
	} else if total < -limit {
		total = -limit
	}
	impulse := total - c.TangentImpulse
	c.TangentImpulse = total
	x, y := -float64(impulse*c.Normal.Y), float64(impulse*c.Normal.X)
	a.kick(x, y, float64(impulse*c.tangentA))
	b.kick(-x, -y, -float64(impulse*c.tangentB))
}

// setNormalImpulse changes the substep's impulse to total, or to 0 as a contact cannot pull.
func (c *Contact) setNormalImpulse(total float64, a, b *Body) {
	if total <= 0 {
		if c.NormalImpulse == 0 {
			return
		}
		total = 0
	}
	impulse := total - c.NormalImpulse
	c.NormalImpulse = total
	x, y := float64(impulse*c.Normal.X), float64(impulse*c.Normal.Y)
	a.kick(x, y, float64(impulse*c.normalA))
	b.kick(-x, -y, -float64(impulse*c.normalB))
}
