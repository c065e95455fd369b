package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Same reports whether two paths lead to one file, by any spelling, hard link or
// symbolic link. The file need not exist yet.
func Same(a, b string) bool {
	if sameExisting(a, b) {
		return true
	}
	a, errA := resolve(a)
	b, errB := resolve(b)
	return errA == nil && errB == nil && filepath.Base(a) == filepath.Base(b) && sameExisting(filepath.Dir(a), filepath.Dir(b))
}

func sameExisting(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// resolve follows symbolic links to the file that path stands for. Unlike
// filepath.EvalSymlinks, it allows that file to be missing, and it stops at an
// open descriptor.
func resolve(path string) (string, error) {
	const maxLinks = 255
	for range maxLinks {
		// Split does not clean the path, which would be wrong for "link/../name".
		folder, name := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("there is no folder %s", filepath.Clean(folder))
		} else if err != nil {
			return "", err
		}
		path = filepath.Join(resolved, name)
		next, err := os.Readlink(path)
		if err != nil || isDescriptor(path) {
			return path, nil
		}
		if !filepath.IsAbs(next) {
			next = resolved + string(filepath.Separator) + next
		}
		path = next
	}
	return "", errors.New("too many symbolic links")
}

// isDescriptor reports whether a resolved path names a file that is already open,
// as /dev/stdout and /dev/fd/3 do.
func isDescriptor(path string) bool {
	folder := filepath.Dir(path)
	return folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}
