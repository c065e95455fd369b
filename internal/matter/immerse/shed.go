package immerse

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/matter/particle"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	// A grain falls freely if it has clearance rows of air under it, and no grain that lies on
	// something within arching pixels along its row. So a hopper drains from its mouth.
	clearance = 4
	arching   = 16
)

// Shed takes the grains that fall freely out of some tiles, which are in reading order, and appends them
// to the particles, within their budget. In the map a grain falls only a pixel a step.
func (m *Medium) Shed(particles []particle.Particle, tiles []store.Key) []particle.Particle {
	for i := len(tiles) - 1; i >= 0; i-- {
		place := tiles[i].Place()
		if len(particles) >= particle.Budget {
			break
		}
		if !m.mayHold(store.TileBounds(place), &m.store.Powder) {
			continue
		}
		var free store.Plane
		m.findFree(&free, place)
		corner, covered := store.Corner(place), m.cover.Tile(place.X, place.Y) != nil
		for row := len(free) - 1; row >= 0; row-- {
			if len(particles) >= particle.Budget {
				free[row] = 0
			}
			// Grains that stay in the map for want of budget must not catch up with them.
			velocity := collide.Vec{Y: float64(2 * len(particles) / particle.Budget)}
			for bit := range grid.Bits(free[row]) {
				at := corner.Add(image.Pt(bit, row))
				if covered && m.cover.HolderOf(at.X, at.Y) >= 0 {
					free[row] &^= 1 << bit
					continue
				}
				material := m.store.At(at.X, at.Y)
				particles = append(particles, particle.Particle{Position: geom.Middle(at), Velocity: velocity, Material: material, Color: m.store.Substances[material].ColorAt(at.X, at.Y)})
			}
		}
		m.store.Erase(place, 0, free[:], nil)
	}
	m.store.CommitLoose()
	return particles
}

func (m *Medium) findFree(dst *store.Plane, place image.Point) {
	const half = store.TileSize / 2
	r := image.Rect(-half, 0, store.TileSize+half, store.TileSize+clearance).Add(store.Corner(place))
	m.read(&m.grains, r, &m.store.Powder)
	m.read(&m.base, r, &m.store.Dense)
	m.cover.Read(&m.covered, r)
	var air [store.TileSize + clearance][2]uint64
	for c := range 2 {
		dense := m.base.Strip(c)
		for y, covered := range m.covered.Strip(c) {
			if r.Min.Y+y < m.store.Height || m.store.Open.Bottom {
				air[y][c] = ^(dense[y] | covered)
			}
		}
	}
	for y := store.TileSize - 1; y >= 0; y-- {
		var free, lying [2]uint64
		for c := range 2 {
			grains := m.grains.Strip(c)[y] &^ m.covered.Strip(c)[y]
			free[c] = grains & air[y+1][c] & air[y+2][c] & air[y+3][c] & air[y+clearance][c]
			lying[c] = grains &^ free[c]
		}
		for i := 0; i < arching && lying[0]|lying[1] != 0; i++ {
			lying = [2]uint64{free[0] & (lying[0]<<1 | lying[0]>>1 | lying[1]<<63), free[1] & (lying[1]<<1 | lying[1]>>1 | lying[0]>>63)}
			free[0], free[1] = free[0]&^lying[0], free[1]&^lying[1]
		}
		air[y][0], air[y][1], dst[y] = air[y][0]|free[0], air[y][1]|free[1], free[0]>>half|free[1]<<half
	}
}
