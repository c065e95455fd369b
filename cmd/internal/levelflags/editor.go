package levelflags

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/crater2d/crater/cmd/internal/cmdline"
	"github.com/crater2d/crater/internal/tool/imagefile"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

// isEditorFile reports whether an unread file is Tiled's or LDtk's, and so may have others beside it.
func isEditorFile(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular() && imagefile.IsMarkup(bufio.NewReader(io.NewSectionReader(file, 0, info.Size())))
}

func (f *Flags) openEditorFile(path string) (*terrain.Map, []level.Warning, error) {
	if f.Mask == cmdline.Standard {
		return nil, nil, fmt.Errorf("%s: an editor's file takes its --mask from a file, not from standard input", path)
	}
	l, err := level.Open(path, f.Mask, &f.Options)
	if err != nil {
		return nil, nil, err
	}
	f.Objects = l.Objects
	for _, name := range l.Files {
		if name == cmdline.Standard {
			name = "./" + name
		}
		f.Used = append(f.Used, cmdline.File{Role: "the level's", Path: name})
	}
	return l.Map, l.Warnings, nil
}

func (f *Flags) setLevelName(name string) error {
	if name == "" {
		return errors.New("want a level's name")
	}
	f.Options.Level = name
	return nil
}

// cutName reads the form "name:Ladder" of a flag's C.
func cutName(text string) (name string, ok bool) {
	kind, name, ok := strings.Cut(strings.ToLower(text), ":")
	return strings.TrimSpace(name), ok && strings.TrimSpace(kind) == "name"
}

func (f *Flags) assignName(name string, material terrain.Material) error {
	if name == "" {
		return errors.New("want a name, as in name:ladder")
	}
	if old, ok := f.Options.Names[name]; ok && old != material {
		return fmt.Errorf("name:%s is already %s", name, f.nameOf(old))
	}
	if f.Options.Names == nil {
		f.Options.Names = map[string]terrain.Material{}
	}
	f.Options.Names[name] = material
	return nil
}
