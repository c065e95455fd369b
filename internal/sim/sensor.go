package sim

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/base/coder"
	"github.com/crater2d/crater/internal/base/geom"
	"github.com/crater2d/crater/internal/base/mix"
	"github.com/crater2d/crater/internal/base/slotindex"
	"github.com/crater2d/crater/internal/physics/rigid"
)

// A SensorID names a sensor.
type SensorID = uint64

// A Sensor is a region that reports what enters and leaves it.
type Sensor struct {
	Shape          collide.Shape
	Layers, Ignore uint32
	Tag            uint64
}

// A kind is which field of a [Thing] is set.
type kind uint8

const (
	bodyKind kind = iota
	walkerKind
	ballKind
)

// A visit is a thing in a sensor.
type visit struct {
	kind   kind
	id     uint64
	sensor SensorID
}

// compareVisits keeps together the visits of each slot.
func compareVisits(a, b visit) int {
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.id, b.id), cmp.Compare(a.sensor, b.sensor))
}

func (v visit) thing() Thing {
	switch v.kind {
	case bodyKind:
		return Thing{Body: ID(v.id)}
	case walkerKind:
		return Thing{Walker: WalkerID(v.id)}
	}
	return Thing{Ball: v.id}
}

// hashOfVisits is a sum, so that it can follow a change of a few.
func hashOfVisits(visits []visit) (sum uint64) {
	for _, v := range visits {
		sum += mix.In(mix.In(mix.In(1, uint64(v.kind)), v.id), v.sensor)
	}
	return sum
}

// sensorState is the sensors, and what was in them when the latest step ended.
type sensorState struct {
	roster[Sensor]
	visits     []visit // in order
	visitsHash uint64  // the sum of theirs, or 0 until that is worked out
}

// sensors are that state, and what follows from it.
type sensors struct {
	sensorState
	shared bool // a snapshot has the same visits

	index slotindex.Index
	unsensed

	passed         []visit // what the walkers and the balls went into on their way
	found, through []visit // what one thing is in, and what it went right through
}

// unsensed is what has changed since the latest step. It only narrows the next one's search, so it is not state.
type unsensed struct {
	known   bool       // if not, anything may have
	changed []int32    // sensors' slots
	stirred [3][]int32 // things' slots, by kind
}

func (u *unsensed) copyFrom(from *unsensed) {
	u.known, u.changed = from.known, append(u.changed[:0], from.changed...)
	for k, slots := range from.stirred {
		u.stirred[k] = append(u.stirred[k][:0], slots...)
	}
}

// note hears that a thing has come, gone, moved or changed.
func (all *sensors) note(k kind, slot int32) {
	if all.count == 0 && len(all.visits) == 0 {
		return
	}
	list := &all.stirred[k]
	if len(*list) == cap(*list) { // between steps, one thing may be changed any number of times
		*list = sortedSet(*list)
		*list = slices.Grow(*list, len(*list))
	}
	*list = append(*list, slot)
}

func sortedSet(slots []int32) []int32 {
	slices.Sort(slots)
	return slices.Compact(slots)
}

// Sensor returns a sensor to read until the space next changes, or nil for a stale ID.
func (s *Space) Sensor(id SensorID) *Sensor { return s.sensors.get(id) }

// Sensors yields the sensors in order of ID. The loop may change the space.
func (s *Space) Sensors() iter.Seq2[SensorID, *Sensor] { return s.sensors.all() }

// Inside yields what was in a sensor when the latest step ended.
func (s *Space) Inside(id SensorID) iter.Seq[Thing] {
	return func(yield func(Thing) bool) {
		for _, v := range s.sensors.visits {
			if v.sensor == id && !yield(v.thing()) {
				return
			}
		}
	}
}

// longestShape is the most bytes in the text of a sensor's shape.
const longestShape = 1 << 20

