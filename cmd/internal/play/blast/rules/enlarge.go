package rules

import (
	"image"

	"github.com/crater2d/crater/terrain"
)

// Enlarge returns a sprite scaled up by a whole number, to at most 256 pixels each way, as
// at its own size all of it is a crumb. It returns a level of over 128 pixels as it is.
func Enlarge(level *terrain.Map) (*terrain.Map, error) {
	const side = 256
	size := level.Bounds().Size()
	scale := side / max(size.X, size.Y)
	if scale < 2 {
		return level, nil
	}
	small, large := level.Image(level.Bounds()), image.NewNRGBA(image.Rectangle{Max: size.Mul(scale)})
	for y := range large.Rect.Dy() {
		for x := range large.Rect.Dx() {
			large.SetNRGBA(x, y, small.NRGBAAt(x/scale, y/scale))
		}
	}
	options := terrain.Options{
		MaterialAt:   func(x, y int) terrain.Material { return level.Material(x/scale, y/scale) },
		Materials:    map[terrain.Material]terrain.Substance{},
		Connectivity: level.Connectivity(),
	}
	for _, material := range level.Materials() {
		options.Materials[material] = level.Substance(material)
	}
	return terrain.FromImage(large, &options)
}
