package particle

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/cover"
	"github.com/crater2d/crater/internal/store"
)

const (
	blockShift    = 4
	blockSize     = 1 << blockShift
	blocksPerTile = store.TileSize / blockSize

	// A move up to this long on each axis stays within the blocks of its corners.
	longestGlide = blockSize - 1

	// A sky pays for its survey when there are this many particles for each tile of the map.
	particlesPerTile = 4
)

// A sky says which blocks of 16 × 16 pixels are all air, outside bodies. It clears
// most moves with four loads, and no branch that a processor could not predict. It
// lasts for one step, and affects no result.
type sky struct {
	taken  []uint8 // not 0 if the block may hold something
	across int
	size   collide.Vec // of the map; zero while the sky is not in use
}

// survey readies k for a step of a number of particles.
func (k *sky) survey(s *store.State, bodies *cover.Cover, particles int) {
	columns, rows := store.TileCount(s.Width), store.TileCount(s.Height)
	if k.forget(); columns*rows > particles/particlesPerTile {
		return
	}
	if k.taken == nil {
		k.taken, k.across = make([]uint8, columns*rows*blocksPerTile*blocksPerTile), columns*blocksPerTile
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
	for y := range blocksPerTile {
		rows := pixels[y*blockSize:][:blockSize]
		columns := rows[0]
		if columns != ^uint64(0) {
			for _, w := range rows {
				columns |= w
			}
		}
		row := k.taken[(place.Y*blocksPerTile+y)*k.across+place.X*blocksPerTile:][:blocksPerTile]
		for x := range row {
			row[x] |= uint8(columns) | uint8(columns>>8)
			columns >>= blockSize
		}
	}
}

// add notes that a pixel of the map has been filled.
func (k *sky) add(x, y int) {
	if k.taken != nil {
		k.taken[(y>>blockShift)*k.across+x>>blockShift] = 1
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
		x0, x1 := int(fromX)>>blockShift, int(toX)>>blockShift
		y0, y1 := (int(fromY)>>blockShift)*across, (int(toY)>>blockShift)*across
		if taken[y0+x0]|taken[y0+x1]|taken[y1+x0]|taken[y1+x1] != 0 {
			return i
		}
		p.Position.X, p.Position.Y, p.Velocity.X, p.Velocity.Y = toX, toY, vx, vy
		p.Age++
	}
	return len(particles)
}
