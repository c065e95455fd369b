// Diagrams draws the manual's diagrams, as SVG files in the folder given. Every
// path, hit and caption in them is a result of the library.
package main

import (
	"log"
	"os"
	"path/filepath"
)

var figures = map[string]func() []*panel{
	"joints-loose.svg": looseJoints,
	"joints-rigid.svg": rigidJoints,
	"pinches.svg":      pinches,
	"responses.svg":    responses,
	"rope.svg":         rope,
	"seams.svg":        seams,
	"sweeps.svg":       sweeps,
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: diagrams FOLDER")
	}
	for name, figure := range figures {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(render(figure())), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// must is for calls whose arguments are constants of this program.
func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
