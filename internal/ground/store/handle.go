package store

// A FilterHandle is the Filter inside a terrain.Filter, which embeds it. It exports nothing, so
// neither does that type, and only [FilterOf] opens it.
type FilterHandle struct{ inside Filter }

func (h *FilterHandle) filter() *Filter { return &h.inside }

// FilterOf returns the Filter inside a *terrain.Filter, which must not be nil.
func FilterOf(h interface{ filter() *Filter }) *Filter { return h.filter() }

// A CountsHandle is the Counts inside a terrain.Counts, which embeds it. It exports nothing, so
// neither does that type, and only [CountsOf] opens it.
type CountsHandle struct{ inside Counts }

func (h *CountsHandle) counts() *Counts { return &h.inside }

// CountsOf returns the Counts inside a *terrain.Counts, which must not be nil.
func CountsOf(h interface{ counts() *Counts }) *Counts { return h.counts() }
