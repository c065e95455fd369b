package scenario

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// withChecksum returns a delta whose last four bytes suit the rest.
func withChecksum(delta []byte) []byte {
	end := max(len(delta)-crc32.Size, 0)
	return binary.LittleEndian.AppendUint32(bytes.Clone(delta[:end]), crc32.ChecksumIEEE(delta[:end]))
}

func checkRefused(t *testing.T, client *crater.Space, delta []byte, o *terrain.LoadOptions, cause error) {
	t.Helper()
	hash, revision := client.Hash(), client.Map().Revision()
	err := client.ApplyDelta(delta, o)
	var base *terrain.BaseError
	if cause == nil && !errors.As(err, &base) || cause != nil && !errors.Is(err, cause) {
		t.Fatalf("the error is %v, not %v", err, cause)
	}
	if client.Hash() != hash || client.Map().Revision() != revision {
		t.Fatalf("%v, and the space has changed", err)
	}
}

func TestABadDeltaIsAClearErrorAndChangesNothing(t *testing.T) {
	server := scenes.NewJunkyard(1)
	server.Play(60)
	f := newFeed(t, server.Space)
	client, start := f.join(nil), f.sent
	server.Play(3)
	delta := f.next()
	for i := 1; i < len(delta); i++ {
		flipped := bytes.Clone(delta)
		flipped[i] ^= 1 << (i % 8)
		checkRefused(t, client, flipped, nil, terrain.ErrDamaged)
		checkRefused(t, client, delta[:i-1], nil, terrain.ErrDamaged)
	}
	checkRefused(t, client, withChecksum(delta[:len(delta)-1]), nil, terrain.ErrDamaged)
	checkRefused(t, client, withChecksum(append(bytes.Clone(delta), 0)), nil, terrain.ErrDamaged)
	newer := bytes.Clone(delta)
	newer[1]++
	checkRefused(t, client, withChecksum(newer), nil, terrain.ErrNewer)
	var save bytes.Buffer
	scenes.Must(0, server.Save(&save, nil))
	for _, other := range [][]byte{save.Bytes(), []byte("GET / HTTP/1.1"), scenes.Must(terrain.Delta(client.Map().Snapshot(), server.Map().Snapshot(), nil))} {
		checkRefused(t, client, other, nil, terrain.ErrFormat)
	}
	checkRefused(t, client, delta, &terrain.LoadOptions{MaxBytes: int64(len(delta)) - 1}, terrain.ErrTooLarge)
	if err := client.ApplyDelta(delta, nil); err != nil {
		t.Fatal(err)
	}
	checkRefused(t, client, delta, nil, nil)

	others := []*crater.Snapshot{nil, {}, crater.NewSpace(start.Space().Map(), nil).Snapshot(), crater.NewSpace(scenes.Floor(9, 9, 5), nil).Snapshot()}
	for _, other := range others {
		if _, err := crater.Delta(start, other, nil); err == nil {
			t.Error("there is a delta to a snapshot of nothing, or of another kind of space")
		}
	}
}

func TestAClientThatMissesAnyChangeIsTold(t *testing.T) {
	at := collide.Vec{X: 50, Y: 10}
	for name, change := range map[string]func(s *crater.Space){
		"a pixel": func(s *crater.Space) {
			scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 89, 1, 90))}))
		},
		"a body": func(s *crater.Space) {
			scenes.Must(s.Add(crater.Body{Piece: scenes.Block(3, 3), Position: at, Asleep: true}))
		},
		"a tag": func(s *crater.Space) {
			for id, b := range s.Bodies() {
				b.Tag++
				scenes.Must(0, s.Set(id, b))
			}
		},
		"a joint": func(s *crater.Space) {
			for id, b := range s.Bodies() {
				scenes.Must(s.Join(crater.Joint{B: id, AtB: b.Position}))
			}
		},
		"a walker": func(s *crater.Space) { scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(0, 0, 4, 4)})) },
		"a ball":   func(s *crater.Space) { scenes.Must(s.AddBall(crater.Ball{})) },
		"a sensor": func(s *crater.Space) {
			scenes.Must(s.AddSensor(crater.Sensor{Shape: collide.Circle{Radius: 3}.Shape()}))
		},
		"a flight": (*crater.Space).Step,
	} {
		t.Run(name, func(t *testing.T) {
			s := crater.NewSpace(scenes.Floor(100, 100, 90), &crater.Options{NoSleep: name != "a flight"})
			scenes.Must(s.Add(crater.Body{Piece: scenes.Block(3, 3), Position: collide.Vec{X: 20, Y: 20}, Asleep: true}))
			scenes.Must(0, s.AddParticle(crater.Particle{Position: at, Velocity: collide.Vec{X: 1}, Material: terrain.Ground}))
			f := newFeed(t, s)
			client := f.join(nil)
			change(s)
			f.next()
			checkRefused(t, client, f.next(), nil, nil)
		})
	}
}

