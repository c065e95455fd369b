package contour

import (
	"image"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/testkit/seeded"
)

func vec(x, y float64) collide.Vec { return collide.Vec{X: x, Y: y} }

var everywhere = collide.Box{Min: vec(-1e4, -1e4), Max: vec(1e4, 1e4)}

func draw(width, height int, solid func(x, y int) bool) *grid.Grid {
	g := grid.New(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			g.Set(x, y, solid(x, y))
		}
	}
	return g
}

type gridPixels struct{ *grid.Grid }

func (g gridPixels) Bounds() image.Rectangle             { return g.Rect() }
func (g gridPixels) Area() int                           { return g.Count() }
func (g gridPixels) Mask() *grid.Grid                    { return g.Grid }
func (g gridPixels) ReadWindow(w *Window, p image.Point) { g.Read(w[:], p.X, p.Y) }

type segment struct{ from, to, normal collide.Vec }

func segmentsOf(o Outline) (segments []segment) {
	for _, c := range o.AppendCells(nil, everywhere) {
		for _, e := range c.Edges {
			foot := e.Normal.Scale(e.Offset)
			segments = append(segments, segment{foot.Add(e.Tangent().Scale(e.Low)), foot.Add(e.Tangent().Scale(e.High)), e.Normal})
		}
	}
	return segments
}

// sidesOf is the reference outline: every side of a solid pixel that faces air.
func sidesOf(g *grid.Grid) (sides []segment) {
	for p := range g.Points() {
		for _, d := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if !g.Get(p.X+d.X, p.Y+d.Y) {
				middle, along := vec(float64(2*p.X+1+d.X)/2, float64(2*p.Y+1+d.Y)/2), vec(float64(d.Y)/2, float64(d.X)/2)
				sides = append(sides, segment{middle.Sub(along), middle.Add(along), collide.VecFromPoint(d)})
			}
		}
	}
	return sides
}

func distanceTo(segments []segment, p collide.Vec) float64 {
	least := math.Inf(1)
	for _, s := range segments {
		along := s.to.Sub(s.from)
		t := min(max(p.Sub(s.from).Dot(along)/along.Dot(along), 0), 1)
		least = min(least, s.from.Add(along.Scale(t)).Sub(p).Len())
	}
	return least
}

// blobs adds and takes away discs and specks.
func blobs(t *rapid.T) *grid.Grid {
	side := rapid.IntRange(4, 90).Draw(t, "side")
	g := draw(side, side, func(x, y int) bool { return x+y < side })
	for range rapid.IntRange(0, 12).Draw(t, "blobs") {
		cx, cy, r := rapid.IntRange(0, side).Draw(t, "x"), rapid.IntRange(0, side).Draw(t, "y"), rapid.IntRange(0, 300).Draw(t, "r²")
		on := rapid.Bool().Draw(t, "solid")
		for i := range side * side {
			if dx, dy := i%side-cx, i/side-cy; dx*dx+dy*dy <= r {
				g.Set(i%side, i/side, on)
			}
		}
	}
	g.Set(0, 0, true)
	return g
}

func TestAFittedOutlineStaysCloseToItsPixels(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		g := blobs(t)
		sides, figure := sidesOf(g), new(Fitter).NewFigure(gridPixels{g.Crop(g.Extent())}, vec(0, 0))
		for name, o := range map[string]Outline{"figure": figure, "ground": NewGround(gridPixels{g})} {
			if name == "figure" && figure.DiscRadius > 0 {
				continue
			}
			fitted := segmentsOf(o)
			for _, side := range sides {
				if middle := side.from.Add(side.to).Scale(0.5); distanceTo(fitted, middle) > 1.25 {
					t.Fatalf("the %s misses %v by %.2f", name, middle, distanceTo(fitted, middle))
				}
			}
			for _, s := range fitted {
				for _, p := range []collide.Vec{s.from, s.from.Add(s.to).Scale(0.5), s.to} {
					if distanceTo(sides, p) > 1.25 {
						t.Fatalf("the %s strays %.2f at %v", name, distanceTo(sides, p), p)
					}
				}
			}
			for i := range 200 {
				if x, y := i*7%100-5, i*13%100-5; o.Solid(vec(float64(x)+0.1, float64(y)+0.9)) != g.Get(x, y) {
					t.Fatalf("the %s is wrong about the pixel (%d, %d)", name, x, y)
				}
			}
		}
	})
}

