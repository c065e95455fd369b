package liquid

import "slices"

// bandBudget is how many products the factoring of a basin's junctions may take. Past it, links
// between junctions that are over narrowBand apart use the heads of the substep before.
const (
	bandBudget = 1 << 20
	narrowBand = 12
)

// pressure solves a basin's symmetric system for its heads. Most nodes lie in chains, with at most one
// edge on each side, and are eliminated in one pass. That leaves the junctions, for a skyline LDLᵀ.
type pressure struct {
	rows  []row
	links []link // by edge
	leaks bool   // some node has a leaky floor

	junctions []junction
	band      []float64
}

type row struct {
	diagonal, value float64 // value is the right-hand side, and then the head
	in, out         int32   // its edges, or -1; for a junction, unused
	junction        int32   // its index among those, or -1
}

type link struct {
	weight float64 // the matrix has minus this between the edge's nodes

	// What is left of it once the chain to its left is eliminated: a link from the junction there, or -1.
	reduced float64
	anchor  int32
	right   int32
}

type junction struct {
	node, first int32 // first is the lowest junction that its row of the band has
	at          int32 // band[at+k] is its entry for junction k
}

// plan finds the chains and the junctions of a basin whose first node has a number.
func (p *pressure) plan(nodes []node, edges []edge, base int32) {
	p.rows, p.links, p.junctions = slices.Grow(p.rows[:0], len(nodes))[:len(nodes)], slices.Grow(p.links[:0], len(edges))[:len(edges)], p.junctions[:0]
	for i := range p.rows {
		p.rows[i] = row{in: -1, out: -1, junction: -1}
	}
	for i := range edges {
		left, right := &p.rows[edges[i].left-base], &p.rows[edges[i].right-base]
		if left.out >= 0 {
			left.junction = 0
		}
		if right.in >= 0 {
			right.junction = 0
		}
		left.out, right.in = int32(i), int32(i)
	}
	p.leaks = false
	for i := range p.rows {
		if p.leaks = p.leaks || nodes[i].gap.leaky; p.rows[i].junction == 0 {
			p.rows[i].junction = int32(len(p.junctions))
			p.junctions = append(p.junctions, junction{node: int32(i), first: int32(len(p.junctions))})
		}
	}
	for i := range edges {
		left, k := &p.rows[edges[i].left-base], link{anchor: -1, right: edges[i].right - base}
		if left.junction >= 0 {
			k.anchor = edges[i].left - base
		} else if left.in >= 0 {
			k.anchor = p.links[left.in].anchor
		}
		if p.links[i] = k; k.anchor >= 0 && p.rows[k.right].junction >= 0 {
			j := &p.junctions[p.rows[k.right].junction]
			j.first = min(j.first, p.rows[k.anchor].junction)
		}
	}
	if p.layOutBand(int32(len(p.junctions))) > bandBudget {
		p.layOutBand(narrowBand)
	}
}

// layOutBand gives each junction's row at most a width, and returns about how many products factoring takes.
func (p *pressure) layOutBand(widest int32) (work int64) {
	size := int32(0)
	for i := range p.junctions {
		j := &p.junctions[i]
		j.first = max(j.first, int32(i)-widest)
		for k := j.first; k < int32(i) && work <= bandBudget; k++ {
			work += int64(1 + k - max(j.first, p.junctions[k].first))
		}
		if work > bandBudget && widest > narrowBand {
			return work
		}
		j.at, size = size-j.first, size+int32(i)-j.first
	}
	p.band = slices.Grow(p.band[:0], int(size))[:size]
	return work
}

// solve replaces each row's value with its head.
func (p *pressure) solve(nodes []node) {
	p.eliminateChains()
	if len(p.junctions) > 0 {
		p.solveJunctions(nodes)
	}
	rows := p.rows
	for i := len(rows) - 1; i >= 0; i-- {
		r := &rows[i]
		if r.junction >= 0 {
			continue
		}
		if r.in >= 0 {
			if in := &p.links[r.in]; in.anchor >= 0 {
				r.value += float64(in.reduced * rows[in.anchor].value)
			}
		}
		if r.out >= 0 {
			r.value += float64(p.links[r.out].weight * rows[p.links[r.out].right].value)
		}
		r.value *= r.diagonal
	}
}

// eliminateChains leaves the inverse of its pivot in the diagonal of each node of a chain.
func (p *pressure) eliminateChains() {
	rows, links := p.rows, p.links
	for i := range links {
		links[i].reduced = links[i].weight
	}
	for i := range rows {
		r := &rows[i]
		if r.junction >= 0 {
			continue
		}
		r.diagonal = 1 / r.diagonal
		share := 0.0
		if r.in >= 0 {
			if in := &links[r.in]; in.anchor >= 0 {
				share = float64(in.reduced * r.diagonal)
				rows[in.anchor].diagonal -= float64(share * in.reduced)
				rows[in.anchor].value += float64(share * r.value)
			}
		}
		if r.out >= 0 {
			out := &links[r.out]
			next, passed := &rows[out.right], float64(out.weight*r.diagonal)
			next.diagonal, next.value = next.diagonal-float64(passed*out.weight), next.value+float64(passed*r.value)
			// Along a long chain this dwindles, and denormal numbers are slow.
			if out.reduced = float64(share * out.weight); out.reduced < 1e-30 {
				out.reduced = 0
			}
		}
	}
}

func (p *pressure) solveJunctions(nodes []node) {
	rows, band, junctions := p.rows, p.band, p.junctions
	clear(band)
	for i := range p.links {
		k := &p.links[i]
		if k.anchor < 0 || rows[k.right].junction < 0 {
			continue
		}
		if j, column := &junctions[rows[k.right].junction], rows[k.anchor].junction; column >= j.first {
			band[j.at+column] -= k.reduced
		} else {
			rows[k.right].value += float64(k.reduced * nodes[k.anchor].head)
			rows[k.anchor].value += float64(k.reduced * nodes[k.right].head)
		}
	}
	for i := range junctions {
		j, r := &junctions[i], &rows[junctions[i].node]
		own := band[j.at+j.first : j.at+int32(i)]
		for n := range own {
			k := j.first + int32(n)
			from := max(j.first, junctions[k].first)
			other, sum := band[junctions[k].at+from:junctions[k].at+k], own[n]
			for m, v := range own[from-j.first:][:len(other)] {
				sum -= float64(v * other[m])
			}
			if own[n] = sum; sum > -1e-30 {
				own[n] = 0
			}
		}
		for n, v := range own {
			before := &rows[junctions[j.first+int32(n)].node]
			own[n] = float64(v * before.diagonal)
			r.diagonal, r.value = r.diagonal-float64(v*own[n]), r.value-float64(own[n]*before.value)
		}
		r.diagonal = 1 / r.diagonal
	}
	for i := range junctions {
		r := &rows[junctions[i].node]
		r.value = float64(r.value * r.diagonal)
	}
	for i, j := range slices.Backward(junctions) {
		head := rows[j.node].value
		for k := j.first; k < int32(i); k++ {
			rows[junctions[k].node].value -= float64(band[j.at+k] * head)
		}
	}
}
