package sim

// Step advances the space by one step. Each stage has a file: here, or for those of
// s.bodies, in package rigid.
func (s *Space) Step() {
	s.beginReport()
	if s.rules.timed() {
		s.clock++
	}

	s.takeInEdits() // stage_edits.go: lift what was cut loose, and wake what has lost its support
	s.startSurvey() // stage_collapse.go: begin to analyse the stress in what has changed
	s.plough()      // stage_forces.go: fast bodies dig into powder

	s.bodies.Collide()           // which wakes those that are hit, so it comes before their forces
	s.bodies.ApplyForces(s.load) // stage_forces.go
	s.bodies.Solve()
	s.bodies.Sweep()
	s.rememberFootprints() // push.go
	s.lost, s.crushed = s.bodies.Advance(s.lost[:0], s.crushed[:0])
	s.report.Crushed = s.crushed
	s.judgeBodies() // stage_fracture.go: plan what blows and loads break
	s.bodies.Sleep(s.clock, s.surroundings)

	s.moveWalkers() // stage_walkers.go
	s.breakBodies() // fracture_apply.go
	s.moveBalls()   // stage_balls.go

	s.weighBurdens()       // burdens.go: what the bodies and the walkers put on the map
	s.breakOverloaded()    // joints.go
	s.collapseOverloaded() // stage_collapse.go

	s.moveLooseMatter() // stage_loose.go: pushing powder and liquid out of the bodies; particles; and their flow
	s.react()           // stage_reactions.go
	s.moveGas()         // stage_gas.go
	s.retireBodies()    // stage_retire.go: remove those that have left, and settle those that are due
	s.sense()           // stage_sensors.go
	s.recordStep()      // history.go: keep its events for the next delta
}
