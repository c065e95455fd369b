package check

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// firstRelease has the SHA-256 of each file of api/ as the first release had it.
// These sums, and the copies in testdata/first-release, must never change.
var firstRelease = map[string]string{
	"go.txt":    "d5c2a38dc40a01cf37f30e0716118d80393af24bf24fac9f843ec1575234f4a9",
	"flags.txt": "72a778e94dc436a5af3ea6a3450d60c519d42286dc85cf37bec80054e0456c39",
}

// Other tests hold the code to the files in api/. This one holds those files to
// the first release, so that deleting a line cannot hide a broken promise.
func TestFirstReleaseIsKept(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	for name, sum := range firstRelease {
		released := read("testdata/first-release/" + name)
		if fmt.Sprintf("%x", sha256.Sum256([]byte(released))) != sum {
			t.Errorf("testdata/first-release/%s has been edited: restore it", name)
		}
		recorded := slices.Collect(strings.Lines(read(root + "/api/" + name)))
		for line := range strings.Lines(released) {
			if !slices.Contains(recorded, line) {
				t.Errorf("api/%s has lost a promise of the first release:\n\t%s", name, line)
			}
		}
	}
}
