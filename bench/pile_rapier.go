//go:build js

package main

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"syscall/js"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// Rapier runs in the same process, if npm install has been run in rapier/.
func init() {
	if _, err := os.Stat("rapier/node_modules"); err == nil {
		pilePeer.name, pilePeer.build = "Rapier 0.21, voxels", rapierPile
	}
}

type rapierRock struct {
	Pixels []int
	Origin collide.Vec
	Angle  float64
}

func rapierPile(m *terrain.Map, rocks []crater.Body) (pileRun, error) {
	scene := struct {
		Gravity float64
		Ground  []int
		Rocks   []rapierRock
	}{Gravity: scenes.Gravity.Y, Ground: pixelList(m.Mask(m.Bounds(), terrain.Filter{}))}
	for _, b := range scenes.Fill(m, rocks, nil).Bodies() {
		axis := b.Rotation.Axes()[0]
		scene.Rocks = append(scene.Rocks, rapierRock{pixelList(b.Piece.Mask), b.ToMap(collide.Vec{}), math.Atan2(axis.Y, axis.X)})
	}
	text, err := json.Marshal(scene)
	path, pathErr := filepath.Abs("rapier/pile.js")
	if err := errors.Join(err, pathErr); err != nil {
		return pileRun{}, err
	}
	module := js.Global().Call("require", path)
	await(module.Get("ready"))
	world := module.Call("build", string(text))
	return pileRun{
		run: func(steps int) { world.Call("run", steps) },
		ys: func() (ys []float64) {
			for i := range rocks {
				ys = append(ys, world.Call("y", i).Float())
			}
			return ys
		},
		free: func() { world.Call("free") },
	}, nil
}

func pixelList(m *bitmap.Mask) (list []int) {
	for p := range m.Points() {
		list = append(list, p.X, p.Y)
	}
	return list
}

func await(promise js.Value) {
	done := make(chan struct{})
	then := js.FuncOf(func(js.Value, []js.Value) any { close(done); return nil })
	defer then.Release()
	promise.Call("then", then)
	<-done
}
