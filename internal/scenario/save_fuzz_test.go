package scenario

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// sectionsOf takes a save apart, and leaves out its checksum.
func sectionsOf(file []byte) (sections []codec.Section) {
	for rest := file[len(codec.SaveMagic)+2:]; string(rest[:4]) != "END "; {
		end := 8 + binary.LittleEndian.Uint32(rest[4:])
		sections, rest = append(sections, codec.Section{Tag: string(rest[:4]), Data: rest[8:end]}), rest[end:]
	}
	return sections
}

// fileOf undoes sectionsOf.
func fileOf(sections []codec.Section) *bytes.Buffer {
	var file bytes.Buffer
	if err := codec.WriteContainer(&file, codec.SaveMagic, sections); err != nil {
		panic(err)
	}
	return &file
}

// A spaceSection is one section of a save that is the space's own, and not its map's.
type spaceSection struct {
	all   []codec.Section
	index int
	words []byte // decompressed
}

func spaceSectionsOf(file []byte) (own []spaceSection) {
	all := sectionsOf(file)
	for i := slices.IndexFunc(all, func(s codec.Section) bool { return s.Tag == codec.SpaceTag }); i < len(all) && all[i].Tag != "game"; i++ {
		section := spaceSection{all: all, index: i}
		if err := codec.ReadBlock(all[i].Data, func(r *bufio.Reader) (err error) {
			section.words, err = io.ReadAll(r)
			return err
		}); err != nil {
			panic(err)
		}
		own = append(own, section)
	}
	return own
}

func (s spaceSection) tag() string { return s.all[s.index].Tag }

// with returns the save with another block for the section, and a checksum that is right.
func (s spaceSection) with(block []byte) *bytes.Buffer {
	sections := slices.Clone(s.all)
	sections[s.index].Data = block
	return fileOf(sections)
}

// patched returns the save with the section written over from an offset, and lengthened if need be.
func (s spaceSection) patched(offset int, patch []byte) *bytes.Buffer {
	const uncompressed = 0
	return s.with(slices.Concat([]byte{uncompressed}, s.words[:offset], patch, s.words[min(offset+len(patch), len(s.words)):]))
}

func wordBytes(word uint64) []byte { return binary.LittleEndian.AppendUint64(nil, word) }

// everySection returns a small space with something in each list of each section of its save.
func everySection(t testing.TB) *crater.Space {
	o := withDebris(crater.Debris{Share: 0.2, Splash: 0.2, Loosen: 1, Powder: groundToSand})
	o.Anchors.Points, o.OneWay, o.SettleAfter = []image.Point{{3, 3}}, []terrain.Material{cork}, 500
	s := crater.NewSpace(scenes.Basin(128, 64, water, image.Rect(100, 44, 128, 54)), o)
	fill(s, image.Rect(96, 40, 100, 54), terrain.Ground)
	fill(s, image.Rect(80, 50, 96, 54), sand)
	fill(s, image.Rect(2, 4, 70, 6), terrain.Rock)
	put := func(p *terrain.Piece, x, y float64) crater.ID {
		return add(t, s, crater.Body{Piece: p, Position: vec(x, y)})
	}
	put(scenes.Block(6, 4), 8, 52)
	settled := put(scenes.Block(4, 2), 88, 49)
	run(s, 60)
	scenes.Must(s.Settle(settled))
	colored := madeOf(scenes.Block(4, 2), wood)
	colored.Colors = gradient(colored.Mask.Bounds())
	put(colored, 112, 44)
	wheel, bar := put(scenes.Disc(6), 24, 51), put(scenes.Block(12, 2), 24, 44)
	join(t, s, crater.Joint{Kind: crater.Wheel, A: bar, B: wheel, AtA: vec(24, 44), AtB: vec(24, 51), Axis: vec(0, 1), Motor: crater.Motor{Speed: 0.01, Max: 5}})
	loose := put(scenes.Block(9, 2), 50, 20)
	join(t, s, crater.Joint{Kind: crater.Link, B: loose, AtA: vec(50, 5), AtB: vec(50, 20)})
	scenes.Must(s.AddWalker(hero(62, 54)))
	ball := scenes.Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: vec(30, 20), Velocity: vec(1, 0), Radius: 2, Mass: 3}}))
	if !scenes.Must(s.ShootRope(crater.Thing{Ball: ball}, vec(0, -30), terrain.Filter{})) {
		t.Fatal("the rope has missed")
	}
	scenes.Must(s.AddSensor(crater.Sensor{Shape: collide.Circle{Center: vec(40, 30), Radius: 30}.Shape()}))
	run(s, 3)
	blast(t, s, terrain.Blast{Center: image.Pt(45, 55), Radius: 2}, 1)
	s.Step()
	erasers["Set"](t, s, loose, image.Rect(3, 0, 6, 2))
	scenes.Must(s.Map().Apply(erasing(image.Rect(96, 44, 100, 46))))
	return s
}

