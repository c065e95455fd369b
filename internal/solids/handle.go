package solids

// A Handle is the Set inside a move.Bodies, which embeds it. It exports nothing, so
// neither does that type, and only [Of] opens it.
type Handle struct{ inside Set }

func (h *Handle) held() *Set { return &h.inside }

// Of returns the Set inside a *move.Bodies, which must not be nil.
func Of(h interface{ held() *Set }) *Set { return h.held() }
