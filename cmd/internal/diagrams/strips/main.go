// Strips draws the manual's pictures of loads and water, as PNG files in the folder given. Each
// frame is of a space with the stock materials.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/tool/heatmap"
)

const columns, gap = 3, 4

var bounds = image.Rect(0, 0, 300, 170) // of each scene

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: strips FOLDER")
	}
	for name, scenes := range map[string][]func(*sheet){
		"stress.png":   {stresses},
		"collapse.png": {blastedArch, truck, thinnedDam},
		"water.png":    {holedTank, flood, vessels},
	} {
		var s sheet
		for _, scene := range scenes {
			scene(&s)
		}
		if err := os.WriteFile(filepath.Join(os.Args[1], name), s.encode(), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// A sheet is frames in rows.
type sheet []*image.RGBA

func (s *sheet) add(space *crater.Space, caption string, heat bool) {
	frame, things := image.NewRGBA(bounds), image.NewRGBA(bounds)
	space.Draw(things)
	draw.Draw(frame, bounds, image.NewUniform(color.RGBA{0x22, 0x2a, 0x3a, 0xff}), image.Point{}, draw.Src)
	draw.Draw(frame, bounds, things, image.Point{}, draw.Over)
	if heat {
		for patch, c := range heatmap.Patches(space, bounds) {
			draw.Draw(frame, patch, image.NewUniform(c), image.Point{}, draw.Over)
		}
	}
	pen := font.Drawer{Dst: frame, Src: image.White, Face: basicfont.Face7x13, Dot: fixed.P(6, 14)}
	pen.DrawString(caption)
	*s = append(*s, frame)
}

func (s *sheet) encode() []byte {
	cell := bounds.Max.Add(image.Pt(gap, gap))
	whole := image.NewRGBA(image.Rect(0, 0, columns*cell.X-gap, (len(*s)+columns-1)/columns*cell.Y-gap))
	for i, frame := range *s {
		draw.Draw(whole, bounds.Add(image.Pt(i%columns*cell.X, i/columns*cell.Y)), frame, image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	must(0, png.Encode(&file, whole))
	return file.Bytes()
}

// must is for calls whose arguments are constants of this program.
func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
