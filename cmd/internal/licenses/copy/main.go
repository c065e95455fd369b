// Copy writes the third-party licences of programs into a folder, for the release archives.
//
//	copy FOLDER GOOS GOARCH PROGRAM...
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"github.com/crater2d/crater/cmd/internal/licenses"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 5 {
		log.Fatal("usage: copy FOLDER GOOS GOARCH PROGRAM...")
	}
	files, err := licenses.Collect(context.Background(), os.Args[2], os.Args[3], os.Args[4:]...)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range files {
		if f.Own {
			continue
		}
		path := filepath.Join(os.Args[1], filepath.FromSlash(f.Name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			log.Fatal(err)
		}
		if err := os.WriteFile(path, f.Text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
