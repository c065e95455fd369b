package sandbox

import (
	"github.com/crater2d/crater/cmd/internal/play/sandbox/rules"
	"github.com/crater2d/crater/stock"
	"github.com/crater2d/crater/terrain"
)

// A choice is a tool as the player picks it. Saves hold its name. Its hint shows until it has been used.
type choice struct {
	name                 string
	tool                 rules.Tool
	material             terrain.Material
	mouseHint, touchHint string
}

// A shelf is a button of the palette. One with several choices opens a tray of them.
type shelf struct {
	name    string
	choices []choice
}

var shelves = [...]shelf{
	{"Blast", []choice{{"Blast", rules.Blast, 0, "Click to blast. The wheel zooms.", "Tap to blast. Two fingers pan and zoom."}}},
	{"Slice", []choice{dragged("Slice", rules.Slice, "Drag a line to cut along it.")}},
	{"Build", []choice{
		dragged("Beam", rules.Build, "Drag out a beam. The ground holds it."),
		{"Pin", rules.Pin, 0, "Click a loose thing, or where two meet.", "Tap a loose thing, or where two meet."},
		dragged("Rope", rules.Rope, "Drag from a loose thing to anywhere."),
	}},
	{"Pour", []choice{
		poured("Sand", stock.Sand), poured("Water", stock.Water), poured("Oil", stock.Oil), poured("Lava", stock.Lava),
		poured("Acid", stock.Acid), poured("Powder", stock.Gunpowder), poured("Smoke", stock.Smoke), poured("Steam", stock.Steam),
		poured("Dirt", stock.Dirt), poured("Stone", stock.Stone), poured("Wood", stock.Wood), poured("Glass", stock.Glass),
		poured("Steel", stock.Steel), poured("Ice", stock.Ice),
	}},
	{"Fire", []choice{{"Fire", rules.Ignite, 0, "Hold the button on wood or oil.", "Touch and hold on wood or oil."}}},
	{"Drop", []choice{
		{"Crate", rules.DropCrate, 0, "Click to drop a crate.", "Tap to drop a crate."},
		{"Car", rules.DropCar, 0, "Click to drop a car. A and D drive it.", "Tap to drop a car."},
	}},
	{"Drag", []choice{dragged("Drag", rules.Drag, "Drag anything loose, and throw it.")}},
}

func dragged(name string, tool rules.Tool, hint string) choice {
	return choice{name, tool, 0, hint, hint}
}

func poured(name string, m terrain.Material) choice {
	return choice{name, rules.Pour, m, "Hold the button to pour.", "Touch and hold to pour."}
}

// A kit is what the player has picked. The zero value is a medium blast.
type kit struct {
	shelf int
	picks [len(shelves)]int // each shelf's choice
	size  rules.Size
}

func (k *kit) choice() choice { return shelves[k.shelf].choices[k.picks[k.shelf]] }

// take picks the first choice that matches, if any does.
func (k *kit) take(matches func(shelf, choice) bool) {
	for i, s := range shelves {
		for j, c := range s.choices {
			if matches(s, c) {
				k.shelf, k.picks[i] = i, j
				return
			}
		}
	}
}
