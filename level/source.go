package level

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A source is the only way from one of a level's files to another.
type source interface {
	fs.FS

	// resolve returns the name of the file that the file from calls ref, which has forward slashes.
	resolve(from, ref string) (string, error)
}

// disk takes the operating system's names, which unlike a true fs.FS's may go up or be absolute.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

func (disk) resolve(from, ref string) (string, error) {
	if strings.HasPrefix(ref, "//") || strings.HasPrefix(ref, "/??/") {
		// Windows would log in to whichever server the file names.
		return "", errors.New("a network or device path is not followed: keep the file near the level, and use a relative path")
	}
	if isAbsolute(ref) {
		return filepath.FromSlash(ref), nil
	}
	return filepath.Join(filepath.Dir(from), filepath.FromSlash(ref)), nil
}

// confined is a caller's file system.
type confined struct{ fs.FS }

func (c confined) Stat(name string) (fs.FileInfo, error) { return fs.Stat(c.FS, name) }

func (confined) resolve(from, ref string) (string, error) {
	if isAbsolute(ref) {
		return "", errors.New("an absolute path is outside the level's file system: use a relative path")
	}
	name := path.Join(path.Dir(from), ref)
	if !fs.ValidPath(name) {
		return "", errors.New("it is outside the level's file system, which must hold all the files that the level uses")
	}
	return name, nil
}

// nowhere is the source of a level that came as a stream.
type nowhere struct{}

func (nowhere) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }

func (nowhere) resolve(string, string) (string, error) {
	return "", errors.New("the level came alone, without the files that it uses: open it by its path, or convert it to a save")
}

// isAbsolute knows every system's form, since a level may come from another.
func isAbsolute(ref string) bool {
	return strings.HasPrefix(ref, "/") || len(ref) > 2 && ref[1:3] == ":/"
}
