package main

import (
	"fmt"
	"io"
	"iter"
	"math"

	engine "github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
)

// spaceInfo is what the save of a space holds besides its map.
type spaceInfo struct {
	Bodies    []bodyInfo  `json:"bodies"`
	Joints    []jointInfo `json:"joints"`
	Walkers   int         `json:"walkers"`
	Balls     int         `json:"balls"`
	Sensors   int         `json:"sensors"`
	Particles int         `json:"particles"`
	Hash      string      `json:"hash"`
}

type bodyInfo struct {
	ID     string  `json:"id"`
	Tag    string  `json:"tag"`
	Pixels int     `json:"pixels"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Angle  float64 `json:"angle"`
	Asleep bool    `json:"asleep"`
}

type jointInfo struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	A    string `json:"a"`
	B    string `json:"b"`
}

// decimal gives an ID or a tag as a program prints it. It is text, since JSON readers round large numbers.
func decimal[T ~uint64](id T) string { return fmt.Sprint(uint64(id)) }

func count[K, V any](all iter.Seq2[K, V]) (n int) {
	for range all {
		n++
	}
	return n
}

// describeSpace returns nil for nil.
func describeSpace(s *engine.Space) *spaceInfo {
	if s == nil {
		return nil
	}
	info := &spaceInfo{
		Bodies: []bodyInfo{}, Joints: []jointInfo{}, Hash: fmt.Sprintf("%016x", s.Hash()),
		Walkers: count(s.Walkers()), Balls: count(s.Balls()), Sensors: count(s.Sensors()), Particles: s.ParticleCount(),
	}
	for id, b := range s.Bodies() {
		info.Bodies = append(info.Bodies, bodyInfo{decimal(id), decimal(b.Tag), b.Piece.Mask.Count(), b.Position.X, b.Position.Y, angleOf(b.Rotation), b.Asleep})
	}
	kinds := map[engine.JointKind]string{engine.Hinge: "hinge", engine.Weld: "weld", engine.Slider: "slider", engine.Link: "link", engine.Wheel: "wheel", engine.Drag: "drag"}
	for id, j := range s.Joints() {
		info.Joints = append(info.Joints, jointInfo{decimal(id), kinds[j.Kind], decimal(j.A), decimal(j.B)})
	}
	return info
}

func angleOf(r collide.Rotation) float64 { return math.Atan2(r.Axes()[0].Y, r.Axes()[0].X) }

func (s *spaceInfo) writeLines(w io.Writer) {
	asleep, pixels := 0, 0
	for _, b := range s.Bodies {
		if pixels += b.Pixels; b.Asleep {
			asleep++
		}
	}
	fmt.Fprintf(w, "bodies\t%d, of %s; %d asleep\n", len(s.Bodies), plural(pixels, "pixel"), asleep)
	fmt.Fprintf(w, "joints\t%d\nwalkers\t%d\nballs\t%d\nsensors\t%d\nparticles\t%d\n", len(s.Joints), s.Walkers, s.Balls, s.Sensors, s.Particles)
	fmt.Fprintf(w, "space hash\t%s\n", s.Hash)
}
