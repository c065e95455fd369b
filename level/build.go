package level

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/crater2d/crater/terrain"
)

// A loader turns decoded files into a map, and gathers warnings on the way.
type loader struct {
	Options
	picture, mask *layer // either may be nil, and both may be the same
	warnings      []Warning
}

func (l *loader) build() (*terrain.Map, error) {
	if err := l.enlarge(); err != nil {
		return nil, err
	}
	if l.mask == nil && l.picture.hasMaskPalette() {
		l.mask = l.picture
	}
	source := cmp.Or(l.mask, l.picture)
	colors := slices.SortedFunc(maps.Keys(l.Colors), compareColors)
	if err := source.checkIndices(colors); err != nil {
		return nil, err
	}
	if err := l.clearKeys(); err != nil {
		return nil, err
	}
	l.checkSizes()

	o := l.Terrain
	var picture image.Image
	if l.picture != nil {
		picture = l.picture.Image.Image
	}
	if l.mask != nil {
		o.Mask = l.mask.Image.Image
	}
	var g *legend
	matched := l.matchedColors()
	keys := maps.Clone(matched)
	maps.Copy(keys, l.Colors)
	if l.picture.isAuthored() {
		g = newLegend(source, l.mask != nil, l.Terrain.Alpha, keys)
		o.MaterialAt = l.withAuthored(g)
	} else if len(keys) > 0 {
		g = newLegend(source, l.mask != nil, l.Terrain.Alpha, keys)
		o.MaterialAt = l.beyondMask(g.reader())
	}
	if len(matched) > 0 && l.mask == nil {
		picture = l.textured(g, matched)
	}
	m, err := terrain.FromImage(picture, &o)
	if err != nil {
		return nil, inFile(cmp.Or(l.picture, l.mask).name, err)
	}

	l.checkLossy()
	if g != nil {
		l.warnUnused(source, slices.DeleteFunc(slices.Clone(colors), func(c Color) bool { return g.rules[c].used }), colors)
	} else if l.mask == nil && source.looksLikeMask() {
		l.warnf(source, remedyMask, "it has only a mask's colours, but is read as a picture, in which red is ground")
	}
	l.checkSolidity(m, source)
	return m, nil
}

// checkMaterials refuses an undefined material even if no pixel would have it.
func (o *Options) checkMaterials() error {
	for _, material := range slices.Sorted(maps.Values(o.Colors)) {
		if !o.defines(material) {
			return fmt.Errorf("level: material %d of Options.Colors is not in Options.Terrain.Materials", material)
		}
	}
	for _, material := range slices.Sorted(maps.Values(o.Names)) {
		if !o.defines(material) {
			return fmt.Errorf("level: material %d of Options.Names is not in Options.Terrain.Materials", material)
		}
	}
	return nil
}

func (o *Options) defines(material terrain.Material) bool {
	_, ok := o.Terrain.Materials[material]
	return ok || material <= terrain.Rock
}

func (l *loader) clearKeys() error {
	if l.picture == nil || l.picture.isAuthored() {
		return nil
	}
	if err := l.picture.checkIndices(l.Transparent); err != nil {
		return err
	}
	var unused []Color
	for i, key := range l.Transparent {
		if !slices.Contains(l.Transparent[:i], key) && !l.picture.clear(key) {
			unused = append(unused, key)
		}
	}
	l.warnUnused(l.picture, unused, l.Transparent)
	return nil
}

// beyondMask extends materialAt over a picture that is larger than its mask.
func (l *loader) beyondMask(materialAt func(x, y int) terrain.Material) func(x, y int) terrain.Material {
	if l.mask == nil || l.picture == nil || l.picture.Bounds().In(l.mask.Bounds()) {
		return materialAt
	}
	size, byAlpha := l.mask.Bounds().Size(), newLegend(l.picture, false, l.Terrain.Alpha, nil).reader()
	return func(x, y int) terrain.Material {
		if x < size.X && y < size.Y {
			return materialAt(x, y)
		}
		return byAlpha(x, y)
	}
}
