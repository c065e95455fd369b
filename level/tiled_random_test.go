package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"flag"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/crater2d/crater/internal/testkit/breadth"
	"github.com/crater2d/crater/level"
)

var tiledMaps = flag.Uint64("tiled.maps", 12, "how many random maps to compare with tmxrasterizer")

// A mapMaker writes a random TMX file, with its images, to the current folder.
type mapMaker struct {
	*rand.Rand
	width, height         int
	infinite, translucent bool
	tinted                bool // Its images are not translucent too, as Tiled lightens such pixels when it tints them.
	gids                  []uint32
}

// rasterMargin is the largest offset. Two layers have it, so it is the margin of Tiled's picture.
const rasterMargin = 40

func (m *mapMaker) pick(options ...string) string { return options[m.IntN(len(options))] }

func (m *mapMaker) image(name string, width, height int) string {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	keyed := m.IntN(3) == 0
	for y := range height {
		for x := range width {
			c := color.NRGBA{uint8(m.Uint32()), uint8(m.Uint32()) | 1, uint8(m.Uint32()), 255}
			switch clear := m.IntN(3) == 0; {
			case m.tinted && (x|y)&1 == 0: // Tiled 1.8 cannot fade a tile that is all opaque by a tint.
				c.A = 0
			case clear && keyed:
				c = color.NRGBA{255, 0, 255, 255}
			case clear:
				c.A = 0
			case m.translucent && !m.tinted:
				c.A = uint8(m.Uint32())
			}
			img.SetNRGBA(x, y, c)
		}
	}
	if err := os.WriteFile(name, ok(io.ReadAll(file(img))), 0o666); err != nil {
		panic(err)
	}
	if keyed {
		return fmt.Sprintf(`<image source="%s" trans="ff00ff"/>`, name)
	}
	return fmt.Sprintf(`<image source="%s"/>`, name)
}

// sheet has six tiles, of which the last is animated, and part of a further column and row.
func (m *mapMaker) sheet(first uint32) string {
	w, h, margin, spacing := 2+m.IntN(9), 2+m.IntN(9), m.IntN(3), m.IntN(3)
	body := fmt.Sprintf(`name="s" tilewidth="%d" tileheight="%d" margin="%d" spacing="%d"><tileoffset x="%d" y="%d"/>%s
		<tile id="5"><animation><frame tileid="2" duration="99"/><frame tileid="5" duration="99"/></animation></tile></tileset>`,
		w, h, margin, spacing, m.IntN(7)-3, m.IntN(7)-3, m.image(fmt.Sprint(first, ".png"), margin+3*(w+spacing)+m.IntN(w), margin+2*(h+spacing)+m.IntN(h)))
	for i := range uint32(6) {
		m.gids = append(m.gids, first+i)
	}
	if m.IntN(2) == 0 {
		return fmt.Sprintf(`<tileset firstgid="%d" %s`, first, body)
	}
	if err := os.WriteFile(fmt.Sprint(first, ".tsx"), []byte("<tileset "+body), 0o666); err != nil {
		panic(err)
	}
	return fmt.Sprintf(`<tileset firstgid="%d" source="%[1]d.tsx"/>`, first)
}

func (m *mapMaker) collection(first uint32) string {
	text := fmt.Sprintf(`<tileset firstgid="%d" name="c" tilewidth="12" tileheight="12" columns="0">`, first)
	for _, id := range []uint32{0, 3, 4} {
		img := m.image(fmt.Sprint("c", id, ".png"), 1+m.IntN(12), 1+m.IntN(12))
		text += fmt.Sprintf(`<tile id="%d">%s</tile>`, id, strings.ReplaceAll(img, `trans="ff00ff"`, ""))
		m.gids = append(m.gids, first+id)
	}
	return text + "</tileset>"
}

func encodeCells(cells []uint32, format string) string {
	switch format {
	case "":
		var text strings.Builder
		for _, gid := range cells {
			fmt.Fprintf(&text, `<tile gid="%d"/>`, gid)
		}
		return text.String()
	case "csv":
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ",\n")
	}
	data := ok(binary.Append(nil, binary.LittleEndian, cells))
	if format != "base64" {
		var packed bytes.Buffer
		w := map[string]io.WriteCloser{"zlib": zlib.NewWriter(&packed), "gzip": gzip.NewWriter(&packed)}[format]
		ok(w.Write(data))
		ok(0, w.Close())
		data = packed.Bytes()
	}
	return "\n  " + base64.StdEncoding.EncodeToString(data) + "\n"
}

