// Netplay keeps one terrain in step between a server and two clients over
// loopback TCP. One client predicts its own shots and rolls back when the server
// disagrees; the other joins late. All three end with the same hash.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"net"
	"os"

	"github.com/crater2d/crater/terrain"
)

func main() {
	if err := run(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer) (err error) {
	level, err := terrain.New(1200, 400, &terrain.Options{MaterialAt: func(x, y int) terrain.Material {
		if y > 150+x%300/4 {
			return terrain.Ground
		}
		return terrain.Air
	}})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, listener.Close()) }()
	s := newServer(level)
	go s.serve(listener)

	early, err := join(listener.Addr())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, early.conn.Close()) }()
	if err := volley(early, 100); err != nil {
		return err
	}
	late, err := join(listener.Addr())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, late.conn.Close()) }()

	// The early client has not heard of the late one's shots when it fires again.
	if err := cmp.Or(volley(late, 500), volley(early, 510), late.catchUp(early.tick)); err != nil {
		return err
	}
	fmt.Fprintf(out, "server %016x\n", s.hash())
	fmt.Fprintf(out, "early  %016x after %d wrong predictions\n", early.level.Hash(), early.mispredicted)
	fmt.Fprintf(out, "late   %016x\n", late.level.Hash())
	return nil
}

// volley fires five shots without waiting for the server, and then waits.
func volley(c *client, x int) error {
	for i := range 5 {
		if err := c.fire(terrain.Edit{Blast: &terrain.Blast{Center: image.Pt(x+45*i, 200), Radius: 30, Area: true}}); err != nil {
			return err
		}
	}
	return c.catchUp(c.tick)
}
