// Package atomicfile replaces files whole: after a failed write, a full disk or
// a kill, each holds either its old content or its new.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// File is a path and the function that writes its new content.
type File struct {
	Path  string
	Write func(io.Writer) error
}

// Write writes every file beside its destination and syncs it, and only then
// renames them all into place. An existing file keeps its permissions, and a
// symbolic link keeps pointing at it. A device or pipe is written directly.
func Write(files ...File) error {
	drafts := make([]draft, len(files))
	defer func() {
		for _, d := range drafts {
			if d.path != "" {
				_ = os.Remove(d.path) // The error that led here matters more.
			}
		}
	}()
	for i, f := range files {
		if err := drafts[i].write(f); err != nil {
			return describe(f.Path, err)
		}
	}
	for i, d := range drafts {
		if d.path == "" {
			continue
		}
		if err := os.Rename(d.path, d.target); err != nil {
			return describe(files[i].Path, err)
		}
		drafts[i].path = ""
		syncFolder(filepath.Dir(d.target))
	}
	return nil
}

// A draft is a temporary file that waits to become its target.
type draft struct{ path, target string }

func (d *draft) write(f File) error {
	old, err := os.Stat(f.Path)
	exists := err == nil
	switch {
	case !exists && !errors.Is(err, fs.ErrNotExist):
		return err
	case exists && old.IsDir():
		return errors.New("it is a folder")
	case exists && !old.Mode().IsRegular():
		out, err := os.OpenFile(f.Path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return closeAfter(out, fill(out, f))
	case exists && old.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	d.target = f.Path
	if resolved, err := filepath.EvalSymlinks(f.Path); err == nil {
		d.target = resolved
	}
	// os.CreateTemp would make a new file private, whatever the umask.
	path := filepath.Join(filepath.Dir(d.target), fmt.Sprintf(".crater-%016x.tmp", rand.Uint64()))
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", filepath.Dir(d.target))
	} else if err != nil {
		return err
	}
	d.path = path
	if exists {
		_ = out.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	if err = fill(out, f); err == nil {
		err = out.Sync()
	}
	return closeAfter(out, err)
}

func fill(out io.Writer, f File) error {
	w := bufio.NewWriterSize(out, 64<<10)
	if err := f.Write(w); err != nil {
		return err
	}
	return w.Flush()
}

func closeAfter(f *os.File, err error) error {
	if closeErr := f.Close(); err == nil {
		return closeErr
	}
	return err
}

// syncFolder makes a rename survive a power cut, on the systems that can.
func syncFolder(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = closeAfter(dir, dir.Sync())
	}
}

// describe names the user's path in place of the temporary one.
func describe(path string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
