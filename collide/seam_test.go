package collide

import (
	"math"
	"testing"
)

func TestARayAlongASeamHitsAGroup(t *testing.T) {
	// Two columns share the line x = 16 from y = 24 to 32, and a third stands apart.
	g := NewGroup(xywh(0, 16, 16, 16), xywh(16, 24, 16, 16), xywh(32.001, 24, 16, 16))
	for name, c := range map[string]struct {
		from, delta Vec
		want        float64 // -1 for a miss
		inside      bool
	}{
		"down the seam":       {xy(16, 0), xy(0, 64), 24.0 / 64, false},
		"up the seam":         {xy(16, 64), xy(0, -64), 0.5, false},
		"from its mouth":      {xy(16, 24), xy(0, 4), 0, false},
		"from inside it":      {xy(16, 28), xy(0, 64), 0, true},
		"to its mouth":        {xy(16, 0), xy(0, 24), -1, false},
		"out of it":           {xy(16, 32), xy(0, 64), -1, false},
		"along an outer side": {xy(0, 0), xy(0, 64), -1, false},
		"out of a corner":     {xy(16, 24), xy(5, -5), -1, false},
		"up to a corner":      {xy(21, 19), xy(-5, 5), -1, false},
		"through a thin gap":  {xy(32, 0), xy(0, 64), -1, false},
	} {
		// In 3D the ray must also lie within the boxes on the third axis.
		from := g.Bounds().Center().with(0, c.from.at(0)).with(1, c.from.at(1))
		hit, ok := g.Raycast(from, c.delta)
		if ok != (c.want >= 0) || ok && (math.Abs(hit.Fraction-c.want) > 1e-9 || hit.StartedInside != c.inside) {
			t.Errorf("%s: %+v, %v", name, hit, ok)
		}
		if ok && !c.inside && hit.Normal != c.delta.Unit().Neg() {
			t.Errorf("%s: the normal is %v", name, hit.Normal)
		}
	}
}