// reactingSections returns the sections for the rules, the losses and the lagging bodies of a fire.
func reactingSections(t testing.TB) []spaceSection {
	o := fuse()
	o.Decays[0].Chance = 0.2
	s := crater.NewSpace(laboratory(100, 30, func(p image.Point) terrain.Material { return red * terrain.Material(p.Y/28) }), o)
	for i := range 9 {
		add(t, s, crater.Body{Piece: madeOf(scenes.Block(7, 7), red), Position: vec(float64(6+10*i), 20)})
	}
	run(s, 2)
	sections := slices.DeleteFunc(spaceSectionsOf(saved(t, s, nil)), func(s spaceSection) bool { return s.tag() != "CHEM" && s.tag() != "LAGS" })
	if len(sections) != 2 {
		t.Fatalf("the save has %d of the two sections", len(sections))
	}
	return sections
}

func firstFormatSections() []spaceSection {
	return spaceSectionsOf(scenes.Must(os.ReadFile(firstFormat + "shore.crater")))
}

// checkForgery reports whether a save loads. If not, that must be for a documented cause. If
// so, it must step with no panic or NaN, and then save and load as the same space.
func checkForgery(t *testing.T, file io.Reader) (loads bool) {
	s, err := crater.Load(file, &terrain.LoadOptions{MaxPixels: 1 << 16})
	if err != nil {
		if !errors.Is(err, terrain.ErrDamaged) && !errors.Is(err, terrain.ErrTooLarge) && !errors.Is(err, terrain.ErrNewer) {
			t.Errorf("an error of no known kind: %v", err)
		}
		return false
	}
	run(s, 4)
	// A load refuses any NaN or infinity.
	if again, err := crater.Load(bytes.NewReader(saved(t, s, &terrain.SaveOptions{NoPicture: true})), nil); err != nil || again.Hash() != s.Hash() {
		t.Errorf("it does not load again, or as it was: %v", err)
	}
	return true
}

// oddWords are likely to be in range for some kinds of field, and to be wrong there.
var oddWords = []uint64{0, 1, 2, 48, 1<<32 | 1, 4<<32 | 1, math.MaxUint64, math.Float64bits(-1e6), math.Float64bits(1), math.Float64bits(1e59), math.Float64bits(-200)}

func fuzzSections(f *testing.F, sections []spaceSection) {
	for i, section := range sections {
		for k, word := range oddWords[:4] {
			f.Add(uint8(i), uint16(k*len(section.words)/32), wordBytes(word))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, word uint16, patch []byte) {
		section := sections[int(which)%len(sections)]
		checkForgery(t, section.patched(8*int(word)%(len(section.words)+1), patch))
	})
}

// FuzzLoad writes over a part of any section of a space, past the checksum and the compression.
func FuzzLoad(f *testing.F) { fuzzSections(f, spaceSectionsOf(saved(f, everySection(f), nil))) }

// FuzzLoadReactions is FuzzLoad for the sections that only reactions bring.
func FuzzLoadReactions(f *testing.F) { fuzzSections(f, reactingSections(f)) }

// FuzzLoadFirstFormat is FuzzLoad for the two sections of format 1.
func FuzzLoadFirstFormat(f *testing.F) { fuzzSections(f, firstFormatSections()) }

// A fuzzer is slow to reach each field. This tries a sample of every word with every odd value, and with -cases=200 all.
func TestASaveWithAnyWordForgedIsRefusedOrSteps(t *testing.T) {
	t.Parallel()
	random, loaded := rand.New(rand.NewPCG(1, 14)), 0
	for _, section := range slices.Concat(spaceSectionsOf(saved(t, everySection(t), nil)), firstFormatSections(), reactingSections(t)) {
		for offset := 0; offset < len(section.words); offset += 8 {
			for _, word := range oddWords {
				if random.IntN(200) < *moreCases {
					t.Run(fmt.Sprintf("%s/%d/%x", section.tag(), offset/8, word), func(t *testing.T) {
						if checkForgery(t, section.patched(offset, wordBytes(word))) {
							loaded++
						}
					})
				}
			}
		}
	}
	if loaded < 20 {
		t.Errorf("only %d forgeries loaded, so they hardly reach the step", loaded)
	}
}
