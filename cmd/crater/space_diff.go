package main

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	engine "github.com/crater2d/crater"
	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A thingDiff is a body, a joint, a walker, a ball or a sensor that differs between two spaces.
type thingDiff struct {
	Kind    string   `json:"kind"`
	ID      string   `json:"id"`
	Change  string   `json:"change"`            // removed, added or changed
	Details []string `json:"details,omitempty"` // of one that has changed
}

func (d thingDiff) String() string {
	if len(d.Details) > 0 {
		return fmt.Sprintf("%s %s: %s", d.Kind, d.ID, strings.Join(d.Details, "; "))
	}
	return fmt.Sprintf("%s %s: %s", d.Kind, d.ID, d.Change)
}

// compareSpaces adds what differs besides the maps. A level that is not a space, and so is nil, has nothing on it.
func (r *diffResult) compareSpaces(before, after *engine.Space) {
	if before == nil && after == nil {
		return
	}
	both := before != nil && after != nil
	m, _ := terrain.New(1, 1, nil) // which has nothing to refuse
	empty := engine.NewSpace(m, nil)
	before, after = cmp.Or(before, empty), cmp.Or(after, empty)
	r.Things = slices.Concat(
		compareThings("body", before.Bodies(), after.Bodies(), func(_ engine.ID, a, b engine.Body) []string { return compareBodies(a, b) }),
		compareThings("joint", before.Joints(), after.Joints(), func(_ engine.JointID, a, b engine.Joint) []string { return compareFields(a, b) }),
		compareThings("walker", before.Walkers(), after.Walkers(), func(id engine.WalkerID, a, b move.Walker) []string {
			return append(compareFields(a, b), compareRopes(before, after, engine.Thing{Walker: id})...)
		}),
		compareThings("ball", before.Balls(), after.Balls(), func(id engine.BallID, a, b engine.Ball) []string {
			return append(compareFields(a, b), compareRopes(before, after, engine.Thing{Ball: id})...)
		}),
		compareThings("sensor", before.Sensors(), after.Sensors(), func(_ engine.SensorID, a, b engine.Sensor) []string { return compareFields(a, b) }),
	)
	if !slices.EqualFunc(slices.Collect(before.Particles()), slices.Collect(after.Particles()), func(a, b engine.Particle) bool {
		return a.Position == b.Position && a.Velocity == b.Velocity && a.Material == b.Material
	}) {
		r.Notes = append(r.Notes, fmt.Sprintf("the particles differ: there were %d, and are %d", before.ParticleCount(), after.ParticleCount()))
	}
	r.Same = r.Same && len(r.Things)+len(r.Notes) == 0
	if both {
		r.Hashes = [2]string{fmt.Sprintf("%016x", before.Hash()), fmt.Sprintf("%016x", after.Hash())}
		if r.Same && r.Hashes[0] != r.Hashes[1] {
			r.Same, r.Notes = false, append(r.Notes, "the options differ, or what the spaces keep between steps, such as their contacts")
		}
	}
	r.tintBodies(before, after)
}

// compareThings returns those that differ, in order of ID.
func compareThings[K ~uint64, V any](kind string, before, after iter.Seq2[K, V], compare func(id K, a, b V) []string) (diffs []thingDiff) {
	old, now := maps.Collect(before), maps.Collect(after)
	ids := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(now))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		a, was := old[id]
		b, is := now[id]
		if !is {
			diffs = append(diffs, thingDiff{kind, decimal(id), "removed", nil})
		} else if !was {
			diffs = append(diffs, thingDiff{kind, decimal(id), "added", nil})
		} else if details := compare(id, a, b); len(details) > 0 {
			diffs = append(diffs, thingDiff{kind, decimal(id), "changed", details})
		}
	}
	return diffs
}

// compareFields names the fields of a struct that differ, as a program names them, and says how.
func compareFields[T engine.Body | engine.Joint | move.Walker | engine.Ball | engine.Sensor](a, b T) (details []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		old, now := reflect.ValueOf(a).FieldByIndex(field.Index).Interface(), reflect.ValueOf(b).FieldByIndex(field.Index).Interface()
		if field.Anonymous || reflect.DeepEqual(old, now) {
			continue
		}
		switch old := old.(type) {
		case collide.Vec:
			details = append(details, fmt.Sprintf("%s is off by %.3g", field.Name, now.(collide.Vec).Sub(old).Len()))
		case collide.Rotation:
			details = append(details, fmt.Sprintf("%s is off by %.3g", field.Name, math.Abs(angleOf(now.(collide.Rotation).Then(old.Inverse())))))
		case float64:
			details = append(details, fmt.Sprintf("%s is off by %.3g", field.Name, math.Abs(now.(float64)-old)))
		case bool, int, uint32, uint64, engine.ID, image.Rectangle:
			details = append(details, fmt.Sprintf("%s was %v and is %v", field.Name, old, now))
		default:
			details = append(details, field.Name+" differs")
		}
	}
	return details
}

func compareRopes(before, after *engine.Space, load engine.Thing) []string {
	if before.Rope(load) != after.Rope(load) {
		return []string{"its rope differs"}
	}
	return nil
}

func compareBodies(a, b engine.Body) (details []string) {
	var removed, changed, kept int
	for p := range a.Piece.Mask.Points() {
		switch now := b.Piece.Material(p.X, p.Y); now {
		case terrain.Air:
			removed++
		case a.Piece.Material(p.X, p.Y):
			kept++
		default:
			changed++
		}
	}
	if added := b.Piece.Mask.Count() - kept - changed; removed+added+changed > 0 {
		details = append(details, fmt.Sprintf("%s removed, %d added and %d of another material", plural(removed, "pixel"), added, changed))
		a.Center, a.Mass, a.Inertia = b.Center, b.Mass, b.Inertia // which follow from those
	}
	a.Piece = b.Piece
	return append(details, compareFields(a, b)...)
}

// tintBodies adds the bodies to the picture: where they are, or for those that are gone where they were.
func (r *diffResult) tintBodies(before, after *engine.Space) {
	tint := func(mask *bitmap.Mask, b engine.Body) {
		area := b.Bounds().Rect().Intersect(mask.Bounds())
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if p := b.ToPiece(collide.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}).Pixel(); b.Piece.Mask.Get(p.X, p.Y) {
					mask.Set(x, y, true)
				}
			}
		}
	}
	for id, old := range before.Bodies() {
		if _, exists := after.Body(id); !exists {
			tint(r.removed, old)
		}
	}
	for id, b := range after.Bodies() {
		switch old, existed := before.Body(id); {
		case !existed:
			tint(r.added, b)
		case len(compareBodies(old, b)) > 0:
			tint(r.changed, b)
		default:
			tint(r.kept, b)
		}
	}
}

// thingLines lists the first few. The JSON has them all.
func thingLines(things []thingDiff) (lines []string) {
	const most = 40
	for _, d := range things[:min(len(things), most)] {
		lines = append(lines, d.String())
	}
	if len(things) > most {
		lines = append(lines, fmt.Sprintf("and %d more, which --json lists", len(things)-most))
	}
	return lines
}
