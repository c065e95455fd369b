// Package fused has a multiply-add that the compiler fuses, to show that the check finds one.
package fused

// MulAdd returns x·y + z.
func MulAdd(x, y, z float64) float64 { return x*y + z }
