package collide

// A Capsule is the space within Radius of the segment from A to B. With radius 0 it
// is that segment, and the zero value is a point. One with a NaN, an infinity or a
// negative radius is not valid, and meets nothing. To test it, take its [Capsule.Shape].
type Capsule struct {
	A, B   Vec
	Radius float64
}

// valid reports whether c is finite and its radius is not negative.
func (c Capsule) valid() bool { return Circle{c.A, c.Radius}.Valid() && c.B.Valid() }

// bounds returns the box around c. It is not valid if c is not.
func (c Capsule) bounds() Box {
	if !c.valid() {
		return nowhere()
	}
	return BoxFromCorners(c.A, c.B).grown(c.Radius)
}

// grown returns b with each side moved outwards.
func (b Box) grown(margin float64) Box {
	return Box{b.Min.Sub(Vec{margin, margin}), b.Max.Add(Vec{margin, margin})}
}
