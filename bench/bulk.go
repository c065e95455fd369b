package main

import (
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{62, "bulk", "Moving grains by a game's own rule, on 512×512", benchBulk})
}

const (
	grainSide  = 512
	grainSteps = 8
)

var grainColor = color.NRGBA{220, 190, 110, 255}

// scatterGrains returns a grid with a share of its upper half in grains, above pegs of rock.
func scatterGrains(share float64) []terrain.Material {
	random, cells := rand.New(rand.NewPCG(1, 1)), make([]terrain.Material, grainSide*grainSide)
	for i := range cells {
		switch x, y := i%grainSide, i/grainSide; {
		case x == 0 || x == grainSide-1 || y >= grainSide/2 && x%16 < 2 && y%16 < 2:
			cells[i] = terrain.Rock
		case y < grainSide/2 && random.Float64() < share:
			cells[i] = terrain.Ground
		}
	}
	return cells
}

// dropGrains moves each grain down, or else diagonally down. If record is set, it
// appends the writes to moves.
func dropGrains(cells []terrain.Material, moves []terrain.Pixel, record bool) (_ []terrain.Pixel, moved int) {
	for y := grainSide - 2; y >= 0; y-- {
		row, below := cells[y*grainSide:][:grainSide], cells[(y+1)*grainSide:][:grainSide]
		for x := 1; x < grainSide-1; x++ {
			if row[x] != terrain.Ground {
				continue
			}
			to := x
			switch {
			case below[x] == terrain.Air:
			case below[x-1] == terrain.Air:
				to--
			case below[x+1] == terrain.Air:
				to++
			default:
				continue
			}
			row[x], below[to] = terrain.Air, terrain.Ground
			moved++
			if record {
				moves = append(moves, terrain.Pixel{At: image.Pt(to, y+1), Material: terrain.Ground, Color: grainColor}, terrain.Pixel{At: image.Pt(x, y)})
			}
		}
	}
	return moves, moved
}

func benchBulk(t *table) (err error) {
	t.header("Grains", "Byte grid, a grain moved", "`AppendMaterials` and `Plot`", "with the hash kept", "with colours too", "`Carve` and `Fill`")
	for _, scene := range []struct {
		name  string
		share float64
	}{{"2,600", 0.02}, {"13,000", 0.1}, {"65,000", 0.5}} {
		start := scatterGrains(scene.share)
		plain := slices.Clone(start)
		byteGrid := contender{prepare: func() { copy(plain, start) }, round: func() (total int) {
			for range grainSteps {
				_, moved := dropGrains(plain, nil, false)
				total += moved
			}
			return total
		}}
		onMap := func(hashed, colored bool, write func(*terrain.Map, []terrain.Pixel)) contender {
			var m *terrain.Map
			var cells []terrain.Material
			var moves []terrain.Pixel
			return contender{prepare: func() {
				m = must(terrain.New(grainSide, grainSide, &terrain.Options{
					NoPicture: !colored, MaterialAt: func(x, y int) terrain.Material { return start[y*grainSide+x] },
				}))
				if hashed {
					m.Hash()
				}
			}, round: func() (total int) {
				for range grainSteps {
					cells = m.AppendMaterials(cells[:0], m.Bounds())
					moves, _ = dropGrains(cells, moves[:0], true)
					write(m, moves)
					total += len(moves) / 2
				}
				if cells = m.AppendMaterials(cells[:0], m.Bounds()); !slices.Equal(cells, plain) {
					err = errors.New("the map's grains differ from the byte grid's")
				}
				return total
			}}
		}
		plot := func(m *terrain.Map, moves []terrain.Pixel) { must(m.Plot(terrain.Plot{Pixels: moves})) }
		ns := t.race(byteGrid, onMap(false, false, plot), onMap(true, false, plot), onMap(true, true, plot))
		slow := t.race(byteGrid, onMap(false, false, editEachPixel)) // apart, as its rounds are long
		t.row(scene.name, duration(ns[0]), times(ns[1], ns[0]), times(ns[2], ns[0]), times(ns[3], ns[0]), times(slow[1], slow[0]))
	}
	return err
}

func editEachPixel(m *terrain.Map, moves []terrain.Pixel) {
	for _, p := range moves {
		if dot := bitmap.Disc(p.At, 0); p.Material == terrain.Air {
			must(m.Carve(terrain.Carve{Shape: dot, KeepCrumbs: true}))
		} else {
			must(m.Fill(terrain.Fill{Shape: dot, Material: p.Material}))
		}
	}
}
