package move

import (
	"image"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// Submerged returns how deep a box is in liquid, from 0 to 1, and the liquid that fills
// most of it: of equals the lowest, or Air if there is none. Pass a walker's Box, or the
// Bounds of a ball's Circle, and apply buoyancy, drag or damage in proportion.
//
// The fraction is of the box's area, leaving out what is solid, so a ball on a sloping
// river bed is wholly under. A point is in the pixel that holds it, and a box that is
// not valid is in nothing. The time taken grows with the box's area within the map.
// A walker that a space owns displaces liquid, so its box is measured by what is beside it.
func (w *World) Submerged(b collide.Box) (fraction float64, liquid terrain.Material) {
	if w.Map == nil || !b.Valid() {
		return 0, terrain.Air
	}
	if source := w.Bodies.set().Source(); source != nil {
		if walker, ok := source.WalkerAt(b.Center()); ok && b.Min.X >= walker.Min.X && b.Max.X <= walker.Max.X {
			return w.submergedBeside(b, walker)
		}
	}
	return w.submerged(b)
}

// submergedBeside measures a walker that has displaced the liquid. Each of its rows counts by the wetter of its two
// sides, as a body beside it reads as air. Whole sides would not do: one that is all wall but for a drop would read as deep.
func (w *World) submergedBeside(b, walker collide.Box) (fraction float64, liquid terrain.Material) {
	var areas [256]float64 // by material, and that of Air is what is dry
	highest, rows, sides := terrain.Air, covering(b), covering(walker)
	for y := rows.Min.Y; y < rows.Max.Y; y++ {
		wet, m, open := w.wetBeside(sides.Min.X-1, y, -1)
		if right, ofRight, openRight := w.wetBeside(sides.Max.X, y, 1); right > wet || !open {
			wet, m, open = right, ofRight, openRight
		}
		if height := partIn(b.Min.Y, b.Max.Y, y, y+1); open {
			areas[m] += float64(height * wet)
			areas[terrain.Air] += float64(height * (1 - wet))
			highest = max(highest, m)
		}
	}
	return w.wetShare(&areas, highest)
}

// wetBeside looks along a row from a pixel, up to any wall. It returns the fraction that is liquid, and whether any of it is open.
func (w *World) wetBeside(x, y, direction int) (fraction float64, liquid terrain.Material, open bool) {
	const width = 2
	wet, seen := 0, 0
	for ; seen < width; seen++ {
		m := w.Map.Material(x+seen*direction, y)
		if m == terrain.Air {
			continue
		}
		if w.Map.Substance(m).Phase != terrain.Liquid {
			break
		}
		wet, liquid = wet+1, m
	}
	return float64(wet) / float64(max(seen, 1)), liquid, seen > 0
}

func (w *World) submerged(b collide.Box) (fraction float64, liquid terrain.Material) {
	pixels := covering(b).Intersect(w.Map.Bounds())
	var areas [256]float64 // by material, as fractions of the box
	var buffer [128]terrain.Material
	highest := terrain.Air
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		height := partIn(b.Min.Y, b.Max.Y, y, y+1)
		for left := pixels.Min.X; left < pixels.Max.X; left += len(buffer) {
			row := w.Map.AppendMaterials(buffer[:0], image.Rect(left, y, min(left+len(buffer), pixels.Max.X), y+1))
			for start, end := 0, 1; start < len(row); end++ {
				if m := row[start]; end == len(row) || row[end] != m {
					areas[m] += float64(height * partIn(b.Min.X, b.Max.X, left+start, left+end))
					highest, start = max(highest, m), end
				}
			}
		}
	}

	// Beyond the map is air.
	inMap := float64(partIn(b.Min.X, b.Max.X, pixels.Min.X, pixels.Max.X) * partIn(b.Min.Y, b.Max.Y, pixels.Min.Y, pixels.Max.Y))
	areas[terrain.Air] += 1 - inMap
	return w.wetShare(&areas, highest)
}

// wetShare returns what Submerged does, from the areas of the materials up to the highest.
func (w *World) wetShare(areas *[256]float64, highest terrain.Material) (fraction float64, liquid terrain.Material) {
	wet, dry := 0.0, areas[terrain.Air]
	for m := highest; m != terrain.Air; m-- {
		if areas[m] > 0 && w.Map.Substance(m).Phase == terrain.Liquid {
			wet += areas[m]
			if liquid == terrain.Air || areas[m] >= areas[liquid] {
				liquid = m
			}
		}
	}
	if wet == 0 {
		return 0, terrain.Air
	}
	return wet / (wet + dry), liquid
}

// partIn returns the fraction of the range from low to high that lies in pixels that it
// touches. A range of no length is wholly in them.
func partIn(low, high float64, from, to int) float64 {
	if low == high {
		return 1
	}
	return (min(high, float64(to)) - max(low, float64(from))) / (high - low)
}
