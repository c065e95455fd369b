package terrain

import (
	"errors"
	"fmt"
	"image"

	"github.com/crater2d/crater/internal/grid"
	"github.com/crater2d/crater/internal/pixels"
)

// A Snapshot is a map as it once was, picture included. It never changes, so any
// goroutine may use it while the map goes on. It shares what has not changed
// since, and dropping it frees the rest.
type Snapshot struct {
	state
	epoch uint64 // no tile of it is newer
}

// Snapshot returns the map's current state. The first call visits the whole map
// to hash it, and later ones copy a pointer for each megapixel. It counts as an
// edit between goroutines.
func (m *Map) Snapshot() *Snapshot {
	m.Hash()
	m.epoch++
	return &Snapshot{m.share(), m.epoch - 1}
}

func (s *state) share() state {
	shared := *s
	shared.tiles, shared.paint = s.tiles.share(), s.paint.share()
	return shared
}

// Hash returns what [Map.Hash] did when s was taken.
func (s *Snapshot) Hash() uint64 { return s.totalHash() }

// Map returns a new map in the state of s, without copying pixels. Use it to
// query, draw or save a snapshot, or to try edits apart from the original.
func (s *Snapshot) Map() *Map {
	return &Map{state: s.share(), epoch: s.epoch + 1, hashing: true, journal: newJournal(s.rules)}
}

// Restore returns the map to a snapshot, and reports what that changes to
// [Map.AppendChanges]. Snapshots may be restored in any order and any number of times.
//
// One from another map serves too, if its size, connectivity and materials
// (names and colours aside) are the same; otherwise Restore fails and changes
// nothing. The picture is restored when both have one.
func (m *Map) Restore(s *Snapshot) error {
	if err := compatible(&m.state, s); err != nil {
		return err
	}
	changed := false
	record := func(r image.Rectangle) {
		if r.Empty() {
			return
		}
		if !changed {
			m.journal.revision++
			changed = true
		}
		m.journal.record(r)
	}
	for place := range m.tiles.unshared(&s.tiles) {
		record(tileDifference(place, m.tiles.at(place.X, place.Y), s.tiles.at(place.X, place.Y)))
	}
	m.tiles.become(&s.tiles)
	if m.art != nil && s.art != nil {
		if m.art != s.art {
			record(m.bounds())
		}
		for place := range m.paint.unshared(&s.paint) {
			differs := paintDifference(m.paint.at(place.X, place.Y), s.paint.at(place.X, place.Y))
			record(grid.Extent(differs[:], place.X<<tileShift, place.Y<<tileShift))
		}
		m.art = s.art
		m.paint.become(&s.paint)
	}
	m.sum, m.hashing, m.epoch, m.lastCut = s.sum, true, max(m.epoch, s.epoch)+1, nil
	return nil
}

var errNoSnapshot = errors.New("terrain: the snapshot is nil or was not made by Map.Snapshot")

func (s *Snapshot) check() error {
	if s == nil || s.rules == nil {
		return errNoSnapshot
	}
	return nil
}

func checkPair(a, b *Snapshot) error {
	if err := a.check(); err != nil {
		return err
	}
	return compatible(&a.state, b)
}

func compatible(a *state, b *Snapshot) error {
	switch err := b.check(); {
	case err != nil:
		return err
	case a.bounds() != b.bounds():
		return fmt.Errorf("terrain: the maps differ in size: %d×%d and %d×%d", a.width, a.height, b.width, b.height)
	case a.connectivity != b.connectivity:
		return fmt.Errorf("terrain: the maps differ in connectivity: %d and %d", a.neighbours(), b.neighbours())
	case a.rulesHash != b.rulesHash:
		return errors.New("terrain: the maps differ in their materials' numbers or hardness")
	}
	return nil
}

// Diff returns rectangles that do not overlap and that closely cover the pixels
// whose material differs between two snapshots. There are none if the pixels are
// the same. It fails where [Map.Restore] would.
func Diff(a, b *Snapshot) ([]image.Rectangle, error) {
	if err := checkPair(a, b); err != nil {
		return nil, err
	}
	var differences []image.Rectangle
	for _, place := range inReadingOrder(a.tiles.unshared(&b.tiles)) {
		if r := tileDifference(place, a.tiles.at(place.X, place.Y), b.tiles.at(place.X, place.Y)); !r.Empty() {
			differences = append(differences, r)
		}
	}
	return differences, nil
}

// tileDifference returns the extent of the pixels whose material differs.
func tileDifference(place image.Point, a, b *tile) image.Rectangle {
	differs := materialDifference(a, b)
	return grid.Extent(differs[:], place.X<<tileShift, place.Y<<tileShift)
}

func materialDifference(a, b *tile) (differs plane) {
	var buffer plane
	differs = *a.rows(new(Filter), 0, tileSize, &buffer)
	for y, w := range b.rows(new(Filter), 0, tileSize, &buffer) {
		differs[y] ^= w
	}
	if a != nil && b != nil && (a.mix != b.mix || a.material != b.material) {
		var ca, cb cells
		a.unpack(&ca)
		b.unpack(&cb)
		for i := range ca {
			ca[i] ^= cb[i]
		}
		ca.rows(nil, true, 0, differs[:])
	}
	return differs
}

// paintDifference returns the pixels that are painted in only one tile, or in different colours.
func paintDifference(a, b *paintTile) (differs plane) {
	for y := range differs {
		differs[y] = a.plane()[y] ^ b.plane()[y]
		for x := range grid.Bits(a.plane()[y] & b.plane()[y]) {
			if pixels.At(a.colors.row(y), x) != pixels.At(b.colors.row(y), x) {
				differs[y] |= 1 << x
			}
		}
	}
	return differs
}
