package move_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// An incline is a strip of planks through the middle of the map.
type incline struct {
	slope     float64
	thickness int
	uphill    int // 1 if it rises to the right, and −1 if to the left
}

func (c incline) top(x int) int { return 200 - int(math.Floor(c.slope*float64((x-200)*c.uphill))) }

// rest returns r on the incline.
func (c incline) rest(r image.Rectangle) image.Rectangle {
	return r.Add(image.Pt(0, min(c.top(r.Min.X), c.top(r.Max.X-1))-r.Max.Y))
}

// eachIncline calls test with a world in which the planks are one-way, and one in which they are solid.
func eachIncline(t *testing.T, test func(t *testing.T, c incline, oneWay, solid *move.World)) {
	for _, slope := range []float64{0.1, 0.5, 1, 1.5, 2, 3, 6} {
		for _, thickness := range []int{1, 4, 30} {
			for _, uphill := range []int{1, -1} {
				c := incline{slope, thickness, uphill}
				oneWay := worldOf(t, func(x, y int) terrain.Material { return where(y >= c.top(x) && y < c.top(x)+thickness, planks) })
				solid := *oneWay
				solid.OneWay = nil
				t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) { test(t, c, oneWay, &solid) })
			}
		}
	}
}

var uphillThrows = []collide.Vec{vec(2, -3), vec(0.7, -1), vec(5, -0.5), vec(3, 2), vec(9, -2)}

func TestFromAboveAOneWaySlopeIsSolidToAWalker(t *testing.T) {
	eachIncline(t, func(t *testing.T, c incline, oneWay, solid *move.World) {
		for x := 190; x < 190+breadth.Of(6); x++ {
			for _, settings := range []move.Walker{{}, {StepUp: 4, StepDown: 4}, {StepUp: 8, MaxSlope: 1.2, AirControl: 0.1, Bounce: 0.5}} {
				for _, throw := range uphillThrows {
					k := settings
					k.Body, k.Velocity = c.rest(image.Rect(x, 0, x+8, 16)), vec(throw.X*float64(c.uphill), throw.Y)
					start, control, pace := k, k, float64(c.uphill*(x%2))
					for i := 0; i < 60 && k.Body.In(oneWay.Map.Bounds().Inset(10)); i++ {
						if got, want := k.Step(oneWay, pace), control.Step(solid, pace); got != want || k != control {
							t.Fatalf("at step %d, %+v is %+v after %+v, and on a solid slope %+v after %+v", i, start, k, got, control, want)
						}
					}
				}
			}
		}
	})
}

func TestPiecesAndBallsStayAboveAOneWaySlope(t *testing.T) {
	eachIncline(t, func(t *testing.T, c incline, w, _ *move.World) {
		if float64(c.thickness) < c.slope+1 {
			return // small things would pass between its pixels even if they were solid
		}
		for x := 190; x < 196; x++ {
			for _, throw := range uphillThrows {
				throw.X *= float64(c.uphill)
				p := move.FallingPiece{Piece: block(t, c.rest(image.Rect(x, 0, x+6, 5)).Add(image.Pt(0, -3))), Velocity: throw}
				for p.Step(w) == move.Falling {
				}
				if got := p.Bounds(); got != c.rest(got) {
					t.Fatalf("a piece thrown at %v ends at %v", throw, got)
				}
				for _, radius := range []float64{0, 0.3, 1, 3} {
					b := move.Ball{Position: vec(float64(x)+0.5, float64(c.top(x)-25)), Velocity: throw, Radius: radius}
					for i := 0; i < 60 && b.Position.Pixel().In(w.Map.Bounds().Inset(20)); i++ {
						if b.Step(nil, w); b.Position.Y > float64(c.top(b.Position.Pixel().X))+c.slope+1 {
							t.Fatalf("a ball thrown at %v is under it: %+v", throw, b)
						}
					}
				}
			}
		}
	})
}

func TestAWalkerPassesAOneWaySlopeFromBelowAndDropsThroughIt(t *testing.T) {
	eachIncline(t, func(t *testing.T, c incline, w, _ *move.World) {
		if float64(c.thickness) < c.slope {
			return // a walker that drops through lands on its next separate pixel
		}
		weightless := *w
		weightless.Gravity = vec(0, 0)
		for x := 190; x < 196; x++ {
			on := c.rest(image.Rect(x, 0, x+8, 16))
			for _, velocity := range []collide.Vec{vec(0, -2), vec(-float64(c.uphill), -1), vec(-float64(c.uphill), -0.005)} {
				k := move.Walker{Body: on.Add(image.Pt(0, 100)), Velocity: velocity}
				if walkFor(&k, &weightless, 0, 100); k.Velocity != velocity {
					t.Fatalf("from below at %v, it is stopped: %+v", velocity, k)
				}
			}
			k := move.Walker{Body: on, Grounded: true, DropThrough: true}
			k.Step(w, 0)
			k.DropThrough = false
			if walkFor(&k, w, 0, 60); k.Body.Min.Y < on.Max.Y+100 {
				t.Fatalf("it drops from %v only to %v", on, k.Body)
			}
		}
	})
}

