package sim

import (
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/fracture"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

const (
	// blastEnergy is what a blast has for cracks, for each pixel of its disc.
	blastEnergy = 300

	// It goes out in equal parts along blastRays, each to the first thing that it meets.
	blastRays = 64

	// blastSpeed stands for the speed of its blows.
	blastSpeed = 4
)

// A shock is the part of a blast that meets one body, or one stretch of the map.
type shock struct {
	rigid.Struck
	energy, distance float64
	rays             []collide.Vec // where they ended
}

// crackRound cracks what a blast's crater has laid bare, and what else is in its reach.
func (s *Space) crackRound(b *terrain.Blast, report *Report) {
	f := s.breaking
	if f == nil || !f.tough {
		return
	}
	toughness, destroyed := f.toughness, s.pixels.DestroyedBy(b.Power)
	for m := range toughness {
		if !destroyed.Sees(store.Material(m)) {
			toughness[m] = 0
		}
	}
	first := len(report.Cracks)
	for _, k := range s.shocksOf(b, &toughness) {
		// What the map has lost to the shocks before is not there to be struck.
		if k.ID == 0 && !s.isNear(0, k.Hardest) || k.ID != 0 && isRubble(s.bodies.Body(k.ID)) {
			continue
		}
		blow := fracture.Blow{At: k.Hardest, Way: k.Inwards, Energy: k.energy, Distance: k.distance, Toughness: toughness[k.Material]}
		p, ok := s.planCracks(k.ID, k.Material, &blow, &toughness)
		if !ok {
			continue
		}
		p.speed = blastSpeed
		s.carryOut(&p, report)
		// All of one material of the map is one event.
		cracks := report.Cracks[first : len(report.Cracks)-1]
		if i := slices.IndexFunc(cracks, func(c Crack) bool { return c.Body == k.ID && c.Material == p.crack.Material }); i >= 0 {
			cracks[i].Energy, report.Cracks = cracks[i].Energy+p.Energy, report.Cracks[:len(report.Cracks)-1]
		}
	}
	s.liftIslands(report)
}

func (s *Space) shocksOf(b *terrain.Blast, toughness *[256]float64) (shocks []shock) {
	center, radius, reach := geom.Middle(b.Center), float64(b.Radius), reachOf(b)
	share := float64(blastEnergy*math.Pi/blastRays) * float64(radius*radius)
	last := -1 // the shock of the ray before
	for ray := range blastRays {
		way := collide.NewRotation(float64(float64(ray) * (2 * math.Pi / blastRays))).Axes()[0]
		hit, distance := s.firstStruck(center, way, reach)
		if toughness[hit.Material] == 0 {
			last = -1
			continue
		}
		if hit.ID != 0 {
			last = slices.IndexFunc(shocks, func(k shock) bool { return k.ID == hit.ID })
		} else if last >= 0 {
			// A stretch of the map is as wide as the chip that it pays for.
			k := &shocks[last]
			if k.ID != 0 || k.Material != hit.Material || hit.Hardest.Sub(k.rays[0]).Len() > float64(2*fracture.ChipRadius(k.energy/toughness[k.Material])) {
				last = -1
			}
		}
		if last < 0 {
			last, shocks = len(shocks), append(shocks, shock{Struck: hit, distance: distance})
		}
		k := &shocks[last]
		k.energy += float64(share * min((reach-distance)/(reach-radius), 1))
		if k.rays = append(k.rays, hit.Hardest); hit.ID == 0 {
			k.Hardest = k.rays[len(k.rays)/2]
			k.Inwards = k.Hardest.Sub(center).Unit()
		} else if distance < k.distance {
			k.Struck, k.distance = hit, distance
		}
	}
	return shocks
}

// firstStruck returns where a ray first meets the static map or a body, and how far that is. The material is Air if it meets neither.
func (s *Space) firstStruck(from, way collide.Vec, reach float64) (struck rigid.Struck, distance float64) {
	var static terrain.Filter
	*store.FilterOf(&static), distance = s.ground.static, reach
	try := func(id ID, m *terrain.Map, frame geom.Pose, corner collide.Vec) {
		hit, found := m.Raycast(frame.ToLocal(from), frame.Unrotate(way.Scale(reach)), static)
		if far := float64(hit.Fraction * reach); found && (far < distance || far == distance && id < struck.ID) {
			struck, distance = rigid.Struck{ID: id, Hardest: hit.Point.Add(corner), Inwards: frame.Unrotate(way), Material: store.Material(hit.Material)}, far
		}
	}
	try(0, s.terrain, s.frameOf(0), collide.Vec{})
	s.bodies.Along(collide.Box{Min: from, Max: from}, way.Scale(reach), func(b *rigid.Body) {
		m, frame := mapOf(b)
		_, corner := SpriteOf(b).Map()
		try(b.ID, m, frame, collide.VecFromPoint(corner))
	})
	return struck, distance
}
