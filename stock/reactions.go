package stock

import (
	"github.com/crater2d/crater"
	"github.com/crater2d/crater/terrain"
)

const air = terrain.Air

// turns returns the reaction by which one material changes beside another, which stays as it is.
func turns(of, beside, into terrain.Material, chance float64) crater.Reaction {
	return crater.Reaction{Of: of, Beside: beside, Into: into, BesideInto: beside, Chance: chance}
}

func reactions() []crater.Reaction {
	list := []crater.Reaction{
		// Fuel burns only at its surface, so fire runs along it faster than it eats in, and water can reach it.
		turns(hotWood, air, BurningWood, 0.15),
		turns(hotWood, Fire, BurningWood, 0.15),
		turns(hotOil, air, BurningOil, 0.8),
		turns(hotOil, Fire, BurningOil, 0.8),

		turns(air, BurningWood, Fire, 0.42),
		turns(air, BurningOil, Fire, 0.8),
		turns(air, BurningGunpowder, Fire, 1),

		// Burning oil floats on water, and is not put out.
		turns(BurningWood, Water, wetCharcoal, 0.6),
		turns(hotWood, Water, wetCharcoal, 0.6),
		turns(BurningWood, wetCharcoal, wetCharcoal, 0.3),
		turns(hotWood, wetCharcoal, wetCharcoal, 0.3),
		turns(Water, BurningWood, Steam, 0.2),
		turns(Fire, Water, air, 0.8),
		turns(Water, Fire, Steam, 0.05),
		{Of: Lava, Beside: Water, Into: Slag, BesideInto: Steam, Chance: 0.2},
		turns(Steam, Ice, Water, 0.1),
	}
	for _, heat := range []struct {
		material terrain.Material
		strength float64
	}{{Fire, 0.5}, {BurningWood, 1}, {BurningOil, 1}, {BurningGunpowder, 1}, {Lava, 1}} {
		list = append(list,
			turns(Wood, heat.material, hotWood, 0.16*heat.strength),
			turns(Charcoal, heat.material, hotWood, 0.08*heat.strength),
			turns(Oil, heat.material, hotOil, 0.8*heat.strength),
			turns(Gunpowder, heat.material, BurningGunpowder, 0.9*heat.strength),
			turns(Ice, heat.material, Water, 0.04*heat.strength),
		)
	}
	// Stone that formed where the two liquids meet would hang there once they had gone.
	for _, m := range []terrain.Material{terrain.Ground, terrain.Rock, Dirt, Stone, Glass, Steel} {
		list = append(list, turns(Slag, m, Stone, 0.05))
	}
	// A pixel of acid eats three on average, and then goes up in smoke.
	for _, m := range []terrain.Material{terrain.Ground, Dirt, Stone, Wood, Steel, Ice, Sand, Gunpowder, hotWood, Charcoal, Slag} {
		chance := 0.02
		if m == Steel {
			chance = 0.004
		}
		list = append(list, turns(m, Acid, air, 2*chance), crater.Reaction{Of: m, Beside: Acid, Into: air, BesideInto: Smoke, Chance: chance})
	}
	return list
}

func decays() []crater.Decay {
	return []crater.Decay{
		{Of: Fire, Into: air, Chance: 0.064},
		{Of: Fire, Into: Smoke, Chance: 0.006},
		{Of: Smoke, Into: air, Chance: 0.011},
		{Of: Steam, Into: air, Chance: 0.006},

		{Of: hotWood, Into: Charcoal, Chance: 0.005},
		{Of: wetCharcoal, Into: Charcoal, Chance: 0.08},
		{Of: BurningWood, Into: air, Chance: 0.012},
		{Of: hotOil, Into: Oil, Chance: 0.02},
		{Of: BurningOil, Into: air, Chance: 0.03},
		{Of: BurningGunpowder, Into: Fire, Chance: 0.12},
		{Of: BurningGunpowder, Into: Smoke, Chance: 0.03},
	}
}
