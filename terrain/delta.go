package terrain

import "github.com/crater2d/crater/internal/ground/codec"

// Delta returns the bytes with which [Map.ApplyDelta] turns a map in the state
// from into to. Its size and cost depend only on what differs, and either
// snapshot may be the older. It fails where [Map.Restore] would.
//
// Unless o says NoPicture, it carries the colours that fills and stamps put down.
// Scorch and backdrop follow from the pixels, so they need no bytes. The level's
// own picture is in a save, never in a delta.
func Delta(from, to *Snapshot, o *SaveOptions) ([]byte, error) {
	if err := checkPair(from, to); err != nil {
		return nil, err
	}
	return codec.EncodeDelta(from.pixels(), to.pixels(), to.internal().HasPicture() && o.picture())
}

// ApplyDelta applies what [Delta] returned, whole or not at all, and reports it
// to [Map.AppendChanges]. If the map's hash is not the one that the delta starts
// from, the error is a [*BaseError]; colours are not checked. Any other error is
// one of those of [Load].
func (m *Map) ApplyDelta(delta []byte, o *LoadOptions) error {
	d, err := codec.ReadDelta(delta, o.limits())
	if err != nil {
		return err
	}
	if m.Hash() != d.From {
		return &BaseError{Want: d.From, Have: m.Hash()}
	}
	return d.Apply(m.store(), m.HasPicture())
}
