// Package version tells the commands which build they are.
package version

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by the linker in scripts/release.sh.
var release string

// String gives the release, or else the module version that the go
// command recorded, which names the commit.
func String() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	if name == "" || name == "(devel)" {
		name = "devel"
	}
	return fmt.Sprintf("%s (%s, %s/%s)", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
