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
	thrownShare  = 0.1 // of a crater

	// A turn waits this many ticks after an explosion, at most, for things to come to rest.
	waitForBodies, waitForSand = 600, 240

	trickle    = 20   // pixels of moving sand, which are not worth waiting for
	creepSpeed = 0.25 // nor is a slower body, such as one that leans on a unit and so never sleeps
	thudSpeed  = 1.5  // a slower impact is not shown
)

// newSpace returns the physical world of a level. If that has a powder named "soil", blasts throw ground as that.
func newSpace(level *terrain.Map) *crater.Space {
	options := crater.Options{Gravity: collide.Vec{Y: gravity}, MaxBodies: mostBodies}
	for _, material := range level.Materials() {
		if s := level.Substance(material); s.Phase == terrain.Powder && s.Name == "soil" {
			options.Debris = crater.Debris{Share: thrownShare, Powder: map[terrain.Material]terrain.Material{terrain.Ground: material}}
		}
	}
	return crater.NewSpace(level, &options)
}

// blast makes a crater, and throws the bodies and the units round it.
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
		m.cutArea += before[cut.Body].Piece.Area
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

// stepSpace moves everything, and reports whether the turn should wait for bodies or sand.
func (m *Match) stepSpace() (busy bool) {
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
		speed := body.Velocity.Len() + float64(math.Abs(body.Spin)*math.Sqrt(float64(body.Piece.Area)))
		busy = busy || speed > creepSpeed && body.Bounds().Min.Y < water && m.waited < waitForBodies
	}
	return busy || m.Space.Flowing()+m.Space.ParticleCount() > trickle && m.waited < waitForSand
}
