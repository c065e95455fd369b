package level_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func TestSaves(t *testing.T) {
	m, _, err := level.Read(file(direct(".WWb")), nil, &level.Options{Terrain: withIce, Colors: colors{level.RGB(0, 0, 255): ice}})
	must(t, err)
	_, err = m.Blast(terrain.Blast{Radius: 1, Outer: 1})
	must(t, err)
	var save bytes.Buffer
	must(t, m.Save(&save, nil))
	read := func(o terrain.Options) *terrain.Map {
		back, warnings, err := level.Read(bytes.NewReader(save.Bytes()), nil, &level.Options{Terrain: o, Colors: colors{magenta: terrain.Rock}})
		must(t, err)
		if back.Hash() != m.Hash() || len(warnings) > 0 {
			t.Errorf("%+v: got %s, with warnings %q", o, materials(back), warnings)
		}
		return back
	}
	looksAsSaved := func(back *terrain.Map) bool { return bytes.Equal(back.Image(m.Bounds()).Pix, direct("..Wb").Pix) }
	if !looksAsSaved(read(terrain.Options{Alpha: 255})) {
		t.Error("the picture changed")
	}
	if looksAsSaved(read(terrain.Options{Style: terrain.Style{ScorchWidth: 2}})) {
		t.Error("the style was ignored")
	}
	if read(terrain.Options{NoPicture: true}).HasPicture() {
		t.Error("the picture was kept")
	}

	if _, warnings, err := level.Read(bytes.NewReader(save.Bytes()), file(direct("R")), nil); err != nil || len(warnings) != 1 {
		t.Errorf("with a mask: %q, %v", warnings, err)
	}
	if _, _, err := level.Read(bytes.NewReader(save.Bytes()), nil, &level.Options{MaxPixels: 3}); !errors.Is(err, terrain.ErrTooLarge) {
		t.Errorf("over the limit: %v", err)
	}
	if _, _, err := level.Read(bytes.NewReader(save.Bytes()[:40]), nil, nil); !errors.Is(err, terrain.ErrDamaged) {
		t.Errorf("cut short: %v", err)
	}
	if _, _, err := level.Read(nil, &save, nil); err == nil || !strings.HasPrefix(err.Error(), "mask: a Crater save, not a PNG") {
		t.Errorf("as a mask: %v", err)
	}
}