func TestADeltaIsHeldToLoadOptions(t *testing.T) {
	limits := &terrain.LoadOptions{MaxPixels: 1000}
	addBodies := func(count, side int) func(*crater.Space) {
		return func(s *crater.Space) {
			for range count {
				scenes.Must(s.Add(crater.Body{Piece: scenes.Block(side, side), Asleep: true}))
			}
		}
	}
	for name, change := range map[string]func(s *crater.Space){
		"pixels": func(s *crater.Space) {
			scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 0, 143, 7))}))
		},
		"a large body": addBodies(1, 32),
		"more bodies":  addBodies(2, 10), // which are too many only with those that it has
		"tiles": func(s *crater.Space) {
			for i := range 600 {
				scenes.Must(s.Map().Fill(terrain.Fill{Shape: bitmap.Rect(image.Rect(0, 0, 1, 1).Add(image.Pt(i%30, i/30).Mul(64)))}))
			}
		},
		"particles": func(s *crater.Space) {
			for range 40000 {
				scenes.Must(0, s.AddParticle(crater.Particle{Material: terrain.Ground}))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := crater.NewSpace(scenes.Must(terrain.New(2048, 2048, &terrain.Options{NoPicture: true})), nil)
			f := newFeed(t, s)
			client := f.join(nil)
			addBodies(9, 10)(s)
			if err := client.ApplyDelta(f.next(), limits); err != nil {
				t.Fatal(err)
			}
			change(s)
			delta := f.next()
			checkRefused(t, client, delta, limits, terrain.ErrTooLarge)
			if err := client.ApplyDelta(delta, nil); err != nil {
				t.Fatal(err)
			}
		})
	}
}

// FuzzApplyDelta mends the checksum, so that the damage reaches the reader.
func FuzzApplyDelta(f *testing.F) {
	var bases []*crater.Snapshot
	server := scenes.NewJunkyard(4)
	sender := newFeed(f, server.Space)
	for i := range 24 {
		bases = append(bases, sender.sent)
		server.Play(1 + i%3*5)
		sender.options = &terrain.SaveOptions{NoPicture: i%4 == 3}
		f.Add(uint8(i), sender.next())
	}
	f.Fuzz(func(t *testing.T, base uint8, delta []byte) {
		client := bases[int(base)%len(bases)].Space()
		hash := client.Hash()
		err := client.ApplyDelta(withChecksum(delta), &terrain.LoadOptions{MaxPixels: 1 << 16, MaxBytes: 1 << 22})
		var wrongBase *terrain.BaseError
		switch {
		case err == nil:
			client.Draw(image.NewRGBA(client.Map().Bounds()))
			checkIsASpace(t, client)
		case client.Hash() != hash:
			t.Fatalf("%v, and the space has changed", err)
		case !errors.As(err, &wrongBase) && !slices.ContainsFunc([]error{terrain.ErrDamaged, terrain.ErrFormat, terrain.ErrNewer, terrain.ErrTooLarge}, func(cause error) bool {
			return errors.Is(err, cause)
		}):
			t.Fatalf("%v has no known cause", err)
		}
	})
}
