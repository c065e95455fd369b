package raster

// A Handle is the Shape inside a bitmap.Shape, which embeds it. It exports nothing, so
// neither does that type, and only [Of] opens it.
type Handle struct{ inside Shape }

func (h *Handle) held() *Shape { return &h.inside }

// Of returns the Shape inside a *bitmap.Shape, which must not be nil.
func Of(h interface{ held() *Shape }) *Shape { return h.held() }
