package fracture

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
)

// A line sweeps over a body by rows and by columns, from each end. Each connected piece of what
// lies behind it is a free body, which only its pixels on the line hold. So statics alone gives the
// forces in that section, also in a truss or beside a hole, and each leg of a table has its own.
// The free bodies of one sweep form a tree, as they merge.

// Matter is what a profile needs to know of each material. A strength or a toughness of 0 is unlimited.
type Matter struct{ Density, Strength, Toughness *[256]float64 }

// A Run is the pixels of one material in a row, from one column up to another.
type Run struct {
	Line, From, To int32
	Material       store.Material
}

// A Section is a straight cut from air to air, at a slender place.
type Section struct {
	Ends      [2]collide.Vec
	Thickness float64 // the pixels that it crosses, square to the beam

	// Strength is the mean over its pixels, and Energy what a crack along it takes. They may be infinite.
	Strength, Energy float64

	center, axis  collide.Vec // from the centre of mass; the axis leads along the beam, out of the free body
	modulus       float64     // the bending moment for each unit of stress
	free          inertia
	line          int32
	parent, child int32 // the next section along and the one before, or none
}

const none = -1

// inertia is sums over a free body, about the centre of mass of the whole.
type inertia struct {
	area         int
	mass, second float64
	first        collide.Vec
}

func (a *inertia) add(b *inertia) {
	a.area, a.mass, a.second, a.first = a.area+b.area, a.mass+b.mass, a.second+b.second, a.first.Add(b.first)
}

// A Profile is the sections of one body. It never changes.
type Profile struct {
	sections []Section // each before its parent
	sweeps   []sweep
	center   collide.Vec
	whole    inertia
	span     float64 // its diagonal

	// The least force and moment that any section bears.
	leastForce, leastMoment float64
}

// A sweep tells which section first holds each run.
type sweep struct {
	columns bool
	runs    []Run // in order, with lines for columns if that is set
	holders []int32
}

// Empty reports whether the body is slender nowhere.
func (p *Profile) Empty() bool { return len(p.sections) == 0 }

// A Profiler is the scratch for making profiles. The zero value is ready.
type Profiler struct {
	Rows []Run // for the caller to fill, in any order

	columns, unsorted []Run
	open              []int32
	nodes             []node
	nodeOf            []int32 // by run
	links             []int32 // a union-find over the runs of a line, and then the nodes of the line before
}

// A node is one free body.
type node struct {
	free                inertia
	line, low, high     int32
	pixels              float64
	sum, squares        float64 // of the distances of its section's pixels from low
	strength, toughness float64 // summed
	parent, child       int32
	section             int32
}

// Profile returns that of the body whose runs are in Rows, which has some bounds and a centre of mass.
func (f *Profiler) Profile(bounds image.Rectangle, center collide.Vec, matter Matter) *Profile {
	p := &Profile{center: center, span: geom.Length(collide.VecFromPoint(bounds.Size())), leastForce: math.Inf(1), leastMoment: math.Inf(1)}
	slices.SortFunc(f.Rows, compareRuns)
	f.Rows = joinRuns(f.Rows)
	f.transpose(bounds)
	for i, runs := range [...][]Run{f.Rows, f.columns} {
		var kept []Run
		for _, step := range [...]int32{1, -1} {
			f.sweep(runs, i == 1, step, center, matter)
			if p.whole.area == 0 {
				for n := range f.nodes {
					if f.nodes[n].parent == none {
						p.whole.add(&f.nodes[n].free)
					}
				}
			}
			if !f.keepSections(p, i == 1, step) {
				continue
			}
			if kept == nil {
				kept = slices.Clone(runs)
			}
			holders := make([]int32, len(runs))
			for r := range holders {
				holders[r] = f.nodes[f.nodeOf[r]].section
			}
			p.sweeps = append(p.sweeps, sweep{i == 1, kept, holders})
		}
	}
	return p
}

func compareRuns(a, b Run) int {
	if a.Line != b.Line {
		return cmp.Compare(a.Line, b.Line)
	}
	return cmp.Compare(a.From, b.From)
}

