// Package play is what the games and labs of crater-play share: the contract
// with the shell, input, a canvas that is crisp at any window size, and effects.
//
// # Adding a scene
//
//  1. Put its rules in cmd/internal/play/NAME/rules, which imports neither Ebitengine
//     nor this package. They step one tick, a sixtieth of a second, at a time,
//     draw all chance from a seed, and include a computer player.
//  2. In cmd/internal/play/NAME, implement [Game] and export a function that returns
//     the [Scene]. Update turns an [Input] into the rules' commands, or asks the
//     computer player while Input.Demo is set, and feeds what happened to an
//     [Effects]. Draw changes nothing: a screenshot runs many ticks without it.
//  3. Add it to the list in cmd/crater-play/scenes.go.
//
// # Layout
//
// The shell tells a game its [Screen], which may have any shape, and the game lays
// itself out for that: see [Screen.Split], [Grid] and [Fit]. Text is never smaller
// than [MinText], and whatever a finger must hit should be [MinTarget] each way.
// Below the stage the shell lays out each [Control] in a toolbar, so whatever has a
// key also works by touch. Add the scene to the shell's test that no text overlaps, which
// uses [Proof]. [Pointer] describes drags, pinches and panning.
//
// The shell keeps Escape (menu), Tab (demo), U (resume), L (file) and F11 (full
// screen). It loads levels, saves what an [Exporter] gives it, and keeps a game in
// progress through the menu, a demo, a new level and Setup.Replace.
//
// To look at a scene, with the computer playing:
//
//	xvfb-run -a go run ./cmd/crater-play NAME --screenshot out.png --seed 3 --ticks 400
//
// Add --touch --size 390x844, or 844x390, to see it as on a phone.
//
// To test it in the real window, see package windowtest and the tests of cmd/crater-play.
package play
