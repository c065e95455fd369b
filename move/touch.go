package move

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A Touch is what lies against one side of a walker. The zero value is nothing.
//
// Of several things it is an obstacle, then the terrain, then a body. Of obstacles it
// is a moving one, then the one with the longest contact, then the first. Of the
// terrain it is the pixel nearest to the middle of the side.
type Touch struct {
	Met      bool
	Material terrain.Material
	Obstacle int        // its index in World.Obstacles, or −1 for the terrain or a body
	Body     collide.ID // of a rigid body, or 0
	Walker   WalkerID   `json:",omitzero"` // of another walker of the same crater.Space, or 0

	// Normal is the unit normal of the surface, smoothed as by Map.SmoothNormal. Flat
	// ground has (0, −1), and Normal.X/Normal.Y is its rise for each pixel to the right.
	Normal collide.Vec
}

// sense fills in the stride's touches.
func (s *stepper) sense() {
	if s.stride.Stuck || s.stride.Crushed {
		return
	}
	if !(s.Velocity.Y < 0) {
		s.stride.Ground = s.touching(s.Body, down, true)
	}
	s.stride.Ceiling = s.touching(s.Body, up, true)
	s.stride.Left, s.stride.Right = s.wall(-1), s.wall(1)
}

func (s *stepper) wall(direction int) Touch {
	step := image.Pt(direction, 0)
	if !s.blocked(s.Body.Add(step)) {
		return Touch{}
	}
	if s.Grounded {
		if _, result := s.tryPixel(direction); result != atWall {
			return Touch{}
		}
	}
	return s.touching(s.Body, step, true)
}

// touching returns what lies against r in the direction of step. Unless smooth is
// set, the normal is only that of one pixel.
func (s *vicinity) touching(r image.Rectangle, step image.Point, smooth bool) Touch {
	normal := collide.VecFromPoint(step.Mul(-1))
	if i := s.obstacleBeside(r, step); i >= 0 {
		return Touch{Met: true, Material: s.world.Obstacles[i].Material, Obstacle: i, Normal: normal}
	}
	if m := s.world.Map; m != nil {
		filter := s.solid
		if step == down && s.oneWayTerrainUnder(r) {
			filter = s.world.Filter
		}
		if hit, ok := s.middlePixel(beside(r, step), filter); ok {
			hit.Normal, hit.Point = normal, collide.VecFromPoint(hit.Pixel).Add(normal.Add(collide.Vec{X: 1, Y: 1}).Scale(0.5))
			if smooth {
				normal = m.SmoothNormal(hit, filter)
			}
			return Touch{Met: true, Material: hit.Material, Obstacle: -1, Normal: normal}
		}
	}
	if c, ok := s.bodyBeside(r, step); ok {
		if smooth {
			normal = c.smoothNormal(s.world.Filter)
		}
		return Touch{Met: true, Material: c.hit.Material, Obstacle: -1, Body: c.body.ID, Normal: normal}
	}
	return Touch{}
}

// middlePixel returns the pixel of a row or a column that f sees and that is nearest to
// its middle. Of two it is the first.
func (s *vicinity) middlePixel(line image.Rectangle, f terrain.Filter) (hit terrain.Hit, ok bool) {
	m := s.world.Map
	if !s.inTerrain(line, &f) {
		return hit, false
	}
	step, length := image.Pt(1, 0), line.Dx()
	if line.Dy() > 1 {
		step, length = down, line.Dy()
	}
	for i := (length - 1) / 2; i >= 0; i-- {
		for _, k := range [...]int{i, length - 1 - i} {
			hit.Pixel = line.Min.Add(step.Mul(k))
			if hit.Material = m.Material(hit.Pixel.X, hit.Pixel.Y); m.Sees(f, hit.Material) && !s.world.bed().Falling(hit.Pixel.X, hit.Pixel.Y) {
				return hit, true
			}
		}
	}
	return hit, false
}

// obstacleBeside returns the index of the obstacle that lies against r in the
// direction of step, or −1. See [Touch] for which one of several.
func (s *vicinity) obstacleBeside(r image.Rectangle, step image.Point) int {
	line := beside(r, step)
	best, bestRank := -1, 0
	s.eachObstacle(line, func(i int, o *Obstacle) {
		place := s.place(o)
		contact := place.Intersect(line)
		if contact.Empty() || o.OneWay && (step != down || s.dropping || !restsOn(r, place)) {
			return
		}
		rank := contact.Dx() + contact.Dy()
		if o.Delta != (collide.Vec{}) {
			rank += line.Dx() + line.Dy()
		}
		if rank > bestRank || rank == bestRank && i < best {
			best, bestRank = i, rank
		}
	})
	return best
}
