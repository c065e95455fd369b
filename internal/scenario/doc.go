// Package scenario has the tests of a whole space, through the public API alone.
package scenario
