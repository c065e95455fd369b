package scenes

import (
	"image"
	"math/rand/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// A Pen is a level of stock materials within a wall of rock, whose corners are cut off. The wall is one pixel thick,
// as are those of the empty vaults that stand in the level. So whatever is out of bounds has passed a thin wall.
type Pen struct{ Size image.Point }

const (
	penMargin, penCorner    = 6, 40
	vaultPitch, vaultRadius = 160, 14
)

// Depth returns how far within bounds a pixel is. It is 0 in a wall, and negative beyond one.
func (p Pen) Depth(at image.Point) int {
	x, y := min(at.X, p.Size.X-1-at.X)-penMargin, min(at.Y, p.Size.Y-1-at.Y)-penMargin
	fromVault := func(v int) int { return max(v%vaultPitch-vaultPitch*2/3, vaultPitch*2/3-v%vaultPitch) }
	return min(x, y, x+y-penCorner, fromVault(at.X)+fromVault(at.Y)-vaultRadius)
}

// Holds reports whether all of a rectangle is in bounds.
func (p Pen) Holds(r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if p.Depth(image.Pt(x, y)) <= 0 {
				return false
			}
		}
	}
	return true
}

// Space returns a space in the pen. shape gives its air, rock and ground. The seed chooses the options,
// what each patch of ground is made of, and which stretches of the lowest air are flooded.
func (p Pen) Space(seed uint64, shape func(at image.Point) terrain.Material) *crater.Space {
	grounds := [...]terrain.Material{stock.Dirt, stock.Dirt, stock.Dirt, stock.Stone, stock.Stone, stock.Wood, stock.Wood, stock.Ice, stock.Glass, terrain.Ground}
	floods := [...]terrain.Material{stock.Water, stock.Water, stock.Water, stock.Sand, stock.Oil, terrain.Air}
	m := StockMap(p.Size.X, p.Size.Y, func(at image.Point) terrain.Material {
		if depth := p.Depth(at); depth < 0 {
			return terrain.Air
		} else if depth == 0 {
			return terrain.Rock
		}
		switch m := shape(at); {
		case m == terrain.Ground:
			return grounds[mix.In(mix.In(seed, uint64(at.X/70)), uint64(at.Y/50))%uint64(len(grounds))]
		case m == terrain.Air && at.Y > p.Size.Y-70:
			return floods[mix.In(seed, uint64(at.X/120))%uint64(len(floods))]
		default:
			return m
		}
	})
	o := stock.Options()
	o.SettleAfter, o.MaxBodies = 60*int(seed%2), 120
	o.Debris = crater.Debris{Share: 0.2, Splash: 0.3, Loosen: 2 * int(seed/2%2), Powder: map[terrain.Material]terrain.Material{stock.Dirt: stock.Sand}}
	return crater.NewSpace(m, o)
}

// Ruins returns a shape for [Pen.Space]: hills, with towers that have ledges.
func (p Pen) Ruins(seed uint64) func(at image.Point) terrain.Material {
	const spacing, storey = 90, 45
	random := rand.New(rand.NewPCG(seed, 5))
	hills, towers := make([]int, p.Size.X/spacing+2), make([]int, p.Size.X/spacing+2)
	for i := range hills {
		hills[i], towers[i] = p.Size.Y-15-random.IntN(p.Size.Y/3), p.Size.Y/4+random.IntN(p.Size.Y)
	}
	return func(at image.Point) terrain.Material {
		i, along := at.X/spacing, at.X%spacing
		hill, fromTower := (hills[i]*(spacing-along)+hills[i+1]*along)/spacing, max(along-spacing/2, spacing/2-along)
		if at.Y >= hill || at.Y >= towers[i] && (fromTower < 7 || fromTower < 30 && at.Y%storey < 6) {
			return terrain.Ground
		}
		return terrain.Air
	}
}

// Repeat returns a shape for [Pen.Space] that repeats a level, from its bottom up.
func (p Pen) Repeat(level *terrain.Map) func(at image.Point) terrain.Material {
	size := level.Bounds().Size()
	return func(at image.Point) terrain.Material {
		return level.Material(at.X%size.X, size.Y-1-(p.Size.Y-1-at.Y)%size.Y)
	}
}
