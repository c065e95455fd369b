// Package cpu says which SIMD instructions the library may use. The purego build
// tag turns them all off. So does the GODEBUG environment variable, with the settings
// that Go's runtime reads: cpu.avx2=off or cpu.all=off.
package cpu

import "strings"

// allowed reports whether a value of GODEBUG leaves a feature on. As in the runtime,
// the last setting for the feature or for "all" decides, and one that is neither "on"
// nor "off" is ignored.
func allowed(godebug, feature string) bool {
	on := true
	for setting := range strings.SplitSeq(godebug, ",") {
		key, value, _ := strings.Cut(setting, "=")
		if (key == "cpu."+feature || key == "cpu.all") && (value == "on" || value == "off") {
			on = value == "on"
		}
	}
	return on
}
