package collide3

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// wantDigest is what TestResultsAreTheSameOnEveryPlatform must come to.
const wantDigest = 0x6de99c9f5a98927

func (s source) rotation() Rotation {
	switch s.IntN(4) {
	case 0:
		return NewRotation(Vec{}.with(s.IntN(dims), 1), float64(s.IntN(8))*math.Pi/4)
	case 1:
		return Rotation{}
	}
	return NewRotation(s.vec(-9, 9), float64(s.Float64()*7))
}

func TestRotations(t *testing.T) {
	x, y, z := Vec{X: 1}, Vec{Y: 1}, Vec{Z: 1}
	if got := NewRotation(z.Scale(7), math.Pi/2).Axes(); got != [3]Vec{y, x.Neg(), z} {
		t.Errorf("a quarter turn about z: %v", got)
	}
	if got := RotationToward(x.Neg()).Axes(); got != [3]Vec{x.Neg(), y.Neg(), z} {
		t.Errorf("toward -x: %v", got)
	}
	for _, r := range []Rotation{NewRotation(Vec{}, 1), NewRotation(y, 2*math.Pi), RotationToward(Vec{}), RotationToward(x), RotationFromQuaternion(0, 0, 0, 0)} {
		if r != (Rotation{}) {
			t.Errorf("%v turns something", r)
		}
	}
	nan, inf := math.NaN(), math.Inf(1)
	for _, r := range []Rotation{NewRotation(x, inf), NewRotation(Vec{}, nan), NewRotation(Vec{Y: nan}, 1), RotationToward(Vec{X: inf}), RotationFromQuaternion(0, 0, 0, nan)} {
		if cube(0, 1).Rotate(r).Valid() || cube(0, 1).Group().Rotate(r).Overlaps(cube(0, 1).Group()) {
			t.Errorf("%v passes for valid", r)
		}
	}
	forAll(t, 20, func(t *rapid.T, s source) {
		axis, angle, v := s.vec(1, 9).Unit(), s.Float64()*7, s.vec(1, 5)
		sin, cos := math.Sincos(angle / 2)
		q := axis.Scale(sin)
		want := v.Add(q.Cross(q.Cross(v).Add(v.Scale(cos))).Scale(2))
		for _, r := range []Rotation{NewRotation(axis, angle), RotationFromQuaternion(3*q.X, 3*q.Y, 3*q.Z, 3*cos)} {
			if !near(r.Apply(v), want, 1e-13) {
				t.Fatalf("%v turns to %v, want %v", v, r.Apply(v), want)
			}
		}
		if v = s.vec(-5, 5).with(1, 1); !near(RotationToward(v).Apply(x), v.Unit(), 1e-14) {
			t.Fatalf("x does not turn toward %v", v)
		}
	})
}

// Two rods that cross edge to edge: no face's axis parts them.
func TestOnlyAnEdgeAxisSeparates(t *testing.T) {
	a := RotatedBox{Half: Vec{9, 1, 1}, Rotation: NewRotation(Vec{X: 1}, math.Pi/4)}
	b := RotatedBox{Vec{Z: 3}, Vec{1, 9, 1}, NewRotation(Vec{Y: 1}, math.Pi/4)}
	if axis, gap := b.Separation(a); a.Overlaps(b) || !near(axis, Vec{Z: 1}, 1e-14) || math.Abs(gap-(3-2*math.Sqrt2)) > 1e-14 {
		t.Errorf("axis %v, gap %v", axis, gap)
	}
}

func TestNearlyParallelEdgesDoNotMislead(t *testing.T) {
	forAll(t, 100, func(t *rapid.T, s source) {
		s.grid = 0
		a, b, common := s.box(), s.box(), s.rotation()
		place := func(b Box, r Rotation) RotatedBox { return RotatedBox{common.Apply(b.Center()), b.half(), r} }
		askew := NewRotation(s.vec(-1, 1), math.Ldexp(1, -30-s.IntN(40))).Then(common)
		want, overlap := a.Penetration(b)
		if got, ok := place(a, common).Penetration(place(b, askew)); ok != overlap || math.Abs(got.Len()-want.Len()) > 1e-6 {
			t.Fatalf("%v and %v: push %v, want %v", a, b, got, want)
		}
	})
}
