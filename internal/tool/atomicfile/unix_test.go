//go:build linux || darwin

package atomicfile_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/crater2d/crater/internal/tool/atomicfile"
)

// child runs the current test again in a process of its own, on path.
func child(t *testing.T, path string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "ATOMICFILE_CHILD="+path)
	return cmd
}

// A limit on file size makes the kernel refuse a write part way, as a full disk does.
func TestFullDiskKeepsTheOldFile(t *testing.T) {
	if path := os.Getenv("ATOMICFILE_CHILD"); path != "" {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20}))
		if err := atomicfile.Write(text(path, strings.Repeat("x", 1<<20+1))); !errors.Is(err, syscall.EFBIG) {
			t.Fatalf("got %v", err)
		}
		return
	}
	path := oldFile(t)
	if out, err := child(t, path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	expect(t, path, "old", 1)
}

func TestKillKeepsTheOldFile(t *testing.T) {
	if path := os.Getenv("ATOMICFILE_CHILD"); path != "" {
		must(t, atomicfile.Write(atomicfile.File{Path: path, Write: func(w io.Writer) error {
			_, _ = w.Write(make([]byte, 1<<20))
			fmt.Println("half way")
			_, err := os.Stdin.Read(make([]byte, 1))
			return err
		}}))
		return
	}
	path := oldFile(t)
	cmd := child(t, path)
	_, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	must(t, cmd.Process.Kill())
	if err := cmd.Wait(); err == nil || line != "half way\n" {
		t.Fatalf("the child said %q and ended with %v", line, err)
	}
	expect(t, path, "old", 2) // A killed process cannot remove its draft.
}

func TestKeepsLinksAndPermissions(t *testing.T) {
	path := oldFile(t)
	must(t, os.Chmod(path, 0o604))
	must(t, os.Symlink(path, path+".link"))
	must(t, atomicfile.Write(text(path+".link", "new")))
	expect(t, path, "new", 2)
	info, err := os.Stat(path)
	must(t, err)
	if info.Mode() != 0o604 {
		t.Errorf("mode %v", info.Mode())
	}
}

func TestWritesIntoAPipe(t *testing.T) {
	path := oldFile(t) + ".pipe"
	must(t, syscall.Mkfifo(path, 0o600))
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	must(t, atomicfile.Write(text(path, "new")))
	got, err := io.ReadAll(pipe)
	must(t, errors.Join(err, pipe.Close()))
	if string(got) != "new" {
		t.Errorf("the pipe gave %q", got)
	}
}

func TestWritesThroughDanglingLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/er", 0o777))
	must(t, os.Symlink("deep/er", "short"))
	must(t, os.Symlink("../real.png", "deep/er/second.png"))
	must(t, os.Symlink("short/second.png", "first.png"))
	for _, name := range []string{"first.png", "short/../real.png", "./deep//real.png"} {
		if !atomicfile.Same(name, "deep/real.png") || atomicfile.Same(name, "real.png") {
			t.Errorf("%s is not deep/real.png alone", name)
		}
	}
	must(t, atomicfile.Write(text("first.png", "new")))
	expect(t, "deep/real.png", "new", 2)
	if _, err := os.Readlink("first.png"); err != nil {
		t.Error(err)
	}
	must(t, os.Symlink("loop", "loop"))
	if err := atomicfile.Write(text("loop", "new")); err == nil {
		t.Error("a loop of links was written")
	}
}

func TestAppendsToAnOpenDescriptor(t *testing.T) {
	path := oldFile(t)
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	must(t, errors.Join(atomicfile.Write(text(fmt.Sprint("/dev/fd/", log.Fd()), " new")), log.Close()))
	expect(t, path, "old new", 1)
}
