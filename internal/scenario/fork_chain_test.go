package scenario

import (
	"fmt"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/stock"
)

// A fork looks only where its snapshot says that there is work. If a space is forked at
// every step, then whatever any snapshot leaves out is missed.
func TestAChainOfForksPlaysAsOneSpaceDoes(t *testing.T) {
	t.Parallel()
	type scene struct {
		name  string
		steps int
		build func() *crater.Space
	}
	all := []scene{
		{"yards", 60, func() *crater.Space { return scenes.Yards(3) }},
		{"bonfire", 40, func() *crater.Space { return scenes.Bonfire(36, stock.Options()) }},
		{"forest", 40, func() *crater.Space { return crater.NewSpace(scenes.Forest(512, 256, 1), stock.Options()) }},
	}
	for _, s := range all {
		t.Run(s.name, func(t *testing.T) {
			one := s.build()
			chain := one.Snapshot().Space()
			for step := range s.steps * *moreCases {
				if step%25 == 10 {
					stirYard(one, 1+step/25%3)
					stirYard(chain, 1+step/25%3)
				}
				chain = chain.Snapshot().Space()
				one.Step()
				if chain.Step(); chain.Hash() != one.Hash() {
					t.Fatalf("they differ after step %d", step)
				}
			}
		})
	}
}

func TestAChainOfForksPlaysAJunkyardAsOneSpaceDoes(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2 * *moreCases) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			one, chain := scenes.NewJunkyard(seed), scenes.NewJunkyard(seed)
			// With enough bodies, forks also share footprints.
			for i := range 40 * int(seed%2) {
				peg := crater.Body{Piece: scenes.Block(2, 2), Position: collide.Vec{X: float64(3 + 5*i), Y: float64(20 + i%4*26)}, Kinematic: true, Asleep: true}
				scenes.Must(one.Add(peg))
				scenes.Must(chain.Add(peg))
			}
			for step := range 150 {
				one.Play(1)
				if chain.Play(1); chain.Hash() != one.Hash() {
					t.Fatalf("they differ after step %d", step)
				}
				chain.Space = chain.Snapshot().Space()
			}
		})
	}
}
