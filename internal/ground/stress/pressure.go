package stress

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
)

// Liquid has one pressure along each level run of its pixels: the mean of what lies on that, leaving
// out its ceilings. So a full pipe passes on the whole head, and a thin stream into a lake next to none.
// Powder weighs straight down, and presses sideways with a part of that.

// earthPressure is that part: Rankine's active coefficient for a slope of 30°.
const earthPressure = 1.0 / 3

// A run is level pixels of liquid.
type run struct {
	y, from, to      int
	pressure, weight float64 // at its top, and what it adds to that
	open             int     // how many of its pixels have air above

	// One that is sealed has no surface above it. Its pressure may come up through its drain.
	sealed            bool
	drain, drainWidth int
}

// pools is what an analysis keeps of loose matter.
type pools struct {
	tiles   []*tile       // that have any, in reading order
	liquid  []store.Plane // of the tiles in the current band
	bands   []span        // of tiles, by row
	runs    []run         // in reading order
	lastRow int           // where the latest row starts in runs

	columns [][store.TileSize]float64 // the powder's weight at the bottom of tiles
}

func (p *pools) reset() {
	p.tiles, p.bands, p.runs, p.columns, p.lastRow = p.tiles[:0], p.bands[:0], p.runs[:0], p.columns[:0], 0
}

func (a *Analysis) weightOf(p image.Point) float64 {
	return float64(a.rules.Density[a.in.Pixels.At(p.X, p.Y)] * geom.Length(a.rules.Gravity))
}

func (a *Analysis) sortLoose(int) {
	p := &a.pools
	slices.SortFunc(p.tiles, func(s, t *tile) int { return store.CompareReading(s.place, t.place) })
	for i, t := range p.tiles {
		if i == 0 || t.place.Y != p.tiles[i-1].place.Y {
			p.bands = append(p.bands, span{from: int32(i)})
		}
		p.bands[len(p.bands)-1].to++
	}
	for i := range p.bands {
		p.bands[i].to += p.bands[i].from
	}
	a.charge(len(p.tiles), 10*visitCost)
}

// descendLiquid finds the runs in one row of pixels, and what lies on them.
func (a *Analysis) descendLiquid(item int) {
	p, y := &a.pools, item%store.TileSize
	band := p.bands[item/store.TileSize]
	tiles := p.tiles[band.from:band.to]
	if y == 0 {
		p.liquid = slices.Grow(p.liquid[:0], len(tiles))[:len(tiles)]
		for i, t := range tiles {
			liquid := a.in.Pixels.TileAt(t.place).Rows(&a.in.Pixels.Liquid, 0, store.TileSize, &a.buffers[0])
			grid.AndNot(p.liquid[i][:], liquid[:], t.solid[:])
		}
		a.charge(len(tiles), planeCost)
	}
	first := len(p.runs)
	for i, t := range tiles {
		corner, above := store.Corner(t.place), t.low[1].filled[store.TileMask]
		if y > 0 {
			above = t.filled[y-1]
		}
		for from, to := range grid.Runs(p.liquid[i][y]) {
			if len(p.runs) == first || p.runs[len(p.runs)-1].to != corner.X+from {
				p.runs = append(p.runs, run{y: corner.Y + y, from: corner.X + from, drain: none})
			}
			r := &p.runs[len(p.runs)-1]
			r.to, r.open = corner.X+to, r.open+bits.OnesCount64(grid.Span(from, to)&^above)
		}
	}
	above := p.lastRow
	for i := first; i < len(p.runs); i++ {
		r := &p.runs[i]
		for above < first && (p.runs[above].y != r.y-1 || p.runs[above].to <= r.from) {
			above++
		}
		a.loadRun(i, p.runs[above:first])
	}
	p.lastRow = first
	a.charge(len(tiles)+6*(len(p.runs)-first), visitCost)
}

// loadRun finds a run's pressure from those above, of which the first is not left of it.
func (a *Analysis) loadRun(i int, above []run) {
	r := &a.pools.runs[i]
	r.weight = a.weightOf(image.Pt((r.from+r.to)/2, r.y))
	width, force := r.open, 0.0
	for k := 0; k < len(above) && above[k].from < r.to; k++ {
		over := &above[k]
		shared, under := min(r.to, over.to)-max(r.from, over.from), over.pressure+over.weight
		if !over.sealed {
			width, force = width+shared, force+float64(under*float64(shared))
			continue
		}
		if r.pressure = max(r.pressure, under); shared > over.drainWidth {
			over.drain, over.drainWidth = i, shared
		}
	}
	if r.sealed = width == 0; !r.sealed {
		r.pressure = force / float64(width)
	}
	// A stream that has air beside it is falling, and not standing.
	if a.isAir(image.Pt(r.from-1, r.y)) || a.isAir(image.Pt(r.to, r.y)) {
		r.pressure = min(r.pressure, float64(r.weight*float64(r.to-r.from)))
	}
}

