package grid

import (
	"image"
	"math/bits"
)

// A Piece is a connected set of pixels. bitmap.Piece has the same fields.
type Piece struct {
	Bounds               image.Rectangle
	Start                image.Point
	Area                 int
	CentroidX, CentroidY float64
}

// A Labeler finds the pieces of an image that it is shown in bands from the top
// down, by joining each row's runs to those of the row above.
type Labeler struct {
	origin         image.Point
	reach          int32 // 1 if pixels that meet at a corner are joined
	y              int32
	above, current []run
	edges          [64][]int32 // of each row of the band
	parents        []int32
	tallies        []tally
}

type run struct{ from, to, label int32 }

// A tally sums the runs given one label. The sums are of doubled coordinates,
// so that pixel centres are integers.
type tally struct {
	area, sumX, sumY                 int64
	left, right, top, bottom, startX int32
}

func (t *tally) add(y, from, to int32) {
	n := int64(to - from)
	t.area += n
	t.sumX += n * (int64(from) + int64(to))
	t.sumY += n * (2*int64(y) + 1)
	t.left, t.right, t.bottom = min(t.left, from), max(t.right, to), y+1
}

func (t *tally) centroid(origin image.Point) (x, y float64) {
	return float64(origin.X) + float64(t.sumX)/float64(2*t.area), float64(origin.Y) + float64(t.sumY)/float64(2*t.area)
}

// NewLabeler returns a labeler of an image whose top left pixel is origin.
func NewLabeler(origin image.Point, diagonal bool) *Labeler {
	const room = 32
	l, edges := &Labeler{origin: origin, reach: int32(cornerMask(diagonal) & 1)}, make([]int32, 64*room)
	for y := range l.edges {
		l.edges[y] = edges[y*room:][:0:room]
	}
	return l
}

// Band takes the next height rows, at most 64, as columns from left to right.
// A nil column is clear.
func (l *Labeler) Band(height int, columns [][]uint64) {
	// A column that only carries on its neighbour's uniform value has no edges.
	const mixed = 1
	left, previous := blank[:height], uint64(0)
	for c := range len(columns) + 1 {
		rows, value := blank[:height], uint64(0)
		if c < len(columns) && columns[c] != nil {
			rows, value = columns[c][:height], mixed
			if first := rows[0]; first == rows[height-1] && first+1 <= 1 && (&rows[0] == &Full[0] || uniform(rows)) {
				value = first
			}
		}
		if value == mixed || value != previous {
			l.findEdges(int32(c<<6), rows, left)
		}
		left, previous = rows, value
	}
	for y := range height {
		l.row(l.edges[y])
		l.edges[y] = l.edges[y][:0]
	}
}

// Full is a column of 64 set rows, which Band knows at sight. It is never written.
var Full = func() (rows [64]uint64) {
	for y := range rows {
		rows[y] = ^uint64(0)
	}
	return rows
}()

// findEdges adds the places where a column's rows change. left is its neighbour.
func (l *Labeler) findEdges(x int32, rows, left []uint64) {
	left = left[:len(rows)]
	for y, w := range rows {
		for e := w ^ (w<<1 | left[y]>>63); e != 0; e &= e - 1 {
			l.edges[y&63] = append(l.edges[y&63], x+int32(bits.TrailingZeros64(e)))
		}
	}
}

// uniform reports whether every row equals the first, which is all clear or all set.
func uniform(rows []uint64) bool {
	if rows[0] == 0 {
		return Blank(rows)
	}
	return Count(rows) == 64*len(rows)
}

// row labels the runs between each pair of edges.
func (l *Labeler) row(edges []int32) {
	above, current, y := l.above, l.current[:0], l.y
	for ; len(edges) >= 2; edges = edges[2:] {
		from, to := edges[0], edges[1]
		for len(above) > 0 && above[0].to+l.reach <= from {
			above = above[1:]
		}
		label := int32(-1)
		for _, a := range above {
			if a.from >= to+l.reach {
				break
			}
			if label < 0 {
				label = a.label
			} else if label != a.label {
				label = l.join(label, a.label)
			}
		}
		if label < 0 {
			label = int32(len(l.parents))
			l.parents = append(l.parents, label)
			l.tallies = append(l.tallies, tally{left: from, right: to, top: y, startX: from})
		}
		l.tallies[label].add(y, from, to)
		current = append(current, run{from, to, label})
	}
	l.above, l.current = current, l.above
	l.y++
}

func (l *Labeler) root(label int32) int32 {
	for l.parents[label] != label {
		l.parents[label] = l.parents[l.parents[label]]
		label = l.parents[label]
	}
	return label
}

// join keeps the older label as the root, so roots are in reading order.
func (l *Labeler) join(a, b int32) int32 {
	a, b = l.root(a), l.root(b)
	l.parents[max(a, b)] = min(a, b)
	return min(a, b)
}

// Finish yields the pieces in the reading order of their first pixels.
func (l *Labeler) Finish(yield func(Piece)) {
	for label, t := range l.tallies {
		if root := l.root(int32(label)); int(root) != label {
			r := &l.tallies[root]
			r.area, r.sumX, r.sumY = r.area+t.area, r.sumX+t.sumX, r.sumY+t.sumY
			r.left, r.right, r.bottom = min(r.left, t.left), max(r.right, t.right), max(r.bottom, t.bottom)
		}
	}
	for label, t := range l.tallies {
		if int(l.parents[label]) == label {
			x, y := t.centroid(l.origin)
			yield(Piece{
				Bounds:    image.Rect(int(t.left), int(t.top), int(t.right), int(t.bottom)).Add(l.origin),
				Start:     image.Pt(int(t.startX), int(t.top)).Add(l.origin),
				Area:      int(t.area),
				CentroidX: x,
				CentroidY: y,
			})
		}
	}
}

// Pieces yields g's pieces in the reading order of their first pixels.
func (g *Grid) Pieces(diagonal bool, yield func(Piece)) {
	l := NewLabeler(g.rect.Min, diagonal)
	columns := make([][]uint64, g.Strips())
	for y := 0; y < g.rect.Dy(); y += 64 {
		for c := range columns {
			columns[c] = g.Strip(c)[y:]
		}
		l.Band(min(64, g.rect.Dy()-y), columns)
	}
	l.Finish(yield)
}

// Take moves out of g, and returns, the piece that holds the pixel p, which
// must lie inside g. The result covers g's rectangle.
func (g *Grid) Take(p image.Point, diagonal bool) *Grid {
	var f Flood
	piece := New(g.rect)
	f.Add(g, p.X, p.Y)
	f.Run(g, piece, diagonal)
	return piece
}
