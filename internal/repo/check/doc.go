// Package check is the tests of the repository as a whole: that the API
// is as recorded, that imports run one way, and that the manual's code and
// links are real.
package check
