package stress

// A block is a 3 × 3 matrix, row by row.
type block [9]float64

func (m *block) add(o *block) {
	for i := range m {
		m[i] += o[i]
	}
}

// subtractProduct takes a × b from m.
func (m *block) subtractProduct(a, b *block) {
	x, y, z := a[0], a[1], a[2]
	m[0] -= float64(x*b[0]) + float64(y*b[3]) + float64(z*b[6])
	m[1] -= float64(x*b[1]) + float64(y*b[4]) + float64(z*b[7])
	m[2] -= float64(x*b[2]) + float64(y*b[5]) + float64(z*b[8])
	x, y, z = a[3], a[4], a[5]
	m[3] -= float64(x*b[0]) + float64(y*b[3]) + float64(z*b[6])
	m[4] -= float64(x*b[1]) + float64(y*b[4]) + float64(z*b[7])
	m[5] -= float64(x*b[2]) + float64(y*b[5]) + float64(z*b[8])
	x, y, z = a[6], a[7], a[8]
	m[6] -= float64(x*b[0]) + float64(y*b[3]) + float64(z*b[6])
	m[7] -= float64(x*b[1]) + float64(y*b[4]) + float64(z*b[7])
	m[8] -= float64(x*b[2]) + float64(y*b[5]) + float64(z*b[8])
}

// setTransposedProduct makes m the transpose of a, times b.
func (m *block) setTransposedProduct(a, b *block) {
	for i := range 3 {
		row := b.transposeTimes(wrench{a[i], a[3+i], a[6+i]})
		m[3*i], m[3*i+1], m[3*i+2] = row.x, row.y, row.turn
	}
}

func (m *block) times(v wrench) wrench {
	return wrench{
		float64(m[0]*v.x) + float64(m[1]*v.y) + float64(m[2]*v.turn),
		float64(m[3]*v.x) + float64(m[4]*v.y) + float64(m[5]*v.turn),
		float64(m[6]*v.x) + float64(m[7]*v.y) + float64(m[8]*v.turn),
	}
}

func (m *block) transposeTimes(v wrench) wrench {
	return wrench{
		float64(m[0]*v.x) + float64(m[3]*v.y) + float64(m[6]*v.turn),
		float64(m[1]*v.x) + float64(m[4]*v.y) + float64(m[7]*v.turn),
		float64(m[2]*v.x) + float64(m[5]*v.y) + float64(m[8]*v.turn),
	}
}

// inverse is for a symmetric block. If rounding has left that not positive definite it
// returns zero, which holds the node in place.
func (m *block) inverse() block {
	a, b, c, d, e, f := m[0], m[1], m[2], m[4], m[5], m[8]
	xx, xy, xz := float64(d*f)-float64(e*e), float64(c*e)-float64(b*f), float64(b*e)-float64(c*d)
	yy, yz, zz := float64(a*f)-float64(c*c), float64(b*c)-float64(a*e), float64(a*d)-float64(b*b)
	determinant := float64(a*xx) + float64(b*xy) + float64(c*xz)
	if !(a > 0 && zz > 0 && determinant > 0) {
		return block{}
	}
	xx, xy, xz, yy, yz, zz = xx/determinant, xy/determinant, xz/determinant, yy/determinant, yz/determinant, zz/determinant
	return block{xx, xy, xz, xy, yy, yz, xz, yz, zz}
}
