package shell

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/cmd/internal/play/shell/remedy"
	"github.com/crater2d/crater/internal/tool/imagefile"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

var (
	errNotOneFile = errors.New("drop one picture, not a folder or several files")
	errNoFile     = errors.New("that is text or a link: save the picture first, and drop the file")
)

// fileNotice returns what the File button offers.
func (s *Shell) fileNotice() notice {
	n := notice{text: "Drop a picture or a save on this window, to play on it.", color: play.Blue, isFiles: true}
	if s.host.pick != nil {
		n.text = "Open a picture or a save, to play on it."
		n.choices = append(n.choices, choice{"Open…", s.host.pick})
	}
	if s.level != nil {
		n.choices = append(n.choices, s.builtIn(s.scene()))
	}
	if _, ok := s.showing().game.(play.Exporter); ok {
		// The scene may have gone on to another game by the time of the click.
		name, game := "crater-"+s.scene().Name, func() play.Exporter { return s.showing().game.(play.Exporter) }
		n.choices = append(n.choices,
			choice{"Save PNG", func() { s.save(name+".png", func(w io.Writer) error { return png.Encode(w, game().Picture()) }) }},
			choice{"Save level", func() { s.save(name+".crater", game().Save) }})
	}
	return n
}

// builtIn returns the choice that gives up the player's own level, and opens a scene.
func (s *Shell) builtIn(scene *play.Scene) choice {
	return choice{"Built-in levels", func() { s.report(s.open(scene, nil)) }}
}

func (s *Shell) save(name string, write func(io.Writer) error) {
	var content bytes.Buffer
	err := write(&content)
	if err == nil {
		var message string
		message, err = s.host.save(name, content.Bytes())
		s.notice = news(message)
	}
	if err != nil {
		s.notice = failure(fmt.Errorf("cannot save %s: %w", name, err))
	}
}

// drop loads what was dropped on the window, or says why it cannot.
func (s *Shell) drop(files fs.FS) error {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return fmt.Errorf("cannot read what was dropped: %w", err)
	}
	if len(entries) != 1 || entries[0].IsDir() {
		return errNotOneFile
	}
	f, err := files.Open(entries[0].Name())
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	return s.load(entries[0].Name(), f)
}

// load starts the scene again on the level in a file. On an error nothing changes.
func (s *Shell) load(name string, r io.Reader) error {
	name = shorten(name)
	in := bufio.NewReader(r)
	var save []byte
	if imagefile.IsSave(in) {
		var err error
		if save, err = io.ReadAll(in); err != nil {
			return cannotOpen(name, err)
		}
		in.Reset(bytes.NewReader(save))
	}
	m, warnings, err := s.config.Read(name, in)
	if err != nil {
		return cannotOpen(name, err)
	}
	var saved *play.Scene
	if save != nil {
		if saved, err = s.config.Reopen(save); err != nil {
			return cannotOpen(name, err)
		}
	}
	return s.play(name, m, saved, warnings)
}

// play opens a level, and offers the remedy for each warning that has one. A scene may
// refuse a level that a remedy would make playable, so they are offered then too.
func (s *Shell) play(name string, m *terrain.Map, saved *play.Scene, warnings []level.Warning) error {
	err := s.open(s.scene(), &ownLevel{m.Snapshot(), saved})
	if len(warnings) == 0 {
		switch {
		case err != nil:
		case saved != nil && !s.level.holdsGameOf(s.scene()):
			s.notice = news("Loaded " + name + " as a level. Choose " + saved.Title + " in the menu to go on with the saved game.")
		case s.session == nil:
			s.notice = news("Loaded " + name + ". Choose where to play it.")
		default:
			s.notice = news("Loaded " + name + ".")
		}
		return err
	}
	var problems []string
	var choices []choice
	for i, w := range warnings {
		r, ok := remedy.For(w)
		if !ok {
			problems = append(problems, w.Problem)
			continue
		}
		problems = append(problems, r.Problem)
		choices = append(choices, choice{r.Label, func() {
			mended, err := r.Apply(m)
			if err == nil {
				err = s.play(name, mended, nil, slices.Delete(slices.Clone(warnings), i, i+1))
			}
			s.report(err)
		}})
	}
	s.notice = notice{text: name + ": " + strings.Join(problems, "; ") + ".", color: play.Amber, choices: choices}
	if err != nil {
		s.notice.text, s.notice.color = s.notice.text+" "+sentence(err), play.Red
	}
	return nil
}

// shorten cuts the middle out of a long file name, so that it leaves room for the message.
func shorten(name string) string {
	const head, tail = 20, 11
	if runes := []rune(name); len(runes) > head+1+tail {
		return string(runes[:head]) + "…" + string(runes[len(runes)-tail:])
	}
	return name
}
