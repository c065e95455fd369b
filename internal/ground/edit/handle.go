package edit

// A Handle is the Editor inside a terrain.Map, which embeds it. It exports nothing, so
// neither does that type, and only [Of] opens it.
type Handle struct{ inside Editor }

func (h *Handle) held() *Editor { return &h.inside }

// Of returns the Editor inside a *terrain.Map, which must not be nil.
func Of(h interface{ held() *Editor }) *Editor { return h.held() }
