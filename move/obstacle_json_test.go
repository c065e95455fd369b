package move_test

import (
	"encoding/json"
	"fmt"
	"image"
	"testing"

	"github.com/crater2d/crater/move"
)

// landsOn drops a ball, a walker and a piece on an obstacle whose top is at y = 100.
func landsOn(t *testing.T, o move.Obstacle) (ball, walker, piece bool) {
	w := openAir(o)
	b, k := move.Ball{Position: vec(20, 70), Radius: 3}, move.Walker{Body: image.Rect(40, 70, 48, 86)}
	p := move.FallingPiece{Piece: block(t, image.Rect(60, 70, 68, 80))}
	for range 100 {
		b.Step(nil, w)
		k.Step(w, 0)
		p.Step(w)
	}
	return b.Position.Y < 100, k.Body.Max.Y == 100, p.Bounds().Max.Y == 100
}

// A door embeds an obstacle, and would lose its Name if that decoded itself.
type door struct {
	move.Obstacle
	Name string
}

func TestAnObstacleStoredWithSolidKeepsItsMeaning(t *testing.T) {
	const format = `{"Box":{"Min":{"X":0,"Y":100},"Max":{"X":100,"Y":110}},"Delta":{"X":0.5,"Y":0},` +
		`"Material":7,"Solid":%v,"OneWay":%v,"Tag":3,"Name":"gate"}`
	for _, solid := range []bool{false, true} {
		for _, oneWay := range []bool{false, true} {
			stored := fmt.Sprintf(format, solid, oneWay)
			var d door
			if err := json.Unmarshal([]byte(stored), &d); err != nil {
				t.Fatal(err)
			}
			if ball, walker, piece := landsOn(t, d.Obstacle); !ball || walker != (solid || oneWay) || piece != walker {
				t.Errorf("%s stops a ball: %v, a walker: %v, a piece: %v", stored, ball, walker, piece)
			}
			if again, err := json.Marshal(d); err != nil || string(again) != stored {
				t.Errorf("%s is stored again as %s, %v", stored, again, err)
			}
		}
	}
}

func TestAnObstacleStopsItsTargetsAndSurvivesJSON(t *testing.T) {
	for _, stops := range []move.Targets{move.Everything, move.BallsOnly} {
		for _, oneWay := range []bool{false, true} {
			o := move.Obstacle{Box: xywh(0, 100, 100, 10), Stops: stops, OneWay: oneWay}
			if ball, walker, piece := landsOn(t, o); !ball || walker != (stops == move.Everything) || piece != walker {
				t.Errorf("%+v stops a ball: %v, a walker: %v, a piece: %v", o, ball, walker, piece)
			}
			stored, err := json.Marshal(door{o, "gate"})
			if err != nil {
				t.Fatal(err)
			}
			got := door{Obstacle: move.Obstacle{Stops: move.BallsOnly}}
			if err := json.Unmarshal(stored, &got); err != nil || got != (door{o, "gate"}) {
				t.Errorf("%s opens as %+v, %v", stored, got, err)
			}
		}
	}
}

func TestUnknownTargetsAreRefused(t *testing.T) {
	if stored, err := json.Marshal(move.Obstacle{Stops: 9}); err == nil {
		t.Errorf("stored as %s", stored)
	}
	var o move.Obstacle
	if err := json.Unmarshal([]byte(`{"Solid":"ropes"}`), &o); err == nil {
		t.Errorf("opened as %+v", o)
	}
}
