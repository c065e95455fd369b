// Package cpu says which vector instructions the processor offers. The purego
// build tag turns them all off.
package cpu