func TestAPistonPushesAWalkerUpAOneWaySlopeOrThroughIt(t *testing.T) {
	eachIncline(t, func(t *testing.T, c incline, w, _ *move.World) {
		k := move.Walker{Body: c.rest(image.Rect(196, 0, 204, 16)), StepUp: 3}
		w.Obstacles = []move.Obstacle{solidBox(float64(198-7*c.uphill), 0, 4, 400, vec(float64(c.uphill), 0))}
		for range 20 {
			if tick(&k, w, 0).Crushed {
				t.Fatalf("it is crushed at %v", k.Body)
			}
		}
		if k.Body.Min.X != 196+19*c.uphill || (k.Body == c.rest(k.Body)) != (c.slope <= 3) {
			t.Errorf("it ends at %v", k.Body)
		}
	})
}

func TestThingsInOnePlatformLandOnAnother(t *testing.T) {
	for gap := 1; gap <= 12; gap++ {
		shelves := worldOf(t, func(_, y int) terrain.Material { return where(y == 100 || y == 99-gap, planks) })
		for _, speed := range []float64{0, 0.37, 2, 50} {
			for _, radius := range []float64{1, 3.3, 7, 10} {
				b := move.Ball{Position: vec(100, 100-float64(gap)/2-radius), Velocity: vec(0.7, speed), Radius: radius}
				for range 200 {
					b.Step(nil, shelves)
				}
				if math.Abs(b.Position.Y+radius-100) > 1e-3 || math.Abs(b.Position.X-240) > 1e-3 {
					t.Errorf("in a gap of %d, at speed %v, a ball ends as %+v", gap, speed, b)
				}
			}
			p := move.FallingPiece{Piece: block(t, image.Rect(100, 80, 110, 101-gap)), Velocity: vec(0, speed)}
			for p.Step(shelves) == move.Falling {
			}
			if p.Bounds().Max.Y != 100 {
				t.Errorf("in a gap of %d, at speed %v, a piece ends at %v", gap, speed, p.Bounds())
			}
		}
	}
	deck := worldOf(t, func(x, y int) terrain.Material { return where(y == 100 || x/2 == 50 && y >= 60 && y < 100, planks) })
	for x := 90; x < 104; x++ {
		for y := 62; y < 100; y++ {
			k := move.Walker{Body: image.Rect(x, y-16, x+8, y)}
			if walkFor(&k, deck, 0, 40); k.Body.Max.Y != 100 {
				t.Fatalf("falling along a post from (%d, %d), a walker ends at %v", x, y, k.Body)
			}
		}
	}
}

func TestThingsPassTheEndOfAOneWayPlatform(t *testing.T) {
	for bottom := 102; bottom <= 140; bottom++ {
		w := worldOf(t, func(x, y int) terrain.Material {
			return max(where(y >= 140, terrain.Ground), where(x >= 100 && x < 130 && y >= 100 && y < bottom, planks))
		})
		w.Gravity = vec(0, 0)
		k, b := move.Walker{Body: image.Rect(80, 86, 88, 102), Velocity: vec(2, 0)}, move.Ball{Position: vec(80, 101.5), Velocity: vec(2, 0)}
		p := move.FallingPiece{Piece: block(t, k.Body), Velocity: vec(2, 0)}
		for range 30 {
			k.Step(w, 0)
			b.Step(nil, w)
			p.Step(w)
		}
		if k.Body.Min.X != 140 || b.Position.X != 140 || p.Bounds().Min.X != 140 {
			t.Errorf("down to %d, it leaves them at %v, %v and %v", bottom, k.Body, b.Position, p.Bounds())
		}
	}
}

func TestNothingFallsThroughOneWayHills(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 12 {
		var tops [400]int
		for x, top, slope := 0, 200.0, 0.0; x < len(tops); x++ {
			slope = min(max(slope+pick(random, -0.7, -0.2, 0.2, 0.7), -3), 3)
			top = min(max(top+slope, 100), 300)
			tops[x] = int(top)
		}
		w := worldOf(t, func(x, y int) terrain.Material {
			return max(where(x == 0 || x == 399, terrain.Ground), where(x > 0 && x < 399 && y >= tops[x] && y < tops[x]+4, planks))
		})
		for range 25 {
			x, throw := 20+random.IntN(350), vec(pick(random, -6, -2, -0.5, 0.5, 2, 6), pick(random, -2, 0, 4))
			k := move.Walker{Body: image.Rect(x, 60, x+1+random.IntN(12), 76), Velocity: throw, StepUp: 4 * random.IntN(2), StepDown: 4 * random.IntN(2)}
			b := move.Ball{Position: vec(float64(x), 70), Velocity: throw, Radius: pick(random, 0, 0.5, 2, 5), Bounce: pick(random, 0, 0.6), Friction: pick(random, 0, 0.3)}
			for i := range 300 {
				if i%40 == 0 {
					k.Jump(vec(throw.X, -2))
				}
				k.Step(w, throw.X/2)
				b.Step(nil, w)
				if k.Body.Max.Y > slices.Min(tops[k.Body.Min.X:k.Body.Max.X]) || b.Position.Y > float64(tops[b.Position.Pixel().X]+3) {
					t.Fatalf("thrown from %d at %v, they are %+v and %+v", x, throw, k, b)
				}
			}
		}
	}
}
