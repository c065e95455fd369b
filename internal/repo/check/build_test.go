package check

import (
	"bytes"
	"os"
	"testing"
)

// The root package's engine.go says why this matters. Between them, these packages call nearly all of the API.
func TestUsersDoNotCompileTheEnginesTablesAgain(t *testing.T) {
	users := []string{module + "internal/testkit/scenes", module + "examples/netplay/game", module + "cmd/internal/play/artillery/rules", module + "ebitenview"}
	packages := goList(t, append([]string{"-export"}, users...)...)
	hasTables := func(path string) bool {
		compiled, err := os.ReadFile(packages[path].Export)
		if err != nil {
			t.Fatal(err)
		}
		return bytes.Contains(compiled, []byte(module+"internal/base/table.(*Table["))
	}
	if !hasTables(module + "internal/sim") {
		t.Fatal("the engine itself has no such symbol")
	}
	for _, path := range users {
		if hasTables(path) {
			t.Errorf("%s has a copy of the tables' methods", path)
		}
	}
}
