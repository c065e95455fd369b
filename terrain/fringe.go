package terrain

import (
	"image"

	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/pixels"
)

// maxFringe is how far a faint pixel may lie from the solid one that it goes with.
const maxFringe = 127

// The fringe is the picture's soft edge: pixels that are translucent and not
// solid. Each belongs to the solid pixel that is nearest by way of other such
// pixels, and shows only while that one stands.
type fringeTile struct {
	faint  plane
	owners *[tileArea]offset // from each faint pixel to its owner; zero for none
	reach  int               // the furthest that a pixel of this tile owns
}

type offset struct{ x, y int8 }

func (a *art) fringeAt(place image.Point) *fringeTile {
	f := a.fringe.at(place.X, place.Y)
	if f == nil {
		f = new(fringeTile)
		a.fringe.set(place.X, place.Y, f, 0)
	}
	return f
}

// neighbours has the sides before the corners, so the nearer owner wins.
var neighbours = [8]image.Point{{0, 1}, {-1, 0}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, -1}}

// findFringe gives faint pixels their owners, breadth first from the solid ones.
func (a *art) findFringe() {
	a.fringe = newTable[fringeTile](a.original.rules)
	var front []claim
	var around grid.Grid
	var buffers [2]plane
	for place := range a.colors.occupied() {
		colors, was := a.colors.at(place.X, place.Y), a.was(place, &buffers[0])
		var faint plane
		for y := range faint {
			if row := colors.row(y); was[y] != ^uint64(0) {
				faint[y] = pixels.SolidBits(row, 1) &^ pixels.SolidBits(row, 255) &^ was[y]
			}
		}
		if faint == clearPlane {
			continue
		}
		a.fringeAt(place).faint = faint
		around.Reshape(tileBounds(place).Inset(-1))
		if a.original.read(&around, new(Filter), &buffers); around.Empty() {
			continue
		}
		for x, y := range eachBit(faint[:]) {
			p := place.Mul(tileSize).Add(image.Pt(x, y))
			for _, d := range neighbours {
				if around.Get(p.X+d.X, p.Y+d.Y) {
					front = a.claim(front, p, p.Add(d))
					break
				}
			}
		}
	}
	for next := []claim(nil); len(front) > 0; front, next = next, front[:0] {
		// A direction at a time, so that ties do not depend on the order of front.
		for _, d := range neighbours {
			for _, c := range front {
				p := image.Pt(int(c.x), int(c.y))
				next = a.claim(next, p.Sub(d), p.Add(image.Pt(int(c.owner.x), int(c.owner.y))))
			}
		}
	}
}

// A claim is a faint pixel that has just got its owner.
type claim struct {
	x, y  int32
	owner offset
}

// claim gives p to owner, and appends it, if p is faint, free and near enough.
func (a *art) claim(claims []claim, p, owner image.Point) []claim {
	f := a.fringe.at(p.X>>tileShift, p.Y>>tileShift)
	x, y, d := p.X&tileMask, p.Y&tileMask, owner.Sub(p)
	distance := max(d.X, -d.X, d.Y, -d.Y)
	if f == nil || f.faint[y]>>x&1 == 0 || f.owner(x, y) != (offset{}) || distance > maxFringe {
		return claims
	}
	if f.owners == nil {
		f.owners = new([tileArea]offset)
	}
	o := offset{int8(d.X), int8(d.Y)}
	f.owners[y*tileSize+x] = o
	home := a.fringeAt(image.Pt(owner.X>>tileShift, owner.Y>>tileShift))
	home.reach = max(home.reach, distance)
	return append(claims, claim{int32(p.X), int32(p.Y), o})
}

func (f *fringeTile) owner(x, y int) offset {
	if f.owners == nil {
		return offset{}
	}
	return f.owners[y*tileSize+x]
}

// withLook grows r by as far as a change to its pixels can show, within the map.
func (s *state) withLook(r image.Rectangle) image.Rectangle {
	margin := 0
	if s.art != nil {
		margin = s.style.scorchWidth
		for place := range tilesOver(r) {
			if f := s.art.fringe.at(place.X, place.Y); f != nil {
				margin = max(margin, f.reach)
			}
		}
	}
	return r.Inset(-margin).Intersect(s.bounds())
}
