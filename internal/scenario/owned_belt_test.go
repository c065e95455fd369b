package scenario

import (
	"image"
	"math"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

const beltMaterial terrain.Material = 3

var beltSpeeds = []float64{-3, -0.5, 0.01, 0.3, 1, 2.5}

// beltYard has a belt from x = 100 to 900, whose top is at y = 190. It is in the map, or else a body.
func beltYard(t *testing.T, speed float64, body bool) *yard {
	y := newYard(t, nil, fallingWith(map[terrain.Material]crater.Matter{beltMaterial: {SurfaceSpeed: speed}}))
	if y.every = math.MaxInt; body {
		add(t, y.Space, crater.Body{Piece: madeOf(scenes.Block(800, 10), beltMaterial), Position: vec(500, 195), Kinematic: true})
	} else {
		fill(y.Space, image.Rect(100, 190, 900, 200), beltMaterial)
	}
	return y
}

// travel returns a walker's mean speed to the right over some steps.
func (y *yard) travel(id crater.WalkerID, steps int) float64 {
	before := y.walker(id)
	y.play(steps)
	after := y.walker(id)
	return (float64(after.Body.Min.X-before.Body.Min.X) + after.Remainder.X - before.Remainder.X) / float64(steps)
}

func TestAConveyorAddsItsSpeedToAWalkersPace(t *testing.T) {
	t.Parallel()
	for _, speed := range beltSpeeds {
		for _, pace := range []float64{0, -1, 0.7} {
			for variant := range 8 {
				y, k := beltYard(t, speed, variant&1 != 0), hero(500, 190)
				k.EvenSpeed, k.Grip = variant&2 != 0, float64(variant>>2)*0.3
				id := y.enter(k, pace)
				y.play(15)
				forecast, _ := y.PredictWalker(id, 70, nil)
				if got := y.travel(id, 70); math.Abs(got-speed-pace) > 1e-6 || forecast.Walker.Body != y.walker(id).Body {
					t.Errorf("belt %g, pace %g, variant %d: it moves at %g to %v, and the forecast is %v", speed, pace, variant, got, y.walker(id).Body, forecast.Walker.Body)
				}
			}
		}
	}
}

func TestAJumpKeepsAConveyorsSpeed(t *testing.T) {
	for _, speed := range beltSpeeds {
		for variant := range 4 {
			y, k := beltYard(t, speed, variant&1 != 0), hero(500, 190)
			if variant&2 != 0 {
				k.Grip, k.AirControl = 0.3, 0.15
			}
			id := y.enter(k, 0)
			y.play(15)
			if !scenes.Must(y.Jump(id, vec(0, -3))) {
				t.Fatal("it cannot jump")
			}
			if got := y.travel(id, 60); math.Abs(got-speed) > 0.02 {
				t.Errorf("belt %g, variant %d: through a jump and a landing it moves at %g", speed, variant, got)
			}
		}
	}
}

func TestAWalkerKeepsItsPlaceAmongWhatAConveyorCarries(t *testing.T) {
	for _, speed := range beltSpeeds {
		for _, body := range []bool{false, true} {
			y := beltYard(t, speed, body)
			crate := y.block(12, 12, crater.Body{Position: vec(494, 184), Velocity: vec(speed, 0)})
			front, back := hero(508, 190), hero(500, 190)
			front.Velocity.X, back.Velocity.X = speed, speed
			first, second := y.enter(back, 0), y.enter(front, 0)
			y.play(100)
			want := 500 + 100*speed
			for i, got := range []float64{y.body(crate).Position.X + 6, y.walker(first).Box().Min.X, y.walker(second).Box().Min.X - 8} {
				if math.Abs(got-want) > 2+2*math.Abs(speed) {
					t.Errorf("belt %g, a body %v: rider %d is at %.1f, not %.1f", speed, body, i, got, want)
				}
			}
		}
	}
}

func TestAWallHoldsAWalkerOnAConveyor(t *testing.T) {
	for _, speed := range []float64{0.3, 1, 2.5} {
		for variant := range 4 {
			y, k := beltYard(t, speed, variant&1 != 0), hero(490, 190)
			k.Grip = float64(variant>>1) * 0.1
			wall := bitmap.Rect(image.Rect(508, 150, 509, 189))
			scenes.Must(y.Map().Fill(terrain.Fill{Shape: wall}))
			id := y.enter(k, 0)
			y.play(100)
			if got := y.walker(id); got.Body.Max.X != 508 || got.Carried.X != 0 || speed >= 1 && !y.isAtRest() {
				t.Fatalf("belt %g, variant %d: it does not rest at the wall: %+v", speed, variant, got)
			}
			held := y.Snapshot()
			y.must(y.Walk(id, -speed-1))
			if got := y.travel(id, 80); got > -0.5 {
				t.Errorf("belt %g, variant %d: it walks away from the wall at %g", speed, variant, got)
			}
			y.must(y.Restore(held))
			scenes.Must(y.Map().Detach(&terrain.Piece{Mask: scenes.Must(bitmap.FromShape(wall))}))
			if got := y.travel(id, 50); !near(got, speed, 0.1) {
				t.Errorf("belt %g, variant %d: with the wall gone it moves at %g", speed, variant, got)
			}
		}
	}
}

func TestAConveyorCarriesAWalkerAlongASlope(t *testing.T) {
	for _, speed := range []float64{-1, 1} {
		for _, even := range []bool{false, true} {
			y := beltYard(t, speed, false)
			scenes.Must(y.Map().Fill(terrain.Fill{Shape: bitmap.Polygon(image.Pt(400, 190), image.Pt(700, 40), image.Pt(700, 190)), Material: beltMaterial}))
			id := y.enter(move.Walker{Body: image.Rect(542, 100, 550, 114), StepUp: 4, StepDown: 4, EvenSpeed: even}, 0)
			y.play(10)
			if got, want := y.travel(id, 100), speed/math.Sqrt(1.25); !near(got, want, 0.03) {
				t.Errorf("belt %g, even speed %v: it moves across at %g, not %g", speed, even, got, want)
			}
		}
	}
}

func TestARopeHoldsAWalkerOnAConveyor(t *testing.T) {
	for _, speed := range []float64{0.3, 1, 2.5} {
		y := beltYard(t, speed, false)
		fill(y.Space, image.Rect(440, 150, 450, 190), terrain.Rock)
		load := crater.Thing{Walker: y.enter(hero(500, 190), 0)}
		if !scenes.Must(y.ShootRope(load, vec(-100, 0), terrain.Filter{})) {
			t.Fatal("the rope misses")
		}
		y.play(100)
		if got := y.walker(load.Walker).Body.Min.X; got > 503 {
			t.Errorf("belt %g: it is carried to %d", speed, got)
		}
	}
}
