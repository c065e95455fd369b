package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/crater2d/crater/collide"
)

func init() {
	register(section{order: 40, name: "broadphase", title: "Broad phase: moving boxes, mean time of a frame", run: broadPhase})
}

// A broadPeer is another library's broad phase. It numbers boxes by their place.
type broadPeer interface {
	Pairs([]collide.Box) [][2]int32
	QueryEach([]collide.Box) [][2]int32
	Raycast(rays [][2]collide.Vec, fractions []float64)
	Close()
}

// newBroadPeer is nil without cgo.
var newBroadPeer func([]collide.Box) broadPeer

// A swarmPlan describes boxes of sizes 8 to 32 that fly up to 2 pixels a frame each
// way, in square arenas sized for about 1.4 pairs a box.
type swarmPlan struct {
	boxes     int
	huge      bool // one box in a hundred is 128 to 512 wide and high
	arenas    int  // a square number; 0 for one
	queryEach bool // update and query box by box, rather than list the pairs
}

type swarm struct {
	boxes, arenas []collide.Box // by box
	speeds        []collide.Vec
}

// swarm lays the arenas out spacing apart. Every number is a multiple of 1/1024, so
// the same boxes overlap whatever the spacing.
func (p swarmPlan) swarm(spacing float64) *swarm {
	random := rand.New(rand.NewPCG(1, 2))
	vec := func(low, high float64) collide.Vec {
		number := func() float64 { return math.Round((low+(high-low)*random.Float64())*1024) / 1024 }
		return collide.Vec{X: number(), Y: number()}
	}
	across := int(math.Sqrt(float64(max(p.arenas, 1))))
	side := math.Round(40 * math.Sqrt(float64(p.boxes)/2.8) / float64(across))
	s := new(swarm)
	for i := range p.boxes {
		corner := collide.Vec{X: float64(random.IntN(across)), Y: float64(random.IntN(across))}.Scale(spacing)
		half := vec(4, 16)
		if p.huge && i%100 == 0 {
			half = half.Scale(16)
		}
		s.arenas = append(s.arenas, collide.BoxFromSize(corner, collide.Vec{X: side, Y: side}))
		s.boxes = append(s.boxes, collide.BoxFromCenter(corner.Add(vec(0, side)), half))
		s.speeds = append(s.speeds, vec(-2, 2))
	}
	return s
}

func (s *swarm) step() {
	for i, b := range s.boxes {
		center, arena, speed := b.Center().Add(s.speeds[i]), s.arenas[i], &s.speeds[i]
		if center.X < arena.Min.X || center.X > arena.Max.X {
			speed.X = -speed.X
		}
		if center.Y < arena.Min.Y || center.Y > arena.Max.Y {
			speed.Y = -speed.Y
		}
		s.boxes[i] = b.Translate(*speed)
	}
}

// A swarmRun is a broad phase at work on its own copy of a swarm.
type swarmRun struct {
	swarm  *swarm
	frame  func()
	result func() [][2]int32 // of the last frame, sorted
	spent  time.Duration
	frames int
}

// play times frames, leaving out the moving of the swarm itself.
func (r *swarmRun) play(frames int) {
	for range frames {
		r.swarm.step()
		start := time.Now()
		r.frame()
		r.spent += time.Since(start)
	}
	r.frames += frames
}

func (r *swarmRun) mean() float64 { return float64(r.spent) / float64(r.frames) }

func (p swarmPlan) crater() *swarmRun {
	s := p.swarm(1e8)
	index, ids := indexOf(s.boxes)
	var near []collide.ID
	var pairs [][2]collide.ID
	frame := func() {
		for i, id := range ids {
			index.Update(id, s.boxes[i])
		}
		pairs = index.AppendPairs(pairs[:0])
	}
	if p.queryEach {
		frame = func() {
			pairs = pairs[:0]
			for i, id := range ids {
				index.Update(id, s.boxes[i])
				near = index.AppendOverlapping(near[:0], s.boxes[i], nil)
				for _, other := range near {
					pairs = append(pairs, [2]collide.ID{id, other})
				}
			}
		}
	}
	return &swarmRun{swarm: s, frame: frame, result: func() [][2]int32 {
		numbers := make([][2]int32, len(pairs))
		for i, pair := range pairs {
			_, numbers[i][0], _ = index.Get(pair[0])
			_, numbers[i][1], _ = index.Get(pair[1])
		}
		return numbers
	}}
}

