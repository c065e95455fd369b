package scenario

import (
	"math"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// A slope falls to the right or the left, from high in the middle of its map.
type slope struct {
	angle, side  float64
	m            *terrain.Map
	down, normal collide.Vec
}

var slopeTop = vec(450, 60.3)

func slopes() (all []slope) {
	for degrees := 10.0; degrees <= 35; degrees += 2.5 {
		sl := slope{angle: degrees * math.Pi / 180, side: float64(1 - len(all)%2*2)}
		sin, cos := math.Sincos(sl.angle)
		sl.down, sl.normal = vec(sl.side*cos, sin), vec(sl.side*sin, -cos)
		sl.m = scenes.Map(900, 420, func(x, y int) bool { return vec(float64(x)+0.5, float64(y)+0.5).Sub(slopeTop).Dot(sl.normal) < 0 })
		all = append(all, sl)
	}
	return all
}

func (sl *slope) put(t *testing.T, p *terrain.Piece, o *crater.Options) (*crater.Space, crater.ID) {
	s := crater.NewSpace(sl.m, o)
	at := slopeTop.Add(sl.normal.Scale(float64(p.Mask.Bounds().Dy())/2 + 0.3))
	return s, add(t, s, crater.Body{Piece: p, Position: at, Rotation: collide.NewRotation(sl.side * sl.angle)})
}

// acceleration is the mean over a run of about 300 pixels.
func (sl *slope) acceleration(t *testing.T, p *terrain.Piece, o *crater.Options) float64 {
	s, id := sl.put(t, p, o)
	run(s, 10)
	start, steps := bodyOf(t, s, id).Velocity, 0
	for ; steps < 300 && bodyOf(t, s, id).Position.Sub(slopeTop).Len() < 300; steps++ {
		s.Step()
	}
	return bodyOf(t, s, id).Velocity.Sub(start).Dot(sl.down) / float64(steps)
}

func TestSlopes(t *testing.T) {
	const fiveDegrees = 5 * math.Pi / 180
	for _, sl := range slopes() {
		degrees, pull := sl.angle*180/math.Pi, scenes.Gravity.Y*math.Sin(sl.angle)
		sliding := sl.acceleration(t, scenes.Block(40, 10), withMatter(0, 0)) / pull
		rolling := sl.acceleration(t, scenes.Disc(24), withMatter(1, 0)) / (pull * 2 / 3)
		t.Logf("%4.1f°: a slab slides at %.3f of the ideal, and a disc rolls at %.3f", degrees, sliding, rolling)
		if math.Abs(sliding-1) > 0.05 || rolling < 0.9 || rolling > 1.02 {
			t.Errorf("%.1f°: sliding %.3f and rolling %.3f of the ideal", degrees, sliding, rolling)
		}

		s, id := sl.put(t, scenes.Block(40, 10), withMatter(math.Tan(sl.angle+fiveDegrees), 0))
		runToSleep(t, s, 120)
		if slid := bodyOf(t, s, id).Position.Sub(slopeTop).Dot(sl.down); math.Abs(slid) > 1 {
			t.Errorf("%.1f°: a slab that should hold slid %.2f pixels", degrees, slid)
		}

		friction := math.Tan(sl.angle - fiveDegrees)
		want := pull - friction*scenes.Gravity.Y*math.Cos(sl.angle)
		if got := sl.acceleration(t, scenes.Block(40, 10), withMatter(friction, 0)); math.Abs(got/want-1) > 0.1 {
			t.Errorf("%.1f°: a slab that should slide gained %.4f a step, not %.4f", degrees, got, want)
		}
	}
}

func TestFrictionIsTheGeometricMean(t *testing.T) {
	o := falling()
	o.Matter = map[terrain.Material]crater.Matter{terrain.Ground: {Friction: 0.8}, 3: {Friction: 0.05}}
	s := crater.NewSpace(scenes.Floor(600, 60, 40), o)
	id := add(t, s, crater.Body{Piece: madeOf(scenes.Block(30, 8), 3), Position: vec(30, 36), Velocity: vec(4, 0)})
	runToSleep(t, s, 300)
	if slid, want := bodyOf(t, s, id).Position.X-30, 4*4/(2*0.2*0.15); math.Abs(slid/want-1) > 0.02 {
		t.Errorf("it slid %.1f pixels, not %.1f", slid, want)
	}
}

func TestACrateSlidesOverTheSeamsBetweenOthers(t *testing.T) {
	o := falling()
	o.Matter = map[terrain.Material]crater.Matter{3: {Friction: crater.Frictionless}}
	s := crater.NewSpace(scenes.Floor(400, 100, 80), o)
	for i := range 20 {
		add(t, s, crater.Body{Piece: scenes.Block(16, 16), Position: vec(28+16*float64(i), 72)})
	}
	id := add(t, s, crater.Body{Piece: madeOf(scenes.Block(16, 16), 3), Position: vec(28, 56), Velocity: vec(2.3, 0)})
	run(s, 120)
	if v := bodyOf(t, s, id).Velocity; v.Sub(vec(2.3, 0)).Len() > 0.05 {
		t.Errorf("its velocity is now %.3f", v)
	}
}
