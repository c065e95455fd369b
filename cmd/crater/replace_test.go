package main

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"os"
	"strings"
	"testing"
)

func gifOf(t *testing.T, frames int) string {
	var g gif.GIF
	for range frames {
		frame := image.NewPaletted(image.Rect(0, 0, 3, 1), color.Palette{color.Transparent, color.Black})
		frame.Pix[1] = 1
		g.Image, g.Delay = append(g.Image, frame), append(g.Delay, 1)
	}
	var file strings.Builder
	check(t, gif.EncodeAll(&file, &g))
	return file.String()
}

// withSection adds an optional section to a save, as a later release may.
func withSection(save string) string {
	file := []byte(save[:len(save)-12] + "note\x02\x00\x00\x00hi" + "END \x04\x00\x00\x00")
	return string(binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file)))
}

// withChunk adds a chunk after the header of a PNG.
func withChunk(picture, kind, data string) string {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind+data...)
	return picture[:33] + string(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))) + picture[33:]
}

func TestAnInputThatHoldsMoreIsNotReplaced(t *testing.T) {
	scene := content(t, "../internal/play/sandbox/testdata/whole-scene.crater")
	webp := content(t, "../../internal/tool/imagefile/testdata/animated.webp")
	inFolder(t, "a.png", ".##", "ice.png", strings.Repeat("B", 30), "wide.png", strings.Repeat("#", 30))
	succeed(t, words("convert a.png a.crater")...)
	save, picture := content(t, "a.crater"), content(t, "a.png")
	animation := withChunk(picture, "acTL", "\x00\x00\x00\x02\x00\x00\x00\x00")
	for _, c := range []struct{ name, data, args, cause string }{
		{"x.crater", scene, "@ -o @", "sandbox scene"},
		{"x.crater", scene, "@ -o ./@ --no-picture", "sandbox scene"},
		{"x", scene, "@ -o @ --save", "sandbox scene"},
		{"x.crater", save + "\x00", "@ -o @", "more than a level"},
		{"x.crater", withSection(save), "@ -o @", "more than a level"},
		{"x", save, "@ -o @", "--save"},
		{"x.png", animation, "@ -o @", "animation"},
		{"x.png", animation, "--mask @ -o @", "animation"},
		{"x.png", animation, "a.png --mask @ -o out.png --mask-out @", "animation"},
		{"x.png", picture + "an archive", "@ -o @", "more than one picture"},
		{"x", gifOf(t, 2), "@ -o @", "animation"},
		{"x", webp, "@ -o @", "animation"},
		{"x.png", content(t, "ice.png"), "--mask @ --material blue=ice -o @", "holds ice"},
		{"x.png", content(t, "ice.png"), "wide.png --mask @ --material blue=ice -o out.png --mask-out @", "holds ice"},
	} {
		check(t, os.WriteFile(c.name, []byte(c.data), 0o666))
		for _, command := range []string{"clean ", "convert ", "blast --at 1,0,0 "} {
			fail(t, 2, c.cause, words(command+strings.ReplaceAll(c.args, "@", c.name))...)
			if _, err := os.Stat("out.png"); err == nil || content(t, c.name) != c.data {
				t.Fatalf("%s%s wrote a file", command, c.args)
			}
		}
	}

	check(t, os.WriteFile("x.crater", []byte(scene), 0o666))
	succeed(t, words("clean x.crater -o level.crater")...)
	stdin, err := os.Open("x.crater")
	check(t, err)
	var output bytes.Buffer
	if code := run(words("clean - -o x.crater"), stdin, &output, &output); code != 2 || content(t, "x.crater") != scene {
		t.Errorf("from standard input: exit %d, %s", code, &output)
	}
	check(t, stdin.Close())
}

func TestAnInputThatHoldsJustALevelIsReplaced(t *testing.T) {
	inFolder(t, "a.png", ".##")
	succeed(t, words("convert a.png a.crater")...)
	for _, c := range []struct{ name, data, flags string }{
		{"x.crater", content(t, "a.crater"), ""},
		{"x.crater", content(t, "a.crater"), "--no-picture"},
		{"x", content(t, "a.crater"), "--save"},
		{"x.png", withChunk(content(t, "a.png"), "tEXt", "Software\x00an editor"), ""},
		{"x", gifOf(t, 1), ""},
	} {
		check(t, os.WriteFile(c.name, []byte(c.data), 0o666))
		if succeed(t, words("blast --at 1,0,0 "+c.name+" -o "+c.name+" "+c.flags)...); content(t, c.name) == c.data {
			t.Errorf("%s %s is unchanged", c.name, c.flags)
		}
	}
}
