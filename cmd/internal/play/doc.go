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
// A scene draws on a stage of [Width] × [Height] units. Below it the shell shows
// each [Control] as a button, so whatever has a key also works by touch. The
// shell keeps Escape (menu), Tab (demo) and F11 (full screen), loads levels, and
// starts the scene again when one is dropped on the window.
//
// To look at a scene, with the computer playing:
//
//	xvfb-run -a go run ./cmd/crater-play NAME --screenshot out.png --seed 3 --ticks 400
//
// To test it in the real window, see package windowtest and the tests of cmd/crater-play.
package play
