package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"
)

func TestAnimationPlaysBackItsFrames(t *testing.T) {
	bounds := image.Rect(0, 0, 80, 40)
	var frames []*image.RGBA
	for i := range 3 {
		frame := image.NewRGBA(bounds)
		draw.Draw(frame, bounds, image.NewUniform(color.RGBA{40, 90, 200, 255}), image.Point{}, draw.Src)
		draw.Draw(frame, image.Rect(20*i, 5, 20*i+25, 35), image.NewUniform(color.RGBA{uint8(100 * i), 9, 9, 255}), image.Point{}, draw.Src)
		frames = append(frames, frame)
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, animate(frames, 5)); err != nil {
		t.Fatal(err)
	}
	g, err := gif.DecodeAll(&file)
	if err != nil || len(g.Image) != len(frames) {
		t.Fatalf("error %v, or frames are missing", err)
	}
	shown := image.NewRGBA(bounds)
	for i, changes := range g.Image {
		if draw.Draw(shown, bounds, changes, image.Point{}, draw.Over); !bytes.Equal(shown.Pix, frames[i].Pix) {
			t.Errorf("frame %d differs", i)
		}
		if kept := changes.ColorIndexAt(0, 0) == unchanged; kept != (i > 0) {
			t.Errorf("frame %d: the still corner is kept: %v", i, kept)
		}
	}
}
