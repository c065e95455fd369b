package main

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"slices"
)

// unchanged is the palette's transparent entry, which keeps a pixel of the frame before.
const unchanged = 255

// animate gives frames one palette, and stores only the pixels that each one changes.
// The delay is in hundredths of a second.
func animate(frames []*image.RGBA, delay int) *gif.GIF {
	const finalPause = 80
	opaque, bounds := choosePalette(frames), frames[0].Rect
	palette := append(slices.Clone(opaque), color.RGBA{})
	g := &gif.GIF{Config: image.Config{ColorModel: palette, Width: bounds.Dx(), Height: bounds.Dy()}}
	nearest := map[color.RGBA]uint8{}
	shown := slices.Repeat([]uint8{unchanged}, bounds.Dx()*bounds.Dy())
	for _, frame := range frames {
		changes := image.NewPaletted(bounds, palette)
		for i := range shown {
			c := color.RGBA{frame.Pix[4*i], frame.Pix[4*i+1], frame.Pix[4*i+2], 255}
			index, ok := nearest[c]
			if !ok {
				index = uint8(opaque.Index(c))
				nearest[c] = index
			}
			if changes.Pix[i] = unchanged; index != shown[i] {
				changes.Pix[i], shown[i] = index, index
			}
		}
		g.Image, g.Delay, g.Disposal = append(g.Image, changes), append(g.Delay, delay), append(g.Disposal, gif.DisposalNone)
	}
	g.Delay[len(frames)-1] = finalPause
	return g
}

// A cluster is some colours, with their mean and the channel in which they vary most.
type cluster struct {
	colors  [][3]uint8
	mean    [3]float64
	channel int
	spread  float64 // the sum of squares in that channel
}

func newCluster(colors [][3]uint8) cluster {
	c := cluster{colors: colors}
	for channel := range 3 {
		var sum, squares float64
		for _, rgb := range colors {
			sum, squares = sum+float64(rgb[channel]), squares+float64(rgb[channel])*float64(rgb[channel])
		}
		c.mean[channel] = sum / float64(max(len(colors), 1))
		if spread := squares - sum*c.mean[channel]; spread > c.spread {
			c.channel, c.spread = channel, spread
		}
	}
	return c
}

// choosePalette splits a sample of the frames' colours, again and again, where they vary most.
func choosePalette(frames []*image.RGBA) (palette color.Palette) {
	const stride = 101 // pixels between samples
	var sample [][3]uint8
	for n, frame := range frames {
		for i := n % stride * 4; i < len(frame.Pix); i += 4 * stride {
			sample = append(sample, [3]uint8(frame.Pix[i:]))
		}
	}
	clusters := []cluster{newCluster(sample)}
	for len(clusters) < unchanged {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.spread, a.spread) })
		widest := clusters[0]
		var low, high [][3]uint8
		for _, rgb := range widest.colors {
			if float64(rgb[widest.channel]) < widest.mean[widest.channel] {
				low = append(low, rgb)
			} else {
				high = append(high, rgb)
			}
		}
		clusters[0] = newCluster(low)
		clusters = append(clusters, newCluster(high))
	}
	for _, c := range clusters {
		palette = append(palette, color.RGBA{uint8(c.mean[0] + 0.5), uint8(c.mean[1] + 0.5), uint8(c.mean[2] + 0.5), 255})
	}
	return palette
}
