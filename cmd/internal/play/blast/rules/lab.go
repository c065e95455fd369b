// Package rules is the blast lab without its drawing: two copies of a level that
// take the same shots, one as plain discs and the other as two-radius blasts.
package rules

import (
	"errors"
	"image"
	"math/rand/v2"

	"github.com/crater2d/crater/bitmap"
	"github.com/crater2d/crater/terrain"
)

// The limits of the radii, in pixels.
const (
	MinRadius = 4
	MaxRadius = 120
	MaxOuter  = 160

	// SafeGap is the least difference between them that leaves no crumbs.
	SafeGap = 20
)

// A Step is one stage of the last blast.
type Step int

// The steps, in order. At Live the lab takes shots.
const (
	Live Step = iota
	Window
	Start
	Connected
	Kept
	Removed
	steps
)

// A Side is one copy of the level.
type Side struct {
	Map     *terrain.Map
	Crumbs  []bitmap.Piece
	Removed int              // pixels, by all the shots
	Change  terrain.Change   // by the last
	Before  terrain.Revision // from before the last

	undo *terrain.Snapshot // the same
}

// A Lab is the state of the experiment.
type Lab struct {
	Disc, TwoRadii Side
	Radius, Outer  int
	Area           bool // of the two-radius blast; a plain disc always is
	Shots          int

	// Last is the last two-radius blast. While Step is not Live, TwoRadii.Map
	// is as it was before it.
	Last   terrain.Blast
	Stages terrain.Stages
	Step   Step

	fresh, after *terrain.Snapshot
	random       *rand.Rand
}

// New takes over a level. It clears away crumbs, so that all that are counted are the
// shots' doing, unless they are much of the level, as for a small sprite.
func New(level *terrain.Map, seed uint64) (*Lab, error) {
	inCrumbs := 0
	for _, crumb := range level.Crumbs(0) {
		inCrumbs += crumb.Area
	}
	if inCrumbs < level.Count(terrain.Filter{})/20 {
		if _, err := level.RemoveCrumbs(0); err != nil {
			return nil, err
		}
	}
	size, fresh := level.Bounds().Size(), level.Snapshot()
	radius := min(max(max(size.X, size.Y)/8*2, MinRadius), 30)
	l := &Lab{
		Disc: Side{Map: fresh.Map()}, TwoRadii: Side{Map: level},
		Radius: radius, Outer: radius + SafeGap, fresh: fresh, random: rand.New(rand.NewPCG(seed, 0)),
	}
	return l, l.Reset()
}

// Adjust adds to the radii, within their limits. The outer one moves with the inner.
func (l *Lab) Adjust(radius, outer int) {
	gap := l.Outer - l.Radius + outer
	l.Radius = min(max(l.Radius+radius, MinRadius), MaxRadius)
	l.Outer = min(l.Radius+max(gap, 0), MaxOuter)
}

// Reset mends both sides, and keeps the settings.
func (l *Lab) Reset() error {
	l.Shots, l.Step = 0, Live
	return errors.Join(l.Disc.restore(l.fresh), l.TwoRadii.restore(l.fresh))
}

// Fresh returns a lab that is as this one would be after Reset, and leaves this one as it is.
func (l *Lab) Fresh() (*Lab, error) {
	next := *l
	next.Disc, next.TwoRadii = Side{Map: l.fresh.Map()}, Side{Map: l.fresh.Map()}
	return &next, next.Reset()
}

func (s *Side) restore(to *terrain.Snapshot) error {
	*s = Side{Map: s.Map, Before: s.Map.Revision()}
	err := s.Map.Restore(to)
	s.Crumbs = s.Map.Crumbs(0)
	return err
}

// takeBack undoes the last shot.
func (s *Side) takeBack() error {
	removed := s.Removed - s.Change.Removed
	err := s.restore(s.undo)
	s.Removed = removed
	return err
}

// Revise fires the last shot again with the present settings, if its steps are
// showing, and stays on the same step.
func (l *Lab) Revise() error {
	step := l.Step
	if step == Live {
		return nil
	}
	l.Shots, l.Step = l.Shots-1, Live
	return errors.Join(l.Disc.takeBack(), l.TwoRadii.takeBack(), l.Fire(l.Last.Center), l.show(step))
}

