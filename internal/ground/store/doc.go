// Package store holds a map's pixels. It owns the tiles, copy-on-write, the hash
// and the change journal, and it is the only package that writes any of them.
//
//	Rules     what never changes: size, connectivity, materials
//	State     Rules, and the tiles of pixels and paint; read-only to other packages
//	Store     a State that can be written, with its running hash and journal
//	Snapshot  a State that never changes, sharing tiles with the Store
//
// A map is cut into tiles of 64×64 pixels, so that a row of a tile is one word.
// A tile's place is its column and row: the pixel (x, y) lies in the tile at
// (x>>TileShift, y>>TileShift).
//
// An edit is any number of writes, and then [Store.Commit]. Each write copies the
// tile if a snapshot shares it, adjusts the hash and notes the area in the
// journal, so a caller cannot forget one of the three. Writes do not check their
// arguments: package terrain does.
package store
