package shell

import (
	"math"
	"slices"

	"github.com/crater2d/crater/cmd/internal/play"
	"github.com/crater2d/crater/collide"
)

// In ticks.
const (
	repeatDelay, repeatEvery = 20, 4
	pinchGrace               = 5 // for which a finger's press waits to see if a second follows
)

// A tracker turns readings into a game's input. A contact belongs to where it came
// down, the stage or the toolbars, and one whose start was not seen is ignored.
type tracker struct {
	held    play.Actions
	ignored play.Actions // held since before an interruption
	heldFor [64]int
	clicked play.Actions // the buttons on which a contact came down and has just lifted
	dropped bool         // an interruption has yet to be reported

	onBar   []barContact
	onStage []contact
	gesture gesture
	waited  int         // ticks, by a pending press
	finger  collide.Vec // where the lone contact last was, which a late press has not reported
	pointer play.Pointer
}

type barContact struct {
	contact
	first button // that it came down on
}

// A gesture is what the contacts on the stage are doing.
type gesture int

const (
	idle gesture = iota
	pending
	dragging
	pinching
)

// interrupt drops whatever is down, and ignores it until it is let go.
func (t *tracker) interrupt() {
	*t = tracker{ignored: ^play.Actions(0), dropped: true, pointer: t.pointer}
}

func (t *tracker) update(r reading, stage collide.Box, buttons []button) play.Input {
	if r.interrupted {
		t.interrupt()
		r = reading{held: r.held}
	}
	in := play.Input{Interrupted: t.dropped, Pointer: t.point(r, stage)}
	t.dropped, t.pointer = false, in.Pointer

	t.ignored &= r.held &^ r.fresh
	in.Held, in.Pressed = r.held&^t.ignored|r.fresh, r.fresh
	t.press(&in, r.contacts, stage, buttons)
	in.Released, in.Repeated, t.held = t.held&^in.Held, in.Pressed, in.Held
	for a := range play.Action(len(t.heldFor)) {
		if t.heldFor[a]++; !in.Held.Has(a) || in.Pressed.Has(a) {
			t.heldFor[a] = 0
		}
		if n := t.heldFor[a]; n >= repeatDelay && n%repeatEvery == 0 {
			in.Repeated = in.Repeated.With(a)
		}
	}
	return in
}

// follow returns where a contact is now, unless it has lifted.
func follow(old contact, contacts []contact) (contact, bool) {
	i := slices.IndexFunc(contacts, func(c contact) bool { return c.id == old.id && !c.fresh })
	if i < 0 {
		return old, false
	}
	return contacts[i], true
}

func buttonAt(p collide.Vec, buttons []button) *button {
	for _, b := range buttons {
		if b.Kind != play.HintControl && !b.Dim && b.box.Size().X > 0 && b.box.Contains(p) {
			return &b
		}
	}
	return nil
}

// press adds the buttons and sliders that contacts hold.
func (t *tracker) press(in *play.Input, contacts []contact, stage collide.Box, buttons []button) {
	t.clicked = 0
	var down []barContact
	for _, old := range t.onBar {
		if c, ok := follow(old.contact, contacts); ok {
			down = append(down, barContact{c, old.first})
		} else if b := buttonAt(old.at, buttons); b != nil && b.Action == old.first.Action {
			t.clicked = t.clicked.With(b.Action)
		}
	}
	for _, c := range contacts {
		if b := buttonAt(c.at, buttons); c.fresh && !stage.Contains(c.at) && b != nil {
			in.Pressed = in.Pressed.With(b.Action)
			down = append(down, barContact{c, *b})
		}
	}
	for _, c := range down {
		if c.first.Kind == play.SliderControl { // It keeps hold of a contact that strays.
			in.Held, in.Slider = in.Held.With(c.first.Action), c.first.valueAt(c.at)
		} else if b := buttonAt(c.at, buttons); b != nil && b.Kind == play.ButtonControl {
			in.Held = in.Held.With(b.Action)
		}
	}
	t.onBar = down
}

// point follows the contacts on the stage.
func (t *tracker) point(r reading, stage collide.Box) play.Pointer {
	was, before := t.pointer, t.onStage
	p := play.Pointer{At: was.At, From: was.From, Touch: was.Touch, Away: was.Away, Pan: r.pan, Wheel: r.wheel, Cancelled: t.dropped && was.Held}
	if r.hover != nil {
		if p.Away = !stage.Contains(*r.hover) && (!was.Held || was.Touch); !p.Away {
			p.At, p.Touch = *r.hover, false
		}
	}
	t.onStage = nil
	for _, old := range before {
		if c, ok := follow(old, r.contacts); ok {
			t.onStage = append(t.onStage, c)
		}
	}
	stayed := len(t.onStage)
	for _, c := range r.contacts {
		if c.fresh && stage.Contains(c.at) {
			t.onStage = append(t.onStage, c)
		}
	}
	p.Away = p.Away && len(t.onStage) == 0
	if t.gesture == pinching && stayed == 0 {
		t.gesture = idle
	}

	switch now := t.onStage; {
	case len(now) > 1, t.gesture == pinching:
		p.Cancelled, p.Touch, t.gesture = p.Cancelled || t.gesture == dragging, true, pinching
		if stayed == len(before) && stayed > 1 {
			pinch(&p, before, now)
		}
		return p
	case t.gesture == dragging && stayed == 0:
		p.Released, t.gesture = true, idle
	case t.gesture == dragging:
		p.At, p.Held = now[0].at, true
	case t.gesture == idle && len(now) == 1:
		p.From, p.Touch, t.gesture, t.waited = now[0].at, now[0].id != mouse, pending, 0
	}
	if t.gesture == pending {
		if t.waited++; !p.Touch || t.waited > pinchGrace || len(t.onStage) == 0 {
			p.At, p.Held, p.Pressed, t.gesture = p.From, true, true, dragging
		}
	}
	if p.Released && p.Touch {
		p.At = t.finger
	}
	if len(t.onStage) == 1 {
		t.finger = t.onStage[0].at
	}
	p.Moved = p.At != was.At
	return p
}

// pinch sets how the first two fingers have moved.
func pinch(p *play.Pointer, before, now []contact) {
	middle := func(c []contact) collide.Vec { return c[0].at.Add(c[1].at).Scale(0.5) }
	spread := func(c []contact) float64 { return max(c[0].at.Sub(c[1].at).Len(), 1) }
	p.At, p.Pan, p.Pinch = middle(now), middle(now).Sub(middle(before)), math.Log2(spread(now)/spread(before))
}
