package levels

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/crater2d/crater"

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

// FromMap returns a level with a copy of a player's own map, in the sandbox's materials. Ground, and any
// solid that the sandbox does not know, is made of solid. A map that lacks a floor of rock gets one, and some room round it.
func FromMap(own *terrain.Map, solid terrain.Material, seed uint64) (*rules.Level, error) {
	size := own.Bounds().Size()
	room := own.Bounds() // in the coordinates of own
	if bottom := image.Rect(0, size.Y-1, size.X, size.Y); own.Mask(bottom, own.Destructible(0).Not()).Count() < size.X {
		margin := max(leastWidth-size.X, 0) / 2
		room = image.Rect(-margin, -headroom, size.X+margin, size.Y+floorThickness)
	}
	if int64(room.Dx())*int64(room.Dy()) > MaxPixels {
		return nil, fmt.Errorf("the level is %d × %d, and the sandbox takes up to about 32 million pixels", size.X, size.Y)
	}
	noise := art.Noise(seed)
	m, err := convert(own, room, conversions(own, solid), art.Stone(noise))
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

// convert copies a map into a room, with rock of some look below it.
func convert(own *terrain.Map, room image.Rectangle, to *[256]terrain.Material, rock art.Texture) (*terrain.Map, error) {
	picture, floor := withoutGas(own).Image(room), image.Rect(room.Min.X, own.Bounds().Max.Y, room.Max.X, room.Max.Y)
	draw.Draw(picture, floor, rock.Image(floor), floor.Min, draw.Src)

	options := rules.Terrain()
	var isLoose [256]bool
	for material, s := range options.Materials {
		isLoose[material] = s.Phase != terrain.Static
	}
	materials := own.AppendMaterials(nil, room)
	for i, old := range materials {
		p := image.Pt(i%room.Dx(), i/room.Dx()).Add(room.Min)
		switch materials[i] = to[old]; {
		case p.Y >= floor.Min.Y:
			materials[i] = terrain.Rock
		case isLoose[materials[i]]:
			picture.SetNRGBA(p.X, p.Y, color.NRGBA{}) // or it would stay as scenery when the matter flows away
		}
	}
	options.Connectivity = own.Connectivity()
	options.MaterialAt = func(x, y int) terrain.Material { return materials[y*room.Dx()+x] }
	return terrain.FromImage(picture, options)
}

// conversions gives, for each material of a map, the sandbox's of the same name, or else the one most like it.
func conversions(own *terrain.Map, solid terrain.Material) *[256]terrain.Material {
	type kind struct {
		name           string
		phase          terrain.Phase
		indestructible bool
	}
	known := map[kind]terrain.Material{{name: "timber"}: stock.Wood} // as earlier saves call it
	for m, s := range rules.Terrain().Materials {
		known[kind{s.Name, s.Phase, s.Indestructible}] = m
	}
	var to [256]terrain.Material
	for _, m := range own.Materials() {
		s := own.Substance(m)
		switch same, ok := known[kind{s.Name, s.Phase, s.Indestructible}]; {
		case m == terrain.Air:
		case ok:
			to[m] = same
		case s.Phase == terrain.Liquid:
			to[m] = stock.Water
		case s.Phase == terrain.Gas:
			to[m] = terrain.Air
		case s.Indestructible:
			to[m] = terrain.Rock
		case s.Phase == terrain.Powder:
			to[m] = stock.Sand
		default:
			to[m] = solid
		}
	}
	return &to
}

// Adopt returns a saved space in the sandbox's materials and physics. One that has those is returned as it is.
// Any other keeps its map, bodies and debris, which is all that an earlier sandbox had.
func Adopt(saved *crater.Space) (*crater.Space, error) {
	own, to := saved.Map(), conversions(saved.Map(), terrain.Ground)
	current := true
	for material := range rules.Terrain().Materials {
		current = current && to[material] == material
	}
	if current {
		return saved, nil
	}
	m, err := convert(own, own.Bounds(), to, plain(0))
	if err != nil {
		return nil, err
	}
	space := crater.NewSpace(m, rules.Physics())
	for _, b := range saved.Bodies() {
		piece := *b.Piece
		piece.Materials = slices.Clone(piece.Materials)
		for i, material := range piece.Materials {
			piece.Materials[i] = to[material]
		}
		b.Piece = &piece
		if _, err := space.Add(b); err != nil {
			return nil, err
		}
	}
	for p := range saved.Particles() {
		if p.Material = to[p.Material]; p.Material != terrain.Air {
			if err := space.AddParticle(p); err != nil {
				return nil, err
			}
		}
	}
	return space, nil
}

// ScriptFor tries some tools on the surface of a map, at random.
func ScriptFor(m *terrain.Map, seed uint64) (script []rules.Gesture) {
	n := art.Noise(seed)
	for i, tool := range [...]rules.Tool{rules.Blast, rules.Blast, rules.Pour, rules.Blast, rules.Ignite, rules.DropCrate} {
		surface, _ := m.GroundBelow(int(float64(m.Bounds().Dx())*art.Lerp(0.2, 0.8, n.Cell(i, 0))), 0, terrain.Filter{})
		g := rules.Gesture{Tool: tool, Size: rules.Large, Material: stock.Water, From: collide.VecFromPoint(surface), Wait: 30, Ticks: 40}
		if tool == rules.Pour || tool == rules.DropCrate {
			g.From.Y = max(g.From.Y-headroom, 0)
		}
		g.To = g.From
		script = append(script, g)
	}
	return script
}
