// Package sample has each way to fuse with a caller. The names of those that do have Unsafe in them.
package sample

import "math"

type Vec struct{ X, Y float64 }

type Large struct {
	A, B, C, D, E float64
	At            Vec
}

type Opaque struct{ at Vec }

type Embedding struct{ Vec }

type Holder[T any] struct {
	Value T
	X     float64
}

func UnsafeSum(a, b float64) float64        { return a + b }
func UnsafeDifference(a, b float32) float32 { return a - b }
func UnsafeProduct(a, b float64) float64    { return a * b }
func UnsafeHalf(a float64) Vec              { return Vec{Y: a / 2} }
func UnsafeArray(a [2]Vec) float64          { return a[1].Y + 1 }
func UnsafeVariadic(a ...Vec) float64       { return a[0].Y + 1 }
func UnsafePointer(v *Vec)                  { v.Y++ }
func UnsafeGeneric[T ~float64](a, b T) T    { return a + b }

func (v Vec) UnsafeReceiver() bool       { return v.Y-v.Y == 0 }
func (v *Vec) UnsafeStore(s float64)     { v.Y *= s }
func (l Large) UnsafeValue() float64     { return l.At.Y + 1 }
func (l *Large) UnsafeField()            { l.A += float64(l.B) }
func (o Opaque) UnsafeHidden() float64   { return o.at.Y + 1 }
func (h *Holder[T]) UnsafeAdd(x float64) { h.X = float64(h.X) + x }

func Sum(a, b float64) float64     { return float64(a) + float64(b) }
func Product(a, b float64) float64 { return float64(a * b) }
func PassThrough(a float64) Vec    { return Vec{X: a} }
func (o Opaque) Hidden() float64   { return float64(o.at.Y) + 1 }

//go:noinline
func NotInlined(a, b float64) float64 { return a + b }

func SafeExplicitFMA(x, y, z float64) float64 { return math.FMA(x, y, z) }
