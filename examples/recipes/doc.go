// Package recipes holds the samples of docs/recipes.md, as examples whose output is checked.
// Run them with go test -v ./examples/recipes.
package recipes
