package terrain_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"github.com/crater2d/crater/terrain"
	"pgregory.net/rapid"
)

var physicsOnly = &terrain.SaveOptions{NoPicture: true}

func save(t rapid.TB, m *terrain.Map, o *terrain.SaveOptions) []byte {
	var out bytes.Buffer
	if err := m.Save(&out, o); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func load(data []byte) (*terrain.Map, error) { return terrain.Load(bytes.NewReader(data), nil) }

func (w *model) edit(t rapid.TB, m *terrain.Map, random *rand.Rand, edits int) {
	for range edits {
		must(m.Apply(w.randomEdit(random)))(t)
	}
}

func TestSavesAndDeltasKeepEverything(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		w := randomModel(random)
		m := newScene(w, random).build(t)
		w.edit(t, m, random, 3)
		full, bare := must(load(save(t, m, nil)))(t), must(load(save(t, m, physicsOnly)))(t)
		checkSame(t, full, m)
		if bare.HasPicture() || !full.HasPicture() || bare.Connectivity() != m.Connectivity() ||
			!slices.Equal(bare.Materials(), m.Materials()) || bare.Substance(13) != m.Substance(13) {
			t.Fatal("the options did not survive")
		}

		from := m.Snapshot()
		w.edit(t, m, random, 3)
		to := m.Snapshot()
		for _, step := range [][2]*terrain.Snapshot{{from, to}, {to, to}, {to, from}} {
			if err := errors.Join(full.ApplyDelta(must(terrain.Delta(step[0], step[1], nil))(t), nil),
				bare.ApplyDelta(must(terrain.Delta(step[0], step[1], physicsOnly))(t), nil)); err != nil {
				t.Fatal(err)
			}
			checkSame(t, full, step[1].Map())
			if !bytes.Equal(save(t, bare, nil), save(t, step[1].Map(), physicsOnly)) {
				t.Fatal("equal maps with other histories save differently")
			}
		}
	})
}

// sample returns a small save with every section, and a delta that applies to it.
func sample(t rapid.TB) (saved, delta []byte) {
	m := fixtureMap(t, 40, 24)
	saved, from := save(t, m, nil), m.Snapshot()
	fixtureEdits(t, m)
	return saved, must(terrain.Delta(from, m.Snapshot(), nil))(t)
}

// reseal gives data the checksum of its content.
func reseal(data []byte) []byte {
	body := data[:max(0, len(data)-4)]
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func withSection(data []byte, tag string) []byte {
	return reseal(slices.Insert(slices.Clone(data), len(data)-12, []byte(tag+"\x02\x00\x00\x00hi")...))
}

func isReadError(err error) bool {
	return errors.Is(err, terrain.ErrDamaged) || errors.Is(err, terrain.ErrFormat) ||
		errors.Is(err, terrain.ErrNewer) || errors.Is(err, terrain.ErrTooLarge)
}

func TestEveryCutAndFlipIsRefused(t *testing.T) {
	saved, delta := sample(t)
	m := must(load(saved))(t)
	before := m.Revision()
	for _, c := range []struct {
		data []byte
		read func([]byte) error
	}{{saved, func(b []byte) error { _, err := load(b); return err }}, {delta, func(b []byte) error { return m.ApplyDelta(b, nil) }}} {
		for i := range c.data {
			if err := c.read(c.data[:i]); !errors.Is(err, terrain.ErrDamaged) {
				t.Fatalf("cut to %d bytes: %v", i, err)
			}
			flipped := slices.Clone(c.data)
			flipped[i] ^= 1 << (i % 8)
			if err := c.read(flipped); !isReadError(err) {
				t.Fatalf("byte %d flipped: %v", i, err)
			}
		}
	}
	if m.Revision() != before {
		t.Error("a refused delta changed the map")
	}
}

func TestLoadNamesTheCause(t *testing.T) {
	saved, delta := sample(t)
	newer := slices.Clone(saved)
	newer[8] = 2
	for cause, c := range map[string]struct {
		data   []byte
		limits terrain.LoadOptions
		want   error
	}{
		"does not start as": {data: []byte("\x89PNG\r\n\x1a\n"), want: terrain.ErrFormat},
		"is a delta":        {data: delta, want: terrain.ErrFormat},
		"line endings":      {data: bytes.ReplaceAll(saved, []byte("\n"), []byte("\r\n")), want: terrain.ErrDamaged},
		"version 2":         {data: newer, want: terrain.ErrNewer},
		`section "WIND"`:    {data: withSection(saved, "WIND"), want: terrain.ErrNewer},
		"comes twice":       {data: withSection(saved, "PIXL"), want: terrain.ErrDamaged},
		"40×24":             {data: saved[:40], limits: terrain.LoadOptions{MaxPixels: 959}, want: terrain.ErrTooLarge},
		"MaxBytes":          {data: saved, limits: terrain.LoadOptions{MaxBytes: int64(len(saved) - 1)}, want: terrain.ErrTooLarge},
	} {
		_, err := terrain.Load(bytes.NewReader(c.data), &c.limits)
		if checkError(t, err, cause); !errors.Is(err, c.want) {
			t.Errorf("%v is not %v", err, c.want)
		}
	}
	if _, err := terrain.Load(io.MultiReader(bytes.NewReader(saved[:50]), iotest.ErrReader(io.ErrClosedPipe)), nil); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("the reader's error became %v", err)
	}
}

