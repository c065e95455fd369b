// Package terrain is a level that can be destroyed pixel by pixel.
//
// A [Map] holds a material for each pixel and, apart from that, an optional
// picture. Edits, such as [Map.Blast], [Map.Carve], [Map.Fill] and [Map.Plot],
// apply whole or not at all, and report a [Change]. Queries find what a ray or a
// shape meets. A [Snapshot] serves undo, rollback and deltas, and
// [Map.Save] writes a file.
//
// [Map.Flow] moves sand and water. For pieces that topple and pile up, put the map in
// a crater.Space.
//
// x runs right and y down from the map's top left pixel, (0, 0). Pixel (x, y)
// is the square from (x, y) to (x+1, y+1). Outside the map is air: edits and
// queries clip.
//
// Any number of goroutines may query a map while none edits it. [Map.Snapshot],
// [Map.Hash], [Map.SetStyle] and the searches for islands count as edits. A nil
// pointer is allowed only where a comment says so.
package terrain
