package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
)

// A Piece is terrain apart from any map: an island, debris, or a girder to
// stamp. It is plain data, in the coordinates of the place that it came from.
type Piece struct {
	Mask *bitmap.Mask

	// Materials has one entry for the whole piece, or one for each pixel of
	// Mask's bounds, row by row. None, like Air under a set pixel, means Ground.
	Materials []Material

	// Colors is the piece's picture, transparent off the mask. Where it is nil or
	// does not reach, a stamp takes the materials' colours.
	Colors *image.NRGBA

	// Area counts its pixels, and Centroid is the mean of their centres. Edits
	// read neither.
	Area     int
	Centroid collide.Vec
}

// PieceFromImage returns a piece, with img's bounds and colours, of the pixels
// whose alpha is at least 128. It panics where bitmap.FromImage does.
func PieceFromImage(img image.Image, material Material) *Piece {
	p := &Piece{Mask: bitmap.FromImage(img, 0), Materials: []Material{material}, Colors: pixels.Copy(img)}
	p.measure()
	return p
}

// Material returns what the piece's pixel (x, y) is made of, or Air off its mask.
func (p *Piece) Material(x, y int) Material {
	if p.Mask == nil || !p.Mask.Get(x, y) {
		return Air
	}
	if material, ok := p.soleMaterial(); ok {
		return material
	}
	r := p.Mask.Bounds()
	if i := (y-r.Min.Y)*r.Dx() + x - r.Min.X; i < len(p.Materials) {
		return cmp.Or(p.Materials[i], Ground)
	}
	return Ground
}

// soleMaterial returns the material of a piece that does not list one for each pixel.
func (p *Piece) soleMaterial() (Material, bool) {
	if len(p.Materials) == 0 {
		return Ground, true
	}
	return cmp.Or(p.Materials[0], Ground), len(p.Materials) == 1
}

// measure sets Area and Centroid, and clears the colours off the mask.
func (p *Piece) measure() {
	g := grid.Of(p.Mask)
	p.Area, p.Centroid.X, p.Centroid.Y = g.Centroid()
	if p.Colors == nil {
		return
	}
	for y := range g.Rect().Dy() {
		row := p.Colors.Pix[y*p.Colors.Stride:]
		for c := range g.Strips() {
			for from, to := range grid.Runs(^g.Strip(c)[y] & g.StripBits(c)) {
				clear(row[4*(c*64+from) : 4*(c*64+to)])
			}
		}
	}
}

// check makes sure that a piece, which may have come over a network, is safe to use in a map.
func (p *Piece) check(r *store.Rules) error {
	if err := p.checkSizes(); err != nil {
		return err
	}
	var checked [256]bool
	for _, material := range p.Materials {
		if !checked[material] {
			if err := r.CheckDefined(store.Material(material)); err != nil {
				return err
			}
			checked[material] = true
		}
	}
	return nil
}

// checkSizes makes sure that a piece has a mask, and materials and colours that fit their bounds.
func (p *Piece) checkSizes() error {
	if p == nil || p.Mask == nil {
		return errors.New("terrain: the piece or its mask is nil")
	}
	bounds := p.Mask.Bounds()
	if n := len(p.Materials); n > 1 && n != bounds.Dx()*bounds.Dy() {
		return fmt.Errorf("terrain: a piece with bounds %v has %d materials, not 1 or %d", bounds, n, bounds.Dx()*bounds.Dy())
	}
	return checkImage("piece's Colors", p.Colors)
}

// checkImage makes sure that an image, if any, has the pixels that its bounds call for.
func checkImage(what string, img *image.NRGBA) error {
	if img == nil || img.Rect.Empty() {
		return nil
	}
	if !store.InRange(img.Rect.Min) || !store.InRange(img.Rect.Max) || img.Stride < 4*img.Rect.Dx() || img.Stride > 1<<30 ||
		int64(len(img.Pix)) < int64(img.Rect.Dy()-1)*int64(img.Stride)+int64(4*img.Rect.Dx()) {
		return fmt.Errorf("terrain: the %s has %d bytes and stride %d, which do not fit its bounds %v",
			what, len(img.Pix), img.Stride, img.Rect)
	}
	return nil
}

// CopyPiece returns the map's solid pixels under a mask, with their materials and
// colours, or nil if there are none. Stamp it to paste a copy, or detach it to
// remove pixels that no other edit can, such as a door of rock. A nil mask is empty.
func (m *Map) CopyPiece(mask *bitmap.Mask) *Piece {
	if mask == nil {
		return nil
	}
	solid := m.Mask(mask.Bounds().Intersect(m.Bounds()), Filter{})
	solid.And(mask, image.Point{})
	if extent := solid.Extent(); !extent.Empty() {
		return m.piece(grid.Of(solid.Crop(extent)))
	}
	return nil
}

// piece describes the pixels of g, which are solid and have g's rectangle as their
// extent. It keeps g as the mask.
func (m *Map) piece(g *grid.Grid) *Piece {
	p := &Piece{Mask: maskOf(g), Materials: store.MaterialsUnder[Material](m.state(), g)}
	if m.HasPicture() {
		p.Colors = m.Image(g.Rect())
	}
	p.measure()
	return p
}

// Detach removes a piece's pixels from the map, whatever their hardness. If one
// of them is no longer there, with the piece's material, it fails and changes nothing.
// To make it a rigid body, use crater.Space.Lift.
func (m *Map) Detach(p *Piece) (change Change, err error) {
	if err := p.check(m.store().Rules); err != nil {
		return change, err
	}
	if q, ok := m.firstMissing(p); ok {
		return change, fmt.Errorf("terrain: the piece's pixel %v is no longer in the map", q)
	}
	change.summarize(m.editor().Detach(grid.Of(p.Mask), change.counts()))
	return change, nil
}

// firstMissing returns the first of p's pixels that the map does not have, with its material.
func (m *Map) firstMissing(p *Piece) (image.Point, bool) {
	if m.holds(p) {
		return image.Point{}, false
	}
	for q := range p.Mask.Points() {
		if m.Material(q.X, q.Y) != p.Material(q.X, q.Y) {
			return q, true
		}
	}
	return image.Point{}, false
}

// holds reports whether all of p is in the map, far sooner than a look at each pixel would.
func (m *Map) holds(p *Piece) bool {
	g := grid.Of(p.Mask)
	if material, ok := p.soleMaterial(); ok {
		return m.store().AllOf(g, store.Material(material))
	}
	r, buffer := g.Rect(), new([store.TileArea]Material)
	for _, part := range store.TilesOver(r) {
		have := m.AppendMaterials(buffer[:0], part)
		for y := part.Min.Y; y < part.Max.Y; y, have = y+1, have[part.Dx():] {
			want := p.Materials[(y-r.Min.Y)*r.Dx()+part.Min.X-r.Min.X:]
			for from, to := range grid.Runs(g.Word(part.Min.X, y) & grid.Span(0, part.Dx())) {
				for x, material := range have[from:to] {
					if material != max(want[from+x], Ground) {
						return false
					}
				}
			}
		}
	}
	return true
}
