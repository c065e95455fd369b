package rules

import (
	"image"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/terrain"
)

// A Tool is a way to touch the world.
type Tool uint8

// The tools.
const (
	None Tool = iota
	Blast
	Slice
	Build
	Pin
	Rope
	Pour
	Ignite
	DropCrate
	DropCar
	Drag
)

// A Size is how large a tool works. The zero value is medium.
type Size int

// The sizes.
const (
	Small Size = iota - 1
	Medium
	Large
	Huge
)

// Reach returns how far, in pixels, a tool works on each side of the pointer. A car's is its wheels' radius.
func (t Tool) Reach(s Size) int {
	return [...][4]int{
		Blast: {11, 20, 36, 72}, Slice: {1, 2, 5, 10}, Build: {2, 4, 8, 16},
		Pour: {4, 8, 15, 30}, Ignite: {4, 8, 15, 30}, DropCrate: {6, 10, 17, 36}, DropCar: {5, 7, 11, 20}, Drag: {},
	}[t][s-Small]
}

// A Hand is the pointer in one tick, in the map's coordinates. The zero value does nothing.
type Hand struct {
	Tool     Tool
	Size     Size
	Material terrain.Material // to pour
	At, From collide.Vec      // From is where the drag started
	Throttle int              // −1 drives left, and 1 right

	// A drag is Pressed, then Held, and then Released unless it is cancelled. Clicked
	// comes with the press of a mouse, and with the release of a finger.
	Pressed, Held, Released, Clicked bool
}

// A grip is a point of a body that the hand holds. The zero value holds nothing.
type grip struct {
	body  crater.ID
	point collide.Vec // in the body's piece
}

// Grip returns the point of a body that the hand holds, if it holds one.
func (w *World) Grip() (at collide.Vec, ok bool) {
	b, ok := w.Space.Body(w.grip.body)
	return b.ToMap(w.grip.point), ok
}

// strokeOf follows the hand, and returns what it does in this tick.
func (w *World) strokeOf(h Hand) Stroke {
	if h.Pressed && (h.Tool == Drag || h.Tool == DropCrate || h.Tool == DropCar) {
		w.grip = w.gripAt(h.At, h.Tool)
	}
	held := w.grip
	if !h.Held {
		w.grip = grip{}
	}
	s := Stroke{Tool: h.Tool, Size: h.Size, Material: h.Material, From: h.From, To: h.At, seed: w.ticks}
	switch {
	case held.body != 0 && h.Held:
		s.Tool, s.grip = Drag, held
	case held.body != 0:
		return Stroke{}
	case h.Tool == Blast && h.Clicked:
	case h.Tool == Slice && h.Released && h.At.Sub(h.From).Len() >= leastDrag:
	case h.Tool == Build && h.Released:
	case (h.Tool == Pour || h.Tool == Ignite) && (h.Held || h.Clicked):
	case h.Tool == Pin && h.Clicked, h.Tool == Rope && h.Released:
		if _, ok := s.joint(w.Space); !ok {
			return Stroke{}
		}
	case (h.Tool == DropCrate || h.Tool == DropCar) && h.Clicked:
		var ok bool
		if s.To, ok = w.roomFor(h.Footprint()); !ok {
			return Stroke{}
		}
	default:
		return Stroke{}
	}
	return s
}

// gripAt takes hold of the body at a point. To drag, one that is close will do.
func (w *World) gripAt(at collide.Vec, t Tool) grip {
	for _, slack := range []float64{0.5, 3, 6} {
		for _, id := range w.Space.AppendOverlapping(nil, collide.Circle{Center: at, Radius: slack}.Shape(), crater.Filter{}) {
			if b, ok := w.Space.Body(id); ok {
				return grip{id, b.ToPiece(at)}
			}
		}
		if t != Drag {
			break
		}
	}
	return grip{}
}

// Footprint returns the box of the crate or the car that the hand would drop.
func (h Hand) Footprint() collide.Box {
	reach := h.Tool.Reach(h.Size)
	if h.Tool == DropCar {
		return collide.BoxFromCenter(h.At, carSize(reach))
	}
	return collide.BoxFromRect(square(h.At, reach))
}

// roomFor returns the middle of the nearest place where a box is clear of the ground.
func (w *World) roomFor(box collide.Box) (collide.Vec, bool) {
	push, ok := w.Space.Map().FreeBox(box, 2*box.Size().X, terrain.Filter{})
	return box.Center().Add(push), ok
}

func square(center collide.Vec, reach int) image.Rectangle {
	return image.Rectangle{Min: center.Pixel(), Max: center.Pixel()}.Inset(-reach)
}
