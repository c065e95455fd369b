// Package remedy mends, in one click, a picture that did not load as its author
// meant. It stands in for the flags that a player in a browser cannot give.
package remedy

import (
	"errors"
	"image"
	"image/color"

	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// A Remedy answers a warning.
type Remedy struct {
	Problem string // in a player's words
	Label   string // of the button

	// Apply takes a level as it was loaded, and returns a new one.
	Apply func(*terrain.Map) (*terrain.Map, error)
}

// For returns the remedy for a warning, if there is one.
func For(w level.Warning) (Remedy, bool) {
	switch w.Remedy {
	case "Options.Colors", "Options.Transparent":
		return Remedy{"nothing in it is transparent, so even the sky is solid", "Make the sky air", clearSky}, true
	case "mask":
		return Remedy{"it looks like a mask, but its red is ground that breaks", "Make red rock", hardenRed}, true
	case "Options.Terrain.Alpha":
		return Remedy{"it is too faint for anything to be solid", "Make it solid", solidify}, true
	}
	return Remedy{}, false
}

func clearSky(m *terrain.Map) (*terrain.Map, error) {
	picture := m.Image(m.Bounds())
	sky := findSky(picture)
	if sky.Count() == m.Bounds().Dx()*m.Bounds().Dy() {
		return nil, errors.New("cannot tell the sky from the ground: make the sky transparent in a paint program, and save it as a PNG")
	}
	for p := range sky.Points() {
		picture.SetNRGBA(p.X, p.Y, color.NRGBA{})
	}
	return rebuild(m, picture, terrain.Air, sky.Get)
}

func hardenRed(m *terrain.Map) (*terrain.Map, error) {
	picture := m.Image(m.Bounds())
	return rebuild(m, picture, terrain.Rock, func(x, y int) bool { return picture.NRGBAAt(x, y) == color.NRGBA{R: 0xff, A: 0xff} })
}

func solidify(m *terrain.Map) (*terrain.Map, error) {
	picture := m.Image(m.Bounds())
	return rebuild(m, picture, terrain.Ground, func(x, y int) bool { return picture.NRGBAAt(x, y).A > 0 })
}

// rebuild returns m with another picture, and another material at the chosen pixels.
// An edit would not do: it would leave scorch marks and a backdrop.
func rebuild(m *terrain.Map, picture *image.NRGBA, material terrain.Material, chosen func(x, y int) bool) (*terrain.Map, error) {
	o := terrain.Options{Connectivity: m.Connectivity(), Materials: map[terrain.Material]terrain.Substance{}}
	for _, defined := range m.Materials() {
		if defined != terrain.Air {
			o.Materials[defined] = m.Substance(defined)
		}
	}
	o.MaterialAt = func(x, y int) terrain.Material {
		if chosen(x, y) {
			return material
		}
		return m.Material(x, y)
	}
	return terrain.FromImage(picture, &o)
}
