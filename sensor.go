package crater

import (
	"fmt"
	"iter"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/sim"
)

// A SensorID names a sensor of a space. It is never 0, and it goes stale when the sensor
// is removed. The same calls give the same IDs on every platform.
type SensorID uint64

// A Sensor is a region that reports the bodies, walkers and balls that enter and leave it, in
// [Space.LastStep]. It stops nothing. A thing is in it if they overlap; touching is not enough.
type Sensor struct {
	Shape collide.Shape // in the map's coordinates

	// Layers has a bit for each layer that it is in; 0 means 1. It misses a thing if
	// either has one of the other's layers in Ignore.
	Layers, Ignore uint32

	Tag uint64 // the game's own
}

// A Crossing is a thing that entered or left a sensor in a step.
type Crossing struct {
	Sensor SensorID
	Tag    uint64 // the sensor's
	Thing         // which is stale, if it left by being removed
}

func appendCrossings(dst []Crossing, list []sim.Crossing) []Crossing {
	for _, c := range list {
		dst = append(dst, Crossing{SensorID(c.Sensor), c.Tag, thingOf(c.Thing)})
	}
	return dst
}

// AddSensor adds a sensor. The next step reports what is already in it as having entered. It is
// an error if the Shape is not valid, reaches beyond ±2^24, or has over 4,096 corners or parts.
func (s *Space) AddSensor(sensor Sensor) (SensorID, error) {
	if err := sim.CheckSensor((*sim.Sensor)(&sensor)); err != nil {
		return 0, fmt.Errorf("crater: %w", err)
	}
	id, err := engineOf(s).AddSensor(sim.Sensor(sensor))
	return SensorID(id), err
}

// Sensors yields every sensor, in order of ID. The loop may change the space.
func (s *Space) Sensors() iter.Seq2[SensorID, Sensor] {
	return func(yield func(SensorID, Sensor) bool) { s.eachSensor(yield) }
}

func (s *Space) eachSensor(yield func(SensorID, Sensor) bool) {
	for id, sensor := range engineOf(s).Sensors() {
		if !yield(SensorID(id), Sensor(*sensor)) {
			return
		}
	}
}

// RemoveSensor takes a sensor out, and reports nothing of what was in it. It returns false for a stale ID.
func (s *Space) RemoveSensor(id SensorID) bool {
	if engineOf(s).Sensor(uint64(id)) == nil {
		return false
	}
	engineOf(s).RemoveSensor(uint64(id))
	return true
}

// AppendInside appends what was in a sensor when the latest step ended: the bodies, the
// walkers and then the balls, each in order of ID. For a stale ID it appends nothing.
func (s *Space) AppendInside(dst []Thing, id SensorID) []Thing {
	for thing := range engineOf(s).Inside(uint64(id)) {
		dst = append(dst, thingOf(thing))
	}
	return dst
}
