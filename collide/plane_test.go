package collide

import (
	"image"
	"math"
	"testing"
)

func (s source) rotation() Rotation {
	if s.IntN(2) == 0 {
		return NewRotation(float64(s.IntN(8)) * math.Pi / 4)
	}
	return NewRotation(float64(s.Float64() * 7))
}

// wantDigest is what TestResultsAreTheSameOnEveryPlatform must come to.
const wantDigest = 0x1b2f151a4866df33

func TestRotations(t *testing.T) {
	if got := NewRotation(math.Pi / 2).Axes(); got != [2]Vec{{0, 1}, {-1, 0}} {
		t.Errorf("a quarter turn: %v", got)
	}
	if got := RotationToward(Vec{-30, 40}).Apply(Vec{5, 0}); got != (Vec{-3, 4}) {
		t.Errorf("toward a direction: %v", got)
	}
	for _, r := range []Rotation{NewRotation(0), NewRotation(-2 * math.Pi), RotationToward(Vec{}), RotationToward(Vec{7, 0})} {
		if r != (Rotation{}) {
			t.Errorf("%v turns something", r)
		}
	}
	for _, r := range []Rotation{NewRotation(math.NaN()), NewRotation(math.Inf(1)), RotationToward(Vec{math.Inf(1), 0})} {
		if cube(0, 1).Rotate(r).Valid() || cube(0, 1).Group().Rotate(r).Overlaps(cube(0, 1).Group()) {
			t.Errorf("%v passes for valid", r)
		}
	}
	if got := xywh(0, 0, 4, 2).Rotate(Rotation{}).Corners(); got != [4]Vec{{0, 0}, {4, 0}, {4, 2}, {0, 2}} || xy(1, 0).Cross(xy(0, 1)) != 1 {
		t.Errorf("not clockwise: %v", got)
	}
}

func TestRectangles(t *testing.T) {
	r := image.Rect(-3, 2, 5, 9)
	for b, want := range map[Box]image.Rectangle{
		BoxFromRect(r):                r,
		{Vec{-2.5, 2.9}, Vec{4.1, 9}}: r,
		cube(-1e300, 1e300):           image.Rect(math.MinInt32, math.MinInt32, math.MaxInt32, math.MaxInt32),
		cube(0, math.NaN()):           {},
		cube(2, 1):                    {},
	} {
		if got := b.Rect(); got != want {
			t.Errorf("%v: %v, want %v", b, got, want)
		}
	}
}
