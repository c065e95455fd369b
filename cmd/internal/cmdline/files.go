package cmdline

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crater2d/crater/internal/tool/atomicfile"
)

// Standard is the file name that stands for standard input or standard output.
const Standard = "-"

// Streams are a command's standard input and output.
type Streams struct {
	In  io.Reader
	Out io.Writer
}

// A File is an input or output on the command line.
type File struct {
	Role string // the argument or flag that names it, such as LEVEL or --mask
	Path string // empty if it was not given

	// Updates is the Role of the one input that this output may replace, because
	// it is that input's new version.
	Updates string
}

// Check refuses a command line on which an output would replace another output,
// or an input that it does not update, by any name or link.
func (s Streams) Check(inputs, outputs []File) error {
	unused := func(f File) bool { return f.Path == "" || atomicfile.Same(f.Path, os.DevNull) }
	inputs = slices.DeleteFunc(slices.Clone(inputs), unused)
	outputs = slices.DeleteFunc(slices.Clone(outputs), unused)
	for i, in := range inputs {
		for _, other := range inputs[:i] {
			if in.Path == Standard && other.Path == Standard {
				return fmt.Errorf("%s and %s cannot both be read from standard input", other.Role, in.Role)
			}
		}
	}
	for i, out := range outputs {
		for _, other := range outputs[:i] {
			if s.sameOutput(out.Path, other.Path) {
				return fmt.Errorf("%s %s and %s %s are one file, named for two outputs", other.Role, other.Path, out.Role, out.Path)
			}
		}
		if err := s.checkReplacement(out, inputs); err != nil {
			return err
		}
	}
	return nil
}

func (s Streams) sameOutput(a, b string) bool {
	if s.IsStdout(a) || s.IsStdout(b) {
		return s.IsStdout(a) && s.IsStdout(b)
	}
	return atomicfile.Same(a, b)
}

// Replaces reports whether writing an output would destroy an input. Only a regular file
// counts, as a terminal or a socket may well be both read and written.
func (s Streams) Replaces(out, in string) bool {
	written := stat(out, s.outFile())
	return written != nil && written.Mode().IsRegular() && os.SameFile(written, stat(in, s.inFile()))
}

func (s Streams) checkReplacement(out File, inputs []File) (err error) {
	for _, in := range inputs {
		if !s.Replaces(out.Path, in.Path) {
			continue
		}
		if in.Role == out.Updates && !s.IsStdout(out.Path) && !differInExtension(in.Path, out.Path) {
			return nil
		}
		err = fmt.Errorf("%s %s would replace its own input, %s %s", out.Role, out.Path, in.Role, in.Path)
	}
	return err
}

// differInExtension tells a link such as b.crater -> a.png, through which a file
// would get content of another format than its name says.
func differInExtension(a, b string) bool {
	a, b = filepath.Ext(a), filepath.Ext(b)
	return a != "" && b != "" && !strings.EqualFold(a, b)
}

// IsStdout reports whether an output goes to standard output: as "-", or by
// another name such as /dev/stdout.
func (s Streams) IsStdout(path string) bool {
	if path == Standard {
		return true
	}
	return os.SameFile(stat(path, nil), stat(Standard, s.outFile())) && !atomicfile.Same(path, os.DevNull)
}

// Write writes all of the files or none, and sends to s.Out the one that is
// standard output.
func (s Streams) Write(files ...atomicfile.File) error {
	files = slices.Clone(files)
	for i, f := range files {
		if s.IsStdout(f.Path) {
			files[i].Path, files[i].Stream = "standard output", s.Out
		}
	}
	return atomicfile.Write(files...)
}

func (s Streams) inFile() *os.File {
	file, _ := s.In.(*os.File)
	return file
}

func (s Streams) outFile() *os.File {
	file, _ := s.Out.(*os.File)
	return file
}

// stat describes path, or the standard stream for "-". It is nil if there is no such file.
func stat(path string, standard *os.File) (info fs.FileInfo) {
	if path == Standard {
		info, _ = standard.Stat() // A nil file gives an error.
	} else {
		info, _ = os.Stat(path)
	}
	return info
}
