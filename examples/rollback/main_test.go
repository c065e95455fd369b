package main

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/crater2d/crater"
	"github.com/crater2d/crater/collide"
	"github.com/crater2d/crater/internal/testkit/scenes"
	"github.com/crater2d/crater/move"
	"github.com/crater2d/crater/terrain"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryoneEndsWithTheSameHash(t *testing.T) {
	var out strings.Builder
	check(t, run(&out))
	var hashes [3]uint64
	var rollbacks [2]int
	_, err := fmt.Sscanf(out.String(), "server %x\nplayer 0 %x after %d rollbacks\nplayer 1 %x after %d rollbacks\n",
		&hashes[0], &hashes[1], &rollbacks[0], &hashes[2], &rollbacks[1])
	if err != nil || hashes[1] != hashes[0] || hashes[2] != hashes[0] || slices.Contains(rollbacks[:], 0) {
		t.Errorf("%v:\n%s", err, &out)
	}
	if want := "desync at tick 201: terrain [(397,277)-(404,284)], bodies [], walkers []\n"; !strings.HasSuffix(out.String(), want) {
		t.Errorf("want only %sgot:\n%s", want, &out)
	}
}

// look returns the colours of a space's map, and then those of each body and particle.
func look(s *crater.Space) []byte {
	picture := image.NewRGBA(s.Map().Bounds())
	s.Map().Draw(picture)
	for _, body := range s.Bodies() {
		for p := range body.Piece.Mask.Points() {
			c := body.Piece.Colors.NRGBAAt(p.X, p.Y)
			picture.Pix = append(picture.Pix, c.R, c.G, c.B, c.A)
		}
	}
	for p := range s.Particles() {
		picture.Pix = append(picture.Pix, p.Color.R, p.Color.G, p.Color.B, p.Color.A)
	}
	return picture.Pix
}

// alone plays the script up to a tick with no network.
func alone(t *testing.T, end int) *game { return playAlone(t, scenes.Must(newGame()), end) }

func playAlone(t *testing.T, g *game, end int) *game {
	for g.State.Tick < end {
		inputs := [players]input{script(0, g.State.Tick)}
		if g.State.Tick >= joinTick {
			inputs[1] = script(1, g.State.Tick)
		}
		check(t, g.step(inputs))
	}
	return g
}

// fallenArt counts the pixels that were sky at the start and now have a colour of the
// level's, which are all bluer than the brown of bare ground.
func fallenArt(m *terrain.Map) (n int) {
	start, picture := scenes.Must(newGame()).Space.Map(), image.NewRGBA(m.Bounds())
	m.Draw(picture)
	for p := range m.Mask(m.Bounds(), terrain.Filter{}).Points() {
		if start.Material(p.X, p.Y) == terrain.Air && picture.RGBAAt(p.X, p.Y).B == 220 {
			n++
		}
	}
	return n
}

func TestFallenTowersKeepTheirArtOnEveryClient(t *testing.T) {
	_, clients, err := playMatch()
	check(t, err)
	want := look(alone(t, lastTick).Space)
	for _, c := range clients {
		if n := fallenArt(c.game.Space.Map()); n < 2000 || !bytes.Equal(look(c.game.Space), want) {
			t.Errorf("player %d sees another picture, with %d fallen pixels in the level's colours", c.player, n)
		}
	}
}

func TestALateJoinerGetsFallingBodiesInTheirColours(t *testing.T) {
	host := alone(t, joinTick)
	late := scenes.Must(load(scenes.Must(host.save())))
	if late.Space.Len() == 0 || late.Space.ParticleCount() == 0 || !bytes.Equal(look(late.Space), look(host.Space)) {
		t.Errorf("it has %d bodies and %d particles, or another picture", late.Space.Len(), late.Space.ParticleCount())
	}
	for _, body := range late.Space.Bodies() {
		if at := body.Center.Pixel(); body.Asleep || body.Piece.Colors.NRGBAAt(at.X, at.Y).B != 220 {
			t.Errorf("the body at %v is asleep, or has lost its art", body.Position)
		}
	}
}

// tamper changes a player's walker, as no input would.
func tamper(t *testing.T, g *game, player int, change func(*move.Walker)) {
	walker, _ := g.Space.Walker(g.State.Walkers[player])
	change(&walker)
	check(t, g.Space.SetWalker(g.State.Walkers[player], walker))
}

func TestAShotSkipsItsShooterAndThrowsTheOtherPlayer(t *testing.T) {
	g := alone(t, 0)
	tamper(t, g, 1, func(w *move.Walker) { w.Body = image.Rect(160, 244, 168, 260) })
	check(t, g.step([players]input{{Fire: true, Aim: image.Pt(1, 0)}}))
	shooter, _ := g.Space.Walker(g.State.Walkers[0])
	if target, _ := g.Space.Walker(g.State.Walkers[1]); shooter.Body.Min.X != 60 || target.Velocity.X < 3 {
		t.Errorf("the shooter is %+v, and the target %+v", shooter, target)
	}
}

func TestASaveKeepsNegativeZero(t *testing.T) {
	g := alone(t, 0)
	tamper(t, g, 0, func(w *move.Walker) { w.Velocity = collide.Vec{X: math.Copysign(0, -1), Y: 1} })
	if loaded := scenes.Must(load(scenes.Must(g.save()))); scenes.Must(loaded.Hash()) != scenes.Must(g.Hash()) {
		t.Error("the hash has changed")
	}
}

func TestADesyncNamesBodiesAndWalkers(t *testing.T) {
	ours, theirs := alone(t, joinTick), alone(t, joinTick)
	var want []crater.ID
	for id, body := range ours.Space.Bodies() {
		check(t, ours.Space.Push(id, body.Position, collide.Vec{X: 1}))
		want = append(want, id)
	}
	want = append(want, scenes.Must(theirs.Space.Add(crater.Body{Piece: scenes.Block(4, 4)})))
	tamper(t, ours, 1, func(w *move.Walker) { w.Remainder.X += 0.125 })
	var d desync
	check(t, d.locate(ours, theirs))
	if len(want) < 2 || !slices.Equal(d.bodies, want) || !slices.Equal(d.walkers, []int{1}) || len(d.terrain) != 0 {
		t.Errorf("%v; want bodies %v", d, want)
	}
}

func TestAFullGameRefusesAPlayerAndGoesOnWhenOneLeaves(t *testing.T) {
	listener := scenes.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { check(t, listener.Close()) }()
	go (&server{game: alone(t, 0)}).serve(listener)
	first, second := scenes.Must(join(listener.Addr())), scenes.Must(join(listener.Addr()))
	if _, err := join(listener.Addr()); err == nil {
		t.Error("a third player has joined")
	}
	check(t, second.conn.Close())
	check(t, first.play(input{Walk: 127, Fire: true}))
	check(t, first.play(input{Walk: -128, Fire: true, Aim: image.Pt(math.MinInt, math.MaxInt)}))
	check(t, first.catchUp(0))
	check(t, first.conn.Close())
	if len(first.desyncs) != 0 {
		t.Error(first.desyncs)
	}
}
