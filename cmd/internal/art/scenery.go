package art

import (
	"image/color"
	"math"
)

// buildBridge spans the gorge with a truss on trestles.
func (s *scene) buildBridge() {
	wood := Wood(s.noise + 40)
	bays := max(2, int(s.span/11))
	joint := func(i float64) float64 { return s.gorge + mul(s.span, Lerp(-1.04, 1.04, i/float64(bays))) }
	const rise = 20
	for i := range bays {
		left, middle, right := joint(float64(i)), joint(float64(i)+0.5), joint(float64(i)+1)
		apex := point{middle, s.deck - rise}
		s.stroke(point{left, s.deck}, apex, 1.3, 1.3, wood)
		s.stroke(point{right, s.deck}, apex, 1.3, 1.3, wood)
		if i > 0 {
			s.stroke(point{joint(float64(i) - 0.5), apex.y}, apex, 1.7, 1.7, wood)
		}
		if i%3 == 1 && i < bays-1 {
			s.buildTrestle(left, right, wood)
		}
	}
	s.stroke(point{joint(0), s.deck + 1}, point{joint(float64(bays)), s.deck + 1}, 3, 3, wood)
}

func (s *scene) buildTrestle(left, right float64, wood Texture) {
	const storey = 24
	shaded := func(x, y int) color.NRGBA { return Shade(wood(y, x), 0.85) }
	foot := max(s.surfaceAt(left), s.surfaceAt(right)) + 4
	for y := s.deck; y < foot-storey/2; y += storey {
		s.stroke(point{left, y}, point{right, y + storey}, 1.1, 1.1, shaded)
		s.stroke(point{right, y}, point{left, y + storey}, 1.1, 1.1, shaded)
	}
	s.stroke(point{left, s.deck}, point{left, foot}, 1.8, 1.8, shaded)
	s.stroke(point{right, s.deck}, point{right, foot}, 1.8, 1.8, shaded)
}

func (s *scene) surfaceAt(x float64) float64 {
	if s.width == 0 {
		return 0
	}
	return s.surface[max(0, min(s.width-1, int(x)))]
}

func (s *scene) plantTrees() {
	n := s.noise + 50
	for i, x := 0, 45.0; x < float64(s.width-30); i++ {
		if math.Abs(x-s.gorge) < s.span+40 {
			x += 10
			continue
		}
		t := tree{scene: s, noise: n + Noise(i)*7}
		trunk := min(Lerp(26, 36, n.Cell(i, 0)), mul(s.surfaceAt(x), 0.26))
		t.branch(point{x, s.surfaceAt(x) + 5}, point{0, -trunk}, 4.5, 1)
		t.addLeaves()
		x += Lerp(85, 170, n.Cell(i, 1))
	}
}

type tree struct {
	*scene
	noise Noise
	tips  []point
}

// branch grows limb number id, whose children are 2·id and 2·id + 1.
func (t *tree) branch(from, reach point, radius float64, id int) {
	to := point{from.x + reach.x, from.y + reach.y}
	thinner := max(mul(radius, 0.66), 1)
	wood := Wood(t.noise)
	t.stroke(from, to, radius, thinner, func(x, y int) color.NRGBA { return Shade(wood(y, x), 0.75) })
	if id >= 16 {
		t.tips = append(t.tips, to)
		return
	}
	for child, side := range [...]float64{-1, 1} {
		child += 2 * id
		lean := mul(side, Lerp(0.3, 0.8, t.noise.Cell(child, 0)))
		scale := Lerp(0.62, 0.85, t.noise.Cell(child, 1)) / length(1, lean)
		next := point{mul(reach.x-mul(lean, reach.y), scale), mul(reach.y+mul(lean, reach.x), scale)}
		t.branch(to, next, thinner, child)
	}
}

// addLeaves puts a clump of three tufts on every twig.
func (t *tree) addLeaves() {
	for layer, tint := range [...]color.NRGBA{RGB(0x2f7534), RGB(0x47953a), RGB(0x6cb745)} {
		leaves := func(x, y int) color.NRGBA {
			return Shade(tint, Lerp(0.88, 1.14, t.noise.At(per(x, 2.2), per(y, 2.2))))
		}
		for i, tip := range t.tips {
			radius := Lerp(6, 9, t.noise.Cell(i, 2)) - mul(1.5, float64(layer))
			at := point{tip.x + Lerp(-3, 3, t.noise.Cell(i, 3+layer)), tip.y - mul(2, float64(layer))}
			t.stroke(at, at, radius, radius, leaves)
		}
	}
}
