// Package simd says which of the processor's vector instructions are worth using.
package simd

import "golang.org/x/sys/cpu"

var fastAVX512 = cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2

// FastAVX512 reports whether to use AVX-512. It leaves out the processors before VBMI2, which
// lower their clock for it, and is false when AVX2 is turned off.
func FastAVX512() bool { return fastAVX512 }
