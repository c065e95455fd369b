package scenario

import (
	"bytes"
	"errors"
	"image"
	"io"
	"strings"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// midCollapse has bodies that are awake, asleep, kinematic, coloured and of several materials.
func midCollapse() *crater.Space {
	o := withMatter(0.5, 0.2)
	o.Anchors.Points, o.SettleAfter, o.Filter = []image.Point{{3, 150}}, 1000, terrain.Except(7)
	s := hills(3, o)
	for tick := range 200 {
		play(s, 3, tick)
		s.Step()
	}
	for x := 40; x < 300; x += 70 {
		scenes.Must(s.Lift(s.Map().CopyPiece(scenes.Must(bitmap.FromShape(bitmap.Disc(image.Pt(x, 170), 24))))))
	}
	scenes.Must(s.Blast(terrain.Blast{Center: image.Pt(110, 160), Radius: 12}, 3))
	run(s, 3)
	return s
}

func TestASaveKeepsColoursUnlessToldNotTo(t *testing.T) {
	s := midCollapse()
	full, bare := saved(t, s, nil), saved(t, s, &terrain.SaveOptions{NoPicture: true})
	rest := bytes.NewReader(append(full, "more"...))
	withColors, without := scenes.Must(crater.Load(rest, nil)), scenes.Must(crater.Load(bytes.NewReader(bare), nil))
	if after, _ := io.ReadAll(rest); string(after) != "more" || withColors.Hash() != s.Hash() || without.Hash() != s.Hash() {
		t.Fatalf("the hashes differ, or the reader was left with %q", after)
	}
	coloured := 0
	for id, b := range s.Bodies() {
		if b.Piece.Colors == nil {
			continue
		}
		coloured++
		if !bytes.Equal(bodyOf(t, withColors, id).Piece.Colors.Pix, b.Piece.Colors.Pix) || bodyOf(t, without, id).Piece.Colors != nil {
			t.Errorf("body %x has the wrong colours", id)
		}
	}
	if coloured == 0 || !bytes.Equal(saved(t, withColors, nil), full) {
		t.Errorf("%d bodies have colours, or a second save differs", coloured)
	}
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	s := midCollapse()
	file := saved(t, s, &terrain.SaveOptions{NoPicture: true})
	var mapOnly bytes.Buffer
	if err := s.Map().Save(&mapOnly, nil); err != nil {
		t.Fatal(err)
	}
	if _, err := crater.Load(&mapOnly, nil); !errors.Is(err, terrain.ErrFormat) || !strings.Contains(err.Error(), "terrain.Load") {
		t.Errorf("a map's save gives %v", err)
	}
	if _, err := terrain.Load(bytes.NewReader(file), nil); !errors.Is(err, terrain.ErrFormat) || !strings.Contains(err.Error(), "crater.Load") {
		t.Errorf("a space's save, loaded as a map, gives %v", err)
	}
	for length := 0; length < len(file); length += 97 {
		if _, err := crater.Load(bytes.NewReader(file[:length]), nil); !errors.Is(err, terrain.ErrDamaged) {
			t.Fatalf("the first %d bytes give %v", length, err)
		}
	}
	if _, err := crater.Load(bytes.NewReader(file), &terrain.LoadOptions{MaxBytes: int64(len(file))}); !errors.Is(err, terrain.ErrTooLarge) {
		t.Errorf("bodies that inflate past the limit give %v", err)
	}
	add(t, s, crater.Body{Piece: scenes.Piece(1000, 1000, func(x, y int) bool { return x == y })})
	if _, err := crater.Load(bytes.NewReader(saved(t, s, nil)), &terrain.LoadOptions{MaxPixels: 1e5}); !errors.Is(err, terrain.ErrTooLarge) {
		t.Errorf("a body past the limit gives %v", err)
	}
}
