package terrain_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

func degreesBetween(a, b collide.Vec) float64 {
	return math.Abs(math.Atan2(a.Cross(b), a.Dot(b))) * 180 / math.Pi
}

func direction(degrees float64) collide.Vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return vec(cos, sin)
}

// strike throws a circle at a point of a surface, up to 60° from its normal, and returns the hit and its smooth normal.
func strike(t *testing.T, m *terrain.Map, random *rand.Rand, at, normal collide.Vec) (terrain.Hit, collide.Vec) {
	t.Helper()
	radius, back := []float64{0, 0, 1, 4}[random.IntN(4)], collide.NewRotation(random.Float64()*2-1).Apply(normal).Scale(6)
	hit, ok := m.SweepCircle(collide.Circle{Center: at.Add(normal.Scale(radius)).Add(back), Radius: radius}, back.Scale(-4), everything)
	if !ok || hit.StartedInside {
		t.Fatalf("no clean hit at %v: %+v", at, hit)
	}
	return hit, m.SmoothNormal(hit, everything)
}

func TestSmoothNormalOnSlopes(t *testing.T) {
	random, worst := rand.New(rand.NewPCG(1, 1)), 0.0
	for degrees := 0.0; degrees < 360; degrees += 0.5 {
		normal, center := direction(degrees), vec(50+random.Float64(), 50)
		thickness := []float64{math.Inf(1), max(math.Abs(normal.X), math.Abs(normal.Y))}[random.IntN(2)] // or a line of single pixels
		m := mapWhere(t, 100, 100, func(x, y int) bool {
			height := vec(float64(x)+0.5, float64(y)+0.5).Sub(center).Dot(normal)
			return height < 0 && height >= -thickness
		})
		for along := -20.0; along < 20; along += 0.25 {
			_, got := strike(t, m, random, center.Add(direction(degrees+90).Scale(along)), normal)
			worst = max(worst, degreesBetween(got, normal))
		}
	}
	if t.Logf("at worst %.2f°", worst); worst > 5 {
		t.Fail()
	}
}

// nextRadius takes small steps among the small discs, which are the hardest.
func nextRadius(radius float64) float64 {
	if radius < 26 {
		return radius + 1.0/16
	}
	return radius + math.Ceil(radius/40)/2
}

func TestSmoothNormalOnDiscsAndCraters(t *testing.T) {
	random, worst := rand.New(rand.NewPCG(1, 1)), map[float64]float64{}
	for radius := 20.0; radius < 130; radius = nextRadius(radius) {
		for _, outwards := range []float64{1, -1} {
			// Whole radii are the discs of a blast, and the others lie anywhere on the grid.
			size := int(2*radius) + 6
			center := vec(float64(size/2)+0.5, float64(size/2)+0.5)
			if radius != math.Floor(radius) {
				center = center.Add(vec(random.Float64(), random.Float64()))
			}
			m := mapWhere(t, size, size, func(x, y int) bool {
				offset := vec(float64(x)+0.5, float64(y)+0.5).Sub(center)
				return offset.Dot(offset) <= radius*radius == (outwards > 0)
			})
			for degrees := 0.0; degrees < 360; degrees += 0.25 {
				hit, got := strike(t, m, random, center.Add(direction(degrees).Scale(radius)), direction(degrees).Scale(outwards))
				if off := degreesBetween(got, hit.Point.Sub(center).Scale(outwards)); off > worst[outwards] {
					worst[outwards] = off
					if off > 5 {
						t.Errorf("radius %v at %v°: %.2f° off at %+v", radius*outwards, degrees, off, hit)
					}
				}
			}
		}
	}
	t.Logf("at worst %.2f° on discs and %.2f° in craters", worst[1], worst[-1])
}

// On shapes made of level and upright faces, a ray's own normal is the right one, up to the very corner.
func TestSmoothNormalKeepsFlatFaces(t *testing.T) {
	for name, solid := range map[string]func(x, y int) bool{
		"a thin floor":   func(x, y int) bool { return y == 30 && x > 10 && x < 50 },
		"a thin wall":    func(x, y int) bool { return x == 30 && y > 10 && y < 50 },
		"a block":        func(x, y int) bool { return x >= 20 && x < 36 && y >= 20 && y < 28 },
		"a thin room":    func(x, y int) bool { return max(x-30, 30-x, y-30, 30-y) == 12 },
		"a ledge":        func(x, y int) bool { return y >= 30 || x >= 30 && y >= 28 },
		"a pole":         func(x, y int) bool { return y >= 40 || x == 30 && y >= 20 },
		"a crack":        func(x, y int) bool { return y >= 20 && (x != 30 || y >= 30) },
		"a slot":         func(x, y int) bool { return y >= 20 && (x < 30 || x > 32 || y >= 30) },
		"a single pixel": func(x, y int) bool { return x == 30 && y == 30 },
		"a speck":        func(x, y int) bool { return x/2 == 15 && y/2 == 15 },
	} {
		m, checked := mapWhere(t, 60, 60, solid), 0
		for i := range 60 * 60 * 4 {
			from, delta := vec(float64(i/4%60)+0.5, float64(i/240)+0.5), []collide.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}[i%4]
			if hit, ok := m.Raycast(from, delta, everything); ok && !hit.StartedInside {
				if checked++; m.SmoothNormal(hit, everything) != hit.Normal {
					t.Errorf("%s: %v at %+v", name, m.SmoothNormal(hit, everything), hit)
				}
			}
		}
		if checked < 4 {
			t.Errorf("%s: only %d hits", name, checked)
		}
	}
}

func TestSmoothNormalStopsAtSlantedCorners(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, height := range map[string]float64{"ridge": 1, "crevice": -1, "spike": 2, "narrow crevice": -2} {
		m := mapWhere(t, 81, 160, func(x, y int) bool { return float64(y) >= 80+height*math.Abs(float64(x-40)) })
		for x := 3.0; x < 15; x += 0.1 {
			side := []float64{-1, 1}[random.IntN(2)]
			want := vec(side*height, -1).Unit()
			hit, _ := m.Raycast(vec(40.5+side*x, 0), vec(0, 160), everything)
			if got := m.SmoothNormal(hit, everything); degreesBetween(got, want) > 8 {
				t.Errorf("%s: %v at %v, want %v", name, got, hit.Point, want)
			}
		}
		hit, _ := m.Raycast(vec(40.5, 0), vec(0, 160), everything)
		if got := m.SmoothNormal(hit, everything); got != vec(0, -1) {
			t.Errorf("%s: %v in the very middle", name, got)
		}
	}
}

func TestSmoothNormalGlancesOffATrueCorner(t *testing.T) {
	m := mapWhere(t, 60, 60, func(x, y int) bool { return x >= 30 && y >= 30 })
	hit, _ := m.SweepCircle(collide.Circle{Center: vec(27, 10), Radius: 5}, vec(0, 40), everything)
	if got := m.SmoothNormal(hit, everything); degreesBetween(got, vec(-3, -4)) > 1e-9 {
		t.Errorf("got %v", got)
	}
	if got := m.SmoothNormal(hit, terrain.Except(terrain.Ground)); got != hit.Normal {
		t.Errorf("without the pixel, got %v", got)
	}
}
