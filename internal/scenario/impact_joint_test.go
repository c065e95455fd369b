package scenario

import (
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

func TestAJointThatABlowBothOverloadsAndShattersBreaksOnce(t *testing.T) {
	destroyed := 0
	for i := range 40 {
		s := crater.NewSpace(scenes.Glassworks(200, 120, scenes.Glass), scenes.BrittleOptions())
		pane, shot := scenes.Block(4, 40), scenes.Block(8, 8)
		pane.Materials, shot.Materials = []terrain.Material{scenes.Glass}, []terrain.Material{scenes.Steel}
		id := scenes.Must(s.Add(crater.Body{Piece: pane, Position: collide.Vec{X: 100, Y: 50}}))
		scenes.Must(s.Join(crater.Joint{Kind: crater.Weld, B: id, AtB: collide.Vec{X: 98.5, Y: float64(40 + i/2)}, BreakAt: 200}))
		scenes.Must(s.Add(crater.Body{Piece: shot, Position: collide.Vec{X: 70, Y: 50}, Velocity: collide.Vec{X: float64(9 + 6*(i%2))}}))
		var broken []crater.Break
		for range 10 {
			s.Step()
			broken = append(broken, s.LastStep().Broken...)
		}
		if len(broken) != 1 {
			t.Fatalf("shot %d broke %+v", i, broken)
		}
		if broken[0].Cause == crater.AnchorDestroyed {
			destroyed++
		}
	}
	if destroyed == 0 {
		t.Error("no shot destroyed the anchor")
	}
}
