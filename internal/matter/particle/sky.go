package particle

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/cover"
)

const (
	bandShift    = 3
	bandHeight   = 1 << bandShift
	bandsPerTile = store.TileSize / bandHeight

	// A move up to this long on each axis stays within three bands, and one load of 32 bits.
	longestGlide = 2*bandHeight - 1

	// A sky pays for its survey when there are this many particles for each tile of the map.
	particlesPerTile = 4
)

// A sky says which columns of each band of 8 rows are all air, outside bodies. It clears
// most moves with three loads, and no branch that a processor could not predict. It
// lasts for one step, and affects no result.
type sky struct {
	taken  []byte      // a bit for each column of each band, set if it may hold something
	across int         // bytes a band
	size   collide.Vec // of the map; zero while the sky is not in use
}

// survey readies k for a step of a number of particles.
func (k *sky) survey(s *store.State, bodies *cover.Cover, particles int) {
	columns, rows := store.TileCount(s.Width), store.TileCount(s.Height)
	if k.forget(); columns*rows > particles/particlesPerTile {
		return
	}
	if k.taken == nil {
		const overread = 4
		k.across = columns * store.TileSize / 8
		k.taken = make([]byte, k.across*rows*bandsPerTile+overread)
	}
	clear(k.taken)
	var buffer store.Plane
	for place := range store.TilesOver(s.Bounds()) {
		if t := s.TileAt(place); t != nil {
			k.addPlane(place, t.Solid(&buffer))
		}
		if covered := bodies.Tile(place.X, place.Y); covered != nil {
			k.addPlane(place, covered)
		}
	}
	k.size = collide.VecFromPoint(s.Bounds().Max)
}

func (k *sky) addPlane(place image.Point, pixels *store.Plane) {
	for band := range bandsPerTile {
		rows := (*[bandHeight]uint64)(pixels[band*bandHeight:])
		word := k.taken[(place.Y*bandsPerTile+band)*k.across+place.X*store.TileSize/8:]
		columns := rows[0] | rows[1] | rows[2] | rows[3] | rows[4] | rows[5] | rows[6] | rows[7]
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|columns)
	}
}

// add notes that a pixel of the map has been filled.
func (k *sky) add(x, y int) {
	if k.taken != nil {
		k.taken[(y>>bandShift)*k.across+x/8] |= 1 << (x % 8)
	}
}

// forget takes k out of use for the rest of the step.
func (k *sky) forget() { k.size = collide.Vec{} }

// glide steps the leading particles whose moves surely meet nothing, and returns how
// many those are. It spells out its arithmetic, as this loop takes most of a step.
func (k *sky) glide(particles []Particle, gravity collide.Vec) int {
	taken, across, width, height := k.taken, k.across, k.size.X, k.size.Y
	for i := range particles {
		p := &particles[i]
		vx, vy := p.Velocity.X+gravity.X, p.Velocity.Y+gravity.Y
		fromX, fromY := p.Position.X, p.Position.Y
		toX, toY := fromX+vx, fromY+vy
		if vx > longestGlide || vx < -longestGlide || vy > longestGlide || vy < -longestGlide || p.Age >= MaxAge-1 ||
			fromX < 0 || toX < 0 || fromY < 0 || toY < 0 || fromX >= width || toX >= width || fromY >= height || toY >= height {
			return i
		}
		x0, x1, y0, y1 := int(fromX), int(toX), int(fromY), int(toY)
		// This is min, without the branch that the compiler would give it: leftwards is all ones or 0.
		leftwards := (x1 - x0) >> (bits.UintSize - 1)
		left := x0 + (x1-x0)&leftwards
		right := x0 + x1 - left
		band := func(y int) uint32 {
			at := (y>>bandShift)*across + left>>3
			return binary.LittleEndian.Uint32(taken[at : at+4 : at+4])
		}
		// The first shift drops the columns left of the move, and the second those right of it.
		if (band(y0)|band((y0+y1)>>1)|band(y1))>>(left&7)<<((31-(right-left))&31) != 0 {
			return i
		}
		p.Position.X, p.Position.Y, p.Velocity.X, p.Velocity.Y = toX, toY, vx, vy
		p.Age++
	}
	return len(particles)
}