// peer keeps the arenas close, since Box2D's 32-bit floats cannot hold them at 10⁸.
func (p swarmPlan) peer() (run *swarmRun, done func()) {
	s := p.swarm(4096)
	peer := newBroadPeer(s.boxes)
	work := peer.Pairs
	if p.queryEach {
		work = peer.QueryEach
	}
	var pairs [][2]int32
	return &swarmRun{swarm: s, frame: func() { pairs = work(s.boxes) }, result: func() [][2]int32 {
		slices.SortFunc(pairs, func(a, b [2]int32) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
		return pairs
	}}, peer.Close
}

// race plays the swarm on Crater and the peer by turns, checking after each turn that
// they found the same. Trees work in bursts, so it returns means, not medians; the
// peer's is 0 if there is none.
func (p swarmPlan) race(budget time.Duration, turn int) (mine, theirs float64, found int, err error) {
	runs := []*swarmRun{p.crater()}
	if newBroadPeer != nil {
		peer, done := p.peer()
		defer done()
		runs = append(runs, peer)
	}
	err = playByTurns(runs, budget, turn, func() error {
		result := runs[0].result()
		if found = len(result); len(runs) > 1 && !slices.Equal(result, runs[1].result()) {
			return fmt.Errorf("%+v: Crater and Box2D differ in frame %d", p, runs[0].frames)
		}
		return nil
	})
	if len(runs) > 1 {
		theirs = runs[1].mean()
	}
	return runs[0].mean(), theirs, found, err
}

// playByTurns gives each run a turn to warm up, and then two or more that count.
func playByTurns(runs []*swarmRun, budget time.Duration, turn int, check func() error) error {
	for _, r := range runs {
		r.play(turn)
		r.spent, r.frames = 0, 0
	}
	runtime.GC()
	for began, n := time.Now(), 0; n < 2 || time.Since(began) < budget; n++ {
		for _, r := range runs {
			r.play(turn)
		}
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func broadPhase(t *table) error {
	const few, many = 10_000, 100_000
	t.header("Frame", "Boxes", "Found a box", "Crater", "Box2D 2.4", "Speed-up")
	for _, row := range []struct {
		name string
		plan swarmPlan
		turn int // frames
	}{
		{"update all, list pairs", swarmPlan{boxes: few}, 40},
		{"update all, list pairs", swarmPlan{boxes: many}, 10},
		{"the same, 1% huge", swarmPlan{boxes: few, huge: true}, 40},
		{"the same, 1% huge", swarmPlan{boxes: many, huge: true}, 10},
		{"update one, query one, for all", swarmPlan{boxes: few, queryEach: true}, 20},
		{"update one, query one, for all", swarmPlan{boxes: many, queryEach: true}, 3},
	} {
		mine, theirs, found, err := row.plan.race(t.budget, row.turn)
		if err != nil {
			return err
		}
		peer, speedUp := "–", "–"
		if theirs > 0 {
			peer, speedUp = duration(theirs), times(theirs, mine)
		}
		t.row(row.name, fmt.Sprint(row.plan.boxes), fmt.Sprintf("%.2f", float64(found)/float64(row.plan.boxes)), duration(mine), peer, speedUp)
	}

	names := []string{"10,000 boxes, even", "100,000 boxes, even", "10,000 in 9 clusters 10⁸ apart", "10,000 in 144 clusters 10⁸ apart"}
	var runs []*swarmRun
	for _, plan := range []swarmPlan{{boxes: few}, {boxes: many}, {boxes: few, arenas: 9}, {boxes: few, arenas: 144}} {
		runs = append(runs, plan.crater())
		if plan.arenas == 0 {
			continue // checked above
		}
		if _, _, _, err := plan.race(0, 5); err != nil {
			return err
		}
	}
	if err := playByTurns(runs, 3*t.budget, 20, func() error { return nil }); err != nil {
		return err
	}
	fmt.Fprintln(t.out)
	t.header("Update all, list pairs", "Crater", "Times the first row")
	for i, r := range runs {
		t.row(names[i], duration(r.mean()), times(r.mean(), runs[0].mean()))
	}
	return nil
}
