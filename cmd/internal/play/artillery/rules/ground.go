package rules

import (
	"errors"
	"maps"
	"math"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

const (
	smallestBody = 40  // pixels; anything less crumbles
	mostBodies   = 60  // past this, those that have lain longest become ground
	thudSpeed    = 1.5 // a slower impact is not shown
)

// newSpace returns the physical world of a level.
func newSpace(level *terrain.Map) *crater.Space {
	return crater.NewSpace(level, &crater.Options{Gravity: collide.Vec{Y: gravity}, MaxBodies: mostBodies})
}

// blast makes a crater, and pushes the bodies round it.
func (m *Match) blast(b terrain.Blast, push float64) (debris *terrain.Piece) {
	return m.cut(func() (crater.Report, error) { return m.Space.Blast(b, push) })
}

func (m *Match) carve(shape bitmap.Shape, at collide.Vec) {
	if debris := m.cut(func() (crater.Report, error) { return m.Space.Carve(terrain.Carve{Shape: shape, Debris: true}) }); debris != nil {
		m.report(Event{Kind: Crumbled, At: at, Piece: debris})
	}
}

// cut makes an edit, and returns what it took from the map. What it takes from
// bodies crumbles, and so do the scraps that it sets loose.
func (m *Match) cut(edit func() (crater.Report, error)) (debris *terrain.Piece) {
	before := maps.Collect(m.Space.Bodies())
	report, err := edit()
	m.fail(err)
	loose := report.Made
	for _, cut := range report.Cut {
		m.crumble(cut.Change.Debris, before[cut.Body])
		loose = append(loose, cut.Body)
	}
	for _, id := range loose {
		if body, ok := m.Space.Body(id); ok && body.Piece.Area < smallestBody {
			m.Space.Remove(id)
			m.crumble(body.Piece, body)
		}
	}
	return report.Terrain.Debris
}

// crumble reports that some of a body's pixels have gone.
func (m *Match) crumble(part *terrain.Piece, of crater.Body) {
	placed, err := part.Rotate(of.Rotation, of.Center, of.Position)
	if m.fail(err); err == nil {
		m.report(Event{Kind: Crumbled, At: of.Position, Piece: placed})
	}
}

// fail keeps an error, if there is one, for Step to return.
func (m *Match) fail(err error) { m.err = errors.Join(m.err, err) }

// stepSpace moves the bodies and the sand, and reports whether anything above the water is moving.
func (m *Match) stepSpace() (moving bool) {
	water := float64(m.Water)
	m.dry = m.dry[:0]
	for id, body := range m.Space.Bodies() {
		if body.Position.Y <= water {
			m.dry = append(m.dry, id)
		}
	}
	m.Space.Step()
	for _, id := range m.dry {
		if body, ok := m.Space.Body(id); ok && body.Position.Y > water {
			m.splash(body.Position.X, int(body.Bounds().Size().X))
		}
	}
	for contact := range m.Space.Contacts() {
		if body, ok := m.Space.Body(contact.A); ok && contact.Began && contact.Speed > thudSpeed && contact.Point.Y < water {
			m.report(Event{Kind: Thudded, At: contact.Point, Size: int(math.Sqrt(float64(body.Piece.Area)))})
		}
	}
	for _, body := range m.Space.Bodies() {
		moving = moving || !body.Asleep && body.Bounds().Min.Y < water
	}
	return moving
}