// joinRuns makes sorted runs as long as they can be, or the rounding would depend on where they were cut.
func joinRuns(runs []Run) []Run {
	joined := runs[:1]
	for _, r := range runs[1:] {
		if last := &joined[len(joined)-1]; last.Line == r.Line && last.To == r.From && last.Material == r.Material {
			last.To = r.To
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// lineAt returns how many runs at the start of a list share a line.
func lineAt(runs []Run, line int32) (n int) {
	for n < len(runs) && runs[n].Line == line {
		n++
	}
	return n
}

// transpose lists the runs of the columns. It visits only the pixels that differ from those above them.
func (f *Profiler) transpose(bounds image.Rectangle) {
	f.columns, f.open = f.columns[:0], slices.Grow(f.open[:0], bounds.Dx())[:bounds.Dx()]
	// head drops the runs that end by x. It returns the material at x, and where that changes.
	head := func(runs *[]Run, x int32) (store.Material, int32) {
		for len(*runs) > 0 && (*runs)[0].To <= x {
			*runs = (*runs)[1:]
		}
		switch {
		case len(*runs) == 0:
			return store.Air, int32(bounds.Max.X)
		case (*runs)[0].From > x:
			return store.Air, (*runs)[0].From
		}
		return (*runs)[0].Material, (*runs)[0].To
	}
	var above []Run
	for y, rest := int32(bounds.Min.Y), f.Rows; y <= int32(bounds.Max.Y); y++ {
		row := rest[:lineAt(rest, y)]
		for x, own := int32(bounds.Min.X), row; x < int32(bounds.Max.X); {
			was, until := head(&above, x)
			is, end := head(&own, x)
			for end = min(end, until); x < end && was != is; x++ {
				top := &f.open[int(x)-bounds.Min.X]
				if was != store.Air {
					f.columns = append(f.columns, Run{x, *top, y, was})
				}
				*top = y
			}
			x = end
		}
		above, rest = row, rest[len(row):]
	}
	f.sortColumns(bounds)
}

// sortColumns is a counting sort by line. The runs of each are already in order.
func (f *Profiler) sortColumns(bounds image.Rectangle) {
	next := f.open
	clear(next)
	for _, r := range f.columns {
		next[int(r.Line)-bounds.Min.X]++
	}
	var start int32
	for x, count := range next {
		next[x], start = start, start+count
	}
	f.columns, f.unsorted = append(f.unsorted[:0], f.columns...), f.columns
	for _, r := range f.unsorted {
		place := &next[int(r.Line)-bounds.Min.X]
		f.columns[*place] = r
		*place++
	}
}

// inBody returns a point that is given along and across a sweep.
func inBody(along, across float64, columns bool) collide.Vec {
	if columns {
		return collide.Vec{X: along, Y: across}
	}
	return collide.Vec{X: across, Y: along}
}

func (f *Profiler) root(i int32) int32 {
	for f.links[i] != i {
		f.links[i] = f.links[f.links[i]]
		i = f.links[i]
	}
	return i
}

// join keeps the lower root, so that a set's root is its first run.
func (f *Profiler) join(a, b int32) {
	a, b = f.root(a), f.root(b)
	f.links[max(a, b)] = min(a, b)
}

// sweep lists the free bodies, line by line.
func (f *Profiler) sweep(runs []Run, columns bool, step int32, center collide.Vec, matter Matter) {
	f.nodes, f.nodeOf = f.nodes[:0], slices.Grow(f.nodeOf[:0], len(runs))[:len(runs)]
	var lastFrom, lastTo, lastNodes int
	for done := 0; done < len(runs); {
		from, to := done, done+lineAt(runs[done:], runs[done].Line)
		if step < 0 {
			for from, to = len(runs)-done-1, len(runs)-done; from > 0 && runs[from-1].Line == runs[from].Line; {
				from--
			}
		}
		line, firstNode := runs[from:to], len(f.nodes)
		before := func(node int32) int32 { return node - int32(lastNodes) + int32(len(line)) }
		f.links = f.links[:0]
		for i := range int32(len(line) + firstNode - lastNodes) {
			f.links = append(f.links, i)
		}
		for i, k := 0, lastFrom; i < len(line); i++ {
			if i > 0 && line[i-1].To == line[i].From {
				f.join(int32(i-1), int32(i))
			}
			for k < lastTo && runs[k].To < line[i].From {
				k++
			}
			for j := k; j < lastTo && runs[j].From <= line[i].To && runs[j].Line+step == line[i].Line; j++ {
				f.join(int32(i), before(f.nodeOf[j]))
			}
		}
		for i, run := range line {
			if root := f.root(int32(i)); root == int32(i) {
				f.nodeOf[from+i] = int32(len(f.nodes))
				f.nodes = append(f.nodes, node{line: run.Line, low: run.From, parent: none, child: none})
			} else {
				f.nodeOf[from+i] = f.nodeOf[from+int(root)]
			}
			f.nodes[f.nodeOf[from+i]].addRun(run, columns, center, matter)
		}
		for n := int32(lastNodes); n < int32(firstNode); n++ {
			if root := f.root(before(n)); int(root) < len(line) {
				f.adopt(f.nodeOf[from+int(root)], n)
			}
		}
		done, lastFrom, lastTo, lastNodes = done+len(line), from, to, firstNode
	}
}

func (f *Profiler) adopt(parent, child int32) {
	p, c := &f.nodes[parent], &f.nodes[child]
	c.parent = parent
	if p.free.add(&c.free); p.child == none || c.free.area > f.nodes[p.child].free.area {
		p.child = child
	}
}

func (n *node) addRun(r Run, columns bool, center collide.Vec, matter Matter) {
	length, middle := float64(r.To-r.From), float64(float64(r.From+r.To)/2)
	mass, arm := float64(length*matter.Density[r.Material]), inBody(float64(r.Line)+0.5, middle, columns).Sub(center)
	n.free.add(&inertia{int(r.To - r.From), mass, float64(mass * (arm.Dot(arm) + (float64(length*length)+1)/12)), arm.Scale(mass)})

	middle -= float64(n.low)
	n.high, n.pixels, n.sum = r.To, n.pixels+length, n.sum+float64(length*middle)
	n.squares += float64(length * (float64(middle*middle) + float64(length*length)/12))
	n.strength += float64(length * cmp.Or(matter.Strength[r.Material], math.Inf(1)))
	n.toughness += float64(length * cmp.Or(matter.Toughness[r.Material], math.Inf(1)))
}

// keepSections adds the slender places of the latest sweep to a profile, and reports whether there are any.
func (f *Profiler) keepSections(p *Profile, columns bool, step int32) bool {
	// In thicknesses: the least lengths of a free body and of what it would break from.
	const shortestFree, shortestRest = 1.5, 0.5
	first := len(p.sections)
	for i := range f.nodes {
		n := &f.nodes[i]
		square, rest := float64(n.pixels*float64(n.high-n.low)), p.whole.area-n.free.area
		if n.section = none; n.parent == none || min(n.strength, n.toughness) == math.Inf(1) || min(n.free.area, rest) < smallestCell ||
			float64(n.free.area) < shortestFree*square || float64(rest) < shortestRest*square {
			continue
		}
		s := f.sectionOf(n, columns, step, p.center)
		n.section, p.sections = int32(len(p.sections)), append(p.sections, s)
		p.leastForce, p.leastMoment = min(p.leastForce, float64(s.Strength*s.Thickness)), min(p.leastMoment, float64(s.Strength*s.modulus))
	}
	for i := len(f.nodes) - 1; i >= 0; i-- {
		switch n := &f.nodes[i]; {
		case n.parent == none:
		case n.section == none:
			n.section = f.nodes[n.parent].section
		case f.nodes[n.parent].section != none:
			own, parent := &p.sections[n.section], &p.sections[f.nodes[n.parent].section]
			if own.parent = f.nodes[n.parent].section; parent.child == none || own.free.area > p.sections[parent.child].free.area {
				parent.child = n.section
			}
		}
	}
	return len(p.sections) > first
}

func (f *Profiler) sectionOf(n *node, columns bool, step int32, center collide.Vec) Section {
	line, mean, slope := float64(n.line)+0.5, n.sum/n.pixels, f.slopeAt(n)
	cosine := 1 / math.Sqrt(1+float64(slope*slope))
	modulus := (n.squares - float64(mean*n.sum)) / max(mean, float64(n.high-n.low)-mean)
	return Section{
		Ends:      [2]collide.Vec{inBody(line, float64(n.low), columns), inBody(line, float64(n.high), columns)},
		Thickness: float64(n.pixels * cosine), Strength: n.strength / n.pixels, Energy: float64(n.toughness * cosine),
		center: inBody(line, float64(n.low)+mean, columns).Sub(center), axis: inBody(float64(step), slope, columns).Scale(cosine),
		modulus: float64(modulus * float64(cosine*cosine)), free: n.free, line: n.line, parent: none, child: none,
	}
}

// slopeAt returns how a beam leans from its sweep: the least slope of its two faces, before and after a
// section. So a notch or a corner has none.
func (f *Profiler) slopeAt(n *node) float64 {
	const reach = 4
	back, ahead := n, n
	for range reach {
		if back.child == none || ahead.parent == none {
			return 0
		}
		back, ahead = &f.nodes[back.child], &f.nodes[ahead.parent]
	}
	least := min(n.low-back.low, n.high-back.high, ahead.low-n.low, ahead.high-n.high)
	most := max(n.low-back.low, n.high-back.high, ahead.low-n.low, ahead.high-n.high)
	return min(max(float64(max(least, 0)+min(most, 0))/reach, -1), 1)
}
