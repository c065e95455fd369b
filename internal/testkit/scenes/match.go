package scenes

import (
	"image"
	"image/color"
	"math/rand/v2"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

// A Match is four players on 900 × 300, who walk, jump and each lob a shell every 100 steps: 144 blasts a minute.
type Match struct {
	Space   *crater.Space
	Players [4]crater.WalkerID
	Blasts  int

	// Reports, unless it is nil, hears of each blast and each step.
	Reports func(crater.Report)

	steps  int
	random *rand.Rand
}

// Arena returns the map of a [Match]: hills with dunes, and six towers with ledges, in art whose every pixel is mottled.
func Arena(o terrain.Options) *terrain.Map {
	const width, height = 900, 300
	wave := func(x, length, size int) int {
		return int(float64(size) * collide.NewRotation(float64(x) / float64(length)).Axes()[0].Y)
	}
	o.Materials = map[terrain.Material]terrain.Substance{Sand: {Phase: terrain.Powder, Color: color.NRGBA{222, 196, 130, 255}}}
	o.Style = terrain.Style{ScorchWidth: 3}
	var hills [width]int
	for x := range hills {
		hills[x] = 170 + wave(x, 60, 22) + wave(x, 19, 6)
	}
	o.MaterialAt = func(x, y int) terrain.Material {
		hill, tower := hills[x], x%150-75
		switch {
		case y >= height-8:
			return terrain.Rock
		case y >= hill || y >= 70 && tower >= -7 && tower < 7 || y >= 70 && y < 140 && y%35 < 7 && tower >= -26 && tower < 26:
			return terrain.Ground
		case y >= 180:
			return Sand
		}
		return terrain.Air
	}
	art, random := image.NewNRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(7, 7))
	for y := range height {
		for x := range width {
			if m, grain := o.MaterialAt(x, y), random.IntN(24); m == terrain.Ground || m == terrain.Rock {
				art.SetNRGBA(x, y, color.NRGBA{uint8(30 + y/8%2*50 + grain), uint8(90 + x/9 + grain), uint8(220 - y/3 + grain + random.IntN(6)), 255})
			}
		}
	}
	return Must(terrain.FromImage(art, &o))
}

// MatchOptions throw a fifth of each crater as debris, and turn pieces back into ground a second after they stop.
func MatchOptions() *crater.Options {
	return &crater.Options{Gravity: Gravity, SettleAfter: 60, Debris: crater.Debris{Share: 0.2}}
}

// NewMatch adds the players to a space on an [Arena].
func NewMatch(s *crater.Space, seed uint64) *Match {
	m := &Match{Space: s, random: rand.New(rand.NewPCG(seed, 2))}
	for i := range m.Players {
		m.Players[i] = Must(s.AddWalker(player(130 + 210*i)))
	}
	return m
}

func player(x int) move.Walker {
	return move.Walker{Body: image.Rect(x, 20, x+8, 34), StepUp: 4, StepDown: 4, AirControl: 0.1}
}

// Step plays one step.
func (m *Match) Step() {
	for i, id := range m.Players {
		m.steer(id, m.steps+25*i)
	}
	m.steps++
	m.Space.Step()
	r := m.Space.LastStep()
	m.tell(r)
	for _, hit := range r.BallHits {
		if m.Space.RemoveBall(hit.Ball) {
			m.blast(hit.Point)
		}
	}
	for _, spent := range r.Spent {
		m.blast(spent.Ball.Position)
	}
}

func (m *Match) tell(r crater.Report) {
	if m.Reports != nil {
		m.Reports(r)
	}
}

func (m *Match) blast(at collide.Vec) {
	m.Blasts++
	m.tell(Must(m.Space.Blast(terrain.Blast{Center: at.Pixel(), Radius: 18}, 4)))
}

func (m *Match) steer(id crater.WalkerID, time int) {
	s := m.Space
	w, _ := s.Walker(id)
	if !w.Body.Overlaps(s.Map().Bounds().Inset(-100)) {
		Must(0, s.SetWalker(id, player(100+m.random.IntN(700))))
		return
	}
	inwards := 1.0
	if m.random.IntN(900) < w.Body.Min.X {
		inwards = -1
	}
	if time%40 == 0 {
		Must(0, s.Walk(id, float64(inwards*1.2)*float64(min(m.random.IntN(4), 1))))
	}
	if m.random.IntN(120) == 0 || s.Stride(id).Blocked && time%20 == 0 {
		Must(s.Jump(id, collide.Vec{Y: -3.2}))
	}
	if time%100 == 0 {
		aim := collide.Vec{X: float64(inwards * (1.5 + float64(3*m.random.Float64()))), Y: -1 - float64(4*m.random.Float64())}
		Must(s.AddBall(crater.Ball{Ball: move.Ball{Position: w.Box().Center(), Velocity: aim, Radius: 2, StopOnHit: true}, Shooter: crater.Thing{Walker: id}, Fuse: 99}))
	}
}
