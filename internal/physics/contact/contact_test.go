package contact

import (
	"image"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

// Rectangles are fitted exactly, so package collide's rotated boxes are the reference.

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

type sprite struct{ *grid.Grid }

func (s sprite) Bounds() image.Rectangle                     { return s.Rect() }
func (s sprite) Area() int                                   { return s.Count() }
func (s sprite) Mask() *grid.Grid                            { return s.Grid }
func (s sprite) ReadWindow(w *contour.Window, p image.Point) { s.Read(w[:], p.X, p.Y) }

// pairOf places the centre of a in a frame that has its origin at the centre of b.
func pairOf(a, b block, pose geom.Pose) *Pair {
	pose.Origin = pose.Origin.Add(b.half)
	return &Pair{A: a.Figure, B: b.Figure, Pose: pose.Shifted(a.half.Neg()), Margin: 0.6, Up: vec(0, -1), Unvetted: true}
}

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
	return block{new(contour.Fitter).NewFigure(sprite{g}, half), half}
}

func anyBlock(t *rapid.T) block {
	return newBlock(rapid.IntRange(1, 90).Draw(t, "width"), rapid.IntRange(1, 12).Draw(t, "height"))
}

func (b block) at(p geom.Pose) collide.Shape {
	return collide.RotatedBox{Center: p.Origin, Half: b.half, Rotation: collide.RotationToward(p.Axis)}.Shape()
}

func number(t *rapid.T, most int, name string) float64 {
	return float64(rapid.IntRange(-most*97, most*97).Draw(t, name)) / 97
}

var still = geom.Pose{Axis: vec(1, 0)}

func TestContactsMeasureTheGap(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		a, b := anyBlock(t), anyBlock(t)
		direction := collide.NewRotation(number(t, 4, "direction")).Axes()[0]
		pose := geom.Pose{Origin: direction.Scale(-200), Axis: collide.NewRotation(number(t, 4, "angle")).Axes()[0]}
		hit, _ := a.at(pose).Sweep(direction.Scale(200), b.at(still))
		gap := number(t, 1, "gap") / 5
		pose.Origin = pose.Origin.Add(direction.Scale(200 * hit.Fraction)).Add(hit.Normal.Scale(gap))
		for _, corner := range (collide.RotatedBox{Half: b.half}).Corners() {
			if in := pose.Unrotate(corner.Sub(pose.Origin)); math.Hypot(math.Abs(in.X)-a.half.X, math.Abs(in.Y)-a.half.Y) < 0.7 {
				return // corners may graze each other
			}
		}
		least := math.Inf(1)
		pair := pairOf(a, b, pose)
		for _, p := range new(Finder).AppendPoints(nil, pair) {
			least = min(least, p.Separation)
			if p.Normal.Dot(hit.Normal) < 0.9 || pair.Pose.Apply(p.OnA).Sub(p.OnB).Sub(p.Normal.Scale(p.Separation)).Len() > 1e-9 {
				t.Fatalf("the contact %+v disagrees with the normal %v", p, hit.Normal)
			}
		}
		if math.Abs(least-gap) > 0.02 || pair.Depenetration.Active {
			t.Fatalf("the least separation is %g, not %g", least, gap)
		}
	})
}

