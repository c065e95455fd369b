package main

import "image"

// A pixelBlaster is the blast as one would write it without Crater: two floods,
// a pixel at a time, with buffers and distances kept from one blast to the next.
type pixelBlaster struct {
	radius, outer int
	zones, states []uint8 // the window, with a border of air
	stack, found  []int32
}

const (
	zoneInner = iota
	zoneRing
	zoneBeyond
)

const (
	stateAir = iota
	stateGround
	stateConnected // and kept, after it
)

func (b *pixelBlaster) prepare(radius, outer int) (side, reach int) {
	side, reach = 2*outer+5, outer+2
	if b.zones == nil || b.radius != radius || b.outer != outer {
		*b = pixelBlaster{radius: radius, outer: outer, zones: make([]uint8, side*side), states: make([]uint8, side*side)}
		for i := range b.zones {
			if dx, dy := i%side-reach, i/side-reach; dx*dx+dy*dy > outer*outer {
				b.zones[i] = zoneBeyond
			} else if dx*dx+dy*dy > radius*radius {
				b.zones[i] = zoneRing
			}
		}
	}
	return side, reach
}

func (b *pixelBlaster) blast(pixels []uint8, size image.Point, centers []image.Point, radius, outer int) (removed int) {
	side, reach := b.prepare(radius, outer)
	for _, at := range centers {
		corner := at.Sub(image.Pt(reach, reach))
		window := image.Rect(1, 1, side-1, side-1).Add(corner).Intersect(image.Rectangle{Max: size})
		clear(b.states)
		for y := window.Min.Y; y < window.Max.Y; y++ {
			row := b.states[(y-corner.Y)*side+window.Min.X-corner.X:]
			for x, material := range pixels[y*size.X+window.Min.X:][:window.Dx()] {
				row[x] = material & 1
			}
		}
		b.found = b.found[:0]
		b.flood(int32(reach*side+reach), int32(side), stateGround, zoneInner)
		connected := b.found
		for _, i := range connected {
			if b.zones[i] == zoneBeyond && b.states[i] == stateConnected {
				b.flood(i, int32(side), stateConnected, zoneRing)
			}
		}
		for _, i := range connected {
			if b.states[i] == stateConnected {
				pixels[(corner.Y+int(i)/side)*size.X+corner.X+int(i)%side] = 0
				removed++
			}
		}
	}
	return removed
}

// flood moves on to the next state the pixels in state that are reachable in zones from least outwards.
func (b *pixelBlaster) flood(start, side int32, state, least uint8) {
	stack := append(b.stack[:0], start)
	b.states[start]++
	for len(stack) > 0 {
		i := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; state == stateGround {
			b.found = append(b.found, i)
		}
		for _, j := range [8]int32{i - side - 1, i - side, i - side + 1, i - 1, i + 1, i + side - 1, i + side, i + side + 1} {
			if b.states[j] == state && b.zones[j] >= least {
				b.states[j]++
				stack = append(stack, j)
			}
		}
	}
	b.stack = stack
}
