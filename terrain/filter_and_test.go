package terrain_test

import (
	"testing"

	"github.com/crater2d/crater/terrain"
)

func TestAndSeesWhatBothFiltersSee(t *testing.T) {
	if got, want := terrain.Only(1, 70, 140, 255).And(terrain.Except(2, 70, 255)), terrain.Only(1, 140); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
