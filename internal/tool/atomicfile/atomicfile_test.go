package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/tool/atomicfile"
)

func text(path, content string) atomicfile.File {
	return atomicfile.File{Path: path, Write: func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}}
}

// oldFile makes a file that says "old", alone in its folder.
func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "level.png")
	must(t, os.WriteFile(path, []byte("old"), 0o640))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, content string, filesInFolder int) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if string(got) != content {
		t.Errorf("the file holds %.20q, want %q", got, content)
	}
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if len(entries) != filesInFolder {
		t.Errorf("the folder holds %v, want %d files", entries, filesInFolder)
	}
}

func TestReplacesAndCreates(t *testing.T) {
	path := oldFile(t)
	must(t, atomicfile.Write(text(path, "new"), text(path+"2", "second")))
	expect(t, path, "new", 2)
	expect(t, path+"2", "second", 2)
}

func TestOneFailureChangesNoFile(t *testing.T) {
	path, broken := oldFile(t), errors.New("broken")
	err := atomicfile.Write(text(path, "new"), atomicfile.File{Path: path + "2", Write: func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return broken
	}})
	if !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	expect(t, path, "old", 1)
}

func TestErrorsNameThePathAndCause(t *testing.T) {
	path := oldFile(t)
	must(t, os.Chmod(path, 0o444))
	for target, cause := range map[string]string{
		path:               "read-only",
		filepath.Dir(path): "is a folder",
		filepath.Join(filepath.Dir(path), "missing", "a.png"): "there is no folder",
	} {
		err := atomicfile.Write(text(target, "new"))
		if err == nil || !strings.Contains(err.Error(), target) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", target, err, cause)
		}
	}
	expect(t, path, "old", 1)
}

func TestFailedRenameUndoesTheEarlierOnes(t *testing.T) {
	path := oldFile(t)
	blocked := path + ".blocked"
	// A folder appears at the last destination after it has been checked.
	err := atomicfile.Write(text(path, "new"), text(path+".fresh", "new"),
		atomicfile.File{Path: blocked, Write: func(io.Writer) error { return os.Mkdir(blocked, 0o777) }})
	if err == nil || !strings.Contains(err.Error(), "cannot write "+blocked) {
		t.Errorf("got %v", err)
	}
	expect(t, path, "old", 2)
}

func TestOneFileNamedTwiceIsKept(t *testing.T) {
	path := oldFile(t)
	if err := atomicfile.Write(text(path, "first"), text(path, "second")); err == nil || !strings.Contains(err.Error(), "same file") {
		t.Errorf("got %v", err)
	}
	expect(t, path, "old", 1)
}

func TestStreamWaitsForTheFiles(t *testing.T) {
	path := oldFile(t)
	var out strings.Builder
	stream := text("-", "data")
	stream.Stream = &out
	if err := atomicfile.Write(stream, text(filepath.Join(path+".missing", "a"), "new")); err == nil || out.Len() > 0 {
		t.Errorf("got %v, and the stream has %q", err, &out)
	}
	must(t, atomicfile.Write(stream, text(path, "new")))
	if expect(t, path, "new", 1); out.String() != "data" {
		t.Errorf("the stream has %q", &out)
	}
}
