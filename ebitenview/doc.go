// Package ebitenview draws a [terrain.Map] or a [crater.Space] in Ebitengine.
//
// A [View] keeps the textures of one map. Draw it each frame through a [Camera]:
// it finds what has changed since the last frame, by an edit or a rollback, and
// uploads only that. A [SpaceView] draws the bodies of a space too. A [Sprite] draws
// a piece that has left the map, and an [Overlay] shows boxes, normals, outlines,
// contacts and changed areas for debugging.
//
// Screen coordinates are those of the image drawn on. A sub-image keeps its
// parent's coordinates, so it clips what is drawn and does not move it.
//
// Nothing here is safe for concurrent use. Drawing counts as a query of the map.
package ebitenview
