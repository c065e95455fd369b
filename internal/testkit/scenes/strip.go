package scenes

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
)

// A Strip gathers frames of a space, for a person to look at. It does nothing
// unless CRATER_STRIPS names a folder.
type Strip struct {
	View   image.Rectangle // the zero value is the whole map
	frames []*image.NRGBA
}

// Add draws a frame.
func (st *Strip) Add(s *crater.Space) {
	if os.Getenv("CRATER_STRIPS") == "" {
		return
	}
	m, view := s.Map(), st.View
	if view.Empty() {
		view = m.Bounds()
	}
	frame := image.NewNRGBA(view)
	draw.Draw(frame, view, image.NewUniform(color.NRGBA{200, 222, 240, 255}), image.Point{}, draw.Src)
	whole := image.NewRGBA(view)
	s.Draw(whole)
	draw.Draw(frame, view, whole, view.Min, draw.Over)
	for id, b := range s.Bodies() {
		tint := uint32(id>>32+1) * 2654435761
		plain := color.NRGBA{uint8(tint>>24) | 64, uint8(tint>>16) / 2, uint8(tint>>8) / 2, 255}
		if b.Asleep {
			plain.R, plain.B = plain.B, plain.R
		}
		r := b.Bounds().Rect().Intersect(view)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				switch p := b.ToPiece(collide.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}).Pixel(); {
				case !b.Piece.Mask.Get(p.X, p.Y):
				case b.Piece.Colors != nil:
					frame.SetNRGBA(x, y, b.Piece.Colors.NRGBAAt(p.X, p.Y))
				default:
					frame.SetNRGBA(x, y, plain)
				}
			}
		}
	}
	for _, w := range s.Walkers() {
		draw.Draw(frame, w.Body, image.NewUniform(walkerColor), image.Point{}, draw.Over)
	}
	st.frames = append(st.frames, frame)
}

// Write saves the frames, in rows of a number of columns, as NAME.png.
func (st *Strip) Write(t testing.TB, name string, columns int) {
	t.Helper()
	if len(st.frames) == 0 {
		return
	}
	const gap = 4
	cell := st.frames[0].Rect.Size().Add(image.Pt(gap, gap))
	sheet := image.NewNRGBA(image.Rect(0, 0, cell.X*min(columns, len(st.frames)), cell.Y*((len(st.frames)+columns-1)/columns)))
	for i, frame := range st.frames {
		at := image.Pt(i%columns*cell.X, i/columns*cell.Y)
		draw.Draw(sheet, frame.Rect.Sub(frame.Rect.Min).Add(at), frame, frame.Rect.Min, draw.Src)
	}
	file, err := os.Create(filepath.Join(os.Getenv("CRATER_STRIPS"), name+".png"))
	if err != nil {
		t.Fatal(err)
	}
	if err := png.Encode(file, sheet); err != nil {
		t.Error(err)
	}
	if err := file.Close(); err != nil {
		t.Error(err)
	}
}

// Line draws a path, such as a rope's, on the latest frame.
func (st *Strip) Line(points []collide.Vec) {
	for i := 1; i < len(points) && len(st.frames) > 0; i++ {
		way := points[i].Sub(points[i-1])
		for gone := 0.0; gone <= way.Len(); gone += 0.5 {
			p := points[i-1].Add(way.Unit().Scale(gone)).Pixel()
			st.frames[len(st.frames)-1].SetNRGBA(p.X, p.Y, color.NRGBA{A: 255})
		}
	}
}
