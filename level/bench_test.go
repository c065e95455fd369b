package level_test

import (
	"bytes"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/crater2d/crater/internal/testkit/realdata"
	"github.com/crater2d/crater/level"
	"github.com/crater2d/crater/terrain"
)

func BenchmarkLoad(b *testing.B) {
	bouncy := &level.Options{Colors: colors{level.RGB(0, 255, 0): terrain.Rock}}
	for _, c := range []struct {
		name, picture, mask string
		options             *level.Options
	}{
		{"4096x2048", "hedgewars-portal-map.png", "", nil},
		{"4096x2048/mask", "hedgewars-portal-map.png", "hedgewars-portal-mask.png", nil},
		{"4096x2048/colors", "hedgewars-portal-map.png", "hedgewars-portal-mask.png", bouncy},
		{"2048x32768", "", "hedgewars-climbhome-mask.png", nil},
	} {
		var paths [2]string
		for i, name := range []string{c.picture, c.mask} {
			if name != "" {
				paths[i] = realdata.Path(b, "levels", name)
			}
		}
		b.Run(c.name+"/load", func(b *testing.B) {
			for b.Loop() {
				_, _, err := level.Load(paths[0], paths[1], c.options)
				must(b, err)
			}
		})
		b.Run(c.name+"/png.Decode", func(b *testing.B) {
			for b.Loop() {
				for _, path := range paths {
					if path != "" {
						data, err := os.ReadFile(path)
						must(b, err)
						_, err = png.Decode(bytes.NewReader(data))
						must(b, err)
					}
				}
			}
		})
	}
}

// BenchmarkOpen sets an editor's file beside a PNG of the same level.
func BenchmarkOpen(b *testing.B) {
	for _, c := range []struct{ file, level string }{
		{"desert.tmx", ""},
		{"ldtk/Typical_2D_platformer_example.ldtk", "Your_typical_2D_platformer"},
	} {
		path, options := realdata.Path(b, "tiles", c.file), &level.Options{Level: c.level}
		m := ok(level.Open(path, "", options)).Map
		picture := ok(io.ReadAll(file(m.Image(m.Bounds()))))
		b.Run(filepath.Ext(path)+"/open", func(b *testing.B) {
			for b.Loop() {
				ok(level.Open(path, "", options))
			}
		})
		b.Run(filepath.Ext(path)+"/png", func(b *testing.B) {
			for b.Loop() {
				_, _, err := level.Read(bytes.NewReader(picture), nil, nil)
				must(b, err)
			}
		})
	}
}
