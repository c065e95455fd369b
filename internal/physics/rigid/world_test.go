package rigid

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/physics/contour"
	"github.com/crater2d/crater/internal/pixel/grid"
)

const (
	floorTop = 200
	side     = 10
	gravity  = 0.15
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

// block is pixels that fill a rectangle.
type block struct{ grid *grid.Grid }

func newBlock(bounds, solid image.Rectangle) block {
	g := grid.New(bounds)
	for y := solid.Min.Y; y < solid.Max.Y; y++ {
		for x := solid.Min.X; x < solid.Max.X; x++ {
			g.Set(x, y, true)
		}
	}
	return block{g}
}

func (b block) Bounds() image.Rectangle                     { return b.grid.Rect() }
func (b block) Area() int                                   { return b.grid.Count() }
func (b block) Mask() *grid.Grid                            { return b.grid }
func (b block) ReadWindow(w *contour.Window, p image.Point) { b.grid.Read(w[:], p.X, p.Y) }

func (b block) Material(x, y int) store.Material {
	if b.grid.Get(x, y) {
		return store.Ground
	}
	return store.Air
}

func newCrate() *Shape {
	r := image.Rect(0, 0, side, side)
	pixels := newBlock(r, r)
	figure := new(contour.Fitter).Refit(new(contour.Figure), image.Rectangle{}, pixels, vec(side/2, side/2))
	return &Shape{Pixels: pixels, Sole: store.Ground, Figure: figure, Mass: side * side, Inertia: side * side * side * side / 6.0, Digest: 1}
}

// A testWorld has a floor, and takes its own steps.
type testWorld struct {
	*World
	crate *Shape
}

func newTestWorld() testWorld { return newWideWorld(300) }

func newWideWorld(width int) testWorld {
	floor := newBlock(image.Rect(0, 0, width, floorTop+2), image.Rect(0, floorTop, width, floorTop+2))
	rules := &Rules{Gravity: vec(0, gravity), Substeps: 8}
	rules.Matter[store.Ground] = Matter{Friction: 0.6, Density: 1}
	return testWorld{NewWorld(Ground{Pixels: floor, Firm: contour.NewGround(floor)}, rules), newCrate()}
}

func (w testWorld) put(x, y float64) ID {
	return w.Add(w.crate, Placing{Pose: geom.Pose{Origin: vec(x, y), Axis: vec(1, 0)}, Traits: Traits{GravityScale: 1}})
}

// stack returns its crates from the lowest up.
func (w testWorld) stack(x float64, height int) (ids []ID) {
	for row := range height {
		ids = append(ids, w.put(x, float64(floorTop-side/2-side*row)))
	}
	return ids
}

// run returns the bodies that were lost, and removes them.
func (w testWorld) run(steps int) (allLost []ID) {
	for range steps {
		allLost = append(allLost, w.step(nil)...)
	}
	return allLost
}

func (w testWorld) step(loadOn func(*Body) Load) (lost []ID) {
	w.Collide()
	w.ApplyForces(loadOn)
	w.Solve()
	w.Sweep()
	lost, _ = w.Advance(nil, nil)
	w.Sleep(0, func(*Body) uint64 { return 0 })
	for _, id := range lost {
		w.Remove(id)
	}
	return lost
}

func (w testWorld) awakeIDs() (ids []ID) {
	for b := range w.Awake() {
		ids = append(ids, b.ID)
	}
	return ids
}

// newBusyWorld has a stack that sleeps, crates that are about to hit it, others in contact, and a free slot.
func newBusyWorld() testWorld {
	w := newTestWorld()
	w.stack(100, 4)
	gone := w.put(280, floorTop-side/2)
	w.run(100)
	w.stack(200, 3)
	for i := range 4 {
		w.SetVelocity(w.put(float64(20+15*i), 150), vec(2, -1), float64(i)/10)
	}
	w.Remove(gone)
	w.run(5)
	return w
}

// play steps and edits the world, and returns its hash after each step.
func (w testWorld) play() (hashes []uint64) {
	for step := range 80 {
		if step%20 == 10 {
			w.put(float64(100+step), 120)
		}
		w.run(1)
		hashes = append(hashes, w.Hash())
	}
	return hashes
}

func TestASlotIsUsedAgainUnderANewID(t *testing.T) {
	w := newTestWorld()
	ids := w.stack(100, 3)
	w.Remove(ids[2])
	w.Remove(ids[0])
	heir := w.put(50, 50)
	if SlotOf(heir) != SlotOf(ids[0]) || w.Body(ids[0]) != nil || w.Body(ids[2]) != nil || w.Body(0) != nil || w.Body(heir).Pose.Origin != vec(50, 50) {
		t.Errorf("%x has come after %x", heir, ids)
	}
	if near := w.AppendNear(nil, collide.Box{Min: vec(90, 0), Max: vec(110, floorTop)}); w.Len() != 2 || !slices.Equal(near, ids[1:2]) {
		t.Errorf("of %d bodies, %x are where the stack was", w.Len(), near)
	}
}

func TestACrateLandsAtAnySpeedAndSleeps(t *testing.T) {
	for speed := 0.0; speed < 256; speed += 1 + speed/3 {
		w := newTestWorld()
		id := w.put(150, 50)
		w.SetVelocity(id, vec(0, speed), 0)
		if lost := w.run(150); len(lost) > 0 {
			t.Fatalf("at %.1f it went through the floor", speed)
		}
		if b := w.Body(id); !b.Asleep() || b.Pose.Origin.Sub(vec(150, floorTop-side/2)).Len() > 0.5 || len(w.Contacts()) > 0 {
			t.Errorf("at %.1f it came to %.2f; asleep: %v", speed, b.Pose.Origin, b.Asleep())
		}
	}
}

func TestEachContactOfAStackBearsWhatIsAboveIt(t *testing.T) {
	w := newTestWorld()
	w.rules.NoSleep = true
	ids, borne := w.stack(100, 5), map[ID]float64{}
	w.run(100)
	for _, c := range w.Contacts() {
		borne[max(c.A, c.B)] += c.Impulse
	}
	for row, id := range ids {
		if want := float64(len(ids)-row) * w.crate.Mass * gravity; math.Abs(borne[id]/want-1) > 0.01 {
			t.Errorf("row %d stands on %.2f, not %.2f", row, borne[id], want)
		}
	}
}

func TestASleepGroupWakesWholeAndAlone(t *testing.T) {
	for name, disturb := range map[string]func(testWorld, []ID){
		"an impulse": func(w testWorld, ids []ID) { w.ApplyImpulse(ids[0], vec(1, 0), 0) },
		"a force":    func(w testWorld, ids []ID) { w.ApplyForce(ids[3], vec(1, 0), 0) },
		"a removal":  func(w testWorld, ids []ID) { w.Remove(ids[0]) },
		"a blow":     func(w testWorld, _ []ID) { w.put(100, floorTop-5*side) },
	} {
		w := newTestWorld()
		near, far := w.stack(100, 4), w.stack(200, 4)
		w.run(100)
		asleep := w.Hash()
		if w.run(5); len(w.awakeIDs()) > 0 || w.Hash() != asleep {
			t.Fatal("the stacks do not rest")
		}
		disturb(w, near)
		w.run(10)
		for i := 1; i < len(near); i++ {
			if w.Body(near[i]).Asleep() || !w.Body(far[i]).Asleep() {
				t.Errorf("after %s, %x are awake", name, w.awakeIDs())
			}
		}
	}
}

func TestOnlyABodyThatCannotComeBackIsLost(t *testing.T) {
	w := newTestWorld()
	beside, above, returning := w.put(-50, 100), w.put(150, -100), w.put(350, 0)
	w.SetVelocity(above, vec(0, -3), 0)
	w.SetVelocity(returning, vec(-2, 0), 0)
	if lost := w.run(200); !slices.Equal(lost, []ID{beside}) {
		t.Errorf("%x are lost, not %x", lost, beside)
	}
}

func TestASnapshotGivesTheSameFutureInAnyWorld(t *testing.T) {
	w := newBusyWorld()
	snapshot, start := w.Snapshot(), w.Hash()
	want := w.play()
	for name, other := range map[string]testWorld{"its own": w, "an empty": newTestWorld(), "a busy": newBusyWorld()} {
		for range 2 {
			if other.Restore(snapshot); other.Hash() != start || !slices.Equal(other.play(), want) {
				t.Errorf("%s world goes on differently", name)
			}
		}
	}
	if want[0] == start {
		t.Error("the hash does not see a step")
	}
}

func (w testWorld) encode() []byte {
	c := coder.NewWriter()
	w.Write(c)
	w.CodeCache(c)
	return c.Data
}

func decode(data []byte) (testWorld, error) {
	w, c := newTestWorld(), coder.NewReader(bytes.NewReader(data))
	w.Read(c, []*Shape{w.crate}, math.MaxInt64)
	if c.Err == nil {
		w.CodeCache(c)
	}
	return w, c.Err
}

func TestAWorldThatIsReadGoesOnWithTheSameBits(t *testing.T) {
	for steps := 0; steps < 100; steps += 9 {
		w := newBusyWorld()
		w.run(steps)
		data := w.encode()
		read, err := decode(data)
		if err != nil || len(w.Shapes()) != 1 || !bytes.Equal(read.encode(), data) || !slices.Equal(read.Contacts(), w.Contacts()) || !slices.Equal(read.play(), w.play()) {
			t.Errorf("after %d steps it differs: %v", steps, err)
		}
	}
}

func TestAWorldThatIsCutShortIsRefused(t *testing.T) {
	data := newBusyWorld().encode()
	for length := 0; length < len(data); length += 101 {
		if _, err := decode(data[:length]); err == nil {
			t.Fatalf("%d of %d bytes were enough", length, len(data))
		}
	}
}
