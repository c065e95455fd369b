//go:build !amd64 || purego

package flow

func (m *masks) drop(d *drop) (moved int) { return m.dropPortable(d) }

func (m *masks) swap(p *plane, run span, y int) { m.swapPortable(p, run, y) }

func (p *plane) scatter(column, top int, rows []uint64) { p.scatterPortable(column, top, rows) }

func (p *plane) gather(column, top int, rows []uint64) { p.gatherPortable(column, top, rows) }
