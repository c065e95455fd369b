package collide3

// A sphere is the same in every frame, so it meets a rotated box as it would an aligned
// one in the box's own frame. Getting there rounds, so these tests have the tolerance of
// RotatedBox.

// OverlapsRotatedBox reports whether c and r share any space, with the tolerance that
// [RotatedBox] describes.
func (c Sphere) OverlapsRotatedBox(r RotatedBox) bool {
	local, box := c.inFrameOf(r)
	local, box = local.shrunk(box, c.tolerance(r))
	return local.OverlapsBox(box) && c.Valid() && r.Valid()
}

// PenetrationRotatedBox returns the shortest move that frees c, if it overlaps r.
func (c Sphere) PenetrationRotatedBox(r RotatedBox) (push Vec, ok bool) {
	if !c.OverlapsRotatedBox(r) {
		return Vec{}, false
	}
	normal, depth := c.exitRotated(r)
	return safePush(normal, depth, func(push Vec) bool { return c.Translate(push).OverlapsRotatedBox(r) })
}

// SweepRotatedBox returns where c, moving by delta, first hits r.
func (c Sphere) SweepRotatedBox(delta Vec, r RotatedBox) (Hit, bool) {
	if !c.Valid() || !r.Valid() || !delta.Valid() {
		return Hit{}, false
	}
	if c.OverlapsRotatedBox(r) {
		normal, _ := c.exitRotated(r)
		return finite(Hit{Point: r.nearest(c.Center), Normal: normal, StartedInside: true})
	}
	a, ok := c.arriveAtRotated(delta, r)
	if !ok {
		return Hit{}, false
	}
	f := safeFraction(a.time, func(s step) bool { return Sphere{s.move(c.Center, delta), c.Radius}.OverlapsRotatedBox(r) })
	return finite(Hit{Fraction: f, Point: r.nearest(c.Center.Add(delta.Scale(f))), Normal: a.normal})
}

func (c Sphere) inFrameOf(r RotatedBox) (Sphere, Box) {
	return Sphere{r.local(c.Center), c.Radius}, BoxFromCenter(Vec{}, r.Half)
}

func (c Sphere) tolerance(r RotatedBox) float64 {
	return r.tolerance(RotatedBox{Center: c.Center, Half: Vec{X: c.Radius}})
}

// shrunk takes a margin from the radius, and from the box what the radius cannot give.
func (c Sphere) shrunk(b Box, margin float64) (Sphere, Box) {
	if c.Radius >= margin {
		return Sphere{c.Center, c.Radius - margin}, b
	}
	return Sphere{Center: c.Center}, BoxFromCenter(Vec{}, b.Max.Sub(splat(margin-c.Radius)).upper(Vec{}))
}

// nearest returns the point of r that is nearest to p.
func (r RotatedBox) nearest(p Vec) Vec {
	return r.Center.Add(r.Rotation.Apply(BoxFromCenter(Vec{}, r.Half).nearest(r.local(p))))
}

func (c Sphere) exitRotated(r RotatedBox) (normal Vec, depth float64) {
	local, box := c.inFrameOf(r)
	normal, depth = local.exit(box)
	return r.Rotation.Apply(normal), depth
}

// arriveAtRotated finds when c, which does not overlap r, meets it. A slightly smaller
// sphere decides whether they meet, so that touching is no hit, and c itself decides when.
func (c Sphere) arriveAtRotated(delta Vec, r RotatedBox) (a arrival, ok bool) {
	local, box := c.inFrameOf(r)
	move := r.Rotation.Inverse().Apply(delta)
	small, smallBox := local.shrunk(box, c.tolerance(r))
	if a, ok = small.arriveAtBox(move, smallBox, Vec{}); !ok {
		end := c.Translate(delta)
		if !end.OverlapsRotatedBox(r) {
			return arrival{}, false
		}
		a.time = 1 // only by rounding
		a.normal, _ = Sphere{r.local(end.Center), c.Radius}.exit(box)
	}
	if local.OverlapsBox(box) { // it starts touching, within the tolerance
		if normal, _ := local.exit(box); normal.Dot(move) < 0 {
			a = arrival{normal: normal}
		}
	} else if exact, met := local.arriveAtBox(move, box, Vec{}); met {
		a = exact
	}
	a.normal = r.Rotation.Apply(a.normal)
	return a, true
}
