package move_test

import (
	"image"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func block(t testing.TB, r image.Rectangle) *terrain.Piece {
	mask, err := bitmap.FromShape(bitmap.Rect(r))
	if err != nil {
		t.Fatal(err)
	}
	return &terrain.Piece{Mask: mask}
}

func TestPiecesThatFallThroughEachOtherStackUp(t *testing.T) {
	w := worldWhere(t, 0.3, thinFloor)
	falling := []move.FallingPiece{{Piece: block(t, image.Rect(50, 10, 90, 20))}, {Piece: block(t, image.Rect(52, 12, 88, 22))}}
	for range 100 {
		for i := range falling {
			if p := &falling[i]; p.Step(w) == move.Landed {
				if _, err := w.Map.Stamp(p.Stamp()); err != nil {
					t.Fatal(err)
				}
				*p = move.FallingPiece{}
			}
		}
	}
	pieces := w.Map.Pieces(terrain.Filter{})
	if len(pieces) != 1 || pieces[0].Area != 400+400+360 || pieces[0].Bounds.Min.Y != 80 {
		t.Errorf("the map has %+v", pieces)
	}
}

func TestPieceLandsOnOnePixelAtAnySpeedAndIsLostWithoutIt(t *testing.T) {
	w := worldWhere(t, 0.3, func(x, y int) bool { return x == 55 && y == 150 })
	p := move.FallingPiece{Piece: block(t, image.Rect(50, 10, 60, 11)), Velocity: vec(0, 1e300)}
	if state := p.Step(w); state != move.Landed || p.Bounds().Max.Y != 150 || p.Step(w) != move.Landed {
		t.Fatalf("%v: %+v", state, p)
	}
	crater(t, w.Map, image.Pt(55, 150), 0)
	for p.Step(w) == move.Falling {
	}
	if p.Step(w) != move.Lost || p.Bounds().Min.Y < 200 {
		t.Errorf("got %+v", p)
	}
}

func TestAPieceDeepInTheGroundIsBuried(t *testing.T) {
	w := worldWhere(t, 0.15, func(int, int) bool { return true })
	p := move.FallingPiece{Piece: w.Map.CopyPiece(w.Map.Mask(image.Rect(200, 100, 204, 104), terrain.Filter{}))}
	if state := p.Step(w); state != move.Buried || p.Offset != (image.Point{}) {
		t.Errorf("state %v at %v", state, p.Offset)
	}
}