func TestTimeOfImpactAgreesWithSmallSteps(t *testing.T) {
	hits := 0
	seeded.Check(t, func(t *rapid.T) {
		a, b := anyBlock(t), anyBlock(t)
		start := geom.Pose{Origin: vec(number(t, 40, "x"), -100), Axis: collide.NewRotation(number(t, 4, "angle")).Axes()[0]}
		s := Sweep{
			A: a.Figure, B: b.Figure, CenterB: b.half, Depth: 0.5,
			MotionA: Motion{start, vec(number(t, 60, "dx"), 130+number(t, 60, "dy")), number(t, 1, "turn")},
			MotionB: Motion{still, vec(number(t, 10, "B's dx"), 0), number(t, 1, "B's turn") / 2},
		}
		stop := new(Finder).TimeOfImpact(&s)
		shapes := func(time float64) (collide.Shape, collide.Shape) {
			place := func(m *Motion) geom.Pose {
				sin, cos := math.Sincos(math.Atan2(m.Start.Axis.Y, m.Start.Axis.X) + m.Turn*time)
				return geom.Pose{Origin: m.Start.Origin.Add(m.Delta.Scale(time)), Axis: vec(cos, sin)}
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
		pair := pairOf(plank, wall, geom.Pose{Origin: vec(0, depth-1), Axis: vec(1, 0)})
		pair.Previous, pair.Unvetted = previous, false
		previous = new(Finder).AppendPoints(nil, pair)
		if len(previous) != 2 || previous[0].Normal != vec(0, -1) || previous[1].Normal != vec(0, -1) {
			t.Fatalf("at depth %.1f the contacts are %+v", depth, previous)
		}
	}
}

// However thin two blocks are, a deep overlap has contacts or a way out, and that is about the shortest.
func TestNoDeepOverlapGoesUnseen(t *testing.T) {
	deep := 0
	seeded.Check(t, func(t *rapid.T) {
		a, b := anyBlock(t), anyBlock(t)
		pose := geom.Pose{Origin: vec(number(t, 20, "x"), number(t, 6, "y")), Axis: collide.NewRotation(number(t, 4, "angle")).Axes()[0]}
		push, _ := a.at(pose).Penetration(b.at(still))
		if push.Len() < 3 {
			return
		}
		pair := pairOf(a, b, pose)
		if points := new(Finder).AppendPoints(nil, pair); !pair.Depenetration.Active {
			if len(points) == 0 {
				t.Fatalf("they are %.1f deep, with no contact", push.Len())
			}
			return
		}
		deep++
		pose.Origin = pose.Origin.Add(pair.Depenetration.Direction.Scale(3*push.Len() + 8))
		if left, _ := a.at(pose).Penetration(b.at(still)); left.Len() > 2 {
			t.Fatalf("the way %v leaves them %.1f deep, where %v parts them", pair.Depenetration.Direction, left.Len(), push)
		}
	})
	if deep == 0 {
		t.Error("nothing was deep")
	}
}

// A sweep lets go of a corner that it has stopped, so that must have a contact. Near the ridge of a roof
// one pixel thick, it may by then be in front of the underside.
func TestACornerThatIsSunkInAThinRoofHasAContact(t *testing.T) {
	const ridge = 16
	pixels := grid.New(image.Rect(0, 0, 2*ridge, 2*ridge))
	for i := range 12 {
		pixels.SetRun(ridge+i, ridge-i, ridge-i+1)
		pixels.SetRun(ridge+i, ridge+i, ridge+i+1)
	}
	roof, chip := contour.NewGround(sprite{pixels}), newBlock(5, 5)
	top, downSlope, inwards := vec(ridge+0.4, ridge), vec(-0.68, 0.73), vec(0.73, 0.68)
	for angle := -0.3; angle < 0.5; angle += 0.1 {
		for along := 0.3; along < 3; along += 0.1 {
			for depth := 0.2; depth < SweepDepth; depth += 0.03 {
				corner, axis := top.Add(downSlope.Scale(along)).Add(inwards.Scale(depth)), collide.NewRotation(angle).Axes()[0]
				pose := (&geom.Pose{Origin: corner, Axis: axis}).Shifted(chip.half.Scale(-2))
				pair := &Pair{A: chip.Figure, B: roof, Pose: pose, Velocity: vec(0.7, 3.3), Margin: 0.6, LookAhead: 4, Up: vec(0, -1)}
				holds := func(p Point) bool { return p.Separation < 0.1 && p.Normal.Dot(pair.Velocity) < 0 }
				if !slices.ContainsFunc(new(Finder).AppendPoints(nil, pair), holds) {
					t.Fatalf("at an angle of %.1f, %.1f from the ridge and %.2f deep, nothing holds it", angle, along, depth)
				}
			}
		}
	}
}