func TestLoadSkipsOptionalSectionsAndStopsAtTheEnd(t *testing.T) {
	saved, _ := sample(t)
	stream := bytes.NewBuffer(append(withSection(saved, "note"), "next"...))
	checkSame(t, must(terrain.Load(iotest.OneByteReader(stream), nil))(t), must(load(saved))(t))
	if stream.String() != "next" {
		t.Errorf("left %q unread", stream)
	}
}

func TestSaveReportsAFailedWrite(t *testing.T) {
	r, w := io.Pipe()
	if err := errors.Join(r.Close(), solidMap(t, 9, 9).Save(w, nil)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestADeltaNeedsItsBase(t *testing.T) {
	saved, delta := sample(t)
	m := must(load(saved))(t)
	want := m.Hash()
	must(m.Blast(terrain.Blast{Center: image.Pt(20, 20), Radius: 4, Area: true}))(t)
	have := m.Hash()
	var base *terrain.BaseError
	if err := m.ApplyDelta(delta, nil); !errors.As(err, &base) || *base != (terrain.BaseError{Want: want, Have: have}) || m.Hash() != have {
		t.Errorf("got %v", err)
	}
	checkError(t, m.ApplyDelta(saved, nil), "is a save")
	checkError(t, m.ApplyDelta(append(delta, 0), nil), "1 bytes follow")
}

func TestAnOversizedDeltaIsRefused(t *testing.T) {
	saved, delta := sample(t)
	m := must(load(saved))(t)
	before := m.Hash()
	for cause, limits := range map[string]terrain.LoadOptions{"over 20 pixels": {MaxPixels: 20}, "MaxBytes": {MaxBytes: 60}} {
		err := m.ApplyDelta(delta, &limits)
		if checkError(t, err, cause); !errors.Is(err, terrain.ErrTooLarge) || m.Hash() != before {
			t.Errorf("%v, and the hash is %x", err, m.Hash())
		}
	}
}

func TestAThinSaveCountsByTheMemoryThatItTakes(t *testing.T) {
	_, err := terrain.Load(bytes.NewReader(save(t, solidMap(t, 1<<17, 1), nil)), &terrain.LoadOptions{MaxPixels: 1 << 17})
	checkError(t, err, "131072×1")
}

func TestPhysicsFromAServerShowsInTheRightColours(t *testing.T) {
	art := gradient(100, 100)
	server, client := solidMap(t, 100, 100), must(terrain.FromImage(art, nil))(t)
	from := server.Snapshot()
	must(server.Blast(terrain.Blast{Center: image.Pt(50, 50), Radius: 20}))(t)
	must(server.Fill(terrain.Fill{Shape: bitmap.Disc(image.Pt(50, 50), 3), Material: terrain.Rock}))(t)
	for _, step := range []struct {
		from, to *terrain.Snapshot
		want     color.Color
	}{{from, server.Snapshot(), client.Substance(terrain.Rock).Color}, {server.Snapshot(), from, art.At(50, 50)}} {
		err := client.ApplyDelta(must(terrain.Delta(step.from, step.to, nil))(t), nil)
		if got := client.Image(client.Bounds()).At(50, 50); err != nil || got != step.want {
			t.Errorf("got %v, want %v: %v", got, step.want, err)
		}
	}
}

func TestPaintCostsNoMoreThanItMust(t *testing.T) {
	m := must(terrain.New(2048, 1024, nil))(t)
	blank := m.Snapshot()
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(m.Bounds())}))(t)
	before := heapInUse()
	loaded := must(load(save(t, m, nil)))(t)
	must(m.Fill(terrain.Fill{Shape: bitmap.Rect(m.Bounds()), Material: terrain.Ground, Texture: gradient(9, 9), Replace: true}))(t)
	if err := m.Restore(blank); err != nil || heapInUse()-before > 1e6 {
		t.Errorf("%d bytes for a flat fill and an undone one: %v", heapInUse()-before, err)
	}
	runtime.KeepAlive([]*terrain.Map{m, loaded})
}

// The fuzzers reseal their input, or they would never get past the checksum.

func FuzzLoad(f *testing.F) {
	saved, _ := sample(f)
	m := must(load(saved))(f)
	fixtureEdits(f, m)
	f.Add(save(f, m, nil))
	f.Add(save(f, m, physicsOnly))
	painted, _ := paintedSample(f)
	f.Add(painted)
	f.Add(save(f, texturedMap(f, terrain.Edges{Left: true}), physicsOnly))
	f.Add(save(f, smokyMap(f, 9, 9, terrain.Edges{Top: true}), physicsOnly))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := terrain.Load(bytes.NewReader(reseal(data)), &terrain.LoadOptions{MaxPixels: 1 << 16})
		if err == nil {
			checkSame(t, must(load(save(t, m, nil)))(t), m)
		} else if !isReadError(err) {
			t.Fatal(err)
		}
	})
}

func FuzzApplyDelta(f *testing.F) {
	saved, delta := sample(f)
	start := must(load(saved))(f).Snapshot()
	f.Add(delta)
	_, painting := paintedSample(f)
	f.Add(painting)
	f.Fuzz(func(t *testing.T, data []byte) {
		m := start.Map()
		var base *terrain.BaseError
		if err := m.ApplyDelta(reseal(data), nil); err == nil {
			checkSame(t, must(load(save(t, m, nil)))(t), m)
		} else if checkSame(t, m, start.Map()); !isReadError(err) && !errors.As(err, &base) {
			t.Fatal(err)
		}
	})
}
