package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"path/filepath"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// A realLevel is a level of a published game, read as that game reads it.
type realLevel struct {
	name, picture, mask string
	options             level.Options
}

func hedgewars(name string, masked bool) realLevel {
	l := realLevel{name: name, picture: "hedgewars-" + name + "-map.png"}
	if l.options.Terrain.Alpha = 1; masked {
		l.mask = "hedgewars-" + name + "-mask.png"
	}
	return l
}

func warmux(name string) realLevel {
	return realLevel{name: name, picture: "warmux-" + name + ".png", options: level.Options{Terrain: terrain.Options{Alpha: 255}}}
}

// byIndex is a level whose palette indices give air and rock.
func byIndex(name, mask string, air, rock []uint8) realLevel {
	colors := map[level.Color]terrain.Material{}
	for i := range 256 {
		colors[level.Index(uint8(i))] = terrain.Ground
	}
	for material, indices := range [][]uint8{terrain.Air: air, terrain.Rock: rock} {
		for _, i := range indices {
			colors[level.Index(i)] = terrain.Material(material)
		}
	}
	return realLevel{name: name, mask: mask, options: level.Options{Colors: colors}}
}

func gusanos(name string) realLevel {
	return byIndex(name, "gusanos-"+name+"-material.png", []uint8{1}, []uint8{0})
}

func openClonk(name string) realLevel {
	return byIndex(name, "openclonk-"+name+".bmp", []uint8{0, 10, 12, 19, 20, 21, 22, 23, 25}, []uint8{38, 40, 42, 73})
}

// playLevels are the large levels that are mostly destructible. The first three are 4096×2048.
var playLevels = []realLevel{
	hedgewars("cave", true), hedgewars("blizzard", true), hedgewars("ropes", false),
	hedgewars("sticks", false), warmux("catacombes"), warmux("leafs"),
}

var allLevels = append([]realLevel{
	hedgewars("portal", true), hedgewars("castle", true), hedgewars("trophyrace", true), hedgewars("bambooplinko", false),
	{name: "climbhome", mask: "hedgewars-climbhome-mask.png"}, warmux("paint"),
	gusanos("gears2"), gusanos("utopia"), openClonk("raid"), openClonk("treasurehunt"),
}, playLevels...)

// load returns the level's physics.
func (l realLevel) load() (*terrain.Map, error) {
	dir, err := realdata.Dir()
	if err != nil {
		return nil, err
	}
	path := func(name string) string {
		if name == "" {
			return ""
		}
		return filepath.Join(dir, "levels", name)
	}
	l.options.Terrain.NoPicture = true
	m, _, err := level.Load(path(l.picture), path(l.mask), &l.options)
	return m, err
}

// A mould makes fresh copies of a level, which share no storage.
type mould struct{ ground, rock *bitmap.Mask }

// newMould repeats m side by side, across by down times.
func newMould(m *terrain.Map, across, down int) mould {
	size := m.Bounds().Size()
	repeat := func(material terrain.Material) *bitmap.Mask {
		one, all := m.Mask(m.Bounds(), terrain.Only(material)), bitmap.New(image.Rect(0, 0, size.X*across, size.Y*down))
		for i := range across * down {
			all.Or(one, image.Pt(i%across*size.X, i/across*size.Y))
		}
		return all
	}
	return mould{repeat(terrain.Ground), repeat(terrain.Rock)}
}

func (s mould) cast() *terrain.Map {
	return must(terrain.FromMasks(s.ground, s.rock, &terrain.Options{NoPicture: true}))
}

// must is for calls whose arguments the benchmark itself chose.
func must[T any](v T, err error) T {
	if err != nil {
		panic(fmt.Sprint("bench: ", err))
	}
	return v
}

// surfacePoints returns up to n seeded pixels of ground that have air beside
// them. They are more than spacing apart on an axis, so that blasts there all
// meet fresh ground.
func surfacePoints(m *terrain.Map, n, spacing int) []image.Point {
	ground := m.Mask(m.Bounds(), terrain.Only(terrain.Ground))
	solid, buried := m.Mask(m.Bounds().Inset(-1), terrain.Filter{}), ground.Clone()
	for _, d := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		buried.And(solid, d)
	}
	ground.Erase(buried, image.Point{})
	var surface, chosen []image.Point
	for p := range ground.Crop(m.Bounds().Inset(1)).Points() {
		surface = append(surface, p)
	}
	random, taken := rand.New(rand.NewPCG(1, 1)), bitmap.New(m.Bounds())
	for _, i := range random.Perm(len(surface)) {
		if p := surface[i]; len(chosen) < n && !taken.Get(p.X, p.Y) {
			chosen = append(chosen, p)
			_ = taken.Fill(bitmap.Rect(image.Rect(p.X, p.Y, p.X+1, p.Y+1).Inset(-spacing))) // a valid shape
		}
	}
	return chosen
}

// bytesOf returns a material for each of m's pixels, row by row.
func bytesOf(m *terrain.Map) []uint8 { return m.MaskImage().Pix }
