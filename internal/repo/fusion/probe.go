package main

import (
	"bytes"
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A probe is one call of a function, with one chance to fuse.
type probe struct{ function, value string }

// A program is a package of probes under construction.
type program struct {
	probes  map[string]probe // by symbol
	imports []string
	code    bytes.Buffer
}

// controlSymbol names a function that must fuse, to show that the check can see it.
const controlSymbol = "Control"

func (p *program) source() []byte {
	var source bytes.Buffer
	source.WriteString("package fusionprobes\n\nimport \"unsafe\"\n")
	for i, path := range p.imports {
		fmt.Fprintf(&source, "import pkg%d %q\n", i, path)
	}
	fmt.Fprintf(&source, "\nvar _ unsafe.Pointer\n\nfunc %s(x, y, z float64) float64 { return x*y + z }\n", controlSymbol)
	return append(source.Bytes(), p.code.Bytes()...)
}

func (p *program) importName(pkg *types.Package) string {
	if !slices.Contains(p.imports, pkg.Path()) {
		p.imports = append(p.imports, pkg.Path())
	}
	return fmt.Sprint("pkg", slices.Index(p.imports, pkg.Path()))
}

func (p *program) spell(t types.Type) string { return types.TypeString(t, p.importName) }

// addProbes adds a call of f for each float that goes in, with a product there, and one
// for each float that comes out, which is then added to. They are apart because the
// compiler follows a value through only a few stores, so one probe would hide another.
func (p *program) addProbes(f function) {
	var outputs []float
	for i, t := range f.inputs() {
		floats := floatsIn(fmt.Sprint("in", i), t, 0)
		for _, in := range floats {
			p.addProbe(f, in, probeCode{before: in.variable + " = x * y"})
			if len(in.path) > 0 {
				// A large value is copied into the call, which hides a product. A literal is not.
				p.addProbe(f, in, probeCode{input: i, literal: p.literal(in.path)})
			}
		}
		if _, ok := t.Underlying().(*types.Pointer); ok {
			outputs = append(outputs, floats...)
		}
	}
	for i := range f.signature.Results().Len() {
		outputs = append(outputs, floatsIn(fmt.Sprint("out", i), f.signature.Results().At(i).Type(), 0)...)
	}
	for _, out := range outputs {
		p.addProbe(f, out, probeCode{after: "sum = " + out.variable + " + x"})
	}
}

// literal returns a composite literal with a product at the end of a path.
func (p *program) literal(path []element) string {
	if len(path) == 0 {
		return "x * y"
	}
	return fmt.Sprintf("%s{%s: %s}", p.spell(path[0].of), path[0].key, p.literal(path[1:]))
}

// probeCode is what sets one probe of a function apart from the others.
type probeCode struct {
	before, after string // statements around the call
	literal       string // if not empty, passed in place of an input
	input         int
}

// inputs returns the types of the receiver and the parameters.
func (f function) inputs() (inputs []types.Type) {
	if f.receiver != nil {
		inputs = append(inputs, f.receiver)
	}
	for param := range f.signature.Params().Variables() {
		inputs = append(inputs, param.Type())
	}
	return inputs
}

// addProbe writes a function that calls f and returns its results.
func (p *program) addProbe(f function, value float, code probeCode) {
	if p.probes == nil {
		p.probes = map[string]probe{}
	}
	symbol := fmt.Sprint("Probe", len(p.probes))
	p.probes[symbol] = probe{f.String(), value.name}

	var params, args, results, outs []string
	for i, t := range f.inputs() {
		args = append(args, fmt.Sprint("in", i))
		params = append(params, args[i]+" "+p.spell(t))
	}
	for i := range f.signature.Results().Len() {
		outs = append(outs, fmt.Sprint("out", i))
		results = append(results, outs[i]+" "+p.spell(f.signature.Results().At(i).Type()))
	}
	if code.literal != "" {
		args[code.input] = code.literal
	}
	call := p.call(f, args)
	if len(outs) > 0 {
		call = strings.Join(outs, ", ") + " = " + call
	}
	fmt.Fprintf(&p.code, "\nfunc %s(x, y %s, %s) (sum %[2]s, %[4]s) {\n\t%s\n\t%s\n\t%s\n\treturn\n}\n",
		symbol, p.spell(value.typ), strings.Join(params, ", "), strings.Join(results, ", "), code.before, call, code.after)
}

func (p *program) call(f function, args []string) string {
	var callee string
	if f.receiver != nil {
		callee, args = args[0]+"."+f.name, args[1:]
	} else {
		callee = p.importName(f.pkg) + "." + f.name
	}
	if f.typeArgs > 0 {
		callee += "[" + strings.Repeat("float64,", f.typeArgs) + "]"
	}
	list := strings.Join(args, ", ")
	if f.signature.Variadic() {
		list += "..."
	}
	return callee + "(" + list + ")"
}
