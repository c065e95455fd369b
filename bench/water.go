package main

import "github.com/crater2d/crater/internal/testkit/scenes"

func init() { register(section{53, "water", "Liquid in a space", benchWater}) }

func benchWater(t *table) error {
	t.header("Scene", "Mean step", "Worst step", "Mean, in pile steps", "Worst, in pile steps")
	for _, scene := range scenes.WaterScenes() {
		cost := t.timeSteps(scene.Steps, func() func() { return scene.Build().Step })
		t.row(scene.Name, duration(cost.mean), duration(cost.worst), times(cost.mean, cost.pile), times(cost.worst, cost.pile))
	}
	return nil
}
