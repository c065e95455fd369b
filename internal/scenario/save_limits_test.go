package scenario

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// allocatedBy returns how many bytes a call allocates.
func allocatedBy(call func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	call()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestASectionOfANewerVersionIsRefusedUnlessItIsACache(t *testing.T) {
	s := everySection(t)
	for _, section := range spaceSectionsOf(saved(t, s, nil)) {
		optional := section.tag() != strings.ToUpper(section.tag())
		newer, err := crater.Load(section.patched(0, wordBytes(binary.LittleEndian.Uint64(section.words)+1)), nil)
		if !optional {
			if !errors.Is(err, terrain.ErrNewer) || !strings.Contains(err.Error(), section.tag()) {
				t.Errorf("a newer %s gives %v", section.tag(), err)
			}
		} else if err != nil || describe(newer) != describe(s) {
			t.Errorf("a newer %s gives %v, or another scene", section.tag(), err)
		}
		if _, err := crater.Load(section.patched(0, wordBytes(0)), nil); !errors.Is(err, terrain.ErrDamaged) {
			t.Errorf("version 0 of %s gives %v", section.tag(), err)
		}
		if _, err := crater.Load(fileOf(slices.Delete(slices.Clone(section.all), section.index, section.index+1)), nil); (err == nil) != (optional || section.tag() == "LIQD") {
			t.Errorf("a save with no %s gives %v", section.tag(), err)
		}
	}
	for tag, want := range map[string]error{"SOON": terrain.ErrNewer, "soon": nil} {
		if _, err := crater.Load(fileOf(append(sectionsOf(saved(t, s, nil)), codec.Section{Tag: tag, Data: []byte{1}})), nil); !errors.Is(err, want) {
			t.Errorf("the unknown section %s gives %v", tag, err)
		}
	}
}

func TestAStackStandsWhenItsSaveHasLostTheCache(t *testing.T) {
	s, top := scenes.Tower(10, falling())
	run(s, 5)
	bare := scenes.Must(crater.Load(fileOf(slices.DeleteFunc(sectionsOf(saved(t, s, nil)), func(s codec.Section) bool { return s.Tag == "warm" })), nil))
	if bare.Hash() == s.Hash() {
		t.Fatal("it has lost nothing")
	}
	runToSleep(t, s, 200)
	runToSleep(t, bare, 200)
	if apart := bodyOf(t, bare, top).Position.Sub(bodyOf(t, s, top).Position); apart.Len() > 0.2 {
		t.Errorf("its top is off by %.2f", apart)
	}
}

func TestASectionThatInflatesIsRefusedInLittleMemory(t *testing.T) {
	const zeros, most = 16 << 20, 4 << 20
	empty := crater.NewSpace(scenes.Floor(64, 64, 64), nil)
	for _, section := range spaceSectionsOf(saved(t, empty, nil)) {
		if section.tag() != codec.SpaceTag && section.tag() != "BODY" {
			continue
		}
		// In BODY this is a long list of free slots, each of which is sound.
		start := slices.Concat(section.words[:8], wordBytes(0), wordBytes(zeros/16))
		file := section.with(codec.PackBlock(append(start, make([]byte, zeros)...))).Bytes()
		for _, o := range []terrain.LoadOptions{{MaxPixels: 64 * 64}, {MaxBytes: 1 << 17}} {
			var err error
			if allocated := allocatedBy(func() { _, err = crater.Load(bytes.NewReader(file), &o) }); err == nil || allocated > most {
				t.Errorf("%s with %+v: %d bytes take %d KB, and give %v", section.tag(), o, len(file), allocated>>10, err)
			}
		}
	}
}

func TestMaxPixelsCountsASharedPieceForEachBody(t *testing.T) {
	s := crater.NewSpace(scenes.Floor(64, 64, 64), nil)
	for i := range 10 {
		add(t, s, crater.Body{Piece: scenes.Block(32, 32), Position: vec(float64(40*i), 0)})
	}
	for limit, want := range map[int64]error{10 * 32 * 32: nil, 10*32*32 - 1: terrain.ErrTooLarge} {
		if _, err := crater.Load(bytes.NewReader(saved(t, s, nil)), &terrain.LoadOptions{MaxPixels: limit}); !errors.Is(err, want) {
			t.Errorf("a limit of %d gives %v", limit, err)
		}
	}
}

func TestACrowdedSaveOpensOnlyOnRequest(t *testing.T) {
	const count = 1000
	heap, spread := void(), void()
	for i := range count {
		add(t, heap, crater.Body{Piece: scenes.Block(4, 4), Position: vec(100, 100)})
		add(t, spread, crater.Body{Piece: scenes.Block(4, 4), Position: vec(float64(i%40*4), float64(i/40*4))})
	}
	file := saved(t, heap, nil)
	if _, err := crater.Load(bytes.NewReader(file), nil); !errors.Is(err, terrain.ErrTooLarge) || !strings.Contains(err.Error(), "MaxPixels") {
		t.Errorf("bodies on one spot give %v", err)
	}
	if s, err := crater.Load(bytes.NewReader(file), &terrain.LoadOptions{MaxPixels: 1 << 28}); err != nil || s.Hash() != heap.Hash() {
		t.Errorf("with a high limit they give %v", err)
	}
	if _, err := crater.Load(bytes.NewReader(saved(t, spread, nil)), nil); err != nil {
		t.Errorf("bodies that abut give %v", err)
	}
}

func TestASparseBodyLoadsInMemoryThatFollowsItsPixels(t *testing.T) {
	const side = 2048 // its colours alone would take 16 MB
	s, mask := void(), bitmap.New(image.Rect(0, 0, side, side))
	mask.Set(0, 0, true)
	mask.Set(side-1, side-1, true)
	add(t, s, crater.Body{Piece: &terrain.Piece{Mask: mask, Colors: gradient(image.Rect(0, 0, 1, 1))}, Position: vec(100, 100)})
	file := saved(t, s, nil)
	var loaded *crater.Space
	allocated := allocatedBy(func() {
		loaded = scenes.Must(crater.Load(bytes.NewReader(file), nil))
		loaded.Step()
	})
	if s.Step(); allocated > 2<<20 || loaded.Hash() != s.Hash() {
		t.Errorf("loading and a step take %d KB, or give another space", allocated>>10)
	}
}

func TestAGamesStateKeepsEmbeddedShapesAndNegativeZeroOrIsRefused(t *testing.T) {
	type embedding struct {
		collide.Shape
		collide.Rotation
		HP int
	}
	first := crater.Game[embedding]{Space: void(), State: embedding{collide.Circle{Radius: 2}.Shape(), collide.NewRotation(1), 3}}
	if snapshot, err := first.Snapshot(); err == nil {
		var second crater.Game[embedding]
		if err := second.Restore(snapshot); err != nil || !reflect.DeepEqual(second.State, first.State) {
			t.Errorf("%+v came back as %+v: %v", first.State, second.State, err)
		}
	} else if !strings.Contains(err.Error(), "Shape") {
		t.Errorf("the error does not name the field: %v", err)
	}

	type zeros struct {
		Empty float64 `json:",omitempty"`
		Zero  float64 `json:",omitzero"`
	}
	var loaded crater.Game[zeros]
	negative := math.Copysign(0, -1)
	if err := loaded.Load(savedGame(t, &crater.Game[zeros]{Space: void(), State: zeros{negative, negative}}), nil); err != nil || !math.Signbit(loaded.State.Empty) || !math.Signbit(loaded.State.Zero) {
		t.Errorf("−0 came back as %v: %v", loaded.State, err)
	}
}
