package floats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSinCosAgreesWithTheStandardLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		angle := (r.Float64() - 0.5) * 30
		sin, cos := SinCos(angle)
		if !(math.Abs(sin-math.Sin(angle)) < 1e-15 && math.Abs(cos-math.Cos(angle)) < 1e-15) {
			t.Fatalf("SinCos(%v) = %v, %v", angle, sin, cos)
		}
	}
}

func TestSinCosOfOddAngles(t *testing.T) {
	for quarters := -8; quarters <= 8; quarters++ {
		want := [4][2]float64{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[quarters&3]
		if sin, cos := SinCos(float64(quarters) * math.Pi / 2); [2]float64{sin, cos} != want {
			t.Errorf("%d quarter turns: %v, %v", quarters, sin, cos)
		}
	}
	for _, angle := range []float64{math.NaN(), math.Inf(-1)} {
		if sin, cos := SinCos(angle); !math.IsNaN(sin) || !math.IsNaN(cos) {
			t.Errorf("SinCos(%v) = %v, %v", angle, sin, cos)
		}
	}
	if sin, cos := SinCos(math.MaxFloat64); !(math.Abs(sin*sin+cos*cos-1) < 1e-15) {
		t.Errorf("the largest angle: %v, %v", sin, cos)
	}
}

func TestSearchesStopCloseAndAlwaysStop(t *testing.T) {
	if got := Retreat(0.5, func(f float64) bool { return f >= 0.5 }); got >= 0.5 || got < 0.5-1e-15 {
		t.Errorf("Retreat = %v", got)
	}
	if got := Extend(2, func(d float64) bool { return d <= 2 }); got != math.Nextafter(2, 3) {
		t.Errorf("Extend = %v", got)
	}
	always := func(float64) bool { return true }
	if Retreat(1, always) != 0 || Retreat(math.NaN(), always) != 0 || !math.IsInf(Extend(0, always), 1) {
		t.Error("a search that is always blocked must run to its end")
	}
}

func TestAtan2AgreesWithTheStandardLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for i := range 100_000 {
		y, x := r.NormFloat64()*float64(min(i%7, 1)), r.NormFloat64()
		if got := Atan2(y, x); !(math.Abs(got-math.Atan2(y, x)) < 1e-14) {
			t.Fatalf("Atan2(%v, %v) = %v", y, x, got)
		}
	}
}
