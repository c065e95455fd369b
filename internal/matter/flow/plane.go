package flow

// A plane has a bit for each pixel of a band.
type plane struct {
	words  []uint64
	stride int
	stale  []bool // by column: whether it may have a bit from an earlier band
}

func newPlane(stride int) plane {
	return plane{make([]uint64, bandRows*stride), stride, make([]bool, stride)}
}

func (p *plane) row(y int) []uint64 { return p.words[y*p.stride:][:p.stride] }

func (p *plane) at(column, y int) *uint64 { return &p.words[y*p.stride+column] }

// scatterPortable copies a tile's rows into a column, from row top down.
func (p *plane) scatterPortable(column, top int, rows []uint64) {
	words, i := p.words, top*p.stride+column
	for _, w := range rows {
		words[i] = w
		i += p.stride
	}
}

// gatherPortable is the inverse of scatterPortable.
func (p *plane) gatherPortable(column, top int, rows []uint64) {
	words, i := p.words, top*p.stride+column
	for y := range rows {
		rows[y] = words[i]
		i += p.stride
	}
}
