package lossless_test

import (
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/tool/lossless"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

type (
	score struct{ Points int }
	list  struct{ Next *list }
	Ring  struct{ *Ring }
)

func refuses[T any](t *testing.T, want string) {
	t.Helper()
	if err := lossless.Check(reflect.TypeFor[T]()); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%v gives %v, not %q", reflect.TypeFor[T](), err, want)
	}
}

func TestWhatJSONDropsIsRefused(t *testing.T) {
	type player struct {
		Health int
		ammo   int
	}
	refuses[map[int][]*[2]player](t, "ammo")
	refuses[struct{ *score }](t, "unexported")
	refuses[[]error](t, "interface")
	refuses[map[int]big.Int](t, "unexported")
	refuses[struct {
		move.Walker
		move.Rope
	}](t, "embedded Rope")
	refuses[struct {
		move.Walker
		move.Ball
	}](t, "two fields called Bounce")
	refuses[struct {
		move.Walker
		Weight float64 `json:"Mass"`
	}](t, "two fields called Mass")
	refuses[struct {
		*Ring
		Ring2 int `json:"Ring"`
	}](t, "two fields called Ring")
	_ = player{ammo: 1}
}

func TestTheLibrarysValuesAreAccepted(t *testing.T) {
	type state struct {
		move.Walker
		score
		Ropes     map[string]move.Rope
		Balls     []move.Ball
		Falling   *move.FallingPiece
		Obstacles []move.Obstacle
		Boxes     collide.Index[int]
		Shape     collide.Shape
		Rotated   collide.RotatedBox
		Change    terrain.Change
		Edit      terrain.Edit
		List      list
		Big       big.Int
		Cache     func() `json:"-"`
	}
	if err := lossless.Check(reflect.TypeFor[state]()); err != nil {
		t.Error(err)
	}
}
