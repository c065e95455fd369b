package solver

import "math"

// The direct solve has a hard budget in each step. Work is counted in operations, each about a
// multiplication and an addition. A cluster is admitted only if there is a ration for each of its passes,
// and draws on a common spare for what those do not cover. These figures are for each substep.
const (
	// Squeezed bodies have ballast to fall back on, and so get little.
	squeezeRations, squeezeSpare = 1 << 16, 1 << 16

	// Structures are clusters with a column, a joint or a kinematic body. A change of state may have to pass all along one.
	structureRations, structureSpare = 1 << 19, 1 << 20

	// Nothing can stand in for the direct solve of a joint or a column, so each of their links brings this much for its own cluster.
	linkAllowance = 1 << 12
)

// The operations for each equation.
const (
	loadingWork    = 30
	iterationWork  = 30
	assemblingWork = 30
	sweepWork      = 30
)

// A fund is what one kind of cluster has left in a step.
type fund struct{ rations, spare int64 }

type budget struct {
	squeezes, structures fund
	spent                int64
}

// Work returns the operations of the direct solve in the latest step.
func (s *Solver) Work() int64 { return s.direct.budget.spent }

func newBudget(substeps int) budget {
	n := int64(substeps)
	return budget{squeezes: fund{n * squeezeRations, n * squeezeSpare}, structures: fund{n * structureRations, n * structureSpare}}
}

func (b *budget) fundOf(c *cluster) *fund {
	if c.structure {
		return &b.structures
	}
	return &b.squeezes
}

// admit sets aside a cluster's rations, if its allowance and its fund have enough. One pays for a
// factoring and two iterations, or for sequential impulses. The pass that gives up may need both.
func (b *budget) admit(c *cluster, substeps, vitalLinks int64) bool {
	c.ration = loadingWork*c.size + max(c.factoringWork()+2*c.iterationWork(), c.fallbackWork())
	f, cost := b.fundOf(c), substeps*(2*c.ration-vitalLinks*linkAllowance)+c.fallbackWork()
	if cost > f.rations {
		return false
	}
	f.rations, c.credit = f.rations-max(cost, 0), max(-cost, 0)
	return true
}

// isTight reports whether a third of the structures' spare has gone.
func (b *budget) isTight(substeps int) bool {
	return 3*b.structures.spare < 2*structureSpare*int64(substeps)
}

// spend pays for a cluster's work, unless that would pass a limit.
func (b *budget) spend(c *cluster, work int64) bool {
	f, drawn := b.fundOf(c), max(work-c.credit, 0)
	if drawn > min(f.spare, c.mostSpare) {
		return false
	}
	c.credit, c.mostSpare = c.credit-(work-drawn), c.mostSpare-drawn
	f.spare, b.spent = f.spare-drawn, b.spent+work
	return true
}

// spendOnFallback cannot fail: the first is paid for on admission, and each later one by its pass's ration.
func (b *budget) spendOnFallback(c *cluster) { b.spent += c.fallbackWork() }

func (c *cluster) factoringWork() int64 {
	entries := int64(len(c.matrix.values))
	return entries*(entries/int64(len(c.matrix.firsts)))/2 + assemblingWork*c.size
}

func (c *cluster) iterationWork() int64 { return 2*int64(len(c.matrix.values)) + iterationWork*c.size }

func (c *cluster) fallbackWork() int64 { return fallbackSweeps * sweepWork * c.size }

// mostSpareFor keeps rubble from taking it all. There contacts open and slip in every pass, and Newton's method
// would take thousands of factorings. Sequential impulses do better, the closer the masses are.
func (d *direct) mostSpareFor(s *Solver, c *cluster) int64 {
	const leastWork, buriedJointsWork, closeRatio = 1 << 14, 1 << 19, 16
	links, all := d.links[c.links.first:c.links.end], d.budget.fundOf(c).spare
	lightest, heaviest, rubble := math.Inf(1), 0.0, len(links) > int(c.members.end-c.members.first)+treeLoops
	joints := 0
	for _, i := range links {
		if s.isFirmJoint(i) {
			joints++
		}
		l := s.link(i)
		light, heavy := s.byMass(l)
		lightest, heaviest = min(lightest, drivingMass(&s.Bodies[light])), max(heaviest, drivingMass(&s.Bodies[heavy]))
		rubble = rubble || !s.isSteady(l)
	}
	if joints > 0 && rubble && 2*joints < len(links) { // a machine that lies in it
		return min(all, buriedJointsWork)
	} else if joints > 0 {
		return all
	}
	if most := leastWork * max(heaviest/lightest/closeRatio, 1); rubble && most < float64(all) {
		return int64(most)
	}
	return all
}
