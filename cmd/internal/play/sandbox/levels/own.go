package levels

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/crater2d/crater/cmd/internal/art"
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// MaxPixels is the area of the largest level. A player's is copied, picture and all.
const MaxPixels = 1 << 25

const (
	floorThickness = 12
	headroom       = 100
	leastWidth     = 320
)

// FromMap returns a level with a copy of a player's own map, in the sandbox's
// materials. One that lacks a floor of rock gets one, and some room round it.
func FromMap(own *terrain.Map, seed uint64) (*rules.Level, error) {
	size := own.Bounds().Size()
	room := own.Bounds() // in the coordinates of own
	if bottom := image.Rect(0, size.Y-1, size.X, size.Y); own.Mask(bottom, own.Destructible(0).Not()).Count() < size.X {
		margin := max(leastWidth-size.X, 0) / 2
		room = image.Rect(-margin, -headroom, size.X+margin, size.Y+floorThickness)
	}
	if int64(room.Dx())*int64(room.Dy()) > MaxPixels {
		return nil, fmt.Errorf("the level is %d × %d, and the sandbox takes up to about 32 million pixels", size.X, size.Y)
	}
	noise, picture := art.Noise(seed), withoutGas(own).Image(room)
	floor := image.Rect(room.Min.X, size.Y, room.Max.X, room.Max.Y)
	draw.Draw(picture, floor, art.Stone(noise).Image(floor), floor.Min, draw.Src)

	convert, options := conversions(own), terrain.Options{Materials: rules.Materials(), Connectivity: own.Connectivity(), Style: style()}
	if rules.HasStock(own) {
		ready := stock.Terrain()
		for material, s := range ready.Materials {
			convert[material], options.Materials[material] = material, s
		}
		options.OpenEdges = ready.OpenEdges
	}
	var isLoose [256]bool
	for material, s := range options.Materials {
		isLoose[material] = s.Phase != terrain.Static
	}
	materials := own.AppendMaterials(nil, room)
	for i, old := range materials {
		p := image.Pt(i%room.Dx(), i/room.Dx()).Add(room.Min)
		switch materials[i] = convert[old]; {
		case p.Y >= size.Y:
			materials[i] = terrain.Rock
		case isLoose[materials[i]]:
			picture.SetNRGBA(p.X, p.Y, color.NRGBA{}) // or it would stay as scenery when the matter flows away
		}
	}
	options.MaterialAt = func(x, y int) terrain.Material { return materials[y*room.Dx()+x] }
	m, err := terrain.FromImage(picture, &options)
	if err != nil {
		return nil, err
	}
	const skyHeight = 200
	skyWidth := min(max(skyHeight*room.Dx()/room.Dy(), 1), 8*skyHeight)
	return &rules.Level{
		Name: "Your level", Own: true, Map: m, Focus: m.Bounds(), Script: ScriptFor(m, seed),
		Sky: art.Sky(noise, skyHeight).Image(image.Rect(0, 0, skyWidth, skyHeight)),
	}, nil
}

// withoutGas returns a map, or a copy, with no gas that would stay behind in a picture of it.
func withoutGas(m *terrain.Map) *terrain.Map {
	gases := slices.DeleteFunc(m.Materials(), func(material terrain.Material) bool { return m.Substance(material).Phase != terrain.Gas })
	if len(gases) == 0 {
		return m
	}
	var plot terrain.Plot
	for p := range m.Mask(m.Bounds(), terrain.Only(gases...)).Points() {
		plot.Pixels = append(plot.Pixels, terrain.Pixel{At: p})
	}
	m = m.Snapshot().Map()
	_, _ = m.Plot(plot) // air within the map cannot be refused
	return m
}

// conversions gives, for each material of a map, the sandbox's that is most like it.
func conversions(own *terrain.Map) (to [256]terrain.Material) {
	ours := rules.Materials()
	for _, m := range own.Materials() {
		s := own.Substance(m)
		switch same, ok := ours[m]; {
		case s.Phase == terrain.Liquid:
			to[m] = rules.Water
		case s.Phase == terrain.Gas:
			to[m] = terrain.Air
		case s.Indestructible:
			to[m] = terrain.Rock
		case ok && same.Name == s.Name && same.Phase == s.Phase:
			to[m] = m
		case s.Phase == terrain.Powder:
			to[m] = rules.Sand
		default:
			to[m] = terrain.Ground
		}
	}
	return to
}

// ScriptFor tries some tools on the surface of a map, at random.
func ScriptFor(m *terrain.Map, seed uint64) (script []rules.Gesture) {
	n := art.Noise(seed)
	for i, tool := range [...]rules.Tool{rules.Blast, rules.Blast, rules.PourSand, rules.Blast, rules.PourWater, rules.DropCrate} {
		surface, _ := m.GroundBelow(int(float64(m.Bounds().Dx())*art.Lerp(0.2, 0.8, n.Cell(i, 0))), 0, terrain.Filter{})
		g := rules.Gesture{Tool: tool, Size: rules.Large, From: collide.VecFromPoint(surface), Wait: 30, Ticks: 40}
		if tool != rules.Blast {
			g.From.Y = max(g.From.Y-headroom, 0)
		}
		g.To = g.From
		script = append(script, g)
	}
	return script
}
