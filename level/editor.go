package level

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/crater2d/crater/internal/tool/imagefile"
)

// An editorFile is a Tiled or LDtk file that is being read, and the way to the files that it uses.
type editorFile struct {
	*loader
	name      string
	source    source
	materials materialNames
	images    map[imageKey]*image.NRGBA
	files     []string // the others that have been read

	textBytes, elements, smallItems, cells, imagePixels, objectBytes budget
}

func newEditorFile(l *loader, from source, name string) *editorFile {
	return &editorFile{
		loader: l, name: name, source: from,
		materials:   newMaterialNames(&l.Options),
		images:      map[imageKey]*image.NRGBA{},
		textBytes:   budget{unit: "bytes of XML and JSON", limit: maxTextBytes},
		elements:    budget{unit: "layers, objects, properties and other elements", limit: maxElements},
		smallItems:  budget{unit: "tiles and other JSON objects", limit: maxSmallItems},
		cells:       budget{unit: "cells in its layers", limit: maxCells},
		imagePixels: budget{unit: "pixels in its tilesets and images", limit: max(l.MaxPixels, minImagePixels)},
		objectBytes: budget{unit: "bytes of properties and points", limit: maxObjectBytes},
	}
}

// read tells the editor by the content, and returns what the file draws.
func (e *editorFile) read(r io.Reader) (*drawing, error) {
	text, err := e.readText(r)
	if err != nil {
		return nil, err
	}
	if isXML(text) {
		return e.readTiled(text)
	}
	// LDtk's limits are the looser, so nothing that either editor may have is refused here.
	if err := scanJSON(text, &e.smallItems); err != nil {
		return nil, err
	}
	var has struct{ Defs, LayerInstances, Layers, TileWidth, Maps, Object present }
	if err := decodeJSON(text, &has); err != nil {
		return nil, err
	}
	switch {
	case bool(has.Defs):
		return e.readLDtk(text)
	case bool(has.LayerInstances):
		return nil, errors.New("one level of an LDtk project, which lacks the project's definitions: open the .ldtk file, and choose this level by name")
	case bool(has.Layers && has.TileWidth):
		return e.readTiled(text)
	case bool(has.TileWidth):
		return nil, notATiledMap("tileset")
	case bool(has.Object):
		return nil, notATiledMap("template")
	case bool(has.Maps):
		return nil, errors.New("a Tiled world, not a map: open one of its maps")
	}
	return nil, errors.New("JSON text, but neither a Tiled map nor an LDtk project")
}

// present notes that a JSON object has a key, and keeps nothing of its value.
type present bool

func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

func isXML(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) }

// readText returns a file as UTF-8 with no byte order mark.
func (e *editorFile) readText(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, utf.BOMOverride(encoding.Nop.NewDecoder())), e.textBytes.left()+1))
	if err != nil {
		return nil, err
	}
	if err := e.textBytes.spend(int64(len(text))); err != nil {
		return nil, err
	}
	if len(text) == 0 {
		return nil, errors.New("the file is empty")
	}
	if !utf8.Valid(text) { // The JSON decoder would garble names and paths without a word.
		return nil, errors.New("it is not UTF-8 text: save it as UTF-8")
	}
	return text, nil
}

// locate returns the name of the file that the file from calls ref, if it is there.
func (e *editorFile) locate(from, ref string) (string, error) {
	if len(ref) > 4096 || strings.ContainsFunc(ref, unicode.IsControl) {
		return "", fmt.Errorf("%.80q is not a file's name", ref)
	}
	name, err := e.locateExactly(from, ref)
	// macOS may write é as e and an accent, and finds the file by either. Other systems do not.
	for _, form := range []norm.Form{norm.NFC, norm.NFD} {
		if respelt := form.String(ref); errors.Is(err, fs.ErrNotExist) && respelt != ref {
			if name, err := e.locateExactly(from, respelt); err == nil {
				return name, nil
			}
		}
	}
	return name, err
}

func (e *editorFile) locateExactly(from, ref string) (string, error) {
	name, err := e.source.resolve(from, strings.ReplaceAll(ref, `\`, "/"))
	if err != nil {
		return "", inFile(ref, err)
	}
	info, err := fs.Stat(e.source, name)
	if err != nil {
		return "", inFile(name, err)
	}
	if !info.Mode().IsRegular() { // To open a pipe or a device may never end.
		return "", inFile(name, errors.New("not an ordinary file"))
	}
	return name, nil
}

// use passes a file that locate has found to read. An error names the file.
func (e *editorFile) use(name string, read func(io.Reader) error) error {
	f, err := e.source.Open(name)
	if err == nil {
		defer func() { _ = f.Close() }()
		e.files = append(e.files, name)
		err = read(f)
	}
	if err != nil {
		return inFile(name, err)
	}
	return nil
}

// useText is use for XML and JSON.
func (e *editorFile) useText(name string, decode func(text []byte) error) error {
	return e.use(name, func(r io.Reader) error {
		text, err := e.readText(r)
		if err != nil {
			return err
		}
		return decode(text)
	})
}

// An imageKey is an image file, and the colour that the editor makes transparent in it.
type imageKey struct{ name, transparent string }

// image returns the picture that the file from calls ref.
func (e *editorFile) image(from, ref, transparent string) (*image.NRGBA, error) {
	name, err := e.locate(from, ref)
	if err != nil {
		return nil, err
	}
	key := imageKey{name, transparent}
	if e.images[key] == nil {
		err = e.use(name, func(r io.Reader) (err error) {
			e.images[key], err = e.decodeImage(name, r, transparent)
			return err
		})
	}
	return e.images[key], err
}

func (e *editorFile) decodeImage(name string, r io.Reader, transparent string) (*image.NRGBA, error) {
	img, err := imagefile.Decode(r, e.imagePixels.left())
	if errors.Is(err, imagefile.ErrTooLarge) {
		return nil, tooLarge{err}
	} else if err != nil {
		return nil, err
	}
	file := newLayer(name, img)
	e.imagePixels.spent += area(img.Bounds())
	e.warnOfFaults(file)
	if transparent != "" {
		key, err := parseColor(transparent)
		if err != nil {
			return nil, err
		}
		file.clear(rgbOf(key))
	}
	for _, key := range e.Transparent {
		if !key.indexed || file.indexed != nil {
			file.clear(key)
		}
	}
	return file.straight(), nil
}

func (e *editorFile) warn(remedy, format string, args ...any) {
	e.warnings = append(e.warnings, Warning{e.name, fmt.Sprintf(format, args...), remedy})
}

func area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

// quoted lists names for a message: the first few, each cut short and safe for a terminal.
func quoted(names []string, most int) string {
	var items []string
	for _, name := range names[:min(len(names), most)] {
		items = append(items, fmt.Sprintf("%.80q", name))
	}
	if len(names) > most {
		items = append(items, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(items, ", ")
}
