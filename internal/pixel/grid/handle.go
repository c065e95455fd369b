package grid

// A Handle is the Grid inside a bitmap.Mask, which embeds it. It exports nothing, so
// neither does that type, and only [Of] opens it.
type Handle struct{ inside Grid }

func (h *Handle) held() *Grid { return &h.inside }

// Of returns the Grid inside a *bitmap.Mask, which must not be nil.
func Of(h interface{ held() *Grid }) *Grid { return h.held() }
