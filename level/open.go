package level

import (
	"errors"
	"image"
	"io"
	"io/fs"

	"github.com/crater2d/crater/terrain"
)

// A Level is a map, with what else its file holds. A picture or a save has no
// objects and no properties.
type Level struct {
	Map      *terrain.Map
	Warnings []Warning

	// Objects are Tiled's objects or LDtk's entities, layer by layer from the back,
	// and within a layer in the file's order. None is drawn into Map.
	Objects []Object

	// Properties are a Tiled map's own, or an LDtk level's fields, in the form of
	// [Object.Properties].
	Properties map[string]string

	// Origin is where the editor's (0, 0) lies in Map. It is zero except in an infinite
	// Tiled map. The objects' coordinates already include it.
	Origin image.Point

	// Files lists the other files that were read, such as tilesets, in the order of reading.
	Files []string
}

// Open is [Load] for a game that wants the level's objects too. An editor's file may
// refer to any file on the computer, such as "../art/tiles.png". For a file that you do
// not trust, use [OpenFS].
func Open(file, mask string, o *Options) (*Level, error) {
	return open(disk{}, file, mask, o)
}

// OpenFS is [Open] within a file system, such as an [embed.FS] or a ZIP archive. A level
// reaches nothing outside it. For a folder on disk, use [os.Root.FS], which unlike
// [os.DirFS] follows no symbolic link out of the folder.
func OpenFS(fsys fs.FS, file, mask string, o *Options) (*Level, error) {
	if fsys == nil {
		return nil, errors.New("level: the file system is nil")
	}
	return open(confined{fsys}, file, mask, o)
}

func open(from source, file, mask string, o *Options) (*Level, error) {
	var inputs [2]input
	for i, name := range [...]string{file, mask} {
		if name == "" {
			continue
		}
		f, err := from.Open(name)
		if err != nil {
			return nil, inFile(name, err)
		}
		defer func() { _ = f.Close() }()
		inputs[i] = input{f, name}
	}
	return read(from, inputs[0], inputs[1], o)
}

// An input is a level's file or its mask. Reader is nil if there is none.
type input struct {
	io.Reader
	name string
}

// mapOf gives a level in the form that Load and Read return.
func mapOf(l *Level, err error) (*terrain.Map, []Warning, error) {
	if err != nil {
		return nil, nil, err
	}
	return l.Map, l.Warnings, nil
}
