package level

import (
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/terrain"
)

// matchedColors returns the colours that Options.MatchColors adds to Options.Colors.
func (l *loader) matchedColors() map[Color]terrain.Material {
	matched := map[Color]terrain.Material{}
	if !l.MatchColors || l.mask == nil && l.picture.isAuthored() {
		return matched
	}
	for _, material := range slices.Sorted(maps.Keys(l.Terrain.Materials)) {
		c := l.Terrain.Materials[material].Color
		_, given := l.Colors[rgbOf(c)]
		if _, taken := matched[rgbOf(c)]; c != (color.NRGBA{}) && !given && !taken {
			matched[rgbOf(c)] = material
		}
	}
	return matched
}

// textured returns a copy of the picture in which the pixels that were matched by colour have their materials' textures.
func (l *loader) textured(g *legend, matched map[Color]terrain.Material) *image.NRGBA {
	img, materialAt := pixels.Copy(l.picture.Image.Image), g.reader()
	var keys [256]Color
	var textures [256]*image.NRGBA
	for key, material := range matched {
		keys[material], textures[material] = key, l.Terrain.Materials[material].Texture
	}
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:]
		for x := range img.Rect.Dx() {
			material := materialAt(x, y)
			if texture := textures[material]; texture != nil && !texture.Rect.Empty() && rgbOf(pixels.At(row, x)) == keys[material] {
				p := image.Pt(x, y).Mod(texture.Rect)
				pixels.Put(row, x, texture.NRGBAAt(p.X, p.Y))
			}
		}
	}
	return img
}
