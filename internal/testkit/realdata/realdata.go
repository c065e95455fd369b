// Package realdata finds the third-party levels, sprites and image suites that
// tests and benchmarks use. Their licences keep them out of the repository.
package realdata

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// Dir returns the folder that holds levels/, sprites/, pngsuite/ and
// bmpsuite/: $CRATER_DATA, or else the nearest shared/data in or above the
// working directory.
func Dir() (string, error) {
	if dir := os.Getenv("CRATER_DATA"); dir != "" {
		if _, err := os.Stat(dir); err != nil {
			return "", fmt.Errorf("CRATER_DATA: %w", err)
		}
		return dir, nil
	}
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		data := filepath.Join(dir, "shared", "data")
		if _, err := os.Stat(filepath.Join(data, "levels")); err == nil {
			return data, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("no real data: set CRATER_DATA to the folder that holds levels/ and sprites/")
		}
		dir = parent
	}
}

// Path joins elem to Dir, and skips the test when there is no such folder.
func Path(tb testing.TB, elem ...string) string {
	tb.Helper()
	dir, err := Dir()
	if err != nil {
		tb.Skip(err)
	}
	return filepath.Join(append([]string{dir}, elem...)...)
}
