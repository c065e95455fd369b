package levelflags

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crater2d/crater/stock"
)

// useStock defines the stock materials, and has the level's colours choose among them.
func (f *Flags) useStock(value string) error {
	if value != "true" {
		return errors.New("it takes no value")
	}
	if f.Options.MatchColors {
		return nil
	}
	ready, own := stock.Terrain(), f.Options.Terrain.Materials
	for _, material := range slices.Sorted(maps.Keys(own)) {
		for number, s := range ready.Materials {
			if number == material || strings.EqualFold(s.Name, own[material].Name) {
				return fmt.Errorf("%s is already a material of your own: put --stock first", own[material].Name)
			}
		}
	}
	maps.Copy(ready.Materials, own)
	f.Options.Terrain.Materials, f.Options.Terrain.OpenEdges, f.Options.MatchColors = ready.Materials, ready.OpenEdges, true
	return nil
}
