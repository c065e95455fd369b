package picture

import (
	"image"

	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// maxFringe is how far a faint pixel may lie from the solid one that it goes with.
const maxFringe = 127

// The fringe is the picture's soft edge: pixels that are translucent and not
// solid. Each belongs to the solid pixel that is nearest by way of other such
// pixels, and shows only while that one stands.
type fringeTile struct {
	faint  store.Plane
	owners *[store.TileArea]offset // from each faint pixel to its owner; zero for none
	reach  int                     // the furthest that a pixel of this tile owns
}

type offset struct{ x, y int8 }

func (a *Art) fringeAt(place image.Point) *fringeTile {
	f := a.fringe.At(place.X, place.Y)
	if f == nil {
		f = new(fringeTile)
		a.fringe.Set(place, f, 0)
	}
	return f
}

// neighbours has the sides before the corners, so the nearer owner wins.
var neighbours = [8]image.Point{{0, 1}, {-1, 0}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, -1}}

// findFringe gives faint pixels their owners, by a breadth-first search from all the solid ones.
func (a *Art) findFringe() {
	a.fringe = store.NewTable[fringeTile](a.original.Rules)
	var front []claim
	var around grid.Grid
	var buffers [2]store.Plane
	for place := range store.Occupied(&a.colors) {
		colors, was := a.colors.At(place.X, place.Y), a.wasSolid(place, &buffers[0])
		var faint store.Plane
		for y := range faint {
			if row := colors.Row(y); was[y] != ^uint64(0) {
				faint[y] = pixels.SolidBits(row, 1) &^ pixels.SolidBits(row, 255) &^ was[y]
			}
		}
		if faint == store.ClearPlane {
			continue
		}
		a.fringeAt(place).faint = faint
		around.Reshape(store.TileBounds(place).Inset(-1))
		a.original.Read(&around, new(store.Filter), &buffers)
		if around.Empty() {
			continue
		}
		for x, y := range store.EachBit(faint[:]) {
			p := store.Corner(place).Add(image.Pt(x, y))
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
func (a *Art) claim(claims []claim, p, owner image.Point) []claim {
	f := a.fringe.At(p.X>>store.TileShift, p.Y>>store.TileShift)
	x, y, d := p.X&store.TileMask, p.Y&store.TileMask, owner.Sub(p)
	distance := max(d.X, -d.X, d.Y, -d.Y)
	if f == nil || f.faint[y]>>x&1 == 0 || f.owner(x, y) != (offset{}) || distance > maxFringe {
		return claims
	}
	if f.owners == nil {
		f.owners = new([store.TileArea]offset)
	}
	o := offset{int8(d.X), int8(d.Y)}
	f.owners[y*store.TileSize+x] = o
	home := a.fringeAt(store.PlaceOf(owner))
	home.reach = max(home.reach, distance)
	return append(claims, claim{int32(p.X), int32(p.Y), o})
}

func (f *fringeTile) owner(x, y int) offset {
	if f.owners == nil {
		return offset{}
	}
	return f.owners[y*store.TileSize+x]
}
