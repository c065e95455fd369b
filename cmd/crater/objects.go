package main

import (
	"fmt"

	"github.com/crater2d/crater/level"
)

// objectInfo is an object in an editor's file, as info gives it in JSON.
type objectInfo struct {
	ID         string            `json:"id"`
	Name       string            `json:"name"`
	Class      string            `json:"class"`
	Layer      string            `json:"layer"`
	Shape      string            `json:"shape"`
	X          float64           `json:"x"`
	Y          float64           `json:"y"`
	Bounds     [4]float64        `json:"bounds"` // left, top, right and bottom
	Points     [][2]float64      `json:"points,omitempty"`
	Angle      float64           `json:"angle,omitempty"`
	Hidden     bool              `json:"hidden,omitempty"`
	Properties map[string]string `json:"properties,omitempty"`
}

func describeObjects(objects []level.Object) []objectInfo {
	var all []objectInfo
	for _, o := range objects {
		info := objectInfo{
			ID: o.ID, Name: o.Name, Class: o.Class, Layer: o.Layer, Shape: o.Shape, X: o.Position.X, Y: o.Position.Y,
			Bounds: [4]float64{o.Bounds.Min.X, o.Bounds.Min.Y, o.Bounds.Max.X, o.Bounds.Max.Y},
			Angle:  o.Angle, Hidden: o.Hidden, Properties: o.Properties,
		}
		for _, p := range o.Points {
			info.Points = append(info.Points, [2]float64{p.X, p.Y})
		}
		all = append(all, info)
	}
	return all
}

// objectsLine is info's line about objects, or nothing if there are none.
func objectsLine(objects []objectInfo) string {
	if len(objects) == 0 {
		return ""
	}
	return fmt.Sprintf("objects\t%d, which --json lists\n", len(objects))
}