// Result returns the level after the two-radius blasts, whichever step is showing. Do not edit it.
func (l *Lab) Result() *terrain.Map {
	if l.Step != Live {
		return l.after.Map()
	}
	return l.TwoRadii.Map
}

// A Miss is why a two-radius blast removed nothing.
type Miss int

// The reasons.
const (
	NoMiss Miss = iota
	OnlyAir
	OnlyRock
	RockNearest // in connected mode, though there is ground in reach
)

// Miss tells why the last two-radius blast removed nothing.
func (l *Lab) Miss() Miss {
	switch m, change := l.TwoRadii.Map, l.TwoRadii.Change; {
	case change.Removed > 0:
		return NoMiss
	case !change.HitRock:
		return OnlyAir
	case m.OverlapsShape(bitmap.Disc(l.Last.Center, l.Last.Radius), m.Destructible(0)):
		return RockNearest
	}
	return OnlyRock
}

// Fire shoots at both sides.
func (l *Lab) Fire(at image.Point) (err error) {
	if err := l.show(Live); err != nil {
		return err
	}
	l.Shots++
	l.Last = l.blastAt(at)
	if l.Stages, err = l.TwoRadii.Map.Stages(l.Last); err != nil {
		return err
	}
	disc := terrain.Blast{Center: at, Radius: l.Radius, Outer: l.Radius, Area: true, Debris: true}
	err = errors.Join(l.Disc.blast(disc), l.TwoRadii.blast(l.Last))
	l.after = l.TwoRadii.Map.Snapshot()
	return err
}

func (l *Lab) blastAt(at image.Point) terrain.Blast {
	return terrain.Blast{Center: at, Radius: l.Radius, Outer: l.Outer, Area: l.Area, Debris: true}
}

func (s *Side) blast(b terrain.Blast) (err error) {
	s.Before, s.undo = s.Map.Revision(), s.Map.Snapshot()
	if s.Change, err = s.Map.Blast(b); s.Change.Removed > 0 {
		s.Removed += s.Change.Removed
		s.Crumbs = s.Map.Crumbs(0)
	}
	return err
}

// Next shows the next step of the last blast, and after them all goes back to
// Live. Before the first shot it does nothing.
func (l *Lab) Next() error {
	if l.Shots == 0 {
		return nil
	}
	return l.show((l.Step + 1) % steps)
}

func (l *Lab) show(step Step) error {
	was := l.Step
	switch l.Step = step; {
	case was == Live && step != Live:
		return l.TwoRadii.Map.Restore(l.TwoRadii.undo)
	case was != Live && step == Live:
		return l.TwoRadii.Map.Restore(l.after)
	}
	return nil
}

// Aim returns a random pixel inside r that is the top of some ground, or failing
// that r's middle.
func (l *Lab) Aim(r image.Rectangle) image.Point {
	m := l.TwoRadii.Map
	ground := m.Destructible(0)
	r = r.Intersect(m.Bounds())
	for try := 0; try < 2000 && !r.Empty(); try++ {
		p := r.Min.Add(image.Pt(l.random.IntN(r.Dx()), l.random.IntN(r.Dy())))
		for end := min(p.Y+40, r.Max.Y); p.Y < end; p.Y++ {
			if ground.Sees(m.Material(p.X, p.Y)) && !m.Solid(p.X, p.Y-1) {
				return p
			}
		}
	}
	return r.Min.Add(r.Max).Div(2)
}

// AimToTeach is Aim for a blast whose steps are worth watching: of many tries,
// the one that sweeps up the most crumbs.
func (l *Lab) AimToTeach(r image.Rectangle) image.Point {
	best, most := image.Point{}, -1
	for range 60 {
		at := l.Aim(r)
		if s, err := l.TwoRadii.Map.Stages(l.blastAt(at)); err == nil && s.Crumbs.Count() > most {
			best, most = at, s.Crumbs.Count()
		}
	}
	return best
}
