package main

import (
	"bytes"
	"fmt"
	"image"
	"slices"

	"github.com/crater2d/crater/terrain"
)

func init() {
	register(section{10, "blast", "Blasts on real levels", blastRealLevels})
	register(section{11, "mazes", "Blasts (30, 50) on 1-pixel patterns", blastPatterns})
	register(section{12, "scale", "Blasts (30, 50) on ten times the area", blastScale})
}

// A blaster does a connected blast at each centre, all of which are ground, on a
// level of bytes (0 air, 1 ground, 2 rock). It returns the pixels removed.
type blaster func(pixels []uint8, size image.Point, centers []image.Point, radius, outer int) int

// openCVBlasters is empty without cgo.
var openCVBlasters []blaster

// A volley is blasts on fresh ground of one level.
type volley struct {
	mould
	size          image.Point
	centers       []image.Point
	radius, outer int
	m             *terrain.Map
	fresh, pixels []uint8
}

func newVolley(m *terrain.Map, centers []image.Point, radius, outer int) *volley {
	v := &volley{mould: newMould(m, 1, 1), size: m.Bounds().Size(), centers: centers, radius: radius, outer: outer, fresh: bytesOf(m)}
	v.pixels = slices.Clone(v.fresh)
	return v
}

func (v *volley) reset() {
	v.m = v.cast()
	// A game's map has long had its scratch space. This blast makes it, and removes nothing.
	must(v.m.Blast(terrain.Blast{Center: image.Pt(-v.radius-1, v.outer), Radius: v.radius, Outer: 3 * v.outer}))
}

func (v *volley) fire() (removed int) {
	for _, at := range v.centers {
		change, _ := v.m.Blast(terrain.Blast{Center: at, Radius: v.radius, Outer: v.outer})
		removed += change.Removed
	}
	return removed
}

func (v *volley) resetPixels() {
	for _, at := range v.centers {
		r := image.Rect(at.X, at.Y, at.X+1, at.Y+1).Inset(-v.outer).Intersect(image.Rectangle{Max: v.size})
		for y := r.Min.Y; y < r.Max.Y; y++ {
			copy(v.pixels[y*v.size.X+r.Min.X:][:r.Dx()], v.fresh[y*v.size.X+r.Min.X:])
		}
	}
}

func (v *volley) contender() contender {
	return contender{v.reset, func() int { v.fire(); return len(v.centers) }}
}

// raceVolley checks that every peer leaves the same pixels, and returns the
// nanoseconds for a blast by Crater, by the per-pixel flood and by OpenCV's
// faster way (0 without it), and the mean pixels removed.
func raceVolley(t *table, v *volley) (result [4]float64, err error) {
	v.reset()
	removed, want := v.fire(), bytesOf(v.m)
	contenders := []contender{v.contender()}
	for i, peer := range append([]blaster{new(pixelBlaster).blast}, openCVBlasters...) {
		fire := func() int { return peer(v.pixels, v.size, v.centers, v.radius, v.outer) }
		if v.resetPixels(); fire() != removed || !bytes.Equal(v.pixels, want) {
			return result, fmt.Errorf("peer %d leaves other pixels than Crater", i)
		}
		contenders = append(contenders, contender{v.resetPixels, func() int { fire(); return len(v.centers) }})
	}
	ns := t.race(contenders...)
	result = [4]float64{ns[0], ns[1], 0, float64(removed) / float64(len(v.centers))}
	if len(ns) > 2 {
		result[2] = slices.Min(ns[2:])
	}
	return result, nil
}

func blastHeader(t *table, first string) {
	t.header(first, "Pixels removed", "Crater", "Per-pixel flood", "Ratio", "OpenCV", "Ratio")
}

func blastRow(t *table, name string, r [4]float64) {
	t.row(append([]string{name, fmt.Sprintf("%.0f", r[3]), duration(r[0])}, append(versus(r[1], r[0]), versus(r[2], r[0])...)...)...)
}

// versus formats a peer's time and its ratio to Crater's. 0 is an absent peer.
func versus(peer, crater float64) []string {
	if peer == 0 {
		return []string{"–", "–"}
	}
	return []string{duration(peer), times(peer, crater)}
}

func blastRealLevels(t *table) error {
	blastHeader(t, "Radii")
	var maps []*terrain.Map
	for _, l := range playLevels {
		m, err := l.load()
		if err != nil {
			return err
		}
		maps = append(maps, m)
	}
	each := &table{t.out, t.budget / 3}
	for _, radii := range [][2]int{{10, 20}, {30, 50}, {100, 120}} {
		var mean [4]float64
		for _, m := range maps {
			r, err := raceVolley(each, newVolley(m, surfacePoints(m, 200, 2*radii[1]+2), radii[0], radii[1]))
			if err != nil {
				return err
			}
			for i := range mean {
				mean[i] += r[i] / float64(len(maps))
			}
		}
		blastRow(t, fmt.Sprintf("%d, %d", radii[0], radii[1]), mean)
	}
	return nil
}

func blastPatterns(t *table) error {
	blastHeader(t, "Pattern")
	for _, p := range patterns {
		m, centers := p.level()
		r, err := raceVolley(t, newVolley(m, centers, 30, 50))
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		blastRow(t, p.name, r)
	}
	return nil
}

// tenfold returns a volley on a 4096×2048 level, and the same blasts spread over ten copies of it.
func tenfold() (small, large *volley, err error) {
	m, err := playLevels[0].load()
	if err != nil {
		return nil, nil, err
	}
	size := m.Bounds().Size()
	small = &volley{mould: newMould(m, 1, 1), centers: surfacePoints(m, 200, 102), radius: 30, outer: 50}
	large = &volley{mould: newMould(m, 5, 2), radius: 30, outer: 50}
	for i, p := range small.centers {
		large.centers = append(large.centers, p.Add(image.Pt(i%5*size.X, i/5%2*size.Y)))
	}
	return small, large, nil
}

func blastScale(t *table) error {
	small, large, err := tenfold()
	if err != nil {
		return err
	}
	ns := t.race(small.contender(), large.contender())
	t.header("4096×2048", "20480×4096", "Ratio")
	t.row(duration(ns[0]), duration(ns[1]), times(ns[1], ns[0]))
	return nil
}