func (m *mapMaker) data() string {
	format := m.pick("", "csv", "base64", "zlib", "gzip")
	cells := func(count int) string {
		cells := make([]uint32, count)
		for i := range cells {
			if m.IntN(3) == 0 {
				cells[i] = m.gids[m.IntN(len(m.gids))] + m.Uint32N(8)<<29
			}
		}
		return encodeCells(cells, format)
	}
	text := map[string]string{
		"": `<data>`, "csv": `<data encoding="csv">`, "base64": `<data encoding="base64">`,
		"zlib": `<data encoding="base64" compression="zlib">`, "gzip": `<data encoding="base64" compression="gzip">`,
	}[format]
	if !m.infinite {
		return text + cells(m.width*m.height) + "</data>"
	}
	for _, place := range m.Perm(9)[:1+m.IntN(6)] {
		text += fmt.Sprintf(`<chunk x="%d" y="%d" width="%d" height="%d">%s</chunk>`, (place%3-2)*m.width, (place/3-1)*m.height, m.width, m.height, cells(m.width*m.height))
	}
	return text + "</data>"
}

func (m *mapMaker) layers(depth int) (text string) {
	for range 2 + m.IntN(2) {
		common := m.pick("", "", "", ` visible="0"`)
		if m.IntN(2) == 0 { // In thirds, as Qt rounds a half one way for a flipped tile and the other for the rest.
			common += fmt.Sprintf(` offsetx="%.2f" offsety="%d"`, float64(m.IntN(61)-30)/3, m.IntN(21)-10)
		}
		if m.translucent {
			common += m.pick("", ` opacity="0.5"`, ` opacity="0.83"`)
		}
		if m.tinted {
			common += m.pick("", ` tintcolor="#ff8040"`, ` tintcolor="#c020a0ff"`)
		}
		switch kind := m.IntN(6); {
		case kind < 2 && depth < 2:
			text += fmt.Sprintf("<group%s>%s</group>", common, m.layers(depth+1))
		case kind == 2 && !m.infinite:
			text += fmt.Sprintf(`<imagelayer%s repeatx="%d" repeaty="%d">%s</imagelayer>`, common, m.IntN(2), m.IntN(2), m.image(fmt.Sprint("i", m.Uint32(), ".png"), 1+m.IntN(9), 1+m.IntN(9)))
		default:
			text += fmt.Sprintf(`<layer width="%d" height="%d"%s>%s</layer>`, m.width, m.height, common, m.data())
		}
	}
	return text
}

func (m *mapMaker) tmx(order string) string {
	text := fmt.Sprintf(`<map orientation="orthogonal" renderorder="%s" width="%d" height="%d" tilewidth="%d" tileheight="%d" infinite="%d">`,
		order, m.width, m.height, 3+m.IntN(5), 3+m.IntN(5), map[bool]int{true: 1}[m.infinite])
	text += m.sheet(1) + m.sheet(20) + m.collection(40) + m.layers(0)
	for _, offset := range []int{-rasterMargin, rasterMargin} {
		text += fmt.Sprintf(`<layer width="%d" height="%d" offsetx="%d" offsety="%[3]d"><data encoding="csv">%s</data></layer>`,
			m.width, m.height, offset, encodeCells(make([]uint32, m.width*m.height), "csv"))
	}
	return text + "</map>"
}

// Tiled itself writes the JSON, so that no misreading of that format is shared with the test.
func TestRandomMapsOpenAsTiledDrawsThem(t *testing.T) {
	count := uint64(breadth.Of(int(*tiledMaps)))
	if testing.Short() {
		count = 3
	}
	for seed := range count {
		t.Chdir(t.TempDir())
		r := rand.New(rand.NewPCG(seed, 1))
		m := mapMaker{Rand: r, width: 4 + r.IntN(8), height: 4 + r.IntN(8), infinite: seed%3 == 1, translucent: seed%5 == 2, tinted: seed%10 == 2}
		name := fmt.Sprint("seed", seed)
		must(t, os.WriteFile(name+".tmx", []byte(m.tmx([]string{"right-down", "right-up", "left-down", "left-up"}[seed%4])), 0o666))
		want, margin, tolerance := rasterized(t, name+".tmx"), rasterMargin, 0
		if m.infinite {
			margin = 0
		}
		if m.translucent {
			tolerance = 4 // Qt rounds to 8 premultiplied bits at each stage.
		}
		expectPicture(t, name+".tmx", ok(level.Open(name+".tmx", "", nil)).Map, want, margin, tolerance)
		runTiled(t, "tiled", "--export-map", "json", name+".tmx", name+".tmj")
		expectPicture(t, name+".tmj", ok(level.Open(name+".tmj", "", nil)).Map, want, margin, tolerance)
	}
}
