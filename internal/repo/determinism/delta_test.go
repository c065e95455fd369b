package determinism

import (
	"hash/fnv"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/terrain"
)

// goldenDelta has floats in it. A release may change it, for all platforms alike.
const goldenDelta = 0xd0f7fa85b3c626cd

func TestASpacesDeltasAreTheSameOnEveryPlatform(t *testing.T) {
	match := scenes.NewMatch(crater.NewSpace(scenes.Arena(terrain.Options{}), scenes.MatchOptions()), 1)
	sent, sum := match.Space.Snapshot(), fnv.New64a()
	client := sent.Space()
	for range 80 {
		for range 3 {
			match.Step()
		}
		now := match.Space.Snapshot()
		delta := scenes.Must(crater.Delta(sent, now, nil))
		if err := client.ApplyDelta(delta, nil); err != nil {
			t.Fatal(err)
		}
		sent = now
		scenes.Must(sum.Write(delta))
	}
	if hash := sum.Sum64() ^ client.Hash(); hash != goldenDelta || client.Len() == 0 {
		t.Errorf("the hash is %#x, with %d bodies", hash, client.Len())
	}
}
