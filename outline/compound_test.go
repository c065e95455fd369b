package outline_test

import (
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/outline"
)

func TestACompoundCoversItsSpritesPixels(t *testing.T) {
	random, origin := rand.New(rand.NewPCG(1, 2)), collide.Vec{X: 6, Y: 11.5}
	for range 20 {
		sprite := bitmap.New(image.Rect(0, 0, 12, 12))
		for range random.IntN(300) {
			sprite.Set(random.IntN(12), random.IntN(12), true)
		}
		shape, err := outline.Compound(outline.ConvexParts(sprite, bitmap.Eight, 0), origin)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 14 * 14 {
			x, y := i%14-1, i/14-1
			pixel := collide.BoxFromRect(image.Rect(x, y, x+1, y+1)).Shape()
			if shape.Translate(origin).Overlaps(pixel) != sprite.Get(x, y) {
				t.Fatalf("pixel (%d, %d) of %v", x, y, shape)
			}
		}
	}
	if _, err := outline.Compound([]outline.Ring{{{}, {X: 4}, {X: 1, Y: 1}, {Y: 4}}}, origin); err == nil || !strings.Contains(err.Error(), "part 0") {
		t.Errorf("a concave part: %v", err)
	}
}
