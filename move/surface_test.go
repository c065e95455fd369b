package move_test

import (
	"encoding/json"
	"testing"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// meetSurface returns the velocity with which a ball leaves a floor, and a walker's speed after a step on it.
func meetSurface(t *testing.T, s move.Surface) (ball collide.Vec, walker float64) {
	w := worldWhere(t, 0, thinFloor)
	w.Surfaces = map[terrain.Material]move.Surface{terrain.Ground: s}
	b := move.Ball{Position: vec(50, 95), Velocity: vec(10, 8), Radius: 1, Bounce: 0.5, Friction: 0.25}
	b.Step(nil, w)

	w.Gravity = vec(0, 0.15)
	k := walkerAt(50, 92)
	k.Grip = 0.5
	walkFor(&k, w, 0, 5)
	k.Step(w, 2)
	return b.Velocity, k.Velocity.X
}

func TestAScaleThatIsLeftOutChangesNothing(t *testing.T) {
	// A rink embeds a surface, and would lose its Name if that decoded itself.
	type rink struct {
		move.Surface
		Name string
	}
	for _, c := range []struct {
		surface move.Surface
		stored  string // the rows with only numbers are as the first release stored them
		ball    collide.Vec
		walker  float64
	}{
		{move.Surface{}, `"BounceScale":"unchanged","FrictionScale":"unchanged"`, vec(7, -4), 0.5},
		{move.Surface{BounceScale: 2}, `"BounceScale":2,"FrictionScale":"unchanged"`, vec(6, -8), 0.5},
		{move.Surface{FrictionScale: 0.5}, `"BounceScale":"unchanged","FrictionScale":0.5`, vec(8.5, -4), 0.25},
		{move.Surface{BounceScale: 1, FrictionScale: 1}, `"BounceScale":1,"FrictionScale":1`, vec(7, -4), 0.5},
		{move.Surface{BounceScale: 1, FrictionScale: move.None}, `"BounceScale":1,"FrictionScale":0`, vec(10, -4), 0},
		{move.Surface{BounceScale: move.None, FrictionScale: 2}, `"BounceScale":0,"FrictionScale":2`, vec(6, 0), 1},
		{move.Surface{BounceScale: -3, FrictionScale: -0.5}, `"BounceScale":-3,"FrictionScale":-0.5`, vec(10, 0), 0},
	} {
		if ball, walker := meetSurface(t, c.surface); ball != c.ball || walker != c.walker {
			t.Errorf("%+v leaves a ball %v and a walker %v, want %v and %v", c.surface, ball, walker, c.ball, c.walker)
		}
		want, stored := rink{c.surface, "pond"}, "{"+c.stored+`,"Name":"pond"}`
		if text, err := json.Marshal(want); err != nil || string(text) != stored {
			t.Errorf("%+v is stored as %s, %v", c.surface, text, err)
		}
		got := rink{Surface: move.Surface{BounceScale: 9, FrictionScale: 9}}
		if err := json.Unmarshal([]byte(stored), &got); err != nil || got != want {
			t.Errorf("%s opens as %+v, %v", stored, got, err)
		}
	}
}

func TestAScaleKeepsItsValueAfterNullOrAnError(t *testing.T) {
	for text, valid := range map[string]bool{"null": true, `"icy"`: false, "true": false, "1e999": false} {
		s := move.Scale(3)
		if err := json.Unmarshal([]byte(text), &s); (err == nil) != valid || s != 3 {
			t.Errorf("%s gives %v, %v", text, s, err)
		}
	}
}
