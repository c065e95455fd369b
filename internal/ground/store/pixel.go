package store

import "image"

// Put makes one pixel, which is inside the map, the material m, which is not Air.
func (s *Store) Put(x, y int, m Material) {
	row := [1]uint64{1 << (x & TileMask)}
	s.Write(PlaceOf(image.Pt(x, y)), y&TileMask, row[:], m, nil)
}

// Take turns one pixel to air, and returns what it was.
func (s *Store) Take(x, y int) Material {
	m := s.At(x, y)
	if m != Air {
		row := [1]uint64{1 << (x & TileMask)}
		s.Erase(PlaceOf(image.Pt(x, y)), y&TileMask, row[:], nil)
	}
	return m
}
