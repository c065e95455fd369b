package terrain

import (
	"fmt"

	"github.com/crater2d/crater/internal/ground/codec"
	"github.com/crater2d/crater/internal/ground/store"
)

// The causes that errors.Is finds in the errors of [Load] and [Map.ApplyDelta], and
// in those of a limit.
var (
	// ErrFormat means that the data is something else altogether.
	ErrFormat = codec.ErrFormat
	// ErrDamaged means that the data is cut short or corrupt.
	ErrDamaged = codec.ErrDamaged
	// ErrNewer means that the data needs a later release of Crater.
	ErrNewer = codec.ErrNewer
	// ErrTooLarge means that a map, an edit or its result is past a limit.
	ErrTooLarge = store.ErrTooLarge
)

// A BaseError says that a delta was made for another state than the map's.
type BaseError struct {
	Want uint64 // the hash of the snapshot that the delta starts from
	Have uint64 // the map's hash
}

func (e *BaseError) Error() string {
	return fmt.Sprintf("terrain: the delta is for a map with hash %016x, and this one has %016x", e.Want, e.Have)
}
