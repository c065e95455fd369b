package sim

import (
	"image"
	"math"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/physics/rigid"
	"github.com/crater2d/crater/terrain"
)

// A Crack is one break of a body, or of the map.
type Crack struct {
	Body     ID
	At       collide.Vec
	Material terrain.Material
	Energy   float64
}

// jagged returns the pixels of a crack between two points, which zigzags by up to a sway to
// either side of the straight line. Its width is at least 1, and it parts all that it crosses.
func jagged(from, to collide.Vec, width int, sway float64, d *dice) *bitmap.Mask {
	const tooth = 4 // the mean length of a straight stretch
	way := to.Sub(from)
	length, side := geom.Length(way), geom.Perpendicular(way.Unit())
	mask := bitmap.New(geom.PixelRect(from.Pixel()).Union(geom.PixelRect(to.Pixel())).Inset(-width - int(sway) - 1))
	last := from
	for along := 0.0; ; {
		next := to
		if along += d.between(tooth/2, 3*tooth/2); along < length {
			next = from.Add(way.Scale(along / length)).Add(side.Scale(d.between(-sway, sway)))
		}
		stretch := next.Sub(last)
		dabs := math.Ceil(2 * geom.Length(stretch))
		for i := range int(dabs) + 1 {
			corner := last.Add(stretch.Scale(float64(i) / max(dabs, 1))).Pixel().Sub(image.Pt(width/2, width/2))
			for k := range width * width {
				mask.Set(corner.X+k%width, corner.Y+k/width, true)
			}
		}
		if last = next; along >= length {
			return mask
		}
	}
}

// shed launches as dust a share of some pixels that a report has counted as removed. They
// were taken from the map, or from a body as it then was, and scatter at up to a speed.
func (s *Space) shed(taken *terrain.Piece, from *rigid.Body, share, speed float64, d *dice, report *Report) {
	if taken == nil {
		return
	}
	for pixel := range taken.Mask.Points() {
		if d.Roll() >= share {
			continue
		}
		p := particle.Particle{
			Position: geom.Middle(pixel), Velocity: collide.Vec{X: d.between(-speed, speed), Y: d.between(-speed, speed)},
			Material: store.Material(taken.Material(pixel.X, pixel.Y)),
		}
		if from != nil {
			p.Position = from.ToMap(p.Position)
			p.Velocity = p.Velocity.Add(from.VelocityAt(p.Position))
		}
		if taken.Colors != nil {
			p.Color = taken.Colors.NRGBAAt(pixel.X, pixel.Y)
		}
		s.launchRemoved(p, report)
	}
}

// launchRemoved launches a pixel that a report has counted as removed, as its powder if it has
// one. It stays removed if there is no room for it.
func (s *Space) launchRemoved(p particle.Particle, report *Report) {
	// A body's pixel may lie just in the map's, and would not know which side it came from.
	if at := p.Position.Pixel(); len(s.particles) >= particle.MaxCount || !geom.InRange(p.Position) || s.terrain.Solid(at.X, at.Y) {
		return
	}
	if powder := s.rules.Debris.Powder[p.Material]; powder != terrain.Air {
		p.Material = store.Material(powder)
		report.Added.add(p.Material, 1)
	} else {
		report.Removed.add(p.Material, -1)
	}
	s.Launch(p)
}
