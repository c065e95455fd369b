package edit

import (
	"image"
	"image/color"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/internal/ground/cut"
	"github.com/crater2d/crater/internal/ground/displace"
	"github.com/crater2d/crater/internal/ground/store"
	"github.com/crater2d/crater/internal/pixel/grid"
	"github.com/crater2d/crater/internal/pixel/pixels"
	"github.com/crater2d/crater/internal/pixel/raster"
)

// A Brush is what one fill or stamp puts down. Each function, unless it is nil,
// stands in for the constant before it, and fills a run of pixels from (x, y)
// rightwards, in the map's coordinates.
type Brush struct {
	Replace     bool // cover all but the indestructible, and not only air
	Material    store.Material
	MaterialRun func(run []uint8, x, y int) // a byte a pixel, and never Air
	Color       color.NRGBA
	ColorRun    func(run []uint8, x, y int) // four bytes a pixel

	// Obstacles, which may be nil, are where the liquid that the brush pushes aside must not go.
	Obstacles *displace.Obstacles

	// HitRock is set when the brush has met an indestructible pixel.
	HitRock bool

	flat  store.FlatPaints
	cells *store.Cells
}

// Fill puts down a shape that has been checked.
func (e *Editor) Fill(shape bitmap.Shape, b *Brush, replaced *store.Counts) store.Summary {
	if !e.store.Solid.SeesAll() {
		s, band := raster.Of(&shape), &e.ensureScratch().band
		e.makeRoom(b, s.Bounds(), func(place image.Point, pixels *store.Plane) {
			if tile := store.TileBounds(place); tile.Overlaps(s.Bounds()) {
				band.Reset(tile)
				s.Draw(band)
				copy(pixels[:], band.Strip(0))
			}
		})
	}
	e.eachBand(shape, func(band *grid.Grid) { e.brush(band, image.Point{}, b, replaced) })
	return e.store.Commit()
}

// eachBand draws the part of a shape that is in the map, a row of tiles at a time
// and no wider than the shape is there. So a huge or slanting shape needs no huge grid.
func (e *Editor) eachBand(shape bitmap.Shape, visit func(band *grid.Grid)) {
	var large *grid.Grid
	s := raster.Of(&shape)
	e.ensureScratch().shrinkFor(s.Bounds().Intersect(e.store.Bounds()))
	cut.EachBand(s, 0, e.store.Bounds(), func(r image.Rectangle) {
		band := &e.scratch.band
		if cut.Words(r) > keptGridWords {
			if large == nil {
				large = new(grid.Grid)
			}
			band = large
		}
		band.Reset(r)
		s.Draw(band)
		visit(band)
	})
}

// Stamp puts down the set pixels of g moved by offset.
func (e *Editor) Stamp(g *grid.Grid, offset image.Point, b *Brush, replaced *store.Counts) store.Summary {
	if !e.store.Solid.SeesAll() {
		e.makeRoom(b, g.Rect().Add(offset), func(place image.Point, pixels *store.Plane) {
			corner := store.Corner(place).Sub(offset)
			g.Read(pixels[:], corner.X, corner.Y)
		})
	}
	e.brush(g, offset, b, replaced)
	return e.store.Commit()
}

func (e *Editor) brush(g *grid.Grid, offset image.Point, b *Brush, replaced *store.Counts) {
	s := &e.store
	for place, part := range store.TilesOver(g.Rect().Add(offset).Intersect(s.Bounds())) {
		var added store.Plane
		top, bottom := store.RowsOf(part)
		if g.Read(added[top:bottom], store.Corner(place).X-offset.X, part.Min.Y-offset.Y) == 0 {
			continue
		}
		b.clip(&s.State, place, &added)
		if added == store.ClearPlane {
			continue
		}
		if b.MaterialRun == nil {
			s.Write(place, 0, added[:], b.Material, replaced)
		} else {
			s.WriteCells(place, &added, b.materials(place, &added), replaced)
		}
		if e.picture.Art != nil && (!s.HasLoose() || keepOnly(&added, s.TileAt(place), &s.Static)) {
			b.paint(s, place, &added)
		}
	}
}

// clip clears the pixels of a tile that the brush may not cover.
func (b *Brush) clip(s *store.State, place image.Point, added *store.Plane) {
	var buffer store.Plane
	t, indestructible := s.TileAt(place), s.Indestructible
	inside := grid.Span(0, s.Width-store.Corner(place).X)
	for y, rock := range t.Rows(&indestructible, 0, store.TileSize, &buffer) {
		b.HitRock = b.HitRock || added[y]&rock != 0
		added[y] &= inside &^ rock
	}
	kept := &s.Liquid // what is left of it had no room to go
	if !b.Replace {
		kept = &s.Dense
	}
	if t.Hides(&s.Dense) { // gas that had no room is covered, or smoke in a closed cave would stop all building
		b.spareLike(s, &s.Gas, place, added)
	}
	for y, w := range t.Rows(kept, 0, store.TileSize, &buffer) {
		added[y] &^= w
	}
}

// materials returns cells that hold the brush's material for each added pixel.
func (b *Brush) materials(place image.Point, added *store.Plane) *store.Cells {
	if b.cells == nil {
		b.cells = new(store.Cells)
	}
	corner := store.Corner(place)
	for y, w := range added {
		for from, to := range grid.Runs(w) {
			b.MaterialRun(b.cells.Row(y)[from:to], corner.X+from, corner.Y+y)
		}
	}
	return b.cells
}

func (b *Brush) paint(s *store.Store, place image.Point, added *store.Plane) {
	if b.ColorRun == nil && *added == *store.FullPlane {
		s.PaintFlat(place, b.Color, &b.flat)
		return
	}
	colors, corner := s.Paint(place, 0, added[:]), store.Corner(place)
	for y, w := range added {
		for from, to := range grid.Runs(w) {
			run := colors.Row(y)[4*from : 4*to]
			if b.ColorRun != nil {
				b.ColorRun(run, corner.X+from, corner.Y+y)
				continue
			}
			for x := range to - from {
				pixels.Put(run, x, b.Color)
			}
		}
	}
}