func TestRectanglesAreExact(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {2, 1}, {2, 2}, {1, 40}, {3, 3}, {9, 9}, {16, 16}, {64, 2}, {65, 33}, {200, 1}} {
		g := draw(size.X, size.Y, func(int, int) bool { return true })
		figure := new(Fitter).NewFigure(gridPixels{g}, vec(0, 0))
		for _, o := range []Outline{figure, NewGround(gridPixels{g})} {
			for _, s := range segmentsOf(o) {
				if distanceTo(sidesOf(g), s.from) != 0 || distanceTo(sidesOf(g), s.to) != 0 || s.normal.X*s.normal.Y != 0 {
					t.Errorf("%v has the edge %v", size, s)
				}
			}
		}
		if figure.Bounds != collide.BoxFromRect(g.Rect()) || figure.DiscRadius != 0 {
			t.Errorf("%v has bounds %v and disc radius %g", size, figure.Bounds, figure.DiscRadius)
		}
	}
}

func TestAStaircaseBecomesItsSlope(t *testing.T) {
	for degrees := 3.0; degrees < 88; degrees++ {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		normal, through := vec(sin, -cos), vec(150.2, 150.4)
		height := func(p collide.Vec) float64 { return p.Sub(through).Dot(normal) }
		g := draw(300, 300, func(x, y int) bool { return height(vec(float64(x)+0.5, float64(y)+0.5)) < 0 })
		checked := 0
		for _, s := range segmentsOf(NewGround(gridPixels{g})) {
			if s.from.Sub(through).Len() > 90 {
				continue
			}
			checked++
			if off := max(math.Abs(height(s.from)), math.Abs(height(s.to))); off > 0.4 || s.normal.Sub(normal).Len()*s.to.Sub(s.from).Len() > 0.6 {
				t.Errorf("%g°: an edge is %.2f off, with normal %.3f for %.3f", degrees, off, s.normal, normal)
			}
		}
		if checked < 5 {
			t.Errorf("%g°: only %d edges", degrees, checked)
		}
	}
}

func TestOnlyDiscsAreDiscs(t *testing.T) {
	for diameter := 9; diameter < 150; diameter++ {
		inside := func(x, y int) bool {
			return math.Hypot(float64(2*x+1-diameter), float64(2*y+1-diameter)) <= float64(diameter)
		}
		if r := new(Fitter).NewFigure(gridPixels{draw(diameter, diameter, inside)}, vec(0, 0)).DiscRadius; math.Abs(2*r-float64(diameter)) > 0.5 {
			t.Errorf("a disc %d across has radius %g", diameter, r)
		}
		for name, solid := range map[string]func(x, y int) bool{
			"holed":   func(x, y int) bool { return inside(x, y) && (x != diameter/2 || y != diameter/2) },
			"notched": func(x, y int) bool { return inside(x, y) && (x > 1 || y != diameter/2) },
		} {
			if new(Fitter).NewFigure(gridPixels{draw(diameter, diameter, solid)}, vec(0, 0)).DiscRadius != 0 {
				t.Errorf("a %s disc %d across passes for a whole one", name, diameter)
			}
		}
	}
}

func TestTheGroundForgetsItsHistory(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		g := blobs(t)
		kept := NewGround(gridPixels{g})
		for range 5 {
			before := kept.Digest(everywhere)
			p := image.Pt(rapid.IntRange(0, g.Rect().Dx()-1).Draw(t, "x"), rapid.IntRange(0, g.Rect().Dy()-1).Draw(t, "y"))
			g.Set(p.X, p.Y, !g.Get(p.X, p.Y))
			kept.Invalidate(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			if rapid.Bool().Draw(t, "trim") {
				for range 2 {
					kept.limit = 0
					kept.Trim()
				}
			}
			fresh := NewGround(gridPixels{g})
			if !reflect.DeepEqual(segmentsOf(kept), segmentsOf(fresh)) || kept.Digest(everywhere) != fresh.Digest(everywhere) || before == fresh.Digest(everywhere) {
				t.Fatal("a kept outline differs from a fresh one, or its digest did not change")
			}
		}
	})
}

func TestARefittedFigureIsThatOfItsPixels(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		g := blobs(t)
		g.Translate(image.Pt(rapid.IntRange(-100, 100).Draw(t, "left"), -37))
		r := g.Rect()
		figure := new(Fitter).NewFigure(gridPixels{g.Crop(g.Extent())}, vec(0, 0))
		for range 5 {
			p := r.Min.Add(image.Pt(rapid.IntRange(0, r.Dx()-1).Draw(t, "x"), rapid.IntRange(0, r.Dy()-1).Draw(t, "y")))
			if g.Set(p.X, p.Y, !g.Get(p.X, p.Y)); g.Empty() {
				return
			}
			sprite := gridPixels{g.Crop(g.Extent())}
			figure = new(Fitter).Refit(figure, geom.PixelRect(p), sprite, vec(3, 4))
			if !reflect.DeepEqual(figure, new(Fitter).NewFigure(sprite, vec(3, 4))) {
				t.Fatalf("after a change at %v it differs from a fresh one", p)
			}
		}
	})
}