func (a *Analysis) isAir(p image.Point) bool {
	return p.In(a.in.Pixels.Bounds()) && !has(&a.tileOf(p).filled, p)
}

// pressLiquid loads all that touches a run. It takes the lowest first.
func (a *Analysis) pressLiquid(item int) {
	runs := a.pools.runs
	r := &runs[len(runs)-1-item]
	if r.drain != none {
		r.pressure = max(r.pressure, runs[r.drain].pressure-r.weight)
	}
	sideways := r.pressure + float64(r.weight/2)
	a.press(image.Pt(r.from-1, r.y), wrench{x: -sideways})
	a.press(image.Pt(r.to, r.y), wrench{x: sideways})
	a.pressRow(r, r.y-1, -r.pressure)
	a.pressRow(r, r.y+1, r.pressure+r.weight)
}

// pressRow pushes down on the static pixels of a row that are over or under a run.
func (a *Analysis) pressRow(r *run, y int, force float64) {
	for left := r.from &^ store.TileMask; left < r.to; left += store.TileSize {
		t, row := a.tileOf(image.Pt(left, y)), y&store.TileMask
		for x := range grid.Bits(t.solid[row] &^ t.fixed[row] & grid.Span(r.from-left, r.to-left)) {
			a.press(image.Pt(left+x, y), wrench{y: force})
		}
		a.charge(1, visitCost)
	}
}

// under returns the pressure under a pixel, or 0 if that is not liquid.
func (p *pools) under(pixel image.Point) float64 {
	i, _ := slices.BinarySearchFunc(p.runs, pixel, func(r run, pixel image.Point) int {
		return cmp.Or(cmp.Compare(r.y, pixel.Y), cmp.Compare(r.to-1, pixel.X))
	})
	if i == len(p.runs) || p.runs[i].y != pixel.Y || p.runs[i].from > pixel.X {
		return 0
	}
	return p.runs[i].pressure + p.runs[i].weight
}

// A shaft is a column of one powder: the weight on its top row, and what each pixel adds.
type shaft struct {
	top           int
	above, weight float64
}

func (s *shaft) at(y float64) float64 { return s.above + float64(s.weight*(y-float64(s.top))) }

// pressPowder loads all that touches a tile's powder.
func (a *Analysis) pressPowder(i int) {
	const last = store.TileMask
	p, t, pixels := &a.pools, a.pools.tiles[i], a.in.Pixels
	own, corner := pixels.TileAt(t.place), store.Corner(t.place)
	powder := *own.Rows(&pixels.Powder, 0, store.TileSize, &a.buffers[0])
	a.charge(1, planeCost)
	if t.columns = none; grid.Blank(powder[:]) {
		return
	}
	var tops store.Plane
	for m := range own.Materials() {
		if m != store.Air && pixels.Powder.Sees(m) {
			var up uint64
			for y, row := range own.MaterialRows(m, 0, store.TileSize, &a.buffers[0]) {
				tops[y], up = tops[y]|row&^up, row
			}
		}
	}
	var shafts [store.TileSize]shaft
	for y, row := range powder {
		for x := range grid.Bits(tops[y]) {
			pixel := corner.Add(image.Pt(x, y))
			over, next := pixel.Sub(image.Pt(0, 1)), shaft{top: y, weight: a.weightOf(pixel)}
			switch {
			case !a.isPowder(over):
				next.above = p.under(over)
			case y > 0:
				next.above = shafts[x].at(float64(y))
			default:
				next.above = p.columns[t.low[1].columns][x]
			}
			shafts[x] = next
			a.charge(1, loadCost)
		}
		row &^= t.solid[y]
		below := t.high[1].solid[0]
		if y < last {
			below = t.solid[y+1]
		}
		for x := range grid.Bits(powder[y] & below) {
			a.press(corner.Add(image.Pt(x, y+1)), wrench{y: shafts[x].at(float64(y + 1))})
		}
		for side, walls := range [...]uint64{t.solid[y]<<1 | t.low[0].solid[y]>>last, t.solid[y]>>1 | t.high[0].solid[y]<<last} {
			way := 2*side - 1
			for x := range grid.Bits(row & walls) {
				a.press(corner.Add(image.Pt(x+way, y)), wrench{x: float64(float64(way) * earthPressure * shafts[x].at(float64(y)+0.5))})
			}
		}
	}
	t.columns, p.columns = int32(len(p.columns)), append(p.columns, [store.TileSize]float64{})
	for x := range grid.Bits(powder[last]) {
		p.columns[t.columns][x] = shafts[x].at(store.TileSize)
	}
	a.charge(4, planeCost)
}