// CheckSensor returns why a space cannot hold a sensor, or nil.
func CheckSensor(sensor *Sensor) error {
	const mostCorners = 1 << 12
	corners := 0
	for range sensor.Shape.Corners() {
		corners++
	}
	switch bounds := sensor.Shape.Bounds(); {
	case !sensor.Shape.Valid() || !geom.InRange(bounds.Min) || !geom.InRange(bounds.Max):
		return errors.New("the sensor's Shape is not valid, or reaches beyond ±2^24")
	case max(corners, sensor.Shape.Len()) > mostCorners:
		return fmt.Errorf("the sensor's Shape has over %d corners or parts", mostCorners)
	}
	return nil
}

// AddSensor adds a sensor that has passed [CheckSensor].
func (s *Space) AddSensor(sensor Sensor) (SensorID, error) {
	id, err := s.sensors.add(sensor, "sensors")
	if err == nil {
		s.sensors.touch(slotOf(id))
	}
	return id, err
}

// RemoveSensor takes a sensor out, and forgets what was in it.
func (s *Space) RemoveSensor(id SensorID) {
	all := &s.sensors
	all.remove(id)
	all.touch(slotOf(id))
	all.editVisits()
	all.visitsHash = 0
	all.visits = slices.DeleteFunc(all.visits, func(v visit) bool { return v.sensor == id })
}

func (all *sensors) touch(slot int32) { all.reindex(slot, all.table.At(slot)) }

// reindex follows a change of a slot.
func (all *sensors) reindex(slot int32, now *member[Sensor]) {
	if now.exists {
		all.index.Put(slot, now.value.Shape.Bounds())
	} else {
		all.index.Remove(slot)
	}
	if all.changed = append(all.changed, slot); len(all.changed) > 2*int(all.table.Slots()) {
		all.changed = sortedSet(all.changed)
	}
}

// editVisits comes before any change of them.
func (all *sensors) editVisits() {
	if all.shared {
		all.visits, all.shared = slices.Clone(all.visits), false
	}
}

func (all *sensors) share() sensorState {
	all.shared = true
	return sensorState{all.roster.share(), all.visits, all.visitsHash}
}

// restore returns how many of them differed.
func (all *sensors) restore(from *sensorState, unsensed *unsensed) (differing int) {
	all.roster.restore(&from.roster, func(slot int32, now *member[Sensor]) {
		differing++
		all.reindex(slot, now)
	})
	all.visits, all.visitsHash, all.shared = from.visits, from.visitsHash, true
	all.copyFrom(unsensed)
	return differing
}

func (all *sensors) hash(c *coder.Coder) {
	c.Word(all.roster.hash(func(sensor *Sensor) uint64 {
		var c coder.Coder
		sensor.code(&c)
		return c.Hash
	}))
	if all.visitsHash == 0 {
		all.visitsHash = hashOfVisits(all.visits)
	}
	c.Word(all.visitsHash)
}

// code takes the shape as its text, which is exact, padded with spaces to whole words.
func (sensor *Sensor) code(c *coder.Coder) {
	coder.Bits(c, &sensor.Layers)
	coder.Bits(c, &sensor.Ignore)
	coder.Bits(c, &sensor.Tag)
	if !c.Reading() {
		text, _ := sensor.Shape.MarshalText()
		codeWords(c, append(text, "       "[:-len(text)&7]...))
	} else if err := cmp.Or(sensor.Shape.UnmarshalText(readWords(c, longestShape/8)), CheckSensor(sensor)); err != nil {
		c.Fail(err.Error())
	}
}

func (all *sensors) codeVisits(c *coder.Coder) {
	for i := range c.Each(len(all.visits), rigid.MaxBodies<<10) {
		v := coder.Entry(&all.visits, i)
		coder.Int(c, &v.kind, bodyKind, ballKind)
		coder.Bits(c, &v.id)
		coder.Bits(c, &v.sensor)
		if c.Reading() && (all.get(v.sensor) == nil || uint32(v.id) == 0 || v.id>>32 >= rigid.MaxBodies || i > 0 && compareVisits(all.visits[i-1], *v) >= 0) {
			c.Fail("a sensor's visitor is unknown, or out of order")
		}
	}
}

// code writes or reads them all.
func (all *sensors) code(c *coder.Coder) {
	all.roster.code(c, (*Sensor).code)
	if all.codeVisits(c); c.Reading() {
		for id := range all.all() {
			all.touch(slotOf(id))
		}
	}
}
