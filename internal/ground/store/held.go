package store

// Held returns a filter that sees every material that the map has, and perhaps some that it once had. As that
// depends on its history, it may spare work but must not decide a result.
func (s *Store) Held() Filter { return s.unheld.Not() }

// MayHold reports whether [Store.Held] and f share a material.
func (s *Store) MayHold(f *Filter) bool { return s.Held().And(*f) != Only() }

func (s *Store) holdAll(t *Tile) {
	for m := range t.Materials() {
		s.unheld.Hide(m)
	}
}
