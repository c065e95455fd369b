package contact

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

// Rectangles are fitted exactly, so package collide's rotated boxes are the reference.

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

type block struct {
	*contour.Figure
	half collide.Vec
}

func newBlock(width, height int) block {
	g := grid.New(image.Rect(0, 0, width, height))
	for y := range height {
		g.SetRun(y, 0, width)
	}
	half := vec(float64(width)/2, float64(height)/2)
	return block{new(contour.Fitter).NewFigure(g, half), half}
}

func anyBlock(t *rapid.T) block {
	return newBlock(rapid.IntRange(1, 90).Draw(t, "width"), rapid.IntRange(1, 12).Draw(t, "height"))
}

func (b block) at(p Pose) collide.Shape {
	return collide.RotatedBox{Center: p.Origin, Half: b.half, Rotation: collide.RotationToward(p.Axis)}.Shape()
}

func number(t *rapid.T, most int, name string) float64 {
	return float64(rapid.IntRange(-most*97, most*97).Draw(t, name)) / 97
}

var still = Pose{Axis: vec(1, 0)}

func TestContactsMeasureTheGap(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		a, b := anyBlock(t), anyBlock(t)
		direction := collide.NewRotation(number(t, 4, "direction")).Axes()[0]
		pose := Pose{direction.Scale(-200), collide.NewRotation(number(t, 4, "angle")).Axes()[0]}
		hit, _ := a.at(pose).Sweep(direction.Scale(200), b.at(still))
		gap := number(t, 1, "gap") / 5
		pose.Origin = pose.Origin.Add(direction.Scale(200 * hit.Fraction)).Add(hit.Normal.Scale(gap))
		for _, corner := range (collide.RotatedBox{Half: b.half}).Corners() {
			if in := pose.Unrotate(corner.Sub(pose.Origin)); math.Hypot(math.Abs(in.X)-a.half.X, math.Abs(in.Y)-a.half.Y) < 0.7 {
				return // corners may graze each other
			}
		}
		least := math.Inf(1)
		for _, p := range new(Finder).AppendPoints(nil, &Pair{A: a.Figure, B: b.Figure, Pose: pose, Margin: 0.6, Up: vec(0, -1)}) {
			least = min(least, p.Separation)
			if p.Normal.Dot(hit.Normal) < 0.9 || pose.Apply(p.OnA).Sub(p.OnB).Sub(p.Normal.Scale(p.Separation)).Len() > 1e-9 {
				t.Fatalf("the contact %+v disagrees with the normal %v", p, hit.Normal)
			}
		}
		if math.Abs(least-gap) > 0.02 {
			t.Fatalf("the least separation is %g, not %g", least, gap)
		}
	})
}

func TestTimeOfImpactAgreesWithSmallSteps(t *testing.T) {
	hits := 0
	seeded.Check(t, func(t *rapid.T) {
		a, b := anyBlock(t), anyBlock(t)
		start := Pose{vec(number(t, 40, "x"), -100), collide.NewRotation(number(t, 4, "angle")).Axes()[0]}
		s := Sweep{
			A: a.Figure, B: b.Figure, Depth: 0.5,
			MotionA: Motion{start, vec(number(t, 60, "dx"), 130+number(t, 60, "dy")), number(t, 1, "turn")},
			MotionB: Motion{still, vec(number(t, 10, "B's dx"), 0), number(t, 1, "B's turn") / 2},
		}
		stop := new(Finder).TimeOfImpact(&s)
		shapes := func(time float64) (collide.Shape, collide.Shape) {
			place := func(m *Motion) Pose {
				sin, cos := math.Sincos(math.Atan2(m.Start.Axis.Y, m.Start.Axis.X) + m.Turn*time)
				return Pose{m.Start.Origin.Add(m.Delta.Scale(time)), vec(cos, sin)}
			}
			return a.at(place(&s.MotionA)), b.at(place(&s.MotionB))
		}
		for i := range 501 {
			first, second := shapes(stop * float64(i) / 500)
			if push, overlap := first.Penetration(second); overlap && push.Len() > 0.9 {
				t.Fatalf("before stopping at %g they are %g deep", stop, push.Len())
			}
		}
		if stop < 1 {
			hits++
			if first, second := shapes(stop); first.Distance(second) > 0.4 {
				t.Fatalf("they stop at %g, %g apart", stop, first.Distance(second))
			}
		}
	})
	if hits == 0 {
		t.Error("nothing hit")
	}
}

func TestTheFarSideOfAThinWallDoesNotPull(t *testing.T) {
	plank, wall := newBlock(20, 1), newBlock(60, 1)
	var previous []Point
	for depth := 0.0; depth < 0.95; depth += 0.1 {
		previous = new(Finder).AppendPoints(nil, &Pair{A: plank.Figure, B: wall.Figure, Pose: Pose{vec(0, depth-1), vec(1, 0)}, Margin: 0.6, Previous: previous})
		if len(previous) != 2 || previous[0].Normal != vec(0, -1) || previous[1].Normal != vec(0, -1) {
			t.Fatalf("at depth %.1f the contacts are %+v", depth, previous)
		}
	}
}
