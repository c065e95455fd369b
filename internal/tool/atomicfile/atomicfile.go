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

	// Stream, if not nil, receives the content, and Path only names it in errors.
	Stream io.Writer
}

// Write replaces all of the files or none. It writes each beside its destination
// and syncs it, and only then renames them into place. If a rename fails, the
// earlier ones are undone.
//
// An existing file keeps its permissions, and a symbolic link, dangling or not, is
// written through. A stream, device, pipe or open descriptor cannot be taken back,
// so it is written after the temporary files are whole and before the renames.
func Write(files ...File) error {
	var drafts []*draft
	var streams []File
	defer func() {
		for _, d := range drafts {
			d.discard()
		}
	}()
	for _, f := range files {
		target, isStream, err := destination(f)
		if isStream {
			streams = append(streams, f)
			continue
		}
		if err == nil {
			d := &draft{name: f.Path, target: target}
			drafts = append(drafts, d)
			d.temporary, err = writeBeside(target, f.Write)
		}
		if err != nil {
			return describe(f.Path, err)
		}
	}
	for _, f := range streams {
		if err := writeStream(f); err != nil {
			return describe(f.Path, err)
		}
	}
	return commit(drafts)
}

// destination returns the regular file that f replaces or creates, or reports
// that f must be written as a stream.
func destination(f File) (target string, isStream bool, err error) {
	if f.Stream != nil {
		return "", true, nil
	}
	old, err := os.Stat(f.Path)
	exists := err == nil
	switch {
	case !exists && !errors.Is(err, fs.ErrNotExist):
		return "", false, err
	case exists && old.IsDir():
		return "", false, errors.New("it is a folder")
	case exists && !old.Mode().IsRegular():
		return "", true, nil
	}
	target, err = resolve(f.Path)
	switch {
	case err != nil:
		return "", false, err
	case isDescriptor(target):
		return "", true, nil
	case exists && old.Mode().Perm()&0o222 == 0:
		return "", false, errors.New("it is read-only")
	}
	return target, false, nil
}

func writeStream(f File) error {
	if f.Stream != nil {
		return fill(f.Stream, f.Write)
	}
	flags := os.O_WRONLY
	if info, err := os.Stat(f.Path); err == nil && info.Mode().IsRegular() {
		flags |= os.O_APPEND // Linux opens /dev/fd/N anew, at the start of a file that the shell opened with >>.
	}
	out, err := os.OpenFile(f.Path, flags, 0)
	if err != nil {
		return err
	}
	return closeAfter(out, fill(out, f.Write))
}

func temporaryName(target string) string {
	return filepath.Join(filepath.Dir(target), fmt.Sprintf(".crater-%016x.tmp", rand.Uint64()))
}

// writeBeside writes and syncs a temporary file in target's folder, with target's
// permissions. On an error it leaves no file.
func writeBeside(target string, write func(io.Writer) error) (path string, err error) {
	path = temporaryName(target)
	// os.CreateTemp would make a new file private, whatever the umask.
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if old, err := os.Stat(target); err == nil {
		_ = out.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	if err = fill(out, write); err == nil {
		err = out.Sync()
	}
	if err = closeAfter(out, err); err != nil {
		_ = os.Remove(path) // The error that led here matters more.
		return "", err
	}
	return path, nil
}

func fill(out io.Writer, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(out, 64<<10)
	if err := write(w); err != nil {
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
