package shell

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/terrain"
)

// picture returns a PNG whose lower half is green, under a sky.
func picture(t *testing.T, width int, sky color.Color) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, 20))
	draw.Draw(img, img.Rect, image.NewUniform(sky), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(0, 10, width, 20), image.NewUniform(color.NRGBA{G: 0x80, A: 0xff}), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func (r rig) dropFile(name string, content []byte) {
	r.report(r.drop(fstest.MapFS{name: {Data: content}}))
	r.idle(1)
}

func TestABadDropChangesNothing(t *testing.T) {
	s := newRig(t, desktop)
	s.dropFile("good.png", picture(t, 5, color.Transparent))
	game := s.game()
	for want, files := range map[string]fstest.MapFS{
		"empty.png: ":                            {"empty.png": {}},
		"Test cannot use this level: too narrow": {"thin.png": {Data: picture(t, 1, color.Transparent)}},
		"not a folder":                           {"folder/a.png": {}},
		"several files":                          {"a.png": {}, "b.png": {}},
	} {
		if err := s.drop(files); err == nil || !strings.Contains(err.Error(), want) || s.game() != game || s.level.Hash() != game.Level.Hash() {
			t.Errorf("want %q and the old game, got %v", want, err)
		}
	}
}

func TestOneTapMakesTheSkyAirAndAnotherGoesBack(t *testing.T) {
	s := newRig(t, phone)
	s.dropFile(strings.Repeat("holiday", 30)+".png", picture(t, 30, color.White))
	if said := strings.Join(s.notice.lines, " "); !strings.HasSuffix(said, "the sky is solid.") || !strings.Contains(said, "day.png") {
		t.Errorf("it says %q", said)
	}
	if s.tap("Make the sky air"); s.game().Level.Count(terrain.Filter{}) != 300 {
		t.Errorf("%d pixels are solid", s.game().Level.Count(terrain.Filter{}))
	}
	s.tap("File")
	if s.tap("Built-in levels"); s.game().Level != nil {
		t.Error("the level is still the player's")
	}
}

func TestALevelThatASceneRefusesCanBeGivenUp(t *testing.T) {
	s := newRig(t, desktop)
	s.key(actionMenu)
	s.dropFile("thin.png", picture(t, 1, color.Transparent))
	s.key(choose)
	if s.tap("Built-in levels"); s.session == nil || s.game().Level != nil {
		t.Error("the scene did not open on its own level")
	}
}

func TestSavingReplacesNoFileAndReportsAFailure(t *testing.T) {
	t.Chdir(t.TempDir())
	s := newRig(t, desktop)
	s.dropFile("good.png", picture(t, 5, color.Transparent))
	for _, label := range []string{"Save PNG", "Save level", "Save level"} {
		s.tap("File")
		s.tap(label)
	}
	want := s.game().Level.Hash()
	for _, name := range []string{"crater-test.png", "crater-test.crater", "crater-test-2.crater"} {
		content, err := os.ReadFile(name)
		if s.dropFile(name, content); err != nil || !strings.HasPrefix(s.notice.text, "Loaded") || s.game().Level.Hash() != want {
			t.Errorf("%s: error %v, and %q", name, err, s.notice.text)
		}
	}
	s.host.save = func(string, []byte) (string, error) { return "Saved", errors.New("the disk is full") }
	s.tap("File")
	if s.tap("Save PNG"); !strings.Contains(s.notice.text, "Cannot save crater-test.png: the disk is full") {
		t.Errorf("it says %q", s.notice.text)
	}
}

func TestThePageFollowsTheShellAndTheShellThePage(t *testing.T) {
	s := newRig(t, desktop)
	var shown []string
	var events []event
	s.host.show = func(scene string) { shown = append(shown, scene) }
	s.host.poll = func() (taken []event) { taken, events = events, nil; return taken }
	s.host.pick = func() { events = []event{{fileEvent, "mine.png", picture(t, 7, color.Transparent)}} }
	s.tap("File")
	s.tap("Open…")
	game := s.game()
	if game.Level.Bounds().Dx() != 7 {
		t.Errorf("the level is %v", game.Level.Bounds())
	}
	events = []event{{kind: sceneEvent}}
	s.idle(1)
	events = []event{{kind: sceneEvent, name: "test"}}
	if s.idle(1); s.game() != game || !slices.Equal(shown, []string{"test", "", "test"}) {
		t.Errorf("Back and Forward lost the game, or showed %q", shown)
	}
}

func TestASavedGameGoesOnOnlyInItsScene(t *testing.T) {
	s := newRig(t, desktop)
	s.dropFile("good.png", picture(t, 5, color.Transparent))
	var save bytes.Buffer
	if err := s.game().Save(&save); err != nil {
		t.Fatal(err)
	}
	save.WriteString(strings.Repeat("the game", 2000))
	resumed, scene := play.Hint("It is", "resumed"), play.Scene{Name: "other", Title: "Other"}
	scene.Start = func(setup play.Setup) (play.Game, error) {
		return &recorder{Setup: setup, extra: []play.Control{resumed}}, nil
	}
	s.config.Reopen = func(file []byte) (*play.Scene, error) {
		if !bytes.Equal(file, save.Bytes()) {
			return nil, errors.New("it is cut short")
		}
		return &scene, nil
	}

	if s.dropFile("a.crater", save.Bytes()); s.game().extra != nil || s.game().Level == nil || !strings.Contains(s.notice.text, "as a level. Choose Other") {
		t.Errorf("another scene's game was resumed, or it says %q", s.notice.text)
	}
	scene.Name = "test"
	s.dropFile("a.crater", save.Bytes())
	game := s.game()
	if game.extra == nil || s.notice.text != "Loaded a.crater." {
		t.Errorf("the game was not resumed, or it says %q", s.notice.text)
	}
	if s.key(actionDemo); s.game() == game {
		t.Error("the computer plays on the saved game")
	}
	s.key(actionDemo)
	if s.dropFile("b.crater", save.Bytes()[:save.Len()-1]); s.game() != game || s.notice.text != "Cannot open b.crater: it is cut short." {
		t.Errorf("a bad save replaced the game, or it says %q", s.notice.text)
	}
}

func TestThePagesRefusalsNameTheirCause(t *testing.T) {
	s := newRig(t, desktop)
	game := s.game()
	for kind, want := range map[eventKind]string{
		unreadableEvent: "a.png: the browser cannot read it", tooLargeEvent: "a.png: it is too large",
		noFileEvent: "text or a link", notOneFileEvent: "a folder or several files",
	} {
		s.host.poll = func() []event { return []event{{kind: kind, name: "a.png"}} }
		if s.idle(1); !strings.Contains(s.notice.text, want) || s.game() != game {
			t.Errorf("%s: it says %q, or the game has gone", kind, s.notice.text)
		}
	}
}

func TestResumeBringsBackTheGamesOwnLevel(t *testing.T) {
	s := newRig(t, phone)
	s.dropFile("mine.png", picture(t, 30, color.Transparent))
	s.tap("Jump")
	mine := s.game()
	for range 2 {
		for _, label := range []string{"File", "Built-in levels", "Resume"} {
			s.tap(label)
		}
		if s.game() != mine {
			t.Fatal("the game was not resumed")
		}
	}
}

func TestARefusalIsOnePlainSentence(t *testing.T) {
	s := newRig(t, desktop)
	whole := picture(t, 50, color.Transparent)
	s.dropFile("good.png", whole)
	var save bytes.Buffer
	if err := s.game().Save(&save); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name    string
		content []byte
		want    string
	}{
		{"cut.crater", save.Bytes()[:save.Len()/2], "Cannot open cut.crater: it is damaged or cut short."},
		{"cut.png", whole[:len(whole)/2], "Cannot open cut.png: it is damaged or cut short."},
		{"notes.txt", []byte("these are not pixels"), "Cannot open notes.txt: not a PNG, BMP, GIF, JPEG or WebP picture."},
		{"empty.png", nil, "Cannot open empty.png: the file is empty."},
		{"thin.png", picture(t, 1, color.Transparent), "Test cannot use this level: too narrow."},
	} {
		if s.dropFile(c.name, c.content); s.notice.text != c.want {
			t.Errorf("%s: it says %q", c.name, s.notice.text)
		}
	}
}

func TestThePageKeepsTheSeedAndOwnsUpToARestart(t *testing.T) {
	s := newRig(t, Config{Seed: 7})
	var seeds []uint64
	s.host.seed = func(seed uint64) { seeds = append(seeds, seed) }
	for _, a := range []play.Action{jump, renew, actionResume} {
		s.key(a)
	}
	if !slices.Equal(seeds, []uint64{7, 8, 7}) {
		t.Errorf("the address had the seeds %v", seeds)
	}
	s.host.poll = func() []event { return []event{{kind: restartEvent}} }
	if s.idle(1); !strings.Contains(s.notice.text, "started again") {
		t.Errorf("it says %q", s.notice.text)
	}
}
