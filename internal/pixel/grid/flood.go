package grid

// A Flood moves connected pixels from one grid, todo, to another of the same
// rectangle, done. It keeps its stack between runs. The zero value is ready.
type Flood struct {
	stack []seed
}

// A seed is pixels of one word from which to flood, heading up (step -1) or down (1).
type seed struct {
	bits uint64
	at   int32
	step int32
}

// Add makes the pixel (x, y), which must lie inside todo, a start of the next Run.
func (f *Flood) Add(todo *Grid, x, y int) {
	i, bit := todo.locate(x, y)
	f.stack = append(f.stack, seed{bit, int32(i), 1})
}

// Column floods a lone strip from the pixels seeds of one of its words. todo and
// done each have a clear word at both ends.
func (f *Flood) Column(todo, done []uint64, at int, seeds uint64, diagonal bool) {
	f.stack = append(f.stack, seed{seeds, int32(at), 1})
	f.Run(&Grid{stride: len(todo), words: todo}, &Grid{words: done}, diagonal)
}

// Spread moves to done the pixels of todo that are reachable from done. It
// returns false only if that is all of them.
func (f *Flood) Spread(todo, done *Grid, diagonal bool) (more bool) {
	t, d, stride := todo.words, done.words[:len(todo.words)], todo.stride
	corners := cornerMask(diagonal)
	for i := nextNonzero(t, 0); i < len(t); i = nextNonzero(t, i+1) {
		w := t[i]
		vertical := d[i-1] | d[i+1]
		sideways := d[i] | vertical&corners
		near := vertical | sideways<<1 | sideways>>1
		if j := i - stride; j > 0 && w&1 != 0 {
			near |= (d[j] | (d[j-1]|d[j+1])&corners) >> 63
		}
		if j := i + stride; j < len(d) && w>>63 != 0 {
			near |= (d[j] | (d[j-1]|d[j+1])&corners) << 63
		}
		if w&near != 0 {
			f.stack = append(f.stack, seed{near, int32(i), 1})
			f.Run(todo, done, diagonal)
		}
		more = more || t[i] != 0
	}
	return more
}

func nextNonzero(words []uint64, i int) int {
	for ; i+4 <= len(words); i += 4 {
		if four := words[i : i+4 : i+4]; four[0]|four[1]|four[2]|four[3] != 0 {
			break
		}
	}
	for i < len(words) && words[i] == 0 {
		i++
	}
	return i
}

func cornerMask(diagonal bool) uint64 {
	if diagonal {
		return ^uint64(0)
	}
	return 0
}

// Run moves to done the pixels of todo that are reachable from the starts.
// It walks along a strip for as long as it can, filling a word at a time, and
// stacks the turns that it passes.
func (f *Flood) Run(todo, done *Grid, diagonal bool) {
	t, d, stride := todo.words, done.words[:len(todo.words)], todo.stride
	corners := cornerMask(diagonal)
	stack := f.stack
	for len(stack) > 0 {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		i, step := int(top.at), int(top.step)
		word := t[i]
		seeds := top.bits & word
		if seeds == 0 {
			continue
		}
		var all uint64
		for behind := t[i-step]; seeds != 0; {
			filled := seeds
			if (seeds<<1|seeds>>1)&(word^seeds) != 0 {
				filled = FillRuns(word, seeds)
			}
			t[i] = word ^ filled
			d[i] |= filled
			all |= filled
			near := filled | (filled<<1|filled>>1)&corners
			if near&behind != 0 {
				stack = append(stack, seed{near, int32(i - step), int32(-step)})
			}
			behind = word ^ filled
			i += step
			word = t[i]
			// In solid ground, each word lies wholly against the one before.
			for behind == 0 && word&^near == 0 && word != 0 {
				t[i] = 0
				d[i] |= word
				all |= word
				near = word | (word<<1|word>>1)&corners
				i += step
				word = t[i]
			}
			seeds = near & word
		}
		if all&(1|1<<63) == 0 {
			continue
		}
		first, last := min(int(top.at), i-step), max(int(top.at), i-step)
		if all&1 != 0 && first > stride {
			stack = crossSeam(stack, d[first:last+1], t, first-stride, 0, corners)
		}
		if all>>63 != 0 && first+stride < len(t) {
			stack = crossSeam(stack, d[first:last+1], t, first+stride, 63, corners)
		}
	}
	f.stack = stack
}

// crossSeam stacks the pixels of a neighbouring strip that touch the bit edge
// of the rows walked. The word beside the first of those is todo[at].
func crossSeam(stack []seed, walked, todo []uint64, at int, edge uint, corners uint64) []seed {
	const most = 62 // with a row above and below, a word of bits
	for ; len(walked) > 0; walked, at = walked[min(most, len(walked)):], at+most {
		rows := walked[:min(most, len(walked))]
		open := gatherBits(todo[at-1:][:len(rows)+2], 63-edge)
		if open == 0 {
			continue
		}
		near := gatherBits(rows, edge) << 1
		touched := open & (near | (near<<1|near>>1)&corners)
		// A vertical run of pixels along the seam needs only one seed.
		for k := range Bits(touched &^ (touched << 1)) {
			stack = append(stack, seed{1 << ((63 - edge) & 63), int32(at - 1 + k), 1})
		}
	}
	return stack
}

// FillRuns returns the runs of set bits in word that hold one of seeds, which
// must be a subset of word.
func FillRuns(word, seeds uint64) uint64 {
	// Adding a seed carries through the rest of its run.
	filled := ((word+seeds)^word)&word | seeds
	if word&^(word>>1)&^filled == 0 {
		return word
	}
	// Nothing carries the other way, so double the reach at each step.
	for reach, through := uint(1), word; filled>>1&word&^filled != 0; reach <<= 1 {
		filled |= filled >> (reach & 63) & through
		through &= through >> (reach & 63)
	}
	return filled
}

// SweepInwards is a quick first part of the flood through the ground outside
// inner, from the ground outside outer: one pass down to the middle row and one
// up to it. It writes what it reaches to done and the rest to todo, and reports
// whether there is a rest. All five grids have one size.
func SweepInwards(done, todo, ground, inner, outer *Grid) bool {
	n := len(ground.words)
	d, t, g, in, out := done.words[:n], todo.words[:n], ground.words, inner.words[:n], outer.words[:n]
	var rest uint64
	for top := 0; top < n; top += ground.stride {
		var above, below uint64
		for i, j := top, top+ground.stride-1; i <= j; i, j = i+1, j-1 {
			upper, lower := g[i]&^in[i], g[j]&^in[j]
			above, below = upper&(above|^out[i]), lower&(below|^out[j])
			if above != upper {
				above = FillRuns(upper, above)
			}
			if below != lower {
				below = FillRuns(lower, below)
			}
			d[i], t[i] = above, upper^above
			d[j], t[j] = below, lower^below
			rest |= (upper ^ above) | (lower ^ below)
		}
	}
	return rest != 0
}
