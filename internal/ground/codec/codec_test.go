package codec_test

import (
	"bufio"
	"bytes"
	"errors"
	"image"
	"io"
	"testing"

	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/picture"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/testkit/bytemap"
	"github.com/crater2d/crater/internal/testkit/reference"
	"github.com/crater2d/crater/internal/testkit/seeded"
	"pgregory.net/rapid"
)

func save(t rapid.TB, s *store.Store, more ...codec.Section) *bytes.Buffer {
	var file bytes.Buffer
	if err := codec.WriteContainer(&file, codec.SaveMagic, append(codec.SaveSections(s, picture.Picture{}), more...)); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestASaveAndThenADeltaGiveTheSamePixels(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		random := reference.Rand(t)
		m := bytemap.Random(random)
		from := m.Store()
		loaded, err := codec.Load(save(t, from), codec.Limits{})
		if err != nil || len(m.Differences(&loaded.Store.State)) > 0 || loaded.Store.Revision() != 1 {
			t.Fatalf("the save did not load as it was: %v", err)
		}
		reference.Scribble(random, m.Bounds(), func(p image.Point, on bool) {
			if on {
				m.Set(p, store.Material(p.X/9%4))
			}
		})
		before, after := from.Snapshot(), m.Store().Snapshot()
		data, err := codec.EncodeDelta(&before, &after, false)
		if err != nil {
			t.Fatal(err)
		}
		delta, err := codec.ReadDelta(data, codec.Limits{})
		if err != nil || delta.From != before.Hash() {
			t.Fatalf("delta %+v: %v", delta, err)
		}
		if err := delta.Apply(&loaded.Store, false); err != nil || len(m.Differences(&loaded.Store.State)) > 0 {
			t.Fatalf("the delta did not give the later map: %v", err)
		}
	})
}

func TestAnotherPackageCanAddSections(t *testing.T) {
	s := bytemap.Parse("#R").Store()
	own := codec.Section{Tag: "MINE", Data: codec.AppendNumbers(nil, 300, 7)}
	if _, err := codec.Load(save(t, s, own), codec.Limits{}); !errors.Is(err, codec.ErrNewer) {
		t.Errorf("a reader that does not know the section gave %v", err)
	}
	loaded, err := codec.Load(save(t, s, own), codec.Limits{}, own.Tag)
	if err != nil {
		t.Fatal(err)
	}
	f := codec.NewFields(loaded.Sections[own.Tag])
	if a, b := f.Number(), f.Number(); a != 300 || b != 7 || f.Finish() != nil {
		t.Errorf("read %d and %d: %v", a, b, f.Finish())
	}
	if f.Uint64() != 0 || !errors.Is(codec.InSection(own.Tag, f.Finish()), codec.ErrDamaged) {
		t.Error("reading past the end is no fault")
	}
}

func TestABlockMustBeReadToItsEnd(t *testing.T) {
	for _, size := range []int{10, 10000} {
		data := bytes.Repeat([]byte{7}, size)
		block := codec.PackBlock(data)
		for n, wantError := range map[int]bool{size - 1: true, size: false, size + 1: true} {
			got := make([]byte, n)
			err := codec.ReadBlock(block, func(r *bufio.Reader) error {
				_, err := io.ReadFull(r, got)
				return err
			})
			if (err != nil) != wantError || err == nil && !bytes.Equal(got, data) || len(block) > 100 {
				t.Errorf("%d bytes of %d, from a block of %d: %v", n, size, len(block), err)
			}
		}
	}
}
