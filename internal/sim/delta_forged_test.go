package sim_test

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/sim"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
)

func reload(t testing.TB, save func(*bytes.Buffer) error) *sim.Space {
	t.Helper()
	var file bytes.Buffer
	if err := save(&file); err != nil {
		t.Fatal(err)
	}
	s, _, err := sim.Load(&file, terrain.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// soundDeltas returns some deltas of a busy space, and their bases.
func soundDeltas(t testing.TB) (bases []*sim.Snapshot, deltas [][]byte) {
	server := scenes.NewJunkyard(5)
	server.Play(100)
	client := reload(t, func(file *bytes.Buffer) error { return server.Save(file, nil) })
	for i := range 24 {
		sent := server.Snapshot()
		server.Play(1 + i%3*6)
		delta := scenes.Must(crater.Delta(sent, server.Snapshot(), &terrain.SaveOptions{NoPicture: i%4 == 3}))
		bases, deltas = append(bases, client.Snapshot()), append(deltas, delta)
		scenes.Must(0, client.ApplyDelta(delta, terrain.LoadOptions{}))
	}
	return bases, deltas
}

// tryForged reports whether a delta is taken. The space must then draw, step, and save as something that loads.
func tryForged(t testing.TB, base *sim.Snapshot, delta []byte) bool {
	t.Helper()
	s := base.Space()
	if s.ApplyForged(append(bytes.Clone(delta), make([]byte, 64)...), terrain.LoadOptions{MaxPixels: 1 << 16}) != nil {
		return false
	}
	s.Draw(image.NewRGBA(s.Map().Bounds()))
	for w := range s.Walkers() {
		s.PredictWalker(w.ID, 2, nil)
	}
	scenes.Must(0, base.Space().Interpolate(base, s.Snapshot(), 0.5))
	reload(t, func(file *bytes.Buffer) error { return s.Save(file, false, nil) })
	s.Step()
	return true
}

func TestAForgedDeltaIsRefusedOrHarmless(t *testing.T) {
	bases, deltas := soundDeltas(t)
	random, taken := rand.New(rand.NewPCG(1, 1)), 0
	for i := range 4 * seeded.Cases() {
		forged := bytes.Clone(deltas[i%len(deltas)])
		forged[random.IntN(len(forged))] ^= 1 << random.IntN(8)
		if tryForged(t, bases[i%len(deltas)], forged) {
			taken++
		}
	}
	if taken == 0 || taken == 4*seeded.Cases() {
		t.Errorf("%d forgeries were taken", taken)
	}
}

func FuzzForgedDelta(f *testing.F) {
	bases, deltas := soundDeltas(f)
	for i := 0; i < len(deltas); i += 3 {
		f.Add(uint8(i), deltas[i])
	}
	f.Fuzz(func(t *testing.T, base uint8, delta []byte) { tryForged(t, bases[int(base)%len(bases)], delta) })
}
