package scenario

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
	"sync"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
)

func env(n string, d int) int { if v, err := strconv.Atoi(os.Getenv(n)); err == nil { return v }; return d }

func zzScene(t *testing.T, kind int, seed uint64) *crater.Space {
	switch kind {
	case 1: return chipsInCraters(t, seed, false, true)
	case 2: return chipsInCraters(t, seed, true, true)
	case 3: return chipsInCraters(t, seed, false, false)
	case 4: return walkersOnRocks(t, seed, 0)
	case 5: return walkersOnRocks(t, seed, 25)
	}
	s, random := chipsInCraters(t, seed, false, true), rand.New(rand.NewPCG(seed, 2))
	for i := range 12 {
		scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(0, 0, 8, 14).Add(image.Pt(8+15*i+random.IntN(6), 25))}))
	}
	for range 60 { stepGently(t, s, seed) }
	return s
}

func TestZZRest(t *testing.T) {
	var wg sync.WaitGroup
	for c := range 2 { wg.Go(func() {
	for seed := uint64(env("FROM", 0)+c); seed < uint64(env("N", 1500)); seed += 2 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
		s := zzScene(t, env("K", 0), seed)
		if !comesToRest(s, 2500) { if comesToRest(s, 20000) { fmt.Print("(", seed, ") ") } else { fmt.Print(seed, " ") } }
		})
	}})}
	wg.Wait()
	fmt.Println()
}

func TestZZOne(t *testing.T) {
	s := zzScene(t, env("K", 0), uint64(env("S", 0)))
	comesToRest(s, env("AT", 1500))
	os.Setenv("DBG", os.Getenv("D"))
	for i := range env("STEPS", 12) {
		for range env("EVERY", 1) { s.Step() }
		fmt.Print(i, ":")
		for id, b := range s.Bodies() {
			if !b.Asleep { fmt.Printf(" b%d(%d) %.3f %.3f v%.3f w%.3f|", id>>32, b.Piece.Area, b.Position, b.Rotation.Axes()[0].Y, b.Velocity, b.Spin) }
		}
		fmt.Println(s.LastStep().Crushed)
	}
}

func TestZZFast(t *testing.T) {
	seed := uint64(env("S", 0))
	s, random := chipsInCraters(t, seed, false, true), rand.New(rand.NewPCG(seed, 2))
	for i := range 12 {
		scenes.Must(s.AddWalker(move.Walker{Body: image.Rect(0, 0, 8, 14).Add(image.Pt(8+15*i+random.IntN(6), 25))}))
	}
	var snaps []*crater.Snapshot
	for step := range 2000 {
		snaps = append(snaps, s.Snapshot())
		s.Step()
		fast := false
		for _, w := range s.Walkers() { fast = fast || w.Velocity.Len() > 6 }
		for _, w := range s.Bodies() { fast = fast || w.Velocity.Len() > 6 }
		if fast {
			fmt.Println("step", step)
			s.Restore(snaps[step-env("BACK", 2)])
			os.Setenv("DBG", os.Getenv("D"))
			for range env("BACK", 2)+1 { s.Step(); fmt.Println("--") }
			return
		}
	}
}
