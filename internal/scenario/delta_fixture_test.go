package scenario

import (
	"bytes"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// A feed is a server's space, and the clients that follow it.
type feed struct {
	t       testing.TB
	server  *crater.Space
	sent    *crater.Snapshot
	options *terrain.SaveOptions
	clients []*crater.Space
}

func newFeed(t testing.TB, server *crater.Space) *feed {
	return &feed{t: t, server: server, sent: server.Snapshot()}
}

func copyBySave(t testing.TB, s *crater.Space, o *terrain.SaveOptions) *crater.Space {
	t.Helper()
	var file bytes.Buffer
	if err := s.Save(&file, o); err != nil {
		t.Fatal(err)
	}
	loaded, err := crater.Load(&file, nil)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// join adds a client that starts from a save of what was last sent.
func (f *feed) join(o *terrain.SaveOptions) *crater.Space {
	f.clients = append(f.clients, copyBySave(f.t, f.sent.Space(), o))
	return f.clients[len(f.clients)-1]
}

func (f *feed) next() []byte {
	f.t.Helper()
	now := f.server.Snapshot()
	delta, err := crater.Delta(f.sent, now, f.options)
	if f.sent = now; err != nil {
		f.t.Fatal(err)
	}
	return delta
}

// send brings the clients up to date, and checks all but their colours.
func (f *feed) send() []byte {
	f.t.Helper()
	delta := f.next()
	for _, client := range f.clients {
		if err := client.ApplyDelta(delta, nil); err != nil {
			f.t.Fatal(err)
		}
		checkFollows(f.t, f.server, client)
	}
	return delta
}

// checkFollows compares two spaces through the API alone.
func checkFollows(t testing.TB, server, client *crater.Space) {
	t.Helper()
	if server.Map().Hash() != client.Map().Hash() || server.Len() != client.Len() {
		t.Fatalf("the maps differ, or the client has %d bodies for %d", client.Len(), server.Len())
	}
	for id, want := range server.Bodies() {
		checkBodyFollows(t, id, want, client)
	}
	if want, got := maps.Collect(server.Walkers()), maps.Collect(client.Walkers()); !maps.Equal(want, got) {
		t.Fatalf("the walkers are\n%+v, not\n%+v", got, want)
	}
	for id := range server.Walkers() {
		if load := (crater.Thing{Walker: id}); server.Stride(id) != client.Stride(id) || server.Rope(load) != client.Rope(load) {
			t.Fatalf("walker %x has another stride or rope", id)
		}
	}
	if want, got := maps.Collect(server.Balls()), maps.Collect(client.Balls()); !maps.Equal(want, got) {
		t.Fatalf("the balls are\n%+v, not\n%+v", got, want)
	}
	for id := range server.Balls() {
		if load := (crater.Thing{Ball: id}); server.Rope(load) != client.Rope(load) {
			t.Fatalf("ball %x has another rope", id)
		}
	}
	if !maps.EqualFunc(maps.Collect(server.Sensors()), maps.Collect(client.Sensors()), func(a, b crater.Sensor) bool {
		return a.Tag == b.Tag && a.Shape.Bounds() == b.Shape.Bounds()
	}) {
		t.Fatal("the sensors differ")
	}
	for id := range server.Sensors() {
		if want, got := server.AppendInside(nil, id), client.AppendInside(nil, id); !slices.Equal(want, got) {
			t.Fatalf("sensor %x holds %v, not %v", id, got, want)
		}
	}
	if want, got := maps.Collect(server.Joints()), maps.Collect(client.Joints()); !maps.EqualFunc(want, got, func(a, b crater.Joint) bool {
		near := a.AtA.Sub(b.AtA).Len() < 0.5 && a.AtB.Sub(b.AtB).Len() < 0.5 && a.Force.Sub(b.Force).Len() <= 0.01*a.Force.Len()+0.002
		return near && a.Kind == b.Kind && a.A == b.A && a.B == b.B && a.Tag == b.Tag && a.Motor == b.Motor && a.BreakAt == b.BreakAt
	}) {
		t.Fatalf("the joints are\n%+v, not\n%+v", got, want)
	}
	if !slices.EqualFunc(slices.Collect(server.Particles()), slices.Collect(client.Particles()), func(a, b crater.Particle) bool { return a.Material == b.Material }) {
		t.Fatalf("the client's %d particles are not the server's %d", client.ParticleCount(), server.ParticleCount())
	}
}

func checkBodyFollows(t testing.TB, id crater.ID, want crater.Body, client *crater.Space) {
	t.Helper()
	got, _ := client.Body(id)
	if got.Piece == nil || !got.Piece.Mask.Equal(want.Piece.Mask) || !slices.Equal(got.Piece.Materials, want.Piece.Materials) {
		t.Fatalf("body %x is missing, or has other pixels", id)
	}
	box := collide.BoxFromRect(want.Piece.Mask.Bounds())
	for _, corner := range []collide.Vec{box.Min, box.Max, {X: box.Min.X, Y: box.Max.Y}, {X: box.Max.X, Y: box.Min.Y}} {
		if off := got.ToMap(corner).Sub(want.ToMap(corner)).Len(); off > 0.25 {
			t.Fatalf("a corner of body %x is off by %v", id, off)
		}
	}
	if got.Velocity.Sub(want.Velocity).Len() > 0.03 || math.Abs(got.Spin-want.Spin)*box.Size().Len() > 0.1 {
		t.Fatalf("body %x moves by %v and %v, not %v and %v", id, got.Velocity, got.Spin, want.Velocity, want.Spin)
	}
	got.Piece, got.Position, got.Rotation, got.Velocity, got.Spin = want.Piece, want.Position, want.Rotation, want.Velocity, want.Spin
	got.Mass, got.Inertia = want.Mass, want.Inertia // they follow from the pixels, but on a server lag behind a fire
	if got != want {
		t.Fatalf("body %x is\n%+v, not\n%+v", id, got, want)
	}
}

// compareArt returns how many pixels of the map and of the bodies have colours that fail a test, of how many.
func compareArt(server, client *crater.Space, alike func(a, b color.NRGBA) bool) (wrong, all int) {
	compare := func(want, got *image.NRGBA, p image.Point) {
		if all++; got == nil || !alike(want.NRGBAAt(p.X, p.Y), got.NRGBAAt(p.X, p.Y)) {
			wrong++
		}
	}
	r := server.Map().Bounds()
	want, got := server.Map().Image(r), client.Map().Image(r)
	for p := range server.Map().Mask(r, terrain.Filter{}).Points() {
		compare(want, got, p)
	}
	for id, b := range server.Bodies() {
		own, _ := client.Body(id)
		for p := range b.Piece.Mask.Points() {
			if b.Piece.Colors != nil {
				compare(b.Piece.Colors, own.Piece.Colors, p)
			}
		}
	}
	return wrong, all
}

func checkSameArt(t testing.TB, server, client *crater.Space) {
	t.Helper()
	if wrong, _ := compareArt(server, client, func(a, b color.NRGBA) bool { return a == b }); wrong > 0 {
		t.Fatalf("%d pixels have other colours", wrong)
	}
	if !slices.EqualFunc(slices.Collect(server.Particles()), slices.Collect(client.Particles()), func(a, b crater.Particle) bool { return a.Color == b.Color }) {
		t.Fatal("particles have other colours")
	}
}

func arenaMatch(seed uint64, o terrain.Options) *scenes.Match {
	return scenes.NewMatch(crater.NewSpace(scenes.Arena(o), scenes.MatchOptions()), seed)
}
