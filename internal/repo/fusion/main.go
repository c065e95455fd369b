// Command fusion fails if a multiply and an add can fuse across the library's API.
//
// On arm64, and on amd64 from GOAMD64=v3, Go compiles x*y + z to one instruction that
// rounds once, and it does so across inlined calls. A plain a + b in a small method
// therefore fuses with a product in its caller, and a returned product with a sum there.
// Only an explicit float64(...) prevents that.
//
// For every exported function and method of the packages named, fusion writes calls in
// a package of their own, compiles those for both processors, and reads the assembly.
// .ci/no-fma runs it on the whole library.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// architectures are the processors that fuse.
var architectures = []string{"arm64", "amd64"}

func main() {
	found, calls, err := check(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "fusion:", err)
		os.Exit(2)
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		fmt.Fprintf(os.Stderr, "%s fuses with its caller: %s\n", name, strings.Join(found[name], "; "))
	}
	if len(found) > 0 {
		fmt.Fprintln(os.Stderr, "Wrap in float64(...) each input that is added or subtracted, and each product that is returned.")
		os.Exit(1)
	}
	fmt.Printf("none of %d calls fuses\n", calls)
}

// check returns how each unsafe function of some packages fuses, and the number of calls tried.
func check(patterns []string) (found map[string][]string, calls int, err error) {
	packages, err := load(patterns)
	if err != nil {
		return nil, 0, err
	}
	var p program
	for _, pkg := range packages {
		functions, err := exportedFunctions(pkg)
		if err != nil {
			return nil, 0, err
		}
		for _, f := range functions {
			p.addProbes(f)
		}
	}
	found = map[string][]string{}
	for _, arch := range architectures {
		assembly, err := compile(p.source(), arch)
		if err != nil {
			return nil, 0, err
		}
		symbols := fusedSymbols(assembly)
		if !slices.Contains(symbols, controlSymbol) {
			return nil, 0, fmt.Errorf("the check no longer sees fused instructions on %s", arch)
		}
		for _, symbol := range symbols {
			probe, ok := p.probes[symbol]
			if !ok {
				probe.function, probe.value = symbol, "generic code"
			}
			if how := probe.value + " on " + arch; symbol != controlSymbol && !slices.Contains(found[probe.function], how) {
				found[probe.function] = append(found[probe.function], how)
			}
		}
	}
	return found, len(p.probes), nil
}

// goTool runs the go command for a processor, and returns what it prints on both streams.
func goTool(arch string, args ...string) (stdout, stderr []byte, err error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH="+arch, "GOAMD64=v3")
	var messages bytes.Buffer
	cmd.Stderr = &messages
	if stdout, err = cmd.Output(); err != nil {
		return nil, nil, fmt.Errorf("go %s: %w\n%.2000s", args[0], err, &messages)
	}
	return stdout, messages.Bytes(), nil
}

// load returns the types of the packages that match the patterns.
func load(patterns []string) ([]*types.Package, error) {
	if len(patterns) == 0 {
		return nil, errors.New("name the packages to check")
	}
	list := []string{"list", "-export", "-deps", "-json=ImportPath,Export,DepOnly"}
	out, _, err := goTool(architectures[0], append(list, patterns...)...)
	if err != nil {
		return nil, err
	}
	exports := map[string]string{}
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	var packages []*types.Package
	for d := json.NewDecoder(bytes.NewReader(out)); d.More(); {
		var listed struct {
			ImportPath, Export string
			DepOnly            bool
		}
		if err := d.Decode(&listed); err != nil {
			return nil, err
		}
		exports[listed.ImportPath] = listed.Export
		if listed.DepOnly {
			continue
		}
		pkg, err := imports.Import(listed.ImportPath)
		if err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}

// compile returns the assembly of a package's source. An overlay puts the package inside
// the module without writing there, so that it can name types from internal packages.
func compile(source []byte, arch string) (string, error) {
	listed, _, err := goTool(arch, "list", "-m", "-f", "{{.Path}} {{.Dir}}")
	if err != nil {
		return "", err
	}
	module, root, _ := strings.Cut(strings.TrimSpace(string(listed)), " ")
	temp, err := os.MkdirTemp("", "fusion")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(temp) }()

	dir := filepath.Join(root, "fusionprobes")
	sourceFile, overlayFile := filepath.Join(temp, "probes.go"), filepath.Join(temp, "overlay.json")
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(dir, "probes.go"): sourceFile}})
	if err := errors.Join(err, os.WriteFile(sourceFile, source, 0o600), os.WriteFile(overlayFile, overlay, 0o600)); err != nil {
		return "", err
	}
	_, assembly, err := goTool(arch, "build", "-overlay", overlayFile, "-gcflags=-S", dir)
	// Under -trimpath, its positions start with the module's path.
	return strings.ReplaceAll(string(assembly), "("+module+"/", "("+root+"/"), err
}

var fusedInstruction = regexp.MustCompile(`\sV?FN?M(ADD|SUB)[0-9A-Z]*\s`)

// fusedSymbols returns the functions in an assembly listing that have a fused instruction.
func fusedSymbols(assembly string) (symbols []string) {
	symbol := ""
	for line := range strings.Lines(assembly) {
		if name, _, ok := strings.Cut(line, " STEXT"); ok {
			symbol = name
			if _, probe, ok := strings.Cut(name, "/fusionprobes."); ok {
				symbol = probe
			}
		} else if (strings.Contains(line, "MADD") || strings.Contains(line, "MSUB")) && fusedInstruction.MatchString(line) && !callsFMA(line) {
			symbols = append(symbols, symbol)
		}
	}
	return slices.Compact(symbols)
}

var sourcePosition = regexp.MustCompile(`\((.+\.go):(\d+)\)`)

// callsFMA reports whether an instruction's line of source calls math.FMA, which rounds
// once on every platform.
func callsFMA(instruction string) bool {
	position := sourcePosition.FindStringSubmatch(instruction)
	if position == nil {
		return false
	}
	source, _ := os.ReadFile(position[1]) // the probes are in no file, and never call it
	lines := strings.Split(string(source), "\n")
	n, _ := strconv.Atoi(position[2])
	return n >= 1 && n <= len(lines) && strings.Contains(lines[n-1], "math.FMA(")
}
