// Rollback keeps one space and its walkers in step between a server and two clients,
// over loopback TCP. Only inputs and hashes are sent in each tick. The clients
// predict and roll back; one joins while a tower is falling; and one has a bug,
// which it detects, locates and recovers from. All three end with the same hash.
package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"net"
	"os"

	"github.com/crater2d/crater/terrain"
)

const (
	lag      = 6 // ticks in a round trip: 100 ms
	joinTick = 60
	bugTick  = 200
	lastTick = 420
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) error {
	host, clients, err := playMatch()
	if err != nil {
		return err
	}
	hash, err := host.Hash()
	fmt.Fprintf(out, "server   %016x\n", hash)
	for _, c := range clients {
		fmt.Fprintf(out, "player %d %016x after %d rollbacks\n", c.player, c.confirmed.hash, c.rollbacks)
		for _, d := range c.desyncs {
			fmt.Fprintln(out, "        ", d)
		}
	}
	return err
}

// playMatch returns the server's game and the clients, as they end.
func playMatch() (host *game, clients []*client, err error) {
	if host, err = newGame(); err != nil {
		return nil, nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		for _, c := range clients {
			err = errors.Join(err, c.conn.Close())
		}
		err = errors.Join(err, listener.Close())
	}()
	s := &server{game: host}
	go s.serve(listener)

	for _, end := range []int{joinTick, lastTick} {
		c, err := join(listener.Addr())
		if err != nil {
			return nil, clients, err
		}
		clients = append(clients, c)
		if err := playUntil(end, clients); err != nil {
			return nil, clients, err
		}
	}
	s.mu.Lock() // waits for the server to finish its last tick
	defer s.mu.Unlock()
	return host, clients, nil
}

// playUntil plays the script up to a tick, with the clients ahead of what they
// have heard from the server, and then lets them hear the rest.
func playUntil(end int, clients []*client) error {
	for tick := clients[0].game.State.Tick; tick < end; tick++ {
		for _, c := range clients {
			if tick == bugTick && c.player == 1 {
				// The bug: an edit that no input asked for.
				if _, err := c.game.Space.Map().Blast(terrain.Blast{Center: image.Pt(400, 280), Radius: 3}); err != nil {
					return err
				}
			}
			if err := errors.Join(c.play(script(c.player, tick)), c.catchUp(lag)); err != nil {
				return err
			}
		}
	}
	for _, c := range clients {
		if err := c.catchUp(0); err != nil {
			return err
		}
	}
	return nil
}

// script stands in for the keyboard. Each player walks towards a tower, and shoots it down.
func script(player, tick int) input {
	facing, since := 1-2*player, tick-joinTick*player
	var in input
	if since < 90 {
		in.Walk = int8(facing)
	}
	if since == 30 {
		in.Fire, in.Aim = true, image.Pt(100*facing, -15)
	}
	return in
}
