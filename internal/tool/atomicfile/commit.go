package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A draft is a temporary file that waits to replace its target.
type draft struct {
	name      string // as the user gave it
	target    string // with links resolved
	temporary string // the new content; empty once renamed
	backup    string // the old content; empty if there was none, or none is needed
}

// commit renames the drafts into place, and undoes them all if one fails.
func commit(drafts []*draft) error {
	for i, d := range drafts {
		done, isLast := drafts[:i], i == len(drafts)-1
		err := d.checkDistinct(done)
		if err == nil && !isLast {
			err = d.backUp()
		}
		if err == nil {
			err = os.Rename(d.temporary, d.target)
		}
		if err != nil {
			err = describe(d.name, err)
			for _, earlier := range done {
				err = errors.Join(err, earlier.undo())
			}
			return err
		}
		d.temporary = ""
		syncFolder(filepath.Dir(d.target))
	}
	return nil
}

// checkDistinct catches what [Same] cannot know before the files exist, such as
// A.png and a.png on a file system that ignores case.
func (d *draft) checkDistinct(done []*draft) error {
	for _, earlier := range done {
		if Same(d.target, earlier.target) {
			return fmt.Errorf("it is the same file as %s", earlier.name)
		}
	}
	return nil
}

// backUp keeps the target's content under a second name: by a hard link, or by a
// copy on a file system that has none. The target never goes missing meanwhile.
func (d *draft) backUp() (err error) {
	link := temporaryName(d.target)
	if os.Link(d.target, link) == nil {
		d.backup = link
		return nil
	}
	old, err := os.Open(d.target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	d.backup, err = writeBeside(d.target, func(w io.Writer) error {
		_, err := io.Copy(w, old)
		return err
	})
	return closeAfter(old, err)
}

// undo puts back what the draft replaced. Its error says what state that left.
func (d *draft) undo() error {
	backup := d.backup
	d.backup = "" // If it cannot be put back, it must not be discarded.
	if backup == "" {
		if err := os.Remove(d.target); err != nil {
			return fmt.Errorf("%s was written all the same: %w", d.name, err)
		}
	} else if err := os.Rename(backup, d.target); err != nil {
		return fmt.Errorf("%s was replaced all the same, and its old content is in %s: %w", d.name, backup, err)
	}
	syncFolder(filepath.Dir(d.target))
	return nil
}

func (d *draft) discard() {
	for _, path := range []string{d.temporary, d.backup} {
		if path != "" {
			_ = os.Remove(path) // A leftover file loses nothing.
		}
	}
}
