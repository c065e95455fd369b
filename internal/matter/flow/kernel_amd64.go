//go:build !purego

package flow

import (
	"github.com/crater2d/crater/internal/ground/store"
	"golang.org/x/sys/cpu"
)

// The AVX2 kernels take four words at a time. They read, and write back unchanged, up
// to four columns on either side of a run, for which the band has padding.

//go:noescape
func dropRightFirstAVX2(m *masks, d *drop) (moved int)

//go:noescape
func dropLeftFirstAVX2(m *masks, d *drop) (moved int)

//go:noescape
func swapAVX2(m *masks, row, below *uint64, from, to int)

//go:noescape
func scatterUnrolled(first *uint64, stride int, rows *store.Plane)

//go:noescape
func gatherAVX2(first *uint64, stride int, rows *store.Plane)

// useAVX2 reports whether a run is long enough. In a short one, each row would wait
// for the vectors that the row before has just stored.
func useAVX2(run span) bool { return run.to-run.from > 4 && cpu.X86.HasAVX2 }

func (m *masks) drop(d *drop) (moved int) {
	switch {
	case !useAVX2(d.run):
		return m.dropPortable(d)
	case d.first > 0:
		return dropRightFirstAVX2(m, d)
	}
	return dropLeftFirstAVX2(m, d)
}

func (m *masks) swap(p *plane, run span, y int) {
	if !useAVX2(run) {
		m.swapPortable(p, run, y)
		return
	}
	swapAVX2(m, p.at(0, y), p.at(0, y+1), run.from, run.to)
}

func (p *plane) scatter(column, top int, rows []uint64) {
	if len(rows) != store.TileSize || !cpu.X86.HasAVX2 {
		p.scatterPortable(column, top, rows)
		return
	}
	scatterUnrolled(p.at(column, top), p.stride, (*store.Plane)(rows))
}

func (p *plane) gather(column, top int, rows []uint64) {
	if len(rows) != store.TileSize || !cpu.X86.HasAVX2 {
		p.gatherPortable(column, top, rows)
		return
	}
	gatherAVX2(p.at(column, top), p.stride, (*store.Plane)(rows))
}
