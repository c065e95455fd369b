package rigid

import (
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/physics/joint"
)

// directWork plays some steps, and returns the mean and the greatest operations of the direct solve.
func (w testWorld) directWork(steps int) (mean, worst int64) {
	var sum int64
	for range steps {
		w.run(1)
		sum, worst = sum+w.solver.Work(), max(worst, w.solver.Work())
	}
	return sum / int64(steps), worst
}

func (w testWorld) denseCrate(ratio float64) *Shape {
	dense := *w.crate
	dense.Mass, dense.Inertia = ratio*dense.Mass, ratio*dense.Inertia
	return &dense
}

// A million operations take about as long as the rest of a step of 500 crates.
func TestAHeapHardlyUsesTheDirectSolve(t *testing.T) {
	const columns, pitch = 16, 15
	for _, rows := range []int{4, 16} {
		for _, ratio := range []float64{2, 8, 1000} {
			w, random := newTestWorld(), rand.New(rand.NewPCG(1, 2))
			shapes := []*Shape{w.crate, w.denseCrate(ratio)}
			for i := range rows * columns {
				pose := geom.Pose{Origin: vec(float64(40+i%columns*pitch), float64(floorTop-60-i/columns*pitch)), Axis: geom.Axis(random.Float64())}
				w.Add(shapes[random.IntN(2)], Placing{Pose: pose, Traits: Traits{GravityScale: 1}})
			}
			mean, worst := w.directWork(120)
			if mean > 150_000 || worst > 1<<20 {
				t.Errorf("%d rows at a ratio of %g take %d operations a step, and %d at worst", rows, ratio, mean, worst)
			}
		}
	}
}

func TestTheDirectSolveGrowsOnlyUpToItsBudget(t *testing.T) {
	work := func(stacks int) int64 {
		w := newWideWorld(40 * stacks)
		dense := w.denseCrate(1000)
		for i := range stacks {
			x := float64(20 + 40*i)
			w.stack(x, 3)
			w.Add(dense, Placing{Pose: geom.Pose{Origin: vec(x, floorTop-60), Axis: vec(1, 0)}, Traits: Traits{GravityScale: 1}})
		}
		_, worst := w.directWork(40)
		return worst
	}
	if one, few, many := work(1), work(3), work(200); one == 0 || few < 2*one || 200*one < 1<<21 || many > 1<<20 {
		t.Errorf("1, 3 and 200 stacks take %d, %d and %d operations", one, few, many)
	}
}

func TestSwayingColumnsKeepToTheBudget(t *testing.T) {
	const columns, height = 8, 60
	w := newWideWorld(40 * columns)
	for i := range columns {
		w.stack(float64(20+40*i), height-1)
		top := geom.Pose{Origin: vec(float64(20+40*i), floorTop+side/2-side*height), Axis: vec(1, 0)}
		w.Add(w.crate, Placing{Pose: top, Velocity: vec(0.02, 0), Traits: Traits{GravityScale: 1}})
	}
	if _, worst := w.directWork(30); worst < 1<<21 || worst > 13<<20+columns*height<<15 {
		t.Errorf("a step takes %d operations", worst)
	}
}

func TestAChainDrawsNoHeapIntoTheDirectSolve(t *testing.T) {
	const columns, rows, pitch = 16, 8, 15
	w, random := newWideWorld(2000), rand.New(rand.NewPCG(1, 2))
	dense := w.denseCrate(100)
	var last ID
	for i := range rows * columns {
		shape, at := w.crate, vec(float64(900+i%columns*pitch), float64(floorTop-10-i/columns*pitch))
		if i/columns >= rows-2 {
			shape = dense
		}
		id := w.Add(shape, Placing{Pose: geom.Pose{Origin: at, Axis: geom.Axis(random.Float64())}, Traits: Traits{GravityScale: 1}})
		if i/columns%3 == 1 && i%4 > 0 {
			middle := func(id ID) Anchor { return Anchor{Body: id, Point: w.Body(id).Shape.Figure.Center} }
			w.AddJoint(Joint{Settings: joint.Settings{Kind: joint.Link, Length: pitch}, Anchors: [2]Anchor{middle(last), middle(id)}})
		}
		last = id
	}
	if mean, worst := w.directWork(120); worst == 0 || mean > 3<<19 || worst > 5<<20 {
		t.Errorf("a step takes %d operations, and %d at worst", mean, worst)
	}
}
