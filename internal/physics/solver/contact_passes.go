package solver

// The passes over the contacts. They spell out their arithmetic, as these loops take most of a step.

func (s *Solver) warmStartContacts() {
	if s.batched {
		s.schedule.warmStart()
		return
	}
	for _, i := range s.iterative {
		s.warmStartPair(&s.Pairs[i])
	}
}

func (s *Solver) warmStartPair(p *Pair) {
	a, b, contacts := s.unpack(p)
	var x, y, angularA, angularB float64
	for j := range contacts {
		c := &contacts[j]
		normal, tangent := c.NormalImpulse, c.TangentImpulse
		x += float64(normal*c.Normal.X) - float64(tangent*c.Normal.Y)
		y += float64(normal*c.Normal.Y) + float64(tangent*c.Normal.X)
		angularA += float64(normal*c.normalA) + float64(tangent*c.tangentA)
		angularB += float64(normal*c.normalB) + float64(tangent*c.tangentB)
	}
	a.applyImpulse(x, y, angularA)
	b.applyImpulse(-x, -y, -angularB)
}

// The two passes below keep a pair's motion in local variables, and so in registers, until
// its contacts are done. Only the difference of its two velocities matters. They repeat
// some lines, as sharing those would put a call or a branch in the inner loop.

// solveContactsWithBias is the first pass of a substep. It treats the normals as springs, which undo overlap.
func (s *Solver) solveContactsWithBias() {
	if s.batched {
		s.schedule.solveWithBias()
		return
	}
	for _, i := range s.iterative {
		p := &s.Pairs[i]
		a, b := &s.Bodies[p.A], &s.Bodies[p.B]
		vx, vy, spinA, spinB := a.Velocity.X-b.Velocity.X, a.Velocity.Y-b.Velocity.Y, a.Spin, b.Spin
		var x, y float64 // the impulse on A so far
		for j, left := p.first, p.iterations; left > 0; {
			c := &s.Contacts[j]
			if j++; j == p.end {
				j, left = p.first, left-1
			}
			velocity := float64(vx*c.Normal.X) + float64(vy*c.Normal.Y) + (float64(spinA*c.normalA) - float64(spinB*c.normalB))
			var total float64
			if c.gap > 0 {
				// A speculative contact lets the gap close in this substep, and no more.
				total = c.NormalImpulse - float64(c.normalMass*(velocity+float64(c.gap*s.rate)))
			} else {
				bias := float64(c.gap * s.contact.biasRate)
				if bias < -pushOutSpeed {
					bias = -pushOutSpeed
				}
				total = float64(c.NormalImpulse*s.contact.impulseKept) - float64(c.normalMass*s.contact.massScale*(velocity+bias))
			}
			if total <= 0 { // a contact cannot pull
				if c.NormalImpulse == 0 {
					continue
				}
				total = 0
			}
			impulse := total - c.NormalImpulse
			c.NormalImpulse = total
			ix, iy, invMass := float64(impulse*c.Normal.X), float64(impulse*c.Normal.Y), a.InvMass+b.InvMass
			x, y, vx, vy = x+ix, y+iy, vx+float64(ix*invMass), vy+float64(iy*invMass)
			spinA += float64(impulse * float64(c.normalA*a.InvInertia))
			spinB -= float64(impulse * float64(c.normalB*b.InvInertia))
		}
		a.Velocity.X, a.Velocity.Y, a.Spin = a.Velocity.X+float64(x*a.InvMass), a.Velocity.Y+float64(y*a.InvMass), spinA
		b.Velocity.X, b.Velocity.Y, b.Spin = b.Velocity.X-float64(x*b.InvMass), b.Velocity.Y-float64(y*b.InvMass), spinB
	}
}

// relaxContacts is the second pass. It treats the normals as rigid, to take back the speed that
// the springs gave, and then applies friction.
func (s *Solver) relaxContacts() {
	if s.batched {
		s.schedule.relax()
		return
	}
	for _, i := range s.iterative {
		p := &s.Pairs[i]
		a, b := &s.Bodies[p.A], &s.Bodies[p.B]
		vx, vy, spinA, spinB := a.Velocity.X-b.Velocity.X, a.Velocity.Y-b.Velocity.Y, a.Spin, b.Spin
		var x, y float64
		pressed := false
		for j, left := p.first, p.iterations; left > 0; {
			c := &s.Contacts[j]
			if j++; j == p.end {
				j, left = p.first, left-1
			}
			c.gap = c.separation(a, b) // the bodies move only between the two passes
			velocity := float64(vx*c.Normal.X) + float64(vy*c.Normal.Y) + (float64(spinA*c.normalA) - float64(spinB*c.normalB))
			if c.gap > 0 {
				velocity += float64(c.gap * s.rate)
			}
			total := c.NormalImpulse - float64(c.normalMass*velocity)
			if total <= 0 {
				if c.NormalImpulse == 0 && c.TangentImpulse == 0 {
					continue
				}
				total = 0
			}
			impulse := total - c.NormalImpulse
			c.NormalImpulse, pressed = total, true
			ix, iy, invMass := float64(impulse*c.Normal.X), float64(impulse*c.Normal.Y), a.InvMass+b.InvMass
			x, y, vx, vy = x+ix, y+iy, vx+float64(ix*invMass), vy+float64(iy*invMass)
			spinA += float64(impulse * float64(c.normalA*a.InvInertia))
			spinB -= float64(impulse * float64(c.normalB*b.InvInertia))
		}
		if !pressed {
			continue
		}
		for j := p.first; j < p.end; j++ {
			c := &s.Contacts[j]
			c.Total += c.NormalImpulse
			velocity := float64(vy*c.Normal.X) - float64(vx*c.Normal.Y) + (float64(spinA*c.tangentA) - float64(spinB*c.tangentB)) - c.SurfaceSpeed
			total, limit := c.TangentImpulse-float64(c.tangentMass*velocity), float64(c.Friction*c.NormalImpulse)
			if total > limit {
				total = limit
			} else if total < -limit {
				total = -limit
			}
			impulse := total - c.TangentImpulse
			c.TangentImpulse = total
			ix, iy, invMass := -float64(impulse*c.Normal.Y), float64(impulse*c.Normal.X), a.InvMass+b.InvMass
			x, y, vx, vy = x+ix, y+iy, vx+float64(ix*invMass), vy+float64(iy*invMass)
			spinA += float64(impulse * float64(c.tangentA*a.InvInertia))
			spinB -= float64(impulse * float64(c.tangentB*b.InvInertia))
		}
		a.Velocity.X, a.Velocity.Y, a.Spin = a.Velocity.X+float64(x*a.InvMass), a.Velocity.Y+float64(y*a.InvMass), spinA
		b.Velocity.X, b.Velocity.Y, b.Spin = b.Velocity.X-float64(x*b.InvMass), b.Velocity.Y-float64(y*b.InvMass), spinB
	}
}
